//! The one way in which dice are written.

use std::fmt::{self, Display, Formatter};

use super::{
    Dice, Die, End, Explosion, Keep, Modifier, Part, Pool, Repeat, Rounding, Sign, Term, Test,
};

impl Display for Dice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // `10-d6` reads better than `-d6+10`.
        let constant_leads = self.terms.first().is_none_or(|term| term.sign == Sign::Minus);
        if constant_leads {
            write!(f, "{}", self.constant)?;
        }
        for (index, term) in self.terms.iter().enumerate() {
            match term.sign {
                Sign::Minus => f.write_str("-")?,
                Sign::Plus if index > 0 => f.write_str("+")?,
                Sign::Plus => {}
            }
            term.part.fmt(f)?;
        }
        if !constant_leads && self.constant != 0 {
            write!(f, "{:+}", self.constant)?;
        }
        Ok(())
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pool(pool) => pool.fmt(f),
            Self::Extreme(End::Highest, rolls) => write_list(f, "max(", rolls, ")"),
            Self::Extreme(End::Lowest, rolls) => write_list(f, "min(", rolls, ")"),
            Self::Group(group) => {
                write_list(f, "{", &group.rolls, "}")?;
                group.modifiers.iter().try_for_each(|modifier| modifier.fmt(f))
            }
            Self::Product(factors) => {
                f.write_str(&factors.iter().map(factor).collect::<Vec<_>>().join("*"))
            }
            Self::Quotient(roll, divisor, Rounding::Down) => {
                write!(f, "floor({}/{divisor})", factor(roll))
            }
            Self::Quotient(roll, divisor, Rounding::Up) => {
                write!(f, "ceil({}/{divisor})", factor(roll))
            }
            Self::Rolled(count, pool) => write!(f, "({count}){}", pool.with_count(1)),
        }
    }
}

/// In brackets, unless it binds more tightly than a product.
fn factor(roll: &Dice) -> String {
    let is_tight = match &roll.terms[..] {
        [] => roll.constant >= 0,
        [Term { sign: Sign::Plus, part }] => {
            roll.constant == 0 && !matches!(part, Part::Product(_))
        }
        _ => false,
    };
    if is_tight { roll.to_string() } else { format!("({roll})") }
}

impl Display for Pool {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.count > 1 {
            write!(f, "{}", self.count)?;
        }
        match &self.die {
            Die::Numbered(sides) => write!(f, "d{sides}")?,
            Die::Custom(faces) => write_list(f, "d{", faces, "}")?,
        }
        self.modifiers.iter().try_for_each(|modifier| match *modifier {
            Modifier::Explode(explosion, repeat, Test::Is(face)) if face == self.die.top_face() => {
                f.write_str(sign_of(explosion, repeat))
            }
            other => other.fmt(f),
        })
    }
}

fn sign_of(explosion: Explosion, repeat: Repeat) -> &'static str {
    match (explosion, repeat) {
        (_, Repeat::Once) => "xo",
        (Explosion::Adding, _) => "!",
        (Explosion::Compounding, _) => "!!",
        (Explosion::Penetrating, _) => "!p",
    }
}

impl Display for Modifier {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Reroll(Repeat::Once, test) => write!(f, "ro{test}"),
            Self::Reroll(Repeat::Always, test) => write!(f, "rr{test}"),
            Self::Explode(explosion, repeat, test) => {
                write!(f, "{}{test}", sign_of(explosion, repeat))
            }
            Self::AtLeast(least) => write!(f, "min{least}"),
            Self::AtMost(most) => write!(f, "max{most}"),
            Self::Keep(keep) => keep.fmt(f),
            Self::Drop(End::Highest, count) => write!(f, "dh{count}"),
            Self::Drop(End::Lowest, count) => write!(f, "dl{count}"),
            Self::Count(success, None) => write!(f, "cs{success}"),
            Self::Count(success, Some(failure)) => write!(f, "cs{success}f{failure}"),
        }
    }
}

impl Test {
    pub fn in_words(self) -> String {
        match self {
            Self::Is(face) => face.to_string(),
            Self::AtLeast(least) => format!("{least} or more"),
            Self::AtMost(most) => format!("{most} or less"),
        }
    }
}

impl Display for Test {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(face @ 0..) => write!(f, "{face}"),
            // Without the sign, it would be subtracted.
            Self::Is(face) => write!(f, "={face}"),
            Self::AtLeast(least) => write!(f, ">={least}"),
            Self::AtMost(most) => write!(f, "<={most}"),
        }
    }
}

impl Display for Keep {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.end == End::Highest { "kh" } else { "kl" }, self.count)
    }
}

fn write_list(
    f: &mut Formatter<'_>,
    opener: &str,
    items: &[impl Display],
    closer: &str,
) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { opener } else { "," })?;
    }
    f.write_str(closer)
}

//! What may follow a pool to say which of its dice count: `kh3`, `drop lowest`, `with advantage`.

use super::tokens::Cursor;
use crate::chance::{Dice, Die, End, Keep, Part, Pool, Sign};
use crate::link::{Diagnostic, diagnose, quoted, refuse};

#[derive(Clone, Copy)]
pub enum Wish {
    Keep(End, u32),
    Drop(End, u32),
    /// Roll twice and keep one: advantage or disadvantage.
    Twice(End),
    /// So many are kept, or dropped, from an end that was not named.
    Unclear {
        keeps: bool,
        count: u32,
    },
    /// `d1` after a pool, which drops a die in some games and adds one in others.
    Die(u32),
}

pub const HIGHEST: [&str; 8] =
    ["highest", "higher", "high", "best", "better", "top", "largest", "h"];
pub const LOWEST: [&str; 7] = ["lowest", "lower", "low", "worst", "worse", "smallest", "l"];

const SHORT_FORMS: [(&str, bool, End); 5] = [
    ("kh", true, End::Highest),
    ("k", true, End::Highest),
    ("kl", true, End::Lowest),
    ("dh", false, End::Highest),
    ("dl", false, End::Lowest),
];

impl Cursor<'_> {
    pub fn end(&mut self) -> Option<End> {
        if self.eat(&HIGHEST) {
            return Some(End::Highest);
        }
        self.eat(&LOWEST).then_some(End::Lowest)
    }

    pub fn advantage(&mut self) -> Option<End> {
        if self.eat(&["advantage", "adv"]) {
            return Some(End::Highest);
        }
        self.eat(&["disadvantage", "disadv", "dis"]).then_some(End::Lowest)
    }

    /// It does not move unless there is a wish.
    pub fn wish(&mut self) -> Result<Option<Wish>, Diagnostic> {
        let mut ahead = *self;
        let wish = ahead.any_wish()?;
        if wish.is_some() {
            *self = ahead;
        }
        Ok(wish)
    }

    fn any_wish(&mut self) -> Result<Option<Wish>, Diagnostic> {
        let wish =
            |keeps, end, count| if keeps { Wish::Keep(end, count) } else { Wish::Drop(end, count) };
        if let Some(&(_, keeps, end)) = SHORT_FORMS.iter().find(|(form, ..)| self.eat(&[form])) {
            return Ok(Some(wish(keeps, end, self.number()?.unwrap_or(1))));
        }
        if self.eat(&["d"]) {
            return Ok(self.number()?.map(Wish::Die));
        }
        if self.eat(&["-"]) {
            return Ok(self.end().map(|end| Wish::Drop(end, 1)));
        }
        let keeps = self.eat(&["keep", "take"]);
        if keeps || self.eat(&["drop"]) {
            let (before, end) = (self.number()?, self.end());
            let count = before.map_or_else(|| self.number(), |count| Ok(Some(count)))?.unwrap_or(1);
            return Ok(Some(
                end.map_or(Wish::Unclear { keeps, count }, |end| wish(keeps, end, count)),
            ));
        }
        let is_bracketed = self.eat(&["("]);
        self.eat(&["with", "at"]);
        let twice = self.advantage().map(Wish::Twice);
        _ = is_bracketed && self.eat(&[")"]);
        Ok(twice)
    }
}

impl Wish {
    /// The sum with this wish taken to be about all of its dice, if that leaves just one of them.
    pub fn over_all(self, dice: &Dice) -> Option<Dice> {
        let end = match self {
            Self::Keep(end, 1) => end,
            Self::Drop(end, dropped) if dropped as usize + 1 == dice.count() => end.opposite(),
            _ => return None,
        };
        let mut rolls = Vec::new();
        for term in &dice.terms {
            let (Sign::Plus, Part::Pool(pool @ Pool { keep: None, .. })) = (term.sign, &term.part)
            else {
                return None;
            };
            let keep = (pool.count > 1).then_some(Keep { end, count: 1 });
            rolls.push(Pool { keep, ..pool.clone() }.into());
        }
        Some(Dice { constant: dice.constant, ..Part::Extreme(end, rolls).into() })
    }

    /// `rewrite` gives the whole text with other words in place of this wish.
    pub fn grant(
        self,
        pool: &mut Pool,
        rewrite: &dyn Fn(&str) -> String,
    ) -> Result<(), Diagnostic> {
        let (count, shown) = (pool.count, quoted(&pool.to_string()));
        if pool.keep.is_some() {
            refuse!(
                "{shown} already says which dice count, so say it once. Keeping dice from the middle is not read yet."
            );
        }
        let (end, kept) = match self {
            Self::Keep(end, 1) if count == 1 => {
                let two = Pool { count: 2, keep: Some(Keep { end, count: 1 }), ..pool.clone() };
                let (one, two, without) = (pool.to_string(), two.to_string(), rewrite(""));
                let mut lone = diagnose!("{shown} is one die, so there is none to choose from.");
                if without.matches(&one).count() == 1 {
                    let twice = without.replace(&format!("1{one}"), &one).replace(&one, &two);
                    lone = lone.offer(&format!("Roll it twice: {two}"), &twice);
                }
                return Err(lone.offer(&format!("Roll it once: {one}"), &without));
            }
            Self::Keep(end, kept) => (end, kept),
            Self::Drop(end, dropped) => (end.opposite(), count.saturating_sub(dropped)),
            // “2d20 with advantage” only says the same thing twice.
            Self::Twice(end) if count == 1 || (count, &pool.die) == (2, &Die::Numbered(20)) => {
                pool.count = 2;
                (end, 1)
            }
            Self::Twice(end) => return Err(twice_many(pool, end, rewrite)),
            Self::Unclear { keeps, count: some } => {
                let kept = if keeps { some } else { count.saturating_sub(some) };
                let verb = if keeps { "kept" } else { "dropped" };
                let unclear =
                    diagnose!("Which dice of {shown} are {verb}, the highest or the lowest?");
                return Err(with_either_end(unclear, pool, kept, rewrite));
            }
            Self::Die(sides) => {
                let unclear = diagnose!("After {shown}, “d{sides}” reads several ways.");
                let added = format!("+d{sides}");
                return Err(with_either_end(unclear, pool, count.saturating_sub(sides), rewrite)
                    .offer(&format!("Add a die: {pool}{added}"), &rewrite(&added)));
            }
        };
        if kept == 0 {
            refuse!("That leaves none of {shown}. Keep at least one die.");
        }
        if kept > pool.count {
            refuse!("{shown} has too few dice to keep {kept}.");
        }
        pool.keep = (kept < pool.count).then_some(Keep { end, count: kept });
        Ok(())
    }
}

fn with_either_end(
    mut unclear: Diagnostic,
    pool: &Pool,
    count: u32,
    rewrite: &dyn Fn(&str) -> String,
) -> Diagnostic {
    for (end, name) in [(End::Highest, "highest"), (End::Lowest, "lowest")] {
        let keep = Keep { end, count }.to_string();
        unclear = unclear.offer(&format!("Keep the {name} {count}: {pool}{keep}"), &rewrite(&keep));
    }
    unclear
}

fn twice_many(pool: &Pool, end: End, rewrite: &dyn Fn(&str) -> String) -> Diagnostic {
    let written = pool.to_string();
    let name = if end == End::Highest { "max" } else { "min" };
    let extra =
        Pool { count: pool.count + 1, keep: Some(Keep { end, count: pool.count }), ..pool.clone() };
    let with = |reading: &str| rewrite("").replacen(&written, reading, 1);
    let (twice, extra) = (format!("{name}({written},{written})"), extra.to_string());
    diagnose!("With several dice, advantage and disadvantage read two ways.")
        .offer(&format!("Roll twice: {twice}"), &with(&twice))
        .offer(&format!("An extra die: {extra}"), &with(&extra))
}

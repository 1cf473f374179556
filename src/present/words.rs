//! Small pieces of English that several pages share.

use std::cmp::Ordering;
use std::fmt;

use num_traits::{One, ToPrimitive};

use super::dice::number;
use super::document::Answer;
use super::number::{grouped, is_small, percent, proved_percent, quantity};
use crate::chance::{
    Dice, Die, End, Explosion, Modifier, Part, Pool, Repeat, Rounding, Sign, Source, SourceKind,
    Symbol,
};
use crate::engine::Value;
use crate::exact::Fraction;
use crate::link::values::write_source;

/// `three`, or `1,024`.
pub fn spelled(number: u64) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    usize::try_from(number)
        .ok()
        .and_then(|index| WORDS.get(index))
        .map_or_else(|| grouped(number), |&word| word.to_owned())
}

/// A noun in both of its numbers. It displays in the singular.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Noun {
    pub one: &'static str,
    pub many: &'static str,
}

pub const GAME: Noun = Noun::new("game", "games");
pub const STATE: Noun = Noun::new("state", "states");

impl Noun {
    pub const fn new(one: &'static str, many: &'static str) -> Self {
        Self { one, many }
    }

    pub fn agreeing(self, is_one: bool) -> &'static str {
        if is_one { self.one } else { self.many }
    }

    /// `1 flip`, `1,024 flips`.
    pub fn counted(self, number: u64) -> String {
        format!("{} {}", grouped(number), self.agreeing(number == 1))
    }

    /// `one flip`, `three flips`.
    pub fn spelled(self, number: u64) -> String {
        format!("{} {}", spelled(number), self.agreeing(number == 1))
    }
}

impl fmt::Display for Noun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.one)
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(characters)
        .collect()
}

/// `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// How often something happens: `two games in three`, `9 games in 14` or `≈ 48.58% of games`.
pub fn how_often(chance: &Fraction, noun: Noun) -> String {
    match (chance.numer().to_u64(), chance.denom().to_u64()) {
        (Some(0), _) => format!("no {noun}"),
        (_, Some(1)) => format!("every {noun}"),
        (Some(times), Some(out_of @ ..=12)) => {
            format!("{} in {}", noun.spelled(times), spelled(out_of))
        }
        (Some(times), Some(out_of)) if is_small(chance) => {
            format!("{} in {out_of}", noun.counted(times))
        }
        _ => format!("{} of {}", percent(chance), noun.many),
    }
}

/// The same for a chance that may be only proved: `≈ 53.0593% of games`.
pub fn how_often_known(chance: &Value, noun: Noun) -> String {
    match chance {
        Value::Exact(chance) => how_often(chance, noun),
        Value::Proved(chance) => format!("{} of {}", proved_percent(chance), noun.many),
        Value::Infinite => unreachable!("a chance is finite"),
    }
}

/// The odds for a ratio of chances: `7 to 1` or `≈ 1.062 to 1`.
pub fn odds(ratio: &Fraction) -> String {
    if *ratio.numer().max(ratio.denom()) < 100.into() {
        format!("{} to {}", grouped(ratio.numer()), grouped(ratio.denom()))
    } else if ratio.numer() > ratio.denom() || ratio.denom().is_one() {
        format!("{} to 1", quantity(ratio))
    } else {
        format!("1 to {}", quantity(&ratio.recip()))
    }
}

/// `3 to 1 in favour` or `31 to 21 against`, from the ratio of wins to losses.
pub fn odds_with_side(ratio: &Fraction) -> String {
    match ratio.numer().cmp(ratio.denom()) {
        Ordering::Greater => format!("{} in favour", odds(ratio)),
        Ordering::Equal => odds(ratio),
        Ordering::Less => format!("{} against", odds(&ratio.recip())),
    }
}

/// A rough span of time: `40 seconds`, `3 hours`.
pub fn duration(seconds: f64) -> String {
    let units = [(86_400.0, "days"), (3_600.0, "hours"), (60.0, "minutes")];
    match units.into_iter().find(|(length, _)| seconds >= 2.0 * length) {
        Some((length, units)) => format!("{} {units}", grouped((seconds / length).round() as u64)),
        None => Noun::new("second", "seconds").counted(seconds.round() as u64),
    }
}

/// The words that suit a source: a coin is flipped, and a die is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vocabulary {
    pub flip: Noun,
    pub coin: &'static str,
    /// One symbol, as it lies on the play area.
    pub piece: &'static str,
}

impl Vocabulary {
    pub fn of(source: &Source) -> Self {
        let (flip, roll) = (Noun::new("flip", "flips"), Noun::new("roll", "rolls"));
        let (flip, coin) = match source.kind() {
            SourceKind::Coin => (flip, "coin"),
            SourceKind::Dice(dice) if dice.count() == 1 => (roll, "die"),
            SourceKind::Dice(_) => (roll, "throw"),
            SourceKind::Letters | SourceKind::Digits | SourceKind::Custom => {
                (Noun::new("pick", "picks"), "stream")
            }
        };
        Self { flip, coin, piece: if matches!(coin, "coin" | "die") { coin } else { "tile" } }
    }
}

/// A source in a word or two, for a line of settings: `one fair coin`, `2d6`.
pub fn name_source(source: &Source) -> String {
    match source.kind() {
        SourceKind::Coin if source.is_uniform() => "one fair coin".to_owned(),
        SourceKind::Coin => {
            format!("heads at {}", Answer::chance(&source.chance(Symbol::HEADS)).brief().shown())
        }
        SourceKind::Dice(dice) if dice.count() == 1 => format!("one {dice}"),
        SourceKind::Dice(dice) => format!("the total of {dice}"),
        SourceKind::Letters => "random letters".to_owned(),
        SourceKind::Digits => "random digits".to_owned(),
        SourceKind::Custom => format!("weights {}", write_source(source)),
    }
}

/// How a source was read: `a coin that shows heads with chance 7/10`.
pub fn describe_source(source: &Source) -> String {
    match source.kind() {
        SourceKind::Coin if source.is_uniform() => "a fair coin".to_owned(),
        SourceKind::Coin => {
            format!("a coin that shows heads with chance {}", source.chance(Symbol::HEADS))
        }
        SourceKind::Dice(dice) => describe_dice(dice),
        SourceKind::Letters => "the letters A to Z, all equally likely".to_owned(),
        SourceKind::Digits => "the digits 0 to 9, all equally likely".to_owned(),
        SourceKind::Custom if source.size() > 6 => format!("{} weighted symbols", source.size()),
        SourceKind::Custom => {
            let weighted =
                |symbol| format!("{} with chance {}", source.name(symbol), source.chance(symbol));
            listed(&source.symbols().map(weighted).collect::<Vec<_>>())
        }
    }
}

/// How dice were read: `the sum of two six-sided dice, plus 1`.
pub fn describe_dice(dice: &Dice) -> String {
    let mut terms: Vec<(Sign, String)> =
        dice.terms.iter().map(|term| (term.sign, describe_part(&term.part))).collect();
    if terms.first().is_none_or(|&(sign, _)| sign == Sign::Minus) {
        terms.insert(0, (Sign::Plus, number(dice.constant)));
    } else if dice.constant != 0 {
        let sign = if dice.constant > 0 { Sign::Plus } else { Sign::Minus };
        terms.push((sign, grouped(dice.constant.abs())));
    }
    let join = |(index, (sign, term)): (usize, (Sign, String))| match (index, sign) {
        (0, _) => term,
        (_, Sign::Plus) => format!(", plus {term}"),
        (_, Sign::Minus) => format!(", less {term}"),
    };
    terms.into_iter().enumerate().map(join).collect()
}

fn describe_part(part: &Part) -> String {
    let written = |rolls: &[Dice]| listed(&rolls.iter().map(Dice::to_string).collect::<Vec<_>>());
    match part {
        Part::Pool(pool) => match (pool.keep(), pool.ranks().take) {
            (None, 1) if pool.modifiers.is_empty() => describe_pool(pool),
            (None, _) => describe_modified(&describe_pool(pool), &pool.modifiers),
            (Some(keep), 1) => format!("the {} of {}", name_of(keep.end), describe_pool(pool)),
            (Some(keep), kept) => {
                let (end, kept) = (name_of(keep.end), spelled(kept.into()));
                format!("the sum of the {end} {kept} of {}", describe_pool(pool))
            }
        },
        Part::Extreme(end, rolls) => format!("the {} of {}", name_of(*end), written(rolls)),
        Part::Group(group) => {
            let members = if group.rolls.len() == 1 { "dice" } else { "totals" };
            describe_modified(
                &format!("the {members} of {}", written(&group.rolls)),
                &group.modifiers,
            )
        }
        Part::Product(factors) => format!("the product of {}", written(factors)),
        Part::Quotient(roll, divisor, rounding) => {
            let way = if *rounding == Rounding::Up { "up" } else { "down" };
            format!("the total of {roll} divided by {divisor}, rounded {way}")
        }
        Part::Rolled(count, pool) => describe_modified(
            &format!("as many of {} as {count} comes to", Pool::new(1, pool.die.clone())),
            &pool.modifiers,
        ),
    }
}

fn name_of(end: End) -> &'static str {
    if end == End::Highest { "highest" } else { "lowest" }
}

fn describe_modified(dice: &str, modifiers: &[Modifier]) -> String {
    let clause = |modifier: &Modifier| match *modifier {
        Modifier::Reroll(Repeat::Once, test) => format!("rerolling any {} once", test.in_words()),
        Modifier::Reroll(Repeat::Always, test) => {
            format!("rerolling until there is no {}", test.in_words())
        }
        Modifier::Explode(explosion, repeat, test) => {
            let manner = match (explosion, repeat) {
                (_, Repeat::Once) => " just once",
                (Explosion::Adding, _) => "",
                (Explosion::Compounding, _) => " into the same die",
                (Explosion::Penetrating, _) => " with 1 off each extra die",
            };
            format!("exploding on {}{manner}", test.in_words())
        }
        Modifier::AtLeast(least) => format!("taking each as at least {}", number(least.into())),
        Modifier::AtMost(most) => format!("taking each as at most {}", number(most.into())),
        Modifier::Keep(keep) => {
            format!("keeping the {} {}", name_of(keep.end), spelled(keep.count.into()))
        }
        Modifier::Drop(end, count) => {
            format!("dropping the {} {}", name_of(end), spelled(count.into()))
        }
        Modifier::Count(success, None) => format!("where a success is {}", success.in_words()),
        Modifier::Count(success, Some(failure)) => {
            format!(
                "where a success is {} and a failure, which cancels one, is {}",
                success.in_words(),
                failure.in_words()
            )
        }
    };
    let total =
        if matches!(modifiers, [.., Modifier::Count(..)]) { "successes among" } else { "sum of" };
    match &modifiers.iter().map(clause).collect::<Vec<_>>()[..] {
        [] => format!("the {total} {dice}"),
        clauses => format!("the {total} {dice} ({})", clauses.join(", ")),
    }
}

fn describe_pool(Pool { count, die, .. }: &Pool) -> String {
    const MOST_LISTED: usize = 12;
    let (noun, count) = (if *count == 1 { "die" } else { "dice" }, spelled((*count).into()));
    match die {
        Die::Numbered(sides) => format!("{count} {}-sided {noun}", spelled((*sides).into())),
        Die::Custom(faces) if faces.len() > MOST_LISTED => {
            format!("{count} {noun} with {} chosen faces", faces.len())
        }
        Die::Custom(_) => {
            format!(
                "{count} {noun} marked {}",
                listed(&die.faces().map(number).collect::<Vec<_>>())
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::fraction;
    use crate::link::values::read_dice;

    #[test]
    fn says_how_dice_were_read() {
        for (dice, said) in [
            ("2d6+1", "the sum of two six-sided dice, plus 1"),
            ("10-d20", "10, less one 20-sided die"),
            ("4d6kh3", "the sum of the highest three of four six-sided dice"),
            ("2d{-1,0,4}kl1", "the lowest of two dice marked −1, 0 and 4"),
            ("max(d6,d8)", "the highest of d6 and d8"),
            (
                "2d6!cs>=5",
                "the successes among two six-sided dice (exploding on 6, where a success is 5 or more)",
            ),
        ] {
            assert_eq!(describe_dice(&read_dice(dice).unwrap()), said);
        }
    }

    #[test]
    fn says_how_often() {
        let said = [(2, 3), (1, 8), (9, 14), (1, 1), (657, 1000)]
            .map(|(a, b)| how_often(&fraction(a, b), GAME));
        assert_eq!(
            said,
            [
                "two games in three",
                "one game in eight",
                "9 games in 14",
                "every game",
                "65.7% of games"
            ]
        );
    }
}

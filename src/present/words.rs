//! Small pieces of English that several pages share.

use std::cmp::Ordering;

use num_traits::{One, ToPrimitive};

use super::number::{grouped, percent, quantity};
use crate::chance::{Dice, DiceGroup, Sign, Source, SourceKind, Symbol};
use crate::exact::Fraction;
use crate::link::values::flip_noun;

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

/// `1 flip`, `1,024 flips`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {}", grouped(number), plural(noun, number != 1))
}

pub fn plural(noun: &str, is_plural: bool) -> String {
    if is_plural { format!("{noun}s") } else { noun.to_owned() }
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

pub fn possessive(name: &str) -> String {
    if name == "You" { "Your".to_owned() } else { format!("{name}’s") }
}

/// `a, b and c`.
pub fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// How often something happens: `two games in three`, `9 games in 14` or `≈ 48.58% of games`.
pub fn how_often(chance: &Fraction, noun: &str) -> String {
    match (chance.numer().to_u64(), chance.denom().to_u64()) {
        (Some(0), _) => format!("no {noun}"),
        (_, Some(1)) => format!("every {noun}"),
        (Some(times), Some(out_of @ ..=12)) => {
            format!("{} {} in {}", spelled(times), plural(noun, times != 1), spelled(out_of))
        }
        (Some(times), Some(out_of @ ..1_000)) => format!("{} in {out_of}", counted(times, noun)),
        _ => format!("{} of {noun}s", percent(chance)),
    }
}

/// The odds for a ratio of chances: `7 to 1` or `≈ 1.062 to 1`.
pub fn odds(ratio: &Fraction) -> String {
    if ratio.numer().bits().max(ratio.denom().bits()) <= 10 {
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
    let units = [(86_400.0, "day"), (3_600.0, "hour"), (60.0, "minute")];
    let (length, unit) =
        units.into_iter().find(|(length, _)| seconds >= 2.0 * length).unwrap_or((1.0, "second"));
    counted((seconds / length).round() as u64, unit)
}

/// The words that suit a source: a coin is flipped, and a die is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vocabulary {
    pub flip: &'static str,
    pub coin: &'static str,
}

impl Vocabulary {
    pub fn of(source: &Source) -> Self {
        let coin = match source.kind() {
            SourceKind::Coin => "coin",
            SourceKind::Dice(dice) if dice.count() == 1 => "die",
            SourceKind::Dice(_) => "throw",
            SourceKind::Letters | SourceKind::Digits | SourceKind::Custom => "stream",
        };
        Self { flip: flip_noun(source), coin }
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
    let describe_group = |group: &DiceGroup| match group.count {
        1 => format!("one {}-sided die", spelled(group.sides.into())),
        count => format!(
            "the sum of {} {}-sided dice",
            spelled(count.into()),
            spelled(group.sides.into())
        ),
    };
    let mut terms: Vec<(Sign, String)> =
        dice.groups.iter().map(|group| (group.sign, describe_group(group))).collect();
    if terms.first().is_none_or(|&(sign, _)| sign == Sign::Minus) {
        terms.insert(0, (Sign::Plus, grouped(dice.constant)));
    } else if dice.constant != 0 {
        terms.push((
            if dice.constant > 0 { Sign::Plus } else { Sign::Minus },
            grouped(dice.constant.abs()),
        ));
    }
    let join = |(index, (sign, term)): (usize, (Sign, String))| match (index, sign) {
        (0, _) => term,
        (_, Sign::Plus) => format!(", plus {term}"),
        (_, Sign::Minus) => format!(", less {term}"),
    };
    terms.into_iter().enumerate().map(join).collect()
}

/// How the dice for some heaps were read: `three heaps, each the sum of two six-sided dice`.
pub fn describe_heap_dice(heaps: &[Dice]) -> String {
    const MOST_DESCRIBED: usize = 4;
    let count = |heaps: &[Dice]| {
        format!("{} {}", spelled(heaps.len() as u64), plural("heap", heaps.len() != 1))
    };
    let describe_run = |run: &[Dice]| match (run.len(), run[0].count()) {
        (_, 0) => format!("{} of {}", count(run), describe_dice(&run[0])),
        (1, _) => format!("one heap, {}", describe_dice(&run[0])),
        _ => format!("{}, each {}", count(run), describe_dice(&run[0])),
    };
    let runs: Vec<String> = heaps.chunk_by(Dice::eq).map(describe_run).collect();
    if runs.len() > MOST_DESCRIBED {
        let dice: usize = heaps.iter().map(Dice::count).sum();
        let noun = if dice == 1 { "die" } else { "dice" };
        return format!("{}, with {} {noun} in all", count(heaps), spelled(dice as u64));
    }
    runs.join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::fraction;
    use crate::games::nim::Rules;
    use crate::link::values::read_dice;
    use crate::pages::nim::link::read_bet;

    #[test]
    fn says_how_often() {
        let said = [(2, 3), (1, 8), (9, 14), (1, 1), (657, 1000)]
            .map(|(a, b)| how_often(&fraction(a, b), "game"));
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

    #[test]
    fn says_how_many_heaps_the_dice_make() {
        for (typed, said) in [
            ("3x2d6", "three heaps, each the sum of two six-sided dice"),
            ("3d6,4", "one heap, the sum of three six-sided dice; one heap of 4"),
            ("d2,d3,d4,d5,2d6", "five heaps, with six dice in all"),
        ] {
            assert_eq!(
                describe_heap_dice(read_bet(typed, Rules::default()).unwrap().heaps()),
                said
            );
        }
    }

    #[test]
    fn says_how_dice_were_read() {
        let said = ["2d6+1", "10-d20"].map(|text| describe_dice(&read_dice(text).unwrap()));
        assert_eq!(said, ["the sum of two six-sided dice, plus 1", "10, less one 20-sided die"]);
    }
}

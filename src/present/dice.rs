//! Dice in words, and as they lie on the play area.

use super::number::grouped;
use super::words::{listed, spelled};
use crate::chance::{Dice, Die, End, Landed, Part, Pool, Sign, Throw};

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
    let name = |end: End| if end == End::Highest { "highest" } else { "lowest" };
    match part {
        Part::Extreme(end, rolls) => {
            let rolls: Vec<String> = rolls.iter().map(Dice::to_string).collect();
            format!("the {} of {}", name(*end), listed(&rolls))
        }
        Part::Pool(pool) => match (pool.keep, pool.kept()) {
            (None, 1) => describe_pool(pool),
            (None, _) => format!("the sum of {}", describe_pool(pool)),
            (Some(keep), 1) => format!("the {} of {}", name(keep.end), describe_pool(pool)),
            (Some(keep), kept) => {
                let (end, kept) = (name(keep.end), spelled(kept.into()));
                format!("the sum of the {end} {kept} of {}", describe_pool(pool))
            }
        },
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

/// A face or a total, with a real minus sign.
pub fn number(value: i64) -> String {
    grouped(value).replace('-', "−")
}

/// A die that has been rolled, or a sign or a constant beside one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    pub text: String,
    pub look: Look,
    pub is_dropped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Pips,
    Numeral,
    Words,
}

/// Of a great many dice, only some are laid out, with those that count first.
pub fn faces(throw: &Throw) -> Vec<Face> {
    const MOST_SHOWN: usize = 30;
    let words = |text: String| Face { text, look: Look::Words, is_dropped: false };
    let mut faces = Vec::new();
    let comes_first = |die: &&Landed| die.is_kept || throw.dice.len() <= MOST_SHOWN;
    let rest = throw.dice.iter().filter(|die| !comes_first(die));
    for die in throw.dice.iter().filter(comes_first).chain(rest).take(MOST_SHOWN) {
        faces.extend(die.is_subtracted.then(|| words("−".to_owned())));
        let look = if die.has_pips { Look::Pips } else { Look::Numeral };
        faces.push(Face { text: number(die.face), look, is_dropped: !die.is_kept });
    }
    if throw.dice.len() > MOST_SHOWN {
        faces.push(words(format!("and {} more", grouped(throw.dice.len() - MOST_SHOWN))));
    }
    match throw.constant() {
        constant @ 1.. if !faces.is_empty() => faces.push(words(format!("+{}", number(constant)))),
        constant @ ..=-1 if !faces.is_empty() => faces.push(words(number(constant))),
        _ => {}
    }
    faces
}

/// The same for a screen reader: `Rolled 6 5 1 (dropped) 3`.
pub fn faces_aloud(faces: &[Face]) -> String {
    let aloud =
        |face: &Face| format!(" {}{}", face.text, if face.is_dropped { " (dropped)" } else { "" });
    format!("Rolled{}", faces.iter().map(aloud).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::values::read_dice;

    #[test]
    fn says_how_dice_were_read() {
        for (dice, said) in [
            ("2d6+1", "the sum of two six-sided dice, plus 1"),
            ("10-d20", "10, less one 20-sided die"),
            ("4d6kh3", "the sum of the highest three of four six-sided dice"),
            ("2d{-1,0,4}kl1", "the lowest of two dice marked −1, 0 and 4"),
            ("max(d6,d8)", "the highest of d6 and d8"),
        ] {
            assert_eq!(describe_dice(&read_dice(dice).unwrap()), said);
        }
    }

    #[test]
    fn among_very_many_dice_those_that_count_are_shown() {
        let sides = [vec![1; 39], vec![6]].concat();
        let said = faces_aloud(&faces(&read_dice("40d6kh1").unwrap().throw(&sides)));
        assert!(
            said.starts_with("Rolled 6 1 (dropped)") && said.ends_with("and 10 more"),
            "{said}"
        );
    }

    #[test]
    fn a_roll_shows_which_dice_were_dropped() {
        for (dice, sides, said) in [
            ("4d6kh3", &[3, 1, 6, 1][..], "Rolled 3 1 6 1 (dropped)"),
            ("max(d6+2,d8)-d{0,9}", &[4, 5, 2], "Rolled 4 5 (dropped) − 9 +2"),
        ] {
            assert_eq!(faces_aloud(&faces(&read_dice(dice).unwrap().throw(sides))), said);
        }
    }
}

//! Dice as they lie on the play area.

use super::number::grouped;
use crate::chance::{Landed, Sequel, Throw, Verdict};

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
    /// What befell it: a sign for its corner, and the same in words.
    pub marks: Vec<(&'static str, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Pips,
    Numeral,
    Words,
}

const MOST_SHOWN: usize = 30;

impl Face {
    fn words(text: String) -> Self {
        Self { text, look: Look::Words, is_dropped: false, marks: Vec::new() }
    }

    fn of(die: &Landed) -> Self {
        let sequel = match die.sequel {
            Some(Sequel::Rerolled) => Some(("↻", "rerolled")),
            Some(Sequel::Exploded) => Some(("!", "exploded")),
            Some(Sequel::SetsCount) => Some(("#", "how many to roll")),
            None => None,
        };
        let verdict = match die.verdict {
            _ if !die.is_kept => (die.sequel != Some(Sequel::Rerolled)).then_some(("", "dropped")),
            Some(Verdict::Success) => Some(("✓", "success")),
            Some(Verdict::Failure) => Some(("✗", "failure")),
            Some(Verdict::Neither) | None => None,
        };
        Self {
            text: number(die.face),
            look: if die.has_pips { Look::Pips } else { Look::Numeral },
            is_dropped: !die.is_kept,
            marks: sequel.into_iter().chain(verdict).collect(),
        }
    }

    /// The signs of its marks, if there are any.
    pub fn badge(&self) -> Option<String> {
        Some(self.marks.iter().map(|(sign, _)| *sign).collect())
            .filter(|it: &String| !it.is_empty())
    }
}

/// Of a great many dice, only some are laid out, with those that count first.
pub fn faces(throw: &Throw) -> Vec<Face> {
    let mut faces = Vec::new();
    let comes_first =
        |die: &&Landed| die.is_kept && die.worth != 0 || throw.dice.len() <= MOST_SHOWN;
    let rest = throw.dice.iter().filter(|die| !comes_first(die));
    for die in throw.dice.iter().filter(comes_first).chain(rest).take(MOST_SHOWN) {
        faces.extend(die.is_subtracted.then(|| Face::words("−".to_owned())));
        faces.push(Face::of(die));
        let is_explained = die.verdict.is_some() || die.sequel == Some(Sequel::SetsCount);
        if die.is_kept && die.worth != die.face && !is_explained {
            faces.push(Face::words(format!("as {}", number(die.worth))));
        }
    }
    faces.extend(and_more(throw.dice.len()));
    match throw.constant() {
        _ if faces.is_empty() => {}
        constant @ 1.. => faces.push(Face::words(format!("+{}", number(constant)))),
        constant @ ..=-1 => faces.push(Face::words(number(constant))),
        0 => {}
    }
    faces
}

/// So many dice that are still to be rolled.
pub fn blanks(count: usize) -> Vec<Face> {
    let blank = Face { look: Look::Numeral, ..Face::words(String::new()) };
    vec![blank; count.min(MOST_SHOWN)].into_iter().chain(and_more(count)).collect()
}

fn and_more(count: usize) -> Option<Face> {
    (count > MOST_SHOWN).then(|| Face::words(format!("and {} more", grouped(count - MOST_SHOWN))))
}

/// The same for a screen reader: `Rolled 6 5 1 (dropped) 3`.
pub fn faces_aloud(faces: &[Face]) -> String {
    let aloud =
        |face: &Face| match &face.marks.iter().map(|(_, words)| *words).collect::<Vec<_>>()[..] {
            [] => format!(" {}", face.text),
            marks => format!(" {} ({})", face.text, marks.join(", ")),
        };
    format!("Rolled{}", faces.iter().map(aloud).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::values::read_dice;

    #[test]
    fn among_very_many_dice_those_that_count_are_shown() {
        let sides = [vec![1; 39], vec![6]].concat();
        let said = faces_aloud(&faces(&read_dice("40d6kh1").unwrap().throw(&sides).unwrap()));
        assert!(
            said.starts_with("Rolled 6 1 (dropped)") && said.ends_with("and 10 more"),
            "{said}"
        );
    }

    #[test]
    fn a_roll_shows_what_befell_each_die() {
        for (dice, sides, said) in [
            ("4d6kh3", &[3, 1, 6, 1][..], "Rolled 3 1 6 1 (dropped)"),
            ("max(d6+2,d8)-d{0,9}", &[4, 5, 2], "Rolled 4 5 (dropped) − 9 +2"),
            ("d6ro1!p", &[1, 6, 3], "Rolled 1 (rerolled) 6 (exploded) 3 as 2"),
            ("2d6!cs>=5f1", &[6, 1, 4], "Rolled 6 (exploded, success) 1 (failure) 4"),
            ("(d2)d6min3", &[1, 2], "Rolled 1 (how many to roll) 2 as 3"),
        ] {
            assert_eq!(faces_aloud(&faces(&read_dice(dice).unwrap().throw(sides).unwrap())), said);
        }
    }
}

//! Dice as they lie on the play area.

use super::number::grouped;
use crate::chance::{Landed, Throw};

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
    fn among_very_many_dice_those_that_count_are_shown() {
        let sides = [vec![1; 39], vec![6]].concat();
        let said = faces_aloud(&faces(&read_dice("40d6kh1").unwrap().throw(&sides).unwrap()));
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
            assert_eq!(faces_aloud(&faces(&read_dice(dice).unwrap().throw(sides).unwrap())), said);
        }
    }
}

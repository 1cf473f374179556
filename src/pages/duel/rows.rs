//! The list of players as rows, each edited by itself.

use super::link::read_players;
use super::names::{named, written};
use crate::chance::{Dice, Die, Pool};
use crate::games::duel::Duel;
use crate::link::values::{
    CLOSERS, OPENERS, VERSUS, dice_items, in_dice_notation, is_digits, names_a_die, normalise,
    split_name,
};

/// A die with more faces is typed, and not edited face by face.
pub const MOST_FACES_SHOWN: usize = 12;

/// The text of each row: canonical if the list is valid, and as typed if not.
pub fn rows(list: &str) -> Vec<String> {
    let as_typed = |_| dice_items(list).into_iter().map(str::to_owned).collect();
    read_players(&normalise(list)).map_or_else(as_typed, |duel| written(&duel))
}

pub fn read_row(row: &str) -> Option<Dice> {
    let [dice] = read_players(&normalise(row)).ok()?.players.try_into().ok()?;
    Some(dice)
}

/// What is typed in one row's box, as a part of the list. Several numbers are the faces of a die,
/// and brackets are closed so that they do not swallow the rows that follow.
pub fn as_row(typed: &str) -> String {
    let typed = normalise(typed);
    let (name, roll) = split_name(&typed);
    named(name, &as_roll(roll))
}

fn as_roll(typed: &str) -> String {
    let mut row = typed.trim_end_matches([',', ';', ' ']).to_owned();
    if row.ends_with('.') && !row.ends_with("..") {
        row.pop();
    }
    let mut awaited: Vec<char> = Vec::new();
    for mark in typed.chars() {
        match OPENERS.iter().position(|&opener| opener == mark) {
            Some(kind) => awaited.push(CLOSERS[kind]),
            None => _ = awaited.pop_if(|_| CLOSERS.contains(&mark)),
        }
    }
    row.extend(awaited.iter().rev());
    if let Some(faces) = as_faces(&row) {
        return format!("d{{{}}}", faces.join(","));
    }
    // In the list, “best of 2d20” could go on into the next row.
    match read_row(&row) {
        Some(dice) if row.to_ascii_lowercase().contains(" of ") => dice.to_string(),
        _ => row,
    }
}

/// The items of a list that has numbers and no dice. Any that is no number is a mistyped face.
fn as_faces(row: &str) -> Option<Vec<String>> {
    let inside = in_dice_notation(row);
    let is_number = |face: &&str| face.parse::<i64>().is_ok();
    let has_commas = inside.contains([',', ';']);
    let mut faces: Vec<&str> =
        inside.split([',', ';', ' ']).filter(|face| !face.is_empty()).collect();
    let is_list =
        if has_commas { faces.iter().any(is_number) } else { faces.iter().take(2).all(is_number) };
    let is_roll = |item: &str| read_row(item).is_some_and(|dice| dice.count() > 0);
    let has_rolls = names_a_die(&inside)
        || inside.contains(OPENERS)
        || faces.iter().any(|word| VERSUS.contains(word) || is_roll(word));
    // The list has its own warnings about `1,000`.
    let may_be_one =
        matches!(row.split_once(','), Some((_, last)) if last.len() == 3 && is_digits(last));
    if faces.len() < 2 || !is_list || has_rolls || may_be_one {
        return None;
    }
    faces.retain(|&word| word != "and");
    Some(faces.into_iter().map(str::to_owned).collect())
}

/// The faces of dice that are shown as faces: one ordinary die, or a few of a custom one.
pub fn editable_faces(dice: &Dice) -> Option<Vec<i32>> {
    match dice.lone_pool().filter(|pool| pool.modifiers.is_empty())? {
        Pool { count: 1, die: Die::Numbered(sides @ ..=6), .. } => {
            Some((1..=sides.cast_signed()).collect())
        }
        Pool { count: ..=3, die: Die::Custom(faces), .. } if faces.len() <= MOST_FACES_SHOWN => {
            Some(faces.clone())
        }
        _ => None,
    }
}

/// The row with a change to its faces, which must leave some.
pub fn with_faces(row: &str, change: impl FnOnce(&mut Vec<i32>)) -> Option<String> {
    let dice = read_row(row)?;
    let mut faces = editable_faces(&dice)?;
    change(&mut faces);
    let pool = Pool::new(dice.count() as u32, Die::Custom(faces));
    Some(pool)
        .filter(|pool| pool.die.sides() > 0)
        .map(|pool| named(split_name(row).0, &pool.to_string()))
}

/// Every player's die rolled `count` times, if all of them roll `before` of one die.
pub fn each_rolled(duel: &Duel, before: u32, count: u32) -> Option<Duel> {
    let again = |dice: &Dice| {
        let pool =
            dice.lone_pool().filter(|pool| pool.count == before && pool.modifiers.is_empty())?;
        Some(Pool { count, ..pool.clone() }.into())
    };
    Some(Duel { players: duel.players.iter().map(again).collect::<Option<_>>()?, ..duel.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::values::join_items;

    #[test]
    fn half_typed_text_keeps_to_its_row() {
        for (typed, row) in [
            ("max(d6,d{1,", "max(d6,d{1})"),
            ("2, 2, -4", "d{2,2,-4}"),
            ("(1 6 8)", "d{1,6,8}"),
            ("1,1,6,6,8,o", "d{1,1,6,6,8,o}"),
            ("l,1,6", "d{l,1,6}"),
            ("1 1 6 6 8 8x", "d{1,1,6,6,8,8x}"),
            ("1,2,a", "d{1,2,a}"),
            ("1.5, 2, 3", "d{1.5,2,3}"),
            ("2,2,4,4,9,9.", "d{2,2,4,4,9,9}"),
            ("two, four and nine", "d{2,4,9}"),
            ("best of 2d20", "2d20kh1"),
            ("15,", "15"),
            ("Axe:1 6 8", "Axe: d{1,6,8}"),
            ("2d6 + 1", "2d6 + 1"),
            ("d6)", "d6)"),
            ("", ""),
        ] {
            assert_eq!(as_row(typed), row);
            assert_eq!(rows(&join_items(&[as_row(typed), "d8".to_owned()]))[1], "d8", "{typed}");
        }
    }

    #[test]
    fn a_thousand_is_no_die() {
        assert_eq!([as_row("1,000"), as_row("1, 100")], ["1,000", "d{1,100}"]);
    }

    #[test]
    fn a_change_of_face_keeps_the_number_of_dice() {
        let changed = |row| with_faces(row, |faces| faces[1] = 9);
        assert_eq!(changed("d3").as_deref(), Some("d{1,9,3}"));
        assert_eq!(changed("Ann: 2d{0,5}").as_deref(), Some("Ann: 2d{0,9}"));
        assert_eq!([changed("d20"), changed("d6+1"), changed("2d{0,5}kh1")], [None, None, None]);
        assert_eq!(with_faces("d{3}", Vec::clear), None);
    }
}

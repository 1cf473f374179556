//! What the players are called, and how a list of players gives their names.

use std::collections::BTreeSet;

use crate::chance::{Dice, Die, Pool};
use crate::games::duel::Duel;
use crate::link::values::{VERSUS, dice_items, join_items, names_a_die, split_name};
use crate::link::{Parsed, quoted, refuse};
use crate::present::document::{Outcome, Span, colour_name};
use crate::present::names::{Names, by_number};
use crate::present::words::{capitalised, spelled};

/// Each player's own name, or else their dice.
pub fn all(duel: &Duel) -> Names {
    let players = duel.names.iter().zip(&duel.players);
    Names::new(players.map(|(own, dice)| own.clone().unwrap_or_else(|| of_dice(dice))))
}

pub fn name(duel: &Duel, player: usize) -> String {
    all(duel)[player].clone()
}

/// A player's name in their colour.
pub fn strong(duel: &Duel, player: usize) -> Span {
    all(duel).strong(player)
}

/// `9d4`, or for a die with chosen faces, the numbers on it: `2·4·9`, `0-or-4`, `All-3`.
pub fn of_dice(dice: &Dice) -> String {
    let plain = dice.lone_pool().filter(|pool| pool.modifiers.is_empty());
    let Some(Pool { count, die: Die::Custom(faces), .. }) = plain else { return dice.to_string() };
    let distinct: BTreeSet<&i32> = faces.iter().collect();
    let faces: Vec<String> = distinct.iter().map(ToString::to_string).collect();
    let name = match &faces[..] {
        [only] => format!("All-{only}"),
        // With a dot between them, two would read as a decimal.
        [low, high] => format!("{low}-or-{high}"),
        _ => faces.join("·"),
    };
    if *count == 1 { name } else { format!("{} {name}", capitalised(&spelled((*count).into()))) }
}

/// The duel with numbers for those who have no name of their own, for when their dice are varied.
pub fn numbered(duel: &Duel) -> Duel {
    let names = Names::new(duel.names.iter().map(|own| own.clone().unwrap_or_default()));
    Duel { names: names.all().iter().cloned().map(Some).collect(), ..duel.clone() }
}

/// For programs: each player's own name, or else their colour, unless another player has taken it.
pub fn keys(duel: &Duel) -> Vec<String> {
    let is_taken = |colour| duel.names.iter().flatten().any(|own| own.eq_ignore_ascii_case(colour));
    let key = |(player, own): (usize, &Option<String>)| match own {
        Some(own) => own.clone(),
        None if is_taken(colour_name(player)) => by_number(player),
        None => colour_name(player).to_owned(),
    };
    duel.names.iter().enumerate().map(key).collect()
}

/// `Axe: d12`.
pub fn named(name: Option<&str>, roll: &str) -> String {
    name.map_or_else(|| roll.to_owned(), |name| format!("{name}: {}", roll.trim()))
}

/// Each player as a link writes them.
pub fn written(duel: &Duel) -> Vec<String> {
    let players = duel.names.iter().zip(&duel.players);
    players.map(|(name, dice)| named(name.as_deref(), &dice.to_string())).collect()
}

/// A list cut before each name. The rest stays whole, since `4d6, drop lowest` is one roll.
pub fn cut_before_names(list: &str) -> Vec<String> {
    let mut stretches: Vec<Vec<String>> = Vec::new();
    for item in dice_items(list).into_iter().flat_map(cut_at_joints) {
        let (name, roll) = split_name(item.trim());
        match (name, stretches.last_mut()) {
            (None, Some(stretch)) => stretch.push(item.to_owned()),
            (None, None) => stretches.push(vec![item.to_owned()]),
            (Some(_), _) => stretches.push(vec![named(name, roll)]),
        }
    }
    stretches.iter().map(|items| join_items(items)).collect()
}

/// `d8 vs Axe: d12` as two items, but `Sword and shield: d8` as one.
fn cut_at_joints(item: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut end) = (Vec::new(), 0, 0);
    for word in item[..item.rfind(':').unwrap_or(0)].split_inclusive(' ') {
        let (before, joint) = (item[start..end].trim_end(), word.trim().to_lowercase());
        end += word.len();
        let is_joint = joint == "and" || VERSUS.contains(&joint.as_str());
        if is_joint && (before.ends_with(|last: char| last.is_ascii_digit()) || names_a_die(before))
        {
            pieces.push(before);
            start = end;
        }
    }
    pieces.push(&item[start..]);
    pieces
}

/// Names head columns and outcomes, which must be told apart.
pub fn check_names(duel: &Duel) -> Parsed<()> {
    let mut taken = vec![Outcome::tie().name.to_lowercase()];
    for name in keys(duel) {
        if taken.contains(&name.to_lowercase()) {
            refuse!("The name {} is taken. Give this player another.", quoted(&name));
        }
        taken.push(name.to_lowercase());
    }
    Ok(())
}

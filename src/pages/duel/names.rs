//! What the players are called, and how a list of players gives their names.

use crate::games::duel::Duel;
use crate::link::values::{VERSUS, dice_items, join_items, names_a_die, split_name};
use crate::link::{Parsed, quoted, refuse};
use crate::present::document::{Colour, Outcome, Span, player_name};

/// A player's own name, or else that of their colour, unless another player has taken it.
pub fn name(duel: &Duel, player: usize) -> String {
    let colour = player_name(player);
    match &duel.names[player] {
        Some(own) => own.clone(),
        None if duel.names.iter().flatten().any(|other| other.eq_ignore_ascii_case(colour)) => {
            format!("Player {}", player + 1)
        }
        None => colour.to_owned(),
    }
}

pub fn all(duel: &Duel) -> Vec<String> {
    (0..duel.players.len()).map(|player| name(duel, player)).collect()
}

/// A player's name in their colour.
pub fn strong(duel: &Duel, player: usize) -> Span {
    Span::Strong(Colour::Player(player), name(duel, player))
}

/// A player's own name, or else their dice, where those are short and nobody else's.
pub fn own_or_dice(duel: &Duel, player: usize) -> Option<String> {
    const LONGEST: usize = 24;
    let dice = &duel.players[player];
    let is_shared = duel.players.iter().filter(|other| *other == dice).count() > 1;
    let written = Some(dice.to_string()).filter(|written| written.len() <= LONGEST && !is_shared);
    duel.names[player].clone().or(written)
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
    for name in all(duel) {
        if taken.contains(&name.to_lowercase()) {
            refuse!("The name {} is taken. Give this player another.", quoted(&name));
        }
        taken.push(name.to_lowercase());
    }
    Ok(())
}

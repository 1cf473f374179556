//! The table of every pair of players.

use num_traits::Zero;

use super::link_to;
use crate::games::duel::{Counted, Duel, Pairs};
use crate::present::document::{Answer, Block, Table, Text, player_name};

pub fn table(duel: &Duel) -> Vec<Block> {
    vec![Block::Table(listed(duel, &Pairs::of(&Counted::new(duel))))]
}

/// A row for each pair, with its favourite first.
pub(super) fn listed(duel: &Duel, pairs: &Pairs) -> Table {
    let leads = |&(player, rival): &(usize, usize)| {
        pairs.beats(player, rival) || player < rival && !pairs.beats(rival, player)
    };
    let solved: Vec<_> = pairs
        .each()
        .filter(leads)
        .map(|(player, rival)| (player, rival, pairs.odds(player, rival)))
        .collect();
    let can_tie = solved.iter().any(|(.., odds)| !odds.tie.is_zero());
    let rows = solved.iter().map(|&(player, rival, ref odds)| {
        let verb = if pairs.beats(player, rival) { "beats" } else { "is even with" };
        let label = format!("{} {verb} {}", player_name(player), player_name(rival));
        let chances = odds.wins.iter().chain(can_tie.then_some(&odds.tie));
        let chances = chances.map(|chance| Text::from(Answer::chance(chance)));
        [link_to(duel.between(&[player, rival]), label).into()].into_iter().chain(chances).collect()
    });
    Table::new(
        "One against one",
        &["Pair", "Wins", "Loses", "Ties"][..3 + usize::from(can_tie)],
        rows.collect(),
    )
}

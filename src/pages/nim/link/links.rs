//! Links that lead to a game from elsewhere.

use super::{DICE, HEAPS, NimSettings, STAKE, write_bet, write_heaps, write_rules};
use crate::games::dice_nim::Bet;
use crate::games::nim::Rules;
use crate::link::values::{Stake, write_stake};
use crate::link::{Draft, Key, Settings, in_tidy_order};

/// The game with these heaps.
pub fn game(heaps: &[u32], rules: &Rules) -> String {
    nim_link(&[(HEAPS, write_heaps(heaps))], rules)
}

/// A game whose dice are rolled when it opens.
pub fn roll_and_play(bet: &Bet, stake: &Stake) -> String {
    nim_link(&[(DICE, write_bet(bet)), (STAKE, write_stake(stake))], bet.rules())
}

fn nim_link(values: &[(Key, String)], rules: &Rules) -> String {
    let mut draft = Draft::new(NimSettings::PATH);
    for (key, text) in values {
        draft.set(*key, text);
    }
    write_rules(&mut draft, rules);
    in_tidy_order(draft, NimSettings::KEYS, None).link()
}

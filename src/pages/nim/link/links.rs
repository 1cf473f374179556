//! Links that lead to a game from elsewhere.

use time::Date;

use super::progress::write_progress;
use super::{
    DAY, DICE, FIRST, HEAPS, MODE, Mode, NimSettings, OPPONENT, Opponent, PROGRESS, STAKE,
    write_bet, write_heaps, write_rules,
};
use crate::games::dice_nim::Bet;
use crate::games::nim::Rules;
use crate::link::values::{Choice, Stake, write_day, write_stake};
use crate::link::{Draft, Key, Settings, in_canonical_order};

/// The game with these heaps.
pub fn game(heaps: &[u32], rules: &Rules) -> String {
    nim_link(&[(HEAPS, write_heaps(heaps))], rules)
}

/// A game whose dice are rolled when it opens.
pub fn roll_and_play(bet: &Bet, stake: &Stake) -> String {
    nim_link(&[(DICE, write_bet(bet)), (STAKE, write_stake(stake))], bet.rules())
}

/// The same start against the same opponent, with none of the moves, hints or bets.
pub fn challenge(settings: &NimSettings) -> String {
    let heaps = settings.game.as_ref().map(|game| game.start().heaps()).unwrap_or_default();
    let mut values = vec![(HEAPS, write_heaps(heaps))];
    // The friend is not at this screen, and so plays the computer.
    if settings.opponent != Opponent::Human {
        values.push((OPPONENT, settings.opponent.word().to_owned()));
        values.push((FIRST, settings.first.word().to_owned()));
    }
    nim_link(&values, &settings.rules)
}

pub fn daily(date: Date) -> String {
    nim_link(&[(MODE, Mode::Daily.word().to_owned()), (DAY, write_day(date))], &Rules::default())
}

/// The link that brings this progress to the device that opens it.
pub fn progress(bytes: &[u8]) -> String {
    nim_link(&[(PROGRESS, write_progress(bytes))], &Rules::default())
}

fn nim_link(values: &[(Key, String)], rules: &Rules) -> String {
    let mut draft = Draft::new(NimSettings::PATH);
    for (key, text) in values {
        draft.set(*key, text);
    }
    write_rules(&mut draft, rules);
    in_canonical_order(draft, NimSettings::KEYS, None).link()
}

//! Card tricks: Penney's game through a whole deck.

mod explain;
#[cfg(feature = "ui")]
pub mod view;

pub use crate::games::cards::Cards;
use crate::jobs::{Answered, INLINE_COST, Progress, jobs};
use crate::link::values::{items, read_whole, write_patterns};
use crate::link::{Draft, InputError, Key, Mistake, Settings, quoted, refuse};
use crate::pages::fixed_length::link::{joined, past_limit, read_pair};
use crate::present::document::{Answer, Block, Verdict};

jobs! {
    VERDICT: Job<Cards, Verdict> = explain::verdict, if |game| game.cost() < INLINE_COST;
    WHY: Job<Cards, Vec<Block>> = explain::why;
    SIMULATION: Stream<Cards, Progress> =
        |game, portion, report| portion.play(&game.simulator(), report);
}

impl Answered for Cards {
    fn answers(&self) -> Vec<Answer> {
        explain::verdict(self).answers()
    }
}

pub const PLAYERS: Key = Key::new("players", "Patterns", "BBR,RBB");
pub const DECK: Key = Key::new("deck", "Deck", "26,26");

impl Settings for Cards {
    const PATH: &'static str = "cards";
    const NAME: &'static str = "Card tricks";
    const KEYS: &'static [Key] = &[PLAYERS, DECK];

    fn read(draft: &Draft) -> Result<Self, InputError> {
        let pair =
            draft.read(PLAYERS, |text| read_pair(text, Self::source(), Self::LONGEST_PATTERN))?;
        let (red, black) = draft.read(DECK, read_deck)?;
        Self::new(pair, red, black).map_err(|error| past_limit(error, PLAYERS, DECK))
    }

    fn write(&self, draft: &mut Draft) {
        draft.set(PLAYERS, &write_patterns(self.patterns(), Self::source()));
        draft.set(DECK, &format!("{},{}", self.red(), self.black()));
    }

    fn subject(&self) -> String {
        let players = joined(self.patterns(), Self::source(), " vs ");
        format!("{players} with {} red and {} black", self.red(), self.black())
    }
}

/// The numbers of red and of black cards: `26,26`, `26 26` or `26-26`.
fn read_deck(text: &str) -> Result<(u64, u64), Mistake> {
    let pair = match items(text)[..] {
        [both] => both.split_once('-').or_else(|| both.split_once(' ')),
        // `1,000` is more likely a thousand than one red card and no black.
        [_, black] if black.len() == 3 && black.starts_with('0') => None,
        [red, black] => Some((red, black)),
        _ => None,
    };
    let Some((red, black)) = pair else {
        refuse!("{} is not two counts. Give red cards, then black, as in 26,26.", quoted(text));
    };
    let count = |text| read_whole(text, 0..=Cards::MOST_CARDS as u64);
    Ok((count(red)?, count(black)?))
}

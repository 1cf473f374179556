//! Six bets with the house. In each the visitor chooses first, sees why that loses, and then takes
//! the house's side.

mod course;
mod propositions;
mod scene;
#[cfg(test)]
mod tests;
pub mod tour;
#[cfg(feature = "ui")]
pub mod view;

use self::course::Order;
use self::scene::Scene;
use self::tour::{BOOTHS, Record};
use crate::jobs::{Answered, jobs, sections};
use crate::link::values::read_whole;
use crate::link::{Draft, Key, Refusal, Settings};
use crate::present::document::{Summary, Text};

const BET: Key = Key::new("bet", "Bet", "1");
const SCORE: &str = "score";

/// The link names only what is on show. All that has happened is in the stored [`tour::Tour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SixBets {
    /// Its place among the booths, or `None` for the score at the end.
    pub bet: Option<usize>,
}

impl Settings for SixBets {
    const PATH: &'static str = "bets";
    const NAME: &'static str = "Six bets with the house";
    const KEYS: &'static [Key] = &[BET];
    const SIMULATES: bool = false;
    const IS_IN_COMMAND: bool = false;

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        if draft.text(BET).eq_ignore_ascii_case(SCORE) {
            return Ok(Self { bet: None });
        }
        let number = draft.read(BET, |text| read_whole(text, 1..=BOOTHS.len() as u64))?;
        Ok(Self { bet: Some(number as usize - 1) })
    }

    fn write(&self, draft: &mut Draft) {
        draft.set(BET, &self.bet.map_or_else(|| SCORE.to_owned(), |bet| (bet + 1).to_string()));
    }

    fn subject(&self) -> String {
        self.bet.map_or("Your score", |bet| BOOTHS[bet].title).to_owned()
    }
}

/// The link to a bet, or to the score. It needs no reader, so the home page can have it cheaply.
pub fn link_to(bet: Option<usize>) -> String {
    let mut draft = Draft::new(SixBets::PATH);
    SixBets { bet }.write(&mut draft);
    draft.link()
}

// Pig needs the whole engine, so only a worker has it.
jobs! {
    ACT: Job<(Order, u64), Record> =
        |(order, seed)| course::act(propositions::any(order.bet), order, *seed),
        tried by |(order, seed), _| Some(course::act(propositions::slight(order.bet)?, order, *seed));
    SCENE: Job<(usize, Record), Scene> =
        |(bet, record)| Scene::of(propositions::any(*bet), record),
        tried by |(bet, record), _| Some(Scene::of(propositions::slight(*bet)?, record));
}

sections! { for (); }

impl Answered for SixBets {
    fn summary(&self) -> Summary {
        Summary::unsolved(self.subject().into(), Text::default())
    }
}

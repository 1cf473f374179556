//! The way in: the first of the six bets, today's bet, and the rest of the arcade.

#[cfg(feature = "ui")]
pub mod view;

use crate::jobs::{Answered, jobs, sections};
use crate::link::{Draft, Key, Refusal, Settings};
use crate::present::document::{Summary, Text};

/// The home page has no settings of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Home;

impl Settings for Home {
    const PATH: &'static str = "";
    const NAME: &'static str = "Home";
    const KEYS: &'static [Key] = &[];
    const SIMULATES: bool = false;

    fn read(_: &Draft) -> Result<Self, Refusal> {
        Ok(Self)
    }

    fn write(&self, _: &mut Draft) {}

    fn subject(&self) -> String {
        "Bets that look fair and are not".to_owned()
    }
}

jobs! {}
sections! { for (); }

impl Answered for Home {
    fn summary(&self) -> Summary {
        Summary::unsolved(self.subject().into(), Text::default())
    }
}

//! The manual, which `build.rs` makes from `docs/`.

#[cfg(feature = "ui")]
pub mod view;

use crate::jobs::{Answered, jobs, sections};
use crate::link::{Draft, Key, Refusal, Settings};
use crate::present::document::{Summary, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Manual;

impl Settings for Manual {
    const PATH: &'static str = "manual";
    const NAME: &'static str = "Manual";
    const KEYS: &'static [Key] = &[];
    const SIMULATES: bool = false;

    fn read(_: &Draft) -> Result<Self, Refusal> {
        Ok(Self)
    }

    fn write(&self, _: &mut Draft) {}

    fn subject(&self) -> String {
        "How to use it".to_owned()
    }
}

jobs! {}

sections! {
    for ();
    ASK = folded("ask", "Ask").subtitled("every word of its language").never_withheld();
    RULES = folded("rules", "Rules").subtitled("how to write a game of your own").never_withheld();
    LINKS = folded("links", "Links").subtitled("every key, limit and named answer").never_withheld();
    MATHEMATICS = folded("mathematics", "Mathematics")
        .subtitled("how each answer is found and checked").never_withheld();
}

impl Answered for Manual {
    fn summary(&self) -> Summary {
        Summary::unsolved(self.subject().into(), Text::default())
    }
}

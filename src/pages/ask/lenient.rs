//! All that a tidy link does not need: sayings, mends and doubts. The page fetches them after its
//! first answer, as it does the kit's lenient readers.

use std::sync::OnceLock;

use super::language::{Context, Fault, spoken};
use super::mends;
use crate::games::ask::{Phrase, Question};
use crate::link::{Draft, Refusal};

pub struct Readers {
    pub phrase: fn(&str, Context) -> Result<Phrase, Fault>,
    pub better_refusal: fn(&Refusal, &Draft) -> Option<Refusal>,
    pub doubt: fn(&Question, &Draft) -> Option<Refusal>,
}

static INSTALLED: OnceLock<Readers> = OnceLock::new();

/// In the page, this is the only mention of the readers, so they go into its caller's chunk.
pub fn install() {
    INSTALLED.get_or_init(|| Readers {
        phrase: spoken::read,
        better_refusal: mends::better_refusal,
        doubt: mends::doubt,
    });
}

pub fn lenient() -> Option<&'static Readers> {
    if !cfg!(all(feature = "ui", target_family = "wasm")) {
        install();
    }
    INSTALLED.get()
}

//! Work that a page asks for, as plain values that can cross to a worker and back.

mod job;
mod simulation;

pub(crate) use job::jobs;
pub use job::{Handler, INLINE_COST, Job, Reply, Request, decode};
pub use simulation::{Portion, Progress, Results, Simulation, Stream};

use crate::exact::Fraction;
use crate::link::Settings;
use crate::present::document::{Answer, Block};
use crate::present::plausibility;
use crate::present::qr::Qr;

/// Ties a page's settings to its jobs.
pub trait Answered: Settings {
    /// Does the work that gives named answers, here and now, and collects what it would show.
    fn answers(&self) -> Vec<Answer>;
}

// These belong to no one page. They run in a worker to keep the page's wasm small.
jobs! {
    /// How surprising so many wins in so many games are, at this chance.
    JUDGE_RESULT: Job<(u64, u64, Fraction), Vec<Block>> =
        |(wins, games, chance)| plausibility::judge(*wins, *games, chance);
    MAKE_QR: Job<String, Option<Qr>> = |text| Qr::of(text);
}

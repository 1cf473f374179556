use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::chance::Run;
use crate::link::Settings;
use crate::present::document::Answer;

/// The most that a job may cost, in roughly microseconds, and still run on the page's own thread.
pub const INLINE_COST: f64 = 12_000.0;

/// Ties a page's settings to its jobs.
pub trait Answered: Settings {
    /// Runs the jobs that hold named answers, here and now, and collects what they would show.
    fn answers(&self) -> Vec<Answer>;
}

/// Work that the worker knows. Only `serve!` implements this, so none can be left out of it.
pub trait Served: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Tells the worker what it has been sent.
    const NAME: &'static str;
}

/// A question with one answer.
pub trait Job: Served {
    type Output: Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Whether the page should run it at once instead of waiting for a worker. A job that keeps
    /// this default is never run by the page, so its code stays out of the page's wasm.
    fn is_cheap(&self) -> bool {
        false
    }

    fn run(&self) -> Self::Output;
}

/// A simulation, which workers share out and report on piece by piece. The results must not depend
/// on how many workers there are.
pub trait Stream: Served {
    type Results: Results;

    fn no_results(&self) -> Self::Results;

    fn play(&self, portion: Portion, report: &mut dyn FnMut(<Self::Results as Results>::Piece));
}

/// The pieces of a [`Stream`], put together again.
pub trait Results: Clone + PartialEq + Send + Sync + 'static {
    type Piece: Serialize + DeserializeOwned;

    /// More workers than this would have nothing worth starting for.
    fn most_workers(&self, run: Run) -> usize;

    fn add(&mut self, piece: Self::Piece);

    fn is_complete(&self, run: Run) -> bool;
}

/// One worker's part of a run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Portion {
    pub run: Run,
    pub worker: usize,
    pub workers: usize,
}

impl Portion {
    pub fn whole(run: Run) -> Self {
        Self { run, worker: 0, workers: 1 }
    }

    /// Piece number `worker`, and every `workers`th after it.
    pub fn of<I: Iterator>(self, pieces: I) -> impl Iterator<Item = I::Item> {
        pieces.skip(self.worker).step_by(self.workers)
    }
}

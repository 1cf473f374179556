//! Streaks, scores and cards each ask the same two things: the answer, and why.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::explain::Playable;
use crate::games::cards::Cards;
use crate::games::score::Score;
use crate::games::streak::Streak;
use crate::jobs::answered::Answered;
use crate::jobs::wire::Handler;
use crate::jobs::{Experiment, INLINE_COST, Job};
use crate::link::Settings;
use crate::pages::{cards, score, streak};
use crate::present::document::{Answer, Block, Verdict};

/// The parts of a page for a game of fixed length.
pub trait FixedLength: Settings + Playable + Serialize + DeserializeOwned {
    /// The name of its [`Why`] job. Its [`Headline`] goes by the page's path.
    const WHY_JOB: &'static str;
    const COST: fn(&Self) -> f64;
    const VERDICT: fn(&Self) -> Verdict;
    const WHY: fn(&Self) -> Vec<Block>;
    const EXPERIMENT: fn(Self) -> Experiment;
}

impl FixedLength for Streak {
    const WHY_JOB: &'static str = "streak-why";
    const COST: fn(&Self) -> f64 = Self::cost;
    const VERDICT: fn(&Self) -> Verdict = streak::explain::verdict;
    const WHY: fn(&Self) -> Vec<Block> = streak::explain::why;
    const EXPERIMENT: fn(Self) -> Experiment = Experiment::Streak;
}

impl FixedLength for Score {
    const WHY_JOB: &'static str = "score-why";
    const COST: fn(&Self) -> f64 = Self::cost;
    const VERDICT: fn(&Self) -> Verdict = score::explain::verdict;
    const WHY: fn(&Self) -> Vec<Block> = score::explain::why;
    const EXPERIMENT: fn(Self) -> Experiment = Experiment::Score;
}

impl FixedLength for Cards {
    const WHY_JOB: &'static str = "cards-why";
    const COST: fn(&Self) -> f64 = Self::cost;
    const VERDICT: fn(&Self) -> Verdict = cards::explain::verdict;
    const WHY: fn(&Self) -> Vec<Block> = cards::explain::why;
    const EXPERIMENT: fn(Self) -> Experiment = Experiment::Cards;
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Headline<G>(pub G);

impl<G: FixedLength> Job for Headline<G> {
    const NAME: &'static str = G::PATH;
    type Output = Verdict;

    fn is_cheap(&self) -> bool {
        G::COST(&self.0) < INLINE_COST
    }

    fn run(&self) -> Verdict {
        G::VERDICT(&self.0)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Why<G>(pub G);

impl<G: FixedLength> Job for Why<G> {
    const NAME: &'static str = G::WHY_JOB;
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        G::WHY(&self.0)
    }
}

impl<G: FixedLength> Answered for G {
    const HANDLERS: &'static [Handler] = &[Handler::job::<Headline<G>>(), Handler::job::<Why<G>>()];

    fn answers(&self) -> Vec<Answer> {
        G::VERDICT(self).answers()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::Draft;

    fn is_inline_by_default<G: FixedLength>() -> bool {
        Headline(G::read(&Draft::new(G::PATH)).unwrap()).is_cheap()
    }

    #[test]
    fn the_first_answer_needs_no_worker() {
        assert!(is_inline_by_default::<Streak>());
        assert!(is_inline_by_default::<Score>());
        assert!(is_inline_by_default::<Cards>());
    }
}

use serde::{Deserialize, Serialize};

use crate::games::race::{Coins, Race};
use crate::jobs::{INLINE_COST, Job};
use crate::pages::race::explain::verdict::{on_other_coins, verdict};
use crate::present::document::{Block, Verdict};

/// A race that is too large is as quick to turn down as a small one is to solve.
pub(super) fn is_quick(race: &Race) -> bool {
    race.check_size().is_err() || race.cost() < INLINE_COST
}

#[derive(Debug, Serialize, Deserialize)]
pub struct RaceVerdict(pub Race);

impl Job for RaceVerdict {
    type Output = Verdict;

    fn is_cheap(&self) -> bool {
        is_quick(&self.0)
    }

    fn run(&self) -> Verdict {
        verdict(&self.0)
    }
}

/// The same patterns on the other kind of coin.
#[derive(Debug, Serialize, Deserialize)]
pub struct OtherCoins(Race);

impl OtherCoins {
    pub fn for_patterns_of(race: Race) -> Option<Self> {
        let coins = if race.coins == Coins::Shared { Coins::Own } else { Coins::Shared };
        (race.players() > 1).then(|| Self(Race { coins, ties: coins.usual_ties(), ..race }))
    }
}

impl Job for OtherCoins {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        on_other_coins(&self.0)
    }
}

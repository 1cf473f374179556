use serde::{Deserialize, Serialize};

use crate::chance::{Source, SourceKind};
use crate::games::race::{Coins, Race};
use crate::jobs::{INLINE_COST, Job};
use crate::pages::race::explain::bias;
use crate::present::document::Block;

/// How a race on one shared coin depends on the coin's bias.
#[derive(Debug, Serialize, Deserialize)]
pub enum Bias {
    Curves(Race),
    Formula(Race),
    /// A block for each whole percentage of heads from the first to the last.
    Readings(Race, u8, u8),
}

impl Bias {
    pub const LOWEST_PERCENT: u8 = 1;
    pub const HIGHEST_PERCENT: u8 = 99;

    pub fn applies_to(race: &Race) -> bool {
        race.coins == Coins::Shared && *race.source.kind() == SourceKind::Coin && race.players() > 1
    }

    /// These jobs do not depend on the race's own bias, so a change in it need not run them again.
    pub fn unbiased(race: Race) -> Race {
        Race { source: Source::fair_coin(), ..race }
    }

    /// Every reading at once, so that a slider never waits; for a large race, only the one wanted.
    pub fn readings(race: Race, wanted: u8) -> Self {
        if race.cost() < INLINE_COST / 10.0 {
            Self::Readings(race, Self::LOWEST_PERCENT, Self::HIGHEST_PERCENT)
        } else {
            Self::Readings(race, wanted, wanted)
        }
    }

    /// The wanted one among the output of [`Self::readings`].
    pub fn pick(readings: &[Block], wanted: u8) -> &[Block] {
        let index = usize::from(wanted - Self::LOWEST_PERCENT);
        readings.get(index..=index).unwrap_or(readings)
    }
}

impl Job for Bias {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        match self {
            Self::Curves(race) => bias::curves(race).into_iter().collect(),
            Self::Formula(race) => bias::formula(race),
            Self::Readings(race, first, last) => {
                (*first..=*last).filter_map(|percent| bias::reading(race, percent)).collect()
            }
        }
    }
}

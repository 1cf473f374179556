//! The ways of looking at the exact table.

use serde::{Deserialize, Serialize};

use crate::games::race::Race;
use crate::games::table::Matchups;
use crate::jobs::{INLINE_COST, Job};
use crate::pages::table::explain::heat::HeatMap;
use crate::pages::table::explain::{Solved, arguments, files, readout, replies, verdict};
use crate::present::document::{Block, Verdict};

#[derive(Debug, Serialize, Deserialize)]
pub struct TableVerdict(pub Matchups);

impl Job for TableVerdict {
    type Output = Verdict;

    fn is_cheap(&self) -> bool {
        self.0.cost().is_ok_and(|cost| cost < INLINE_COST)
    }

    fn run(&self) -> Verdict {
        verdict::verdict(&self.0)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct DrawHeatMap(pub Matchups);

impl Job for DrawHeatMap {
    type Output = Option<HeatMap>;

    fn run(&self) -> Option<HeatMap> {
        Solved::of(&self.0).as_ref().map(HeatMap::of)
    }
}

/// The cell under the pointer.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReadCell(pub Race);

impl Job for ReadCell {
    type Output = Vec<Block>;

    fn is_cheap(&self) -> bool {
        self.0.cost() < INLINE_COST
    }

    fn run(&self) -> Vec<Block> {
        readout::readout(&self.0)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ExplainTable {
    BestReplies(Matchups),
    Cycles(Matchups),
    Arguments(Matchups),
}

impl Job for ExplainTable {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        let (table, explain): (_, fn(&Solved) -> Vec<Block>) = match self {
            Self::BestReplies(table) => (table, replies::list),
            Self::Cycles(table) => (table, replies::cycles),
            Self::Arguments(table) => (table, arguments),
        };
        Solved::of(table).as_ref().map(explain).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Csv,
    Svg,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct MakeFile(pub Matchups, pub Format);

impl Job for MakeFile {
    type Output = String;

    fn run(&self) -> String {
        let write = match self.1 {
            Format::Csv => files::csv,
            Format::Svg => files::svg,
        };
        Solved::of(&self.0).as_ref().map(write).unwrap_or_default()
    }
}

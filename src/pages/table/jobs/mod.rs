//! The matchup table's jobs.

mod fill;
mod views;

use crate::games::table::Matchups;
use crate::jobs::{Answered, Job, serve};
use crate::present::document::Answer;
pub use fill::Samples;
pub use views::{DrawHeatMap, ExplainTable, Format, MakeFile, ReadCell, TableVerdict};

serve!(job TableVerdict, job DrawHeatMap, job ReadCell, job ExplainTable, job MakeFile, stream Matchups);

impl Answered for Matchups {
    fn answers(&self) -> Vec<Answer> {
        TableVerdict(self.clone()).run().answers()
    }
}

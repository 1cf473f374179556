//! The matchup table's jobs.

mod fill;
mod views;

use super::link::TableSettings;
use crate::jobs::Job;
use crate::jobs::answered::Answered;
use crate::jobs::wire::Handler;
use crate::present::document::Answer;
pub use fill::FillCells;
pub use views::{DrawHeatMap, ExplainTable, Format, MakeFile, ReadCell, TableVerdict};

impl Answered for TableSettings {
    const HANDLERS: &'static [Handler] = &[
        Handler::job::<TableVerdict>(),
        Handler::job::<DrawHeatMap>(),
        Handler::job::<ReadCell>(),
        Handler::job::<ExplainTable>(),
        Handler::job::<MakeFile>(),
        Handler::stream::<FillCells>(),
    ];

    fn answers(&self) -> Vec<Answer> {
        TableVerdict(self.0.clone()).run().answers()
    }
}

//! Small jobs that belong to no one page. They run in a worker to keep the page's wasm small.

use serde::{Deserialize, Serialize};

use super::{Job, serve};
use crate::exact::Fraction;
use crate::present::document::Block;
use crate::present::plausibility;
use crate::present::qr::Qr;

serve!(job JudgeResult, job MakeQr);

/// How surprising a visitor's own result is.
#[derive(Debug, Serialize, Deserialize)]
pub struct JudgeResult {
    pub wins: u64,
    pub games: u64,
    pub chance: Fraction,
}

impl Job for JudgeResult {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        plausibility::judge(self.wins, self.games, &self.chance)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct MakeQr(pub String);

impl Job for MakeQr {
    type Output = Option<Qr>;

    fn run(&self) -> Option<Qr> {
        Qr::of(&self.0)
    }
}

//! Work that a page asks for, as plain values that can cross to a worker and back.

mod job;
mod simulation;
mod tools;
pub mod wire;

pub use job::{Answered, INLINE_COST, Job, Portion, Results, Served, Stream};
pub use simulation::{Progress, Simulable};
pub use tools::{HANDLERS, JudgeResult, MakeQr};
pub(crate) use wire::serve;

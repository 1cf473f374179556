//! Work that a page asks for, as plain values that can cross to a worker and back.

pub mod answered;
mod job;
mod simulation;
mod tools;
pub mod wire;

pub use job::{INLINE_COST, Job, Simulated, Stream};
pub use simulation::{Experiment, Progress, Simulate};
pub use tools::{JudgeResult, MakeQr};

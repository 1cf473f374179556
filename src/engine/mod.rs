//! Explores, solves and plays any game of chance and choice. It knows no page and no language.
//!
//! ```text
//! Game ──Explorer──▶ Graph ──with Payoffs──▶ Solution: a Strategy and Values
//!   │                  └──▶ Walks, to follow it step by step
//!   └──▶ PlainSimulator
//! ```

mod bounds;
mod deadline;
mod distribution;
mod explore;
mod forward;
mod game;
mod graph;
mod lone_sum;
mod outlook;
mod parametric;
mod play;
mod sampler;
mod solution;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod value;
mod walks;

pub use distribution::{Distribution, Share};
pub use explore::{Explored, Explorer};
pub use forward::Moments;
pub use game::{Game, PlainSimulator, Side, Step, Target, Turn};
pub use graph::{Components, Graph, Transition};
pub use outlook::Outlook;
pub(crate) use parametric::ParametricChain;
pub use play::{IllegalMove, Match, Playable, Random};
pub use sampler::Sampler;
pub use solution::Solution;
pub use strategy::{Players, Strategy};
pub use table::MultiStepTable;
pub use value::{Midgame, Payoff, Payoffs, Unsolved, Value, Values};
pub use walks::Walks;

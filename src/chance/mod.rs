//! Where luck comes from: weighted sources, dice, processes, the seeded generator, and runs of games.

mod dice;
mod generator;
mod process;
mod run;
mod source;
mod tally;

pub use dice::{Dice, DiceGroup, Sign};
pub use generator::{Generator, generator};
pub use process::{Advance, Explored, PlainSimulator, Process};
pub use run::{Run, Simulator};
pub use source::{Source, SourceError, SourceKind, Symbol, Urn};
pub use tally::Tally;

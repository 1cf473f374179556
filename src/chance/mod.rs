//! Where randomness comes from: weighted sources, dice, and seeded runs of games.

mod dice;
mod run;
mod source;
mod symbol;
mod urn;

#[cfg(test)]
pub use dice::tests::{any_dice, every_roll, few_dice};
pub use dice::{
    Cumulative, Dice, Die, End, Keep, Landed, Part, Pool, Sign, Term, Throw, Thrower, Totals, Wheel,
};
pub use run::{Counts, Generator, Run, Simulator, Tally, generator};
pub use source::{Source, SourceError, SourceKind};
pub use symbol::Symbol;
pub use urn::Urn;

//! Where randomness comes from: weighted sources, dice, and seeded runs of games.

mod dice;
mod run;
mod sample;
mod source;

#[cfg(test)]
pub use dice::tests::{any_dice, every_roll, few_dice, varied_dice};
pub use dice::{
    Cumulative, Dice, DiceSampler, Die, End, Explosion, Forecast, Group, Keep, Landed, LookupTable,
    Modifier, Part, Pool, PoolError, Ranks, Repeat, Rounding, Sequel, Sign, Term, Test, Throw,
    Totals, Verdict,
};
pub use run::{Counts, Generator, Run, Simulator, Tally, generator};
pub use sample::Sample;
pub use source::{Source, SourceError, SourceKind, Symbol, Urn};

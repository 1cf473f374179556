//! Races played with random flips.
//!
//! The plain way draws one flip, asks the referee, and repeats. The fast way plays the same games
//! by the same rules, with the asking done beforehand:
//!
//! 1. a [`sampler`] turns fair bits into flips of any source, with exactly the right chances;
//! 2. a [`machine`] joins it to the referee, so that a race is a finite automaton over fair bits;
//! 3. a [`table`] holds what that automaton does with up to ten bits at once.
//!
//! Bias, dice, own coins and tie rules all vanish in the first two steps, so one loop plays them all.

mod machine;
mod sampler;
mod table;
#[cfg(test)]
mod tests;

use self::machine::Machine;
use self::table::LookupTable;
use super::{Race, Referee};
use crate::chance::Simulator;
use crate::engine::PlainSimulator;

/// A race must be sure to end before it is simulated.
impl Race {
    /// The fastest simulator for this race.
    pub fn simulator(&self) -> Box<dyn Simulator + '_> {
        match Machine::new(self) {
            Some(machine) => Box::new(LookupTable::new(machine)),
            None => Box::new(self.plain_simulator()),
        }
    }

    /// The reward of each game is its number of flips, replayed rounds included.
    pub fn plain_simulator(&self) -> PlainSimulator<Referee<'_>> {
        PlainSimulator::new(Referee::new(self))
    }
}

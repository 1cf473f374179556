//! Patterns of symbols, and the automaton that spots them in a stream. Nothing here knows a game.

mod automaton;
mod matches;
mod sequence;
mod waiting;

pub use automaton::{Automaton, StateId, Step};
pub use matches::Matches;
pub use sequence::Pattern;
pub use waiting::Waiting;

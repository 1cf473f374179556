//! The languages in which games are written, and what they compile to. It knows no page.
//!
//! ```text
//! Ask's sentence ─▶ text ─ rules ─▶ Script ─ reduce ─▶ Script ─▶ Program ─▶ Machine, a Game
//! ```

pub mod amount;
pub mod ask;
pub mod cap;
pub mod datum;
pub mod evaluate;
pub mod fault;
pub mod formula;
pub mod function;
pub mod machine;
pub mod program;
pub mod reduce;
pub mod rules;
pub mod script;
pub mod simulate;
pub mod solve;
pub mod symmetry;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

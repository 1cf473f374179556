//! Answers put into words, tables and charts, by pure functions.
//!
//! Explanations are [documents](document) of plain values. A worker can write them, a native test
//! can read them, and one small renderer shows them all.

pub mod best_play;
pub mod binomial;
pub mod chart;
pub mod chips;
mod colour;
pub mod contest;
pub mod csv;
pub mod dice;
pub mod document;
pub mod estimate;
pub mod formula;
pub mod guess;
pub mod markup;
pub mod names;
pub mod number;
pub mod plain;
pub mod point;
pub mod post;
pub mod qr;
pub mod sample;
pub mod simulation;
pub mod tails;
pub mod words;

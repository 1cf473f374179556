//! Penney Arcade: exact answers for bets that look fair and are not.
//!
//! This crate is an application. The one function that it offers others is [`answers`]; its
//! modules are public only for its own binaries, tests and benchmarks, and may change freely.
//!
//! Each layer uses only those before it: [`exact`], [`chance`], [`pattern`], [`games`], [`link`],
//! [`present`], [`jobs`], and last `ui`, which alone knows of Leptos and the browser.

pub mod chance;
pub mod exact;
pub mod games;
pub mod jobs;
pub mod link;
pub mod pages;
pub mod pattern;
pub mod present;
#[cfg(test)]
mod testing;
#[cfg(feature = "ui")]
pub mod ui;

pub use crate::pages::answers;

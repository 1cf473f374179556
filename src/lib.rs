//! Penney Arcade: exact answers for bets that look fair and are not.
//!
//! This crate is an application. It offers others two functions: [`solve_rules`], for any game
//! that is written as rules, and [`answers`], which refuses a bad link with a [`link::InputError`].
//!
//! ```
//! let answers = penney_arcade::answers("#/race?players=HT,HH&coins=own").unwrap();
//! assert_eq!(answers["win-1"], "5/8");
//!
//! let error = penney_arcade::answers("#/race?players=HXH").unwrap_err();
//! assert_eq!(error.field(), "Patterns");
//! ```

// Much is used only by the views, so dead code is looked for in the build that has them.
#![cfg_attr(not(feature = "ui"), allow(dead_code, unused_imports, unnameable_types))]

// The mathematics and the rules.
mod chance;
mod engine;
mod exact;
mod games;
mod lang;
mod pattern;

// The kit, which names no game and no page.
mod explain;
mod jobs;
pub mod link;
mod present;
mod session;
#[cfg(feature = "ui")]
mod ui;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod pages;
#[doc(hidden)]
pub mod report;
#[cfg(test)]
mod testing;

#[doc(hidden)]
pub use jobs::kept::kept_topic;
/// Lets the examples on the core types run. It is no part of what this crate offers.
#[cfg(not(feature = "ui"))]
#[doc(hidden)]
pub mod internals {
    pub use num_bigint::BigUint;

    pub use crate::chance::*;
    pub use crate::engine::*;
    pub use crate::exact::*;
    pub use crate::games::fixed_length::{OnMatch, Scorer};
    pub use crate::pattern::*;

    pub mod documents {
        pub use crate::explain::diagram::*;
        pub use crate::explain::*;
        pub use crate::present::chart::*;
        pub use crate::present::document::*;
        pub use crate::present::number::Decimal;
    }
}

pub use num_rational::BigRational;
pub use pages::answers;
pub use pages::rules::typed::{Figure, RulesError, solve_rules};
#[doc(hidden)]
pub use pages::serve;

/// Runs the page.
#[cfg(feature = "ui")]
#[doc(hidden)]
pub fn start() {
    ui::start(pages::ROUTES, pages::MENU);
}

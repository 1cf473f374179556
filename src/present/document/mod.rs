//! The few kinds of thing that an explanation is made of.

mod answer;
mod block;
mod ink;
mod math;
mod text;
mod verdict;

pub use answer::{Answer, Value};
pub use block::{Block, Chart, Section, Table, answers_in};
pub use ink::{Ink, player_name};
pub use math::Math;
pub use text::{Span, Text};
pub(crate) use text::{Writer, text};
pub use verdict::{Outcome, Pace, Verdict};

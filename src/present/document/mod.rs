//! The few kinds of thing that an explanation is made of.

mod answer;
mod block;
mod math;
mod summary;
mod text;

pub use super::colour::{Colour, player_name};
pub use answer::{Answer, AnswerValue};
pub use block::{Block, Chart, SectionContent, Table, answers_in};
pub use math::Math;
pub use summary::{Outcome, Pace, Summary};
pub use text::{Span, Text};
pub(crate) use text::{Writer, text};

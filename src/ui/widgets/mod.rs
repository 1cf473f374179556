//! The parts that pages are made of.

mod answer;
mod awaited;
mod card;
mod choice;
mod copy;
mod dialog;
mod document;
mod failure;
mod field;
mod figure;
mod pattern_rows;
mod simulation;
mod source_picker;
pub mod text;
mod token;
mod trouble;
mod verdict;

pub use answer::AnswerInspector;
pub use card::{Card, PageHeading, Spoiler};
pub use choice::{Binding, Segmented, Select, Tabs, options};
pub use copy::CopyButton;
pub use dialog::Dialog;
pub use document::render_blocks;
pub use failure::{Failure, WorkerFailure};
pub use field::{Field, TextInput, Typed};
pub use figure::LitSpot;
pub use pattern_rows::{PatternRows, add_pattern};
pub use simulation::{RunForm, SimulationCard};
pub use source_picker::SourcePicker;
pub use text::render_text;
pub use token::token;
pub use trouble::ErrorAlert;
pub use verdict::VerdictCard;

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
mod verdict;

pub use answer::AnswerInspector;
pub use card::{Card, ErrorAlert, PageHeading, Spoiler, input_alert};
pub use choice::{Binding, Segmented, Select, Tabs, options};
pub use copy::CopyButton;
pub use dialog::Dialog;
pub use document::render_blocks;
pub use failure::{Failure, WorkerFailure};
pub use field::{Field, TextInput};
pub use figure::LitSpot;
pub use pattern_rows::{PatternRows, add_pattern};
pub use simulation::{RunFields, SimulationCard, simulate_button};
pub use source_picker::SourcePicker;
pub use text::render_text;
pub use token::token;
pub use verdict::VerdictCard;

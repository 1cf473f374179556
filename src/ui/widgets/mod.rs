//! The parts that pages are made of.

mod answer;
mod awaited;
mod card;
mod choice;
mod copy;
mod dialog;
mod document;
mod field;
mod figure;
mod math;
mod pattern_rows;
mod simulation;
mod source_picker;
mod spoiler;
mod table;
mod tabs;
mod token;
mod verdict;

pub use answer::AnswerInspector;
pub use awaited::{Failure, WorkerFailure};
pub use card::{Card, ErrorAlert, PageHeading, input_alert};
pub use choice::{Binding, Segmented, Select, options};
pub use copy::CopyButton;
pub use dialog::Dialog;
pub use document::{render_blocks, render_text};
pub use field::{Field, TextInput};
pub use figure::LitSpot;
pub use pattern_rows::{PatternRows, add_pattern};
pub use simulation::{RunFields, SimulationCard, simulate_button};
pub use source_picker::SourcePicker;
pub use spoiler::Spoiler;
pub use tabs::Tabs;
pub use token::token;
pub use verdict::VerdictCard;

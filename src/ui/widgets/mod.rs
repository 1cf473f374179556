//! The parts that pages are made of.

mod answer;
mod awaited;
mod choice;
mod copy;
mod document;
mod field;
mod house;
mod lane;
mod page;
mod pattern_rows;
mod play_area;
mod popup;
mod section;
mod simulation;
mod source_picker;
mod summary;
mod token;
mod trouble;

pub use answer::{AnswerInspector, Spoiler};
pub use awaited::Failure;
pub use choice::{Binding, Segmented, Select, Tabs, options, presets};
pub use copy::{CopyButton, send_row};
pub use document::{LitSpot, download_button, render_blocks, render_text};
pub use field::{BETWEEN_KEYS, Field, TextInput, Typed};
pub use house::HouseCard;
pub use page::{OpenSettings, PageHeading, SettingsLine, Stage, use_summary};
pub use pattern_rows::{AddPattern, PatternRows, on_click_outside};
pub use play_area::{Buttons, LastDraws, PlayArea, Playouts, dice_behind, draws_so_far};
pub use popup::{Dialog, Menu, watch_menus};
pub use section::{SectionFrame, Sections};
pub use simulation::{RunForm, Sampling};
pub use source_picker::SourcePicker;
pub use summary::SummaryCard;
pub use token::{thrown, token};
pub use trouble::{ErrorAlert, field_message, message_id, own_error};

//! Text to checked settings and back. A link's values and the page's fields take the same road:
//! [`Draft`] holds raw text by key, and a page's [`Settings`] are what a sound draft means.

mod common;
mod draft;
mod error;
mod fragment;
mod notices;
mod page;
pub mod values;

pub use common::{Common, EMBED, GAMES, SEED, SPOILERS};
pub use draft::{Draft, Key};
pub(crate) use error::refuse;
pub use error::{InputError, Mistake, quoted};
pub use fragment::LONGEST_LINK;
pub use page::{Checked, Page, Settings, in_tidy_order};

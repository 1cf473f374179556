//! Text to checked settings and back. A link's values and the page's fields take the same road: a
//! draft holds raw text by key, and a page's settings are what a sound draft means.

mod common;
mod draft;
mod error;
mod fragment;
mod page;
pub(crate) mod values;

pub(crate) use common::{Common, EMBED, GAMES, SEED, SPOILERS};
pub(crate) use draft::{Draft, History};
pub use error::{InputError, Key, Mistake};
pub(crate) use error::{quoted, refuse};
pub(crate) use fragment::LONGEST_LINK;
pub(crate) use page::{Checked, Mend, Page, Refusal, Settings, find_page, in_tidy_order};

//! Text to checked settings and back. A link's values and the page's fields take the same road: a
//! draft holds raw text by key, and a page's settings are what a sound draft means.

mod common;
mod draft;
mod error;
mod fix;
mod fragment;
mod page;
pub(crate) mod values;

pub(crate) use common::{
    Common, EMBED, Embed, GAMES, QUESTION, SECTION, SEED, SPOILERS, read_question,
};
pub(crate) use draft::Draft;
pub use error::{InputError, Key, Mistake};
pub(crate) use error::{quoted, shortened};
pub(crate) use fix::{Fix, Misreading, Offer, Refusal, misread, read_each, refuse};
pub(crate) use fragment::LONGEST_LINK;
pub(crate) use page::{Checked, Page, Settings, find_page, in_tidy_order};

//! Text to checked settings and back. A link's values and a page's fields take the same road:
//!
//! ```text
//! text ─ a reader in `values` → a value, or a Diagnostic
//! Draft ─ Settings::read → settings, or a Refusal ─ Settings::write → the canonical Draft
//! ```
//!
//! A reader takes free-form text, and never drops a word or guesses. Where text reads two ways, its
//! diagnostic has a fix for each.

mod diagnostic;
mod draft;
mod error;
mod exhibit;
mod lexer;
mod page;
mod pattern_list;
pub(crate) mod values;

pub(crate) use diagnostic::{Diagnostic, Parsed, Suggestion, diagnose, quoted, refuse, shortened};
pub(crate) use draft::{
    Draft, EMBED, Embed, Fix, GAMES, QUESTION, Refusal, SECTION, SEED, SPOILERS, Spoilers,
};
pub use error::{InputError, Key, Mistake};
pub(crate) use exhibit::{Exhibit, Shelf};
pub(crate) use lexer::Lexer;
pub(crate) use page::{
    Checked, Common, Page, Settings, find_page, further_keys, in_canonical_order, is_further_key,
    read_question, sweep,
};
pub(crate) use pattern_list::{PatternList, Respelling, RowEdit};

/// The most bytes that a link may have, from its `#` on.
pub(crate) const LONGEST_LINK: usize = 16_000;

//! The language of questions, which `docs/ask.md` describes: read, written, and put into English.

mod completion;
mod english;
mod hints;
mod parser;
pub mod spoken;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
mod write;

use self::tokens::{Kind, tokenise};
use crate::games::ask::{Phrase, Supply};
use crate::link::Diagnostic;
use crate::link::values::QUOTES;
pub use completion::completions;
pub use english::{English, Nouns};
pub use write::{Writer, sole_symbol};

pub const LONGEST_PHRASE: usize = 500;
const DEEPEST: usize = 16;

/// The part of the question that a phrase fills. Only `Find` may be a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Until,
    Find,
    Given,
}

/// What the meaning of a saying can depend on. That of a short form depends only on the supply.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub supply: &'a Supply,
    pub role: Role,
    /// The number of draws, if it is the same in every game.
    pub length: Option<usize>,
    /// Whether the draws are the faces of dice that are thrown together, so that `11` is no pattern.
    pub is_of_faces: bool,
}

/// A number or a condition, about games of any length.
pub fn read_phrase(text: &str, supply: &Supply) -> Result<Phrase, Diagnostic> {
    read_in(text, Context { supply, role: Role::Find, length: None, is_of_faces: false })
}

/// The text must be normalised.
pub fn read_in(text: &str, context: Context) -> Result<Phrase, Diagnostic> {
    spoken::read(text, context)
}

/// Whether the text is how a link writes this phrase, but for case, spaces and quotation marks.
pub fn is_short_form(text: &str, phrase: &Phrase, supply: &Supply) -> bool {
    let bare = |text: &str| text.replace(QUOTES, "").replace(' ', "").to_ascii_lowercase();
    bare(text) == bare(&Writer::new(supply).phrase(phrase))
}

/// Whether it has a word such as `sixes` for one of these symbols.
pub fn has_plural(text: &str, supply: &Supply) -> bool {
    text.len() <= LONGEST_PHRASE
        && tokenise(text, supply.source()).iter().any(|it| matches!(it.kind, Kind::Plural(_)))
}

//! The rules language: any small game, in a few lines.
//!
//! ```text
//! text ─ tokens ─ parser ─▶ Rules, a syntax tree ─ lower ─▶ Script
//!                           └─ check ─▶ an error, or warnings
//! ```
//!
//! Only [`Rules::read`] uses the checker, so a download that just parses does not hold it.

mod check;
pub mod highlight;
mod lower;
mod parser;
pub mod syntax;
#[cfg(test)]
mod tests;
mod tokens;

use super::fault::Span;
use super::script::Script;
use crate::exact::{Fraction, Progression};
use crate::link::{Diagnostic, LONGEST_LINK, Parsed, refuse, shortened};
pub use lower::{AsWritten, MOVER, NamedSlot};
use syntax::{Line, Term, Usage, lines_in};
pub use tokens::LINE_ENDS;

/// A game as it was written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// What every span points into.
    pub text: String,
    pub title: Option<String>,
    /// The comments straight after the title, joined by spaces.
    pub story: String,
    pub settings: Vec<Setting>,
    /// Empty for a lone player with no name.
    pub players: Vec<String>,
    /// What is known of each [`syntax::Name`].
    pub names: Vec<Usage>,
    pub body: Vec<Line>,
    pub questions: Vec<Question>,
    pub has_choices: bool,
    pub can_be_won: bool,
    /// Whether it can be won, and may also end with no winner.
    pub can_tie: bool,
    pub warnings: Vec<Diagnostic>,
}

/// A number that can be changed without touching the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub name: String,
    pub value: Fraction,
    /// Where the value is written.
    pub span: Span,
    pub range: Option<Progression>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub aim: Aim,
    /// The words after `find`, `maximise` or `minimise`.
    pub source: String,
    /// The whole line.
    pub span: Span,
    pub term: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Find,
    Maximise,
    Minimise,
}

impl Rules {
    /// The most bytes that [`Self::read`] takes.
    pub const LONGEST: usize = LONGEST_LINK;

    /// Reads the syntax alone, for text that a program has written.
    pub fn parse(text: &str) -> Parsed<Self> {
        parser::parse(text)
    }

    /// Reads and checks what a person has written.
    pub fn read(text: &str) -> Parsed<Self> {
        check::read(text)
    }

    /// The game with these values for its settings, in their order.
    pub fn lower(&self, settings: &[Fraction]) -> Parsed<Script> {
        if settings.len() != self.settings.len() {
            refuse!("The rules have {} settings, not {}.", self.settings.len(), settings.len());
        }
        Ok(lower::lower(self, settings))
    }

    /// The same game, to be watched. There must be a value for each setting.
    pub fn as_written(&self, settings: &[Fraction]) -> AsWritten {
        lower::lower_as_written(self, settings)
    }

    /// The value that is written for each setting.
    pub fn defaults(&self) -> Vec<Fraction> {
        self.settings.iter().map(|setting| setting.value.clone()).collect()
    }

    /// How many play. A game with no `players` line has one.
    pub fn seats(&self) -> usize {
        self.players.len().max(1)
    }

    fn source(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The start of some words, on one line.
    fn excerpt(&self, span: Span) -> String {
        const LONGEST: usize = 40;
        let words: Vec<&str> = self.source(span).split_whitespace().take(LONGEST).collect();
        shortened(&words.join(" "), LONGEST)
    }

    /// Every term that is no part of another.
    fn terms(&self) -> impl Iterator<Item = &Term> {
        let asked = self.questions.iter().map(|question| &question.term);
        lines_in(&self.body).flat_map(|line| line.command.terms()).chain(asked)
    }
}

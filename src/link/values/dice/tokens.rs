//! Dice notation cut into numbers, words and marks.

use std::iter;

use crate::link::values::grouped;
use crate::link::{Diagnostic, quoted, refuse};

/// A place in some text, which only moves forwards.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub whole: &'a str,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(whole: &'a str) -> Self {
        Self { whole, rest: whole }
    }

    /// The next run of digits, run of letters or single mark. It is empty at the end.
    pub fn peek(self) -> &'a str {
        let rest = self.rest.trim_start();
        let Some(first) = rest.chars().next() else { return "" };
        // In `4dFkh2`, the die's name runs into what is kept.
        if let Some((die, after)) = rest.split_at_checked(2)
            && die.eq_ignore_ascii_case("df")
            && after.starts_with(['k', 'K', 'd', 'D'])
        {
            return die;
        }
        let goes_on = |next: char| {
            first.is_ascii_digit() && next.is_ascii_digit()
                || first.is_alphabetic() && next.is_alphabetic()
        };
        &rest[..rest.find(|next| !goes_on(next)).unwrap_or(rest.len()).max(first.len_utf8())]
    }

    /// The place before each token that is left.
    pub fn places(self) -> impl Iterator<Item = Self> {
        let next = |place: &Self| {
            let mut next = *place;
            next.skip();
            Some(next)
        };
        iter::successors(Some(self), next).take_while(|place| !place.peek().is_empty())
    }

    pub fn is_at_a_space(self) -> bool {
        self.rest.starts_with(' ')
    }

    /// The text from `start` to here.
    pub fn since(self, start: Self) -> &'a str {
        start.rest[..start.rest.len() - self.rest.len()].trim()
    }

    pub fn skip(&mut self) {
        self.rest = &self.rest.trim_start()[self.peek().len()..];
    }

    /// Moves past the next token if it is one of these.
    pub fn eat(&mut self, tokens: &[&str]) -> bool {
        let is_next = tokens.iter().any(|token| token.eq_ignore_ascii_case(self.peek()));
        if is_next {
            self.skip();
        }
        is_next
    }

    pub fn number(&mut self) -> Result<Option<u32>, Diagnostic> {
        let digits = self.peek();
        if !digits.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(None);
        }
        self.skip();
        let Ok(number) = digits.parse() else {
            let (dice, total) = (grouped(super::MOST_DICE), grouped(super::HIGHEST_TOTAL));
            refuse!("{} is past the limits of {dice} dice and totals to {total}.", quoted(digits));
        };
        Ok(Some(number))
    }

    /// The whole text, with other words in place of those from `start` to here.
    pub fn replacing(self, start: Self, words: &str) -> String {
        let before = &self.whole[..self.whole.len() - start.rest.len()];
        format!("{}{words}{}", before.trim_end(), self.rest)
    }

    /// The same for words that must stay apart from those before them.
    pub fn rewording(self, start: Self, words: &str) -> String {
        self.replacing(start, &format!("{}{words}", if start.is_at_a_space() { " " } else { "" }))
    }
}

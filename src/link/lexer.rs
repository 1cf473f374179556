//! The one lexer. Dice are parsed straight from its tokens, and Ask joins them into words.

use std::iter;

/// The signs of two characters that are one token.
const SIGNS: [&str; 6] = [">=", "<=", "!=", "==", "<>", ".."];

/// A place in some text. A token is a run of digits, a run of letters, a sign, or any other
/// character alone, and spaces only part tokens. To look ahead, advance a copy.
#[derive(Clone, Copy)]
pub struct Lexer<'a> {
    pub text: &'a str,
    /// How many bytes have been read.
    pub offset: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0 }
    }

    /// The text that has not been read.
    pub fn rest(self) -> &'a str {
        &self.text[self.offset..]
    }

    /// The next token, which is empty at the end.
    pub fn peek(self) -> &'a str {
        let rest = self.rest().trim_start();
        let run =
            |goes_on: fn(char) -> bool| rest.find(|next| !goes_on(next)).unwrap_or(rest.len());
        let length = match rest.as_bytes() {
            // In `4dFkh2`, the die's name runs into what is kept.
            [b'd' | b'D', b'f' | b'F', b'k' | b'K' | b'd' | b'D', ..] => 2,
            [b'0'..=b'9', ..] => run(|next| next.is_ascii_digit()),
            _ if rest.starts_with(char::is_alphabetic) => run(char::is_alphabetic),
            _ if rest.get(..2).is_some_and(|pair| SIGNS.contains(&pair)) => 2,
            _ => rest.ceil_char_boundary(1),
        };
        &rest[..length]
    }

    pub fn is_done(self) -> bool {
        self.peek().is_empty()
    }

    /// Whether a space stands between the last token and the next.
    pub fn is_at_a_space(self) -> bool {
        self.rest().starts_with(' ')
    }

    pub fn skip_spaces(&mut self) {
        self.offset = self.text.len() - self.rest().trim_start().len();
    }

    /// Moves past the next token, and returns it.
    pub fn advance(&mut self) -> &'a str {
        self.skip_spaces();
        let token = self.peek();
        self.offset += token.len();
        token
    }

    /// Moves past the next token if it is one of these, in either case.
    pub fn eat(&mut self, tokens: &[&str]) -> bool {
        let next = self.peek();
        let is_next = tokens.iter().any(|token| token.eq_ignore_ascii_case(next));
        if is_next {
            self.advance();
        }
        is_next
    }

    /// The place before each token that is left.
    pub fn places(mut self) -> impl Iterator<Item = Self> {
        iter::from_fn(move || {
            let place = self;
            (!self.advance().is_empty()).then_some(place)
        })
    }

    /// The text from `start` to here.
    pub fn since(self, start: Self) -> &'a str {
        self.text[start.offset..self.offset].trim()
    }

    /// The whole text, with other words in place of those from `start` to here.
    pub fn replacing(self, start: Self, words: &str) -> String {
        format!("{}{words}{}", self.text[..start.offset].trim_end(), self.rest())
    }

    /// Like [`Self::replacing`], for words that must stay apart from those before them.
    pub fn rewording(self, start: Self, words: &str) -> String {
        self.replacing(start, &format!("{}{words}", if start.is_at_a_space() { " " } else { "" }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_numbers_words_and_signs_apart() {
        let tokens: Vec<&str> =
            Lexer::new(" 4dFkh2 >=10..né≥!").places().map(Lexer::peek).collect();
        assert_eq!(tokens, ["4", "dF", "kh", "2", ">=", "10", "..", "né", "≥", "!"]);
    }
}

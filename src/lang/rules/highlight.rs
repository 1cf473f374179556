//! What each token of a line is for. It needs no parse, so broken text has its colours too.

use std::ops::Range;

use super::parser::{RESERVED, is_free_word};
use super::syntax::BUILT_IN;
use super::tokens::{Class, Token, tokens_of_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Keyword,
    Chance,
    Number,
    Text,
    Comment,
    Name,
    Sign,
}

/// A token or a comment.
pub struct Word {
    pub role: Role,
    /// In lower case. It is empty for text and for a comment.
    pub spelling: String,
    pub span: Range<usize>,
}

/// These are names anywhere but at the start of a statement.
#[rustfmt::skip]
const OPENERS: [&str; 22] = [
    "add", "break", "choose", "each", "elif", "end", "find", "given", "let", "lose", "maximise",
    "maximize", "minimise", "minimize", "players", "remove", "repeat", "stop", "take", "tie",
    "while", "win",
];

/// Whether the language has a use for this word, which is in lower case.
pub fn has_a_meaning(word: &str) -> bool {
    [&RESERVED[..], &OPENERS, &BUILT_IN].iter().any(|words| words.contains(&word))
}

/// The tokens of one line, as far as the lexer can read it.
pub fn code(line: &str) -> Vec<Word> {
    let tokens = tokens_of_line(line);
    let mut words: Vec<Word> = Vec::new();
    for (place, token) in tokens.iter().enumerate() {
        let next = tokens.get(place + 1).map_or("", |next| &next.spelling);
        let role = match token.class {
            Class::Word => role_of_word(token, words.last(), next),
            Class::Die => Role::Chance,
            Class::Number => Role::Number,
            Class::Text => Role::Text,
            _ => Role::Sign,
        };
        words.push(Word { role, spelling: token.spelling.clone(), span: token.span.range() });
    }
    words
}

/// The same, and any comment after them.
pub fn words(line: &str) -> Vec<Word> {
    let mut words = code(line);
    let rest = line[words.last().map_or(0, |last| last.span.end)..].trim_start();
    if rest.starts_with('#') {
        let span = line.len() - rest.len()..line.len();
        words.push(Word { role: Role::Comment, spelling: String::new(), span });
    }
    words
}

fn role_of_word(word: &Token, last: Option<&Word>, next: &str) -> Role {
    let ends_a_value = |last: &Word| match last.role {
        Role::Sign => matches!(&*last.spelling, ")" | "]"),
        role => role != Role::Keyword,
    };
    match (last.map_or(":", |last| &last.spelling), word.spelling.as_str(), next) {
        (_, "coin" | "roll" | "flip" | "draw", _)
        | (_, "chance" | "d" | "pick" | "shuffle", "(") => Role::Chance,
        _ if !is_free_word(word) => Role::Keyword,
        (":" | ";", _, "=" | "+=" | "-=" | "*=") => Role::Name,
        (":" | ";", opener, _) if OPENERS.contains(&opener) => Role::Keyword,
        ("take", "turns", _)
        | ("end", "turn" | "game", _)
        | ("each", "has", _)
        | ("repeat", "until", _)
        | ("ends", "with", _) => Role::Keyword,
        (_, "by" | "chooses" | "ends" | "has" | "times" | "wins", _)
            if last.is_some_and(ends_a_value) =>
        {
            Role::Keyword
        }
        _ => Role::Name,
    }
}

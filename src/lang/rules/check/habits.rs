//! What people write who know English or another language, and how to say the same in rules.
//!
//! Each row of `habits.tsv` has a pattern, a message and any fixes. In a pattern, these stand for
//! tokens, and `$A` in the other columns for what `A` matched:
//!
//! | in a pattern | matches |
//! | --- | --- |
//! | `a\|b`, `a?` | either word; the word or nothing |
//! | `START`, `END` | where a statement starts, and where it or its heading ends |
//! | `A`, `B`, `C` | as few tokens as will do, with brackets balanced and no comma outside them |
//! | `X`, `Y` | one value, with its owner and any brackets after it |
//! | `N`, `M`; `F`; `R` | a name; a function; a word that cannot be a name |
//! | `K`, `L`; `G`; `D`; `S` | a number; one of three digits; a die; a sign that gives a value, or a word that opens a question |
//! | `P` | a percentage, whose `$P` is without its sign |
//!
//! The fix `RENAME` changes the names that are reserved, wherever they are used.

use std::ops::Range;

use super::{indent_at, touches};
use crate::lang::rules::parser::{FUNCTIONS, is_free_word};
use crate::lang::rules::tokens::{Class, Token, tokenise};
use crate::link::{Diagnostic, shortened};

const HABITS: &str = include_str!("habits.tsv");

/// How many tokens on each side of a mistake are looked at.
const REACH: usize = 32;

/// The first few habits that could explain a mistake.
pub fn readings(text: &str, mistake: &Diagnostic) -> Vec<Diagnostic> {
    const MOST: usize = 8;
    let tokens = tokenise(text).map(|read| read.tokens).unwrap_or_default();
    let at_fault = mistake.span.clone().unwrap_or_default();
    let centre = tokens.partition_point(|token| token.span.range().end <= at_fault.start);
    let near = centre.saturating_sub(REACH)..tokens.len().min(centre + REACH);
    let reading = |row: &str| {
        let mut columns = row.split('\t');
        let pattern: Vec<&str> = columns.next()?.split(' ').collect();
        let mut matcher = Matcher { text, tokens: &tokens[..near.end], captures: Vec::new() };
        let span = near.clone().take_while(|&start| start <= centre + 1).find_map(|start| {
            matcher.captures.clear();
            let end = matcher.rest(&pattern, start)?;
            Some(matcher.bytes(start..end)).filter(|span| touches(span, &at_fault))
        })?;
        let mut habit = Diagnostic::new(matcher.fill(columns.next()?, 32));
        let mut columns = columns.peekable();
        if columns.next_if_eq(&"RENAME").is_some() {
            habit = habit.offer("Use another name", &renamed(text, &tokens));
        }
        Some(columns.fold(habit, |habit, fix| matcher.offer(habit, fix, &span)).at(span))
    };
    HABITS.lines().filter_map(reading).take(MOST).collect()
}

struct Matcher<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// The tokens that each letter has matched.
    captures: Vec<(char, Range<usize>)>,
}

impl Matcher<'_> {
    /// Where the tokens end that match a pattern from this place on.
    fn rest(&mut self, pattern: &[&str], start: usize) -> Option<usize> {
        let [part, rest @ ..] = pattern else { return Some(start) };
        for end in self.ends(part, start) {
            let known = self.captures.len();
            if let &[letter @ b'A'..=b'Z'] = part.as_bytes() {
                self.captures.push((letter.into(), start..end));
            }
            if let Some(end) = self.rest(rest, end) {
                return Some(end);
            }
            self.captures.truncate(known);
        }
        None
    }

    /// Each place where one part of a pattern could end.
    fn ends(&self, part: &str, start: usize) -> Vec<usize> {
        let Some(token) = self.tokens.get(start) else { return Vec::new() };
        let spelling = token.spelling.as_str();
        let (is_match, length) = match part {
            "START" => (!is_break(token) && (start == 0 || is_break(&self.tokens[start - 1])), 0),
            "END" => (is_break(token), 0),
            "A" | "B" | "C" => return self.runs(start),
            "X" | "Y" => return self.value(start).into_iter().collect(),
            "N" | "M" => (is_free_word(token), 1),
            "F" => (FUNCTIONS.iter().any(|(name, _)| *name == spelling), 1),
            "R" => (matches!(token.class, Class::Word | Class::Die) && !is_free_word(token), 1),
            "K" | "L" => (token.class == Class::Number, 1),
            "P" => (token.class == Class::Number && spelling.ends_with('%'), 1),
            "G" => (token.class == Class::Number && spelling.len() == 3, 1),
            "D" => (token.class == Class::Die, 1),
            "S" => (["=", "+=", "-=", "*=", "find", "maximise", "minimise"].contains(&spelling), 1),
            "|" | "?" => (spelling == part, 1),
            _ => {
                let is_word = part.trim_end_matches('?').split('|').any(|word| word == spelling);
                if part.ends_with('?') {
                    return if is_word { vec![start + 1, start] } else { vec![start] };
                }
                (is_word, 1)
            }
        };
        if is_match { vec![start + length] } else { Vec::new() }
    }

    /// The end of each run of tokens whose brackets balance, the shortest first.
    fn runs(&self, start: usize) -> Vec<usize> {
        let (mut depth, mut ends) = (0, Vec::new());
        for (place, token) in self.tokens.iter().enumerate().skip(start) {
            match token.spelling.as_str() {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" | "," if depth == 0 => break,
                ")" | "]" | "}" => depth -= 1,
                _ if is_break(token) => break,
                _ => {}
            }
            if depth == 0 {
                ends.push(place + 1);
            }
        }
        ends
    }

    fn value(&self, start: usize) -> Option<usize> {
        let is_at = |place: usize, words: &[&str]| {
            self.tokens.get(place).is_some_and(|token| words.contains(&token.spelling.as_str()))
        };
        let mut end = start + usize::from(is_at(start, &["my", "their"]));
        end += 2 * usize::from(is_at(start + 1, &["'s"]));
        let token = self.tokens.get(end)?;
        let is_plain = matches!(token.class, Class::Number | Class::Die | Class::Text);
        if is_plain || is_free_word(token) || is_at(end, &["coin", "true", "false"]) {
            end += 1;
        } else if !is_at(end, &["(", "["]) {
            return None;
        }
        while is_at(end, &["(", "["]) {
            end = *self.runs(end).first()?;
        }
        Some(end)
    }

    /// The bytes of some tokens, of which there is at least one.
    fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].span.to(self.tokens[tokens.end - 1].span).range()
    }

    /// A template with what each letter matched, cut to so many characters.
    fn fill(&self, template: &str, longest: usize) -> String {
        let mut parts = template.split('$');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let capture = self.captures.iter().find(|(letter, _)| part.starts_with(*letter));
            let written = capture.map_or("", |(_, tokens)| &self.text[self.bytes(tokens.clone())]);
            let is_percentage = part.starts_with('P');
            let written = if is_percentage { written.trim_end_matches('%') } else { written };
            filled += &shortened(written, longest);
            filled += &part[1..];
        }
        filled
    }

    /// Adds a fix that puts a template in the place of some bytes. In it, `¶` starts a new line.
    fn offer(&self, habit: Diagnostic, template: &str, span: &Range<usize>) -> Diagnostic {
        let words = self.fill(template, usize::MAX);
        let label = format!("Use {}", words.replace('¶', " … "));
        let (before, after) = (&self.text[..span.start], &self.text[span.end..]);
        let words = words.replace('¶', &format!("\n{}", indent_at(self.text, span.start)));
        let gap = |left: &str, right: &str| {
            let would_join =
                left.ends_with(char::is_alphanumeric) && right.starts_with(char::is_alphanumeric);
            if would_join { " " } else { "" }
        };
        habit.offer(
            &label,
            &[before, gap(before, &words), &words, gap(&words, after), after].concat(),
        )
    }
}

/// The text with other names for `roll`, `flip`, `draw` and dice, if it gives them values.
fn renamed(text: &str, tokens: &[Token]) -> String {
    let opens_line = |place: usize| place == 0 || is_break(&tokens[place - 1]);
    let is_set = |place: usize| opens_line(place) && tokens[place + 1].spelling == "=";
    let set: Vec<&str> = (0..tokens.len() - 1)
        .filter(|&place| is_set(place))
        .map(|place| tokens[place].spelling.as_str())
        .collect();
    let mut text = text.to_owned();
    for [token, next] in tokens.array_windows().rev() {
        let has_count = matches!(next.class, Class::Number | Class::Die)
            || is_free_word(next)
            || matches!(next.spelling.as_str(), "(" | "my" | "their" | "from");
        let name = match token.spelling.as_str() {
            "roll" if !has_count => "rolled".to_owned(),
            "flip" if !has_count => "flipped".to_owned(),
            "draw" if !has_count => "drawn".to_owned(),
            die if token.class == Class::Die => die.replacen('d', "die", 1),
            _ => continue,
        };
        if set.contains(&token.spelling.as_str())
            && tokens.iter().all(|other| other.spelling != name)
        {
            text.replace_range(token.span.range(), &name);
        }
    }
    text
}

/// Whether a token stands between statements.
fn is_break(token: &Token) -> bool {
    matches!(token.class, Class::Newline | Class::Indent | Class::Dedent | Class::End)
        || matches!(token.spelling.as_str(), ":" | ";")
}

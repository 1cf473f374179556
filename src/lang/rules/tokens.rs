//! Text to tokens: the lexer's runs joined into words, numbers and dice, with the layout made plain.

use std::ops::Range;

use crate::lang::fault::Span;
use crate::link::values::{dice_items, is_digits, names_a_die, normalise};
use crate::link::{Lexer, Parsed, diagnose};

/// Each ends a line, and so do the two together.
pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub class: Class,
    /// In lower case, with one spelling for each sign. It is empty for text and for layout.
    pub spelling: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    /// Whatever else starts with a digit.
    Number,
    Die,
    /// With its quotation marks.
    Text,
    /// Any other mark, and the `'s` of an owner.
    Sign,
    /// The end of a line that is not blank, outside all brackets.
    Newline,
    Indent,
    Dedent,
    /// The last token.
    End,
}

#[derive(Default)]
pub struct Tokens {
    pub tokens: Vec<Token>,
    /// The comments that the text opens with.
    pub heading: Vec<String>,
}

pub fn tokenise(text: &str) -> Parsed<Tokens> {
    let mut layout = Layout::default();
    let (mut start, mut is_heading) = (0, true);
    for line in text.split_inclusive(LINE_ENDS) {
        let range = start..start + line.trim_end_matches(LINE_ENDS).len();
        let is_rest_of_crlf = line == "\n" && text[..start].ends_with('\r');
        start += line.len();
        let line = Folded::new(text, range.clone());
        if is_rest_of_crlf || is_fence(&line.text) {
            continue;
        }
        let heading = &mut layout.read.heading;
        if line.text.trim().is_empty() {
            is_heading &= heading.is_empty();
        } else if !line.text.trim_start().starts_with('#') {
            is_heading = false;
            layout.add(&line)?;
        } else if is_heading {
            let words = line.text.len() - line.text.trim_start().trim_start_matches('#').len();
            heading.push(text[line.span(0..words).end as usize..range.end].trim().to_owned());
        }
    }
    layout.finish()
}

/// The tokens of one line, up to any that cannot be read.
pub fn tokens_of_line(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    _ = Folded::new(line, 0..line.len()).read_into(&mut tokens);
    tokens
}

/// Whether a line opens or closes a pasted code block.
fn is_fence(line: &str) -> bool {
    let language = line.trim().trim_start_matches(['`', '~']);
    line.trim().len() >= language.len() + 3 && language.trim().chars().all(char::is_alphanumeric)
}

/// Turns indents into tokens, as Python does.
#[derive(Default)]
struct Layout {
    read: Tokens,
    /// The indent of each open block, after that of the whole text.
    indents: Vec<String>,
    /// The brackets that are open.
    brackets: Vec<Span>,
}

impl Layout {
    fn add(&mut self, line: &Folded) -> Parsed<()> {
        let mut tokens = Vec::new();
        line.read_into(&mut tokens)?;
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return Ok(()) };
        let end = last.span.end;
        if self.brackets.is_empty() {
            let indent = &line.text[..line.text.len() - line.text.trim_start().len()];
            self.indent_to(indent, first.span)?;
        }
        for token in tokens {
            match token.spelling.as_str() {
                "(" | "[" => self.brackets.push(token.span),
                ")" | "]" => drop(self.brackets.pop()),
                _ => {}
            }
            self.read.tokens.push(token);
        }
        if self.brackets.is_empty() {
            self.mark(Class::Newline, Span { start: end, end });
        }
        Ok(())
    }

    fn indent_to(&mut self, indent: &str, first: Span) -> Parsed<()> {
        if let Some(level) = self.indents.iter().position(|known| known == indent) {
            self.close_blocks(level + 1, first);
            return Ok(());
        }
        match self.indents.last() {
            None => {}
            Some(known) if indent.starts_with(known) => self.mark(Class::Indent, first),
            Some(known) => {
                let advice = if known.contains('\t') == indent.contains('\t') || indent.is_empty() {
                    "Indent it just as far as the other lines of its block."
                } else {
                    "Indent with tabs or with spaces, and not with both."
                };
                let astray = diagnose!("This line does not line up with any above it. {advice}");
                return Err(astray.at(first.range()));
            }
        }
        self.indents.push(indent.to_owned());
        Ok(())
    }

    fn close_blocks(&mut self, kept: usize, span: Span) {
        while self.indents.len() > kept {
            self.indents.pop();
            self.mark(Class::Dedent, span);
        }
    }

    fn mark(&mut self, class: Class, span: Span) {
        self.read.tokens.push(Token { class, spelling: String::new(), span });
    }

    fn finish(mut self) -> Parsed<Tokens> {
        if let Some(bracket) = self.brackets.last() {
            return Err(diagnose!("This bracket is never closed.").at(bracket.range()));
        }
        let end = self.read.tokens.last().map(|last| last.span).unwrap_or_default();
        self.close_blocks(1, end);
        self.mark(Class::End, end);
        Ok(self.read)
    }
}

/// One line, with what a phone or a word processor puts in changed back to what was typed.
struct Folded {
    text: String,
    /// For each byte, the character of the whole text that it came from.
    origins: Vec<Span>,
}

impl Folded {
    fn new(whole: &str, line: Range<usize>) -> Self {
        let (mut text, mut origins) = (String::new(), Vec::new());
        for (offset, character) in whole[line.clone()].char_indices() {
            match character {
                '\t' | ' '..='~' => text.push(character),
                '“' | '”' | '„' | '«' | '»' | '″' => text.push('"'),
                '‘' | '’' | '‚' | '′' => text.push('\''),
                '×' | '✕' | '·' | '⋅' | '∗' => text.push('*'),
                '÷' => text.push('/'),
                '≥' | '⩾' => text.push_str(">="),
                '≤' | '⩽' => text.push_str("<="),
                '≠' => text.push_str("<>"),
                // As a space, it would join two lines without a word.
                '\u{2028}' | '\u{2029}' => text.push('¶'),
                '…' => text.push_str(".."),
                _ if character.is_whitespace() => text.push(' '),
                _ => text.push_str(&normalise(&character.to_string())),
            }
            let start = line.start + offset;
            origins.resize(text.len(), Span::from(start..start + character.len_utf8()));
        }
        Self { text, origins }
    }

    /// Where some bytes, at least one, came from.
    fn span(&self, bytes: Range<usize>) -> Span {
        self.origins[bytes.start].to(self.origins[bytes.end - 1])
    }

    fn read_into(&self, tokens: &mut Vec<Token>) -> Parsed<()> {
        let mut lexer = Lexer::new(&self.text);
        while !matches!(lexer.peek(), "" | "#") {
            let follows_a_name = self.text[..lexer.offset].ends_with(is_in_a_name);
            let is_possessive = follows_a_name && is_at_possessive(lexer);
            lexer.skip_spaces();
            let start = lexer.offset;
            let class = if is_possessive {
                lexer.advance();
                eat_touching(&mut lexer, "s");
                Ok(Class::Sign)
            } else {
                read_token(&mut lexer)
            };
            let span = self.span(start..lexer.offset);
            let class = class.map_err(|mistake| mistake.at(span.range()))?;
            let spelling = match &self.text[start..lexer.offset] {
                _ if is_possessive => "'s".to_owned(),
                _ if class == Class::Text => String::new(),
                "<>" => "!=".to_owned(),
                "..." => "..".to_owned(),
                written => written.to_lowercase(),
            };
            tokens.push(Token { class, spelling, span });
        }
        Ok(())
    }
}

fn is_in_a_name(character: char) -> bool {
    character.is_alphabetic() || character.is_ascii_digit() || character == '_'
}

/// Whether the apostrophe of `Ann's score` or `James' score` is next.
fn is_at_possessive(lexer: Lexer) -> bool {
    let Some(after) = lexer.rest().strip_prefix('\'') else { return false };
    after.strip_prefix(['s', 'S']).unwrap_or(after).starts_with(char::is_whitespace)
}

/// Moves past this token if it is next, with no space before it.
fn eat_touching(lexer: &mut Lexer, token: &str) -> bool {
    !lexer.rest().starts_with(char::is_whitespace) && lexer.eat(&[token])
}

fn finish_word(lexer: &mut Lexer) {
    while lexer.rest().starts_with(is_in_a_name) {
        lexer.advance();
    }
}

fn is_at_decimal_point(lexer: Lexer) -> bool {
    let after = lexer.rest().strip_prefix('.');
    after.is_some_and(|places| places.starts_with(|next: char| next.is_ascii_digit()))
}

fn read_token(lexer: &mut Lexer) -> Parsed<Class> {
    let start = *lexer;
    if lexer.rest().starts_with(is_in_a_name) || is_at_decimal_point(start) {
        finish_word(lexer);
        let word = lexer.since(start);
        if is_die(word, lexer.rest()) {
            return finish_die(lexer, start).map(|()| Class::Die);
        }
        if word.starts_with(|first: char| !first.is_ascii_digit()) {
            return Ok(Class::Word);
        }
        if is_at_decimal_point(*lexer) {
            lexer.advance();
            finish_word(lexer);
        }
        eat_touching(lexer, "%");
        return Ok(Class::Number);
    }
    if let Some(length) = dice_in_braces(lexer.rest()) {
        lexer.offset += length;
        finish_word(lexer);
        return Ok(Class::Die);
    }
    match lexer.advance() {
        quote @ ("\"" | "'") => {
            let Some(length) = lexer.rest().find(quote) else {
                return Err(diagnose!("This text has no closing quotation mark."));
            };
            lexer.offset += length + 1;
            return Ok(Class::Text);
        }
        "+" | "-" | "*" => eat_touching(lexer, "="),
        ".." => eat_touching(lexer, "."),
        _ => false,
    };
    Ok(Class::Sign)
}

/// Whether a word starts like `d6`, `2d6` or `d{`.
fn is_die(word: &str, after: &str) -> bool {
    let Some((count, sides)) = word.split_once(['d', 'D']) else { return false };
    let has_sides = match sides.chars().next() {
        Some(first) => first.is_ascii_digit() && !sides.contains('_'),
        None => after.starts_with('{') || !count.is_empty() && after.starts_with('('),
    };
    has_sides && (count.is_empty() || is_digits(count))
}

/// The length of the braces of `{d6!>=5}` or `{d6,d8}kh1`. Others were meant as a list or a block.
fn dice_in_braces(text: &str) -> Option<usize> {
    let mut depth = 1;
    let closes = |mark| {
        depth += i32::from(mark == '{') - i32::from(mark == '}');
        depth == 0
    };
    let (inside, after) = text.strip_prefix('{')?.split_once(closes)?;
    let is_one_roll = after.starts_with(char::is_alphabetic) || dice_items(inside).len() == 1;
    (is_one_roll && names_a_die(inside) && !inside.starts_with(' ')).then_some(inside.len() + 2)
}

/// Reads any faces in braces, and the modifiers that follow them.
fn finish_die(lexer: &mut Lexer, start: Lexer) -> Parsed<()> {
    /// After these, a sign can only be part of the dice. After any other, it is the rules' own.
    const AWAIT_A_NUMBER: [&str; 7] = ["cs", "f", "r", "ro", "min", "max", "mi"];
    if eat_touching(lexer, "{") {
        let Some(length) = lexer.rest().find('}') else {
            return Err(diagnose!("The faces of this die have no closing “}}”."));
        };
        lexer.offset += length + 1;
    }
    loop {
        finish_word(lexer);
        let (word, rest) = (lexer.since(start).to_lowercase(), lexer.rest());
        let after = if AWAIT_A_NUMBER.iter().any(|end| word.ends_with(end)) {
            let number = rest.trim_start_matches(['<', '>', '=']);
            number.strip_prefix('-').unwrap_or(number)
        } else {
            // The parser asks what `d6!=6` means, so its `!` goes with the die.
            rest.trim_start_matches('!')
        };
        if after.len() == rest.len() {
            return Ok(());
        }
        lexer.offset += rest.len() - after.len();
    }
}

//! Joins the lexer's tokens into the words, numbers and symbols of a phrase.

use std::ops::Range;

use super::vocabulary::{Word, spellings_from};
use crate::chance::{Source, SourceKind, Symbol};
use crate::lang::ask::{Measure, Template};
use crate::link::Lexer;
use crate::link::values::{QUOTES, find_symbol, is_digits, number_word, plainly, singulars};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word(Word),
    /// In digits or in a word. It may yet turn out to be a pattern.
    Number,
    /// `heads`, `sixes` or `aces`.
    Plural(Symbol),
    /// A pattern, or a word that is not known.
    Other,
    End,
}

impl Kind {
    /// Whether it could be a symbol, a pattern or a count.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Other | Self::Plural(_))
    }

    /// Whether a condition can end before it.
    pub fn closes(self) -> bool {
        matches!(self, Self::End | Self::Word(Word::Close | Word::And | Word::Or | Word::Then))
    }
}

/// The tokens of a phrase, less its filler. The last is [`Kind::End`].
pub fn tokenise(text: &str, source: &Source) -> Vec<Token> {
    let pieces = pieces(text);
    let piece = |index: usize| pieces.get(index).map_or("", |span| &text[span.clone()]);
    let (mut tokens, mut next) = (Vec::new(), 0);
    while next < pieces.len() {
        let fits = |(_, spelling): &&(Word, &str)| {
            spelling.split(' ').zip(next..).all(|(word, at)| word.eq_ignore_ascii_case(piece(at)))
        };
        let fitting = spellings_from(piece(next)).iter().filter(fits);
        let lengths =
            fitting.map(|&(word, spelling)| (Kind::Word(word), spelling.split(' ').count()));
        let word = lengths.max_by_key(|&(_, length)| length);
        let number = || words_in_number(text, &pieces[next..]).map(|length| (Kind::Number, length));
        let double = || {
            let words = &text[pieces[next].start..pieces.get(next + 1)?.end];
            let symbol = double(words, source)?;
            Some((if words.ends_with('s') { Kind::Plural(symbol) } else { Kind::Other }, 2))
        };
        let (kind, length) = word
            .filter(|&(_, length)| length > 1)
            .or_else(number)
            .or_else(double)
            .or(word)
            .unwrap_or_else(|| (classify(piece(next), source), 1));
        tokens.push(Token { kind, span: pieces[next].start..pieces[next + length - 1].end });
        next += length;
    }
    tokens.push(Token { kind: Kind::End, span: text.len()..text.len() });
    for index in (0..tokens.len() - 1).rev() {
        let word = &text[tokens[index].span.clone()];
        let is_symbol = find_symbol(word, source).is_some();
        match (tokens[index].kind, tokens[index + 1].kind) {
            // Links to this pattern have no quotation marks.
            (Kind::Word(Word::Both), _) if spell_out(word, source).is_some() => {
                tokens[index].kind = Kind::Other;
            }
            (Kind::Word(Word::Filler | Word::Lead(_)), following)
                if is_symbol && !follows_an_article(following) =>
            {
                tokens[index].kind = Kind::Other;
            }
            (Kind::Word(Word::Filler), _) => _ = tokens.remove(index),
            _ => {}
        }
    }
    tokens
}

/// How many pieces make up a number such as `twenty-one` or `a hundred and two`, if one begins here.
fn words_in_number(text: &str, pieces: &[Range<usize>]) -> Option<usize> {
    const LONGEST: usize = 6;
    let first = &text[pieces[0].clone()];
    if first != "a" && number_word(first).is_none() {
        return None;
    }
    let is_number =
        |&length: &usize| is_digits(&plainly(&text[pieces[0].start..pieces[length - 1].end]));
    (2..=LONGEST.min(pieces.len()))
        .rev()
        .filter(|&length| text[pieces[length - 1].clone()].starts_with(char::is_alphabetic))
        .find(is_number)
}

fn follows_an_article(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Word(Word::Repeat | Word::Run | Word::Measure(&Measure::Total) | Word::Noun)
    )
}

/// Where each word, number, quotation and sign stands.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let is_quote = |token: &str| token.starts_with(QUOTES);
    let (mut lexer, mut pieces, mut depth) = (Lexer::new(text), Vec::new(), 0);
    loop {
        lexer.skip_spaces();
        if matches!(lexer.rest(), "" | ".") {
            return pieces;
        }
        let start = lexer.offset;
        if eat_word(&mut lexer, depth == 0).is_empty() {
            match lexer.advance() {
                "(" | "{" => depth += 1,
                ")" | "}" => depth -= 1,
                // A link sheds a closing mark at its end.
                mark if is_quote(mark) => while !lexer.is_done() && !is_quote(lexer.advance()) {},
                _ => {}
            }
        }
        pieces.push(start..lexer.offset);
    }
}

/// Takes in a decimal point, the apostrophe of `6's`, and if it `may_group` the comma of `1,000`.
fn eat_word<'a>(lexer: &mut Lexer<'a>, may_group: bool) -> &'a str {
    let start = *lexer;
    eat_touching(lexer);
    loop {
        let (word, mut ahead) = (lexer.since(start), *lexer);
        let (mark, next) = (ahead.advance(), eat_touching(&mut ahead));
        let goes_on = match mark {
            "." => (word.is_empty() || is_numeral(word)) && is_digits(next),
            "," => may_group && is_numeral(word) && is_digits(next) && next.len() == 3,
            "'" | "’" => !word.is_empty() && next == "s",
            _ => false,
        };
        if !goes_on || lexer.is_at_a_space() {
            return word;
        }
        *lexer = ahead;
    }
}

/// Takes the tokens that can be part of a symbol's name or of a pattern, up to the next space.
fn eat_touching<'a>(lexer: &mut Lexer<'a>) -> &'a str {
    let is_in_word = |first: char| {
        first.is_ascii_alphanumeric()
            || first == '?'
            || !(first.is_ascii() || QUOTES.contains(&first) || "≥≤≠".contains(first))
    };
    let start = *lexer;
    while lexer.rest().starts_with(is_in_word) {
        lexer.advance();
    }
    lexer.since(start)
}

fn is_numeral(text: &str) -> bool {
    is_digits(&text.replace(['.', ','], ""))
}

fn classify(word: &str, source: &Source) -> Kind {
    if is_numeral(word) || number_word(word).is_some() {
        return Kind::Number;
    }
    let plural = singulars(word).skip(1).find_map(|stem| named_symbol(stem, source));
    plural.filter(|_| spell_out(word, source).is_none()).map_or(Kind::Other, Kind::Plural)
}

/// The symbol that a word names: `H`, `head`, `6`, `six`, `red`, or `heart` for `HEARTS`.
pub fn named_symbol(word: &str, source: &Source) -> Option<Symbol> {
    const PAIRS: [[(&str, &str); 2]; 2] =
        [[("head", "H"), ("tail", "T")], [("red", "R"), ("black", "B")]];
    let is_source = |pair: &[(&str, &str); 2]| {
        source.size() == 2 && pair.iter().all(|(_, name)| source.find(name).is_some())
    };
    let mut sides = PAIRS.into_iter().filter(is_source).flatten();
    find_symbol(word, source)
        .or_else(|| find_symbol(&format!("{word}s"), source))
        .or_else(|| source.find(&number_word(word)?.to_string()))
        .or_else(|| source.find(sides.find(|(known, _)| known.eq_ignore_ascii_case(word))?.1))
}

/// The total of two dice that only `double six` or `double ones` gives.
pub fn double(words: &str, source: &Source) -> Option<Symbol> {
    let (_, face) =
        words.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("double"))?;
    let face = singulars(face.trim()).find_map(|stem| number_word(stem).or(stem.parse().ok()))?;
    let SourceKind::Dice(dice) = source.kind() else { return None };
    match dice.lone_pool()?.plain()? {
        (2, sides) if face == 1 || face == sides as usize => source.find(&(2 * face).to_string()),
        _ => None,
    }
}

/// The symbols of one word of a pattern.
pub fn spell_out(word: &str, source: &Source) -> Option<Template> {
    let one =
        |name: &str| if name == "?" { Some(None) } else { find_symbol(name, source).map(Some) };
    if source.needs_separator() && !word.starts_with('?') {
        return Some(vec![one(word)?]);
    }
    word.matches(|_| true).map(one).collect()
}

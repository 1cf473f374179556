//! What is said when a phrase cannot be read, and what is offered in its place.

use std::ops::Range;

use super::Parser;
use crate::chance::Symbol;
use crate::link::values::{choice_of_symbols, is_slip_for, number_word};
use crate::link::{Diagnostic, diagnose, quoted};
use crate::pages::ask::language::Role;
use crate::pages::ask::language::tokens::{Kind, named_symbol, spell_out};
use crate::pages::ask::language::vocabulary::{PLURALS, Word, is_reserved, spellings};

/// What other notations write, and this one's word for it.
const FOREIGN: [(&str, &str); 7] = [
    ("%", " mod "),
    ("x", "*"),
    ("|", " or "),
    ("!", "not "),
    ("[", "("),
    ("]", ")"),
    (";", " or "),
];

/// Words that people reach for and the language lacks, with what to say in their place.
const HINTS: [(&str, &str); 8] = [
    ("product", "A product is even when count(even)>=1. Of two draws it is first*last."),
    (
        "double|doubles|dice",
        "Two dice give only their sum, or “double six”. Rolled once, they can also show “a pair”.",
    ),
    ("square|squares|prime|primes", "List the numbers, as in “total in {1,4,9,16}”."),
    ("after|further|additional", "Subtract what went before, as in flips-1."),
    ("remain|remaining|left", "Subtract the draws from what there was, as in 52-flips."),
    ("bag|empty|urn", "The game ends by itself when the bag is empty, so “until” can be removed."),
    (
        "player|wins|win|someone",
        "When two players take turns, the first made the last draw if “flips odd”.",
    ),
    (
        "average|mean",
        "The mean is found by itself. For the average of the draws, write total/flips.",
    ),
];

fn hint_for(word: &str) -> Option<&'static str> {
    let is_for = |words: &str| words.split('|').any(|known| known.eq_ignore_ascii_case(word));
    Some(HINTS.iter().find(|(words, _)| is_for(words))?.1)
}

/// `2xtotal`, `2total` or `totalx2`, with a sign that multiplies.
fn as_product(word: &str) -> Option<String> {
    let is_known = |word: &&str| word.len() > 1 && is_reserved(word);
    if let Some(name) = word.strip_suffix('²').filter(is_known) {
        return Some(format!("({name}*{name})"));
    }
    let name = word.trim_matches(|mark: char| mark.is_ascii_digit());
    match (word.strip_suffix(name), word.strip_prefix(name)) {
        (Some(""), _) => None,
        (Some(number), _) => {
            let name = Some(name.strip_prefix('x').unwrap_or(name)).filter(is_known)?;
            Some(format!("{number}*{name}"))
        }
        (_, number) => Some(format!("{}*{}", name.strip_suffix('x').filter(is_known)?, number?)),
    }
}

impl Parser<'_> {
    fn here(&self) -> Range<usize> {
        self.next..self.next + 1
    }

    pub(super) fn unclosed(&self, opener: usize, mark: char) -> Diagnostic {
        let open = diagnose!("This bracket is never closed.")
            .offer("Close it at the end", &format!("{}{mark}", self.text));
        open.at(self.span(opener..opener + 1))
    }

    /// Says that the next token is not the thing that is `wanted`.
    pub(super) fn unexpected(&self, wanted: &str) -> Diagnostic {
        let words = self.word(self.next);
        match (self.kind(), self.next.checked_sub(1)) {
            (Kind::End, None) => {
                diagnose!("This says nothing yet. Go on with {wanted}.").at(0..self.text.len())
            }
            (Kind::End, Some(last)) => {
                let shown = quoted(self.word(last));
                let unfinished = diagnose!("After {shown} there should be {wanted}.");
                self.blame(last..last + 1, unfinished.offer(&format!("Leave out {shown}"), ""))
            }
            (Kind::Other, _) if spell_out(words, self.source).is_some() => {
                self.no_number(self.here())
            }
            (Kind::Other, _) => self.unknown(self.here(), words),
            _ => self.blame(
                self.here(),
                diagnose!("Where {} stands there should be {wanted}.", quoted(words)),
            ),
        }
    }

    /// Says that the phrase could have ended before the next token.
    pub(super) fn left_over(&self) -> Diagnostic {
        let words = self.word(self.next);
        let shown = quoted(words);
        if self.kind() == Kind::Other && spell_out(words, self.source).is_none() {
            return self.unknown(self.here(), words);
        }
        let stray = match self.kind() {
            Kind::Word(Word::Close | Word::CloseSet) => {
                diagnose!("{shown} closes no bracket.").offer("Leave it out", "")
            }
            Kind::Word(Word::Comma) => diagnose!("{shown} could mean “or”, or “and”.")
                .offer("Use or", " or ")
                .offer("Use and", " and "),
            Kind::Number => diagnose!("{shown} does not fit with what comes before it.")
                .offer("Put = before it", &format!("={words}")),
            _ => diagnose!("{shown} does not fit with what comes before it."),
        };
        self.blame(self.here(), stray)
    }

    /// Says that a `word` among these tokens is neither of the language nor of the symbols.
    pub(super) fn unknown(&self, tokens: Range<usize>, word: &str) -> Diagnostic {
        let own = tokens.clone().find(|&at| self.word(at) == word);
        let (shown, symbols) = (quoted(word), choice_of_symbols(self.source));
        let lower = word.to_ascii_lowercase();
        let mut unknown = if let Some(product) = as_product(&lower) {
            diagnose!("{shown} runs a number into a word. To multiply, write *.").suggest(&product)
        } else if word.starts_with(|mark: char| mark.is_ascii_digit() || mark == '-')
            || number_word(word).is_some()
        {
            diagnose!("{shown} cannot come up. The symbols are {symbols}.")
        } else if lower == "double" && self.context.supply.several_dice().is_none() {
            diagnose!(
                "{shown} names a total of two dice. Of single faces, say “a pair” or “exactly two sixes”."
            )
        } else if let Some(hint) = hint_for(word) {
            diagnose!("{shown} is not a word of the language. {hint}")
        } else {
            diagnose!(
                "{shown} is neither a word of the language nor made of the symbols, which are {symbols}."
            )
        };
        let letters: Vec<&str> = word.matches(|_| true).collect();
        if letters.iter().all(|letter| named_symbol(letter, self.source).is_some()) {
            unknown = unknown.suggest(&letters.join("-"));
        }
        if self.has_numbers && self.kind_at(0) == Kind::Number && self.kind_at(1) == Kind::End {
            // A running total may pass a number and never be it.
            let sign = if self.context.role == Role::Until { ">=" } else { "=" };
            unknown = unknown.suggest(&format!("total{sign}{word}"));
        }
        for (_, meant) in FOREIGN.iter().filter(|(foreign, _)| *foreign == lower) {
            unknown = unknown.offer(&format!("Use {}", meant.trim()), meant);
        }
        let names = self.source.symbols().map(|symbol| self.source.name(symbol));
        let colours = ["red", "black"]
            .into_iter()
            .filter(|colour| named_symbol(colour, self.source).is_some());
        let known = spellings()
            .map(|(_, spelling)| spelling)
            .chain(PLURALS.map(|(plural, _)| plural))
            .chain(names)
            .chain(colours);
        // A digit is no slip of the finger, and a near word without it would drop a number.
        let is_word = lower.len() > 2 && !lower.contains(char::is_numeric);
        let is_near = |known: &&str| {
            is_word && is_slip_for(&lower, &known.to_ascii_lowercase(), 1 + lower.len() / 8)
        };
        for near in known.filter(is_near).take(4) {
            unknown = unknown.suggest(near);
        }
        self.blame(own.map_or(tokens, |at| at..at + 1), unknown)
    }

    pub(super) fn no_condition(&self, tokens: Range<usize>) -> Diagnostic {
        let words = self.words(tokens.clone());
        let number = diagnose!(
            "{} is a number, and here there should be a condition. Compare it with something.",
            quoted(words)
        );
        let is_whole = tokens == (0..self.tokens.len() - 1);
        let examples = [">=3", "=3"].into_iter().filter(|_| is_whole);
        self.blame(
            tokens,
            examples.fold(number, |number, example| number.suggest(&format!("{words}{example}"))),
        )
    }

    pub(super) fn no_number(&self, tokens: Range<usize>) -> Diagnostic {
        let words = self.words(tokens.clone());
        let condition =
            diagnose!("{} is true or false, and here there should be a number.", quoted(words))
                .offer("Count how often it happens", &format!("count({words})"))
                .offer("Take 1 if it is so, and else 0", &format!("(if {words} then 1 else 0)"));
        self.blame(tokens, condition)
    }

    fn first_symbol(&self) -> &str {
        self.source.name(Symbol::new(0))
    }

    /// Says that the draw at `start` cannot be added up or put in order.
    pub(super) fn symbol_as_number(&self, start: usize) -> Diagnostic {
        let (words, symbols) = (self.word(start), choice_of_symbols(self.source));
        let symbol = diagnose!(
            "{} is {symbols}, and no number. It can only be compared, by = or !=.",
            quoted(words)
        );
        self.blame(start..start + 1, symbol.suggest(&format!("{words}={}", self.first_symbol())))
    }

    /// Says that the measure at `start` needs symbols that are numbers.
    pub(super) fn no_numbers(&self, start: usize) -> Diagnostic {
        let (shown, symbols) = (self.quote(start..self.next), choice_of_symbols(self.source));
        let needs =
            diagnose!("{shown} needs every symbol to be a whole number, and these are {symbols}.");
        self.blame(start..self.next, needs.suggest(&format!("count({})", self.first_symbol())))
    }

    pub(super) fn unfinished_if(&self, start: usize, missing: &str) -> Diagnostic {
        if !matches!(self.kind(), Kind::End | Kind::Word(Word::Close)) {
            return self.left_over();
        }
        let unfinished = diagnose!("An “if” needs both “then” and “else”, each with a number.");
        let whole = format!("{}{missing}", self.words(start..self.next));
        self.blame(start..self.next, unfinished.offer(&format!("Add{missing}"), &whole))
    }
}

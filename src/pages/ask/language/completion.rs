//! What could be typed next.

use super::read_phrase;
use super::tokens::{Kind, Token, tokenise};
use super::vocabulary::{PLURALS, Word, needs_numbers, spellings};
use crate::chance::Symbol;
use crate::lang::ask::{Phrase, Supply};
use crate::link::Suggestion;

const MOST_OFFERED: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completions {
    /// The ways to go on, each as the whole new text.
    pub offers: Vec<Suggestion>,
    /// Whether the text ends in a word that is not yet whole.
    pub finish_a_word: bool,
}

/// Ways to go on from the end of some normalised text.
pub fn completions(text: &str, supply: &Supply) -> Completions {
    let mut offers = finished_words(text, supply);
    let finish_a_word = !offers.is_empty();
    let follow = |word: &str| Suggestion { label: word.to_owned(), text: spaced(text, word) };
    offers.extend(next_words(text, supply).into_iter().map(follow));
    offers.truncate(MOST_OFFERED);
    Completions { offers, finish_a_word }
}

/// The words, and the sayings of several words, that the end of the text begins.
fn finished_words(text: &str, supply: &Supply) -> Vec<Suggestion> {
    let (source, has_numbers) = (supply.source(), supply.numbers().is_some());
    let is_useful = |word| match word {
        Word::Filler | Word::Lead(_) | Word::Noun => false,
        Word::Measure(measure) => has_numbers || !needs_numbers(measure),
        Word::CountOf(_) => has_numbers,
        _ => true,
    };
    let plurals = PLURALS.into_iter().filter(|(_, name)| source.find(name).is_some());
    let names = source.symbols().map(|symbol| (None, source.name(symbol))).filter(|_| !has_numbers);
    let words = spellings()
        .filter(|&(word, _)| is_useful(word))
        .map(|(word, spelling)| (Some(word), spelling));
    let candidates: Vec<_> =
        names.chain(plurals.map(|(plural, _)| (None, plural))).chain(words).collect();

    let is_start = |&at: &usize| {
        !text[..at].ends_with(char::is_alphanumeric) && text[at..].starts_with(char::is_alphabetic)
    };
    let (mut offers, mut offered) = (Vec::new(), Vec::new());
    for start in text.char_indices().map(|(at, _)| at).filter(is_start) {
        let typed = &text[start..];
        let begins = |spelling: &str| {
            spelling.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed))
        };
        for &(word, spelling) in candidates
            .iter()
            .filter(|(_, spelling)| spelling.len() > typed.len() && begins(spelling))
        {
            if word.is_none() || !offered.contains(&word) {
                let is_call = matches!(spelling, "count" | "abs" | "min" | "max");
                let label = format!("{spelling}{}", if is_call { "(" } else { "" });
                offers.push(Suggestion { text: spaced(&text[..start], &label), label });
                offered.push(word);
            }
        }
    }
    offers
}

fn next_words<'a>(text: &str, supply: &'a Supply) -> Vec<&'a str> {
    match read_phrase(text, supply) {
        Ok(Phrase::Number(_)) => {
            return vec!["is at least", "is exactly", "is at most", "is odd", "plus", "minus"];
        }
        Ok(Phrase::Condition(_)) => return vec!["or", "and"],
        Err(_) if text.contains('(') && read_phrase(&format!("{text})"), supply).is_ok() => {
            return vec![")"];
        }
        Err(_) => {}
    }
    let (source, has_numbers) = (supply.source(), supply.numbers().is_some());
    let [.., Token { kind: Kind::Word(last), .. }, _] = tokenise(text, source)[..] else {
        return Vec::new();
    };
    let first = source.name(Symbol::new(0));
    let joins = matches!(last, Word::Or | Word::And | Word::Not | Word::If | Word::Operator(_));
    match last {
        Word::Open | Word::NumberOf if has_numbers => vec![first, "odd", "even", "last>previous"],
        Word::Open | Word::NumberOf => vec![first, "last=previous"],
        _ if joins && has_numbers => vec!["total", "last", "rolls", "highest", "count("],
        _ if joins => vec!["flips", "longest", "count("],
        _ => Vec::new(),
    }
}

/// The text and then the word, with room for what follows.
fn spaced(text: &str, word: &str) -> String {
    let is_apart = !(text.is_empty() || text.ends_with([' ', '(']) || word == ")");
    format!(
        "{text}{}{word}{}",
        if is_apart { " " } else { "" },
        if word.ends_with('(') { "" } else { " " }
    )
}

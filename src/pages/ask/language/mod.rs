//! The language of questions, which `docs/ask.md` describes: read, written, and put into English.
//!
//! ```text
//! text ─ tokens → Vec<Token> ─ parser → Phrase ─ write → the short form, which a link holds
//!                                              ─ english → a sentence
//! ```

mod completion;
mod english;
mod parser;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;
mod write;

use std::mem;

use self::parser::parse;
use self::tokens::{Kind, tokenise};
use self::vocabulary::Word;
use crate::lang::ask::{Condition, Measure, Operator, Phrase, Supply};
use crate::link::values::{Listing, QUOTES, plainly, read_row};
use crate::link::{Diagnostic, Parsed, Suggestion, diagnose, quoted};
use crate::pattern::{Matches, Pattern};
pub use completion::completions;
pub use english::{English, Nouns};
pub use write::Writer;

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
pub fn read_phrase(text: &str, supply: &Supply) -> Parsed<Phrase> {
    read_in(text, Context { supply, role: Role::Find, length: None, is_of_faces: false })
}

/// Whether the text is how a link writes this phrase, but for case, spaces and quotation marks.
pub fn is_short_form(text: &str, phrase: &Phrase, supply: &Supply) -> bool {
    let bare = |text: &str| text.replace(QUOTES, "").replace(' ', "").to_ascii_lowercase();
    bare(text) == bare(&Writer::new(supply).phrase(phrase))
}

/// Whether it has a word such as `sixes` for one of these symbols.
pub fn has_plural(text: &str, supply: &Supply) -> bool {
    text.len() <= LONGEST_PHRASE
        && tokenise(text, supply.source()).iter().any(|token| matches!(token.kind, Kind::Plural(_)))
}

/// Reads normalised text however it is put, or says what is wrong with it.
pub fn read_in(text: &str, context: Context) -> Parsed<Phrase> {
    let supply = context.supply;

    let phrase = parse(text, context).or_else(|cause| {
        if !cause.is_final
            && let Some(patterns) = as_on_the_race_page(text, supply)
        {
            return unless_quoted(patterns, supply, &cause);
        }
        let cause = with_like_mistakes_fixed(cause, |text| parse(text, context).err());
        Err(with_each_total(cause, text, context))
    })?;
    // A link holds the short form, so that too must be within the limits.
    let (short, linked) =
        (Writer::new(supply).phrase(&phrase), Context { is_of_faces: false, ..context });
    if parse(&short, linked).is_err() {
        let too_long = diagnose!(
            "Written out for a link, this passes {LONGEST_PHRASE} characters or {DEEPEST} levels of \
             brackets. Shorten it."
        );
        return Err(too_long.at(0..text.len()));
    }
    if matches!(phrase, Phrase::Condition(_)) && !is_short_form(text, &phrase, supply) {
        check_which_total(text, context)?;
    }
    Ok(phrase)
}

/// Makes each fix also put right any further mistake of the same kind, as in `2 heads or 3 tails`.
fn with_like_mistakes_fixed(
    mut first: Diagnostic,
    mistake_in: impl Fn(&str) -> Option<Diagnostic>,
) -> Diagnostic {
    const MOST_ALIKE: usize = 4;
    // The visitor's own words come first in a message, in quotation marks.
    let kind = |Diagnostic { message, fixes, .. }: &Diagnostic| {
        (message.rsplit('”').next().map(str::to_owned), fixes.len())
    };
    if first.fixes.len() < 2 {
        return first;
    }
    let own = kind(&first);
    for (rank, fix) in first.fixes.iter_mut().enumerate() {
        for _ in 0..MOST_ALIKE {
            let Some(mut next) = mistake_in(&fix.text).filter(|next| kind(next) == own) else {
                break;
            };
            fix.text = next.fixes.swap_remove(rank).text;
        }
    }
    first
}

/// Parts each fix in two where the text leaves open which total it means, so that none picks one.
fn with_each_total(mut cause: Diagnostic, text: &str, context: Context) -> Diagnostic {
    if text.len() > LONGEST_PHRASE || check_which_total(text, context).is_ok() {
        return cause;
    }
    for Suggestion { label, text } in mem::take(&mut cause.fixes) {
        let read = parse(&text, context);
        let which = check_which_total(&text, context).err();
        match which.filter(|_| matches!(read, Ok(Phrase::Condition(_)))) {
            Some(which) => {
                cause.fixes.extend(which.fixes.into_iter().map(|fix| Suggestion {
                    label: format!("{label}, {}", fix.label.to_lowercase()),
                    ..fix
                }));
            }
            None => cause.fixes.push(Suggestion { label, text }),
        }
    }
    cause
}

/// Refuses `a total of 12`, where each roll of several dice has a total of its own.
fn check_which_total(text: &str, Context { supply, role, length, .. }: Context) -> Parsed<()> {
    let Some(dice) = supply.several_dice().filter(|_| length != Some(1)) else { return Ok(()) };
    let tokens = tokenise(text, supply.source());
    let numbers = tokens.iter().filter(|token| token.kind == Kind::Number);
    let least = numbers
        .filter_map(|token| plainly(&text[token.span.clone()]).replace(',', "").parse::<i64>().ok())
        .min();
    let totals: Vec<_> = (0..tokens.len())
        .filter(|&at| tokens[at].kind == Kind::Word(Word::Measure(&Measure::Total)))
        .filter(|&at| {
            !tokens[at + 1..].iter().take(2).any(|token| token.kind == Kind::Word(Word::Flips))
        })
        .map(|at| tokens[at].span.clone())
        .filter(|span| !text[span.clone()].contains(' '))
        .collect();
    let Some(first) = totals.first().filter(|_| least.is_none_or(|least| least <= dice.highest()))
    else {
        return Ok(());
    };
    let with = |word: &str| {
        totals.iter().rfold(text.to_owned(), |mut text, span| {
            text.replace_range(span.clone(), word);
            text
        })
    };
    let shown = quoted(&text[first.clone()]);
    let unclear = diagnose!("{shown} could be that of one roll, or of all the rolls so far.");
    let unclear = if role == Role::Until {
        unclear.offer("Of one roll", &with("roll"))
    } else {
        unclear
            .offer("Of any one roll", &format!("count({})>=1", with("roll")))
            .offer("Of the last roll", &with("last roll"))
    };
    Err(unclear.offer("Of all the rolls", &with("running total")).at(first.clone()))
}

/// What the language cannot read may still be patterns, unless those spell its own words.
fn unless_quoted(patterns: Condition, supply: &Supply, cause: &Diagnostic) -> Parsed<Phrase> {
    let written = Writer::new(supply).condition(&patterns);
    if !written.contains('"') {
        return Ok(Phrase::Condition(patterns));
    }
    let word =
        diagnose!("A pattern that spells one of the language’s words goes in quotation marks.");
    Err(Diagnostic { span: cause.span.clone(), ..word.suggest(&written) })
}

/// The text as the race page would read it: `HH, TT`, `(HT)^3` or `a five then a six`.
fn as_on_the_race_page(text: &str, supply: &Supply) -> Option<Condition> {
    // There, whatever stands before one of these is a player's name.
    if text.contains(['=', ':']) || text.len() > LONGEST_PHRASE || !is_well_joined(text, supply) {
        return None;
    }
    let patterns = read_row(text, supply.source(), Listing::Alternatives)?;
    let fit = patterns.len() <= 2 * Matches::CAPACITY
        && patterns.iter().all(|pattern| pattern.len() <= Pattern::LONGEST);
    fit.then(|| any_of(&patterns))
}

/// Whether each bracket is closed and each joint has something on both sides. The race page
/// passes over those that do not, and here they are more likely half of something else.
fn is_well_joined(text: &str, supply: &Supply) -> bool {
    use Word::{And, Between, Close, CloseSet, Comma, Onwards, Open, OpenSet, Or, Then, To};
    let kinds: Vec<Kind> = tokenise(text, supply.source()).iter().map(|token| token.kind).collect();
    let count = |word| kinds.iter().filter(|&&kind| kind == Kind::Word(word)).count();
    let is_gap = |kind| {
        matches!(kind, Kind::End | Kind::Word(And | Or | Comma | Then | To | Word::Operator(_)))
    };
    let is_in_place = |at: usize| {
        let before = at.checked_sub(1).map_or(Kind::End, |before| kinds[before]);
        let (Kind::Word(word), after) = (kinds[at], kinds[at + 1]) else { return true };
        match (word, before, after) {
            (Comma, _, Kind::Word(Or | Then)) | (And, _, Kind::Word(Then)) => !is_gap(before),
            (Or | Then, Kind::Word(Comma), _) | (Then, Kind::Word(And), _) => !is_gap(after),
            (And | Between, ..) => count(And) == count(Between),
            (Word::Operator(Operator::Add), ..) => before == Kind::Number && is_gap(after),
            (Word::Operator(Operator::Subtract), _, Kind::Number) if is_gap(before) => {
                supply.numbers().is_some_and(|numbers| numbers.iter().any(|&number| number < 0))
            }
            (Word::Operator(Operator::Multiply), ..) => {
                [before, after].contains(&Kind::Number) && count(Word::InARow) == 0
            }
            (Onwards(_), ..) => before == Kind::Number,
            _ => !(is_gap(kinds[at]) && (is_gap(before) || is_gap(after))),
        }
    };
    count(Open) == count(Close)
        && count(OpenSet) == count(CloseSet)
        && (0..kinds.len() - 1).all(is_in_place)
}

/// The condition that one of the patterns has come up.
fn any_of(patterns: &[Pattern]) -> Condition {
    let one = |pattern: &Pattern| Condition::Pattern(pattern.iter().copied().map(Some).collect());
    match patterns {
        [only] => one(only),
        _ => Condition::Any(patterns.iter().map(one).collect()),
    }
}

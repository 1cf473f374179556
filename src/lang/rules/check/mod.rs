//! Refuses rules that would be another game than was meant, and says how to mend them.
//!
//! Where it cannot tell, it lets the rules pass: the machine finds every fault that play can meet.

mod ambiguity;
mod game;
mod habits;
mod inference;
mod kinds;
mod names;
mod uses;
mod warnings;

use std::ops::Range;

use super::Rules;
use crate::lang::fault::Span;
use crate::link::values::{QUOTES, grouped, is_slip_for};
use crate::link::{Diagnostic, Parsed, diagnose};
use inference::Inference;

pub fn read(text: &str) -> Parsed<Rules> {
    if text.len() > Rules::LONGEST {
        let (length, limit) = (grouped(text.len()), grouped(Rules::LONGEST));
        let first_past = text.floor_char_boundary(Rules::LONGEST);
        return Err(diagnose!("The rules are {length} bytes long, and the limit is {limit}.")
            .at(first_past..text.ceil_char_boundary(first_past + 1)));
    }
    let mut rules = Rules::parse(text).map_err(|mistake| explain(text, mistake, true))?;
    names::check(&rules).map_err(|mistake| explain(text, mistake, false))?;
    let mut inference = Inference::new(&rules);
    check_meaning(&mut inference).map_err(|mistake| explain(text, mistake.into_final(), false))?;
    let mut warnings = warnings::find(&mut inference);
    for warning in &mut warnings {
        warning
            .fixes
            .retain(|fix| Rules::parse(&fix.text).and_then(|mended| check(&mended)).is_ok());
    }
    rules.warnings = warnings;
    Ok(rules)
}

fn check(rules: &Rules) -> Parsed<()> {
    names::check(rules)?;
    check_meaning(&mut Inference::new(rules))
}

fn check_meaning(inference: &mut Inference) -> Parsed<()> {
    ambiguity::check(inference.rules)?;
    uses::check(inference)?;
    game::check(inference.rules)
}

/// The mistake, or a habit that explains it better, with only the fixes that work.
///
/// Text may match a habit by chance. So one with fixes counts only if one of them works, and one
/// with none only if the text does not parse.
fn explain(text: &str, mistake: Diagnostic, is_syntax: bool) -> Diagnostic {
    let habits = if mistake.is_final { Vec::new() } else { habits::readings(text, &mistake) };
    for habit in habits {
        if habit.fixes.is_empty() && is_syntax {
            return habit;
        }
        let habit = with_working_fixes(text, habit, mistake.span.as_ref());
        if !habit.fixes.is_empty() {
            return habit;
        }
    }
    let span = mistake.span.clone();
    with_working_fixes(text, mistake, span.as_ref())
}

/// Keeps the fixes that get past a mistake: what is still wrong after them is somewhere else.
fn with_working_fixes(
    text: &str,
    mut reading: Diagnostic,
    at_fault: Option<&Range<usize>>,
) -> Diagnostic {
    let spans = || [reading.span.as_ref(), at_fault].into_iter().flatten();
    let start = spans().map(|span| span.start).min().unwrap_or(0);
    let end = spans().map(|span| span.end).max().unwrap_or(text.len());
    reading.fixes.retain(|fix| {
        let pairs = text.bytes().zip(fix.text.bytes());
        let before = pairs.take(start).take_while(|(old, new)| old == new).count();
        let pairs = text.bytes().rev().zip(fix.text.bytes().rev());
        let after = pairs.take(text.len() - end).take_while(|(old, new)| old == new).count();
        let mended = before..fix.text.len() - after;
        match Rules::parse(&fix.text).map(|rules| check(&rules)) {
            Ok(Ok(())) => true,
            Ok(Err(next)) => next.span.is_some_and(|span| !touches(&span, &mended)),
            Err(next) => next.span.is_some_and(|span| span.start > mended.end),
        }
    });
    reading
}

fn touches(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start <= other.end && other.start <= one.end
}

impl Rules {
    /// Points to some words, and offers each of these in their place.
    fn mend(
        &self,
        mistake: Diagnostic,
        span: Span,
        fixes: impl IntoIterator<Item = String>,
    ) -> Diagnostic {
        let offered = fixes.into_iter().fold(mistake, |mistake, fix| mistake.suggest(&fix));
        offered.at_part_of(&self.text, span.range())
    }

    /// Some of the text, as a message quotes it.
    fn quote(&self, span: Span) -> String {
        let words = self.excerpt(span);
        if words.starts_with(QUOTES) && words.ends_with(QUOTES) {
            words
        } else {
            format!("“{words}”")
        }
    }
}

/// The word that another could most easily be a slip for, in any case.
fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    /// The distance between two words takes the square of their length to find.
    const LONGEST: usize = 100;
    let typed = typed.to_lowercase();
    let slips = (typed.chars().count() / 3).min(2);
    known
        .filter(|word| typed.len() < LONGEST && is_slip_for(&typed, &word.to_lowercase(), slips))
        .min_by_key(|word| strsim::osa_distance(&typed, &word.to_lowercase()))
}

/// The spaces that begin the line in which an offset falls.
fn indent_at(text: &str, offset: usize) -> &str {
    let line = text[..offset].rsplit(super::LINE_ENDS).next().unwrap_or_default();
    &line[..line.len() - line.trim_start().len()]
}

//! What the unit tests of every layer share.

use std::cell::Cell;

use num_traits::{One, Zero};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::chance::{Source, Symbol};
use crate::exact::Fraction;
use crate::pattern::Pattern;

/// Settings for a property test that tries the same cases on every run, unless the variable
/// `PROPTEST_RNG_SEED` names another seed.
///
/// `cases` is a floor. A case that is rejected, by `prop_assume!` or [`or_skip`], is replaced, and
/// a test fails if it has to reject a great many.
pub fn seeded(cases: u32) -> ProptestConfig {
    let config = ProptestConfig::default();
    let rng_seed = match config.rng_seed {
        RngSeed::Random => RngSeed::Fixed(1969),
        chosen @ RngSeed::Fixed(_) => chosen,
    };
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..config }
}

/// With `?`, rejects a case of a property test that lacks what the test is about.
pub fn or_skip<T>(needed: Option<T>) -> Result<T, TestCaseError> {
    needed.ok_or_else(|| TestCaseError::reject("there is nothing to check"))
}

/// Runs a property test of which every case checks something, but only some go all the way. `test`
/// says whether a case did, and at least `floor` must.
pub fn run_with_floor<S: Strategy>(
    cases: u32,
    floor: u32,
    strategy: &S,
    test: impl Fn(S::Value) -> Result<bool, TestCaseError>,
) {
    let complete = Cell::new(0);
    let count = |case| {
        test(case).map(|is_complete| complete.update(|count| count + u32::from(is_complete)))
    };
    TestRunner::new(seeded(cases)).run(strategy, count).unwrap();
    assert!(complete.get() >= floor, "only {} of {cases} cases went all the way", complete.get());
}

/// The forms that each `$name` may take. The first of each must lead to an end.
pub type Grammar = [(&'static str, &'static [&'static str])];

/// Any text that a grammar makes of `start`, with forms nested up to `depth` deep before only first
/// ones are taken. A form of several lines keeps the indent of the line that it stands in.
pub fn any_text(
    grammar: &'static Grammar,
    start: &'static str,
    depth: usize,
) -> impl Strategy<Value = String> {
    vec(any::<u8>(), 400)
        .prop_map(move |picks| expand(grammar, start, depth, &mut picks.into_iter()))
}

fn expand(
    grammar: &Grammar,
    form: &str,
    depth: usize,
    picks: &mut dyn Iterator<Item = u8>,
) -> String {
    let mut pieces = form.split('$');
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
        let name = &piece[..piece.len() - rest.len()];
        let (_, forms) = grammar.iter().find(|rule| rule.0 == name).expect(name);
        let pick = picks.next().filter(|_| depth > 0).map_or(0, usize::from);
        let part = expand(grammar, forms[pick % forms.len()], depth.saturating_sub(1), picks);
        let line = text.rsplit('\n').next().unwrap();
        let new_line = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
        text += &part.replace('\n', &new_line);
        text += rest;
    }
    text
}

/// Solves `x = gains + chances · x` by Gauss–Jordan on fractions, with none of the engine's code.
/// A row of `chances` adds up to less than 1 where the walk may end; where it never can, `x` is 0.
pub fn solve_by_elimination(chances: &[Vec<Fraction>], gains: &[Fraction]) -> Vec<Fraction> {
    let states = gains.len();
    let mut can_end: Vec<bool> =
        chances.iter().map(|row| !row.iter().sum::<Fraction>().is_one()).collect();
    for state in (0..states).cycle().take(states * states) {
        can_end[state] |= (0..states).any(|next| can_end[next] && !chances[state][next].is_zero());
    }
    let mut rows = vec![vec![Fraction::zero(); states + 1]; states];
    for (state, row) in rows.iter_mut().enumerate() {
        if can_end[state] {
            *row =
                chances[state].iter().map(|chance| -chance).chain([gains[state].clone()]).collect();
        }
        row[state] += Fraction::one();
    }
    for pivot in 0..states {
        let unit: Vec<Fraction> = rows[pivot].iter().map(|x| x / &rows[pivot][pivot]).collect();
        for row in rows.iter_mut().filter(|row| !row[pivot].is_zero()) {
            *row = row.iter().zip(&unit).map(|(x, u)| x - u * &row[pivot]).collect();
        }
        rows[pivot] = unit;
    }
    rows.into_iter().map(|row| row[states].clone()).collect()
}

/// A pattern of `source` written with one character a symbol.
pub fn pattern(source: &Source, text: &str) -> Pattern {
    text.chars().map(|name| source.find(&name.to_string()).unwrap()).collect()
}

/// A source of `A`, `B`, … with these weights.
pub fn weighted(weights: &[u64]) -> Source {
    let names = ('A'..='Z').map(String::from);
    Source::custom(names.zip(weights.iter().copied()).collect()).unwrap()
}

/// Fair and biased sources of two or three symbols, some with a symbol that never comes up.
pub fn small_source() -> impl Strategy<Value = Source> {
    prop_oneof![
        Just(Source::fair_coin()),
        vec(0..4u64, 2..=3)
            .prop_filter("something must come up", |weights| weights.iter().any(|&w| w > 0))
            .prop_map(|weights| weighted(&weights)),
    ]
}

/// Any pattern of up to `longest` symbols of `source`.
pub fn any_pattern(source: &Source, longest: usize) -> impl Strategy<Value = Pattern> + use<> {
    vec((0..source.size()).prop_map(Symbol::new), 1..=longest).prop_map(Pattern::from_iter)
}

/// Every sequence of `flips` symbols of `source`, with its weight out of `total ^ flips`.
pub fn every_sequence(source: &Source, flips: usize) -> Vec<(Vec<Symbol>, u64)> {
    Pattern::all(source, flips)
        .map(|sequence| {
            let weight = sequence.iter().map(|&s| source.weight(s)).product();
            (sequence.to_vec(), weight)
        })
        .collect()
}

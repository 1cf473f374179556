//! When each pattern, on a stream of its own, first appears.

use std::iter;

use num_bigint::BigInt;

use crate::exact::{Fraction, fraction};
use crate::games::race::{Race, first_finishes};
use crate::present::document::{Answer, Block, Math, Span, Table, Text, text};
use crate::present::words::{Vocabulary, capitalised};

const ROWS: usize = 8;
/// A formula is stated only if it gives the computed chances for this many flips.
const CHECKED: usize = 32;

pub fn first_finish(race: &Race) -> Vec<Block> {
    let Race { patterns, source, .. } = race;
    let flip = Vocabulary::of(source).flip;
    let first = patterns.iter().map(|pattern| pattern.len()).min().unwrap_or(1);
    let flips = CHECKED.max(first + ROWS);
    let chances: Vec<_> =
        patterns.iter().map(|pattern| first_finishes(pattern, source, flips)).collect();

    let lead = text!(
        "Each pattern has its own chance of first appearing on {flip} {n}, whatever any rival \
         does.",
        n = Math::name("n")
    );
    let mut blocks = vec![Block::Paragraph(lead)];
    for (player, (pattern, chances)) in patterns.iter().zip(&chances).enumerate() {
        if !patterns[..player].contains(pattern) {
            blocks.extend(closed_form(Span::pattern(pattern, source), chances));
        }
    }
    let row = |n: usize| {
        let cells = chances
            .iter()
            .map(|chances| Text::from(out_of_all(&chances[n - 1], source.total(), n)));
        iter::once(Text::from(n.to_string())).chain(cells).collect()
    };
    let columns = patterns.iter().map(|pattern| source.spell(pattern));
    let table = Table {
        title: format!("The chance of first finishing on each {flip}"),
        columns: iter::once(format!("{} n", capitalised(flip.one))).chain(columns).collect(),
        rows: (first..first + ROWS).map(row).collect(),
        downloads: true,
    };
    blocks.push(Block::Table(table));
    blocks
}

/// Small chances are not reduced, so that the run of their numerators shows.
fn out_of_all(chance: &Fraction, total: u64, flips: usize) -> Answer {
    match total.checked_pow(flips as u32) {
        Some(all @ 2..100_000) => {
            Answer::custom(chance, format!("{}/{all}", chance * BigInt::from(all)))
        }
        _ => Answer::chance(chance),
    }
}

fn closed_form(pattern: Span, chances: &[Fraction]) -> Vec<Block> {
    let fits = |counts: &mut dyn Iterator<Item = u64>| {
        let expected = counts.zip(1..=CHECKED).map(|(count, n)| fraction(count, 1u64 << n));
        expected.eq(chances[..CHECKED].iter().cloned())
    };
    let n_less_one = Math::Row(vec![Math::name("n"), Math::Operator('−'), Math::number(1)]);
    let all = Math::number(2).power(Math::name("n"));
    let mut fibonacci =
        iter::successors(Some((0, 1)), |&(a, b)| Some((b, a + b))).map(|pair| pair.0);
    let (lead, count) = if fits(&mut (0..)) {
        (text!("For {pattern} it is", pattern), n_less_one)
    } else if fits(&mut fibonacci) {
        let lead = text!(
            "For {pattern}, with the Fibonacci numbers 0, 1, 1, 2, 3, 5, … on top, it is",
            pattern
        );
        (lead, Math::name("F").subscript(n_less_one))
    } else {
        return Vec::new();
    };
    vec![Block::Paragraph(lead), Block::Formula(count.over(all))]
}

//! Counts sequences by what they end with (Guibas and Odlyzko).
//!
//! Those that end with `uH` are those that ended with `u` a flip ago, times the weight of H. So
//! each beginning of a pattern costs one product a flip, where an automaton's state costs one for
//! each way out of it. A match then corrects only the beginnings that its pattern ends with.

use std::mem;

use crate::chance::{Source, Symbol};
use crate::exact::{Factor, Radix, Wide};
use crate::pattern::Pattern;

/// Some first symbols of a pattern, as the end of a sequence.
struct Beginning {
    /// The place of the same without its last symbol.
    shorter: usize,
    factor: Factor,
    /// The patterns that are longer, and end with it.
    inside: Vec<usize>,
}

/// A whole pattern.
struct WholePattern {
    shorter: usize,
    weight: u64,
    /// The reward that its sequences were given by the shorter patterns that it ends with.
    given: i64,
    /// The reward that they are due, or none if they are dropped.
    due: Option<i64>,
}

pub struct Endings<W> {
    /// Each comes before its shorter one, and so the empty one is last.
    beginnings: Vec<Beginning>,
    matches: Vec<WholePattern>,
    /// For each beginning, the sequences that end with it.
    sequences: Vec<W>,
    /// For each match, what it changes on this flip.
    corrections: Vec<W>,
    spare: W,
    radix: Radix,
}

impl<W: Wide> Endings<W> {
    /// Counts the sequences in which none of the patterns appears.
    pub fn avoiding(patterns: &[Pattern], source: &Source) -> Self {
        let holds_another = |long: &&Pattern| {
            let is_in =
                |short: &Pattern| long.windows(short.len()).any(|window| *window == short[..]);
            patterns.iter().any(|short| short.len() < long.len() && is_in(short))
        };
        let first_to_appear = patterns.iter().filter(|pattern| !holds_another(pattern));
        Self::new(first_to_appear, source, &|_| 0, true)
    }

    /// Counts all sequences by the first pattern's occurrences less the second's.
    pub fn scoring(patterns: &[Pattern; 2], source: &Source) -> Self {
        let lead = |end: &[Symbol]| {
            i64::from(end.ends_with(&patterns[0])) - i64::from(end.ends_with(&patterns[1]))
        };
        Self::new(patterns.iter(), source, &lead, false)
    }

    fn new<'a>(
        patterns: impl Iterator<Item = &'a Pattern>,
        source: &Source,
        reward: &dyn Fn(&[Symbol]) -> i64,
        drops_matches: bool,
    ) -> Self {
        let (mut whole, mut beginnings): (Vec<&[Symbol]>, _) = (Vec::new(), vec![&[][..]]);
        for pattern in patterns {
            if !whole.contains(&&pattern[..]) {
                whole.push(pattern);
            }
            for beginning in (1..pattern.len()).map(|length| &pattern[..length]) {
                if !beginnings.contains(&beginning) {
                    beginnings.insert(0, beginning);
                }
            }
        }
        let last_step = |symbols: &[Symbol]| match symbols.split_last() {
            Some((&last, rest)) => {
                (beginnings.iter().take_while(|&&known| known != rest).count(), source.weight(last))
            }
            None => (beginnings.len() - 1, source.total()),
        };
        let ending = |&symbols: &&[Symbol]| {
            let (shorter, weight) = last_step(symbols);
            let holds = |&pattern: &usize| whole[pattern][1..].ends_with(symbols);
            let factor = Factor { weight, reward: reward(symbols), ..Factor::ONE };
            Beginning { shorter, factor, inside: (0..whole.len()).filter(holds).collect() }
        };
        let as_match = |&symbols: &&[Symbol]| {
            let (shorter, weight) = last_step(symbols);
            let due = (!drops_matches).then(|| reward(symbols));
            WholePattern { shorter, weight, given: reward(&symbols[1..]), due }
        };
        let mut sequences = vec![W::default(); beginnings.len()];
        sequences[beginnings.len() - 1] = W::one();
        // Between carries a digit is corrected by each match, and then multiplied.
        let growth = (1 + whole.len() as u64) * source.total();
        Self {
            beginnings: beginnings.iter().map(ending).collect(),
            matches: whole.iter().map(as_match).collect(),
            sequences,
            corrections: vec![W::default(); whole.len()],
            spare: W::default(),
            radix: Radix::with_room_for(growth).expect("a source's weights fit"),
        }
    }

    pub fn flip(&mut self) {
        let Self { sequences, corrections, spare, radix, .. } = self;
        let none = &W::default();
        for (whole, correction) in self.matches.iter().zip(&mut *corrections) {
            let factor = |weight, reward| Factor { weight, reward, ..Factor::ONE };
            spare.set(&sequences[whole.shorter], factor(whole.weight, 0), none, *radix);
            match whole.due {
                Some(due) => correction.set(spare, factor(1, due), none, *radix),
                None => correction.clear(),
            }
            correction.subtract(spare, whole.given);
        }
        // Each is made from a shorter one, which comes later and so is still as it was.
        for (place, ending) in self.beginnings.iter().enumerate() {
            // Only all of its corrections together are sure to leave it not negative.
            let (only, several) = match &ending.inside[..] {
                &[only] => (&corrections[only], &[][..]),
                several => (none, several),
            };
            spare.set(&sequences[ending.shorter], ending.factor, only, *radix);
            for &pattern in several {
                spare.add(&corrections[pattern], Factor::ONE);
            }
            mem::swap(&mut sequences[place], spare);
        }
    }

    /// How many products of a count and a weight a flip takes.
    pub fn products(&self) -> usize {
        self.beginnings.len() + self.matches.len()
    }

    /// Changes every count in the same linear way.
    pub fn for_each(&mut self, change: impl Fn(&mut W, Radix)) {
        self.sequences.iter_mut().for_each(|sequences| change(sequences, self.radix));
    }

    /// All the sequences, whatever they end with, and the radix of their digits.
    pub fn all(&self) -> (&W, Radix) {
        (&self.sequences[self.sequences.len() - 1], self.radix)
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use proptest::array::uniform2;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::engine::{Graph, Walks};
    use crate::exact::{Count, Spread};
    use crate::games::fixed_length::{LeadOdds, OnMatch, Scorer};
    use crate::testing::{any_pattern, seeded, weighted};

    /// Heavy weights fill many digits, and two symbols make many overlaps.
    fn any_source() -> impl Strategy<Value = Source> {
        vec(prop_oneof![1..4u64, 1..Source::HEAVIEST / 3], 2..=3)
            .prop_map(|weights| weighted(&weights))
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn avoids_as_the_automaton_does((patterns, source) in any_source().prop_flat_map(|source| (vec(any_pattern(&source, 9), 1..=8), Just(source)))) {
            let mut endings = Endings::<Count>::avoiding(&patterns, &source);
            let mut walks = Walks::<BigInt>::new(&Graph::of(&Scorer::new(&patterns, &source, OnMatch::End))).unwrap();
            for _ in 0..30 {
                endings.flip();
                walks.step();
                let (misses, radix) = endings.all();
                prop_assert_eq!(misses.value(radix), walks.under_way());
            }
        }

        #[test]
        fn scores_as_the_automaton_does((patterns, source) in any_source().prop_flat_map(|source| (uniform2(any_pattern(&source, 5)), Just(source)))) {
            let chain = Graph::of(&Scorer::new(&patterns, &source, OnMatch::Score));
            let mut walks = Walks::<Spread<BigInt>>::new(&chain).unwrap();
            let mut endings = Endings::<Spread<Count>>::scoring(&patterns, &source);
            for remaining in (0..20).rev() {
                walks.step();
                endings.flip();
                endings.for_each(|leads, radix| leads.pool_beyond(remaining + 1, radix));
            }
            let (leads, radix) = endings.all();
            prop_assert_eq!(LeadOdds::of(leads, |count| count.value(radix)), LeadOdds::of(&walks.under_way(), BigInt::clone));
        }
    }
}

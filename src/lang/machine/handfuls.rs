//! Every different handful of so many items, with the weight of the ways to get it.

use std::ops::Range;

use num_bigint::BigUint;

use crate::lang::datum::List;

/// Handfuls from the runs of a list, in order, made one at a time since there may be millions.
pub struct Handfuls {
    source: List,
    is_put_back: bool,
    /// For each run, the set that it is one of. It is empty if each stands alone.
    twins: Vec<Twins>,
    /// For each run, the most that it and those after it can give.
    room: Vec<u64>,
    /// The runs that the next handful takes from, and how many from each. `None` after the last.
    taken: Option<Taken>,
}

/// Places among the runs of a list, in order, each with how many items it gives.
pub type Taken = Vec<(usize, u64)>;

/// Runs of one length whose items can be exchanged. One handful stands for all that differ only so:
/// that in which none of them gives more than the one before.
#[derive(Clone)]
pub struct Twins {
    pub places: Range<usize>,
    /// How many there are, with those that the list leaves out because no handful reaches them.
    pub size: u64,
}

impl Handfuls {
    /// The list must be able to give so many.
    pub fn new(source: List, count: u64, is_put_back: bool) -> Self {
        Self::with_twins(source, Vec::new(), count, is_put_back)
    }

    pub fn with_twins(source: List, twins: Vec<Twins>, count: u64, is_put_back: bool) -> Self {
        let mut room = vec![0; source.runs().len() + 1];
        for (place, (_, copies)) in source.runs().iter().enumerate().rev() {
            room[place] = if is_put_back { count } else { room[place + 1] + copies };
        }
        let mut handfuls = Self { source, is_put_back, twins, room, taken: None };
        handfuls.taken = Some(handfuls.filled(Vec::new(), 0, count));
        handfuls
    }

    fn twins(&self, place: usize) -> Twins {
        self.twins.get(place).cloned().unwrap_or(Twins { places: place..place + 1, size: 1 })
    }

    /// Takes so many more, as early as can be from this run on.
    fn filled(&self, mut taken: Taken, mut place: usize, mut count: u64) -> Taken {
        while count > 0 {
            let Twins { places, .. } = self.twins(place);
            let most = match taken.last() {
                _ if place == places.start && self.is_put_back => count,
                _ if place == places.start => self.source.runs()[place].1,
                Some(&(before, copies)) if before + 1 == place => copies,
                _ => {
                    place = places.end;
                    continue;
                }
            };
            let copies = most.min(count);
            taken.push((place, copies));
            (place, count) = (place + 1, count - copies);
        }
        taken
    }

    fn after(&self, mut taken: Taken) -> Option<Taken> {
        let mut freed = 0;
        while let Some((place, copies)) = taken.pop() {
            let end = self.twins(place).places.end;
            if freed < (copies - 1) * (end - place - 1) as u64 + self.room[end] {
                if copies > 1 {
                    taken.push((place, copies - 1));
                }
                return Some(self.filled(taken, place + 1, freed + 1));
            }
            freed += copies;
        }
        None
    }

    /// A multinomial weight where items are put back, and otherwise a hypergeometric one.
    fn weight(&self, taken: &Taken) -> BigUint {
        let (mut weight, mut so_far) = (Product::default(), 0);
        for (index, &(place, copies)) in taken.iter().enumerate() {
            let Twins { places, size } = self.twins(place);
            if size > 1 {
                // The ways to say which twin gives what.
                let before = place - places.start;
                let alike = taken[index - before..=index].iter().filter(|twin| twin.1 == copies);
                weight.scale(size - before as u64, alike.count() as u64);
            }
            let held = self.source.runs()[place].1;
            for copy in 0..copies {
                so_far += 1;
                if self.is_put_back {
                    weight.scale(held, 1);
                    weight.scale(so_far, copy + 1);
                } else {
                    weight.scale(held - copy, copy + 1);
                }
            }
        }
        weight.large.unwrap_or_else(|| weight.small.into())
    }
}

impl Iterator for Handfuls {
    type Item = (Taken, BigUint);

    fn next(&mut self) -> Option<Self::Item> {
        let taken = self.taken.take()?;
        self.taken = self.after(taken.clone());
        let weight = self.weight(&taken);
        Some((taken, weight))
    }
}

/// A whole number that is kept in a word for as long as it fits.
struct Product {
    small: u64,
    large: Option<BigUint>,
}

impl Default for Product {
    fn default() -> Self {
        Self { small: 1, large: None }
    }
}

impl Product {
    /// The result must be whole.
    fn scale(&mut self, factor: u64, divisor: u64) {
        if let (None, Some(product)) = (&self.large, self.small.checked_mul(factor)) {
            self.small = product / divisor;
            return;
        }
        let large = self.large.get_or_insert_with(|| self.small.into());
        *large *= factor;
        *large /= divisor;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::exact::fraction;
    use crate::lang::datum::Datum;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn each_handful_has_the_share_of_the_sequences_that_make_it(held in vec(1..3u64, 1..4), count in 0..4u64, is_put_back: bool) {
            let runs: Vec<usize> = held.iter().enumerate().flat_map(|(run, &copies)| vec![run; copies as usize]).collect();
            prop_assume!(is_put_back || count as usize <= runs.len());
            let mut sequences = vec![Vec::new()];
            for _ in 0..count {
                let longer = |before: Vec<usize>| (0..runs.len()).filter(|next| is_put_back || !before.contains(next)).map(|next| [&before[..], &[next]].concat()).collect::<Vec<_>>();
                sequences = sequences.into_iter().flat_map(longer).collect();
            }
            let mut expected = BTreeMap::new();
            for sequence in &sequences {
                let taken = |run| (run, sequence.iter().filter(|&&item| runs[item] == run).count() as u64);
                let taken: Taken = (0..held.len()).map(taken).filter(|&(_, copies)| copies > 0).collect();
                *expected.entry(taken).or_default() += fraction(1, sequences.len());
            }
            let source = (0..).map(Datum::whole).zip(held.iter().copied()).collect();
            let found: Vec<_> = Handfuls::new(source, count, is_put_back).collect();
            let total: BigUint = found.iter().map(|(_, weight)| weight).sum();
            prop_assert_eq!(found.len(), expected.len());
            let found: BTreeMap<_, _> = found.into_iter().map(|(taken, weight)| (taken, fraction(weight, total.clone()))).collect();
            prop_assert_eq!(found, expected);
        }
    }
}

//! Conway's method: a pattern as a run of fair bets, which gives its wait and its odds against
//! another without any graph.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{Coins, Race, RacePosition, RaceTooLarge, Referee, Ties};
use crate::chance::{Source, Symbol};
use crate::engine::{Graph, Value, Walks};
use crate::exact::{Budget, Count, Fraction, Proportion, fraction};
use crate::pattern::Pattern;

/// A pattern as a run of fair bets, which is Conway's view of it.
///
/// Before each flip a new gambler stakes 1 on the pattern's first symbol, and lets all winnings
/// ride on the next, at fair odds. One who has been right `k` times holds one over the chance of
/// the first `k` symbols.
pub struct Bets<'a> {
    pub pattern: &'a Pattern,
    /// The product of the symbols' weights: zero if the pattern is impossible.
    pub weight: BigUint,
    /// What a gambler holds after 1, 2, … symbols, times `weight`.
    pub holdings: Vec<BigUint>,
    /// What all the gamblers hold when the pattern itself appears, times `weight`.
    pub held_at_end: BigUint,
}

impl<'a> Bets<'a> {
    pub fn new(pattern: &'a Pattern, source: &Source) -> Self {
        let weight = pattern.iter().fold(BigUint::one(), |all, &next| all * source.weight(next));
        let mut holding = weight.clone();
        let holdings = pattern.iter().map(|&symbol| {
            holding = &holding * source.total() / source.weight(symbol).max(1);
            holding.clone()
        });
        let mut bets =
            Self { pattern, holdings: holdings.collect(), weight, held_at_end: BigUint::ZERO };
        bets.held_at_end = bets.held_after(pattern);
        bets
    }

    /// What all the gamblers hold, times `weight`, when the stream has just shown `seen`.
    pub fn held_after(&self, seen: &Pattern) -> BigUint {
        let lengths = (1..=seen.len()).zip(&self.holdings);
        lengths.filter(|&(k, _)| seen.ends_with(&self.pattern[..k])).map(|(_, held)| held).sum()
    }
}

/// The mean number of flips until `pattern` appears. The bets are fair, so that is what the
/// gamblers hold when it does.
pub fn mean_wait(pattern: &Pattern, source: &Source) -> Value {
    let bets = Bets::new(pattern, source);
    if bets.weight.is_zero() {
        return Value::Infinite;
    }
    fraction(bets.held_at_end, bets.weight).into()
}

impl Race {
    /// Each pattern's [`mean_wait`].
    pub fn mean_waits(&self) -> Vec<Value> {
        self.patterns.iter().map(|pattern| mean_wait(pattern, &self.source)).collect()
    }

    /// It is for two patterns on one stream that can both appear, and neither inside the other.
    pub fn conway(&self) -> Option<Conway> {
        let [a, b] = &self.patterns[..] else { return None };
        let source = &self.source;
        if self.coins != Coins::Shared || !self.oddities().is_empty() {
            return None;
        }
        let scale = if source.is_uniform() { source.total() } else { 1 };
        let lead = |upper, lower| LeadingNumber::new(upper, lower, source, scale);
        Some(Conway { aa: lead(a, a), ab: lead(a, b), ba: lead(b, a), bb: lead(b, b), scale })
    }
}

/// The chance that `pattern` first appears on flip 1, 2, … `flips`.
pub fn first_finishes(pattern: &Pattern, source: &Source, flips: usize) -> Vec<Fraction> {
    let (patterns, source) = (vec![pattern.clone()], source.clone());
    let alone = Race { patterns, source, coins: Coins::Shared, ties: Ties::Draw };
    let graph = Graph::of(&Referee::new(&alone));
    let mut walks = Walks::<Count>::new(&graph).expect("a source's weights fit");
    let finishes = (1..=flips as u32).map(|flip| {
        walks.step();
        let finished = walks.value(&walks.just_ended()[0]);
        fraction(finished, BigUint::from(alone.source.total()).pow(flip))
    });
    finishes.collect()
}

/// The start of one pattern laid under the end of another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overlap {
    /// How far the lower pattern is slid to the right.
    pub shift: usize,
    /// How many symbols lie under each other.
    pub length: usize,
    pub matches: bool,
    /// What a match counts: one over the chance of the lower symbols, divided by the scale.
    pub weight: Fraction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeadingNumber {
    /// From the longest to the shortest.
    pub overlaps: Vec<Overlap>,
    /// The sum of the weights of those that match.
    pub value: Fraction,
}

/// The four leading numbers of players A and B. In `ab`, the start of B slides under the end of A.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conway {
    pub aa: LeadingNumber,
    pub ab: LeadingNumber,
    pub ba: LeadingNumber,
    pub bb: LeadingNumber,
    /// `scale · AA` is A's mean wait. It is the number of symbols if they are equally likely, so
    /// that on a fair coin an overlap of k counts the customary 2^(k−1), and otherwise 1.
    pub scale: u64,
}

impl LeadingNumber {
    fn new(upper: &Pattern, lower: &Pattern, source: &Source, scale: u64) -> Self {
        let bets = Bets::new(lower, source);
        let overlap = |length: usize| Overlap {
            shift: upper.len() - length,
            length,
            matches: upper.ends_with(&lower[..length]),
            weight: fraction(bets.holdings[length - 1].clone(), &bets.weight * scale),
        };
        Self {
            overlaps: (1..=upper.len().min(lower.len())).rev().map(overlap).collect(),
            value: fraction(bets.held_after(upper), &bets.weight * scale),
        }
    }
}

impl Conway {
    /// The odds on B, `AA − AB` to `BB − BA`.
    pub fn odds_on_b(&self) -> (Fraction, Fraction) {
        (&self.aa.value - &self.ab.value, &self.bb.value - &self.ba.value)
    }

    pub fn chance_of_b(&self) -> Fraction {
        let (on, against) = self.odds_on_b();
        &on / (&on + against)
    }
}

/// The rules under which many pairs of patterns are compared.
#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    pub source: &'a Source,
    pub coins: Coins,
    pub ties: Ties,
}

/// Each side's chance to win outright.
#[derive(Clone)]
pub struct Matchup {
    pub opener: Proportion,
    pub replier: Proportion,
}

impl Pairing<'_> {
    /// By Conway's formula where it applies, and otherwise by the chain.
    pub fn matchup(
        self,
        opener: &Bets,
        replier: &Bets,
        budget: &mut Budget,
    ) -> Result<Matchup, RaceTooLarge> {
        let (a, b) = (opener.pattern, replier.pattern);
        let settled = |opener_wins: bool, replier_wins: bool| Matchup {
            opener: Proportion::Small(opener_wins.into(), 1),
            replier: Proportion::Small(replier_wins.into(), 1),
        };
        if opener.weight.is_zero() || replier.weight.is_zero() {
            return Ok(settled(!opener.weight.is_zero(), !replier.weight.is_zero()));
        }
        if self.coins == Coins::Shared && a == b {
            return Ok(settled(false, false));
        }
        if self.coins == Coins::Shared && !a.includes(b) && !b.includes(a) {
            let bits = opener.held_at_end.bits().max(replier.held_at_end.bits());
            budget.spend(Budget::products(CONWAY_PRODUCTS, bits, bits))?;
            return Ok(by_conway(opener, replier));
        }
        let Self { source, coins, ties } = self;
        let race =
            Race { patterns: vec![a.clone(), b.clone()], source: source.clone(), coins, ties };
        let wins = race.odds_within(RacePosition::START, budget)?.wins;
        Ok(Matchup { opener: (&wins[0]).into(), replier: (&wins[1]).into() })
    }

    /// Whether patterns of these lengths can be compared.
    pub fn check_size(self, lengths: [usize; 2]) -> Result<(), RaceTooLarge> {
        let Self { source, coins, ties } = self;
        let patterns = lengths.map(|length| (0..length).map(|_| Symbol::new(0)).collect()).to_vec();
        Race { patterns, source: source.clone(), coins, ties }.check_size()
    }
}

/// About how many products it takes to find a matchup by the formula, and to compare it.
const CONWAY_PRODUCTS: usize = 24;

/// `AA − AB` to `BB − BA`, both multiplied by the two patterns' weights to keep them whole.
fn by_conway(a: &Bets, b: &Bets) -> Matchup {
    let on_b = &a.held_at_end * &b.weight - b.held_after(a.pattern) * &a.weight;
    let on_a = &b.held_at_end * &a.weight - a.held_after(b.pattern) * &b.weight;
    let whole = &on_a + &on_b;
    Matchup { opener: Proportion::new(on_a, whole.clone()), replier: Proportion::new(on_b, whole) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::race::tests::{race, races};
    use crate::testing::{or_skip, seeded, weighted};

    fn any_pair() -> impl Strategy<Value = Race> {
        races(Just((Coins::Shared, Ties::Draw)), 7, |_, _| 2..=2)
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn agrees_with_the_chain_wherever_it_applies(race in any_pair()) {
            let conway = or_skip(race.conway())?;
            prop_assert_eq!(&conway.chance_of_b(), &race.odds().unwrap().wins[1]);
            for number in [conway.aa, conway.ab, conway.ba, conway.bb] {
                let counted = number.overlaps.iter().filter(|overlap| overlap.matches);
                prop_assert_eq!(counted.map(|o| &o.weight).sum::<Fraction>(), number.value);
            }
        }
    }

    #[test]
    fn a_fair_coin_has_the_customary_numbers() {
        let race = race(&Source::fair_coin(), "HHH,THH", Coins::Shared, Ties::Draw);
        let Conway { aa, ab, ba, bb, .. } = race.conway().unwrap();
        assert_eq!([aa, ab, ba, bb].map(|number| number.value.to_string()), ["7", "0", "3", "4"]);
    }

    #[test]
    fn it_does_not_apply_everywhere() {
        for (players, coins) in [
            ("AB", Coins::Shared),
            ("AB,BA", Coins::Own),
            ("AB,BC", Coins::Shared),
            ("AB,AB", Coins::Shared),
            ("AB,BABB", Coins::Shared),
            ("BAB,AB", Coins::Shared),
        ] {
            assert_eq!(race(&weighted(&[1, 2, 0]), players, coins, Ties::Draw).conway(), None);
        }
    }
}

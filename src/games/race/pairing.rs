use num_traits::Zero;

use super::{Bets, Coins, Position, Race, RaceTooLarge, Ties};
use crate::chance::{Source, Symbol};
use crate::exact::{Budget, Proportion};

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
        let wins = race.odds_within(Position::START, budget)?.wins;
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

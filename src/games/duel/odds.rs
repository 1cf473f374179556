use num_bigint::BigUint;
use num_traits::Zero;

use super::{AfterTie, Duel};
use crate::chance::{Cumulative, Dice, Totals};
use crate::exact::{Budget, Fraction, TooLarge, fraction};

/// A duel with every player's totals counted.
pub struct Counted<'a> {
    pub duel: &'a Duel,
    pub totals: Vec<Totals>,
    pub cumulative: Vec<Cumulative>,
}

/// The equally likely ways in which everyone can roll once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The rolls that each player wins outright.
    pub wins: Vec<BigUint>,
    pub rolls: BigUint,
}

/// How a duel ends. The chances add up to 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DuelOdds {
    pub wins: Vec<Fraction>,
    pub tie: Fraction,
    pub never: Fraction,
}

impl<'a> Counted<'a> {
    pub fn new(duel: &'a Duel) -> Self {
        let mut totals: Vec<Totals> = Vec::new();
        for (player, dice) in duel.players.iter().enumerate() {
            let twin = duel.players[..player].iter().position(|earlier| earlier == dice);
            totals.push(twin.map_or_else(|| dice.totals(), |twin| totals[twin].clone()));
        }
        Self { duel, cumulative: totals.iter().map(Totals::cumulative).collect(), totals }
    }

    /// Counts the totals only if the budget also pays for every round, and for its odds.
    pub fn within(duel: &'a Duel, budget: &mut Budget) -> Result<Self, TooLarge> {
        let (dice, players) = (duel.players.iter(), duel.players.len());
        let bits = dice.clone().map(Dice::bits).sum::<f64>() as u64;
        // Each total meets each rival once among everyone, and once in a pair.
        let meetings = 2 * players * dice.clone().map(Dice::span).sum::<usize>();
        let comparing = Budget::products(meetings, bits / 2, bits / players as u64);
        let counting: f64 = dice.map(Dice::counting_cost).sum();
        budget.spend(counting + comparing + Budget::reductions(2 * players + 2, bits))?;
        Ok(Self::new(duel))
    }

    pub fn everyone(&self) -> Round {
        self.round(&(0..self.totals.len()).collect::<Vec<_>>())
    }

    /// A player wins with some total when each of the others rolls less.
    pub fn round(&self, players: &[usize]) -> Round {
        let wins = |&player: &usize| -> BigUint {
            let with_total = |(total, ways): (i64, &BigUint)| {
                let others = players.iter().filter(|&&other| other != player);
                others.fold(ways.clone(), |ways, &rival| {
                    ways * self.cumulative[rival].at_most(total - 1)
                })
            };
            self.totals[player].possible().map(with_total).sum()
        };
        let rolls = players.iter().map(|&player| self.cumulative[player].rolls()).product();
        Round { wins: players.iter().map(wins).collect(), rolls }
    }

    /// A total that the first player reaches about as often as not.
    pub fn middle(&self) -> i64 {
        let (totals, cumulative) = (&self.totals[0], &self.cumulative[0]);
        let mut above_lowest = totals.possible().skip(1).map(|(total, _)| total);
        let is_past_half = |&total: &i64| cumulative.at_most(total) * 2u32 > *cumulative.rolls();
        above_lowest.find(is_past_half).unwrap_or(totals.lowest())
    }
}

impl Round {
    /// The rolls that somebody wins.
    pub fn decided(&self) -> BigUint {
        self.wins.iter().sum()
    }

    pub fn odds(&self, after_tie: AfterTie) -> DuelOdds {
        let decided = self.decided();
        let never_ends = after_tie == AfterTie::Restart && decided.is_zero();
        let (whole, ties) = match after_tie {
            AfterTie::Draw => (&self.rolls, &self.rolls - decided.clone()),
            AfterTie::Restart => (if never_ends { &self.rolls } else { &decided }, BigUint::ZERO),
        };
        DuelOdds {
            wins: self.wins.iter().map(|wins| fraction(wins.clone(), whole.clone())).collect(),
            tie: fraction(ties, whole.clone()),
            never: fraction(u8::from(never_ends), 1),
        }
    }
}

//! Every order of the colours is equally likely, so the odds are counts of orders.
//!
//! There are at most C(104, 52) < 2¹⁰¹ orders, of at most 104 tricks each: `u128` holds every sum.

use std::mem;

use super::Cards;
use crate::chance::Symbol;
use crate::exact::{Factor, Fraction, Spread, Weight, fraction};
use crate::games::fixed_length::{LeadOdds, Leads, gain};
use crate::pattern::Matches;

impl Cards {
    pub fn odds(&self) -> LeadOdds {
        LeadOdds::of(&self.every_order().by_lead, |&count| count.into())
    }

    pub fn leads(&self) -> Leads {
        let orders = self.every_order();
        Leads::of(&orders.by_lead, |&count| count as f64 / orders.count as f64)
    }

    /// Each player's mean number of tricks.
    pub fn expected_tricks(&self) -> [Fraction; 2] {
        let orders = self.every_order();
        orders.tricks.map(|tricks| fraction(tricks, orders.count))
    }

    /// Roughly how many microseconds each of the answers above takes in a browser.
    pub fn cost(&self) -> f64 {
        let [first, second] = self.patterns().each_ref().map(|pattern| pattern.len());
        let steps = 2 * (self.red() + 1) * (self.black() + 1) * (first + second - 1);
        let leads = (self.red() + self.black()) / first.min(second);
        steps as f64 * (0.15 + leads as f64 * 0.002)
    }

    fn every_order(&self) -> Orders {
        let scorer = self.scorer();
        let no_orders = vec![Orders::default(); scorer.automaton().state_count()];
        // `row[black][state]` holds the orders of `red` red and `black` black cards that end there.
        let mut row = vec![no_orders.clone(); self.black() + 1];
        row[0][0] = Orders { count: 1, tricks: [0; 2], by_lead: Spread::one() };
        let turn = |colour, before: &[Orders], after: &mut [Orders]| {
            for (state, orders) in scorer.automaton().states().zip(before) {
                let step = scorer.score(state, colour);
                after[step.next.index()].add(orders, step.matches);
            }
        };
        for red in 0..=self.red() {
            for black in 0..=self.black() {
                if red > 0 {
                    let fewer_red = mem::replace(&mut row[black], no_orders.clone());
                    turn(Symbol::RED, &fewer_red, &mut row[black]);
                }
                if let [.., fewer_black, here] = &mut row[..=black] {
                    turn(Symbol::BLACK, fewer_black, here);
                }
            }
        }
        let mut all = Orders::default();
        for orders in &row[self.black()] {
            all.add(orders, Matches::NONE);
        }
        all
    }
}

/// Some orders of the cards dealt so far.
#[derive(Clone, Default)]
struct Orders {
    count: u128,
    /// Each player's tricks, summed over the orders.
    tricks: [u128; 2],
    by_lead: Spread<u128>,
}

impl Orders {
    /// Takes in `other`, followed by a card on which these patterns score.
    fn add(&mut self, other: &Self, scored: Matches) {
        self.count += other.count;
        for (player, tricks) in self.tricks.iter_mut().enumerate() {
            *tricks += other.tricks[player] + if scored.contains(player) { other.count } else { 0 };
        }
        self.by_lead.add(&other.by_lead, Factor { reward: gain(scored), ..Factor::ONE });
    }
}

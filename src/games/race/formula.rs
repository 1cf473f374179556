//! A race on coins, as a function of the chance `p` of heads.

use super::{Race, Referee};
use crate::chance::Source;
use crate::engine::{Graph, ParametricChain, Transition};
use crate::exact::{Budget, Polynomial, TooLarge, fraction};

impl Race {
    /// Its chain for every bias at once, with outcomes by [`Self::outcome`]. It must be on coins.
    ///
    /// It is explored with heads 256 times as heavy as tails. At most 70 rounds of eight coins have
    /// the same number of heads, so each byte of a weight counts the rounds with so many.
    pub fn with_any_bias(&self, budget: &mut Budget) -> Result<ParametricChain, TooLarge> {
        let source = Source::coin(&fraction(256, 257)).expect("it is a chance");
        let race = Self { source, ..self.clone() };
        let graph = ParametricChain::explore(&Referee::new(&race), budget)?.graph;
        let round = |heads: usize| {
            let side = |lane| Polynomial::new(if lane < heads { [0, 1] } else { [1, -1] });
            (0..self.lanes()).fold(Polynomial::new([1]), |product, lane| &product * &side(lane))
        };
        let rounds: Vec<Polynomial> = (0..=self.lanes()).map(round).collect();
        let weight = |way: Transition| {
            let counts = way.weight.to_bytes_le().into_iter().map(|count| Polynomial::new([count]));
            let terms = counts.zip(&rounds).map(|(count, round)| &count * round);
            terms.fold(Polynomial::default(), |sum, term| &sum + &term)
        };
        let weigh = |graph: &Graph, state| graph.transitions(state).map(weight).collect();
        ParametricChain::new(graph, weigh, budget)
    }
}

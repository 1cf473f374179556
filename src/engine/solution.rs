//! A game that is solved once, and then asked many things.

use super::distribution::Distribution;
use super::{Graph, Midgame, Outlook, Payoffs, Players, Strategy, Unsolved, Value, Values};
use crate::exact::Budget;

/// A graph, the best way to play it, and what it is then worth.
///
/// ```
/// # use penney_arcade::internals::*;
/// // HH pays 10 when it comes up, and the wait for it is free.
/// let coin = Source::fair_coin();
/// let two_heads = Pattern::from_iter([Symbol::HEADS; 2]);
/// let graph = Graph::of(&Scorer::new(&[two_heads], &coin, OnMatch::End));
/// let budget = &mut Budget::new(10.0);
/// let payoffs = Payoffs::new(vec![Payoff::Worth(fraction(10, 1))], fraction(0, 1), budget)?;
///
/// let solution = Solution::new(graph, payoffs, budget)?;
/// assert_eq!(solution.values.never, Value::Exact(fraction(0, 1)));
/// assert_eq!(solution.values.mean, Some(Value::Exact(fraction(10, 1))));
/// assert_eq!(solution.variance(budget)?, Some(Value::Exact(fraction(0, 1))));
/// # Ok::<(), Unsolved>(())
/// ```
pub struct Solution {
    pub graph: Graph,
    pub payoffs: Payoffs,
    /// `None` if the graph has no choices.
    pub strategy: Option<Strategy>,
    pub values: Values,
    /// The graph as the strategy plays it.
    chain: Graph,
    /// `None` if the values came from the strategy.
    outlook: Option<Outlook>,
}

impl Solution {
    /// For a graph with no choices.
    pub fn new(graph: Graph, payoffs: Payoffs, budget: &mut Budget) -> Result<Self, Unsolved> {
        let outlook = Outlook::for_payoffs(&graph, Midgame::default(), &payoffs, 1, budget)?;
        let (values, chain) = (outlook.values(&payoffs, budget)?, graph.clone());
        Ok(Self { graph, payoffs, strategy: None, values, chain, outlook: Some(outlook) })
    }

    /// The mean is the value of the game, with endless play at its worth to the players.
    pub fn with_best_play(
        graph: Graph,
        payoffs: Payoffs,
        players: &Players,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let strategy = Strategy::best(&graph, &payoffs, players, budget)?;
        let values = strategy.values(Midgame::default(), budget)?;
        let chain = graph.played_by(|choice| strategy.option(choice));
        Ok(Self { graph, payoffs, strategy: Some(strategy), values, chain, outlook: None })
    }

    /// The Markov chain that games follow: the graph as the strategy plays it.
    pub fn chain(&self) -> &Graph {
        &self.chain
    }

    /// The places of all the options of a choice that are as good as any, if that is certain.
    pub fn best_options(&self, choice: usize) -> Option<Vec<usize>> {
        self.strategy.as_ref()?.best_options(&self.graph, choice)
    }

    /// The values of the whole game, given how it stands.
    pub fn values_from(&self, from: Midgame, budget: &mut Budget) -> Result<Values, Unsolved> {
        if let Some(strategy) = &self.strategy {
            return strategy.values(from, budget);
        }
        Outlook::values_from(&self.graph, from, &self.payoffs, budget)
    }

    /// The variance of the payoff over the games that count, if any do.
    pub fn variance(&self, budget: &mut Budget) -> Result<Option<Value>, Unsolved> {
        let outlook = match &self.outlook {
            Some(outlook) => outlook,
            None => {
                &Outlook::for_payoffs(&self.chain, Midgame::default(), &self.payoffs, 2, budget)?
            }
        };
        outlook.variance(&self.payoffs, budget)
    }

    /// The chance of each payoff, leaving out games so long that they are at most the share
    /// `unseen` of the others. `None` if no game counts, or if the payoffs are spread too widely.
    pub fn distribution(&self, unseen: f64) -> Option<Distribution<'_>> {
        Distribution::new(self.chain(), &self.payoffs, unseen)
    }
}

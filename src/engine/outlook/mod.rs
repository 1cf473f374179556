//! A Markov chain that is solved once, exactly or within bounds, and then asked many things.

mod bounded;
mod exact;

use super::bounds::BoundedArrivals;
use super::forward::Arrivals;
use super::{Graph, Midgame, Payoff, Payoffs, Unsolved, Value, Values};
use crate::exact::{Budget, TooLarge};

/// How the walks of a Markov chain end: exactly if the budget allows, and else within bounds.
///
/// Each figure is exact or proved, or else fails by itself with [`TooLarge::Precision`]. Where the
/// chain has a [frontier](Graph::frontier), chances allow for anything beyond it, and no mean is
/// proved. No closure and no [`Payoffs`] is asked about that outcome.
///
/// ```
/// # use penney_arcade::internals::*;
/// let coin = Source::fair_coin();
/// let patterns = [Symbol::HEADS, Symbol::TAILS].map(|first| Pattern::from_iter([first, Symbol::HEADS]));
/// let race = Graph::of(&Scorer::new(&patterns, &coin, OnMatch::End));
///
/// let budget = &mut Budget::new(10.0);
/// let outlook = Outlook::new(&race, 0, budget)?;
/// assert_eq!(outlook.never(budget)?, Value::Exact(fraction(0, 1)));
/// assert_eq!(outlook.chance(|_| true, budget)?, Value::Exact(fraction(1, 1)));
/// # Ok::<(), Unsolved>(())
/// ```
pub struct Outlook {
    chain: Graph,
    from: Midgame,
    ends: Ends,
}

enum Ends {
    Exact(Arrivals),
    Bounded(BoundedArrivals),
}

/// How many moments of the reward a solve is to find.
#[derive(Clone, Copy)]
struct Depth {
    /// `None` if exact figures are not to be tried for.
    if_exact: Option<usize>,
    if_bounded: usize,
    /// Whether some outcome is known not to count.
    excludes: bool,
}

impl Outlook {
    /// `moments` says what will be asked of the rewards: nothing (0), a mean (1), or a variance
    /// too (2). To ask for more later is as right, but takes another solve.
    pub fn new(chain: &Graph, moments: usize, budget: &mut Budget) -> Result<Self, TooLarge> {
        // An exact variance costs far more than an exact mean, which should not be lost for it.
        let depth = Depth { if_exact: Some(moments.min(1)), if_bounded: moments, excludes: false };
        Self::starting(chain, Midgame::default(), depth, budget)
    }

    /// The outlook for the moments of these payoffs up to some order, in a game under way.
    pub(super) fn for_payoffs(
        chain: &Graph,
        from: Midgame,
        payoffs: &Payoffs,
        order: usize,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        Self::starting(chain, from, Depth::of(payoffs, order), budget)
    }

    /// The values of the whole game, given how it stands.
    pub fn values_from(
        chain: &Graph,
        from: Midgame,
        payoffs: &Payoffs,
        budget: &mut Budget,
    ) -> Result<Values, Unsolved> {
        Self::for_payoffs(chain, from, payoffs, 1, budget)?.values(payoffs, budget)
    }

    /// For a chain whose fractions are known to be too long, so that no work goes on trying them.
    pub fn within_bounds(
        chain: &Graph,
        moments: usize,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        Self::starting(chain, Midgame::default(), Depth::bounded(moments), budget)
    }

    #[cfg(test)]
    pub(super) fn within_bounds_from(chain: &Graph, from: Midgame) -> Self {
        Budget::without_limit(|budget| Self::starting(chain, from, Depth::bounded(0), budget))
    }

    fn starting(
        chain: &Graph,
        mut from: Midgame,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let mut chain = chain.clone();
        if chain.deadline.is_none() && (chain.is_played() || chain.is_mirrored()) {
            chain = chain.contracted(from.state).0;
            from.state = 0;
        }
        let ends = Ends::new(&chain, from, depth, budget)?;
        Ok(Self { chain, from, ends })
    }

    /// The chance of ending in one of these outcomes.
    pub fn chance(
        &self,
        is_wanted: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Value, Unsolved> {
        self.share_of_all(|end| end.is_some_and(&is_wanted), budget)
    }

    /// The chance that the game never ends.
    pub fn never(&self, budget: &mut Budget) -> Result<Value, Unsolved> {
        self.share_of_all(|end| end.is_none(), budget)
    }

    /// The chance of an outcome, or with `None` of never ending, over all games but those that end
    /// in one that is excluded. `None` if all do.
    pub fn chance_unless(
        &self,
        is_wanted: impl Fn(Option<usize>) -> bool,
        is_excluded: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Value>, Unsolved> {
        self.share(|end| (!end.is_some_and(&is_excluded)).then(|| is_wanted(end)), budget)
    }

    /// The chance that an outcome `holds`, over the games that end in one that `counts`, if any do.
    pub fn chance_given(
        &self,
        holds: impl Fn(usize) -> bool,
        counts: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<Value>, Unsolved> {
        self.share(|end| end.filter(|&outcome| counts(outcome)).map(&holds), budget)
    }

    /// The mean payoff of the games that count, if any do.
    pub fn mean(&self, payoffs: &Payoffs, budget: &mut Budget) -> Result<Option<Value>, Unsolved> {
        let deeper = self.deepened(1, payoffs, budget)?;
        match deeper.as_ref().unwrap_or(&self.ends) {
            Ends::Exact(ends) => ends.mean(payoffs, self.from.reward, budget),
            Ends::Bounded(ends) => self.bounded(ends).mean(payoffs, self.from.reward),
        }
    }

    /// The variance of the payoff over the games that count, if any do.
    pub fn variance(
        &self,
        payoffs: &Payoffs,
        budget: &mut Budget,
    ) -> Result<Option<Value>, Unsolved> {
        let deeper = self.deepened(2, payoffs, budget)?;
        match deeper.as_ref().unwrap_or(&self.ends) {
            Ends::Exact(ends) => ends.variance(payoffs, budget),
            Ends::Bounded(ends) => self.bounded(ends).variance(payoffs),
        }
    }

    pub fn values(&self, payoffs: &Payoffs, budget: &mut Budget) -> Result<Values, Unsolved> {
        let counts = |outcome: usize| payoffs.by_outcome[outcome] != Payoff::Excluded;
        let mean = self.mean(payoffs, budget)?;
        Ok(Values { never: self.never(budget)?, counted: self.chance(counts, budget)?, mean })
    }

    fn share_of_all(
        &self,
        is_wanted: impl Fn(Option<usize>) -> bool,
        budget: &mut Budget,
    ) -> Result<Value, Unsolved> {
        Ok(self.share(|end| Some(is_wanted(end)), budget)?.expect("every game is counted"))
    }

    /// The share of the games with a verdict in which it is true, if any has one. A verdict goes by
    /// the outcome, which is `None` if the game never ends.
    fn share(
        &self,
        verdict: impl Fn(Option<usize>) -> Option<bool>,
        budget: &mut Budget,
    ) -> Result<Option<Value>, Unsolved> {
        Ok(match &self.ends {
            Ends::Exact(ends) => ends.share(verdict, budget)?,
            Ends::Bounded(ends) => self.bounded(ends).share(verdict)?,
        })
    }

    /// Another solve, unless this one gives the payoff's moments up to this order.
    fn deepened(
        &self,
        order: usize,
        payoffs: &Payoffs,
        budget: &mut Budget,
    ) -> Result<Option<Ends>, TooLarge> {
        let (chain, from, depth) = (&self.chain, self.from, Depth::of(payoffs, order));
        match &self.ends {
            Ends::Exact(ends) if ends.gives(depth.if_bounded, payoffs) => Ok(None),
            Ends::Exact(_) => Ends::new(chain, from, depth, budget).map(Some),
            // A mean has no bound where the frontier may be worth anything.
            Ends::Bounded(_) if chain.frontier().is_some() => Err(TooLarge::Precision),
            Ends::Bounded(ends) if ends.orders > depth.if_bounded => Ok(None),
            Ends::Bounded(_) => Ends::bounded(chain, from, depth, budget).map(Some),
        }
    }

    fn bounded<'a>(&self, ends: &'a BoundedArrivals) -> bounded::Figures<'a> {
        bounded::Figures::new(ends, self.chain.frontier())
    }
}

impl Ends {
    /// The least share of a budget that an exact try leaves. One that fails mostly leaves far more.
    const KEPT_FOR_BOUNDS: f64 = 0.1;

    fn new(
        chain: &Graph,
        from: Midgame,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let Some(moments) = depth.if_exact.filter(|_| chain.frontier().is_none()) else {
            return Self::bounded(chain, from, depth, budget);
        };
        let solve = |budget: &mut Budget| {
            Arrivals::giving(chain, from, moments, depth.excludes, budget).map(Self::Exact)
        };
        if !budget.allows_bounds() {
            return solve(budget);
        }
        let exact = budget.within(budget.left() * (1.0 - Self::KEPT_FOR_BOUNDS), solve);
        exact.or_else(|refusal| Self::bounded(chain, from, depth, budget).map_err(|_| refusal))
    }

    fn bounded(
        chain: &Graph,
        from: Midgame,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        BoundedArrivals::new(chain, from, depth.if_bounded + 1, budget).map(Self::Bounded)
    }
}

impl Depth {
    fn bounded(moments: usize) -> Self {
        Self { if_exact: None, if_bounded: moments, excludes: false }
    }

    /// What the payoff's moments up to this order need.
    fn of(payoffs: &Payoffs, order: usize) -> Self {
        let moments = if payoffs.has_rewards() { order } else { 0 };
        let excludes = payoffs.by_outcome.contains(&Payoff::Excluded);
        Self { if_exact: Some(moments), if_bounded: moments, excludes }
    }
}

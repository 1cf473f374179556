//! Follows a game that is played as it is written through the states that it was solved in.

use std::rc::Rc;

use num_traits::{One, Zero};

use super::figures::aim;
use super::search::solve_script;
use super::{SolvedRules, options};
use crate::engine::{Game, Midgame, Outlook, Payoff, Payoffs, Target, Turn, Value, Values};
use crate::exact::{Budget, Fraction, fraction};
use crate::lang::datum::Datum;
use crate::lang::machine::{Deed, Ending, Finish, Move, Position, Reading, Tabletop};
use crate::lang::program::Event;
use crate::lang::reduce::{Spared, reduce, reduce_sparing};
use crate::lang::rules::{Aim, Rules};
use crate::lang::script::Chance;

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// The first player's chance. Between two who choose, a tie counts half.
    Win,
    /// A question, by its place.
    Question(usize),
}

/// What the [`Stake`] is worth on average, with best play from some point on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worth {
    pub value: Fraction,
    pub is_exact: bool,
}

#[derive(Clone)]
pub struct Follower<'a> {
    rules: &'a Rules,
    game: &'a SolvedRules,
    at: Target<Position, Ending>,
    /// What the stake has earned on the way.
    earned: Fraction,
    steps: usize,
}

impl Stake {
    pub fn of(rules: &Rules) -> Self {
        match aim(rules) {
            Some(question) => Self::Question(question),
            None if rules.can_be_won || rules.questions.is_empty() => Self::Win,
            None => Self::Question(0),
        }
    }
}

impl SolvedRules {
    /// Whether play can meet a choice whose best option is not known.
    pub fn lacks_best_play(&self) -> bool {
        self.best_play().is_none() && self.explored.as_ref().is_none_or(|it| it.graph.has_choices())
    }

    /// A solution that a [`Follower`] can keep step with. It is this one, unless its throws are not
    /// those that are written.
    pub fn to_follow(
        self: &Rc<Self>,
        rules: &Rules,
        settings: &[Fraction],
        budget: &mut Budget,
    ) -> Option<Rc<Self>> {
        let script = rules.lower(settings).ok()?;
        if reduce_sparing(script.clone(), Spared::Throws) == reduce(script.clone()) {
            return Some(Rc::clone(self));
        }
        solve_script(rules, &script, Spared::Throws, budget, &|_| {}).ok().map(Rc::new)
    }
}

impl<'a> Follower<'a> {
    pub fn new(rules: &'a Rules, game: &'a SolvedRules) -> Self {
        let start = game.machine.start();
        let must_run_on = matches!(game.machine.pause(&start).event, Event::Start);
        let (at, earned) = (Target::State(start), Fraction::zero());
        let mut follower = Self { rules, game, at, earned, steps: 0 };
        if must_run_on {
            follower.step(Move::Gives(true.into()));
        }
        follower
    }

    /// Makes the move that was made on the tabletop. `None` if the two are out of step.
    pub fn follow(&mut self, tabletop: &Tabletop, deed: &Deed) -> Option<()> {
        let (machine, written) = (&self.game.machine, tabletop.pause(deed.pause));
        let is_rolled = matches!(written.event, Event::Throw(_, Chance::Roll { .. }));
        let pause = self.position().map(|position| machine.pause(position));
        match pause.filter(|pause| pause.span == written.span).map(|pause| &pause.event) {
            // A large roll is solved one die at a time.
            Some(Event::Throw(_, Chance::Pick(_))) if is_rolled => {
                deed.items.items().for_each(|die| self.step(Move::Gives(die.clone())));
            }
            None if is_rolled && deed.items.size() == 0 => {}
            None => return None,
            Some(_) => self.step(machine.like_move(self.position()?, &deed.made)),
        }
        Some(())
    }

    /// The game once this option is taken.
    #[must_use]
    pub fn after(&self, option: &Datum) -> Self {
        let mut after = self.clone();
        after.step(Move::Gives(option.clone()));
        after
    }

    fn step(&mut self, made: Move) {
        let Some(position) = self.position() else { return };
        let step = self.game.machine.play(position, made);
        if let Stake::Question(question) = Stake::of(self.rules) {
            self.earned += self.game.machine.earning(step.reward, question).fraction();
        }
        (self.at, self.steps) = (step.next, self.steps + 1);
    }

    fn position(&self) -> Option<&Position> {
        match &self.at {
            Target::State(position) => Some(position),
            Target::Outcome(_) => None,
        }
    }

    fn state(&self) -> Option<usize> {
        self.game.explored.as_ref()?.number(&*self.game.machine, self.position()?.clone())
    }

    /// What the solution remembers here.
    pub fn readings(&self) -> Vec<Reading<'a>> {
        let stored = || Some(self.game.explored.as_ref()?.state(self.state()?));
        stored().map(|position| self.game.machine.readings(position)).unwrap_or_default()
    }

    /// At a choice, the option that best play takes, and then any that are known to be as good.
    pub fn best_options(&self) -> Option<Vec<Datum>> {
        let (state, best_play) = (self.state()?, self.game.best_play()?);
        if best_play.graph.turn(state) == Turn::Chance {
            return None;
        }
        let options = options(&self.game.machine, self.game.explored.as_ref()?.state(state));
        let taken = best_play.strategy.as_ref()?.option(state);
        let equals = best_play.best_options(state).into_iter().flatten();
        let places = [taken].into_iter().chain(equals.filter(|&place| place != taken));
        places.map(|place| options.get(place).cloned()).collect()
    }

    pub fn worth(&self, budget: &mut Budget) -> Option<Worth> {
        let to_come = match &self.at {
            Target::Outcome(Ending::Over(finish)) => Value::Exact(self.payoff(finish)).into_worth(),
            Target::Outcome(_) => None,
            Target::State(_) => self.to_come(budget),
        }?;
        Some(Worth { value: to_come.value + &self.earned, ..to_come })
    }

    fn payoff(&self, finish: &Finish) -> Fraction {
        let is_contest = self.game.best_play().is_some() && self.rules.seats() == 2;
        match Stake::of(self.rules) {
            Stake::Question(question) => finish.worth(question),
            Stake::Win if finish.winner == 0 && is_contest => fraction(1, 2),
            Stake::Win => fraction(u8::from(finish.winner == 1), 1),
        }
    }

    fn to_come(&self, budget: &mut Budget) -> Option<Worth> {
        let from = Midgame { state: self.state()?, steps: self.steps, reward: 0 };
        let stake = Stake::of(self.rules);
        if let Some(best_play) = self.game.best_play() {
            let mean = best_play.values_from(from, budget).ok()?.mean?;
            let is_negated = matches!(stake, Stake::Question(question) if self.rules.questions[question].aim == Aim::Minimise);
            return if is_negated { mean.negated() } else { mean }.into_worth();
        }
        let explored = self.game.explored.as_ref().filter(|it| !it.graph.has_choices())?;
        if let Stake::Question(question) = stake {
            let (chain, payoffs) = self.game.chain_for(question)?;
            return Outlook::values_from(chain, from, payoffs, budget).ok()?.mean?.into_worth();
        }
        let payoff = |ending: &Ending| match ending {
            Ending::Over(finish) => Payoff::Worth(self.payoff(finish)),
            Ending::Excluded | Ending::Fault(_) => Payoff::Excluded,
        };
        let payoffs = explored.outcomes.iter().map(payoff).collect();
        let payoffs = Payoffs::new(payoffs, Fraction::zero(), budget).ok()?;
        let chain = explored.graph.map_rewards(|_| 0);
        chance_of_winning(Outlook::values_from(&chain, from, &payoffs, budget).ok()?)
    }
}

/// A game that never ends is one that is not won, though the mean leaves it out.
fn chance_of_winning(Values { never, counted, mean }: Values) -> Option<Worth> {
    let (never, counted) = (never.into_worth()?, counted.into_worth()?);
    let Some(mean) = mean else {
        return never.value.is_one().then(|| Worth { value: Fraction::zero(), ..never });
    };
    let mean = mean.into_worth()?;
    if never.value.is_zero() {
        return Some(mean);
    }
    let is_exact = never.is_exact && counted.is_exact && mean.is_exact;
    Some(Worth { value: mean.value * &counted.value / (counted.value + never.value), is_exact })
}

impl Value {
    fn into_worth(self) -> Option<Worth> {
        match self {
            Self::Exact(value) => Some(Worth { value, is_exact: true }),
            Self::Proved(digits) => Some(Worth { value: digits.fraction(), is_exact: false }),
            Self::Infinite => None,
        }
    }
}

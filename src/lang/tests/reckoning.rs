//! Solves a listed game with none of the engine's code.

use std::collections::BTreeMap;

use num_traits::{One, Zero};

use super::listing::{Edge, Node, State, times_paid};
use crate::exact::{Fraction, fraction};
use crate::lang::rules::{Aim, Rules};

/// Of some games: their chance, and the sums over them of what is paid and of its square, each
/// times its chance.
#[derive(Clone, Debug, Default)]
pub struct Moments(pub [Fraction; 3]);

/// The games that come to each node.
pub type Spread = BTreeMap<Node, Moments>;

/// The option that is taken in each state, which is 0 where chance moves.
type Plan = Vec<usize>;

/// Elimination is given up when its products have taken numbers of so many bits in all.
const MOST_BITS: u64 = 40_000;
const MOST_PLANS: usize = 64;

impl Moments {
    fn of(chance: &Fraction, paid: &Fraction) -> Self {
        Self([chance.clone(), chance * paid, chance * paid * paid])
    }

    fn add(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, more)| *sum += more);
    }

    fn then(&self, other: &Self) -> Self {
        let (first, next) = (&self.0, &other.0);
        let term = |own: usize, theirs: usize| &first[own] * &next[theirs];
        if first[2].is_zero() && next[2].is_zero() {
            return Self([term(0, 0), Fraction::zero(), Fraction::zero()]);
        }
        let square = term(2, 0) + term(1, 1) * fraction(2, 1) + term(0, 2);
        Self([term(0, 0), term(1, 0) + term(0, 1), square])
    }

    /// Of going round any number of times. `None` if there is no way out.
    fn repeated(&self) -> Option<Self> {
        let [chance, paid, square] = &self.0;
        if chance.is_one() {
            return None;
        }
        let visits = (Fraction::one() - chance).recip();
        let square = square * visits.pow(2) + paid * paid * visits.pow(3) * fraction(2, 1);
        Some(Self([visits.clone(), paid * visits.pow(2), square]))
    }
}

/// How the game ends under a plan, by Gaussian elimination of one state after another.
pub fn spread(states: &[State], plan: &[usize]) -> Option<Spread> {
    let mut rows = vec![Spread::new(); states.len()];
    for ((row, state), &option) in rows.iter_mut().zip(states).zip(plan) {
        let edges =
            if state.chooser.is_some() { &state.edges[option..=option] } else { &state.edges };
        for Edge { chance, paid, to } in edges {
            let chance = if state.chooser.is_some() { &Fraction::one() } else { chance };
            row.entry(to.clone()).or_default().add(Moments::of(chance, paid));
        }
    }
    let mut bits_left = MOST_BITS;
    while rows.len() > 1 {
        let (mut row, state) = (rows.pop()?, Node::State(rows.len()));
        match row.remove(&state).map(|round| round.repeated()) {
            Some(Some(rounds)) => row.values_mut().for_each(|exit| *exit = rounds.then(exit)),
            Some(None) => {
                row = [(Node::Never, Moments::of(&Fraction::one(), &Fraction::zero()))].into();
            }
            None => {}
        }
        for source in &mut rows {
            let Some(entry) = source.remove(&state) else { continue };
            bits_left =
                bits_left.checked_sub(row.values().map(|exit| exit.0[0].denom().bits()).sum())?;
            for (to, exit) in &row {
                source.entry(to.clone()).or_default().add(entry.then(exit));
            }
        }
    }
    rows.pop()
}

/// What the first player makes greatest.
pub struct Goal<'a>(pub &'a Rules);

impl Goal<'_> {
    /// The question that is aimed at, and its sign.
    fn aim(&self) -> Option<(usize, Fraction)> {
        let place = self.0.questions.iter().position(|question| question.aim != Aim::Find)?;
        Some((
            place,
            fraction(if self.0.questions[place].aim == Aim::Maximise { 1 } else { -1 }, 1),
        ))
    }

    /// The answer to a question that two players contest, in which endless play counts as 0.
    pub fn contested(&self, question: usize, spread: &Spread) -> Option<Fraction> {
        let (_, sign) = self.aim().filter(|aim| aim.0 == question && self.0.seats() == 2)?;
        Some(sign * self.of_spread(spread))
    }

    fn of_paying(&self) -> Fraction {
        self.aim()
            .map(|(place, sign)| sign * times_paid(&self.0.questions[place]))
            .unwrap_or_default()
    }

    fn of_ending(&self, ending: &Node) -> Fraction {
        match (self.aim(), ending) {
            (Some((place, sign)), Node::Over(_, answers)) => sign * &answers[place],
            (None, Node::Over(1, _)) => Fraction::one(),
            (None, Node::Over(0, _) | Node::Never) if self.0.seats() == 2 => fraction(1, 2),
            _ => Fraction::zero(),
        }
    }

    pub fn of_spread(&self, spread: &Spread) -> Fraction {
        let worth = |(ending, Moments([chance, paid, _])): (&Node, &Moments)| {
            chance * self.of_ending(ending) + paid * self.of_paying()
        };
        spread.iter().map(worth).sum()
    }

    /// The best options of each state, by expectimax. `None` if the game has a cycle.
    pub fn best_options(&self, states: &[State]) -> Option<Vec<Vec<usize>>> {
        let (mut worths, mut best) = (vec![None; states.len()], vec![Vec::new(); states.len()]);
        while worths[0].is_none() {
            let mut has_advanced = false;
            for (number, State { chooser, edges }) in states.iter().enumerate().rev() {
                let is_ready =
                    |edge: &Edge| !matches!(edge.to, Node::State(next) if worths[next].is_none());
                if worths[number].is_some() || !edges.iter().all(is_ready) {
                    continue;
                }
                let worth = |edge: &Edge| match &edge.to {
                    &Node::State(next) => {
                        Some(worths[next].clone()? + &edge.paid * self.of_paying())
                    }
                    ending => Some(self.of_ending(ending)),
                };
                let each: Vec<Fraction> = edges.iter().map(worth).collect::<Option<_>>()?;
                let worth = match chooser {
                    None => edges.iter().zip(&each).map(|(edge, worth)| &edge.chance * worth).sum(),
                    Some(0) => each.iter().max()?.clone(),
                    Some(_) => each.iter().min()?.clone(),
                };
                best[number] = (0..each.len()).filter(|&option| each[option] == worth).collect();
                (worths[number], has_advanced) = (Some(worth), true);
            }
            if !has_advanced {
                return None;
            }
        }
        Some(best)
    }

    /// Tries every pair of positional strategies, and gives those that come to the game's value.
    pub fn best_spreads(&self, states: &[State]) -> Option<Vec<Spread>> {
        let (firsts, seconds) = (plans(states, 0)?, plans(states, 1)?);
        if firsts.len() * seconds.len() > MOST_PLANS {
            return None;
        }
        let (mut all, mut value) = (Vec::new(), None);
        for first in &firsts {
            let against = |second: &Plan| {
                spread(
                    states,
                    &first.iter().zip(second).map(|(one, other)| one + other).collect::<Plan>(),
                )
            };
            let mut replies: Vec<Spread> = seconds.iter().map(against).collect::<Option<_>>()?;
            replies.retain(|spread| self.0.seats() > 1 || !spread.contains_key(&Node::Never));
            value = value.max(replies.iter().map(|spread| self.of_spread(spread)).min());
            all.extend(replies);
        }
        all.retain(|spread| Some(self.of_spread(spread)) == value);
        Some(all)
    }
}

/// Every plan of one seat, unless they are too many.
fn plans(states: &[State], seat: usize) -> Option<Vec<Plan>> {
    states.iter().try_fold(vec![Plan::new()], |plans, state| {
        let options = if state.chooser == Some(seat) { state.edges.len() } else { 1 };
        let longer = |plan: Plan| (0..options).map(move |option| [&plan[..], &[option]].concat());
        (plans.len() * options <= MOST_PLANS).then(|| plans.into_iter().flat_map(longer).collect())
    })
}

//! The engine on games that no page has, against elimination on fractions and known answers.

mod bounds;
mod endless;
mod explore;

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::binomial;
use num_traits::{One, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use super::forward::{Absorption, Arrivals};
use super::{
    Explorer, Game, Graph, Payoff, Payoffs, PlainSimulator, Players, Side, Solution, Step, Target,
    Turn, Value, Walks,
};
use crate::chance::{Generator, Run, Urn};
use crate::exact::{Budget, Count, Fraction, Spread, TooLarge, fraction, primes};
use crate::testing::{or_skip, seeded, solve_by_elimination};

const OUTCOMES: usize = 2;

#[derive(Clone, Debug)]
struct Way {
    target: Target,
    weight: BigUint,
    reward: i64,
}

/// A game that is written out state by state. Those from `first_choice` on are the player's.
#[derive(Clone, Debug)]
struct Listed {
    rows: Vec<Vec<Way>>,
    first_choice: usize,
}

impl Game for Listed {
    type State = usize;
    type Label = usize;
    type Outcome = usize;

    fn start(&self) -> usize {
        0
    }

    fn turn(&self, &state: &usize) -> Turn {
        if state < self.first_choice { Turn::Chance } else { Turn::Player(super::Side::First) }
    }

    fn moves(&self, &state: &usize) -> impl Iterator<Item = (usize, BigUint)> {
        self.rows[state].iter().map(|way| way.weight.clone()).enumerate()
    }

    fn play(&self, &state: &usize, way: usize) -> Step<usize, usize> {
        let Way { target, reward, .. } = self.rows[state][way];
        Step { next: target, reward }
    }

    fn draw(&self, _: &usize, _: &mut Generator) -> usize {
        unreachable!("a listed game is only solved")
    }

    fn outcomes(&self) -> Vec<usize> {
        (0..OUTCOMES).collect()
    }
}

impl Listed {
    fn of_chance(rows: Vec<Vec<Way>>) -> Self {
        Self { first_choice: rows.len(), rows }
    }

    /// The mean of `value` over the ways out of a state.
    fn mean(&self, state: usize, value: impl Fn(&Way) -> Fraction) -> Fraction {
        let total: BigUint = self.rows[state].iter().map(|way| &way.weight).sum();
        let term = |way: &Way| fraction(way.weight.clone(), total.clone()) * value(way);
        self.rows[state].iter().map(term).sum()
    }

    /// From each state, the mean of all that is gained.
    fn solve(&self, gain: impl Fn(&Way) -> Fraction) -> Vec<Fraction> {
        let states = || 0..self.rows.len();
        let chance = |state, next| {
            self.mean(state, |way| fraction(u8::from(way.target == Target::State(next)), 1))
        };
        let chances: Vec<_> =
            states().map(|state| states().map(|next| chance(state, next)).collect()).collect();
        let gains: Vec<_> = states().map(|state| self.mean(state, &gain)).collect();
        solve_by_elimination(&chances, &gains)
    }

    /// For each order and state, the moment of the reward over the walks that end in this outcome.
    fn moments(&self, outcome: usize, orders: usize) -> Vec<Vec<Fraction>> {
        let mut moments: Vec<Vec<Fraction>> = Vec::new();
        for order in 0..orders {
            let own = self.solve(|way| {
                let power =
                    |lower| fraction(BigInt::from(way.reward).pow((order - lower) as u32), 1);
                let term = |lower: usize, next: usize| {
                    power(lower) * &moments[lower][next] * BigInt::from(binomial(order, lower))
                };
                match way.target {
                    Target::State(next) => (0..order).map(|lower| term(lower, next)).sum(),
                    Target::Outcome(met) => power(0) * BigInt::from(met == outcome),
                }
            });
            moments.push(own);
        }
        moments
    }
}

fn target(place: usize) -> Target {
    place.checked_sub(OUTCOMES).map_or(Target::Outcome(place), Target::State)
}

/// Sparse enough to have traps, and sometimes with weights and rewards far beyond a word.
fn any_chain() -> impl Strategy<Value = Listed> {
    (1..6usize, prop_oneof![Just(1), Just(12), Just(40)]).prop_flat_map(|(states, power)| {
        let place = prop_oneof![1 => 0..OUTCOMES, 3 => OUTCOMES..OUTCOMES + states];
        let reward = prop_oneof![4 => -3..4i64, 1 => any::<i64>()];
        let way = (place, 1..8u32, reward).prop_map(move |(place, base, reward)| Way {
            target: target(place),
            weight: BigUint::from(base).pow(power),
            reward,
        });
        vec(vec(way, 1..6), states).prop_map(Listed::of_chance)
    })
}

/// Each move costs something, and most lead to a choice between an outcome and some state.
fn any_stopping_game() -> impl Strategy<Value = Listed> {
    (1..4usize, 1..5usize).prop_flat_map(|(states, choices)| {
        let place =
            prop_oneof![1 => 0..OUTCOMES, 6 => OUTCOMES + states..OUTCOMES + states + choices];
        let way = (place, 1..5u32, -2..=0i64).prop_map(|(place, weight, reward)| Way {
            target: target(place),
            weight: weight.into(),
            reward,
        });
        let choice = (0..OUTCOMES, 0..states).prop_map(|(outcome, next)| {
            let option = |target| Way { target, weight: BigUint::one(), reward: 0 };
            vec![option(Target::Outcome(outcome)), option(Target::State(next))]
        });
        (vec(vec(way, 1..4), states), vec(choice, choices)).prop_map(move |(rows, choices)| {
            Listed { rows: [rows, choices].concat(), first_choice: states }
        })
    })
}

fn assert_agrees_with_elimination(game: &Listed) {
    let budget = &mut Budget::unlimited();
    let explored = Explorer::new(game, 0).explore(budget).unwrap();
    let graph = &explored.graph;
    let (absorption, moments) = (graph.absorption(budget).unwrap(), graph.moments().unwrap());
    let by_state = graph.chances_by_state().unwrap();
    let third = Arrivals::from_state(graph, 0, 3, budget).unwrap();
    let mut sums = [(); 3].map(|()| Fraction::zero());
    for outcome in 0..OUTCOMES {
        let expected = game.moments(outcome, 3);
        let chances = explored.states.iter().map(|&state| &expected[0][state]);
        assert!(by_state.iter().map(|row| &row[outcome]).eq(chances));
        let [chance, first, _] = [0, 1, 2].map(|order| &expected[order][0]);
        assert_eq!(absorption.chances[outcome], *chance);
        assert_eq!(moments.mean_given[outcome], (!chance.is_zero()).then(|| first / chance));
        for (order, found) in third.by_outcome[outcome].iter().enumerate() {
            assert_eq!(fraction(found.clone(), third.denominator.clone()), expected[order][0]);
            sums[order] += &expected[order][0];
        }
    }
    let [ends, mean, second] = sums;
    assert_eq!(absorption.never, Fraction::one() - &ends);
    let if_it_ends = |value| if ends.is_one() { Value::Exact(value) } else { Value::Infinite };
    assert_eq!(moments.variance, if_it_ends(second - &mean * &mean));
    assert_eq!(absorption.mean_reward, if_it_ends(mean));
}

/// The weight of the walks of this many steps, by where they stand and their reward.
fn every_walk(graph: &Graph, steps: usize) -> BTreeMap<(usize, i64), BigInt> {
    let mut walks = vec![(0, 0, BigUint::one())];
    for _ in 0..steps {
        walks.retain(|&(place, ..)| place < graph.states());
        let ways = |(state, reward, weight): (usize, i64, BigUint)| {
            (graph.transitions(state)).map(move |way| {
                (graph.place(way.target), reward + way.reward, &weight * way.weight)
            })
        };
        walks = walks.into_iter().flat_map(ways).collect();
    }
    let mut sums = BTreeMap::<_, BigInt>::new();
    for (place, reward, weight) in walks {
        *sums.entry((place, reward)).or_default() += BigInt::from(weight);
    }
    sums
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_moment_agrees_with_elimination(game in any_chain()) {
        assert_agrees_with_elimination(&game);
    }

    #[test]
    fn the_best_strategy_is_the_best_of_all_that_end(game in any_stopping_game(), prize in 1..40i32) {
        let worths = [Fraction::zero(), fraction(prize, 3)];
        let mean_if_it_ends = |choices: u32| {
            let mut fixed = game.clone();
            for (choice, options) in fixed.rows[game.first_choice..].iter_mut().enumerate() {
                options.remove((choices >> choice & 1) as usize);
            }
            let ends = fixed.solve(|way| fraction(u8::from(matches!(way.target, Target::Outcome(_))), 1));
            let mut means = fixed.solve(|way| match way.target {
                Target::Outcome(outcome) => &worths[outcome] + BigInt::from(way.reward),
                Target::State(_) => fraction(way.reward, 1),
            });
            ends[0].is_one().then(|| means.remove(0))
        };
        let best = (0..1 << (game.rows.len() - game.first_choice)).filter_map(mean_if_it_ends).max();

        let budget = &mut Budget::unlimited();
        let mut payoffs = || {
            Payoffs::new(worths.clone().map(Payoff::Worth).into(), Fraction::one(), budget).unwrap()
        };
        let (for_choices, for_chain) = (payoffs(), payoffs());
        let solution = Solution::with_best_play(Graph::of(&game), for_choices, &Players::One, budget).unwrap();
        prop_assert_eq!(solution.values.exact_mean(), best.as_ref());
        let as_played = Solution::new(solution.chain().clone(), for_chain, budget).unwrap();
        prop_assert_eq!(&as_played.values, &solution.values);
    }

    #[test]
    fn steps_weigh_every_walk(mut game in any_chain(), steps in 0..5usize) {
        game.rows.iter_mut().flatten().for_each(|way| way.reward %= 4);
        let graph = Graph::of(&game);
        let weight_into = |target| -> BigUint {
            graph.each_transition().filter(|(_, way)| way.target == target).map(|(_, way)| way.weight).sum()
        };
        let is_heavy = graph.each_transition().any(|(_, way)| weight_into(way.target).bits() > 61);
        let walks = Walks::<Spread<Count>>::new(&graph);
        prop_assert_eq!(walks.as_ref().err(), is_heavy.then_some(&TooLarge::Weights));
        let mut walks = or_skip(walks.ok())?;
        (0..steps).for_each(|_| walks.step());
        let mut counted = BTreeMap::new();
        for (place, spread) in walks.by_state().iter().chain(walks.just_ended()).enumerate() {
            counted.extend(spread.each().map(|(reward, count)| ((place, reward), walks.value(count))));
        }
        counted.retain(|_, weight| !weight.is_zero());
        prop_assert_eq!(counted, every_walk(&graph, steps));
    }
}

#[test]
fn a_prime_that_divides_a_pivot_is_passed_over() {
    let pivot: BigUint = primes().take(2).map(BigUint::from).product();
    let way = |place, weight| Way { target: target(place), weight, reward: 1 };
    let (one, rest) = (BigUint::one, || &pivot - 1u32);
    // One state alone needs no prime, so here two lead to each other, and either may go first.
    let rows = vec![vec![way(0, rest()), way(3, one())], vec![way(1, rest()), way(2, one())]];
    assert_agrees_with_elimination(&Listed::of_chance(rows));
}

/// A gambler wins or loses 1 at these odds, until the purse reaches either end of a range.
struct Gambler([u64; 2], [i64; 2]);

impl Game for Gambler {
    type State = i64;
    type Label = i64;
    type Outcome = usize;

    fn start(&self) -> i64 {
        0
    }

    fn moves(&self, _: &i64) -> impl Iterator<Item = (i64, BigUint)> {
        Urn::of(&self.0).possible().map(|(side, weight)| ([1, -1][side.index()], weight.into()))
    }

    fn play(&self, purse: &i64, reward: i64) -> Step<i64, usize> {
        let end = self.1.iter().position(|&end| end == purse + reward);
        Step { next: end.map_or(Target::State(purse + reward), Target::Outcome), reward }
    }

    fn draw(&self, _: &i64, generator: &mut Generator) -> i64 {
        [1, -1][Urn::of(&self.0).draw(generator).index()]
    }

    fn outcomes(&self) -> Vec<usize> {
        vec![0, 1]
    }
}

fn absorption(game: &impl Game) -> Result<Absorption, TooLarge> {
    Graph::of(game).absorption(&mut Budget::unlimited())
}

#[test]
fn a_bag_has_a_total_for_each_state() {
    // Cards are dealt until the first of four aces comes. The state counts the other cards dealt.
    let row = |dealt: usize| {
        let way = |target, cards: usize| Way { target, weight: cards.into(), reward: 1 };
        let other = (dealt < 48).then(|| way(Target::State(dealt + 1), 48 - dealt));
        [way(Target::Outcome(0), 4)].into_iter().chain(other).collect()
    };
    let first_ace = Listed::of_chance((0..=48).map(row).collect());
    let graph = Graph::of(&first_ace);
    assert_eq!(absorption(&first_ace).unwrap().mean_reward, fraction(53, 5).into());
    assert_eq!(graph.moments().unwrap().variance, fraction(1696, 25).into());

    let mut walks = Walks::<BigInt>::new(&graph).unwrap();
    (0..3).for_each(|_| walks.step());
    assert_eq!(walks.just_ended(), [48 * 47 * 4, 0].map(BigInt::from));
}

#[test]
fn rewards_may_be_negative() {
    let gambler = Gambler([11, 14], [10, -10]);
    let (graph, absorption) = (Graph::of(&gambler), absorption(&gambler).unwrap());
    assert_eq!(absorption.chances[1], fraction(289_254_654_976u64, 315_192_079_577u64));
    let mean: Fraction = (&absorption.chances[0] - &absorption.chances[1]) * fraction(10, 1);
    assert_eq!(absorption.mean_reward, mean.into());
    assert_eq!(graph.moments().unwrap().mean_given, [10, -10].map(|end| Some(fraction(end, 1))));

    let mut walks = Walks::<Spread<BigInt>>::new(&graph).unwrap();
    (0..2).for_each(|_| walks.step());
    let purses = walks.under_way();
    let expected = [(-2, 196), (-1, 0), (0, 308), (1, 0), (2, 121)];
    let ways = purses.each().map(|(purse, ways)| (purse, ways.clone()));
    assert!(ways.eq(expected.map(|(purse, ways)| (purse, BigInt::from(ways)))));
}

#[test]
fn only_a_cycle_has_a_limit_of_its_own() {
    let straight = absorption(&Gambler([1, 0], [20_000, -1]));
    assert_eq!(straight.unwrap().mean_reward, fraction(20_000, 1).into());

    let ruin =
        |states| absorption(&Gambler([1, 1], [states, -1])).map(|ruin| ruin.chances[0].clone());
    assert_eq!(ruin(2_000), Ok(fraction(1, 2_001)));
    assert_eq!(ruin(2_048), Err(TooLarge::Cycle { states: 2_048 }));
}

#[test]
fn the_explorer_stops_at_its_limits() {
    let refusal = |ends, limit, milliseconds| {
        let gambler = Gambler([1, 1], ends);
        Explorer::new(&gambler, 0).most_states(limit).explore(&mut Budget::new(milliseconds)).err()
    };
    assert_eq!(refusal([10, -10], 19, 1.0), None);
    assert_eq!(refusal([10, -10], 18, 1.0), Some(TooLarge::States { limit: 18 }));
    assert_eq!(refusal([1, i64::MIN], usize::MAX, 1.0), Some(TooLarge::Moves));
}

#[test]
fn a_game_that_is_stopped_is_judged_by_its_reward() {
    let judge = |purse| if purse == 4 { 2 } else { 3 };
    let outcomes = |steps| {
        let simulator = PlainSimulator::stopping_after(Gambler([1, 0], [5, -5]), steps, judge);
        let tally = Run { games: 10, seed: 1 }.play(&simulator);
        [0, 1, 2, 3].map(|outcome| tally.count(outcome))
    };
    assert_eq!([3, 4, 5].map(outcomes), [[0, 0, 0, 10], [0, 0, 10, 0], [10, 0, 0, 0]]);
}

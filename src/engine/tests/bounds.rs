//! Bounds and proved figures, against exact ones.

use num_bigint::BigUint;
use num_traits::{One, Signed, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Gambler, Listed, OUTCOMES, Way, any_chain, target};
use crate::engine::bounds::{BoundedArrivals, Cycle};
use crate::engine::forward::Arrivals;
use crate::engine::graph::GraphBuilder;
use crate::engine::{
    Distribution, Explorer, Game, Graph, Midgame, Outlook, Payoff, Payoffs, Step, Target, Unsolved,
    Value,
};
use crate::exact::{Budget, Fraction, Interval, TooLarge, approximate, fraction};
use crate::testing::{or_skip, run_with_floor, seeded};

type Figure = Result<Option<Value>, Unsolved>;

/// More states than [`any_chain`], and few ways out of them, so that sweeps alone do not settle it.
fn any_slow_chain() -> impl Strategy<Value = Listed> {
    (2..12usize).prop_flat_map(|states| {
        let exit = (0..OUTCOMES, Just(1));
        let step = (OUTCOMES..OUTCOMES + states, 1..200u32);
        let way =
            (prop_oneof![1 => exit, 5 => step], -3..4i64).prop_map(|((place, weight), reward)| {
                Way { target: target(place), weight: weight.into(), reward }
            });
        vec(vec(way, 2..5), states).prop_map(Listed::of_chance)
    })
}

fn any_payoffs() -> impl Strategy<Value = (Vec<Payoff>, Fraction)> {
    let number = || (-4..5i32, 1..4u32).prop_map(|(part, whole)| fraction(part, whole));
    let payoff = prop_oneof![
        12 => number().prop_map(Payoff::Worth),
        3 => Just(Payoff::Excluded),
        1 => Just(Payoff::NoValue),
    ];
    (vec(payoff, OUTCOMES), number())
}

fn assert_within_bounds(chain: &Graph, exact: &Arrivals) -> bool {
    let bounded = BoundedArrivals::new(chain, Midgame::default(), 3, &mut Budget::unlimited());
    let Ok(BoundedArrivals { by_outcome, never, .. }) = bounded else { return false };
    let share = |part| fraction(part, exact.denominator.clone());
    assert!(never.contains(&share(&exact.denominator - exact.moment(0))));
    assert_eq!(by_outcome.len(), exact.by_outcome.len());
    for (bounds, moments) in by_outcome.iter().zip(&exact.by_outcome) {
        assert_eq!(bounds[0] == Interval::ZERO, moments[0].is_zero());
        for (bounds, moment) in bounds.iter().zip(moments) {
            assert!(bounds.contains(&share(moment.clone())), "{bounds:?}");
        }
    }
    true
}

fn figures(outlook: &Outlook, payoffs: &Payoffs) -> [Figure; 5] {
    let budget = &mut Budget::unlimited();
    let counts = |outcome: usize| payoffs.by_outcome[outcome] != Payoff::Excluded;
    [
        outlook.never(budget).map(Some),
        outlook.chance(|outcome| outcome == 0, budget).map(Some),
        outlook.chance_given(|outcome| outcome == 1, counts, budget),
        outlook.mean(payoffs, budget),
        outlook.variance(payoffs, budget),
    ]
}

/// Checks that a figure is right or withheld, and says whether it was proved.
pub fn is_proved(found: &Figure, exact: &Figure) -> bool {
    match (found, exact) {
        (Ok(Some(Value::Proved(digits))), Ok(Some(Value::Exact(exact)))) => {
            assert!((digits.fraction() - exact).abs() <= digits.unit(), "{digits} for {exact}");
            return true;
        }
        (Err(Unsolved::TooLarge(TooLarge::Precision)), _) => {}
        _ => assert_eq!(found, exact),
    }
    false
}

/// The same game, which ends in outcome 0 after so many steps, with the count in its states.
fn with_clock(game: &Listed, steps: usize) -> Listed {
    let states = game.rows.len();
    let row = |(step, state): (usize, usize)| {
        let later = |way: &Way| match way.target {
            Target::State(_) if step + 1 == steps => Target::Outcome(0),
            Target::State(next) => Target::State((step + 1) * states + next),
            outcome @ Target::Outcome(_) => outcome,
        };
        game.rows[state].iter().map(|way| Way { target: later(way), ..way.clone() }).collect()
    };
    Listed::of_chance(
        (0..steps * states).map(|place| row((place / states, place % states))).collect(),
    )
}

#[test]
fn every_exact_moment_lies_within_its_bounds() {
    run_with_floor(192, 150, &prop_oneof![any_chain(), any_slow_chain()], |game| {
        let chain = Graph::of(&game);
        let exact = Budget::without_limit(|budget| Arrivals::from_state(&chain, 0, 3, budget));
        Ok(assert_within_bounds(&chain, &exact))
    });
}

#[test]
fn every_proved_figure_has_the_digits_of_the_exact_one() {
    let cases = (any_slow_chain(), any_payoffs(), -2..3i64);
    run_with_floor(128, 48, &cases, |(game, (by_outcome, per_reward), reward)| {
        let (chain, budget) = (Graph::of(&game), &mut Budget::unlimited());
        let payoffs = Payoffs::new(by_outcome, per_reward, budget).unwrap();
        let from = Midgame { state: chain.states() / 2, steps: 0, reward };
        let exact =
            figures(&Outlook::for_payoffs(&chain, from, &payoffs, 1, budget).unwrap(), &payoffs);
        let found = figures(&Outlook::within_bounds_from(&chain, from), &payoffs);
        Ok(found.iter().zip(&exact).filter(|(found, exact)| is_proved(found, exact)).count() >= 3)
    });
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_deadline_is_as_good_as_a_clock(mut game in any_slow_chain(), steps in 1..6usize, (by_outcome, per_reward) in any_payoffs()) {
        for row in &mut game.rows {
            let rest = 1_000u32 - row.iter().map(|way| &way.weight).sum::<BigUint>();
            row[0].weight += rest;
        }
        let last_move = |state: &usize, way| match game.play(state, way) {
            Step { next: Target::Outcome(outcome), reward } => (outcome, reward),
            step => (0, step.reward),
        };
        let budget = &mut Budget::unlimited();
        let chain = Explorer::new(&game, 0).explore_to_deadline(steps, last_move, budget).unwrap().graph;
        let clocked = Graph::of(&with_clock(&game, steps));
        prop_assert!(assert_within_bounds(&chain, &Arrivals::from_state(&clocked, 0, 3, budget).unwrap()));

        let payoffs = Payoffs::new(by_outcome, per_reward, budget).unwrap();
        let [found, expected] = [(&chain, 0), (&clocked, 2)]
            .map(|(chain, moments)| figures(&Outlook::new(chain, moments, budget).unwrap(), &payoffs));
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn guessed_means_are_close(game in any_slow_chain()) {
        let chain = or_skip(Some(Graph::of(&game)).filter(|chain| !chain.can_end().contains(&false)))?;
        let (mut cycle, mut gains) = (Cycle::default(), Vec::new());
        for state in 0..chain.states() {
            cycle.push_state(chain.transitions(state).map(|way| (way.target.state(), way.chance)));
            gains.push(chain.transitions(state).map(|way| way.chance.middle() * way.reward as f64).sum());
        }
        let exact = chain.means_by_state(|way| fraction(way.reward, 1)).unwrap();
        for (guess, mean) in cycle.guess_means(&gains, &mut Budget::unlimited()).unwrap().iter().zip(&exact) {
            prop_assert!((guess - approximate(mean)).abs() < 1e-9 * (1.0 + guess.abs()));
        }
    }
}

pub fn shown(figure: Figure) -> String {
    match figure {
        Ok(Some(Value::Proved(digits))) => digits.to_string(),
        Ok(Some(Value::Exact(value))) => format!("exactly {value}"),
        other => format!("{other:?}"),
    }
}

#[test]
fn a_slow_walk_is_proved() {
    let chain = Graph::of(&Gambler([1, 1], [4_000, -1_000])).map_rewards(i64::abs);
    let budget = &mut Budget::new(100.0);
    let outlook = Outlook::new(&chain, 2, budget).unwrap();
    let length = Payoffs::new(vec![Payoff::Worth(Fraction::zero()); 2], Fraction::one(), budget);
    // The length of a fair game for a against b has mean ab, and variance ab(a² + b² − 2)/3.
    let expected = ["exactly 0", "0.200000", "0.800000", "4000000", "2.26667e13"];
    assert_eq!(figures(&outlook, &length.unwrap()).map(shown), expected);
}

#[test]
fn a_chance_below_every_float_gets_no_digits() {
    // 1/(2^3000 + 1), where the exact solve is refused for the length of the cycle.
    let (chain, budget) = (Graph::of(&Gambler([1, 2], [3_000, -3_000])), &mut Budget::new(100.0));
    let outlook = Outlook::new(&chain, 0, budget).unwrap();
    assert_eq!(outlook.chance(|end| end == 0, budget), Err(TooLarge::Precision.into()));
    assert_eq!(shown(outlook.chance(|end| end == 1, budget).map(Some)), "1.00000");
}

#[test]
fn an_exact_try_that_cannot_finish_leaves_most_of_its_budget() {
    // Each of many steps is survived with a chance in new primes, so the fractions grow fast.
    let row = |state: usize| {
        let way = |target, weight: usize| Way { target, weight: weight.into(), reward: 0 };
        let onward = if state < 1_999 { Target::State(state + 1) } else { Target::Outcome(0) };
        vec![way(onward, 1_000_000 + 2 * state), way(Target::Outcome(1), 1)]
    };
    let chain = Graph::of(&Listed::of_chance((0..2_000).map(row).collect()));
    let budget = &mut Budget::new(8.0);
    let outlook = Outlook::new(&chain, 0, budget).unwrap();
    assert!(budget.left() > 4e6, "{}", budget.left());
    assert_eq!(shown(outlook.chance(|end| end == 0, budget).map(Some)), "0.998006");
    let refusal = Outlook::new(&chain, 0, &mut Budget::new(8.0).without_bounds()).err();
    assert_eq!(refusal, Some(TooLarge::Work));
}

#[test]
fn a_distribution_needs_no_steps_without_rewards_and_no_total_overflows() {
    let (chain, budget) = (Graph::of(&Gambler([1, 1], [2_000, -500])), &mut Budget::unlimited());
    let worths = || [7, 3].map(|worth| Payoff::Worth(fraction(worth, 1))).into();
    let payoffs = Payoffs::new(worths(), Fraction::zero(), budget).unwrap();
    let shares = Distribution::new(&chain, &payoffs, 1e-8).unwrap().shares;
    let shown = shares.iter().map(|share| format!("{} {:.6}", share.value, share.chance));
    assert!(shown.eq(["3 0.800000", "7 0.200000"]));

    let payoffs = Payoffs::new(worths(), Fraction::one(), budget).unwrap();
    for huge in [chain.map_rewards(|_| i64::MAX / 9), chain.map_rewards(|step| step * i64::MAX)] {
        assert!(Distribution::new(&huge, &payoffs, 1e-8).is_none());
    }
}

#[test]
fn a_lone_outcome_needs_no_solve_but_its_mean_reward_does() {
    let ways = [(0, 1u32), (OUTCOMES, 5)];
    let ways = ways.map(|(place, weight)| (target(place), BigUint::from(weight)));
    let mut builder = GraphBuilder::default();
    builder.push_state(ways.iter().map(|(target, weight)| (*target, weight, 1)), &6u32.into());
    let outlook = Outlook::new(&builder.finish(1), 0, &mut Budget::new(0.0)).unwrap();
    let budget = &mut Budget::unlimited();
    let rolls = Payoffs::new(vec![Payoff::Worth(Fraction::zero())], Fraction::one(), budget);
    assert_eq!(shown(outlook.mean(&rolls.unwrap(), budget)), "exactly 6");
}

//! Whole questions from the grammar, solved by the compiled rules and by the definition.

mod cycles;
mod generate;
mod printed;

use std::collections::BTreeMap;

use num_traits::{One, Zero};
use proptest::prelude::*;

use super::{
    AskEnding, Condition, Cue, Effort, History, Measure, Number, Operator, Phrase, Player,
    Question, Relation, SolvedQuestion, Stop,
};
use crate::chance::{Symbol, Urn, generator};
use crate::engine::{Unsolved, Value, Values};
use crate::exact::{Fraction, approximate, fraction};
use crate::testing::{or_skip, seeded};
pub use generate::any_question;

/// Each draw that can follow these, with its chance.
fn next_draws(question: &Question, draws: &[Symbol]) -> Vec<(Vec<Symbol>, Fraction)> {
    let weights = question.supply.weights_after(draws).unwrap();
    let total: u64 = weights.iter().sum();
    let next = |(symbol, weight)| ([draws, &[symbol]].concat(), fraction(weight, total));
    Urn::of(&weights).possible().map(next).collect()
}

fn holds(question: &Question, condition: &Condition, draws: &[Symbol]) -> bool {
    History::new(&question.supply.values(), draws).holds(condition)
}

fn is_over(question: &Question, draws: &[Symbol]) -> bool {
    Some(draws.len()) == question.longest_game()
        || question.until.as_ref().is_some_and(|until| holds(question, until, draws))
}

fn worth(question: &Question, draws: &[Symbol]) -> Option<Fraction> {
    match &question.find {
        Phrase::Number(number) => History::new(&question.supply.values(), draws).number(number),
        Phrase::Condition(condition) => {
            Some(fraction(u8::from(holds(question, condition, draws)), 1))
        }
    }
}

fn counts(question: &Question, draws: &[Symbol]) -> bool {
    question.given.as_ref().is_none_or(|given| holds(question, given, draws))
}

/// Every way to finish the game, with its chance.
fn every_game(question: &Question, draws: &[Symbol]) -> Vec<(Vec<Symbol>, Fraction)> {
    let finish = |(draws, chance): (Vec<Symbol>, Fraction)| {
        if is_over(question, &draws) {
            return vec![(draws, chance)];
        }
        every_game(question, &draws).into_iter().map(|(all, then)| (all, then * &chance)).collect()
    };
    next_draws(question, draws).into_iter().flat_map(finish).collect()
}

/// The chance of each value, and that the game counts.
fn values(question: &Question, draws: &[Symbol]) -> Result<BTreeMap<Fraction, Fraction>, Unsolved> {
    let mut values = BTreeMap::<Fraction, Fraction>::new();
    for (draws, chance) in
        every_game(question, draws).into_iter().filter(|game| counts(question, &game.0))
    {
        *values.entry(worth(question, &draws).ok_or(Unsolved::NoValue)?).or_default() += chance;
    }
    Ok(values)
}

/// The values of a game, and the variance.
fn odds_by_definition(
    question: &Question,
    draws: &[Symbol],
) -> Result<(Values, Option<Value>), Unsolved> {
    let values = values(question, draws)?;
    let counted: Fraction = values.values().sum();
    let moment = |order| {
        let sum: Fraction = values.iter().map(|(value, chance)| value.pow(order) * chance).sum();
        (!counted.is_zero()).then(|| sum / &counted)
    };
    let (mean, second) = (moment(1), moment(2));
    let variance =
        second.zip(mean.as_ref()).map(|(second, mean)| Value::Exact(second - mean * mean));
    Ok((
        Values {
            never: Fraction::zero().into(),
            counted: Value::Exact(counted),
            mean: mean.map(Value::Exact),
        },
        variance,
    ))
}

type Stops<'a> = &'a dyn Fn(&[Symbol]) -> bool;

/// The mean for one who draws again, and then stops when `choose` says so, or else when it is best.
fn going_on(question: &Question, draws: &[Symbol], choose: Option<Stops>) -> Option<Fraction> {
    let then = |(draws, chance): (Vec<Symbol>, Fraction)| {
        let held = worth(question, &draws)?;
        let result = match choose {
            _ if is_over(question, &draws) => held,
            Some(stops) if stops(&draws) => held,
            Some(_) => going_on(question, &draws, choose)?,
            None => going_on(question, &draws, None)?.max(held),
        };
        Some(result * chance)
    };
    next_draws(question, draws).into_iter().map(then).sum()
}

fn solve(question: &Question) -> Result<SolvedQuestion, Unsolved> {
    SolvedQuestion::new(question, Effort::FULL)
}

/// The same games, with the limit on the draws said as a condition, so that they have no deadline.
fn untimed(question: &Question) -> Question {
    let limit = Number::from(Measure::Flips)
        .is(Relation::AtLeast, Number::whole(question.most_draws.unwrap()));
    let until = Condition::Any(question.until.iter().cloned().chain([limit]).collect());
    Question { until: Some(until), most_draws: None, ..question.clone() }
}

fn by_rule() -> impl Strategy<Value = Question> {
    any_question().prop_map(|question| Question { stop: Stop::Rule, ..question })
}

fn by_choice() -> impl Strategy<Value = Question> {
    any_question().prop_map(|question| Question { stop: Stop::Best, given: None, ..question })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_rules_agree_with_the_definition_on_every_history(question in any_question()) {
        let game = question.compile();
        for (draws, _) in every_game(&question, &[]) {
            let mut standing = game.new_game();
            for length in 1..=draws.len() {
                game.play_on(&mut standing, draws[length - 1]);
                prop_assert_eq!(standing.is_over(), length == draws.len());
                if standing.is_over() || question.stop == Stop::Best {
                    let seen = &draws[..length];
                    let expected = match worth(&question, seen) {
                        _ if !counts(&question, seen) => AskEnding::Excluded,
                        Some(worth) => AskEnding::Worth(worth.into()),
                        None => AskEnding::NoValue,
                    };
                    prop_assert_eq!(&standing.held, &expected, "{}", question.as_rules());
                }
            }
        }
    }

    #[test]
    fn the_odds_are_those_of_every_game_listed(question in by_rule()) {
        let expected = odds_by_definition(&question, &[]);
        for question in [untimed(&question), question] {
            let found = solve(&question).map(|solved| (solved.solution.values.clone(), solved.variance().unwrap()));
            prop_assert_eq!(found, expected.clone());
        }
    }

    #[test]
    fn a_game_under_way_has_the_odds_of_its_endings(question in by_rule(), pick: prop::sample::Index) {
        let games = every_game(&question, &[]);
        let draws = &pick.get(&games).0;
        let so_far = &draws[..draws.len() / 2];
        let expected = odds_by_definition(&question, so_far).map(|(values, _)| values);
        prop_assert_eq!(question.values_after(so_far, Effort::FULL), expected.clone());
        for solved in [solve(&untimed(&question)), solve(&question)] {
            prop_assert_eq!(or_skip(solved.ok())?.values_after(so_far), expected.clone().ok());
        }
    }

    #[test]
    fn the_distribution_is_that_of_every_game_listed(question in by_rule()) {
        let values = or_skip(values(&question, &[]).ok())?;
        let counted: Fraction = values.values().sum();
        for question in [untimed(&question), question] {
            let solved = solve(&question).unwrap();
            let Some(found) = solved.distribution(&question) else {
                prop_assert!(values.is_empty());
                continue;
            };
            prop_assert_eq!(found.shares.len(), values.len());
            for (share, (value, chance)) in found.shares.iter().zip(&values) {
                prop_assert_eq!(&found.exact_value(share), value);
                prop_assert!((share.chance - approximate(&(chance / &counted))).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn the_best_stop_is_that_of_the_whole_tree_and_its_rule_earns_it(question in by_choice()) {
        let (solved, expected) = (solve(&question).ok(), going_on(&question, &[], None));
        prop_assert_eq!(solved.as_ref().and_then(|solved| solved.solution.values.exact_mean()), expected.as_ref());
        let solved = or_skip(solved)?;
        for (first, _) in next_draws(&question, &[]).iter().filter(|(first, _)| !is_over(&question, first)) {
            let worth = solved.values_after(first).and_then(|values| values.mean);
            prop_assert_eq!(worth, going_on(&question, first, None).map(Value::Exact));
        }
        let stages = or_skip(solved.stopping_rule(&question.supply))?;
        let stops = |draws: &[Symbol]| {
            let stage = stages.iter().find(|stage| stage.up_to == 0 || draws.len() <= stage.up_to).unwrap();
            match &stage.stop_on {
                Cue::Nothing => false,
                Cue::Anything => true,
                Cue::Last(symbols) => symbols.contains(draws.last().unwrap()),
                Cue::AtLeast(least) => worth(&question, draws).unwrap() >= *least,
                Cue::AtMost(most) => worth(&question, draws).unwrap() <= *most,
            }
        };
        prop_assert_eq!(going_on(&question, &[], Some(&stops)), expected);
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    /// With a cost on each draw, a limit that is far off hardly matters, and takes no policy iteration.
    #[test]
    fn policy_iteration_is_the_limit_of_backward_induction(question in by_choice()) {
        let Phrase::Number(prize) = question.find.clone() else { return or_skip(None) };
        let prize = prize.binary(Operator::Modulo, Number::whole(5));
        let find = Phrase::Number(prize.binary(Operator::Subtract, Measure::Flips.into()));
        let best = |most_draws| {
            let question = Question { most_draws, find: find.clone(), ..question.clone() };
            let game = question.compile();
            game.explore(&game.new_game(), Effort::GLANCE).ok()?;
            solve(&question).ok()?.solution.values.exact_mean().cloned()
        };
        let (endless, limited) = (or_skip(best(None))?, or_skip(best(Some(40)))?);
        prop_assert!(limited <= endless && endless - limited < fraction(1, 1_000));
    }

    #[test]
    fn both_simulators_come_near_the_exact_mean(question in any_question()) {
        const GAMES: u32 = 1_500;
        let question = untimed(&question);
        let exact = match question.stop {
            Stop::Rule => odds_by_definition(&question, &[]).ok()
                .filter(|(values, _)| values.counted.approximate() > 0.2)
                .and_then(|(values, _)| values.exact_mean().cloned()),
            Stop::Best => going_on(&question, &[], None),
        };
        let exact = or_skip(exact)?;
        let player = || Player::new(&question).unwrap();
        for player in [player(), player().with_table(&question)] {
            let sample = player.play(GAMES, &mut generator(1, 0));
            let error = 5.0 * sample.deviation().unwrap() / (sample.counted as f64).sqrt() + 0.02;
            prop_assert!((sample.mean().unwrap() - approximate(&exact)).abs() < error);
            prop_assert_eq!((sample.games, sample.unended), (GAMES.into(), 0));
        }
    }
}

#[test]
fn a_remainder_is_never_negative() {
    let remainder = |a, b| Operator::Modulo.apply(&fraction(a, 2), &fraction(b, 1));
    assert_eq!(
        [remainder(-2, 2), remainder(-2, -2)],
        [Some(Fraction::one()), Some(Fraction::one())]
    );
    assert_eq!([remainder(-1, 2), remainder(4, 0)], [Some(fraction(3, 2)), None]);
}

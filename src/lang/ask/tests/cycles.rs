//! Questions whose games can go round for ever, against an oracle that shares nothing with the
//! compiler or the engine.
//!
//! The oracle groups histories by a key that is written here by hand, reads every figure off one
//! history of each group by the definition, and solves by elimination on fractions.

use std::collections::BTreeSet;

use num_traits::{One, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{counts, is_over, next_draws, solve, worth};
use crate::chance::Symbol;
use crate::engine::{Value, Values};
use crate::exact::{Fraction, fraction};
use crate::lang::ask::{
    Condition, Draw, Measure, Number, Operator, Phrase, Question, Relation, Stop, Supply,
};
use crate::testing::{or_skip, seeded, solve_by_elimination, weighted};

/// A condition that needs only a bounded memory. Symbols go by their places.
#[derive(Clone, Debug)]
enum Clue {
    Pattern(Vec<usize>),
    LastIsFirst,
    Run(usize),
    Different(usize),
    /// The count of a symbol is a multiple of a number.
    Multiple(usize, usize),
    /// One of the first two symbols leads the other by so much. It is bounded only if it ends games.
    Lead(usize),
}

fn count_of(symbol: usize) -> Number {
    Measure::count_of(Symbol::new(symbol)).into()
}

impl Clue {
    fn condition(&self) -> Condition {
        let at_least = |number: Number, least| number.is(Relation::AtLeast, Number::whole(least));
        let draw = |draw| Number::from(Measure::Draw(draw));
        match *self {
            Self::Pattern(ref symbols) => Condition::Pattern(
                symbols.iter().map(|&symbol| Some(Symbol::new(symbol))).collect(),
            ),
            Self::LastIsFirst => draw(Draw::Last).is(Relation::Equal, draw(Draw::First)),
            Self::Run(length) => at_least(Measure::Run(None).into(), length),
            Self::Different(kinds) => at_least(Measure::Different.into(), kinds),
            Self::Multiple(symbol, of) => (count_of(symbol)
                .binary(Operator::Modulo, Number::whole(of)))
            .is(Relation::Equal, Number::whole(0)),
            Self::Lead(lead) => {
                let difference = count_of(0).binary(Operator::Subtract, count_of(1));
                at_least(Number::Abs(Box::new(difference)), lead)
            }
        }
    }

    /// Histories with the same key agree on the condition, now and after any further draws.
    fn key(&self, draws: &[usize]) -> Vec<usize> {
        let count = |symbol| draws.iter().filter(|&&drawn| drawn == symbol).count();
        let latest = |length| draws[draws.len().saturating_sub(length)..].to_vec();
        match *self {
            Self::Pattern(ref symbols)
                if draws.windows(symbols.len()).any(|seen| seen == symbols) =>
            {
                vec![usize::MAX]
            }
            Self::Pattern(ref symbols) => latest(symbols.len() - 1),
            Self::LastIsFirst => vec![draws[0], draws[draws.len() - 1]],
            Self::Run(length) => latest(length),
            Self::Different(_) => BTreeSet::from_iter(draws.to_vec()).into_iter().collect(),
            Self::Multiple(symbol, of) => vec![count(symbol) % of],
            Self::Lead(_) => vec![count(0).wrapping_sub(count(1))],
        }
    }
}

#[derive(Clone, Debug)]
struct Case {
    question: Question,
    /// All that the question is made of, but for running sums in what it asks.
    clues: Vec<Clue>,
}

fn any_clue(symbols: usize) -> impl Strategy<Value = Clue> {
    prop_oneof![
        3 => vec(0..symbols, 1..=3).prop_map(Clue::Pattern),
        1 => Just(Clue::LastIsFirst),
        1 => (2..=3usize).prop_map(Clue::Run),
        1 => (2..=3usize).prop_map(Clue::Different),
        1 => (0..symbols, 2..=3usize).prop_map(|(symbol, of)| Clue::Multiple(symbol, of)),
    ]
}

/// What is asked is a prize if some clue holds, and so much for each draw and each first symbol.
fn any_case(stop: Stop) -> impl Strategy<Value = Case> {
    let weights = prop_oneof![vec(1..4u64, 2), vec(1..3u64, 3)];
    let rates = if stop == Stop::Best { (-3..0, 0..1) } else { (-1..2, -1..3) };
    let parts = weights.prop_flat_map(move |weights| {
        let clue = || any_clue(weights.len());
        let until =
            (clue(), prop::option::of((clue(), 0..3)), prop::option::weighted(0.3, 2..4usize));
        (until, (clue(), 0..40, rates.clone()), prop::option::weighted(0.3, clue()), Just(weights))
    });
    parts.prop_map(move |((first, second, lead), (prized, prize, rates), given, weights)| {
        let (given, lead) = (given.filter(|_| stop == Stop::Rule), lead.map(Clue::Lead));
        let until = match second.as_ref().map(|(clue, joint)| (clue.condition(), joint)) {
            None => first.condition(),
            Some((other, 0)) => Condition::Any(vec![first.condition(), other]),
            Some((other, 1)) => Condition::All(vec![first.condition(), other]),
            Some((other, _)) => {
                Condition::All(vec![first.condition(), Condition::Not(other.into())])
            }
        };
        let constant = |whole: i32| Number::Constant(fraction(whole, 1));
        let times = |number: Number, rate| number.binary(Operator::Multiply, constant(rate));
        let find = Number::If(prized.condition().into(), [prize, 0].map(constant).into())
            .binary(Operator::Add, times(Measure::Flips.into(), rates.0))
            .binary(Operator::Add, times(count_of(0), rates.1));
        let question = Question {
            supply: Supply::endless(weighted(&weights)),
            until: Some(Condition::Any(lead.iter().map(Clue::condition).chain([until]).collect())),
            most_draws: None,
            find: Phrase::Number(find),
            given: given.as_ref().map(Clue::condition),
            stop,
        };
        let clues = [Some(first), second.map(|(clue, _)| clue), lead, Some(prized), given];
        Case { question, clues: clues.into_iter().flatten().collect() }
    })
}

/// One draw from a history.
struct NextDraw {
    chance: Fraction,
    /// How much it changes what is asked.
    gain: Fraction,
    /// The place of the next history, or else whether the game, now over, counts.
    next: Result<usize, bool>,
}

impl Case {
    /// A history for each key with the draws from it, if they are few and lead round in a cycle.
    fn histories(&self) -> Option<Vec<(Vec<Symbol>, Vec<NextDraw>)>> {
        const MOST: usize = 14;
        let question = &self.question;
        let (mut found, mut keys, mut listed) = (vec![Vec::new()], vec![Vec::new()], Vec::new());
        while let Some(history) = found.get(listed.len()).cloned().filter(|_| found.len() <= MOST) {
            let held =
                if history.is_empty() { Fraction::zero() } else { worth(question, &history)? };
            let mut onward = Vec::new();
            for (draws, chance) in next_draws(question, &history) {
                let places: Vec<usize> = draws.iter().map(|symbol| symbol.index()).collect();
                let key: Vec<_> = self.clues.iter().map(|clue| clue.key(&places)).collect();
                let gain = worth(question, &draws)? - &held;
                let next = if is_over(question, &draws) {
                    Err(counts(question, &draws))
                } else {
                    Ok(keys.iter().position(|known| *known == key).unwrap_or_else(|| {
                        keys.push(key);
                        found.push(draws);
                        keys.len() - 1
                    }))
                };
                onward.push(NextDraw { chance, gain, next });
            }
            listed.push((history, onward));
        }
        // With no cycle, no walk has as many steps as there are histories.
        let step = |places: BTreeSet<usize>, _| {
            let onward = places.iter().flat_map(|&place| &listed[place].1);
            onward.filter_map(|draw| draw.next.ok()).collect()
        };
        let is_whole = listed.len() == found.len();
        (is_whole && !(0..listed.len()).fold(BTreeSet::from([0]), step).is_empty())
            .then_some(listed)
    }
}

/// From each history, the mean of the sum of `gain` over the draws to come.
fn sums(
    histories: &[(Vec<Symbol>, Vec<NextDraw>)],
    gain: impl Fn(&NextDraw) -> Fraction,
) -> Vec<Fraction> {
    let mut chances = vec![vec![Fraction::zero(); histories.len()]; histories.len()];
    let mut gains = vec![Fraction::zero(); histories.len()];
    for (place, (_, onward)) in histories.iter().enumerate() {
        for draw in onward {
            gains[place] += &draw.chance * gain(draw);
            if let Ok(next) = draw.next {
                chances[place][next] += &draw.chance;
            }
        }
    }
    solve_by_elimination(&chances, &gains)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn games_with_cycles_have_the_oracles_values(case in any_case(Stop::Rule)) {
        let histories = or_skip(case.histories())?;
        let indicator = |is_so: bool| fraction(u8::from(is_so), 1);
        let ends = sums(&histories, |draw| indicator(draw.next.is_err()));
        let counted = sums(&histories, |draw| indicator(draw.next == Err(true)));
        let then_counts = |draw: &NextDraw| draw.next.map_or_else(indicator, |next| counted[next].clone());
        let first = sums(&histories, |draw| &draw.gain * then_counts(draw));
        let second = sums(&histories, |draw| {
            let then_gains = draw.next.map_or(Fraction::zero(), |next| &first[next] + &first[next]);
            &draw.gain * (&draw.gain * then_counts(draw) + then_gains)
        });
        let given_counted = |sums: &[Fraction], place: usize| {
            (!counted[place].is_zero()).then(|| &sums[place] / &counted[place])
        };

        let solved = solve(&case.question).unwrap();
        for (place, (history, _)) in histories.iter().enumerate() {
            let held = if place == 0 { Fraction::zero() } else { worth(&case.question, history).unwrap() };
            let expected = Values {
                never: (Fraction::one() - &ends[place]).into(),
                counted: counted[place].clone().into(),
                mean: given_counted(&first, place).map(|to_come| Value::Exact(held + to_come)),
            };
            prop_assert_eq!(solved.values_after(history), Some(expected));
        }
        let moments = given_counted(&second, 0).zip(given_counted(&first, 0));
        prop_assert_eq!(solved.variance(), Ok(moments.map(|(second, mean)| Value::Exact(second - mean.pow(2)))));
    }

    /// Each draw costs something, so Bellman's equation has only the one solution.
    #[test]
    fn the_best_stop_in_a_cycle_meets_bellmans_equation(case in any_case(Stop::Best)) {
        let (histories, question) = (or_skip(case.histories())?, &case.question);
        let solved = solve(question).unwrap();
        let going_on = |draws: &[Symbol]| solved.values_after(draws).unwrap().exact_mean().unwrap().clone();
        for (history, _) in &histories {
            let best = |(draws, chance): (Vec<Symbol>, Fraction)| {
                let held = worth(question, &draws).unwrap();
                chance * if is_over(question, &draws) { held } else { held.max(going_on(&draws)) }
            };
            prop_assert_eq!(going_on(history), next_draws(question, history).into_iter().map(best).sum());
        }
    }
}

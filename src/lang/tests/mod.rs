//! Generated games, solved from their text and also by a naive interpreter that shares no more
//! with the solver than the parser.

mod following;
mod formula;
mod generate;
mod interpreter;
mod listing;
mod reckoning;
mod value;

use num_traits::{Signed, Zero};
use proptest::prelude::*;

use self::generate::any_game;
use self::listing::{Node, State, list_states, times_paid};
use self::reckoning::{Goal, Moments, Spread, spread};
use super::rules::Rules;
use super::solve::{Figure, QuestionAnswer, SolvedRules, solve};
use crate::engine::Value;
use crate::exact::{Budget, Fraction, fraction};
use crate::testing::run_with_floor;

/// Enough for any game that can be listed, and little for those that have no end of states.
const MILLISECONDS: f64 = 15.0;

fn chance_of(spread: &Spread, is_wanted: impl Fn(&Node) -> bool) -> Fraction {
    spread.iter().filter(|(node, _)| is_wanted(node)).map(|(_, games)| &games.0[0]).sum()
}

fn is_over(node: &Node) -> bool {
    matches!(node, Node::Over(..))
}

fn share(part: Fraction, whole: &Fraction) -> Option<Fraction> {
    (!whole.is_zero()).then(|| part / whole)
}

/// The mean and the variance of a question, if any game counts.
fn mean_and_variance(rules: &Rules, spread: &Spread, question: usize) -> Option<[Fraction; 2]> {
    let times = times_paid(&rules.questions[question]);
    let (mut sum, mut squares) = (Fraction::zero(), Fraction::zero());
    for (node, Moments([chance, paid, paid_squared])) in spread {
        let Node::Over(_, answers) = node else { continue };
        let (answer, paid) = (&answers[question], paid * &times);
        sum += chance * answer + &paid;
        squares += answer * (chance * answer + paid * fraction(2, 1)) + paid_squared * times.pow(2);
    }
    let counted = chance_of(spread, is_over);
    let mean = share(sum, &counted)?;
    Some([mean.clone(), squares / counted - mean.pow(2)])
}

/// Whether a figure is this one, to as many digits as it claims.
fn agrees(figure: &Figure, expected: &Fraction) -> bool {
    lies_within(figure, expected, expected) && figure.is_ok()
}

fn lies_within(figure: &Figure, low: &Fraction, high: &Fraction) -> bool {
    match figure {
        Ok(Value::Exact(value)) => low <= value && value <= high,
        Ok(Value::Proved(digits)) => {
            let value = digits.fraction();
            (value.clone().clamp(low.clone(), high.clone()) - value).abs() <= digits.unit()
        }
        Ok(Value::Infinite) => false,
        Err(_) => true,
    }
}

/// The first figure that is not what these games come to, with what it should be.
fn disagreement(rules: &Rules, solved: &SolvedRules, spread: &Spread) -> Option<String> {
    let answers = &solved.answers;
    let allowed = chance_of(spread, |node| *node != Node::Excluded);
    let result = |is_wanted: &dyn Fn(&Node) -> bool| share(chance_of(spread, is_wanted), &allowed);
    let won_by =
        |player| result(&|node| matches!(node, Node::Over(winner, _) if *winner == player));
    let mut pairs = vec![
        ("counted", Some(answers.counted.clone()), Some(chance_of(spread, is_over))),
        (
            "value",
            answers.value.clone(),
            answers.value.as_ref().map(|_| Goal(rules).of_spread(spread)),
        ),
    ];
    if !allowed.is_zero() {
        pairs.push(("never", Some(answers.never.clone()), result(&|node| *node == Node::Never)));
        pairs.push(("tie", Some(answers.tie.clone()), won_by(0)));
        let wins = (1..).zip(&answers.wins);
        pairs.extend(wins.map(|(player, wins)| ("win", Some(wins.clone()), won_by(player))));
    }
    for (place, answer) in answers.questions.iter().enumerate() {
        let [mean, variance] = match mean_and_variance(rules, spread, place) {
            Some(both) => both.map(Some),
            None => [None, None],
        };
        if let Some(value) = Goal(rules).contested(place, spread) {
            pairs.push(("aim", answer.mean.clone(), Some(value)));
            continue;
        }
        pairs.push(("mean", answer.mean.clone(), mean));
        if !answer.is_chance {
            pairs.push(("variance", solved.variance(place, &mut Budget::unlimited()), variance));
        }
    }
    pairs.into_iter().find_map(|(name, figure, expected)| match (&figure, &expected) {
        (Some(figure), Some(expected)) if agrees(figure, expected) => None,
        (None, None) => None,
        _ => Some(format!("{name} is {figure:?}, and should be {expected:?}")),
    })
}

/// Of a game that was listed only in part, each chance must lie within what the rest could make it.
fn check_bounds(solved: &SolvedRules, spread: &Spread) -> bool {
    let (unknown, counted) =
        (chance_of(spread, |node| *node == Node::Unknown), chance_of(spread, is_over));
    let most = &counted + &unknown;
    let is_within = |(place, answer): (usize, &QuestionAnswer)| {
        let holds = chance_of(
            spread,
            |node| matches!(node, Node::Over(_, answers) if !answers[place].is_zero()),
        );
        let mean = answer.mean.as_ref().filter(|_| answer.is_chance);
        mean.is_none_or(|mean| lies_within(mean, &(&holds / &most), &((&holds + &unknown) / &most)))
    };
    lies_within(&solved.answers.counted, &counted, &most)
        && solved.answers.questions.iter().enumerate().all(is_within)
}

fn reaches(states: &[State], node: &Node) -> bool {
    states.iter().flat_map(|state| &state.edges).any(|edge| edge.to == *node)
}

/// Says whether there were figures to compare. A fault must be met by both or by neither.
fn check(text: &str) -> Result<bool, TestCaseError> {
    let Ok(rules) = Rules::read(text) else { return Ok(false) };
    let Some(states) = list_states(&rules) else { return Ok(false) };
    let is_whole = !reaches(&states, &Node::Unknown);
    let budget = &mut if is_whole { Budget::unlimited() } else { Budget::new(MILLISECONDS) };
    let solved =
        match (solve(&rules, &rules.defaults(), budget, &|_| ()), reaches(&states, &Node::Fault)) {
            (Ok(solved), false) => solved,
            (Err(refused), false) if is_whole => {
                return Err(TestCaseError::fail(format!("{refused:?} in\n{text}")));
            }
            (Ok(_), true) => {
                return Err(TestCaseError::fail(format!("a fault was missed in\n{text}")));
            }
            (Err(_), _) => return Ok(false),
        };
    let played_by = |plan: Vec<usize>| spread(&states, &plan).map(|spread| vec![spread]);
    let spreads = if states.iter().all(|state| state.chooser.is_none()) {
        played_by(vec![0; states.len()])
    } else if !is_whole {
        None
    } else if let Some(best) = Goal(&rules).best_options(&states) {
        if states[1].chooser.is_some() {
            prop_assert_eq!(solved.answers.best_moves.len(), best[1].len(), "in\n{}", text);
        }
        played_by(best.iter().map(|options| options.first().copied().unwrap_or(0)).collect())
    } else {
        Goal(&rules).best_spreads(&states)
    };
    let Some(spreads) = spreads else { return Ok(false) };
    if !is_whole {
        prop_assert!(check_bounds(&solved, &spreads[0]), "{:?} in\n{}", solved.answers, text);
        return Ok(solved.answers.counted.is_ok());
    }
    if spreads.is_empty() {
        prop_assert!(solved.best_play().is_none(), "no strategy ends\n{}", text);
        return Ok(false);
    }
    let wrong: Option<Vec<String>> =
        spreads.iter().map(|spread| disagreement(&rules, &solved, spread)).collect();
    prop_assert!(wrong.is_none(), "{:?} in\n{}", wrong, text);
    Ok(true)
}

#[test]
fn generated_games_are_solved_as_by_listing_them() {
    let kinds = [
        ("$short", 40, 22),
        ("$cyclic", 16, 8),
        ("$unbounded", 3, 1),
        ("$decided", 20, 11),
        ("$looping", 20, 12),
    ];
    for (kind, cases, floor) in kinds {
        run_with_floor(cases, floor, &any_game(kind), |text| check(&text));
    }
}

//! Formulas in a setting, against the solver at one value of it.

use proptest::prelude::*;

use super::generate::any_game;
use super::{MILLISECONDS, agrees};
use crate::exact::{Budget, fraction};
use crate::lang::formula::ParametricRules;
use crate::lang::rules::Rules;
use crate::lang::solve::solve;
use crate::testing::{or_skip, run_with_floor};

#[test]
fn formulas_agree_with_the_solver() {
    let games = (prop_oneof![any_game("$short"), any_game("$cyclic")], 1..100);
    run_with_floor(50, 20, &games, |(text, percent)| {
        let text = text.replace("coin = ", "coin(p) = ").replace("(1/3)", "(1 - p * p / 2)");
        let text =
            format!("let p = {percent}%\n{}", text.replace(" d2", " (if chance(p) then 1 else 2)"));
        let rules = or_skip(Rules::parse(&text).ok())?;
        let (values, budget) = (rules.defaults(), &mut Budget::new(10.0 * MILLISECONDS));
        let Ok(Some(game)) = ParametricRules::new(&rules, &values, 0, budget) else {
            return Ok(false);
        };
        let budget = &mut Budget::unlimited();
        let answers = solve(&rules, &values, budget, &|_| {}).ok().unwrap().answers;
        let mut pairs = vec![(game.chance_of(None, budget), Some(answers.never))];
        for (winner, win) in (1..).zip(answers.wins) {
            pairs.push((game.chance_of(Some(winner), budget), Some(win)));
        }
        for (question, answer) in answers.questions.into_iter().enumerate() {
            pairs.push((game.answer(question, budget), answer.mean));
        }
        for (formula, figure) in pairs {
            let value = formula.unwrap().map(|formula| formula.at(&fraction(percent, 100)));
            match (value, figure.filter(Result::is_ok)) {
                (Some(value), Some(figure)) => prop_assert!(agrees(&figure, &value), "{text}"),
                (value, figure) => prop_assert!(value.is_none() && figure.is_none(), "{text}"),
            }
        }
        Ok(true)
    });
}

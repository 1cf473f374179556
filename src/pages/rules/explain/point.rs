//! A game's figures at one point of a sweep.

use super::{BEST_MOVE, best_move, why_unsolved};
use crate::engine::{Unsolved, Value};
use crate::exact::{Budget, TooLarge};
use crate::lang::rules::{Aim, Rules};
use crate::lang::solve::Figure;
use crate::pages::rules::asked::Asked;
use crate::pages::rules::place::with_line;
use crate::pages::rules::solved::{Setup, SolvedSetup};
use crate::present::document::{Answer, Colour};
use crate::present::number::quantity;
use crate::present::point::{Point, Reading};

/// The solution is not kept, so that it never displaces that of the page's own game.
pub fn point(Setup { text, values }: &Setup, budget: &mut Budget) -> Point {
    let solved = Rules::read(text).map_err(Into::into);
    let solved = match solved.and_then(|rules| SolvedSetup::new(rules, values, budget, &|_| {})) {
        Ok(solved) => solved,
        Err(refused) => return Point::gap(with_line(refused.diagnostic, text).message),
    };
    let (rules, answers, mut figures) =
        (&solved.rules, &solved.game.answers, solved.figures.clone());
    let aim = rules.questions.iter().position(|question| question.aim != Aim::Find);
    figures.sort_by_key(|(asked, _)| {
        (aim.is_none() || asked.question() != aim, *asked == Asked::Never)
    });
    let mut readings: Vec<Reading> = figures.iter().filter_map(|it| reading(rules, it)).collect();
    let best = best_move(answers);
    readings.extend(
        best.map(|best| Reading::new(BEST_MOVE, "Best first move".to_owned(), &best, false)),
    );

    let mut shown = figures.iter().filter(|(asked, _)| *asked != Asked::Never);
    let gap = match shown.find_map(|(_, figure)| figure.as_ref().err()) {
        Some(Unsolved::TooLarge(TooLarge::Work | TooLarge::Moves)) => Point::too_large().gap,
        Some(&unsolved) => Some(why_unsolved(unsolved)),
        None => {
            let is_empty = answers.questions.iter().any(|answer| answer.mean.is_none());
            is_empty.then(|| "No game counts.".to_owned())
        }
    };
    Point::new(readings, gap)
}

fn reading(rules: &Rules, (asked, figure): &(Asked, Figure)) -> Option<Reading> {
    let answer = match figure.as_ref().ok()? {
        Value::Exact(mean) => Answer::custom(mean, quantity(mean)),
        value => Answer::quantity(value),
    };
    let outcome = match asked {
        Asked::Win(player) => Some(Colour::Player(*player)),
        Asked::Tie => Some(Colour::Muted),
        _ => None,
    };
    let reading = Reading::new(&asked.name(), asked.label(rules), &answer, asked.is_chance());
    Some(Reading { outcome, is_trivial: asked.goes_without_saying(figure), ..reading })
}

//! When to stop, in every position that a game can come to.

use std::rc::Rc;

use super::memory::Describer;
use super::{figure, subject};
use crate::explain::best_play::{BestPlay, SolvedGame, WorthColumn};
use crate::jobs::kept::derived;
use crate::lang::ask::Question;
use crate::pages::ask::solved::solved;
use crate::present::document::text;

/// `None` if the question has no solution.
pub fn best_stop(question: &Question) -> Option<Rc<BestPlay>> {
    let solved = solved(question).ok()?;
    let game = SolvedGame {
        machine: &solved.game.machine,
        explored: &solved.explored,
        solution: &solved.solution,
        is_even_handed: false,
        players: &[],
    };
    let earned = solved.game.has_reward();
    let earned = earned.then_some(", leaving out what has already been counted towards it");
    let mean = (!question.is_chance()).then_some("the mean of ");
    let meaning = text!(
        "A position’s worth is {mean}{asked} with the best stop from there{earned}.",
        mean,
        asked = subject(question),
        earned
    );
    let (asked, kept) = (question.clone(), Rc::clone(&solved));
    let of_state = move |state| {
        Some(figure(&asked, &kept.solution.strategy.as_ref()?.brief_worth(state, None)?))
    };
    let worth = WorthColumn {
        heading: "Worth",
        meaning,
        is_own_chance: false,
        of_state: Box::new(of_state),
    };
    Some(derived(|| BestPlay::new(game, &Describer::new(question, &solved), worth)))
}

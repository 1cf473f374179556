//! The best way to play, in the words of the rules themselves.

#[cfg(test)]
mod tests;

use std::rc::Rc;

use super::why_unsolved;
use crate::engine::{Side, Turn, Unsolved};
use crate::explain::best_play::{BestPlay, SolvedGame, Wording, WorthColumn};
use crate::jobs::kept::derived;
use crate::lang::cap::Cap;
use crate::lang::machine::Reading;
use crate::lang::rules::Aim;
use crate::link::shortened;
use crate::pages::rules::place::line_number;
use crate::pages::rules::play::Whereabouts;
use crate::pages::rules::solved::{Setup, SolvedSetup, solved};
use crate::present::best_play::{Guide, Map, Slice};
use crate::present::document::{Answer, Block, Table, text};

pub fn guides((setup, here): &(Setup, Option<Whereabouts>)) -> Vec<Guide> {
    let here = here.as_ref().map(|here| (here.choice, &here.readings[..]));
    match best_play(setup) {
        Some(best_play) => best_play.guides(here),
        None if solved(setup).is_err() => Vec::new(),
        None => vec![Guide::without_map("No best play to show".to_owned(), every_position(setup))],
    }
}

pub fn map((setup, slice): &(Setup, Slice)) -> Option<Map> {
    best_play(setup)?.map(slice)
}

/// The table, or why best play is not known. A game with no choices has neither.
pub fn every_position(setup: &Setup) -> Vec<Block> {
    if let Some(best_play) = best_play(setup) {
        return best_play.every_position();
    }
    let Some(solved) = solved(setup).ok().filter(|solved| solved.rules.has_choices) else {
        return Vec::new();
    };
    let why = match (&solved.game.explored, &solved.game.answers.never) {
        (Some(explored), _) if !explored.graph.has_choices() => "No game comes to a choice.".into(),
        (_, Err(why)) => why_unsolved(*why),
        (_, Ok(_)) => why_unsolved(Unsolved::NoBestPlay),
    };
    vec![Block::Paragraph(why.into())]
}

pub fn sole_rule(setup: &Setup) -> Option<String> {
    best_play(setup)?.sole_rule()
}

pub fn strategy(setup: &Setup) -> Option<Table> {
    Some(best_play(setup)?.strategy())
}

/// `None` if the game has no choices, or if its best play is not known.
fn best_play(setup: &Setup) -> Option<Rc<BestPlay>> {
    let solved = solved(setup).ok()?;
    let SolvedSetup { rules, game, .. } = &*solved;
    let subject = SolvedGame {
        machine: &game.machine,
        explored: game.explored.as_ref()?,
        solution: game.best_play()?,
        is_even_handed: rules.questions.iter().all(|question| question.aim == Aim::Find),
        players: &rules.players,
    };
    Some(derived(|| BestPlay::new(subject, &*solved, worth(&solved))))
}

fn worth(solved: &Rc<SolvedSetup>) -> WorthColumn {
    let SolvedSetup { rules, game, .. } = &**solved;
    let aim = rules.questions.iter().enumerate().find(|(_, question)| question.aim != Aim::Find);
    let is_chance = aim.is_none_or(|(place, _)| game.answers.questions[place].is_chance);
    let (heading, meaning) = if let Some((place, question)) = aim {
        let asked = shortened(&question.source, 60);
        let figure = if is_chance { "chance that" } else { "mean of" };
        let earned = game.machine.program.earns(place);
        let earned = earned.then_some(", leaving out what has already been counted towards it");
        (
            "Worth",
            text!(
                "A position’s worth is the {figure} “{asked}” with best play from there{earned}.",
                earned
            ),
        )
    } else {
        let may_tie = rules.can_tie || game.best_play().is_some_and(|best| best.graph.has_cycle());
        let tie = (may_tie && rules.seats() > 1)
            .then_some(" A tie, or play that never ends, counts half.");
        (
            "Chance to win",
            text!("The chance is the chooser’s, with best play from there.{tie}", tie),
        )
    };
    let (aim, solved) = (aim.map(|(_, question)| question.aim), Rc::clone(solved));
    let of_state = move |state| {
        let solution = solved.game.best_play()?;
        let taken_from = match (aim, solution.graph.turn(state)) {
            (Some(Aim::Minimise), _) => Some(0),
            (None, Turn::Player(Side::Second)) => Some(1),
            _ => None,
        };
        let worth = &solution.strategy.as_ref()?.brief_worth(state, taken_from)?;
        Some(if is_chance { Answer::percent(worth) } else { Answer::quantity(worth) })
    };
    WorthColumn { heading, meaning, is_own_chance: aim.is_none(), of_state: Box::new(of_state) }
}

impl Wording for SolvedSetup {
    fn name(&self, name: &str, _: Option<&Cap>) -> String {
        let is_rounds = |name: &str| name.starts_with("repeat ") && name.ends_with("(to go)");
        let counted_loops = self.game.machine.program.names.iter().filter(|name| is_rounds(name));
        if is_rounds(name) && counted_loops.count() == 1 { "rounds after this" } else { name }
            .into()
    }

    fn value(&self, _: &Reading) -> Option<String> {
        None
    }

    fn count(&self, list: &str, item: &str) -> String {
        format!("the number of {item} in {list}")
    }

    fn line(&self, byte: usize) -> usize {
        line_number(&self.rules.text, byte)
    }
}

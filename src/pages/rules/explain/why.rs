//! How large the game is, what its states remember, and how it was solved.

use indexmap::IndexSet;

use crate::lang::solve::SolvedRules;
use crate::pages::rules::solved::{Setup, solved};
use crate::present::document::{Block, Text, text};
use crate::present::words::{STATE, listed};

pub fn why(setup: &Setup) -> Vec<Block> {
    let Ok(solved) = solved(setup) else { return Vec::new() };
    let (rules, game) = (&solved.rules, &solved.game);
    let story = (!rules.story.is_empty()).then(|| Block::Paragraph(rules.story.as_str().into()));

    let graph = game.explored.as_ref().map(|explored| &explored.graph);
    let states = STATE.counted(game.states().unwrap_or(0) as u64);
    let step = if rules.has_choices { "throw or choice" } else { "throw" };
    let size = match graph {
        Some(graph) if graph.frontier().is_none() => text!("The game has {states}."),
        Some(_) => text!("The game was followed through {states}, and all beyond them is bounded."),
        None => text!("The game has too many states to follow them all."),
    };
    let memory = match &remembered(game)[..] {
        [] => text!("A state is the moment before a {step}, and remembers only its line."),
        names => text!(
            "A state is the moment before a {step}, and remembers its line and at most {names}.",
            names = listed(names)
        ),
    };
    let method = graph.filter(|graph| graph.states() > 1 || graph.has_deadline()).map(|graph| match (rules.has_choices, graph.has_cycle()) {
        _ if graph.has_deadline() => "The ways to be in each state are counted round by round, so no state holds the rounds to go.",
        (true, false) => "Working back from the end, each choice takes the option that is worth most to its chooser.",
        (true, true) => "A state can come round again, so a way of playing is improved until no choice can be bettered.",
        (false, false) => "No state comes twice, so each is worked out from those that can follow it.",
        (false, true) => "A state can come round again, so each has an equation, and they are solved together.",
    });
    let reasons = Block::Paragraph(Text::sentences([size, memory, method.into()]));
    story.into_iter().chain([reasons]).collect()
}

/// Each name that some state may hold.
fn remembered(game: &SolvedRules) -> Vec<String> {
    let program = &game.machine.program;
    let slots = program.pauses.iter().flat_map(|pause| &pause.live);
    let has_deadline = game.explored.as_ref().is_some_and(|explored| explored.graph.has_deadline());
    let slots = slots.filter(|&&slot| !(has_deadline && Some(slot) == program.clock));
    let names: IndexSet<&String> = slots.map(|slot| &program.names[slot.0]).collect();
    names.into_iter().map(|name| format!("“{name}”")).collect()
}

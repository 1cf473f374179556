//! The states of a small game of chance, and their equations.

use num_traits::{One, Zero};

use crate::engine::{Target, Transition, Value};
use crate::exact::{Fraction, fraction};
use crate::explain::{Explainer, Unknown, UnknownKind};
use crate::lang::datum::Datum;
use crate::lang::machine::{Ending, Finish, Reading};
use crate::pages::rules::asked::written;
use crate::pages::rules::place::line_number;
use crate::pages::rules::solved::{Setup, SolvedSetup, solved};
use crate::present::document::{Block, Text, text};

const MOST_STATES: usize = 30;
/// More would make equations that nobody could read.
const MOST_TRANSITIONS: usize = 2_000;
const MOST_BITS: u64 = 256;

pub fn working(setup: &Setup) -> Vec<Block> {
    solved(setup).ok().and_then(|solved| equations(&solved)).unwrap_or_default()
}

/// They are those of the first question, or else of the first player's chance.
fn equations(solved: &SolvedSetup) -> Option<Vec<Block>> {
    let SolvedSetup { rules, game, .. } = solved;
    let explored =
        game.explored.as_ref().filter(|explored| explored.states.len() <= MOST_STATES)?;
    let question = game.answers.questions.first().and_then(|_| game.chain_for(0));
    let (chain, states) = question.map_or(&explored.graph, |(chain, _)| chain).contracted(0);
    let is_whole = !explored.graph.has_deadline() && chain.frontier().is_none();
    let is_one_throw = chain.states() == 1 && !chain.has_cycle();
    let is_small = chain.each_transition().count() <= MOST_TRANSITIONS
        && (0..chain.states()).all(|state| chain.total(state).bits() <= MOST_BITS)
        && question.is_none_or(|(_, payoffs)| payoffs.scale.bits() <= MOST_BITS);
    let is_asked = question.is_some() || rules.can_be_won;
    if rules.has_choices || is_one_throw || !(is_whole && is_small && is_asked) {
        return None;
    }

    let explainer = Explainer::new(&chain, (0..states.len()).map(|it| it.to_string()).collect());
    let chance_of = |letter, holds: &dyn Fn(&Finish) -> bool| {
        let gain = |way: Transition| match way.target {
            Target::Outcome(outcome) => match &explored.outcomes[outcome] {
                Ending::Over(finish) => fraction(u8::from(holds(finish)), 1),
                Ending::Excluded | Ending::Fault(_) => Fraction::zero(),
            },
            Target::State(_) => Fraction::zero(),
        };
        explainer.solve(letter, UnknownKind::Chance, gain).ok()
    };
    let counted = chance_of("c", &|_| true)?;
    let counts: Vec<&Fraction> = counted.values.iter().filter_map(Value::exact).collect();
    let (asked, meaning) = match question {
        None => {
            let winner = rules.players.first().map_or("you win".into(), |it| format!("{it} wins"));
            (chance_of("p", &|finish| finish.winner == 1)?, format!("the chance that {winner}"))
        }
        Some(_) if game.answers.questions[0].is_chance => (
            chance_of("p", &|finish| finish.answers[0] == Datum::Truth(true))?,
            format!("the chance that “{}” holds", written(rules, 0)),
        ),
        Some((_, payoffs)) => {
            let gain = |way: Transition| match way.target {
                Target::State(next) => payoffs.earned(way.reward) * counts[next],
                Target::Outcome(outcome) => (payoffs.scaled(outcome, way.reward))
                    .map_or_else(Fraction::zero, |worth| fraction(worth, payoffs.scale.clone())),
            };
            let part = if payoffs.has_rewards() { "what is still to be added to " } else { "" };
            let meaning = format!("the mean of {part}“{}”", written(rules, 0));
            (explainer.solve("m", UnknownKind::Mean, gain).ok()?, meaning)
        }
    };

    let letter = asked.letter;
    let (lead, unknowns): (Text, Vec<&Unknown>) = if counts.iter().all(|count| count.is_one()) {
        (
            text!("From each state, let {letter} be {meaning}. The answer is {letter}₀."),
            vec![&asked],
        )
    } else {
        let lead = text!(
            "From each state, let c be the chance that the game ends and counts, and {letter} be {meaning}, taking 0 for any other game. Among the games that count, that makes {letter}₀ divided by c₀."
        );
        (lead, vec![&counted, &asked])
    };
    let places = states.iter().map(|&state| Some(describe(solved, state)?.into()));
    let mut columns = vec![("Where the game stands", places.collect::<Option<_>>()?)];
    columns.extend(unknowns.iter().map(|unknown| (unknown.letter, unknown.cells())));
    let table = Block::Table(explainer.table("The states", &columns));
    let equations = unknowns.iter().flat_map(|unknown| explainer.equations(unknown));
    Some([Block::Paragraph(lead), table].into_iter().chain(equations).collect())
}

/// `line 7: point = 4`.
fn describe(SolvedSetup { rules, game, .. }: &SolvedSetup, state: usize) -> Option<String> {
    let (explored, program) = (game.explored.as_ref()?, &game.machine.program);
    let position = explored.state(state);
    let pause = game.machine.pause(position);
    if pause.event.slot().is_none() {
        return Some("the start".to_owned());
    }
    // One position stands for both players' states, which are numbered side by side.
    let mirrored = program.mirror.filter(|_| explored.graph.is_mirrored());
    let reading = |reading: Reading| match mirrored {
        Some(mover) if program.names[mover.0] == reading.name => {
            let is_first = (reading.value == Datum::whole(1)) == state.is_multiple_of(2);
            format!("{} to move", rules.players[usize::from(!is_first)])
        }
        _ => reading.to_string(),
    };
    let line = format!("line {}", line_number(&rules.text, pause.span.range().start));
    let readings = game.machine.readings(position).into_iter().map(reading);
    Some([line].into_iter().chain(readings).collect::<Vec<_>>().join(", "))
}

//! One equation for each state, and their solution.

use num_traits::One;

use super::first_finish::first_finish;
use super::solved::{Solved, what_a_state_is};
use crate::exact::{Extended, Target, Transition, fraction};
use crate::games::race::Race;
use crate::present::document::{Answer, Block, Math, Text, player_name, text};
use crate::present::number::is_short;
use crate::present::words::Vocabulary;

const MOST_EQUATIONS: usize = 12;
const MOST_TERMS: usize = 9;
/// How many stand for the rest when there are more.
const SAMPLE: usize = 4;

pub fn equations(race: &Race) -> Vec<Block> {
    let mut blocks = match Solved::new(race) {
        Ok(solved) => system(&solved),
        Err(why_not) => {
            let method = text!(
                "Each state’s figure is the average of those that can come next, which gives one \
                 equation for each."
            );
            let method = Text::sentences([what_a_state_is(race).into(), method]);
            vec![Block::Paragraph(method), Block::Note(why_not)]
        }
    };
    if race.lanes() == race.players() {
        blocks.extend(first_finish(race));
    }
    blocks
}

fn system(solved: &Solved) -> Vec<Block> {
    if solved.values[0] == Extended::Infinite {
        return vec![Block::Paragraph(text!(
            "The pattern has a symbol that never comes up, so the wait is endless from every state."
        ))];
    }
    let (count, flip) = (solved.count(), Vocabulary::of(&solved.race.source).flip);
    let rule = match solved.favourite.map(player_name) {
        Some(name) => format!(
            "It is the average over the next {flip}, counting 1 if {name} wins and 0 for other \
             endings."
        ),
        None => format!("It is 1 for the next {flip}, plus the average of what is then left."),
    };
    let lead = text!(
        "{state} Write {x} for {meaning} from a state. {rule}",
        state = what_a_state_is(solved.race),
        x = Math::name("x"),
        meaning = solved.meaning()
    );
    let mut blocks = vec![Block::Paragraph(lead)];
    let mut states = solved.in_order();
    states.truncate(if count > MOST_EQUATIONS { SAMPLE } else { count });
    let (shown, can_end) = (states.len(), solved.working.chain.can_end());
    blocks.extend(
        states.iter().map(|&state| Block::Formula(equation(solved, state, can_end[state]))),
    );
    if states.iter().any(|&state| !can_end[state]) {
        blocks.push(Block::Note(text!(
            "Where the game can no longer end, nobody wins, so the chance is 0."
        )));
    }
    if shown < count {
        blocks.push(Block::Note(text!(
            "The other {count} equations are made in the same way.",
            count = (count - shown).to_string()
        )));
    }
    blocks.push(Block::Paragraph(text!("Solved together, they give:")));
    blocks.push(Block::List(states.iter().map(|&state| value(solved, state)).collect()));
    if shown < count {
        blocks.push(Block::Details {
            summary: "The whole solution".to_owned(),
            blocks: vec![Block::Table(solved.table())],
        });
    }
    blocks
}

fn unknown(solved: &Solved, state: usize) -> Math {
    // As a number, a name of one letter stays upright like the others.
    Math::name("x").subscript(Math::Number(solved.name(state)))
}

fn value(solved: &Solved, state: usize) -> Text {
    let answer = match &solved.values[state] {
        Extended::Finite(chance) if solved.favourite.is_some() && !is_short(chance) => {
            Answer::percent(chance)
        }
        Extended::Finite(value) if is_short(value) => Answer::custom(value, value.to_string()),
        value => Answer::quantity(value),
    };
    let joint = if answer.is_marked() { "\u{A0}" } else { "\u{A0}=\u{A0}" };
    text!("{unknown}{joint}{answer}", unknown = unknown(solved, state), answer)
}

fn equation(solved: &Solved, state: usize, can_end: bool) -> Math {
    let chain = &solved.working.chain;
    let term = |Transition { target, weight, .. }: &Transition| {
        let chance = fraction(weight.clone(), chain.totals[state].clone());
        match *target {
            Target::State(next) if chance.is_one() => Some(unknown(solved, next)),
            Target::State(next) => {
                Some(Math::Row(vec![Math::fraction(&chance), unknown(solved, next)]))
            }
            Target::Outcome(outcome) => {
                (solved.favourite == Some(outcome)).then(|| Math::fraction(&chance))
            }
        }
    };
    let this_flip = solved.favourite.is_none().then(|| Math::number(1));
    let mut transitions: Vec<&Transition> =
        chain.transitions[state].iter().filter(|_| can_end).collect();
    transitions.sort_by_key(|transition| match transition.target {
        Target::State(next) => (false, solved.progress(next)),
        Target::Outcome(_) => (true, Vec::new()),
    });
    let mut terms: Vec<Math> =
        this_flip.into_iter().chain(transitions.into_iter().filter_map(term)).collect();
    if terms.len() > MOST_TERMS {
        terms.splice(SAMPLE..terms.len() - 1, [Math::Operator('⋯')]);
    }
    let mut terms = terms.into_iter();
    let mut row = vec![
        unknown(solved, state),
        Math::Operator('='),
        terms.next().unwrap_or_else(|| Math::number(0)),
    ];
    row.extend(terms.flat_map(|term| [Math::Operator('+'), term]));
    Math::Row(row)
}

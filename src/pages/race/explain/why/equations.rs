//! One equation for each state, and their solution.

use num_traits::{One, Zero};

use super::solved::{Solved, what_a_state_is};
use crate::engine::{Target, Transition, Value};
use crate::exact::{Equation, Fraction, Rewrite, fraction, substitute};
use crate::games::race::Race;
use crate::pages::race::explain::step;
use crate::present::document::{Answer, Block, Math, Text, player_name, text};
use crate::present::number::is_short;

const MOST_EQUATIONS: usize = 12;
const MOST_TERMS: usize = 9;
/// How many stand for the rest when there are more.
const SAMPLE: usize = 4;
/// Up to this many are solved by hand.
const MOST_BY_HAND: usize = 5;

pub fn equations(race: &Race) -> Vec<Block> {
    Solved::new(race).as_ref().map(system).unwrap_or_default()
}

fn system(solved: &Solved) -> Vec<Block> {
    let (count, flip) = (solved.count(), step(solved.race));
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
    let given: Vec<Equation> =
        states.iter().map(|&state| equation(solved, state, can_end[state])).collect();
    blocks.extend(given.iter().map(|equation| formula(solved, equation)));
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
    if (2..=MOST_BY_HAND).contains(&count) {
        blocks.extend(substitute(given).iter().flat_map(|step| by_hand(solved, step)));
        blocks.push(Block::Paragraph(text!("Working back from there gives every state:")));
    } else {
        blocks.push(Block::Paragraph(text!("The solution is:")));
    }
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
        Value::Exact(chance) if solved.favourite.is_some() && !is_short(chance) => {
            Answer::percent(chance)
        }
        Value::Exact(value) if is_short(value) => Answer::custom(value, value.to_string()),
        value => Answer::quantity(value),
    };
    let joint = if answer.is_marked() { "\u{A0}" } else { "\u{A0}=\u{A0}" };
    text!("{unknown}{joint}{answer}", unknown = unknown(solved, state), answer)
}

pub(super) fn equation(solved: &Solved, state: usize, can_end: bool) -> Equation {
    let chain = &solved.working.chain;
    let this_flip = fraction(u8::from(solved.favourite.is_none()), 1);
    let factors = vec![Fraction::zero(); solved.count()];
    let mut equation = Equation { unknown: state, factors, constant: this_flip };
    for Transition { target, weight, .. } in chain.transitions(state).filter(|_| can_end) {
        let chance = fraction(weight.clone(), chain.total(state).clone());
        match target {
            Target::State(next) => equation.factors[next] += chance,
            Target::Outcome(won) if solved.favourite == Some(won) => equation.constant += chance,
            Target::Outcome(_) => {}
        }
    }
    equation
}

fn formula(solved: &Solved, Equation { unknown: own, factors, constant }: &Equation) -> Block {
    let term = |state: usize| match &factors[state] {
        factor if factor.is_zero() => None,
        factor if factor.is_one() => Some(unknown(solved, state)),
        factor => Some(Math::Row(vec![Math::fraction(factor), unknown(solved, state)])),
    };
    let constant = (!constant.is_zero()).then(|| Math::fraction(constant));
    let mut terms: Vec<Math> =
        constant.into_iter().chain(solved.in_order().into_iter().filter_map(term)).collect();
    if terms.len() > MOST_TERMS {
        terms.splice(SAMPLE..terms.len() - 1, [Math::Operator('⋯')]);
    }
    Block::Formula(Math::equation([unknown(solved, *own), Math::sum(terms)]))
}

fn by_hand(solved: &Solved, step: &Rewrite) -> [Block; 2] {
    let (action, result) = match step {
        Rewrite::Gathered(result) => {
            let own = unknown(solved, result.unknown);
            (text!("{own} stands on both sides. Gather it on the left, and divide:", own), result)
        }
        Rewrite::Replaced(known, result) => {
            let (known, own) = (unknown(solved, *known), unknown(solved, result.unknown));
            (text!("Put {known} into the equation for {own}:", known, own), result)
        }
    };
    [Block::Paragraph(action), formula(solved, result)]
}

//! The states of a small question, and its equations with their solution.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::states::describe;
use super::subject;
use super::why::STATE;
use crate::engine::{Graph, Target, Transition};
use crate::exact::Fraction;
use crate::games::ask::{Effort, Ending, Question, SolvedQuestion, Stop};
use crate::pages::ask::language::Nouns;
use crate::present::document::{Answer, Block, Math, SectionContent, Table, Text, text};

const MOST_STATES: usize = 30;

/// It has no blocks if the question is too large.
pub fn working(question: &Question) -> SectionContent {
    let explain = |model: SolvedQuestion| {
        let (model, chain) = (&model, model.solution.chain());
        let blocks =
            (chain.states() <= MOST_STATES).then(|| blocks(question, model, chain)).flatten();
        let subtitle = format!("{}, with the equations", STATE.counted(chain.states() as u64));
        SectionContent { subtitle, blocks: blocks.unwrap_or_default() }
    };
    SolvedQuestion::new(question, Effort::BRIEF).map(explain).unwrap_or_default()
}

/// Unknowns, one for each state, that each equal a constant plus multiples of the others.
struct System {
    letter: &'static str,
    constants: Vec<Fraction>,
    solution: Vec<Fraction>,
}

fn blocks(question: &Question, model: &SolvedQuestion, chain: &Graph) -> Option<Vec<Block>> {
    let draw = Nouns::of(&question.supply).draw;
    if model.rules.time_limit.is_some() {
        let lead = text!(
            "Let w be the chance of being in each state, which is 1 for state 0 at the start. Each {draw} turns it into w′, and the last is judged by the question."
        );
        let table = table(question, model, &[]);
        return Some(
            [Block::Paragraph(lead), table].into_iter().chain(recurrences(model, chain)).collect(),
        );
    }
    let worth = |ending: usize| model.rules.worth(&model.endings[ending], 0);
    let counted = solve(chain, "c", &|way| match way.target {
        Target::Outcome(ending) if matches!(model.endings[ending], Ending::Worth(_)) => {
            Fraction::one()
        }
        _ => Fraction::zero(),
    })?;
    let letter = if question.is_chance() { "p" } else { "m" };
    let asked = solve(chain, letter, &|way| {
        let reward = &model.rules.per_reward * BigInt::from(way.reward);
        match way.target {
            Target::State(next) => reward * &counted.solution[next],
            Target::Outcome(ending) => worth(ending).map_or_else(Fraction::zero, |it| it + reward),
        }
    })?;
    let meaning = match (question.is_chance(), model.rules.has_reward()) {
        (true, _) => "the chance that it happens".to_owned(),
        (_, true) if question.asks_length() => {
            format!("the mean number of {} still to come", draw.many)
        }
        (_, true) => format!("the mean of what is still to be added to {}", subject(question)),
        (_, false) => format!("the mean of {}", subject(question)),
    };
    let best = if question.stop == Stop::Best {
        ", when you draw and then stop at the best time"
    } else {
        ""
    };
    let (lead, systems) = if counted.solution.iter().all(One::is_one) {
        (
            text!("From each state, let {letter} be {meaning}{best}. The game starts in state 0."),
            vec![asked],
        )
    } else {
        let lead = text!(
            "From each state, let c be the chance that the game ends and counts. Let {letter} be {meaning}, with 0 for a game that does not count. The game starts in state 0, so the answer is {letter}₀ divided by c₀."
        );
        (lead, vec![counted, asked])
    };
    let equations = systems
        .iter()
        .flat_map(|system| (0..chain.states()).map(|state| equation(chain, system, state)));
    Some(
        [Block::Paragraph(lead), table(question, model, &systems)]
            .into_iter()
            .chain(equations)
            .collect(),
    )
}

/// Each step `gains` so much, and then whatever its state is worth.
fn solve(
    chain: &Graph,
    letter: &'static str,
    gains: &dyn Fn(Transition) -> Fraction,
) -> Option<System> {
    let weighted = |way: Transition| gains(way) * BigInt::from(way.weight.clone());
    let constant = |state| {
        let sum: Fraction = chain.transitions(state).map(weighted).sum();
        sum / BigInt::from(chain.total(state).clone())
    };
    let (constants, solution) =
        ((0..chain.states()).map(constant).collect(), chain.means_by_state(gains).ok()?);
    Some(System { letter, constants, solution })
}

fn unknown(letter: &str, state: usize) -> Math {
    Math::name(letter).subscript(Math::number(state))
}

fn multiple(factor: &Fraction, of: Math) -> Option<Math> {
    (!factor.is_zero())
        .then(|| if factor.is_one() { of } else { Math::Row(vec![Math::fraction(factor), of]) })
}

fn equation(chain: &Graph, system: &System, state: usize) -> Block {
    let constant = &system.constants[state];
    let signed = || {
        if constant.is_negative() {
            Math::Row(vec![Math::Operator('−'), Math::fraction(&-constant)])
        } else {
            Math::fraction(constant)
        }
    };
    let terms = (0..chain.states()).filter_map(|next| {
        multiple(&chain.chance(state, Target::State(next)), unknown(system.letter, next))
    });
    let right = Math::sum((!constant.is_zero()).then(signed).into_iter().chain(terms));
    Block::Formula(Math::equation([unknown(system.letter, state), right]))
}

fn recurrences(model: &SolvedQuestion, chain: &Graph) -> Vec<Block> {
    let recurrence = |state: usize| {
        let terms = (0..model.states.len()).filter_map(|from| {
            multiple(&chain.chance(from, Target::State(state)), unknown("w", from))
        });
        Block::Formula(Math::equation([unknown("w′", state), Math::sum(terms)]))
    };
    (0..chain.states()).map(recurrence).collect()
}

fn table(question: &Question, model: &SolvedQuestion, systems: &[System]) -> Block {
    let row = |(state, memory)| {
        let values = systems
            .iter()
            .map(|system: &System| Text::from(Answer::quantity(&system.solution[state])));
        [Text::from(format!("{state}")), describe(question, &model.rules, memory).into()]
            .into_iter()
            .chain(values)
            .collect()
    };
    let columns: Vec<&str> = ["State", "What it remembers"]
        .into_iter()
        .chain(systems.iter().map(|it| it.letter))
        .collect();
    Block::Table(Table::new(
        "The states",
        &columns,
        model.states.iter().enumerate().map(row).collect(),
    ))
}

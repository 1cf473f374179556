//! Why the answer is what it is: in a few sentences, and then state by state.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::memory::Describer;
use super::{COLOUR, subject};
use crate::engine::{Graph, Payoff, Target, Value};
use crate::exact::{Fraction, fraction};
use crate::explain::diagram::{Node, NodeStyle};
use crate::explain::{Explainer, Unknown, UnknownKind, exits_by_symbol};
use crate::lang::ask::{Question, SolvedQuestion, Stop};
use crate::pages::ask::language::Nouns;
use crate::pages::ask::solved::solved;
use crate::present::document::{Block, Chart, Colour, Math, SectionContent, Text, text};
use crate::present::words::STATE;

pub fn why(question: &Question) -> Vec<Block> {
    let Ok(solved) = solved(question) else { return from_some_states(question) };
    let (graph, count) = (&solved.solution.graph, solved.states());
    let (draw, states) = (Nouns::of(&question.supply).draw, STATE.counted(count as u64));
    let (things, mut blocks) = (Describer::new(question, &solved).remembered(), Vec::new());
    match &things[..] {
        [only] if count > 1 => blocks.push(Block::Paragraph(text!(
            "All that has to be remembered is {only}. That makes {states}."
        ))),
        [_, _, ..] if count > 1 => {
            blocks.push(Block::Paragraph(text!(
                "Only this has to be remembered, which makes {states}:"
            )));
            blocks.push(Block::List(things.iter().map(|thing| thing.as_str().into()).collect()));
        }
        _ => blocks.push(Block::Paragraph(text!(
            "Nothing has to be remembered: while the game lasts, each {draw} is a fresh start."
        ))),
    }
    if let Some(waits) = stages(question, graph) {
        let whole: Fraction = waits.iter().sum();
        blocks.push(Block::Paragraph(text!("Each state is a wait. If a {draw} ends it with chance p, it takes 1/p {draws} on average. Add them:", draws = draw.many)));
        blocks.push(Block::Formula(Math::equation([
            Math::sum(waits.iter().map(Math::fraction)),
            Math::fraction(&whole),
        ])));
        return blocks;
    }
    let reward = solved.game.has_reward().then(|| {
        text!(
            "Each {draw} adds its own part to {subject}, so that can be summed along the way.",
            subject = subject(question)
        )
    });
    let method = match (question.stop, graph.has_cycle()) {
        (Stop::Best, false) => text!(
            "Work back from the end: in each state, take the better of stopping and of what going on is worth."
        ),
        (Stop::Best, true) => text!(
            "Begin with “always stop”, and go on wherever that proves better, until nothing changes."
        ),
        _ if graph.has_deadline() => {
            text!("The ways to be in each state are then counted, {draw} by {draw}.")
        }
        (Stop::Rule, false) => {
            text!("No state comes twice, so each is worked out from those that can follow it.")
        }
        (Stop::Rule, true) => text!(
            "A state can come round again, so each has an equation, and they are solved together."
        ),
    };
    blocks.push(Block::Paragraph(Text::sentences([reward.into(), method])));
    blocks
}

/// Only a chance can have an answer with no solution.
fn from_some_states(question: &Question) -> Vec<Block> {
    let said = text!(
        "The states are too many to list, so the likeliest are followed until the games that are \
         left could not change the digits, whichever way they went."
    );
    question.is_chance().then_some(Block::Paragraph(said)).into_iter().collect()
}

/// The mean wait in each state, if the game is one of a few waits in turn, and asks for its length.
fn stages(question: &Question, chain: &Graph) -> Option<Vec<Fraction>> {
    const MOST_STAGES: usize = 10;
    let applies = question.asks_length() && question.given.is_none() && question.may_not_end();
    if !applies || !(2..=MOST_STAGES).contains(&chain.states()) {
        return None;
    }
    let wait = |state: usize| {
        let is_last = state + 1 == chain.states();
        let mut onward = BigUint::ZERO;
        for way in chain.transitions(state) {
            match way.target {
                Target::State(next) if next == state => {}
                Target::State(next) if next == state + 1 => onward += way.weight,
                Target::Outcome(_) if is_last => onward += way.weight,
                _ => return None,
            }
        }
        (onward != BigUint::ZERO).then(|| fraction(chain.total(state).clone(), onward))
    };
    (0..chain.states()).map(wait).collect()
}

/// The states of a small question, drawn and listed, and their equations. For any other question
/// it has no blocks.
pub fn working(question: &Question) -> SectionContent {
    const MOST_STATES: usize = 30;
    /// Worths with a longer common denominator make equations that nobody could read.
    const MOST_BITS: u64 = 4_096;
    let is_small = |solved: &SolvedQuestion| {
        solved.states() <= MOST_STATES && solved.solution.payoffs.scale.bits() <= MOST_BITS
    };
    let Some(solved) = solved(question).ok().filter(|solved| is_small(solved)) else {
        return SectionContent::default();
    };
    let (chain, numbers) = solved.solution.chain().contracted(0);
    let (count, describer) = (numbers.len(), Describer::new(question, &solved));
    let states = QuestionStates {
        question,
        solved: &solved,
        explainer: Explainer::new(&chain, (0..count).map(|state| state.to_string()).collect()),
        memories: numbers.iter().map(|&state| describer.describe(state)).collect(),
        chain,
        numbers,
    };
    SectionContent {
        subtitle: format!("{}, with the equations", STATE.counted(count as u64)),
        blocks: states.blocks().unwrap_or_default(),
    }
}

/// A small question's states, named by their numbers.
struct QuestionStates<'a> {
    question: &'a Question,
    solved: &'a SolvedQuestion,
    /// The states that wait for a draw, as far as best play can meet them.
    chain: Graph,
    /// The number of each in the solution.
    numbers: Vec<usize>,
    explainer: Explainer,
    /// What each state remembers, in words.
    memories: Vec<String>,
}

impl QuestionStates<'_> {
    fn blocks(&self) -> Option<Vec<Block>> {
        let explainer = &self.explainer;
        let (lead, unknowns, equations) = if self.solved.solution.graph.has_deadline() {
            let lead = text!(
                "Let w be the chance of being in each state, which is 1 for state 0 at the start. \
                 Each {draw} turns it into w′, and the last is judged by the question.",
                draw = Nouns::of(&self.question.supply).draw.one
            );
            (lead, Vec::new(), explainer.recurrences())
        } else {
            let (lead, unknowns) = self.unknowns()?;
            let equations =
                unknowns.iter().flat_map(|unknown| explainer.equations(unknown)).collect();
            (lead, unknowns, equations)
        };
        let memories = self.memories.iter().map(|memory| memory.as_str().into()).collect();
        let mut columns = vec![("What it remembers", memories)];
        columns.extend(unknowns.iter().map(|unknown| (unknown.letter, unknown.cells())));

        let mut blocks = vec![Block::Paragraph(lead)];
        blocks.extend(self.diagram(unknowns.last()).map(Block::Chart));
        blocks.push(Block::Table(explainer.table("The states", &columns)));
        Some([blocks, equations].concat())
    }

    /// The words that bring in the unknowns, and those: the chance that a game counts, unless every
    /// game does, and then what is asked.
    fn unknowns(&self) -> Option<(Text, Vec<Unknown>)> {
        let (question, solved) = (self.question, self.solved);
        let counted = self
            .explainer
            .solve("c", UnknownKind::Chance, |way| match way.target {
                Target::Outcome(ending) if matches!(solved.endings[ending], Payoff::Worth(_)) => {
                    Fraction::one()
                }
                _ => Fraction::zero(),
            })
            .ok()?;
        let counts: Vec<&Fraction> = counted.values.iter().filter_map(Value::exact).collect();
        let letter = if question.is_chance() { "p" } else { "m" };
        let asked = self
            .explainer
            .solve(letter, self.kind(), |way| match way.target {
                Target::State(next) => &solved.per_reward * BigInt::from(way.reward) * counts[next],
                Target::Outcome(ending) => solved.worth(ending, way.reward).unwrap_or_default(),
            })
            .ok()?;
        let meaning = match (question.is_chance(), solved.game.has_reward()) {
            (true, _) => "the chance that it happens".to_owned(),
            (_, true) if question.asks_length() => {
                format!(
                    "the mean number of {} still to come",
                    Nouns::of(&question.supply).draw.many
                )
            }
            (_, true) => format!("the mean of what is still to be added to {}", subject(question)),
            (_, false) => format!("the mean of {}", subject(question)),
        };
        if counts.into_iter().all(One::is_one) {
            let best = (question.stop == Stop::Best)
                .then_some(", when you draw and then stop at the best time");
            let unmet = (self.numbers.len() < solved.states())
                .then_some(" Only the states that such play can meet are listed.");
            let lead = text!(
                "From each state, let {letter} be {meaning}{best}. The game starts in state 0.{unmet}",
                best,
                unmet
            );
            return Some((lead, vec![asked]));
        }
        let lead = text!(
            "From each state, let c be the chance that the game ends and counts. Let {letter} be \
             {meaning}, with 0 for a game that does not count. The game starts in state 0, so the \
             answer is {letter}₀ divided by c₀."
        );
        Some((lead, vec![counted, asked]))
    }

    fn kind(&self) -> UnknownKind {
        if self.question.is_chance() { UnknownKind::Chance } else { UnknownKind::Mean }
    }

    /// `None` if it would be too crowded to read.
    fn diagram(&self, asked: Option<&Unknown>) -> Option<Chart> {
        /// Past this, it is not worth laying out to see.
        const MOST_TRANSITIONS: usize = 400;
        if self.chain.each_transition().count() > MOST_TRANSITIONS {
            return None;
        }
        let by_symbol = self.exits_by_symbol();
        let exits = |state: usize| match &by_symbol {
            Some(exits) => exits[state].clone(),
            None => self.explainer.exits_by_chance(state),
        };
        let (diagram, _) = self.explainer.diagram(|target| self.node(target, asked), exits);
        let draw = Nouns::of(&self.question.supply).draw;
        let boxes = if let Some(asked) = asked {
            text!("Each box shows {letter} from there", letter = Math::name(asked.letter))
        } else {
            text!("Each box is a state")
        };
        let arrows = if by_symbol.is_some() { "what comes up on" } else { "the chance of" };
        let caption = text!(
            "{boxes}, and each arrow gives {arrows} one {draw}. The first box is state 0.",
            boxes
        );
        let data = diagram.arrow_table("The ways between the states", |node| &node.title);
        Some(Chart { drawing: diagram.draw_if_clear()?, caption, data })
    }

    /// Each state's arrows, if they can be named by their symbols. They cannot where a state stands
    /// for all that are like it, or where the chance of a symbol changes.
    fn exits_by_symbol(&self) -> Option<Vec<Vec<(Target, String)>>> {
        let (solved, supply) = (self.solved, &self.question.supply);
        if solved.game.renames() || supply.is_bag() {
            return None;
        }
        let exits = |&state: &usize| {
            let exits =
                exits_by_symbol(supply.source(), |symbol| match solved.follow(state, symbol)? {
                    Target::State(next) => {
                        self.numbers.iter().position(|&it| it == next).map(Target::State)
                    }
                    outcome @ Target::Outcome(_) => Some(outcome),
                })?;
            exits.into_iter().map(|(target, label)| Some((target?, label))).collect()
        };
        self.numbers.iter().map(exits).collect()
    }

    fn node(&self, target: Target, asked: Option<&Unknown>) -> Node {
        /// Boxes are all as wide as the widest.
        const LONGEST_TITLE: usize = 14;
        match target {
            Target::State(state) => {
                let fits = self.memories.iter().all(|words| words.chars().count() <= LONGEST_TITLE);
                let number = format!("state {state}");
                let value = asked.map(|asked| asked.brief(state));
                if fits && self.memories.len() > 1 {
                    Node::new(
                        self.memories[state].clone(),
                        value.unwrap_or(number),
                        NodeStyle::Plain,
                    )
                } else {
                    Node::new(number, value.unwrap_or_default(), NodeStyle::Plain)
                }
            }
            Target::Outcome(ending) => {
                let worth = self.solved.worth(ending, 0);
                let (title, colour) = match &worth {
                    None => ("Left out", Colour::Muted),
                    Some(_) if !self.question.is_chance() => ("End", COLOUR),
                    Some(chance) if chance.is_one() => ("Happens", COLOUR),
                    Some(_) => ("Does not", Colour::Muted),
                };
                let detail = self.kind().brief(&worth.unwrap_or_default());
                Node::new(title.to_owned(), detail, NodeStyle::Solid(colour))
            }
        }
    }
}

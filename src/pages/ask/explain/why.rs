//! Why the answer is what it is, in a few sentences.

use num_bigint::BigUint;

use super::states::remembered;
use super::subject;
use crate::engine::{Graph, Target};
use crate::exact::{Fraction, fraction};
use crate::games::ask::{Effort, Question, Rules, Stop};
use crate::pages::ask::language::Nouns;
use crate::present::document::{Block, Math, Text, text};
use crate::present::words::Noun;

pub const STATE: Noun = Noun::new("state", "states");

pub fn why(question: &Question) -> Vec<Block> {
    let rules = question.rules();
    let explored = rules.explore(&rules.new_game(), Effort::FULL);
    explored.map(|explored| explain(question, &rules, &explored.graph)).unwrap_or_default()
}

fn explain(question: &Question, rules: &Rules, chain: &Graph) -> Vec<Block> {
    let (draw, states) =
        (Nouns::of(&question.supply).draw, STATE.counted(chain.choices().start as u64));
    let (things, mut blocks) = (remembered(question, rules), Vec::new());
    match &things[..] {
        [only] if chain.choices().start > 1 => blocks.push(Block::Paragraph(text!(
            "All that has to be remembered is {only}. That makes {states}."
        ))),
        [_, _, ..] if chain.choices().start > 1 => {
            blocks.push(Block::Paragraph(text!(
                "Only this has to be remembered, which makes {states}:"
            )));
            blocks.push(Block::List(things.iter().map(|thing| thing.as_str().into()).collect()));
        }
        _ => blocks.push(Block::Paragraph(text!(
            "Nothing has to be remembered: while the game lasts, each {draw} is a fresh start."
        ))),
    }
    if let Some(waits) = stages(question, chain) {
        let whole: Fraction = waits.iter().sum();
        blocks.push(Block::Paragraph(text!("Each state is a wait. If a {draw} ends it with chance p, it takes 1/p {draws} on average. Add them:", draws = draw.many)));
        blocks.push(Block::Formula(Math::equation([
            Math::sum(waits.iter().map(Math::fraction)),
            Math::fraction(&whole),
        ])));
        return blocks;
    }
    let reward = rules.has_reward().then(|| {
        text!(
            "Each {draw} adds its own part to {subject}, so that can be summed along the way.",
            subject = subject(question)
        )
    });
    let method = match (question.stop, chain.has_cycle()) {
        (Stop::Best, false) => text!(
            "Work back from the end: in each state, take the better of stopping and of what going on is worth."
        ),
        (Stop::Best, true) => text!(
            "Begin with “always stop”, and go on wherever that proves better, until nothing changes."
        ),
        _ if rules.time_limit.is_some() => {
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

/// The mean wait in each state, if the game is one of a few waits in turn, and asks for its length.
fn stages(question: &Question, chain: &Graph) -> Option<Vec<Fraction>> {
    const MOST_STAGES: usize = 10;
    let applies = question.asks_length() && question.given.is_none() && question.may_not_end();
    (applies && (2..=MOST_STAGES).contains(&chain.states())).then_some(())?;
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

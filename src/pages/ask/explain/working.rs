//! Why the answer is what it is: in a few sentences, and then state by state.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, Zero};

use super::{COLOUR, subject};
use crate::chance::Symbol;
use crate::engine::{Graph, Target, Value};
use crate::exact::{Fraction, fraction};
use crate::explain::diagram::{Node, NodeStyle};
use crate::explain::{Explainer, Unknown, UnknownKind, exits_by_symbol};
use crate::lang::ask::{
    AskEnding, AskRules, Measure, Memory, Number, Operator, PatternMatcher, Question, Register,
    SolvedQuestion, Stop, SymbolCounts, Tracker,
};
use crate::link::values::grouped;
use crate::pages::ask::language::{English, Nouns, Writer};
use crate::pages::ask::solved::solved;
use crate::present::document::{Block, Chart, Colour, Math, SectionContent, Text, text};
use crate::present::words::{Noun, listed};

const STATE: Noun = Noun::new("state", "states");

pub fn why(question: &Question) -> Vec<Block> {
    let Ok(solved) = solved(question) else { return from_some_states(question) };
    let (rules, graph, count) = (&solved.rules, &solved.solution.graph, solved.states.len());
    let (draw, states) = (Nouns::of(&question.supply).draw, STATE.counted(count as u64));
    let (things, mut blocks) = (remembered(question, rules), Vec::new());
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
    let reward = rules.has_reward().then(|| {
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
        solved.states.len() <= MOST_STATES && solved.solution.payoffs.scale.bits() <= MOST_BITS
    };
    let Some(solved) = solved(question).ok().filter(|solved| is_small(solved)) else {
        return SectionContent::default();
    };
    let names = (0..solved.states.len()).map(|state| state.to_string()).collect();
    let states = QuestionStates {
        question,
        solved: &solved,
        explainer: Explainer::new(solved.solution.chain(), names),
        memories: solved
            .states
            .iter()
            .map(|memory| describe(question, &solved.rules, memory))
            .collect(),
    };
    SectionContent {
        subtitle: format!("{}, with the equations", STATE.counted(solved.states.len() as u64)),
        blocks: states.blocks().unwrap_or_default(),
    }
}

/// A small question's states, named by their numbers.
struct QuestionStates<'a> {
    question: &'a Question,
    solved: &'a SolvedQuestion,
    explainer: Explainer,
    /// What each state remembers, in words.
    memories: Vec<String>,
}

impl QuestionStates<'_> {
    fn blocks(&self) -> Option<Vec<Block>> {
        let explainer = &self.explainer;
        let (lead, unknowns, equations) = if self.solved.rules.time_limit.is_some() {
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
        let (question, SolvedQuestion { rules, endings, .. }) = (self.question, self.solved);
        let counted = self
            .explainer
            .solve("c", UnknownKind::Chance, |way| match way.target {
                Target::Outcome(ending) if matches!(endings[ending], AskEnding::Worth(_)) => {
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
                Target::State(next) => &rules.per_reward * BigInt::from(way.reward) * counts[next],
                Target::Outcome(ending) => {
                    rules.worth(&endings[ending], way.reward).unwrap_or_default()
                }
            })
            .ok()?;
        let meaning = match (question.is_chance(), rules.has_reward()) {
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
            let lead = text!(
                "From each state, let {letter} be {meaning}{best}. The game starts in state 0.",
                best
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
        if self.solved.solution.chain().each_transition().count() > MOST_TRANSITIONS {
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
        if solved.rules.sorts() || supply.is_bag() {
            return None;
        }
        let exits = |state| {
            let exits = exits_by_symbol(supply.source(), |symbol| {
                solved.follow(state, symbol).map(|step| step.next)
            })?;
            exits.into_iter().map(|(target, label)| Some((target?, label))).collect()
        };
        (0..solved.states.len()).map(exits).collect()
    }

    fn node(&self, target: Target, asked: Option<&Unknown>) -> Node {
        /// Boxes are all as wide as the widest.
        const LONGEST_TITLE: usize = 14;
        let SolvedQuestion { rules, endings, .. } = self.solved;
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
                let worth = rules.worth(&endings[ending], 0);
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

/// What a register holds, as the language would say it.
fn meaning(register: &Register) -> Number {
    let term = |factor: &Fraction, measure: &Measure| {
        let measure = Number::from(measure.clone());
        if factor.is_one() {
            measure
        } else {
            Number::Constant(factor.clone()).binary(Operator::Multiply, measure)
        }
    };
    let sum = register.meaning.iter().fold(None, |sum: Option<Number>, (factor, measure)| {
        Some(match sum {
            None => term(factor, measure),
            Some(sum) if factor.is_negative() => {
                sum.binary(Operator::Subtract, term(&-factor, measure))
            }
            Some(sum) => sum.binary(Operator::Add, term(factor, measure)),
        })
    });
    sum.unwrap_or(Number::whole(0))
}

/// Each thing that the rules keep of the draws.
fn remembered(question: &Question, rules: &AskRules) -> Vec<String> {
    let (english, tracked) = (English::new(&question.supply), &rules.tracked);
    let (draw, face) = (english.nouns.draw, english.nouns.face);
    let register = |register: &Register| {
        let (what, kept) = (english.number(&meaning(register)), register.resolution);
        match register.tracker {
            _ if kept.is_only_remainder() => {
                format!("the remainder when {what} is divided by {}", grouped(kept.modulus))
            }
            Tracker::RisingSum(_) | Tracker::Run(_) | Tracker::Longest(_)
                if kept.top < i64::MAX && kept.modulus == 1 =>
            {
                format!("{what}, as far as {}", grouped(kept.top.max(0)))
            }
            _ => what,
        }
    };
    let matcher = |PatternMatcher { template, is_lasting, .. }: &PatternMatcher| match template
        .len()
    {
        1 => format!("whether {} has come up", english.pattern(template)),
        _ if *is_lasting => format!(
            "how much of {} is in place, until it has come up",
            Writer::new(&question.supply).pattern(template)
        ),
        _ => format!("how much of {} is in place", Writer::new(&question.supply).pattern(template)),
    };
    let symbol_counts = tracked.symbol_counts.is_taken().then(|| {
        match (tracked.symbol_counts.cap(), rules.sorts()) {
            (1, true) if question.supply.source().is_uniform() && rules.classes() == 1 => {
                format!("how many different {} have come up, and not which", face.many)
            }
            (1, _) => format!("which {} have come up", face.many),
            (_, true) => format!(
                "how often each {face} has come up, with {} that are alike not told apart",
                face.many
            ),
            (_, false) => format!("how often each {face} has come up"),
        }
    });
    let others = [
        (tracked.keeps_first, format!("the first {draw}")),
        (tracked.keeps_last, format!("the last {draw}")),
        (question.supply.is_bag(), "what is left in the bag".to_owned()),
        (
            rules.clock.is_some() && !question.supply.is_bag(),
            format!("how many {} are left", draw.many),
        ),
    ];
    let watched =
        tracked.registers.iter().map(register).chain(tracked.matchers.iter().map(matcher));
    watched
        .chain(symbol_counts)
        .chain(others.into_iter().filter_map(|(is_kept, words)| is_kept.then_some(words)))
        .collect()
}

/// One state: `total 7, last 3`.
fn describe(question: &Question, rules: &AskRules, memory: &Memory) -> String {
    let (writer, source, tracked) =
        (Writer::new(&question.supply), question.supply.source(), &rules.tracked);
    let register = |(register, &value): (&Register, &i64)| {
        let (name, kept) = (writer.number(&meaning(register)), register.resolution);
        let is_record = match register.tracker {
            Tracker::Longest(_) | Tracker::Highest | Tracker::Lowest => true,
            Tracker::RisingSum(_) | Tracker::Sum(_) | Tracker::Run(_) => false,
        };
        match value {
            i64::MIN | i64::MAX => format!("no {name} yet"),
            _ if kept.is_only_remainder() => format!("{name} mod {} = {value}", kept.modulus),
            _ if value >= kept.top && !matches!(register.tracker, Tracker::Sum(_)) => {
                match kept.modulus {
                    1 => format!("{name} ≥ {value}"),
                    step => format!("{name} = {value}, {}, …", value + step),
                }
            }
            _ if value <= kept.bottom && is_record => format!("{name} ≤ {value}"),
            _ => format!("{name} = {value}"),
        }
    };
    let matcher = |(matcher, &progress): (&PatternMatcher, &u128)| {
        let pattern = writer.pattern(&matcher.template);
        let lengths: Vec<String> = (0..matcher.template.len())
            .filter(|bit| progress >> bit & 1 == 1)
            .map(|bit| (bit + 1).to_string())
            .collect();
        match &lengths[..] {
            _ if matcher.has_matched(progress) => format!("{pattern} seen"),
            [] if matcher.template.len() == 1 => format!("no {pattern} yet"),
            [] => format!("none of {pattern}"),
            // With no wildcard, the longest beginning implies the others.
            [.., longest] if !matcher.template.contains(&None) => format!("{longest} of {pattern}"),
            _ => format!("{} of {pattern}", listed(&lengths)),
        }
    };
    let by_symbol = |amounts: Vec<u64>| {
        let named = amounts.iter().enumerate().filter(|&(_, &amount)| amount > 0);
        named
            .map(|(index, amount)| format!("{}×{amount}", source.name(Symbol::new(index))))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let symbol_counts =
        tracked.symbol_counts.is_taken().then(|| match SymbolCounts::different(&memory.counts) {
            different
                if different == 0 || tracked.symbol_counts.cap() == 1 && rules.classes() == 1 =>
            {
                format!("{different} different")
            }
            _ => format!(
                "counts like {}",
                by_symbol(memory.counts.iter().map(|&count| count.into()).collect())
            ),
        });
    let draws = [("first", memory.first), ("last", memory.last)];
    let draws = draws.into_iter().filter_map(|(which, symbol)| {
        Some(format!(
            "{which} {}{}",
            if rules.sorts() { "like " } else { "" },
            source.name(symbol?)
        ))
    });
    let time = match rules.clock {
        Some(_) if question.supply.is_bag() => {
            Some(format!("left {}", by_symbol(memory.left.clone())))
        }
        clock => clock.map(|limit| format!("{} to go", limit - memory.clock)),
    };
    let watched = tracked
        .registers
        .iter()
        .zip(&memory.registers)
        .map(register)
        .chain(tracked.matchers.iter().zip(&memory.progress).map(matcher));
    let parts: Vec<String> = watched.chain(symbol_counts).chain(draws).chain(time).collect();
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}

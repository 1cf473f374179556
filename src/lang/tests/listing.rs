//! Lists every state of a game, where a state is the whole table.
//!
//! So that a game with cycles can have a length and yet few states, the name `paid` is kept on the
//! moves. A game may only add to it, and may only ask for it as the last term of a sum.

use std::collections::BTreeMap;
use std::mem;

use num_traits::{One, Zero};

use super::interpreter::{Interpreter, Table, Throws};
use super::value::Plain;
use crate::exact::{Fraction, fraction};
use crate::lang::rules::syntax::Name;
use crate::lang::rules::{Question, Rules};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    State(usize),
    /// The winner, and each answer but for what was paid. A condition is 1 or 0.
    Over(usize, Vec<Fraction>),
    Excluded,
    Fault,
    Never,
    /// It lies beyond what was listed.
    Unknown,
}

pub struct Edge {
    pub chance: Fraction,
    pub paid: Fraction,
    pub to: Node,
}

pub struct State {
    /// A seat.
    pub chooser: Option<usize>,
    pub edges: Vec<Edge>,
}

struct Lister<'a> {
    rules: &'a Rules,
    game: Interpreter<'a>,
    tables: Vec<Table>,
    numbers: BTreeMap<Table, usize>,
}

const MOST_STATES: usize = 200;
const MOST_EDGES: usize = 1_500;
/// No generated game runs so many lines with no throw or choice, unless it does so for ever.
const MOST_LINES: usize = 400;

/// How many times a question counts what was paid.
pub fn times_paid(question: &Question) -> Fraction {
    match question.source.strip_suffix("paid") {
        Some(rest) if rest.ends_with("- ") => fraction(-1, 1),
        Some(_) => Fraction::one(),
        None => Fraction::zero(),
    }
}

/// The first state has one move, which begins the game. `None` if the moves are too many.
pub fn list_states(rules: &Rules) -> Option<Vec<State>> {
    let (game, tables) = (Interpreter::new(rules), vec![Table::default()]);
    let mut lister = Lister { rules, game, tables, numbers: BTreeMap::new() };
    let mut states = vec![State { chooser: None, edges: vec![lister.run_on(Fraction::one())] }];
    let mut edges_left = MOST_EDGES;
    while let Some(table) = lister.tables.get(states.len()).cloned() {
        let (mut edges, mut throws) = (Vec::new(), Throws::default());
        throws.advance();
        loop {
            edges_left = edges_left.checked_sub(1)?;
            lister.game.table = table.clone();
            edges.push(lister.follow(&mut throws));
            let chooser = throws.chooser;
            if !throws.advance() {
                states.push(State { chooser, edges });
                break;
            }
        }
    }
    Some(states)
}

impl Lister<'_> {
    /// Plays one line with these throws, and then all that follows without any.
    fn follow(&mut self, throws: &mut Throws) -> Edge {
        mem::swap(&mut self.game.throws, throws);
        let ending = if self.game.is_over() { Some(self.finish()) } else { self.step() };
        mem::swap(&mut self.game.throws, throws);
        let chance = throws.chance.clone();
        match ending {
            Some(_) if throws.is_cut_short => Edge::unpaid(chance, Node::Unknown),
            Some(ending) => Edge::unpaid(chance, ending),
            None => self.run_on(chance),
        }
    }

    /// How the game ends, if it does so at this step.
    fn step(&mut self) -> Option<Node> {
        match self.game.step() {
            None => Some(Node::Fault),
            Some(()) => mem::take(&mut self.game.is_excluded).then_some(Node::Excluded),
        }
    }

    fn finish(&mut self) -> Node {
        let answer = |question: &Question| match self.game.value(&question.term)? {
            Plain::Truth(holds) => Some(fraction(u8::from(holds), 1)),
            other => other.number(),
        };
        let answers = self.rules.questions.iter().map(answer).collect::<Option<_>>();
        answers.map_or(Node::Fault, |answers| Node::Over(self.game.table.winner, answers))
    }

    fn run_on(&mut self, chance: Fraction) -> Edge {
        for _ in 0..MOST_LINES {
            let before = self.game.table.clone();
            if self.game.is_over() {
                return self.edge_to(before, chance);
            }
            self.game.throws = Throws::default();
            let ending = self.step();
            if self.game.throws.were_made() {
                return self.edge_to(before, chance);
            }
            if let Some(ending) = ending {
                return Edge::unpaid(chance, ending);
            }
        }
        Edge::unpaid(chance, Node::Fault)
    }

    fn edge_to(&mut self, mut table: Table, chance: Fraction) -> Edge {
        let name = self.rules.names.iter().position(|usage| usage.spelling == "paid");
        let held = name.and_then(|name| table.values.get_mut(&(Name(name), None)));
        let paid = held.and_then(|held| mem::replace(held, Plain::counted(0)).number());
        if self.tables.len() < MOST_STATES && !self.numbers.contains_key(&table) {
            self.numbers.insert(table.clone(), self.tables.len());
            self.tables.push(table.clone());
        }
        let to = self.numbers.get(&table).map_or(Node::Unknown, |&number| Node::State(number));
        Edge { chance, paid: paid.unwrap_or_default(), to }
    }
}

impl Edge {
    fn unpaid(chance: Fraction, to: Node) -> Self {
        Self { chance, paid: Fraction::zero(), to }
    }
}

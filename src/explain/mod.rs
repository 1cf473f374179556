//! The working of any small [`Graph`]: a table of its states, an equation for each, and a diagram.
//!
//! A page names the states for an [`Explainer`], and picks an [`Unknown`] to follow through them.
//! The sentences round about are the page's own.

pub mod best_play;
pub mod diagram;
mod equations;
pub mod study;

use std::iter;

use self::diagram::{Arrow, Diagram, Node};
use crate::chance::{Source, Symbol};
use crate::engine::{Graph, Target, Transition, Value};
use crate::exact::{Fraction, TooLarge, fraction};
use crate::present::document::{Answer, Span, Table, Text};
use crate::present::number::{percent, quantity};

/// A figure that every state has, such as the chance to win from there.
pub struct Unknown {
    /// What stands for it in equations.
    pub letter: &'static str,
    kind: UnknownKind,
    /// For each state, what the next step adds to it on average.
    gains: Vec<Fraction>,
    pub values: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnknownKind {
    Chance,
    Mean,
}

impl Unknown {
    /// The value in each state, for a column of [`Explainer::table`].
    pub fn cells(&self) -> Vec<Text> {
        let cell = |value: &Value| match (self.kind, value) {
            (UnknownKind::Chance, Value::Exact(chance)) => Answer::chance(chance).into(),
            _ => Answer::quantity(value).into(),
        };
        self.values.iter().map(cell).collect()
    }

    /// The value in a state, short enough for its box.
    pub fn brief(&self, state: usize) -> String {
        self.values[state].exact().map_or_else(|| "∞".to_owned(), |value| self.kind.brief(value))
    }
}

impl UnknownKind {
    /// A short fraction as it is, and any other rounded.
    pub fn brief(self, value: &Fraction) -> String {
        const LONGEST: usize = 7;
        match self {
            _ if value.to_string().len() <= LONGEST => value.to_string().replace('-', "−"),
            Self::Chance => percent(value),
            Self::Mean => quantity(value),
        }
    }
}

/// A Markov chain whose states have names. It is meant for a few dozen states at most.
///
/// ```
/// # use penney_arcade::internals::{documents::*, *};
/// let two_heads = Pattern::from_iter([Symbol::HEADS; 2]);
/// let graph = Graph::of(&Scorer::new(&[two_heads], &Source::fair_coin(), OnMatch::End));
/// let explainer = Explainer::new(&graph, vec!["start".into(), "H".into()]);
///
/// // Each step adds one flip to the wait.
/// let wait = explainer.solve("x", UnknownKind::Mean, |_| fraction(1, 1))?;
/// assert_eq!(wait.brief(0), "6");
/// let Block::Formula(after_a_head) = &explainer.equations(&wait)[1] else { panic!() };
/// assert_eq!(after_a_head.to_string(), "x_H=1+1/2x_start");
/// # Ok::<(), TooLarge>(())
/// ```
pub struct Explainer {
    graph: Graph,
    names: Vec<String>,
    /// The states, as they are listed.
    order: Vec<usize>,
    /// How far along the diagram each state stands.
    layers: Vec<usize>,
    can_end: Vec<bool>,
}

impl Explainer {
    /// Lists the states as the graph numbers them, and draws them by their distance from the start.
    pub fn new(graph: &Graph, names: Vec<String>) -> Self {
        // States are numbered outwards, so the first way into each is a shortest one.
        let mut layers = vec![None; graph.states()];
        layers[0] = Some(0);
        for (state, transition) in graph.each_transition() {
            if let Target::State(next) = transition.target {
                layers[next] = layers[next].or(layers[state].map(|layer| layer + 1));
            }
        }
        let layers = layers.into_iter().map(Option::unwrap_or_default).collect();
        let order = (0..graph.states()).collect();
        Self { graph: graph.clone(), names, order, layers, can_end: graph.can_end() }
    }

    /// Lists and draws the states by how far each of several players has come in them.
    pub fn by_progress(mut self, progress: &[Vec<usize>]) -> Self {
        self.order.sort_by_key(|&state| &progress[state]);
        Self { layers: progress.iter().map(|each| each.iter().sum()).collect(), ..self }
    }

    pub fn name(&self, state: usize) -> &str {
        &self.names[state]
    }

    pub fn can_end(&self, state: usize) -> bool {
        self.can_end[state]
    }

    /// The figure that is, in each state, what the next step `gains` plus the figure after it. It
    /// is 0 where the game can no longer end.
    pub fn solve(
        &self,
        letter: &'static str,
        kind: UnknownKind,
        gain: impl Fn(Transition) -> Fraction,
    ) -> Result<Unknown, TooLarge> {
        let mean_gain = |state: usize| {
            let total = self.graph.total(state);
            let weighted =
                |way: Transition| gain(way) * fraction(way.weight.clone(), total.clone());
            self.graph.transitions(state).map(weighted).sum()
        };
        let gains = (0..self.graph.states()).map(mean_gain).collect();
        let values = self.graph.means_by_state(&gain)?.into_iter().map(Value::Exact).collect();
        Ok(Unknown { letter, kind, gains, values })
    }

    /// A row for each state: its name, and then its cell from each of the headed columns.
    pub fn table(&self, title: &str, columns: &[(&str, Vec<Text>)]) -> Table {
        let row = |&state: &usize| {
            let cells = columns.iter().map(|(_, cells)| cells[state].clone());
            iter::once(Span::Pattern(self.names[state].clone()).into()).chain(cells).collect()
        };
        let headings: Vec<&str> =
            iter::once("State").chain(columns.iter().map(|&(heading, _)| heading)).collect();
        Table::new(title, &headings, self.order.iter().map(row).collect()).named("states")
    }

    /// A box for each state and each outcome that is met, and an arrow for each of a state's
    /// labelled `exits`. With it comes what each box stands for: the states first, by their numbers.
    pub fn diagram(
        &self,
        node: impl Fn(Target) -> Node,
        exits: impl Fn(usize) -> Vec<(Target, String)>,
    ) -> (Diagram, Vec<Target>) {
        let mut targets: Vec<Target> = (0..self.graph.states()).map(Target::State).collect();
        let in_layer = |(&target, &layer)| Node { layer, ..node(target) };
        let mut nodes: Vec<Node> = iter::zip(&targets, &self.layers).map(in_layer).collect();
        let mut arrows = Vec::new();
        for from in 0..self.graph.states() {
            for (target, label) in exits(from) {
                let to = targets.iter().position(|&known| known == target).unwrap_or_else(|| {
                    targets.push(target);
                    nodes.push(node(target));
                    nodes.len() - 1
                });
                if let Target::Outcome(_) = target {
                    nodes[to].layer = nodes[to].layer.max(self.layers[from] + 1);
                }
                arrows.push(Arrow { from, to, label });
            }
        }
        let mut diagram = Diagram::new(nodes, arrows);
        diagram.balance_rows();
        (diagram, targets)
    }

    /// Each place that one step can lead to from a state, labelled with its chance.
    pub fn exits_by_chance(&self, state: usize) -> Vec<(Target, String)> {
        let targets = grouped_by_key(self.graph.transitions(state).map(|way| (way.target, ())));
        let label = |target| UnknownKind::Chance.brief(&self.graph.chance(state, target));
        targets.into_iter().map(|(target, _)| (target, label(target))).collect()
    }
}

/// Each place that a symbol `leads` to, labelled with that symbol. Those that lead the same way are
/// `else`, or `any` if all do. `None` if `else` would then mean two things.
pub fn exits_by_symbol<T: PartialEq>(
    source: &Source,
    leads: impl Fn(Symbol) -> T,
) -> Option<Vec<(T, String)>> {
    let groups = grouped_by_key(source.possible().map(|symbol| (leads(symbol), symbol)));
    if groups.iter().filter(|(_, symbols)| symbols.len() > 1).count() > 1 {
        return None;
    }
    let rest = if groups.len() == 1 { "any" } else { "else" };
    let label = |(exit, symbols): (T, Vec<Symbol>)| match symbols[..] {
        [symbol] => (exit, source.name(symbol).to_owned()),
        _ => (exit, rest.to_owned()),
    };
    Some(groups.into_iter().map(label).collect())
}

/// The values of each key, with the keys in the order that they first come.
pub fn grouped_by_key<K: PartialEq, V>(
    pairs: impl IntoIterator<Item = (K, V)>,
) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

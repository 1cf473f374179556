//! Finds every state of a game, breadth first.

mod explored;
mod rounds;

use indexmap::{IndexMap, IndexSet};
use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxBuildHasher;

use super::graph::{Deadline, GraphBuilder, Mirror, Vertex};
use super::{Game, Graph, Step, Target, Turn};
use crate::exact::{Budget, TooLarge};
pub use explored::Explored;

/// Turns a game into a graph, within limits.
///
/// It stops at the first outcome that is a [fault](Game::is_fault), and leaves the rest of the
/// graph as a frontier. So whoever explores such a game first asks for [`Explored::fault`].
pub struct Explorer<'a, G: Game> {
    game: &'a G,
    most_states: usize,
    most_bytes: u64,
    state_bytes: fn(&G::State) -> usize,
    outcome_bytes: fn(&G::Outcome) -> usize,
    move_cost: f64,
    merges: bool,
    on_progress: Option<Box<dyn FnMut(usize) + 'a>>,
    builder: GraphBuilder,
    /// The state of each of the builder's rows.
    states: IndexSet<G::State, FxBuildHasher>,
    outcomes: IndexSet<G::Outcome, FxBuildHasher>,
    ways: Ways,
    chance_states: usize,
    /// The memory that the states and outcomes take.
    bytes: u64,
    /// What it has paid for its moves.
    work: f64,
    /// Once any state has stood for its mirror image, whether the start did.
    starts_as_image: Option<bool>,
    has_fault: bool,
}

/// The ways out of one state, with the weight of each target and reward.
#[derive(Default)]
struct Ways {
    /// The first few, which are quicker to search than to hash; or all, if none are merged.
    listed: Vec<((Vertex, i64), BigUint)>,
    hashed: IndexMap<(Vertex, i64), BigUint, FxBuildHasher>,
    bytes: u64,
}

impl Graph {
    /// Every state of a game that is known to have few.
    pub fn of(game: &impl Game) -> Self {
        Budget::without_limit(|budget| Explorer::new(game, game.start()).explore(budget)).graph
    }
}

impl<'a, G: Game> Explorer<'a, G> {
    /// The rough nanoseconds that it takes to note where a move leads.
    const BOOKKEEPING: f64 = 400.0;
    /// What a hash table takes for an entry, beside the entry itself.
    const TABLE_BYTES: usize = 24;
    const STATES_BETWEEN_REPORTS: usize = 1 << 13;

    pub fn new(game: &'a G, start: G::State) -> Self {
        let (start, is_image) = stored_form(game, start);
        let (mut builder, turn) = (GraphBuilder::default(), game.turn(&start));
        builder.open(turn);
        Self {
            game,
            most_states: usize::MAX,
            // Within this, every state and edge has a number of 30 bits.
            most_bytes: u32::MAX.into(),
            state_bytes: |_| 0,
            outcome_bytes: |_| 0,
            move_cost: Self::BOOKKEEPING,
            merges: true,
            on_progress: None,
            builder,
            states: IndexSet::from_iter([start]),
            outcomes: game.outcomes().into_iter().collect(),
            ways: Ways::default(),
            chance_states: usize::from(turn == Turn::Chance),
            bytes: 0,
            work: 0.0,
            starts_as_image: is_image.then_some(true),
            has_fault: false,
        }
    }

    /// Limits the states in which chance moves.
    pub fn most_states(self, most_states: usize) -> Self {
        Self { most_states, ..self }
    }

    /// Limits the memory that is filled, given how much of the heap a state and an outcome take.
    pub fn most_bytes(
        self,
        most_bytes: u32,
        state_bytes: fn(&G::State) -> usize,
        outcome_bytes: fn(&G::Outcome) -> usize,
    ) -> Self {
        Self { most_bytes: most_bytes.into(), state_bytes, outcome_bytes, ..self }
    }

    /// For rules that take about so many nanoseconds to make a move.
    pub fn move_cost(self, nanoseconds: f64) -> Self {
        Self { move_cost: Self::BOOKKEEPING + nanoseconds, ..self }
    }

    /// Gives each move a transition of its own, even where several act alike.
    pub fn without_merging(self) -> Self {
        Self { merges: false, ..self }
    }

    /// Reports now and then how many states have been found.
    pub fn on_progress(self, report: impl FnMut(usize) + 'a) -> Self {
        Self { on_progress: Some(Box::new(report)), ..self }
    }

    pub fn explore(
        mut self,
        budget: &mut Budget,
    ) -> Result<Explored<G::State, G::Outcome>, TooLarge> {
        self.search(usize::MAX, budget)?;
        Ok(self.finish())
    }

    /// Explores a game of chance that ends after `steps` at the latest, where `last_move` gives
    /// the outcome and reward of that step. The weights of every state must have the same total.
    pub fn explore_to_deadline(
        mut self,
        steps: usize,
        last_move: impl Fn(&G::State, G::Label) -> (G::Outcome, i64),
        budget: &mut Budget,
    ) -> Result<Explored<G::State, G::Outcome>, TooLarge> {
        self.search(steps - 1, budget)?;
        if self.has_fault {
            return Ok(self.finish());
        }
        let (game, mirror) = (self.game, self.mirror());
        let mut graph = std::mem::take(&mut self.builder).finish_with(self.outcomes.len(), mirror);
        for row in 0..self.states.len() {
            let state = self.states[row].clone();
            self.builder.open(Turn::Chance);
            for (label, weight) in game.moves(&state) {
                let (outcome, reward) = last_move(&state, label);
                let vertex = self.number_outcome(outcome);
                self.ways.push(vertex, reward, weight);
                self.pay(budget)?;
            }
            self.fill(row);
        }
        let explored = self.finish();
        graph.deadline =
            Some(Box::new(Deadline { steps, last_step: explored.graph, amounts: Vec::new() }));
        Ok(Explored { graph, ..explored })
    }

    /// A state that takes `depth` steps to reach is given no way out.
    fn search(&mut self, mut depth: usize, budget: &mut Budget) -> Result<(), TooLarge> {
        let (mut row, mut first_deeper) = (0, 1);
        while row < self.states.len() && !self.has_fault {
            if row == first_deeper {
                (depth, first_deeper) = (depth - 1, self.states.len());
            }
            if depth > 0 {
                self.expand(row, budget)?;
            } else {
                self.fill(row);
            }
            row += 1;
        }
        Ok(())
    }

    /// Follows each move of a state, and merges those of chance that act alike.
    fn expand(&mut self, row: usize, budget: &mut Budget) -> Result<(), TooLarge> {
        let (game, state) = (self.game, self.states[row].clone());
        let is_choice = self.builder.turn(row) != Turn::Chance;
        for (label, weight) in game.moves(&state) {
            let Step { next, reward } = game.play(&state, label);
            let vertex = match next {
                Target::State(next) => self.number_state(next),
                Target::Outcome(outcome) => self.number_outcome(outcome),
            };
            if is_choice {
                self.ways.push(vertex, reward, BigUint::one());
            } else if self.merges {
                self.ways.merge(vertex, reward, weight);
            } else {
                self.ways.push(vertex, reward, weight);
            }
            if self.has_fault {
                break;
            }
            self.pay(budget)?;
        }
        self.fill(row);
        Ok(())
    }

    /// Pays for a move, and checks that there is room for what it found.
    fn pay(&mut self, budget: &mut Budget) -> Result<(), TooLarge> {
        let cost = self.move_cost + self.game.take_work();
        budget.spend(cost).map_err(|_| TooLarge::Moves)?;
        self.work += cost;
        if self.chance_states > self.most_states {
            return Err(TooLarge::States { limit: self.most_states });
        }
        if self.bytes + self.builder.bytes() + self.ways.bytes > self.most_bytes {
            return Err(TooLarge::Memory);
        }
        Ok(())
    }

    /// Gives a row the ways that have been gathered.
    fn fill(&mut self, row: usize) {
        let total = match self.builder.turn(row) {
            Turn::Chance => self.ways.iter().map(|(_, weight, _)| weight).sum(),
            Turn::Player(_) => BigUint::one(),
        };
        self.builder.fill(row, self.ways.iter(), &total);
        self.ways.clear();
    }

    fn number_state(&mut self, state: G::State) -> Vertex {
        let (state, is_image) = stored_form(self.game, state);
        let (row, is_new) = self.states.insert_full(state);
        if is_image {
            self.starts_as_image.get_or_insert(false);
        }
        if is_new {
            let state = &self.states[row];
            let turn = self.game.turn(state);
            self.builder.open(turn);
            self.chance_states += usize::from(turn == Turn::Chance);
            self.bytes +=
                (size_of_val(state) + Self::TABLE_BYTES + (self.state_bytes)(state)) as u64;
            if row.is_multiple_of(Self::STATES_BETWEEN_REPORTS)
                && let Some(report) = &mut self.on_progress
            {
                report(row);
            }
        }
        Vertex::row(row, is_image)
    }

    fn number_outcome(&mut self, outcome: G::Outcome) -> Vertex {
        let (number, is_new) = self.outcomes.insert_full(outcome);
        let outcome = &self.outcomes[number];
        self.has_fault |= self.game.is_fault(outcome);
        if is_new {
            let bytes = size_of_val(outcome) + Self::TABLE_BYTES + (self.outcome_bytes)(outcome);
            self.bytes += bytes as u64;
        }
        Vertex::outcome(number)
    }

    /// If any state stands for its image, numbers the image of each outcome.
    fn mirror(&mut self) -> Option<Mirror> {
        let starts_as_image = self.starts_as_image?;
        let mut outcomes = Vec::new();
        while let Some(outcome) = self.outcomes.get_index(outcomes.len()) {
            outcomes.push(self.outcomes.insert_full(self.game.mirrored_outcome(outcome)).0);
        }
        Some(Mirror { outcomes, starts_as_image })
    }

    fn finish(mut self) -> Explored<G::State, G::Outcome> {
        let mirror = self.mirror();
        let graph = self.builder.finish_with(self.outcomes.len(), mirror);
        Explored { graph, states: self.states, outcomes: self.outcomes }
    }
}

/// The state that is stored for this one, and whether this is its mirror image.
fn stored_form<G: Game>(game: &G, state: G::State) -> (G::State, bool) {
    let image = game.mirrored(&state);
    let is_image = image.is_some();
    (game.canonical(image.unwrap_or(state)), is_image)
}

impl Ways {
    const MOST_SEARCHED: usize = 16;

    fn push(&mut self, vertex: Vertex, reward: i64, weight: BigUint) {
        self.bytes += Self::bytes_for(&weight);
        self.listed.push(((vertex, reward), weight));
    }

    fn merge(&mut self, vertex: Vertex, reward: i64, weight: BigUint) {
        let key = (vertex, reward);
        if let Some((_, known)) = self.listed.iter_mut().find(|(known, _)| *known == key) {
            *known += weight;
        } else if self.listed.len() < Self::MOST_SEARCHED {
            self.push(vertex, reward, weight);
        } else {
            *self.hashed.entry(key).or_insert_with(|| {
                self.bytes += Self::bytes_for(&weight);
                BigUint::ZERO
            }) += &weight;
        }
    }

    fn bytes_for(weight: &BigUint) -> u64 {
        size_of::<((Vertex, i64), BigUint)>() as u64 + weight.bits() / 8
    }

    fn iter(&self) -> impl Iterator<Item = (Vertex, &BigUint, i64)> {
        let all = self.listed.iter().map(|(key, weight)| (key, weight)).chain(&self.hashed);
        all.map(|(&(vertex, reward), weight)| (vertex, weight, reward))
    }

    fn clear(&mut self) {
        self.listed.clear();
        // Clearing a table that one long row has made large would cost every later row as much.
        if !self.hashed.is_empty() {
            self.hashed = IndexMap::default();
        }
        self.bytes = 0;
    }
}

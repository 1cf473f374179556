//! Goes once through the positions that have a choice, and notes what is best in each.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::mem;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::feature::{Column, LONGEST_LABEL, MOVER};
use super::{Alternative, BestPlay, Decision, Ruling, SolvedGame, Wording, WorthColumn};
use crate::engine::{Game, Graph, Side, Target, Turn};
use crate::exact::Budget;
use crate::lang::datum::Datum;
use crate::lang::machine::Position;
use crate::lang::program::{Pause, Program};
use crate::lang::script::Slot;
use crate::link::shortened;

/// What has been found so far of one line.
struct Notes<'a> {
    pause: &'a Pause,
    states: Vec<u32>,
    chooser: Column,
    columns: BTreeMap<Slot, Column>,
    options: IndexSet<Datum, FxBuildHasher>,
    rulings: IndexSet<Ruling, FxBuildHasher>,
    ruling_of: Vec<u32>,
}

impl BestPlay {
    pub fn new(game: SolvedGame, wording: &dyn Wording, worth: WorthColumn) -> Self {
        /// Work is priced so that this bounds the memory too.
        const MOST_MILLISECONDS: f64 = 4_000.0;
        let SolvedGame { machine, explored, solution, .. } = game;
        let (graph, budget) = (&solution.graph, &mut Budget::new(MOST_MILLISECONDS));
        let may_linger = LazyCell::new(|| lingering(graph));
        let (mut lines, mut is_complete) = (BTreeMap::new(), true);
        let merges_players = game.is_even_handed && graph.is_mirrored();
        machine.take_work();
        for state in choices(game, merges_players) {
            // An equal option that could keep play going for ever is no best play, unless the
            // strategy itself takes it.
            let mut best = solution.best_options(state).unwrap_or_default();
            if let (Some(strategy), [_, _, ..]) = (&solution.strategy, &best[..]) {
                let stays = |place| may_linger(state, graph.transition(state, place).target);
                best.retain(|&place| place == strategy.option(state) || !stays(place));
            }
            let position = explored.state(state);
            let pause = machine.pause(position);
            let notes = lines.entry(pause.span.range().start).or_insert_with(|| Notes::new(pause));
            let is_second = graph.turn(state) == Turn::Player(Side::Second) && !merges_players;
            notes.chooser.note(notes.states.len(), Datum::whole(1 + i64::from(is_second)));
            let work = notes.add(game, state, position, &best, &worth);
            if budget.spend(work + machine.take_work()).is_err() {
                is_complete = false;
                break;
            }
        }
        let finish = |notes: Notes| notes.finish(game, wording, is_complete);
        Self { decisions: lines.into_values().map(finish).collect(), worth }
    }
}

/// The states with a choice that any play can reach: first those that best play can, and the earliest
/// first. Where players are merged, the first stands for both.
fn choices(game: SolvedGame, merges_players: bool) -> impl Iterator<Item = usize> {
    let graph = &game.solution.graph;
    let (mut reached, mut is_reached) = (vec![0u32], vec![false; graph.states()]);
    is_reached[0] = true;
    for ways in [game.solution.chain(), graph] {
        let mut visited = 0;
        while let Some(&state) = reached.get(visited) {
            for target in ways.targets(state as usize) {
                if let Target::State(next) = target
                    && !is_reached[next]
                {
                    is_reached[next] = true;
                    reached.push(next as u32);
                }
            }
            visited += 1;
        }
    }
    let mut is_listed = vec![false; graph.states()];
    reached.into_iter().map(|state| state as usize).filter_map(move |state| {
        let state = match graph.turn(state) {
            Turn::Chance => return None,
            Turn::Player(Side::Second) if merges_players && is_reached[state ^ 1] => state ^ 1,
            Turn::Player(_) => state,
        };
        (!mem::replace(&mut is_listed[state], true)).then_some(state)
    })
}

/// A test of whether a move might be one of a round that the players can keep up for ever. It errs
/// only towards yes.
fn lingering(graph: &Graph) -> impl Fn(usize, Target) -> bool + use<> {
    const SWEEPS: usize = 8;
    let (components, mut can_last) = (graph.components(), vec![true; graph.states()]);
    for _ in 0..SWEEPS {
        for state in components.iter().flatten().map(|&state| state as usize) {
            let lasts = |target| matches!(target, Target::State(next) if can_last[next]);
            can_last[state] = match graph.turn(state) {
                Turn::Chance => graph.targets(state).all(lasts),
                Turn::Player(_) => graph.targets(state).any(lasts),
            };
        }
    }
    move |state, target| match target {
        Target::State(next) => can_last[next] && components.of(next) == components.of(state),
        Target::Outcome(_) => false,
    }
}

impl<'a> Notes<'a> {
    fn new(pause: &'a Pause) -> Self {
        Self {
            pause,
            states: Vec::new(),
            chooser: Column::default(),
            columns: BTreeMap::new(),
            options: IndexSet::default(),
            rulings: IndexSet::default(),
            ruling_of: Vec::new(),
        }
    }

    /// Adds a row, given the places of its best options, and returns the work that it took.
    fn add(
        &mut self,
        game: SolvedGame,
        state: usize,
        position: &Position,
        best: &[usize],
        worth: &WorthColumn,
    ) -> f64 {
        let (machine, program) = (game.machine, &*game.machine.program);
        let mut new_values = 0;
        for (&slot, value) in machine.pause(position).live.iter().zip(position.unpack(program)) {
            if let Some(value) = value.filter(|_| program.names[slot.0] != MOVER) {
                let column = self.columns.entry(slot).or_default();
                new_values += usize::from(column.note(self.states.len(), value));
            }
        }
        let (offered, known) = (game.solution.graph.targets(state).len(), self.options.len());
        let moves = machine.moves(position).enumerate();
        let moves = moves.filter(|(place, _)| best.binary_search(place).is_ok());
        let options = moves.filter_map(|(_, (option, _))| option.value().cloned());
        let mut best: Vec<usize> =
            options.map(|option| self.options.insert_full(option).0).collect();
        best.sort_unstable();
        new_values += self.options.len() - known;

        let is_any = offered > 1 && best.len() == offered;
        let is_lost = is_any
            && worth.is_own_chance
            && (worth.of_state)(state).is_some_and(|chance| chance.is_zero());
        self.ruling_of.push(self.rulings.insert_full(Ruling { best, is_any, is_lost }).0 as u32);
        self.states.push(state as u32);
        let a_value = 10_000.0 + 500.0 * position.heap_bytes() as f64;
        200.0 * (self.columns.len() + offered) as f64 + a_value * new_values as f64
    }

    fn finish(self, game: SolvedGame, wording: &dyn Wording, is_complete: bool) -> Decision {
        let Self { pause, states, chooser, columns, options, rulings, ruling_of } = self;
        let (program, chosen) = (&*game.machine.program, pause.event.slot());
        let has_stand_ins =
            chosen.is_some_and(|chosen| shares_a_sort(program, chosen, &pause.live));
        let mut features = vec![chooser.into_chooser(game.players)];
        for (slot, column) in columns {
            features.extend(column.into_features(states.len(), program, slot, wording));
        }
        features.retain(|feature| feature.levels.len() > 1 || has_stand_ins && feature.is_alike);
        // Two loops that are written alike count under one name.
        for place in 1..features.len() {
            if features[..place].iter().any(|earlier| earlier.name == features[place].name) {
                features[place].name = format!("{} ({})", features[place].name, place + 1);
            }
        }
        let alternative = |option: Datum| Alternative {
            label: shortened(&option.plain(), LONGEST_LABEL),
            is_text: matches!(option, Datum::Text(_)),
            is_list: option.as_list().is_some(),
        };
        let (start, chosen) =
            (pause.span.range().start, chosen.filter(|slot| pause.live_after.contains(slot)));
        let mut decision = Decision {
            start,
            line: wording.line(start),
            chosen: chosen.map(|slot| program.names[slot.0].clone()),
            states,
            features,
            options: options.into_iter().map(alternative).collect(),
            rulings: rulings.into_iter().collect(),
            ruling_of,
            has_stand_ins,
            is_complete,
            coordinates: Vec::new(),
        };
        decision.coordinates = decision.find_coordinates().unwrap_or_default();
        decision
    }
}

/// Whether a slot holds values that are treated alike, as one of some others does.
fn shares_a_sort(program: &Program, slot: Slot, others: &[Slot]) -> bool {
    let sort = |slot: Slot| program.symmetry.holding(slot.0).map(|holding| holding.sort);
    sort(slot).is_some() && others.iter().any(|&other| sort(other) == sort(slot))
}

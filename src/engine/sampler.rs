//! Plays a game whose states have not been explored, and tabulates those that it meets often.

use std::ops::Range;

use indexmap::IndexSet;
use num_bigint::BigUint;
use rand::RngExt;
use rustc_hash::FxBuildHasher;

use super::{Game, Step, Target, Turn};
use crate::chance::Generator;
use crate::exact::Proportion;

/// Which of its moves a player makes in a canonical state, by its place.
pub type Chooser<'a, State> = &'a dyn Fn(&State) -> usize;

/// The most moves of a game whose states do not count them, and the form in which a canonical
/// state makes the last.
pub type LastMove<State> = (u64, fn(&State) -> State);

/// Its games depend only on the generator and on the games that it has played before.
pub struct Sampler<'a, G: Game> {
    game: &'a G,
    choose: Chooser<'a, G::State>,
    pub deadline: Option<LastMove<G::State>>,
    /// The start is the first.
    states: IndexSet<G::State, FxBuildHasher>,
    rows: Vec<Row>,
    entries: Vec<Entry>,
    pub outcomes: IndexSet<G::Outcome, FxBuildHasher>,
    /// The rough nanoseconds that all its games have taken.
    pub work: f64,
    /// The work that the latest states took to find, which bounds their memory.
    stored_work: f64,
}

#[derive(Clone)]
enum Row {
    /// It has been met so many times, and is played by the rules.
    Met(u32),
    Table(Range<u32>),
}

/// A move, which is made if a random word is at most its threshold, and above that of the one before.
#[derive(Clone, Copy)]
struct Entry {
    threshold: u64,
    next: Target<u32, u32>,
    reward: i64,
}

impl<'a, G: Game> Sampler<'a, G> {
    /// A state is tabulated once it has been met this often, if it has no more moves than that
    /// would repay. It is tried again each time that the count has doubled.
    const FIRST_TRY: u32 = 4;
    const MOST_ENTRIES: usize = 1 << 21;
    /// All is forgotten once the states that are kept have taken this long to find.
    const MOST_STORED_WORK: f64 = 3e8;
    const LOOKUP: f64 = 15.0;
    const BOOKKEEPING: f64 = 300.0;

    pub fn new(game: &'a G, choose: Chooser<'a, G::State>) -> Self {
        Self {
            game,
            choose,
            deadline: None,
            states: IndexSet::from_iter([game.canonical(game.start())]),
            rows: vec![Row::Met(0)],
            entries: Vec::new(),
            outcomes: IndexSet::default(),
            work: 0.0,
            stored_work: 0.0,
        }
    }

    /// Plays one game, and gives its place among the outcomes, unless it is given up after so many
    /// moves or so much work. `earn` hears of each reward that is not 0.
    pub fn play(
        &mut self,
        (most_moves, most_work): (u64, f64),
        generator: &mut Generator,
        mut earn: impl FnMut(i64),
    ) -> Option<usize> {
        let (mut state, limit) = (0, self.work + most_work);
        for moves in 1..=most_moves {
            if let Some((_, last_form)) = self.deadline.filter(|&(due, _)| due == moves) {
                state = self.number(last_form(&self.states[state]));
            }
            let (next, reward) = match &self.rows[state] {
                Row::Table(row) => {
                    let (entries, word) =
                        (&self.entries[row.start as usize..row.end as usize], generator.random());
                    let entry = entries[entries.partition_point(|entry| entry.threshold < word)];
                    (entry.next, entry.reward)
                }
                Row::Met(_) if self.work > limit => return None,
                &Row::Met(times) => self.play_by_the_rules(state, times + 1, generator),
            };
            if reward != 0 {
                earn(reward);
            }
            match next {
                Target::State(next) => state = next as usize,
                Target::Outcome(outcome) => {
                    self.work += Self::LOOKUP * moves as f64;
                    return Some(outcome as usize);
                }
            }
        }
        self.work += Self::LOOKUP * most_moves as f64;
        None
    }

    #[cold]
    fn play_by_the_rules(
        &mut self,
        number: usize,
        times: u32,
        generator: &mut Generator,
    ) -> (Target<u32, u32>, i64) {
        let (game, state) = (self.game, self.states[number].clone());
        self.rows[number] = Row::Met(times);
        if self.stored_work > Self::MOST_STORED_WORK || self.entries.len() > Self::MOST_ENTRIES {
            self.forget();
        } else if times >= Self::FIRST_TRY && times.is_power_of_two() {
            self.tabulate(number, &state, 2 * times as usize);
        }
        let label = match game.turn(&state) {
            Turn::Chance => game.draw(&state, generator),
            Turn::Player(_) => self.chosen(&state).0,
        };
        self.follow(&state, label)
    }

    fn chosen(&self, state: &G::State) -> (G::Label, BigUint) {
        let option = self.game.moves(state).nth((self.choose)(state));
        (option.expect("a chooser names one of the moves").0, 1u32.into())
    }

    fn tabulate(&mut self, number: usize, state: &G::State, most_moves: usize) {
        let moves: Vec<(G::Label, BigUint)> = match self.game.turn(state) {
            Turn::Chance => self.game.moves(state).take(most_moves + 1).collect(),
            Turn::Player(_) => vec![self.chosen(state)],
        };
        if moves.len() > most_moves {
            return;
        }
        let (total, mut so_far) =
            (moves.iter().map(|(_, weight)| weight).sum::<BigUint>(), BigUint::ZERO);
        let start = self.entries.len() as u32;
        for (label, weight) in moves {
            so_far += weight;
            let share = Proportion::new(so_far.clone(), total.clone()).approximate();
            let (next, reward) = self.follow(state, label);
            self.entries.push(Entry { threshold: (share * u64::MAX as f64) as u64, next, reward });
        }
        self.rows[number] = Row::Table(start..self.entries.len() as u32);
    }

    fn follow(&mut self, state: &G::State, label: G::Label) -> (Target<u32, u32>, i64) {
        let Step { next, reward } = self.game.play(state, label);
        let next = match next {
            Target::Outcome(outcome) => {
                Target::Outcome(self.outcomes.insert_full(outcome).0 as u32)
            }
            Target::State(next) => Target::State(self.number(self.game.canonical(next)) as u32),
        };
        let work = Self::BOOKKEEPING + self.game.take_work();
        self.work += work;
        self.stored_work += work;
        (next, reward)
    }

    fn number(&mut self, state: G::State) -> usize {
        let (number, _) = self.states.insert_full(state);
        self.rows.resize(self.states.len(), Row::Met(0));
        number
    }

    /// Keeps only the start.
    fn forget(&mut self) {
        self.states.truncate(1);
        self.rows = vec![Row::Met(0)];
        self.entries.clear();
        self.outcomes.clear();
        self.stored_work = 0.0;
    }
}

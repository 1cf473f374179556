//! Plays a [`Program`], as a [`Game`] that the engine can solve.

mod clock;
mod handfuls;
mod options;
mod pasts;
mod position;
mod reading;
mod run;
mod symmetry;
mod tabletop;
mod totals;

use std::cell::{Cell, RefCell};
use std::iter;
use std::rc::Rc;

use indexmap::IndexSet;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use self::options::{Moves, Options};
use self::run::{Halt, run};
use self::totals::DicePool;
use super::amount::Amount;
use super::datum::{Datum, List};
use super::evaluate::Evaluator;
use super::fault::Fault;
use super::function::Work;
use super::program::{Event, Pause, Program};
use crate::chance::Generator;
use crate::engine::{Game, Side, Step, Target, Turn};
use crate::exact::{Budget, Fraction, TooLarge, fraction, least_multiple};
pub use options::Move;
pub use position::Position;
pub use reading::Reading;
pub use tabletop::{Deed, Places, Scene, Tabletop};

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Over(Finish),
    /// It failed a `given`.
    Excluded,
    Fault(Box<Fault>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Finish {
    /// From 1, or 0 if nobody has won.
    pub winner: usize,
    /// For each question, a condition or a number, apart from what it earned on the way.
    pub answers: SmallVec<[Datum; 2]>,
}

impl Finish {
    /// The answer to a question as a number, with a condition as 1 or 0.
    pub fn worth(&self, question: usize) -> Fraction {
        match &self.answers[question] {
            Datum::Number(number) => number.fraction(),
            condition => fraction(u8::from(*condition == true.into()), 1),
        }
    }
}

impl Ending {
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Over(finish) => finish.answers.iter().map(Datum::heap_bytes).sum(),
            Self::Excluded | Self::Fault(_) => 0,
        }
    }
}

/// A program, with the room that it needs to run.
///
/// A step may earn for several questions, and in fractions. So its reward is no amount, but a
/// place among the [earnings](Self::earnings) that have been met.
pub struct Machine {
    pub program: Rc<Program>,
    registers: RefCell<Registers>,
    earnings: RefCell<IndexSet<Vec<Amount>, FxBuildHasher>>,
    /// The totals of each pool that has been met, by its pause, its count and its faces.
    totals: RefCell<FxHashMap<(usize, u64, List), Totals>>,
    /// For each pause, the latest list that it picked from, and the handful of its stand-ins.
    sources: RefCell<FxHashMap<usize, (List, List)>>,
    work: Cell<u64>,
    /// Whether canonical positions forget the program's clock.
    has_clock: bool,
}

type Totals = Rc<[(Datum, BigUint)]>;

struct Registers {
    slots: Vec<Option<Datum>>,
    earned: Vec<Amount>,
    /// The latest position to be unpacked, and its values, since its moves are made one after another.
    unpacked: (Option<Position>, Vec<Option<Datum>>),
}

impl Machine {
    /// The most that may be done between two pauses: about half a second.
    const MOST_WORK: Work = Work(500_000_000);

    pub fn new(program: Rc<Program>) -> Self {
        let nothing = vec![Amount::ZERO; program.questions.len()];
        let slots = vec![None; program.names.len()];
        Self {
            registers: Registers { slots, earned: nothing.clone(), unpacked: (None, Vec::new()) }
                .into(),
            earnings: IndexSet::from_iter([nothing]).into(),
            totals: RefCell::default(),
            sources: RefCell::default(),
            work: Cell::new(0),
            has_clock: false,
            program,
        }
    }

    /// What a step with this reward earns for a question.
    pub fn earning(&self, reward: i64, question: usize) -> Amount {
        self.earnings.borrow()[reward as usize][question].clone()
    }

    /// For each reward so far, from 0, how many units it earns for a question, and then the unit. That
    /// is as large as it can be, or 0 if nothing is earned.
    pub fn earnings_in_units(
        &self,
        question: usize,
        budget: &mut Budget,
    ) -> Result<(Vec<i64>, Fraction), TooLarge> {
        /// Many steps' rewards then still fit a word.
        const MOST_UNITS: u64 = 1 << 48;
        let earnings: Vec<Fraction> =
            self.earnings.borrow().iter().map(|earned| earned[question].fraction()).collect();
        let scale = least_multiple(earnings.iter().map(Fraction::denom), budget)?;
        let scaled = || earnings.iter().map(|earning| earning.numer() * (&scale / earning.denom()));
        let unit = scaled().fold(BigInt::ZERO, |unit, earning| earning.gcd(&unit));
        let in_units = |earning: BigInt| {
            let units = earning.checked_div(&unit).unwrap_or_default();
            units.to_i64().filter(|units| units.unsigned_abs() < MOST_UNITS)
        };
        let rewards = scaled().map(in_units).collect::<Option<_>>().ok_or(TooLarge::Weights)?;
        Ok((rewards, fraction(unit, scale)))
    }

    pub fn pause(&self, position: &Position) -> &Pause {
        &self.program.pauses[position.pause()]
    }

    /// A move of the rules as written, for a position whose urn may be kept sorted.
    pub fn like_move(&self, position: &Position, written: &Move) -> Move {
        match (written, self.at(position, |pause, evaluator, _| Options::at(pause, evaluator))) {
            (Move::Takes(drawn, _), Ok(Options::Draw { urn, .. })) if urn.is_sorted() => {
                Move::Gives(drawn.clone())
            }
            _ => written.clone(),
        }
    }

    /// Does some work with the slots as they stand in a position.
    fn at<T>(
        &self,
        position: &Position,
        work: impl FnOnce(&Pause, &mut Evaluator, &mut [Amount]) -> T,
    ) -> T {
        let (pause, program) = (self.pause(position), &*self.program);
        let Registers { slots, earned, unpacked } = &mut *self.registers.borrow_mut();
        if unpacked.0.as_ref() != Some(position) {
            unpacked.0 = Some(position.clone());
            unpacked.1.clear();
            unpacked.1.extend(position.unpack(program));
        }
        for (slot, value) in pause.live.iter().zip(&unpacked.1) {
            slots[slot.0].clone_from(value);
        }
        let (names, done) = (&program.names, Work(4 * position.length() as u64));
        let mut evaluator = Evaluator { slots, names, work: done, most_work: Self::MOST_WORK };
        let result = work(pause, &mut evaluator, earned);
        self.charge(evaluator.work.0);
        result
    }

    fn charge(&self, work: u64) {
        self.work.update(|done| done.saturating_add(work));
    }

    /// The reward that stands for these earnings, which are then cleared.
    fn reward(&self, earned: &mut [Amount]) -> i64 {
        if earned.iter().all(|amount| *amount == Amount::ZERO) {
            return 0;
        }
        let mut earnings = self.earnings.borrow_mut();
        let known = earnings.get_index_of(&*earned);
        let place = known.unwrap_or_else(|| earnings.insert_full(earned.to_vec()).0);
        earned.fill(Amount::ZERO);
        (place as u64).cast_signed()
    }

    fn totals(&self, position: &Position, pool: &DicePool) -> Moves<'_> {
        let key = (position.pause(), pool.count, pool.faces.clone());
        let known = self.totals.borrow().get(&key).cloned();
        let totals: Totals = if let Some(totals) = known {
            totals
        } else {
            let mut work = Work::default();
            let totals = pool.totals(&mut work);
            self.charge(work.0);
            match totals {
                Ok(totals) => {
                    Rc::clone(self.totals.borrow_mut().entry(key).or_insert(totals.into()))
                }
                Err(problem) => return failing(problem.at(self.pause(position).span)),
            }
        };
        Box::new((0..totals.len()).map(move |place| {
            let (total, weight) = totals[place].clone();
            (Move::Gives(total), weight)
        }))
    }
}

fn failing<'a>(fault: Box<Fault>) -> Moves<'a> {
    Box::new(iter::once((Move::Fails(fault), BigUint::one())))
}

impl Game for Machine {
    type State = Position;
    type Label = Move;
    type Outcome = Ending;

    /// The first throw or choice, unless the game ends or earns before it.
    fn start(&self) -> Position {
        let start = Position::pack(&self.program, 0, &vec![None; self.program.names.len()]);
        match self.play(&start, Move::Gives(true.into())) {
            Step { next: Target::State(first), reward: 0 } => first,
            _ => start,
        }
    }

    fn turn(&self, position: &Position) -> Turn {
        let Event::Choose { player, .. } = &self.pause(position).event else { return Turn::Chance };
        let player = self.at(position, |_, evaluator, _| evaluator.value(player));
        Turn::Player(if player == Ok(Datum::whole(2)) { Side::Second } else { Side::First })
    }

    fn moves(&self, position: &Position) -> impl Iterator<Item = (Move, BigUint)> {
        let options = self.at(position, |pause, evaluator, _| Options::at(pause, evaluator));
        let factors = match options {
            Ok(Options::Roll { count, .. } | Options::Draw { count: Some(count), .. }) => count,
            _ => 0,
        };
        let moves = options.map_or_else(failing, |options| {
            self.unlike_moves(position, &options)
                .unwrap_or_else(|| options.moves(|pool| self.totals(position, &pool)))
        });
        moves.inspect(move |(_, weight)| {
            if factors > 0 {
                self.charge(Budget::products(factors as usize, weight.bits(), 1) as u64);
            }
        })
    }

    fn play(&self, position: &Position, label: Move) -> Step<Position, Ending> {
        self.at(position, |pause, evaluator, earned| {
            let next = match run(&self.program, pause, label, evaluator, earned) {
                Halt::End(ending) => Target::Outcome(ending),
                Halt::Pause(pause) => {
                    let next = Position::pack(&self.program, pause, evaluator.slots);
                    evaluator.work.0 += 8 * next.length() as u64;
                    Target::State(next)
                }
            };
            Step { next, reward: self.reward(earned) }
        })
    }

    fn draw(&self, position: &Position, generator: &mut Generator) -> Move {
        let drawn = self.at(position, |pause, evaluator, _| {
            let drawn = Options::at(pause, evaluator)?.draw(generator, &mut evaluator.work);
            drawn.map_err(|problem| problem.at(pause.span))
        });
        drawn.unwrap_or_else(Move::Fails)
    }

    fn canonical(&self, position: Position) -> Position {
        self.representative(self.timeless(position))
    }

    fn mirrored(&self, position: &Position) -> Option<Position> {
        if self.pause(position).live.first() != Some(&self.program.mirror?) {
            return None;
        }
        position.with_first_player()
    }

    fn mirrored_outcome(&self, ending: &Ending) -> Ending {
        match ending {
            Ending::Over(finish @ Finish { winner: 1 | 2, .. }) => {
                Ending::Over(Finish { winner: 3 - finish.winner, ..finish.clone() })
            }
            _ => ending.clone(),
        }
    }

    fn is_fault(&self, ending: &Ending) -> bool {
        matches!(ending, Ending::Fault(_))
    }

    fn take_work(&self) -> f64 {
        self.work.take() as f64
    }
}

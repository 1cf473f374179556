//! A question's rules on the machine, played with the real symbols that are drawn.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Question;
use super::print::{GO_ON, STOP, faces};
use crate::chance::Symbol;
use crate::engine::{Game, Payoff, Step, Target, Turn};
use crate::lang::amount::{Amount, Operator};
use crate::lang::datum::Datum;
use crate::lang::machine::{Ending, Machine, Move, Position};
use crate::lang::program::{Event, Program};
use crate::lang::reduce::{Spared, reduce_sparing};
use crate::lang::rules::Rules;
use crate::lang::symmetry::Sort;

#[derive(Clone)]
pub struct CompiledQuestion {
    pub machine: Rc<Machine>,
    /// What the rules call each symbol.
    faces: Rc<IndexSet<Datum, FxBuildHasher>>,
}

/// What a game comes to.
pub type AskEnding = Payoff<Amount>;

/// A game under way, or over.
#[derive(Clone, Debug)]
pub struct Standing {
    pub draws: usize,
    /// What it has come to, or what stopping would give. It has no value where it cannot end.
    pub held: AskEnding,
    /// The choice that followed the latest draw, if one did.
    pub(super) choice: Option<Position>,
    /// The next draw, unless the game is over.
    pub(super) ahead: Option<Position>,
    /// What has been earned by then.
    pub(super) earned: Amount,
}

impl Standing {
    pub fn is_over(&self) -> bool {
        self.ahead.is_none()
    }
}

impl Question {
    pub fn compile(&self) -> CompiledQuestion {
        self.compile_sparing(Spared::Rounds)
    }

    pub(super) fn compile_sparing(&self, spared: Spared) -> CompiledQuestion {
        let script = Rules::parse(&self.as_rules()).and_then(|rules| rules.lower(&[]));
        let script = script.expect("a question is printed as rules that can be read");
        let program = Program::new(reduce_sparing(script, spared));
        CompiledQuestion {
            machine: Machine::new(program.into()).with_clock().into(),
            faces: Rc::new(faces(&self.supply).into_iter().collect()),
        }
    }
}

impl CompiledQuestion {
    pub fn new_game(&self) -> Standing {
        let (start, earned) = (self.machine.start(), Amount::ZERO);
        let is_waiting = matches!(self.machine.pause(&start).event, Event::Start);
        let held = AskEnding::NoValue;
        let mut standing = Standing { draws: 0, held, choice: None, ahead: Some(start), earned };
        if is_waiting {
            self.make_move(&mut standing, true.into());
        }
        standing
    }

    /// Plays draws that are possible, up to the end of the game.
    pub fn replay(&self, draws: &[Symbol]) -> Standing {
        let mut standing = self.new_game();
        for &symbol in draws {
            self.play_on(&mut standing, symbol);
        }
        standing
    }

    /// Plays a draw that is possible, unless the game is over. It never stops by choice.
    pub fn play_on(&self, standing: &mut Standing, symbol: Symbol) {
        if standing.is_over() {
            return;
        }
        standing.draws += 1;
        self.make_move(standing, self.face(symbol).clone());
        let is_choice = |position: &Position| self.machine.turn(position) != Turn::Chance;
        standing.choice = standing.ahead.clone().filter(is_choice);
        if standing.choice.is_some() {
            let mut stopped = standing.clone();
            self.make_move(&mut stopped, Datum::text(STOP));
            standing.held = stopped.held;
            self.make_move(standing, Datum::text(GO_ON));
        }
    }

    fn make_move(&self, standing: &mut Standing, value: Datum) {
        let Some(position) = standing.ahead.take() else { return };
        let Step { next, reward } = self.machine.play(&position, Move::Gives(value));
        standing.earned = sum(&standing.earned, &self.machine.earning(reward, 0));
        match next {
            Target::State(next) => standing.ahead = Some(next),
            Target::Outcome(ending) => standing.held = payoff(&ending, &standing.earned),
        }
    }

    pub fn has_reward(&self) -> bool {
        self.machine.program.earns(0)
    }

    pub(super) fn face(&self, symbol: Symbol) -> &Datum {
        &self.faces[symbol.index()]
    }

    pub fn symbol(&self, face: &Datum) -> Option<Symbol> {
        self.faces.get_index_of(face).map(Symbol::new)
    }

    /// The symbols of a handful, each with its copies. `None` if it no longer says which they are.
    pub fn symbols_in(&self, handful: &Datum) -> Option<Vec<(Symbol, u64)>> {
        let run = |(face, copies): &(Datum, u64)| Some((self.symbol(face)?, *copies));
        let mut runs: Vec<_> =
            handful.as_list()?.sorted().runs().iter().map(run).collect::<Option<_>>()?;
        runs.sort_unstable_by_key(|&(symbol, _)| symbol.index());
        Some(runs)
    }

    /// The symbols that the question cannot tell from this face, but by their past.
    pub(super) fn class_of(&self, face: &Datum) -> Vec<Symbol> {
        let class = self.sort().map_or(std::slice::from_ref(face), |sort| sort.class_of(face));
        class.iter().filter_map(|face| self.symbol(face)).collect()
    }

    /// Whether a state stands for all those that differ from it only in the names of like symbols.
    pub fn renames(&self) -> bool {
        self.sort().is_some_and(|sort| !sort.is_pooled())
    }

    /// Whether nothing but their past tells any two symbols apart.
    pub fn are_all_alike(&self) -> bool {
        self.sort()
            .is_some_and(|sort| sort.classes().iter().any(|class| class.len() == self.faces.len()))
    }

    /// The sort of what is drawn, unless all symbols are told apart.
    fn sort(&self) -> Option<&Sort> {
        let program = &self.machine.program;
        program.symmetry.sort_of(program.pauses.get(1)?.event.slot()?.0)
    }
}

/// What an ending comes to, where so much has been earned. A fault is a number with no value.
pub(super) fn payoff(ending: &Ending, earned: &Amount) -> AskEnding {
    match ending {
        Ending::Over(finish) => AskEnding::Worth(match &finish.answers[0] {
            Datum::Number(number) => sum(number, earned),
            condition => (*condition == true.into()).into(),
        }),
        Ending::Excluded => AskEnding::Excluded,
        Ending::Fault(_) => AskEnding::NoValue,
    }
}

fn sum(one: &Amount, other: &Amount) -> Amount {
    one.apply(Operator::Add, other).expect("it does not divide")
}

//! A script laid out flat, with what must be remembered wherever the game pauses.

use std::collections::BTreeMap;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::amount::Operator;
use super::cap::Cap;
use super::datum::{Card, Datum};
use super::fault::Span;
use super::function::{Function, Template, matched};
use super::script::{Action, Chance, Expr, Form, LoopLabel, Script, Slot, Statement};
use super::symmetry::Symmetry;

/// What rules and Ask's sentences both compile to. A [`Machine`](super::machine::Machine) plays it.
#[derive(Clone, Debug)]
pub struct Program {
    pub names: Vec<String>,
    /// As in the [`Script`].
    pub matchers: Vec<(Slot, Template)>,
    /// The game ends after the last.
    pub instructions: Vec<Instruction>,
    /// The first is where the game begins.
    pub pauses: Vec<Pause>,
    pub winner: Option<Expr>,
    pub questions: Vec<Expr>,
    /// The slot of the player to move, if that is all that tells two players apart.
    pub mirror: Option<Slot>,
    /// The [rounds to go](Script::clock), if nothing is mirrored.
    pub clock: Option<Slot>,
    pub caps: BTreeMap<Slot, Cap>,
    pub symmetry: Symmetry,
    /// Every text that a slot can hold.
    pub texts: IndexSet<Rc<String>, FxBuildHasher>,
}

#[derive(Clone, Debug)]
pub enum Instruction {
    Assign(Slot, Expr),
    Earn(usize, Expr),
    Given(Expr),
    JumpUnless(Expr, usize),
    Jump(usize),
    /// A jump back to the start of the loop that stands at this span.
    Repeat(usize, Span),
    /// One of the pauses, by its place.
    Pause(usize),
}

/// A place where the game waits for a throw or a choice. Only there does it have a state.
#[derive(Clone, Debug)]
pub struct Pause {
    pub event: Event,
    pub span: Span,
    /// The instruction that follows it.
    pub resume: usize,
    /// The slots that may still be read before they are written, with any mirror or clock first.
    pub live: Vec<Slot>,
    /// The same once the throw or choice is made.
    pub live_after: Vec<Slot>,
}

#[derive(Clone, Debug)]
pub enum Event {
    Start,
    Throw(Slot, Chance),
    Choose { slot: Slot, player: Expr, options: Expr },
}

impl Event {
    /// The slot that is given what was thrown or chosen.
    pub fn slot(&self) -> Option<Slot> {
        match self {
            Self::Start => None,
            Self::Throw(slot, _) | Self::Choose { slot, .. } => Some(*slot),
        }
    }
}

impl Program {
    pub fn new(script: Script) -> Self {
        let texts = texts_of(&script);
        let Script {
            names, matchers, body, winner, questions, mover, caps, clock, symmetry, ..
        } = script;
        let start = Pause::new(Event::Start, Span::default(), 0);
        let (instructions, pauses) = (Vec::new(), vec![start]);
        let mut program = Self {
            names,
            matchers,
            instructions,
            pauses,
            winner,
            questions,
            mirror: None,
            clock: None,
            caps,
            symmetry,
            texts,
        };
        program.lay_out(body, &mut FxHashMap::default());
        program.find_live_slots();
        program.mirror = mover.filter(|&mover| program.is_mirrored_by(mover));
        let is_counted = |clock: &Slot| program.pauses[1].live.contains(clock);
        program.clock = clock.filter(|clock| program.mirror.is_none() && is_counted(clock));
        if let Some(first) = program.mirror.or(program.clock) {
            for pause in &mut program.pauses {
                pause.live.sort_by_key(|&slot| slot != first);
            }
        }
        program
    }

    /// A slot's value as a reader is told it: for a matcher, the beginning that is in place.
    pub fn shown(&self, slot: Slot, value: Datum) -> Datum {
        match self.matchers.iter().find(|(matcher, _)| *matcher == slot) {
            Some((_, template)) => matched(template, &value).into(),
            None => value,
        }
    }

    pub fn has_choices(&self) -> bool {
        self.pauses.iter().any(|pause| matches!(pause.event, Event::Choose { .. }))
    }

    /// Whether a question, by its place, earns anything on the way.
    pub fn earns(&self, question: usize) -> bool {
        let is_its_own = |instruction: &Instruction| matches!(instruction, Instruction::Earn(own, _) if *own == question);
        self.instructions.iter().any(is_its_own)
    }

    /// `breaks` holds, for each loop, the jumps out of it that still lack their target.
    fn lay_out(&mut self, block: Vec<Statement>, breaks: &mut FxHashMap<LoopLabel, Vec<usize>>) {
        for Statement { action, span } in block {
            match action {
                Action::Assign(slot, expr) => _ = self.push(Instruction::Assign(slot, expr)),
                Action::Earn(question, expr) => _ = self.push(Instruction::Earn(question, expr)),
                Action::Given(condition) => _ = self.push(Instruction::Given(condition)),
                Action::Throw(slot, chance) => self.push_pause(Event::Throw(slot, chance), span),
                Action::Choose { slot, player, options } => {
                    self.push_pause(Event::Choose { slot, player, options }, span);
                }
                Action::If(condition, then, otherwise) => {
                    let mut jump = self.push(Instruction::JumpUnless(condition, 0));
                    self.lay_out(then, breaks);
                    if !otherwise.is_empty() {
                        let past = self.push(Instruction::Jump(0));
                        self.aim_here(jump);
                        self.lay_out(otherwise, breaks);
                        jump = past;
                    }
                    self.aim_here(jump);
                }
                Action::Loop(label, body) => {
                    let start = self.instructions.len();
                    self.lay_out(body, breaks);
                    self.push(Instruction::Repeat(start, span));
                    for jump in breaks.remove(&label).unwrap_or_default() {
                        self.aim_here(jump);
                    }
                }
                Action::Break(label) => {
                    breaks.entry(label).or_default().push(self.push(Instruction::Jump(0)));
                }
            }
        }
    }

    fn push(&mut self, instruction: Instruction) -> usize {
        self.instructions.push(instruction);
        self.instructions.len() - 1
    }

    fn push_pause(&mut self, event: Event, span: Span) {
        let place = self.push(Instruction::Pause(self.pauses.len()));
        self.pauses.push(Pause::new(event, span, place + 1));
    }

    /// Makes a jump lead to the instruction that comes next.
    fn aim_here(&mut self, jump: usize) {
        let here = self.instructions.len();
        if let Instruction::Jump(target) | Instruction::JumpUnless(_, target) =
            &mut self.instructions[jump]
        {
            *target = here;
        }
    }

    /// The instructions that can come next. One past the last is the end of the game.
    fn successors(&self, place: usize) -> Vec<usize> {
        match self.instructions.get(place) {
            None => Vec::new(),
            Some(Instruction::Jump(target) | Instruction::Repeat(target, _)) => vec![*target],
            Some(Instruction::JumpUnless(_, target)) => vec![place + 1, *target],
            Some(_) => vec![place + 1],
        }
    }

    pub fn exprs(&self, place: usize) -> Vec<&Expr> {
        match self.instructions.get(place) {
            None => self.winner.iter().chain(&self.questions).collect(),
            Some(
                Instruction::Assign(_, expr)
                | Instruction::Earn(_, expr)
                | Instruction::Given(expr)
                | Instruction::JumpUnless(expr, _),
            ) => vec![expr],
            Some(Instruction::Jump(_) | Instruction::Repeat(..)) => Vec::new(),
            Some(&Instruction::Pause(pause)) => match &self.pauses[pause].event {
                Event::Start => Vec::new(),
                Event::Throw(_, chance) => chance.exprs(),
                Event::Choose { player, options, .. } => vec![player, options],
            },
        }
    }

    fn event(&self, place: usize) -> Option<&Event> {
        match self.instructions.get(place)? {
            &Instruction::Pause(pause) => Some(&self.pauses[pause].event),
            _ => None,
        }
    }

    fn reads(&self, place: usize) -> Vec<Slot> {
        let mut read: Vec<Slot> = self.exprs(place).into_iter().flat_map(Expr::reads).collect();
        if let Some(Event::Throw(_, Chance::Draw { urn, .. })) = self.event(place) {
            read.push(*urn);
        }
        read
    }

    pub fn written(&self, place: usize) -> Option<Slot> {
        match self.instructions.get(place)? {
            Instruction::Assign(slot, _) => Some(*slot),
            _ => self.event(place)?.slot(),
        }
    }

    /// Liveness analysis: each slot is followed back from where it is read to where it is written.
    fn find_live_slots(&mut self) {
        let places = self.instructions.len() + 1;
        let (mut sources, mut readers) =
            (vec![Vec::new(); places], vec![Vec::new(); self.names.len()]);
        for place in 0..places {
            self.successors(place).into_iter().for_each(|next| sources[next].push(place));
            self.reads(place).into_iter().for_each(|slot| readers[slot.0].push(place));
        }
        for (slot, mut pending) in (0..).map(Slot).zip(readers) {
            let mut is_live = vec![false; places];
            while let Some(place) = pending.pop() {
                if !is_live[place] {
                    is_live[place] = true;
                    let keeps_it = |source: &&usize| self.written(**source) != Some(slot);
                    pending.extend(sources[place].iter().filter(keeps_it));
                }
            }
            for pause in &mut self.pauses {
                if is_live[pause.resume] {
                    pause.live_after.push(slot);
                }
                // The start has no instruction of its own.
                if is_live[pause.resume.saturating_sub(1)] {
                    pause.live.push(slot);
                }
            }
        }
    }

    /// The places that can follow any of these.
    fn reachable(&self, from: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut found: IndexSet<usize, FxBuildHasher> = from.collect();
        let mut visited = 0;
        while let Some(&place) = found.get_index(visited) {
            found.extend(self.successors(place));
            visited += 1;
        }
        found.into_iter().collect()
    }

    /// Whether, once two players have begun to take turns, exchanging them changes nothing but who
    /// chooses and who wins.
    fn is_mirrored_by(&self, mover: Slot) -> bool {
        let span = Span::default();
        let whole = |number| Expr::constant(Datum::whole(number), span);
        let arithmetic = |operator, pair| Expr::apply(Function::Arithmetic(operator), pair, span);
        let own = Expr::load(mover, span);
        let other = arithmetic(Operator::Subtract, [whole(3), own.clone()]);
        let next = [arithmetic(Operator::Modulo, [own.clone(), whole(2)]), whole(1)];
        let next = arithmetic(Operator::Add, next);
        let winner = match self.winner.as_ref().map(|winner| &winner.form) {
            Some(&Form::Load(winner)) => Some(winner),
            Some(_) => return false,
            None => None,
        };
        let assigning = |wanted: Slot, value: &dyn Fn(&Expr) -> bool, place: usize| matches!(self.instructions.get(place), Some(Instruction::Assign(slot, expr)) if *slot == wanted && value(expr));
        let passes_turn = |place: usize| assigning(mover, &|expr| *expr == next, place);
        let turns =
            self.reachable((0..self.instructions.len()).filter(|&place| passes_turn(place)));
        let names_winner = |place: usize| {
            winner.is_some_and(|winner| assigning(winner, &|expr| *expr != whole(0), place))
        };
        let is_even_handed =
            |&place: &usize| match (self.instructions.get(place), self.event(place)) {
                _ if passes_turn(place) => true,
                (Some(Instruction::Assign(_, expr)), _) if names_winner(place) => {
                    *expr == own || *expr == other
                }
                (_, Some(Event::Choose { player, options, .. })) => {
                    *player == own && !options.reads().contains(&mover)
                }
                _ => !self.reads(place).contains(&mover) && self.written(place) != Some(mover),
            };
        // A state that still needs the mover must not also hold a winner, who would not be exchanged.
        let decided =
            self.reachable((0..self.instructions.len()).filter(|&place| names_winner(place)));
        !turns.is_empty()
            && turns.iter().all(is_even_handed)
            && !decided.into_iter().any(passes_turn)
    }
}

impl Pause {
    fn new(event: Event, span: Span, resume: usize) -> Self {
        Self { event, span, resume, live: Vec::new(), live_after: Vec::new() }
    }
}

fn texts_of(script: &Script) -> IndexSet<Rc<String>, FxBuildHasher> {
    let mut texts: IndexSet<_, _> =
        Card::SUITS.iter().map(|&suit| Rc::new(suit.to_owned())).collect();
    let mut pending: Vec<&Datum> =
        script.exprs().flat_map(Expr::walk).filter_map(Expr::as_constant).collect();
    for statement in script.statements() {
        if let Action::Throw(_, Chance::Either(_, sides)) = &statement.action {
            pending.extend(sides);
        }
    }
    while let Some(datum) = pending.pop() {
        match datum {
            Datum::Text(text) => _ = texts.insert(Rc::clone(text)),
            Datum::List(list) => pending.extend(list.runs().iter().map(|(item, _)| item)),
            _ => {}
        }
    }
    texts
}

//! The syntax tree to a [`Script`]: names become slots, and every loop becomes the one kind.

mod chance;
mod dice;
mod terms;
mod turns;

use std::mem;

use rustc_hash::FxHashMap;

use super::syntax::{
    Command, Decision, Line, Name, Place, Repetition, Shape, Term, Variable, Verdict, lines_in,
};
use super::{Aim, Rules};
use crate::exact::Fraction;
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::script::{Action, Expr, Form, LoopLabel, Script, Slot, Statement};

use turns::Mover;

/// The name of the slot that holds whose turn it is.
pub const MOVER: &str = "player to move";

/// The loop around the whole of a game that can end before its last line.
const GAME: LoopLabel = LoopLabel(0);

/// A script to be watched, in which what each player has stays in its own slots.
pub struct AsWritten {
    pub script: Script,
    /// In the order that the rules first use them.
    pub names: Vec<NamedSlot>,
    /// It holds who has the turn, from 1, once players take turns.
    pub mover: Slot,
}

/// A slot that the rules have a name for.
pub struct NamedSlot {
    pub slot: Slot,
    pub name: String,
    /// Its owner, if each player has one.
    pub seat: Option<usize>,
}

pub fn lower(rules: &Rules, settings: &[Fraction]) -> Script {
    let mut lowering =
        Lowering { rotates: turns::can_rotate(rules), ..Lowering::new(rules, settings) };
    lowering.game();
    Script { body: lowering.block, ..lowering.script }
}

pub fn lower_as_written(rules: &Rules, settings: &[Fraction]) -> AsWritten {
    let mut lowering = Lowering::new(rules, settings);
    let mover = *lowering.shown_mover.insert(lowering.script.add_slot(MOVER));
    lowering.game();
    let labelled = |(&(name, seat), &slot): (&(Name, Option<usize>), &Slot)| NamedSlot {
        slot,
        name: rules.names[name.0].spelling.clone(),
        seat,
    };
    let mut names: Vec<NamedSlot> = lowering.slots.iter().map(labelled).collect();
    names.sort_by_key(|named| named.slot);
    AsWritten { script: Script { body: lowering.block, ..lowering.script }, names, mover }
}

struct Lowering<'a> {
    rules: &'a Rules,
    settings: &'a [Fraction],
    /// All but the body.
    script: Script,
    /// The block that is being written.
    block: Vec<Statement>,
    /// The slot of each name, with its seat if it has an owner.
    slots: FxHashMap<(Name, Option<usize>), Slot>,
    /// The variables of the comprehensions around a term, the innermost last.
    locals: Vec<(Variable, Slot)>,
    /// The last label that was given out.
    labels: usize,
    /// What `stop` leaves.
    nearest_loop: LoopLabel,
    /// What `end turn` leaves.
    turn: LoopLabel,
    mover: Mover,
    /// Whether all the players share one copy of the turn.
    rotates: bool,
    /// Where a turn that is written out notes whose it is, for somebody who watches.
    shown_mover: Option<Slot>,
    winner: Option<Slot>,
}

impl<'a> Lowering<'a> {
    fn new(rules: &'a Rules, settings: &'a [Fraction]) -> Self {
        Self {
            rules,
            settings,
            script: Script::default(),
            block: Vec::new(),
            slots: FxHashMap::default(),
            locals: Vec::new(),
            labels: 0,
            nearest_loop: GAME,
            turn: GAME,
            mover: Mover::Seat(0),
            rotates: false,
            shown_mover: None,
            winner: None,
        }
    }

    fn game(&mut self) {
        let rules = self.rules;
        let span = Span::default();
        for (name, usage) in rules.names.iter().enumerate() {
            if let Some(pack @ Datum::List(_)) = usage.built_in() {
                let slot = self.slot(Name(name).into());
                self.assign(slot, Expr::constant(pack, span));
            }
        }
        if rules.can_be_won {
            self.winner = Some(self.script.add_slot("winner"));
        }
        if lines_in(&rules.body).any(|line| matches!(line.command, Command::End(_))) {
            let (body, ()) = self.apart(|this| {
                this.lines(&rules.body);
                this.end(Verdict::Tie, span);
            });
            self.emit(Action::Loop(GAME, body), span);
        } else {
            self.lines(&rules.body);
        }
        let aim = rules.questions.iter().position(|question| question.aim != Aim::Find);
        self.script.contested = aim.filter(|_| rules.seats() > 1);
        self.script.winner = self.winner.map(|winner| Expr::load(winner, span));
        self.script.questions =
            self.operands(rules.questions.iter().map(|question| &question.term));
    }

    fn emit(&mut self, action: Action, span: Span) {
        self.block.push(action.at(span));
    }

    fn assign(&mut self, slot: Slot, value: Expr) {
        let span = value.span;
        self.emit(Action::Assign(slot, value), span);
    }

    /// What `write` emits, as a block of its own.
    fn apart<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<Statement>, T) {
        let outer = mem::take(&mut self.block);
        let result = write(self);
        (mem::replace(&mut self.block, outer), result)
    }

    /// A slot that the rules have no name for, called after some of their text.
    fn temporary(&mut self, span: Span, remark: &str) -> Slot {
        self.script.add_slot(self.rules.excerpt(span) + remark)
    }

    fn slot(&mut self, variable: Variable) -> Slot {
        if let Some(&(_, slot)) = self.locals.iter().rfind(|(local, _)| *local == variable) {
            return slot;
        }
        let key = (variable.name, variable.owner.map(|owner| self.seat(owner)));
        if let Some(&slot) = self.slots.get(&key) {
            return slot;
        }
        let spelling = &self.rules.names[variable.name.0].spelling;
        let slot = self.script.add_slot(match key.1 {
            Some(seat) => format!("{} {spelling}", self.possessive(seat)),
            None => spelling.clone(),
        });
        self.slots.insert(key, slot);
        slot
    }

    fn lines(&mut self, lines: &[Line]) {
        for line in lines {
            self.line(line);
        }
    }

    fn line(&mut self, &Line { ref command, span }: &Line) {
        match command {
            &Command::Let(name, setting) => {
                let slot = self.slot(name.into());
                self.assign(slot, Expr::constant(self.settings[setting].clone(), span));
            }
            Command::Assign(place, value) if place.indices.is_empty() => {
                self.set(place.variable, value);
            }
            Command::Assign(place, value) => {
                let mut indices = self.operands(place.indices.iter().chain([value]));
                let value = indices.remove(place.indices.len());
                self.store(place, &indices, value);
            }
            Command::Update(place, operator, value) => self.update(place, *operator, value, span),
            Command::Add(item, place) => self.change_list(Function::Append, item, place, span),
            Command::Remove(item, place) => self.change_list(Function::Remove, item, place, span),
            Command::Discard(draw) => drop(self.term(draw)),
            Command::EachHas(name, value) => self.each_has(*name, value),
            Command::If(condition, then, otherwise) => {
                let condition = self.term(condition);
                let [then, otherwise] =
                    [then, otherwise].map(|block| self.apart(|this| this.lines(block)).0);
                self.emit(Action::If(condition, then, otherwise), span);
            }
            Command::Repeat(repetition, body) => self.repetition(repetition, body, span),
            Command::TakeTurns(body) => self.take_turns(body, span),
            Command::Stop => self.emit(Action::Break(self.nearest_loop), span),
            Command::EndTurn => self.emit(Action::Break(self.turn), span),
            Command::End(verdict) => self.end(*verdict, span),
            Command::Choose(decision) => self.decision(decision, span),
            Command::Given(condition) => {
                let condition = self.term(condition);
                self.emit(Action::Given(condition), span);
            }
        }
    }

    /// Chance goes straight into the variable's slot, unless the term has a use for the old value.
    fn set(&mut self, variable: Variable, term: &Term) {
        let slot = self.slot(variable);
        let is_read = term.variables().any(|read| read.name == variable.name);
        let value = self.term_into(term, Some(slot).filter(|_| !is_read));
        if is_read { self.assign(slot, value) } else { self.settle(slot, value) }
    }

    fn update(&mut self, place: &Place, operator: Operator, term: &Term, span: Span) {
        let indices = self.operands(&place.indices);
        let (throws, change) = self.apart(|this| this.term(term));
        let indices: Vec<Expr> =
            indices.into_iter().map(|index| self.guard(index, &throws)).collect();
        let old = self.fetch(place, &indices);
        let old = self.guard(old, &throws);
        self.block.extend(throws);
        self.store(
            place,
            &indices,
            Expr::apply(Function::Arithmetic(operator), [old, change], span),
        );
    }

    fn change_list(&mut self, function: Function, item: &Term, place: &Place, span: Span) {
        let mut indices = self.operands([item].into_iter().chain(&place.indices));
        let item = indices.remove(0);
        let list = self.fetch(place, &indices);
        self.store(place, &indices, Expr::apply(function, [list, item], span));
    }

    /// What a place's variable holds at these indices.
    fn fetch(&mut self, place: &Place, indices: &[Expr]) -> Expr {
        let whole = Expr::load(self.slot(place.variable), place.span);
        let index =
            |list, index: &Expr| Expr::apply(Function::Index, [list, index.clone()], place.span);
        indices.iter().fold(whole, index)
    }

    fn store(&mut self, place: &Place, indices: &[Expr], value: Expr) {
        let [outer @ .., innermost] = indices else {
            let slot = self.slot(place.variable);
            return self.assign(slot, value);
        };
        let list = self.fetch(place, outer);
        self.store(
            place,
            outer,
            Expr::apply(Function::Replace, [list, innermost.clone(), value], place.span),
        );
    }

    fn decision(&mut self, decision: &Decision, span: Span) {
        let Decision { chooser, variable, options, filter } = decision;
        let options = match filter {
            Some(filter) => {
                let option = Shape::Variable(*variable).at(span);
                self.comprehension(*variable, options, Some(filter), &option, span, None)
            }
            None => self.term(options),
        };
        let player = chooser.map_or(self.mover, Mover::Seat).player(span);
        let slot = self.slot(*variable);
        self.emit(Action::Choose { slot, player, options }, span);
    }

    fn repetition(&mut self, repetition: &Repetition, body: &[Line], span: Span) {
        let round = |this: &mut Self, label| {
            let outer = mem::replace(&mut this.nearest_loop, label);
            this.lines(body);
            this.nearest_loop = outer;
        };
        match repetition {
            Repetition::Forever => self.repeat(span, round),
            Repetition::Times(count) => {
                let count = self.term(count);
                self.repeat_times(count, span, round);
            }
            Repetition::Until(condition) => self.repeat(span, |this, label| {
                round(this, label);
                let is_over = this.term(condition);
                this.leave_if(is_over, label);
            }),
            Repetition::While(condition) => self.repeat(span, |this, label| {
                let goes_on = this.term(condition);
                let leave = vec![Action::Break(label).at(span)];
                this.emit(Action::If(goes_on, Vec::new(), leave), span);
                round(this, label);
            }),
            Repetition::For(name, list) => {
                let (slot, list) = (self.slot((*name).into()), self.term(list));
                self.for_each(slot, list, span, round);
            }
        }
    }

    fn repeat(&mut self, span: Span, round: impl FnOnce(&mut Self, LoopLabel)) {
        self.labels += 1;
        let label = LoopLabel(self.labels);
        let (body, ()) = self.apart(|this| round(this, label));
        self.emit(Action::Loop(label, body), span);
    }

    fn leave_if(&mut self, condition: Expr, label: LoopLabel) {
        let span = condition.span;
        self.emit(Action::If(condition, vec![Action::Break(label).at(span)], Vec::new()), span);
    }

    /// Counts down, so that games with as many rounds to go are in the same state.
    fn repeat_times(&mut self, count: Expr, span: Span, round: impl FnOnce(&mut Self, LoopLabel)) {
        let left = self.temporary(span, " (to go)");
        self.assign(left, checked_count(count));
        self.repeat(span, |this, label| {
            this.leave_if(compare(Expr::load(left, span), Relation::Equal, whole(0, span)), label);
            this.assign(
                left,
                arithmetic(Expr::load(left, span), Operator::Subtract, whole(1, span)),
            );
            round(this, label);
        });
    }

    /// Gives a slot each item of a list in turn. A range is counted through, and never made.
    fn for_each(
        &mut self,
        item: Slot,
        list: Expr,
        span: Span,
        round: impl FnOnce(&mut Self, LoopLabel),
    ) {
        let load = |slot| Expr::load(slot, span);
        if let Form::Apply(Function::Range, ends) = &list.form {
            let next = self.temporary(span, " (next)");
            self.assign(next, rounded(Function::Ceil, ends[0].clone()));
            let end = match rounded(Function::Floor, ends[1].clone()) {
                fixed if fixed.as_constant().is_some() => fixed,
                changing => self.save(changing),
            };
            return self.repeat(span, |this, label| {
                this.leave_if(compare(load(next), Relation::Greater, end), label);
                this.assign(item, load(next));
                this.assign(next, arithmetic(load(next), Operator::Add, whole(1, span)));
                round(this, label);
            });
        }
        let (rest, list_span) = (self.temporary(span, " (to go)"), list.span);
        self.assign(rest, list);
        self.repeat(span, |this, label| {
            this.leave_if(is_empty(rest, list_span), label);
            this.assign(item, Expr::apply(Function::First, [load(rest)], span));
            this.assign(rest, Expr::apply(Function::Remove, [load(rest), load(item)], span));
            round(this, label);
        });
    }
}

fn whole(number: i64, span: Span) -> Expr {
    Expr::constant(Datum::whole(number), span)
}

fn arithmetic(left: Expr, operator: Operator, right: Expr) -> Expr {
    let span = right.span;
    Expr::apply(Function::Arithmetic(operator), [left, right], span)
}

fn compare(left: Expr, relation: Relation, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    Expr::apply(Function::Compare(relation), [left, right], span)
}

fn is_empty(list: Slot, span: Span) -> Expr {
    let size = Expr::apply(Function::Size, [Expr::load(list, span)], span);
    compare(size, Relation::Equal, whole(0, span))
}

fn rounded(rounding: Function, number: Expr) -> Expr {
    let span = number.span;
    match number.as_constant().and_then(Datum::as_whole) {
        Some(_) => number,
        None => Expr::apply(rounding, [number], span),
    }
}

/// The same number, by way of `size(count of 0)`, which is a fault unless it is a count.
fn checked_count(count: Expr) -> Expr {
    if let Some(0..) = count.as_constant().and_then(Datum::as_whole) {
        return count;
    }
    let span = count.span;
    Expr::apply(
        Function::Size,
        [Expr::apply(Function::Copies, [count, whole(0, span)], span)],
        span,
    )
}

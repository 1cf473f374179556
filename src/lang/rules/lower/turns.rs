//! Players: whose turn it is, what each of them has, and who wins.
//!
//! Where the turn treats all players alike, they share one copy of it, and what they have is passed
//! round after it, so that `my score` is always the same slot. Otherwise the turn is written out for
//! each, so that `Ann's score` is.

use std::mem;

use super::{GAME, Lowering, MOVER, arithmetic, whole};
use crate::lang::amount::Operator;
use crate::lang::fault::Span;
use crate::lang::rules::Rules;
use crate::lang::rules::syntax::{Command, Line, Name, Owner, Term, Variable, Verdict, lines_in};
use crate::lang::script::{Action, Expr, Slot};

/// Who has the turn.
#[derive(Clone, Copy)]
pub enum Mover {
    /// From 0.
    Seat(usize),
    /// The player in this slot, who has the slots of the first seat.
    Rotating(Slot),
}

impl Mover {
    /// The player, from 1.
    pub fn player(self, span: Span) -> Expr {
        match self {
            Self::Seat(seat) => whole(seat.cast_signed() as i64 + 1, span),
            Self::Rotating(slot) => Expr::load(slot, span),
        }
    }
}

/// Whether several players take turns, and none is named once they have begun.
pub fn can_rotate(rules: &Rules) -> bool {
    let is_turns = |line: &&Line| matches!(line.command, Command::TakeTurns(_));
    let is_dealt = |line: &&Line| matches!(line.command, Command::EachHas(..));
    // Passing on what a player does not have yet would be a fault.
    let dealt_first = rules.body.iter().take_while(|line| !is_turns(line)).filter(is_dealt).count();
    let Some(turns) = rules.body.iter().find(is_turns) else { return false };
    rules.seats() > 1
        && dealt_first == lines_in(&rules.body).filter(is_dealt).count()
        && lines_in(&rules.body).filter(is_turns).count() == 1
        && !lines_in(turns.command.blocks()[0]).any(|line| names_a_player(&line.command))
        && !rules.questions.iter().flat_map(|question| question.term.variables()).any(is_named)
}

fn is_named(variable: Variable) -> bool {
    matches!(variable.owner, Some(Owner::Player(_)))
}

fn names_a_player(command: &Command) -> bool {
    match command {
        Command::End(Verdict::Winner(_)) => true,
        Command::Choose(decision) if decision.chooser.is_some() || is_named(decision.variable) => {
            true
        }
        _ => (command.terms().into_iter().flat_map(Term::variables))
            .chain(command.place().map(|place| place.variable))
            .any(is_named),
    }
}

impl Lowering<'_> {
    /// Whose slots an owner has here.
    pub(super) fn seat(&self, owner: Owner) -> usize {
        let mover = match self.mover {
            Mover::Seat(seat) => seat,
            Mover::Rotating(_) => 0,
        };
        match owner {
            Owner::Mover => mover,
            Owner::Opponent => 1 - mover,
            Owner::Player(seat) => seat,
        }
    }

    /// What a state calls the owner of a seat's slots.
    pub(super) fn possessive(&self, seat: usize) -> String {
        match (self.rules.players.get(seat).filter(|_| !self.rotates), seat) {
            (Some(player), _) => format!("{player}'s"),
            (None, 0) => "my".to_owned(),
            (None, 1) if self.rules.seats() == 2 => "their".to_owned(),
            (None, 1) => "the next player's".to_owned(),
            (None, _) => format!("{seat} players on,"),
        }
    }

    pub(super) fn each_has(&mut self, name: Name, value: &Term) {
        for seat in 0..self.rules.seats() {
            self.set(Variable { name, owner: Some(Owner::Player(seat)) }, value);
        }
    }

    pub(super) fn take_turns(&mut self, body: &[Line], span: Span) {
        let (outer, seats) = (self.mover, self.rules.seats());
        if self.rotates {
            let mover = self.script.add_slot(MOVER);
            self.script.mover = Some(mover);
            self.mover = Mover::Rotating(mover);
            self.assign(mover, whole(1, span));
            self.repeat(span, |this, _| {
                this.turn(body, span);
                this.rotate(span);
                let count = whole(seats.cast_signed() as i64, span);
                let before = arithmetic(Expr::load(mover, span), Operator::Modulo, count);
                this.assign(mover, arithmetic(before, Operator::Add, whole(1, span)));
            });
        } else {
            self.repeat(span, |this, _| {
                for seat in 0..seats {
                    this.mover = Mover::Seat(seat);
                    if let Some(slot) = this.shown_mover {
                        this.assign(slot, this.mover.player(span));
                    }
                    this.turn(body, span);
                }
            });
        }
        self.mover = outer;
    }

    /// One turn. For `end turn` to leave it, it is a loop that goes round once.
    fn turn(&mut self, body: &[Line], span: Span) {
        if !lines_in(body).any(|line| line.command == Command::EndTurn) {
            return self.lines(body);
        }
        self.repeat(span, |this, label| {
            let outer = mem::replace(&mut this.turn, label);
            this.lines(body);
            this.emit(Action::Break(label), span);
            this.turn = outer;
        });
    }

    /// Moves what each player has one seat nearer the first.
    fn rotate(&mut self, span: Span) {
        let rules = self.rules;
        for (name, usage) in rules.names.iter().enumerate().filter(|(_, usage)| usage.is_personal) {
            let owned = |seat| Variable { name: Name(name), owner: Some(Owner::Player(seat)) };
            let seats: Vec<Slot> = (0..rules.seats()).map(|seat| self.slot(owned(seat))).collect();
            let spare = self.script.add_slot(format!("the last mover's {}", usage.spelling));
            let ring = [&[spare], &seats[..], &[spare]].concat();
            for pair in ring.windows(2) {
                self.assign(pair[0], Expr::load(pair[1], span));
            }
        }
    }

    pub(super) fn end(&mut self, verdict: Verdict, span: Span) {
        if let Some(slot) = self.winner {
            let winner = match (verdict, self.mover) {
                (Verdict::Tie, _) => whole(0, span),
                (Verdict::Winner(seat), _) => Mover::Seat(seat).player(span),
                (Verdict::Win, mover) => mover.player(span),
                (Verdict::Lose, Mover::Seat(seat)) => Mover::Seat(1 - seat).player(span),
                (Verdict::Lose, mover) => {
                    arithmetic(whole(3, span), Operator::Subtract, mover.player(span))
                }
            };
            self.assign(slot, winner);
        }
        self.emit(Action::Break(GAME), span);
    }
}

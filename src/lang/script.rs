//! The small core that rules are lowered to, and that the reductions rewrite.
//!
//! Names are numbered slots, every loop is one kind of loop, and chance is a statement of its own.
//! So an expression is pure: all that it can do is give a value, or meet a fault.

use std::collections::BTreeMap;
use std::{iter, mem};

use super::cap::Cap;
use super::datum::Datum;
use super::fault::Span;
use super::function::{Function, Template};
use super::symmetry::Symmetry;
use crate::chance::Keep;

/// One game, at one value of each of its settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// What a state calls each slot: a name, or what a reduction keeps in it, such as
    /// `different(rolls)`.
    pub names: Vec<String>,
    /// The slots that hold how much of a pattern is in place, each with its template.
    pub matchers: Vec<(Slot, Template)>,
    /// The game ends when this does.
    pub body: Vec<Statement>,
    /// Read at the end, if the game can be won: the winner from 1, or 0 for a tie. A lone player
    /// loses to player 2.
    pub winner: Option<Expr>,
    /// Read at the end. The answer to each is this, and all that it has [earned](Action::Earn).
    pub questions: Vec<Expr>,
    /// The question, by its place, that one player aims at and another opposes.
    pub contested: Option<usize>,
    /// With `take turns`, the slot that holds the player to move, from 1.
    pub mover: Option<Slot>,
    /// The slots that a reduction has capped.
    pub caps: BTreeMap<Slot, Cap>,
    /// The rounds to go, if the game is one counted loop that makes the same throw once a round.
    pub clock: Option<Slot>,
    /// The values that it treats alike. Only the last reduction looks for them.
    pub symmetry: Symmetry,
    /// What the reductions have taken, for a caller that compiles many scripts on one budget.
    pub work: Spent,
}

/// Rough nanoseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent(pub f64);

/// Two scripts that say the same are equal, whatever it took to make them.
impl PartialEq for Spent {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A place for one value. It has none until it is given one, and reading it then is a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub usize);

/// What a `Break` calls its loop. No two loops have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopLabel(pub usize);

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub action: Action,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Assign(Slot, Expr),
    Throw(Slot, Chance),
    /// A decision among the different items of a list, by a player from 1.
    Choose {
        slot: Slot,
        player: Expr,
        options: Expr,
    },
    If(Expr, Vec<Statement>, Vec<Statement>),
    /// Turns until a `Break` names it or a loop around it.
    Loop(LoopLabel, Vec<Statement>),
    Break(LoopLabel),
    /// A game in which this is false ends here, and does not count.
    Given(Expr),
    /// Adds a number to the answer to a question, by its place. Only a reduction writes one.
    Earn(usize, Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Chance {
    /// The first value with this chance, and otherwise the second.
    Either(Expr, [Datum; 2]),
    /// One item of a list. A die is a list of its faces.
    Pick(Expr),
    /// So many picks from one list, sorted.
    Roll { count: Expr, faces: Expr },
    /// The sum of so many picks from one list of whole numbers, or of those that are kept.
    Total { count: Expr, faces: Expr, keep: Option<Keep> },
    /// Takes one item out of the list in a slot or, with a count, so many, sorted. The rest keep
    /// their order.
    Draw { urn: Slot, count: Option<Expr> },
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Constant(Datum),
    Load(Slot),
    /// Works out every argument, from left to right.
    Apply(Function, Vec<Expr>),
    /// A condition and two cases, of which only one is worked out. `and` and `or` are these.
    If(Box<[Expr; 3]>),
    /// `[c for slot in a if b]`, as `[a, b, c]`. The slot is used nowhere else.
    Each(Slot, Box<[Expr; 3]>),
}

/// Two that say the same are equal, wherever they stand.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form
    }
}

impl Script {
    pub fn add_slot(&mut self, name: impl Into<String>) -> Slot {
        self.names.push(name.into());
        Slot(self.names.len() - 1)
    }

    /// A label that no loop has yet.
    pub fn unused_label(&self) -> LoopLabel {
        let after = |statement: &Statement| match statement.action {
            Action::Loop(LoopLabel(number), _) => number + 1,
            _ => 0,
        };
        LoopLabel(self.statements().map(after).max().unwrap_or(0))
    }

    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        statements_in(&self.body)
    }

    /// What is read when the game has ended.
    pub fn results(&self) -> impl Iterator<Item = &Expr> {
        self.winner.iter().chain(&self.questions)
    }

    /// Every expression that is no part of another.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.statements().flat_map(|statement| statement.action.exprs()).chain(self.results())
    }
}

/// Every statement of a block, at any depth, in the order of the text.
pub fn statements_in(block: &[Statement]) -> impl Iterator<Item = &Statement> {
    let mut pending: Vec<&Statement> = block.iter().rev().collect();
    iter::from_fn(move || {
        let statement = pending.pop()?;
        pending.extend(statement.action.blocks().into_iter().flatten().rev());
        Some(statement)
    })
}

/// Puts other statements in the place of each, inner ones first.
pub fn rewrite(block: &mut Vec<Statement>, replace: &mut dyn FnMut(Statement) -> Vec<Statement>) {
    for mut statement in mem::take(block) {
        match &mut statement.action {
            Action::If(_, then, otherwise) => {
                rewrite(then, replace);
                rewrite(otherwise, replace);
            }
            Action::Loop(_, body) => rewrite(body, replace),
            _ => {}
        }
        block.extend(replace(statement));
    }
}

impl Action {
    pub fn at(self, span: Span) -> Statement {
        Statement { action: self, span }
    }

    pub fn blocks(&self) -> [&[Statement]; 2] {
        match self {
            Self::If(_, then, otherwise) => [then, otherwise],
            Self::Loop(_, body) => [body, &[]],
            _ => [&[], &[]],
        }
    }

    /// The slots that it gives a value, apart from those in its blocks.
    pub fn writes(&self) -> Vec<Slot> {
        match self {
            Self::Throw(slot, Chance::Draw { urn, .. }) => vec![*slot, *urn],
            Self::Assign(slot, _) | Self::Throw(slot, _) | Self::Choose { slot, .. } => vec![*slot],
            _ => Vec::new(),
        }
    }

    /// Its expressions, apart from those in its blocks. A `Draw` also reads its urn.
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Assign(_, expr)
            | Self::If(expr, ..)
            | Self::Given(expr)
            | Self::Earn(_, expr) => vec![expr],
            Self::Throw(_, chance) => chance.exprs(),
            Self::Choose { player, options, .. } => vec![player, options],
            Self::Loop(..) | Self::Break(_) => Vec::new(),
        }
    }

    pub fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Assign(_, expr)
            | Self::If(expr, ..)
            | Self::Given(expr)
            | Self::Earn(_, expr)
            | Self::Throw(_, Chance::Either(expr, _) | Chance::Pick(expr)) => vec![expr],
            Self::Throw(_, Chance::Roll { count, faces } | Chance::Total { count, faces, .. }) => {
                vec![count, faces]
            }
            Self::Throw(_, Chance::Draw { count, .. }) => count.iter_mut().collect(),
            Self::Choose { player, options, .. } => vec![player, options],
            Self::Loop(..) | Self::Break(_) => Vec::new(),
        }
    }
}

impl Chance {
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Either(expr, _) | Self::Pick(expr) => vec![expr],
            Self::Roll { count, faces } | Self::Total { count, faces, .. } => vec![count, faces],
            Self::Draw { count, .. } => count.iter().collect(),
        }
    }
}

impl Form {
    pub fn at(self, span: Span) -> Expr {
        Expr { form: self, span }
    }
}

impl Expr {
    pub fn constant(datum: impl Into<Datum>, span: Span) -> Self {
        Form::Constant(datum.into()).at(span)
    }

    pub fn load(slot: Slot, span: Span) -> Self {
        Form::Load(slot).at(span)
    }

    pub fn apply(function: Function, arguments: impl Into<Vec<Self>>, span: Span) -> Self {
        Form::Apply(function, arguments.into()).at(span)
    }

    pub fn if_else(condition: Self, then: Self, otherwise: Self, span: Span) -> Self {
        Form::If(Box::new([condition, then, otherwise])).at(span)
    }

    pub fn as_constant(&self) -> Option<&Datum> {
        match &self.form {
            Form::Constant(datum) => Some(datum),
            _ => None,
        }
    }

    pub fn parts(&self) -> &[Self] {
        match &self.form {
            Form::Constant(_) | Form::Load(_) => &[],
            Form::Apply(_, arguments) => arguments,
            Form::If(parts) | Form::Each(_, parts) => &parts[..],
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        match &mut self.form {
            Form::Constant(_) | Form::Load(_) => &mut [],
            Form::Apply(_, arguments) => arguments,
            Form::If(parts) | Form::Each(_, parts) => &mut parts[..],
        }
    }

    /// Itself and its parts at any depth, outer ones first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending: Vec<&Self> = vec![self];
        iter::from_fn(move || {
            let expr = pending.pop()?;
            pending.extend(expr.parts().iter().rev());
            Some(expr)
        })
    }

    /// The slots that it reads, apart from those of its own `Each`.
    pub fn reads(&self) -> Vec<Slot> {
        let (mut own, mut read) = (Vec::new(), Vec::new());
        for expr in self.walk() {
            match expr.form {
                Form::Each(slot, _) => own.push(slot),
                Form::Load(slot) if !own.contains(&slot) && !read.contains(&slot) => {
                    read.push(slot);
                }
                _ => {}
            }
        }
        read
    }
}

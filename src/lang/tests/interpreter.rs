//! Plays rules straight from their syntax tree, one line at a time, and forgets nothing.

use std::collections::BTreeMap;

use num_traits::{One, Signed, Zero};

use super::value::Plain::{List, Number, Text, Truth};
use super::value::{Plain, apply, compare, sorted};
use crate::chance::{End, Keep, Modifier};
use crate::exact::{Fraction, fraction};
use crate::lang::function::Function;
use crate::lang::rules::Rules;
use crate::lang::rules::syntax::{
    Command, Decision, Faces, Handful, Line, Name, Owner, Place, Repetition, Shape, Term, Variable,
    Verdict, lines_in,
};

/// All of a game under way.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    /// What is left to do, the next last.
    tasks: Vec<Task>,
    /// By name, and by seat for those that each player has.
    pub values: BTreeMap<(Name, Option<usize>), Plain>,
    mover: usize,
    /// From 1, or 0 for none.
    pub winner: usize,
}

/// Each names a line, by its place in the text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Run(usize),
    /// Perhaps go round a loop, with an item for each round to come if they are counted.
    Round(usize, Vec<Plain>),
    PassTurn(usize),
}

/// One way for a line to go, with the throws that it has not yet tried.
#[derive(Default)]
pub struct Throws {
    /// What each throw shows, and out of how many.
    shown: Vec<(usize, usize)>,
    used: usize,
    pub chance: Fraction,
    /// The seat of whoever made them, if they were a choice.
    pub chooser: Option<usize>,
    /// Whether the line was given up for its many throws.
    pub is_cut_short: bool,
}

/// Each of its methods gives `None` for a fault.
pub struct Interpreter<'a> {
    rules: &'a Rules,
    lines: Vec<&'a Line>,
    pub table: Table,
    pub throws: Throws,
    pub is_excluded: bool,
    /// The variables of comprehensions and of `where`, the innermost last.
    locals: Vec<(Variable, Plain)>,
}

impl Throws {
    const MOST: usize = 10;

    /// Begins the same line again, for the next way that it can go. `false` if there is none.
    pub fn advance(&mut self) -> bool {
        while self.shown.pop_if(|(shown, ways)| *shown + 1 == *ways).is_some() {}
        let shown = std::mem::take(&mut self.shown);
        *self = Self { shown, chance: Fraction::one(), ..Self::default() };
        self.shown.last_mut().map(|(shown, _)| *shown += 1).is_some()
    }

    pub fn were_made(&self) -> bool {
        self.used > 0
    }

    fn one_of(&mut self, ways: usize) -> Option<usize> {
        self.is_cut_short = self.used == Self::MOST;
        if ways == 0 || self.is_cut_short {
            return None;
        }
        if self.used == self.shown.len() {
            self.shown.push((0, ways));
        }
        self.used += 1;
        Some(self.shown[self.used - 1].0)
    }

    fn place(&mut self, items: &[Plain]) -> Option<usize> {
        let place = self.one_of(items.len())?;
        self.chance /= fraction(items.len(), 1);
        Some(place)
    }

    fn pick(&mut self, items: &[Plain]) -> Option<Plain> {
        Some(items[self.place(items)?].clone())
    }

    fn draw(&mut self, items: &mut Vec<Plain>) -> Option<Plain> {
        Some(items.remove(self.place(items)?))
    }

    fn happens(&mut self, chance: &Fraction) -> Option<bool> {
        let mut sides = vec![(true, chance.clone()), (false, Fraction::one() - chance)];
        if sides.iter().any(|(_, chance)| chance.is_negative()) {
            return None;
        }
        sides.retain(|(_, chance)| !chance.is_zero());
        let (side, chance) = &sides[self.one_of(sides.len())?];
        self.chance *= chance;
        Some(*side)
    }
}

impl<'a> Interpreter<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let (table, throws, locals) = Default::default();
        let lines = lines_in(&rules.body).collect();
        let mut interpreter = Self { rules, lines, table, throws, is_excluded: false, locals };
        for (name, usage) in rules.names.iter().enumerate() {
            let built_in = usage.built_in().map(|datum| ((Name(name), None), Plain::of(&datum)));
            interpreter.table.values.extend(built_in);
        }
        interpreter.enter(&rules.body);
        interpreter
    }

    pub fn is_over(&self) -> bool {
        self.table.tasks.is_empty()
    }

    /// Does the next task.
    pub fn step(&mut self) -> Option<()> {
        self.locals.clear();
        match self.table.tasks.pop()? {
            Task::Run(line) => return self.run(line),
            Task::Round(line, items) => return self.round(line, items),
            Task::PassTurn(line) => {
                self.table.mover = (self.table.mover + 1) % self.rules.seats();
                self.enter_loop(line, Task::PassTurn(line));
            }
        }
        Some(())
    }

    fn enter(&mut self, block: &[Line]) {
        let place = |line: &Line| self.lines.iter().position(|known| std::ptr::eq(*known, line));
        self.table.tasks.extend(block.iter().rev().filter_map(place).map(Task::Run));
    }

    fn enter_loop(&mut self, line: usize, after: Task) {
        self.table.tasks.push(after);
        self.enter(self.lines[line].command.blocks()[0]);
    }

    fn run(&mut self, line: usize) -> Option<()> {
        match &self.lines[line].command {
            &Command::Let(name, setting) => {
                self.set(name.into(), Number(self.rules.settings[setting].value.clone()));
            }
            Command::Assign(place, term) => {
                let (indices, value) = (self.all(&place.indices)?, self.value(term)?);
                if indices.is_empty() {
                    self.set(place.variable, value);
                } else {
                    *self.at(place, &indices)? = value;
                }
            }
            Command::Update(place, operator, term) => {
                let indices = self.all(&place.indices)?;
                let pair = [self.at(place, &indices)?.clone(), self.value(term)?];
                *self.at(place, &indices)? = apply(&Function::Arithmetic(*operator), &pair)?;
            }
            Command::Add(item, place) => self.change(&Function::Append, item, place)?,
            Command::Remove(item, place) => self.change(&Function::Remove, item, place)?,
            Command::Discard(draw) => drop(self.value(draw)?),
            &Command::EachHas(name, ref term) => {
                for seat in 0..self.rules.seats() {
                    let value = self.value(term)?;
                    self.table.values.insert((name, Some(seat)), value);
                }
            }
            Command::If(condition, then, otherwise) => {
                let block = if self.holds(condition)? { then } else { otherwise };
                self.enter(block);
            }
            Command::Repeat(repetition, _) => self.begin_loop(line, repetition)?,
            Command::TakeTurns(_) => self.enter_loop(line, Task::PassTurn(line)),
            Command::Stop => while !matches!(self.table.tasks.pop()?, Task::Round(..)) {},
            Command::EndTurn => {
                while self.table.tasks.pop_if(|task| !matches!(task, Task::PassTurn(_))).is_some() {
                }
            }
            Command::End(verdict) => {
                self.table.tasks.clear();
                self.table.winner = match verdict {
                    Verdict::Win => self.table.mover + 1,
                    Verdict::Lose => 2 - self.table.mover,
                    Verdict::Tie => 0,
                    Verdict::Winner(seat) => seat + 1,
                };
            }
            Command::Choose(decision) => self.choose(decision)?,
            Command::Given(condition) => self.is_excluded = !self.holds(condition)?,
        }
        Some(())
    }

    fn begin_loop(&mut self, line: usize, repetition: &Repetition) -> Option<()> {
        let items = match repetition {
            Repetition::Times(count) => vec![Truth(true); self.value(count)?.count()?],
            Repetition::For(_, list) => self.value(list)?.list()?,
            _ => Vec::new(),
        };
        match repetition {
            Repetition::Until(_) => self.enter_loop(line, Task::Round(line, items)),
            _ => self.table.tasks.push(Task::Round(line, items)),
        }
        Some(())
    }

    fn round(&mut self, line: usize, mut items: Vec<Plain>) -> Option<()> {
        let Command::Repeat(repetition, _) = &self.lines[line].command else { unreachable!() };
        let goes_on = match repetition {
            Repetition::Forever => true,
            Repetition::Until(condition) => !self.holds(condition)?,
            Repetition::While(condition) => self.holds(condition)?,
            Repetition::For(name, _) if !items.is_empty() => {
                self.set((*name).into(), items.remove(0));
                true
            }
            Repetition::Times(_) | Repetition::For(..) => items.pop().is_some(),
        };
        if goes_on {
            self.enter_loop(line, Task::Round(line, items));
        }
        Some(())
    }

    fn choose(&mut self, Decision { chooser, variable, options, filter }: &Decision) -> Option<()> {
        let mut allowed = Vec::new();
        for option in self.value(options)?.list()? {
            self.locals.push((*variable, option.clone()));
            if self.passes(filter.as_ref())? && !allowed.contains(&option) {
                allowed.push(option);
            }
            self.locals.pop();
        }
        let chosen = self.throws.pick(&allowed)?;
        self.throws.chooser = Some(chooser.unwrap_or(self.table.mover));
        self.set(*variable, chosen);
        Some(())
    }

    fn change(&mut self, function: &Function, item: &Term, place: &Place) -> Option<()> {
        let (item, indices) = (self.value(item)?, self.all(&place.indices)?);
        let list = self.at(place, &indices)?;
        *list = apply(function, &[list.clone(), item])?;
        Some(())
    }

    fn key(&self, Variable { name, owner }: Variable) -> (Name, Option<usize>) {
        let seat = |owner| match owner {
            Owner::Mover => self.table.mover,
            Owner::Opponent => 1 - self.table.mover,
            Owner::Player(seat) => seat,
        };
        (name, owner.map(seat))
    }

    fn set(&mut self, variable: Variable, value: Plain) {
        self.table.values.insert(self.key(variable), value);
    }

    fn at(&mut self, place: &Place, indices: &[Plain]) -> Option<&mut Plain> {
        let key = self.key(place.variable);
        indices.iter().try_fold(self.table.values.get_mut(&key)?, Plain::item)
    }

    fn all<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) -> Option<Vec<Plain>> {
        terms.into_iter().map(|term| self.value(term)).collect()
    }

    fn holds(&mut self, condition: &Term) -> Option<bool> {
        self.value(condition)?.truth()
    }

    fn passes(&mut self, filter: Option<&Term>) -> Option<bool> {
        filter.map_or(Some(true), |filter| self.holds(filter))
    }

    /// One, where no count is written.
    fn count(&mut self, count: Option<&Term>) -> Option<usize> {
        count.map_or(Some(1), |count| self.value(count)?.count())
    }

    pub fn value(&mut self, term: &Term) -> Option<Plain> {
        Some(match &term.shape {
            Shape::Constant(datum) => Plain::of(datum),
            Shape::Variable(variable) => {
                match self.locals.iter().rfind(|local| local.0 == *variable) {
                    Some((_, value)) => value.clone(),
                    None => self.table.values.get(&self.key(*variable))?.clone(),
                }
            }
            Shape::Apply(function, arguments) => apply(function, &self.all(arguments)?)?,
            Shape::Chain(first, links) => {
                let mut left = self.value(first)?;
                for (relation, term) in links {
                    let right = self.value(term)?;
                    if !compare(*relation, &left, &right)? {
                        return Some(Truth(false));
                    }
                    left = right;
                }
                Truth(true)
            }
            Shape::And(parts) => Truth(self.holds(&parts[0])? && self.holds(&parts[1])?),
            Shape::Or(parts) => Truth(self.holds(&parts[0])? || self.holds(&parts[1])?),
            Shape::If(parts) => {
                let case = if self.holds(&parts[0])? { 1 } else { 2 };
                self.value(&parts[case])?
            }
            Shape::Comprehension(each) => {
                let mut items = Vec::new();
                for item in self.value(&each.list)?.list()? {
                    self.locals.push((each.name.into(), item));
                    if self.passes(each.filter.as_ref())? {
                        items.push(self.value(&each.item)?);
                    }
                    self.locals.pop();
                }
                List(items)
            }
            chance => return self.thrown(chance),
        })
    }

    fn thrown(&mut self, shape: &Shape) -> Option<Plain> {
        match shape {
            Shape::Dice(handful) => self.dice(handful),
            Shape::Coins { count, bias } => {
                let coins = self.count(count.as_deref())?;
                let bias = bias
                    .as_ref()
                    .map_or(Some(fraction(1, 2)), |bias| self.value(bias)?.number())?;
                let side = |is_heads| Text(if is_heads { "H" } else { "T" }.into());
                let flips = (0..coins).map(|_| self.throws.happens(&bias).map(side));
                let mut flips = flips.collect::<Option<Vec<Plain>>>()?;
                if count.is_some() { Some(List(flips)) } else { flips.pop() }
            }
            Shape::Chance(chance) => {
                let chance = self.value(chance)?.number()?;
                self.throws.happens(&chance).map(Truth)
            }
            Shape::Pick(list) => {
                let items = self.value(list)?.list()?;
                self.throws.pick(&items)
            }
            Shape::Shuffle(list) => {
                let mut items = self.value(list)?.list()?;
                (0..items.len())
                    .map(|_| self.throws.draw(&mut items))
                    .collect::<Option<_>>()
                    .map(List)
            }
            Shape::Draw { count, urn } => {
                let (wanted, indices) = (self.count(count.as_deref())?, self.all(&urn.indices)?);
                let mut items = self.at(urn, &indices)?.list()?;
                let drawn = (0..wanted).map(|_| self.throws.draw(&mut items));
                let mut drawn = drawn.collect::<Option<Vec<Plain>>>()?;
                *self.at(urn, &indices)? = List(items);
                if count.is_some() { Some(List(sorted(&drawn))) } else { drawn.pop() }
            }
            _ => unreachable!("{shape:?} is no throw"),
        }
    }

    fn dice(&mut self, handful: &Handful) -> Option<Plain> {
        let mut to_throw = self.count(handful.count.as_ref())?;
        let faces: Vec<Plain> = match &handful.faces {
            Faces::Numbered(sides) => {
                (1..=self.value(sides)?.count()?).map(Plain::counted).collect()
            }
            Faces::Custom(faces) => faces.items().map(Plain::of).collect(),
        };
        // The other modifiers are compared with the duel, in the tests of lowering.
        let explodes =
            handful.explodes || matches!(handful.modifiers[..], [Modifier::Explode(..), ..]);
        let mut dice = Vec::new();
        while dice.len() < to_throw {
            dice.push(self.throws.pick(&faces)?);
            to_throw += usize::from(explodes && dice.last() == faces.iter().max());
        }
        let kept = match handful.modifiers[..] {
            [.., Modifier::Keep(Keep { end, count })] => {
                let function =
                    if end == End::Highest { Function::Highest } else { Function::Lowest };
                apply(&function, &[List(dice), Number(fraction(count, 1))])?
            }
            _ => List(dice),
        };
        apply(if handful.is_listed { &Function::Sort } else { &Function::Sum }, &[kept])
    }
}

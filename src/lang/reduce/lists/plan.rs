//! Decides which lists need not be stored, and what must follow each of them in its place.

use super::known::holds_list;
use super::measure::Measure;
use super::reading::{Reader, Reading};
use super::view::{Source, View};
use crate::lang::amount::Operator;
use crate::lang::function::Function;
use crate::lang::script::{Action, Chance, Expr, Form, Script, Slot, Statement};

/// A measure of a view of a list.
#[derive(Clone, PartialEq)]
pub struct Tracker {
    pub view: View,
    pub measure: Measure,
}

impl Tracker {
    pub fn helpers(&self) -> impl Iterator<Item = Self> {
        let of_view = |measure| Self { view: self.view.clone(), measure };
        self.measure.helpers().into_iter().map(of_view)
    }

    /// What gives the same value in the slot that a list is made from.
    pub fn through(&self, source: &Source) -> Option<Self> {
        if source.is_sorted && self.measure.reads_order() {
            return None;
        }
        Some(Self { view: source.view.then(&self.view)?, measure: self.measure.clone() })
    }
}

/// How a list is made: from another that is not stored, or from nothing, with more put after it.
#[derive(Default)]
pub struct Recipe {
    pub base: Option<Source>,
    pub additions: Vec<Addition>,
}

pub enum Addition {
    Item(Expr),
    List(Expr),
}

impl Addition {
    pub fn expr(&self) -> &Expr {
        let (Self::Item(expr) | Self::List(expr)) = self;
        expr
    }

    /// A short list of known length is its items, so that their order can be followed.
    fn of_list(list: &Expr) -> Vec<Self> {
        const LONGEST: u64 = 100;
        let constant = list.as_constant().and_then(|datum| datum.as_list());
        match (&list.form, constant) {
            (Form::Apply(Function::ListOf, items), _) => {
                items.iter().cloned().map(Self::Item).collect()
            }
            (_, Some(items)) if items.size() <= LONGEST => items
                .items()
                .map(|item| Self::Item(Expr::constant(item.clone(), list.span)))
                .collect(),
            _ => vec![Self::List(list.clone())],
        }
    }
}

pub struct Plan {
    pub reader: Reader,
    /// For each slot that is not stored, its trackers, with every helper before what it helps.
    pub trackers: Vec<Option<Vec<Tracker>>>,
    /// The slots that this attempt has found must be stored after all.
    stored: Vec<Slot>,
    /// The trackers that are still to be asked of the lists that theirs is made from.
    pending: Vec<(Slot, Tracker)>,
}

impl Plan {
    /// Limits that keep the work, and the code that is written, in proportion to the rules.
    const MOST_ATTEMPTS: usize = 64;
    const MOST_TRACKERS_OF_A_LIST: usize = 256;
    const MOST_UPDATES: usize = 20_000;

    /// It first hopes to store no list. Each that must be stored may show that of others.
    pub fn of(script: &Script) -> Option<Self> {
        let reader = Reader::new(script);
        let hope = |slot| holds_list(Slot(slot), &reader.facts).then(Vec::new);
        let trackers = (0..script.names.len()).map(hope).collect();
        let mut plan = Self { reader, trackers, stored: Vec::new(), pending: Vec::new() };
        for _ in 0..Self::MOST_ATTEMPTS {
            plan.attempt(script)?;
            if plan.stored.is_empty() {
                return Some(plan);
            }
            plan.trackers.iter_mut().flatten().for_each(Vec::clear);
            for slot in plan.stored.drain(..) {
                plan.trackers[slot.0] = None;
            }
        }
        None
    }

    pub fn is_tracked(&self, slot: Slot) -> bool {
        self.trackers[slot.0].is_some()
    }

    /// Where no state would hold any of its lists, trackers only make each move slower.
    pub fn spares_states(&self) -> bool {
        let mut slots = (0..self.trackers.len()).map(Slot);
        slots.any(|slot| self.is_tracked(slot) && self.reader.facts.is_held(slot))
    }

    /// How an expression reads a list that is not stored, if it does.
    pub fn reading<'a>(&self, expr: &'a Expr) -> Option<Reading<'a>> {
        self.reader.reading(expr).filter(|reading| self.is_tracked(reading.source.slot))
    }

    pub fn recipe(&self, list: &Expr) -> Recipe {
        let facts = &self.reader.facts;
        let is_list = |expr| facts.possible(expr).is_list();
        let (start, additions) = match &list.form {
            Form::Apply(Function::Append, pair) if is_list(&pair[0]) => {
                (&pair[0], vec![Addition::Item(pair[1].clone())])
            }
            Form::Apply(Function::Arithmetic(Operator::Add), pair) if pair.iter().all(is_list) => {
                (&pair[0], Addition::of_list(&pair[1]))
            }
            _ => {
                let base = Source::of(list, facts).filter(|base| self.is_tracked(base.slot));
                let additions = if base.is_some() { Vec::new() } else { Addition::of_list(list) };
                return Recipe { base, additions };
            }
        };
        let mut recipe = self.recipe(start);
        recipe.additions.extend(additions);
        recipe
    }

    /// `None` if it would write too much.
    fn attempt(&mut self, script: &Script) -> Option<()> {
        let mut recipes: Vec<Vec<Recipe>> = script.names.iter().map(|_| Vec::new()).collect();
        for statement in script.statements() {
            if let Some((slot, recipe)) = self.scan(statement) {
                recipes[slot.0].push(recipe);
            }
        }
        script.results().for_each(|result| self.scan_expr(result));
        let mut updates = 0;
        while let Some((slot, tracker)) = self.pending.pop() {
            for recipe in &recipes[slot.0] {
                updates += 1 + recipe.additions.len();
                if !self.follow(slot, &tracker, recipe) {
                    self.stored.push(slot);
                }
            }
            if updates > Self::MOST_UPDATES {
                return None;
            }
        }
        Some(())
    }

    /// Notes what a statement reads, and gives how it makes any list that is not stored.
    fn scan(&mut self, Statement { action, span }: &Statement) -> Option<(Slot, Recipe)> {
        if let Action::Assign(slot, list) = action
            && self.is_tracked(*slot)
        {
            let recipe = self.recipe(list);
            recipe.additions.iter().for_each(|addition| self.scan_expr(addition.expr()));
            return Some((*slot, recipe));
        }
        action.exprs().into_iter().for_each(|expr| self.scan_expr(expr));
        if let Action::Throw(_, Chance::Draw { urn, .. }) = action {
            self.store(*urn);
        }
        let slot = *action.writes().first()?;
        Some((
            slot,
            Recipe { base: None, additions: vec![Addition::List(Expr::load(slot, *span))] },
        ))
    }

    fn scan_expr(&mut self, expr: &Expr) {
        if let Some(Reading { source, measure, operand, .. }) = self.reading(expr) {
            self.track(source.slot, Tracker { view: source.view, measure });
            return operand.into_iter().for_each(|operand| self.scan_expr(operand));
        }
        if let Form::Load(slot) | Form::Each(slot, _) = expr.form {
            self.store(slot);
        }
        expr.parts().iter().for_each(|part| self.scan_expr(part));
    }

    fn store(&mut self, slot: Slot) {
        if self.is_tracked(slot) {
            self.stored.push(slot);
        }
    }

    fn track(&mut self, slot: Slot, tracker: Tracker) {
        if self.trackers[slot.0].as_ref().is_some_and(|known| known.contains(&tracker)) {
            return;
        }
        tracker.helpers().for_each(|helper| self.track(slot, helper));
        match &mut self.trackers[slot.0] {
            Some(known) if known.len() < Self::MOST_TRACKERS_OF_A_LIST => {
                known.push(tracker.clone());
                self.pending.push((slot, tracker));
            }
            _ => self.store(slot),
        }
    }

    /// Asks the base of a recipe for what a tracker needs, and says whether it can follow that recipe.
    fn follow(&mut self, slot: Slot, tracker: &Tracker, recipe: &Recipe) -> bool {
        let is_whole_list = |addition: &Addition| matches!(addition, Addition::List(_));
        if tracker.measure.reads_order() && recipe.additions.iter().any(is_whole_list) {
            return false;
        }
        let Some(base) = &recipe.base else { return true };
        let Some(needed) = tracker.through(base) else { return false };
        // A list that is made from a view of itself would need views without end.
        if base.slot == slot {
            return needed == *tracker;
        }
        self.track(base.slot, needed);
        true
    }
}

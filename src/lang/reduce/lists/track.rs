//! Puts trackers in the place of each list that need not be stored.

use std::mem;

use super::code::Code;
use super::measure::{Measure, Places, template_of};
use super::names::name_of;
use super::plan::{Addition, Plan, Recipe, Tracker};
use super::throws::{FEW_HANDFULS, one_at_a_time};
use super::view::View;
use crate::lang::function::Template;
use crate::lang::script::{Action, Expr, Form, Script, Slot, Statement, rewrite};

/// A list that is only begun, added to and measured becomes one slot for each measure.
pub fn track_lists(script: &mut Script) {
    track_with_few_handfuls(script, FEW_HANDFULS);
}

/// A throw of more than `few` handfuls is first taken one item at a time.
pub fn track_with_few_handfuls(script: &mut Script, few: f64) {
    let Some(mut plan) = Plan::of(script) else { return };
    if one_at_a_time(script, &plan, few) {
        let Some(for_single_throws) = Plan::of(script) else { return };
        plan = for_single_throws;
    }
    if !plan.spares_states() {
        return;
    }
    let mut body = mem::take(&mut script.body);
    let mut rewriter = Rewriter::new(plan, &mut script.names);
    script.matchers.extend(rewriter.matchers());
    rewrite(&mut body, &mut |statement| rewriter.statement(statement));
    for result in script.winner.iter_mut().chain(&mut script.questions) {
        rewriter.expr(result);
    }
    script.body = body;
}

struct Rewriter<'a> {
    plan: Plan,
    names: &'a mut Vec<String>,
    /// For each list, the slot of its first tracker. The others follow it.
    first_slots: Vec<usize>,
}

impl<'a> Rewriter<'a> {
    fn new(plan: Plan, names: &'a mut Vec<String>) -> Self {
        let mut first_slots = Vec::new();
        for (list, trackers) in plan.trackers.iter().enumerate() {
            first_slots.push(names.len());
            for tracker in trackers.iter().flatten() {
                names.push(name_of(tracker, &names[list]));
            }
        }
        Self { plan, names, first_slots }
    }

    fn matchers(&self) -> impl Iterator<Item = (Slot, Template)> {
        (0..self.first_slots.len()).map(Slot).flat_map(move |list| {
            self.trackers(list).iter().filter_map(move |tracker| match &tracker.measure {
                Measure::Progress { pattern, .. } => {
                    Some((self.slot(list, tracker), template_of(pattern)))
                }
                _ => None,
            })
        })
    }

    fn trackers(&self, list: Slot) -> &[Tracker] {
        self.plan.trackers[list.0].as_deref().unwrap_or_default()
    }

    fn slot(&self, list: Slot, tracker: &Tracker) -> Slot {
        let place = self.trackers(list).iter().position(|known| known == tracker);
        Slot(self.first_slots[list.0] + place.expect("the plan has every tracker that is needed"))
    }

    fn places(&self, list: Slot, tracker: &Tracker) -> Places {
        let helpers = tracker.helpers().map(|helper| self.slot(list, &helper)).collect();
        Places { own: self.slot(list, tracker), helpers }
    }

    fn temporary(&mut self, list: Slot) -> Slot {
        self.names.push(format!("what is added to {}", self.names[list.0]));
        Slot(self.names.len() - 1)
    }

    fn expr(&self, expr: &mut Expr) {
        let Some(reading) = self.plan.reading(expr) else {
            return expr.parts_mut().iter_mut().for_each(|part| self.expr(part));
        };
        let mut operand = reading.operand.cloned();
        if let Some(operand) = &mut operand {
            self.expr(operand);
        }
        let tracker =
            Tracker { view: reading.source.view.clone(), measure: reading.measure.clone() };
        *expr = reading.rewritten(&self.places(reading.source.slot, &tracker), operand);
    }

    fn statement(&mut self, mut statement: Statement) -> Vec<Statement> {
        let code = Code(statement.span);
        let list = statement.action.writes().first().copied();
        let list = list.filter(|&list| self.plan.is_tracked(list));
        if let (Some(list), Action::Assign(_, value)) = (list, &statement.action) {
            return self.make(list, self.plan.recipe(value), code);
        }
        statement.action.exprs_mut().into_iter().for_each(|expr| self.expr(expr));
        let mut block = vec![statement];
        // A list that is thrown or chosen is measured at once, and then forgotten.
        if let Some(list) = list {
            block.extend(self.begin(list, &Recipe::default(), code));
            block.extend(self.add(list, &Addition::List(code.load(list)), code));
        }
        block
    }

    /// What is added may read the list as it was, so all of that is worked out first.
    fn make(&mut self, list: Slot, mut recipe: Recipe, code: Code) -> Vec<Statement> {
        let mut block = Vec::new();
        for Addition::Item(added) | Addition::List(added) in &mut recipe.additions {
            let is_at_hand = match added.form {
                Form::Load(slot) => self.plan.reader.facts.is_surely_set(slot),
                _ => added.as_constant().is_some(),
            };
            if !is_at_hand {
                let temporary = self.temporary(list);
                self.expr(added);
                block.push(code.assign(temporary, mem::replace(added, code.load(temporary))));
            }
        }
        block.extend(self.begin(list, &recipe, code));
        for addition in &recipe.additions {
            block.extend(self.add(list, addition, code));
        }
        block
    }

    fn begin(&self, list: Slot, recipe: &Recipe, code: Code) -> Vec<Statement> {
        let value = |tracker: &Tracker| match &recipe.base {
            Some(base) => {
                let theirs = tracker.through(base).expect("the plan has followed this recipe");
                code.load(self.slot(base.slot, &theirs))
            }
            None => code.constant(tracker.measure.start()),
        };
        if recipe.base.as_ref().is_some_and(|base| base.slot == list) {
            return Vec::new();
        }
        let begin = |tracker| code.assign(self.slot(list, tracker), value(tracker));
        self.trackers(list).iter().map(begin).collect()
    }

    fn add(&mut self, list: Slot, addition: &Addition, code: Code) -> Vec<Statement> {
        let mut block = Vec::new();
        for tracker in self.trackers(list).to_vec().iter().rev() {
            let (Tracker { view, measure }, places) = (tracker, self.places(list, tracker));
            match addition {
                Addition::Item(item) => match view.of(item) {
                    (None, item) => block.extend(measure.append(&places, item, code)),
                    (Some(filter), item) => {
                        block.push(code.when(filter, measure.append(&places, item, code)));
                    }
                },
                Addition::List(items) if *view == View::plain() => {
                    block.extend(measure.join(&places, items.clone(), code));
                }
                Addition::List(items) => {
                    let (each, seen) = (self.temporary(list), self.temporary(list));
                    let (filter, item) = view.of(&code.load(each));
                    let parts =
                        [items.clone(), filter.unwrap_or_else(|| code.constant(true)), item];
                    block.push(code.assign(seen, Form::Each(each, Box::new(parts)).at(code.0)));
                    block.extend(measure.join(&places, code.load(seen), code));
                }
            }
        }
        block
    }
}

//! Splits the values of one sort into the classes that its uses cannot tell apart.

use std::hash::Hash;
use std::mem;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::flow::{Flow, Node, Use};
use crate::lang::datum::{Datum, List};
use crate::lang::evaluate::{Evaluated, Evaluator};
use crate::lang::function::{Function, Work};
use crate::lang::script::{Expr, Slot};
use crate::lang::symmetry::Sort;

/// Past this, about 40 ms for the whole script, no more symmetry is sought.
const MOST_WORK: Work = Work(40_000_000);

/// The steps that it takes to sort a value, or to file it in a table.
const FILING: u64 = 5;

/// The sorts that have like values, by their roots.
pub type Sorts = IndexMap<Node, Sort, FxBuildHasher>;

/// All that a script does with one sort.
#[derive(Default)]
pub struct Usage<'a> {
    pub uses: Vec<&'a Use<'a>>,
    /// The constant lists of it, each with whether its order is read.
    pub lists: Vec<(&'a List, bool)>,
    /// Whether it matters which of two like items is drawn, so that their moves cannot be one.
    pub is_drawn_in_order: bool,
}

/// Every value that a sort can hold, and what its traits make of them.
pub struct Universe {
    /// Sorted.
    values: Vec<Datum>,
    /// The root that each trait's results flow to, and its result for each value. A fault is a
    /// result like any other, since the game may never meet it.
    pub traits: Vec<(Node, Vec<Evaluated<Datum>>)>,
}

/// A partition of some values, which each use refines.
struct Partition {
    /// Sorted.
    values: Vec<Datum>,
    class_of: Vec<usize>,
}

impl Usage<'_> {
    /// How many traits give values to the sort.
    pub fn derivations(&self) -> usize {
        self.uses.iter().filter(|usage| matches!(usage, Use::Derived)).count()
    }

    /// Adds its constants to the values that those traits give. `None` if some are lists, or if it
    /// is too much work.
    pub fn universe(
        &self,
        mut values: Vec<Datum>,
        flow: &Flow,
        work: &mut Work,
    ) -> Option<Universe> {
        for (list, _) in &self.lists {
            spend(work, FILING * list.runs().len() as u64)?;
            values.extend(list.runs().iter().map(|(item, _)| item.clone()));
        }
        for usage in &self.uses {
            if let Use::Constant(constant) = usage {
                values.push((*constant).clone());
            }
        }
        if values.iter().any(|value| value.as_list().is_some()) {
            return None;
        }
        values.sort();
        values.dedup();
        let mut traits = Vec::new();
        for usage in &self.uses {
            if let Use::Trait { subject, whole, result } = usage {
                traits.push((flow.root(*result), tabulate(subject, whole, &values, work)?));
            }
        }
        Some(Universe { values, traits })
    }

    /// `None` if no two values are alike, or if it is too much work. `sorts` must already have
    /// those that its traits flow to.
    pub fn sort(&self, universe: Universe, sorts: &Sorts, work: &mut Work) -> Option<Sort> {
        let is_equated = self.uses.iter().any(|usage| matches!(usage, Use::Equated));
        let is_ranked = self.uses.iter().any(|usage| matches!(usage, Use::Ranked));
        // Renaming would upset an order, and part a trait's result from the value that gave it.
        if self.is_drawn_in_order || is_equated && (is_ranked || self.derivations() > 0) {
            return None;
        }
        let mut partition = Partition::of(universe.values);
        partition.refine(work, |value, _| mem::discriminant(value))?;
        for (root, results) in universe.traits {
            let mut results = results.into_iter();
            let seen_as = |result: Datum| match sorts.get(&root) {
                Some(sort) => sort.stand_in(&result),
                None => result,
            };
            partition.refine(work, |_, _| results.next().map(|result| result.map(seen_as)))?;
        }
        for usage in &self.uses {
            match usage {
                Use::Compared(relation, other) => partition.refine(work, |value, work| {
                    Function::Compare(*relation).apply(&[value.clone(), other.clone()], work)
                })?,
                Use::Constant(constant) if is_equated => {
                    partition.refine(work, |value, _| value == *constant)?;
                }
                _ => {}
            }
        }
        if is_equated {
            for &(list, is_ordered) in &self.lists {
                partition.refine_by_list(list, is_ordered, work)?;
            }
        }
        let classes = if is_ranked { partition.intervals() } else { partition.classes() };
        if classes.iter().all(|class| class.len() == 1) {
            return None;
        }
        Some(Sort::new(classes, !is_equated))
    }
}

impl Partition {
    fn of(values: Vec<Datum>) -> Self {
        Self { class_of: vec![0; values.len()], values }
    }

    /// Parts the values whose keys differ. Classes are numbered in the order of their first values.
    fn refine<Key: Eq + Hash>(
        &mut self,
        work: &mut Work,
        mut key: impl FnMut(&Datum, &mut Work) -> Key,
    ) -> Option<()> {
        let mut numbers = FxHashMap::default();
        for (value, class) in self.values.iter().zip(&mut self.class_of) {
            let unused = numbers.len();
            *class = *numbers.entry((*class, key(value, work))).or_insert(unused);
            spend(work, FILING)?;
        }
        Some(())
    }

    /// Leaves together only the values that can be exchanged without changing a list.
    fn refine_by_list(&mut self, list: &List, is_ordered: bool, work: &mut Work) -> Option<()> {
        let mut copies: FxHashMap<&Datum, u64> = FxHashMap::default();
        for (item, more) in list.runs() {
            *copies.entry(item).or_default() += more;
        }
        if is_ordered {
            self.refine(work, |value, _| copies.get_key_value(value))
        } else {
            self.refine(work, |value, _| copies.get(value))
        }
    }

    fn classes(self) -> Vec<Vec<Datum>> {
        let mut classes = vec![Vec::new(); self.class_of.iter().max().map_or(0, |last| last + 1)];
        for (value, class) in self.values.into_iter().zip(self.class_of) {
            classes[class].push(value);
        }
        classes
    }

    /// The classes, cut wherever another lies between, so that stand-ins sort as their values do.
    fn intervals(self) -> Vec<Vec<Datum>> {
        let mut values = self.values.into_iter();
        let stretches = self.class_of.chunk_by(|one, other| one == other);
        stretches.map(|stretch| values.by_ref().take(stretch.len()).collect()).collect()
    }
}

/// What an expression gives for each value of its subject.
fn tabulate(
    subject: &Expr,
    whole: &Expr,
    values: &[Datum],
    work: &mut Work,
) -> Option<Vec<Evaluated<Datum>>> {
    let mut function = whole.clone();
    abstract_over(subject, &mut function);
    let result = |value: &Datum| {
        let slots = &mut [Some(value.clone())];
        let mut evaluator = Evaluator { slots, names: &[], work: *work, most_work: MOST_WORK };
        let result = evaluator.value(&function);
        *work = evaluator.work;
        spend(work, FILING)?;
        Some(result)
    };
    values.iter().map(result).collect()
}

/// Makes an expression read the first slot wherever it held the subject.
fn abstract_over(subject: &Expr, expr: &mut Expr) {
    if expr == subject {
        *expr = Expr::load(Slot(0), expr.span);
        return;
    }
    expr.parts_mut().iter_mut().for_each(|part| abstract_over(subject, part));
}

/// `None` once there has been too much work.
fn spend(work: &mut Work, steps: u64) -> Option<()> {
    work.add_steps(steps);
    (*work <= MOST_WORK).then_some(())
}

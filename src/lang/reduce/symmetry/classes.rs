//! Splits the values of one sort into the classes that its uses cannot tell apart.

use std::hash::Hash;
use std::mem;

use rustc_hash::FxHashMap;

use super::flow::Use;
use crate::lang::datum::{Datum, List};
use crate::lang::evaluate::Evaluator;
use crate::lang::function::{Function, Work};
use crate::lang::script::{Expr, Slot};
use crate::lang::symmetry::Sort;

/// Past this, about 40 ms for the whole script, no more symmetry is sought.
const MOST_WORK: Work = Work(40_000_000);

/// The steps that it takes to sort a value, or to file it in a table.
const FILING: u64 = 5;

/// All that a script does with one sort.
#[derive(Default)]
pub struct Usage<'a> {
    pub uses: Vec<&'a Use<'a>>,
    /// The constant lists of it, each with whether its order is read.
    pub lists: Vec<(&'a List, bool)>,
}

/// A partition of some values, which each trait refines.
struct Partition {
    /// Sorted.
    values: Vec<Datum>,
    class_of: Vec<usize>,
}

impl Usage<'_> {
    /// `None` if no two values are alike, or if that is too much work to find out.
    pub fn sort(&self, work: &mut Work) -> Option<Sort> {
        let is_equated = self.uses.iter().any(|usage| matches!(usage, Use::Equated));
        let is_ranked = self.uses.iter().any(|usage| matches!(usage, Use::Ranked));
        if is_equated && is_ranked {
            return None;
        }
        let mut partition = Partition::of(self.universe(work)?);
        partition.refine(work, |value, _| mem::discriminant(value))?;
        for usage in &self.uses {
            match usage {
                Use::Trait { subject, whole } => partition.refine_by_trait(subject, whole, work)?,
                Use::Compared(relation, other) => partition.refine(work, |value, work| {
                    Function::Compare(*relation).apply(&[value.clone(), other.clone()], work)
                })?,
                Use::Constant(constant) if is_equated => {
                    partition.refine(work, |value, _| value == *constant)?;
                }
                Use::Constant(_) | Use::Equated | Use::Ranked => {}
            }
        }
        if is_equated {
            for &(list, is_ordered) in &self.lists {
                partition.refine_by_list(list, is_ordered, work)?;
            }
        }
        let classes = if is_ranked { partition.intervals() } else { partition.classes() };
        classes.iter().any(|class| class.len() > 1).then(|| Sort::new(classes, !is_equated))
    }

    /// Every value that the sort can hold, sorted, unless some are lists.
    fn universe(&self, work: &mut Work) -> Option<Vec<Datum>> {
        let mut values = Vec::new();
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
        Some(values)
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

    /// A fault is a trait like any other, since the game may never meet it.
    fn refine_by_trait(&mut self, subject: &Expr, whole: &Expr, work: &mut Work) -> Option<()> {
        let mut test = whole.clone();
        abstract_over(subject, &mut test);
        self.refine(work, |value, work| {
            let slots = &mut [Some(value.clone())];
            let mut evaluator = Evaluator { slots, names: &[], work: *work, most_work: MOST_WORK };
            let result = evaluator.value(&test);
            *work = evaluator.work;
            result
        })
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

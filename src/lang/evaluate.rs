//! Works out an expression.

use super::amount::Operator;
use super::datum::{Datum, List};
use super::fault::{Fault, Limit, Problem};
use super::function::{Function, Work, checked, to_list, to_truth};
use super::script::{Expr, Form, Slot};

pub type Evaluated<T> = Result<T, Box<Fault>>;

/// The slots of one game, and the work that has been done on them.
pub struct Evaluator<'a> {
    pub slots: &'a mut [Option<Datum>],
    pub names: &'a [String],
    pub work: Work,
    /// More work than this is a fault.
    pub most_work: Work,
}

impl Evaluator<'_> {
    /// Most expressions are names and constants, which are worth no call.
    #[inline]
    pub fn value(&mut self, expr: &Expr) -> Evaluated<Datum> {
        self.work.0 += Work::STEP;
        match &expr.form {
            Form::Constant(datum) => Ok(datum.clone()),
            Form::Load(slot) => self.slots[slot.0].clone().ok_or_else(|| self.unset(*slot, expr)),
            Form::Apply(function, arguments) => self.apply(function, arguments, expr),
            Form::If(parts) => self.case(parts),
            Form::Each(slot, parts) => self.comprehension(*slot, parts, expr),
        }
    }

    #[inline]
    pub fn holds(&mut self, condition: &Expr) -> Evaluated<bool> {
        self.read(condition, to_truth)
    }

    pub fn list(&mut self, expr: &Expr) -> Evaluated<List> {
        self.read(expr, |datum| to_list(datum).cloned())
    }

    /// Works out an expression whose value must be of some kind.
    #[inline]
    pub fn read<T>(
        &mut self,
        expr: &Expr,
        convert: impl FnOnce(&Datum) -> Result<T, Problem>,
    ) -> Evaluated<T> {
        convert(&self.value(expr)?).map_err(|problem| problem.at(expr.span))
    }

    #[cold]
    #[expect(clippy::unnecessary_box_returns, reason = "a small error keeps every step quick")]
    fn unset(&self, slot: Slot, expr: &Expr) -> Box<Fault> {
        Box::new(Fault { span: expr.span, problem: Problem::Unset(self.names[slot.0].clone()) })
    }

    #[inline(never)]
    fn case(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Evaluated<Datum> {
        let case = if self.holds(condition)? { then } else { otherwise };
        self.value(case)
    }

    #[inline(never)]
    fn apply(&mut self, function: &Function, arguments: &[Expr], whole: &Expr) -> Evaluated<Datum> {
        let values: &[Datum] = match arguments {
            [only] => &[self.value(only)?],
            [left, right] => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                if let Some(result) = in_words(function, &left, &right) {
                    return Ok(result);
                }
                &[left, right]
            }
            _ => {
                let values = arguments.iter().map(|argument| self.value(argument));
                &values.collect::<Evaluated<Vec<Datum>>>()?
            }
        };
        if self.work > self.most_work {
            return Err(Problem::from(Limit::Work).at(whole.span));
        }
        function.apply(values, &mut self.work).map_err(|problem| problem.at(whole.span))
    }

    /// Like items side by side are worked on once, since nothing here has chance in it.
    #[inline(never)]
    fn comprehension(&mut self, slot: Slot, parts: &[Expr; 3], whole: &Expr) -> Evaluated<Datum> {
        let [source, filter, result] = parts;
        let mut runs = Vec::new();
        for (item, copies) in self.list(source)?.runs() {
            if self.work > self.most_work {
                return Err(Problem::from(Limit::Work).at(whole.span));
            }
            self.slots[slot.0] = Some(item.clone());
            if self.holds(filter)? {
                runs.push((self.value(result)?, *copies));
            }
        }
        self.slots[slot.0] = None;
        checked(runs.into_iter().collect(), &mut self.work)
            .map_err(|problem| problem.at(whole.span))
    }
}

/// Nearly all of a game's work is adding and comparing small whole numbers.
#[inline]
fn in_words(function: &Function, left: &Datum, right: &Datum) -> Option<Datum> {
    let (left, right) = (left.as_whole()?, right.as_whole()?);
    match function {
        Function::Arithmetic(Operator::Add) => left.checked_add(right).map(Datum::whole),
        Function::Arithmetic(Operator::Subtract) => left.checked_sub(right).map(Datum::whole),
        Function::Arithmetic(Operator::Modulo) => left.checked_rem_euclid(right).map(Datum::whole),
        Function::Compare(relation) => Some(relation.holds(left.cmp(&right)).into()),
        _ => None,
    }
}

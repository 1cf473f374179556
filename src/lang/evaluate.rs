//! Works out an expression.

use smallvec::SmallVec;

use super::amount::{Amount, Operator};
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
    pub fn value(&mut self, expr: &Expr) -> Evaluated<Datum> {
        self.work.0 += Work::STEP;
        match &expr.form {
            Form::Constant(datum) => Ok(datum.clone()),
            Form::Load(slot) => match &self.slots[slot.0] {
                Some(datum) => Ok(datum.clone()),
                None => Err(Problem::Unset(self.names[slot.0].clone()).at(expr.span)),
            },
            Form::Apply(function, arguments) => {
                self.apply(function, arguments)?.map_err(|problem| problem.at(expr.span))
            }
            Form::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let case = if self.holds(condition)? { then } else { otherwise };
                self.value(case)
            }
            Form::Each(slot, parts) => self.comprehension(*slot, parts, expr),
        }
    }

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

    /// The outer error is an argument's, and the inner the function's own.
    fn apply(
        &mut self,
        function: &Function,
        arguments: &[Expr],
    ) -> Evaluated<Result<Datum, Problem>> {
        if self.work > self.most_work {
            return Ok(Err(Limit::Work.into()));
        }
        Ok(match arguments {
            [only] => function.apply(&[self.value(only)?], &mut self.work),
            [left, right] => {
                let pair = [self.value(left)?, self.value(right)?];
                in_words(function, &pair).map_or_else(|| function.apply(&pair, &mut self.work), Ok)
            }
            _ => {
                let values = arguments.iter().map(|argument| self.value(argument));
                let values: SmallVec<[Datum; 4]> = values.collect::<Evaluated<_>>()?;
                function.apply(&values, &mut self.work)
            }
        })
    }

    /// Like items side by side are worked on once, since nothing here has chance in it.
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
fn in_words(function: &Function, pair: &[Datum; 2]) -> Option<Datum> {
    let [Datum::Number(Amount::Whole(left)), Datum::Number(Amount::Whole(right))] = pair else {
        return None;
    };
    match function {
        Function::Arithmetic(Operator::Add) => left.checked_add(*right).map(Datum::whole),
        Function::Arithmetic(Operator::Subtract) => left.checked_sub(*right).map(Datum::whole),
        Function::Compare(relation) => Some(relation.holds(left.cmp(right)).into()),
        _ => None,
    }
}

//! Finds the expressions that read a list only through a measure, and rewrites them.

use super::code::Code;
use super::measure::{Measure, Places};
use super::view::Source;
use crate::chance::End;
use crate::lang::amount::{Amount, Operator, Relation};
use crate::lang::datum::{Datum, List};
use crate::lang::function::{Function, template, to_count};
use crate::lang::reduce::analysis::{Facts, Needs, Possible};
use crate::lang::script::{Expr, Form, Script};
use crate::pattern::Pattern;

/// What stands for an item that a list is still too short to have, where no number can.
const NOTHING_YET: &str = "nothing yet";

/// A call of a function on a list, for which one measure of that list is enough.
pub struct Reading<'a> {
    pub source: Source,
    pub measure: Measure,
    /// The argument that is still to be worked out, if any: what is counted or looked for.
    pub operand: Option<&'a Expr>,
    function: &'a Function,
    code: Code,
}

/// What is known of a script, by which its readings are found.
pub struct Reader {
    pub facts: Facts,
    /// For each count of a handful, the value from which all are alike wherever it stands.
    tops: Vec<(Expr, Option<u64>)>,
    /// Whether the rules themselves use [`NOTHING_YET`].
    has_placeholder: bool,
}

impl Reader {
    /// The furthest from either end that an item is followed.
    const DEEPEST: u64 = 16;

    pub fn new(script: &Script) -> Self {
        let (facts, mut tops) = (Facts::of(script), Vec::<(Expr, Option<u64>)>::new());
        Needs::of(script, &facts).visit(&mut |expr, need| {
            if let Form::Apply(Function::Different | Function::Most | Function::Count(_), _) =
                expr.form
            {
                let top = need.top().map(|top| top.max(1));
                match tops.iter_mut().find(|(known, _)| known == expr) {
                    Some((_, known)) => *known = known.zip(top).map(|(known, top)| known.max(top)),
                    None => tops.push((expr.clone(), top)),
                }
            }
        });
        let mut constants = script.exprs().flat_map(Expr::walk).filter_map(Expr::as_constant);
        Self { facts, tops, has_placeholder: constants.any(has_placeholder) }
    }

    pub fn reading<'a>(&self, expr: &'a Expr) -> Option<Reading<'a>> {
        let Form::Apply(function, arguments) = &expr.form else { return None };
        let (list, other) = match (function, &arguments[..]) {
            (Function::In, [item, list]) => (list, Some(item)),
            (_, [list]) => (list, None),
            (_, [list, other]) => (list, Some(other)),
            _ => return None,
        };
        let source = Source::of(list, &self.facts)?;
        let measure = self.measure(expr, function, list, other)?;
        if measure.reads_order() && source.is_sorted {
            return None;
        }
        let operand = other.filter(|_| matches!(measure, Measure::Copies(_)));
        Some(Reading { source, measure, operand, function, code: Code(expr.span) })
    }

    fn measure(
        &self,
        call: &Expr,
        function: &Function,
        list: &Expr,
        other: Option<&Expr>,
    ) -> Option<Measure> {
        let Possible::List(items) = self.facts.possible(list) else { return None };
        let are_numbers = matches!(*items, Possible::Number(_));
        let top = || self.tops.iter().find(|(known, _)| known == call).and_then(|known| known.1);
        let extremes = |end, count| Some(Measure::Extremes(end, to_count(count).ok()?));
        Some(match (function, other.map(Expr::as_constant)) {
            (Function::Size, _) => Measure::Size,
            (Function::Sum, _) if are_numbers => Measure::Sum,
            (Function::Product, _) if are_numbers => Measure::Product,
            (Function::Max, _) => record(End::Highest, &items)?,
            (Function::Min, _) => record(End::Lowest, &items)?,
            (Function::Highest, Some(Some(count))) => extremes(End::Highest, count)?,
            (Function::Lowest, Some(Some(count))) => extremes(End::Lowest, count)?,
            (Function::Different, _) => Measure::Different(top()),
            (Function::Most, _) => Measure::Most(top()),
            (Function::Count(_), Some(None)) => Measure::Copies(top()),
            (&Function::Count(relation), Some(Some(with)))
                if !relation.orders() || are_numbers && matches!(with, Datum::Number(_)) =>
            {
                Measure::Count(relation, with.clone())
            }
            (Function::In, Some(None)) => Measure::Copies(Some(1)),
            (Function::In, Some(Some(item))) => Measure::Contains(item.clone()),
            (Function::First, _) => Measure::FromStart(0, self.unlike(&items)?),
            (Function::Last, _) => Measure::FromEnd(0, self.unlike(&items)?),
            (Function::Index, _) => Self::place(list, other?, self.unlike(&items)?)?,
            (Function::Longest, None) => Measure::Longest(self.unlike(&items)?),
            (Function::Longest, Some(Some(item))) => Measure::LongestOf(item.clone()),
            (Function::EndsWith, Some(Some(pattern))) => Measure::EndsWith(matchable(pattern)?),
            (Function::Has, Some(Some(pattern))) => Measure::Has(matchable(pattern)?),
            _ => return None,
        })
    }

    /// A value that no item is. Among numbers it is a number, so that a slot holds only one kind.
    fn unlike(&self, items: &Possible) -> Option<Datum> {
        let lowest = items.number().and_then(|interval| interval.low.finite());
        match lowest {
            Some(lowest) => lowest.apply(Operator::Subtract, &Amount::Whole(1)).map(Datum::Number),
            None => (!self.has_placeholder).then(|| Datum::text(NOTHING_YET)),
        }
    }

    /// For `xs[k]`, `xs[size(xs)]` and `xs[size(xs) - k]`.
    fn place(list: &Expr, place: &Expr, none: Datum) -> Option<Measure> {
        let size = Code(place.span).call(Function::Size, [list.clone()]);
        let small = |count: &Expr| {
            to_count(count.as_constant()?).ok().filter(|&count| count <= Self::DEEPEST)
        };
        match &place.form {
            _ if *place == size => Some(Measure::FromEnd(0, none)),
            Form::Apply(Function::Arithmetic(Operator::Subtract), pair) if pair[0] == size => {
                Some(Measure::FromEnd(small(&pair[1])?, none))
            }
            _ => Some(Measure::FromStart(small(place)?.checked_sub(1)?, none)),
        }
    }
}

/// A record starts from a bound on the items. With no bound, it is a list that starts empty.
fn record(end: End, items: &Possible) -> Option<Measure> {
    let Possible::Number(interval) = items else { return None };
    let bound = if end == End::Highest { &interval.low } else { &interval.high };
    Some(match bound.finite() {
        Some(bound) => Measure::Record(end, Datum::Number(bound.clone())),
        None => Measure::Extremes(end, 1),
    })
}

fn matchable(pattern: &Datum) -> Option<Datum> {
    let length = template(pattern).ok()?.len();
    (1..=Pattern::LONGEST).contains(&length).then(|| pattern.clone())
}

fn has_placeholder(datum: &Datum) -> bool {
    match datum {
        Datum::Text(text) => **text == NOTHING_YET,
        Datum::List(list) => list.runs().iter().any(|(item, _)| has_placeholder(item)),
        _ => false,
    }
}

impl Reading<'_> {
    /// The same value, or the same fault, from the measure's slots and the rewritten operand.
    pub fn rewritten(&self, places: &Places, operand: Option<Expr>) -> Expr {
        let (code, own) = (self.code, self.code.load(places.own));
        let call = |arguments: Vec<Expr>| code.call(self.function.clone(), arguments);
        match (&self.measure, self.function) {
            (Measure::Record(..), _) => {
                let fault = call(vec![code.constant(List::default())]);
                code.if_else(code.load(places.helpers[0]), own, fault)
            }
            (Measure::Extremes(..), Function::Max | Function::Min) | (Measure::Most(_), _) => {
                call(vec![own])
            }
            (&Measure::Extremes(_, count), _) => call(vec![own, code.count(count)]),
            (Measure::Different(_), _) => code.call(Function::Size, [own]),
            (Measure::Copies(_), Function::In) => call(operand.into_iter().chain([own]).collect()),
            (Measure::Copies(_), _) => call([own].into_iter().chain(operand).collect()),
            (Measure::FromStart(..) | Measure::FromEnd(..), _) => self.item(places),
            _ => own,
        }
    }

    /// An item, if the list is long enough to have it. If not, the helpers tell how long it is.
    fn item(&self, places: &Places) -> Expr {
        let code = self.code;
        let is_there = |slot| {
            code.compare(code.load(slot), Relation::Unequal, code.constant(self.measure.start()))
        };
        let mut fault = self.fault(0);
        for (size, &helper) in (1..).zip(&places.helpers) {
            fault = code.if_else(is_there(helper), self.fault(size), fault);
        }
        code.if_else(is_there(places.own), code.load(places.own), fault)
    }

    /// The same call on a constant list of a size that is too short.
    fn fault(&self, size: u64) -> Expr {
        let list = self.code.constant(List::from_iter([(Datum::whole(0), size)]));
        let place = match (self.function, &self.measure) {
            (Function::Index, Measure::FromStart(others, _)) => others.cast_signed() + 1,
            (Function::Index, Measure::FromEnd(others, _)) => {
                size.cast_signed() - others.cast_signed()
            }
            _ => return self.code.call(self.function.clone(), [list]),
        };
        self.code.call(Function::Index, [list, self.code.constant(Datum::whole(place))])
    }
}

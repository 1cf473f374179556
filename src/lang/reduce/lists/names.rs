//! What a state calls each tracker: its measure, as the rules would write it.

use super::measure::Measure;
use super::plan::Tracker;
use super::view::View;
use crate::chance::End;
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::{Datum, List};
use crate::lang::function::Function;
use crate::lang::script::{Expr, Form};
use crate::pattern::Pattern;

pub fn name_of(Tracker { view, measure }: &Tracker, list: &str) -> String {
    let list = seen_through(view, list);
    match measure {
        Measure::Size => format!("size({list})"),
        Measure::Sum => format!("sum({list})"),
        Measure::Product => format!("product({list})"),
        Measure::Count(Relation::Equal, item) => format!("count({list}, {})", shown(item)),
        Measure::Count(relation, with) => {
            format!("count({list}, {} {})", relation.sign(), shown(with))
        }
        Measure::Contains(item) => format!("{} in {list}", shown(item)),
        Measure::HasItems => format!("size({list}) > 0"),
        Measure::Record(End::Highest, _) => format!("max({list})"),
        Measure::Record(End::Lowest, _) => format!("min({list})"),
        Measure::Extremes(End::Highest, count) => format!("highest({list}, {count})"),
        Measure::Extremes(End::Lowest, count) => format!("lowest({list}, {count})"),
        Measure::Different(_) | Measure::Copies(Some(1)) => format!("seen({list})"),
        Measure::Most(_) | Measure::Copies(_) => format!("sort({list})"),
        Measure::FromStart(0, _) => format!("first({list})"),
        Measure::FromStart(others, _) => format!("{list}[{}]", others + 1),
        Measure::FromEnd(0, _) => format!("last({list})"),
        Measure::FromEnd(others, _) => format!("{list}[size({list}) - {others}]"),
        Measure::Run(None) => format!("run({list})"),
        Measure::Run(Some(item)) => format!("run({list}, {})", shown(item)),
        Measure::Longest(_) => format!("longest({list})"),
        Measure::LongestOf(item) => format!("longest({list}, {})", shown(item)),
        Measure::Progress { pattern, .. } => format!("progress({list}, {})", shown(pattern)),
        Measure::EndsWith(pattern) => format!("{list} ends with {}", shown(pattern)),
        Measure::Has(pattern) => format!("{list} has {}", shown(pattern)),
    }
}

/// A list that may be very long is left out.
fn shown(datum: &Datum) -> String {
    let runs = datum.as_list().map(List::runs).unwrap_or_default();
    let is_nested = || runs.iter().any(|(item, _)| item.as_list().is_some());
    if runs.len() > Pattern::LONGEST || is_nested() {
        "[…]".to_owned()
    } else {
        datum.to_string()
    }
}

fn seen_through(view: &View, list: &str) -> String {
    match &view.filter {
        _ if *view == View::plain() => list.to_owned(),
        Some(filter) => format!("[{} for x in {list} if {}]", written(&view.item), written(filter)),
        None => format!("[{} for x in {list}]", written(&view.item)),
    }
}

/// Part of a view. What is seldom found in one is left out.
fn written(expr: &Expr) -> String {
    let (function, arguments) = match &expr.form {
        Form::Constant(datum) => return shown(datum),
        Form::Load(_) => return "x".to_owned(),
        Form::If(parts) => return conditional(parts),
        Form::Each(..) => return "…".to_owned(),
        Form::Apply(function, arguments) => (function, arguments),
    };
    let infix =
        |sign: &str| format!("{} {sign} {}", operand(&arguments[0]), operand(&arguments[1]));
    let is = |what: &str| format!("{} is {what}", operand(&arguments[0]));
    let call = |name: &str| {
        format!("{name}({})", arguments.iter().map(written).collect::<Vec<_>>().join(", "))
    };
    match function {
        Function::Arithmetic(Operator::Add) => infix("+"),
        Function::Arithmetic(Operator::Subtract) => infix("-"),
        Function::Arithmetic(Operator::Multiply) => infix("*"),
        Function::Arithmetic(Operator::Divide) => infix("/"),
        Function::Arithmetic(Operator::Modulo) => infix("mod"),
        Function::Arithmetic(Operator::Min) => call("min"),
        Function::Arithmetic(Operator::Max) => call("max"),
        Function::Power => infix("^"),
        Function::Compare(relation) => infix(relation.sign()),
        Function::In => infix("in"),
        Function::Not => format!("not {}", operand(&arguments[0])),
        Function::IsOdd => is("odd"),
        Function::IsEven => is("even"),
        Function::IsSquare => is("square"),
        Function::IsPrime => is("prime"),
        Function::Abs => call("abs"),
        Function::Rank => call("rank"),
        Function::Suit => call("suit"),
        _ => "…".to_owned(),
    }
}

fn conditional([condition, then, otherwise]: &[Expr; 3]) -> String {
    let is = |case: &Expr, truth: bool| case.as_constant() == Some(&truth.into());
    if is(otherwise, false) {
        format!("{} and {}", operand(condition), operand(then))
    } else if is(then, true) {
        format!("{} or {}", operand(condition), operand(otherwise))
    } else {
        format!("if {} then {} else {}", written(condition), operand(then), written(otherwise))
    }
}

fn operand(expr: &Expr) -> String {
    match &expr.form {
        Form::Constant(_)
        | Form::Load(_)
        | Form::Apply(Function::Abs | Function::Rank | Function::Suit, _) => written(expr),
        _ => format!("({})", written(expr)),
    }
}

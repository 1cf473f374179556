//! Rules that mean something, but likely not what their writer thinks.

use std::iter;

use super::indent_at;
use super::inference::Inference;
use crate::lang::amount::Relation;
use crate::lang::function::Function;
use crate::lang::rules::Rules;
use crate::lang::rules::syntax::{Command, Line, Name, Shape, Term, lines_in};
use crate::link::{Diagnostic, diagnose};

const MOST_WARNINGS: usize = 5;

/// The first few, in the order of the text.
pub fn find(inference: &mut Inference) -> Vec<Diagnostic> {
    let rules = inference.rules;
    let mut warnings = Vec::new();
    let mut warn = |warning: Option<Diagnostic>| {
        let is_new =
            |new: &Diagnostic| warnings.iter().all(|old: &Diagnostic| old.message != new.message);
        let warning = warning.filter(|new| warnings.len() < MOST_WARNINGS && is_new(new));
        warnings.extend(warning);
    };
    warn(never_reached(&rules.body));
    for line in lines_in(&rules.body) {
        warn(thrown_twice(rules, &ladder(line)));
        warn(open_guess(rules, line));
        warn(nested_list(inference, line));
        line.command.blocks().into_iter().for_each(|block| warn(never_reached(block)));
    }
    for term in rules.terms() {
        // This visitor refuses nothing.
        let _ = inference.visit(term, &mut |inference, term| {
            warn(thrown_twice(rules, &alternatives(term)));
            warn(misread(inference, term));
            Ok(())
        });
    }
    warnings.sort_by_key(|warning| warning.span.as_ref().map(|span| span.start));
    warnings
}

fn never_reached(block: &[Line]) -> Option<Diagnostic> {
    let [_, line] = block.array_windows().find(|[before, _]| !before.command.can_go_on())?;
    let unreached = diagnose!(
        "This is never reached, since play cannot get past what stands before it. Only the \
         questions are read after the game has ended."
    );
    Some(unreached.at(line.span.range()))
}

/// The conditions of an `if` and its `else if`s.
fn ladder(line: &Line) -> Vec<&Term> {
    let rung = |line| match line {
        &Line { command: Command::If(ref condition, _, ref otherwise), .. } => {
            Some((condition, otherwise))
        }
        _ => None,
    };
    let rungs = iter::successors(rung(line), |&(_, otherwise)| match &otherwise[..] {
        [only] => rung(only),
        _ => None,
    });
    rungs.map(|(condition, _)| condition).collect()
}

/// The tests of a term that read as if they were about one thing.
fn alternatives(term: &Term) -> Vec<&Term> {
    let is_equality =
        |test: &Term| matches!(test.shape, Shape::Apply(Function::Compare(Relation::Equal), _));
    match &term.shape {
        Shape::Or(parts) => parts.iter().collect(),
        // One throw cannot be two things, so `d6 = 1 and d6 = 2` can only mean two.
        Shape::And(parts) if !parts.iter().any(is_equality) => parts.iter().collect(),
        Shape::If(parts) => match &parts[2].shape {
            Shape::If(next) => vec![&parts[0], &next[0]],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// Different tests of throws that are spelt alike.
fn thrown_twice(rules: &Rules, tests: &[&Term]) -> Option<Diagnostic> {
    let spelling =
        |term: &Term| rules.source(term.span).to_lowercase().replace([' ', '(', ')'], "");
    let tested: Vec<(&Term, &Term)> =
        tests.iter().filter_map(|&test| Some((test, tested_throw(test)?))).collect();
    let ((first_test, first), second) =
        tested.iter().enumerate().find_map(|(place, &(test, throw))| {
            let is_twin = |earlier: &&(&Term, &Term)| {
                spelling(earlier.1) == spelling(throw) && spelling(earlier.0) != spelling(test)
            };
            Some((*tested[..place].iter().find(is_twin)?, throw))
        })?;
    let written = rules.source(first.span);
    let twice = diagnose!(
        "{} is thrown afresh each time that it is reached, so these are two throws. To test one \
         throw twice, give it a name first.",
        rules.quote(first.span)
    );
    let twice = twice.at(second.span.range());

    // The name can be given on the line before only if the first test opens a plain `if`.
    let opens = |line: &&Line| matches!(&line.command, Command::If(condition, ..) if condition.span.start == first_test.span.start);
    let is_taken = rules.names.iter().any(|usage| usage.spelling.eq_ignore_ascii_case("thrown"));
    let Some(line) = lines_in(&rules.body).find(opens).filter(|_| !is_taken) else {
        return Some(twice);
    };
    let mut text = rules.text.clone();
    for (_, throw) in tested.iter().rev().filter(|(_, throw)| spelling(throw) == spelling(first)) {
        text.replace_range(throw.span.range(), "thrown");
    }
    let start = line.span.range().start;
    text.insert_str(start, &format!("thrown = {written}\n{}", indent_at(&rules.text, start)));
    Some(twice.offer(&format!("Throw once: thrown = {written}"), &text))
}

/// The one side of a test that holds chance.
fn tested_throw(test: &Term) -> Option<&Term> {
    let Shape::Apply(function, sides) = &test.shape else { return None };
    let mut thrown = sides.iter().filter(|side| side.chance().is_some());
    match (function, thrown.next(), thrown.next()) {
        (Function::Not, Some(inner), _) => tested_throw(inner),
        (_, only, None) if test.shape.is_condition() => only,
        _ => None,
    }
}

/// A choice that is only tested for equality, and against an earlier throw.
fn open_guess(rules: &Rules, line: &Line) -> Option<Diagnostic> {
    let Command::Choose(decision) = &line.command else { return None };
    let guess = decision.variable.name;
    let is_guess =
        |term: &Term| matches!(term.shape, Shape::Variable(variable) if variable.name == guess);
    let is_later = |term: &&Term| term.span.start >= line.span.end;
    let later = || rules.terms().filter(is_later).flat_map(Term::walk);
    let compared: Vec<&Term> = later()
        .filter_map(|test| match &test.shape {
            Shape::Apply(Function::Compare(Relation::Equal | Relation::Unequal), pair) => {
                Some(&pair[1 - pair.iter().position(is_guess)?])
            }
            _ => None,
        })
        .collect();
    if compared.len() != later().filter(|term| is_guess(term)).count() {
        return None;
    }
    let is_thrown_earlier = |name: Name| {
        let setting = lines_in(&rules.body).filter(|other| other.command.sets() == Some(name));
        let is_throw =
            |other: &Line| other.command.terms().iter().any(|term| term.chance().is_some());
        let last = setting.last();
        last.is_some_and(|last| last.span.end <= line.span.start && is_throw(last))
    };
    let seen = compared.into_iter().filter(|other| other.chance().is_none());
    let secret =
        seen.flat_map(Term::variables).take(16).find(|other| is_thrown_earlier(other.name))?;
    let open = diagnose!(
        "This is no guess: the chooser has seen “{}”, and all else that has happened. For a blind \
         guess, choose first and throw afterwards.",
        rules.names[secret.name.0].spelling
    );
    Some(open.at(line.span.range()))
}

/// A list that is added as one item, among items that are no lists.
fn nested_list(inference: &mut Inference, line: &Line) -> Option<Diagnostic> {
    let Command::Add(item, list) = &line.command else { return None };
    if inference.kinds(item).is_surely_list() && inference.held(list).items().can_be_scalar() {
        return Some(inference.added_as_one(item, list, line.span));
    }
    None
}

/// A term that is easily taken to mean something else.
fn misread(inference: &mut Inference, term: &Term) -> Option<Diagnostic> {
    let warning = match &term.shape {
        Shape::Apply(Function::First | Function::Last | Function::Longest, arguments) => {
            taken_as_thrown(inference, &arguments[0])?
        }
        Shape::Apply(Function::Compare(Relation::Equal | Relation::Unequal), pair) => {
            taken_as_thrown(inference, tested_by_place(&pair[0], &pair[1])?)?
        }
        Shape::Apply(Function::Range, ends)
            if ends[0].plain_number()? > ends[1].plain_number()? =>
        {
            diagnose!("A range only counts up, so this one is empty.")
        }
        Shape::Chain(_, links)
            if links.iter().all(|(relation, _)| *relation == Relation::Unequal) =>
        {
            diagnose!(
                "This compares only neighbours, so the first and the last may be equal. To say \
                 that all differ, use different([a, b, c]) = 3."
            )
        }
        _ => return None,
    };
    Some(warning.at(term.span.range()))
}

/// That a list whose order is read has none but the sorted one.
fn taken_as_thrown(inference: &mut Inference, list: &Term) -> Option<Diagnostic> {
    if !inference.kinds(list).is_surely_handful() {
        return None;
    }
    Some(diagnose!(
        "{} is sorted from low to high, and is not in the order in which things fell. To keep that \
         order, add each throw to a list.",
        inference.rules.quote(list.span)
    ))
}

/// The list in `dice[1] = 6`, or in `dice = [6, 1]` where the items are not sorted.
fn tested_by_place<'t>(left: &'t Term, right: &Term) -> Option<&'t Term> {
    let constant = |term: &Term| match &term.shape {
        Shape::Constant(datum) => Some(datum.clone()),
        _ => None,
    };
    match (&left.shape, &right.shape) {
        (Shape::Apply(Function::Index, parts), Shape::Constant(_)) => {
            constant(&parts[1]).map(|_| &parts[0])
        }
        (_, Shape::Apply(Function::ListOf, items))
            if !items.iter().filter_map(constant).is_sorted() =>
        {
            Some(left)
        }
        _ => None,
    }
}

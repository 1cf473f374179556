//! Rules that mean something, but likely not what their writer thinks.

use std::iter;

use rustc_hash::FxHashMap;

use super::indent_at;
use super::inference::Inference;
use super::kinds::Scalar;
use crate::lang::amount::Relation;
use crate::lang::function::Function;
use crate::lang::rules::Rules;
use crate::lang::rules::syntax::{Command, Line, Name, Repetition, Shape, Term, lines_in};
use crate::link::{Diagnostic, diagnose};

const MOST_WARNINGS: usize = 5;
/// How many choices, and names for each, are looked into. Each takes a pass over the whole text.
const MOST_SEARCHES: usize = 16;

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
        warn(thrown_twice(rules, ladder(line)));
        warn(stopped_in_order(inference, line));
        warn(nested_list(inference, line));
        warn(misassigned(inference, line));
        line.command.blocks().into_iter().for_each(|block| warn(never_reached(block)));
    }
    let choices = lines_in(&rules.body).filter(|line| matches!(line.command, Command::Choose(_)));
    choices.take(MOST_SEARCHES).for_each(|line| warn(open_guess(rules, line)));
    for term in rules.terms() {
        // This visitor refuses nothing.
        let _ = inference.visit(term, &mut |inference, term| {
            warn(thrown_twice(rules, alternatives(term)));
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
    fn rung(line: &Line) -> Option<(&Term, &[Line])> {
        match &line.command {
            Command::If(condition, _, otherwise) => Some((condition, otherwise)),
            _ => None,
        }
    }
    let rungs = iter::successors(rung(line), |&(_, otherwise)| match otherwise {
        [only] => rung(only),
        _ => None,
    });
    rungs.map(|(condition, _)| condition).collect()
}

/// The tests that `or` and `not` make a condition of.
fn tests_in(condition: &Term) -> Vec<&Term> {
    match &condition.shape {
        Shape::Or(parts) => parts.iter().flat_map(tests_in).collect(),
        Shape::Apply(Function::Not, negated) => tests_in(&negated[0]),
        _ => vec![condition],
    }
}

/// The conditions in a term that read as if they were about one thing.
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

/// A term's text, without what makes no difference to a test of a throw.
fn spelling(rules: &Rules, term: &Term) -> String {
    rules.source(term.span).to_lowercase().replace([' ', '(', ')'], "")
}

/// Different tests of throws that are spelt alike.
fn thrown_twice(rules: &Rules, conditions: Vec<&Term>) -> Option<Diagnostic> {
    let mut first_tests = FxHashMap::default();
    for test in conditions.into_iter().flat_map(tests_in) {
        let Some(throw) = tested_throw(test) else { continue };
        let first = *first_tests.entry(spelling(rules, throw)).or_insert(test);
        if spelling(rules, first) != spelling(rules, test) {
            let twice = diagnose!(
                "{} is thrown afresh each time that it is reached, so these are two throws. To \
                 test one throw twice, give it a name first.",
                rules.quote(throw.span)
            );
            return Some(offer_one_throw(rules, twice, first, throw).at(throw.span.range()));
        }
    }
    None
}

/// Offers to name a throw on the line before an `if`, if that opens with the first test of it.
fn offer_one_throw(rules: &Rules, twice: Diagnostic, first: &Term, throw: &Term) -> Diagnostic {
    const NAME: &str = "thrown";
    let opens = |line: &&Line| match &line.command {
        Command::If(condition, ..) => condition.span.start == first.span.start,
        _ => false,
    };
    let is_taken = rules.names.iter().any(|usage| usage.spelling.eq_ignore_ascii_case(NAME));
    let Some(line) = lines_in(&rules.body).find(opens).filter(|_| !is_taken) else { return twice };

    let mut twins: Vec<&Term> =
        ladder(line).into_iter().flat_map(Term::walk).filter_map(tested_throw).collect();
    let thrown = spelling(rules, throw);
    twins.retain(|twin| spelling(rules, twin) == thrown);
    twins.sort_by_key(|twin| twin.span.start);
    let mut text = rules.text.clone();
    for twin in twins.iter().rev() {
        text.replace_range(twin.span.range(), NAME);
    }
    let (naming, start) =
        (format!("{NAME} = {}", rules.source(throw.span)), line.span.range().start);
    text.insert_str(start, &format!("{naming}\n{}", indent_at(&rules.text, start)));
    twice.offer(&format!("Throw once: {naming}"), &text)
}

/// The one side of a comparison or a test that holds chance.
fn tested_throw(test: &Term) -> Option<&Term> {
    let is_test = match &test.shape {
        Shape::Apply(function, _) => test.shape.is_condition() && *function != Function::Not,
        shape => matches!(shape, Shape::Chain(..)),
    };
    let mut thrown =
        test.shape.parts().into_iter().filter(|side| is_test && side.chance().is_some());
    thrown.next().filter(|_| thrown.next().is_none())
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
    let secret = seen
        .flat_map(Term::variables)
        .take(MOST_SEARCHES)
        .find(|other| is_thrown_earlier(other.name))?;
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

/// A `for` that may stop partway through a sorted handful.
fn stopped_in_order(inference: &mut Inference, line: &Line) -> Option<Diagnostic> {
    let Command::Repeat(Repetition::For(_, list), body) = &line.command else { return None };
    lines_in(body).find(|line| line.command == Command::Stop)?;
    Some(taken_as_thrown(inference, list)?.at(list.span.range()))
}

/// `a = b = 0` and `a =- 1`.
fn misassigned(inference: &Inference, line: &Line) -> Option<Diagnostic> {
    let Command::Assign(place, value) = &line.command else { return None };
    let rules = inference.rules;
    let (name, written) = (rules.source(place.span), rules.source(value.span));
    let touches_sign = rules.text[..value.span.range().start].ends_with('=');
    if let Some(taken) = written.strip_prefix("- ").filter(|_| touches_sign) {
        let negated = diagnose!("“=-” gives a name a negative value. To take from it, write “-=”.");
        return Some(rules.mend(negated, line.span, [format!("{name} -= {taken}")]));
    }
    let Shape::Apply(Function::Compare(Relation::Equal), pair) = &value.shape else { return None };
    let is_bracketed = pair[0].span.start != value.span.start;
    if is_bracketed || !inference.held(place).can_be(&Scalar::Number) {
        return None;
    }
    let [other, shared] = [&pair[0], &pair[1]].map(|side| rules.source(side.span));
    let compared = diagnose!(
        "The second “=” is a test, so {} becomes true or false. Give each name its value by itself.",
        rules.quote(place.span)
    );
    Some(rules.mend(compared, line.span, [format!("{other} = {shared}; {name} = {other}")]))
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
        Shape::Apply(Function::Different | Function::Most, hand)
            if inference.kinds(&hand[0]).items() == Scalar::Card.into() =>
        {
            diagnose!(
                "No two cards of a pack are alike. To compare ranks or suits, draw from “ranks” or \
                 “suits”, or use [rank(c) for c in hand]."
            )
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

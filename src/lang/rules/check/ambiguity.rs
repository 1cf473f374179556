//! Terms that the grammar reads in one way, and many people in another.

use crate::lang::function::Function;
use crate::lang::rules::syntax::{Shape, Term};
use crate::lang::rules::{LINE_ENDS, Rules};
use crate::link::{Diagnostic, Parsed, diagnose};

pub fn check(rules: &Rules) -> Parsed<()> {
    let ambiguity = |term| list_in_a_list(rules, term).or_else(|| sum_as_count(rules, term));
    rules.terms().flat_map(Term::walk).find_map(ambiguity).map_or(Ok(()), Err)
}

/// Whether it is `a..b` or `n of x`, with no bracket of its own.
pub fn is_bare_list(term: &Term) -> bool {
    matches!(&term.shape, Shape::Apply(Function::Range | Function::Copies, parts) if parts[0].span.start == term.span.start)
}

/// `[1..6]` and `[3 of "red", 2 of "blue"]`. Several ranges, or other lists beside them, are plainly
/// a list of lists.
fn list_in_a_list(rules: &Rules, term: &Term) -> Option<Diagnostic> {
    let Shape::Apply(Function::ListOf, items) = &term.shape else { return None };
    let first = items.iter().find(|item| is_bare_list(item))?;
    let is_range = |item: &Term| matches!(item.shape, Shape::Apply(Function::Range, _));
    let is_single = |item: &Term| matches!(item.shape, Shape::Constant(_));
    if items.len() > 1 && items.iter().all(is_range)
        || !items.iter().all(|item| is_bare_list(item) || is_single(item))
    {
        return None;
    }
    let (mut joined, mut nested) = (Vec::new(), Vec::new());
    for item in items {
        let written = rules.source(item.span);
        nested.push(if is_single(item) { written.to_owned() } else { format!("({written})") });
        joined.push(match item {
            _ if is_single(item) => format!("[{written}]"),
            _ if is_range(item) && items.len() > 1 => format!("({written})"),
            _ => written.to_owned(),
        });
    }
    let joined = joined.join(" + ");
    let joined = if stands_alone(rules, term) { joined } else { format!("({joined})") };
    let mistake = diagnose!(
        "{} is a list already, so in square brackets it would be one item of a list of lists. Say \
         which is meant.",
        rules.quote(first.span)
    );
    Some(rules.mend(mistake, term.span, [joined, format!("[{}]", nested.join(", "))]))
}

/// Whether no operator is beside a term, so that another can take its place without brackets.
fn stands_alone(rules: &Rules, term: &Term) -> bool {
    let before = rules.text[..term.span.range().start].trim_end();
    let after = rules.text[term.span.range().end..].trim_start_matches(' ');
    !rules.source(term.span).starts_with('(')
        && ["=", "(", " in", " from"].iter().any(|opener| before.ends_with(opener))
        && (after.is_empty() || after.starts_with(LINE_ENDS) || after.starts_with([':', ')', ';']))
}

/// `n+1 d6`, which is spaced as if the sum were the count.
fn sum_as_count(rules: &Rules, term: &Term) -> Option<Diagnostic> {
    let Shape::Apply(Function::Arithmetic(_), pair) = &term.shape else { return None };
    let (left, right) = (pair[0].span, pair[1].span);
    let Shape::Dice(dice) = &pair[1].shape else { return None };
    let count = dice.count.as_ref()?.span;
    let text = |from: u32, to: u32| rules.text.get(from as usize..to as usize);
    let (sign, faces) = (text(left.end, count.start)?, text(count.end, right.end)?);
    if count.start != right.start || sign.contains(' ') || !faces.starts_with(' ') {
        return None;
    }
    let [first, last] = [left, count].map(|span| rules.source(span));
    let mistake =
        diagnose!("Only {} would count the dice here. Say which is meant.", rules.quote(count));
    let fixes = [format!("({first}{sign}{last}){faces}"), format!("{first} {sign} {last}{faces}")];
    Some(rules.mend(mistake, left.to(right), fixes))
}

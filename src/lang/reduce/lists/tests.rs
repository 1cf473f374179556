//! Each pass against the same rules left as they are, and the sizes that it gives.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::order::sort_handfuls;
use super::track::track_with_few_handfuls;
use crate::engine::{Game, Target};
use crate::lang::fault::Fault;
use crate::lang::machine::Ending;
use crate::lang::reduce::{reduce, simplify};
use crate::lang::rules::Rules;
use crate::lang::script::{Action, Chance, Script};
use crate::lang::testing::{Played, machine, outcomes};
use crate::testing::run_with_floor;

/// The checker would refuse some of the faults that must be kept.
fn unchecked(text: &str) -> Script {
    let rules = Rules::parse(text).unwrap_or_else(|error| panic!("{error:?} in\n{text}"));
    rules.lower(&rules.defaults()).unwrap()
}

/// Checks that a pass keeps every outcome, and gives the script before and after it.
fn twins(text: &str, pass: impl Fn(&mut Script)) -> Result<[Script; 2], TestCaseError> {
    const LONGER_THAN_ANY_GAME: usize = 100;
    let mut before = unchecked(text);
    simplify(&mut before);
    let mut after = before.clone();
    pass(&mut after);
    let expected = outcomes(&before, LONGER_THAN_ANY_GAME);
    prop_assert!(!expected.contains_key(&Played::Unfinished));
    prop_assert_eq!(outcomes(&after, LONGER_THAN_ANY_GAME), expected, "in\n{}", text);
    Ok([before, after])
}

/// `L` stands for a list.
const ORDER_BLIND: &[&str] = &[
    "size(L)",
    "sum(L)",
    "product(L)",
    "max(L)",
    "min(L)",
    "count(L, 2)",
    "count(L, >= 2)",
    "(if 3 in L then 1 else 0)",
    "(if n in L then 1 else 0)",
    "count(L, n)",
    "min(count(L, n), 2)",
    "different(L)",
    "min(different(L), 2)",
    "most(L)",
    "(if most(L) >= 2 then 1 else 0)",
    "(if most(L) = 2 then 1 else 0)",
    "(if min([count(L, f) for f in 1..2]) >= 1 then 1 else 0)",
    "highest(L, 2)[2]",
    "sum(lowest(L, 2))",
];

const ORDERED: &[&str] = &[
    "first(L)",
    "last(L)",
    "L[2]",
    "L[size(L) - 1]",
    "(if size(L) > 2 then L[size(L) - 2] else 0)",
    "longest(L)",
    "longest(L, 1)",
    "(if L ends with [1, 2] then 1 else 0)",
    "(if L ends with [1, \"?\", 1] then 1 else 0)",
    "(if L has [1, 1, 2] then 1 else 0)",
    "(if L has [\"?\", 2] then 1 else 0)",
];

const LISTS: &[&str] = &[
    "xs",
    "xs",
    "xs",
    "ys",
    "ys",
    "sort(xs)",
    "[x for x in xs if x is odd]",
    "[3 - x for x in ys]",
    "[x mod 2 for x in [y + 1 for y in xs if y != 2] if x > 1]",
    "[1 / (x - 1) for x in xs]",
    "[x + n for x in ys]",
];

/// `M` stands for a measure.
const GROWING: &[&str] = &[
    "add d3 to xs",
    "add d3 to xs",
    "add d2 to xs",
    "add d2 to ys",
    "repeat 2 times: add d2 to xs",
    "xs += [n, 2]",
    "add M to ys",
    "n = M",
    "if M > 1: n += 1",
    "if M = 2: xs = []",
    "if coin = heads: xs = [1, 1]",
    "ys = xs",
    "xs = ys + [d2]",
    "ys = [x for x in xs if x != 2]",
    "xs = [x + 1 for x in xs]",
    "if d3 = 3: add \"odd one\" to ys",
    "add n - 2 to xs; n = n * 2 - 3",
];

const THROWN: &[&str] = &[
    "xs = roll 3d2",
    "ys = roll n d3",
    "ys = roll (n - 2) d(n - 1)",
    "xs = draw 2 from urn",
    "ys = draw (n + 1) from urn; n += size(urn)",
    "xs += roll 2d2",
    "n = count(roll 2d3, 1)",
];

const STORING: &[&str] = &[
    "add pick(xs) to xs",
    "n = draw from xs",
    "ys = draw 1 from xs",
    "remove 1 from xs",
    "xs = ys + xs",
    "xs -= ys",
    "ys = 2 of xs",
    "ys = if n = 1 then xs else [3, 1]",
    "if xs = ys: n = 5",
    "if xs in [ys, [2, 1]]: n = 5",
    "for x in ys: n = 2 * n + x",
    "choose n from xs",
    "choose ys from subsets(xs)",
    "xs[1] = 3",
];

fn games(lines: &[&[&'static str]], measures: &[&[&'static str]]) -> impl Strategy<Value = String> {
    let measure = (select(measures.concat()), select(LISTS))
        .prop_map(|(measure, list)| measure.replace('L', list))
        .boxed();
    let line = (select(lines.concat()), measure.clone())
        .prop_map(|(line, measure)| line.replace('M', &measure));
    let start = select(&["[]", "[2]", "[2, 1]"][..]);
    (start, vec(line, 1..4), vec(measure, 1..3)).prop_map(|(start, lines, questions)| {
        let (lines, questions) = (lines.join("\n  "), questions.join("\nfind "));
        format!(
            "xs = {start}; ys = [1]; urn = [2, 1, 2, 3]; n = d2\n\
             repeat 2 times:\n  {lines}\nfind n\nfind {questions}"
        )
    })
}

#[test]
fn trackers_keep_every_outcome() {
    run_with_floor(200, 60, &games(&[GROWING], &[ORDER_BLIND, ORDERED]), |text| {
        let [before, after] = twins(&text, super::track_lists)?;
        Ok(before != after)
    });
}

#[test]
fn single_throws_keep_every_outcome() {
    let handfuls = |script: &Script| {
        let is_handful = |action: &&Action| {
            matches!(
                action,
                Action::Throw(_, Chance::Roll { .. } | Chance::Draw { count: Some(_), .. })
            )
        };
        script.statements().map(|statement| &statement.action).filter(is_handful).count()
    };
    run_with_floor(80, 30, &games(&[THROWN, THROWN, GROWING], &[ORDER_BLIND]), |text| {
        let [before, after] = twins(&text, |script| track_with_few_handfuls(script, 0.0))?;
        Ok(handfuls(&after) < handfuls(&before))
    });
}

#[test]
fn sorting_keeps_every_outcome() {
    let measures = [ORDER_BLIND, &ORDERED[..3]];
    run_with_floor(100, 20, &games(&[GROWING, STORING], &measures), |text| {
        let [before, after] = twins(&text, sort_handfuls)?;
        Ok(before != after)
    });
}

#[test]
fn all_the_passes_together_keep_every_outcome() {
    let games = games(&[GROWING, THROWN, STORING], &[ORDER_BLIND, ORDERED]);
    run_with_floor(60, 50, &games, |text| {
        let [before, after] = twins(&text, |script| *script = reduce(script.clone()))?;
        Ok(before != after)
    });
}

/// The fault that is met by always making the first move.
fn first_fault(script: Script) -> Box<Fault> {
    let machine = machine(script);
    let mut position = machine.start();
    loop {
        let (label, _) = machine.moves(&position).next().unwrap();
        match machine.play(&position, label).next {
            Target::State(next) => position = next,
            Target::Outcome(Ending::Fault(fault)) => return fault,
            Target::Outcome(ending) => panic!("{ending:?} is no fault"),
        }
    }
}

#[test]
fn a_fault_keeps_its_words_and_its_place() {
    let growing = |count| format!("xs = []\nrepeat d2 + {count} - 1 times: add d6 to xs\n");
    for text in [
        growing(0) + "find max(xs)",
        growing(0) + "find last(xs)",
        growing(0) + "find xs[size(xs) - 2]",
        growing(2) + "find xs[size(xs) - 2]",
        growing(2) + "find xs[3]",
        growing(1) + "find sum(highest(xs, 2))",
        growing(1) + "add \"six\" to xs\nfind sum(xs)",
        "if d2 = 2: xs = []\nadd d6 to xs\nfind size(xs)".to_owned(),
        "find max(roll (d2 - 2) d1000)".to_owned(),
        "find max(roll 9 d(1000 * (d2 - 1)))".to_owned(),
        "urn = 1..30\nfind max(draw (30 + d2) from urn)".to_owned(),
    ] {
        let script = unchecked(&text);
        assert_eq!(first_fault(reduce(script.clone())), first_fault(script), "in\n{text}");
    }
}

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use super::find_symmetry;
use crate::engine::{Game, Target};
use crate::lang::machine::{Ending, Machine, Move};
use crate::lang::reduce::{reduce, simplify};
use crate::lang::script::Script;
use crate::lang::symmetry::{Sort, Symmetry};
use crate::lang::testing::{machine, outcomes, script, size};
use crate::testing::{run_with_floor, seeded};

/// Rules with their lists kept as written, so that only their symmetry makes them small.
fn symmetric(text: &str) -> Script {
    let mut script = script(text);
    simplify(&mut script);
    script.symmetry = find_symmetry(&script);
    script
}

const SOURCES: &[&str] =
    &["1..4", "1..4", "[3, 1, 4, 2]", "2 of (1..3)", "[1, 2, 2, 3, 4, 4]", "[1, 2, \"x\", \"y\"]"];

/// `SOURCE` is one of the sources, and `TEST` one of the tests.
const STEPS: &[&str] = &[
    "a = pick(SOURCE)",
    "b = a; a = pick(SOURCE)",
    "add pick(SOURCE) to xs",
    "a = draw from urn",
    "add draw from urn to xs",
    "xs = draw 2 from urn",
    "xs = roll 3 d4",
    "xs += roll 2 d3",
    "a = pick(urn)",
    "b = a; a = coin",
    "b = a; a = coin(1/3)",
    "add a to xs",
    "add b to urn",
    "urn += [a, a]",
    "xs += 2 of a",
    "urn = SOURCE",
    "if a in urn: remove a from urn",
    "if 2 in urn: remove 2 from urn",
    "xs = sort(xs)",
    "xs = [x for x in urn if x != a]",
    "xs = [x for x in xs if x != 2]",
    "xs = urn - [a]",
    "xs = highest(xs + [a], 1)",
    "xs[1] = b",
    "for x in xs: b = x",
    "b = max(a, b)",
    "b = a mod 3",
    "a = 5 - a",
    "b = [3, [1], 1, 4][a]",
    "xs = [x * x - 3 * x + 4 for x in urn]",
    "b = if TEST then a else b",
    "choose b from a, 3",
    "choose n from n, n + 2",
    "if TEST: stop",
    "given TEST",
];

const TESTS_OF_ONE: &[&str] = &[
    "a = 1",
    "a in [1, 3]",
    "b > 2",
    "a > 1 and a < 4",
    "1 / (a - 1) > 0",
    "count(xs, 2) = 1",
    "count(urn, >= 3) > 1",
    "size(xs) > 2",
    "size([x for x in xs if x in [1, 2]]) = 1",
    "max(xs) > 2",
    "first(xs) in [1, 4]",
    "last(urn) = 4",
    "first([x = 1 for x in xs])",
    "xs ends with [1, \"?\"]",
    "longest(xs, 1) > 1",
    "sum(xs) > 5",
];

const TESTS_OF_SEVERAL: &[&str] = &[
    "a = b",
    "a != b",
    "a in xs",
    "count(urn, a) > 1",
    "different(xs) = 2",
    "different(urn + xs) > 3",
    "most(xs) > 1",
    "min([count(xs, face) for face in 1..3]) > 0",
    "longest(xs) > 1",
    "last(xs) = a",
    "xs = [a, b]",
    "count(xs, > a) > 0",
    "a < b",
];

fn any_rules() -> impl Strategy<Value = String> {
    let test = || prop_oneof![select(TESTS_OF_ONE), select(TESTS_OF_SEVERAL)];
    let step = (select(STEPS), select(SOURCES), test())
        .prop_map(|(step, source, test)| step.replace("SOURCE", source).replace("TEST", test));
    (select(SOURCES), vec(step, 1..4), test(), test()).prop_map(|(source, steps, tally, last)| {
        let steps = steps.join("\n  ");
        format!(
            "urn = {source}\na = pick(urn)\nb = 0\nxs = [a]\nn = 0\n\
             repeat 2 times:\n  {steps}\n  if {tally}: n += 1\nfind n\nfind {last}"
        )
    })
}

fn without_symmetry(script: &Script) -> Script {
    Script { symmetry: Symmetry::default(), ..script.clone() }
}

#[test]
fn a_game_ends_the_same_with_its_symmetry_and_without() {
    let (pooled, renamed) = (Cell::new(0), Cell::new(0));
    let compare = |text: String| {
        let with = symmetric(&text);
        if with.symmetry.sorts.is_empty() {
            return Ok(());
        }
        let without = without_symmetry(&with);
        let Some((states, moves)) = size(&without, 150) else { return Ok(()) };
        prop_assert_eq!(outcomes(&with, 20), outcomes(&without, 20));
        let (fewer_states, fewer_moves) = size(&with, states).unwrap();
        if fewer_states < states && fewer_moves < moves {
            let is_pooled = with.symmetry.sorts.iter().all(Sort::is_pooled);
            if is_pooled { &pooled } else { &renamed }.update(|count| count + 1);
        }
        Ok(())
    };
    TestRunner::new(seeded(200)).run(&any_rules(), compare).unwrap();
    assert!(pooled.get() >= 15 && renamed.get() >= 15, "{pooled:?} pooled, {renamed:?} renamed");
}

/// Plays the moves at some places among those of each canonical state.
fn walk(machine: &Machine, places: &[usize]) -> (Vec<Move>, Option<Ending>) {
    let (mut position, mut labels) = (machine.start(), Vec::new());
    for place in places {
        position = machine.canonical(position);
        let mut moves: Vec<_> = machine.moves(&position).collect();
        let (label, _) = moves.swap_remove(place % moves.len());
        labels.push(label.clone());
        match machine.play(&position, label).next {
            Target::State(next) => position = next,
            Target::Outcome(ending) => return (labels, Some(ending)),
        }
    }
    (labels, None)
}

#[test]
fn a_path_between_canonical_states_is_told_as_a_real_game() {
    run_with_floor(150, 15, &(any_rules(), vec(0..100usize, 20)), |(text, places)| {
        let script = symmetric(&text);
        let (plain, machine) = (machine(without_symmetry(&script)), machine(script));
        let (labels, ending) = walk(&machine, &places);
        let real_game = machine.real_game(labels.clone());
        let mut reached = Target::State(plain.start());
        for label in &real_game {
            let Target::State(position) = reached else { panic!("it ended early") };
            let is_label = |(real, _): (Move, _)| real.value() == label.value();
            prop_assert!(plain.moves(&position).any(is_label), "{label:?} cannot happen");
            reached = plain.play(&position, label.clone()).next;
        }
        match (reached, ending) {
            (Target::Outcome(Ending::Fault(_)), Some(Ending::Fault(_))) => {}
            (reached, ending) => prop_assert_eq!(Some(reached), ending.map(Target::Outcome)),
        }
        Ok(real_game != labels)
    });
}

/// Rules that add a throw to a list until some end.
fn until(throw: &str, end: &str) -> String {
    format!("bag = 1..1000; xs = []\nrepeat until {end}: add {throw} to xs\nfind size(xs)")
}

#[test]
fn games_have_few_states_and_moves() {
    let birthdays = until("d365", "most(xs) = 2");
    let pair = until("draw from ranks", "most(xs) = 2");
    let repaint = "balls = 1..10\nrepeat until different(balls) = 1:\n  \
                   a = draw from balls; draw from balls; balls += [a, a]\nfind true";
    let games = [
        ("find d100 > 60", (1, 2)),
        ("x = d1000\nfind 10 < x <= 20 or x mod 100 = 0", (1, 2)),
        ("x = d100 mod 10\nfind x > 6", (1, 2)),
        ("find count([rank(c) for c in draw 13 from cards], 1)", (1, 5)),
        ("find max(roll 5 d100) > 60", (1, 6)),
        ("find different(roll 5 d365)", (1, 7)),
        ("find different([suit(c) for c in draw 5 from cards]) = 1", (1, 56)),
        ("hand = draw 5 from ranks\nfind most(hand) = 3 and different(hand) = 2", (1, 6)),
        ("a = d1000\nrepeat until a = b:\n  b = a\n  a = d1000\nfind true", (2, 3)),
        (&birthdays, (366, 730)),
        (&pair, (14, 26)),
        (repaint, (137, 349)),
    ];
    for (text, expected) in games {
        assert_eq!(size(&symmetric(text), 1_000), Some(expected), "{text}");
    }
}

#[test]
fn the_other_passes_leave_a_symmetry_to_be_seen() {
    let hearts = "n = 0\nfor c in draw 13 from cards:\n  if suit(c) = \"hearts\": n += 1\nfind n";
    let ranks = "ranks = [rank(c) for c in draw 5 from cards]\nfind most(ranks) = 2";
    let games = [
        (until("d1000", "last(xs) = 1"), (1, 2)),
        (until("d1000", "max(xs) >= 990"), (1, 2)),
        (until("d1000", "xs ends with [1, 2]"), (2, 6)),
        (until("d1000", "longest(xs) = 2"), (2, 3)),
        (until("d1000", "size(xs) > 1 and last(xs) = first(xs)"), (3, 5)),
        (until("d100", "different(xs) = 100"), (100, 199)),
        (until("2d6", "last(xs) in [7, 11]"), (1, 2)),
        (until("2d6", "longest(xs) = 2"), (7, 47)),
        (until("draw from bag", "last(xs) = 1"), (1_000, 1_999)),
        (hearts.to_owned(), (1, 14)),
        (ranks.to_owned(), (1, 6_175)),
    ];
    for (text, expected) in games {
        assert_eq!(size(&reduce(script(&text)), 1_000), Some(expected), "{text}");
    }
}

//! The passes about numbers against the same rules left as they are, and the sizes that they give.

use proptest::prelude::*;

use super::caps::cap_counts;
use super::constants::fold_constants;
use super::differences::merge_counters;
use super::rewards::find_rewards;
use super::unused::drop_unused;
use super::{reduce, simplify};
use crate::engine::Game;
use crate::lang::script::{Action, Script};
use crate::lang::testing::{machine, outcomes, script, size};
use crate::testing::{Grammar, any_text, run_with_floor};

/// Games of three counters. Every loop has a throw in it.
const COUNTING: &Grammar = &[
    (
        "game",
        &[
            "$start\n$loop\n$questions",
            "$start\n$line\n$loop\n$line\n$questions",
            "$start\nrepeat 2 times:\n  $line\n  $loop\n$questions",
            "$start\n$loop\n$loop\n$questions",
            "players Ann, Bob\neach has s = $n\n$start\ntake turns:\n  x = $die\n  $turn\n  $line\n$questions",
        ],
    ),
    ("start", &["a = 0; b = 0; c = 0; x = 1", "a = $n; b = $n; c = $k; x = $die"]),
    (
        "loop",
        &[
            "repeat until $test:\n  $round",
            "repeat 3 times:\n  $round",
            "repeat until x = 1:\n  $round",
            "while coin = heads:\n  $line\n  $line",
            "repeat 4 times:\n  $round\n  if $test: stop",
        ],
    ),
    (
        "round",
        &[
            "x = $die\n$line\n$line",
            "$line\nx = $die\n$line\n$line",
            "x = $die\na += $step\nb += $step",
        ],
    ),
    (
        "turn",
        &[
            "my s += $step\nif my s - their s $is $n: win",
            "my s += $step\nif my s $is $n: lose",
            "if x = 1: end turn\nmy s += 1\nif my s >= 2 and my s > their s + 1: win",
        ],
    ),
    (
        "line",
        &[
            "$v += $step",
            "$v += $step",
            "$v += 1",
            "$v -= $step",
            "if x = 1: $v += 1\nelse: $v += $step",
            "if $test:\n  $line",
            "$v = $k",
            "$v = $number",
            "c = max(c, $v)",
            "c = min(c, x)",
            "a = if x > 1 then a + 1 else 0",
            "b = if x > 1 then b + $step else b",
            "a = a + d2 + d2",
            "a = 0; b = 0",
            "c = a; a = b; b = c",
            "$rare",
        ],
    ),
    (
        "rare",
        &[
            "given $test",
            "if $test: end game",
            "choose x from 1, 2",
            "$v *= $k",
            "c = [1, 2][$v]",
            "if $test: y = 1",
            "if x = 2: c += y\ny = 2",
            "if $test: c = \"text\"",
            "c += 1 / $v",
        ],
    ),
    ("v", &["a", "b", "a", "b", "c"]),
    ("die", &["d2", "d3", "d2", "d{-1,2}"]),
    ("n", &["1", "2", "0", "3"]),
    ("k", &["2", "0", "1", "3", "-1", "-2", "(1/2)", "(-3/2)"]),
    ("step", &["1", "x", "1", "$k", "x - 1", "x / 2", "(if x = 2 then 1 else 0)", "$v"]),
    ("is", &[">=", "=", ">", "<", "<=", "!="]),
    (
        "test",
        &[
            "$v $is $n",
            "$number $is $k",
            "a - b $is $k",
            "a $is b + $k",
            "$number $is $number",
            "$number is odd",
            "$v mod 3 = 1",
            "$number in [1, 3]",
            "($test and $test)",
            "($test or $test)",
        ],
    ),
    (
        "number",
        &[
            "$v",
            "$v",
            "(a - b)",
            "($number + $number)",
            "($k * $number - $v)",
            "($number * $number)",
            "($number / $k)",
            "($number mod $k)",
            "abs($number)",
            "floor($number)",
            "ceil($number / 2)",
            "min($number, $k)",
            "max($number, $number)",
            "min([$v, $number])",
            "max([i + $v for i in 1..2])",
            "(if $test then $number else $k)",
            "x",
        ],
    ),
    ("questions", &["find $test", "find $sum", "find $sum\nfind $test", "find $number\nfind $sum"]),
    ("sum", &["$v", "a + b", "$k * $v - x + 1", "$v - $number"]),
];

/// A pass must keep every outcome of each game, and must change at least `floor` of them.
fn check_twins(cases: u32, floor: u32, prepare: fn(&mut Script), pass: fn(&mut Script)) {
    const MOVES: usize = 7;
    run_with_floor(cases, floor, &any_text(COUNTING, "$game", 7), |text| {
        let mut before = script(&text);
        prepare(&mut before);
        let mut after = before.clone();
        pass(&mut after);
        if after == before {
            return Ok(false);
        }
        prop_assert_eq!(outcomes(&after, MOVES), outcomes(&before, MOVES), "in\n{}", text);
        Ok(true)
    });
}

#[test]
fn each_pass_keeps_every_outcome() {
    check_twins(30, 18, |_| (), fold_constants);
    check_twins(30, 18, fold_constants, drop_unused);
    check_twins(80, 10, simplify, find_rewards);
    check_twins(80, 7, simplify, merge_counters);
    check_twins(80, 14, simplify, cap_counts);
}

/// The states of a game, besides the one before it begins.
fn states(text: &str) -> Option<usize> {
    let reduced = reduce(script(text));
    let (states, _) = size(&reduced, 2_000)?;
    Some(states - usize::from(machine(reduced).start().pause() == 0))
}

#[test]
fn counting_games_are_as_small_as_by_hand() {
    let flips = |until: &str, find: &str| {
        format!(
            "h = 0; t = 0; n = 0\nrepeat {until}:\n  n += 1\n  if coin = heads: h += 1\n  else: t += 1\nfind {find}"
        )
    };
    let rolls = |step: &str, until: &str, find: &str| {
        format!("a = 0; b = 0\nrepeat until {until}:\n  x = d6\n  {step}\nfind {find}")
    };
    let tennis = "mine = 0; yours = 0\nrepeat:\n  if chance(60%): mine += 1\n  else: yours += 1
  if mine >= 4 and mine - yours >= 2: win\n  if yours >= 4 and yours - mine >= 2: lose";
    let lead = "players Ann, Bob, Cy\neach has score = 0\ntake turns:
  if d6 = 6: my score += 1\n  if my score >= 2 and coin = heads: win";
    let duel = "players Ann, Bob\neach has score = 0\ntake turns:
  if d6 = 6: my score += 1\n  if my score >= their score + 2: win";
    let games = [
        (flips("until coin = heads", "true"), 2),
        (flips("until h = 1", "n"), 1),
        (flips("until h = 1", "n / 2 - 3 * t + 1"), 1),
        (flips("until h = 1", "n\nfind n <= 10"), 11),
        (flips("until abs(h - t) = 10", "n"), 19),
        (flips("until h - t = 3 or t = h + 2", "h\nfind t"), 4),
        (flips("until min(h, t) >= 1", "n"), 3),
        (flips("until h = 1", "n is odd"), 2),
        (flips("until h = 1", "n is odd and n > 4"), 6),
        (flips("until (h - t) mod 5 = 3", "n"), 4),
        (flips("until t = 1", "n - t >= 3"), 4),
        (flips("10 times", "h / n"), 10),
        (flips("10 times", "h > n / 5"), 34),
        (rolls("a += x", "a mod 6 = 0", "a"), 6),
        (rolls("a += x", "a = 10", "true"), 11),
        (rolls("a -= x / 2", "x = 6", "a < -2"), 7),
        (rolls("a += x; if x = 6: b += 1", "x = 1", "a - 6 * b >= 5"), 5),
        (rolls("a = if x > 3 then a + 1 else 0; b = max(b, a)", "x = 1", "b >= 3"), 7),
        (rolls("a = a + d2 + d2", "x = 1", "a"), 5),
        (rolls("b += x; if x = 6: a += b; b = 0", "x = 1", "a >= 7"), 21),
        (tennis.to_owned(), 21),
        (lead.to_owned(), 108),
        (duel.to_owned(), 3),
    ];
    for (text, expected) in games {
        assert_eq!(states(&text), Some(expected), "{text}");
    }
}

#[test]
fn the_examples_are_as_small_as_by_hand() {
    let examples = [
        (include_str!("../../../examples/craps.rules"), Some(4)),
        (include_str!("../../../examples/every-face.rules"), Some(46)),
        (include_str!("../../../examples/paid-rerolls.rules"), Some(101)),
        (include_str!("../../../examples/two-coins.rules"), Some(6)),
        (include_str!("../../../examples/red-or-black.rules"), Some(1_456)),
        (include_str!("../../../examples/snakes.rules"), Some(98)),
        (include_str!("../../../examples/petersburg.rules"), None),
    ];
    for (text, expected) in examples {
        assert_eq!(states(text), expected, "{text}");
    }
}

fn earns(text: &str) -> bool {
    reduce(script(text)).statements().any(|statement| matches!(statement.action, Action::Earn(..)))
}

#[test]
fn a_contested_sum_is_no_reward() {
    let game = "sum = 0\ntake turns:\n  choose move from 1, 2\n  if move = 1: end game\n  sum += 1\nmaximise sum";
    assert!(earns(&format!("players Ann\n{game}")));
    assert!(!earns(&format!("players Ann, Bob\n{game}")));
}

#[test]
fn a_counter_that_the_states_hold_anyway_is_no_reward() {
    assert!(!earns(include_str!("../../../examples/risk.rules")));
    assert!(!earns("purse = 3\nrepeat until purse in [0, 9]: purse += d{-1,1}\nfind purse"));
}

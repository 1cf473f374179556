//! Each pass against the same rules left as they are, and the sizes that it gives.

use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::order::sort_handfuls;
use super::shuffles::shuffle_lazily;
use super::sums::add_up_beyond;
use super::tallies::sum_tallies;
use super::track::track_with_few_handfuls;
use crate::engine::{Game, Target};
use crate::lang::datum::Datum;
use crate::lang::fault::Fault;
use crate::lang::machine::{Ending, Move};
use crate::lang::reduce::{reduce, simplify};
use crate::lang::script::{Action, Chance, Script};
use crate::lang::testing::{Played, machine, outcomes, script, size};
use crate::testing::run_with_floor;

/// Checks that a pass keeps every outcome, and gives the script before and after it.
fn twins(text: &str, pass: impl Fn(&mut Script)) -> Result<[Script; 2], TestCaseError> {
    const LONGER_THAN_ANY_GAME: usize = 100;
    let mut before = script(text);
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
    "sum([size(part) for part in [[n], [n, n]]]) + size(L)",
    "size([pair for pair in [[x, 1] for x in L] if sum(pair) = 3])",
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
    "for part in subsets(xs): n += sum(part)",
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
    run_with_floor(120, 35, &games(&[GROWING], &[ORDER_BLIND, ORDERED]), |text| {
        let [before, after] = twins(&text, super::track_lists)?;
        Ok(before != after)
    });
}

#[test]
fn single_throws_keep_every_outcome() {
    let handfuls = |script: &Script| {
        let is_handful = |action: &&Action| matches!(action, Action::Throw(_, Chance::Roll { .. }));
        script.statements().map(|statement| &statement.action).filter(is_handful).count()
    };
    run_with_floor(40, 12, &games(&[THROWN, THROWN, GROWING], &[ORDER_BLIND]), |text| {
        let [before, after] = twins(&text, |script| track_with_few_handfuls(script, 0.0))?;
        Ok(handfuls(&after) < handfuls(&before))
    });
}

#[test]
fn sorting_keeps_every_outcome() {
    let measures = [ORDER_BLIND, &ORDERED[..3]];
    run_with_floor(60, 12, &games(&[GROWING, STORING], &measures), |text| {
        let [before, after] = twins(&text, sort_handfuls)?;
        Ok(before != after)
    });
}

#[test]
fn all_the_passes_together_keep_every_outcome() {
    let games = games(&[GROWING, THROWN, STORING], &[ORDER_BLIND, ORDERED]);
    run_with_floor(30, 25, &games, |text| {
        let [before, after] = twins(&text, |script| *script = reduce(script.clone()))?;
        Ok(before != after)
    });
}

#[test]
fn one_total_keeps_every_outcome() {
    let counts = ["3", "3", "(d3 - 1)", "(d2 / 2)"];
    let throws = ["d3", "coin(1/3)", "2d2", "pick([5, -1, 5, 2])", "pick([1/2, 2])", "d(b + 1)"];
    let lines = [
        "a += x",
        "a -= 2 * x + 1",
        "b += 1",
        "b += x * x",
        "if x = 2: b += 3",
        "a += if x = heads then 1 else -1",
        "if x != tails: b += 1/2",
        "y = x = 2; if y: a += 1",
        "c = x",
        "if x = 2: a = 0",
        "a += b",
        "given x != 3",
    ];
    let parts =
        (select(counts.to_vec()), select(throws.to_vec()), vec(select(lines.to_vec()), 1..3));
    run_with_floor(100, 7, &parts, |(count, throw, lines)| {
        let lines = lines.join("\n  ");
        let text = format!(
            "a = d2; b = 1; c = 0\nrepeat {count} times:\n  x = {throw}\n  {lines}\n\
             find a\nfind b\nfind c = 2"
        );
        let [before, after] = twins(&text, |script| add_up_beyond(script, 0))?;
        Ok(before != after)
    });
}

#[test]
fn sums_in_the_place_of_a_for_loop_keep_every_outcome() {
    let lists = ["roll 2d3", "[d2, 0, 3]", "roll (d2 - 1) d2", "[d2, \"x\"]", "d2"];
    let lines = [
        "a += x",
        "b -= 1",
        "if x = 2: a += c",
        "if x > 1:\n    if x = 3: a += 1\n    else: b += 6 / x\n  else: a -= 2",
        "if x: a += 1",
        "if a < 2: b += x",
        "a += a",
        "c = x",
        "x += 1",
        "if x = 2: stop",
        "for y in [x, 1]: a += y",
        "for x in [1, c]: a += x",
    ];
    let after = ["a", "a", "x", "if c = 1 then x else 0"];
    let parts = (select(lists.to_vec()), vec(select(lines.to_vec()), 1..3), select(after.to_vec()));
    run_with_floor(150, 15, &parts, |(list, lines, last)| {
        let lines = lines.join("\n  ");
        let text = format!(
            "a = 1; b = 0; c = d2\nfor x in {list}:\n  {lines}\nfind a\nfind b\nfind {last}"
        );
        let [before, after] = twins(&text, sum_tallies)?;
        Ok(before != after)
    });
}

#[test]
fn lazy_shuffles_keep_every_outcome() {
    let lines = [
        "card = first(deck); remove card from deck; n = 3 * n + card",
        "if n is odd: card = first(deck); remove card from deck; n += card",
        "for card in deck: n = 2 * n + card",
        "for card in shuffle([1, 2, n]): n = 2 * n + card",
        "deck = shuffle([2, 3, n])",
        "n += first(deck)",
        "n += deck[d2 + 1]",
        "n += deck[d3 - 1]",
        "n += size(deck)",
        "n += draw from deck",
        "n += last(deck)",
        "add 7 to deck",
    ];
    let parts = (select(&["1", "2"][..]), vec(select(lines.to_vec()), 1..3), any::<bool>());
    run_with_floor(60, 25, &parts, |(rounds, lines, is_inside)| {
        let (shuffle, lines) = ("deck = shuffle([1, 2, 2, 3])", lines.join("\n  "));
        let [outside, inside] = if is_inside { ["", shuffle] } else { [shuffle, ""] };
        let text =
            format!("n = d2\n{outside}\nrepeat {rounds} times:\n  {inside}\n  {lines}\nfind n");
        let [before, after] = twins(&text, shuffle_lazily)?;
        Ok(before != after)
    });
}

#[test]
fn a_deck_that_a_chooser_has_seen_is_not_drawn_from() {
    let before = script(
        "deck = shuffle(1..3)\nchoose guess from 1..3\n\
         card = first(deck); remove card from deck\nmaximise guess = card",
    );
    let mut after = before.clone();
    shuffle_lazily(&mut after);
    assert_eq!(after, before);
}

/// The fault that is met by always making the first move.
fn first_fault(script: Script) -> Fault {
    let machine = machine(script);
    let mut position = machine.start();
    loop {
        let (label, _) = machine.moves(&position).next().unwrap();
        match machine.play(&position, label).next {
            Target::State(next) => position = next,
            Target::Outcome(Ending::Fault(fault)) => return *fault,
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
        let plain = script(&text);
        assert_eq!(first_fault(reduce(plain.clone())), first_fault(plain), "in\n{text}");
    }
}

#[test]
fn plain_rules_have_few_states() {
    let example = |name| fs::read_to_string(format!("examples/{name}.rules")).unwrap();
    let until =
        |throw, end: &str| format!("xs = []\nrepeat until {end}: add {throw} to xs\nfind size(xs)");
    let shuffled = |rest| format!("deck = shuffle(cards)\n{rest}");
    let games = [
        (example("every-face"), 46),
        (example("penney"), 5),
        (example("riddler-coins"), 10),
        (example("birthday"), 254),
        (example("poker-flush"), 1),
        (example("polya"), 10),
        (example("repaint"), 10),
        (example("yahtzee"), 1_405),
        ("find longest(flip 20)".to_owned(), 716),
        ("find longest(flip 100, heads) >= 5".to_owned(), 1_045),
        ("find most(roll 23 d365) >= 2".to_owned(), 44),
        ("find sum(highest(roll 12 d10, 2))".to_owned(), 561),
        ("find max(roll 6d6) > max(roll 4d6)".to_owned(), 7),
        ("find most(roll 5d6)".to_owned(), 1),
        ("find size([r for r in roll 100 d6 if r is odd]) = 50".to_owned(), 1),
        ("find sum(roll 100 d6)".to_owned(), 1),
        ("xs = flip 200\nfind count(xs, heads) > count(xs, tails)".to_owned(), 1),
        ("find count([rank(card) for card in draw 13 from cards], 1)".to_owned(), 1),
        (shuffled("find rank(deck[1]) = rank(deck[2])"), 14),
        (shuffled("n = 0\nfor card in deck:\n  n += 1\n  if rank(card) = 1: stop\nfind n"), 49),
        (until("d6", "different(xs) = 6"), 6),
        (until("d6", "min([count(xs, face) for face in 1..6]) >= 2"), 27),
        (until("d6", "size(xs) > 1 and last(xs) = xs[size(xs) - 1] + 1"), 13),
        (until("coin", "xs has \"HHH\" or xs has \"TTT\""), 5),
        (until("coin", "xs ends with \"H?H\""), 4),
        (until("coin", &format!("xs ends with \"{}\"", "HT".repeat(50))), 100),
    ];
    for (text, most_states) in games {
        assert!(size(&reduce(script(&text)), most_states).is_some(), "in\n{text}");
    }
}

#[test]
fn trackers_are_named_as_they_are_written() {
    let names = reduce(script(
        "rolls = []\n\
         repeat until rolls ends with [6, 6] or count(rolls, >= 5) = 9: add d6 to rolls\n\
         find max([r mod 4 for r in rolls if r is odd and r > 1]) = last(rolls)",
    ))
    .names;
    for name in [
        "progress(rolls, [6, 6])",
        "count(rolls, >= 5)",
        "max([x mod 4 for x in rolls if (x is odd) and (x > 1)])",
        "last(rolls)",
    ] {
        assert!(names.iter().any(|known| known == name), "{name} is not among {names:?}");
    }
}

#[test]
fn a_reader_is_told_how_much_of_a_pattern_is_in_place() {
    let text = "flips = []\nrepeat until flips ends with \"H?HH\": add coin to flips\nfind 1";
    let machine = machine(reduce(script(text)));
    let mut position = machine.start();
    for side in ["T", "H", "T", "H"] {
        let step = machine.play(&position, Move::Gives(Datum::text(side)));
        let Target::State(next) = step.next else { panic!("the game goes on") };
        position = next;
    }
    let [reading] = &machine.readings(&position)[..] else { panic!("one slot is live") };
    assert_eq!(reading.to_string(), r#"progress(flips, "H?HH") = ["H", "?", "H"]"#);
}

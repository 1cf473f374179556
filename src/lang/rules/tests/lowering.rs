//! What lowered rules mean, and the shapes that the reductions rely on.

use std::collections::BTreeMap;

use super::{read, rows};
use crate::exact::Fraction;
use crate::lang::rules::Rules;
use crate::lang::script::{Action, Script};
use crate::lang::testing::{Played, outcomes};

fn lowered(text: &str) -> Script {
    let rules = read(text);
    rules.lower(&rules.defaults()).unwrap()
}

/// Each result with its chance: `1 true: 1/4` is a win for the first player, with one answer.
fn results(text: &str) -> String {
    let script = lowered(text);
    let said = |played: Played| match played {
        Played::Over(winner, answers) => {
            let winner = script.winner.iter().map(|_| winner.to_string());
            winner.chain(answers.iter().map(ToString::to_string)).collect::<Vec<_>>().join(" ")
        }
        other => format!("{other:?}"),
    };
    let results: BTreeMap<Played, Fraction> = outcomes(&script, 12);
    let each = results.into_iter().map(|(played, chance)| format!("{}: {chance}", said(played)));
    each.collect::<Vec<_>>().join("; ")
}

#[test]
fn each_game_has_the_results_that_were_worked_out_by_hand() {
    let wrong: Vec<String> = rows(include_str!("meanings.tsv"))
        .filter(|row| results(&row[0]) != row[1])
        .map(|row| format!("{}\ngives {}, not {}", row[0], results(&row[0]), row[1]))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_temporary_is_made_only_where_it_is_needed() {
    for (text, names) in [
        ("x = d6\nfind x", &["x"][..]),
        ("x = 0\nx += d6\nfind x", &["x", "d6"]),
        ("x = 1\nfind x * 2 + d6", &["x", "d6"]),
        ("find d4 + d6 + d8", &["d4", "d6", "d8", "d4 + d6"]),
        ("u = 1..3\nfind size(u) + draw from u", &["u", "draw from u", "size(u)"]),
        ("xs = flip 3\nfind size(xs)", &["xs", "flip 3 (to go)", "flip 3 (one)"]),
    ] {
        assert_eq!(lowered(text).names, names, "{text}");
    }
}

#[test]
fn players_share_a_turn_unless_one_is_named() {
    let game =
        "players A, B\neach has s = 0\nB's s = 1\ntake turns:\n my s += d2\n if my s > 2: win\n";
    let throws = |script: &Script| {
        script
            .statements()
            .filter(|statement| matches!(statement.action, Action::Throw(..)))
            .count()
    };
    let (shared, named) = (lowered(game), lowered(&format!("{game}find A's s")));
    assert_eq!((shared.mover.is_some(), throws(&shared)), (true, 1));
    assert_eq!((named.mover.is_some(), throws(&named)), (false, 2));
    assert_eq!(results(game), results(&format!("{game} if false: A wins")));
}

#[test]
fn long_sums_and_nested_chains_stay_small() {
    let bag: Vec<String> = (0..1_000).map(|symbol| format!("2 of \"s{symbol}\"")).collect();
    let sum = Rules::parse(&format!("find size({})", bag.join(" + "))).unwrap();
    assert!(sum.questions[0].term.height() < 25);

    let chain =
        (0..12).fold("1".to_owned(), |inner, _| format!("(if 0 < {inner} < 2 then 1 else 0)"));
    assert!(lowered(&format!("find {chain}")).questions[0].walk().count() < 400);
    assert_eq!(results(&format!("find {chain}")), "1: 1");
    assert_eq!(results(&format!("find 0 < {chain} < d2")), "false: 1/2; true: 1/2");
}

use std::collections::BTreeMap;
use std::fs;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::examples::EXAMPLES;
use super::solved::SolvedSetup;
use super::*;
use crate::exact::Budget;
use crate::link::{Draft, Page, Settings};
use crate::pages::answers;
use crate::present::document::{rows, words};
use crate::testing::seeded;

fn link(text: &str) -> String {
    Draft::new(RulesSettings::PATH).with(GAME, text).link()
}

fn solve(text: &str) -> BTreeMap<String, String> {
    answers(&link(text)).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn settings(link: &str) -> RulesSettings {
    RulesSettings::read(&Draft::parse(link)).unwrap()
}

fn summary(text: &str) -> Summary {
    settings(&link(text)).summary()
}

fn working_of(text: &str) -> Vec<Block> {
    working(&settings(&link(text)).setup)
}

#[test]
fn every_file_of_the_examples_has_a_name_a_title_and_a_story() {
    let files = fs::read_dir("examples").unwrap().map(|file| file.unwrap().file_name());
    let mut files: Vec<String> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".rules")?.to_owned())).collect();
    files.sort();
    assert_eq!(EXAMPLES.iter().map(|&(name, _)| name).collect::<Vec<_>>(), files);
    for (name, text) in EXAMPLES {
        let rules = read_rules(text).unwrap();
        assert!(rules.title.is_some() && !rules.story.is_empty(), "{name}");
        assert_eq!(rules.warnings, [], "{name}");
    }
}

#[test]
fn every_game_in_the_manual_has_the_answers_that_it_claims() {
    let blocks = include_str!("../../../docs/rules.md").split("```").skip(1).step_by(2);
    let games: Vec<&str> = blocks.map(|block| block.strip_prefix("rules\n").unwrap()).collect();
    assert!(games.len() >= 9);
    for text in games {
        let (found, claims) = (solve(text), text.lines().last().unwrap());
        for claim in claims.strip_prefix("# ").unwrap().split(", ") {
            let (name, value) = claim.split_once(" = ").unwrap();
            assert_eq!(found[name], value, "{text}");
        }
    }
}

#[test]
fn the_text_survives_any_link_to_the_letter() {
    for text in [
        "# A+B & C? 100% #1 &amp; %41\r\nx = 1 + d6\nfind x * 50%".to_owned(),
        "find pick([\"a  ×\", \"a x\"]) = \"a x\"".to_owned(),
        "# Oh :)\nfind max(roll 2d6)".to_owned(),
        "find d6 # Is that all?".to_owned(),
    ] {
        let escaped = utf8_percent_encode(&text, NON_ALPHANUMERIC);
        let unprotected = link(&text).trim_end_matches('&').to_owned();
        for link in [link(&text), unprotected] {
            assert_eq!(settings(&link).setup.text, text);
            assert!(answers(&link).is_ok(), "{link}");
        }
        assert_eq!(settings(&format!("#/rules?game={escaped}")).setup.text, text);
    }
    assert_eq!(settings("(#/rules?game=find%20max(d6,3)).").setup.text, "find max(d6,3)");
}

#[test]
fn a_setting_is_changed_by_its_name_in_any_case_or_refused() {
    let game = link("let Bonus = 1\nlet games = 2\nfind Bonus + games");
    let found = |keys: &str| match answers(&format!("{game}&{keys}")) {
        Ok(found) => found["find-1"].clone(),
        Err(error) => error.to_string(),
    };
    for (keys, expected) in [
        ("BONUS=-1/2&utm_source=x", "3/2"),
        ("bonus=1e3", "1002"),
        ("bonus=50%25&let.games=7", "15/2"),
        ("games=7", "3"),
        ("bonsu=2", "Settings: These rules have no setting “bonsu”. Try bonus or games."),
        ("bonus=2&let.bonus=3", "Settings: For bonus: It is given twice. Keep just one."),
        (
            "bonus=1,000",
            "Settings: For Bonus: “1,000” reads two ways. Write 1000 or use a decimal point.",
        ),
    ] {
        assert_eq!(found(keys), expected);
    }
    let draft = Draft::parse(&format!("{game}&games=7&bonus=1"));
    let checked = Page::of::<RulesSettings>().check(&draft).unwrap();
    assert!(checked.warning.unwrap().to_string().ends_with("write let.games=7."));
    assert_eq!(checked.canonical.link(), format!("{game}&games=7"));
}

#[test]
fn a_point_that_fails_is_blank_with_its_reason() {
    let text = "let n = 1 from -1 to 1 by 1/2\nfind d2 / n";
    let found = solve(text);
    assert_eq!([&found["find-1"], &found["find-1@-0.5"]], ["3/2", "-3"]);
    assert!(!found.contains_key("find-1@0"));
    let said = words(&crate::pages::open(&Draft::parse(&link(text))).unwrap().varied());
    assert!(said.ends_with("Blank at n = 0. Line 2: This divides by zero."), "{said}");

    let too_many = answers(&link("let n = 1 from 1 to 1000000000\nfind n")).unwrap_err();
    assert!(too_many.to_string().contains("more than 2,500 points"), "{too_many}");
}

#[test]
fn two_ranges_name_each_point_in_the_order_written() {
    let found = solve("let n = 1 from 1 to 2\nlet top = 4 from 2 to 4 by 2\nfind n d(top)");
    assert_eq!([&found["find-1@2,4"], &found["find-1-variance@1,2"]], ["5", "1/4"]);
    assert_eq!(found.keys().filter(|name| name.starts_with("find-1@")).count(), 4);
}

#[test]
fn the_sentence_says_what_matters_most() {
    for (text, expected) in [
        ("find d6 > 4", "“d6 > 4” holds in one game in three"),
        ("if d6 > 4: win", "You win one game in three"),
        ("players Al, Bo\nif d6 > 4: Al wins\nBo wins", "Bo wins two games in three"),
        ("choose n from 1, 2\nminimise n d6", "With best play, “n d6” is 3.5 on average"),
        ("x = d6\ngiven x > 6\nfind x", "No game counts, so there is nothing to find"),
    ] {
        assert_eq!(summary(text).sentence.to_string(), expected);
    }
}

#[test]
fn the_working_has_the_distribution_or_the_best_play() {
    assert!(rows(&working_of("find 2d2")).contains(&"3 | 0.500000 | 0.750000".to_owned()));
    let wait = working_of("n = 1\nwhile d6 < 6: n += 1\nfind n");
    assert!(words(&wait).contains("5/6m_"), "{}", words(&wait));
    let reroll = "die = d4\nchoose again from true, false\nif again: die = d4\nmaximise die";
    assert_eq!(rows(&working_of(reroll))[1..3], ["2 | true | 2.5", "3 | false | 3"]);
}

#[test]
fn what_is_too_large_is_estimated_and_has_no_name() {
    let rules = read_rules(
        "x = 0\nrepeat 9 times: x = 7 * x + d6\nfind x mod 9999 < 5000\nfind x mod 9999",
    );
    let solved = SolvedSetup::new(rules.unwrap(), &[], &mut Budget::new(1.0), &|_| {}).unwrap();
    let summary = explain::summary::summarise(&solved, 10.0);
    assert_eq!(summary.named_answers().count(), 0);
    assert!(
        summary
            .sentence
            .to_string()
            .starts_with("An estimate: “x mod 9999 < 5000” holds in about ")
    );
    assert!(rows(&summary.details).iter().all(|row| row.ends_with(" | estimated")));
    let doubts = summary.unsolved.unwrap().to_string();
    assert!(doubts.contains("95% interval") && doubts.contains("It has no interval"), "{doubts}");
}

/// Asserts that a page and some rules agree, with each pair naming one answer in both.
fn agree(page: &str, text: &str, names: &[(&str, &str)]) -> Result<(), TestCaseError> {
    let (expected, found) = (answers(page).unwrap(), solve(text));
    for &(on_the_page, in_rules) in names {
        prop_assert_eq!(&found[in_rules], &expected[on_the_page], "{}: {}", page, in_rules);
    }
    Ok(())
}

const RESULTS: [(&str, &str); 3] = [("win-1", "win-1"), ("win-2", "win-2"), ("tie", "tie")];

/// A rule of Nim as a link says it, and as a test of `amount` and `heap`.
fn takes() -> impl Strategy<Value = (&'static str, &'static str)> {
    select(vec![
        ("any", "true"),
        ("1-2", "amount <= 2"),
        ("2,3", "amount in [2, 3]"),
        ("squares", "amount is square"),
        ("primes", "amount is prime"),
        ("half", "2 * amount <= heap"),
    ])
}

fn nim_as_rules(heaps: &str, allowed: &str, last: &str) -> String {
    let when_stuck = if last == "wins" { "lose" } else { "win" };
    let amounts = format!("[amount for amount in 1..heap if {allowed}]");
    format!(
        "players Ann, Bob
heaps = {heaps}
take turns:
  open = [heap for heap in heaps if size({amounts}) > 0]
  if size(open) = 0: {when_stuck}
  choose heap from open
  choose taken from {amounts}
  heaps = sort(heaps - [heap] + [heap - taken])"
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_race_agrees_with_its_rules(
        red in "[HT]{1,3}", blue in "[HT]{2,3}", heads in 1..=3, is_shared: bool,
    ) {
        prop_assume!(red != blue);
        let (coins, other) = if is_shared { ("shared", "last(a)") } else { ("own", "coin(p)") };
        let text = format!(
            "let p = {heads}/4
players Red, Blue
a = []; b = []
repeat until a ends with \"{red}\" or b ends with \"{blue}\":
  add coin(p) to a
  add {other} to b
if not b ends with \"{blue}\": Red wins
if not a ends with \"{red}\": Blue wins
find size(a)"
        );
        let page = format!("#/race?players={red},{blue}&source=coin:{heads}/4&coins={coins}&ties=draw");
        agree(&page, &text, &RESULTS)?;
        agree(&page, &text, &[("length", "find-1"), ("length-variance", "find-1-variance")])?;
    }

    #[test]
    fn the_duel_agrees_with_its_rules(
        rolls in vec("[1-3]d[2-6](\\+[1-3])?|3d[2-4]k[hl][12]|2?d\\{-1,0,0,[2-5]\\}|d8-d[2-4]", 2),
    ) {
        let (red, blue) = (&rolls[0], &rolls[1]);
        let text = format!(
            "players Red, Blue\na = {red}\nb = {blue}\nif a > b: Red wins\nif b > a: Blue wins\nfind a"
        );
        let page = format!("#/duel?players={red} vs {blue}&");
        agree(&page, &text, &RESULTS)?;
        agree(&page, &text, &[("mean-1", "find-1")])?;
    }

    #[test]
    fn nim_agrees_with_its_rules(
        heaps in vec(4..=7u8, 1..=2), (take, allowed) in takes(), last in "wins|loses",
    ) {
        let heaps = format!("{heaps:?}");
        let page = answers(&format!("#/nim?heaps={heaps}&take={take}&last={last}&hints=on")).unwrap();
        let value = if page["outcome"] == "win" { "1" } else { "0" };
        prop_assert_eq!(&solve(&nim_as_rules(&heaps, allowed, &last))["value"], value);
    }

    #[test]
    fn dice_nim_agrees_with_its_rules(
        count in 1..=3, sides in 2..=4, (take, allowed) in takes(), last in "wins|loses",
    ) {
        let page = format!("#/dice-nim?heaps={count}xd{sides}&take={take}&last={last}");
        let text = nim_as_rules(&format!("roll {count}d{sides}"), allowed, &last);
        agree(&page, &text, &[("win-1", "value"), ("win-2", "win-2")])?;
    }
}

//! Links with their right answers, from `tests/cases/`. The browser tests read the same files.

mod support;

use std::fs;

use penney_arcade::answers;
use penney_arcade::link::{InputError, Key, Mistake};
use support::{answered_cases, named_answers, refused_cases};

#[test]
fn every_link_shows_its_answers() {
    let mut faults = Vec::new();
    for row in answered_cases() {
        let shown = answers(&row[0]);
        for (name, expected) in named_answers(&row[1]) {
            let found = shown.as_ref().map(|shown| shown.get(name).map(String::as_str));
            if found != Ok(Some(expected)) {
                faults.push(format!("{}: {name} should be {expected}, not {found:?}", row[0]));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_bad_link_is_refused_with_its_reason() {
    let mut faults = Vec::new();
    for row in refused_cases() {
        let message = answers(&row[0]).map_err(|error| error.to_string());
        if !message.as_ref().is_err_and(|message| message.contains(&row[1])) {
            faults.push(format!("{} should say {:?}, not {message:?}", row[0], row[1]));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Other crates may build an error and take it apart, so it can gain no field.
#[test]
fn an_error_keeps_its_released_shape() {
    let error = answers("#/race?players=HXH").unwrap_err();
    let InputError { key: Some(Key { name, label, default }), mistake: Mistake(message) } =
        error.clone()
    else {
        panic!("no field is blamed")
    };
    assert_eq!([name, label, default], ["players", error.field(), "HTH,HHT"]);
    assert_eq!(error.to_string(), format!("Patterns: {message}"));
    assert_eq!(Mistake(message.clone()).in_field(Key::new(name, label, default)), error);
    assert_eq!(Mistake(message).in_link().field(), "Link");
}

/// The examples that take over a second unoptimised.
const SLOW: [&str; 9] = [
    "fifteen",
    "four-totals",
    "hog",
    "pig",
    "pig-100",
    "pig-alone",
    "risk-defence",
    "shut-the-box",
    "stakes",
];

fn check_examples(is_wanted: impl Fn(&str) -> bool) {
    let table = include_str!("cases/rules/examples.tsv").lines().skip(1);
    let rows: Vec<Vec<&str>> = table.map(|row| row.split('\t').collect()).collect();
    let files = fs::read_dir("examples").unwrap().count();
    assert_eq!(rows.len(), files, "every example has a row");
    for row in rows.iter().filter(|row| is_wanted(row[0])) {
        let shown = answers(&format!("#/rules?example={}", row[0])).unwrap();
        for (name, expected) in named_answers(row[1]) {
            assert_eq!(shown.get(name).map(String::as_str), Some(expected), "{}: {name}", row[0]);
        }
    }
}

#[test]
fn every_quick_example_has_its_answers() {
    check_examples(|name| !SLOW.contains(&name));
}

#[test]
#[ignore = "too slow unoptimised: run it with --release"]
fn every_slow_example_has_its_answers() {
    check_examples(|name| SLOW.contains(&name));
}

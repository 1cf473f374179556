//! Links with their right answers, from `tests/cases/`. The browser tests read the same files.

use std::fs;
use std::path::{Path, PathBuf};

use penney_arcade::answers;
use penney_arcade::link::{InputError, Key, Mistake};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
const REFUSED: &str = "refused.tsv";

/// The columns of each line, less the heading.
fn rows(file: PathBuf) -> Vec<Vec<String>> {
    let table = fs::read_to_string(file).unwrap();
    table.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
fn every_link_shows_its_answers() {
    let mut faults = Vec::new();
    let files = fs::read_dir(CASES).unwrap().map(|entry| entry.unwrap().path());
    for row in files.filter(|file| !file.ends_with(REFUSED)).flat_map(rows) {
        let shown = answers(&row[0]);
        for (name, expected) in row[1].split(' ').map(|answer| answer.split_once('=').unwrap()) {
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
    for row in rows(Path::new(CASES).join(REFUSED)) {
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

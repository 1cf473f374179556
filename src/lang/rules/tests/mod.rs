mod fuzz;
mod lowering;
mod messages;
mod soundness;

use std::fs;

use super::{Aim, Rules};
use crate::exact::Progression;

/// The text of each file in `examples/`.
fn examples() -> Vec<String> {
    let mut paths: Vec<_> =
        fs::read_dir("examples").unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rules"));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// The rows of a table, in which `¶` ends a line of rules and `#` starts a heading.
fn rows(table: &str) -> impl Iterator<Item = Vec<String>> {
    let rows = table.lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    rows.map(|row| row.split('\t').map(|column| column.replace('¶', "\n")).collect())
}

fn read(text: &str) -> Rules {
    Rules::read(text).unwrap_or_else(|mistake| panic!("{}", mistake.render(text)))
}

#[test]
fn every_example_is_read_with_no_warning() {
    for text in examples() {
        let rules = read(&text);
        assert_eq!(rules.warnings, [], "{text}");
        assert!(rules.title.is_some(), "{text}");
        assert_eq!(rules.lower(&rules.defaults()).unwrap().questions.len(), rules.questions.len());
    }
}

#[test]
fn the_heading_is_the_title_and_the_story() {
    let rules = read(
        "\r\n```\r\n#  Pig “out” \r\n# Roll\r\n#\r\n# on.\r\n\r\n# Not this.\r\nfind d6\r\n```",
    );
    assert_eq!(rules.title.as_deref(), Some("Pig “out”"));
    assert_eq!(rules.story, "Roll on.");
    assert_eq!(read("find d6 # No title").title, None);
}

#[test]
fn settings_and_questions_are_listed() {
    let rules =
        read("let P = 1/2 from 0 to 100% by 25%\nlet n = -2\nMinimize (p)  *  n # why\nfind true");
    let values: Vec<String> = rules.settings[0]
        .range
        .iter()
        .flat_map(Progression::values)
        .map(|p| p.to_string())
        .collect();
    assert_eq!(values, ["0", "1/4", "1/2", "3/4", "1"]);
    assert_eq!(
        (rules.settings[0].name.as_str(), rules.source(rules.settings[1].span)),
        ("P", "-2")
    );
    assert_eq!(
        (rules.questions[0].aim, rules.questions[0].source.as_str()),
        (Aim::Minimise, "(p)  *  n")
    );
    assert!(rules.lower(&[]).is_err());
}

#[test]
fn a_game_can_tie_only_if_it_can_end_with_no_winner() {
    for (text, can_tie) in [
        ("if d6 = 6: win", true),
        ("if d6 = 6: win\nlose", false),
        ("repeat:\n if d6 = 6: win", false),
        ("while true:\n repeat: stop\n if d6 = 6: win", false),
        ("repeat:\n if d6 = 6: win\n if d6 = 1: stop", true),
        ("players A, B\ntake turns:\n if d6 = 6: win\n if d6 = 1: end game", true),
        ("find d6", false),
    ] {
        assert_eq!(read(text).can_tie, can_tie, "{text}");
    }
}

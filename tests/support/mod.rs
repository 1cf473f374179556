//! Reads `tests/cases/`, as the browser tests do.

use std::fs;
use std::path::{Path, PathBuf};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
const REFUSED: &str = "refused.tsv";

/// The columns of each line, less the heading.
fn rows(file: PathBuf) -> Vec<Vec<String>> {
    let table = fs::read_to_string(file).unwrap();
    table.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

/// Each link, and then its answers.
pub fn answered_cases() -> Vec<Vec<String>> {
    let files = fs::read_dir(CASES).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.is_file() && !file.ends_with(REFUSED)).flat_map(rows).collect()
}

/// Each link, and then some words of its error.
pub fn refused_cases() -> Vec<Vec<String>> {
    rows(Path::new(CASES).join(REFUSED))
}

pub fn named_answers(column: &str) -> impl Iterator<Item = (&str, &str)> {
    column.split(' ').map(|answer| answer.split_once('=').unwrap())
}

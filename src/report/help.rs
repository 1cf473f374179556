//! The help on one page, which is cut from the documents.

use super::is_page;
use crate::link::{EMBED, QUESTION, SECTION, SPOILERS};
use crate::present::plain::wrapped;

const LINKS: &str = include_str!("../../docs/links.md");
const REFERENCE: &str = include_str!("../../docs/reference.md");
const COMMAND: &str = include_str!("../../docs/command.md");

/// Its keys, its answers, its data sets and some examples, if this is the name of a page.
pub fn help_on(page: &str) -> Option<String> {
    if !is_page(page) {
        return None;
    }
    let page = page.to_ascii_lowercase();
    let mut help =
        format!("Usage: penney {page} [KEY=VALUE]... [--json | --csv | --why] [--data NAME]\n");
    for (title, document, chapter) in [
        ("Keys", LINKS, "Keys"),
        ("Answers", REFERENCE, "Named answers"),
        ("Data sets, and what a row is", COMMAND, "Data sets"),
    ] {
        help = format!("{help}\n{title}:\n{}", entries(document, chapter, &page));
    }
    let start = format!("penney {page} ");
    let examples: Vec<&str> = COMMAND.lines().filter(|line| line.starts_with(&start)).collect();
    Some(format!("{help}\nExamples:\n  {}\n", examples.join("\n  ")))
}

/// The rows of a chapter's table that are about this page. Their first cell names the pages, or is
/// empty to go on with the last.
fn entries(document: &str, chapter: &str, page: &str) -> String {
    const WIDTH: usize = 74;
    let lines = document.lines().skip_while(|line| line.strip_prefix("## ") != Some(chapter));
    let rows = lines
        .skip_while(|line| !line.starts_with("| page |"))
        .take_while(|line| line.starts_with('|'));
    let (mut entries, mut applies) = (String::new(), false);
    for row in rows.map(without_marks) {
        let cells: Vec<&str> = row.split_terminator('|').skip(1).map(str::trim).collect();
        let [pages, name, default @ .., meaning] = &cells[..] else { continue };
        if !pages.is_empty() {
            applies = pages.split(", ").any(|named| named == page || named == "any");
        }
        if !applies || [SPOILERS, EMBED, QUESTION, SECTION].iter().any(|key| key.name == *name) {
            continue;
        }
        let default = default.iter().find(|default| !default.is_empty());
        let default = default.map(|default| format!("  [default: {default}]")).unwrap_or_default();
        let meaning = wrapped(meaning, |line| line.chars().count() <= WIDTH).join("\n      ");
        entries = format!("{entries}  {name}{default}\n      {meaning}\n");
    }
    entries
}

/// A line of Markdown without its code marks, its bold, and the targets of its links.
fn without_marks(line: &str) -> String {
    let mut line = line.replace('`', "").replace("**", "");
    while let Some((before, after)) = line.split_once("](")
        && let Some(((start, label), (_, rest))) =
            before.rsplit_once('[').zip(after.split_once(')'))
    {
        line = format!("{start}{label}{rest}");
    }
    line
}

//! The editor's text and selection, and what its keys make of them.

use std::ops::Range;

use crate::lang::rules::Rules;
use crate::lang::rules::highlight::{Role, Word, code};

/// Its lines end in line feeds alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buffer {
    pub text: String,
    /// In bytes.
    pub selection: Range<usize>,
}

/// A key that writes whole lines.
pub struct Snippet {
    pub label: &'static str,
    place: Place,
    /// What `$new` stands for, with a number after it if the rules have that name already.
    new_name: &'static str,
    /// The first that leaves the rules valid is used. `$it` is a name that was lately set, or else
    /// a die; `\t` is one more indent; and what stands in `‹›` is left selected.
    forms: &'static [&'static str],
}

#[derive(Clone, Copy)]
enum Place {
    Top,
    Caret,
    End,
}

#[rustfmt::skip]
pub static SNIPPETS: [Snippet; 10] = {
    use Place::{Caret, End, Top};
    const fn key(label: &'static str, place: Place, new_name: &'static str, forms: &'static [&'static str]) -> Snippet {
        Snippet { label, place, new_name, forms }
    }
    [
        key("dice", Caret, "die", &["$new = ‹d6›"]),
        key("if", Caret, "bonus", &["if ‹$it = 1›: end turn", "if ‹$it = 1›: stop", "if ‹$it = 1›: end game", "if ‹$it = 1›: $new = 1"]),
        key("repeat", Caret, "total", &["$new = 0\nrepeat ‹3› times:\n\t$new += d6"]),
        key("choose", Caret, "move", &["choose $new from ‹\"stay\", \"go\"›"]),
        key("find", End, "", &["find ‹$it›"]),
        key("coin", Caret, "toss", &["$new = ‹coin›"]),
        key("cards", Caret, "hand", &["$new = draw ‹5› from ranks"]),
        key("until", Caret, "die", &["repeat until $new = ‹6›:\n\t$new = d6"]),
        key("win", Caret, "", &["if ‹$it = 6›: win"]),
        key("setting", Top, "n", &["let $new = ‹10›"]),
    ]
};

const QUESTIONS: [&str; 5] = ["find", "maximise", "maximize", "minimise", "minimize"];

impl Buffer {
    /// Some text whose selection stands in `‹›`.
    pub fn marked(text: &str) -> Self {
        let (before, rest) = text.split_once('‹').unwrap_or((text, ""));
        let (selected, after) = rest.split_once('›').unwrap_or((rest, ""));
        let selection = before.len()..before.len() + selected.len();
        Self { text: [before, selected, after].concat(), selection }
    }

    /// Other text, with the caret after whatever is new in it.
    pub fn replaced_by(&self, text: String) -> Self {
        let (gone, new) = difference(&self.text, &text);
        let caret = gone.start + new.len();
        Self { text, selection: caret..caret }
    }

    /// What Enter does: the new line keeps the indent, which a colon deepens.
    pub fn with_line_break(&self) -> Self {
        let (before, after) =
            (&self.text[..self.selection.start], &self.text[self.selection.end..]);
        let line = before.rsplit('\n').next().unwrap_or_default();
        let after = if is_blank(line) { after } else { after.trim_start_matches(' ') };
        let before = format!("{before}\n{}", self.indent_after(line));
        Self { selection: before.len()..before.len(), text: before + after }
    }

    pub fn indented(&self) -> Self {
        self.with_indents(|indent| [indent, self.one_indent()].concat())
    }

    pub fn outdented(&self) -> Self {
        self.with_indents(|indent| indent.chars().skip(self.one_indent().chars().count()).collect())
    }

    /// Changes the indent of each line that has a part of the selection.
    fn with_indents(&self, change: impl Fn(&str) -> String) -> Self {
        let Range { start, end } = self.selection;
        let (mut changed, mut line_start) = (Self { text: String::new(), ..self.clone() }, 0);
        for line in self.text.split('\n') {
            let (old, line_end) = (indent_of(line), line_start + line.len());
            let is_selected = start <= line_end && (line_start < end || line_start <= start);
            changed.text += &if is_selected { change(old) } else { old.to_owned() };
            let Range { start: new_start, end: new_end } = &mut changed.selection;
            for (from, to) in [(start, new_start), (end, new_end)] {
                if (line_start..=line_end).contains(&from) {
                    *to = changed.text.len() + (from - line_start).saturating_sub(old.len());
                }
            }
            changed.text.extend([&line[old.len()..], "\n"]);
            line_start = line_end + 1;
        }
        changed.text.pop();
        changed
    }

    pub fn with_snippet(&self, snippet: &Snippet) -> Self {
        let lines: Vec<&str> = self.text.split('\n').collect();
        let (replaced, indent) = self.room_for(snippet.place, &lines);
        let before: String = lines[..replaced.start].iter().flat_map(|line| [line, "\n"]).collect();
        let after: String = lines[replaced.end..].iter().flat_map(|line| ["\n", line]).collect();
        let new = unused_name(snippet.new_name, &lines);
        let written = |form: &str, it: &str| {
            let form =
                form.replace("$new", &new).replace("$it", it).replace('\t', self.one_indent());
            let Self { text, selection } =
                Self::marked(&form.replace('\n', &format!("\n{indent}")));
            let start = before.len() + indent.len();
            let selection = start + selection.start..start + selection.end;
            Self { text: format!("{before}{indent}{text}{after}"), selection }
        };
        let names = latest_names(&lines[..replaced.start]);
        let subjects = names.iter().map(String::as_str).chain(["d6"]);
        let mut tries: Vec<Self> = subjects
            .flat_map(|it| snippet.forms.iter().map(move |form| written(form, it)))
            .collect();
        tries.dedup();
        tries.swap_remove(self.best_of(&tries))
    }

    /// The first that is valid, or has no new mistake, or at least parses.
    fn best_of(&self, tries: &[Self]) -> usize {
        let mistake = |text: &str| Rules::read(text).err().map(|mistake| mistake.message);
        let first = |suits: &dyn Fn(&str) -> bool| tries.iter().position(|it| suits(&it.text));
        let old = mistake(&self.text);
        first(&|text| mistake(text).is_none())
            .or_else(|| first(&|text| mistake(text) == old))
            .or_else(|| first(&|text| Rules::parse(text).is_ok()))
            .unwrap_or(0)
    }

    /// The lines that new ones replace, which are none or a blank one, and their indent.
    fn room_for(&self, place: Place, lines: &[&str]) -> (Range<usize>, String) {
        let is_code = |line: &&&str| !code(line).is_empty();
        let margin = lines.iter().find(is_code).map_or("", |line| indent_of(line)).to_owned();
        let top = lines.iter().take_while(|line| line.trim_start().starts_with('#')).count();
        let end = lines.iter().rposition(|line| !is_blank(line)).map_or(0, |last| last + 1);
        let asks = |line: &&str| opens_with(line, &QUESTIONS);
        let questions = lines.iter().position(asks).unwrap_or(lines.len());
        let caret = self.text[..self.selection.end].matches('\n').count();
        let unindented = match place {
            Place::Top => Some(top),
            Place::End => Some(end),
            Place::Caret if caret < top => Some(top),
            Place::Caret if caret >= questions => Some(questions),
            Place::Caret => None,
        };
        if let Some(at) = unindented {
            return (at..at, margin);
        }
        let last = lines[..=caret].iter().rfind(is_code).copied().unwrap_or_default();
        if is_blank(lines[caret]) {
            let next = lines[caret..].iter().find(is_code);
            let indent = match indent_of(lines[caret]) {
                "" if opens_block(last) => self.indent_after(last),
                "" => next.map_or(margin, |next| indent_of(next).to_owned()),
                own => own.to_owned(),
            };
            return (caret..caret + 1, indent);
        }
        // Nothing may come between an `if` and its `else`.
        let goes_on = |line: &&&str| {
            opens_with(line, &["else", "elif"]) && indent_of(line) == indent_of(last)
        };
        let rest = lines[caret + 1..].iter().take_while(goes_on);
        let at = caret + 1 + rest.clone().count();
        (at..at, self.indent_after(rest.last().unwrap_or(&last)))
    }

    /// The text's own step, so that tabs stay tabs.
    fn one_indent(&self) -> &str {
        let written = self.text.split('\n').filter(|line| !is_blank(line));
        written.map(indent_of).find(|indent| !matches!(*indent, "" | " ")).unwrap_or("  ")
    }

    fn indent_after(&self, line: &str) -> String {
        [indent_of(line), if opens_block(line) { self.one_indent() } else { "" }].concat()
    }
}

/// The least of `old` that must be replaced to make it `new`, and what goes there.
pub fn difference<'a>(old: &str, new: &'a str) -> (Range<usize>, &'a str) {
    fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(old, new)| old == new).map(|(old, _)| old.len_utf8()).sum()
    }
    let start = shared(old.chars().zip(new.chars()));
    let kept = shared(old[start..].chars().rev().zip(new[start..].chars().rev()));
    (start..old.len() - kept, &new[start..new.len() - kept])
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn opens_block(line: &str) -> bool {
    code(line).last().is_some_and(|last| last.spelling == ":")
}

fn opens_with(line: &str, keywords: &[&str]) -> bool {
    let is_one = |word: &Word| word.role == Role::Keyword && keywords.contains(&&*word.spelling);
    code(line).first().is_some_and(is_one)
}

fn unused_name(stem: &str, lines: &[&str]) -> String {
    let used: Vec<Word> = lines.iter().flat_map(|line| code(line)).collect();
    let (mut name, mut number) = (stem.to_owned(), 1);
    while !stem.is_empty() && used.iter().any(|word| word.spelling == name) {
        number += 1;
        name = format!("{stem}{number}");
    }
    name
}

/// The few names that these lines set last, the latest first.
fn latest_names(lines: &[&str]) -> Vec<String> {
    const MOST: usize = 3;
    let mut names = Vec::new();
    for line in lines.iter().rev() {
        for [name, next] in code(line).array_windows() {
            let is_set = matches!(&*next.spelling, "=" | "+=" | "-=" | "from");
            let written = line[name.span.clone()].to_owned();
            if name.role == Role::Name && is_set && names.len() < MOST && !names.contains(&written)
            {
                names.push(written);
            }
        }
    }
    names
}

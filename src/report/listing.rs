//! A mistake in rules, shown at its line.

use std::iter;

use crate::lang::solve::Refused;
use crate::link::{Diagnostic, Suggestion, shortened};
use crate::pages::rules::place::{SHORTEST_GAME, game_in_words, line_number, lines};

/// Rules, and the name of their file if they have one.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub file: Option<&'a str>,
    pub text: &'a str,
}

impl Listing<'_> {
    /// The place and the message, then the line with carets under it, then each fix.
    pub fn show(self, diagnostic: &Diagnostic) -> String {
        let line = diagnostic.span.as_ref().map(|span| line_number(self.text, span.start));
        let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
        let (name, rendered) = (self.file.unwrap_or("Rules"), diagnostic.render(self.text));
        let mut shown = vec![format!("{name}{line}: {}", rendered.replace('\n', "\n    "))];
        for Suggestion { label, text } in &diagnostic.fixes {
            shown.push(format!("  {label}:"));
            shown.extend(changed_lines(self.text, text).iter().map(|line| format!("    {line}")));
        }
        shown.join("\n")
    }

    pub fn show_refusal(self, Refused { diagnostic, game }: &Refused) -> String {
        let shown = self.show(diagnostic);
        if game.is_empty() {
            return shown;
        }
        let steps = game_in_words(game, self.text).join("\n    ");
        format!("{shown}\n  {SHORTEST_GAME}:\n    {steps}")
    }
}

/// The first few lines of the mended text that differ, with their numbers.
fn changed_lines(text: &str, mended: &str) -> Vec<String> {
    const MOST_LINES: usize = 6;
    const LONGEST: usize = 180;
    let [old, new] =
        [text, mended].map(|text| lines(text).map(|(_, line)| line).collect::<Vec<_>>());
    let before = iter::zip(&old, &new).take_while(|(old, new)| old == new).count();
    let ends = iter::zip(old[before..].iter().rev(), new[before..].iter().rev());
    let after = ends.take_while(|(old, new)| old == new).count();
    let changed = &new[before..new.len() - after];
    if changed.is_empty() {
        return vec![format!("{} | (taken out)", before + 1)];
    }
    let show = |(number, line): (usize, &&str)| {
        format!("{number} | {}", shortened(line, LONGEST).replace(char::is_control, " "))
    };
    let more = (changed.len() > MOST_LINES).then(|| "…".to_owned());
    (before + 1..).zip(changed).take(MOST_LINES).map(show).chain(more).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_has_its_place_and_a_fix_shows_its_line() {
        let text = "é = 1\rrepeat:\r\n  é += scor\r\nfind é";
        let start = text.find("scor").unwrap();
        let mistake = Diagnostic::new("No such name.".to_owned())
            .suggest("score")
            .at_part_of(text, start..start + 4);
        let expected = "\
a.rules, line 3: No such name.
    3 |   é += scor
      |        ^^^^
  Use score:
    3 |   é += score";
        assert_eq!(Listing { file: Some("a.rules"), text }.show(&mistake), expected);
    }
}

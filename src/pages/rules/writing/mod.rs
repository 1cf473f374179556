//! Writing rules: all that the editor and My games decide.

pub mod buffer;
pub mod my_games;
pub mod remarks;
#[cfg(test)]
mod tests;

use super::fields::SettingField;
use super::link::{EXAMPLE, GAME, VIEW, View, key_of, read_text};
use super::place::lines;
use crate::lang::rules::Rules;
use crate::lang::rules::highlight::code;
use crate::link::values::read_signed;
use crate::link::{Draft, Settings, further_keys};
use crate::pages::rules::RulesSettings;
use crate::present::number::in_full;

/// The least that gives an answer, and shows where the title goes.
pub const NEW_GAME: &str = "# My game\ndie = d6\nfind die > 4\n";

/// The most bytes that are coloured, stored or read from a file. Rules that are somewhat too long
/// can still be cut down.
pub const LONGEST_TEXT: usize = 4 * Rules::LONGEST;

/// The link's rules, whether or not they can be read.
pub fn text_in(draft: &Draft) -> String {
    read_text(draft).map_or_else(|_| draft.text(GAME).to_owned(), |(_, text)| text)
}

/// The same with each setting's value as its field has it, for a game that is to be kept.
pub fn text_with_settings(draft: &Draft) -> String {
    let mut text = text_in(draft);
    let Some(fields) = SettingField::all_in(&text) else { return text };
    let settings = Rules::parse(&text).map(|rules| rules.settings).unwrap_or_default();
    for (field, setting) in fields.iter().zip(settings).rev() {
        let typed = field.text_in(draft);
        if let Some(value) = read_signed(typed).ok().filter(|_| typed != field.usual) {
            text.replace_range(setting.span.range(), &in_full(&value));
        }
    }
    text
}

/// Makes this the link's text. A setting that the link changes goes back to the rules when its
/// `let` line is edited, or it would override what was typed, or name what is no longer there.
pub fn write(draft: &mut Draft, text: &str) {
    let (before, after) = (declarations(&text_in(draft)), declarations(text));
    let is_untouched = |key: &str| {
        let is_of_key = |(name, _): &&(String, _)| *name == key || key_of(name) == key;
        let declared = before.iter().find(is_of_key);
        declared.is_some_and(|declared| after.contains(declared))
    };
    for (key, _) in further_keys(&draft.clone(), RulesSettings::KEYS) {
        if !is_untouched(key) {
            draft.remove_named(key);
        }
    }
    draft.remove(EXAMPLE);
    draft.set(GAME, text);
    // A link to a section shows the editor without saying so.
    draft.set_choice(VIEW, View::Rules);
}

/// The name of each setting, with the tokens of its statement.
fn declarations(text: &str) -> Vec<(String, Vec<String>)> {
    let mut found = Vec::new();
    for (_, line) in lines(text) {
        let tokens: Vec<String> = code(line).into_iter().map(|word| word.spelling).collect();
        for statement in tokens.split(|token| token == ";") {
            if let [opener, name, ..] = statement
                && opener == "let"
            {
                found.push((name.clone(), statement.to_vec()));
            }
        }
    }
    found
}

/// The link that opens this text in the editor.
pub fn link_to(text: &str) -> String {
    let mut draft = Draft::new(RulesSettings::PATH);
    write(&mut draft, text);
    draft.link()
}

/// The text as a `<textarea>` holds it.
pub fn with_line_feeds(text: &str) -> String {
    lines(text).map(|(_, line)| line).collect::<Vec<_>>().join("\n")
}

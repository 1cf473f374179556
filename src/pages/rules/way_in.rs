//! What the other pages share, to write their games as rules. It only formats text, so that they
//! need not fetch the language.

use super::link::{GAME, RulesSettings, VIEW, View};
use crate::chance::{Dice, Modifier, Pool};
use crate::lang::rules::Rules;
use crate::link::values::read_dice;
use crate::link::{Draft, Settings, shortened};

/// Players in rules are words, and keep them when what they have is rewritten.
pub const PLAYERS: [&str; 8] = ["Ann", "Bob", "Cy", "Eve", "Flo", "Gus", "Hal", "Ivy"];

/// The link that opens these rules to be changed, unless they are too long.
pub fn link_to(title: &str, story: &str, body: &str) -> Option<String> {
    const LONGEST_TITLE: usize = 60;
    let title = shortened(title, LONGEST_TITLE);
    let text = format!("# {title}\n# {}\n{}\n", story.replace(". ", ".\n# "), body.trim_end());
    if text.len() > Rules::LONGEST {
        return None;
    }
    Some(in_the_editor(Draft::new(RulesSettings::PATH).with(GAME, &text)))
}

pub fn in_the_editor(mut draft: Draft) -> String {
    draft.set_choice(VIEW, View::Rules);
    draft.link()
}

/// A heading such as `repeat:`, with these lines indented under it.
pub fn block(heading: &str, lines: &[String]) -> String {
    format!("{heading}\n  {}", lines.join("\n").replace('\n', "\n  "))
}

/// The rules share the notation of dice. But they cannot nest a long run of `+` and `-`, and they
/// hold each pool to the limits by itself.
pub fn throw(dice: &Dice) -> Option<String> {
    const MOST_SIGNS: usize = 30;
    let text = dice.to_string();
    // The rules would take `d6!>=5` for a comparison, and `(d4)d6kh2` has no count to keep from.
    let explodes =
        |pool: &&Pool| pool.modifiers.iter().any(|it| matches!(it, Modifier::Explode(..)));
    if text.contains(")d") || text.contains('=') && dice.pools().iter().any(explodes) {
        return Some(format!("{{{text}}}"));
    }
    let fits = text.matches(['+', '-', '*']).count() <= MOST_SIGNS
        && dice.pools().iter().all(|pool| read_dice(&pool.to_string()).is_ok());
    fits.then_some(text)
}

/// Asserts that the rules have a heading and no warning, and give the page's answers. Each pair
/// names one answer on the page and in the rules. Either may leave out a chance of 0.
#[cfg(test)]
pub fn assert_same_game(page: &str, rules: &str, names: &[(&str, &str)]) {
    let text = super::read_text(&Draft::parse(rules)).unwrap().1;
    let read = Rules::read(&text).unwrap_or_else(|error| panic!("{text}{}", error.render(&text)));
    assert!(read.title.is_some() && !read.story.is_empty(), "{text}");
    assert_eq!(read.warnings, [], "{text}");
    let [expected, found] = [page, rules].map(|link| crate::answers(link).unwrap());
    assert!(names.iter().any(|(name, _)| expected.contains_key(*name)), "{page}");
    for (on_page, in_rules) in names {
        let [expected, found] = [expected.get(*on_page), found.get(*in_rules)];
        let or_zero = |answer: Option<&String>| answer.cloned().unwrap_or("0".to_owned());
        assert_eq!(or_zero(found), or_zero(expected), "{on_page} of {page}\n{text}");
    }
}

/// The ways in which a game of up to four players can go.
#[cfg(test)]
pub const ENDINGS: [(&str, &str); 6] = [
    ("win-1", "win-1"),
    ("win-2", "win-2"),
    ("win-3", "win-3"),
    ("win-4", "win-4"),
    ("tie", "tie"),
    ("never", "never"),
];

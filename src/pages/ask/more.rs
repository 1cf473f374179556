//! Links to Ask from the other pages.

use super::AskSettings;
use super::language::LONGEST_PHRASE;
use super::link::{FIND, FLIPS, UNTIL};
use crate::chance::Source;
use crate::link::values::{SOURCE, write_source};
use crate::link::{Draft, Settings};
use crate::pattern::Pattern;

/// A race on one stream, as the chance that its first pattern has come up when it ends.
pub fn about_race(patterns: &[Pattern], source: &Source) -> Option<String> {
    let draft = drawing(source).with(UNTIL, &any_of(patterns, source)?);
    let is_alone = patterns.len() == 1;
    Some(if is_alone { draft } else { draft.with(FIND, &any_of(&patterns[..1], source)?) }.link())
}

/// A streak, as the chance that one of its patterns comes up in so many flips.
pub fn about_streak(patterns: &[Pattern], source: &Source, flips: usize) -> Option<String> {
    if flips == 0 {
        return None;
    }
    let draft = drawing(source).with(FLIPS, &flips.to_string());
    Some(draft.with(FIND, &any_of(patterns, source)?).link())
}

fn drawing(source: &Source) -> Draft {
    Draft::new(AskSettings::PATH).with(SOURCE, &write_source(source))
}

/// The phrase that any of the patterns has come up. Each is quoted, in case it spells a word.
fn any_of(patterns: &[Pattern], source: &Source) -> Option<String> {
    let quoted = patterns.iter().map(|pattern| format!("\"{}\"", source.spell(pattern)));
    Some(quoted.collect::<Vec<_>>().join(" or "))
        .filter(|phrase| phrase.chars().count() <= LONGEST_PHRASE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answers;
    use crate::testing::pattern;

    #[test]
    fn the_question_has_the_answer_of_the_page_that_it_came_from() {
        let (coin, letters) = (Source::fair_coin(), Source::letters());
        let patterns = [pattern(&coin, "THH"), pattern(&coin, "HHH")];
        let of = |link: Option<String>, name: &str| answers(&link.unwrap()).unwrap()[name].clone();
        assert_eq!(of(about_race(&patterns, &coin), "chance"), "7/8");
        assert_eq!(of(about_race(&[pattern(&letters, "AND")], &letters), "mean"), "17576");
        let streak = answers("#/streak?patterns=THH,HHH&flips=9").unwrap();
        assert_eq!(of(about_streak(&patterns, &coin, 9), "chance"), streak["appears"]);
    }
}

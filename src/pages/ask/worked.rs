//! Classic questions, each of which opens as a question that can be changed.

use std::cmp::Reverse;

use percent_encoding::percent_decode_str;

use super::AskSettings;
use crate::lang::ask::Question;
use crate::link::values::words_in;
use crate::link::{Exhibit, Settings};
use crate::pages::library::{GALLERY, WORKED, example_link, search};

/// The one that asks this, if any does.
pub fn asking(question: &Question) -> Option<Exhibit> {
    WORKED.asking(&AskSettings::from(question.clone()).link())
}

/// Where it is best read: in the rules, if the question reads as a formula.
pub fn destination(exhibit: Exhibit) -> String {
    exhibit.example.map_or_else(|| exhibit.link.to_owned(), example_link)
}

/// A few games for whoever typed a phrase that was refused: those with its words, from here and
/// from the gallery, or else those like the rest of the link.
pub fn nearest(phrase: &str, link: &str) -> Vec<Exhibit> {
    const SHOWN: usize = 3;
    // Any phrase shares some everyday word with a story.
    let untold = |known| Exhibit { story: "", ..known };
    let mut all: Vec<Exhibit> = WORKED.exhibits().map(untold).collect();
    for game in GALLERY.exhibits() {
        if all.iter().all(|known| known.example != game.example) {
            all.push(untold(game));
        }
    }
    let mut found = search(&all, phrase);
    if found.is_empty() || found.len() == all.len() {
        found = like(link);
    }
    found.truncate(SHOWN);
    found
}

/// The few questions whose links share most with this one.
pub fn like(link: &str) -> Vec<Exhibit> {
    const SHOWN: usize = 4;
    let link = &*percent_decode_str(link).decode_utf8_lossy();
    // A word that few questions have says the most.
    let rarity = |word: &str| {
        60 / WORKED
            .exhibits()
            .filter(|known| words_in(known.link).any(|own| own == word))
            .count()
            .max(1)
    };
    let own: Vec<(&str, usize)> =
        words_in(link).take(40).map(|word| (word, rarity(word))).collect();
    let score = |known: &Exhibit| -> usize {
        let shared =
            own.iter().filter(|(word, _)| words_in(known.link).any(|other| other == *word));
        let weight =
            |&(word, rarity): &(&str, usize)| if word.parse::<u32>().is_ok() { 0 } else { rarity };
        if known.link == link { 0 } else { shared.map(weight).sum() }
    };
    let mut kin: Vec<Exhibit> = WORKED.exhibits().filter(|question| score(question) > 0).collect();
    kin.sort_by_cached_key(|question| Reverse(score(question)));
    kin.truncate(SHOWN);
    kin
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answers;
    use crate::link::Draft;

    #[test]
    fn each_is_a_canonical_link_with_an_exact_answer() {
        assert!(WORKED.exhibits().count() >= 40);
        for Exhibit { link, .. } in WORKED.exhibits() {
            let (draft, found) = (Draft::parse(link), answers(link).unwrap());
            assert_eq!(AskSettings::read(&draft).unwrap().link(), draft.link());
            assert!(found.contains_key("mean") || found.contains_key("chance"), "{link}");
        }
    }

    #[test]
    fn everyday_words_find_them() {
        for (query, title) in [
            ("coupon", "The coupon collector"),
            ("Gambler's RUIN", "Gambler’s ruin"),
            ("birthdays", "The birthday problem"),
            ("rerol", "Rerolls at a price"),
        ] {
            assert_eq!(search(&WORKED.exhibits().collect::<Vec<_>>(), query)[0].title, title);
        }
    }

    #[test]
    fn a_refused_phrase_leads_to_the_nearest_games_of_either_kind() {
        let first = |phrase| destination(nearest(phrase, "#/ask?source=d365")[0]);
        assert_eq!(first("I win at craps"), "#/rules?example=craps");
        assert_eq!(first("a derangement"), "#/rules?example=hats");
        assert_eq!(first("I go broke"), WORKED.exhibits().nth(2).unwrap().link);
        assert!(first("zebra").contains("d365") && first("((").contains("d365"));
    }

    #[test]
    fn a_question_is_like_its_kin_and_not_like_itself() {
        let titles: Vec<_> =
            like("#/ask?source=d6&until=different=6").iter().map(|kin| kin.title).collect();
        assert!(titles.contains(&"An album of fifty") && !titles.contains(&"The coupon collector"));
    }
}

//! Classic questions, each of which opens as a question that can be changed.

use std::cmp::Reverse;

use percent_encoding::percent_decode_str;

use super::AskSettings;
use crate::lang::ask::Question;
use crate::link::values::words_in;
use crate::link::{Draft, Settings};
use crate::pages::library::{Exhibit, search};
use crate::pages::rules::gallery::{self, example_link};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Worked {
    pub title: &'static str,
    pub question: &'static str,
    /// Further words that it might be looked for under.
    terms: &'static str,
    pub link: &'static str,
    /// The same game in `examples/`, where the question reads as a formula.
    pub example: Option<&'static str>,
}

impl Worked {
    /// The one that asks this, if any does.
    pub fn asking(question: &Question) -> Option<Self> {
        let link = AskSettings::from(question.clone()).link();
        worked().find(|known| Draft::parse(known.link).link() == link)
    }

    /// Where it is best read.
    pub fn destination(self) -> String {
        self.example.map_or_else(|| self.link.to_owned(), example_link)
    }
}

impl From<Worked> for Exhibit {
    fn from(worked: Worked) -> Self {
        let Worked { title, question, terms, example, .. } = worked;
        let (name, story) = (example.unwrap_or_default(), question.to_owned());
        Self { name, title, story, kind: "", terms, link: worked.destination() }
    }
}

/// Every worked question, the best known first.
pub fn worked() -> impl Iterator<Item = Worked> {
    include_str!("worked.tsv").lines().skip(1).filter_map(|line| {
        let mut cells = line.split('\t');
        Some(Worked {
            title: cells.next()?,
            question: cells.next()?,
            terms: cells.next()?,
            link: cells.next()?,
            example: cells.next(),
        })
    })
}

pub fn exhibits() -> Vec<Exhibit> {
    worked().map(Exhibit::from).collect()
}

/// A few games for whoever typed a phrase that was refused: those with its words, from here and
/// from the gallery, or else those like the rest of the link.
pub fn nearest(phrase: &str, link: &str) -> Vec<Exhibit> {
    const SHOWN: usize = 3;
    // Any phrase shares some everyday word with a story.
    let untold = |known| Exhibit { story: String::new(), ..Exhibit::from(known) };
    let mut all: Vec<Exhibit> = worked().map(untold).collect();
    for game in gallery::exhibits() {
        if all.iter().all(|known| known.link != game.link) {
            all.push(game);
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
        60 / worked().filter(|known| words_in(known.link).any(|own| own == word)).count().max(1)
    };
    let own: Vec<(&str, usize)> =
        words_in(link).take(40).map(|word| (word, rarity(word))).collect();
    let score = |known: &Worked| -> usize {
        let shared =
            own.iter().filter(|(word, _)| words_in(known.link).any(|other| other == *word));
        let weight =
            |&(word, rarity): &(&str, usize)| if word.parse::<u32>().is_ok() { 0 } else { rarity };
        if known.link == link { 0 } else { shared.map(weight).sum() }
    };
    let mut kin: Vec<Worked> = worked().filter(|question| score(question) > 0).collect();
    kin.sort_by_cached_key(|question| Reverse(score(question)));
    kin.into_iter().take(SHOWN).map(Exhibit::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answers;

    #[test]
    fn each_is_a_canonical_link_with_an_exact_answer() {
        assert!(worked().count() >= 40);
        for Worked { link, .. } in worked() {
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
            assert_eq!(search(&exhibits(), query)[0].title, title);
        }
    }

    #[test]
    fn a_refused_phrase_leads_to_the_nearest_games_of_either_kind() {
        let first = |phrase| nearest(phrase, "#/ask?source=d365").swap_remove(0).link;
        assert_eq!(first("I win at craps"), "#/rules?example=craps");
        assert_eq!(first("a derangement"), "#/rules?example=hats");
        assert_eq!(first("I go broke"), worked().nth(2).unwrap().link);
        assert!(first("zebra").contains("d365") && first("((").contains("d365"));
    }

    #[test]
    fn a_question_is_like_its_kin_and_not_like_itself() {
        let titles: Vec<_> =
            like("#/ask?source=d6&until=different=6").iter().map(|kin| kin.title).collect();
        assert!(titles.contains(&"An album of fifty") && !titles.contains(&"The coupon collector"));
    }
}

//! Classic questions, each of which opens as a question that can be changed.

use std::cmp::Reverse;

use percent_encoding::percent_decode_str;

use crate::link::values::words_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Worked {
    pub title: &'static str,
    pub question: &'static str,
    /// Further words that it might be looked for under.
    terms: &'static str,
    pub link: &'static str,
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
        })
    })
}

/// The questions that have the most words of the query. A word need only be begun, and may be a plural.
pub fn search(query: &str) -> Vec<Worked> {
    const MOST_WORDS: usize = 30;
    let score = |known: &Worked| {
        let is_in = |typed: &str, text: &str| {
            let stem =
                typed.strip_suffix(['s', 'S']).filter(|stem| stem.len() > 2).unwrap_or(typed);
            words_in(text).any(|word| {
                word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
            })
        };
        let is_found = |typed: &&str| {
            [known.title, known.question, known.terms].iter().any(|text| is_in(typed, text))
        };
        1 + words_in(query).take(MOST_WORDS).filter(is_found).count()
    };
    let best = worked()
        .map(|known| score(&known))
        .max()
        .filter(|&best| best > 1 || words_in(query).next().is_none());
    worked().filter(|known| Some(score(known)) == best).collect()
}

/// The few questions whose links share most with this one.
pub fn like(link: &str) -> Vec<Worked> {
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
    kin.truncate(SHOWN);
    kin
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::answers;
    use crate::link::{Draft, Settings};
    use crate::pages::ask::AskSettings;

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
            ("rerol", "Three rolls, and keep one"),
        ] {
            assert_eq!(search(query)[0].title, title);
        }
        assert_eq!((search(" ").len(), search("zebra").len()), (worked().count(), 0));
    }

    #[test]
    fn a_question_is_like_its_kin_and_not_like_itself() {
        let titles: Vec<_> =
            like("#/ask?source=d6&until=different=6").iter().map(|kin| kin.title).collect();
        assert!(titles.contains(&"An album of fifty") && !titles.contains(&"The coupon collector"));
    }
}

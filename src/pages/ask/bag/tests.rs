use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::string::string_regex;

use super::entries::{JOINTS, NOUNS};
use super::{KEPT_OUT, PUT_BACK, read_bag, read_bag_for, write_bag};
use crate::answers;
use crate::link::{Draft, Settings};
use crate::pages::ask::AskSettings;
use crate::testing::run_with_floor;

const BAGS: &[(&str, &str)] = &[
    ("ace:4; other:48", "ACE:4,OTHER:48"),
    ("3 red balls, 4 blue, and five green", "RED:3,BLUE:4,GREEN:5"),
    ("an urn with 3 black and 5 white, without replacement", "BLACK:3,WHITE:5"),
    ("R=26, B=26", "R:26,B:26"),
    ("red: 3 blue: two", "RED:3,BLUE:2"),
    ("AND:1,ONE:2,DECK:3", "AND:1,ONE:2,DECK:3"),
    ("1 to 10", "1..10:1"),
    ("1-9", "1..9:1"),
    ("1,1,2,2", "1:2,2:2"),
    ("1 1 4 4", "1:2,4:2"),
    ("100,200,300", "100:1,200:1,300:1"),
    ("1:4,2:4,3:4,10:16", "1..3:4,10:16"),
    ("A:1,200:3", "A:1,200:3"),
    ("A:1,000", "A:1000"),
    ("1,000 red, 5 blue", "RED:1000,BLUE:5"),
    ("3 red 2 blue", "RED:3,BLUE:2"),
    ("3 red + 2 blue", "RED:3,BLUE:2"),
    ("3 red & 2 blue", "RED:3,BLUE:2"),
    ("3 red/2 blue", "RED:3,BLUE:2"),
    ("3 red adn 2 blue", "RED:3,BLUE:2"),
    ("3 red balls 2 blue balls.", "RED:3,BLUE:2"),
    ("Three red two blue", "RED:3,BLUE:2"),
    ("red 3 blue 2", "RED:3,BLUE:2"),
    ("3 red apples and a green apple", "RED:3,GREEN:1"),
    ("red, red, blue", "RED:2,BLUE:1"),
    ("7 boys, 5 girls", "BOYS:7,GIRLS:5"),
    ("48 others, 4 ace", "OTHERS:48,ACE:4"),
    ("10 red balls, 3 blue", "RED:10,BLUE:3"),
    ("RED:3", "RED:3"),
    ("RED:3,TOTAL:5", "RED:3,TOTAL:5"),
    ("a deck, by suit", "deck by suit"),
    ("52 cards", "deck"),
    ("a standard 52-card deck", "deck"),
    ("one pack of cards", "deck"),
];

#[test]
fn a_bag_is_read_as_people_list_it_and_keeps_its_counts() {
    for &(text, canonical) in BAGS {
        let bag = read_bag(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((write_bag(&bag).as_str(), read_bag(canonical)), (canonical, Ok(bag)), "{text}");
    }
    assert!(read_bag("A:10000").is_ok() && read_bag("1..1000").is_ok());
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    for (text, cause, offer) in [
        ("", "Give names", None),
        ("A:0", "empty", None),
        ("A:1,a:2", "twice", None),
        ("A:10000,B:1", "limit", None),
        ("0..1000", "limit", None),
        ("A:1.5", "whole number", None),
        ("9-1", "backwards", None),
        ("3 4", "two ways", None),
        ("2 decks", "“decks”", None),
        ("2 dozen balls", "“dozen”", None),
        ("3 red or 2 blue", "one word", Some("red:3,blue:2")),
        ("3 light blue, 2 red", "one word", Some("lightblue:3,red:2")),
        ("3 red and blue with replacement", "a count", Some("red:3,blue:1 with replacement")),
        ("3R,2B", "one name", Some("r:3,b:2")),
        ("10 balls, 3 red", "whole bag", Some("red:3,OTHER:7")),
        ("100 bulbs, 5 defective", "whole bag", Some("defective:5,OTHER:95")),
        ("100 bulbs, 5 defective", "whole bag", Some("BULBS:100,defective:5")),
        ("5 defective, 100 widgets", "whole bag", Some("defective:5,OTHER:95")),
        ("100 light bulbs, 5 defective", "whole bag", Some("defective:5,OTHER:95")),
        ("30 students, 12 girls", "whole bag", Some("girls:12,OTHER:18")),
        ("20 people, 8 men, 12 women", "whole bag", Some("men:8,women:12")),
        ("3 red 2 blue 5 total", "whole bag", Some("red:3,blue:2")),
        ("3 red, 2 blue, 5 in all", "whole bag", Some("red:3,blue:2")),
        ("3 red, 9 balls total", "whole bag", Some("red:3,OTHER:6")),
        ("red: 3, blue: 2, total: 5", "whole bag", Some("red:3,blue:2")),
        ("40 cards", "one kind", Some("1..40")),
        ("52 crads", "one kind", Some("deck")),
        ("dekc with replacement", "one kind", Some("deck with replacement")),
        ("52", "one kind", Some("1..52")),
        ("digits", "one kind", Some("0..9")),
        ("letters", "one kind", Some("LETTERS:1")),
        ("3 red", "one kind", Some("RED:3")),
    ] {
        let error = read_bag(text).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert!(error.fixes.iter().all(|fix| read_bag(&fix.text).is_ok()), "{error:?}");
        assert!(
            offer.is_none_or(|meant| error.fixes.iter().any(|own| own.text == meant)),
            "{error:?}"
        );
    }
}

#[test]
fn a_deck_is_told_apart_as_the_question_needs() {
    let kinds = |phrases| read_bag_for("deck", phrases).map(|bag| bag.source().size()).ok();
    assert_eq!(
        ["a pair", "all spades", "every suit", "more reds than blacks", "a pair and a heart"]
            .map(kinds),
        [Some(13), Some(4), Some(4), Some(2), None]
    );
}

#[test]
fn a_bare_comparison_is_of_ranks_and_so_cannot_go_with_colours() {
    let kinds = |phrases: &str| read_bag_for("deck", phrases).map(|bag| bag.source().size()).ok();
    for bare in [
        "all different",
        "most>=2",
        "a pair",
        "no repeat",
        "both the same",
        "last=first",
        "last!=previous",
        "the last is the same as the first",
        "the last two are equal",
        "the last card equals the one before",
        "the longest run",
        "three in a row",
        "one of each",
    ] {
        assert_eq!([kinds(bare), kinds(&format!("{bare} both red"))], [Some(13), None], "{bare}");
    }
    for of_colours in [
        "all different colours",
        "one of each colour",
        "at most 2 reds",
        "three reds in a row",
        "the longest run of reds",
        "longest(RED)",
        "count(last=RED)",
        "first=RED and last=BLACK",
        "3 consecutive reds",
    ] {
        assert_eq!(kinds(&format!("{of_colours} both red")), Some(2), "{of_colours}");
    }
}

fn draft(query: &str) -> Draft {
    Draft::parse(&format!("#/ask?{query}"))
}

fn chance(link: &str) -> String {
    answers(link).unwrap_or_else(|error| panic!("{link}: {error}"))["chance"].clone()
}

#[test]
fn a_deck_stays_a_deck_in_its_link() {
    for (query, expected) in [
        ("bag=deck&flips=5&find=all spades", "33/66640"),
        ("bag=deck&flips=4&find=every suit", "2197/20825"),
        ("bag=deck&flips=2&find=one of each colour", "26/51"),
        ("bag=deck by suit&flips=2&find=a repeat", "4/17"),
        ("bag=deck&flips=4&find=every suit&given=first is a spade", "2197/20825"),
    ] {
        let canonical = AskSettings::read(&draft(query)).unwrap().link();
        assert!(canonical.contains("bag=deck"), "{canonical}");
        assert_eq!([chance(&draft(query).link()), chance(&canonical)], [expected; 2], "{query}");
    }
}

#[test]
fn a_fix_of_a_mixed_question_says_what_it_compares() {
    for (query, expected) in [
        ("bag=deck&find=all different&given=both red", &[("only their colours", "0")][..]),
        (
            "bag=deck&find=a pair and at least one red",
            &[("a pair is any two of one colour", "25/102")],
        ),
        ("bag=deck by suit&find=a pair", &[("ranks", "1/17"), ("two of one suit", "4/17")]),
        ("bag=deck&find=an ace and a heart", &[]),
    ] {
        let fixes = AskSettings::read(&draft(&format!("flips=2&{query}"))).unwrap_err().fixes;
        assert_eq!(fixes.len(), expected.len(), "{query}");
        for (fix, (label, figure)) in fixes.iter().zip(expected) {
            assert!(fix.label.contains(label), "{}", fix.label);
            assert_eq!(chance(&fix.draft.link()), *figure, "{query}");
        }
    }
}

#[test]
fn more_draws_than_the_bag_holds_are_remarked_on() {
    let is_remarked = |flips: usize| {
        let settings = AskSettings::read(&draft(&format!("bag=R:2,B:1&flips={flips}"))).unwrap();
        format!("{:?}", crate::jobs::Answered::summary(&settings)).contains("holds only")
    };
    assert_eq!([3, 4].map(is_remarked), [false, true]);
}

#[test]
fn a_further_word_changes_the_bag_or_is_refused() {
    let words = prop_oneof![
        select([&JOINTS[..], &NOUNS, &[KEPT_OUT, PUT_BACK]].concat()).prop_map(str::to_owned),
        string_regex("[1-9]|seven|pink|red|a|or|not|of|to|-|:|each|twice|dozen|deck|cards|52")
            .unwrap(),
    ];
    let cases = (select(BAGS), words, any::<Index>());
    run_with_floor(6_000, 2_500, &cases, |((text, _), word, place)| {
        let mut words: Vec<&str> = text.split(' ').collect();
        words.insert(place.index(words.len() + 1), &word);
        let is_filler = JOINTS.contains(&&*word)
            || NOUNS.contains(&word.trim_end_matches('s'))
            || word == KEPT_OUT
            // It is the same bag, listed another way.
            || words == ["1", "2", "to", "10"]
            || words == ["1", "to", "9", "10"]
            || super::deck::is_named(text) && ["a", "of", "deck", "52"].contains(&&*word);
        prop_assert!(is_filler || read_bag(&words.join(" ")) != read_bag(text), "{words:?}");
        Ok(!is_filler)
    });
}

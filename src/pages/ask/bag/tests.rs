use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::entries::{JOINTS, NOUNS};
use super::{KEPT_OUT, PUT_BACK, read_bag, read_bag_for, write_bag};
use crate::testing::seeded;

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
    ("52 cards", "deck"),
    ("a standard 52-card deck", "deck"),
    ("one pack of cards", "deck"),
];

#[test]
fn a_bag_is_read_as_people_list_it_and_keeps_its_counts() {
    for &(text, tidy) in BAGS {
        let bag = read_bag(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((write_bag(&bag).as_str(), read_bag(tidy)), (tidy, Ok(bag)), "{text}");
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
        ("10 balls, 3 red", "whole bag", None),
        ("40 cards", "whole bag", None),
    ] {
        let error = read_bag(text).unwrap_err();
        assert!(error.to_string().contains(cause), "{text}: {error}");
        assert!(offer.is_none_or(|it| error.offers.iter().any(|own| own.text == it)), "{error:?}");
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

proptest! {
    #![proptest_config(seeded(6_000))]

    #[test]
    fn a_further_word_changes_the_bag_or_is_refused(
        (text, _) in select(BAGS),
        word in prop_oneof![
            select([&JOINTS[..], &NOUNS, &[KEPT_OUT, PUT_BACK]].concat()).prop_map(str::to_owned),
            "[1-9]|seven|pink|red|a|or|not|of|to|-|:|each|twice|dozen|deck|cards|52",
        ],
        place: Index,
    ) {
        let mut words: Vec<&str> = text.split(' ').collect();
        words.insert(place.index(words.len() + 1), &word);
        let is_deck = super::deck::is_named(text);
        let is_filler = JOINTS.contains(&&*word)
            || NOUNS.contains(&word.trim_end_matches('s'))
            || word == KEPT_OUT
            || is_deck && ["a", "of", "deck", "52"].contains(&&*word);
        prop_assert!(is_filler || read_bag(&words.join(" ")) != read_bag(text), "{words:?}");
    }
}

use std::collections::BTreeSet;

use super::*;
use crate::link::SPOILERS;
use crate::pages::open;

fn told_at(link: &str) -> Option<&'static str> {
    let opened = open(&Draft::parse(link)).unwrap_or_else(|error| panic!("{link}: {error}"));
    opened.page.exhibit(&opened.checked).map(|exhibit| exhibit.title)
}

#[test]
fn every_link_is_valid_and_its_page_knows_it() {
    for shelf in [CLASSICS, GALLERY, WORKED] {
        assert_eq!(shelf.exhibits().count(), shelf.0.lines().count() - 1);
        for exhibit in shelf.exhibits() {
            let covered = Draft::parse(exhibit.link).with(SPOILERS, "guess");
            assert_eq!(told_at(&covered.link()), Some(exhibit.title));
        }
    }
    for exhibit in PAGES.exhibits() {
        assert_eq!(told_at(&exhibit.opening()), None);
    }
}

#[test]
fn a_story_lasts_through_play_and_stands_over_no_other_question() {
    for (link, title) in [
        ("#/race?players=thth vs hthh&tosses=HT&games=10", Some("The tortoise and the hare")),
        ("#/race?players=THTH,HTHH&source=60%", None),
        ("#/nim?heaps=3,5,7&moves=1-2&first=opponent", Some("Three, five, seven")),
        ("#/nim?heaps=3,5,7&last=loses", None),
        ("#/ask?source=d365&flips=24&find=most>=2", None),
        ("#/rules?example=kayles&length=8", None),
        ("#/cards", None),
        ("#/ask", None),
    ] {
        assert_eq!(told_at(link), title, "{link}");
    }
}

#[test]
fn each_entry_has_a_question_and_a_title_and_a_picture_of_its_own() {
    let (mut titles, mut pictures) = (BTreeSet::new(), BTreeSet::new());
    for Exhibit { title, story, picture, .. } in Filter::All.exhibits() {
        assert!(
            titles.insert(title) && pictures.insert(picture) && story.ends_with('?'),
            "{title}"
        );
        assert!(things(picture).any(|thing| thing.look != picture::CAPTION), "{title}");
    }
    assert!(titles.len() > 100);
}

#[test]
fn a_search_finds_what_people_mean() {
    for (filter, query, link) in [
        (Filter::All, "", "#/race"),
        (Filter::All, "nim", "#/nim?opponent=easy"),
        (Filter::All, "Dice Nim", "#/dice-nim?heaps=3xd6"),
        (Filter::All, "dice duel", "#/duel"),
        (Filter::All, "matchup table", "#/table?length=3"),
        (Filter::All, "streaks", "#/streak?patterns=HHHHHH,TTTTTT"),
        (Filter::All, "most points", "#/score?players=HH,HT"),
        (Filter::All, "card tricks", "#/cards?players=BBR,RBB"),
        (Filter::All, "penny's game", "#/race?players=HHH,THH"),
        (Filter::All, "birthday paradox", "#/ask?source=d365&flips=23&find=most>=2"),
        (Filter::All, "euler", "#/duel?players=9d4,6d6"),
        (Filter::Cards, "poker", "#/rules?example=poker-flush"),
        (Filter::Coins, "pig", "#/rules?example=piglet"),
    ] {
        assert_eq!(search(&filter.exhibits(), query)[0].link, link, "{query}");
    }
}

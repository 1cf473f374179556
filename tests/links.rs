//! What holds for every link to every page.

use std::fmt::Debug;

use penney_arcade::games::{cards::Cards, score::Score, streak::Streak};
use penney_arcade::link::{Common, Draft, Page, Settings};
use penney_arcade::pages::dice_nim::link::DiceNimSettings;
use penney_arcade::pages::nim::link::NimSettings;
use penney_arcade::pages::race::link::RaceSettings;
use penney_arcade::pages::table::link::TableSettings;
use proptest::prelude::*;
use proptest::string::string_regex;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Text that is often right for a key, and often nearly right.
fn likely_text(key: &str) -> &'static str {
    match key {
        "players" | "patterns" | "tosses" => {
            "[HTht]{1,4}[,;] ?[HT]{1,4},?|[RB]{1,3},[RB]{1,3}|([1-6][- ]?){1,3},[1-6]|[AB]{1,3}|pi(-swapped)?"
        }
        "source" => {
            "coin(:[01][.,][0-9]|:[0-3]/[1-4]|:[0-9]{1,2}%)?|[12]?d[2-6]([+-]d?[1-3])?|letters|[Aa]:[0-3],B:[0-3]"
        }
        "heaps" | "dice" => "[0-9]{1,2}([,; -][0-9]){0,3}|([1-3][x×])?[12]?d[1-6](\\+[0-2])?(,d4)?",
        "moves" | "rolled" => "[1-3]-[12](,[1-3]-1){0,2}",
        "take" => "any|[1-3](-[1-5])?(,[4-9]){0,2}",
        "stake" => "[$€£]?[0-9]([.,][0-9]{1,2})?|[0-9]{1,2}¢|1/3",
        "deck" => "[0-9]{1,2}[,; ][0-9]{1,2}",
        "coins" => "shared|OWN",
        "ties" => "draw|restart|continue",
        "last" => "wins|loses",
        "opponent" => "perfect|medium|easy|human|link",
        "first" => "you|opponent",
        "mode" => "explore|house|play|practice",
        "picks" => "first|second",
        "hints" | "spoilers" | "embed" => "on|off",
        _ => "[0-9]|[0-9]{1,3}",
    }
}

const ANY_TEXT: &str = "\\PC{0,12}|[-+0-9dxHT%:/.,; ]{0,30}|[0-9]{9,24}([-,dx/][0-9]{9,24})?";

fn drafts<S: Settings>(text: fn(&str) -> String) -> impl Strategy<Value = Draft> {
    let keys: Vec<_> = S::KEYS.iter().copied().chain(Common::KEYS).collect();
    let texts: Vec<_> = keys
        .iter()
        .map(|key| prop::option::weighted(0.3, string_regex(&text(key.name)).unwrap()))
        .collect();
    texts.prop_map(move |texts| {
        let mut draft = Draft::new(S::PATH);
        for (&key, text) in keys.iter().zip(texts) {
            if let Some(text) = text {
                draft.set(key, &text);
            }
        }
        draft
    })
}

fn check_page<S: Settings + Debug>() {
    let page = Page::of::<S>();
    let sound = std::cell::Cell::new(0);
    let check = |draft: Draft| {
        let Ok(checked) = page.check(&draft) else {
            return Ok(());
        };
        sound.set(sound.get() + 1);
        let reread = Draft::parse(&checked.tidy.link());
        prop_assert_eq!(S::read(&reread), S::read(&draft));
        prop_assert_eq!(page.check(&reread), Ok(checked.clone()));
        prop_assert!(page.check(&checked.fresh).is_ok());
        Ok(())
    };
    let likely: fn(&str) -> String = |key| likely_text(key).to_owned();
    let any: fn(&str) -> String = |key| format!("{}|{ANY_TEXT}", likely_text(key));
    for text in [likely, any] {
        let config = Config {
            cases: 1_000,
            rng_seed: RngSeed::Fixed(1969),
            failure_persistence: None,
            ..Config::default()
        };
        TestRunner::new(config).run(&drafts::<S>(text), check).unwrap();
    }
    assert!(sound.get() > 300, "only {} links to {} were sound", sound.get(), S::PATH);
}

#[test]
fn no_text_panics_and_writing_then_reading_a_link_is_the_identity() {
    check_page::<RaceSettings>();
    check_page::<TableSettings>();
    check_page::<NimSettings>();
    check_page::<DiceNimSettings>();
    check_page::<Streak>();
    check_page::<Score>();
    check_page::<Cards>();
}

//! Varying a number, on any page.

use proptest::prelude::*;

use crate::exact::fraction;
use crate::explain::study::Study;
use crate::jobs::point_request;
use crate::link::sweep::{
    Focus, NumberedKey, Sweep, numbers_of, ranges_at, ranges_of, write_ranges,
};
use crate::link::{Draft, Settings};
use crate::pages::dice_nim::DiceNimSettings;
use crate::pages::{answers, open};
use crate::present::document::words;
use crate::present::point::Point;
use crate::testing::seeded;

fn findings(link: &str) -> String {
    words(&open(&Draft::parse(link)).unwrap().varied())
}

fn rules(text: &str, keys: &str) -> String {
    format!("#/rules?game={}&{keys}", text.replace('%', "%25"))
}

#[test]
fn a_text_is_cut_into_its_numbers() {
    for (text, expected) in [
        ("3x2d6-1", "heaps 3, dice 2, sides 6, n 1"),
        ("coin:3/5", "p 3/5"),
        ("floor(8d6/2)", "dice 8, sides 6, n 2"),
        ("d{-1,0}", "n -1, n 0, dice 1"),
        ("P1: 2d6,d4 kid: d8", "dice 2, sides 6, sides 8, dice 1"),
        ("total in -2..2.5", "n -2, n 5/2"),
        ("total/2/3>=-1/4", "n 2, n 3, n -1/4"),
        ("23", "flips 23"),
    ] {
        let key = NumberedKey { name: "x".into(), label: "Flips".into(), text: text.into() };
        let found: Vec<_> =
            key.numbers().iter().map(|it| format!("{} {}", it.name(), it.value)).collect();
        assert_eq!(found.join(", "), expected);
    }
}

#[test]
fn the_findings_name_the_ends_the_crossings_and_the_gaps() {
    let hold = "#/ask?source=d6&until=1 or total>=9&find=if last=1 then 0 else total";
    for (link, expected) in [
        (format!("{hold}&vary=until.2:19..22"), "highest point is ≈ 8.142, at n = 20 and 21."),
        ("#/race?players=HHT,HHT&vary=source.1:0.4..0.6".into(), "0% at every point"),
        (
            "#/streak?patterns=HH&vary=flips:2..6&vary-level=60%25".into(),
            "60% between flips = 5 and 6",
        ),
        ("#/race?players=H,H&coins=turns&vary=source:0..1".into(), "in a jump at p = 0."),
        ("#/ask?until=HH&vary=source:0..1:0.25".into(), "lowest point is 2, at p = 1."),
        (
            "#/duel?players=d6,d4&vary=players.1:2..6".into(),
            "where “Player 1’s lead over Player 2” is 0.",
        ),
        ("#/duel?players=d6,d4&vary=players.1:2..6&vary-of=lead-1".into(), "0 at sides = 4."),
        ("#/duel?players=d6&vary=players.d1:1..3".into(), "10.5, at dice = 3."),
        ("#/dice-nim?vary=heaps.2:3..4&vary-level=40¢".into(), "between sides = 3 and 4."),
        ("#/streak?vary=flips:2..6&vary-level=60".into(), "A chance is never 60."),
        ("#/streak?vary=flips:2..6&vary-of=stake".into(), "No point has a number called “stake”"),
        ("#/race?vary=source.1:0.9..1.1".into(), "Blank at p = 1.1. A chance is at most 1."),
        ("#/duel?players=d6&vary=players.1:1..2:0.5".into(), "Blank at sides = 1.5. Only a whole"),
        ("#/race?players=12&source=d12&vary=source.1:6..12:6".into(), "Blank at sides = 6."),
        (rules("let x = 1 from -1 to 1 by 2/3\nfind x * d2", ""), "is exactly 0 at x = 0."),
        (rules("let x = 1 from 1 to 2 by 1/2\nfind x * x - 2", ""), "passes 0 at x ≈ 1.41421."),
    ] {
        let said = findings(&link);
        assert!(said.contains(expected), "{link}: {said}");
    }
}

fn study_of(query: &str) -> Study {
    let draft = Draft::parse(&format!("#/dice-nim?{query}"));
    let settings = DiceNimSettings::read(&draft).unwrap();
    Study::new(Sweep::new(&settings, &ranges_of(&settings, &draft).unwrap()))
}

#[test]
fn a_sweep_is_the_same_from_each_of_its_points() {
    let from = |heaps| study_of(&format!("heaps={heaps}&vary=heaps.2:2..9,heaps.1:2..4")).sweep;
    assert_eq!(from("3xd6"), from("4xd8"));
    let there = from("3xd6").settings_at::<DiceNimSettings>(&[fraction(9, 1), fraction(2, 1)]);
    assert_eq!(there.unwrap().link(), "#/dice-nim?heaps=2xd9");
}

#[test]
fn a_range_follows_its_number_to_a_point() {
    let read = |link: &str| DiceNimSettings::read(&Draft::parse(link)).unwrap();
    let draft = Draft::parse("#/dice-nim?heaps=2d6,d4&vary=heaps.1:1..5,heaps.3:1..9");
    let ranges = ranges_of(&read(&draft.link()), &draft).unwrap();
    let at = |heaps: &str| {
        let numbers = numbers_of(&read(&format!("#/dice-nim?heaps={heaps}")));
        ranges_at(&ranges, &[fraction(1, 1), fraction(6, 1)], &numbers).map(|it| write_ranges(&it))
    };
    assert_eq!(at("d8,d6").as_deref(), Some("heaps.d1:1..5,heaps.2:1..9"));
    assert_eq!(at("2xd6"), None);
}

#[test]
fn there_is_an_end_to_trying_points_that_are_too_large() {
    let (mut study, mut tried) = (study_of("vary=heaps.2:1..2000"), 0);
    loop {
        let Some(trial) = study.wanted(&Focus::default()).next() else { break };
        assert!(point_request::<DiceNimSettings>(&study.sweep, &study.place_of(&trial)).is_ok());
        study.record(trial, Point::too_large());
        tried += 1;
    }
    assert_eq!(tried, 100);
    assert!(words(&study.findings(&Focus::default())).ends_with("the rest were not tried."));
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn each_point_has_the_answer_of_its_own_link(
        (before, after, key, name) in prop::sample::select(vec![
            ("duel?players=2d", "kh1,d6", "players.2", "win-1"),
            ("dice-nim?heaps=3xd", "&last=loses", "heaps.2", "stake"),
            ("score?source=d3&players=12,33&flips=", "", "flips", "tie"),
            ("ask?source=d4&until=total>=", "", "until", "mean"),
        ]),
        own in 2..9u8,
        point in 2..9u8,
    ) {
        let swept = answers(&format!("#/{before}{own}{after}&vary={key}:{point}..{}", point + 1)).unwrap();
        let alone = answers(&format!("#/{before}{point}{after}")).unwrap();
        prop_assert_eq!(&swept[&format!("{name}@{point}")], &alone[name]);
    }

    #[test]
    fn a_crossing_is_within_a_unit_of_the_root(square in 2..99u8) {
        let text = format!("let x = 1 from 0.5 to 10.5 by 5\nfind x * x - {square}");
        let found: f64 = answers(&rules(&text, "")).unwrap()["crossing-1"].parse().unwrap();
        prop_assert!((found - f64::from(square).sqrt()).abs() <= 1e-5);
    }
}

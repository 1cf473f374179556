//! Tests of the race's documents, and what they share with other tests of the race.

use proptest::collection::vec;
use proptest::prelude::*;

use super::summary::summary;
use super::{length, play, replies};
use crate::chance::Run;
use crate::exact::{approximate, fraction};
use crate::games::race::{Coins, Race, RaceGame, Ties};
use crate::link::{Draft, Settings};
use crate::pages::race::link::RaceSettings;
use crate::present::document::{Block, Span, answers_in, words};
use crate::present::number::Decimal;
use crate::testing::{any_pattern, pattern, seeded, small_source};

/// The race of a link, given from its patterns on.
pub fn race(link: &str) -> Race {
    RaceSettings::read(&Draft::parse(&format!("#/race?players={link}"))).unwrap().race
}

pub fn any_race() -> impl Strategy<Value = Race> {
    let coins = prop_oneof![Just(Coins::Shared), Just(Coins::Own), Just(Coins::Turns)];
    let ties = prop_oneof![Just(Ties::Draw), Just(Ties::Restart), Just(Ties::Continue)];
    (small_source(), coins, ties).prop_flat_map(|(source, coins, ties)| {
        vec(any_pattern(&source, 3), 1..=3).prop_map(move |patterns| Race {
            patterns,
            source: source.clone(),
            coins,
            ties,
        })
    })
}

#[track_caller]
fn assert_says(blocks: &[Block], fact: &str) {
    let said = words(blocks);
    assert!(said.contains(fact), "{fact} is not in {said}");
}

#[test]
fn the_spread_has_its_deviation_and_variance() {
    assert_says(&length::spread(&race("HH")).blocks, "deviation of ≈ 4.690 and a variance of 22");
    assert_says(&length::spread(&race("HT")).blocks, "deviation of 2 and a variance of 4");
    assert_says(&length::spread(&race("H,TT")).blocks, "when H wins and 2 when TT wins");
    assert_says(&length::spread(&race("H,H&ties=restart")).blocks, "its length is infinite");
}

#[test]
fn a_played_mean_stands_beside_the_exact_one() {
    let (race, run) = (race("HTH"), Run { games: 10_000, seed: 1 });
    let played = length::PlayedLengths::of(&race, run).unwrap();
    assert_eq!(played.exact_mean, fraction(10, 1));
    assert!((approximate(&played.mean()) - 10.0).abs() < 0.4, "{}", played.mean());
    let (blocks, chart) = (length::played_length(&race, run), length::chart(&race, Some(run)));
    assert_says(&chart, "10,000 games really played");
    assert_says(&blocks, &format!("was ≈ {}.", Decimal::significant(&played.mean(), 4).unmarked()));
    assert_says(&blocks, "The exact mean is 10.");
}

#[test]
fn odds_among_several_say_which_way_they_run() {
    let remark = |link| summary(&race(link)).remark.to_string();
    assert!(remark("HH,TH,T&ties=continue").contains("3 to 1 in favour"));
    assert!(remark("HHH,HTH,TTT").contains("31 to 21 against"));
}

#[test]
fn played_games_follow_the_chart() {
    let blocks = length::chart(&race("H"), Some(Run { games: 4_000, seed: 1 }));
    let [Block::Chart(chart)] = &blocks[..] else { panic!("no chart") };
    let percent = |column: usize| {
        let cell = chart.data.rows[1][column].to_string();
        cell.trim_matches(|c: char| !c.is_ascii_digit()).parse::<f64>().unwrap()
    };
    assert!((percent(1) - 25.0).abs() < 1e-9 && (percent(2) - 25.0).abs() < 3.0);
}

#[test]
fn long_games_are_binned_or_left_out() {
    assert_says(&length::chart(&race("66&source=d6"), None), "a stretch of 5 rolls");
    assert_says(&length::chart(&race("ZEBRA&source=letters"), None), "too long to chart");
}

#[test]
fn replies_judge_the_rival_and_the_rule_of_thumb() {
    assert_says(&replies::replies(&race("HTH,HHT"), 0).blocks, "HHT is a best reply");
    assert_says(
        &replies::replies(&race("HTH,HHT"), 1).blocks,
        "HTH is not a best reply: it wins with chance 1/3",
    );
    assert_says(&replies::replies(&race("HTTHH"), 0).blocks, "HHTTH, which here is not the best");
    assert_says(&replies::replies(&race("HHHHHHHHH&coins=own"), 0).blocks, "2⁹ patterns");
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn each_answer_is_named_once(race in any_race()) {
        let run = Some(Run { games: 10, seed: 1 });
        let blocks = [length::spread(&race).blocks, length::chart(&race, run), replies::replies(&race, 0).blocks];
        let names = answers_in(&blocks.concat()).into_iter().filter_map(|answer| answer.name);
        let expected = ["length-variance", "reply", "reply-win"];
        prop_assert_eq!(names.collect::<Vec<_>>(), &expected[..if race.players() == 1 { 3 } else { 1 }]);
    }
}

#[test]
fn in_turns_the_commentary_tells_only_of_the_player_who_flipped() {
    let race = race("HH,HT&coins=turns");
    let lanes = ["HT", "H"].map(|lane| pattern(&race.source, lane).to_vec());
    let said = play::status(&race, &RaceGame::new(&race, lanes.to_vec()), 100, &|player| {
        super::name(&race, player)
    });
    assert_eq!(said.to_string(), "Flip 3: T. HH: back to the start. Next: HT.");
}

#[test]
fn the_commentary_tells_of_every_fall() {
    for (flips, said) in [
        ("HT", "Flip 2: T. HHT: back to the start."),
        ("HH", "Flip 2: H. HTH: still on H."),
        ("HHHH", "Flip 4: H. HTH: still on H. HHT: still on HH."),
        ("TH", "Flip 2: H."),
    ] {
        let race = race("HTH,HHT");
        let game = RaceGame::new(&race, vec![pattern(&race.source, flips).to_vec()]);
        assert_eq!(
            play::status(&race, &game, 100, &|player| super::name(&race, player)).to_string(),
            said
        );
    }
}

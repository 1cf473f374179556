use num_bigint::BigInt;
use proptest::array::uniform2;
use proptest::prelude::*;

use super::Score;
use crate::chance::{Source, Symbol, generator};
use crate::engine::Match;
use crate::exact::approximate;
use crate::games::fixed_length::testing::{Enumeration, assert_simulates};
use crate::games::fixed_length::{Limit, LimitError};
use crate::testing::{any_pattern, every_sequence, pattern, seeded, small_source, weighted};

fn checked(source: &Source, patterns: [&str; 2], flips: u64) -> Result<Score, LimitError> {
    Score::new(patterns.map(|text| pattern(source, text)), source.clone(), flips)
}

fn points(score: &Score, sequence: &[Symbol]) -> [usize; 2] {
    score.patterns().each_ref().map(|p| sequence.windows(p.len()).filter(|&w| w == &p[..]).count())
}

fn small_score() -> impl Strategy<Value = Score> {
    small_source()
        .prop_flat_map(|source| (uniform2(any_pattern(&source, 3)), Just(source), 0..=6u64))
        .prop_map(|(patterns, source, flips)| Score::new(patterns, source, flips).unwrap())
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn agrees_with_enumeration(score in small_score()) {
        let games = every_sequence(score.source(), score.flips())
            .into_iter()
            .map(|(sequence, weight)| (points(&score, &sequence), weight));
        Enumeration(games.collect()).assert_matches(&score.odds(), &score.leads(), &score.expected_points());
    }

    #[test]
    fn a_deal_counts_every_occurrence(score in small_score(), seed: u64) {
        let (mut game, mut generator) = (Match::begin(score.dealing()), generator(seed, 0));
        while game.play_on(1, &mut generator) > 0 {
            prop_assert_eq!(game.state().points(), points(&score, game.moves()));
        }
        prop_assert_eq!(game.moves().len(), score.flips());
    }
}

#[test]
fn gives_the_known_odds() {
    let odds = |flips| {
        let score = checked(&Source::fair_coin(), ["HH", "HT"], flips).unwrap();
        score.odds().by_outcome().map(|chance| chance.to_string())
    };
    assert_eq!(odds(10), ["371/1024", "29/64", "189/1024"]);
    assert_eq!(
        odds(100),
        [
            "145031987309855208595272106851/316912650057057350374175801344",
            "153966559604740105589922388855/316912650057057350374175801344",
            "8957051571231018094490652819/158456325028528675187087900672",
        ]
    );
}

#[test]
fn the_heaviest_weights_carry_rightly() {
    let source = weighted(&[499_999_999_999, 400_000_000_000, 100_000_000_001]);
    let score = checked(&source, ["AAA", "BB"], 40).unwrap();
    let (tie, leads) = (score.odds().tie, score.leads());
    assert!((approximate(&tie) - leads.chances[-leads.lowest as usize]).abs() < 1e-12);
    assert_eq!(BigInt::from(source.total()).pow(40) % tie.denom(), BigInt::ZERO);
}

#[test]
fn refuses_what_is_past_a_limit() {
    let refusal = |weights, patterns, flips| {
        checked(&weighted(weights), patterns, flips)
            .err()
            .map(|error| (error.of, error.asked, error.limit))
    };
    assert_eq!(refusal(&[1, 1023], ["A", "BBBBBBBBBB"], 1_000), None);
    assert_eq!(refusal(&[1, 1], ["A", "B"], 1_001), Some((Limit::Flips, 1_001, 1_000)));
    assert_eq!(refusal(&[1, 1024], ["A", "B"], 1_000), Some((Limit::FlipsOfSource, 1_000, 999)));
    assert_eq!(refusal(&[1, 1], ["A", "BBBBBBBBBBB"], 1), Some((Limit::PatternLength, 11, 10)));
}

#[test]
fn simulation_agrees_with_the_exact_odds() {
    let score = checked(&weighted(&[3, 2]), ["AA", "AB"], 20).unwrap();
    assert_simulates(&score.simulator(), &score.odds().by_outcome());
}

use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use super::Streak;
use crate::chance::{Source, generator};
use crate::engine::Match;
use crate::exact::{approximate, fraction};
use crate::games::fixed_length::testing::assert_simulates;
use crate::games::fixed_length::{Dealing, Limit, LimitError};
use crate::testing::{any_pattern, every_sequence, pattern, seeded, small_source, weighted};

fn checked(source: &Source, patterns: &str, flips: u64) -> Result<Streak, LimitError> {
    Streak::new(
        patterns.split(',').map(|text| pattern(source, text)).collect(),
        source.clone(),
        flips,
    )
}

fn on_coin(patterns: &str, flips: u64) -> Streak {
    checked(&Source::fair_coin(), patterns, flips).unwrap()
}

fn small_streak() -> impl Strategy<Value = Streak> {
    small_source()
        .prop_flat_map(|source| (vec(any_pattern(&source, 4), 1..=4), Just(source), 0..=6u64))
        .prop_map(|(patterns, source, flips)| Streak::new(patterns, source, flips).unwrap())
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn agrees_with_enumeration(streak in small_streak()) {
        let (mut hits, mut total) = (0, 0);
        for (sequence, weight) in every_sequence(streak.source(), streak.flips()) {
            let appears = streak.patterns().iter().any(|p| sequence.windows(p.len()).any(|w| w == &p[..]));
            hits += u64::from(appears) * weight;
            total += weight;
        }
        prop_assert_eq!(streak.appears(), fraction(hits, total));
        let curve = streak.curve(streak.flips());
        prop_assert_eq!(curve.len(), streak.flips() + 1);
        prop_assert!((curve[streak.flips()] - approximate(&fraction(hits, total))).abs() < 1e-12);
    }

    #[test]
    fn passes_half_where_the_exact_chance_does(streak in small_streak()) {
        prop_assume!(streak.patterns().iter().any(|p| p.is_possible(streak.source())));
        let flips = streak.passes_half().unwrap() as u64;
        let within = |flips| Streak::new(streak.patterns().to_vec(), streak.source().clone(), flips).unwrap().appears();
        prop_assert!(within(flips - 1) <= fraction(1, 2) && within(flips) > fraction(1, 2));
    }
}

#[test]
fn gives_the_known_chances() {
    assert_eq!(on_coin("HHHHH", 20).appears().to_string(), "32751/131072");
    assert_eq!(on_coin("HHH", 2).appears().to_string(), "0");
    assert_eq!(
        on_coin("HHHHHH,TTTTTT", 100).appears().to_string(),
        "63922909553544897203855125999/79228162514264337593543950336"
    );
    assert_eq!(
        checked(&weighted(&[1; 6]), "FF", 24).unwrap().appears().to_string(),
        "2056799299014976271/4738381338321616896"
    );
}

#[test]
fn the_longest_game_on_an_ordinary_coin_agrees_with_a_closed_form() {
    // To avoid AB is to show some Bs and then only As, and those games sum as a geometric series.
    let power = |weight: u32| BigInt::from(weight).pow(10_001);
    let (misses, all): (BigInt, BigInt) = ((power(51) - power(49)) / 2, power(100) / 100);
    let appears = checked(&weighted(&[51, 49]), "AB", 10_000).unwrap().appears();
    assert_eq!(appears.numer() * &all, appears.denom() * (all - misses));
}

#[test]
fn the_heaviest_weights_carry_rightly() {
    let streak = checked(
        &weighted(&[499_999_999_999, 400_000_000_000, 100_000_000_001]),
        "AAAAAA,ABCAB,BBCA",
        60,
    )
    .unwrap();
    assert!((approximate(&streak.appears()) - streak.curve(60)[60]).abs() < 1e-12);
}

#[test]
fn to_reach_one_half_is_not_to_pass_it() {
    assert_eq!(on_coin("HH", 4).appears(), fraction(1, 2));
    assert_eq!(on_coin("HH", 4).passes_half(), Some(5));
}

#[test]
fn rare_and_impossible_patterns_never_pass_one_half() {
    assert_eq!(on_coin(&"H".repeat(14), 1).passes_half(), None);
    assert_eq!(checked(&weighted(&[1, 0]), "AB", 1).unwrap().passes_half(), None);
}

#[test]
fn refuses_what_is_past_a_limit() {
    let refusal = |source: &Source, patterns: &str, flips| {
        checked(source, patterns, flips).err().map(|error| (error.of, error.asked, error.limit))
    };
    let coin = Source::fair_coin();
    assert_eq!(refusal(&coin, "H", 10_000), None);
    assert_eq!(refusal(&coin, "H", 10_001), Some((Limit::Flips, 10_001, 10_000)));
    assert_eq!(refusal(&weighted(&[1, 1023]), "A", 10_000), None);
    assert_eq!(
        refusal(&weighted(&[1, (1 << 20) - 1]), "A", 5_001),
        Some((Limit::FlipsOfSource, 5_001, 5_000))
    );
    assert_eq!(refusal(&coin, &["H"; 101].join(","), 1), Some((Limit::Patterns, 101, 100)));
    assert_eq!(refusal(&coin, &"H".repeat(101), 1), Some((Limit::PatternLength, 101, 100)));
    assert_eq!(
        refusal(&coin, &vec!["H".repeat(67); 3].join(","), 1),
        Some((Limit::Symbols, 201, 200))
    );
}

#[test]
fn a_deal_ends_at_its_first_match_or_its_last_flip() {
    let streak = on_coin("HHH,THT", 6);
    for seed in 0..50 {
        let mut game = Match::begin(streak.dealing());
        let flips = game.play_on(usize::MAX, &mut generator(seed, 0));
        let ends =
            |flips| streak.patterns().iter().any(|found| game.moves()[..flips].ends_with(found));
        assert!(!(0..flips).any(ends) && (ends(flips) || flips == 6));
        assert_eq!(game.outcome() == Some(Dealing::MATCHED), ends(flips));
    }
}

#[test]
fn simulation_agrees_with_the_exact_chance() {
    let streak = checked(&weighted(&[2, 1, 1]), "AAAA,BCB", 15).unwrap();
    assert_simulates(&streak.simulator(), &[streak.appears(), fraction(1, 1) - streak.appears()]);
}

//! The binomial distribution: which counts a chance allows, which chances a count allows, and how
//! surprising a count is.

use std::ops::RangeInclusive;

use num_traits::{One, Zero};

use super::document::{Block, Span, Text, text};
use super::number::{grouped, percent_to_places, roughly, rounded};
use super::words::GAME;
use crate::exact::{Fraction, approximate};

/// What a 95% band or interval leaves out on each side.
const TAIL: f64 = 0.025;

/// The counts that luck allows: at most 2.5% of runs fall below them, and as few above.
pub fn usual_counts(games: u64, chance: f64) -> RangeInclusive<u64> {
    let most = |chance: f64| {
        let (mut low, mut high) = ((games as f64 * chance) as u64, games);
        while low < high {
            let middle = low.midpoint(high);
            if upper_tail(middle + 1, games, chance) > TAIL {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    };
    games - most(1.0 - chance)..=most(chance)
}

/// Whether `wins` is one of the [`usual_counts`], without a search for their ends.
pub fn is_usual(wins: u64, games: u64, chance: f64) -> bool {
    if wins as f64 >= games as f64 * chance {
        upper_tail(wins, games, chance) > TAIL
    } else {
        upper_tail(games - wins, games, 1.0 - chance) > TAIL
    }
}

/// The Clopper–Pearson interval, which holds the true chance in at least 95% of runs, however few
/// the games and however rare a win. `unknown` more games were given up, and may have gone either way.
pub fn confidence_interval(wins: u64, losses: u64, unknown: u64) -> [f64; 2] {
    const HALVINGS: usize = 20;
    let games = wins + losses + unknown;
    let least_chance = |count: u64| {
        // By Chernoff's bound, a mean this far below the count is too far.
        let too_few = (count as f64 - 3.0 * (count as f64).sqrt()).max(0.0);
        let (mut low, mut high) = (too_few / games as f64, count as f64 / games as f64);
        for _ in 0..HALVINGS {
            let middle = low.midpoint(high);
            if upper_tail(count, games, middle) > TAIL {
                high = middle;
            } else {
                low = middle;
            }
        }
        low
    };
    [least_chance(wins), 1.0 - least_chance(losses)]
}

/// The chance of `from` or more, where `from` is at least the mean, so that the terms only shrink.
fn upper_tail(from: u64, games: u64, chance: f64) -> f64 {
    if from == 0 {
        return 1.0;
    }
    if from > games || chance <= 0.0 {
        return 0.0;
    }
    if chance >= 1.0 {
        return 1.0;
    }
    let (n, k) = (games as f64, from as f64);
    let log_ways = libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0);
    let mut term = (log_ways + k * chance.ln() + (n - k) * (-chance).ln_1p()).exp();
    let mut tail = 0.0;
    for count in from..=games {
        tail += term;
        term *= (n - count as f64) / (count as f64 + 1.0) * chance / (1.0 - chance);
        if term <= tail * 1e-12 {
            break;
        }
    }
    tail
}

/// A two-sided binomial test, in words: what to make of `wins` in `games` when the true chance is `chance`.
pub fn judge(wins: u64, games: u64, chance: &Fraction) -> Vec<Block> {
    let impossible = |reason: &str| {
        vec![Block::Paragraph(text!("{ruling} {reason}", ruling = Span::strong("Impossible.")))]
    };
    if chance.is_zero() && wins > 0 {
        return impossible("Under these rules that never happens.");
    }
    if chance.is_one() && wins < games {
        return impossible("Under these rules that happens in every game.");
    }
    let chance = approximate(chance);
    let surprise = at_least_as_far(wins, games, chance);
    let (ruling, advice) = match surprise {
        0.05.. => ("Quite ordinary.", None),
        0.005.. => {
            ("A little surprising.", Some("In a class, someone usually gets a result like it."))
        }
        0.000_1.. => {
            ("Very surprising.", Some("Check the rules that you played by, and play more games."))
        }
        _ => (
            "Not plausible.",
            Some("Check the rules, the tie rule, and that each game starts afresh."),
        ),
    };
    let how_often = match surprise {
        0.995.. => "nearly every run".to_owned(),
        0.05.. => format!("about {} of runs", percent_to_places(surprise, 0)),
        1e-9.. => format!("about one run in {}", roughly((1.0 / surprise).round())),
        _ => "fewer than one run in a billion".to_owned(),
    };
    let expected = rounded(games as f64 * chance, 3);
    let (games, wins) = (GAME.counted(games), grouped(wins));
    let reason = text!(
        "In {games} you would expect about {expected}. A count as far from that as {wins} comes \
         up in {how_often}."
    );
    vec![Block::Paragraph(Text::sentences([Span::strong(ruling).into(), reason, advice.into()]))]
}

/// The chance of a count at least as far from the mean as `wins`, on either side.
fn at_least_as_far(wins: u64, games: u64, chance: f64) -> f64 {
    // Keeps a count that mirrors `wins` exactly from being lost to rounding.
    const SLACK: f64 = 1e-6;
    let mean = games as f64 * chance;
    let distance = (wins as f64 - mean).abs() - SLACK;
    if distance <= 0.0 {
        return 1.0;
    }
    let upper = upper_tail((mean + distance).ceil() as u64, games, chance);
    let lower = upper_tail((games as f64 - mean + distance).ceil() as u64, games, 1.0 - chance);
    (upper + lower).min(1.0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::fraction;
    use crate::testing::seeded;

    fn chance_of(count: u64, games: u64, chance: &Fraction) -> Fraction {
        let (lost, miss) = ((games - count) as i32, Fraction::one() - chance);
        fraction(num_integer::binomial(games, count), 1) * chance.pow(count as i32) * miss.pow(lost)
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn the_usual_counts_are_the_fewest_that_leave_out_thin_tails(games in 0..60u64, sevenths in 0..=7u8) {
            let chance = fraction(sevenths, 7);
            let is_thin = |counts: std::ops::Range<u64>| {
                counts.map(|count| chance_of(count, games, &chance)).sum::<Fraction>() <= fraction(1, 40)
            };
            let usual = usual_counts(games, approximate(&chance));
            let (least, most) = usual.clone().into_inner();
            prop_assert!(is_thin(0..least) && !is_thin(0..least + 1));
            prop_assert!(is_thin(most + 1..games + 1) && !is_thin(most..games + 1));
            for wins in 0..=games {
                prop_assert_eq!(is_usual(wins, games, approximate(&chance)), usual.contains(&wins));
            }
        }

        #[test]
        fn an_interval_holds_the_chance_in_95_runs_of_100(games in 1..30u64, wins in 0..=5u32, losses in 1..2_000u32) {
            let chance = fraction(wins, wins + losses / 10u32.pow(losses % 4) + 1);
            let holds = |&count: &u64| {
                let [low, high] = confidence_interval(count, games - count, 0);
                (low..=high).contains(&approximate(&chance))
            };
            let coverage: Fraction = (0..=games).filter(holds).map(|count| chance_of(count, games, &chance)).sum();
            prop_assert!(coverage >= fraction(19, 20));
        }
    }

    #[test]
    fn intervals_have_their_known_ends() {
        let all_lost = 1.0 - TAIL.powf(0.01);
        for ((wins, losses, unknown), expected) in [
            ((0, 100, 0), [0.0, all_lost]),
            ((100, 0, 0), [1.0 - all_lost, 1.0]),
            ((5, 5, 0), [0.187_086, 0.812_914]),
            ((5, 0, 5), [0.187_086, 1.0]),
            ((500_000_000, 500_000_000, 0), [0.499_969, 0.500_031]),
        ] {
            let found = confidence_interval(wins, losses, unknown);
            let error = (found[0] - expected[0]).abs().max((found[1] - expected[1]).abs());
            assert!(error < 2e-6, "{wins} to {losses}: {found:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn agrees_with_listing_every_run(games in 1..=10u64, wins in 0..=10u64, eighths in 0..=8u8) {
            let (wins, chance) = (wins.min(games), f64::from(eighths) / 8.0);
            let distance = |count: u64| (count as f64 - games as f64 * chance).abs();
            let listed: f64 = (0..1u32 << games)
                .map(|run| u64::from(run.count_ones()))
                .filter(|&count| distance(count) >= distance(wins))
                .map(|count| chance.powf(count as f64) * (1.0 - chance).powf((games - count) as f64))
                .sum();
            prop_assert!((at_least_as_far(wins, games, chance) - listed).abs() < 1e-9);
        }
    }

    #[test]
    fn what_cannot_happen_is_not_merely_rare() {
        let never = Fraction::zero();
        assert!(
            matches!(&judge(1, 10, &never)[..], [Block::Paragraph(text)] if text.to_string().starts_with("Impossible"))
        );
    }

    #[test]
    fn a_billion_games_meet_the_normal_curve() {
        let two_sigma_ish = 500_000_000 + (1.96 * 0.5 * 1e9f64.sqrt()) as u64;
        assert!((at_least_as_far(two_sigma_ish, 1_000_000_000, 0.5) - 0.05).abs() < 1e-4);
    }
}

//! "Is my own result plausible?": a two-sided binomial test, in words.

use num_traits::{One, Zero};

use super::binomial::upper_tail;
use super::document::{Block, Span, Text, text};
use super::number::{grouped, percent_to_places, roughly, rounded};
use super::words::GAME;
use crate::exact::{Fraction, approximate};

/// What to make of `wins` in `games` when the true chance is `chance`.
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
    use crate::testing::seeded;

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

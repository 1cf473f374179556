//! How much the length of a game varies, and how it depends on the winner.

use num_bigint::BigInt;

use crate::chance::{Run, generator};
use crate::exact::{Extended, Fraction, approximate, fraction};
use crate::games::race::Race;
use crate::present::document::{Answer, Block, Span, Text, text};
use crate::present::number::{Decimal, quantity};
use crate::present::words::{Vocabulary, counted};

pub fn spread(race: &Race) -> Vec<Block> {
    let (Ok(odds), Ok(moments)) = (race.odds(), race.moments()) else {
        return vec![Block::Note(text![
            "This race is too large to solve exactly, so its length is left out."
        ])];
    };
    let flip = Vocabulary::of(&race.source).flip;
    let variance = Answer::extended(&moments.variance).named("length-variance");
    let mut blocks = vec![Block::Paragraph(match &moments.variance {
        Extended::Infinite => {
            text!["A game can go on for ever, so the variance of its length is ", variance, "."]
        }
        Extended::Finite(value) => text![
            format!("The number of {flip}s in a game has a mean of "),
            Answer::extended(&odds.length),
            ", a standard deviation of ",
            Span::strong(&square_root(value)),
            " and a variance of ",
            variance,
            "."
        ],
    })];
    let given = |(outcome, mean): (usize, &Option<Fraction>)| {
        let ending = if outcome < race.players() {
            text![Span::player(outcome), " wins"]
        } else {
            text!["it is tied"]
        };
        Some(text![Answer::quantity(mean.as_ref()?), " when ", ending])
    };
    let means: Vec<Text> = moments.mean_given.iter().enumerate().filter_map(given).collect();
    if race.players() > 1 && !means.is_empty() {
        blocks.push(Block::Paragraph(text![
            "The mean length is ",
            Text::list(means, " and "),
            "."
        ]));
    }
    blocks
}

/// The mean length of some of a run's games, beside the exact mean.
pub fn played_mean(race: &Race, run: Run) -> Vec<Block> {
    let Some((exact, lengths)) = played_lengths(race, run) else {
        return Vec::new();
    };
    let (games, flip) = (lengths.len() as u64, Vocabulary::of(&race.source).flip);
    let mean = fraction(lengths.iter().sum::<u64>(), games);
    vec![Block::Paragraph(text![
        format!("In a sample of {}, the mean number of {flip}s was ", counted(games, "game")),
        Span::strong(&format!("≈\u{A0}{}", Decimal::significant(&mean, 4).unmarked())),
        ". The exact mean is ",
        Answer::quantity(&exact),
        "."
    ])]
}

/// The exact mean length, and the lengths of as many of a run's games as are quick to play.
pub(super) fn played_lengths(race: &Race, run: Run) -> Option<(Fraction, Vec<u64>)> {
    const MOST_GAMES: u64 = 50_000;
    const MOST_FLIPS: f64 = 3e6;
    let mean = race.odds().ok()?.length.finite()?.clone();
    let flips_a_game = approximate(&mean) * race.lanes() as f64;
    let games = run.games.min(MOST_GAMES).min((MOST_FLIPS / flips_a_game) as u64);
    let (simulator, mut generator) = (race.plain_simulator(), generator(run.seed, 0));
    let lengths = (0..games).map(|_| simulator.game(&mut generator).reward as u64).collect();
    (games > 0).then_some((mean, lengths))
}

fn square_root(value: &Fraction) -> String {
    let (above, below) = (value.numer().sqrt(), value.denom().sqrt());
    if above.pow(2) == *value.numer() && below.pow(2) == *value.denom() {
        return quantity(&Fraction::new_raw(above, below));
    }
    // √(n/d) is √(nd)/d, here to twelve more digits than are shown.
    let scale = BigInt::from(10).pow(16);
    let above = (value.numer() * value.denom() * scale.pow(2)).sqrt();
    let root = Fraction::new_raw(above, value.denom() * scale);
    format!("≈\u{A0}{}", Decimal::significant(&root, 4).unmarked())
}

//! What stands in for an exact answer: while it is worked out, or where there is none.

use super::document::{Text, text};
use super::names::Names;
use super::number::{Decimal, float_as_fraction, grouped, percent_to_places, places_for, rounded};
use super::simulation::share_and_interval;
use super::words::GAME;
use crate::chance::Sample;

/// How many dice to roll for an estimate: about a tenth of a second's worth.
pub const DICE_SAMPLED: usize = 3_000_000;

/// A figure that only simulation gives.
pub struct Estimate {
    /// `about 21.3%`, `under 0.004%` or `about 5.1`.
    pub shown: String,
    /// How far it can be trusted.
    pub basis: Text,
}

impl Estimate {
    /// The error says why the sample gives none. `unended` tells of the games that were given up,
    /// and is said only if there are some.
    pub fn of(sample: &Sample, is_chance: bool, unended: Text) -> Result<Self, Text> {
        /// With fewer games than this an estimate would be no more than a guess.
        const FEWEST_GAMES: u64 = 30;
        let are_few = sample.counted < FEWEST_GAMES;
        match (sample.unended, is_chance) {
            (0, _) if are_few => Err(text!(
                "Of {games} simulated, {counted} counted, which is too few for an estimate.",
                games = GAME.counted(sample.games),
                counted = grouped(sample.counted)
            )),
            (0, true) => Ok(Self::of_a_chance(sample)),
            (0, false) => Self::of_a_mean(sample),
            (_, true) if are_few => {
                Err(text!("{unended} That leaves too few for an estimate.", unended))
            }
            (_, true) => {
                let Self { shown, basis } = Self::of_a_chance(sample);
                Ok(Self { shown, basis: Text::sentences([basis, unended]) })
            }
            (_, false) => Err(text!(
                "{unended} So there is no estimate either: the mean may be infinite.",
                unended
            )),
        }
    }

    fn of_a_chance(sample: &Sample) -> Self {
        let (wins, counted) = (sample.sum as u64, GAME.counted(sample.counted));
        let [share, low, high] = share_and_interval(wins, sample.counted - wins, sample.unended);
        let shown = match wins {
            0 => format!("under {high}"),
            _ if wins == sample.counted => format!("over {low}"),
            _ => format!("about {share}"),
        };
        let basis = text!("From {counted} simulated, its 95% interval runs from {low} to {high}.");
        Self { shown, basis }
    }

    fn of_a_mean(sample: &Sample) -> Result<Self, Text> {
        let Some((mean, deviation)) = sample.mean().zip(sample.deviation()) else {
            return Err(text!("Its values are too large to simulate."));
        };
        let (mean, counted) = (float_as_fraction(mean), GAME.counted(sample.counted));
        if deviation == 0.0 {
            return Err(text!(
                "All {counted} that were simulated gave {value}. That is no estimate, since it says nothing of rarer games.",
                value = Decimal::quantity(&mean).unmarked()
            ));
        }
        // The last digit shown is the first that luck can change.
        let shown = match places_for(1, deviation / (sample.counted as f64).sqrt()) {
            0 => Decimal::significant(&mean, 1),
            places => Decimal::to_places(&mean, places),
        };
        let basis = text!(
            "It is the mean of {counted} simulated. It has no interval, since a game too rare to be among them could move it any distance."
        );
        Ok(Self { shown: format!("about {}", shown.unmarked()), basis })
    }
}

/// `about 21% of games`. It claims no more digits than a sample of some thousands can give.
pub fn share_of_games(chance: f64) -> String {
    match chance {
        ..0.01 => "under 1% of games".to_owned(),
        ..=0.99 => format!("about {} of games", percent_to_places(chance, 0)),
        _ => "over 99% of games".to_owned(),
    }
}

/// `about 20 to 22% of games`, or just one share where the two round alike.
fn shares_of_games(least: f64, most: f64) -> String {
    let [low, high] = [least, most].map(|chance| percent_to_places(chance, 0));
    if low == high || most < 0.01 {
        share_of_games(most)
    } else {
        format!("about {} to {high} of games", low.trim_end_matches('%'))
    }
}

/// `about 5,500`.
pub fn about(value: f64) -> String {
    format!("about {}", rounded(value, 2))
}

/// The best of some chances that were counted in floats.
pub fn of_the_favourite(wins: &[f64], names: &Names) -> Option<String> {
    of_the_leaders(wins, 0.005, names)
}

/// The best of some shares of so many games.
pub fn of_the_favourite_in(wins: &[f64], games: u64, names: &Names) -> Option<String> {
    // Three standard deviations of the gap between two equal players, at most.
    let best = wins.iter().copied().fold(0.0, f64::max);
    of_the_leaders(wins, 3.0 * (2.0 * best / games as f64).sqrt(), names)
}

/// Players within the `margin` of the best are not told apart.
fn of_the_leaders(wins: &[f64], margin: f64, names: &Names) -> Option<String> {
    let best = wins.iter().copied().reduce(f64::max).filter(|best| best.is_finite())?;
    let leaders: Vec<usize> =
        (0..wins.len()).filter(|&player| wins[player] >= best - margin).collect();
    let often =
        shares_of_games(leaders.iter().map(|&player| wins[player]).fold(best, f64::min), best);
    let names =
        Text::list(leaders.iter().map(|&player| names[player].as_str().into()).collect(), " and ");
    Some(match leaders.len() {
        1 => format!("{names} wins {often}"),
        count if count == wins.len() => format!("Each wins {often}"),
        _ => format!("{names} each win {often}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names() -> Names {
        Names::new(["HH", "HT", "TT"].map(str::to_owned))
    }

    #[test]
    fn an_estimate_never_claims_certainty() {
        assert_eq!(of_the_favourite(&[0.0, 1.0], &names()).unwrap(), "HT wins over 99% of games");
        assert_eq!(of_the_favourite(&[0.0, 0.0], &names()).unwrap(), "Each wins under 1% of games");
        assert_eq!(
            of_the_favourite(&[0.214, 0.2], &names()).unwrap(),
            "HH wins about 21% of games"
        );
        assert_eq!(of_the_favourite(&[f64::NAN], &names()), None);
    }

    #[test]
    fn a_lead_that_may_be_luck_names_no_favourite() {
        let said = |wins: &[f64]| of_the_favourite_in(wins, 3_000, &names()).unwrap();
        assert_eq!(said(&[0.48, 0.52]), "Each wins about 48 to 52% of games");
        assert_eq!(said(&[0.41, 0.2, 0.39]), "HH and TT each win about 39 to 41% of games");
        assert_eq!(said(&[0.499, 0.501]), "Each wins about 50% of games");
    }
}

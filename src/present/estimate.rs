//! What stands in for a headline while its exact answer is worked out.

use super::document::{Text, player_name};
use super::number::{percent_to_places, rounded};

/// How many dice to roll for an estimate: about a tenth of a second's worth.
pub const DICE_SAMPLED: usize = 3_000_000;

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
pub fn of_the_favourite(wins: &[f64]) -> Option<String> {
    of_the_leaders(wins, 0.005)
}

/// The best of some shares of so many games.
pub fn of_the_favourite_in(wins: &[f64], games: u64) -> Option<String> {
    // Three standard deviations of the gap between two equal players, at most.
    let best = wins.iter().copied().fold(0.0, f64::max);
    of_the_leaders(wins, 3.0 * (2.0 * best / games as f64).sqrt())
}

/// Players within the `margin` of the best are not told apart.
fn of_the_leaders(wins: &[f64], margin: f64) -> Option<String> {
    let best = wins.iter().copied().reduce(f64::max).filter(|best| best.is_finite())?;
    let leaders: Vec<usize> =
        (0..wins.len()).filter(|&player| wins[player] >= best - margin).collect();
    let often =
        shares_of_games(leaders.iter().map(|&player| wins[player]).fold(best, f64::min), best);
    let names =
        Text::list(leaders.iter().map(|&player| player_name(player).into()).collect(), " and ");
    Some(match leaders.len() {
        1 => format!("{names} wins {often}"),
        count if count == wins.len() => format!("Each wins {often}"),
        _ => format!("{names} each win {often}"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_never_claims_certainty() {
        assert_eq!(of_the_favourite(&[0.0, 1.0]).unwrap(), "Blue wins over 99% of games");
        assert_eq!(of_the_favourite(&[0.0, 0.0]).unwrap(), "Each wins under 1% of games");
        assert_eq!(of_the_favourite(&[0.214, 0.2]).unwrap(), "Red wins about 21% of games");
        assert_eq!(of_the_favourite(&[f64::NAN]), None);
    }

    #[test]
    fn a_lead_that_may_be_luck_names_no_favourite() {
        let said = |wins: &[f64]| of_the_favourite_in(wins, 3_000).unwrap();
        assert_eq!(said(&[0.48, 0.52]), "Each wins about 48 to 52% of games");
        assert_eq!(said(&[0.41, 0.2, 0.39]), "Red and Green each win about 39 to 41% of games");
        assert_eq!(said(&[0.499, 0.501]), "Each wins about 50% of games");
    }
}

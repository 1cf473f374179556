//! A table filled in by simulation.

use serde::{Deserialize, Serialize};

use crate::present::number::{fixed, grouped};
use crate::present::words::GAME;

/// A cell whose games are longer than this on average is not played.
pub const MOST_FLIPS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sample {
    /// How often the reply won, beside its exact chance.
    Played {
        wins: u64,
        games: u64,
        chance: f64,
    },
    MayNeverEnd,
    TooLong,
}

impl Sample {
    /// What the cell shows.
    pub fn label(self) -> String {
        match self {
            Self::Played { wins, games, .. } => {
                let percent = 100.0 * wins as f64 / games as f64;
                // Only all or none of the games may be shown as such.
                match fixed(percent, 1).as_str() {
                    "0.0" if wins > 0 => "<0.1%".to_owned(),
                    "100.0" if wins < games => ">99.9%".to_owned(),
                    digits => format!("{digits}%"),
                }
            }
            Self::MayNeverEnd => "may not end".to_owned(),
            Self::TooLong => "too long".to_owned(),
        }
    }

    /// Whether the count is within its 95% band, if it was left to luck at all.
    fn is_in_band(self) -> Option<bool> {
        let Self::Played { wins, games, chance } = self else { return None };
        let (mean, variance) = (games as f64 * chance, games as f64 * chance * (1.0 - chance));
        (variance > 0.0).then(|| (wins as f64 - mean).abs() <= 1.96 * variance.sqrt())
    }
}

/// How the cells filled in so far compare with the exact ones.
pub fn summary(samples: &[Option<Sample>], games: u64) -> String {
    let count = |is_counted: &dyn Fn(Sample) -> bool| {
        samples.iter().flatten().filter(|&&sample| is_counted(sample)).count()
    };
    let (done, random) = (count(&|_| true), count(&|sample| sample.is_in_band().is_some()));
    let mut summary = if done < samples.len() {
        format!("{done} of {} cells filled in, at {} a cell.", samples.len(), GAME.counted(games))
    } else {
        format!("Under each exact chance is how often the reply won in {}.", GAME.counted(games))
    };
    if random > 0 {
        let inside = count(&|sample| sample.is_in_band() == Some(true));
        summary = format!(
            "{summary} Of the cells left to luck, {inside} in {random} are within their 95% band."
        );
    }
    if samples.contains(&Some(Sample::MayNeverEnd)) {
        summary += " Games that may never end are not played.";
    }
    if samples.contains(&Some(Sample::TooLong)) {
        summary = format!(
            "{summary} Games of over {} flips on average are too long to play.",
            grouped(MOST_FLIPS)
        );
    }
    summary
}

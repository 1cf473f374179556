//! The running score of a contest, on every page that keeps one for the tab.

use serde::{Deserialize, Serialize};

use super::{GameId, Recent, Store, read_released};
use crate::chance::Tally;
use crate::present::chips::Chips;

/// The results of the games of one contest. A page numbers its outcomes from 0, with the players'
/// wins first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoreboard {
    pub tally: Tally,
    /// The sum of the games' values, where they have any. Whole numbers are exact up to 2⁵³.
    pub sum: f64,
    /// The outcomes of the latest games, oldest first.
    latest: Vec<u8>,
    /// The outcome of each game that may yet be corrected.
    counted: Recent<GameId, u8>,
}

impl Scoreboard {
    /// How many games the line of chips reaches back.
    const MOST_LATEST: usize = 500;

    /// The score of games whose order is not known.
    pub fn of(tally: Tally, sum: f64) -> Self {
        Self { tally, sum, ..Self::default() }
    }

    /// Adds a game for good.
    pub fn record(&mut self, outcome: usize) {
        self.tally.record(outcome, 1);
        self.add_to_latest(&[outcome as u8]);
    }

    /// Adds a game, in place of any result that it had before its moves were corrected.
    pub fn count(&mut self, game: GameId, outcome: usize) {
        self.uncount(game);
        self.record(outcome);
        self.counted.insert(game, outcome as u8);
    }

    /// Takes back the result of a game, if it has one.
    pub fn uncount(&mut self, game: GameId) {
        let Some(outcome) = self.counted.remove(&game) else { return };
        self.tally.take_back(outcome.into());
        if let Some(place) = self.latest.iter().rposition(|&latest| latest == outcome) {
            self.latest.remove(place);
        }
    }

    /// Adds games that were played after these.
    pub fn merge(&mut self, later: &Self) {
        self.tally.merge(&later.tally);
        self.sum += later.sum;
        self.add_to_latest(&later.latest);
        for (&game, &outcome) in later.counted.iter() {
            self.counted.insert(game, outcome);
        }
    }

    fn add_to_latest(&mut self, outcomes: &[u8]) {
        self.latest.extend(outcomes);
        self.latest.drain(..self.latest.len().saturating_sub(Self::MOST_LATEST));
    }

    /// The chips of the `followed` sides, by number and name, in a bet among this many.
    pub fn chips(&self, sides: usize, followed: Vec<(usize, String)>) -> Chips {
        Chips { sides, followed, tally: self.tally.clone(), latest: self.latest.clone() }
    }
}

/// The outcomes of each contest's latest games, which the first release kept apart from its score.
pub struct ReleasedOutcomes(Recent<String, Vec<u8>>);

impl ReleasedOutcomes {
    pub fn read(store: &dyn Store) -> Self {
        Self(read_released(store, "penney-arcade.trails.v1").unwrap_or_default())
    }

    /// Joins a released score to the contest's latest outcomes. Any that came before the score
    /// was reset are left for the next call.
    pub fn join(&mut self, contest: &str, tally: Tally, counted: Recent<GameId, u8>) -> Scoreboard {
        let outcomes = self.0.entry(contest.to_owned());
        let games = usize::try_from(tally.games()).unwrap_or(usize::MAX);
        let latest = outcomes.split_off(outcomes.len().saturating_sub(games));
        Scoreboard { tally, sum: 0.0, latest, counted }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corrected_game_counts_once_and_only_the_latest_outcomes_are_kept() {
        let mut score = Scoreboard::default();
        for (game, outcome) in [(1, 1), (2, 0), (3, 1), (3, 2)] {
            score.count(GameId(game), outcome);
        }
        assert_eq!((&score.latest[..], &score.tally), (&[1, 0, 2][..], &(0..3).collect()));
        (0..499).for_each(|_| score.record(1));
        assert_eq!((&score.latest[..2], score.tally.games()), (&[2, 1][..], 502));
    }
}

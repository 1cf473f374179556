use serde::{Deserialize, Serialize};

use crate::chance::Tally;
use crate::games::race::Race;
use crate::link::Settings;
use crate::pages::race::link::{Mode, RaceSettings};
use crate::pattern::Matches;
use crate::session::{GameId, Recent};

/// The games of one contest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub tally: Tally,
    /// How each watched game is counted in the tally.
    outcomes: Recent<GameId, u8>,
}

impl Score {
    /// A game that ends again, after its flips were corrected, keeps only its new result.
    /// This returns the old one.
    pub fn count(&mut self, game: GameId, outcome: u8) -> Option<u8> {
        let earlier = self.uncount(game);
        self.tally.record(outcome.into(), 1);
        self.outcomes.insert(game, outcome);
        earlier
    }

    /// Takes a game out of the tally, and returns how it was counted.
    pub fn uncount(&mut self, game: GameId) -> Option<u8> {
        let outcome = self.outcomes.remove(&game)?;
        let mut tally = Tally::default();
        for index in 0..=Matches::CAPACITY {
            let games = self.tally.count(index);
            tally.record(index, games.saturating_sub((index == usize::from(outcome)).into()));
        }
        self.tally = tally;
        Some(outcome)
    }
}

/// Names the contest that a score belongs to. Against the house, a new pattern carries it on.
pub fn contest(RaceSettings { race, mode, picks, .. }: &RaceSettings) -> String {
    let patterns = if *mode == Mode::House { Vec::new() } else { race.patterns.clone() };
    RaceSettings { picks: *picks, ..RaceSettings::of(Race { patterns, ..race.clone() }) }.link()
}

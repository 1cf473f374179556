use serde::{Deserialize, Serialize};

use super::{Recent, Stored};

/// How the latest games of each contest ended, in order. A score only counts them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trails(Recent<String, Vec<u8>>);

impl Stored for Trails {
    const KEY: &'static str = "penney-arcade.trails.v1";
}

impl Trails {
    const MOST_GAMES: usize = 500;

    pub fn of(&self, contest: &String) -> Vec<u8> {
        self.0.get(contest).cloned().unwrap_or_default()
    }

    pub fn extend(&mut self, contest: String, outcomes: &[u8]) {
        let trail = self.0.entry(contest);
        trail.extend(outcomes);
        trail.drain(..trail.len().saturating_sub(Self::MOST_GAMES));
    }

    /// Changes the latest game that was counted with the wrong outcome.
    pub fn correct(&mut self, contest: String, wrong: u8, right: u8) {
        if let Some(outcome) = self.0.entry(contest).iter_mut().rfind(|it| **it == wrong) {
            *outcome = right;
        }
    }

    /// Takes back the latest game that was counted with this outcome.
    pub fn remove(&mut self, contest: String, outcome: u8) {
        let trail = self.0.entry(contest);
        if let Some(place) = trail.iter().rposition(|&it| it == outcome) {
            trail.remove(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::MemoryStore;

    #[test]
    fn the_stored_format_stays_as_it_is_and_only_the_latest_games_are_kept() {
        let store = MemoryStore::holding("penney-arcade.trails.v1", "%01%01a%03%01%00%01");
        let (mut trails, contest) = (Trails::load(&store), "a".to_owned());
        trails.correct(contest.clone(), 1, 2);
        assert_eq!(trails.of(&contest), [1, 0, 2]);
        trails.extend(contest.clone(), &[1; 499]);
        assert_eq!(trails.of(&contest)[..2], [2, 1]);
    }
}

//! The record against each opponent, which lasts from visit to visit, and how a game enters it.

use serde::{Deserialize, Serialize};

use super::last_own_move;
use super::purses::Purses;
use crate::games::nim::{NimMatch, Side, Skill};
use crate::pages::nim::link::NimSettings;
use crate::session::{GameId, Lifetime, Recent, Stored};

/// This device's record and purses. A game that you moved in counts once, on its first result.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Scores {
    #[serde(skip)]
    pub record: Record,
    #[serde(skip)]
    pub purses: Purses,
    games: Recent<GameId, ScoredGame>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct ScoredGame {
    result: FirstResult,
    /// A roll is named after the first game on it.
    roll: GameId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum FirstResult {
    Awaited,
    /// The first format stored only whether there was one.
    Unknown,
    Won,
    Lost,
}

impl FirstResult {
    /// How a game stands for you, or else for Player 1.
    fn of(settings: &NimSettings) -> Self {
        let holder = settings.computer().map_or(Side::First, Side::other);
        match settings.game.as_ref().and_then(NimMatch::ending) {
            None => Self::Awaited,
            Some(ending) if ending.winner == holder => Self::Won,
            Some(_) => Self::Lost,
        }
    }
}

impl Scores {
    pub fn knows(&self, game: GameId) -> bool {
        self.games.get(&game).is_some()
    }

    pub fn roll(&self, game: GameId) -> Option<GameId> {
        Some(self.games.get(&game)?.roll)
    }

    /// Whether a game has now ended otherwise than it first did.
    pub fn was_retried(&self, game: GameId, settings: &NimSettings) -> bool {
        matches!(
            (self.games.get(&game).map(|game| game.result), FirstResult::of(settings)),
            (Some(FirstResult::Won), FirstResult::Lost)
                | (Some(FirstResult::Lost), FirstResult::Won)
        )
    }

    /// Begins a game on a roll that has been made already, if there is one.
    pub fn replay(&mut self, roll: Option<GameId>, game: GameId) {
        if let Some(roll) = roll {
            self.games.insert(game, ScoredGame { result: FirstResult::Awaited, roll });
        }
    }

    /// Takes note of how a game stands, and counts it if it has just ended for the first time.
    pub fn update(&mut self, id: GameId, settings: &NimSettings) {
        let Some(game) = &settings.game else { return };
        let result = FirstResult::of(settings);
        let mut scored = self.games.get(&id).copied().unwrap_or_else(|| {
            // A game that arrives finished was played by someone else.
            if result != FirstResult::Awaited && !game.moves().is_empty() {
                return ScoredGame { result, roll: id };
            }
            self.purses.open(id, settings);
            ScoredGame { result: FirstResult::Awaited, roll: id }
        });
        self.purses.follow(scored.roll, settings);
        if scored.result == FirstResult::Awaited && last_own_move(settings).is_some() {
            scored.result = result;
            if let Some(skill) = settings.opponent.skill()
                && result != FirstResult::Awaited
            {
                self.record.add_game(skill, result == FirstResult::Won);
            }
        }
        self.games.insert(id, scored);
    }
}

/// Games won and lost against each opponent, and the best streak in practice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    games: [[u32; 2]; 3],
    pub best_streak: u32,
}

/// The text is seven numbers: won and lost against perfect, medium and easy, and the best streak.
impl Stored for Record {
    const KEY: &'static str = "penney-arcade.nim.v1";
    const LIFETIME: Lifetime = Lifetime::Device;

    fn decode(text: &str) -> Option<Self> {
        let numbers: Vec<u32> =
            text.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        match numbers.as_chunks() {
            (&[perfect, medium, easy], &[best_streak]) => {
                Some(Self { games: [perfect, medium, easy], best_streak })
            }
            _ => None,
        }
    }

    fn encode(&self) -> String {
        let numbers = self.games.as_flattened().iter().chain([&self.best_streak]);
        numbers.map(u32::to_string).collect::<Vec<_>>().join(",")
    }
}

impl Record {
    pub fn add_game(&mut self, skill: Skill, is_won: bool) {
        let [won, lost] = &mut self.games[skill as usize];
        let count = if is_won { won } else { lost };
        *count = count.saturating_add(1);
    }

    /// Takes in another record, with its counts of games combined in this way.
    pub fn merge(&mut self, other: &Self, combine: fn(u32, u32) -> u32) {
        for (own, &more) in self.games.as_flattened_mut().iter_mut().zip(other.games.as_flattened())
        {
            *own = combine(*own, more);
        }
        self.best_streak = self.best_streak.max(other.best_streak);
    }

    pub fn games(self) -> u64 {
        self.games.as_flattened().iter().copied().map(u64::from).sum()
    }

    /// Nothing until a game has been finished.
    pub fn describe(self, skill: Skill) -> Option<String> {
        let [won, lost] = self.games[skill as usize];
        (won > 0 || lost > 0)
            .then(|| format!("Your record against this opponent: {won} won, {lost} lost."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_format_stays_as_released() {
        let mut record = Record { best_streak: 9, ..Record::default() };
        record.add_game(Skill::Perfect, false);
        record.add_game(Skill::Medium, true);
        record.add_game(Skill::Easy, true);
        record.add_game(Skill::Easy, true);
        assert_eq!(Record::KEY, "penney-arcade.nim.v1");
        assert_eq!(record.encode(), "0,1,1,0,2,0,9");
        assert_eq!(Record::decode("0,1,1,0,2,0,9"), Some(record));
    }

    #[test]
    fn rubbish_is_no_record() {
        for text in
            ["", "{}", "1,2,3", "1,2,3,4,5,6,7,8", "1,2,3,4,5,6,-7", "1,2,3,4,5,6,4294967296"]
        {
            assert_eq!(Record::decode(text), None, "{text}");
        }
    }
}

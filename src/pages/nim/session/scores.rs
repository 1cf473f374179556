use serde::{Deserialize, Serialize};

use super::last_own_move;
use super::purses::Purses;
use crate::games::nim::{Game, Side};
use crate::pages::nim::explain::record::Record;
use crate::pages::nim::link::NimSettings;
use crate::session::{GameId, Recent};

/// This device's record and purses. A game that you moved in counts once, on its first result.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Scores {
    #[serde(skip)]
    pub record: Record,
    #[serde(skip)]
    pub purses: Purses,
    games: Recent<GameId, Standing>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Standing {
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
        match settings.game.as_ref().and_then(Game::ending) {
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
            self.games.insert(game, Standing { result: FirstResult::Awaited, roll });
        }
    }

    /// Takes note of how a game stands, and counts it if it has just ended for the first time.
    pub fn update(&mut self, id: GameId, settings: &NimSettings) {
        let Some(game) = &settings.game else { return };
        let result = FirstResult::of(settings);
        let mut standing = self.games.get(&id).copied().unwrap_or_else(|| {
            // A game that arrives finished was played by someone else.
            if result != FirstResult::Awaited && !game.moves().is_empty() {
                return Standing { result, roll: id };
            }
            self.purses.open(id, settings);
            Standing { result: FirstResult::Awaited, roll: id }
        });
        self.purses.follow(standing.roll, settings);
        if standing.result == FirstResult::Awaited && last_own_move(settings).is_some() {
            standing.result = result;
            if let Some(skill) = settings.opponent.skill()
                && result != FirstResult::Awaited
            {
                self.record.add_game(skill, result == FirstResult::Won);
            }
        }
        self.games.insert(id, standing);
    }
}

use serde::{Deserialize, Serialize};

use super::headline::is_quick;
use crate::chance::Symbol;
use crate::games::race::{Game, Position, Race, Tosses};
use crate::jobs::Job;
use crate::present::document::Answer;

/// Plays the flips that a link gives.
#[derive(Debug, Serialize, Deserialize)]
pub struct Watch {
    pub race: Race,
    pub tosses: Tosses,
}

impl Watch {
    /// The game on π, if it ends within as many digits as can be found in an instant.
    fn short_game(&self, odd: Symbol) -> Option<Game> {
        const QUICK_DIGITS: usize = 400;
        Some(Game::on_pi(&self.race, odd, QUICK_DIGITS)).filter(|game| game.ending.is_some())
    }
}

impl Job for Watch {
    type Output = Game;

    fn is_cheap(&self) -> bool {
        match self.tosses {
            Tosses::Lanes(_) => true,
            Tosses::Pi { odd } => self.short_game(odd).is_some(),
        }
    }

    fn run(&self) -> Game {
        match &self.tosses {
            Tosses::Lanes(lanes) => Game::new(&self.race, lanes.clone()),
            &Tosses::Pi { odd } => self
                .short_game(odd)
                .unwrap_or_else(|| Game::on_pi(&self.race, odd, Tosses::MOST_FLIPS)),
        }
    }
}

/// Each player's chance from a position, or none if the race is too large to solve.
#[derive(Debug, Serialize, Deserialize)]
pub struct LiveChances {
    pub race: Race,
    pub position: Position,
}

impl Job for LiveChances {
    type Output = Vec<Answer>;

    fn is_cheap(&self) -> bool {
        is_quick(&self.race)
    }

    fn run(&self) -> Vec<Answer> {
        self.race
            .odds_from(self.position)
            .map_or_else(|_| Vec::new(), |odds| odds.wins.iter().map(Answer::chance).collect())
    }
}

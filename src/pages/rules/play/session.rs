//! The score of each game, and the moves that an edit has put aside.

use std::mem;

use serde::{Deserialize, Serialize};

use super::Bout;
use super::board::Scoring;
use super::press::{GameResult, Playout};
use crate::chance::Generator;
use crate::link::{Draft, Settings};
use crate::pages::rules::RulesSettings;
use crate::pages::rules::moves::{MOVES, Play, SEAT};
use crate::present::number::{grouped, rounded};
use crate::present::words::GAME;
use crate::session::{Entry, GameId, Navigation, Recent, Scoreboard, Session, Stored};

/// The outcomes of a score, after those of the winners from 0 to 8.
const HELD: usize = 9;
const FAILED: usize = 10;
const VALUED: usize = 11;
const UNCOUNTED: usize = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RulesSession {
    /// By the link of the game and its players.
    scores: Recent<String, Score>,
    /// The moves of a game under way, by its question.
    aside: Recent<String, String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Score {
    board: Scoreboard,
    /// What each game on the table added to the sum, which Undo may yet change.
    values: Recent<GameId, f64>,
}

impl Stored for RulesSession {
    const KEY: &'static str = "penney-arcade.rules.v1";
}

impl RulesSession {
    /// Takes what was played `from` a game. Moves need the table to be as it was.
    pub fn take(&mut self, entry: &mut Entry, from: &Bout, playout: &Playout) {
        let Ok(settings) = RulesSettings::read(&entry.draft) else { return };
        let bout = Bout::from(&settings);
        if bout.setup != from.setup || playout.moves.is_some() && bout != *from {
            return;
        }
        if let Some(moves) = &playout.moves {
            Play { moves: moves.clone(), ..bout.play }.write(&mut entry.draft);
        }
        for &result in &playout.results {
            let (outcome, value) = match result {
                GameResult::Won(winner) => (winner, 0.0),
                GameResult::Held(holds) => (if holds { HELD } else { FAILED }, 0.0),
                GameResult::Worth(value) => (VALUED, value),
                GameResult::Uncounted => (UNCOUNTED, 0.0),
            };
            let score = self.scores.entry(settings.unplayed().link());
            score.board.sum += value;
            if playout.moves.is_some() {
                score.board.count(entry.game, outcome);
                score.board.sum -= mem::replace(score.values.entry(entry.game), value);
            } else {
                score.board.record(outcome);
            }
        }
    }

    /// Goes back to so many moves.
    pub fn rewind(entry: &mut Entry, moves: usize) {
        if let Ok(mut play) = Play::read(&entry.draft) {
            play.moves.truncate(moves);
            play.write(&mut entry.draft);
        }
    }

    /// Clears the table, with the visitor in this seat.
    pub fn new_game(entry: &mut Entry, seat: usize, generator: &mut Generator) -> Navigation {
        entry.draft.remove(MOVES);
        entry.draft.set(SEAT, &(seat + 1).to_string());
        entry.game = GameId::fresh(generator);
        Navigation::Push
    }

    pub fn score(&self, settings: &RulesSettings, scoring: &Scoring) -> String {
        let Some(Score { board, .. }) = self.scores.get(&settings.unplayed().link()) else {
            return String::new();
        };
        let count = |outcome| board.tally.count(outcome);
        let counted = board.tally.games() - count(UNCOUNTED);
        let games = GAME.counted(counted);
        let said = match scoring {
            _ if counted == 0 => String::new(),
            Scoring::Wins(players) if let [alone] = &players[..] => {
                format!("{alone} won {} of {games}.", grouped(count(1)))
            }
            Scoring::Wins(players) => {
                let wins = |(winner, name)| format!("{name} {}", grouped(count(winner)));
                let ties = (count(0) > 0).then(|| format!("ties {}", grouped(count(0))));
                let parts: Vec<String> = (1..).zip(players).map(wins).chain(ties).collect();
                format!("Games won: {}.", parts.join(", "))
            }
            Scoring::Question(asked) if count(VALUED) == 0 => {
                format!("“{asked}” held in {} of {games}.", grouped(count(HELD)))
            }
            Scoring::Question(asked) if board.sum.is_finite() => {
                format!(
                    "The mean of “{asked}” in {games} is {}.",
                    rounded(board.sum / counted as f64, 4)
                )
            }
            Scoring::Question(_) => String::new(),
        };
        match count(UNCOUNTED) {
            0 => said,
            others => format!("{said} {} did not count.", GAME.counted(others)).trim().to_owned(),
        }
    }
}

impl Session for RulesSession {
    /// Moves belong to their game: they leave with it, and return with it.
    fn revise(&mut self, mut edited: Draft, entry: &mut Entry, _: &mut Generator) -> Navigation {
        let question = |draft: &Draft| {
            RulesSettings::read(&draft.without(MOVES)).ok().map(|settings| settings.question())
        };
        let (old, new) = (question(&entry.draft), question(&edited));
        if old != new {
            if let Some((old, moves)) = old.zip(entry.draft.given(MOVES)) {
                self.aside.insert(old, moves.to_owned());
            }
            edited.set(MOVES, &new.and_then(|new| self.aside.remove(&new)).unwrap_or_default());
        }
        entry.draft = edited;
        Navigation::Replace
    }
}

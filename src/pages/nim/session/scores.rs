use serde::{Deserialize, Serialize};

use super::last_own_move;
use crate::games::nim::Side;
use crate::pages::nim::explain::purse::{Purse, Results};
use crate::pages::nim::explain::record::Record;
use crate::pages::nim::link::{NimSettings, Opponent, links};
use crate::session::{GameId, Recent};

/// The record and the purses. A game that you moved in counts once, on its first result, and a roll pays once,
/// however many games are played on it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scores {
    #[serde(skip)]
    pub record: Record,
    games: Recent<GameId, Standing>,
    /// The rolls that have yet to pay, each with its terms.
    open_rolls: Vec<(GameId, Option<String>)>,
    /// The results on each set of terms.
    purses: Recent<String, Results>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Standing {
    is_counted: bool,
    /// A roll is named after the first game on it.
    roll: GameId,
}

impl Scores {
    /// The purse for the bet in these settings, if they name one.
    pub fn purse(&self, game: GameId, settings: &NimSettings) -> Option<Purse> {
        if settings.opponent == Opponent::Link {
            let [won, lost, unfinished] = settings.purse_by_link(false);
            return Purse::new(settings, [[won, lost], [0, 0]], unfinished);
        }
        let (terms, on_table) = (terms(settings), self.games.get(&game).map(|game| game.roll));
        let results = self.purses.get(terms.as_ref()?).copied().unwrap_or_default();
        // Walking away from bad rolls would win any bet, so the purse keeps count.
        let left =
            self.open_rolls.iter().filter(|(roll, on)| Some(*roll) != on_table && *on == terms);
        Purse::new(settings, results, left.count() as u32)
    }

    pub(super) fn knows(&self, game: GameId) -> bool {
        self.games.get(&game).is_some()
    }

    /// Begins a game on the same roll as another.
    pub(super) fn replay(&mut self, old: GameId, new: GameId) {
        if let Some(&Standing { roll, .. }) = self.games.get(&old) {
            self.games.insert(new, Standing { is_counted: false, roll });
        }
    }

    /// Takes note of how a game stands, and counts it if it has just ended for the first time.
    pub(super) fn update(&mut self, id: GameId, settings: &NimSettings) {
        let Some(game) = &settings.game else { return };
        let (winner, was_played) = (game.ending().map(|end| end.winner), !game.moves().is_empty());
        let mut standing = self.games.get(&id).copied().unwrap_or_else(|| {
            // A game that arrives finished was played by someone else.
            let is_counted = winner.is_some() && was_played;
            if settings.throw.is_some() && !is_counted {
                self.open_rolls.push((id, None));
            }
            Standing { is_counted, roll: id }
        });
        let holder = settings.computer().map_or(Side::First, Side::other);
        if let Some(place) = self.open_rolls.iter().position(|&(roll, _)| roll == standing.roll) {
            self.open_rolls[place].1 = terms(settings);
            if let Some(winner) = winner
                && let (_, Some(terms)) = self.open_rolls.remove(place)
            {
                let count =
                    &mut self.purses.entry(terms)[holder as usize][usize::from(holder != winner)];
                *count = count.saturating_add(1);
            }
        }
        if let Some(winner) =
            winner.filter(|_| last_own_move(settings).is_some() && !standing.is_counted)
        {
            standing.is_counted = true;
            if let Some(skill) = settings.opponent.skill() {
                self.record.add_game(skill, winner == holder);
            }
        }
        self.games.insert(id, standing);
    }
}

/// Names the purse that a bet is paid into. One that is played by link travels in the link.
fn terms(settings: &NimSettings) -> Option<String> {
    let throw = settings.throw.as_ref().filter(|_| settings.opponent != Opponent::Link)?;
    let link = links::roll_and_play(&throw.bet, throw.stake.as_ref()?);
    Some(if settings.computer().is_some() { link } else { format!("{link}&opponent=human") })
}

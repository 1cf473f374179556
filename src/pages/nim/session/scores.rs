use crate::games::nim::{Game, Side};
use crate::link::Settings;
use crate::link::values::Switch;
use crate::pages::nim::explain::purse::Purse;
use crate::pages::nim::explain::record::Record;
use crate::pages::nim::link::NimSettings;

/// The record and the purses. A game counts once, on its first result, however it is replayed.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    pub record: Record,
    purses: Vec<Purse>,
    /// The games that are in the record, each named by the link to its start.
    recorded: Vec<String>,
    /// A rematch is a new game, but not a new bet.
    paid: Vec<Wager>,
}

/// The terms of a bet, as an empty purse, and the heaps that it was played on.
type Wager = (Option<Purse>, Vec<u32>);

impl Scores {
    /// The purse for the bet in these settings, if they name one.
    pub fn purse(&self, settings: &NimSettings) -> Option<Purse> {
        let empty = Purse::of(settings)?;
        Some(self.purses.iter().find(|purse| purse.has_terms_of(&empty)).cloned().unwrap_or(empty))
    }

    pub(super) fn begin_game(&mut self, settings: &NimSettings) {
        let name = name(settings);
        self.recorded.retain(|recorded| *recorded != name);
    }

    /// Dice may repeat an earlier roll, and may roll a game that is over before it starts.
    pub(super) fn begin_roll(&mut self, settings: &NimSettings) {
        let wager = wager(settings);
        self.paid.retain(|paid| *paid != wager);
        self.begin_game(settings);
        self.settle(settings);
    }

    /// Makes sure that a game which arrives finished is not counted if it is replayed.
    pub(super) fn mark_as_counted(&mut self, settings: &NimSettings) {
        if winner(settings).is_some() {
            self.recorded.push(name(settings));
            self.paid.push(wager(settings));
        }
    }

    /// Counts the game if it has just ended for the first time.
    pub(super) fn settle(&mut self, settings: &NimSettings) {
        let Some(winner) = winner(settings) else { return };
        let holder = settings.computer().map_or(Side::First, Side::other);
        if let Some(skill) = settings.opponent.skill()
            && !self.recorded.contains(&name(settings))
        {
            self.record.add_game(skill, winner == holder);
        }
        self.charge_if_unpaid(settings, |purse| purse.add_game(holder, winner));
        self.mark_as_counted(settings);
    }

    /// Walking away from bad rolls would win any bet, so the purse keeps count.
    pub(super) fn leave_roll(&mut self, settings: &NimSettings) {
        self.charge_if_unpaid(settings, Purse::abandon_roll);
    }

    fn charge_if_unpaid(&mut self, settings: &NimSettings, charge: impl FnOnce(&mut Purse)) {
        if let Some(mut purse) = self.purse(settings)
            && !self.paid.contains(&wager(settings))
        {
            charge(&mut purse);
            self.purses.retain(|other| !other.has_terms_of(&purse));
            self.purses.push(purse);
        }
    }
}

fn winner(settings: &NimSettings) -> Option<Side> {
    settings.game.as_ref().and_then(Game::ending).map(|ending| ending.winner)
}

fn name(settings: &NimSettings) -> String {
    NimSettings { hints: Switch::Off, ..settings.restarted() }.link()
}

fn wager(settings: &NimSettings) -> Wager {
    let heaps = settings.game.as_ref().map(|game| game.start().heaps().to_vec());
    (Purse::of(settings), heaps.unwrap_or_default())
}

//! Whose turn it is in a game by link. The link cannot say, since both players open the same one.

use serde::{Deserialize, Serialize};

use super::{Action, NimSession};
use crate::games::nim::{NimMatch, Side};
use crate::link::Settings;
use crate::link::values::Switch;
use crate::pages::nim::link::{Digest, First, Mode, NimSettings, Opponent, write_moves};
use crate::session::{Entry, Lifetime, Recent, Stored};

/// The digests of the links that were made in this browser for someone else to answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct SentLinks(Recent<u64, ()>);

impl Stored for SentLinks {
    const KEY: &'static str = "penney-arcade.nim-sent.v2";
    const LIFETIME: Lifetime = Lifetime::Device;
}

impl SentLinks {
    fn has(&self, settings: &NimSettings) -> bool {
        self.0.get(&digests(settings).1).is_some()
    }

    pub(super) fn add(&mut self, settings: &NimSettings) {
        self.0.insert(digests(settings).1, ());
    }

    pub(super) fn forget(&mut self, settings: &NimSettings) {
        self.0.remove(&digests(settings).1);
    }
}

/// The digests of a game's links before each of its moves, and that of its link now.
fn digests(settings: &NimSettings) -> (Vec<u64>, u64) {
    let start = NimSettings { hints: Switch::Off, first: First::You, ..settings.restarted() };
    let (mut earlier, mut digest) = (Vec::new(), Digest::of(start.link().as_bytes()));
    for &step in settings.game.as_ref().map(NimMatch::moves).unwrap_or_default() {
        earlier.push(digest.0);
        digest = digest.and(b",").and(write_moves(&[step]).as_bytes());
    }
    (earlier, digest.0)
}

impl NimSession {
    /// In a game by link, whether it is the other player's turn.
    pub fn has_moved(&self, settings: &NimSettings) -> bool {
        let moves = settings.game.as_ref().map(|game| game.moves().len());
        settings.opponent == Opponent::Link && self.sent.get(&self.game).copied() == moves
    }

    /// Whether the link on the table was opened anew, and known for one that was made here.
    pub fn has_reopened(&self, settings: &NimSettings) -> bool {
        self.reopened == Some(self.game) && self.has_moved(settings)
    }

    /// In a game by link, the side of the player at this screen.
    pub fn seat(&self, settings: &NimSettings) -> Option<Side> {
        let game = settings.game.as_ref().filter(|_| settings.opponent == Opponent::Link)?;
        Some(if self.has_moved(settings) { game.to_move().other() } else { game.to_move() })
    }

    /// Whether this screen is Player 2's in a game by link. While the set-up has an error there
    /// are no settings, and its game has had no moves.
    pub(super) fn is_second_by_link(&self, settings: Option<&NimSettings>) -> bool {
        match settings {
            Some(settings) => self.seat(settings) == Some(Side::Second),
            None => self.sent.get(&self.game) == Some(&0),
        }
    }

    /// Whether an action that changes a game by link leaves the next move to the other player.
    /// The players keep their sides from game to game, unless they ask to swap.
    pub(super) fn passes_turn(&self, action: &Action, settings: &NimSettings) -> bool {
        self.seat(settings).is_some_and(|seat| match action {
            Action::Touch(_) | Action::Confirm => true,
            Action::SwapSides => seat == Side::First,
            _ => action.starts_afresh() && seat == Side::Second,
        })
    }

    pub(super) fn note_sent(&mut self, entry: &Entry) {
        if let Ok(settings) = NimSettings::read(&entry.draft)
            && let Some(game) = &settings.game
        {
            self.sent.insert(entry.game, game.moves().len());
            self.reopened = None;
        }
    }

    /// A link that was made here is still the other player's to answer, in whichever tab it opens.
    pub(super) fn recognise(&mut self, entry: &Entry, settings: &NimSettings) {
        if settings.mode == Mode::Play && self.sent_links.has(settings) {
            self.note_sent(entry);
            self.reopened = Some(entry.game);
        }
    }

    /// Keeps the link on the table for other tabs to know, if it is the other player's to answer.
    pub(super) fn remember_link(&mut self, settings: &NimSettings) {
        if self.has_moved(settings) && !self.sent_links.has(settings) {
            self.sent_links.add(settings);
        }
        // Once a game is over, its earlier links may come again from a friend who has swapped sides.
        let is_over = settings.game.as_ref().and_then(NimMatch::ending).is_some();
        if settings.opponent == Opponent::Link && is_over {
            for earlier in digests(settings).0 {
                self.sent_links.0.remove(&earlier);
            }
        }
    }

    pub(super) fn take_turn(&mut self, settings: &NimSettings) {
        if self.has_reopened(settings) {
            self.sent.remove(&self.game);
        }
    }
}

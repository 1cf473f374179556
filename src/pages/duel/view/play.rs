//! Ties the session to the link.

use leptos::prelude::*;

use crate::chance::Throw;
use crate::engine::Match;
use crate::games::duel::{Duel, winner};
use crate::link::Settings;
use crate::pages::duel::link::Mode;
use crate::pages::duel::session::{DuelSession, Seating};
use crate::pages::duel::{DuelSettings, HOUSE_REPLIES};
use crate::session::{Scoreboard, Stored};
use crate::ui::browser::storage::Storage;
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;

#[derive(Clone, Copy)]
pub struct DuelPlay {
    pub settings: Memo<Option<DuelSettings>>,
    pub replies: Task<Vec<usize>>,
    /// `None` while there is nobody to roll for.
    pub seating: Memo<Option<Seating>>,
    pub session: RwSignal<DuelSession>,
    /// The latest roll, if it was these players'.
    pub table: Memo<Option<Match<Duel>>>,
}

/// One player's part in the latest roll.
#[derive(Clone, PartialEq)]
pub struct Rolled {
    pub throw: Throw,
    pub has_won: bool,
}

impl DuelPlay {
    pub fn new() -> Self {
        let settings = use_site().settings::<DuelSettings>();
        let replies = use_job(move || {
            Some(HOUSE_REPLIES.of(
                settings.get().filter(|settings| settings.mode == Mode::House)?.on_the_play_area(),
            ))
        });
        let seating = Memo::new(move |_| {
            Seating::new(settings.read().as_ref()?, replies.output().as_deref().map(Vec::as_slice))
        });
        let session = RwSignal::new(DuelSession::load(&Storage));
        let table = Memo::new(move |_| session.read().table(seating.read().as_ref()?));
        Self { settings, replies, seating, session, table }
    }

    pub fn duel(self) -> Option<Duel> {
        Some(self.settings.read().as_ref()?.on_the_play_area())
    }

    pub fn change(self, change: impl FnOnce(&mut DuelSession, &Seating)) {
        if let Some(seating) = self.seating.get_untracked() {
            self.session.write().update(&Storage, |session| change(session, &seating));
        }
    }

    pub fn contest(self) -> String {
        self.settings.read().as_ref().map(Settings::question).unwrap_or_default()
    }

    pub fn score(self) -> Scoreboard {
        self.session.read().scores.get_or_default(&self.contest())
    }

    /// Which player has this row of the play area.
    pub fn player_in(self, row: usize) -> Option<usize> {
        self.seating.read().as_ref()?.rows.iter().position(|&seat| seat == row)
    }

    pub fn rolled_in(self, row: usize) -> Option<Rolled> {
        let (player, table) = (self.player_in(row)?, self.table.read());
        let (sides, totals) = (table.as_ref()?.moves().last()?, table.as_ref()?.state());
        Some(Rolled {
            throw: self.seating.read().as_ref()?.duel.players[player].throw(sides.get(player)?)?,
            has_won: totals.len() > 1 && winner(totals) == Some(player),
        })
    }
}

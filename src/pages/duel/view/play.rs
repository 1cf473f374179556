//! Ties the session to the link.

use leptos::prelude::*;

use crate::games::duel::{Duel, winner};
use crate::link::Settings;
use crate::pages::duel::link::Mode;
use crate::pages::duel::session::{Action, DuelSession, Score, Seating, totals};
use crate::pages::duel::{DuelSettings, HOUSE_REPLIES};
use crate::session::Stored;
use crate::ui::browser::rng::fresh_generator;
use crate::ui::browser::storage::Storage;
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;

#[derive(Clone, Copy)]
pub struct Play {
    pub settings: Memo<Option<DuelSettings>>,
    pub replies: Task<Vec<usize>>,
    /// `None` while there is nobody to roll for.
    pub seating: Memo<Option<Seating>>,
    pub session: RwSignal<DuelSession>,
}

/// One player's part in the latest roll.
#[derive(Clone, PartialEq)]
pub struct Rolled {
    pub sides: Vec<u32>,
    pub total: i64,
    pub has_won: bool,
}

impl Play {
    pub fn new() -> Self {
        let settings = use_site().settings::<DuelSettings>();
        let replies = use_job(move || {
            Some(
                HOUSE_REPLIES
                    .of(settings.get().filter(|it| it.mode == Mode::House)?.on_the_play_area()),
            )
        });
        let seating = Memo::new(move |_| {
            Seating::new(settings.read().as_ref()?, replies.output().as_deref().map(Vec::as_slice))
        });
        Self { settings, replies, seating, session: RwSignal::new(DuelSession::load(&Storage)) }
    }

    pub fn duel(self) -> Option<Duel> {
        Some(self.settings.read().as_ref()?.on_the_play_area())
    }

    pub fn act(self, action: Action) {
        if let Some(seating) = self.seating.get_untracked() {
            self.session
                .write()
                .update(&Storage, |it| it.act(action, &seating, &mut fresh_generator()));
        }
    }

    pub fn contest(self) -> String {
        self.settings.read().as_ref().map(Settings::question).unwrap_or_default()
    }

    pub fn score(self) -> Score {
        self.session.read().score(&self.contest())
    }

    pub fn totals(self) -> Option<Vec<i64>> {
        let seating = self.seating.get()?;
        Some(totals(&seating.duel, self.session.read().table(&seating)?))
    }

    /// Which player has this row of the play area.
    pub fn player_in(self, row: usize) -> Option<usize> {
        self.seating.read().as_ref()?.rows.iter().position(|&seat| seat == row)
    }

    pub fn rolled_in(self, row: usize) -> Option<Rolled> {
        let (player, totals) = (self.player_in(row)?, self.totals()?);
        let sides = self.session.read().table(&self.seating.get()?)?[player].clone();
        Some(Rolled {
            sides,
            total: totals[player],
            has_won: totals.len() > 1 && winner(&totals) == Some(player),
        })
    }
}

//! Ties a session to the link and the workers.

use leptos::prelude::*;

use crate::games::race::{Race, RaceGame};
use crate::link::Settings;
use crate::pages::race::explain::{house, names};
use crate::pages::race::link::{MODE, Mode, PICKS, Picks, RaceSettings, TALLY, TOSSES};
use crate::pages::race::session::{Feed, RaceAction, RaceSession, is_over};
use crate::pages::race::tally::Pad;
use crate::pages::race::{HUNDRED, WATCH};
use crate::present::chips::Chips;
use crate::present::document::{Colour, Span};
use crate::present::names::by_number;
use crate::session::{PlayButton, Scoreboard};
use crate::ui::job::{Priority, Task, use_job_as};
use crate::ui::session::SessionHandle;
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::Playouts;

#[derive(Clone, Copy)]
pub struct RacePlay {
    site: Site,
    pub settings: Memo<Option<RaceSettings>>,
    /// When the visitor picks, if they are playing the house.
    pub picks: Memo<Option<Picks>>,
    pub watch: Task<RaceGame>,
    handle: SessionHandle<RaceSession>,
    pub hundreds: Playouts<RaceSettings, Scoreboard>,
}

impl RacePlay {
    pub fn new(settings: Memo<Option<RaceSettings>>) -> Self {
        let watch = use_job_as(Priority::Action, move || {
            settings.get().map(|RaceSettings { race, tosses, .. }| WATCH.of((race, tosses)))
        });
        let (site, handle) = (use_site(), SessionHandle::<RaceSession>::start(RaceSettings::PATH));
        let hundreds = Playouts::new(
            |settings: RaceSettings, seed| HUNDRED.of((settings.race, seed)),
            move |settings, games| _ = handle.change(|session| session.add_games(&settings, games)),
        );
        let picks = Memo::new(move |_| {
            let is_house = site.choice(MODE) == Some(Mode::House);
            is_house.then(|| site.choice(PICKS).unwrap_or(Picks::First))
        });
        Self { site, settings, picks, watch, handle, hundreds }
    }

    pub fn act(self, action: RaceAction) {
        let game = untrack(|| self.game()).map(|(_, game)| game);
        self.handle.act(|session, entry, generator| session.act(action, entry, game, generator));
    }

    pub fn plain_name(self, player: usize) -> String {
        let own = self
            .race()
            .filter(|_| self.picks.get().is_none())
            .and_then(|race| names(&race).all().get(player).cloned());
        own.unwrap_or_else(|| self.row_name(player))
    }

    /// It stays the same while the row's pattern is edited.
    pub fn row_name(self, player: usize) -> String {
        self.picks
            .get()
            .map_or_else(|| by_number(player), |picks| house::name(player, picks).to_owned())
    }

    pub fn name(self, player: usize) -> Span {
        Span::Strong(Colour::Player(player), self.plain_name(player))
    }

    /// The line of chips. Against the house, only the visitor's chips are followed.
    pub fn chips(self) -> Option<Chips> {
        let (settings, picks) = (self.settings.get()?, self.picks.get());
        let players = (0..settings.race.players())
            .filter(|&player| picks.is_none_or(|picks| picks.visitor() == player));
        let followed = players.map(|player| (player, self.plain_name(player))).collect();
        Some(self.score().chips(settings.race.players(), followed))
    }

    pub fn is_trick_revealed(self) -> bool {
        self.handle.session.read().is_trick_revealed()
    }

    pub fn race(self) -> Option<Race> {
        Some(self.settings.read().as_ref()?.race.clone())
    }

    pub fn game(self) -> Option<(Race, RaceGame)> {
        let (settings, whole) = (self.settings.get()?, self.watch.output()?);
        let game = self.handle.session.read().game(&settings, &whole, self.site.hides_answers());
        Some((settings.race, game))
    }

    pub fn is_over(self) -> bool {
        self.game().is_some_and(|(race, game)| is_over(&race, &game))
    }

    pub fn score(self) -> Scoreboard {
        self.settings
            .get()
            .map(|settings| self.handle.session.read().score(&settings))
            .unwrap_or_default()
    }

    /// Flips that cannot be read are shown as typed, so that they can be fixed.
    pub fn feed(self) -> Feed {
        let chosen = self.handle.session.read().feed(self.settings.read().as_ref());
        if self.site.is_wrong(TOSSES) { Feed::Typed } else { chosen }
    }

    /// The class's results for the race on the page.
    pub fn pad(self) -> Option<(Race, Pad)> {
        let RaceSettings { race, tally, .. } = self.settings.get()?;
        let pad = self.handle.session.read().tallies.pad(&race, &tally);
        Some((race, pad))
    }

    pub fn change_pad(self, change: impl FnOnce(&mut Pad, &Race)) {
        let Some((race, mut pad)) = untrack(|| self.pad()) else { return };
        let before = pad.in_link.clone();
        change(&mut pad, &race);
        let tally = pad.in_link.clone();
        self.handle.change(|session| session.tallies.replace(&race, &before, pad));
        self.site.set(TALLY, &tally);
    }

    /// The way to results that the tab keeps besides those on show.
    pub fn tallied_elsewhere(self) -> Option<RaceSettings> {
        let RaceSettings { race, tally, .. } = self.settings.get()?;
        self.handle.session.read().tallies.elsewhere(&race, &tally)
    }

    pub fn reset(self) {
        self.hundreds.cancel();
        self.act(RaceAction::Reset);
    }

    pub fn press(self, button: PlayButton) {
        self.act(RaceAction::Press(button));
        if let (PlayButton::Hundred, Some(settings)) = (button, self.settings.get_untracked()) {
            self.hundreds.start(settings.unplayed());
        }
    }
}

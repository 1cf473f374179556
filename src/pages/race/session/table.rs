//! Flipping, and typing the flips of a real coin.

use super::{Action, Ended, Feed, RaceSession, View, contest, is_over};
use crate::chance::Generator;
use crate::games::race::{Game, Tosses};
use crate::link::Settings;
use crate::pages::race::link::{RaceSettings, TOSSES, write_tosses};
use crate::session::{Entry, GameId, Navigation, Session};

impl RaceSession {
    pub(super) fn play(
        &mut self,
        action: Action,
        entry: &mut Entry,
        settings: &RaceSettings,
        mut game: Game,
        generator: &mut Generator,
    ) -> Navigation {
        let (race, was_over) = (&settings.race, is_over(&settings.race, &game));
        let is_typed = self.feed(Some(settings)) == Feed::Typed;
        let mut navigation = Navigation::Replace;
        let flips = match action {
            _ if settings.is_uneven_bet() => return navigation,
            Action::Flip if is_typed => return self.new_game(entry, generator),
            Action::Flip | Action::MakeRoom if was_over => return self.new_game(entry, generator),
            Action::Flip => game.played + 1,
            Action::Finish if was_over => {
                navigation = self.new_game(entry, generator);
                game = game.rewound(race, 0);
                Tosses::MOST_FLIPS
            }
            Action::Finish => Tosses::MOST_FLIPS,
            // A key outlives its source by a moment.
            Action::Enter(symbol) if !was_over && symbol.index() < race.source.size() => {
                let lane = game.lacking(race).next().unwrap_or(0);
                game.lanes[lane].push(symbol);
                game = Game::new(race, game.lanes);
                game.played
            }
            _ => return navigation,
        };
        let flips = flips.min(RaceSettings::most_flips(race));
        if let Tosses::Pi { .. } = settings.tosses {
            self.view_mut().digits_shown = Some(flips);
            return navigation;
        }
        game.play_on(race, flips, generator);
        self.note_result(settings, &game);
        self.settle(entry);
        entry.draft.set(TOSSES, &write_tosses(&Tosses::Lanes(game.lanes), race));
        navigation
    }

    /// Takes on the text of the flips, which is already in the entry. Any edit corrects the game
    /// on the table, and none begins another.
    pub(super) fn type_flips(&mut self, entry: &Entry) {
        self.view_mut().is_typed = true;
        let Ok(settings) = RaceSettings::read(&entry.draft) else { return };
        match &settings.tosses {
            Tosses::Lanes(lanes) if !settings.is_uneven_bet() => {
                self.note_result(&settings, &Game::new(&settings.race, lanes.clone()));
                if self.unsettled.is_none() {
                    self.uncount(contest(&settings));
                }
            }
            _ => self.unsettled = None,
        }
    }

    fn note_result(&mut self, settings: &RaceSettings, game: &Game) {
        self.unsettled = game.ending.map(|ending| Ended {
            contest: contest(settings),
            game: self.game,
            outcome: settings.race.outcome(ending) as u8,
        });
    }

    /// Clears the table, or on π goes back to the first digit.
    pub(super) fn new_game(&mut self, entry: &mut Entry, generator: &mut Generator) -> Navigation {
        let old = self.last_sound.as_ref();
        let is_on_pi = old.is_some_and(|old| matches!(old.tosses, Tosses::Pi { .. }));
        let navigation = match old.map(|old| (&old.race, &old.tosses)) {
            _ if entry.draft.text(TOSSES).is_empty() => Navigation::Push,
            Some((race, Tosses::Lanes(lanes)))
                if !is_over(race, &Game::new(race, lanes.clone())) =>
            {
                Navigation::Discard("The flips were cleared.")
            }
            _ => Navigation::Push,
        };
        if !is_on_pi {
            entry.draft.remove(TOSSES);
        }
        // What is on the table from now on is another game, which is watched in the same way.
        let view = View { digits_shown: Some(0), ..self.view() };
        entry.game = GameId::fresh(generator);
        self.game = entry.game;
        *self.view_mut() = view;
        navigation
    }
}

//! Changing the race, or who plays it, without losing the game on the table.

use std::mem;

use super::{Feed, RaceAction, RaceSession, Viewing, contest};
use crate::chance::{Generator, Symbol};
use crate::games::race::{Race, Tosses};
use crate::link::values::{items, write_patterns};
use crate::link::{Draft, Settings};
use crate::pages::race::link::{
    MODE, Mode, PI, PI_SWAPPED, PICKS, PLAYERS, Picks, RaceSettings, TOSSES,
};
use crate::pattern::Pattern;
use crate::session::{Entry, Navigation, Session};

impl RaceSession {
    /// Flips that a new set-up cannot use are put aside, and come back with the old one.
    pub(super) fn edit(
        &mut self,
        edited: Draft,
        entry: &mut Entry,
        generator: &mut Generator,
    ) -> Navigation {
        let before = mem::replace(&mut entry.draft, edited);
        let tosses = entry.draft.text(TOSSES).to_owned();
        if tosses != before.text(TOSSES) {
            self.type_flips(entry);
            return Navigation::Replace;
        }
        self.settle(entry);
        let Ok(unplayed) = RaceSettings::read(&entry.draft.with(TOSSES, "")) else {
            return Navigation::Replace;
        };
        // On π, another race is another question, whose winner may be hidden.
        if self.viewing().digits_shown.is_some()
            && self.last_valid.as_ref().is_some_and(|old| old.race != unplayed.race)
        {
            self.viewing_mut().digits_shown = None;
        }
        if tosses.is_empty() {
            self.resume(entry, &unplayed);
            return Navigation::Replace;
        }
        let Some(old) = self.last_valid.as_ref().filter(|old| !keeps_flips(old, &entry.draft))
        else {
            return Navigation::Replace;
        };
        self.put_aside = Some((entry.game, old.link()));
        self.clear_table(entry, generator)
    }

    fn resume(&mut self, entry: &mut Entry, unplayed: &RaceSettings) {
        let is_its_race = |(_, link): &mut (_, String)| {
            RaceSettings::read(&Draft::parse(link).with(TOSSES, "")).as_ref() == Ok(unplayed)
        };
        if let Some((game, link)) = self.put_aside.take_if(is_its_race) {
            entry.draft.copy_from(&Draft::parse(&link), &[TOSSES]);
            entry.game = game;
        }
    }

    /// Carries out an action that needs no game on the table.
    pub(super) fn arrange(
        &mut self,
        action: RaceAction,
        entry: &mut Entry,
        settings: Option<&RaceSettings>,
        generator: &mut Generator,
    ) -> Navigation {
        match action {
            RaceAction::Reset => {
                let contest = settings.map(contest).unwrap_or_default();
                let score = self.scores.remove(&contest);
                self.before_reset = score.map(|score| (entry.game, contest, score));
                let navigation = self.new_game(entry, generator);
                self.before_reset
                    .as_ref()
                    .map_or(navigation, |_| Navigation::Discard("The score was reset."))
            }
            RaceAction::ChooseFeed(feed) => self.choose_feed(feed, entry, settings, generator),
            RaceAction::ChallengeHouse => {
                let opening = match settings {
                    Some(RaceSettings { race, .. }) => race.source.spell(&race.patterns[0]),
                    None => items(entry.draft.text(PLAYERS))[0].to_owned(),
                };
                entry.draft.set(PLAYERS, &opening);
                entry.draft.set_choice(MODE, Mode::House);
                let navigation = self.clear_table(entry, generator);
                *self.viewing_mut() = Viewing::default();
                navigation
            }
            RaceAction::LeaveHouse => {
                entry.draft.remove(PICKS);
                entry.draft.set_choice(MODE, Mode::Explore);
                Navigation::Push
            }
            RaceAction::RevealTrick => {
                self.viewing_mut().is_trick_revealed = true;
                Navigation::Replace
            }
            RaceAction::SwapTurns if let Some(settings) = settings => {
                swap_turns(&mut entry.draft, settings, generator);
                let navigation = self.clear_table(entry, generator);
                self.viewing_mut().is_trick_revealed = false;
                navigation
            }
            RaceAction::SwapTurns | RaceAction::Press(_) | RaceAction::Enter(_) => {
                Navigation::Replace
            }
        }
    }

    /// Random flips and real ones can follow each other in one game. The digits of π cannot.
    fn choose_feed(
        &mut self,
        feed: Feed,
        entry: &mut Entry,
        settings: Option<&RaceSettings>,
        generator: &mut Generator,
    ) -> Navigation {
        let wants_pi = matches!(feed, Feed::Pi | Feed::PiSwapped);
        let keeps = !wants_pi && settings.is_some_and(|old| matches!(old.tosses, Tosses::Lanes(_)));
        let navigation =
            if keeps { Navigation::Replace } else { self.clear_table(entry, generator) };
        if wants_pi {
            entry.draft.set(TOSSES, if feed == Feed::Pi { PI } else { PI_SWAPPED });
        }
        self.viewing_mut().is_typed = feed == Feed::Typed;
        navigation
    }

    fn clear_table(&mut self, entry: &mut Entry, generator: &mut Generator) -> Navigation {
        let navigation = self.new_game(entry, generator);
        entry.draft.remove(TOSSES);
        navigation
    }
}

/// New patterns race on the flips that are on the table, unless the visitor has bet on them.
fn keeps_flips(old: &RaceSettings, draft: &Draft) -> bool {
    let bet = |RaceSettings { race, picks, mode, .. }: &RaceSettings| {
        race.patterns.get(picks.visitor()).filter(|_| *mode == Mode::House).cloned()
    };
    RaceSettings::read(draft).is_ok_and(|new| {
        let keeps_lanes = new.race.coins == old.race.coins && new.race.lanes() >= old.race.lanes();
        keeps_lanes && bet(&new) == bet(old)
    })
}

/// The patterns with the house's move in them, if it has still to make it. `best` are the best
/// replies to the race's first pattern.
pub fn house_reply(race: &Race, best: &[Pattern]) -> Option<String> {
    let has_replied = race.patterns.get(1).is_some_and(|reply| best.contains(reply));
    let reply = best.first().filter(|_| !has_replied)?;
    Some(write_patterns(&[race.patterns[0].clone(), reply.clone()], &race.source))
}

fn swap_turns(
    draft: &mut Draft,
    RaceSettings { race, picks, .. }: &RaceSettings,
    generator: &mut Generator,
) {
    let opening: Pattern = race.patterns[0].iter().map(|_| race.source.draw(generator)).collect();
    let reply = opening
        .iter()
        .map(|symbol| Symbol::new((symbol.index() + 1) % race.source.size()))
        .collect();
    draft.set_choice(PICKS, if *picks == Picks::First { Picks::Second } else { Picks::First });
    draft.set(PLAYERS, &write_patterns(&[opening, reply], &race.source));
}

//! The score of each question, and the game that was left on its table.

use std::mem;

use serde::{Deserialize, Serialize};

use super::AskSettings;
use super::link::{QUESTION_KEYS, STOPPED, TOSSES};
use super::table::{AskMove, Playout, Table, score_of};
use crate::chance::Generator;
use crate::link::{Draft, Settings};
use crate::session::{
    Entry, Navigation, Recent, Scoreboard, Session, Store, Stored, read_released,
};

/// What the tab keeps of each question, by its link.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AskSession(Recent<String, Sitting>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Sitting {
    score: Scoreboard,
    /// The draws of a game under way that an edit put aside.
    aside: String,
}

impl Stored for AskSession {
    const KEY: &'static str = "penney-arcade.ask.v2";

    fn migrate(store: &dyn Store) -> Option<Self> {
        let old: Recent<String, ([u64; 4], [f64; 2], String)> =
            read_released(store, "penney-arcade.ask.v1")?;
        Some(Self(old.map(|_, ([games, unended, counted, _], [sum, _], aside)| {
            let left_out = games.saturating_sub(counted).saturating_sub(unended);
            Sitting { score: score_of([counted, unended, left_out], sum), aside }
        })))
    }
}

impl AskSession {
    pub fn score(&self, settings: &AskSettings) -> Scoreboard {
        self.0.get_or_default(&settings.question()).score
    }

    /// Makes moves on the table, if its game is under way. Only the moves that end a game count
    /// it, so no reload or Back can count it again.
    pub fn play(&mut self, entry: &mut Entry, make_moves: impl FnOnce(&mut Table)) {
        let Ok(mut settings) = AskSettings::read(&entry.draft) else { return };
        let mut table = Table::of(&settings);
        if table.is_over() {
            return;
        }
        make_moves(&mut table);
        for step in &table.moves()[settings.tosses.len()..] {
            match *step {
                AskMove::Draw(symbol) => settings.tosses.push(symbol),
                AskMove::Stop => settings.has_stopped = true,
            }
        }
        if table.is_over() {
            self.0.entry(settings.question()).score.merge(&table.score());
        }
        let mut written = Draft::default();
        settings.write(&mut written);
        entry.draft.copy_from(&written, &[TOSSES, STOPPED]);
    }

    /// Clears the table. A game that `is_lost`, and can no longer end, is counted as that.
    pub fn new_game(&mut self, entry: &mut Entry, is_lost: bool) -> Navigation {
        let settings = AskSettings::read(&entry.draft).ok();
        let Some(settings) = settings.filter(|settings| !settings.tosses.is_empty()) else {
            return Navigation::Replace;
        };
        let table = Table::of(&settings);
        if is_lost && !table.is_over() {
            self.0.entry(settings.question()).score.merge(&table.score());
        }
        entry.draft.remove_all(&[TOSSES, STOPPED]);
        Navigation::Push
    }

    /// Takes what a worker played `from` these settings. Moves need the table to be as it was.
    pub fn take(&mut self, entry: &mut Entry, from: &AskSettings, playout: &Playout) {
        match playout {
            Playout::Games(games) => self.0.entry(from.question()).score.merge(games),
            Playout::Moves(moves) if AskSettings::read(&entry.draft).as_ref() == Ok(from) => {
                self.play(entry, |table| _ = moves.iter().try_for_each(|&step| table.play(step)));
            }
            Playout::Moves(_) => {}
        }
    }
}

impl Session for AskSession {
    /// Draws belong to their question: they leave with it, and return with it.
    fn revise(&mut self, mut edited: Draft, entry: &mut Entry, _: &mut Generator) -> Navigation {
        if QUESTION_KEYS.iter().any(|&key| edited.given(key) != entry.draft.given(key)) {
            if let Ok(old) = AskSettings::read(&entry.draft)
                && !old.tosses.is_empty()
                && !Table::of(&old).is_over()
            {
                entry.draft.text(TOSSES).clone_into(&mut self.0.entry(old.question()).aside);
            }
            edited.remove_all(&[TOSSES, STOPPED]);
            if let Ok(new) = AskSettings::read(&edited).map(|new| new.question())
                && self.0.get(&new).is_some()
            {
                edited.set(TOSSES, &mem::take(&mut self.0.entry(new).aside));
            }
        }
        entry.draft = edited;
        Navigation::Replace
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::pages::ask::explain::commentary::score;
    use crate::pages::ask::link::UNTIL;
    use crate::pages::ask::table::play;
    use crate::session::PlayButton;
    use crate::session::testing::{MemoryStore, Tab};
    use crate::testing::seeded;

    impl Tab<AskSession> {
        fn settings(&self) -> AskSettings {
            AskSettings::read(&self.entry.draft).unwrap()
        }

        fn draw(&mut self) {
            self.play(|session, entry, rng| session.play(entry, |table| _ = table.play_on(1, rng)));
        }

        fn stop(&mut self) {
            self.play(|session, entry, _| {
                session.play(entry, |table| _ = table.play(AskMove::Stop));
            });
        }

        fn finish(&mut self, from: &AskSettings, seed: u64) {
            let playout = play(from, PlayButton::Finish, seed);
            self.play(|session, entry, _| session.take(entry, from, &playout));
        }

        fn new_game(&mut self, is_lost: bool) {
            self.change(|session, entry, _| session.new_game(entry, is_lost));
        }

        fn games(&self) -> u64 {
            self.session.score(&self.settings()).tally.games()
        }

        fn score(&self) -> String {
            score(&self.settings().question, &self.session.score(&self.settings()))
        }
    }

    fn visit(query: &str) -> Tab<AskSession> {
        Tab::at(&format!("#/ask?{query}"))
    }

    #[test]
    fn a_game_counts_once_whatever_is_reloaded_or_pressed_again() {
        let mut tab = visit("flips=3&find=heads&tosses=HH");
        let start = tab.settings();
        for _ in 0..2 {
            tab.draw();
            tab.finish(&start, 0);
            tab.stop();
            tab.reload();
        }
        tab.new_game(false);
        tab.back();
        assert_eq!((tab.games(), tab.settings().tosses.len()), (1, 3));
    }

    #[test]
    fn a_typo_puts_the_draws_aside_and_its_fixing_brings_them_back() {
        let mut tab = visit("until=HHH&tosses=HTH");
        for typed in ["HHHx", "HH"] {
            tab.type_in(UNTIL, typed);
            assert_eq!(tab.entry.draft.text(TOSSES), "");
        }
        tab.type_in(UNTIL, "three heads in a row");
        assert_eq!(tab.entry.draft.text(TOSSES), "HTH");
    }

    #[test]
    fn stopping_scores_what_is_held() {
        let mut tab = visit("source=d6&flips=3&find=last&stop=best&tosses=25");
        tab.stop();
        assert_eq!(tab.score(), "The mean of 1 game is 5.");
        assert!(tab.settings().link().ends_with("&tosses=25&stopped=on"));
    }

    #[test]
    fn finishing_stops_where_that_is_best() {
        for seed in 0..20 {
            let mut tab = visit("source=d6&flips=2&find=last&stop=best");
            tab.finish(&tab.settings(), seed);
            let AskSettings { tosses, has_stopped, .. } = tab.settings();
            let is_high = tosses[0].index() >= 3;
            assert_eq!((has_stopped, tosses.len() == 1, tab.games()), (is_high, is_high, 1));
        }
    }

    #[test]
    fn finishing_goes_no_further_than_a_game_that_can_never_end() {
        let mut tab = visit("source=d6&until=total=10&tosses=66");
        tab.finish(&tab.settings(), 0);
        assert_eq!(tab.settings().tosses.len(), 2);
        tab.new_game(true);
        assert_eq!(tab.score(), "One game did not end.");
    }

    #[test]
    fn what_the_first_release_stored_opens_whole() {
        let stored = "%01%1B%23%2Fask%3Fsource%3Dcoin%26until%3DHHH%02%00%02%00\
                      %00%00%00%00%00%00%28%40%00%00%00%00%00%00%52%40%02HT";
        let store = MemoryStore::holding("penney-arcade.ask.v1", stored);
        let mut tab = Tab::<AskSession>::with_store("#/ask?until=HH", store);
        tab.reload();
        tab.set(UNTIL, "HHH");
        assert_eq!(tab.score(), "The mean of 2 games is 6.");
        assert_eq!(tab.entry.draft.text(TOSSES), "HT");
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn any_actions_leave_a_valid_link_and_count_each_ending(
            query in "bag=R:2,B:2&until=RB|source=d4&until=a repeat|bag=1:2,5:1&find=last&stop=best|source=d3&find=last\\*2-flips&stop=best",
            actions in prop::collection::vec((0..5u8, any::<u64>()), 1..25),
        ) {
            let (mut tab, mut expected) = (visit(&query), 0);
            for (kind, seed) in actions {
                let was_over = Table::of(&tab.settings()).is_over();
                match kind {
                    0 => tab.stop(),
                    1 => tab.new_game(false),
                    2 => tab.finish(&tab.settings(), seed),
                    _ => tab.draw(),
                }
                tab.reload();
                expected += u64::from(!was_over && Table::of(&tab.settings()).is_over());
                prop_assert_eq!(tab.games(), expected);
            }
        }
    }
}

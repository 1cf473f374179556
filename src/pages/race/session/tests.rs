use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::link::values::SOURCE;
use crate::pages::race::link::{COINS, Mode, PLAYERS, Picks, TALLY, TOSSES};
use crate::pages::race::tally::Pad;
use crate::present::chips::Chips;
use crate::session::Lifetime;
use crate::session::PlayButton::{Finish, Hundred, Step};
use crate::session::testing::{MemoryStore, Tab};
use crate::testing::seeded;

type RaceTab = Tab<RaceSession>;

impl RaceTab {
    fn to(query: &str) -> Self {
        Self::at(&format!("#/race?{query}"))
    }

    fn settings(&self) -> RaceSettings {
        RaceSettings::read(&self.entry.draft).unwrap()
    }

    fn query(&self) -> String {
        self.settings().link().replace("#/race?", "")
    }

    fn table(&self, hides_answers: bool) -> Option<RaceGame> {
        let settings = RaceSettings::read(&self.entry.draft).ok()?;
        Some(self.session.game(
            &settings,
            &RaceGame::of(&settings.race, &settings.tosses),
            hides_answers,
        ))
    }

    fn game(&self) -> RaceGame {
        self.table(false).unwrap()
    }

    fn wins(&self) -> [u64; 2] {
        [0, 1].map(|player| self.session.score(&self.settings()).tally.count(player))
    }

    fn act(&mut self, action: RaceAction) -> Navigation {
        let game = self.table(false);
        self.change(move |session, entry, generator| session.act(action, entry, game, generator))
    }

    fn press(&mut self, button: PlayButton) -> Navigation {
        self.act(RaceAction::Press(button))
    }

    fn chips(&self) -> Chips {
        self.session.score(&self.settings()).chips(2, Vec::new())
    }

    fn pad(&self) -> Pad {
        self.session.tallies.pad(&self.settings().race, self.entry.draft.text(TALLY))
    }

    fn offer(&self) -> Option<String> {
        let RaceSettings { race, tally, .. } = self.settings();
        Some(self.session.tallies.elsewhere(&race, &tally)?.link())
    }

    fn paste(&mut self, text: &str) {
        let (race, mut pad) = (self.settings().race, self.pad());
        let before = pad.in_link.clone();
        pad.type_in(text, &race);
        self.session
            .update(&self.store, |session| session.tallies.replace(&race, &before, pad.clone()));
        self.set(TALLY, &pad.in_link);
    }

    fn tap(&mut self, flips: &str) {
        for side in flips.chars() {
            self.act(RaceAction::Enter(Symbol::new(usize::from(side == 'T'))));
        }
    }
}

#[test]
fn a_key_of_an_earlier_source_enters_nothing() {
    let mut visit = RaceTab::to("players=H,HT");
    visit.act(RaceAction::Enter(Symbol::new(2)));
    assert_eq!(visit.query(), "players=H,HT");
}

#[test]
fn real_flips_fill_the_lanes_in_turn_until_the_game_ends() {
    let mut visit = RaceTab::to("players=HT,HH&coins=own");
    visit.act(RaceAction::ChooseFeed(Feed::Typed));
    visit.tap("HHTTH");
    assert_eq!(
        (visit.query().as_str(), visit.wins()),
        ("players=HT,HH&coins=own&tosses=HT,HT", [1, 0])
    );
    assert_eq!(visit.press(Step), Navigation::Push);
    assert_eq!(visit.query(), "players=HT,HH&coins=own");
}

#[test]
fn real_flips_and_their_keys_survive_a_reload() {
    let mut visit = RaceTab::to("players=TTT,HHH&tosses=H");
    visit.act(RaceAction::ChooseFeed(Feed::Typed));
    visit.tap("HTH");
    visit.reload();
    assert_eq!((visit.game().played, visit.session.feed(None)), (4, Feed::Typed));
    visit.follow("#/race");
    assert_eq!(visit.session.feed(None), Feed::Random);
}

#[test]
fn a_corrected_game_counts_once_for_its_true_winner() {
    let mut visit = RaceTab::to("players=HT,HH");
    visit.tap("HT");
    for (last, wins) in [("T", [1, 0]), ("H", [0, 1])] {
        visit.set(TOSSES, "H");
        visit.tap(last);
        assert_eq!(visit.wins(), wins);
    }
}

#[test]
fn a_win_that_is_corrected_away_leaves_the_score_and_the_chips() {
    for corrected in ["THH", "THHH", "TTHT"] {
        let mut visit = RaceTab::to("");
        visit.tap("HTH");
        visit.press(Step);
        visit.tap("THHT");
        assert_eq!(visit.wins(), [1, 1]);
        visit.type_in(TOSSES, corrected);
        assert_eq!(visit.wins(), [1, 0], "{corrected}");
        visit.reload();
        assert_eq!(visit.chips().latest, [0]);
        visit.set(TOSSES, "THHT");
        assert_eq!(visit.wins(), [1, 1]);
    }
}

#[test]
fn a_tally_leaves_with_its_race_and_comes_back_with_it() {
    const SHEET: &str = "Name,HHT,HTH\nAnn,14,6\nBo,13,7";
    for (key, other, own) in [
        (PLAYERS, "HHT,HTH", "HTH,HHT"),
        (PLAYERS, "HTH,HHT,TTT", "HTH,HHT"),
        (SOURCE, "60%", "coin"),
        (COINS, "own", "shared"),
    ] {
        let mut visit = RaceTab::to("tosses=T");
        visit.paste(SHEET);
        assert_ne!(visit.set(key, other), Navigation::Replace);
        visit.reload();
        assert_eq!((visit.settings().tally, visit.pad()), (String::new(), Pad::default()));
        assert_eq!(visit.offer().unwrap(), "#/race?players=HTH,HHT&tally=6-14,7-13");
        visit.set(key, own);
        assert_eq!(visit.query(), "players=HTH,HHT&tosses=T&tally=6-14,7-13");
        assert_eq!(visit.pad().text, SHEET);
    }
}

#[test]
fn neither_a_typo_nor_the_house_hands_a_tally_to_another_race() {
    let mut visit = RaceTab::to("players=HHH,TTT&tally=9-11");
    visit.type_in(PLAYERS, "HHx,TTT");
    visit.reload();
    visit.set(PLAYERS, "HHT,TTT");
    assert_eq!(visit.query(), "players=HHT,TTT");
    visit.set(PLAYERS, "HHH,TTT");
    for (reply, query) in
        [("HHH,TTT", "players=HHH,TTT&tally=9-11"), ("HHH,THH", "players=HHH,THH")]
    {
        visit.act(RaceAction::ChallengeHouse);
        visit.set(PLAYERS, reply);
        visit.act(RaceAction::LeaveHouse);
        assert_eq!(visit.query(), query);
    }
    visit.follow("#/race?players=HHx,THH&tally=1-9");
    visit.set(PLAYERS, "HHH,THH");
    assert_eq!(visit.query(), "players=HHH,THH&tally=1-9");
}

#[test]
fn a_sheet_in_question_outlasts_a_reload_and_yields_to_a_link_with_other_counts() {
    let mut visit = RaceTab::to("");
    visit.paste("Ours,Theirs\n6,14");
    visit.reload();
    assert_eq!([visit.query(), visit.pad().text], ["players=HTH,HHT", "Ours,Theirs\n6,14"]);
    visit.follow("#/race?tally=1-2,3-4");
    assert_eq!(visit.pad().text, "1-2\n3-4");
}

#[test]
fn results_are_offered_on_a_new_visit_and_outlast_whatever_is_typed_there() {
    const SHEET: &str = "Ann 3 17\nBo 2 18";
    for link in ["#/race?section=class", "#/race?tally=1-9", "#/race?players=HH,TT"] {
        let mut visit = RaceTab::to("");
        visit.paste(SHEET);
        assert_eq!(visit.offer(), None);
        visit.follow(link);
        let offer = visit.offer().unwrap();
        for text in ["D", "Di 3 17", "Di 3 17\nEd 2 18", "Di 3 17\nEd 1 19"] {
            visit.paste(text);
        }
        visit.follow(&offer);
        assert_eq!(visit.pad().text, SHEET, "{link}");
    }
}

#[test]
fn results_that_are_deleted_are_not_kept() {
    let mut visit = RaceTab::to("");
    for text in ["Ann 3 17", "Ann 3 17\nBo 2 18", ""] {
        visit.paste(text);
    }
    assert_eq!((visit.offer(), visit.pad()), (None, Pad::default()));
}

#[test]
fn the_stored_tallies_stay_as_they_are() {
    const STORED: &str = "\
        %01%16%23%2Frace%3Fplayers%3DHTH%2CHHT%046%2D14%01%00%02%02%01%00%01%01%01%01%01%046%2D14";
    let mut visit = RaceTab::to("tally=6-14");
    visit.set(COINS, "own");
    assert_eq!(visit.store.text("penney-arcade.tallies.v1"), STORED);
}

#[test]
fn flips_that_are_cut_and_pasted_back_are_the_same_game() {
    let mut visit = RaceTab::to("players=HHH,TTT");
    visit.tap("HHH");
    visit.set(TOSSES, "");
    visit.set(TOSSES, "HHH");
    assert_eq!(visit.wins(), [1, 0]);
}

#[test]
fn a_win_that_is_deleted_or_typed_over_leaves_the_score() {
    for edits in [&["", "T", "TH", "THH"][..], &["T", "TH", "THH"], &["THH"]] {
        let mut visit = RaceTab::to("players=HHH,THH");
        visit.set(TOSSES, "HHH");
        for text in edits {
            visit.type_in(TOSSES, text);
        }
        assert_eq!(visit.wins(), [0, 1], "{edits:?}");
        visit.press(Step);
        visit.set(TOSSES, "HHH");
        assert_eq!(visit.wins(), [1, 1]);
    }
}

#[test]
fn each_typed_game_counts_once_and_half_typed_flips_not_at_all() {
    let mut visit = RaceTab::to("players=1,12&source=d12");
    for (typed, wins) in [
        ("1", [1, 0]),
        ("12", [0, 1]),
        ("11", [0, 0]),
        ("11 12", [0, 1]),
        ("", [0, 0]),
        ("3 1", [1, 0]),
    ] {
        visit.type_in(TOSSES, typed);
        assert_eq!(visit.wins(), wins, "{typed}");
    }
    visit.reload();
    assert_eq!(visit.wins(), [1, 0]);
}

#[test]
fn the_digits_of_pi_are_turned_up_one_by_one_and_never_scored() {
    let mut visit = RaceTab::to("players=HHH,THH&tosses=pi");
    assert_eq!([false, true].map(|hides| visit.table(hides).unwrap().played), [5, 0]);
    visit.press(Step);
    visit.press(Step);
    visit.reload();
    assert_eq!(visit.game().digits, [3]);
    visit.press(Finish);
    assert_eq!((visit.game().digits, visit.wins()), (vec![3, 1, 4, 1, 5], [0, 0]));
    assert_eq!(visit.settings().unplayed(), visit.settings());
    visit.set(PLAYERS, "HHH,TTT");
    assert_eq!(visit.table(true).unwrap().played, 0);
}

#[test]
fn flips_stay_through_a_change_that_can_use_them() {
    for (key, text) in [(COINS, "shared"), (PLAYERS, "HTH,HHT,HHH"), (SOURCE, "60%")] {
        let mut visit = RaceTab::to("tosses=TTH");
        assert_eq!((visit.set(key, text), visit.game().played), (Navigation::Replace, 3));
    }
}

#[test]
fn flips_that_a_change_cannot_use_come_back_in_three_ways() {
    let ways: [fn(&mut RaceTab); 3] = [RaceTab::back, RaceTab::undo_discard, |visit| {
        visit.reload();
        visit.set(COINS, "shared");
    }];
    for way in ways {
        let mut visit = RaceTab::to("tosses=TTH");
        assert!(matches!(visit.set(COINS, "own"), Navigation::Discard(_)));
        assert_eq!(visit.query(), "players=HTH,HHT&coins=own");
        way(&mut visit);
        assert_eq!(visit.query(), "players=HTH,HHT&tosses=TTH");
    }
}

#[test]
fn a_score_waits_for_its_race_and_a_reset_can_be_undone() {
    let mut visit = RaceTab::to("");
    visit.tap("HHT");
    visit.set(PLAYERS, "TTT,HHT");
    assert_eq!(visit.wins(), [0, 0]);
    visit.set(PLAYERS, "HTH,HHT");
    visit.act(RaceAction::Reset);
    assert_eq!((visit.wins(), visit.game().played), ([0, 0], 0));
    visit.undo_discard();
    assert_eq!((visit.wins(), visit.game().played), ([0, 1], 3));
}

#[test]
fn against_the_house_a_new_pattern_keeps_the_score_but_not_the_flips() {
    let mut visit = RaceTab::to("mode=house&tosses=HH");
    visit.tap("T");
    visit.set(PLAYERS, "TTT,HHT");
    assert_eq!((visit.wins(), visit.game().played), ([0, 1], 0));
}

#[test]
fn the_house_takes_no_bet_on_a_reply_of_another_length() {
    let mut visit = RaceTab::to("players=HHT,H&mode=house&picks=second");
    visit.press(Finish);
    visit.set(TOSSES, "H");
    assert_eq!(visit.wins(), [0, 0]);
}

#[test]
fn the_house_replies_once_and_covers_its_trick_when_the_turns_are_swapped() {
    let mut visit = RaceTab::to("players=HHH,TTT");
    assert_eq!(visit.act(RaceAction::ChallengeHouse), Navigation::Push);
    let best = visit.settings().race.replies().unwrap().best;
    visit.set(PLAYERS, &house_reply(&visit.settings().race, &best).unwrap());
    assert_eq!(visit.query(), "players=HHH,THH&mode=house");
    assert_eq!(house_reply(&visit.settings().race, &best), None);

    visit.act(RaceAction::RevealTrick);
    assert!(visit.session.is_trick_revealed());
    visit.act(RaceAction::SwapTurns);
    assert_eq!((visit.session.is_trick_revealed(), visit.settings().picks), (false, Picks::Second));
    visit.act(RaceAction::LeaveHouse);
    assert_eq!((visit.settings().mode, visit.settings().picks), (Mode::Explore, Picks::First));
}

#[test]
fn what_the_first_release_stored_opens_whole() {
    const STORED: &str = "\
        %FD%90%8B%81%0E%03%F0%E5%EB%AF%02%01%00%00%BD%E0%E2%B6%01%01%00%01%00%FD%90%8B%81%0E%01\
        %00%01%00%01%16%23%2Frace%3Fplayers%3DHTH%2CHHT%02%00%01%01%BD%E0%E2%B6%01%01%01%20%23\
        %2Frace%3Fplayers%3DHTH%2CHHT%26coins%3Down%FD%90%8B%81%0E%00%01%F0%E5%EB%AF%02%16%23\
        %2Frace%3Fplayers%3DHTH%2CHHT%01%01%01%F0%E5%EB%AF%02%00%01%BD%E0%E2%B6%01%21%23%2Fra\
        ce%3Fplayers%3DHTH%2CHHT%26tosses%3DHHT";
    let store = MemoryStore::holding("penney-arcade.race.v1", STORED);
    store.save(
        Lifetime::Tab,
        "penney-arcade.trails.v1",
        "%01%16%23%2Frace%3Fplayers%3DHTH%2CHHT%02%00%01",
    );
    let session = RaceSession::load(&store);
    assert!(session.put_aside.is_some() && session.viewings.iter().count() == 3);
    // This tab's first game is the one at which a win for Red was reset, so that comes back.
    let mut visit = RaceTab::with_store("#/race", store);
    visit.reload();
    assert_eq!((visit.wins(), visit.chips().latest), ([1, 1], vec![0, 1]));
    visit.follow("#/race?coins=own");
    assert_eq!(visit.wins(), [1, 0]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_game_is_counted_once_and_nothing_is_lost(
        query in "players=[HT]{2,3},[HT]{2,3}&ties=draw(&coins=(own|turns))?(&mode=house)?",
        steps in vec(0..10, 40),
    ) {
        let (mut visit, mut ended) = (RaceTab::to(&query), Vec::new());
        for step in steps {
            let before = (visit.query(), visit.entry.game, visit.session.feed(None));
            let (players, tosses) = (visit.entry.draft.text(PLAYERS).to_owned(), visit.entry.draft.text(TOSSES).to_owned());
            match step {
                0 => _ = visit.press(Step),
                1 => _ = visit.press(Finish),
                2 => _ = visit.press(Hundred),
                3 => visit.tap("H"),
                4 => {
                    visit.back();
                    let typo = visit.entry.draft.text(PLAYERS).to_owned();
                    visit.set(PLAYERS, typo.trim_start_matches('x'));
                }
                5 => visit.follow(&format!("#/race?{query}")),
                6 if tosses.len() > 2 => {
                    visit.set(TOSSES, &tosses[..tosses.len() - 1]);
                    visit.set(TOSSES, &tosses);
                    prop_assert_eq!(visit.entry.game, before.1);
                }
                6 | 7 => visit.reload(),
                8 => for text in [format!("x{players}"), format!("H{players}"), players] {
                    visit.type_in(PLAYERS, &text);
                },
                _ => if let Navigation::Discard(_) = visit.act(RaceAction::Reset) {
                    visit.undo_discard();
                } else {
                    visit.entry.game = before.1;
                    visit.entry.draft.set(TOSSES, &tosses);
                    visit.reload();
                },
            }
            if step > 6 {
                prop_assert_eq!((visit.query(), visit.entry.game, visit.session.feed(None)), before);
            }
            if visit.game().ending.is_some() && !ended.contains(&visit.entry.game) {
                ended.push(visit.entry.game);
            }
            prop_assert_eq!(visit.session.score(&visit.settings()).tally.games(), ended.len() as u64);
            let Chips { tally, latest, .. } = visit.chips();
            prop_assert_eq!(latest.into_iter().map(usize::from).collect::<Tally>(), tally);
        }
    }

    #[test]
    fn corrupt_storage_never_stops_play(key in "penney-arcade\\.race\\.v[12]", text in "(%0[0-3]|%[0-9A-F]{2}|[a-z]){0,40}") {
        let mut visit = RaceTab::with_store("#/race", MemoryStore::holding(&key, &text));
        visit.press(Finish);
        prop_assert!(visit.game().ending.is_some());
    }
}

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::games::nim::Hint;
use crate::pages::nim::explain::review::MoveList;
use crate::pages::nim::explain::scene::Scene;
use crate::pages::nim::link::{HEAPS, LAST, MODE, STAKE, TAKE};
use crate::present::document::{Block, Span, answers_in};
use crate::session::testing::{Memory, Tab};
use crate::testing::seeded;

type Visit = Tab<NimSession>;

const RECORD: &str = "penney-arcade.nim.v1";

impl Visit {
    fn to(query: &str) -> Self {
        Self::at(&format!("#/nim?{query}"))
    }

    fn settings(&self) -> NimSettings {
        NimSettings::read(&self.entry.draft).unwrap()
    }

    fn query(&self) -> String {
        self.settings().link().replace("#/nim?", "")
    }

    fn game(&self) -> Game {
        self.session.game(&self.settings()).unwrap()
    }

    fn scene(&self) -> Scene {
        Scene::of(&self.session, NimSettings::read(&self.entry.draft).ok().as_ref(), false)
    }

    fn act(&mut self, action: Action) -> History {
        self.change(|session, entry, generator| session.act(action, entry, generator))
    }

    /// Makes a move, with heaps counted from 1, and lets the computer reply.
    fn take(&mut self, heap: usize, amount: u32) {
        self.act(Action::Touch(Move { heap: heap - 1, amount }));
        self.act(Action::Confirm);
        self.wait();
    }

    fn wait(&mut self) {
        if let Some(skill) = self.session.computer_to_move(&self.settings()) {
            let step = skill.choose(&self.game(), &mut self.generator).unwrap();
            self.act(Action::Reply(step));
        }
    }

    fn solve(&mut self) {
        let step = Hint::of(&self.game()).winning_moves[0];
        self.take(step.heap + 1, step.amount);
        self.act(Action::NextPuzzle);
    }

    fn streak(&self) -> u32 {
        self.session.practice(&self.settings()).streak
    }

    fn report(&self) -> Vec<Block> {
        self.session.purse(&self.settings()).unwrap().report()
    }

    fn purse(&self) -> String {
        let Block::Paragraph(standing) = &self.report()[0] else { panic!() };
        standing.to_string()
    }

    fn balance(&self) -> String {
        answers_in(&self.report())[0].value.to_string()
    }
}

#[test]
fn a_move_is_previewed_before_it_is_made() {
    let (mut visit, step) = (Visit::to(""), Move { heap: 0, amount: 2 });
    visit.act(Action::Touch(step));
    assert_eq!(visit.query(), "heaps=3,4,5");
    assert_eq!(visit.scene().preview, "Take 2 from heap 1, leaving 1?");
    assert_eq!(visit.act(Action::Touch(step)), History::Replace);
    assert_eq!(visit.query(), "heaps=3,4,5&moves=1-2");
    assert!(!visit.scene().can_move);
}

#[test]
fn a_typed_amount_is_made_only_if_it_is_legal() {
    let mut visit = Visit::to("heaps=5000&opponent=human");
    visit.act(Action::Touch(Move { heap: 0, amount: 0 }));
    for text in ["5001", "x", "", "1,200"] {
        visit.act(Action::Type(text.to_owned()));
        assert_eq!(visit.scene().stepper.as_deref(), Some(text));
        visit.act(Action::Confirm);
    }
    assert_eq!(visit.game().position().heaps(), [3_800]);
}

#[test]
fn undo_returns_to_your_own_turn() {
    let mut visit = Visit::to("heaps=5,6&first=opponent");
    visit.wait();
    let after_opening = visit.query();
    assert!(!visit.session.can_undo(Some(&visit.settings())));
    visit.take(1, 1);
    visit.act(Action::Undo);
    assert_eq!(visit.query(), after_opening);
}

#[test]
fn a_setting_changed_in_mid_game_can_be_undone_even_from_an_error() {
    let mut visit = Visit::to("moves=1-2,3-1");
    assert_eq!(visit.set(HEAPS, "3 4 5"), History::Replace);
    assert_eq!(visit.set(HEAPS, "3 4 5 -"), History::Push);
    assert_eq!(visit.set(HEAPS, "3 4 5 --"), History::Replace);
    visit.act(Action::Undo);
    assert_eq!(visit.query(), "heaps=3,4,5&moves=1-2,3-1");
}

#[test]
fn a_game_by_link_allows_one_move_and_no_hints() {
    let mut visit = Visit::to("opponent=link&hints=on&moves=1-1");
    assert_eq!(visit.scene().story, "Player 1 took 1 from heap 1.");
    assert!(!visit.settings().shows_hints() && !visit.session.can_undo(Some(&visit.settings())));
    visit.take(2, 1);
    visit.take(3, 1);
    assert_eq!((visit.game().moves().len(), visit.scene().sends_link), (2, true));
    visit.act(Action::Undo);
    visit.act(Action::Undo);
    assert_eq!((visit.game().moves().len(), visit.scene().can_move), (1, true));
}

#[test]
fn the_review_finds_the_first_mistake_and_plays_on_from_it() {
    let mut visit = Visit::to("heaps=2,3&moves=2-1,1-1,2-2,1-1");
    let list = MoveList::of(&visit.settings(), None, false).unwrap();
    assert_eq!(list.first_mistake, Some(2));
    assert_eq!(MoveList::of(&visit.settings(), None, true).unwrap().summary, None);
    visit.act(Action::Review(list.first_mistake));
    assert_eq!(visit.scene().story, "You took 2 from heap 2: threw away the win.");
    assert_eq!(visit.act(Action::PlayOn), History::Push);
    assert_eq!(visit.query(), "heaps=2,3&moves=2-1,1-1");
    visit.take(2, 1);
    visit.act(Action::Undo);
    assert_eq!(visit.query(), "heaps=2,3&moves=2-1,1-1");
    visit.act(Action::Undo);
    assert_eq!(visit.query(), "heaps=2,3&moves=2-1,1-1,2-2,1-1");

    let hopeless = Visit::to("heaps=1,1&moves=1-1,2-1").settings();
    let summary = MoveList::of(&hopeless, None, false).unwrap().summary.unwrap();
    assert!(summary.contains("lost for you from the start"), "{summary}");
}

#[test]
fn the_record_counts_a_game_once_and_a_rematch_anew() {
    let mut visit = Visit::to("heaps=2");
    visit.take(1, 1);
    visit.act(Action::Undo);
    visit.take(1, 2);
    assert_eq!(visit.session.record().write(), "0,1,0,0,0,0,0");
    assert_eq!(visit.act(Action::Rematch), History::Push);
    visit.take(1, 2);
    assert_eq!(visit.session.record().write(), "1,1,0,0,0,0,0");
}

#[test]
fn the_same_link_is_a_new_game_when_followed_and_the_old_one_when_reloaded() {
    let mut visit = Visit::to("heaps=2");
    visit.take(1, 1);
    visit.follow("#/nim?heaps=2");
    visit.take(1, 2);
    visit.act(Action::Undo);
    visit.reload();
    visit.take(1, 2);
    assert_eq!(visit.store.text(RECORD), "1,1,0,0,0,0,0");
}

#[test]
fn a_game_that_arrives_finished_is_never_counted() {
    let mut visit = Visit::to("heaps=2&moves=1-2");
    visit.act(Action::Undo);
    visit.take(1, 2);
    assert_eq!(visit.session.record(), Record::default());
}

#[test]
fn half_typed_dice_begin_no_game_and_end_none() {
    let mut visit = Visit::to("dice=3xd6&rolled=2,3,6&take=2,3&stake=0.05&first=opponent");
    for typed in ["3xd", "3xd1", "3xd12"] {
        visit.type_in(DICE, typed);
        assert!(!visit.scene().title.contains("win"), "{typed}");
    }
    visit.type_in(DICE, "3xd1");
    visit.reload();
    assert_eq!(visit.scene().title, "A new game");
    assert_eq!(visit.session.computer_to_move(&visit.settings()), None);
    visit.set(DICE, "3xd6");
    assert!(visit.query().contains("rolled=2,3,6"));
    assert_eq!(
        (visit.session.record(), visit.purse().as_str()),
        (Record::default(), "Your purse: $0 after 0 games.")
    );
}

#[test]
fn the_moves_come_back_with_their_setting() {
    let mut visit = Visit::to("moves=1-2,3-1");
    for (key, text) in [
        (MODE, "practice"),
        (LAST, "loses"),
        (LAST, "wins"),
        (MODE, "play"),
        (HEAPS, "3,4,56"),
        (HEAPS, "3,4,5"),
    ] {
        visit.set(key, text);
        visit.reload();
    }
    assert_eq!(visit.query(), "heaps=3,4,5&moves=1-2,3-1");
}

#[test]
fn the_purse_counts_just_the_rolls_that_were_left_unfinished() {
    let mut visit = Visit::to("dice=d4+2&rolled=1&stake=2&take=1,2");
    visit.take(1, 1);
    visit.set(STAKE, "1");
    visit.act(Action::Preset("#/nim?dice=3xd6"));
    assert_eq!(visit.purse(), "Your purse: $0 after 0 games.");
    let left = visit.query();
    visit.follow("#/nim?dice=d4+2&stake=1&take=1,2");
    assert!(visit.purse().ends_with("not counting 1 roll left unfinished."));

    visit.back();
    assert_eq!(visit.query(), left);
    while visit.game().ending().is_none() {
        visit.take(1, 1);
    }
    assert!(visit.purse().ends_with("after 1 game, not counting 1 roll left unfinished."));
}

#[test]
fn the_dice_take_up_their_bet_again_after_another_game() {
    let mut visit = Visit::to("dice=d4&rolled=3&stake=1");
    visit.act(Action::Preset("#/nim?heaps=21&take=1-3"));
    visit.act(Action::Preset("#/nim?dice=3xd6"));
    assert!(visit.query().contains("dice=d4") && visit.query().ends_with("stake=1"));
}

#[test]
fn a_bet_by_link_shows_one_purse_on_both_screens() {
    let mut mine = Visit::to("dice=d4-1&rolled=3&stake=1&opponent=link");
    mine.take(1, 2);
    assert!(mine.scene().story.contains("Send this last link"));
    let mut theirs = Visit::to(&mine.query());
    assert_eq!([mine.purse(), theirs.purse()], ["Player 1’s purse: $1 after 1 game."; 2]);

    theirs.act(Action::NewHeaps);
    assert!(theirs.query().contains("purse=1,0,0") && theirs.scene().sends_link);
    assert_eq!(Visit::to(&theirs.query()).purse(), theirs.purse());
}

#[test]
fn the_purse_pays_once_for_each_roll() {
    // The first player wins on three faces of four, and so stakes 3 against 1.
    let mut visit = Visit::to("dice=d4-1&rolled=3&stake=1");
    visit.take(1, 1);
    assert_eq!(visit.balance(), "-3");
    for replay in [Action::Undo, Action::Rematch] {
        visit.act(replay);
        visit.take(1, 2);
        assert_eq!(visit.balance(), "-3");
    }
    let mut expected = -3;
    for _ in 0..12 {
        visit.act(Action::NewHeaps);
        let size = visit.game().position().largest();
        visit.take(1, size);
        expected += if size == 0 { -3 } else { 1 };
        assert_eq!(visit.balance(), expected.to_string());
    }
}

#[test]
fn a_game_without_a_bet_does_not_use_up_a_roll_of_the_same_heaps() {
    let mut visit = Visit::to("heaps=2&moves=1-2");
    visit.follow("#/nim?dice=d4-1&rolled=3&stake=1");
    visit.take(1, 1);
    assert_eq!(visit.balance(), "-3");
}

#[test]
fn a_streak_grows_with_unaided_answers_and_ends_with_a_miss() {
    let mut visit = Visit::to("mode=practice");
    let mut solve = |peeks: bool| {
        if peeks {
            visit.act(Action::ToggleHints);
            visit.act(Action::ToggleHints);
        }
        visit.solve();
        visit.streak()
    };
    assert_eq!([false, true, false].map(&mut solve), [1, 1, 2]);
    let winning = Hint::of(&visit.game()).winning_moves;
    let heap = (0..3).find(|&heap| !winning.contains(&Move { heap, amount: 1 })).unwrap();
    visit.take(heap + 1, 1);
    assert_eq!((visit.streak(), visit.session.record().best_streak), (0, 2));
}

#[test]
fn enter_leaves_a_result_standing() {
    for query in ["heaps=1", "dice=d4&rolled=1"] {
        let mut visit = Visit::to(query);
        visit.take(1, 1);
        assert_eq!(visit.scene().shortcut("Enter"), None);
    }
}

#[test]
fn a_run_goes_on_through_a_reload_another_game_and_another_rule() {
    let mut visit = Visit::to("mode=practice");
    visit.solve();
    let position = visit.game();
    visit.follow("#/nim?heaps=1,2");
    visit.back();
    visit.reload();
    visit.set(TAKE, "1-3");
    assert_eq!(visit.streak(), 0);
    visit.set(TAKE, "any");
    assert_eq!((visit.streak(), visit.game()), (1, position));
}

#[test]
fn the_link_that_you_sent_is_not_yours_to_answer() {
    let detours: [fn(&mut Visit); 5] = [
        Visit::reload,
        |visit| visit.follow(&visit.entry.draft.link()),
        |visit| _ = [Action::NewHeaps, Action::Undo].map(|action| visit.act(action)),
        |visit| {
            _ = [Action::Review(Some(0)), Action::PlayOn, Action::Review(None)]
                .map(|action| visit.act(action));
        },
        |visit| {
            visit.act(Action::Preset("#/nim?heaps=1,3,5,7"));
            visit.back();
        },
    ];
    for detour in detours {
        let mut visit = Visit::to("opponent=link");
        visit.take(1, 1);
        detour(&mut visit);
        assert_eq!(visit.scene().title, "Send the link to Player 2");
        visit.follow("#/nim?opponent=link&moves=1-1,2-1");
        assert!(visit.scene().can_move);
    }
}

#[test]
fn what_the_first_release_stored_opens_whole() {
    let sent = "#/nim?heaps=3,4,5&opponent=link&moves=1-1";
    let visit = Visit::with_store(sent, Memory::holding("penney-arcade.nim-sent.v1", sent));
    assert_eq!(visit.scene().title, "Send the link to Player 2");

    let mut visit = Visit::with_store("#/nim?heaps=1", Memory::holding(RECORD, "1,2,3,4,5,6,7"));
    visit.take(1, 1);
    assert_eq!(visit.store.text(RECORD), "2,2,3,4,5,6,7");
}

#[test]
fn the_stored_format_stays_as_it_is() {
    const STORED: &str = "\
        %AC%AF%A6%A8%08%03%F0%E5%EB%AF%02%00%F0%E5%EB%AF%02%9B%C8%80%D3%0E%01%9B%C8%80%D3%0E%AC\
        %AF%A6%A8%08%00%AC%AF%A6%A8%08%01%AC%AF%A6%A8%08%01%17%23%2Fnim%3Fdice%3Dd4%2D1%26sta\
        ke%3D1%01%17%23%2Fnim%3Fdice%3Dd4%2D1%26stake%3D1%01%00%00%00%01%F0%E5%EB%AF%02%01%01\
        %2A%23%2Fnim%3Fdice%3Dd4%2D1%26rolled%3D3%26stake%3D1%26moves%3D1%2D2%9B%C8%80%D3%0E%00\
        %00%01%0C%23%2Fnim%3Fheaps%3D%CE%F7%A2%BC%D2%87%AC%EC%16%01%00%00%01%00%01%01%06%01%CE\
        %F7%A2%BC%D2%87%AC%EC%16%00%00";
    let store = Memory::holding("penney-arcade.nim-play.v1", STORED);
    NimSession::load(&store).update(&store, |_| ());
    assert_eq!(store.text("penney-arcade.nim-play.v1"), STORED);
    let visit = Visit::with_store("#/nim?dice=d4-1&rolled=3&stake=1", store);
    assert_eq!(visit.purse(), "Your purse: $1 after 1 game, not counting 1 roll left unfinished.");
}

#[test]
fn a_puzzle_links_to_its_own_heaps_and_rules() {
    let visit = Visit::to("mode=practice&last=loses");
    let offer = visit.session.practice(&visit.settings()).link(&visit.settings().rules);
    let Span::Link { link, .. } = &offer.0[0] else { panic!() };
    assert_eq!(NimSettings::read(&Draft::parse(link)).unwrap().game, Some(visit.game()));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_game_is_counted_once_and_nothing_is_lost(
        query in "(heaps=[0-3],[0-4]|dice=2xd3&stake=1)(&last=loses)?(&take=2,3)?(&opponent=(easy|human|link))?",
        steps in vec(0..20usize, 50),
    ) {
        let (mut visit, mut ended) = (Visit::to(&query), Vec::new());
        for step in steps {
            let (before, Scene { choices, tools, .. }) = (visit.settings(), visit.scene());
            let state = |visit: &Visit| (visit.query(), visit.session.purse(&visit.settings()), visit.session.has_moved(&visit.settings()));
            let (was, take) = (state(&visit), visit.entry.draft.text(TAKE).to_owned());
            match step {
                ..6 if let Some(action) = choices.into_iter().chain(tools).nth(step).and_then(|button| button.action) => _ = visit.act(action),
                ..14 => _ = visit.act(Action::Confirm),
                14 => _ = visit.set(MODE, if before.mode == Mode::Play { "practice" } else { "play" }),
                15 => visit.back(),
                16 => visit.follow(&format!("#/nim?{query}")),
                17 => visit.reload(),
                _ => {
                    for typed in ["x", "9", &take] {
                        visit.type_in(TAKE, typed);
                    }
                    visit.leave_field();
                }
            }
            if step > 16 {
                prop_assert_eq!(state(&visit), was);
            }
            visit.wait();
            prop_assert!(!visit.scene().title.is_empty(), "{}", visit.query());

            let was_played = last_own_move(&visit.settings()).is_some();
            let NimSettings { game, opponent, .. } = visit.settings();
            let is_over = was_played && game.is_some_and(|game| game.ending().is_some());
            if is_over && opponent.skill().is_some() && !ended.contains(&visit.entry.game) {
                ended.push(visit.entry.game);
            }
            let counts = visit.session.record().write();
            let counted: usize = counts.split(',').take(6).map(|count| count.parse::<usize>().unwrap()).sum();
            prop_assert_eq!(counted, ended.len());
        }
    }

    #[test]
    fn corrupt_storage_never_stops_play(
        key in "penney-arcade\\.nim(-play|-sent)?\\.v1",
        text in "(%0[0-3]|%[0-9A-F]{2}|[a-z,]){0,40}",
    ) {
        let mut visit = Visit::with_store("#/nim?heaps=2", Memory::holding(&key, &text));
        visit.take(1, 2);
        prop_assert_eq!(visit.scene().title, "You win");
    }
}

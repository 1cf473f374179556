use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::chance::generator;
use crate::games::nim::Hint;
use crate::link::Key;
use crate::pages::nim::explain::review::MoveList;
use crate::pages::nim::explain::scene::Scene;
use crate::pages::nim::link::HEAPS;
use crate::present::document::{Span, answers_in};
use crate::testing::seeded;

/// A visitor, with the page's link and session.
struct Visit {
    session: NimSession,
    draft: Draft,
    generator: Generator,
}

impl Visit {
    fn to(query: &str) -> Self {
        let draft = Draft::parse(&format!("#/nim?{query}"));
        let mut visit = Self { session: NimSession::default(), draft, generator: generator(1, 0) };
        visit.session.open(&visit.draft, 7, "");
        visit.act(Action::Roll);
        visit
    }

    fn settings(&self) -> NimSettings {
        NimSettings::read(&self.draft).unwrap()
    }

    fn query(&self) -> String {
        self.settings().link().replace("#/nim?", "")
    }

    fn game(&self) -> Game {
        self.session.game(&self.settings()).unwrap()
    }

    fn scene(&self) -> Scene {
        Scene::of(&self.session, NimSettings::read(&self.draft).ok().as_ref(), false)
    }

    fn act(&mut self, action: Action) -> History {
        self.session.act(action, &mut self.draft, &mut self.generator)
    }

    fn set(&mut self, key: Key, text: &str) -> History {
        self.act(Action::Set(key, text.to_owned()))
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

    fn balance(&self) -> String {
        answers_in(&self.session.scores.purse(&self.settings()).unwrap().report())[0]
            .value
            .to_string()
    }
}

#[test]
fn a_move_is_previewed_before_it_is_made() {
    let (mut visit, step) = (Visit::to(""), Move { heap: 0, amount: 2 });
    visit.act(Action::Touch(step));
    assert_eq!(visit.query(), "heaps=3,4,5");
    assert_eq!(visit.scene().preview, "Take 2 from heap 1, leaving 1?");
    assert_eq!(visit.act(Action::Touch(step)), History::SameGame);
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
    assert_eq!(visit.set(HEAPS, "3 4 5"), History::SameGame);
    assert_eq!(visit.set(HEAPS, "3 4 5 -"), History::NewGame);
    assert_eq!(visit.set(HEAPS, "3 4 5 --"), History::SameGame);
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
    assert_eq!(visit.act(Action::PlayOn), History::NewGame);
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
    assert_eq!(visit.session.scores.record.write(), "0,1,0,0,0,0,0");
    assert_eq!(visit.act(Action::Rematch), History::NewGame);
    visit.take(1, 2);
    assert_eq!(visit.session.scores.record.write(), "1,1,0,0,0,0,0");
}

#[test]
fn the_purse_counts_a_roll_that_is_left_unfinished() {
    let says_unfinished = |visit: &Visit| {
        let report = visit.session.scores.purse(&visit.settings()).unwrap().report();
        format!("{report:?}").contains("not counting 1 roll left unfinished")
    };
    for (taken, is_counted) in [(2, false), (0, true)] {
        let mut visit = Visit::to("dice=d4&rolled=3&stake=1&take=1,2,3,4&last=loses");
        if taken > 0 {
            visit.take(1, taken);
        }
        visit.act(Action::NewHeaps);
        assert_eq!(says_unfinished(&visit), is_counted);
    }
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
fn a_streak_grows_with_unaided_answers_and_ends_with_a_miss() {
    let mut visit = Visit::to("mode=practice");
    let mut solve = |peeks: bool| {
        if peeks {
            visit.act(Action::ToggleHints);
            visit.act(Action::ToggleHints);
        }
        let step = Hint::of(&visit.game()).winning_moves[0];
        visit.take(step.heap + 1, step.amount);
        visit.act(Action::NextPuzzle);
        visit.session.practice.streak
    };
    assert_eq!([false, true, false].map(&mut solve), [1, 1, 2]);
    let winning = Hint::of(&visit.game()).winning_moves;
    let heap = (0..3).find(|&heap| !winning.contains(&Move { heap, amount: 1 })).unwrap();
    visit.take(heap + 1, 1);
    assert_eq!((visit.session.practice.streak, visit.session.scores.record.best_streak), (0, 2));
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
fn a_game_without_a_bet_does_not_use_up_a_roll_of_the_same_heaps() {
    let mut visit = Visit::to("heaps=2&moves=1-2");
    visit.draft = Draft::parse("#/nim?dice=d4-1&rolled=3&stake=1");
    visit.session.open(&visit.draft, 7, "");
    visit.take(1, 1);
    assert_eq!(visit.balance(), "-3");
}

#[test]
fn the_link_that_you_sent_is_not_yours_to_answer() {
    let mut visit = Visit::to("opponent=link");
    assert_eq!(visit.session.sent_link(&visit.draft), None);
    visit.take(1, 1);
    let sent = visit.session.sent_link(&visit.draft).unwrap();
    visit.session.open(&visit.draft, 7, &sent);
    assert_eq!(visit.scene().title, "Send the link to Player 2");
    visit.session.open(&Draft::parse("#/nim?opponent=link&moves=1-1,2-1"), 7, &sent);
    assert!(!visit.session.has_moved);
}

#[test]
fn a_puzzle_links_to_its_own_heaps_and_rules() {
    let visit = Visit::to("mode=practice&last=loses");
    let offer = visit.session.practice.link(&visit.settings().rules);
    let Span::Link { link, .. } = &offer.0[0] else { panic!() };
    assert_eq!(NimSettings::read(&Draft::parse(link)).unwrap().game, Some(visit.game()));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn whatever_is_pressed_the_link_stays_sound(
        query in "(heaps=[0-3],[0-9]{1,2}|dice=2xd3&stake=1)(&last=loses)?(&take=2,3)?(&opponent=(human|link))?",
        presses in vec(0..12usize, 30),
    ) {
        let mut visit = Visit::to(&query);
        for press in presses {
            let Scene { choices, tools, .. } = visit.scene();
            let button = choices.into_iter().chain(tools).nth(press).and_then(|button| button.action);
            visit.act(button.unwrap_or(match press {
                10 => Action::Set(MODE, "practice".to_owned()),
                11 => Action::Set(MODE, "play".to_owned()),
                _ => Action::Confirm,
            }));
            visit.wait();
            prop_assert!(!visit.scene().title.is_empty(), "{}", visit.draft.link());
        }
    }
}

//! The record counts each game once, and a purse pays once, on the terms of its roll.

use super::*;

#[test]
fn the_record_counts_a_game_once_and_a_rematch_anew() {
    let mut visit = NimTab::to("heaps=2");
    visit.take(1, 1);
    visit.act(Action::Undo);
    visit.take(1, 2);
    assert_eq!(visit.session.record().encode(), "0,1,0,0,0,0,0");
    assert_eq!(visit.act(Action::Rematch), Navigation::Push);
    visit.take(1, 2);
    assert_eq!(visit.session.record().encode(), "1,1,0,0,0,0,0");
}

#[test]
fn the_same_link_is_a_new_game_when_followed_and_the_old_one_when_reloaded() {
    let mut visit = NimTab::to("heaps=2");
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
    let mut visit = NimTab::to("heaps=2&moves=1-2");
    visit.act(Action::Undo);
    visit.take(1, 2);
    assert_eq!(visit.session.record(), Record::default());
}

#[test]
fn half_typed_dice_begin_no_game_and_end_none() {
    let mut visit = NimTab::to("dice=3xd6&rolled=2,3,6&take=2,3&stake=0.05&first=opponent");
    for typed in ["3xd", "3xd1", "3xd12"] {
        visit.type_in(DICE, typed);
        assert!(!visit.model().title.contains("win"), "{typed}");
    }
    visit.type_in(DICE, "3xd1");
    visit.reload();
    assert_eq!(visit.model().title, "A new game");
    assert!(!visit.session.is_computers_turn(&visit.settings()));
    visit.set(DICE, "3xd6");
    assert!(visit.query().contains("rolled=2,3,6"));
    assert_eq!(
        (visit.session.record(), visit.purse().as_str()),
        (Record::default(), "Your purse: $0 after 0 games.")
    );
}

#[test]
fn the_purse_counts_just_the_rolls_that_were_left_unfinished() {
    let mut visit = NimTab::to("dice=d4+2&rolled=1&stake=2&take=1,2");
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
    let mut visit = NimTab::to("dice=d4&rolled=3&stake=1");
    visit.act(Action::Preset("#/nim?heaps=21&take=1-3"));
    visit.act(Action::Preset("#/nim?dice=3xd6"));
    assert!(visit.query().contains("dice=d4") && visit.query().ends_with("stake=1"));
}

#[test]
fn a_bet_by_link_shows_one_purse_on_both_screens() {
    let mut mine = NimTab::to("dice=d4-1&rolled=3&stake=1&opponent=link");
    mine.take(1, 2);
    assert!(mine.story().contains("Send this last link"));
    let mut theirs = NimTab::to(&mine.query());
    assert_eq!([mine.purse(), theirs.purse()], ["Player 1’s purse: $1 after 1 game."; 2]);

    theirs.act(Action::NewHeaps);
    assert!(theirs.query().contains("purse=1,0,0") && theirs.model().to_send == Some(ToSend::Turn));
    assert_eq!(NimTab::to(&theirs.query()).purse(), theirs.purse());
}

#[test]
fn the_purse_pays_once_for_each_roll() {
    // The first player wins on three faces of four, and so stakes 3 against 1.
    let mut visit = NimTab::to("dice=d4-1&rolled=3&stake=1");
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
    let mut visit = NimTab::to("heaps=2&moves=1-2");
    visit.follow("#/nim?dice=d4-1&rolled=3&stake=1");
    visit.take(1, 1);
    assert_eq!(visit.balance(), "-3");
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn each_game_is_counted_once_and_nothing_is_lost(
        query in "(heaps=[0-3],[0-4]|dice=2xd3&stake=1)(&last=loses)?(&take=2,3)?(&opponent=(easy|human|link))?",
        steps in vec(0..20usize, 50),
    ) {
        let (mut visit, mut ended) = (NimTab::to(&query), Vec::new());
        for step in steps {
            let (before, ViewModel { choices, tools, extras, .. }) = (visit.settings(), visit.model());
            let state = |visit: &NimTab| (visit.query(), visit.session.purse(&visit.settings()), visit.session.has_moved(&visit.settings()));
            let (was, take) = (state(&visit), visit.entry.draft.text(TAKE).to_owned());
            match step {
                ..8 if let Some(action) = choices.into_iter().chain(tools).chain(extras).nth(step).and_then(|button| button.action).filter(|action| !matches!(action, Action::Open(_))) => _ = visit.act(action),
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
            prop_assert!(!visit.model().title.is_empty(), "{}", visit.query());

            let was_played = last_own_move(&visit.settings()).is_some();
            let NimSettings { game, opponent, .. } = visit.settings();
            let is_over = was_played && game.is_some_and(|game| game.ending().is_some());
            if is_over && opponent.skill().is_some() && !ended.contains(&visit.entry.game) {
                ended.push(visit.entry.game);
            }
            let counts = visit.session.record().encode();
            let counted: usize = counts.split(',').take(6).map(|count| count.parse::<usize>().unwrap()).sum();
            prop_assert_eq!(counted, ended.len());
        }
    }
}

/// The first player wins on three faces of four, and so stakes 3 against 1.
const BET: &str = "dice=d4-1&rolled=3&stake=1";

#[test]
fn a_purse_outlasts_its_tab_and_two_tabs_share_it() {
    let mut first = NimTab::to(BET);
    let mut second = first.new_tab("#/nim?dice=d4-1&rolled=4&stake=1");
    first.take(1, 2);
    second.take(1, 3);
    first.act(Action::NewHeaps);
    let later = second.new_tab("#/nim?dice=d4-1&rolled=3&stake=1&moves=1-2");
    assert_eq!(later.session.record().encode(), "2,0,0,0,0,0,0");
    assert_eq!(second.purse(), "Your purse: $2 after 2 games.");
    assert_eq!(later.purse(), first.purse().replace('.', ", not counting 1 roll left unfinished."));
}

#[test]
fn one_roll_in_two_tabs_pays_once() {
    let mut first = NimTab::to(BET);
    let mut second = first.new_tab(&first.link());
    assert_eq!(second.purse(), "Your purse: $0 after 0 games.");
    first.take(1, 2);
    second.take(1, 2);
    assert_eq!(second.purse(), "Your purse: $1 after 1 game.");
}

#[test]
fn nothing_that_is_chosen_after_the_roll_is_paid_for() {
    let changes: [fn(&mut NimTab); 7] = [
        |visit| _ = visit.set(FIRST, "opponent"),
        |visit| _ = visit.set(OPPONENT, "easy"),
        |visit| _ = visit.set(OPPONENT, "human"),
        |visit| _ = visit.set(STAKE, "100"),
        |visit| _ = visit.set(LAST, "loses"),
        |visit| _ = visit.set(TAKE, "1,2"),
        |visit| visit.follow(&format!("#/nim?{BET}&first=opponent")),
    ];
    let finish = |visit: &mut NimTab| {
        visit.wait();
        while visit.game().ending().is_none() {
            visit.take(1, 1);
        }
        visit.purse()
    };
    for change in changes {
        let mut visit = NimTab::to(BET);
        change(&mut visit);
        let unpaid = finish(&mut visit);
        assert!(unpaid.contains("$0 after 0 games") && unpaid.ends_with("not pay."), "{unpaid}");
        visit.press("Roll again");
        let paid = finish(&mut visit);
        assert!(paid.contains("after 1 game") && !paid.contains("not pay"), "{paid}");
    }
}

#[test]
fn a_roll_pays_again_once_its_own_terms_are_back() {
    let mut visit = NimTab::to(BET);
    visit.set(OPPONENT, "easy");
    assert!(visit.purse().contains("1 roll left unfinished"));
    visit.set(OPPONENT, "perfect");
    visit.take(1, 2);
    assert_eq!(visit.purse(), "Your purse: $1 after 1 game.");
}

#[test]
fn a_bet_by_link_has_a_roll_of_its_own() {
    let mut visit = NimTab::to("dice=d1000&rolled=7&stake=1");
    visit.set(OPPONENT, "link");
    assert_ne!(visit.game().start().heaps(), [7]);
    visit.set(OPPONENT, "perfect");
    assert_eq!(visit.query(), "heaps=7&dice=d1000&rolled=7&stake=1");
}

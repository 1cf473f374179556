//! Moves, hints, undoing, the ending, the review and play by link, in the game that the link holds.

use super::*;

#[test]
fn a_move_is_previewed_before_it_is_made() {
    let (mut visit, step) = (NimTab::to(""), Move { heap: 0, amount: 2 });
    visit.act(Action::Touch(step));
    assert_eq!(visit.query(), "heaps=3,4,5");
    assert_eq!(visit.model().preview, "Take 2 from heap 1, leaving 1?");
    assert_eq!(visit.act(Action::Touch(step)), Navigation::Replace);
    assert_eq!(visit.query(), "heaps=3,4,5&moves=1-2");
    assert!(!visit.model().can_move);
}

#[test]
fn a_typed_amount_is_made_only_if_it_is_legal() {
    let mut visit = NimTab::to("heaps=5000&opponent=human");
    visit.act(Action::Touch(Move { heap: 0, amount: 0 }));
    for text in ["5001", "x", "", "1,200"] {
        visit.act(Action::Type(text.to_owned()));
        assert_eq!(visit.model().stepper.as_deref(), Some(text));
        visit.act(Action::Confirm);
    }
    assert_eq!(visit.game().position().heaps(), [3_800]);
}

#[test]
fn undo_returns_to_your_own_turn() {
    let mut visit = NimTab::to("heaps=5,6&first=opponent");
    visit.wait();
    let after_opening = visit.query();
    assert!(!visit.session.can_undo(Some(&visit.settings())));
    visit.take(1, 1);
    visit.act(Action::Undo);
    assert_eq!(visit.query(), after_opening);
}

#[test]
fn a_setting_changed_in_mid_game_can_be_undone_even_from_an_error() {
    let mut visit = NimTab::to("moves=1-2,3-1");
    assert_eq!(visit.set(HEAPS, "3 4 5"), Navigation::Replace);
    assert_eq!(visit.set(HEAPS, "3 4 5 -"), Navigation::Push);
    assert_eq!(visit.set(HEAPS, "3 4 5 --"), Navigation::Replace);
    visit.act(Action::Undo);
    assert_eq!(visit.query(), "heaps=3,4,5&moves=1-2,3-1");
}

#[test]
fn a_game_by_link_allows_one_move_and_no_hints() {
    let mut visit = NimTab::to("opponent=link&hints=on&moves=1-1");
    assert_eq!(visit.model().title, "Your move, Player 2");
    assert!(!visit.settings().shows_hints() && !visit.session.can_undo(Some(&visit.settings())));
    visit.take(2, 1);
    visit.take(3, 1);
    assert_eq!((visit.game().moves().len(), visit.model().to_send), (2, Some(ToSend::Turn)));
    assert!(visit.model().tools.is_empty());
    visit.press("Undo");
    visit.act(Action::Undo);
    assert_eq!((visit.game().moves().len(), visit.model().can_move), (1, true));
}

#[test]
fn the_review_finds_the_first_mistake_and_plays_on_from_it() {
    let mut visit = NimTab::to("heaps=2,3&moves=2-1,1-1,2-2,1-1");
    assert_eq!(MoveList::of(&visit.settings(), None, true).unwrap().summary, None);
    visit.press("Review");
    assert_eq!(
        visit.story(),
        "You took 2 from heap 2: threw away the win. After it, just one heap is left. Taking 1 from heap 2 wins."
    );
    assert_eq!(visit.act(Action::PlayOn(2)), Navigation::Push);
    assert_eq!(visit.query(), "heaps=2,3&moves=2-1,1-1");
    visit.take(2, 1);
    visit.act(Action::Undo);
    assert_eq!(visit.query(), "heaps=2,3&moves=2-1,1-1");
    visit.act(Action::Undo);
    assert_eq!(visit.query(), "heaps=2,3&moves=2-1,1-1,2-2,1-1");

    let hopeless = NimTab::to("heaps=1,1&moves=1-1,2-1").settings();
    let summary = MoveList::of(&hopeless, None, false).unwrap().summary.unwrap();
    assert!(summary.contains("lost for you from the start"), "{summary}");
}

#[test]
fn the_moves_come_back_with_their_setting() {
    let mut visit = NimTab::to("moves=1-2,3-1");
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
fn enter_leaves_a_result_standing() {
    for query in ["heaps=1", "dice=d4&rolled=1"] {
        let mut visit = NimTab::to(query);
        visit.take(1, 1);
        assert_eq!(visit.model().shortcut("Enter"), None);
    }
}

#[test]
fn the_link_that_you_sent_is_not_yours_to_answer() {
    let detours: [fn(&mut NimTab); 5] = [
        NimTab::reload,
        |visit| visit.follow(&visit.entry.draft.link()),
        |visit| _ = [Action::NewHeaps, Action::Undo].map(|action| visit.act(action)),
        |visit| {
            _ = [Action::Review(Some(0)), Action::PlayOn(0), Action::Review(None)]
                .map(|action| visit.act(action));
        },
        |visit| {
            visit.act(Action::Preset("#/nim?heaps=1,3,5,7"));
            visit.back();
        },
    ];
    for detour in detours {
        let mut visit = NimTab::to("opponent=link");
        visit.take(1, 1);
        detour(&mut visit);
        assert_eq!(visit.model().title, "Send the link to Player 2");
        visit.follow("#/nim?opponent=link&moves=1-1,2-1");
        assert!(visit.model().can_move);
    }
}

#[test]
fn a_hint_comes_in_stages_and_is_gone_after_a_move() {
    let mut visit = NimTab::to("opponent=human");
    let names = |visit: &NimTab| {
        visit.model().hint.answers().filter_map(|answer| answer.name.clone()).count()
    };
    let mut shown = Vec::new();
    for label in ["Hint", "Next hint", "Next hint", "Next hint"] {
        visit.press(label);
        let heap = &visit.model().heaps[0];
        let Spot::Counter(last) = heap.places.as_ref().unwrap()[2] else { panic!() };
        shown.push((names(&visit), heap.is_pointed, last.group.is_some(), last.is_advised));
    }
    assert_eq!(
        shown,
        [
            (1, false, false, false),
            (1, true, false, false),
            (1, true, true, false),
            (2, true, true, true)
        ]
    );
    visit.press("Pick that move");
    assert_eq!(visit.model().heaps[0].count, "3 → 1 left");
    visit.press("Take 2 from heap 1");
    assert_eq!(visit.model().hint, Text::default());
}

#[test]
fn fibonacci_nim_is_picked_with_one_heap_and_says_how_much_may_be_taken() {
    let mut visit = NimTab::to("opponent=human&moves=1-1");
    visit.set(TAKE, "double");
    visit.take(1, 3);
    assert!(visit.story().contains("may take up to 6"), "{}", visit.story());
    visit.act(Action::Undo);
    visit.act(Action::Undo);
    assert_eq!(visit.query(), "heaps=3,4,5&opponent=human&moves=1-1");
}

#[test]
fn the_first_move_speaks_of_counters_only_where_some_are_drawn() {
    let ones = |heaps| vec!["1"; heaps].join(",");
    for (heaps, are_drawn) in
        [("30,31".into(), true), ("31".into(), false), (ones(12), true), (ones(13), false)]
    {
        let visit = NimTab::to(&format!("heaps={heaps}"));
        assert_eq!(visit.model().heaps.iter().any(|heap| heap.places.is_some()), are_drawn);
        assert_eq!(visit.story().contains("Tap a counter"), are_drawn, "{heaps}");
    }
}

fn labels(visit: &NimTab) -> Vec<String> {
    visit.model().choices.into_iter().map(|button| button.label).collect()
}

#[test]
fn a_loss_says_where_it_turned_and_offers_three_ways_on() {
    const LOST: &str = "heaps=2,3&moves=2-1,1-1,2-2,1-1";
    let mut visit = NimTab::to(LOST);
    assert!(
        visit
            .story()
            .ends_with("turned on move 3, when you took 2 from heap 2 with 1, 2 on the table.")
    );
    assert_eq!(
        labels(&visit),
        ["Try that position again", "Learn: Make them equal", "Play the medium opponent"]
    );
    for (label, query) in labels(&visit).iter().zip([
        "heaps=2,3&moves=2-1,1-1",
        "mode=learn&level=3",
        "heaps=2,3&opponent=medium",
    ]) {
        visit.press(label);
        assert_eq!(visit.query(), query);
        visit.back();
        assert_eq!(visit.query(), LOST);
    }
}

#[test]
fn the_turning_point_is_the_last_chance_that_was_missed() {
    let visit = NimTab::to("heaps=5&opponent=easy&moves=1-1,1-1,1-1,1-2");
    assert!(visit.story().contains("turned on move 3"), "{}", visit.story());
}

#[test]
fn a_lost_start_is_owned_up_to_only_afterwards() {
    let mut visit = NimTab::to("heaps=1,1");
    assert!(!visit.story().contains("lost"));
    visit.take(1, 1);
    assert!(visit.story().ends_with("this start is lost for you."), "{}", visit.story());
    visit.press("Let the computer start");
    assert_eq!(visit.query(), "heaps=1,1&first=opponent");
}

#[test]
fn hidden_answers_keep_the_turning_point_back() {
    let visit = NimTab::to("heaps=2&moves=1-1,1-1");
    let model = ViewModel::of(&visit.session, Some(&visit.settings()), true);
    assert!(visit.story().contains("turned") && !model.story.to_string().contains("turned"));
    assert_eq!(model.choices[0].action, Some(Action::Reveal));
}

#[test]
fn a_win_is_celebrated_and_its_challenge_holds_only_the_start() {
    let mut visit = NimTab::to("dice=d4&rolled=3&stake=1&take=1-3&opponent=easy&hints=on");
    visit.take(1, 3);
    assert!(
        visit.model().phase == Phase::Triumph
            && visit.story().starts_with("You beat the easy player from 3.")
    );
    visit.press("Challenge a friend");
    let link = "#/nim?heaps=3&take=1-3&opponent=easy".to_owned();
    assert_eq!(visit.model().to_send, Some(ToSend::Challenge(link)));
}

#[test]
fn the_review_opens_on_the_first_slip_by_a_person() {
    for (query, title) in [
        ("heaps=5&opponent=easy&moves=1-1,1-1,1-1,1-2", "Move 1 of 4"),
        ("heaps=5&opponent=easy&first=opponent&moves=1-1,1-1,1-1,1-2", "Move 2 of 4"),
        ("heaps=5&opponent=human&moves=1-1,1-1,1-1,1-2", "Move 1 of 4"),
    ] {
        let mut visit = NimTab::to(query);
        visit.press("Review");
        assert_eq!(visit.model().title, title);
    }
}

#[test]
fn a_second_try_says_that_the_record_keeps_the_first() {
    for (first, second, record) in [(1, 2, "0,1,0,0,0,0,0"), (2, 1, "1,0,0,0,0,0,0")] {
        let mut visit = NimTab::to("heaps=2");
        visit.take(1, first);
        assert!(!visit.story().contains("second try"));
        visit.act(Action::PlayOn(0));
        visit.take(1, second);
        visit.reload();
        let story = visit.story();
        assert!(story.contains("second try") && !story.contains("Every move"), "{story}");
        assert_eq!(visit.session.record().encode(), record);
    }
}

#[test]
fn the_lesson_after_a_loss_is_a_game_to_play_even_once_it_is_cleared() {
    let mut visit = NimTab::to("level=1");
    visit.follow_hints();
    visit.follow("#/nim?heaps=2&moves=1-1,1-1");
    visit.press("Learn: One heap");
    assert!(visit.model().can_move && visit.model().tally == "Cleared ✓");
}

#[test]
fn your_own_link_is_not_yours_to_answer_in_any_tab() {
    let mut mine = NimTab::to("opponent=link");
    mine.take(1, 1);
    let first = mine.link();
    mine.follow(&format!("{first},2-1"));
    mine.take(3, 1);
    for link in [mine.link(), first, mine.link() + "&hints=on"] {
        let mut tab = mine.new_tab(&link);
        tab.reload();
        assert_eq!(tab.model().title, "Send the link to Player 2");
        assert!(!tab.model().can_move && NimTab::at(&link).model().can_move);
    }
}

#[test]
fn two_who_share_a_browser_can_say_so() {
    let mut first = NimTab::to("opponent=link");
    first.take(1, 1);
    assert!(!first.offers("I am Player 2"));
    let mut second = first.new_tab(&first.link());
    second.press("I am Player 2");
    second.reload();
    assert_eq!(second.model().title, "Your move, Player 2");
    second.take(2, 1);
    assert_eq!(second.model().title, "Send the link to Player 1");
}

#[test]
fn a_move_that_was_taken_back_was_never_sent() {
    let mut visit = NimTab::to("opponent=link");
    visit.take(1, 1);
    let link = visit.link();
    visit.press("Undo");
    assert!(visit.new_tab(&link).model().can_move);
}

#[test]
fn a_friend_may_open_the_next_game_as_you_opened_the_last() {
    let mut visit = NimTab::to("heaps=2&opponent=link");
    visit.take(1, 1);
    let opening = visit.link();
    visit.follow(&format!("{opening},1-1"));
    assert!(visit.new_tab(&opening).model().can_move);
}

#[test]
fn the_only_link_on_offer_holds_your_move() {
    let mut visit = NimTab::to("heaps=2,1&opponent=link");
    for (heap, reply) in [(1, ",2-1"), (1, "")] {
        assert!(!visit.offers("Challenge a friend"));
        visit.take(heap, 1);
        visit.act(Action::Challenge);
        assert!(!visit.offers("Challenge a friend"));
        assert_eq!(visit.model().to_send, Some(ToSend::Turn));
        visit.follow(&(visit.link() + reply));
    }
}

#[test]
fn only_the_winner_gets_the_star() {
    for (last, phases) in
        [("wins", [Phase::Triumph, Phase::Over]), ("loses", [Phase::Over, Phase::Triumph])]
    {
        let mut mine = NimTab::to(&format!("heaps=1&opponent=link&last={last}"));
        mine.take(1, 1);
        let theirs = NimTab::at(&mine.link());
        assert_eq!([mine.model().phase, theirs.model().phase], phases);
        assert_eq!(mine.new_tab(&mine.link()).model().phase, phases[0]);
    }
}

#[test]
fn a_new_set_up_keeps_the_sides_even_by_way_of_an_error() {
    let mut visit = NimTab::to("opponent=link&moves=1-1");
    for heaps in ["7,x", "7,8"] {
        visit.set(HEAPS, heaps);
    }
    visit.act(Action::Start);
    assert_eq!(visit.model().title, "Send the link to Player 1");
    assert!(!visit.new_tab(&visit.link()).model().can_move);
}

#[test]
fn the_players_keep_their_sides_unless_they_swap() {
    let (first, second) = ("Your move, Player 1", "Send the link to Player 1");
    for (action, titles) in [
        (Action::Rematch, [first, second]),
        (Action::NewHeaps, [first, second]),
        (Action::Preset("#/nim?heaps=1,3,5,7"), [first, second]),
        (Action::SwapSides, [second, first]),
    ] {
        let mut mine = NimTab::to("heaps=1&opponent=link");
        mine.take(1, 1);
        let theirs = NimTab::at(&mine.link());
        for (mut visit, title) in [mine, theirs].into_iter().zip(titles) {
            assert!(visit.offers("Swap sides"));
            visit.act(action.clone());
            assert_eq!(visit.model().title, title, "{action:?}");
            assert_eq!(visit.story().contains("You are Player 2."), title == second);
        }
    }
}

//! Moves, hints, undoing and the review, in the game that the link holds.

use super::*;

#[test]
fn a_move_is_previewed_before_it_is_made() {
    let (mut visit, step) = (Visit::to(""), Move { heap: 0, amount: 2 });
    visit.act(Action::Touch(step));
    assert_eq!(visit.query(), "heaps=3,4,5");
    assert_eq!(visit.scene().preview, "Take 2 from heap 1, leaving 1?");
    assert_eq!(visit.act(Action::Touch(step)), Navigation::Replace);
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
    assert_eq!(visit.set(HEAPS, "3 4 5"), Navigation::Replace);
    assert_eq!(visit.set(HEAPS, "3 4 5 -"), Navigation::Push);
    assert_eq!(visit.set(HEAPS, "3 4 5 --"), Navigation::Replace);
    visit.act(Action::Undo);
    assert_eq!(visit.query(), "heaps=3,4,5&moves=1-2,3-1");
}

#[test]
fn a_game_by_link_allows_one_move_and_no_hints() {
    let mut visit = Visit::to("opponent=link&hints=on&moves=1-1");
    assert_eq!(visit.scene().title, "Your move, Player 2");
    assert!(!visit.settings().shows_hints() && !visit.session.can_undo(Some(&visit.settings())));
    visit.take(2, 1);
    visit.take(3, 1);
    assert_eq!((visit.game().moves().len(), visit.scene().parcel), (2, Some(Parcel::Turn)));
    assert!(visit.scene().tools.is_empty());
    visit.press("Undo");
    visit.act(Action::Undo);
    assert_eq!((visit.game().moves().len(), visit.scene().can_move), (1, true));
}

#[test]
fn the_review_finds_the_first_mistake_and_plays_on_from_it() {
    let mut visit = Visit::to("heaps=2,3&moves=2-1,1-1,2-2,1-1");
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

    let hopeless = Visit::to("heaps=1,1&moves=1-1,2-1").settings();
    let summary = MoveList::of(&hopeless, None, false).unwrap().summary.unwrap();
    assert!(summary.contains("lost for you from the start"), "{summary}");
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
fn enter_leaves_a_result_standing() {
    for query in ["heaps=1", "dice=d4&rolled=1"] {
        let mut visit = Visit::to(query);
        visit.take(1, 1);
        assert_eq!(visit.scene().shortcut("Enter"), None);
    }
}

#[test]
fn the_link_that_you_sent_is_not_yours_to_answer() {
    let detours: [fn(&mut Visit); 5] = [
        Visit::reload,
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
        let mut visit = Visit::to("opponent=link");
        visit.take(1, 1);
        detour(&mut visit);
        assert_eq!(visit.scene().title, "Send the link to Player 2");
        visit.follow("#/nim?opponent=link&moves=1-1,2-1");
        assert!(visit.scene().can_move);
    }
}

#[test]
fn a_hint_comes_in_stages_and_is_gone_after_a_move() {
    let mut visit = Visit::to("opponent=human");
    let names =
        |visit: &Visit| visit.scene().hint.answers().filter_map(|it| it.name.clone()).count();
    let mut shown = Vec::new();
    for label in ["Hint", "Next hint", "Next hint", "Next hint"] {
        visit.press(label);
        let heap = &visit.scene().heaps[0];
        let Place::Counter(last) = heap.places.as_ref().unwrap()[2] else { panic!() };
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
    assert_eq!(visit.scene().heaps[0].count, "3 → 1 left");
    visit.press("Take 2 from heap 1");
    assert_eq!(visit.scene().hint, Text::default());
}

#[test]
fn fibonacci_nim_is_picked_with_one_heap_and_says_how_much_may_be_taken() {
    let mut visit = Visit::to("opponent=human&moves=1-1");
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
        let visit = Visit::to(&format!("heaps={heaps}"));
        assert_eq!(visit.scene().heaps.iter().any(|heap| heap.places.is_some()), are_drawn);
        assert_eq!(visit.story().contains("Tap a counter"), are_drawn, "{heaps}");
    }
}

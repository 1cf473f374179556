//! Two players, each in a browser of their own.

use super::*;

#[test]
fn your_own_link_is_not_yours_to_answer_in_any_tab() {
    let mut mine = Visit::to("opponent=link");
    mine.take(1, 1);
    let first = mine.link();
    mine.follow(&format!("{first},2-1"));
    mine.take(3, 1);
    for link in [mine.link(), first, mine.link() + "&hints=on"] {
        let mut tab = mine.new_tab(&link);
        tab.reload();
        assert_eq!(tab.model().title, "Send the link to Player 2");
        assert!(!tab.model().can_move && Visit::at(&link).model().can_move);
    }
}

#[test]
fn two_who_share_a_browser_can_say_so() {
    let mut first = Visit::to("opponent=link");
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
    let mut visit = Visit::to("opponent=link");
    visit.take(1, 1);
    let link = visit.link();
    visit.press("Undo");
    assert!(visit.new_tab(&link).model().can_move);
}

#[test]
fn a_friend_may_open_the_next_game_as_you_opened_the_last() {
    let mut visit = Visit::to("heaps=2&opponent=link");
    visit.take(1, 1);
    let opening = visit.link();
    visit.follow(&format!("{opening},1-1"));
    assert!(visit.new_tab(&opening).model().can_move);
}

#[test]
fn the_only_link_on_offer_holds_your_move() {
    let mut visit = Visit::to("heaps=2,1&opponent=link");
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
        let mut mine = Visit::to(&format!("heaps=1&opponent=link&last={last}"));
        mine.take(1, 1);
        let theirs = Visit::at(&mine.link());
        assert_eq!([mine.model().phase, theirs.model().phase], phases);
        assert_eq!(mine.new_tab(&mine.link()).model().phase, phases[0]);
    }
}

#[test]
fn a_new_set_up_keeps_the_sides_even_by_way_of_an_error() {
    let mut visit = Visit::to("opponent=link&moves=1-1");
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
        let mut mine = Visit::to("heaps=1&opponent=link");
        mine.take(1, 1);
        let theirs = Visit::at(&mine.link());
        for (mut visit, title) in [mine, theirs].into_iter().zip(titles) {
            assert!(visit.offers("Swap sides"));
            visit.act(action.clone());
            assert_eq!(visit.model().title, title, "{action:?}");
            assert_eq!(visit.story().contains("You are Player 2."), title == second);
        }
    }
}

//! A purse lasts, and pays only on the terms that a roll was made for.

use super::*;

/// The first player wins on three faces of four, and so stakes 3 against 1.
const BET: &str = "dice=d4-1&rolled=3&stake=1";

#[test]
fn a_purse_outlasts_its_tab_and_two_tabs_share_it() {
    let mut first = Visit::to(BET);
    let mut second = first.new_tab("#/nim?dice=d4-1&rolled=4&stake=1");
    first.take(1, 2);
    second.take(1, 3);
    first.act(Action::NewHeaps);
    let later = second.new_tab("#/nim?dice=d4-1&rolled=3&stake=1&moves=1-2");
    assert_eq!(later.session.record().write(), "2,0,0,0,0,0,0");
    assert_eq!(second.purse(), "Your purse: $2 after 2 games.");
    assert_eq!(later.purse(), first.purse().replace('.', ", not counting 1 roll left unfinished."));
}

#[test]
fn one_roll_in_two_tabs_pays_once() {
    let mut first = Visit::to(BET);
    let mut second = first.new_tab(&first.link());
    assert_eq!(second.purse(), "Your purse: $0 after 0 games.");
    first.take(1, 2);
    second.take(1, 2);
    assert_eq!(second.purse(), "Your purse: $1 after 1 game.");
}

#[test]
fn nothing_that_is_chosen_after_the_roll_is_paid_for() {
    let changes: [fn(&mut Visit); 7] = [
        |visit| _ = visit.set(FIRST, "opponent"),
        |visit| _ = visit.set(OPPONENT, "easy"),
        |visit| _ = visit.set(OPPONENT, "human"),
        |visit| _ = visit.set(STAKE, "100"),
        |visit| _ = visit.set(LAST, "loses"),
        |visit| _ = visit.set(TAKE, "1,2"),
        |visit| visit.follow(&format!("#/nim?{BET}&first=opponent")),
    ];
    let finish = |visit: &mut Visit| {
        visit.wait();
        while visit.game().ending().is_none() {
            visit.take(1, 1);
        }
        visit.purse()
    };
    for change in changes {
        let mut visit = Visit::to(BET);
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
    let mut visit = Visit::to(BET);
    visit.set(OPPONENT, "easy");
    assert!(visit.purse().contains("1 roll left unfinished"));
    visit.set(OPPONENT, "perfect");
    visit.take(1, 2);
    assert_eq!(visit.purse(), "Your purse: $1 after 1 game.");
}

#[test]
fn a_bet_by_link_has_a_roll_of_its_own() {
    let mut visit = Visit::to("dice=d1000&rolled=7&stake=1");
    visit.set(OPPONENT, "link");
    assert_ne!(visit.game().start().heaps(), [7]);
    visit.set(OPPONENT, "perfect");
    assert_eq!(visit.query(), "heaps=7&dice=d1000&rolled=7&stake=1");
}

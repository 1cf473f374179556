//! What the end of a game says and offers.

use super::*;

fn labels(visit: &Visit) -> Vec<String> {
    visit.scene().choices.into_iter().map(|button| button.label).collect()
}

#[test]
fn a_loss_says_where_it_turned_and_offers_three_ways_on() {
    const LOST: &str = "heaps=2,3&moves=2-1,1-1,2-2,1-1";
    let mut visit = Visit::to(LOST);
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
    let visit = Visit::to("heaps=5&opponent=easy&moves=1-1,1-1,1-1,1-2");
    assert!(visit.story().contains("turned on move 3"), "{}", visit.story());
}

#[test]
fn a_lost_start_is_owned_up_to_only_afterwards() {
    let mut visit = Visit::to("heaps=1,1");
    assert!(!visit.story().contains("lost"));
    visit.take(1, 1);
    assert!(visit.story().ends_with("this start is lost for you."), "{}", visit.story());
    visit.press("Let the computer start");
    assert_eq!(visit.query(), "heaps=1,1&first=opponent");
}

#[test]
fn hidden_answers_keep_the_turning_point_back() {
    let visit = Visit::to("heaps=2&moves=1-1,1-1");
    let scene = Scene::of(&visit.session, Some(&visit.settings()), true);
    assert!(visit.story().contains("turned") && !scene.story.to_string().contains("turned"));
    assert_eq!(scene.choices[0].action, Some(Action::Reveal));
}

#[test]
fn a_win_is_celebrated_and_its_challenge_holds_only_the_start() {
    let mut visit = Visit::to("dice=d4&rolled=3&stake=1&take=1-3&opponent=easy&hints=on");
    visit.take(1, 3);
    assert!(
        visit.scene().phase == Phase::Triumph
            && visit.story().starts_with("You beat the easy player from 3.")
    );
    visit.press("Challenge a friend");
    let link = "#/nim?heaps=3&take=1-3&opponent=easy".to_owned();
    assert_eq!(visit.scene().parcel, Some(Parcel::Challenge(link)));
}

#[test]
fn the_review_opens_on_the_first_slip_by_a_person() {
    for (query, title) in [
        ("heaps=5&opponent=easy&moves=1-1,1-1,1-1,1-2", "Move 1 of 4"),
        ("heaps=5&opponent=easy&first=opponent&moves=1-1,1-1,1-1,1-2", "Move 2 of 4"),
        ("heaps=5&opponent=human&moves=1-1,1-1,1-1,1-2", "Move 1 of 4"),
    ] {
        let mut visit = Visit::to(query);
        visit.press("Review");
        assert_eq!(visit.scene().title, title);
    }
}

#[test]
fn a_second_try_says_that_the_record_keeps_the_first() {
    for (first, second, record) in [(1, 2, "0,1,0,0,0,0,0"), (2, 1, "1,0,0,0,0,0,0")] {
        let mut visit = Visit::to("heaps=2");
        visit.take(1, first);
        assert!(!visit.story().contains("second try"));
        visit.act(Action::PlayOn(0));
        visit.take(1, second);
        visit.reload();
        let story = visit.story();
        assert!(story.contains("second try") && !story.contains("Every move"), "{story}");
        assert_eq!(visit.session.record().write(), record);
    }
}

#[test]
fn the_lesson_after_a_loss_is_a_game_to_play_even_once_it_is_cleared() {
    let mut visit = Visit::to("level=1");
    visit.follow_hints();
    visit.follow("#/nim?heaps=2&moves=1-1,1-1");
    visit.press("Learn: One heap");
    assert!(visit.scene().can_move && visit.scene().tally == "Cleared ✓");
}

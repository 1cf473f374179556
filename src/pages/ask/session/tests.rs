use proptest::prelude::*;

use super::{Action, AskSession};
use crate::link::Settings;
use crate::pages::ask::AskSettings;
use crate::pages::ask::keys::{TOSSES, UNTIL};
use crate::pages::ask::table::{Table, play};
use crate::session::testing::{MemoryStore, Tab};
use crate::testing::seeded;

type Visit = Tab<AskSession>;

fn settings(visit: &Visit) -> AskSettings {
    AskSettings::read(&visit.entry.draft).unwrap()
}

fn act(visit: &mut Visit, action: Action) {
    visit.change(|session, entry, generator| session.act(action, entry, generator));
}

fn played(visit: &Visit, games: u32, seed: u64) -> Action {
    Action::Take(Box::new((settings(visit), play(&settings(visit), games, seed))))
}

fn games(visit: &Visit) -> u64 {
    visit.session.score(&settings(visit)).games
}

#[test]
fn a_game_counts_once_whatever_is_reloaded_or_pressed_again() {
    let mut visit = Visit::at("#/ask?flips=3&find=heads&tosses=HH");
    let finish = played(&visit, 1, 0);
    for action in [Action::Draw, Action::Draw, finish, Action::Stop] {
        act(&mut visit, action);
        visit.reload();
    }
    act(&mut visit, Action::NewGame { is_lost: false });
    visit.back();
    assert_eq!((games(&visit), settings(&visit).tosses.len()), (1, 3));
}

#[test]
fn a_typo_puts_the_draws_aside_and_its_fixing_brings_them_back() {
    let mut visit = Visit::at("#/ask?until=HHH&tosses=HTH");
    for typed in ["HHHx", "HH"] {
        visit.type_in(UNTIL, typed);
        assert_eq!(visit.entry.draft.text(TOSSES), "");
    }
    visit.type_in(UNTIL, "three heads in a row");
    assert_eq!(visit.entry.draft.text(TOSSES), "HTH");
}

#[test]
fn stopping_scores_what_is_held() {
    let mut visit = Visit::at("#/ask?source=d6&flips=3&find=last&stop=best&tosses=25");
    act(&mut visit, Action::Stop);
    assert_eq!(visit.session.score(&settings(&visit)).mean(), Some(5.0));
    assert!(settings(&visit).link().ends_with("&tosses=25&stopped=on"));
}

#[test]
fn finishing_goes_no_further_than_a_game_that_can_never_end() {
    let mut visit = Visit::at("#/ask?source=d6&until=total=10&tosses=66");
    let finish = played(&visit, 1, 0);
    act(&mut visit, finish);
    assert_eq!(settings(&visit).tosses.len(), 2);
    act(&mut visit, Action::NewGame { is_lost: true });
    assert_eq!(visit.session.score(&settings(&visit)).unended, 1);
}

#[test]
fn a_stored_session_stays_as_it_is() {
    let stored = "%01%1B%23%2Fask%3Fsource%3Dcoin%26until%3DHHH%02%00%02%00\
                  %00%00%00%00%00%00%28%40%00%00%00%00%00%00%52%40%02HT";
    let mut visit =
        Visit::with_store("#/ask?until=HH", MemoryStore::holding("penney-arcade.ask.v1", stored));
    visit.set(UNTIL, "HHH");
    assert_eq!(visit.session.score(&settings(&visit)).mean(), Some(6.0));
    assert_eq!(visit.entry.draft.text(TOSSES), "HT");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_actions_leave_a_sound_link_and_count_each_ending(
        link in "bag=R:2,B:2&until=RB|source=d4&until=a repeat|bag=1:2,5:1&find=last&stop=best|source=d3&find=last\\*2-flips&stop=best",
        actions in prop::collection::vec((0..5u8, any::<u64>()), 1..25),
    ) {
        let (mut visit, mut expected) = (Visit::at(&format!("#/ask?{link}")), 0);
        for (kind, seed) in actions {
            let was_over = Table::of(&settings(&visit)).is_over;
            let action = match kind {
                0 => Action::Stop,
                1 => Action::NewGame { is_lost: false },
                2 => played(&visit, 1, seed),
                _ => Action::Draw,
            };
            act(&mut visit, action);
            visit.reload();
            expected += u64::from(!was_over && Table::of(&settings(&visit)).is_over);
            prop_assert_eq!(games(&visit), expected);
        }
    }
}

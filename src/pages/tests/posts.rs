//! Posts, as their readers get them.

use super::served;
use crate::link::{Draft, Settings};
use crate::pages::{race, rules};

fn read<S: Settings>(link: &str) -> S {
    S::read(&Draft::parse(link)).unwrap()
}

#[test]
fn a_small_race_has_its_equations_and_their_solution() {
    let race = read::<race::RaceSettings>("#/race?players=HT,HH&coins=own").race;
    let post = served(&race::POST.of(race)).1;
    let ending = "
    x(0,0) = 1/4 x(0,0) + 1/4 x(0,1) + 1/4 x(1,0) + 1/4 x(1,1)
    x(0,1) = 1/4 x(0,0) + 1/4 x(1,0)
    x(1,0) = 1/2 + 1/4 x(1,0) + 1/4 x(1,1)
    x(1,1) = 1/4 + 1/4 x(0,0) + 1/4 x(1,0)

Solving gives x(0,0) = 5/8, x(0,1) = 3/8, x(1,0) = 7/8 and x(1,1) = 5/8.";
    assert!(post.text.starts_with(&format!("{}\n\nAnswer: 5/8. HT wins", post.question)));
    assert!(post.text.ends_with(ending), "{}", post.text);
}

#[test]
fn a_story_stays_text_and_a_changed_setting_is_given_once() {
    let mut setup = read::<rules::RulesSettings>("#/rules?example=birthday&people=2").setup;
    setup.text = "# Title\n# <b>*Two*</b> meet. How likely is a match?\nlet people = 23\n\
                  find different(roll people d365) < people"
        .to_owned();
    let expected = r"\<b>\*Two\*\</b> meet. How likely is a match? Here people = 2.

    find different(roll people d365) < people

Answer: 1/365 ≈ 0.274%.";
    assert_eq!(served(&rules::POST.of(setup)).1.text, expected);
}

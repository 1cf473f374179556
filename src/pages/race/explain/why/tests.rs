use proptest::prelude::*;

use super::solved::Solved;
use super::*;
use crate::games::race::Race;
use crate::pages::race::explain::testing::{any_race, race, words};
use crate::present::document::{Block, answers_in};
use crate::testing::seeded;

#[test]
fn the_diagram_calls_out_where_a_player_cannot_lose() {
    let said = words(&states(&race("HTH,HHT")));
    assert!(said.contains("Blue’s chance to win from there. From HH, Blue cannot lose."), "{said}");
    let said = words(&states(&race("HH,HH&ties=continue")));
    assert!(said.contains("From the very start, the game can never end."), "{said}");
}

#[test]
fn small_diagrams_have_no_collisions() {
    let own =
        ["HT,HH", "HH,TT&ties=draw", "H,TH&ties=continue"].map(|link| format!("{link}&coins=own"));
    let shared = ["HTH,HHT", "HHH,THH", "THTH,HTHH", "HHT,HTT,TTH,THH", "HTHT", "66,56&source=d6"];
    for link in own.iter().map(String::as_str).chain(shared) {
        let diagram = graphs::whole(&Solved::new(&race(link)).unwrap());
        assert_eq!(diagram.collisions(), 0, "{link}");
    }
}

#[test]
fn own_coins_have_the_known_solution_and_formulas() {
    let said = words(&equations(&race("HT,HH&coins=own")));
    for fact in [
        "x_0,0 = 5/8",
        "x_0,1 = 3/8",
        "x_1,0 = 7/8",
        "x_1,1 = 5/8",
        "HT it is\n(n−1)/2^n",
        "it is\nF_(n−1)/2^n",
    ] {
        assert!(said.contains(fact), "{fact} in {said}");
    }
    assert!(!words(&equations(&race("HT,HH&coins=own&source=coin:1/3"))).contains("2^n"));
}

#[test]
fn a_pattern_alone_has_equations_for_its_wait() {
    let said = words(&equations(&race("HH")));
    assert!(said.contains("x_H=1+1/2x_start") && said.contains("x_start = 6, x_H = 4"), "{said}");
}

#[test]
fn conway_gives_the_odds_or_says_why_not() {
    let said = words(&conway(&race("HHH,THH")));
    assert!(
        said.contains("(7−0)/(4−3)") && said.contains("7 to 1, and the chance is 7/8"),
        "{said}"
    );
    assert!(words(&conway(&race("HTH,HT"))).contains("HT sits inside HTH"));
}

fn shows(blocks: &[Block], exact: &str) -> bool {
    answers_in(blocks).iter().any(|answer| answer.value.to_string() == exact)
}

fn check(race: &Race) {
    let odds = race.odds().unwrap();
    assert!(!states(race).is_empty());
    let equations = equations(race);
    if race.players() > 1 {
        assert!(shows(&equations, &odds.wins.iter().max().unwrap().to_string()));
    }
    let conway = conway(race);
    assert!(race.conway().is_err() || shows(&conway, &odds.wins[1].to_string()));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_working_arrives_at_the_answer(race in any_race()) {
        check(&race);
    }
}

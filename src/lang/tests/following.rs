//! Generated games, played as they are written while their solution follows.

use std::rc::Rc;

use num_traits::Zero;
use proptest::prelude::*;

use super::generate::any_game;
use crate::chance::generator;
use crate::engine::{Match, Value};
use crate::exact::{Budget, Fraction, fraction};
use crate::lang::machine::{Ending, Tabletop};
use crate::lang::program::Event;
use crate::lang::rules::Rules;
use crate::lang::script::Chance;
use crate::lang::solve::{Follower, Stake, solve};
use crate::testing::run_with_floor;

fn exact_worth(follower: &Follower) -> Option<Fraction> {
    follower.worth(&mut Budget::new(50.0)).filter(|worth| worth.is_exact).map(|worth| worth.value)
}

/// Plays one game at random, and says whether it was followed to an end. A choice must be worth
/// its best option, a die the mean of its faces, and the end what the tabletop says.
fn follow_a_game(text: &str, seed: u64) -> Result<bool, TestCaseError> {
    let Ok(rules) = Rules::read(text) else { return Ok(false) };
    let (settings, budget) = (rules.defaults(), &mut Budget::new(200.0));
    let Ok(solved) = solve(&rules, &settings, budget, &|_| ()) else { return Ok(false) };
    let Some(solved) = Rc::new(solved).to_follow(&rules, &settings, budget) else {
        return Ok(false);
    };
    let all_count = solved.answers.counted == Ok(Value::Exact(fraction(1, 1)));
    let after = |moves: Vec<_>| {
        Match::resume(Tabletop::new(rules.as_written(&settings), Tabletop::MOST_WORK), moves)
    };
    let (mut game, mut follower) = (after(Vec::new()), Follower::new(&rules, &solved));
    let generator = &mut generator(seed, 0);
    while !game.is_over() && game.moves().len() < 12 {
        let worth = exact_worth(&follower);
        if let Some((worth, options)) = worth.as_ref().zip(follower.best_options()) {
            let kept = exact_worth(&follower.after(&options[0]));
            prop_assert!(kept.is_none_or(|kept| kept == *worth), "{text}");
        }
        let event = &game.game().pause(game.state().pause).event;
        if all_count
            && matches!(event, Event::Throw(_, Chance::Pick(_) | Chance::Draw { count: None, .. }))
        {
            let thrown = (0..).map(|place| after([game.moves(), &[vec![place]]].concat()));
            let worth_after = |thrown: Match<Tabletop>| {
                let mut follower = follower.clone();
                follower.follow(thrown.game(), thrown.state().deeds.last()?)?;
                exact_worth(&follower)
            };
            let faces = thrown.take_while(|thrown| thrown.moves().len() > game.moves().len());
            let worths: Option<Vec<Fraction>> = faces.map(worth_after).collect();
            if let Some((worth, worths)) = worth.zip(worths) {
                let sum = worths.iter().fold(Fraction::zero(), |sum, worth| sum + worth);
                prop_assert_eq!(sum / fraction(worths.len(), 1), worth, "{}", text);
            }
        }
        game.play_on(1, generator);
        let deed = game.state().deeds.last().unwrap();
        prop_assert!(follower.follow(game.game(), deed).is_some(), "out of step in\n{text}");
    }
    let Some(Ending::Over(finish)) = game.outcome() else { return Ok(false) };
    let expected = match Stake::of(&rules) {
        Stake::Question(question) => finish.worth(question),
        Stake::Win if finish.winner == 0 => return Ok(false),
        Stake::Win => fraction(u8::from(finish.winner == 1), 1),
    };
    prop_assert_eq!(exact_worth(&follower), Some(expected), "{}", text);
    Ok(true)
}

#[test]
fn a_solution_keeps_step_with_real_play() {
    for kind in ["$short", "$decided", "$cyclic", "$looping"] {
        let games = (any_game(kind), any::<u64>());
        run_with_floor(12, 3, &games, |(text, seed)| follow_a_game(&text, seed));
    }
}

#[test]
fn throws_that_are_solved_in_another_way_are_followed_too() {
    for text in [
        "days = roll 3 d25\nchoose bet from 2, 3\nmaximise different(days) = bet",
        "deck = shuffle(1..4)\nchoose bet from 1, 2\nmaximise deck[bet]",
        "total = 0\nrepeat 5 times: total += d4\nfind total > 11",
        "urn = [2, 1, 2, 3]\none = draw from urn\nchoose more from 0, 1\nmaximise one - sum(draw more from urn)",
    ] {
        assert!(follow_a_game(text, 1).unwrap(), "{text}");
    }
}

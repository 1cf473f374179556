//! The odds against every way in which all the dice can fall.

use num_traits::{One, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::chance::{Die, Pool, Run, every_roll, few_dice};
use crate::exact::{Fraction, approximate, fraction};
use crate::testing::seeded;

fn any_duel() -> impl Strategy<Value = Duel> {
    let after_tie = prop_oneof![Just(AfterTie::Draw), Just(AfterTie::Restart)];
    (vec(few_dice(4.0), 2..=3), after_tie)
        .prop_map(|(players, after_tie)| Duel { players, after_tie })
}

fn set_of<const SIDES: usize>(dice: &[[i32; SIDES]], count: u32) -> Duel {
    let pool = |faces: &[i32; SIDES]| Pool { count, die: Die::Custom(faces.to_vec()), keep: None };
    Duel {
        players: dice.iter().map(|faces| pool(faces).into()).collect(),
        after_tie: AfterTie::Draw,
    }
}

fn by_brute_force(duel: &Duel) -> DuelOdds {
    let games = duel.players.iter().fold(vec![vec![]], |games: Vec<Vec<i64>>, dice| {
        let totals = every_roll(dice).into_iter().map(|roll| dice.throw(&roll).total);
        totals
            .flat_map(|total| games.iter().map(move |game| [&game[..], &[total]].concat()))
            .collect()
    });
    let mut winners: Vec<Option<usize>> = games.iter().map(|totals| winner(totals)).collect();
    winners.retain(|winner| winner.is_some() || duel.after_tie == AfterTie::Draw);
    let share =
        |of| fraction(winners.iter().filter(|&&winner| winner == of).count(), winners.len().max(1));
    DuelOdds {
        wins: (0..duel.players.len()).map(|player| share(Some(player))).collect(),
        tie: share(None),
        never: fraction(u8::from(winners.is_empty()), 1),
    }
}

/// The length of the longest circle, by trying every order of every choice of players.
fn longest_circle(pairs: &Pairs, path: &[usize]) -> usize {
    let is_circle = steps(path).all(|(player, rival)| pairs.beats(player, rival));
    let others = (0..pairs.players()).filter(|next| !path.contains(next));
    let longer = others.map(|next| longest_circle(pairs, &[path, &[next]].concat()));
    longer.fold(if is_circle { path.len() } else { 0 }, usize::max)
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_odds_count_every_roll(duel in any_duel()) {
        let counted = Counted::new(&duel);
        let odds = counted.everyone().odds(duel.after_tie);
        prop_assert_eq!(&odds, &by_brute_force(&duel));
        prop_assert!((odds.wins.iter().sum::<Fraction>() + odds.tie + odds.never).is_one());
        let pairs = Pairs::of(&counted);
        for (player, rival) in [(0, 1), (duel.players.len() - 1, 0)] {
            let odds = by_brute_force(&duel.between(&[player, rival]));
            prop_assert_eq!(pairs.beats(player, rival), odds.wins[0] > odds.wins[1]);
            prop_assert_eq!(pairs.odds(player, rival), odds);
        }
    }

    #[test]
    fn the_circle_is_the_longest(cuts in vec([0..6, 0..6], 3..=6)) {
        // Dice with equal means go round in circles far more often than others.
        let dice: Vec<[i32; 3]> = cuts.iter().zip(0..).map(|([a, b], shift)| [6 * a + shift, 6 * b + shift, 48 - 6 * (a + b) - 2 * shift]).collect();
        let pairs = Pairs::of(&Counted::new(&set_of(&dice, 1)));
        let circle = pairs.circle().unwrap_or_default();
        prop_assert!(steps(&circle).all(|(player, rival)| pairs.beats(player, rival)));
        prop_assert_eq!(circle.len(), longest_circle(&pairs, &[]));
    }

    #[test]
    fn the_simulator_fits_the_odds(duel in any_duel(), seed: u64) {
        let odds = by_brute_force(&duel);
        prop_assume!(odds.never.is_zero());
        let tally = Run { games: 3_000, seed }.play(&duel.simulator());
        prop_assert_eq!(tally.games(), 3_000);
        for (outcome, chance) in odds.wins.iter().chain([&odds.tie]).map(approximate).enumerate() {
            let miss = tally.count(outcome) as f64 - 3_000.0 * chance;
            prop_assert!(miss.abs() <= 5.0 * (3_000.0 * chance * (1.0 - chance)).sqrt());
        }
    }
}

#[test]
fn a_player_alone_is_measured_against_the_middle() {
    let duel = Duel { players: vec![Dice::plain(2, 6, 0)], after_tie: AfterTie::Restart };
    assert_eq!(Counted::new(&duel).middle(), 7);
    let tally = Run { games: 12_000, seed: 1 }.play(&duel.simulator());
    assert!(tally.count(0).abs_diff(7_000) < 220 && tally.count(0) + tally.count(1) == 12_000);
}

#[test]
fn the_best_reply_gains_most() {
    let pairs = Pairs::of(&Counted::new(&set_of(&[[2, 4, 9], [1, 6, 8], [3, 5, 7], [0, 0, 0]], 1)));
    assert_eq!([0, 1, 2, 3].map(|player| pairs.best_reply(player)), [2, 0, 1, 0].map(Some));
}

//! Games that are explored only in part.

use num_bigint::BigUint;
use num_traits::One;

use super::bounds::{is_proved, shown};
use super::{Gambler, Listed, Way, any_chain};
use crate::chance::Generator;
use crate::engine::{Explored, Explorer, Game, Graph, Outlook, Step, Target};
use crate::exact::{Budget, TooLarge};
use crate::testing::run_with_floor;

/// Each step ends the game, or adds a likely or an unlikely mark to all that is remembered. The
/// outcome is whether there were 20 marks or more, or a fault after either of some marks.
struct Marks {
    faults: Vec<Vec<bool>>,
}

impl Game for Marks {
    type State = Vec<bool>;
    type Label = Option<bool>;
    type Outcome = usize;

    fn start(&self) -> Vec<bool> {
        Vec::new()
    }

    fn moves(&self, _: &Vec<bool>) -> impl Iterator<Item = (Option<bool>, BigUint)> {
        let moves = [(Some(true), 999_999_999u32), (Some(false), 1), (None, 1_000_000_000)];
        moves.into_iter().map(|(mark, weight)| (mark, weight.into()))
    }

    fn play(&self, marks: &Vec<bool>, mark: Option<bool>) -> Step<Vec<bool>, usize> {
        let next = match mark {
            Some(mark) => Target::State([&marks[..], &[mark]].concat()),
            None if self.faults.contains(marks) => Target::Outcome(2),
            None => Target::Outcome((marks.len() < 20).into()),
        };
        Step { next, reward: 0 }
    }

    fn draw(&self, _: &Vec<bool>, _: &mut Generator) -> Option<bool> {
        unreachable!("it is only solved")
    }

    fn outcomes(&self) -> Vec<usize> {
        vec![0, 1]
    }

    fn is_fault(&self, &outcome: &usize) -> bool {
        outcome == 2
    }
}

/// Explores until the chance of outcome 0 is proved, in rounds of few moves.
fn explore<G: Game>(game: &G) -> Result<Explored<G::State, G::Outcome>, TooLarge> {
    let explorer = Explorer::new(game, game.start()).move_cost(1e5).most_states(3_000);
    explorer.explore_in_rounds(&mut Budget::unlimited(), |graph, _, budget| {
        Outlook::new(graph, 0, budget)
            .is_ok_and(|outlook| outlook.chance(|end| end == 0, budget).is_ok())
    })
}

fn first_chance(game: &impl Game) -> Result<String, TooLarge> {
    let budget = &mut Budget::unlimited();
    let outlook = Outlook::new(&explore(game)?.graph, 0, budget)?;
    Ok(shown(outlook.chance(|end| end == 0, budget).map(Some)))
}

#[test]
fn an_endless_walk_is_proved_only_if_it_drifts_to_its_end() {
    let first_lead = |odds| first_chance(&Gambler(odds, [1, i64::MIN]));
    assert_eq!(first_lead([3, 2]).as_deref(), Ok("1.00000"));
    // The walks that stray for ever cannot be told from those that come back late.
    assert_eq!(first_lead([2, 3]), Err(TooLarge::States { limit: 3_000 }));
    assert_eq!(first_lead([1, 1]), Err(TooLarge::States { limit: 3_000 }));
}

#[test]
fn a_small_game_is_explored_in_full() {
    assert_eq!(first_chance(&Gambler([1, 1], [30, -10])).as_deref(), Ok("exactly 1/4"));
}

#[test]
fn the_likeliest_states_are_followed_further() {
    // 2⁻²⁰, which breadth first would need 2⁴⁰ states for.
    let proved = first_chance(&Marks { faults: Vec::new() });
    assert_eq!(proved.as_deref(), Ok("0.000000953674"));
}

#[test]
fn a_fault_that_is_likely_does_not_hide_one_that_is_nearer() {
    let game = Marks { faults: vec![vec![true; 12], vec![false; 8]] };
    let (labels, _) = explore(&game).unwrap().fault(&game).unwrap();
    assert_eq!(labels, [vec![Some(false); 8], vec![None]].concat());
}

#[test]
fn what_is_proved_with_a_frontier_holds_for_the_whole_game() {
    run_with_floor(192, 24, &(any_chain(), any_chain(), 4..9u32), |(mut game, beyond, rarity)| {
        // A second chain lies behind a rare way out of each state of the first.
        let door = game.rows.len();
        for row in &mut game.rows {
            for way in row.iter_mut() {
                way.weight *= 10u32.pow(rarity);
            }
            row.push(Way { target: Target::State(door), weight: BigUint::one(), reward: 0 });
        }
        let shifted = |way: &Way| match way.target {
            Target::State(next) => Way { target: Target::State(door + next), ..way.clone() },
            Target::Outcome(_) => way.clone(),
        };
        game.rows.extend(beyond.rows.iter().map(|row| row.iter().map(shifted).collect()));
        let game = Listed::of_chance(game.rows);
        let explorer = Explorer::new(&game, 0).move_cost(3e6);
        let part =
            explorer.explore_in_rounds(&mut Budget::unlimited(), |_, _, _| true).unwrap().graph;
        let [found, exact] = [part, Graph::of(&game)].map(|graph| {
            let budget = &mut Budget::unlimited();
            let outlook = Outlook::new(&graph, 0, budget)?;
            Ok::<_, TooLarge>([
                outlook.never(budget).map(Some),
                outlook.chance(|end| end == 0, budget).map(Some),
                outlook.chance_given(|end| end == 0, |_| true, budget),
            ])
        });
        let pairs = found.iter().flatten().zip(exact.iter().flatten());
        Ok(pairs.filter(|(found, exact)| is_proved(found, exact)).count() > 0)
    });
}

#[test]
fn a_walk_that_wanders_is_given_up_before_any_limit() {
    let (fair, budget) = (Gambler([1, 1], [1, i64::MIN]), &mut Budget::new(20_000.0));
    let explored = Explorer::new(&fair, 0).explore_in_rounds(budget, |_, _, _| false);
    assert!(matches!(explored, Err(TooLarge::Cycle { states: ..200_000 })));
}

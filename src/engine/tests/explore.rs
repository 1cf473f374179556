//! The explorer and the shape of its graphs, against the games that they came from.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};
use proptest::prelude::*;

use super::{Gambler, Listed, OUTCOMES, Way, any_chain};
use crate::chance::Generator;
use crate::engine::{Explorer, Game, Graph, Side, Step, Target, Turn};
use crate::exact::{Budget, TooLarge};
use crate::testing::{run_with_floor, seeded};

/// A listed game that two play in turn, where a way of even weight passes the turn. The outcomes
/// are each player's win, and either may be a fault.
#[derive(Clone, Debug)]
struct InTurns {
    listed: Listed,
    second_starts: bool,
    mirrors: bool,
    has_faults: bool,
}

impl Game for InTurns {
    type State = (usize, bool);
    type Label = usize;
    type Outcome = usize;

    fn start(&self) -> (usize, bool) {
        (0, self.second_starts)
    }

    fn turn(&self, &(state, is_second): &(usize, bool)) -> Turn {
        match self.listed.turn(&state) {
            Turn::Player(_) if is_second => Turn::Player(Side::Second),
            turn => turn,
        }
    }

    fn moves(&self, (state, _): &(usize, bool)) -> impl Iterator<Item = (usize, BigUint)> {
        self.listed.moves(state)
    }

    fn play(&self, &(state, is_second): &(usize, bool), way: usize) -> Step<(usize, bool), usize> {
        let Way { target, ref weight, reward } = self.listed.rows[state][way];
        let next = match target {
            Target::State(next) => Target::State((next, is_second != weight.is_even())),
            Target::Outcome(outcome) => Target::Outcome(outcome ^ usize::from(is_second)),
        };
        Step { next, reward }
    }

    fn draw(&self, _: &(usize, bool), _: &mut Generator) -> usize {
        unreachable!("a listed game is only solved")
    }

    fn mirrored(&self, &(state, is_second): &(usize, bool)) -> Option<(usize, bool)> {
        (self.mirrors && is_second).then_some((state, false))
    }

    fn mirrored_outcome(&self, winner: &usize) -> usize {
        winner ^ 1
    }

    fn is_fault(&self, _: &usize) -> bool {
        self.has_faults
    }
}

impl InTurns {
    fn steps(&self, state: (usize, bool)) -> impl Iterator<Item = Step<(usize, bool), usize>> {
        (0..self.listed.rows[state.0].len()).map(move |way| self.play(&state, way))
    }

    /// The states that can be reached in no move, in one, and so on, as far as any is new.
    fn layers(&self) -> Vec<BTreeSet<(usize, bool)>> {
        let mut layers = vec![BTreeSet::from([self.start()])];
        for depth in 0..2 * self.listed.rows.len() {
            let steps = layers[depth].iter().flat_map(|&state| self.steps(state));
            let state = |step: Step<_, _>| match step.next {
                Target::State(next) => Some(next),
                Target::Outcome(_) => None,
            };
            layers.push(steps.filter_map(state).collect());
        }
        layers
    }
}

fn in_turns(has_faults: bool) -> impl Strategy<Value = InTurns> {
    (any_chain(), 0..6usize, any::<[bool; 2]>()).prop_map(
        move |(listed, first_choice, [second_starts, mirrors])| {
            let listed = Listed { first_choice, ..listed };
            InTurns { listed, second_starts, mirrors, has_faults }
        },
    )
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_graph_has_the_moves_of_its_game(game in in_turns(false)) {
        let explored = Explorer::new(&game, game.start()).explore(&mut Budget::unlimited()).unwrap();
        let (graph, number) = (&explored.graph, |state| explored.number(&game, state).unwrap());
        prop_assert_eq!(number(game.start()), 0);
        prop_assert!(!game.mirrors || explored.states.iter().all(|&(_, is_second)| !is_second));
        for state in game.layers().into_iter().flatten().collect::<BTreeSet<_>>() {
            let mut expected: Vec<(Target, i64, BigUint)> = Vec::new();
            for (Step { next, reward }, (_, weight)) in game.steps(state).zip(game.moves(&state)) {
                let target = match next {
                    Target::State(next) => Target::State(number(next)),
                    Target::Outcome(met) => Target::Outcome(explored.outcomes.get_index_of(&met).unwrap()),
                };
                match expected.iter_mut().find(|way| (way.0, way.1) == (target, reward)) {
                    _ if game.turn(&state) != Turn::Chance => expected.push((target, reward, BigUint::one())),
                    Some(way) => way.2 += weight,
                    None => expected.push((target, reward, weight)),
                }
            }
            let found = graph.transitions(number(state)).map(|way| (way.target, way.reward, way.weight.clone()));
            prop_assert_eq!(found.collect::<Vec<_>>(), expected);
            prop_assert_eq!(graph.turn(number(state)), game.turn(&state));
            prop_assert_eq!(explored.state(number(state)).0, state.0);
        }
    }

    #[test]
    fn components_are_the_states_that_lead_to_each_other(game in in_turns(false), dropped in 0..6usize) {
        let graph = Graph::of(&game);
        let (states, components) = (graph.states(), graph.components_where(|_, place| place != dropped));
        let mut reached: Vec<BTreeSet<usize>> = (0..states).map(|state| [state].into()).collect();
        for state in (0..states).cycle().take(states * states) {
            for (_, target) in graph.targets(state).enumerate().filter(|&(place, _)| place != dropped) {
                let Target::State(next) = target else { continue };
                reached[state] = &reached[state] | &reached[next];
            }
        }
        for (state, later) in reached.iter().enumerate() {
            let mut own = components.get(components.of(state)).to_vec();
            own.sort_unstable();
            let mutual = later.iter().filter(|&&other| reached[other].contains(&state));
            prop_assert!(mutual.map(|&other| other as u32).eq(own));
            prop_assert!(later.iter().all(|&other| components.of(other) <= components.of(state)));
        }
    }

    #[test]
    fn contracting_a_played_graph_keeps_its_chances_and_rewards(game in in_turns(false), pick in 0..60usize) {
        let graph = Graph::of(&game);
        let option = |choice: usize| (pick + choice) % graph.targets(choice).len();
        let chain = graph.played_by(option).map_rewards(|reward| reward / 2);
        for choice in (0..graph.states()).filter(|&state| graph.turn(state) != Turn::Chance) {
            let taken = graph.transition(choice, option(choice));
            let ways: Vec<_> = chain.transitions(choice).map(|way| (way.target, way.reward)).collect();
            prop_assert_eq!(ways, [(taken.target, taken.reward / 2)]);
        }
        let budget = &mut Budget::unlimited();
        prop_assert_eq!(chain.contracted(0).0.absorption(budget), chain.absorption(budget));
    }
}

#[test]
fn a_fault_comes_with_a_shortest_game() {
    run_with_floor(128, 64, &in_turns(true), |game| {
        let explored =
            Explorer::new(&game, game.start()).explore(&mut Budget::unlimited()).unwrap();
        let ends =
            |&state: &_| game.steps(state).any(|step| matches!(step.next, Target::Outcome(_)));
        let depth = game.layers().iter().position(|layer| layer.iter().any(ends));
        let fault = explored.fault(&game);
        prop_assert_eq!(fault.as_ref().map(|(labels, _)| labels.len() - 1), depth);
        let Some((labels, outcome)) = fault else { return Ok(false) };
        let mut next = Target::State(game.start());
        for label in labels {
            let Target::State(state) = next else { panic!("the game was over") };
            next = game.play(&state, label).next;
        }
        prop_assert_eq!(next, Target::Outcome(outcome));
        Ok(true)
    });
}

#[test]
fn a_long_row_is_merged_in_full() {
    let way = |place: i64| Way {
        target: Target::Outcome(place as usize % OUTCOMES),
        weight: BigUint::one(),
        reward: place % 200,
    };
    let graph = Graph::of(&Listed::of_chance(vec![(0..1_000).map(way).collect()]));
    let ways = graph.transitions(0).map(|way| (way.reward, way.weight.to_u32()));
    assert!(ways.eq((0..200).map(|reward| (reward, Some(5)))));
}

#[test]
fn the_explorer_reports_progress_until_its_memory_is_full() {
    let (endless, mut reports) = (Gambler([1, 1], [1, i64::MIN]), Vec::new());
    let explorer = Explorer::new(&endless, 0).most_bytes(20_000_000, |_| 1_000, |_| 0);
    let result =
        explorer.on_progress(|states| reports.push(states)).explore(&mut Budget::unlimited());
    assert_eq!(result.err(), Some(TooLarge::Memory));
    assert_eq!(reports, [8_192, 16_384]);
}

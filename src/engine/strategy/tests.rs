//! Best play against every pair of strategies, each solved by plain elimination.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};
use proptest::collection::vec;
use proptest::prelude::{Just, TestCaseError, prop_assert, prop_assert_eq, prop_oneof};
use proptest::strategy::Strategy as Cases;

use super::*;
use crate::engine::graph::{GraphBuilder, Mirror, Vertex};
use crate::engine::{Payoff, Side};
use crate::exact::fraction;
use crate::testing::{run_with_floor, solve_by_elimination};

const FIRST: Turn = Turn::Player(Side::First);
const SECOND: Turn = Turn::Player(Side::Second);

/// A target, a weight and a reward.
type Way = (Target, u32, i64);

/// A game that is written out state by state. A unit of reward is worth 1.
#[derive(Clone, Debug)]
struct Listed {
    rows: Vec<(Turn, Vec<Way>)>,
    worths: Vec<Fraction>,
    players: Players,
}

#[derive(Clone, Copy)]
enum Method {
    Exact,
    Bounded,
    Sharpened,
}

/// An option for each state.
type Profile = Vec<usize>;

/// What comes of a profile, from each state.
struct Played {
    ends: Vec<Fraction>,
    means: Vec<Fraction>,
}

impl Listed {
    fn graph(&self) -> Graph {
        self.rows(|way| way.0.into()).finish(self.worths.len())
    }

    /// The players change places on each way of even weight, and so do the first two outcomes.
    fn mirrored_graph(&self) -> Graph {
        let vertex = |&(target, weight, _): &Way| match target {
            Target::State(row) => Vertex::row(row, weight % 2 == 0),
            Target::Outcome(outcome) => Vertex::outcome(outcome),
        };
        let mirror = Mirror { outcomes: vec![1, 0, 2], starts_as_image: false };
        self.rows(vertex).finish_with(self.worths.len(), Some(mirror))
    }

    fn rows(&self, vertex: impl Fn(&Way) -> Vertex) -> GraphBuilder {
        let mut builder = GraphBuilder::default();
        for (state, (turn, ways)) in self.rows.iter().enumerate() {
            let weight = |way: &Way| BigUint::from(if *turn == Turn::Chance { way.1 } else { 1 });
            let weights: Vec<BigUint> = ways.iter().map(weight).collect();
            let total = if *turn == Turn::Chance { weights.iter().sum() } else { BigUint::one() };
            builder.open(*turn);
            let ways = ways.iter().zip(&weights).map(|(way, weight)| (vertex(way), weight, way.2));
            builder.fill(state, ways, &total);
        }
        builder
    }

    fn solve_by(&self, method: Method, graph: &Graph) -> Result<Strategy, Unsolved> {
        let budget = &mut Budget::unlimited();
        let worths = self.worths.iter().cloned().map(Payoff::Worth).collect();
        let is_rewarded = graph.each_transition().any(|(_, way)| way.reward != 0);
        let payoffs = Payoffs::new(worths, fraction(u8::from(is_rewarded), 1), budget)?;
        let contest = Contest::new(graph, &payoffs, &self.players, budget)?;
        match method {
            Method::Exact => Strategy::exact_in(&contest, budget),
            Method::Bounded => Strategy::bounded_in(&contest, budget),
            Method::Sharpened => {
                Ok(Strategy::bounded_in(&contest, budget)?.sharpened(&contest, budget))
            }
        }
    }

    fn solve(&self) -> [Result<Strategy, Unsolved>; 3] {
        let graph = self.graph();
        [Method::Exact, Method::Bounded, Method::Sharpened]
            .map(|method| self.solve_by(method, &graph))
    }

    /// Every way to change one player's options in a profile.
    fn variations(&self, profile: &Profile, turn: Turn) -> Vec<Profile> {
        let mut profiles = vec![profile.clone()];
        for (state, (_, ways)) in self.rows.iter().enumerate().filter(|(_, row)| row.0 == turn) {
            let vary = |profile: Profile| {
                (0..ways.len()).map(move |option| with_option(&profile, state, option))
            };
            profiles = profiles.into_iter().flat_map(vary).collect();
        }
        profiles
    }

    /// Each transition that can be taken from a state, with its chance.
    fn steps(&self, profile: &Profile, state: usize) -> Vec<(Way, Fraction)> {
        let (turn, ways) = &self.rows[state];
        let ways = if *turn == Turn::Chance { &ways[..] } else { &ways[profile[state]..][..1] };
        let total: u32 = ways.iter().map(|way| way.1).sum();
        ways.iter().map(|&way| (way, fraction(way.1, total))).collect()
    }

    fn play(&self, profile: &Profile) -> Played {
        let states = self.rows.len();
        let mut chances = vec![vec![Fraction::zero(); states]; states];
        let (mut exits, mut gains) = (chances[0].clone(), chances[0].clone());
        for state in 0..states {
            for ((target, _, reward), chance) in self.steps(profile, state) {
                gains[state] += &chance * BigInt::from(reward);
                match target {
                    Target::State(next) => chances[state][next] += chance,
                    Target::Outcome(outcome) => {
                        gains[state] += &chance * &self.worths[outcome];
                        exits[state] += chance;
                    }
                }
            }
        }
        let ends = solve_by_elimination(&chances, &exits);
        let mut means = solve_by_elimination(&chances, &gains);
        if let Players::Two { endless } = &self.players {
            for (mean, ends) in means.iter_mut().zip(&ends) {
                *mean += endless * (Fraction::one() - ends);
            }
        }
        Played { ends, means }
    }

    /// From each state, the most that the first player can be sure of with a strategy that counts.
    fn values(&self) -> Vec<Option<Fraction>> {
        let mut values = vec![None; self.rows.len()];
        for profile in self.variations(&vec![0; self.rows.len()], FIRST) {
            let replies = self.replies(&profile, SECOND);
            for (state, value) in values.iter_mut().enumerate() {
                if self.players != Players::One || replies[0].ends[state].is_one() {
                    let least = replies.iter().map(|played| played.means[state].clone()).min();
                    *value = least.max(value.take());
                }
            }
        }
        values
    }

    fn replies(&self, profile: &Profile, turn: Turn) -> Vec<Played> {
        self.variations(profile, turn).iter().map(|reply| self.play(reply)).collect()
    }

    /// Whether a lone player can gain without limit from each state. That needs a safe way to states
    /// that some strategy goes round for ever, gaining on average, or breaking even with ups and downs.
    fn infinite_states(&self, values: &[Option<Fraction>]) -> Vec<bool> {
        let states = 0..self.rows.len();
        let is_safe = |target: Target| target.state().is_none_or(|state| values[state].is_some());
        let mut is_infinite = vec![false; states.len()];
        for profile in self.variations(&vec![0; states.len()], FIRST) {
            for state in states.clone() {
                is_infinite[state] |= self.gains_on_return(&profile, state, is_safe);
            }
        }
        for state in states.clone().cycle().take(states.len().pow(2)) {
            let mut nexts = self.rows[state].1.iter().filter_map(|way| way.0.state());
            is_infinite[state] |= values[state].is_some() && nexts.any(|next| is_infinite[next]);
        }
        is_infinite
    }

    /// Whether play surely comes back to a state, by safe ways, and with a reward that is positive
    /// on average, or nothing on average but not always.
    fn gains_on_return(
        &self,
        profile: &Profile,
        home: usize,
        is_safe: impl Fn(Target) -> bool,
    ) -> bool {
        // The reward on the first way found to each state.
        let (mut found, mut pending) = (vec![None; self.rows.len()], vec![(home, 0)]);
        let mut varies = false;
        while let Some((state, earned)) = pending.pop() {
            if let Some(known) = found[state] {
                varies |= known != earned;
                continue;
            }
            found[state] = Some(earned);
            for ((target, _, reward), _) in self.steps(profile, state) {
                let Some(next) = target.state().filter(|_| is_safe(target)) else { return false };
                pending.push((next, earned + reward));
            }
        }
        if !varies {
            return false;
        }
        let mut tour = Self { worths: vec![Fraction::zero(); self.worths.len()], ..self.clone() };
        for way in tour.rows.iter_mut().flat_map(|row| &mut row.1) {
            if way.0 == Target::State(home) {
                way.0 = Target::Outcome(0);
            }
        }
        let Played { ends, means } = tour.play(profile);
        ends[home].is_one() && means[home] >= Fraction::zero()
    }

    /// The options of a choice that lead to its value.
    fn best_options(&self, values: &[Option<Fraction>], choice: usize) -> Vec<usize> {
        let worth = |&(target, _, reward): &Way| match target {
            Target::State(next) => Some(values[next].as_ref()? + BigInt::from(reward)),
            Target::Outcome(outcome) => Some(&self.worths[outcome] + BigInt::from(reward)),
        };
        let ways = &self.rows[choice].1;
        (0..ways.len()).filter(|&option| worth(&ways[option]) == values[choice]).collect()
    }

    /// Whether neither player can do better than the values against the other's part of a profile.
    fn is_optimal(&self, profile: &Profile, values: &[Option<Fraction>]) -> bool {
        let mut finite =
            values.iter().enumerate().filter_map(|(state, value)| Some((state, value.as_ref()?)));
        if self.players == Players::One {
            let Played { ends, means } = self.play(profile);
            return finite.all(|(state, value)| ends[state].is_one() && means[state] == *value);
        }
        let [by_first, by_second] = [FIRST, SECOND].map(|turn| self.replies(profile, turn));
        finite.all(|(state, value)| {
            by_first.iter().all(|played| played.means[state] <= *value)
                && by_second.iter().all(|played| played.means[state] >= *value)
        })
    }

    fn profile(&self, strategy: &Strategy) -> Profile {
        (0..self.rows.len()).map(|state| strategy.option(state)).collect()
    }

    /// Checks a strategy, where `values` has those of the states that have a finite one.
    fn check(&self, strategy: &Strategy, values: &[Option<Fraction>]) -> Result<(), TestCaseError> {
        let (graph, profile) = (self.graph(), self.profile(strategy));
        prop_assert!(self.is_optimal(&profile, values), "{profile:?}");
        let mut firsts = profile.clone();
        for (state, value) in values.iter().enumerate() {
            let Some(value) = value else { continue };
            if let Some(worths) = &strategy.bounds {
                let bounds = worths.of(Target::State(state), 0);
                prop_assert!(bounds.contains(value) && bounds.high() - bounds.low() < 1e-8);
            }
            if strategy.exact_for(state).is_some() {
                prop_assert_eq!(mean(strategy, state), Ok(value.clone().into()));
            }
            if self.rows[state].0 != Turn::Chance {
                let (best, found) =
                    (self.best_options(values, state), strategy.best_options(&graph, state));
                let may_be_unsure = best.len() > 1 && strategy.exact_for(state).is_none();
                firsts[state] = best[0];
                prop_assert!(found == Some(best) || (may_be_unsure && found.is_none()));
            }
        }
        prop_assert!(firsts == profile || !self.is_optimal(&firsts, values));
        Ok(())
    }
}

fn with_option(profile: &Profile, state: usize, option: usize) -> Profile {
    let mut changed = profile.clone();
    changed[state] = option;
    changed
}

fn mean(strategy: &Strategy, state: usize) -> Result<Value, Unsolved> {
    strategy.mean(Midgame { state, ..Midgame::default() }, &mut Budget::unlimited())
}

/// Few worths and rewards, so that ties are common. Every state can be reached from the first.
fn any_game(
    players: Players,
    rewards: impl Cases<Value = i64> + Clone,
) -> impl Cases<Value = Listed> {
    let second = if players == Players::One { FIRST } else { SECOND };
    let rows = (1..7usize).prop_flat_map(move |states| {
        let target = prop_oneof![1 => (0..3usize).prop_map(Target::Outcome), 3 => (0..states).prop_map(Target::State)];
        let turn = prop_oneof![Just(Turn::Chance), Just(FIRST), Just(second)];
        vec((turn, vec((target, 1..3u32, rewards.clone()), 1..4)), states)
    });
    (rows, vec(-2..3i32, 3)).prop_map(move |(rows, worths)| {
        let worths = worths.into_iter().map(|worth| fraction(worth, 2)).collect();
        Listed { rows: reachable(&rows), worths, players: players.clone() }
    })
}

fn reachable(rows: &[(Turn, Vec<Way>)]) -> Vec<(Turn, Vec<Way>)> {
    let (mut found, mut kept) =
        (indexmap::IndexSet::<usize, rustc_hash::FxBuildHasher>::from_iter([0]), Vec::new());
    while let Some(&state) = found.get_index(kept.len()) {
        let mut row = rows[state].clone();
        for way in &mut row.1 {
            if let Target::State(next) = &mut way.0 {
                *next = found.insert_full(*next).0;
            }
        }
        kept.push(row);
    }
    kept
}

#[test]
fn a_lone_player_has_the_best_strategy_that_ends() {
    let games = any_game(Players::One, prop_oneof![6 => Just(0), 2 => -2..0i64, 1 => 1..3i64]);
    run_with_floor(150, 60, &games, |game| {
        let (mut values, [exact, bounded, sharpened]) = (game.values(), game.solve());
        if values[0].is_none() {
            prop_assert_eq!([exact.err(), bounded.err()], [Some(Unsolved::NeverEnds); 2]);
            return Ok(false);
        }
        let (exact, is_infinite) = (exact.unwrap(), game.infinite_states(&values));
        for (state, value) in values.iter_mut().enumerate() {
            prop_assert_eq!(mean(&exact, state) == Err(Unsolved::NeverEnds), value.is_none());
            prop_assert_eq!(mean(&exact, state) == Ok(Value::Infinite), is_infinite[state]);
            value.take_if(|_| is_infinite[state]);
        }
        game.check(&exact, &values)?;
        match bounded {
            Ok(bounded) => {
                prop_assert_eq!(&bounded.findings.prospects, &exact.findings.prospects);
                game.check(&bounded, &values)?;
                let sharpened = sharpened.unwrap();
                prop_assert_eq!(mean(&sharpened, 0), mean(&exact, 0));
                game.check(&sharpened, &values)?;
            }
            // Floats cannot tell a cycle that gains, or breaks even, by rewards of both signs.
            Err(error) => {
                prop_assert_eq!(error, TooLarge::Precision.into());
                prop_assert!(game.rows.iter().flat_map(|row| &row.1).any(|way| way.2 > 0));
            }
        }
        Ok(!is_infinite[0])
    });
}

#[test]
fn neither_of_two_players_can_do_better() {
    let games = (-1..2i32, 0..3i64).prop_flat_map(|(endless, most)| {
        let rewards = prop_oneof![3 => Just(0), 1 => -(most / 2)..=most / 2];
        any_game(Players::Two { endless: fraction(endless, 2) }, rewards)
    });
    run_with_floor(150, 110, &games, |game| {
        let [exact, bounded, sharpened] = game.solve();
        let start = vec![0; game.rows.len()];
        let profiles = game.variations(&start, FIRST);
        let ways = game.rows.iter().flat_map(|row| &row.1);
        let mut rewarded = ways.filter(|way| way.2 != 0).filter_map(|way| way.0.state());
        if rewarded.any(|next| {
            let mut plays = profiles.iter().flat_map(|profile| game.replies(profile, SECOND));
            plays.any(|played| !played.ends[next].is_one())
        }) {
            prop_assert_eq!([exact.err(), bounded.err()], [Some(Unsolved::EndlessRewards); 2]);
            return Ok(false);
        }
        let values = game.values();
        game.check(&exact.unwrap(), &values)?;
        game.check(&bounded.unwrap(), &values)?;
        let sharpened = sharpened.unwrap();
        prop_assert!(sharpened.exact_for(0).is_some());
        game.check(&sharpened, &values)?;
        Ok(true)
    });
}

/// The payoffs are too close for floats to propose anything, so exact iteration does all the work.
#[test]
fn a_wrong_guess_is_mended_exactly() {
    let close = |worth: &Fraction| Fraction::one() + worth / BigInt::from(10).pow(30);
    let players = prop_oneof![Just(Players::One), Just(Players::Two { endless: Fraction::one() })];
    let games = players.prop_flat_map(|players| any_game(players, Just(0)));
    run_with_floor(100, 60, &games, |mut game| {
        game.worths = game.worths.iter().map(close).collect();
        let (values, [exact, _, sharpened]) = (game.values(), game.solve());
        let Some(value) = &values[0] else { return Ok(false) };
        game.check(&exact.unwrap(), &values)?;
        prop_assert_eq!(mean(&sharpened.unwrap(), 0), Ok(value.clone().into()));
        Ok(true)
    });
}

#[test]
fn a_mirror_image_is_bounded_and_played_as_if_it_were_solved() {
    let games = (any_game(Players::Two { endless: fraction(1, 2) }, Just(0)), 0..3i32);
    run_with_floor(100, 30, &games, |(game, second_wins)| {
        // The stakes are the same for both only where a loss is worth nothing.
        let worths = vec![Fraction::one(), fraction(second_wins / 2, 4), fraction(1, 2)];
        let (graph, game) = (game.mirrored_graph(), Listed { worths, ..game });
        let [exact, bounded] =
            [Method::Exact, Method::Bounded].map(|method| game.solve_by(method, &graph).unwrap());
        let reached: Vec<usize> =
            (0..graph.states()).filter(|&state| exact.exact_for(state).is_some()).collect();
        for &state in &reached {
            let bounds = bounded.bounds.as_ref().unwrap().of(Target::State(state), 0);
            prop_assert!(bounds.contains(mean(&exact, state).unwrap().exact().unwrap()));
            prop_assert!(bounds.high() - bounds.low() <= 1e-9 * bounds.high());
            prop_assert_eq!(bounded.option(state), exact.option(state));
        }
        Ok(reached.len() > game.rows.len())
    });
}

#[test]
fn only_the_choices_that_would_go_round_for_ever_leave_their_first_option() {
    let (to, stop) = (|state| (Target::State(state), 1, 0), (Target::Outcome(0), 1, 0));
    // The first choice can be come back to, but is on no cycle of first options.
    let rows = vec![
        (FIRST, vec![to(1), stop]),
        (Turn::Chance, vec![to(2), to(3)]),
        (FIRST, vec![to(1), to(0), stop]),
        (FIRST, vec![to(1), stop]),
    ];
    let game = Listed { rows, worths: vec![Fraction::one()], players: Players::One };
    for strategy in game.solve() {
        assert_eq!(game.profile(&strategy.unwrap()), [0, 0, 2, 1]);
    }
}

/// A gambler with so many coins picks the odds of each toss for one, until there are none or 600.
fn gambler(purse: usize, odds: &[[u32; 2]]) -> Listed {
    const GOAL: usize = 600;
    let place = |purse: usize| match purse {
        0 => Target::Outcome(0),
        GOAL => Target::Outcome(1),
        _ => Target::State(1 + (purse - 1) * (odds.len() + 1)),
    };
    let mut rows = vec![(Turn::Chance, vec![(place(purse), 1, 0)])];
    for purse in 1..GOAL {
        let tosses = (1..=odds.len()).map(|toss| (Target::State(rows.len() + toss), 1, 0));
        rows.push((FIRST, tosses.collect()));
        for &[up, down] in odds {
            rows.push((Turn::Chance, vec![(place(purse + 1), up, 0), (place(purse - 1), down, 0)]));
        }
    }
    Listed { rows, worths: vec![Fraction::zero(), Fraction::one()], players: Players::One }
}

#[test]
fn a_long_walk_has_six_digits_however_slow_sure_or_unlikely_it_is() {
    let digits = |purse, odds: &[[u32; 2]]| {
        let game = gambler(purse, odds);
        let strategy = game.solve_by(Method::Bounded, &game.graph()).unwrap();
        format!("{:.5e}", mean(&strategy, 0).unwrap().approximate())
    };
    assert_eq!(digits(200, &[[1, 2], [1, 1]]), "3.33333e-1");
    // Far from ruin both tosses look equal, but always to take the first would lead back to it.
    assert_eq!(digits(2, &[[1, 2], [2, 1]]), "7.50000e-1");
    // 2⁻⁵⁰⁰, all but exactly.
    assert_eq!(digits(100, &[[1, 3], [1, 2]]), "3.05494e-151");
}

//! Each player rolls their own dice once, and the highest total wins.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use crate::chance::{Cumulative, Dice, DiceSampler, Forecast, Generator, Simulator, Tally, Totals};
use crate::engine::{IllegalMove, Playable, Random, Value};
use crate::exact::{Budget, Fraction, Interval, TooLarge, fraction};

/// One to eight players. A player with no dice is a number to beat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duel {
    pub players: Vec<Dice>,
    /// One for each player, if they were given one.
    pub names: Vec<Option<String>>,
    pub after_tie: AfterTie,
}

/// What happens when the highest total is shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AfterTie {
    Draw,
    /// Everyone rolls again.
    Restart,
}

impl Duel {
    pub const MOST_PLAYERS: usize = 8;

    pub fn new(players: Vec<Dice>, after_tie: AfterTie) -> Self {
        Self { names: vec![None; players.len()], players, after_tie }
    }

    /// The same rules for just these players, in this order.
    pub fn between(&self, players: &[usize]) -> Self {
        let own = |&player: &usize| (self.players[player].clone(), self.names[player].clone());
        let (players, names) = players.iter().map(own).unzip();
        Self { players, names, after_tie: self.after_tie }
    }

    pub fn dice_count(&self) -> usize {
        self.players.iter().map(Dice::count).sum()
    }

    /// A duel that replays its ties must be able to end.
    pub fn simulator(&self) -> DuelSimulator {
        DuelSimulator {
            samplers: self.players.iter().map(DiceSampler::new).collect(),
            after_tie: self.after_tie,
            bar: (self.players.len() == 1).then(|| Counted::new(self).middle() as i32),
        }
    }
}

/// A move is a roll by everyone: the sides of each player's dice, as they fell. The state is their latest totals.
impl Playable for Duel {
    type State = Vec<i64>;
    type Move = Vec<Vec<u32>>;
    /// The winner, or for a tie the number of players.
    type Outcome = usize;
    type Error = IllegalMove;

    fn start(&self) -> Vec<i64> {
        Vec::new()
    }

    fn play(&self, totals: &mut Vec<i64>, roll: &Vec<Vec<u32>>) -> Result<(), IllegalMove> {
        if roll.len() != self.players.len() || self.outcome(totals).is_some() {
            return Err(IllegalMove);
        }
        let rolled =
            self.players.iter().zip(roll).map(|(dice, sides)| Some(dice.throw(sides)?.total));
        *totals = rolled.collect::<Option<_>>().ok_or(IllegalMove)?;
        Ok(())
    }

    fn outcome(&self, totals: &Vec<i64>) -> Option<usize> {
        let is_drawn = !totals.is_empty() && self.after_tie == AfterTie::Draw;
        winner(totals).or(is_drawn.then_some(self.players.len()))
    }
}

impl Random for Duel {
    fn draw(&self, _: &Vec<i64>, generator: &mut Generator) -> Vec<Vec<u32>> {
        self.players.iter().map(|dice| dice.roll(generator)).collect()
    }
}

/// The player with the highest total, unless that is shared.
pub fn winner<T: Ord + Copy>(totals: &[T]) -> Option<usize> {
    let highest = *totals.iter().max()?;
    let mut holders = (0..totals.len()).filter(|&player| totals[player] == highest);
    holders.next().filter(|_| holders.next().is_none())
}

/// A duel with every player's totals counted. Those that have no limit are cut far out.
pub struct Counted<'a> {
    pub duel: &'a Duel,
    pub totals: Vec<Totals>,
    pub cumulative: Vec<Cumulative>,
    forecasts: Vec<Forecast>,
    /// For the rolls that are cut, where a formula gives them.
    exact_means: Vec<Option<Fraction>>,
}

/// The equally likely ways in which everyone can roll once.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// The rolls that each player wins outright.
    pub wins: Vec<BigUint>,
    pub rolls: BigUint,
    /// How far each player's share of the rolls may be from their chance.
    slack: Vec<f64>,
}

/// How a duel ends. The chances add up to 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DuelOdds<Chance = Value> {
    pub wins: Vec<Chance>,
    pub tie: Chance,
    pub never: Chance,
}

fn around(middle: Interval, slack: f64) -> Interval {
    middle + Interval::new(-slack, slack)
}

/// A figure that is no further than `slack` from this one.
fn near(figure: Fraction, slack: f64) -> Option<Value> {
    if slack > 0.0 { Value::proved(around((&figure).into(), slack)) } else { Some(figure.into()) }
}

/// The cost of counting the totals, and then every round and its odds.
fn cost(forecasts: &[Forecast]) -> f64 {
    let (each, players) = (forecasts.iter(), forecasts.len());
    let bits = each.clone().map(|roll| roll.bits).sum::<f64>() as u64;
    // Each total meets each rival once among everyone, and once in a pair.
    let meetings = 2.0 * players as f64 * each.clone().map(Forecast::span).sum::<f64>();
    let comparing = meetings * Budget::products(1, bits / 2, bits / players as u64);
    each.map(Forecast::cost).sum::<f64>() + comparing + Budget::reductions(2 * players + 2, bits)
}

impl<'a> Counted<'a> {
    pub fn new(duel: &'a Duel) -> Self {
        Budget::without_limit(|budget| Self::within(duel, budget))
    }

    /// Counts the totals only if the budget also pays for every round, and for its odds.
    ///
    /// Rolls that have no limit are cut past all the totals of those that have, and then further out
    /// until every figure has its digits.
    pub fn within(duel: &'a Duel, budget: &mut Budget) -> Result<Self, TooLarge> {
        /// What more than the first precision may cost: a few seconds.
        const MOST_COST: f64 = 4e9;
        /// Past this precision, a float cannot hold the slack.
        const FINEST: u32 = 1_000;
        let forecasts = |precision| {
            duel.players.iter().map(|dice| dice.forecast_to(precision)).collect::<Vec<_>>()
        };
        let mut counted = Self {
            duel,
            totals: Vec::new(),
            cumulative: Vec::new(),
            forecasts: forecasts(Dice::PRECISION),
            exact_means: Vec::new(),
        };
        if counted.forecasts.iter().all(Forecast::is_exact) {
            return counted.count(Dice::PRECISION, budget).map(|()| counted);
        }
        let affordable = |first| {
            Dice::precisions(first)
                .map(|precision| (precision, forecasts(precision)))
                .take_while(|(_, each)| cost(each) <= MOST_COST)
        };
        let are_covered = |each: &[Forecast]| {
            each.iter()
                .filter(|rival| rival.is_exact())
                .all(|rival| each.iter().all(|roll| roll.covers(rival)))
        };
        let mut first = Dice::PRECISION;
        if let Some(covering) = affordable(first).find(|(_, each)| are_covered(each)) {
            (first, counted.forecasts) = covering;
        }
        counted.count(first, budget)?;
        for dice in &duel.players {
            let forecast = dice.forecast();
            budget.spend(if forecast.is_exact() { 0.0 } else { forecast.cost() })?;
            counted.exact_means.push(if forecast.is_exact() { None } else { dice.exact_mean() });
        }
        for (precision, each) in
            affordable(first).skip(1).take_while(|(precision, _)| *precision <= FINEST)
        {
            if counted.has_every_figure() {
                break;
            }
            counted.forecasts = each;
            counted.count(precision, budget)?;
        }
        Ok(counted)
    }

    fn count(&mut self, precision: u32, budget: &mut Budget) -> Result<(), TooLarge> {
        budget.spend(cost(&self.forecasts))?;
        self.totals.clear();
        for (player, dice) in self.duel.players.iter().enumerate() {
            let twin = self.duel.players[..player].iter().position(|earlier| earlier == dice);
            self.totals.push(
                twin.map_or_else(|| dice.totals_to(precision), |twin| self.totals[twin].clone()),
            );
        }
        self.cumulative = self.totals.iter().map(Totals::cumulative).collect();
        Ok(())
    }

    fn has_every_figure(&self) -> bool {
        let has_odds =
            |round: &Round| round.is_exact() || round.odds(self.duel.after_tie).is_some();
        (0..self.totals.len()).all(|player| self.mean(player).is_some())
            && has_odds(&self.everyone())
            && (self.totals.len() < 3 || Pairs::of(self).rounds.iter().flatten().all(has_odds))
    }

    /// `None` if it is neither exact nor has any digits that are proved.
    pub fn mean(&self, player: usize) -> Option<Value> {
        match self.exact_means.get(player) {
            Some(Some(mean)) => Some(mean.clone().into()),
            _ => near(self.totals[player].mean(), self.forecasts[player].slack),
        }
    }

    /// The chance of these totals, whose ends may be `i64::MIN` and `i64::MAX`.
    pub fn chance(&self, player: usize, totals: RangeInclusive<i64>) -> Option<Value> {
        let (cumulative, forecast) = (&self.cumulative[player], &self.forecasts[player]);
        let (low, high) = totals.into_inner();
        let ways = cumulative.at_most(high) - cumulative.at_most(low.saturating_sub(1).min(high));
        let is_exact = (low == i64::MIN || forecast.settles(low))
            && (high == i64::MAX || forecast.settles(high));
        near(
            fraction(ways, cumulative.rolls().clone()),
            if is_exact { 0.0 } else { forecast.slack },
        )
    }

    /// Whether no cut changes which of two players rolls more.
    fn is_settled(&self, player: usize, rival: usize) -> bool {
        let (dice, forecasts) = (&self.duel.players, &self.forecasts);
        let settles = |one: usize, other: usize| {
            forecasts[one].covers(&forecasts[other]) || dice[one].lowest() > dice[other].highest()
        };
        player == rival || settles(player, rival) || settles(rival, player)
    }

    pub fn everyone(&self) -> Round {
        self.round(&(0..self.totals.len()).collect::<Vec<_>>())
    }

    /// A player wins with some total when each of the others rolls less.
    pub fn round(&self, players: &[usize]) -> Round {
        let wins = |&player: &usize| -> BigUint {
            let with_total = |(total, ways): (i64, &BigUint)| {
                let others = players.iter().filter(|&&other| other != player);
                others.fold(ways.clone(), |ways, &rival| {
                    ways * self.cumulative[rival].at_most(total - 1)
                })
            };
            self.totals[player].possible().map(with_total).sum()
        };
        let rolls = players.iter().map(|&player| self.cumulative[player].rolls()).product();
        let slack: f64 = players.iter().map(|&player| self.forecasts[player].slack).sum();
        let own_slack = |&player: &usize| {
            if players.iter().all(|&rival| self.is_settled(player, rival)) { 0.0 } else { slack }
        };
        Round {
            wins: players.iter().map(wins).collect(),
            rolls,
            slack: players.iter().map(own_slack).collect(),
        }
    }

    /// A total that the first player reaches about as often as not.
    pub fn middle(&self) -> i64 {
        let (totals, cumulative) = (&self.totals[0], &self.cumulative[0]);
        let mut above_lowest = totals.possible().skip(1).map(|(total, _)| total);
        let is_past_half = |&total: &i64| cumulative.at_most(total) * 2u32 > *cumulative.rolls();
        above_lowest.find(is_past_half).unwrap_or(totals.lowest())
    }
}

impl Round {
    /// The rolls that somebody wins.
    pub fn decided(&self) -> BigUint {
        self.wins.iter().sum()
    }

    pub fn is_exact(&self) -> bool {
        self.most_slack() <= 0.0
    }

    fn most_slack(&self) -> f64 {
        self.slack.iter().copied().fold(0.0, f64::max)
    }

    /// `None` if some chance is neither exact nor has any digits that are proved.
    pub fn odds(&self, after_tie: AfterTie) -> Option<DuelOdds> {
        let (DuelOdds { wins, tie, never }, slack) =
            (self.counted_odds(after_tie), self.most_slack());
        if after_tie == AfterTie::Draw || self.is_exact() {
            let wins = wins.into_iter().zip(&self.slack).map(|(win, &slack)| near(win, slack));
            return Some(DuelOdds {
                wins: wins.collect::<Option<_>>()?,
                tie: near(tie, slack)?,
                never: never.into(),
            });
        }
        let share = |ways: &BigUint, slack| around(Interval::ratio(ways, &self.rolls), slack);
        let decided = Some(share(&self.decided(), slack)).filter(|decided| decided.low() > 0.0)?;
        let win = |(ways, &slack): (&BigUint, &f64)| {
            if ways.is_zero() && slack <= 0.0 {
                Some(Fraction::zero().into())
            } else {
                Value::proved(share(ways, slack) / decided)
            }
        };
        Some(DuelOdds {
            wins: self.wins.iter().zip(&self.slack).map(win).collect::<Option<_>>()?,
            tie: tie.into(),
            never: never.into(),
        })
    }

    /// The odds if the totals were just as they are counted.
    pub fn counted_odds(&self, after_tie: AfterTie) -> DuelOdds<Fraction> {
        let decided = self.decided();
        let never_ends = after_tie == AfterTie::Restart && decided.is_zero();
        let (whole, ties) = match after_tie {
            AfterTie::Draw => (&self.rolls, &self.rolls - decided.clone()),
            AfterTie::Restart => (if never_ends { &self.rolls } else { &decided }, BigUint::ZERO),
        };
        DuelOdds {
            wins: self.wins.iter().map(|wins| fraction(wins.clone(), whole.clone())).collect(),
            tie: fraction(ties, whole.clone()),
            never: fraction(u8::from(never_ends), 1),
        }
    }
}

/// Every player against every other, one against one.
pub struct Pairs {
    /// For each player, the round against each earlier one.
    rounds: Vec<Vec<Round>>,
    after_tie: AfterTie,
}

impl Pairs {
    pub fn of(counted: &Counted) -> Self {
        let row = |player| (0..player).map(|earlier| counted.round(&[player, earlier])).collect();
        Self {
            rounds: (0..counted.totals.len()).map(row).collect(),
            after_tie: counted.duel.after_tie,
        }
    }

    pub fn players(&self) -> usize {
        self.rounds.len()
    }

    /// Every player with every rival, themselves too.
    pub fn each(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.players()).flat_map(|player| (0..self.players()).map(move |rival| (player, rival)))
    }

    /// The round of two different players, in this order.
    pub fn round(&self, player: usize, rival: usize) -> Round {
        let mut round = self.rounds[player.max(rival)][player.min(rival)].clone();
        if player < rival {
            round.wins.reverse();
        }
        round
    }

    /// The odds of two different players, in this order.
    pub fn odds(&self, player: usize, rival: usize) -> Option<DuelOdds> {
        self.round(player, rival).odds(self.after_tie)
    }

    /// Whether a player is known to win more often than the rival does.
    pub fn beats(&self, player: usize, rival: usize) -> bool {
        let Some(round) = self.rounds[player.max(rival)].get(player.min(rival)) else {
            return false;
        };
        // The later player of the two comes first in their round.
        let (own, theirs) = if player > rival { (0, 1) } else { (1, 0) };
        let lead = || Interval::ratio(&(&round.wins[own] - &round.wins[theirs]), &round.rolls);
        round.wins[own] > round.wins[theirs]
            && (round.is_exact() || lead().low() > 2.0 * round.most_slack())
    }

    /// The earliest of the others who gain most from an even bet against this player.
    pub fn best_reply(&self, player: usize) -> Option<usize> {
        let gain = |&reply: &usize| {
            let wins = self.round(reply, player).counted_odds(self.after_tie).wins;
            &wins[0] - &wins[1]
        };
        (0..self.players()).rev().filter(|&reply| reply != player).max_by_key(gain)
    }

    /// Players who each beat the next, as the last beats the first. It is the longest such circle,
    /// and of those the one that keeps closest to the players' own order, forwards or backwards.
    pub fn circle(&self) -> Option<Vec<usize>> {
        let mut best = None;
        for first in 0..self.players() {
            self.extend(&mut vec![first], &mut best);
        }
        best
    }

    fn extend(&self, path: &mut Vec<usize>, best: &mut Option<Vec<usize>>) {
        let (first, last) = (path[0], path[path.len() - 1]);
        if self.beats(last, first) && best.as_ref().is_none_or(|best| merit(path) > merit(best)) {
            *best = Some(path.clone());
        }
        for next in first + 1..self.players() {
            if self.beats(last, next) && !path.contains(&next) {
                path.push(next);
                self.extend(path, best);
                path.pop();
            }
        }
    }
}

fn merit(circle: &[usize]) -> (usize, usize) {
    (circle.len(), steps(circle).filter(|(from, to)| from.abs_diff(*to) == 1).count())
}

/// Each player of a circle, with the one that they beat.
pub fn steps(circle: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    circle.iter().copied().zip(circle.iter().copied().cycle().skip(1))
}

/// Games played side by side, so that each table is drawn from many times while it is in the cache.
const BLOCK: usize = 1_024;

/// Rolls a duel many times. The outcomes are the players, and then a tie.
pub struct DuelSimulator {
    samplers: Vec<DiceSampler>,
    after_tie: AfterTie,
    /// A player alone has outcome 0 on reaching this total, and 1 otherwise.
    bar: Option<i32>,
}

impl DuelSimulator {
    /// Rolls once for each of a block of games, and counts those that are settled.
    fn roll(&self, games: usize, tally: &mut Tally, generator: &mut Generator) {
        let (mut highest, mut totals) = (vec![0; games], vec![0; games]);
        let (mut leaders, tie) = (vec![0; games], self.samplers.len() as u32);
        self.samplers[0].roll(&mut highest, generator);
        for (player, sampler) in (1..).zip(&self.samplers[1..]) {
            sampler.roll(&mut totals, generator);
            for ((highest, leader), &total) in highest.iter_mut().zip(&mut leaders).zip(&totals) {
                let unless_higher = if total == *highest { tie } else { *leader };
                *leader = if total > *highest { player } else { unless_higher };
                *highest = total.max(*highest);
            }
        }
        if let Some(bar) = self.bar {
            leaders = highest.iter().map(|&total| (total < bar).into()).collect();
        }
        let counts_ties = self.after_tie == AfterTie::Draw || self.bar.is_some();
        for outcome in 0..tie + u32::from(counts_ties) {
            let games: u32 = leaders.iter().map(|&leader| u32::from(leader == outcome)).sum();
            tally.record(outcome as usize, games.into());
        }
    }
}

impl Simulator for DuelSimulator {
    fn play(&self, games: u32, generator: &mut Generator) -> Tally {
        let mut tally = Tally::default();
        while let left @ 1.. = u64::from(games) - tally.games() {
            self.roll(BLOCK.min(left as usize), &mut tally, generator);
        }
        tally
    }
}

#[cfg(test)]
mod tests {
    use num_traits::One;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::chance::{Die, Pool, Run, every_roll, few_dice};
    use crate::exact::approximate;
    use crate::testing::seeded;

    fn any_duel() -> impl Strategy<Value = Duel> {
        let after_tie = prop_oneof![Just(AfterTie::Draw), Just(AfterTie::Restart)];
        (vec(few_dice(4.0), 2..=3), after_tie)
            .prop_map(|(players, after_tie)| Duel::new(players, after_tie))
    }

    fn set_of<const SIDES: usize>(dice: &[[i32; SIDES]], count: u32) -> Duel {
        let pool = |faces: &[i32; SIDES]| Pool::new(count, Die::Custom(faces.to_vec()));
        Duel::new(dice.iter().map(|faces| pool(faces).into()).collect(), AfterTie::Draw)
    }

    fn by_brute_force(duel: &Duel) -> DuelOdds<Fraction> {
        let games = duel.players.iter().fold(vec![vec![]], |games: Vec<Vec<i64>>, dice| {
            let totals = every_roll(dice).into_iter().map(|roll| dice.throw(&roll).unwrap().total);
            totals
                .flat_map(|total| games.iter().map(move |game| [&game[..], &[total]].concat()))
                .collect()
        });
        let mut winners: Vec<Option<usize>> = games.iter().map(|totals| winner(totals)).collect();
        winners.retain(|winner| winner.is_some() || duel.after_tie == AfterTie::Draw);
        let share = |of| {
            fraction(winners.iter().filter(|&&winner| winner == of).count(), winners.len().max(1))
        };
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
            let odds = counted.everyone().counted_odds(duel.after_tie);
            prop_assert_eq!(&odds, &by_brute_force(&duel));
            prop_assert!((odds.wins.iter().sum::<Fraction>() + odds.tie + odds.never).is_one());
            let pairs = Pairs::of(&counted);
            for (player, rival) in [(0, 1), (duel.players.len() - 1, 0)] {
                let odds = by_brute_force(&duel.between(&[player, rival]));
                prop_assert_eq!(pairs.beats(player, rival), odds.wins[0] > odds.wins[1]);
                prop_assert_eq!(pairs.round(player, rival).counted_odds(duel.after_tie), odds);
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
        let duel = Duel::new(vec![Dice::plain(2, 6, 0)], AfterTie::Restart);
        assert_eq!(Counted::new(&duel).middle(), 7);
        let tally = Run { games: 12_000, seed: 1 }.play(&duel.simulator());
        assert!(tally.count(0).abs_diff(7_000) < 220 && tally.count(0) + tally.count(1) == 12_000);
    }

    #[test]
    fn the_best_reply_gains_most() {
        let pairs =
            Pairs::of(&Counted::new(&set_of(&[[2, 4, 9], [1, 6, 8], [3, 5, 7], [0, 0, 0]], 1)));
        assert_eq!([0, 1, 2, 3].map(|player| pairs.best_reply(player)), [2, 0, 1, 0].map(Some));
    }
}

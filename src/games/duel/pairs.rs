//! Every player against every other, one against one.

use super::odds::Round;
use super::{AfterTie, Counted, DuelOdds};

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

    /// The odds of two different players, in this order.
    pub fn odds(&self, player: usize, rival: usize) -> DuelOdds {
        let mut odds = self.rounds[player.max(rival)][player.min(rival)].odds(self.after_tie);
        if player < rival {
            odds.wins.reverse();
        }
        odds
    }

    /// Whether a player wins more often than the rival does.
    pub fn beats(&self, player: usize, rival: usize) -> bool {
        let round = self.rounds[player.max(rival)].get(player.min(rival));
        // The later player of the two comes first in their round.
        let (own, theirs) = if player > rival { (0, 1) } else { (1, 0) };
        round.is_some_and(|round| round.wins[own] > round.wins[theirs])
    }

    /// The earliest of the others who gain most from an even bet against this player.
    pub fn best_reply(&self, player: usize) -> Option<usize> {
        let gain = |&reply: &usize| {
            let wins = self.odds(reply, player).wins;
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

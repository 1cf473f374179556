//! A race on one shared coin, as a function of the chance `p` of heads.
//!
//! Everything here is for `0 < p < 1`, where the same things can happen whatever `p` is.

mod algebra;
#[cfg(test)]
mod tests;

use super::{Coins, Race};
use crate::chance::{Source, SourceKind};
use crate::engine::{Target, Transition};
pub use algebra::{Even, FormulaError, Ratio};

/// Where heads and tails lead in a race on one shared coin, whatever the coin's bias.
///
/// Its nodes are the outcomes, numbered by [`Race::outcome`], and then the positions in the order
/// that a breadth-first search meets them.
#[derive(Clone, Debug)]
pub struct CoinRace {
    players: usize,
    longest_pattern: usize,
    positions: Vec<Fork>,
}

#[derive(Clone, Debug)]
struct Fork {
    /// The nodes that follow heads and tails.
    pub next: [usize; 2],
    /// The earliest position that leads here.
    pub parent: usize,
}

impl CoinRace {
    /// `None` unless the race is on one shared coin.
    pub fn new(race: &Race) -> Option<Self> {
        if race.coins != Coins::Shared || *race.source.kind() != SourceKind::Coin {
            return None;
        }
        // On a fair coin, both sides lead somewhere.
        let fair = Race { source: Source::fair_coin(), ..race.clone() };
        let chain = fair.explore().ok()?.graph;
        let node = |way: Transition| match way.target {
            Target::Outcome(outcome) => outcome,
            Target::State(state) => chain.outcomes() + state,
        };
        let position = |state: usize| {
            let nodes: Vec<usize> = chain.transitions(state).map(node).collect();
            let mut ways_in =
                chain.each_transition().filter(|(_, way)| way.target == Target::State(state));
            let parent = ways_in.next().filter(|_| state > 0).map_or(0, |(parent, _)| parent);
            Fork { next: [nodes[0], nodes[nodes.len() - 1]], parent }
        };
        Some(Self {
            players: race.players(),
            longest_pattern: race.patterns.iter().map(|pattern| pattern.len()).max()?,
            positions: (0..chain.states()).map(position).collect(),
        })
    }

    /// The node of the first position, after one for each player and one for a tie.
    fn start(&self) -> usize {
        self.players + 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CurvePoint {
    pub p: f64,
    /// Each player's chance to win outright.
    pub wins: Vec<f64>,
}

impl CoinRace {
    /// At the curve's ends the rarest pattern has a chance of 10⁻²³⁰, which a float still holds.
    const CURVE_STEPS: usize = 200;

    /// The chances in floats, at evenly spaced values of `p`, short of 0 and 1.
    pub fn curve(&self) -> Vec<CurvePoint> {
        (1..Self::CURVE_STEPS)
            .map(|step| step as f64 / Self::CURVE_STEPS as f64)
            .map(|p| CurvePoint { p, wins: self.wins_at(p) })
            .collect()
    }

    /// By the elimination of Grassmann, Taksar and Heyman. A long pattern is so rare that 1 less the
    /// chance of staying put would round to nothing, so the chance of leaving is found by adding up
    /// the ways out, and nothing is ever subtracted.
    fn wins_at(&self, p: f64) -> Vec<f64> {
        // A row holds the chance of going to each node, and then to a trap where no game ends.
        let trap = self.start() + self.positions.len();
        let mut rows = vec![vec![0.0; trap + 1]; self.positions.len()];
        for (row, position) in rows.iter_mut().zip(&self.positions) {
            row[position.next[0]] += p;
            row[position.next[1]] += 1.0 - p;
        }
        let mut exits = Vec::new();
        while let Some(row) = rows.pop() {
            let node = self.start() + rows.len();
            let leaving = row[..node].iter().sum::<f64>() + row[trap];
            let trapped = if leaving > 0.0 { row[trap] / leaving } else { 1.0 };
            exits = row;
            exits.truncate(node);
            for exit in exits.iter_mut().filter(|exit| **exit > 0.0) {
                *exit /= leaving;
            }
            // Whatever led to this position now leads straight to its exits. Even by way of the
            // positions that are already gone, nothing before its parent leads to it.
            let parent = self.positions[rows.len()].parent;
            for row in &mut rows[parent..] {
                let arriving = row[node];
                row[trap] += arriving * trapped;
                for (chance, exit) in row.iter_mut().zip(&exits) {
                    *chance += arriving * exit;
                }
            }
        }
        exits[..self.players].to_vec()
    }
}

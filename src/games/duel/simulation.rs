//! Rolling a duel many times. The outcomes are the players, and then a tie.

use super::{AfterTie, Counted, Duel};
use crate::chance::{DiceSampler, Generator, Simulator, Tally};

/// Games played side by side, so that each table is drawn from many times while it is in the cache.
const BLOCK: usize = 1_024;

pub struct DuelSimulator {
    samplers: Vec<DiceSampler>,
    after_tie: AfterTie,
    /// A player alone has outcome 0 on reaching this total, and 1 otherwise.
    bar: Option<i32>,
}

impl Duel {
    /// A duel that replays its ties must be able to end.
    pub fn simulator(&self) -> DuelSimulator {
        DuelSimulator {
            samplers: self.players.iter().map(DiceSampler::new).collect(),
            after_tie: self.after_tie,
            bar: (self.players.len() == 1).then(|| Counted::new(self).middle() as i32),
        }
    }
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

//! The dice bet's jobs.

use serde::{Deserialize, Serialize};

use super::explain::{gain, verdict, why};
use super::link::DiceNimSettings;
use crate::chance::Simulator;
use crate::exact::Fraction;
use crate::games::dice_nim::{Bet, FastSimulator, cost};
use crate::jobs::{Answered, INLINE_COST, Job, Simulable, serve};
use crate::link::values::Stake;
use crate::present::document::{Answer, Block, Verdict};

serve!(job BetVerdict, job Gain, job ExplainBet, stream Bet);

impl Answered for DiceNimSettings {
    fn answers(&self) -> Vec<Answer> {
        BetVerdict(self.bet.clone(), self.stake.clone()).run().answers()
    }
}

impl Simulable for Bet {
    fn simulator(&self) -> Box<dyn Simulator> {
        Box::new(FastSimulator::new(self))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BetVerdict(pub Bet, pub Stake);

impl Job for BetVerdict {
    type Output = Verdict;

    fn is_cheap(&self) -> bool {
        cost(&self.0) < INLINE_COST
    }

    fn run(&self) -> Verdict {
        verdict::verdict(&self.0, &self.1)
    }
}

/// The mean gain when the first player puts up `offer`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Gain {
    pub bet: Bet,
    pub stake: Stake,
    pub offer: Option<Fraction>,
}

impl Job for Gain {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        gain::gain(&self.bet, &self.stake, self.offer.as_ref())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ExplainBet {
    /// Their list, and their map if there is one.
    LosingRolls(Bet),
    NimSums(Bet),
}

impl Job for ExplainBet {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        match self {
            Self::LosingRolls(bet) => [why::losing(bet), why::losing_map(bet)].concat(),
            Self::NimSums(bet) => why::nim_sum(bet),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};

    #[test]
    fn everyday_bets_are_answered_at_once_and_the_largest_cost_far_more() {
        let cost_of = |heaps| {
            cost(
                &DiceNimSettings::read(&Draft::parse(&format!("#/dice-nim?heaps={heaps}")))
                    .unwrap()
                    .bet,
            )
        };
        assert!(cost_of("3xd6") < cost_of("20x10d20"));
        assert!(cost_of("20x10d20") < INLINE_COST);
        assert!(cost_of("100x10d1000") > 100_000.0);
    }
}

//! Rolling the dice many times. Outcome 0 is a win for the first player, and 1 for the second.

use super::Bet;
use crate::chance::{DiceSampler, Generator, LookupTable, Simulator, Tally};
use crate::games::nim::{Balance, Last};

/// Games played side by side, so that each table is drawn from many times while it is in the cache.
const BLOCK: usize = 1_024;

/// A bet with no more rolls than this has them all on one table, at a byte each.
const MOST_ROLLS: usize = 1 << 16;

/// Throws several dice with each random number, and looks up what they come to.
pub struct FastSimulator {
    /// Whether each roll of all the dice is lost, if the rolls are few. One draw is then a game.
    whole_bet: Option<LookupTable<bool>>,
    /// The heaps whose dice fit on one table, often with other heaps.
    whole_heaps: Vec<LookupTable<Balance>>,
    /// The heaps with too many rolls for one table.
    split_heaps: Vec<DiceSampler>,
    /// The balance of a single heap, by its size.
    by_size: Vec<Balance>,
    last: Last,
}

impl FastSimulator {
    pub fn new(bet: &Bet) -> Self {
        let grundy = bet.grundy();
        let by_size: Vec<_> = (0..=bet.largest()).map(|size| grundy.balance(&[size])).collect();
        let (mut whole_heaps, mut split_heaps) = (Vec::new(), Vec::new());
        for sampler in bet.heaps().iter().map(DiceSampler::new) {
            match sampler.one_table() {
                Some(sizes) => whole_heaps.push(LookupTable {
                    slots: sizes.slots.iter().map(|&size| by_size[size as usize]).collect(),
                }),
                None => split_heaps.push(sampler),
            }
        }
        let (whole_heaps, last) = (LookupTable::pack(whole_heaps), bet.rules().last);
        let whole_bet = split_heaps.is_empty().then(|| lost_rolls(&whole_heaps, last)).flatten();
        Self { whole_bet, whole_heaps, split_heaps, by_size, last }
    }

    fn lost_in_blocks(&self, games: u32, generator: &mut Generator) -> u32 {
        let mut block = [Balance::default(); BLOCK];
        let mut lost = 0;
        for played in (0..games).step_by(BLOCK) {
            let block = &mut block[..BLOCK.min((games - played) as usize)];
            self.roll(block, generator);
            lost += block.iter().filter(|game| game.is_lost(self.last)).count() as u32;
        }
        lost
    }

    /// Rolls every heap of each game of a block.
    fn roll(&self, games: &mut [Balance], generator: &mut Generator) {
        games.fill(Balance::default());
        for table in &self.whole_heaps {
            table.draw_into(games, generator);
        }
        for heap in &self.split_heaps {
            let mut sizes = vec![0; games.len()];
            heap.roll(&mut sizes, generator);
            for (game, size) in games.iter_mut().zip(sizes) {
                *game = *game + self.by_size[size as usize];
            }
        }
    }
}

fn lost_rolls(heaps: &[LookupTable<Balance>], last: Last) -> Option<LookupTable<bool>> {
    let mut all = LookupTable { slots: vec![Balance::default()] };
    for table in heaps {
        if all.slots.len() * table.slots.len() > MOST_ROLLS {
            return None;
        }
        all = all.join(table);
    }
    Some(LookupTable { slots: all.slots.iter().map(|balance| balance.is_lost(last)).collect() })
}

impl Simulator for FastSimulator {
    fn play(&self, games: u32, generator: &mut Generator) -> Tally {
        let lost = match &self.whole_bet {
            Some(table) => table.count(games, generator),
            None => self.lost_in_blocks(games, generator),
        };
        let mut tally = Tally::default();
        tally.record(0, (games - lost).into());
        tally.record(1, lost.into());
        tally
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chance::generator;
    use crate::games::dice_nim::Roll;
    use crate::games::dice_nim::tests::{DieByDie, any_bet};
    use crate::testing::seeded;

    /// The rolls behind a block of games: the same draws, read as a face for each die.
    fn rolls_behind(bet: &Bet, games: usize, generator: &mut Generator) -> Vec<Roll> {
        let fast = FastSimulator::new(bet);
        let whole = fast.whole_heaps.iter().map(|table| table.slots.len());
        let split = fast.split_heaps.iter().flat_map(DiceSampler::tables);
        let counts = match &fast.whole_bet {
            Some(table) => vec![table.slots.len()],
            None => whole.chain(split.map(|table| table.slots.len())).collect(),
        };
        let mut draws = Vec::new();
        for count in counts {
            let mut slots = vec![0; games];
            LookupTable { slots: (0..count as u32).collect() }.draw_into(&mut slots, generator);
            draws.push((count as u32, slots));
        }
        let mut order: Vec<_> = (0..bet.heaps().len()).collect();
        order.sort_by_key(|&heap| DiceSampler::new(&bet.heaps()[heap]).one_table().is_none());

        let roll = |game: usize| {
            // The slots are the digits of one number, and so are the faces.
            let digits = draws.iter().rev().map(|(count, slots)| (*count, slots[game]));
            let mut number = digits.fold(0, |n, (base, d)| n * u128::from(base) + u128::from(d));
            let mut faces = vec![Vec::new(); order.len()];
            for &heap in &order {
                for die in bet.heaps()[heap].each_die() {
                    faces[heap].push(die.face((number % u128::from(die.sides())) as u32 + 1));
                    number /= u128::from(die.sides());
                }
            }
            Roll::from_faces(bet, &faces).unwrap()
        };
        (0..games).map(roll).collect()
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn the_same_rolls_give_the_plain_outcomes(bet in any_bet(3, 20), games in 0..100usize) {
            let plain = DieByDie::new(&bet);
            let rolls = rolls_behind(&bet, games, &mut generator(1, 0));
            let expected: Tally = rolls.iter().map(|roll| plain.outcome(roll)).collect();
            let fast = FastSimulator::new(&bet).play(games as u32, &mut generator(1, 0));
            prop_assert_eq!(fast, expected);
        }
    }
}

//! Rolling the same dice for many games at once.

use std::ops::Add;

use rand::Rng;

use super::{Dice, End, Keep, Part, Pool, Sign, Term};
use crate::chance::Generator;

/// Throws several dice with each random number, and looks up what they come to.
pub struct DiceSampler {
    constant: i32,
    tables: Vec<LookupTable<i32>>,
    /// The terms with too many rolls for a table, each after its sign.
    others: Vec<(i32, Large)>,
}

enum Large {
    Pool {
        die: LookupTable<i32>,
        count: usize,
        keep: Keep,
    },
    Extreme(End, Vec<DiceSampler>),
    /// Any other dice, which are thrown one by one.
    Thrown(Dice),
}

impl DiceSampler {
    pub fn new(dice: &Dice) -> Self {
        let (mut tables, mut others) = (Vec::new(), Vec::new());
        for term in &dice.terms {
            let sign = term.sign.factor() as i32;
            let table = |pool: &Pool| LookupTable {
                slots: pool.die.faces().map(|face| face as i32).collect(),
            };
            let large = match &term.part {
                Part::Pool(pool) if let Some(table) = every_face(pool, term.sign) => {
                    tables.extend((0..pool.count).map(|_| LookupTable { slots: table.clone() }));
                    continue;
                }
                _ if let Some(table) = every_roll(term) => {
                    tables.push(table);
                    continue;
                }
                Part::Pool(pool) if let Some(keep) = pool.keep() => {
                    Large::Pool { die: table(pool), count: pool.count as usize, keep }
                }
                Part::Extreme(end, rolls) => {
                    Large::Extreme(*end, rolls.iter().map(Self::new).collect())
                }
                other => Large::Thrown(other.clone().into()),
            };
            others.push((sign, large));
        }
        Self { constant: dice.constant as i32, tables: LookupTable::pack(tables), others }
    }

    /// All of the dice as one table of totals, if they fit on one.
    pub fn one_table(&self) -> Option<LookupTable<i32>> {
        let constant = LookupTable { slots: vec![self.constant] };
        (self.tables.len() <= 1 && self.others.is_empty())
            .then(|| self.tables.iter().fold(constant, |all, table| all.join(table)))
    }

    #[cfg(test)]
    pub fn tables(&self) -> &[LookupTable<i32>] {
        &self.tables
    }

    /// Rolls once for each total.
    pub fn roll(&self, totals: &mut [i32], generator: &mut Generator) {
        totals.fill(self.constant);
        for table in &self.tables {
            table.draw_into(totals, generator);
        }
        for (sign, large) in &self.others {
            let own = large.roll(totals.len(), generator);
            totals.iter_mut().zip(own).for_each(|(total, own)| *total += sign * own);
        }
    }
}

impl Large {
    fn roll(&self, games: usize, generator: &mut Generator) -> Vec<i32> {
        match self {
            Self::Pool { die, count, keep } => {
                let (mut faces, kept) = (vec![0; *count], keep.count as usize);
                let game = |_| {
                    faces.fill(0);
                    die.draw_into(&mut faces, generator);
                    match keep.end {
                        End::Highest => {
                            faces.select_nth_unstable(count - kept - 1).2.iter().sum::<i32>()
                        }
                        End::Lowest => faces.select_nth_unstable(kept).0.iter().sum(),
                    }
                };
                (0..games).map(game).collect()
            }
            Self::Extreme(end, rolls) => {
                let mut best = vec![end.opposite().pick(i32::MIN, i32::MAX); games];
                let mut totals = vec![0; games];
                for roll in rolls {
                    roll.roll(&mut totals, generator);
                    best.iter_mut()
                        .zip(&totals)
                        .for_each(|(best, &total)| *best = end.pick(*best, total));
                }
                best
            }
            Self::Thrown(dice) => {
                /// Far past any total that has a chance, and small enough to add up a thousand.
                const FARTHEST: i64 = 2_000_000;
                let game = |_| dice.random_throw(generator).total.clamp(-FARTHEST, FARTHEST) as i32;
                (0..games).map(game).collect()
            }
        }
    }
}

/// What each side of a pool's die adds, if that depends on nothing else.
fn every_face(pool: &Pool, sign: Sign) -> Option<Vec<i32>> {
    let worth =
        |face| pool.modifiers.iter().try_fold(face, |value, modifier| modifier.worth(value));
    pool.die.faces().map(|face| Some((sign.factor() * worth(face)?) as i32)).collect()
}

/// A table with a slot for each roll of a term, if they are few.
fn every_roll(term: &Term) -> Option<LookupTable<i32>> {
    let dice = Dice { terms: vec![term.clone()], constant: 0 };
    let sides: Vec<u32> = dice.each_die().map(super::Die::sides).collect();
    let most_rolls = 4 * LookupTable::<i32>::MOST_SLOTS / sides.len().max(1);
    let rolls = sides.iter().try_fold(1, |rolls: u32, &sides| rolls.checked_mul(sides));
    let rolls = rolls.filter(|&rolls| rolls as usize <= most_rolls && dice.is_fixed())?;
    let total = |mut number: u32| {
        let digit = |&sides: &u32| {
            let side = number % sides + 1;
            number /= sides;
            side
        };
        Some(dice.throw(&sides.iter().map(digit).collect::<Vec<_>>())?.total as i32)
    };
    Some(LookupTable { slots: (0..rolls).map(total).collect::<Option<_>>()? })
}

/// Several dice thrown as one: a slot for each of their equally likely rolls, holding its result.
pub struct LookupTable<T> {
    pub slots: Vec<T>,
}

impl<T: Copy + Add<Output = T>> LookupTable<T> {
    /// Tables are joined only while they stay small enough for the processor's nearest cache.
    pub const MOST_SLOTS: usize = 4_096;

    /// Joins neighbours into as few tables as will fit, whose results add up as theirs did.
    pub fn pack(tables: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut packed: Vec<Self> = Vec::new();
        for table in tables {
            match packed.last_mut() {
                Some(last) if last.slots.len() * table.slots.len() <= Self::MOST_SLOTS => {
                    *last = last.join(&table);
                }
                _ => packed.push(table),
            }
        }
        packed
    }

    /// Both tables drawn from at once.
    pub fn join(&self, other: &Self) -> Self {
        let pairs = |&new| self.slots.iter().map(move |&old| old + new);
        Self { slots: other.slots.iter().flat_map(pairs).collect() }
    }

    /// Draws once for each total, and adds the result to it.
    pub fn draw_into(&self, totals: &mut [T], generator: &mut Generator) {
        // A local copy stays in registers.
        let mut local = generator.clone();
        let draw_twice = self.drawer();
        let (pairs, odd_one) = totals.as_chunks_mut();
        for [first, second] in pairs {
            let (a, b) = draw_twice(&mut local);
            (*first, *second) = (*first + a, *second + b);
        }
        if let [total] = odd_one {
            *total = *total + draw_twice(&mut local).0;
        }
        *generator = local;
    }
}

impl LookupTable<bool> {
    /// How many of so many draws come up true.
    pub fn count(&self, draws: u32, generator: &mut Generator) -> u32 {
        let mut local = generator.clone();
        let draw_twice = self.drawer();
        let mut count = 0;
        for _ in 0..draws / 2 {
            let (a, b) = draw_twice(&mut local);
            count += u32::from(a) + u32::from(b);
        }
        if draws % 2 == 1 && draw_twice(&mut local).0 {
            count += 1;
        }
        *generator = local;
        count
    }
}

impl<T: Copy> LookupTable<T> {
    /// One random word serves two draws.
    fn drawer(&self) -> impl Fn(&mut Generator) -> (T, T) {
        let slots = self.slots.as_slice();
        let count = slots.len() as u32;
        let surplus = count.wrapping_neg() % count;
        // Lemire's method: scale 32 bits to a slot, and reject the few values that would bias it.
        let slot = move |bits: u32| {
            let scaled = u64::from(bits) * u64::from(count);
            (scaled as u32 >= surplus).then_some((scaled >> 32) as usize)
        };
        move |generator| loop {
            let word = generator.next_u64();
            if let (Some(a), Some(b)) = (slot(word as u32), slot((word >> 32) as u32)) {
                break (slots[a], slots[b]);
            }
        }
    }
}

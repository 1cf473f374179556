use std::{fmt, iter};

use num_bigint::BigUint;
use num_traits::One;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::Generator;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sign {
    Plus,
    Minus,
}

/// Like dice that are added or subtracted together, as in `2d6`. Both numbers are at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiceGroup {
    pub sign: Sign,
    pub count: u32,
    pub sides: u32,
}

/// A sum of dice and a constant, as in `2d6-d4+3`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice {
    pub groups: Vec<DiceGroup>,
    pub constant: i64,
}

impl Dice {
    /// The sign and sides of each die in turn.
    pub fn each_die(&self) -> impl Iterator<Item = (Sign, u32)> {
        self.groups
            .iter()
            .flat_map(|group| iter::repeat_n((group.sign, group.sides), group.count as usize))
    }

    pub fn count(&self) -> usize {
        self.groups.iter().map(|group| group.count as usize).sum()
    }

    pub fn lowest(&self) -> i64 {
        let faces = self.each_die().map(|(sign, sides)| if sign == Sign::Plus { 1 } else { sides });
        self.total(faces)
    }

    pub fn highest(&self) -> i64 {
        let faces = self.each_die().map(|(sign, sides)| if sign == Sign::Plus { sides } else { 1 });
        self.total(faces)
    }

    /// The total when the dice, in the order of [`Self::each_die`], show these faces.
    pub fn total(&self, faces: impl IntoIterator<Item = u32>) -> i64 {
        let signed_faces = self.each_die().zip(faces).map(|((sign, _), face)| match sign {
            Sign::Plus => i64::from(face),
            Sign::Minus => -i64::from(face),
        });
        self.constant + signed_faces.sum::<i64>()
    }

    /// A face for each die.
    pub fn roll(&self, generator: &mut Generator) -> Vec<u32> {
        self.each_die().map(|(_, sides)| generator.random_range(1..=sides)).collect()
    }

    /// The number of rolls that give each total, from the lowest to the highest.
    pub fn ways(&self) -> Vec<BigUint> {
        // A subtracted die spreads the totals just as an added one does; only the lowest differs.
        self.each_die()
            .fold(vec![BigUint::one()], |ways, (_, sides)| add_die(&ways, sides as usize))
    }
}

/// Each new total sums a window of `sides` old ones, so the window slides instead of being re-added.
fn add_die(ways: &[BigUint], sides: usize) -> Vec<BigUint> {
    let mut window = BigUint::ZERO;
    (0..ways.len() + sides - 1)
        .map(|total| {
            if let Some(entering) = ways.get(total) {
                window += entering;
            }
            if let Some(leaving) = total.checked_sub(sides) {
                window -= &ways[leaving];
            }
            window.clone()
        })
        .collect()
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `10-d6` reads better than `-d6+10`.
        let constant_leads = self.groups.first().is_none_or(|group| group.sign == Sign::Minus);
        if constant_leads {
            write!(f, "{}", self.constant)?;
        }
        for (index, group) in self.groups.iter().enumerate() {
            match group.sign {
                Sign::Minus => f.write_str("-")?,
                Sign::Plus if index > 0 => f.write_str("+")?,
                Sign::Plus => {}
            }
            if group.count > 1 {
                write!(f, "{}", group.count)?;
            }
            write!(f, "d{}", group.sides)?;
        }
        if !constant_leads && self.constant != 0 {
            write!(f, "{:+}", self.constant)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn small_dice() -> impl Strategy<Value = Dice> {
        let sign = prop_oneof![Just(Sign::Plus), Just(Sign::Minus)];
        let group = (sign, 1..3u32, 1..6u32).prop_map(|(sign, count, sides)| DiceGroup {
            sign,
            count,
            sides,
        });
        (vec(group, 0..3), -5..5i64).prop_map(|(groups, constant)| Dice { groups, constant })
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn ways_count_every_roll(dice in small_dice()) {
            let rolls = dice.each_die().fold(vec![vec![]], |rolls: Vec<Vec<u32>>, (_, sides)| {
                rolls.iter().flat_map(|roll| (1..=sides).map(move |face| [roll.as_slice(), &[face]].concat())).collect()
            });
            let mut counted = vec![BigUint::ZERO; (dice.highest() - dice.lowest() + 1) as usize];
            for roll in rolls {
                counted[(dice.total(roll) - dice.lowest()) as usize] += 1u32;
            }
            prop_assert_eq!(dice.ways(), counted);
        }
    }
}

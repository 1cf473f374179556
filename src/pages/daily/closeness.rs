//! How near a guess came.

use num_traits::ToPrimitive;
use time::Date;

use crate::exact::{Fraction, fraction};
use crate::link::values::name_day;
use crate::present::words::Noun;

/// A guess earns a star for each of these that it is within, in whole points of percentage.
pub const MARGINS: [u64; 5] = [2, 5, 10, 15, 25];

#[derive(Clone, Copy)]
pub struct Closeness {
    points_over: i64,
}

impl Closeness {
    pub fn of(guess: u8, chance: &Fraction) -> Self {
        let error = fraction(guess, 1) - chance * fraction(100, 1);
        Self { points_over: error.round().to_integer().to_i64().unwrap_or_default() }
    }

    pub fn score(self) -> usize {
        MARGINS.iter().filter(|&&margin| self.points_over.unsigned_abs() <= margin).count()
    }

    pub fn stars(self) -> String {
        "★".repeat(self.score()) + &"☆".repeat(MARGINS.len() - self.score())
    }

    pub fn sentence(self) -> String {
        let points = Noun::new("point", "points").counted(self.points_over.unsigned_abs());
        match self.points_over {
            0 => "Spot on!".to_owned(),
            1.. => format!("You were {points} over"),
            _ => format!("You were {points} under"),
        }
    }

    /// It has neither the guess nor the answer.
    pub fn to_share(self, date: Date) -> String {
        format!("The bet of {} {}", name_day(date), self.stars())
    }
}

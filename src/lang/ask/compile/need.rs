//! How much of a number matters, passed down from a comparison to the counters beneath it.

use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::exact::Fraction;
use crate::lang::ask::rules::Resolution;

#[derive(Clone, Debug)]
pub enum Need {
    /// All values beyond a cutoff are alike.
    Between { lower: Option<Cutoff>, upper: Option<Cutoff> },
    /// Values that differ by a multiple of this positive number are alike.
    Remainder(Fraction),
}

#[derive(Clone, Debug)]
pub struct Cutoff {
    pub at: Fraction,
    /// Whether the value at the cutoff is like those beyond it.
    pub is_beyond: bool,
}

impl Cutoff {
    fn map(&self, change: &dyn Fn(&Fraction) -> Fraction) -> Self {
        Self { at: change(&self.at), ..*self }
    }

    fn mirrored(&self) -> Self {
        self.map(&|at| -at)
    }

    /// The least whole number that is beyond it, as an upper cutoff.
    fn first_whole(&self) -> i64 {
        let is_at_cutoff = self.is_beyond && self.at.is_integer();
        let whole = self.at.floor().to_integer() + u8::from(!is_at_cutoff);
        whole.to_i64().unwrap_or(if whole.is_negative() { 0 } else { i64::MAX }).max(-i64::MAX)
    }
}

impl Need {
    pub const ALL: Self = Self::Between { lower: None, upper: None };

    /// The values from `low` to `high` matter one by one, and others only by their side.
    pub fn within(low: Fraction, high: Fraction) -> Self {
        let cutoff = |at| Some(Cutoff { at, is_beyond: false });
        Self::Between { lower: cutoff(low), upper: cutoff(high) }
    }

    /// The need of `x`, where this is that of `constant + factor × x`, and for more terms unless it is `alone`.
    pub fn of_term(&self, constant: &Fraction, factor: &Fraction, is_alone: bool) -> Self {
        match self {
            _ if factor.is_zero() => Self::ALL,
            Self::Remainder(modulus) => Self::Remainder(modulus / &factor.abs()),
            Self::Between { lower, upper } if is_alone => {
                let undo = |cutoff: &Cutoff| cutoff.map(&|at| &(at - constant) / factor);
                let (lower, upper) =
                    if factor.is_negative() { (upper, lower) } else { (lower, upper) };
                Self::Between { lower: lower.as_ref().map(undo), upper: upper.as_ref().map(undo) }
            }
            Self::Between { .. } => Self::ALL,
        }
    }

    /// The need of `x`, where this is that of `abs(x)`.
    pub fn of_size(&self) -> Self {
        let [_, upper] = self.cutoffs();
        Self::Between { lower: upper.as_ref().map(Cutoff::mirrored), upper }
    }

    /// The need of what is ordered on the way to this number, which no remainder survives.
    pub fn of_record(&self) -> Self {
        let [lower, upper] = self.cutoffs();
        Self::Between { lower, upper }
    }

    /// The need of `x`, where this is that of `min(x, bound)`, or else for `max(x, bound)`.
    pub fn of_bounded(&self, bound: Fraction, is_min: bool) -> Self {
        let [mut lower, mut upper] = self.cutoffs();
        let bounded = if is_min { &mut upper } else { &mut lower };
        bounded.get_or_insert(Cutoff { at: bound, is_beyond: true });
        Self::Between { lower, upper }
    }

    fn cutoffs(&self) -> [Option<Cutoff>; 2] {
        match self {
            Self::Between { lower, upper } => [lower.clone(), upper.clone()],
            Self::Remainder(_) => [None, None],
        }
    }

    /// What a whole number must keep to meet this need as well.
    pub fn refine(&self, kept: Resolution) -> Resolution {
        match self {
            Self::Between { lower, upper } => {
                let bottom =
                    lower.as_ref().map_or(i64::MIN, |cutoff| -cutoff.mirrored().first_whole());
                let top = upper.as_ref().map_or(i64::MAX, Cutoff::first_whole);
                Resolution { bottom: kept.bottom.min(bottom), top: kept.top.max(top), ..kept }
            }
            Self::Remainder(modulus) => match modulus.numer().lcm(&kept.modulus.into()).to_i32() {
                Some(modulus) => Resolution { modulus: modulus.into(), ..kept },
                None => Resolution::FULL,
            },
        }
    }
}

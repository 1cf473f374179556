//! How a slot keeps one number for many that its game treats alike.

use super::amount::{Amount, Operator};

/// The values that a slot keeps.
#[derive(Clone, Debug, PartialEq)]
pub enum Cap {
    /// A value beyond an end becomes that end.
    Clamp {
        bottom: Option<Amount>,
        top: Option<Amount>,
    },
    /// A value beyond an end comes back towards it by whole periods.
    Wrap {
        bottom: Option<Amount>,
        top: Option<Amount>,
        period: Amount,
    },
    Remainder(Amount),
}

impl Cap {
    /// All that a kept value stands for: `x = 3`, `x ≥ 11`, `x mod 6 = 2` or `x = 4, 6, …`.
    pub fn describe(&self, name: &str, kept: &Amount) -> String {
        let shown = kept.fraction();
        let is_low = |bottom: &Option<Amount>| bottom.as_ref().is_some_and(|end| kept <= end);
        let is_high = |top: &Option<Amount>| top.as_ref().is_some_and(|end| kept >= end);
        let onwards = |outwards, period| {
            let next = kept.apply(outwards, period).expect("it does not divide");
            format!("{name} = {shown}, {}, …", next.fraction())
        };
        match self {
            Self::Remainder(period) if name.contains(" + ") || name.contains(" - ") => {
                format!("({name}) mod {} = {shown}", period.fraction())
            }
            Self::Remainder(period) => format!("{name} mod {} = {shown}", period.fraction()),
            Self::Clamp { top, .. } if is_high(top) => format!("{name} ≥ {shown}"),
            Self::Clamp { bottom, .. } if is_low(bottom) => format!("{name} ≤ {shown}"),
            Self::Wrap { top, period, .. } if is_high(top) => onwards(Operator::Add, period),
            Self::Wrap { bottom, period, .. } if is_low(bottom) => {
                onwards(Operator::Subtract, period)
            }
            Self::Clamp { .. } | Self::Wrap { .. } => format!("{name} = {shown}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kept_value_is_described_as_all_that_it_stands_for() {
        let [bottom, top] = [-2, 5].map(|end| Some(Amount::Whole(end)));
        let said = |cap: &Cap| [-2, 0, 5].map(|kept| cap.describe("x", &Amount::Whole(kept)));
        let clamp = Cap::Clamp { bottom: bottom.clone(), top: top.clone() };
        assert_eq!(said(&clamp), ["x ≤ -2", "x = 0", "x ≥ 5"]);
        let wrap = Cap::Wrap { bottom, top, period: Amount::Whole(3) };
        assert_eq!(said(&wrap), ["x = -2, -5, …", "x = 0", "x = 5, 8, …"]);
        let remainder = Cap::Remainder(Amount::Whole(6));
        assert_eq!(remainder.describe("a - b", &Amount::Whole(2)), "(a - b) mod 6 = 2");
    }
}

use crate::present::number::{grouped, percent_to_places};

/// How an axis writes its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Units {
    /// Whole numbers only.
    Count,
    /// Any numbers.
    Plain,
    /// A chance, as a percentage.
    Percent,
    /// Powers of ten, evenly spaced.
    Logarithmic,
}

/// The range of an axis, and its marks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    low: f64,
    high: f64,
    units: Units,
}

impl Scale {
    /// An empty range is widened, so that there is always something to draw on.
    pub fn new(low: f64, high: f64, units: Units) -> Self {
        let widened = if units == Units::Logarithmic { low * 10.0 } else { low + 1.0 };
        Self { low, high: if high - low > 1e-12 { high } else { widened }, units }
    }

    /// How far along the axis a value lies, kept between 0 and 1.
    pub fn place(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.units == Units::Logarithmic { value.log2() } else { value };
        ((warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low))).clamp(0.0, 1.0)
    }

    /// A handful of round values, with their labels.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        if self.units == Units::Logarithmic {
            let powers = (0..=12).map(|power| 10u64.pow(power));
            let inside = powers.filter(|&power| (self.low..=self.high).contains(&(power as f64)));
            return inside.map(|power| (power as f64, abbreviated(power))).collect();
        }
        let (step, power) = self.step();
        let places = |shift: i32| (-power - shift).max(0) as u32;
        let label = |value: f64| match self.units {
            Units::Percent => percent_to_places(value, places(2)),
            Units::Count => grouped(value.round() as i64).replace('-', "−"),
            Units::Plain | Units::Logarithmic => {
                format!("{value:.*}", places(0) as usize).replace('-', "−")
            }
        };
        let multiples =
            (self.low / step - 1e-9).ceil() as i64..=(self.high / step + 1e-9).floor() as i64;
        multiples
            .map(|multiple| multiple as f64 * step)
            .map(|value| (value, label(value)))
            .collect()
    }

    /// The finest step of 1, 2 or 5 times a power of ten that cuts the range into six or fewer.
    fn step(&self) -> (f64, i32) {
        let finest = if self.units == Units::Count { 0 } else { -13 };
        let mut steps = (finest..18)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|lead| (lead * 10f64.powi(power), power)));
        steps
            .find(|&(step, _)| self.high - self.low <= 6.0 * step)
            .unwrap_or((self.high - self.low, 0))
    }
}

fn abbreviated(power_of_ten: u64) -> String {
    match power_of_ten {
        1_000_000_000.. => format!("{}B", power_of_ten / 1_000_000_000),
        1_000_000.. => format!("{}M", power_of_ten / 1_000_000),
        1_000.. => format!("{}k", power_of_ten / 1_000),
        _ => power_of_ten.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(low: f64, high: f64, units: Units) -> Vec<String> {
        Scale::new(low, high, units).ticks().into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_few() {
        assert_eq!(labels(0.0, 1.0, Units::Percent), ["0%", "20%", "40%", "60%", "80%", "100%"]);
        assert_eq!(
            labels(0.0, 0.011, Units::Percent),
            ["0.0%", "0.2%", "0.4%", "0.6%", "0.8%", "1.0%"]
        );
        assert_eq!(labels(-1.5, 1.5, Units::Count), ["−1", "0", "1"]);
        assert_eq!(labels(10.0, 2e4, Units::Logarithmic), ["10", "100", "1k", "10k"]);
        assert_eq!(labels(3.0, 3.0, Units::Count), ["3", "4"]);
    }
}

//! The distribution of the nim-sum, as bars.

use num_bigint::BigUint;
use num_traits::Zero;

use super::{FIRST, SECOND};
use crate::exact::{Fraction, approximate, fraction};
use crate::games::dice_nim::NimSums;
use crate::games::nim::Last;
use crate::present::chart::{Chart, Paint, Plot, Scale, Units};
use crate::present::document::{Answer, Ink, Table, Text, text};

const MOST_BARS: usize = 128;

pub(super) fn chart(NimSums { ways, rolls }: &NimSums, last: Last) -> Chart {
    let width = ways.len().div_ceil(MOST_BARS).next_power_of_two();
    let chance = |ways: &[BigUint]| fraction(ways.iter().sum::<BigUint>(), rolls.clone());
    let chances: Vec<Fraction> = ways.chunks(width).map(chance).collect();

    let middle = |bar: usize| (bar * width) as f64 + (width - 1) as f64 / 2.0;
    let bars: Vec<_> = chances
        .iter()
        .enumerate()
        .map(|(bar, chance)| (middle(bar), 0.0, approximate(chance)))
        .collect();
    let tallest = bars.iter().map(|&(.., height)| height).fold(0.0, f64::max);
    let across = Scale::new(-0.5, (bars.len() * width) as f64 - 0.5, Units::Count);
    let mut plot = Plot::new(across, "Nim-sum", Scale::new(0.0, tallest, Units::Percent));
    if width == 1 {
        plot.bars(&bars[..1], 1.0, SECOND, Paint::Fill);
        plot.bars(&bars[1..], 1.0, FIRST, Paint::Fill);
    } else {
        plot.bars(&bars, width as f64, Ink::Muted, Paint::Fill);
    }

    let zero = Answer::chance(&chance(&ways[..1]));
    let finding = match last {
        _ if ways[0].is_zero() => text!("The nim-sum is 0 with chance {zero}.", zero),
        Last::Wins => {
            text!("The nim-sum is 0 with chance {zero}, and then the second player wins.", zero)
        }
        Last::Loses => text!(
            "The nim-sum is 0 with chance {zero}, and then, but for the twist, the second player \
             wins.",
            zero
        ),
    };
    let gathering = (width > 1).then(|| format!("Each bar gathers {width} nim-sums."));
    let caption = Text::sentences([finding, gathering.into()]);
    let row = |(bar, chance): (usize, &Fraction)| -> Vec<Text> {
        let (from, to) = (bar * width, (bar + 1) * width - 1);
        let sums = if width == 1 { from.to_string() } else { format!("{from} to {to}") };
        vec![sums.into(), Answer::chance(chance).into()]
    };
    let rows = chances.iter().enumerate().map(row).collect();
    let data = Table::new("The chance of each nim-sum", &["Nim-sum", "Chance"], rows);
    Chart { drawing: plot.finish(), caption, data }
}

//! A distribution as a chart, with its median and the chances on either side of each value.

use serde::{Deserialize, Serialize};

use super::chart::{Drawing, Paint, Plot, Scale, Units};
use super::document::{Answer, Chart, Colour, Span, Table, Text, text};
use super::number::{Decimal, approximate_percent, float_as_fraction, plain};
use crate::engine::{Distribution, Share};

const MOST_BARS: usize = 120;
const MOST_ROWS: usize = 2_000;
/// The chart leaves out this share of the games at either end.
const UNDRAWN: f64 = 0.002;
/// More than the error in a sum of chances.
const ROUNDING_ERROR: f64 = 1e-7;

/// A chart whose bars can be gone through, each being a spot named by its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tails {
    pub chart: Chart,
    /// For each bar, its own chance and those on either side of it.
    pub readings: Vec<Vec<String>>,
    /// The bar that holds the median.
    pub middle: usize,
}

/// The `subject` names the table. A distribution `is_whole` if no game was too long to follow.
pub fn tails(distribution: &Distribution, axis: &str, subject: &str, is_whole: bool) -> Tails {
    let shares = &distribution.shares;
    let name = |share: &Share| plain(&distribution.exact_value(share));
    let (mut first, mut last) =
        (distribution.quantile(UNDRAWN), distribution.quantile(1.0 - UNDRAWN));
    if shares.len() <= 30 || first == last {
        (first, last) = (0, shares.len().min(last + 30) - 1);
    }
    let (width, bars) = binned(&shares[first..=last], MOST_BARS);
    let median = distribution.quantile(0.5 - ROUNDING_ERROR);

    let (mut readings, mut middle, mut place) = (Vec::new(), 0, first);
    let mut below = chance_of(&shares[..first]);
    for bar in &bars {
        (place, below) = (place + bar.len(), below + chance_of(bar));
        if place <= median {
            middle += 1;
        }
        let (value, above) = (name(&bar[bar.len() - 1]), chance_of(&shares[place..]));
        let own = (bar.len() == 1).then_some(("Exactly", bar[0].chance));
        let more = (place < shares.len()).then_some(("More than", above));
        let chances = own.into_iter().chain([("At most", below)]).chain(more);
        readings.push(
            chances
                .map(|(how, chance)| format!("{how} {value}\n{}", short_of_certain(chance)))
                .collect(),
        );
    }

    // Where the sum comes to just one half, floats cannot say which side it falls on.
    let caption = match distribution.quantile(0.5 + ROUNDING_ERROR) {
        next if next == median => {
            text!("The median is {median}.", median = Span::strong(&name(&shares[median])))
        }
        next => text!(
            "The median lies from {low} to {high}.",
            low = Span::strong(&name(&shares[median])),
            high = Span::strong(&name(&shares[next]))
        ),
    };
    let data = table(distribution, subject, is_whole);
    let chart = Chart { drawing: draw(&bars, width, axis), caption, data };
    Tails { chart, readings, middle }
}

/// A sum of floats cannot show that something is certain.
fn short_of_certain(chance: f64) -> String {
    if chance >= 0.999_95 { "over 99.99%".to_owned() } else { approximate_percent(chance) }
}

fn chance_of(shares: &[Share]) -> f64 {
    shares.iter().map(|share| share.chance).sum()
}

/// At `most` about so many groups of values, and the width that each stands for.
fn binned(shares: &[Share], most: usize) -> (f64, Vec<&[Share]>) {
    let (low, high) = (shares[0].value, shares[shares.len() - 1].value);
    let gaps = shares.windows(2).map(|pair| pair[1].value - pair[0].value).filter(|&gap| gap > 0.0);
    let least_gap = gaps.reduce(f64::min).unwrap_or(1.0);
    // A whole number of gaps, so that each bar has as many values as the next.
    let width = least_gap * ((high - low) / least_gap / most as f64).ceil().max(1.0);
    let bin = move |share: &Share| ((share.value - low + least_gap / 2.0) / width) as u64;
    (width, shares.chunk_by(|one, other| bin(one) == bin(other)).collect())
}

fn draw(bars: &[&[Share]], width: f64, title: &str) -> Drawing {
    let middle = |bar: &[Share]| bar[0].value.midpoint(bar[bar.len() - 1].value);
    let bars: Vec<(f64, f64, f64)> =
        bars.iter().map(|bar| (middle(bar), 0.0, chance_of(bar))).collect();
    let tallest = bars.iter().map(|bar| bar.2).fold(0.0, f64::max);
    let (low, high) = (bars[0].0 - width / 2.0, bars[bars.len() - 1].0 + width / 2.0);
    let x = Scale::new(low, high, if width >= 1.0 { Units::Count } else { Units::Plain });
    let mut plot = Plot::new(x, title, Scale::new(0.0, (1.1 * tallest).min(1.0), Units::Percent));
    plot.bars(&bars, width, Colour::Player(1), Paint::Fill);
    for (place, &(x, _, top)) in bars.iter().enumerate() {
        plot.cursor(place.to_string(), x, &[top]);
    }
    plot.finish()
}

fn table(distribution: &Distribution, subject: &str, is_whole: bool) -> Table {
    let last = distribution.shares.iter().rposition(|share| is_whole || share.chance >= 0.5e-6);
    let shares = &distribution.shares[..last.map_or(distribution.shares.len(), |last| last + 1)];
    let is_grouped = shares.len() > MOST_ROWS;
    let rows = if is_grouped { binned(shares, MOST_ROWS).1 } else { shares.chunks(1).collect() };
    let value = |share: &Share| Text::from(Answer::quantity(&distribution.exact_value(share)));
    let mut so_far = 0.0;
    let row = |group: &[Share]| {
        let (chance, ends) = (chance_of(group), [&group[0], &group[group.len() - 1]]);
        let at_least = f64::max(1.0 - so_far, 0.0);
        so_far += chance;
        // Only a game of limited length is followed so far that a tiny chance has all its digits.
        let chance = if is_whole {
            Decimal::significant(&float_as_fraction(chance), 6).plain()
        } else {
            format!("{chance:.6}")
        };
        let chances = [chance, format!("{so_far:.6}"), format!("{at_least:.6}")].map(Text::from);
        let ends = if is_grouped { &ends[..] } else { &ends[..1] };
        ends.iter().copied().map(value).chain(chances).collect()
    };
    let values: &[&str] = if is_grouped { &["From", "To"] } else { &["Value"] };
    let columns = [values, &["Chance, rounded", "At most", "At least"]].concat();
    Table::new(
        &format!("{subject}, and its chances"),
        &columns,
        rows.into_iter().map(row).collect(),
    )
}

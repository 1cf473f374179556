//! Distributions on one chart, which gives the chance of exactly, at least or at most each value.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::chart::{Drawing, Paint, Plot, Scale, Units};
use super::document::{Answer, Chart, Colour, Span, Table, Text, text};
use super::number::{Decimal, approximate_percent, float_as_fraction, percent, plain};
use crate::engine::{Distribution, Share};
use crate::exact::Fraction;

const MOST_BINS: usize = 120;
const MOST_ROWS: usize = 2_000;
/// Up to so many values, none is left out and each has a dot on its line.
const FEW: usize = 30;
/// The chart leaves out this share of the games at either end.
const UNDRAWN: f64 = 0.002;
/// More than the error in a sum of chances.
const ROUNDING_ERROR: f64 = 1e-7;

/// What the height at a value stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Exactly,
    AtLeast,
    AtMost,
}

impl Reading {
    pub const ALL: [Self; 3] = [Self::Exactly, Self::AtLeast, Self::AtMost];

    pub fn label(self) -> &'static str {
        ["Exactly", "At least", "At most"][self as usize]
    }
}

/// A chart whose bins can be gone through, each being a spot named by its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tails {
    /// It is drawn for the first reading, and its table has all three.
    pub chart: Chart,
    /// For each of [`Reading::ALL`], the drawing and what is said at each bin.
    pub readings: [(Drawing, Vec<Text>); 3],
    /// The bin that holds the first median.
    pub middle: usize,
}

/// One distribution, or several over the same values. One is drawn as bars, and several as lines.
pub struct Overlay<'a> {
    pub axis: &'a str,
    /// From the least up.
    pub values: Vec<f64>,
    /// Writes the value at a place.
    pub written: &'a dyn Fn(usize) -> String,
    pub series: Vec<Series>,
    pub exactly: ExactChance<'a>,
    /// Fixed numbers, each drawn as an upright line with its name.
    pub marks: Vec<(String, Colour, f64)>,
}

/// Gives a series' exact chance for a reading of some places, where that is known.
type ExactChance<'a> = &'a dyn Fn(usize, Reading, &Range<usize>) -> Option<Fraction>;

pub struct Series {
    pub name: String,
    pub colour: Colour,
    /// One for each value.
    pub chances: Vec<f64>,
    /// The chances of falling below all the values, and above them.
    pub beyond: [f64; 2],
}

impl Series {
    fn chance(&self, reading: Reading, bin: &Range<usize>) -> f64 {
        let (places, beyond) = match reading {
            Reading::Exactly => (bin.clone(), 0.0),
            Reading::AtLeast => (bin.start..self.chances.len(), self.beyond[1]),
            Reading::AtMost => (0..bin.end, self.beyond[0]),
        };
        beyond + self.chances[places].iter().sum::<f64>()
    }

    /// The place of the least value that this share of the games does not exceed.
    fn quantile(&self, share: f64) -> usize {
        let mut so_far = self.beyond[0];
        let reaches = |chance: &f64| {
            so_far += chance;
            so_far >= share
        };
        self.chances.iter().position(reaches).unwrap_or(self.chances.len() - 1)
    }
}

impl Overlay<'_> {
    pub fn tails(&self, caption: Text, data: Table) -> Tails {
        let (width, bins) = binned(&self.values, self.drawn(), MOST_BINS);
        let median = self.series[0].quantile(0.5 - ROUNDING_ERROR);
        let readings = Reading::ALL.map(|reading| {
            let said = bins.iter().map(|bin| self.said(reading, bin)).collect();
            (self.draw(reading, &bins, width), said)
        });
        let chart = Chart { drawing: readings[0].0.clone(), caption, data };
        Tails { chart, readings, middle: bins.partition_point(|bin| bin.end <= median) }
    }

    pub fn is_drawn_whole(&self) -> bool {
        self.drawn().len() == self.values.len()
    }

    /// The places of all but the rarest values at either end.
    fn drawn(&self) -> Range<usize> {
        let ends = self
            .series
            .iter()
            .flat_map(|series| [UNDRAWN, 1.0 - UNDRAWN].map(|share| series.quantile(share)));
        let marked =
            self.marks.iter().filter_map(|(.., at)| self.values.iter().position(|it| it >= at));
        let (first, last) = (ends.chain(marked))
            .fold((usize::MAX, 0), |(first, last), place| (place.min(first), place.max(last)));
        if self.values.len() <= FEW || first == last {
            return 0..self.values.len().min(last + FEW);
        }
        first..last + 1
    }

    /// `At least 7: Axe 50%, Sword ≈ 58.33%`.
    fn said(&self, reading: Reading, bin: &Range<usize>) -> Text {
        let [first, last] = [bin.start, bin.end - 1].map(self.written);
        let values = match reading {
            Reading::Exactly if bin.len() > 1 => format!("From {first} to {last}"),
            Reading::AtMost => format!("{} {last}", reading.label()),
            _ => format!("{} {first}", reading.label()),
        };
        let each = |(index, series): (usize, &Series)| {
            let name = Span::Strong(series.colour, format!("{}\u{A0}", series.name));
            let exact = (self.exactly)(index, reading, bin);
            let chance = exact.map_or_else(
                || rough_percent(series.chance(reading, bin)),
                |exact| percent(&exact),
            );
            text!("{name}{chance}", name = (self.series.len() > 1).then_some(name))
        };
        text!(
            "{values}: {chances}",
            chances = Text::joined(self.series.iter().enumerate().map(each), ", ")
        )
    }

    fn draw(&self, reading: Reading, bins: &[Range<usize>], width: f64) -> Drawing {
        let middle = |bin: &Range<usize>| self.values[bin.start].midpoint(self.values[bin.end - 1]);
        let line = |series: &Series| {
            let points = bins.iter().map(|bin| (middle(bin), series.chance(reading, bin)));
            (series.colour, points.collect::<Vec<_>>())
        };
        let lines: Vec<_> = self.series.iter().map(line).collect();
        let tallest =
            lines.iter().flat_map(|(_, points)| points).fold(0.0, |top, at| at.1.max(top));
        let top = (1.1 * tallest).min(1.0);
        let (low, high) = (middle(&bins[0]), middle(&bins[bins.len() - 1]));
        let units = if width >= 1.0 { Units::Count } else { Units::Plain };
        let x = Scale::new(low - width / 2.0, high + width / 2.0, units);
        let title = match reading {
            Reading::Exactly => self.axis.to_owned(),
            _ => format!("{} ({})", self.axis, reading.label().to_lowercase()),
        };
        let mut plot = Plot::new(x, &title, Scale::new(0.0, top, Units::Percent));
        if let [(colour, points)] = &lines[..] {
            let bars: Vec<_> = points.iter().map(|&(x, height)| (x, 0.0, height)).collect();
            plot.bars(&bars, width, *colour, Paint::Fill);
        } else {
            plot.curves(&lines);
            for (colour, points) in lines.iter().filter(|_| bins.len() <= FEW) {
                points.iter().filter(|at| at.1 > 0.0).for_each(|&at| plot.dot(at, *colour));
            }
        }
        for series in self.series.iter().filter(|_| lines.len() + self.marks.len() > 1) {
            plot.key(&series.name, series.colour);
        }
        for (name, colour, at) in &self.marks {
            plot.trace(&[(*at, 0.0), (*at, top)], *colour, Paint::Dashes);
            plot.dashed_key(name, *colour);
        }
        for (place, bin) in bins.iter().enumerate() {
            let heights: Vec<f64> = lines.iter().map(|(_, points)| points[place].1).collect();
            plot.cursor(place.to_string(), middle(bin), &heights);
        }
        plot.finish()
    }
}

/// The `subject` names the table. A distribution `is_whole` if no game was too long to follow.
pub fn tails(distribution: &Distribution, axis: &str, subject: &str, is_whole: bool) -> Tails {
    let shares = &distribution.shares;
    let written = |place: usize| plain(&distribution.exact_value(&shares[place]));
    let (values, chances) = shares.iter().map(|share| (share.value, share.chance)).unzip();
    let only = Series { name: String::new(), colour: Colour::Player(1), chances, beyond: [0.0; 2] };
    // Where the sum comes to just one half, floats cannot say which side it falls on.
    let [low, high] = [-ROUNDING_ERROR, ROUNDING_ERROR]
        .map(|error| Span::strong(&written(only.quantile(0.5 + error))));
    let caption = if low == high {
        text!("The median is {low}.", low)
    } else {
        text!("The median lies from {low} to {high}.", low, high)
    };
    let (series, exactly) = (vec![only], &|_, _, _: &_| None);
    Overlay { axis, values, written: &written, series, exactly, marks: Vec::new() }
        .tails(caption, table(distribution, subject, is_whole))
}

/// A sum of floats cannot show that something is certain, and has few digits far out in a tail.
pub fn rough_percent(chance: f64) -> String {
    match chance {
        0.999_95.. => "over 99.99%".to_owned(),
        _ if chance > 0.0 && chance < 0.000_05 => "under 0.01%".to_owned(),
        _ => approximate_percent(chance),
    }
}

/// The places in at `most` about so many bins, and the width that each bin stands for.
fn binned(values: &[f64], places: Range<usize>, most: usize) -> (f64, Vec<Range<usize>>) {
    let (low, high) = (values[places.start], values[places.end - 1]);
    let gaps = values[places.clone()].windows(2).map(|pair| pair[1] - pair[0]);
    let least_gap = gaps.filter(|&gap| gap > 0.0).reduce(f64::min).unwrap_or(1.0);
    // A whole number of gaps, so that each bin has as many values as the next.
    let width = least_gap * ((high - low) / least_gap / most as f64).ceil().max(1.0);
    let bin = |place: &usize| ((values[*place] - low + least_gap / 2.0) / width) as u64;
    let places: Vec<usize> = places.collect();
    let bins = places.chunk_by(|one, other| bin(one) == bin(other));
    (width, bins.map(|bin| bin[0]..bin[0] + bin.len()).collect())
}

fn table(distribution: &Distribution, subject: &str, is_whole: bool) -> Table {
    let last = distribution.shares.iter().rposition(|share| is_whole || share.chance >= 0.5e-6);
    let shares = &distribution.shares[..last.map_or(distribution.shares.len(), |last| last + 1)];
    let is_grouped = shares.len() > MOST_ROWS;
    let values: Vec<f64> = shares.iter().map(|share| share.value).collect();
    let rows: Vec<&[Share]> = if is_grouped {
        binned(&values, 0..values.len(), MOST_ROWS).1.into_iter().map(|bin| &shares[bin]).collect()
    } else {
        shares.chunks(1).collect()
    };
    let value = |share: &Share| Text::from(Answer::quantity(&distribution.exact_value(share)));
    let mut so_far = 0.0;
    let row = |group: &[Share]| {
        let chance: f64 = group.iter().map(|share| share.chance).sum();
        let ends = [&group[0], &group[group.len() - 1]];
        let at_least = f64::max(1.0 - so_far, 0.0);
        so_far += chance;
        // Only a game of limited length is followed so far that a tiny chance has all its digits.
        let shown = if is_whole {
            Decimal::significant(&float_as_fraction(chance), 6).plain()
        } else {
            format!("{chance:.6}")
        };
        let [at_most, at_least] = [so_far, at_least].map(|sum| (sum.min(1.0), format!("{sum:.6}")));
        let chances = [(chance, shown), at_most, at_least]
            .map(|(value, shown)| Span::Float { value, shown }.into());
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
    .named("distribution")
}

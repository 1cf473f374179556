//! A study drawn: curves over one number, or a heat map over two.

use std::cmp::Ordering;
use std::iter;

use super::crossing::{MOST_CROSSINGS, side};
use super::{Series, Study};
use crate::exact::{Fraction, Progression, approximate};
use crate::explain::grouped_by_key;
use crate::link::sweep::{Axis, Focus, write_signed};
use crate::present::chart::{Drawing, Paint, Plot, Scale, Units};
use crate::present::document::{Answer, AnswerValue, Chart, Colour, Table, Text, text};
use crate::present::number::percent_to_places;
use crate::present::words::capitalised;

pub struct SweepChart {
    /// Each point is a spot, named by its index.
    pub chart: Chart,
    /// The bare axes, which find the point under a finger.
    plot: Plot,
}

impl SweepChart {
    /// The values of the axes at a place in the drawing, if that is within them.
    pub fn values_at(&self, at: (f64, f64)) -> Option<[f64; 2]> {
        self.plot.values_at(at).map(Into::into)
    }
}

/// `None` for what cannot be drawn.
fn height(answer: Option<&Answer>) -> Option<f64> {
    /// A longer number would leave its axis no room.
    const TALLEST: f64 = 1e15;
    let answer = answer.filter(|answer| answer.value != AnswerValue::Infinite)?;
    Some(answer.float()).filter(|height| height.abs() < TALLEST)
}

/// Its scale, with so many steps of room at each end.
fn scale_of(Axis { range, .. }: &Axis, room: f64) -> Scale {
    let Progression { from, step, .. } = range;
    let (from, step) = (approximate(from), approximate(step));
    let units = if range.is_whole() { Units::Count } else { Units::Plain };
    Scale::new(from - room * step, from + (range.count() as f64 - 1.0 + room) * step, units)
}

impl Series<'_> {
    fn heights(&self) -> impl Iterator<Item = Option<f64>> {
        self.answers.iter().map(|&answer| height(answer))
    }

    /// As few characters as will do for an answer of this series.
    fn briefly(&self, index: usize) -> Option<String> {
        let answer = self.answers[index]?;
        if !self.about.is_chance {
            let shown = answer.shown().replace("infinite", "∞");
            return shown.rsplit(['≈', '\u{A0}']).next().map(str::to_owned);
        }
        Some(match answer.float() {
            round @ (0.0 | 0.5 | 1.0) => percent_to_places(round, 0),
            chance @ 0.001..=0.999 => percent_to_places(chance, 1),
            ..0.5 => "<0.1%".to_owned(),
            _ => ">99.9%".to_owned(),
        })
    }
}

fn bounds(heights: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    heights.map(|it| (it, it)).reduce(|(low, high), (it, _)| (low.min(it), high.max(it)))
}

impl Study {
    /// `None` until some point has a number to draw.
    pub fn figure(&self, focus: &Focus) -> Option<SweepChart> {
        let series = self.followed(focus)?;
        let (plot, data) = match &self.sweep.axes[..] {
            [across, up] => (self.heat_map(across, up, &series, focus)?, self.grid(&series)),
            axes => (self.curves(&axes[0], &series, focus)?, self.list(&series)),
        };
        let caption = text!(
            "{heading}, and otherwise the same game. The labels are rounded.",
            heading = self.heading(&series)
        );
        Some(SweepChart { chart: Chart { drawing: plot.clone().finish(), caption, data }, plot })
    }

    /// The index of the point that is nearest to these values of the axes.
    pub fn nearest(&self, values: &[f64]) -> usize {
        iter::zip(&self.sweep.axes, values).fold(0, |index, (Axis { range, .. }, value)| {
            let steps = ((value - approximate(&range.from)) / approximate(&range.step)).round();
            index * range.count() + (steps as usize).min(range.count() - 1)
        })
    }

    fn position(&self, index: usize, axis: usize) -> f64 {
        approximate(&self.places[index][axis])
    }

    fn curves(&self, axis: &Axis, followed: &Series, focus: &Focus) -> Option<Plot> {
        const MOST_DOTS: usize = 40;
        let is_drawn = |series: &Series| {
            series.about.name == followed.about.name
                || series.about.outcome.and(followed.about.outcome).is_some()
        };
        let drawn: Vec<Series> = self.series().into_iter().filter(is_drawn).collect();
        let (level, crossings) = (followed.level(focus), self.crossings(followed, focus));
        let (low, high) = bounds(drawn.iter().flat_map(Series::heights).flatten())?;
        let heights = upright_scale(low, high, followed);
        let mut plot = Plot::new(scale_of(axis, 0.0), &capitalised(&axis.title), heights);
        let ends = [0, self.places.len() - 1].map(|index| self.position(index, 0));
        if (low..=high).contains(&approximate(&level)) {
            plot.trace(&ends.map(|x| (x, approximate(&level))), Colour::Muted, Paint::Dashes);
        }

        let colour = |series: &Series| series.about.outcome.unwrap_or(Colour::Player(1));
        let mut stretches = Vec::new();
        for series in &drawn {
            plot.key(&series.about.label, colour(series));
            let points: Vec<Option<(f64, f64)>> = series
                .heights()
                .enumerate()
                .map(|(at, y)| Some((self.position(at, 0), y?)))
                .collect();
            for stretch in points.split(Option::is_none).filter(|stretch| !stretch.is_empty()) {
                let stretch: Vec<(f64, f64)> = stretch.iter().flatten().copied().collect();
                if points.len() <= MOST_DOTS || stretch.len() == 1 {
                    for &point in &stretch {
                        plot.dot(point, colour(series));
                    }
                }
                stretches.push(((stretch[0].0, stretch.len()), (colour(series), stretch)));
            }
        }
        for (_, alongside) in grouped_by_key(stretches) {
            plot.curves(&alongside);
        }
        for index in 0..self.places.len() {
            let heights: Vec<f64> =
                drawn.iter().filter_map(|it| height(it.answers[index])).collect();
            plot.cursor(index.to_string(), self.position(index, 0), &heights);
        }
        if !self.has_every_point() {
            return Some(plot);
        }

        for (end, mark, word) in
            [(Ordering::Greater, "▲", "highest"), (Ordering::Less, "▼", "lowest")]
        {
            let index = followed.extremes(end)[0];
            if let Some(y) = height(followed.answers[index]).filter(|_| low < high) {
                plot.text((self.position(index, 0), y), mark);
                plot.note(&format!("{mark} {word}, {}", followed.briefly(index)?));
            }
        }
        for crossing in crossings.iter().filter(|_| crossings.len() <= MOST_CROSSINGS) {
            plot.text((crossing.position(), approximate(&level)), "◆");
            plot.note(&format!("◆ {} {}", followed.written(&level), self.crossing(0, crossing)));
        }
        Some(plot)
    }

    /// Cells darken away from the level, in a colour for each side of it.
    fn heat_map(&self, across: &Axis, up: &Axis, series: &Series, focus: &Focus) -> Option<Plot> {
        const SHADES: f64 = 12.0;
        const ABOVE: Colour = Colour::Player(1);
        const BELOW: Colour = Colour::Player(4);
        let (level, (low, high)) = (series.level(focus), bounds(series.heights().flatten())?);
        let palest = approximate(&level).clamp(low, high);
        let reach = (high - palest).max(palest - low).max(f64::MIN_POSITIVE);
        let mut plot =
            Plot::new(scale_of(across, 0.5), &capitalised(&across.title), scale_of(up, 0.5));
        plot.note(&format!("↑ {}", capitalised(&up.title)));

        let size = (approximate(&across.range.step), approximate(&up.range.step));
        let centre = |index| (self.position(index, 0), self.position(index, 1));
        let cells = series.heights().enumerate().filter_map(|(index, height)| {
            let is_below = side(series.answers[index]?, &level) == Some(Ordering::Less);
            let strength = height.map_or(1.0, |height| (height - palest).abs() / reach);
            let shade = (strength * SHADES).round() as u8;
            Some(((if is_below { BELOW } else { ABOVE }, 6 + 4 * shade), centre(index)))
        });
        let shades = grouped_by_key(cells);
        for ((colour, wash), centres) in &shades {
            plot.cells(centres, size, *colour, Paint::Wash(*wash));
        }
        let sides =
            [(ABOVE, "Above", "up", Ordering::Greater), (BELOW, "Below", "down", Ordering::Less)];
        for (colour, side, way, end) in sides {
            if shades.iter().any(|((used, _), _)| *used == colour) {
                let (level, farthest) =
                    (series.written(&level), series.briefly(series.extremes(end)[0])?);
                plot.key(&format!("{side} {level}, {way} to {farthest}"), colour);
            }
        }

        let (width, depth) = plot.cell_size(size);
        let labels: Vec<_> = (0..self.places.len()).map(|index| series.briefly(index)).collect();
        let has_room =
            depth > Drawing::FONT_SIZE && 1.2 * Drawing::widest(labels.iter().flatten()) < width;
        for (index, label) in labels.iter().enumerate() {
            plot.cell_spot(index.to_string(), centre(index), size);
            if let Some(label) = label.as_ref().filter(|_| has_room) {
                plot.text(centre(index), label);
            }
        }
        if self.has_every_point() && low < high {
            let ends = [(Ordering::Greater, Paint::ThickLine), (Ordering::Less, Paint::Dashes)];
            for (end, paint) in ends {
                plot.cells(&[centre(series.extremes(end)[0])], size, Colour::Text, paint);
            }
            plot.note("Boxed: the highest, and in dashes the lowest");
        }
        Some(plot)
    }

    /// The followed answer alone.
    fn list(&self, series: &Series) -> Table {
        let row = |(place, answer): (&Vec<Fraction>, Option<&Answer>)| {
            vec![write_signed(&place[0]).into(), answer.cloned().into()]
        };
        let (name, label) = (&self.sweep.axes[0].name, &series.about.label);
        let rows = iter::zip(&self.places, series.answers.iter().copied()).map(row).collect();
        Table::new(&format!("{label}, by {name}"), &[name, label], rows)
    }

    /// The same over two axes, with a row for each value of the first.
    fn grid(&self, series: &Series) -> Table {
        let (down, across) = (&self.sweep.axes[0], &self.sweep.axes[1]);
        let row = |(value, answers): (Fraction, &[Option<&Answer>])| {
            let cells = answers.iter().map(|answer| Text::from(answer.cloned()));
            iter::once(write_signed(&value).into()).chain(cells).collect()
        };
        let rows = iter::zip(down.range.values(), series.answers.chunks(across.range.count()));
        let heads = across.range.values().map(|value| write_signed(&value));
        let title = format!("{}, by {} and {}", series.about.label, down.name, across.name);
        Table {
            columns: iter::once(format!("{} \\ {}", down.name, across.name)).chain(heads).collect(),
            ..Table::new(&title, &[], rows.map(row).collect())
        }
    }
}

/// It spreads figures of very different sizes by their logarithms.
fn upright_scale(low: f64, high: f64, series: &Series) -> Scale {
    let room = if high > low { 0.06 * (high - low) } else { 0.1 * high.abs().max(1.0) };
    match series.about.is_chance {
        true => Scale::new((low - room).max(0.0), (high + room).min(1.0), Units::Percent),
        false if low >= 1.0 && high > 500.0 * low => {
            Scale::new(1.0, 3.0 * high, Units::Logarithmic)
        }
        false if (0.0..room).contains(&low) => Scale::new(0.0, high + room, Units::Plain),
        false => Scale::new(low - room, high + room, Units::Plain),
    }
}

//! Charts: axes with their marks, and the curves and bars that are drawn on them.

mod drawing;
mod figure;

use super::colour::Colour;
use super::number::{grouped, percent_to_places};

pub use drawing::{Anchor, Drawing, Element, Paint, Path, ring};
pub use figure::Figure;

const WIDTH: f64 = 440.0;
const RIGHT: f64 = WIDTH - 18.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 196.0;
const LINE: f64 = 19.0;

/// A pair of axes to draw on, in the data's own units.
#[derive(Clone, Debug)]
pub struct Plot {
    drawing: Drawing,
    x: Scale,
    y: Scale,
    left: f64,
    /// Where the next entry of the legend goes.
    legend: (f64, f64),
}

impl Plot {
    pub fn new(x: Scale, x_title: &str, y: Scale) -> Self {
        let y_ticks = y.ticks();
        let left = Drawing::widest(y_ticks.iter().map(|(_, label)| label)) + 16.0;
        let title_line = BOTTOM + 1.8 * LINE;
        let drawing = Drawing::new(WIDTH as u32, (title_line + 0.6 * LINE) as u32);
        let mut plot = Self { drawing, x, y, left, legend: (WIDTH, title_line) };
        for (value, label) in y_ticks {
            let (_, y) = plot.point((0.0, value));
            plot.drawing.line(&[(left, y), (RIGHT, y)], Colour::Faint, Paint::Line);
            plot.drawing.label((left - 7.0, y), &label, Colour::Muted, Anchor::End);
        }
        for (value, label) in x.ticks() {
            let (x, _) = plot.point((value, 0.0));
            plot.drawing.line(&[(x, BOTTOM), (x, BOTTOM + 4.0)], Colour::Muted, Paint::Line);
            let x = x.min(WIDTH - Drawing::text_width(&label) / 2.0);
            plot.drawing.label((x, BOTTOM + 0.8 * LINE), &label, Colour::Muted, Anchor::Middle);
        }
        plot.drawing.line(&[(left, BOTTOM), (RIGHT, BOTTOM)], Colour::Muted, Paint::Line);
        let middle = left.midpoint(RIGHT);
        plot.drawing.label((middle, title_line), x_title, Colour::Muted, Anchor::Middle);
        plot
    }

    fn point(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (
            self.left + self.x.place(x) * (RIGHT - self.left),
            BOTTOM - self.y.place(y) * (BOTTOM - TOP),
        )
    }

    /// The values at a place in the drawing, if that is on the plot or close by.
    pub fn values_at(&self, (x, y): (f64, f64)) -> Option<(f64, f64)> {
        let along = |scale: Scale, share: f64| scale.low + share * (scale.high - scale.low);
        let (across, up) = ((x - self.left) / (RIGHT - self.left), (BOTTOM - y) / (BOTTOM - TOP));
        (y < BOTTOM + LINE).then(|| (along(self.x, across), along(self.y, up)))
    }

    /// Adds words alone to the legend.
    pub fn note(&mut self, words: &str) {
        self.name_in_legend(words, -5.0);
    }

    /// The width and the height that a cell of this size is drawn with.
    pub fn cell_size(&self, (width, height): (f64, f64)) -> (f64, f64) {
        let (across, up) = (self.x.high - self.x.low, self.y.high - self.y.low);
        (width / across * (RIGHT - self.left), height / up * (BOTTOM - TOP))
    }

    fn outline(&self, centres: &[(f64, f64)], size: (f64, f64)) -> Path {
        let (width, height) = self.cell_size(size);
        centres.iter().map(|&centre| self.point(centre)).fold(Path::default(), |path, (x, y)| {
            path.rectangle(x - width / 2.0, y - height / 2.0, width, height)
        })
    }

    /// Cells of a heat map.
    pub fn cells(
        &mut self,
        centres: &[(f64, f64)],
        size: (f64, f64),
        colour: Colour,
        paint: Paint,
    ) {
        self.drawing.path(self.outline(centres, size), colour, paint);
    }

    /// A cell that the page can light up.
    pub fn cell_spot(&mut self, name: String, centre: (f64, f64), size: (f64, f64)) {
        self.drawing.spots.push((name, self.outline(&[centre], size)));
    }

    pub fn text(&mut self, centre: (f64, f64), text: &str) {
        self.drawing.label(self.point(centre), text, Colour::Text, Anchor::Middle);
    }

    /// A curve through the points, or the area that they enclose.
    pub fn trace(&mut self, points: &[(f64, f64)], colour: Colour, paint: Paint) {
        let points: Vec<(f64, f64)> = points.iter().map(|&point| self.point(point)).collect();
        self.drawing.line(&points, colour, paint);
    }

    /// Curves through the same `x` values. Those that would hide each other share a striped line.
    pub fn curves(&mut self, curves: &[(Colour, Vec<(f64, f64)>)]) {
        const LINE_WIDTH: f64 = 2.0;
        let mut lines: Vec<(&Vec<_>, Vec<Colour>)> = Vec::new();
        for (colour, points) in curves {
            let is_near = |(&a, &b)| (self.point(a).1 - self.point(b).1).abs() < LINE_WIDTH / 2.0;
            match lines.iter_mut().find(|(line, _)| line.iter().zip(points).all(is_near)) {
                Some((_, colours)) => colours.push(*colour),
                None => lines.push((points, vec![*colour])),
            }
        }
        for (points, colours) in lines {
            let of = colours.len() as u8;
            for (turn, colour) in (0..).zip(colours) {
                let paint = if of == 1 { Paint::ThickLine } else { Paint::Stripes { turn, of } };
                self.trace(points, colour, paint);
            }
        }
    }

    /// Bars given as `(middle, bottom, top)`, each `width` wide less a small gap.
    pub fn bars(&mut self, bars: &[(f64, f64, f64)], width: f64, colour: Colour, paint: Paint) {
        let add_bar = |path: Path, &(middle, bottom, top): &(f64, f64, f64)| {
            let (left, top) = self.point((middle - width / 2.0, top));
            let (right, bottom) = self.point((middle + width / 2.0, bottom));
            let gap = if right - left > 4.0 { ((right - left) * 0.08).max(0.5) } else { 0.0 };
            path.rectangle(left + gap, top, right - left - 2.0 * gap, bottom - top)
        };
        let path = bars.iter().fold(Path::default(), add_bar);
        self.drawing.path(path, colour, paint);
    }

    pub fn dot(&mut self, at: (f64, f64), colour: Colour) {
        self.drawing.dot(self.point(at), colour, Paint::Fill);
    }

    /// A spot that the page can light up: an upright line at `x`, with a ring at each height.
    pub fn cursor(&mut self, name: String, x: f64, heights: &[f64]) {
        let (across, _) = self.point((x, 0.0));
        let ring =
            |path: Path, &height: &f64| path.rounded(self.point((x, height)), (10.0, 10.0), 5.0);
        let path = heights.iter().fold(Path::through(&[(across, TOP), (across, BOTTOM)]), ring);
        self.drawing.spots.push((name, path));
    }

    /// A label just above a point, or just below it where there is no room above.
    pub fn label(&mut self, at: (f64, f64), text: &str, colour: Colour, anchor: Anchor) {
        let (x, y) = self.point(at);
        let y = if y < TOP + LINE { y + 0.7 * LINE } else { y - 0.7 * LINE };
        self.drawing.bold_label((x, y), text, colour, anchor);
    }

    /// Adds an entry to the legend beneath the plot.
    pub fn key(&mut self, name: &str, colour: Colour) {
        const SIDE: f64 = 10.0;
        let (x, y) = self.name_in_legend(name, SIDE);
        let swatch = Path::default().rounded((x + SIDE / 2.0, y), (SIDE, SIDE), 2.0);
        self.drawing.path(swatch, colour, Paint::Fill);
    }

    /// Adds an entry for a dashed line.
    pub fn dashed_key(&mut self, name: &str, colour: Colour) {
        const LENGTH: f64 = 18.0;
        let (x, y) = self.name_in_legend(name, LENGTH);
        self.drawing.line(&[(x, y), (x + LENGTH, y)], colour, Paint::Dashes);
    }

    /// Leaves `room` before the name for a sample, and gives the place where that starts.
    fn name_in_legend(&mut self, name: &str, room: f64) -> (f64, f64) {
        let width = room + Drawing::text_width(name) + 20.0;
        if self.legend.0 + width > WIDTH {
            self.legend = (self.left, self.legend.1 + LINE);
            self.drawing.height += LINE as u32;
        }
        let (x, y) = self.legend;
        self.drawing.label((x + room + 5.0, y), name, Colour::Text, Anchor::Start);
        self.legend.0 += width;
        (x, y)
    }

    pub fn finish(self) -> Drawing {
        self.drawing
    }
}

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

    #[test]
    fn equal_curves_take_turns_along_their_line() {
        let axis = Scale::new(0.0, 1.0, Units::Percent);
        let mut plot = Plot::new(axis, "p", axis);
        let rising_to = |player, top| (Colour::Player(player), vec![(0.0, 0.0), (1.0, top)]);
        plot.curves(&[rising_to(0, 0.5), rising_to(1, 0.9), rising_to(2, 0.501)]);
        let drawing = plot.finish();
        let dashes = |player| {
            let curve =
                drawing.elements().find(|element| element.colour == Colour::Player(player))?;
            Some(curve.attributes.into_iter().find(|(name, _)| *name == "stroke-dasharray")?.1)
        };
        assert_eq!(
            [0, 1, 2].map(dashes),
            [Some("0 0 10 10".into()), None, Some("0 10 10 0".into())]
        );
    }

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

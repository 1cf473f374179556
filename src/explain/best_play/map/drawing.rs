//! Draws one slice of a map, with words on its regions so that colour is not the only cue.

use std::collections::{BTreeMap, BTreeSet};

use crate::explain::best_play::feature::Feature;
use crate::explain::best_play::{Decision, Ruling};
use crate::link::shortened;
use crate::present::best_play::Grid;
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::document::Colour;

/// About that of a phone, where labels are then their natural size.
const WIDTH: f64 = 340.0;
const TOP: f64 = 24.0;
const BOTTOM: f64 = 274.0;
const LINE: f64 = 17.0;
const COLOURS: [Colour; 8] = {
    use Colour::{Gold, Player};
    [Player(1), Gold, Player(2), Player(3), Player(0), Player(5), Player(7), Player(6)]
};

pub struct Picture<'a> {
    pub decision: &'a Decision,
    /// Across, and up.
    pub axes: [&'a Feature; 2],
    /// The place of each cell's ruling, column by column.
    pub cells: Vec<Vec<Option<u32>>>,
}

/// Cells one above another: their column, the lowest of them, and how many they are.
type Run = (usize, usize, usize);

impl Picture<'_> {
    pub fn draw(&self, picked: [usize; 2], here: Option<[usize; 2]>) -> (Drawing, Grid) {
        let mut drawing = Drawing::new(WIDTH as u32, (BOTTOM + 2.3 * LINE) as u32);
        let grid = self.draw_axes(&mut drawing);
        let mut regions = BTreeMap::<u32, Vec<Run>>::new();
        for (x, column) in self.cells.iter().enumerate() {
            let mut y = 0;
            for run in column.chunk_by(PartialEq::eq) {
                if let Some(ruling) = run[0] {
                    regions.entry(ruling).or_default().push((x, y, run.len()));
                }
                y += run.len();
            }
        }
        // On a few large regions, a word is easier to read than a mark in each cell.
        let runs: usize = regions.values().map(Vec::len).sum();
        let is_patchy = regions.len() > 3 || runs > 3 * self.cells.len();
        let marks_cells = is_patchy && grid.cell.0.min(grid.cell.1) >= 12.0;
        let (mut marks, mut legend, mut words) = (BTreeSet::new(), Vec::new(), Vec::new());
        for (rank, (&ruling, runs)) in regions.iter().enumerate() {
            let (label, colour) = (self.decision.label(ruling), self.colour(ruling, rank));
            let area = runs.iter().fold(Path::default(), |path, &run| outline(path, grid, run));
            drawing.path(area, colour, Paint::Wash(45));
            if !marks_cells {
                words.extend(self.places_for(&label, ruling, runs, grid));
                legend.extend((regions.len() <= COLOURS.len()).then_some((colour, label)));
                continue;
            }
            let mut mark = label.clone();
            if Drawing::text_width(&label) > grid.cell.0 + 1.0 {
                let mut offers =
                    self.initials(ruling).into_iter().chain(('A'..='Z').map(String::from));
                let unused = offers.find(|offer| marks.insert(offer.clone()));
                legend.extend(unused.as_ref().map(|mark| (colour, format!("{mark}: {label}"))));
                mark = unused.unwrap_or_else(|| "…".to_owned());
            }
            let cells = runs.iter().flat_map(|&(x, y, count)| (y..y + count).map(move |y| [x, y]));
            for cell in cells {
                drawing.label(middle(grid, cell), &mark, Colour::Text, Anchor::Middle);
            }
        }
        write_apart(&mut drawing, words);
        draw_legend(&mut drawing, legend);
        let ring = (grid.cell.0.max(14.0), grid.cell.1.max(14.0));
        let ring = Path::default().rounded(middle(grid, picked), ring, 7.0);
        drawing.path(ring, Colour::Text, Paint::ThickLine);
        if let Some([x, y]) = here {
            // In a corner, it leaves the cell's mark to be read.
            let inset = if marks_cells { 0.85 } else { 0.5 };
            drawing.dot(grid.point(x as f64 + inset, y as f64 + inset), Colour::Text, Paint::Fill);
        }
        (drawing, grid)
    }

    /// `LR` for `left or right`, or a cross for a loss. `None` unless one or two words are best.
    fn initials(&self, ruling: u32) -> Option<String> {
        let Ruling { best, is_any, is_lost } = &self.decision.rulings[ruling as usize];
        if *is_lost {
            return Some("×".to_owned());
        }
        let initial = |&option: &usize| {
            let first = self.decision.options[option].label.chars().next();
            first.filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase())
        };
        if *is_any || !(1..=2).contains(&best.len()) {
            return None;
        }
        best.iter().map(initial).collect()
    }

    /// While there are enough colours, a ruling keeps its own from slice to slice.
    fn colour(&self, ruling: u32, rank: usize) -> Colour {
        let (rulings, ruling) = (&self.decision.rulings, ruling as usize);
        let is_plain = |place: usize| !rulings[place].is_any && !rulings[place].best.is_empty();
        match rulings.len() {
            _ if rulings[ruling].is_lost => Colour::Text,
            _ if rulings[ruling].is_any => Colour::Muted,
            _ if !is_plain(ruling) => Colour::Faint,
            count if count <= COLOURS.len() => {
                COLOURS[(0..ruling).filter(|&place| is_plain(place)).count()]
            }
            _ => COLOURS[rank % COLOURS.len()],
        }
    }

    fn draw_axes(&self, drawing: &mut Drawing) -> Grid {
        let [across, up] = self.axes;
        let (size, right) = (self.axes.map(|axis| axis.levels.len()), WIDTH - 10.0);
        let height = (BOTTOM - TOP) / size[1] as f64;
        let up_ticks = ticks(up, |_| LINE / height);
        let left = Drawing::widest(up_ticks.iter().map(|(_, label)| label)) + 8.0;
        let grid =
            Grid { left, bottom: BOTTOM, cell: ((right - left) / size[0] as f64, height), size };
        for (y, label) in up_ticks {
            drawing.label((left - 6.0, middle(grid, [0, y]).1), &label, Colour::Muted, Anchor::End);
        }
        for (x, label) in ticks(across, |label| (Drawing::text_width(label) + 8.0) / grid.cell.0) {
            let x = middle(grid, [x, 0]).0.min(WIDTH - Drawing::text_width(&label) / 2.0);
            drawing.label((x, BOTTOM + 0.7 * LINE), &label, Colour::Muted, Anchor::Middle);
        }
        drawing.line(&[(left, TOP), (left, BOTTOM), (right, BOTTOM)], Colour::Muted, Paint::Line);
        let title = |axis: &Feature| shortened(&axis.name, 42);
        drawing.label((0.0, 9.0), &format!("↑ {}", title(up)), Colour::Muted, Anchor::Start);
        let beneath = (right, BOTTOM + 1.7 * LINE);
        drawing.label(beneath, &format!("{} →", title(across)), Colour::Muted, Anchor::End);
        grid
    }

    /// The middle of each run, as a place for a ruling's label.
    fn places_for(&self, label: &str, ruling: u32, runs: &[Run], grid: Grid) -> Vec<Word> {
        let (label, width) = (shortened(label, 20), Drawing::text_width(label).min(160.0));
        let word = |&(x, low, count): &Run| {
            let is_same = |column: &&Vec<Option<u32>>| column[low + count / 2] == Some(ruling);
            let before = self.cells[..x].iter().rev().take_while(is_same).count();
            let after = self.cells[x + 1..].iter().take_while(is_same).count();
            let wide = (2 * before.min(after) + 1) as f64 * grid.cell.0;
            let room = f64::min(wide / width, count as f64 * grid.cell.1 / LINE);
            let (x, y) = grid.point(x as f64 + 0.5, low as f64 + count as f64 / 2.0);
            let x = x.max(grid.left + width / 2.0).min(WIDTH - width / 2.0);
            Word { label: label.clone(), at: (x, y.min(BOTTOM - LINE / 2.0)), width, room }
        };
        runs.iter().map(word).collect()
    }
}

/// A label, and a place where it might go.
struct Word {
    label: String,
    at: (f64, f64),
    width: f64,
    /// How many times over its region has room for it there.
    room: f64,
}

/// Writes each label where it has most room, and again wherever it fits far from there.
fn write_apart(drawing: &mut Drawing, mut words: Vec<Word>) {
    const FAR: f64 = 130.0;
    words.sort_by(|one, other| other.room.total_cmp(&one.room));
    let mut written: Vec<Word> = Vec::new();
    for word in words {
        let is_in_the_way = |other: &Word| {
            let (dx, dy) = ((word.at.0 - other.at.0).abs(), (word.at.1 - other.at.1).abs());
            dx < word.width.midpoint(other.width) + 4.0 && dy < LINE
                || other.label == word.label && (word.room < 1.0 || dx.hypot(dy) < FAR)
        };
        if !written.iter().any(is_in_the_way) {
            drawing.bold_label(word.at, &word.label, Colour::Text, Anchor::Middle);
            written.push(word);
        }
    }
}

fn draw_legend(drawing: &mut Drawing, legend: Vec<(Colour, String)>) {
    let mut x = WIDTH;
    for (colour, label) in legend {
        let label = shortened(&label, 40);
        let width = Drawing::text_width(&label) + 28.0;
        if x + width > WIDTH {
            x = 0.0;
            drawing.height += LINE as u32 + 2;
        }
        let y = f64::from(drawing.height) - LINE / 2.0;
        drawing.path(Path::default().rectangle(x, y - 6.0, 12.0, 12.0), colour, Paint::Wash(45));
        drawing.label((x + 16.0, y), &label, Colour::Text, Anchor::Start);
        x += width;
    }
}

/// The levels to mark: all, or round numbers, or the ends. `needs` says how many cells a label takes.
fn ticks(axis: &Feature, needs: impl Fn(&str) -> f64) -> Vec<(usize, String)> {
    let tick = |place: usize| (place, shortened(axis.label(place), 10));
    let multiples = |step: i64| {
        let is_round = |&place: &usize| {
            step == 1 || axis.levels[place].kept.parse().is_ok_and(|kept: i64| kept % step == 0)
        };
        (0..axis.levels.len()).filter(is_round).map(tick).collect::<Vec<_>>()
    };
    let are_clear = |ticks: &Vec<(usize, String)>| {
        let are_apart = |pair: &[(usize, String)]| {
            (pair[1].0 - pair[0].0) as f64 >= needs(&pair[0].1).max(needs(&pair[1].1))
        };
        (2..=12).contains(&ticks.len()) && ticks.windows(2).all(are_apart)
    };
    let found = [1, 2, 5, 10, 20, 50, 100].into_iter().map(multiples).find(are_clear);
    found.unwrap_or_else(|| vec![tick(0), tick(axis.levels.len() - 1)])
}

fn middle(grid: Grid, [x, y]: [usize; 2]) -> (f64, f64) {
    grid.point(x as f64 + 0.5, y as f64 + 0.5)
}

/// Adds a run by its corners, so that those side by side meet exactly however they are rounded.
fn outline(path: Path, grid: Grid, (x, y, count): Run) -> Path {
    let (left, bottom) = grid.point(x as f64, y as f64);
    let (right, top) = grid.point((x + 1) as f64, (y + count) as f64);
    path.then('M', &[left, top]).then('H', &[right]).then('V', &[bottom]).then('H', &[left])
}

//! What has been found along a sweep, what to solve next, and what there is to say of it.
//!
//! A study solves nothing itself, so the page's workers and the command can both feed it.

mod crossing;
mod figure;
mod findings;

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::exact::Fraction;
use crate::link::sweep::{Focus, Sweep};
use crate::present::document::{Answer, AnswerValue};
use crate::present::point::{Point, Reading};
pub use figure::SweepChart;

pub struct Study {
    pub sweep: Sweep,
    /// The values of the axes at each point.
    pub places: Vec<Vec<Fraction>>,
    points: Vec<Option<Point>>,
    /// Points between those, which close in on a crossing.
    probes: BTreeMap<Fraction, Point>,
}

/// A game to solve.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trial {
    Point(usize),
    Probe(Fraction),
}

/// One answer at every point that has it.
struct Series<'a> {
    /// Its first reading, which says what it is.
    about: &'a Reading,
    answers: Vec<Option<&'a Answer>>,
}

impl Study {
    pub fn new(sweep: Sweep) -> Self {
        let places = sweep.places();
        Self { points: vec![None; places.len()], places, sweep, probes: BTreeMap::new() }
    }

    /// The work that each point may take, in a [`Budget`](crate::exact::Budget)'s milliseconds.
    /// Equal shares give every point the same answer in whatever order they are solved.
    pub fn milliseconds_each(sweep: &Sweep) -> f64 {
        const IN_ALL: f64 = 150_000.0;
        const MOST: f64 = 20_000.0;
        MOST.min(IN_ALL / sweep.points() as f64)
    }

    /// What is still to be solved, as far as can yet be told: the points, and then the probes.
    pub fn wanted(&self, focus: &Focus) -> impl Iterator<Item = Trial> {
        let probes = if self.has_every_point() { self.probes_wanted(focus) } else { Vec::new() };
        let points = (0..self.points.len()).filter(|&index| self.points[index].is_none());
        points.map(Trial::Point).chain(probes.into_iter().map(Trial::Probe))
    }

    pub fn place_of(&self, trial: &Trial) -> Vec<Fraction> {
        match trial {
            Trial::Point(index) => self.places[*index].clone(),
            Trial::Probe(value) => vec![value.clone()],
        }
    }

    pub fn record(&mut self, trial: Trial, point: Point) {
        /// Giving up on a game takes as long as any answer, so there is an end to trying.
        const MOST_TOO_LARGE: usize = 100;
        match trial {
            Trial::Point(index) => self.points[index] = Some(point),
            Trial::Probe(value) => _ = self.probes.insert(value, point),
        }
        if self.points.iter().flatten().filter(|it| it.is_too_large()).count() >= MOST_TOO_LARGE {
            let reason = "So many points were too large that the rest were not tried.";
            for point in &mut self.points {
                point.get_or_insert_with(|| Point::gap(reason.to_owned()));
            }
        }
    }

    pub fn points_done(&self) -> usize {
        self.points.iter().flatten().count()
    }

    pub fn has_every_point(&self) -> bool {
        self.points.iter().all(Option::is_some)
    }

    /// The name and the label of each answer that can be drawn.
    pub fn choices(&self) -> Vec<(String, String)> {
        let drawn = self.series().into_iter().filter(Series::is_numeric);
        drawn.map(|series| (series.about.name.clone(), series.about.label.clone())).collect()
    }

    /// Each answer that is worth a mention at some point.
    fn series(&self) -> Vec<Series<'_>> {
        let mut firsts: IndexMap<&str, (&Reading, usize), rustc_hash::FxBuildHasher> =
            IndexMap::default();
        // A point that lacks some answers would upset their order.
        let (whole, partial): (Vec<&Point>, Vec<&Point>) =
            self.points.iter().flatten().partition(|point| point.gap.is_none());
        let readings = whole.into_iter().chain(partial).flat_map(|point| &point.readings);
        for reading in readings.filter(|reading| !reading.is_trivial) {
            firsts.entry(&reading.name).or_insert((reading, 0)).1 += 1;
        }
        // What one odd point leads with, such as a game that never ends, must not lead them all.
        let most = firsts.values().map(|&(_, points)| points).max().unwrap_or(0);
        firsts.sort_by_cached_key(|_, &(_, points)| 2 * points <= most);
        let answers = |name| self.points.iter().map(|it| it.as_ref()?.answer(name)).collect();
        firsts
            .into_iter()
            .map(|(name, (about, _))| Series { about, answers: answers(name) })
            .collect()
    }

    /// The answer that the focus names, or else the first that is a number.
    fn followed(&self, focus: &Focus) -> Option<Series<'_>> {
        let drawn = self.series().into_iter().filter(Series::is_numeric);
        drawn.min_by_key(|series| series.about.name != focus.answer)
    }
}

impl Series<'_> {
    fn is_numeric(&self) -> bool {
        !matches!(self.about.answer.value, AnswerValue::Words(_))
    }
}

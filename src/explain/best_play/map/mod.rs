//! Best play as a map over two features, with the others held still.

mod drawing;

use std::cmp::Reverse;
use std::iter;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::drawing::Picture;
use super::feature::Feature;
use super::{BestPlay, Decision};
use crate::present::best_play::{Map, Slice};
use crate::present::document::{Chart, Span, Table, Text, text};
use crate::present::words::listed;

impl Decision {
    /// Features that tell all positions apart, none of which follows from those before it. `None`
    /// unless two are numbers, and each has few enough values for a slider.
    pub(super) fn find_coordinates(&self) -> Option<Vec<usize>> {
        const MOST_NUMBERS: usize = 500;
        const MOST_OTHERS: usize = 16;
        let has_lists = self.options.iter().any(|option| option.is_list);
        if !self.is_complete || self.has_stand_ins || has_lists {
            return None;
        }
        let mut candidates = self.features.iter().enumerate().collect::<Vec<_>>();
        candidates.retain(|(_, feature)| {
            feature.levels.len() <= if feature.is_number { MOST_NUMBERS } else { MOST_OTHERS }
        });
        candidates.sort_by_key(|(_, feature)| (!feature.is_number, feature.slot.is_some()));
        // Rows are in one class while the coordinates so far do not tell them apart.
        let (mut class_of, mut classes, mut chosen) = (vec![0; self.states.len()], 1, Vec::new());
        for (place, feature) in candidates {
            let mut finer = FxHashMap::default();
            for (row, class) in class_of.iter_mut().enumerate() {
                let next = finer.len() as u32;
                *class = *finer.entry((*class, feature.at(row) as u32)).or_insert(next);
            }
            if finer.len() > classes {
                classes = finer.len();
                chosen.push(place);
            }
        }
        let numbers = chosen.iter().filter(|&&place| self.features[place].is_number).count();
        Some(chosen).filter(|_| numbers >= 2 && classes == self.states.len())
    }

    pub(super) fn axes(&self) -> impl Iterator<Item = &Feature> {
        self.coordinates.iter().map(|&place| &self.features[place])
    }

    /// The slice through the visitor's position, or else the fullest. Of the numbers with many
    /// values, the last runs up, since it tends to change fastest.
    pub(super) fn first_slice(&self, place: usize, here: Option<&[(String, String)]>) -> Slice {
        let sizes: Vec<usize> =
            self.axes().map(|axis| if axis.is_number { axis.levels.len() } else { 0 }).collect();
        let is_long =
            |&own: &usize| sizes.iter().filter(|&&size| size >= 2 * sizes[own]).count() < 2;
        let long: Vec<usize> = (0..sizes.len()).filter(is_long).collect();
        let point = |row: usize| self.axes().map(|feature| feature.at(row)).collect::<Vec<_>>();
        let rows = here.map(|readings| self.rows_with(readings)).unwrap_or_default();
        let mut slice = Slice {
            decision: place,
            order: (0..sizes.len()).collect(),
            picked: Vec::new(),
            here: (rows.len() == 1).then(|| point(rows[0])),
        };
        slice.arrange(0, long[0]);
        slice.arrange(1, long[long.len() - 1]);
        let first = rows.first().copied();
        slice.picked = point(first.unwrap_or_else(|| self.row_of_fullest(&slice.order[2..])));
        slice
    }

    /// The first row of the fullest slice in which these coordinates are held still.
    fn row_of_fullest(&self, held: &[usize]) -> usize {
        let mut slices = FxHashMap::default();
        for row in 0..self.states.len() {
            let levels = held.iter().map(|&own| self.features[self.coordinates[own]].at(row));
            slices.entry(levels.collect::<SmallVec<[_; 4]>>()).or_insert((0, Reverse(row))).0 += 1;
        }
        slices.into_values().max().map_or(0, |(_, Reverse(row))| row)
    }

    /// The rows that agree with these names and values.
    fn rows_with(&self, readings: &[(String, String)]) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..self.states.len()).collect();
        for (name, value) in readings {
            if let Some(feature) = self.features.iter().find(|own| own.slot.as_ref() == Some(name))
            {
                let level = feature.levels.iter().position(|level| level.kept == *value);
                rows.retain(|&row| Some(feature.at(row)) == level);
            }
        }
        rows
    }
}

impl BestPlay {
    /// `None` for a slice of another game's map.
    pub fn map(&self, slice: &Slice) -> Option<Map> {
        let decision = self.decisions.get(slice.decision)?;
        let features: Vec<&Feature> = decision.axes().collect();
        let fits = |(feature, &level): (&&Feature, &usize)| level < feature.levels.len();
        if features.len() != slice.picked.len() || !iter::zip(&features, &slice.picked).all(fits) {
            return None;
        }
        let [across, up, ref others @ ..] = slice.order[..] else { return None };
        let is_within = |level: &dyn Fn(usize) -> usize| {
            others.iter().all(|&other| level(other) == slice.picked[other])
        };
        let axes = [features[across], features[up]];
        let mut cells = vec![vec![None; axes[1].levels.len()]; axes[0].levels.len()];
        for row in (0..decision.states.len()).filter(|&row| is_within(&|own| features[own].at(row)))
        {
            cells[axes[0].at(row)][axes[1].at(row)] = Some(row);
        }
        let picked = [slice.picked[across], slice.picked[up]];
        let here = slice.here.as_ref().filter(|here| is_within(&|own| here[own]));
        let rulings = |rows: &Vec<Option<usize>>| {
            rows.iter().map(|row| row.map(|row| decision.ruling_of[row])).collect()
        };
        let picture = Picture { decision, axes, cells: cells.iter().map(rulings).collect() };
        let (drawing, grid) = picture.draw(picked, here.map(|here| [here[across], here[up]]));

        let is = |(feature, &level): (&&Feature, &usize)| {
            format!("{} is {}", feature.name, feature.label(level))
        };
        // A saved picture has no sliders to say which slice it is.
        let held: Vec<String> =
            others.iter().map(|&own| is((&features[own], &slice.picked[own]))).collect();
        let held = (!held.is_empty()).then(|| format!("Here {}. ", listed(&held)));
        let dot = here.map(|_| "The dot is where you are. ");
        let caption = text!("{held}{dot}Blank parts never come up.", held, dot);
        let position = listed(&iter::zip(&features, &slice.picked).map(is).collect::<Vec<_>>());
        let picked = self.best_at(decision, cells[picked[0]][picked[1]], &position);
        Some(Map { chart: Chart { drawing, caption, data: picture.in_words() }, grid, picked })
    }

    fn best_at(&self, decision: &Decision, row: Option<usize>, position: &str) -> Text {
        let Some(row) = row else { return text!("No game has this choice when {position}.") };
        let best = Span::strong(&decision.label(decision.ruling_of[row]));
        let heading = self.worth.heading;
        let worth = (self.worth.of_state)(decision.states[row] as usize)
            .map(|worth| text!(" {heading}: {worth}.", worth));
        text!("Best when {position}: {best}.{worth}", best, worth)
    }
}

impl Picture<'_> {
    /// For each value across, the stretches of values up that have one ruling.
    fn in_words(&self) -> Table {
        let [across, up] = self.axes;
        let row = |(x, column): (usize, &Vec<Option<u32>>)| {
            let cells = column.iter().enumerate().filter_map(|(y, cell)| Some((y, (*cell)?)));
            let cells: Vec<(usize, u32)> = cells.collect();
            let stretch = |run: &[(usize, u32)]| {
                let (best, from) = (self.decision.label(run[0].1), up.label(run[0].0));
                let [_, .., (to, _)] = run else { return text!("{from}: {best}") };
                text!("{from} to {to}: {best}", to = up.label(*to))
            };
            let stretches = cells.chunk_by(|one, next| one.1 == next.1).map(stretch);
            (!cells.is_empty()).then(|| vec![across.label(x).into(), Text::joined(stretches, "; ")])
        };
        let rows = self.cells.iter().enumerate().filter_map(row).collect();
        let title = format!("Best play by {} and {}", across.name, up.name);
        Table::new(&title, &[&across.name, &format!("Best, by {}", up.name)], rows)
    }
}

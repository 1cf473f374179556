//! What tells the positions of a choice apart, and all that each of its kept values stands for.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Wording;
use crate::lang::amount::Amount;
use crate::lang::cap::Cap;
use crate::lang::datum::{Datum, List};
use crate::lang::machine::Reading;
use crate::lang::program::Program;
use crate::lang::script::Slot;
use crate::lang::symmetry::Sort;
use crate::link::shortened;
use crate::link::values::either;
use crate::present::best_play::Coordinate;

pub const LONGEST_LABEL: usize = 120;
/// The slot that says whose turn it is. A position may stand for its mirror image, so only the graph
/// can tell.
pub const MOVER: &str = "player to move";

/// One slot's value in each row.
#[derive(Default)]
pub struct Column {
    values: IndexSet<Option<Datum>, FxBuildHasher>,
    value_of: Vec<u32>,
}

/// A name that is remembered, or a number that is read off a list.
pub struct Feature {
    pub name: String,
    /// The name of its slot, unless it is only a part of what that holds.
    pub slot: Option<String>,
    /// Its different values, from low to high.
    pub levels: Vec<Level>,
    level_of: Vec<u32>,
    pub is_number: bool,
    /// Whether its values stand for others that the game treats alike.
    pub is_alike: bool,
}

pub struct Level {
    /// All that it stands for: `7`, `≥ 11`, or `1, 3 or 5`.
    pub label: String,
    /// The one value that is kept, as the rules write it.
    pub kept: String,
    /// Whether just the numbers from this one up come to this level or a higher.
    pub is_threshold: bool,
}

impl Column {
    /// Gives a row its value, and any that were passed over none. Says whether the value is new.
    pub fn note(&mut self, row: usize, value: Datum) -> bool {
        self.fill(row);
        let (place, is_new) = self.values.insert_full(Some(value));
        self.value_of.push(place as u32);
        is_new
    }

    fn fill(&mut self, rows: usize) {
        if self.value_of.len() < rows {
            self.value_of.resize(rows, self.values.insert_full(None).0 as u32);
        }
    }

    /// For a column of players, counted from 1.
    pub fn into_chooser(self, players: &[String]) -> Feature {
        let name = |player: &Datum| players.get(player.as_whole()? as usize - 1).cloned();
        let label = |player: &Datum| name(player).unwrap_or_default();
        let feature = self.feature("player".to_owned(), Datum::clone, label, |_, _| false);
        Feature { slot: Some(MOVER.to_owned()), is_number: false, ..feature }
    }

    /// The numbers that can be read off it, if it holds lists, and then the whole of it.
    pub fn into_features(
        mut self,
        rows: usize,
        program: &Program,
        slot: Slot,
        wording: &dyn Wording,
    ) -> Vec<Feature> {
        self.fill(rows);
        let (name, cap) = (program.names[slot.0].as_str(), program.caps.get(&slot));
        let sort = program.symmetry.sort_of(slot.0);
        let reading = |kept: &Datum| Reading {
            name,
            kept: kept.clone(),
            value: program.shown(slot, kept.clone()),
            cap,
        };
        let said = |kept: &Datum| {
            let reading = reading(kept);
            wording.value(&reading).unwrap_or_else(|| match (cap, &reading.value) {
                (Some(cap), Datum::Number(kept)) => capped(cap, kept),
                (_, value) => value.plain(),
            })
        };
        let label = |kept: &Datum| match sort {
            Some(_) if kept.as_list().is_some() => format!("like {}", said(kept)),
            Some(sort) => match sort.class_of(kept) {
                class if sort.is_pooled() && class.len() <= 4 || class.len() == 1 => {
                    let members: Vec<String> = class.iter().map(said).collect();
                    either(&members.iter().map(String::as_str).collect::<Vec<_>>())
                }
                _ => format!("like {}", said(kept)),
            },
            None => said(kept),
        };
        let is_number = self.values.iter().all(|kept| {
            kept.as_ref().map(reading).is_some_and(|reading| {
                matches!(reading.value, Datum::Number(_)) && wording.value(&reading).is_none()
            })
        });
        let mixed = sort.iter().flat_map(|sort| sort.classes()).filter(|class| class.len() > 1);
        let ranges: Vec<_> = mixed.map(|class| (class.iter().min(), class.iter().max())).collect();
        let is_threshold = |below: &Datum, kept: &Datum| {
            let splits = |&(low, high): &(_, _)| low < Some(kept) && Some(kept) <= high;
            is_number && !wraps_between(cap, below, kept) && !ranges.iter().any(splits)
        };
        let title = match (wording.name(name, cap), cap) {
            (title, Some(cap @ Cap::Remainder(_))) => {
                cap.describe(&title, &Amount::ZERO).trim_end_matches(" = 0").to_owned()
            }
            (title, _) => title,
        };
        // A list whose name a reduction has made up may hold only some of the items.
        let is_whole_list = !name.contains('(') && sort.is_none_or(Sort::is_pooled);
        let count = |item: &Datum| wording.count(name, &label(item));
        let parts = if is_whole_list { self.parts(name, sort.is_none(), count) } else { None };
        let whole = self.feature(title, Datum::clone, label, is_threshold);
        let (slot, is_alike) = (Some(name.to_owned()), sort.is_some());
        parts
            .into_iter()
            .flatten()
            .chain([Feature { slot, is_number, is_alike, ..whole }])
            .collect()
    }

    /// Each place of a short list of numbers, or how many a list has of each of a few items.
    fn parts(
        &self,
        name: &str,
        are_real: bool,
        name_count: impl Fn(&Datum) -> String,
    ) -> Option<Vec<Feature>> {
        const MOST_PARTS: u64 = 4;
        let lists: Vec<&List> =
            self.values.iter().map(|value| value.as_ref()?.as_list()).collect::<Option<_>>()?;
        let items: BTreeSet<&Datum> =
            lists.iter().flat_map(|list| list.runs()).map(|(item, _)| item).collect();
        let part = |name: String, read: &dyn Fn(&List) -> Option<Datum>| {
            let read = |list: &Datum| list.as_list().and_then(read).unwrap_or(Datum::whole(0));
            self.feature(name, read, Datum::plain, |_, _| true)
        };
        let size = lists.first()?.size();
        let are_numbers = are_real && items.iter().all(|item| matches!(item, Datum::Number(_)));
        if are_numbers && size <= MOST_PARTS && lists.iter().all(|list| list.size() == size) {
            // A reduction sorts any list whose order does not matter.
            let is_sorted = lists.iter().all(|list| list.is_sorted());
            let name = if is_sorted { format!("sort({name})") } else { name.to_owned() };
            let place =
                |at: u64| part(format!("{name}[{}]", at + 1), &|list| list.get(at).cloned());
            return Some((0..size).map(place).collect());
        }
        let copies = |list: &List, item: &Datum| {
            let runs = list.runs().iter().filter(|run| run.0 == *item);
            Some(Datum::whole(runs.map(|run| run.1).sum::<u64>().cast_signed()))
        };
        let count = |&item: &&Datum| part(name_count(item), &|list| copies(list, item));
        (items.len() < MOST_PARTS as usize).then(|| items.iter().map(count).collect())
    }

    /// The feature that `read` takes from each value. `is_threshold` is given two levels side by side.
    fn feature(
        &self,
        name: String,
        read: impl Fn(&Datum) -> Datum,
        label: impl Fn(&Datum) -> String,
        is_threshold: impl Fn(&Datum, &Datum) -> bool,
    ) -> Feature {
        let read: Vec<_> = self.values.iter().map(|value| value.as_ref().map(&read)).collect();
        let sorted = Vec::from_iter(read.iter().collect::<BTreeSet<_>>());
        let places: Vec<_> =
            read.iter().map(|value| sorted.partition_point(|&low| low < value)).collect();
        let level = |(place, value): (usize, &&Option<Datum>)| {
            let (value, below) =
                (value.as_ref(), sorted[..place].last().and_then(|below| below.as_ref()));
            Level {
                label: value
                    .map_or("none".to_owned(), |value| shortened(&label(value), LONGEST_LABEL)),
                kept: value.map(Datum::to_string).unwrap_or_default(),
                is_threshold: below.zip(value).is_some_and(|(low, high)| is_threshold(low, high)),
            }
        };
        Feature {
            name,
            slot: None,
            levels: sorted.iter().enumerate().map(level).collect(),
            level_of: self.value_of.iter().map(|&value| places[value as usize] as u32).collect(),
            is_number: true,
            is_alike: false,
        }
    }
}

/// What a capped number stands for, without its name. The name of a remainder says that it is one.
fn capped(cap: &Cap, kept: &Amount) -> String {
    match cap {
        Cap::Remainder(_) => kept.fraction().to_string(),
        _ => cap.describe("", kept).trim_start_matches([' ', '=']).to_owned(),
    }
}

/// Whether a number that is kept on one side of these two stands for some on the other.
fn wraps_between(cap: Option<&Cap>, low: &Datum, high: &Datum) -> bool {
    let (Some(Cap::Wrap { bottom, top, .. }), Datum::Number(low), Datum::Number(high)) =
        (cap, low, high)
    else {
        return false;
    };
    top.as_ref().is_some_and(|top| low >= top) || bottom.as_ref().is_some_and(|end| high <= end)
}

impl Feature {
    /// The place of a row's level.
    pub fn at(&self, row: usize) -> usize {
        self.level_of[row] as usize
    }

    pub fn label(&self, level: usize) -> &str {
        &self.levels[level].label
    }

    pub fn as_coordinate(&self) -> Coordinate {
        let labels = self.levels.iter().map(|level| level.label.clone()).collect();
        Coordinate { name: self.name.trim_start_matches("the ").to_owned(), labels }
    }
}

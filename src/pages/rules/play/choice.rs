//! How a choice is offered: as buttons, or on a list that lies on the board.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::Table;
use super::names::indexed_by;
use super::things::{LONGEST_ROW, label};
use crate::lang::datum::{Datum, List};
use crate::lang::program::Event;
use crate::lang::script::Slot;
use crate::present::words::capitalised;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// The name that the rules give to what is chosen.
    pub name: String,
    pub manner: Manner,
    pub offers: Vec<Offer>,
    /// Whether there are more options than can be offered.
    pub is_cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    /// A button for each, whose word says what it does.
    Words,
    /// A button for each value.
    Values,
    /// A tap on one thing of a row.
    Tap,
    /// A tap on each thing of a handful, and then a button.
    Gather,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub label: String,
    /// Its place among the options.
    pub place: u64,
    /// The [spots](Row::spots) that are tapped for it, in rising order.
    pub spots: Vec<usize>,
}

/// The list on which a choice is made.
pub struct Row {
    pub slot: Slot,
    /// A number for each item, which those that cannot be told apart share.
    pub spots: Vec<usize>,
}

impl Choice {
    const MOST_OFFERS: usize = 5_000;

    /// The offer that these spots make, in any order.
    pub fn gathered(&self, mut spots: Vec<usize>) -> Option<&Offer> {
        spots.sort_unstable();
        self.offers.iter().find(|offer| offer.spots == spots)
    }

    /// Whether some offer has all of these spots.
    pub fn can_hold(&self, spots: &[usize]) -> bool {
        let copies = |spots: &[usize], spot| spots.iter().filter(|other| *other == spot).count();
        let holds = |offer: &Offer| {
            spots.iter().all(|spot| copies(spots, spot) <= copies(&offer.spots, spot))
        };
        self.offers.iter().any(holds)
    }
}

/// Each different option, with its first place.
pub fn distinct(options: &List) -> IndexMap<&Datum, u64, FxBuildHasher> {
    let (mut distinct, mut place) = (IndexMap::default(), 0);
    for (option, copies) in options.runs() {
        distinct.entry(option).or_insert(place);
        place += copies;
    }
    distinct
}

impl Table<'_> {
    /// The choice that is next, if one is.
    pub(super) fn choice(&self) -> Option<(Choice, Option<Row>)> {
        let (scene, program) = (self.scene(), &self.tabletop().program);
        let Event::Choose { slot, .. } = self.tabletop().pause(scene.pause).event else {
            return None;
        };
        let mut options = distinct(scene.options()?);
        let is_cut = options.len() > Choice::MOST_OFFERS;
        options.truncate(Choice::MOST_OFFERS);
        let values: Vec<&Datum> = options.keys().copied().collect();

        let on_a_row = self.as_places(slot, &values).or_else(|| self.as_items(&values));
        let (manner, row, spots) = match on_a_row {
            Some((manner, row, spots)) => (manner, Some(row), spots),
            None if values.iter().all(|option| matches!(option, Datum::Text(_))) => {
                (Manner::Words, None, vec![Vec::new(); values.len()])
            }
            None => (Manner::Values, None, vec![Vec::new(); values.len()]),
        };
        let offer =
            |((option, place), spots)| Offer { label: capitalised(&label(option)), place, spots };
        let offers = options.into_iter().zip(spots).map(offer).collect();
        let name = program.names[slot.0].replace('_', " ");
        Some((Choice { name, manner, offers, is_cut }, row))
    }

    fn short_list(&self, slot: Slot) -> Option<Vec<&Datum>> {
        let list = self.scene().slots[slot.0].as_ref()?.as_list()?;
        (1..=LONGEST_ROW).contains(&list.size()).then(|| list.items().collect())
    }

    /// Numbers that the rules go on to use as places in a list.
    fn as_places(&self, chosen: Slot, options: &[&Datum]) -> Option<OnRow> {
        let is_named = |slot: &Slot| self.tabletop().names.iter().any(|named| named.slot == *slot);
        indexed_by(&self.tabletop().program, chosen).filter(is_named).find_map(|slot| {
            let size = self.short_list(slot)?.len();
            let spot = |option: &&Datum| {
                let place = usize::try_from(option.as_whole()?).ok()?.checked_sub(1)?;
                (place < size).then(|| vec![place])
            };
            let spots = options.iter().map(spot).collect::<Option<_>>()?;
            Some((Manner::Tap, Row { slot, spots: (0..size).collect() }, spots))
        })
    }

    /// Items or handfuls of a list that is on show.
    fn as_items(&self, options: &[&Datum]) -> Option<OnRow> {
        let pause = self.tabletop().pause(self.scene().pause);
        let Event::Choose { options: written, .. } = &pause.event else { return None };
        let are_handfuls = options.iter().all(|option| option.as_list().is_some());
        let read = written.reads();
        // A list that merely has the same numbers in it is not what they are chosen from.
        let mut slots: Vec<Slot> = self.names_on_show().map(|named| named.slot).collect();
        slots.retain(|slot| are_handfuls || read.contains(slot));
        slots.sort_by_key(|slot| !read.contains(slot));
        slots.into_iter().find_map(|slot| {
            let items = self.short_list(slot)?;
            let spot = |wanted: &Datum| items.iter().position(|item| *item == wanted);
            let row = Row { slot, spots: items.iter().copied().filter_map(spot).collect() };
            let single = |option: &&Datum| Some(vec![spot(option)?]);
            if let Some(spots) = options.iter().map(single).collect() {
                return Some((Manner::Tap, row, spots));
            }
            let handful = |option: &&Datum| {
                let runs = option.as_list().filter(|list| list.is_sorted())?.runs();
                let is_there = |(item, copies): &(Datum, u64)| {
                    *copies <= items.iter().filter(|other| **other == item).count() as u64
                };
                if !runs.iter().all(is_there) {
                    return None;
                }
                let mut tapped: Vec<usize> = option.as_list()?.items().filter_map(spot).collect();
                tapped.sort_unstable();
                Some(tapped)
            };
            Some((Manner::Gather, row, options.iter().map(handful).collect::<Option<_>>()?))
        })
    }
}

/// A way to choose on a row, with the spots of each option.
type OnRow = (Manner, Row, Vec<Vec<usize>>);

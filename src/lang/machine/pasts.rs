//! What a state holds of each value of a sort. Two of a class with the same past are twins: to
//! exchange them changes nothing.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::handfuls::Twins;
use crate::lang::datum::{Datum, List};
use crate::lang::script::Slot;
use crate::lang::symmetry::{Member, Shape, Sort, Symmetry};

/// The values of a sort that a state holds. Their order owes nothing to their names, except among
/// twins.
pub struct Pasts<'a> {
    sort: &'a Sort,
    /// Class by class, each with whether it is a twin of the one before.
    held: Vec<(Member, bool)>,
}

/// A slot that holds a value, the run of a sequence in which it stands, and its copies there.
type Sighting = (Slot, usize, Reverse<u64>);

impl<'a> Pasts<'a> {
    pub fn of(symmetry: &'a Symmetry, sort: usize, live: &[Slot], slots: &[Option<Datum>]) -> Self {
        let (number, sort) = (sort, &symmetry.sorts[sort]);
        let mut sightings: Vec<(Member, Sighting)> = Vec::new();
        for &slot in live {
            let holding = symmetry.holding(slot.0).filter(|holding| holding.sort == number);
            let Some((holding, datum)) = holding.zip(slots[slot.0].as_ref()) else { continue };
            let mut sight = |value: &Datum, run: usize, copies: u64| {
                sightings.push((sort.member(value), (slot, run, Reverse(copies))));
            };
            match (datum, holding.shape) {
                (Datum::List(list), Shape::Handful) => {
                    list.sorted().runs().iter().for_each(|(item, copies)| sight(item, 0, *copies));
                }
                (Datum::List(list), _) => {
                    for (run, (item, copies)) in list.runs().iter().enumerate() {
                        sight(item, run, *copies);
                    }
                }
                (value, _) => sight(value, 0, 1),
            }
        }
        sightings.sort();
        let mut pasts: Vec<_> = sightings.chunk_by(|one, other| one.0 == other.0).collect();
        let compare = |one: &[(Member, Sighting)], other: &[(Member, Sighting)]| {
            let (ours, theirs) = (one.iter().map(|seen| seen.1), other.iter().map(|seen| seen.1));
            one[0].0.class.cmp(&other[0].0.class).then_with(|| ours.cmp(theirs))
        };
        pasts.sort_by(|one, other| compare(one, other));
        let mut held = Vec::with_capacity(pasts.len());
        for twins in pasts.chunk_by(|one, other| compare(one, other).is_eq()) {
            held.extend(twins.iter().enumerate().map(|(before, past)| (past[0].0, before > 0)));
        }
        Self { sort, held }
    }

    /// The new name of each value that must change, for those held to be the first of their classes.
    pub fn renaming(&self) -> FxHashMap<&'a Datum, &'a Datum> {
        let mut renaming = FxHashMap::default();
        for class in self.held.chunk_by(|one, other| one.0.class == other.0.class) {
            for (place, &(old, _)) in class.iter().enumerate() {
                if place != old.place {
                    renaming.insert(self.sort.value(old), self.sort.value(Member { place, ..old }));
                }
            }
        }
        renaming
    }

    /// The value that takes this name when the state is renamed.
    pub fn renamed_to(&self, name: &Datum) -> Datum {
        let Member { class, place } = self.sort.member(name);
        let held = self.held_of(class).iter().map(|&(member, _)| self.sort.value(member));
        held.chain(self.fresh(class)).nth(place).expect("a class is renamed within itself").clone()
    }

    /// A sorted source, with twins side by side and at most so many of each set.
    pub fn twins_in(&self, source: &List, most: usize) -> (List, Vec<Twins>) {
        let (mut runs, mut sets) = (Vec::new(), Vec::new());
        let mut offer = |values: &mut dyn Iterator<Item = &Datum>, size: usize| {
            let (start, mut values) = (runs.len(), values.take(most).peekable());
            let find = |value: &&Datum| source.runs().binary_search_by(|run| run.0.cmp(value)).ok();
            if let Some(found) = values.peek().and_then(find) {
                runs.extend(values.map(|value| (value.clone(), source.runs()[found].1)));
                sets.resize(runs.len(), Twins { places: start..runs.len(), size: size as u64 });
            }
        };
        for (class, values) in self.sort.classes().iter().enumerate() {
            let held = self.held_of(class);
            for twins in held.chunk_by(|_, &(_, is_twin)| is_twin) {
                offer(&mut twins.iter().map(|&(member, _)| self.sort.value(member)), twins.len());
            }
            offer(&mut self.fresh(class), values.len() - held.len());
        }
        (runs.into_iter().collect(), sets)
    }

    fn held_of(&self, class: usize) -> &[(Member, bool)] {
        let start = |class| self.held.partition_point(|(member, _)| member.class < class);
        &self.held[start(class)..start(class + 1)]
    }

    /// The values of a class that the state does not hold.
    fn fresh(&self, class: usize) -> impl Iterator<Item = &'a Datum> {
        let mut held: Vec<_> = self.held_of(class).iter().map(|(member, _)| member.place).collect();
        held.sort_unstable();
        let mut held = held.into_iter().peekable();
        let values = self.sort.classes()[class].iter().enumerate();
        values.filter(move |(place, _)| held.next_if_eq(place).is_none()).map(|(_, value)| value)
    }
}

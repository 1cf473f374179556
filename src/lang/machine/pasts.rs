//! What a state holds of each value of a sort. Two of a class with the same past are twins: to
//! exchange them changes nothing.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::handfuls::Twins;
use crate::lang::datum::{Datum, List};
use crate::lang::script::Slot;
use crate::lang::symmetry::{Member, Shape, Sort, Symmetry};

/// The values of a sort that a state holds.
pub struct Pasts<'a> {
    sort: &'a Sort,
    /// Class by class, in the order of their pasts, which owes nothing to their names.
    held: Vec<Held>,
}

struct Held {
    member: Member,
    past: SmallVec<[Sighting; 2]>,
}

/// Where a state holds a value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    slot: Slot,
    /// Its run in a sequence, and otherwise 0.
    run: usize,
    copies: Reverse<u64>,
}

impl<'a> Pasts<'a> {
    pub fn of(symmetry: &'a Symmetry, sort: usize, live: &[Slot], slots: &[Option<Datum>]) -> Self {
        let (number, sort) = (sort, &symmetry.sorts[sort]);
        let mut sightings: Vec<(Member, Sighting)> = Vec::new();
        for &slot in live {
            let holding = symmetry.holding(slot.0).filter(|holding| holding.sort == number);
            let Some((holding, datum)) = holding.zip(slots[slot.0].as_ref()) else { continue };
            let mut sight = |value: &Datum, run: usize, copies: u64| {
                sightings
                    .push((sort.member(value), Sighting { slot, run, copies: Reverse(copies) }));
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
        sightings.sort_by_key(|(member, _)| *member);
        let gather = |own: &[(Member, Sighting)]| Held {
            member: own[0].0,
            past: own.iter().map(|(_, sighting)| *sighting).collect(),
        };
        let mut held: Vec<_> =
            sightings.chunk_by(|one, other| one.0 == other.0).map(gather).collect();
        held.sort_by(|one, other| one.likeness().cmp(&other.likeness()));
        Self { sort, held }
    }

    /// Gives the values the first names of their classes, in the slots that they were seen in.
    /// That may leave a handful unsorted.
    pub fn rename(&self, slots: &mut [Option<Datum>]) {
        let classes = || self.held.chunk_by(|one, other| one.member.class == other.member.class);
        if classes().all(|class| class.iter().map(|held| held.member.place).eq(0..class.len())) {
            return;
        }
        let mut sightings: Vec<(Sighting, &Datum)> = Vec::with_capacity(2 * self.held.len());
        for class in classes() {
            for (held, name) in class.iter().zip(&self.sort.classes()[class[0].member.class]) {
                sightings.extend(held.past.iter().map(|&sighting| (sighting, name)));
            }
        }
        sightings.sort_by_key(|(sighting, _)| (sighting.slot, sighting.run));
        for own in sightings.chunk_by(|one, other| one.0.slot == other.0.slot) {
            let runs = own.iter().map(|&(sighting, name)| (name.clone(), sighting.copies.0));
            match &mut slots[own[0].0.slot.0] {
                Some(Datum::List(list)) => *list = runs.collect(),
                single => *single = Some(own[0].1.clone()),
            }
        }
    }

    /// The value that takes this name when the state is renamed.
    pub fn renamed_to(&self, name: &Datum) -> Datum {
        let Member { class, place } = self.sort.member(name);
        let held = self.held_of(class).iter().map(|held| self.sort.value(held.member));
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
            for twins in held.chunk_by(|one, other| one.past == other.past) {
                offer(&mut twins.iter().map(|held| self.sort.value(held.member)), twins.len());
            }
            offer(&mut self.fresh(class), values.len() - held.len());
        }
        (runs.into_iter().collect(), sets)
    }

    fn held_of(&self, class: usize) -> &[Held] {
        let start = |class| self.held.partition_point(|held| held.member.class < class);
        &self.held[start(class)..start(class + 1)]
    }

    /// The values of a class that the state does not hold.
    fn fresh(&self, class: usize) -> impl Iterator<Item = &'a Datum> {
        let mut held: Vec<_> = self.held_of(class).iter().map(|held| held.member.place).collect();
        held.sort_unstable();
        let mut held = held.into_iter().peekable();
        let values = self.sort.classes()[class].iter().enumerate();
        values.filter(move |(place, _)| held.next_if_eq(place).is_none()).map(|(_, value)| value)
    }
}

impl Held {
    /// What it shares with its twins.
    fn likeness(&self) -> (usize, &[Sighting]) {
        (self.member.class, &self.past)
    }
}

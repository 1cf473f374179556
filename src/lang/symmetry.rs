//! Which values a game treats alike. Model checkers call such a set of values a scalarset.

use rustc_hash::FxHashMap;

use super::datum::Datum;

/// The sorts that have like values, and the slots that hold them. The default has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Symmetry {
    pub sorts: Vec<Sort>,
    /// For each slot, unless all that it can hold is told apart.
    pub holdings: Vec<Option<Holding>>,
}

/// How a slot holds the values of a sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holding {
    pub sort: usize,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Single,
    /// A list whose order is never read.
    Handful,
    /// A list whose order may be read.
    Sequence,
}

/// All the values that can flow through some slots, in classes that no test of one value splits.
#[derive(Clone, Debug, PartialEq)]
pub struct Sort {
    classes: Vec<Vec<Datum>>,
    members: FxHashMap<Datum, Member>,
    is_pooled: bool,
}

/// Where a value stands in its sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Member {
    pub class: usize,
    pub place: usize,
}

impl Symmetry {
    pub fn holding(&self, slot: usize) -> Option<Holding> {
        *self.holdings.get(slot)?
    }

    /// The sort of a slot's value, or of its items.
    pub fn sort_of(&self, slot: usize) -> Option<&Sort> {
        self.holding(slot).map(|holding| &self.sorts[holding.sort])
    }
}

impl Sort {
    pub fn new(classes: Vec<Vec<Datum>>, is_pooled: bool) -> Self {
        let mut members = FxHashMap::default();
        for (class, values) in classes.iter().enumerate() {
            for (place, value) in values.iter().enumerate() {
                members.insert(value.clone(), Member { class, place });
            }
        }
        Self { classes, members, is_pooled }
    }

    pub fn classes(&self) -> &[Vec<Datum>] {
        &self.classes
    }

    /// Whether the first value of a class can stand for them all. If not, they are equally likely,
    /// and the game can see that two of them differ, but not which is which.
    pub fn is_pooled(&self) -> bool {
        self.is_pooled
    }

    /// The value must be one that the game can put in a slot of this sort.
    pub fn member(&self, value: &Datum) -> Member {
        self.members[value]
    }

    pub fn value(&self, member: Member) -> &Datum {
        &self.classes[member.class][member.place]
    }

    pub fn class_of(&self, value: &Datum) -> &[Datum] {
        &self.classes[self.member(value).class]
    }

    /// In a sort that is pooled, the first of a value's class, or of that of each item of a list.
    pub fn stand_in(&self, datum: &Datum) -> Datum {
        match datum {
            _ if !self.is_pooled => datum.clone(),
            Datum::List(list) => list.map(|item| self.stand_in(item)).into(),
            value => self.class_of(value)[0].clone(),
        }
    }
}

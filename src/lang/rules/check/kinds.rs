//! What a value could be: a lattice, in which more is less certain.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use crate::lang::datum::Datum;
use crate::link::values::either;

/// Past so many, the texts that a value can be are no longer told apart.
const MOST_TEXTS: usize = 64;

/// The default is no kind at all, for what never gets a value. Nothing is refused of that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kinds {
    scalars: BTreeSet<Scalar>,
    pub list: Option<Box<Lists>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    Condition,
    Number,
    Card,
    AnyText,
    Text(Rc<String>),
}

/// The lists that a value could be.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lists {
    pub items: Kinds,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    #[default]
    Empty,
    /// Sorted by the throw that made it, so that the order in which things fell is lost.
    Handful,
    Any,
}

impl From<Scalar> for Kinds {
    fn from(scalar: Scalar) -> Self {
        Self { scalars: [scalar].into(), list: None }
    }
}

impl From<&Datum> for Kinds {
    fn from(datum: &Datum) -> Self {
        match datum {
            Datum::Truth(_) => Scalar::Condition.into(),
            Datum::Number(_) => Scalar::Number.into(),
            Datum::Card(_) => Scalar::Card.into(),
            Datum::Text(text) => Scalar::Text(text.clone()).into(),
            Datum::List(list) => {
                Self::list_of(list.runs().iter().map(|(item, _)| item.into()).collect(), Order::Any)
            }
        }
    }
}

/// The join of them all.
impl FromIterator<Kinds> for Kinds {
    fn from_iter<All: IntoIterator<Item = Self>>(all: All) -> Self {
        let mut joined = Self::default();
        all.into_iter().for_each(|kinds| joined.join(kinds));
        joined
    }
}

impl Kinds {
    pub fn list_of(items: Self, order: Order) -> Self {
        Self { scalars: BTreeSet::new(), list: Some(Box::new(Lists { items, order })) }
    }

    pub fn one_of_texts(texts: &[&str]) -> Self {
        texts.iter().map(|text| Self::from(&Datum::text(text))).collect()
    }

    pub fn is_nothing(&self) -> bool {
        self.scalars.is_empty() && self.list.is_none()
    }

    pub fn can_be(&self, scalar: &Scalar) -> bool {
        match scalar {
            Scalar::AnyText => self.scalars.last() >= Some(&Scalar::AnyText),
            Scalar::Text(_) if self.scalars.contains(&Scalar::AnyText) => true,
            _ => self.scalars.contains(scalar),
        }
    }

    pub fn can_be_scalar(&self) -> bool {
        !self.scalars.is_empty()
    }

    /// Whether it can be a list, or nothing is known against that.
    pub fn could_be_list(&self) -> bool {
        self.list.is_some() || self.scalars.is_empty()
    }

    pub fn is_surely_list(&self) -> bool {
        self.list.is_some() && self.scalars.is_empty()
    }

    pub fn is_surely_handful(&self) -> bool {
        self.is_surely_list() && self.order() == Order::Handful
    }

    /// Whether the two could be of one kind, taking all texts as one.
    pub fn is_like(&self, other: &Self) -> bool {
        let shared = [Scalar::Condition, Scalar::Number, Scalar::Card, Scalar::AnyText];
        self.is_nothing()
            || other.is_nothing()
            || self.list.is_some() && other.list.is_some()
            || shared.iter().any(|scalar| self.can_be(scalar) && other.can_be(scalar))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.scalars.iter().filter_map(|scalar| match scalar {
            Scalar::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn items(&self) -> Self {
        self.list.as_ref().map(|list| list.items.clone()).unwrap_or_default()
    }

    pub fn order(&self) -> Order {
        self.list.as_ref().map(|list| list.order).unwrap_or_default()
    }

    /// Just the lists that it could be.
    pub fn lists(self) -> Self {
        Self { scalars: BTreeSet::new(), ..self }
    }

    pub fn join(&mut self, other: Self) {
        self.scalars.extend(other.scalars);
        if self.scalars.len() > MOST_TEXTS || self.scalars.contains(&Scalar::AnyText) {
            self.scalars.retain(|scalar| *scalar < Scalar::AnyText);
            self.scalars.insert(Scalar::AnyText);
        }
        if let Some(theirs) = other.list {
            let ours = self.list.get_or_insert_default();
            ours.items.join(theirs.items);
            ours.order = ours.order.max(theirs.order);
        }
    }

    /// Joins to the items of lists so deep within it, if it can have any.
    pub fn join_within(&mut self, depth: usize, other: Self) {
        match (depth, &mut self.list) {
            (0, _) => self.join(other),
            (_, Some(list)) => {
                list.order = Order::Any;
                list.items.join_within(depth - 1, other);
            }
            (_, None) => {}
        }
    }

    /// Forgets lists that are nested deeper than this.
    pub fn truncate(&mut self, depth: usize) {
        match &mut self.list {
            Some(list) if depth > 0 => list.items.truncate(depth - 1),
            list => *list = None,
        }
    }
}

/// As a message says it: `a number or a list`.
impl Display for Kinds {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let kinds = [
            (self.can_be(&Scalar::Condition), "a condition"),
            (self.can_be(&Scalar::Number), "a number"),
            (self.can_be(&Scalar::Card), "a card"),
            (self.can_be(&Scalar::AnyText), "text"),
            (self.list.is_some(), "a list"),
        ];
        let words: Vec<&str> =
            kinds.iter().filter(|(can, _)| *can).map(|(_, word)| *word).collect();
        f.write_str(&either(&words))
    }
}

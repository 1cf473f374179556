//! What can be known of a list without keeping it, and how that changes as the list grows.

use super::code::Code;
use crate::chance::End;
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::{Datum, List};
use crate::lang::function::{Function, Template, from_bits, template};
use crate::lang::script::{Expr, Slot, Statement};

/// One value that follows a list.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Size,
    Sum,
    Product,
    Count(Relation, Datum),
    Contains(Datum),
    HasItems,
    /// The highest or lowest item, or else this number, which no item falls short of.
    Record(End, Datum),
    /// The most extreme items, up to so many.
    Extremes(End, u64),
    /// One of each item, until there are so many that more would tell nothing.
    Different(Option<u64>),
    /// The items, sorted, until one has so many copies that more would tell nothing.
    Most(Option<u64>),
    /// The items, sorted, with at most so many copies of each.
    Copies(Option<u64>),
    /// The item after so many others. While the list is too short, it is this, which no item is.
    FromStart(u64, Datum),
    /// The same, for the item before so many others.
    FromEnd(u64, Datum),
    /// The length of the last run of this item, or of any.
    Run(Option<Datum>),
    /// The longest run of any item. It holds a value that no item is.
    Longest(Datum),
    LongestOf(Datum),
    /// A bit for each beginning of a pattern, short of the whole, that the list ends with.
    Progress {
        pattern: Datum,
        is_for_has: bool,
    },
    EndsWith(Datum),
    Has(Datum),
}

/// Where a measure of one list is kept.
pub struct Places {
    pub own: Slot,
    /// One for each of its [helpers](Measure::helpers).
    pub helpers: Vec<Slot>,
}

impl Measure {
    /// The other measures that it needs. They are updated after it.
    pub fn helpers(&self) -> Vec<Self> {
        let progress =
            |pattern: &Datum, is_for_has| Self::Progress { pattern: pattern.clone(), is_for_has };
        match self {
            Self::Record(..) => vec![Self::HasItems],
            Self::FromStart(others, none) => {
                (0..*others).map(|fewer| Self::FromStart(fewer, none.clone())).collect()
            }
            Self::FromEnd(others, none) => {
                (0..*others).map(|fewer| Self::FromEnd(fewer, none.clone())).collect()
            }
            Self::Longest(none) => vec![Self::Run(None), Self::FromEnd(0, none.clone())],
            Self::LongestOf(item) => vec![Self::Run(Some(item.clone()))],
            Self::EndsWith(pattern) => vec![progress(pattern, false)],
            Self::Has(pattern) => vec![progress(pattern, true)],
            _ => Vec::new(),
        }
    }

    pub fn reads_order(&self) -> bool {
        matches!(
            self,
            Self::FromStart(..)
                | Self::FromEnd(..)
                | Self::Run(_)
                | Self::Longest(_)
                | Self::LongestOf(_)
                | Self::Progress { .. }
                | Self::EndsWith(_)
                | Self::Has(_)
        )
    }

    /// Its value for an empty list.
    pub fn start(&self) -> Datum {
        match self {
            Self::Size | Self::Sum | Self::Count(..) => Datum::whole(0),
            Self::Run(_) | Self::Longest(_) | Self::LongestOf(_) | Self::Progress { .. } => {
                Datum::whole(0)
            }
            Self::Product => Datum::whole(1),
            Self::Record(_, bound) => bound.clone(),
            Self::Contains(_) | Self::HasItems | Self::EndsWith(_) | Self::Has(_) => false.into(),
            Self::Extremes(..) | Self::Different(_) | Self::Most(_) | Self::Copies(_) => {
                List::default().into()
            }
            Self::FromStart(_, none) | Self::FromEnd(_, none) => none.clone(),
        }
    }

    /// What adding one item does to it.
    pub fn append(&self, places: &Places, item: Expr, code: Code) -> Vec<Statement> {
        let (own, helpers) = (places.own, &places.helpers);
        let equals = |left, right| code.compare(left, Relation::Equal, right);
        let is_missing = |slot| equals(code.load(slot), code.constant(self.start()));
        let statement = match self {
            Self::Size => code.update(own, Operator::Add, code.count(1)),
            Self::Sum => code.update(own, Operator::Add, item),
            Self::Product => code.update(own, Operator::Multiply, item),
            Self::Count(relation, with) => {
                let counts = code.compare(item, *relation, code.constant(with.clone()));
                code.update(own, Operator::Add, code.if_else(counts, code.count(1), code.count(0)))
            }
            Self::Contains(wanted) => {
                let is_wanted = equals(item, code.constant(wanted.clone()));
                code.when(is_wanted, [code.assign(own, code.constant(true))])
            }
            Self::HasItems => code.assign(own, code.constant(true)),
            Self::Record(End::Highest, _) => code.update(own, Operator::Max, item),
            Self::Record(End::Lowest, _) => code.update(own, Operator::Min, item),
            Self::Extremes(..) | Self::Different(_) | Self::Most(_) | Self::Copies(_) => {
                return self.keep(own, code.call(Function::Append, [code.load(own), item]), code);
            }
            Self::FromStart(..) => {
                let take = code.when(is_missing(own), [code.assign(own, item)]);
                match helpers.last() {
                    Some(&before) => {
                        code.when(code.call(Function::Not, [is_missing(before)]), [take])
                    }
                    None => take,
                }
            }
            Self::FromEnd(..) => {
                code.assign(own, helpers.last().map_or(item, |&later| code.load(later)))
            }
            Self::Longest(_) => {
                return extend_run(places, equals(item, code.load(helpers[1])), 1, code);
            }
            Self::LongestOf(wanted) => {
                return extend_run(places, equals(item, code.constant(wanted.clone())), 0, code);
            }
            Self::EndsWith(pattern) | Self::Has(pattern) => {
                return self.advance(pattern, places, item, code);
            }
            // Each is updated by the one measure that it helps.
            Self::Run(_) | Self::Progress { .. } => return Vec::new(),
        };
        vec![statement]
    }

    /// What adding all the items of a list does to it. It must not read their order.
    pub fn join(&self, places: &Places, list: Expr, code: Code) -> Vec<Statement> {
        let own = places.own;
        let of_list = |function| code.call(function, [list.clone()]);
        let has_items = || code.compare(of_list(Function::Size), Relation::Greater, code.count(0));
        let statement = match self {
            Self::Size => code.update(own, Operator::Add, of_list(Function::Size)),
            Self::Sum => code.update(own, Operator::Add, of_list(Function::Sum)),
            Self::Product => code.update(own, Operator::Multiply, of_list(Function::Product)),
            Self::Count(relation, with) => {
                let count =
                    code.call(Function::Count(*relation), [list, code.constant(with.clone())]);
                code.update(own, Operator::Add, count)
            }
            Self::Contains(wanted) => {
                let is_there = code.call(Function::In, [code.constant(wanted.clone()), list]);
                code.when(is_there, [code.assign(own, code.constant(true))])
            }
            Self::HasItems => code.when(has_items(), [code.assign(own, code.constant(true))]),
            Self::Record(end, _) => {
                let record = if *end == End::Highest { Function::Max } else { Function::Min };
                code.when(has_items(), self.append(places, of_list(record), code))
            }
            _ => return self.keep(own, code.arithmetic(code.load(own), Operator::Add, list), code),
        };
        vec![statement]
    }

    /// Keeps as little of a handful that has just grown as it can.
    fn keep(&self, own: Slot, grown: Expr, code: Code) -> Vec<Statement> {
        let of_own = |function| code.call(function, [code.load(own)]);
        let capped = |copies: Option<u64>| match copies {
            Some(copies) => code.call(Function::Capped, [grown.clone(), code.count(copies)]),
            None => code.call(Function::Sort, [grown.clone()]),
        };
        let (kept, function, top) = match *self {
            Self::Extremes(end, most) => {
                let function =
                    if end == End::Highest { Function::Highest } else { Function::Lowest };
                let size = code.call(Function::Size, [grown.clone()]);
                let count = code.arithmetic(size, Operator::Min, code.count(most));
                return vec![code.assign(own, code.call(function, [grown, count]))];
            }
            Self::Different(top) => (capped(Some(1)), Function::Size, top),
            Self::Most(top) => (capped(None), Function::Most, top),
            Self::Copies(copies) => return vec![code.assign(own, capped(copies))],
            _ => unreachable!("{self:?} is no handful"),
        };
        let Some(top) = top else { return vec![code.assign(own, kept)] };
        // All handfuls that have reached the top become one.
        let full = List::from_iter([(Datum::text("anything"), top)]);
        let is_at = |relation| code.compare(of_own(function.clone()), relation, code.count(top));
        let saturate = code.when(is_at(Relation::AtLeast), [code.assign(own, code.constant(full))]);
        vec![code.when(is_at(Relation::Less), [code.assign(own, kept), saturate])]
    }

    /// Steps a matcher, which then forgets that it has matched. So the matchers of several patterns
    /// have no more states between them than one Aho–Corasick automaton.
    fn advance(&self, pattern: &Datum, places: &Places, item: Expr, code: Code) -> Vec<Statement> {
        let (own, progress) = (places.own, places.helpers[0]);
        let template = template_of(pattern);
        let whole = code.constant(from_bits(1 << (template.len() - 1)));
        let fills = code.call(Function::Places(template), [item]);
        let step =
            code.assign(progress, code.call(Function::Advance, [code.load(progress), fills]));
        let is_whole = code.compare(code.load(progress), Relation::AtLeast, whole.clone());
        let note = code.assign(own, is_whole);
        if matches!(self, Self::EndsWith(_)) {
            return vec![step, note, code.update(progress, Operator::Modulo, whole)];
        }
        let forget = code.when(code.load(own), [code.assign(progress, code.count(0))]);
        vec![code.when(code.call(Function::Not, [code.load(own)]), [step, note, forget])]
    }
}

/// A measure is made only of a pattern that has a template.
pub fn template_of(pattern: &Datum) -> Template {
    template(pattern).expect("it was read before").into()
}

/// A run that does not go on has the length `afresh`.
fn extend_run(places: &Places, goes_on: Expr, afresh: u64, code: Code) -> Vec<Statement> {
    let run = places.helpers[0];
    let longer = code.arithmetic(code.load(run), Operator::Add, code.count(1));
    let length = code.if_else(goes_on, longer, code.count(afresh));
    vec![code.assign(run, length), code.update(places.own, Operator::Max, code.load(run))]
}

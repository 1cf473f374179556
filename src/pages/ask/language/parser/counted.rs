//! So many of something: `three heads in a row`, `at least 7 heads`, `a six twice`.

use std::mem;

use num_traits::{ToPrimitive, Zero};

use super::{Parsed, Parser};
use crate::exact::{Fraction, fraction};
use crate::games::ask::{Condition, Measure, Number, Relation};
use crate::link::{Diagnostic, diagnose, quoted};
use crate::pages::ask::language::tokens::{Kind, named_symbol};
use crate::pages::ask::language::vocabulary::Word;
use crate::pages::ask::language::{Role, Writer};
use crate::pattern::Pattern;

/// A longer run is shorter to write as a measure than as a pattern.
const LONGEST_SPELLED: usize = 12;

/// What there are so many of.
enum Counted {
    Things(Condition),
    /// Equal draws.
    Alike,
    OfAKind,
    Measure(Measure),
}

impl Parser<'_> {
    /// Reads nothing unless such a phrase begins here.
    pub(super) fn counted(&mut self) -> Parsed<Option<Condition>> {
        let start = self.next;
        let is_thing = matches!(self.kind(), Kind::Number | Kind::Other | Kind::Plural(_));
        if is_thing
            && self.says_how_often(start + 1)
            && let Some(thing) = self.thing()?
        {
            let (relation, count) = (self.relation(), self.how_often()?);
            let is_run = self.take(Word::InARow);
            let relation =
                relation.or_else(|| self.onwards()).or((!is_run).then_some(Relation::Equal));
            return self.so_many(start, Counted::Things(thing), relation, count, is_run).map(Some);
        }
        // In `no two heads in a row`, it denies what follows.
        let is_denied = self.kind() == Kind::Word(Word::No)
            && self.kind_at(start + 1) == Kind::Number
            && matches!(
                self.kind_at(start + 2),
                Kind::Plural(_)
                    | Kind::Other
                    | Kind::Word(Word::InARow | Word::Alike | Word::OfAKind)
            );
        self.next += usize::from(is_denied);
        let Some(condition) = self.count_first()? else {
            self.next = start;
            return Ok(None);
        };
        Ok(Some(if is_denied { Condition::Not(Box::new(condition)) } else { condition }))
    }

    /// Whether a clause ends with words such as `at least twice in a row`, from this token on.
    pub(super) fn says_how_often(&self, token: usize) -> bool {
        let times =
            token + usize::from(matches!(self.kind_at(token), Kind::Word(Word::Relation(_))));
        self.is_how_often(times) && self.is_closed_after(times)
    }

    /// Whether `twice` or `3 times` begins at this token.
    pub(super) fn is_how_often(&self, token: usize) -> bool {
        matches!(
            [0, 1].map(|ahead| self.kind_at(token + ahead)),
            [Kind::Word(Word::Twice), _] | [Kind::Number, Kind::Word(Word::Times)]
        )
    }

    /// In `heads > 2 times tails`, it multiplies.
    fn is_closed_after(&self, times: usize) -> bool {
        let after = self.kind_at(times + 1 + usize::from(self.kind_at(times) == Kind::Number));
        after.closes() || matches!(after, Kind::Word(Word::InARow | Word::Onwards(_)))
    }

    pub(super) fn how_often(&mut self) -> Parsed<Fraction> {
        if self.take(Word::Twice) {
            return Ok(fraction(2, 1));
        }
        self.constant().inspect(|_| _ = self.take(Word::Times))
    }

    /// A count and then what it counts, with any words on how many and on how they lie.
    fn count_first(&mut self) -> Parsed<Option<Condition>> {
        let start = self.next;
        let mut is_run = self.take(Word::Run) && self.take(Word::Of);
        if !is_run {
            self.next = start;
        }
        let mut relation = self.relation();
        let (count_at, is_none) = (self.next, self.take(Word::No));
        if !is_none && self.kind() != Kind::Number {
            return Ok(None);
        }
        self.next = count_at + 1;
        relation = relation.or_else(|| self.onwards());
        is_run |= self.take(Word::InARow);
        let is_marked = is_run || is_none || relation.is_some() || self.is_marked_at(self.next + 1);
        let counted = match self.kind() {
            Kind::Word(Word::Flips) if !is_run => Counted::Measure(Measure::Flips),
            Kind::Word(Word::Different) => Counted::Measure(Measure::Different),
            Kind::Word(Word::OfAKind) => Counted::OfAKind,
            Kind::Word(Word::Alike) => Counted::Alike,
            _ if self.is_thing(count_at, is_marked)
                && let Some(thing) = self.thing()? =>
            {
                Counted::Things(thing)
            }
            Kind::Word(Word::InARow) => Counted::Alike,
            _ if is_run => Counted::Alike,
            _ => return Ok(None),
        };
        let has_own_word = match counted {
            Counted::Measure(Measure::Flips) => {
                self.next += 1;
                false
            }
            Counted::Measure(_) => self.take(Word::Different),
            Counted::OfAKind => self.take(Word::OfAKind),
            Counted::Alike => self.take(Word::Alike),
            Counted::Things(_) => false,
        };
        // As in `3 different faces`, but not in `3 consecutive numbers`.
        _ = has_own_word && (self.take(Word::Flips) || self.take(Word::Noun));
        is_run = is_run || self.take(Word::InARow);
        let is_total = !is_run && self.take(Word::InAll);
        if is_none && is_run {
            let vague = diagnose!(
                "{} does not say how many in a row. Add a number, as in “no two heads in a row”.",
                quoted(self.words(start..self.next))
            );
            return Err(self.blame(start..self.next, vague).into_final());
        }
        relation = relation.or_else(|| self.onwards());
        let count = if is_none { Fraction::zero() } else { self.constant_at(count_at)? };
        let relation = relation.or((is_total || count.is_zero()).then_some(Relation::Equal));
        self.so_many(start, counted, relation, count, is_run).map(Some)
    }

    fn is_marked_at(&self, token: usize) -> bool {
        matches!(self.kind_at(token), Kind::Word(Word::InARow | Word::InAll | Word::Flips))
    }

    /// Whether the next token is counted by the one at `count`, where `5 6` would be a pattern.
    fn is_thing(&self, count: usize, is_marked: bool) -> bool {
        match self.kind() {
            Kind::Plural(_) | Kind::Word(Word::CountOf(_)) => true,
            Kind::Other => {
                is_marked || named_symbol(self.words(count..count + 1), self.source).is_none()
            }
            _ => is_marked,
        }
    }

    pub(super) fn constant_at(&mut self, token: usize) -> Parsed<Fraction> {
        let resume = mem::replace(&mut self.next, token);
        self.constant().inspect(|_| self.next = resume)
    }

    fn so_many(
        &self,
        start: usize,
        counted: Counted,
        relation: Option<Relation>,
        count: Fraction,
        is_run: bool,
    ) -> Parsed<Condition> {
        let (measure, usual) = match counted {
            Counted::Things(Condition::Pattern(one))
                if is_run
                    && relation.is_none_or(|it| it == Relation::AtLeast)
                    && let Some(times) = self.spelled_times(&count, one.len()) =>
            {
                return Ok(Condition::Pattern(one.repeat(times)));
            }
            Counted::Things(Condition::Pattern(several)) if is_run && several.len() > 1 => {
                return Err(self.fault(start..self.next, |text| {
                    diagnose!("{text} repeats a pattern. Spell it out in full.")
                }));
            }
            Counted::Things(thing) if is_run => {
                (Measure::Longest(Some(Box::new(thing))), Relation::AtLeast)
            }
            Counted::Things(_) if relation.is_none() => return Err(self.in_a_row_or_in_all(start)),
            Counted::Things(thing) => (Measure::Count(Box::new(thing)), Relation::Equal),
            Counted::Alike | Counted::OfAKind if is_run => {
                (Measure::Longest(None), Relation::AtLeast)
            }
            Counted::Alike | Counted::OfAKind
                if relation == Some(Relation::Equal) && self.has_room_for_more(&count) =>
            {
                self.outside_tests(start)?;
                return Err(self.commonest_or_any(start, &count));
            }
            Counted::Alike | Counted::OfAKind => (Measure::Most, Relation::AtLeast),
            Counted::Measure(_) if is_run => {
                return Err(self.fault(start..self.next, |text| diagnose!("{text} cannot be asked. A run is of equal draws, or of draws that pass one test.")));
            }
            Counted::Measure(measure) => (measure, Relation::Equal),
        };
        self.outside_tests(start)?;
        Ok(Number::from(measure).is(relation.unwrap_or(usual), Number::Constant(count)))
    }

    /// Whether one symbol can have this count in the end while another has more.
    fn has_room_for_more(&self, count: &Fraction) -> bool {
        self.context.role != Role::Until
            && self.context.length.is_none_or(|length| fraction(length, 2) > *count)
    }

    fn commonest_or_any(&self, start: usize, count: &Fraction) -> Diagnostic {
        let (writer, face) = (Writer::new(self.context.supply), self.nouns().face);
        let has =
            |measure| Number::from(measure).is(Relation::Equal, Number::Constant(count.clone()));
        let any = Condition::Any(self.source.symbols().map(Measure::count_of).map(has).collect());
        let words = quoted(self.words(start..self.next));
        let unclear = diagnose!("With {words}, may another {face} come up more often?")
            .offer("No: that is the most", &writer.condition(&has(Measure::Most)))
            .offer(&format!("Yes: any {face} will do"), &format!("({})", writer.condition(&any)));
        self.blame(start..self.next, unclear).into_final()
    }

    /// How many times to write out a pattern of this length, if it is to be written out.
    fn spelled_times(&self, count: &Fraction, length: usize) -> Option<usize> {
        let longest =
            if self.is_in_test || length > 1 { Pattern::LONGEST } else { LONGEST_SPELLED };
        count
            .numer()
            .to_usize()
            .filter(|times| count.is_integer() && (1..=longest / length).contains(times))
    }

    fn in_a_row_or_in_all(&self, start: usize) -> Diagnostic {
        let words = self.words(start..self.next);
        let unclear = diagnose!("{} could be in a row, or in all.", quoted(words))
            .offer(&format!("{words} in a row"), &format!("{words} in a row"))
            .offer(&format!("Exactly {words} in all"), &format!("exactly {words}"))
            .offer(&format!("At least {words} in all"), &format!("at least {words}"));
        self.blame(start..self.next, unclear)
    }
}

//! Conditions as people say them: `every face`, `more heads than tails`, `three heads in a row`.

use std::slice;

use num_traits::{ToPrimitive, Zero};

use super::{Parser, denied_if};
use crate::chance::Symbol;
use crate::exact::{Fraction, fraction};
use crate::lang::ask::{Condition, Draw, History, Measure, Number, Operator, Relation};
use crate::link::{Diagnostic, Parsed, diagnose, quoted};
use crate::pages::ask::language::Role;
use crate::pages::ask::language::tokens::{Kind, named_symbol};
use crate::pages::ask::language::vocabulary::Word;
use crate::pattern::Pattern;

fn at_least(measure: Measure, count: Number) -> Condition {
    Number::from(measure).is(Relation::AtLeast, count)
}

/// A longer run is shorter to write as a measure than as a pattern.
const LONGEST_SPELLED: usize = 12;

/// What there are so many of.
enum Quantity {
    Things(Condition),
    /// Equal draws.
    Alike,
    OfAKind,
    Measure(Measure),
}

impl Parser<'_> {
    /// A saying, if one begins here. Otherwise nothing is read.
    pub(super) fn saying(&mut self) -> Parsed<Option<Condition>> {
        let start = self.next;
        self.check_nothing_shared()?;
        self.lone_saying()?.map(|said| self.with_further_things(start, said)).transpose()
    }

    fn lone_saying(&mut self) -> Parsed<Option<Condition>> {
        let start = self.next;
        self.next += 1;
        let condition = match (self.kind_at(start), self.kind()) {
            (Kind::Word(Word::LastTwo(relation)), _) => {
                let [last, previous] = [Draw::Last, Draw::Previous].map(Measure::Draw);
                return Ok(Some(Number::from(last).is(relation, previous.into())));
            }
            (Kind::Word(Word::Draw(Draw::First)), Kind::Number | Kind::Other)
                if self.end_of_symbols() == Some(start + 2) =>
            {
                let symbol = self.word(start + 1);
                let unclear = diagnose!(
                    "{} could be the first time that it comes up, or what the first draw is.",
                    self.quote(start..start + 2)
                );
                return Err(self.blame(
                    start..start + 2,
                    unclear.offer("It comes up", symbol).suggest(&format!("first={symbol}")),
                ));
            }
            (Kind::Number, Kind::Word(Word::Operator(Operator::Add)))
                if self.is_plus_a_suffix(start) =>
            {
                let (count, words) = (self.word(start), self.words(start..start + 2));
                let unclear = diagnose!("{} could be that many or more, or a sum.", quoted(words))
                    .offer(&format!("{count} or more"), &format!("{count} or more"))
                    .offer("A sum", &format!("{count} +"));
                return Err(self.ambiguous(start..start + 2, unclear));
            }
            (Kind::Word(Word::Repeat), _) => at_least(Measure::Most, Number::whole(2)),
            (Kind::Word(Word::No), Kind::Word(Word::Repeat)) => {
                self.next += 1;
                Number::from(Measure::Most).is(Relation::Equal, Number::whole(1))
            }
            (Kind::Word(Word::EveryFace), _) => self.every_face()?,
            (Kind::Word(Word::All | Word::Both), _) => self.all(start)?,
            (Kind::Word(Word::Comparative(relation)), _) => {
                let one = self.count_of_thing()?;
                if !self.eat(Word::Than) {
                    return Err(self.unexpected("“than”"));
                }
                one.is(relation, self.count_of_thing()?)
            }
            (_, Kind::Word(Word::LeadsBy)) => self.lead(start)?,
            _ => {
                self.next = start;
                return self.counted();
            }
        };
        self.outside_tests(start).map(|()| Some(condition))
    }

    fn every_face(&mut self) -> Parsed<Condition> {
        let is_counted =
            self.eat(Word::Relation(Relation::AtLeast)) || self.is_how_often(self.next);
        if is_counted {
            return Ok(at_least(Measure::Fewest, Number::Constant(self.how_often()?)));
        }
        Ok(Number::from(Measure::Different).is(Relation::Equal, Number::whole(self.source.size())))
    }

    /// `3+ heads`, where the number is at `start`.
    fn is_plus_a_suffix(&self, start: usize) -> bool {
        self.text[self.tokens[start].span.end..].starts_with("+ ")
            && self.kind_at(start + 2) != Kind::Number
    }

    /// `heads leads by 3`, or `one leads by 3` for either of two symbols.
    fn lead(&mut self, start: usize) -> Parsed<Condition> {
        if self.source.size() != 2 {
            return Err(self.complain(
                start..start + 2,
                "needs just two symbols. Subtract one count from another, as in sixes-ones=3.",
            ));
        }
        let lead_of = |leader: usize| {
            let [ahead, behind] = [leader, 1 - leader]
                .map(|index| Number::from(Measure::count_of(Symbol::new(index))));
            ahead.binary(Operator::Subtract, behind)
        };
        self.next = start;
        let lead = if self.eat(Word::Either) || self.word(start).eq_ignore_ascii_case("one") {
            Number::Abs(Box::new(lead_of(0)))
        } else {
            lead_of(self.symbol()?.index())
        };
        self.next = start + 2;
        let relation = self.relation();
        let by = Number::Constant(self.constant()?);
        Ok(lead.is(relation.or_else(|| self.onwards()).unwrap_or(Relation::Equal), by))
    }

    fn count_of_thing(&mut self) -> Parsed<Number> {
        let thing = self.thing()?.ok_or_else(|| self.unexpected("something to count"))?;
        Ok(Measure::Count(Box::new(thing)).into())
    }

    /// What follows the `all` or `both` at `start`: `six faces`, `3 reds`, `heads` or `different`. In
    /// `all red`, that may be all the draws or all that the bag holds.
    fn all(&mut self, start: usize) -> Parsed<Condition> {
        let is_both = self.is_at(start, Word::Both);
        let count = match self.kind() {
            _ if is_both => Some(Number::whole(2)),
            Kind::Number => Some(Number::Constant(self.constant()?)),
            _ => None,
        };
        let (measure, held) = if self.eat(Word::Measure(&Measure::Different)) {
            (Measure::Different, None)
        } else if self.eat(Word::Alike) {
            (Measure::Most, None)
        } else if self.eat(Word::Noun) {
            let kinds = self.source.size();
            if is_both && kinds != 2 {
                let words = self.quote(start..self.next);
                return Err(self
                    .blame(start..self.next, diagnose!("{words} is two, and there are {kinds}.")));
            }
            let every = count.unwrap_or(Number::whole(kinds));
            return Ok(Number::from(Measure::Different).is(Relation::Equal, every));
        } else {
            let thing = self.thing()?.ok_or_else(|| self.unexpected("something to count"))?;
            let held = self.held(&thing);
            (Measure::Count(Box::new(thing)), held)
        };
        let is = |count: Number| Number::from(measure.clone()).is(Relation::Equal, count);
        let written = |count| self.write(&is(count));
        let (words, length) = (self.quote(start..self.next), self.context.length);
        let is_until = self.context.role == Role::Until;
        let is_drawn =
            self.text[self.tokens[start].span.end..].to_ascii_lowercase().contains("drawn");
        let unclear = match (count, held) {
            (Some(two), _) if is_both && length != Some(2) && held != Some(2) => {
                diagnose!("{words} needs just two {}.", self.nouns().draw.many)
                    .offer("Exactly two of them", &written(two))
            }
            (Some(count), _) => return Ok(is(count)),
            (None, Some(held))
                if is_until || is_drawn && length.is_none_or(|length| length >= held) =>
            {
                return Ok(is(Number::whole(held)));
            }
            (None, Some(held)) if is_drawn || length.is_none_or(|length| length > held) => {
                diagnose!("{words} could be all that the bag holds, or every draw.")
                    .offer(&format!("All {held} in the bag"), &written(Number::whole(held)))
            }
            (None, None) if is_until => {
                let draw = self.nouns().draw;
                let early =
                    diagnose!("{words} would be settled by the first {draw}. Say how many.");
                match measure {
                    Measure::Different => early.suggest(&format!("every {}", self.nouns().face)),
                    _ => early,
                }
            }
            (None, _) => return Ok(is(Measure::Flips.into())),
        };
        let every = format!("Every {}", self.nouns().draw);
        let unclear = unclear.offer(&every, &written(Measure::Flips.into()));
        Err(self.ambiguous(start..self.next, unclear))
    }

    /// How many of a thing the bag holds, if there is a bag and the thing is one draw.
    fn held(&self, thing: &Condition) -> Option<usize> {
        let (supply, values) = (self.context.supply, self.context.supply.values());
        if !supply.is_bag() || matches!(thing, Condition::Pattern(several) if several.len() > 1) {
            return None;
        }
        let counts = self.source.symbols().zip(supply.weights());
        let own = counts
            .filter(|(symbol, _)| History::new(&values, slice::from_ref(symbol)).holds(thing));
        Some(own.map(|(_, count)| count as usize).sum())
    }

    /// So many of something, if that begins here: `three heads in a row`, `at least 7 heads`, `a six twice`.
    pub(super) fn counted(&mut self) -> Parsed<Option<Condition>> {
        let start = self.next;
        if self.kind().is_value()
            && self.says_how_often(start + 1)
            && let Some(thing) = self.thing()?
        {
            let (relation, count) = (self.relation(), self.how_often()?);
            let is_run = self.eat(Word::InARow);
            let relation =
                relation.or_else(|| self.onwards()).or((!is_run).then_some(Relation::Equal));
            return self.so_many(start, Quantity::Things(thing), relation, count, is_run).map(Some);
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
        if is_denied {
            self.next += 1;
        }
        let Some(condition) = self.count_first()? else {
            self.next = start;
            return Ok(None);
        };
        Ok(Some(denied_if(is_denied, condition)))
    }

    /// Whether a clause ends with words such as `at least twice in a row`, from this token on.
    pub(super) fn says_how_often(&self, token: usize) -> bool {
        let times = self.past_relation(token);
        self.is_how_often(times) && self.is_closed_after(times)
    }

    /// Whether `twice` or `3 times` begins at this token.
    pub(super) fn is_how_often(&self, token: usize) -> bool {
        matches!(
            [0, 1].map(|ahead| self.kind_at(token + ahead)),
            [Kind::Word(Word::Twice), _] | [Kind::Number, Kind::Word(Word::Times)]
        )
    }

    /// Whether the clause ends after `2 times`. In `heads > 2 times tails`, it multiplies.
    fn is_closed_after(&self, times: usize) -> bool {
        let after =
            self.kind_at(if self.kind_at(times) == Kind::Number { times + 2 } else { times + 1 });
        after.closes() || matches!(after, Kind::Word(Word::InARow | Word::Onwards(_)))
    }

    pub(super) fn how_often(&mut self) -> Parsed<Fraction> {
        if self.eat(Word::Twice) {
            return Ok(fraction(2, 1));
        }
        self.constant().inspect(|_| _ = self.eat(Word::Times))
    }

    /// A count and then what it counts, with any words on how many and on how they lie.
    fn count_first(&mut self) -> Parsed<Option<Condition>> {
        let start = self.next;
        let mut is_run = self.eat(Word::Run) && self.eat(Word::Of);
        if !is_run {
            self.next = start;
        }
        let mut relation = self.relation();
        let (count_at, is_none) = (self.next, self.eat(Word::No));
        if !is_none && self.kind() != Kind::Number {
            return Ok(None);
        }
        self.next = count_at + 1;
        relation = relation.or_else(|| self.onwards());
        is_run |= self.eat(Word::InARow);
        let is_marked = is_run || is_none || relation.is_some() || self.is_marked_at(self.next + 1);
        let counted = match self.kind() {
            Kind::Word(Word::Flips) if !is_run => Quantity::Measure(Measure::Flips),
            Kind::Word(Word::Measure(&Measure::Different)) => Quantity::Measure(Measure::Different),
            Kind::Word(Word::OfAKind) => Quantity::OfAKind,
            Kind::Word(Word::Alike) => Quantity::Alike,
            _ if self.is_thing(count_at, is_marked)
                && let Some(thing) = self.thing()? =>
            {
                Quantity::Things(thing)
            }
            Kind::Word(Word::InARow) => Quantity::Alike,
            _ if is_run => Quantity::Alike,
            _ => return Ok(None),
        };
        let has_own_word = match counted {
            Quantity::Measure(Measure::Flips) => {
                self.next += 1;
                false
            }
            Quantity::Measure(_) => self.eat(Word::Measure(&Measure::Different)),
            Quantity::OfAKind => self.eat(Word::OfAKind),
            Quantity::Alike => self.eat(Word::Alike),
            Quantity::Things(_) => false,
        };
        // As in `3 different faces`, but not in `3 consecutive numbers`.
        if has_own_word {
            self.eat_noun();
        }
        is_run = is_run || self.eat(Word::InARow);
        let is_total = !is_run && self.eat(Word::InAll);
        if is_none && is_run {
            let vague = diagnose!(
                "{} does not say how many in a row. Add a number, as in “no two heads in a row”.",
                self.quote(start..self.next)
            );
            return Err(self.ambiguous(start..self.next, vague));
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
            Kind::Other => is_marked || named_symbol(self.word(count), self.source).is_none(),
            _ => is_marked,
        }
    }

    fn so_many(
        &self,
        start: usize,
        counted: Quantity,
        relation: Option<Relation>,
        count: Fraction,
        is_run: bool,
    ) -> Parsed<Condition> {
        let (measure, usual) = match counted {
            Quantity::Things(Condition::Pattern(one))
                if is_run
                    && relation.is_none_or(|relation| relation == Relation::AtLeast)
                    && let Some(times) = self.spelled_times(&count, one.len()) =>
            {
                return Ok(Condition::Pattern(one.repeat(times)));
            }
            Quantity::Things(Condition::Pattern(several)) if is_run && several.len() > 1 => {
                return Err(
                    self.complain(start..self.next, "repeats a pattern. Spell it out in full.")
                );
            }
            Quantity::Things(thing) if is_run => {
                (Measure::Longest(Some(Box::new(thing))), Relation::AtLeast)
            }
            Quantity::Things(_) if relation.is_none() => return Err(self.in_a_row_or_in_all(start)),
            Quantity::Things(thing) => (Measure::Count(Box::new(thing)), Relation::Equal),
            Quantity::Alike | Quantity::OfAKind if is_run => {
                (Measure::Longest(None), Relation::AtLeast)
            }
            Quantity::Alike | Quantity::OfAKind
                if relation == Some(Relation::Equal) && self.has_room_for_more(&count) =>
            {
                self.outside_tests(start)?;
                return Err(self.commonest_or_any(start, &count));
            }
            Quantity::Alike | Quantity::OfAKind => (Measure::Most, Relation::AtLeast),
            Quantity::Measure(_) if is_run => {
                return Err(self.complain(
                    start..self.next,
                    "cannot be asked. A run is of equal draws, or of draws that pass one test.",
                ));
            }
            Quantity::Measure(measure) => (measure, Relation::Equal),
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
        let face = self.nouns().face;
        let has =
            |measure| Number::from(measure).is(Relation::Equal, Number::Constant(count.clone()));
        let any = Condition::Any(self.source.symbols().map(Measure::count_of).map(has).collect());
        let words = self.quote(start..self.next);
        let unclear = diagnose!("With {words}, may another {face} come up more often?")
            .offer("No: that is the most", &self.write(&has(Measure::Most)))
            .offer(&format!("Yes: any {face} will do"), &format!("({})", self.write(&any)));
        self.ambiguous(start..self.next, unclear)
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

    /// `is 4, 8 or 12` or `is not 5 or 6`, said of the subject that began at `start`.
    pub(super) fn spoken_list(
        &mut self,
        start: usize,
        subject: &Number,
    ) -> Parsed<Option<Condition>> {
        let verb = self.next;
        let is_denied = self.word(verb).eq_ignore_ascii_case("is not");
        if !(is_denied || matches!(self.kind(), Kind::Word(Word::Is | Word::Of))) {
            return Ok(None);
        }
        self.next += 1;
        let Some(members) = self.alternatives(start, is_denied)? else {
            self.next = verb;
            return Ok(None);
        };
        let among = Condition::Among(Box::new(subject.clone()), members);
        Ok(Some(denied_if(is_denied, among)))
    }

    fn alternatives(&mut self, start: usize, is_denied: bool) -> Parsed<Option<Vec<Number>>> {
        let is_joint = |kind| matches!(kind, Kind::Word(Word::Comma | Word::Or));
        let (first, mut last) = (self.next, self.next);
        while self.kind_at(last) == Kind::Number && is_joint(self.kind_at(last + 1)) {
            let has_both = self.is_at(last + 1, Word::Comma) && self.is_at(last + 2, Word::Or);
            let next = if has_both { last + 3 } else { last + 2 };
            let after = self.kind_at(next + 1);
            if self.kind_at(next) != Kind::Number || !(after.closes() || is_joint(after)) {
                break;
            }
            last = next;
        }
        let members: Vec<usize> =
            (first..=last).filter(|&at| self.kind_at(at) == Kind::Number).collect();
        let could_be_drawn = |&at: &usize| {
            self.is_at(at - 1, Word::Or)
                && matches!(self.pattern(at..at + 1), Ok(Condition::Pattern(one)) if one.len() == 1)
        };
        match &members[..] {
            [] | [_] => Ok(None),
            [_, rest @ ..]
                if rest.iter().all(could_be_drawn)
                    && !is_denied
                    && !self.is_about_a_draw(start) =>
            {
                let listed: Vec<&str> = members.iter().map(|&at| self.word(at)).collect();
                let (subject, rest) =
                    (self.words(start..first - 1), self.words(first + 1..last + 1));
                let unclear = diagnose!(
                    "In {}, is {} another value for it, or something to come up?",
                    self.quote(start..last + 1),
                    listed[1]
                )
                .offer("Another value", &format!("{subject} in {{{}}}", listed.join(",")))
                .offer("Something to come up", &format!("({subject}={}) {rest}", listed[0]));
                Err(self.blame(start..last + 1, unclear))
            }
            _ => {
                let values = members.iter().map(|&at| self.constant_at(at).map(Number::Constant));
                values.collect::<Parsed<_>>().map(Some).inspect(|_| self.next = last + 1)
            }
        }
    }

    fn is_about_a_draw(&self, start: usize) -> bool {
        matches!(self.kind_at(start), Kind::Word(Word::Draw(_) | Word::Noun))
    }
}

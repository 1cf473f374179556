//! Conditions as people say them: `every face`, `more heads than tails`, `heads leads by 3`.

use super::{Parsed, Parser};
use crate::chance::Symbol;
use crate::games::ask::{Condition, Draw, Measure, Number, Operator, Relation};
use crate::link::{diagnose, quoted};
use crate::pages::ask::language::tokens::Kind;
use crate::pages::ask::language::vocabulary::Word;

fn at_least(measure: Measure, count: Number) -> Condition {
    Number::from(measure).is(Relation::AtLeast, count)
}

impl Parser<'_> {
    /// Reads nothing unless one of these forms begins here.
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
                let symbol = self.words(start + 1..start + 2);
                let unclear = diagnose!(
                    "{} could be the first time that it comes up, or what the first draw is.",
                    quoted(self.words(start..start + 2))
                );
                return Err(self.blame(
                    start..start + 2,
                    unclear.offer("It comes up", symbol).suggest(&format!("first={symbol}")),
                ));
            }
            (Kind::Number, Kind::Word(Word::Operator(Operator::Add)))
                if self.is_plus_a_suffix(start) =>
            {
                let (count, words) = (self.words(start..start + 1), self.words(start..start + 2));
                let unclear = diagnose!("{} could be that many or more, or a sum.", quoted(words))
                    .offer(&format!("{count} or more"), &format!("{count} or more"))
                    .offer("A sum", &format!("{count} +"));
                return Err(self.blame(start..start + 2, unclear).into_final());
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
                if !self.take(Word::Than) {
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
            self.take(Word::Relation(Relation::AtLeast)) || self.is_how_often(self.next);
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
            return Err(self.fault(start..start + 2, |text| diagnose!("{text} needs just two symbols. Subtract one count from another, as in sixes-ones=3.")));
        }
        let lead_of = |leader: usize| {
            let [ahead, behind] =
                [leader, 1 - leader].map(|it| Number::from(Measure::count_of(Symbol::new(it))));
            ahead.binary(Operator::Subtract, behind)
        };
        self.next = start;
        let lead = if self.take(Word::Either)
            || self.words(start..start + 1).eq_ignore_ascii_case("one")
        {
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
}

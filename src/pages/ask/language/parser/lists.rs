//! Ranges and lists of constants.

use super::{Parsed, Parser};
use crate::exact::Fraction;
use crate::games::ask::{Condition, Number, Operator};
use crate::link::{diagnose, quoted};
use crate::pages::ask::language::tokens::Kind;
use crate::pages::ask::language::vocabulary::Word;

impl Parser<'_> {
    /// `is 4, 8 or 12` or `is not 5 or 6`, said of the subject that began at `start`.
    pub(super) fn spoken_list(
        &mut self,
        start: usize,
        subject: &Number,
    ) -> Parsed<Option<Condition>> {
        let verb = self.next;
        let is_denied = self.words(verb..verb + 1).eq_ignore_ascii_case("is not");
        if !(is_denied || matches!(self.kind(), Kind::Word(Word::Is | Word::Of))) {
            return Ok(None);
        }
        self.next += 1;
        let Some(members) = self.alternatives(start, is_denied)? else {
            self.next = verb;
            return Ok(None);
        };
        let among = Condition::Among(Box::new(subject.clone()), members);
        Ok(Some(if is_denied { Condition::Not(Box::new(among)) } else { among }))
    }

    fn alternatives(&mut self, start: usize, is_denied: bool) -> Parsed<Option<Vec<Number>>> {
        let is_joint = |kind| matches!(kind, Kind::Word(Word::Comma | Word::Or));
        let (first, mut last) = (self.next, self.next);
        while self.kind_at(last) == Kind::Number && is_joint(self.kind_at(last + 1)) {
            let joints = [1, 2].map(|ahead| self.kind_at(last + ahead));
            let next = last + 2 + usize::from(joints == [Word::Comma, Word::Or].map(Kind::Word));
            let after = self.kind_at(next + 1);
            if self.kind_at(next) != Kind::Number || !(after.closes() || is_joint(after)) {
                break;
            }
            last = next;
        }
        let members: Vec<usize> =
            (first..=last).filter(|&at| self.kind_at(at) == Kind::Number).collect();
        let could_be_drawn = |&at: &usize| {
            self.kind_at(at - 1) == Kind::Word(Word::Or)
                && matches!(self.pattern(at..at + 1), Ok(Condition::Pattern(it)) if it.len() == 1)
        };
        match &members[..] {
            [] | [_] => Ok(None),
            [_, rest @ ..]
                if rest.iter().all(could_be_drawn)
                    && !is_denied
                    && !self.is_about_a_draw(start) =>
            {
                let listed: Vec<&str> = members.iter().map(|&at| self.words(at..at + 1)).collect();
                let (subject, rest) =
                    (self.words(start..first - 1), self.words(first + 1..last + 1));
                let unclear = diagnose!(
                    "In {}, is {} another value for it, or something to come up?",
                    quoted(self.words(start..last + 1)),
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

    /// `in 3..5` or `between 3 and 5`.
    pub(super) fn range(&mut self) -> Parsed<[Fraction; 2]> {
        self.next += 1;
        let (start, low) = (self.next, self.signed_constant()?);
        if !(self.take(Word::To) || self.take(Word::And)) {
            let half = diagnose!(
                "A range needs both ends, as in 3..5, and a list goes in braces, as in {{7,11}}."
            );
            return Err(self.blame(start..self.next, half));
        }
        let (middle, high) = (self.next, self.signed_constant()?);
        if low > high {
            let turned = format!(
                "{} {} {}",
                self.words(middle..self.next),
                self.words(middle - 1..middle),
                self.words(start..middle - 1)
            );
            return Err(self.blame(
                start..self.next,
                diagnose!("This range runs backwards.").suggest(&turned),
            ));
        }
        Ok([low, high])
    }

    pub(super) fn members(&mut self, are_symbols: bool) -> Parsed<Vec<Number>> {
        let (opener, mut members) = (self.next - 1, Vec::new());
        loop {
            members.push(if are_symbols {
                self.name()?
            } else {
                Number::Constant(self.signed_constant()?)
            });
            if !self.take(Word::Comma) {
                return self.close(opener).map(|()| members);
            }
        }
    }

    fn signed_constant(&mut self) -> Parsed<Fraction> {
        let is_negative = self.take(Word::Operator(Operator::Subtract));
        self.constant().map(|size| if is_negative { -size } else { size })
    }
}

//! Words after a list, which may be said of each thing in it: `5 or 6 twice`, `4 or 5 heads`.

use std::ops::Range;

use super::carried::is_value;
use super::{Parsed, Parser};
use crate::games::ask::{Condition, Measure, Number, Operator, Relation};
use crate::link::{Diagnostic, diagnose, quoted};
use crate::pages::ask::language::Writer;
use crate::pages::ask::language::tokens::Kind;
use crate::pages::ask::language::vocabulary::Word;

impl Parser<'_> {
    /// Refuses such a list, if one begins here.
    pub(super) fn check_nothing_shared(&mut self) -> Parsed<()> {
        let start = self.next;
        let first = start + usize::from(matches!(self.kind(), Kind::Word(Word::Relation(_))));
        self.check_no_range_of_counts(first)?;
        let is_joint = |kind| matches!(kind, Kind::Word(Word::Or | Word::And | Word::Comma));
        let is_member = |&at: &usize| {
            is_value(self.kind_at(at)) && (at == first || is_joint(self.kind_at(at - 1)))
        };
        let members: Vec<usize> = (first..).step_by(2).take_while(is_member).collect();
        let [_, .., last] = members[..] else { return Ok(()) };
        let Kind::Word(joint @ (Word::Or | Word::And)) = self.kind_at(last - 1) else {
            return Ok(());
        };
        let end = self.end_of_clause(last);
        if end == last + 1 {
            return Ok(());
        }
        let are_things =
            first == start && members.iter().all(|&at| self.pattern(at..at + 1).is_ok());
        let (is_often, are_counts) =
            (self.says_how_often(last + 1), self.are_counts(&members, end));
        let is_run = end == last + 2 && self.kind_at(last + 1) == Kind::Word(Word::InARow);
        let names: Vec<&str> = members.iter().map(|&at| self.words(at..at + 1)).collect();
        let (lead, tail) =
            (if first > start { self.words(start..first) } else { "" }, self.words(last + 1..end));
        let each = |lead: &str| {
            let parts: Vec<String> =
                names.iter().map(|it| format!("{lead} {it} {tail}").trim().to_owned()).collect();
            format!("({})", parts.join(&format!(" {} ", self.words(last - 1..last))))
        };
        let (each, exactly) = (each(lead), each("exactly"));
        let unclear = diagnose!(
            "In {}, is {} said of each, or only of the last?",
            quoted(self.words(start..end)),
            quoted(tail)
        );
        let unclear = if are_things && is_often {
            let unclear = unclear.offer("Of each on its own", &each);
            match self.in_any_mix(&members).filter(|_| joint == Word::Or) {
                Some(mixed) => unclear.offer("Of them together, in any mix", &mixed),
                None => unclear,
            }
        } else if are_things && is_run && joint == Word::And {
            let turned: Vec<&str> = names.iter().rev().copied().collect();
            let [forwards, backwards] = [&names, &turned].map(|it| format!("\"{}\"", it.join(" ")));
            let order = diagnose!("In {}, does the order matter?", quoted(self.words(start..end)))
                .offer("In that order", &forwards);
            let order = match names.len() {
                2 => order.offer("In either order", &format!("({forwards} or {backwards})")),
                _ => order,
            };
            return Err(self.blame(start..end, order).into_final());
        } else if are_counts && first == start && end == last + 2 && self.is_a_thing(last + 1) {
            unclear.offer("Of each: exactly so many in all", &exactly)
        } else if are_counts {
            unclear.offer("Of each", &each)
        } else {
            return Ok(());
        };
        if !are_things {
            return Err(self.blame(start..end, unclear).into_final());
        }
        Err(self.or_only_of_last(start..end, last, unclear))
    }

    /// Refuses `last is 5 or 6 twice`, whose first clause was read from `start` on.
    pub(super) fn check_clause_shares_nothing(&self, start: usize) -> Parsed<()> {
        let (value, next) = (self.next - 1, self.next + 1);
        let is_symbol = |at: usize| is_value(self.kind_at(at)) && self.symbol_at(at).is_some();
        let is_run =
            self.kind_at(next + 1) == Kind::Word(Word::InARow) && self.kind_at(next + 2).closes();
        let is_shared = value > start
            && (is_run || self.says_how_often(next + 1))
            && is_symbol(value)
            && is_symbol(next)
            && self.filler_before(next) == self.filler_before(value);
        if !is_shared {
            return Ok(());
        }
        let end = self.end_of_clause(next);
        let unclear = diagnose!(
            "In {}, is {} said of both, or only of the last? For both, write a test, as in count(5 or 6)=2.",
            quoted(self.words(start..end)),
            quoted(self.words(next + 1..end))
        );
        Err(self.or_only_of_last(start..end, next, unclear))
    }

    fn or_only_of_last(
        &self,
        tokens: Range<usize>,
        last: usize,
        unclear: Diagnostic,
    ) -> Diagnostic {
        let (others, rest) = (self.words(tokens.start..last - 1), self.words(last - 1..tokens.end));
        self.blame(tokens, unclear.offer("Only of the last", &format!("({others}) {rest}")))
            .into_final()
    }

    /// The first token after this one before which a condition can end.
    fn end_of_clause(&self, token: usize) -> usize {
        let count = self.tokens.len();
        (token + 1..count).find(|&at| self.kind_at(at).closes()).unwrap_or(count)
    }

    fn is_a_thing(&self, token: usize) -> bool {
        is_value(self.kind_at(token)) || matches!(self.kind_at(token), Kind::Word(Word::CountOf(_)))
    }

    /// Whether the members could all say how many there are of what follows them, up to `end`.
    fn are_counts(&self, members: &[usize], end: usize) -> bool {
        use Word::{Alike, CountOf, Different, Flips, InARow, OfAKind};
        let (first, last) = (members[0], members[members.len() - 1]);
        let is_counted = matches!(
            self.kind_at(last + 1),
            Kind::Plural(_)
                | Kind::Other
                | Kind::Word(Alike | CountOf(_) | Different | Flips | InARow | OfAKind)
        );
        // In `a 1 or 3 sixes` and `12 or two sevens`, the words set the first apart.
        let is_spelled = |at: usize| self.words(at..at + 1).starts_with(char::is_alphabetic);
        let has_article = self
            .filler_before(first)
            .to_ascii_lowercase()
            .rsplit(' ')
            .next()
            .is_some_and(|it| ["a", "an"].contains(&it));
        let is_apart = (has_article || is_spelled(first) != is_spelled(last))
            && self.symbol_at(first).is_some()
            && (last + 1..end)
                .any(|at| self.is_a_thing(at) || self.kind_at(at) == Kind::Word(Flips));
        is_counted && !is_apart && members.iter().all(|&at| self.kind_at(at) == Kind::Number)
    }

    /// What is said of the last member, said of a draw that is any of them.
    fn in_any_mix(&mut self, members: &[usize]) -> Option<String> {
        let things = members.iter().map(|&at| self.pattern(at..at + 1).ok());
        let any = Box::new(Condition::Any(things.collect::<Option<_>>()?));
        let are_single = members.iter().all(|&at| self.symbol_at(at).is_some());
        self.next = *members.last()?;
        let (measure, relation, count) = match self.counted().ok()?? {
            Condition::Pattern(run) if are_single => {
                (Measure::Longest(Some(any)), Relation::AtLeast, Number::whole(run.len()))
            }
            Condition::Compare(relation, sides) => match *sides {
                [Number::Measure(Measure::Count(_)), count] => {
                    (Measure::Count(any), relation, count)
                }
                [_, count] => (Measure::Longest(Some(any)), relation, count),
            },
            _ => return None,
        };
        let mixed = Number::from(measure).is(relation, count);
        Some(format!("({})", Writer::new(self.context.supply).condition(&mixed)))
    }

    /// Refuses `2-3 sixes`, whose first number is at `low`.
    fn check_no_range_of_counts(&self, low: usize) -> Parsed<()> {
        let [
            Kind::Number,
            Kind::Word(Word::Operator(Operator::Subtract)),
            Kind::Number,
            Kind::Plural(_),
        ] = [0, 1, 2, 3].map(|ahead| self.kind_at(low + ahead))
        else {
            return Ok(());
        };
        let [from, to, things] = [0, 2, 3].map(|it| self.words(low + it..low + it + 1));
        let unclear =
            diagnose!("{} could be a range, or a pattern.", quoted(self.words(low..low + 4)))
                .offer(
                    &format!("From {from} to {to} in all"),
                    &format!("{things} in {from}..{to}"),
                );
        Err(self.blame(low..low + 4, unclear).into_final())
    }
}

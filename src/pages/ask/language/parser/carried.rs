//! A bare symbol after `or` or `and`, which may carry on the clause before it: `no 5 or 6`.

use std::ops::Range;

use num_traits::One;

use super::{Parsed, Parser};
use crate::chance::Symbol;
use crate::games::ask::{Condition, Measure, Number, Relation};
use crate::link::{Diagnostic, diagnose, quoted};
use crate::pages::ask::language::tokens::Kind;
use crate::pages::ask::language::vocabulary::Word;
use crate::pages::ask::language::write::{Writer, can_carry_on};

pub fn is_value(kind: Kind) -> bool {
    matches!(kind, Kind::Number | Kind::Other | Kind::Plural(_))
}

impl Parser<'_> {
    /// The tokens that come next, each alone after this joint.
    fn bare_after(&self, joint: Word, fits: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let is_bare = |&at: &usize| {
            self.kind_at(at - 1) == Kind::Word(joint)
                && is_value(self.kind_at(at))
                && self.kind_at(at + 1).closes()
                && fits(at)
        };
        (self.next + 1..).step_by(2).take_while(is_bare).collect()
    }

    pub(super) fn symbol_at(&self, token: usize) -> Option<Symbol> {
        match self.pattern(token..token + 1) {
            Ok(Condition::Pattern(template)) if template.len() == 1 => template[0],
            _ => None,
        }
    }

    fn patterns_at(&self, tokens: &[usize]) -> impl Iterator<Item = Condition> {
        tokens.iter().map(|&at| Condition::Pattern(vec![self.symbol_at(at)]))
    }

    /// Refuses `total=4 or 6` and `not 5 or 6`, whose first clause was read from `start` on.
    pub(super) fn check_not_carried_on(&mut self, start: usize, clause: &Condition) -> Parsed<()> {
        self.check_clause_shares_nothing(start)?;
        let value = self.next - 1;
        let fits = |at: usize| {
            // In `total=4 or a 6` and `total=4 or 6 comes up`, the words set it apart.
            let is_apart = !self.filler_before(at + 1).is_empty()
                || !self.filler_before(at).is_empty() && self.filler_before(value).is_empty();
            !is_apart
                && can_carry_on(
                    clause,
                    self.kind_at(at) == Kind::Number,
                    self.symbol_at(at).is_some(),
                )
        };
        let others = self.bare_after(Word::Or, &fits);
        let Some(&last) = others.last().filter(|_| is_value(self.kind_at(value))) else {
            return Ok(());
        };
        let carried = self.carried_on(clause.clone(), &others)?;
        let unclear = diagnose!(
            "In {}, does {} go with what is before it, or is it something to come up?",
            quoted(self.words(start..last + 1)),
            self.words(others[0]..others[0] + 1)
        )
        .offer("It goes with it", &Writer::new(self.context.supply).condition(&carried));
        Err(self.or_to_come_up(start..last + 1, unclear))
    }

    fn carried_on(&mut self, clause: Condition, others: &[usize]) -> Parsed<Condition> {
        Ok(match clause {
            Condition::Compare(relation, sides) => {
                let [subject, first] = *sides;
                let is_name = matches!(first, Number::Name(_));
                let mut members = vec![first];
                for &at in others {
                    members.push(match self.symbol_at(at).filter(|_| is_name) {
                        Some(symbol) => Number::Name(symbol),
                        None => Number::Constant(self.constant_at(at)?),
                    });
                }
                let among = Condition::Among(Box::new(subject), members);
                if relation == Relation::Equal { among } else { Condition::Not(Box::new(among)) }
            }
            Condition::Not(inner) => Condition::Not(Box::new(self.carried_on(*inner, others)?)),
            Condition::All(mut parts) => {
                if let Some(last) = parts.pop() {
                    parts.push(self.carried_on(last, others)?);
                }
                Condition::All(parts)
            }
            _ => Condition::Any([clause].into_iter().chain(self.patterns_at(others)).collect()),
        })
    }

    /// Adds the reading in which the clause ends where it was read to.
    fn or_to_come_up(&self, tokens: Range<usize>, unclear: Diagnostic) -> Diagnostic {
        let (clause, rest) =
            (self.words(tokens.start..self.next), self.words(self.next..tokens.end));
        self.blame(tokens, unclear.offer("Something to come up", &format!("({clause}) {rest}")))
            .into_final()
    }

    /// What a saying that ends in the thing that it counts makes of further things. `no 5 or 6`
    /// has neither, and any other could count them together or apart.
    pub(super) fn with_further_things(
        &mut self,
        start: usize,
        said: Condition,
    ) -> Parsed<Condition> {
        let has_noun = matches!(self.kind_at(self.next - 1), Kind::Word(Word::Noun | Word::Flips));
        let thing = self.next - 1 - usize::from(has_noun);
        let (Kind::Word(joint @ (Word::Or | Word::And)), Condition::Compare(relation, sides)) =
            (self.kind(), &said)
        else {
            return Ok(said);
        };
        let [Number::Measure(Measure::Count(test)), count] = &**sides else { return Ok(said) };
        let fits = |at: usize| self.filler_before(at).is_empty() && self.symbol_at(at).is_some();
        let others = self.bare_after(joint, &fits);
        let is_any =
            *relation == Relation::AtLeast && count.fixed_value().is_some_and(|it| it.is_one());
        let Some(&last) = others.last().filter(|_| is_value(self.kind_at(thing)) && !is_any) else {
            return Ok(said);
        };
        let things = [(**test).clone()].into_iter().chain(self.patterns_at(&others)).collect();
        let together = Number::from(Measure::Count(Box::new(Condition::Any(things))))
            .is(*relation, count.clone());
        if joint == Word::Or && self.kind_at(start) == Kind::Word(Word::No) {
            self.next = last + 1;
            return Ok(together);
        }
        let lead = self.words(start..thing);
        let again =
            |&at: &usize| format!(" {} {lead} {}", self.words(at - 1..at), self.words(at..at + 1));
        let apart =
            self.words(start..self.next).to_owned() + &others.iter().map(again).collect::<String>();
        let mut unclear = diagnose!(
            "In {}, are they counted apart, or together?",
            quoted(self.words(start..last + 1))
        )
        .offer("Count them apart", &apart);
        // How many `all` are depends on the thing, unless it is all the draws.
        let is_of_one_thing =
            self.kind_at(start) == Kind::Word(Word::All) && count.fixed_value().is_some();
        if !is_of_one_thing {
            let written = Writer::new(self.context.supply).condition(&together);
            unclear = unclear.offer("Count them together", &written);
        }
        Err(self.or_to_come_up(start..last + 1, unclear))
    }
}

//! `all red` and `both red`, which may be all the draws or all that the bag holds.

use std::slice;

use super::{Parsed, Parser};
use crate::games::ask::{Condition, History, Measure, Number, Relation};
use crate::link::{diagnose, quoted};
use crate::pages::ask::language::tokens::Kind;
use crate::pages::ask::language::vocabulary::Word;
use crate::pages::ask::language::{Role, Writer};

impl Parser<'_> {
    /// What follows the `all` or `both` at `start`: `six faces`, `3 reds`, `heads` or `different`.
    pub(super) fn all(&mut self, start: usize) -> Parsed<Condition> {
        let is_both = self.kind_at(start) == Kind::Word(Word::Both);
        let count = match self.kind() {
            _ if is_both => Some(Number::whole(2)),
            Kind::Number => Some(Number::Constant(self.constant()?)),
            _ => None,
        };
        let (measure, held) = if self.take(Word::Different) {
            (Measure::Different, None)
        } else if self.take(Word::Alike) {
            (Measure::Most, None)
        } else if self.take(Word::Noun) {
            let kinds = self.source.size();
            if is_both && kinds != 2 {
                let words = quoted(self.words(start..self.next));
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
        let written = |count| Writer::new(self.context.supply).condition(&is(count));
        let (words, length) = (quoted(self.words(start..self.next)), self.context.length);
        let is_until = self.context.role == Role::Until;
        let is_drawn =
            self.text[self.tokens[start].span.end..].to_ascii_lowercase().contains("drawn");
        let unclear = match (count, held) {
            (Some(two), _) if is_both && length != Some(2) && held != Some(2) => {
                diagnose!("{words} needs just two {}.", self.nouns().draw.many)
                    .offer("Exactly two of them", &written(two))
            }
            (Some(count), _) => return Ok(is(count)),
            (None, Some(held)) if is_until || is_drawn && length.is_none_or(|it| it >= held) => {
                return Ok(is(Number::whole(held)));
            }
            (None, Some(held)) if is_drawn || length.is_none_or(|it| it > held) => {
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
        Err(self.blame(start..self.next, unclear).into_final())
    }

    /// How many of a thing the bag holds, if there is a bag and the thing is one draw.
    fn held(&self, thing: &Condition) -> Option<usize> {
        let (supply, values) = (self.context.supply, self.context.supply.values());
        if !supply.is_bag() || matches!(thing, Condition::Pattern(several) if several.len() > 1) {
            return None;
        }
        let counts = self.source.symbols().zip(supply.weights());
        let own = counts.filter(|(it, _)| History::new(&values, slice::from_ref(it)).holds(thing));
        Some(own.map(|(_, count)| count as usize).sum())
    }
}

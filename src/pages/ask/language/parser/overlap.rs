//! Parts of an `and` that the same draws would meet: `a head and a head`, `three of a kind and a pair`.

use num_traits::ToPrimitive;

use super::{Parsed, Parser};
use crate::games::ask::{Condition, Measure, Number, Relation};
use crate::link::{diagnose, quoted};
use crate::pages::ask::language::Writer;
use crate::pages::ask::language::write::sole_symbol;

impl Parser<'_> {
    /// Refuses spoken parts, read from `start` on, of which one adds nothing to another.
    pub(super) fn check_each_adds(&self, start: usize, parts: &[Condition]) -> Parsed<()> {
        let (words, writer) = (self.words(start..self.next), Writer::new(self.context.supply));
        let mut pairs = (0..parts.len()).flat_map(|a| (0..parts.len()).map(move |b| (a, b)));
        let Some((_, idle)) = pairs.find(|&(a, b)| a != b && implies(&parts[a], &parts[b])) else {
            return Ok(());
        };
        let short = writer.condition(&Condition::All(parts.to_vec()));
        if self.is_in_test || words == short || words.contains(['=', '<', '>']) {
            return Ok(());
        }
        let mut unclear = diagnose!(
            "In {}, the same {} can meet both parts, so one adds nothing.",
            quoted(words),
            self.nouns().draw.many
        );
        if let Some(apart) = self.on_separate_draws(parts, &parts[idle]) {
            unclear = unclear.offer("Each part has draws of its own", &writer.condition(&apart));
        }
        let unclear = unclear.offer("The same draws may meet both", &short);
        Err(self.blame(start..self.next, unclear).into_final())
    }

    /// The parts, with no draw shared by those that are like `idle`, if the language can say it.
    fn on_separate_draws(&self, parts: &[Condition], idle: &Condition) -> Option<Condition> {
        let (measure, _) = demand(idle)?;
        let size = |part: &Condition| demand(part).filter(|it| it.0 == measure).map(|it| it.1);
        let sizes: Vec<usize> = parts.iter().filter_map(size).collect();
        let has = |measure: Measure, relation, count| {
            Number::from(measure).is(relation, Number::whole(count))
        };
        let mut apart = match (&measure, &sizes[..]) {
            (Measure::Count(_), [_, _, ..]) => {
                let sum = sizes.iter().try_fold(0_usize, |sum, &it| sum.checked_add(it))?;
                vec![has(measure.clone(), Relation::AtLeast, sum)]
            }
            // Two groups that take up every draw, as in a full house.
            (Measure::Most, &[a, b]) if self.context.length == Some(a.checked_add(b)?) => vec![
                has(Measure::Most, Relation::Equal, a.max(b)),
                has(Measure::Different, Relation::Equal, 2),
            ],
            _ => return None,
        };
        apart.extend(parts.iter().filter(|it| size(it).is_none()).cloned());
        Some(Condition::All(apart))
    }
}

/// A measure with the least value that the condition allows it, and whether it asks no more.
fn floor(condition: &Condition) -> Option<(Measure, usize, bool)> {
    if let Some(symbol) = sole_symbol(condition) {
        return Some((Measure::count_of(symbol), 1, true));
    }
    let Condition::Compare(relation, sides) = condition else { return None };
    let [Number::Measure(measure), Number::Constant(count)] = &**sides else { return None };
    let is_tally = matches!(measure, Measure::Count(_) | Measure::Longest(_) | Measure::Most);
    let count = count.numer().to_usize().filter(|_| is_tally && count.is_integer())?;
    match relation {
        Relation::Equal => Some((measure.clone(), count, false)),
        Relation::AtLeast => Some((measure.clone(), count, true)),
        Relation::Greater => Some((measure.clone(), count.checked_add(1)?, true)),
        _ => None,
    }
}

/// The measure and count, if the condition says just that there are at least so many.
fn demand(condition: &Condition) -> Option<(Measure, usize)> {
    floor(condition).filter(|it| it.2).map(|(measure, count, _)| (measure, count))
}

/// It may miss a case, but never claims one falsely.
fn implies(strong: &Condition, weak: &Condition) -> bool {
    if let (Condition::Pattern(long), Condition::Pattern(short)) = (strong, weak) {
        return long.windows(short.len()).any(|part| part == short);
    }
    strong == weak || demand(weak).is_some_and(|(measure, count)| least(strong, &measure) >= count)
}

/// A value that the measure is sure to reach where the condition holds.
fn least(condition: &Condition, wanted: &Measure) -> usize {
    if let Condition::Pattern(template) = condition {
        let symbols = || template.iter().flatten();
        let counted =
            symbols().filter(|&&it| [Measure::Most, Measure::count_of(it)].contains(wanted));
        return counted.map(|one| symbols().filter(|it| *it == one).count()).max().unwrap_or(0);
    }
    let Some((measure, count, _)) = floor(condition) else { return 0 };
    let follows = match (&measure, wanted) {
        (Measure::Count(test) | Measure::Longest(Some(test)), Measure::Most) => {
            sole_symbol(test).is_some()
        }
        (Measure::Longest(Some(test)), Measure::Count(counted)) => test == counted,
        (Measure::Longest(None), Measure::Most) => true,
        _ => measure == *wanted,
    };
    if follows { count } else { 0 }
}

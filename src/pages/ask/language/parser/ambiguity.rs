//! Phrases that the grammar reads one way and a person may have meant another: `total=4 or 6`,
//! `5 or 6 twice`, `a head and a head`. Each is refused, with a fix for each reading.

use std::ops::Range;

use num_traits::{One, ToPrimitive};

use super::Parser;
use crate::lang::ask::{Condition, Measure, Number, Operator, Relation};
use crate::link::values::plainly;
use crate::link::{Diagnostic, Parsed, diagnose, quoted};
use crate::pages::ask::language::tokens::Kind;
use crate::pages::ask::language::vocabulary::Word;
use crate::pages::ask::language::write::can_carry_on;

impl Parser<'_> {
    /// The tokens that come next, each alone after this joint.
    fn bare_after(&self, joint: Word, fits: impl Fn(usize) -> bool) -> Vec<usize> {
        let is_bare = |&at: &usize| {
            self.is_at(at - 1, joint)
                && self.kind_at(at).is_value()
                && self.kind_at(at + 1).closes() & fits(at)
        };
        (self.next + 1..).step_by(2).take_while(is_bare).collect()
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
        let others = self.bare_after(Word::Or, fits);
        let Some(&last) = others.last().filter(|_| self.kind_at(value).is_value()) else {
            return Ok(());
        };
        let carried = self.carried_on(clause.clone(), &others)?;
        let unclear = diagnose!(
            "In {}, does {} go with what is before it, or is it something to come up?",
            self.quote(start..last + 1),
            self.word(others[0])
        )
        .offer("It goes with it", &self.write(&carried));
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
        self.ambiguous(tokens, unclear.offer("Something to come up", &format!("({clause}) {rest}")))
    }

    /// What a saying that ends in the thing that it counts makes of further things. `no 5 or 6`
    /// has neither, and any other could count them together or apart.
    pub(super) fn with_further_things(
        &mut self,
        start: usize,
        said: Condition,
    ) -> Parsed<Condition> {
        let has_noun = matches!(self.kind_at(self.next - 1), Kind::Word(Word::Noun | Word::Flips));
        let thing = if has_noun { self.next - 2 } else { self.next - 1 };
        let (Kind::Word(joint @ (Word::Or | Word::And)), Condition::Compare(relation, sides)) =
            (self.kind(), &said)
        else {
            return Ok(said);
        };
        let [Number::Measure(Measure::Count(test)), count] = &**sides else { return Ok(said) };
        let fits = |at: usize| self.filler_before(at).is_empty() && self.symbol_at(at).is_some();
        let others = self.bare_after(joint, fits);
        let is_any = *relation == Relation::AtLeast
            && count.fixed_value().is_some_and(|count| count.is_one());
        let Some(&last) = others.last().filter(|_| self.kind_at(thing).is_value() && !is_any)
        else {
            return Ok(said);
        };
        let things = [(**test).clone()].into_iter().chain(self.patterns_at(&others)).collect();
        let together = Number::from(Measure::Count(Box::new(Condition::Any(things))))
            .is(*relation, count.clone());
        if joint == Word::Or && self.is_at(start, Word::No) {
            self.next = last + 1;
            return Ok(together);
        }
        let lead = self.words(start..thing);
        let again = |&at: &usize| format!(" {} {lead} {}", self.word(at - 1), self.word(at));
        let apart =
            self.words(start..self.next).to_owned() + &others.iter().map(again).collect::<String>();
        let mut unclear =
            diagnose!("In {}, are they counted apart, or together?", self.quote(start..last + 1))
                .offer("Count them apart", &apart);
        // How many `all` are depends on the thing, unless it is all the draws.
        let is_of_one_thing = self.is_at(start, Word::All) && count.fixed_value().is_some();
        if !is_of_one_thing {
            let written = self.write(&together);
            unclear = unclear.offer("Count them together", &written);
        }
        Err(self.or_to_come_up(start..last + 1, unclear))
    }

    /// Refuses a list that begins here, if the words after it may be said of each thing in it: `5 or
    /// 6 twice`, `4 or 5 heads`.
    pub(super) fn check_nothing_shared(&mut self) -> Parsed<()> {
        let start = self.next;
        let first = self.past_relation(start);
        self.check_no_range_of_counts(first)?;
        let is_joint = |kind| matches!(kind, Kind::Word(Word::Or | Word::And | Word::Comma));
        let is_member = |&at: &usize| {
            self.kind_at(at).is_value() && (at == first || is_joint(self.kind_at(at - 1)))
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
        let is_run = end == last + 2 && self.is_at(last + 1, Word::InARow);
        let names: Vec<&str> = members.iter().map(|&at| self.word(at)).collect();
        let (lead, tail) =
            (if first > start { self.words(start..first) } else { "" }, self.words(last + 1..end));
        let each = |lead: &str| {
            let parts: Vec<String> = names
                .iter()
                .map(|name| format!("{lead} {name} {tail}").trim().to_owned())
                .collect();
            format!("({})", parts.join(&format!(" {} ", self.word(last - 1))))
        };
        let (each, exactly) = (each(lead), each("exactly"));
        let unclear = diagnose!(
            "In {}, is {} said of each, or only of the last?",
            self.quote(start..end),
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
            let [forwards, backwards] =
                [&names, &turned].map(|order| format!("\"{}\"", order.join(" ")));
            let order = diagnose!("In {}, does the order matter?", self.quote(start..end))
                .offer("In that order", &forwards);
            let order = match names.len() {
                2 => order.offer("In either order", &format!("({forwards} or {backwards})")),
                _ => order,
            };
            return Err(self.ambiguous(start..end, order));
        } else if are_counts && first == start && end == last + 2 && self.is_a_thing(last + 1) {
            unclear.offer("Of each: exactly so many in all", &exactly)
        } else if are_counts {
            unclear.offer("Of each", &each)
        } else {
            return Ok(());
        };
        if !are_things {
            return Err(self.ambiguous(start..end, unclear));
        }
        Err(self.or_only_of_last(start..end, last, unclear))
    }

    /// Refuses `last is 5 or 6 twice`, whose first clause was read from `start` on.
    pub(super) fn check_clause_shares_nothing(&self, start: usize) -> Parsed<()> {
        let (value, next) = (self.next - 1, self.next + 1);
        let is_symbol = |at: usize| self.kind_at(at).is_value() && self.symbol_at(at).is_some();
        let is_run = self.is_at(next + 1, Word::InARow) && self.kind_at(next + 2).closes();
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
            self.quote(start..end),
            self.quote(next + 1..end)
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
        self.ambiguous(tokens, unclear.offer("Only of the last", &format!("({others}) {rest}")))
    }

    /// The first token after this one before which a condition can end.
    fn end_of_clause(&self, token: usize) -> usize {
        let count = self.tokens.len();
        (token + 1..count).find(|&at| self.kind_at(at).closes()).unwrap_or(count)
    }

    fn is_a_thing(&self, token: usize) -> bool {
        self.kind_at(token).is_value()
            || matches!(self.kind_at(token), Kind::Word(Word::CountOf(_)))
    }

    /// Whether the members could all say how many there are of what follows them, up to `end`.
    fn are_counts(&self, members: &[usize], end: usize) -> bool {
        use Word::{Alike, CountOf, Flips, InARow, OfAKind};
        let (first, last) = (members[0], members[members.len() - 1]);
        let is_counted = matches!(
            self.kind_at(last + 1),
            Kind::Plural(_)
                | Kind::Other
                | Kind::Word(
                    Alike
                        | CountOf(_)
                        | Word::Measure(Measure::Different)
                        | Flips
                        | InARow
                        | OfAKind
                )
        );
        // In `a 1 or 3 sixes` and `12 or two sevens`, the words set the first apart.
        let is_spelled = |at: usize| self.word(at).starts_with(char::is_alphabetic);
        let has_article = self
            .filler_before(first)
            .to_ascii_lowercase()
            .rsplit(' ')
            .next()
            .is_some_and(|word| ["a", "an"].contains(&word));
        let is_apart = (has_article || is_spelled(first) != is_spelled(last))
            && self.symbol_at(first).is_some()
            && (last + 1..end).any(|at| self.is_a_thing(at) || self.is_at(at, Flips));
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
        Some(format!("({})", self.write(&mixed)))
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
        let [from, to, things] = [0, 2, 3].map(|ahead| self.word(low + ahead));
        let unclear = diagnose!("{} could be a range, or a pattern.", self.quote(low..low + 4))
            .offer(&format!("From {from} to {to} in all"), &format!("{things} in {from}..{to}"));
        Err(self.ambiguous(low..low + 4, unclear))
    }

    /// Refuses the parts of an `and`, read from `start` on, that the same draws would meet: `a head
    /// and a head`, `three of a kind and a pair`.
    pub(super) fn check_each_adds(&self, start: usize, parts: &[Condition]) -> Parsed<()> {
        let words = self.words(start..self.next);
        let mut pairs = (0..parts.len()).flat_map(|a| (0..parts.len()).map(move |b| (a, b)));
        let Some((_, idle)) = pairs.find(|&(a, b)| a != b && implies(&parts[a], &parts[b])) else {
            return Ok(());
        };
        let short = self.write(&Condition::All(parts.to_vec()));
        if self.is_in_test || words == short || words.contains(['=', '<', '>']) {
            return Ok(());
        }
        let mut unclear = diagnose!(
            "In {}, the same {} can meet both parts, so one adds nothing.",
            quoted(words),
            self.nouns().draw.many
        );
        if let Some(apart) = self.on_separate_draws(parts, &parts[idle]) {
            unclear = unclear.offer("Each part has draws of its own", &self.write(&apart));
        }
        let unclear = unclear.offer("The same draws may meet both", &short);
        Err(self.ambiguous(start..self.next, unclear))
    }

    /// The parts, with no draw shared by those that are like `idle`, if the language can say it.
    fn on_separate_draws(&self, parts: &[Condition], idle: &Condition) -> Option<Condition> {
        let (measure, _) = demand(idle)?;
        let size = |part: &Condition| {
            demand(part).filter(|(own, _)| *own == measure).map(|(_, size)| size)
        };
        let sizes: Vec<usize> = parts.iter().filter_map(size).collect();
        let has = |measure: Measure, relation, count| {
            Number::from(measure).is(relation, Number::whole(count))
        };
        let mut apart = match (&measure, &sizes[..]) {
            (Measure::Count(_), [_, _, ..]) => {
                let sum = sizes.iter().try_fold(0_usize, |sum, &size| sum.checked_add(size))?;
                vec![has(measure.clone(), Relation::AtLeast, sum)]
            }
            // Two groups that take up every draw, as in a full house.
            (Measure::Most, &[a, b]) if self.context.length == Some(a.checked_add(b)?) => vec![
                has(Measure::Most, Relation::Equal, a.max(b)),
                has(Measure::Different, Relation::Equal, 2),
            ],
            _ => return None,
        };
        apart.extend(parts.iter().filter(|part| size(part).is_none()).cloned());
        Some(Condition::All(apart))
    }

    /// Asks about the `7-9` just read, in a comparison whose verb or sign is at `verb`.
    pub(super) fn range_or_difference(&self, verb: usize, relation: Relation) -> Diagnostic {
        let value = self.next - 3;
        let [low, high] = [value, value + 2].map(|at| self.word(at));
        let mut unclear = diagnose!("“{low}-{high}” could be a range, or a subtraction.");
        if !relation.orders() {
            let denial = if relation == Relation::Equal { "" } else { " is not" };
            unclear = unclear
                .offer(&format!("From {low} to {high}"), &format!("{denial} in {low}..{high}"));
        }
        let difference = format!("{} ({low}-{high})", self.words(verb..value));
        self.ambiguous(verb..self.next, unclear.offer(&format!("{low} minus {high}"), &difference))
    }

    /// Asks about two numbers side by side, as in `one six`.
    pub(super) fn count_or_pattern(&self, tokens: Range<usize>) -> Diagnostic {
        let [count, symbol] =
            [0, 1].map(|ahead| plainly(self.words(tokens.start + ahead..tokens.start + ahead + 1)));
        let unclear = diagnose!(
            "{} could be a count, or one symbol after another.",
            self.quote(tokens.clone())
        )
        .offer(&format!("At least {count} in all"), &format!("at least {count} {symbol}"))
        .offer(&format!("Exactly {count} in all"), &format!("exactly {count} {symbol}"))
        .offer(&format!("{count} then {symbol}"), &format!("\"{count}-{symbol}\""));
        self.ambiguous(tokens, unclear)
    }

    /// Asks about two numbers with a dash between them, as in `1-3`.
    pub(super) fn range_or_pattern(&self, tokens: Range<usize>) -> Diagnostic {
        let [low, high] =
            [0, 2].map(|ahead| self.words(tokens.start + ahead..tokens.start + ahead + 1));
        let range = format!("last in {low}..{high}");
        let range = if self.is_in_test { range } else { format!("count({range})>=1") };
        let unclear = diagnose!("“{low}-{high}” could be a range, or one symbol after another.")
            .offer(&format!("Any from {low} to {high}"), &range)
            .offer(&format!("{low} then {high}"), &format!("\"{low}-{high}\""));
        self.ambiguous(tokens, unclear)
    }
}

/// A measure with the least value that the condition allows it, and whether it asks no more.
fn floor(condition: &Condition) -> Option<(Measure, usize, bool)> {
    if let Some(symbol) = condition.sole_symbol() {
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
    floor(condition).filter(|&(.., is_all)| is_all).map(|(measure, count, _)| (measure, count))
}

/// Whether one condition makes the other hold. It may miss a case, but never claims one falsely.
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
        let counted = symbols()
            .filter(|&&symbol| [Measure::Most, Measure::count_of(symbol)].contains(wanted));
        return counted
            .map(|one| symbols().filter(|other| *other == one).count())
            .max()
            .unwrap_or(0);
    }
    let Some((measure, count, _)) = floor(condition) else { return 0 };
    let follows = match (&measure, wanted) {
        (Measure::Count(test) | Measure::Longest(Some(test)), Measure::Most) => {
            test.sole_symbol().is_some()
        }
        (Measure::Longest(Some(test)), Measure::Count(counted)) => test == counted,
        (Measure::Longest(None), Measure::Most) => true,
        _ => measure == *wanted,
    };
    if follows { count } else { 0 }
}

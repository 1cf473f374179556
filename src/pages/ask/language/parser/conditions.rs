use super::{Parsed, Parser, Term};
use crate::games::ask::{Condition, Draw, Measure, Number, Operator, Phrase, Relation};
use crate::link::{Diagnostic, diagnose, quoted};
use crate::pages::ask::language::Role;
use crate::pages::ask::language::tokens::Kind;
use crate::pages::ask::language::vocabulary::Word;
use crate::pages::ask::language::write::is_like_a_range;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Term> {
        self.joined(Word::Or, Condition::Any, |parser| {
            parser.joined(Word::And, Condition::All, Self::negation)
        })
    }

    fn joined(
        &mut self,
        joint: Word,
        join: fn(Vec<Condition>) -> Condition,
        part: fn(&mut Self) -> Parsed<Term>,
    ) -> Parsed<Term> {
        let start = self.next;
        let first = part(self)?;
        if self.kind() != Kind::Word(joint) {
            return Ok(first);
        }
        let (mut parts, mut latest) = (vec![self.condition(first)?], start);
        while self.kind() == Kind::Word(joint) {
            self.check_not_carried_on(latest, &parts[parts.len() - 1])?;
            self.next += 1;
            latest = self.next;
            let next = part(self)?;
            parts.push(self.condition(next)?);
        }
        if joint == Word::And {
            self.check_each_adds(start, &parts)?;
        }
        Ok(self.term(start, Phrase::Condition(join(parts))))
    }

    fn negation(&mut self) -> Parsed<Term> {
        let start = self.next;
        let condition = if self.take(Word::Not) {
            let inner = self.nested(Self::negation)?;
            Condition::Not(Box::new(self.condition(inner)?))
        } else if let Some(spoken) = self.saying()? {
            spoken
        } else if let Some(end) = self.end_of_symbols() {
            self.next = end;
            return Ok(Term { tokens: start..end, phrase: None });
        } else {
            return self.statement();
        };
        Ok(self.term(start, Phrase::Condition(condition)))
    }

    /// A number, with whatever is said of it.
    fn statement(&mut self) -> Parsed<Term> {
        let start = self.next;
        let is_about_last = match self.kind() {
            // In `the total is odd or even`, the last word is not about the last draw.
            Kind::Word(Word::Parity(_) | Word::MultipleOf) => {
                self.has_numbers
                    && (self.is_in_test
                        || start == 0
                        || self.kind_at(start + 1) == Kind::Word(Word::Noun))
            }
            Kind::Word(Word::Relation(_) | Word::In | Word::Between) => self.is_in_test,
            _ => false,
        };
        let subject = if is_about_last {
            Measure::Draw(Draw::Last).into()
        } else if !self.has_numbers
            && let Some(draw) = self.draw()
        {
            draw
        } else {
            let term = self.sum()?;
            if !self.has_predicate() {
                return Ok(term);
            }
            self.number(term)?
        };
        let is_symbol = !self.has_numbers && matches!(subject, Number::Measure(Measure::Draw(_)));
        let condition = self.predicate(start, subject, is_symbol)?;
        if self.has_predicate() && self.kind() != Kind::Word(Word::Is) {
            return Err(self.fault(start..self.next + 1, |text| {
                diagnose!(
                    "{text} compares again. Join two comparisons with “and”, or use “between”."
                )
            }));
        }
        Ok(self.term(start, Phrase::Condition(condition)))
    }

    fn has_predicate(&self) -> bool {
        use Word::{Between, In, Is, MultipleOf, Of, Parity, Relation};
        match self.kind() {
            // As in `a total of 20`, but not in `the number of rolls of 6`.
            Kind::Word(Of) => {
                matches!(self.kind_at(self.next + 1), Kind::Number | Kind::Word(Relation(_)))
                    && !matches!(
                        self.kind_at(self.next - 1),
                        Kind::Word(Word::Flips) | Kind::Plural(_)
                    )
            }
            kind => {
                matches!(kind, Kind::Word(Relation(_) | Is | Parity(_) | In | Between | MultipleOf))
            }
        }
    }

    /// What is said of the subject that began at `start`. One that `is_symbol` is no number.
    fn predicate(&mut self, start: usize, subject: Number, is_symbol: bool) -> Parsed<Condition> {
        if !is_symbol && let Some(list) = self.spoken_list(start, &subject)? {
            return Ok(list);
        }
        let has_verb = self.take(Word::Is) || self.take(Word::Of);
        // `is not` is a relation, which may yet be followed by `odd`, `in` or `between`.
        let is_denied = self.kind() == Kind::Word(Word::Relation(Relation::Unequal))
            && matches!(
                self.kind_at(self.next + 1),
                Kind::Word(Word::Parity(_) | Word::In | Word::Between | Word::MultipleOf)
            );
        self.next += usize::from(is_denied);
        let condition = match self.kind() {
            Kind::Word(Word::In) if self.kind_at(self.next + 1) == Kind::Word(Word::OpenSet) => {
                self.next += 2;
                Condition::Among(Box::new(subject), self.members(is_symbol)?)
            }
            Kind::Word(Word::Parity(_) | Word::In | Word::Between | Word::MultipleOf)
                if is_symbol =>
            {
                return Err(self.symbol_as_number(start));
            }
            Kind::Word(Word::Parity(parity)) => {
                // As in `is an even number`, but not in `the first even number`.
                let may_have_noun = has_verb || is_denied || self.next == start;
                self.next += 1;
                _ = may_have_noun && self.take(Word::Noun);
                Condition::Parity(Box::new(subject), parity)
            }
            Kind::Word(Word::In | Word::Between) => {
                Condition::Between(Box::new(subject), Box::new(self.range()?))
            }
            Kind::Word(Word::MultipleOf) => {
                self.next += 1;
                let by = Number::Constant(self.constant()?);
                subject.binary(Operator::Modulo, by).is(Relation::Equal, Number::whole(0))
            }
            _ => self.comparison(start, subject, has_verb, is_symbol)?,
        };
        Ok(if is_denied { Condition::Not(Box::new(condition)) } else { condition })
    }

    fn comparison(
        &mut self,
        start: usize,
        subject: Number,
        has_verb: bool,
        is_symbol: bool,
    ) -> Parsed<Condition> {
        let sign = self.next..self.next + 1;
        let relation = self.relation().or(has_verb.then_some(Relation::Equal));
        let relation = relation
            .filter(|it| !(is_symbol && it.orders()))
            .ok_or_else(|| self.symbol_as_number(start))?;
        if is_symbol {
            let other = self.draw().map_or_else(|| self.name(), Ok)?;
            return Ok(subject.is(relation, other));
        }
        let (value, other) = (self.next, self.sum_as_number()?);
        if self.next == value + 3
            && is_like_a_range(&other)
            && self.words(value + 1..value + 2) == "-"
        {
            return Err(self.range_or_difference(sign.start - usize::from(has_verb), relation));
        }
        let word = self.words(sign.clone());
        let may_divide = self.context.role == Role::Find && !has_verb && !self.is_in_test;
        if may_divide && word.eq_ignore_ascii_case("over") && other.fixed_value().is_none() {
            let unclear = diagnose!("{} could divide, or compare.", quoted(word))
                .offer("Divided by", "divided by")
                .offer("More than", "is more than");
            return Err(self.blame(sign, unclear).into_final());
        }
        let onwards = if relation == Relation::Equal { self.onwards() } else { None };
        Ok(subject.is(onwards.unwrap_or(relation), other))
    }

    /// For the `7-9` just read, in a comparison whose verb or sign is at `verb`.
    fn range_or_difference(&self, verb: usize, relation: Relation) -> Diagnostic {
        let value = self.next - 3;
        let [low, high] = [value, value + 2].map(|at| self.words(at..at + 1));
        let mut unclear = diagnose!("“{low}-{high}” could be a range, or a subtraction.");
        if !relation.orders() {
            let denial = if relation == Relation::Equal { "" } else { " is not" };
            unclear = unclear
                .offer(&format!("From {low} to {high}"), &format!("{denial} in {low}..{high}"));
        }
        let difference = format!("{} ({low}-{high})", self.words(verb..value));
        self.blame(verb..self.next, unclear.offer(&format!("{low} minus {high}"), &difference))
            .into_final()
    }

    pub(super) fn relation(&mut self) -> Option<Relation> {
        self.take_with(
            |word| if let Word::Relation(relation) = word { Some(relation) } else { None },
        )
    }

    pub(super) fn onwards(&mut self) -> Option<Relation> {
        self.take_with(
            |word| if let Word::Onwards(relation) = word { Some(relation) } else { None },
        )
    }
}

//! The rules of the grammar from `expression` down to `measure`, a method for each.

use std::mem;

use super::{Fragment, Parser, denied_if, is_extreme};
use crate::exact::Fraction;
use crate::lang::ask::{Condition, Draw, Measure, Number, Operator, Phrase, Relation};
use crate::link::values::{plainly, read_exact};
use crate::link::{Parsed, diagnose, quoted};
use crate::pages::ask::language::Role;
use crate::pages::ask::language::tokens::Kind;
use crate::pages::ask::language::vocabulary::{Word, needs_numbers};
use crate::pages::ask::language::write::is_like_a_range;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Fragment> {
        self.joined(Word::Or, Condition::Any, |parser| {
            parser.joined(Word::And, Condition::All, Self::negation)
        })
    }

    fn joined(
        &mut self,
        joint: Word,
        join: fn(Vec<Condition>) -> Condition,
        part: fn(&mut Self) -> Parsed<Fragment>,
    ) -> Parsed<Fragment> {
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
        Ok(self.fragment(start, Phrase::Condition(join(parts))))
    }

    fn negation(&mut self) -> Parsed<Fragment> {
        let start = self.next;
        let condition = if self.eat(Word::Not) {
            let inner = self.nested(Self::negation)?;
            Condition::Not(Box::new(self.condition(inner)?))
        } else if let Some(spoken) = self.saying()? {
            spoken
        } else if let Some(end) = self.end_of_symbols() {
            self.next = end;
            return Ok(Fragment { tokens: start..end, phrase: None });
        } else {
            return self.statement();
        };
        Ok(self.fragment(start, Phrase::Condition(condition)))
    }

    /// A number, with whatever is said of it.
    fn statement(&mut self) -> Parsed<Fragment> {
        let start = self.next;
        let is_about_last = match self.kind() {
            // In `the total is odd or even`, the last word is not about the last draw.
            Kind::Word(Word::Parity(_) | Word::MultipleOf) => {
                self.has_numbers
                    && (self.is_in_test || start == 0 || self.is_at(start + 1, Word::Noun))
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
            let fragment = self.sum()?;
            if !self.has_predicate() {
                return Ok(fragment);
            }
            self.number(fragment)?
        };
        let is_symbol = !self.has_numbers && matches!(subject, Number::Measure(Measure::Draw(_)));
        let condition = self.predicate(start, subject, is_symbol)?;
        if self.has_predicate() && self.kind() != Kind::Word(Word::Is) {
            return Err(self.complain(
                start..self.next + 1,
                "compares again. Join two comparisons with “and”, or use “between”.",
            ));
        }
        Ok(self.fragment(start, Phrase::Condition(condition)))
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
        let has_verb = self.eat(Word::Is) || self.eat(Word::Of);
        // `is not` is a relation, which may yet be followed by `odd`, `in` or `between`.
        let is_denied = self.kind() == Kind::Word(Word::Relation(Relation::Unequal))
            && matches!(
                self.kind_at(self.next + 1),
                Kind::Word(Word::Parity(_) | Word::In | Word::Between | Word::MultipleOf)
            );
        if is_denied {
            self.next += 1;
        }
        let condition = match self.kind() {
            Kind::Word(Word::In) if self.is_at(self.next + 1, Word::OpenSet) => {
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
                if may_have_noun {
                    self.eat(Word::Noun);
                }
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
        Ok(denied_if(is_denied, condition))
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
            .filter(|relation| !(is_symbol && relation.orders()))
            .ok_or_else(|| self.symbol_as_number(start))?;
        if is_symbol {
            let other = self.draw().map_or_else(|| self.name(), Ok)?;
            return Ok(subject.is(relation, other));
        }
        let (value, other) = (self.next, self.sum_as_number()?);
        if self.next == value + 3 && is_like_a_range(&other) && self.word(value + 1) == "-" {
            let verb = if has_verb { sign.start - 1 } else { sign.start };
            return Err(self.range_or_difference(verb, relation));
        }
        let word = self.words(sign.clone());
        let may_divide = self.context.role == Role::Find && !has_verb && !self.is_in_test;
        if may_divide && word.eq_ignore_ascii_case("over") && other.fixed_value().is_none() {
            let unclear = diagnose!("{} could divide, or compare.", quoted(word))
                .offer("Divided by", "divided by")
                .offer("More than", "is more than");
            return Err(self.ambiguous(sign, unclear));
        }
        let onwards = if relation == Relation::Equal { self.onwards() } else { None };
        Ok(subject.is(onwards.unwrap_or(relation), other))
    }

    pub(super) fn relation(&mut self) -> Option<Relation> {
        self.eat_with(
            |word| if let Word::Relation(relation) = word { Some(relation) } else { None },
        )
    }

    pub(super) fn onwards(&mut self) -> Option<Relation> {
        self.eat_with(|word| if let Word::Onwards(relation) = word { Some(relation) } else { None })
    }

    pub(super) fn sum_as_number(&mut self) -> Parsed<Number> {
        let fragment = self.sum()?;
        self.number(fragment)
    }

    pub(super) fn sum(&mut self) -> Parsed<Fragment> {
        self.chain(&[Operator::Add, Operator::Subtract], |parser| {
            parser.chain(&[Operator::Multiply, Operator::Divide, Operator::Modulo], Self::factor)
        })
    }

    /// Operands with these operators between them, taken from the left.
    fn chain(
        &mut self,
        operators: &[Operator],
        operand: fn(&mut Self) -> Parsed<Fragment>,
    ) -> Parsed<Fragment> {
        let start = self.next;
        let mut left = operand(self)?;
        let pick = |word| match word {
            Word::Operator(operator) => Some(operator),
            Word::Times => Some(Operator::Multiply),
            _ => None,
        };
        while let Some(operator) =
            self.eat_with(|word| pick(word).filter(|operator| operators.contains(operator)))
        {
            let (so_far, right) = (self.number(left)?, operand(self)?);
            let whole = so_far.binary(operator, self.number(right)?);
            left = self.fragment(start, Phrase::Number(whole));
        }
        Ok(left)
    }

    fn factor(&mut self) -> Parsed<Fragment> {
        let start = self.next;
        let is_call = self.is_at(start + 1, Word::Open);
        let number = match self.kind() {
            Kind::Number => Number::Constant(self.constant()?),
            Kind::Word(Word::Open) => return self.bracketed(),
            Kind::Word(Word::Operator(Operator::Subtract)) => {
                self.next += 1;
                let inner = self.nested(Self::factor)?;
                match self.number(inner)? {
                    Number::Constant(size) => Number::Constant(-size),
                    inner => Number::Negative(Box::new(inner)),
                }
            }
            Kind::Word(Word::If) => {
                self.next += 1;
                self.nested(Self::cases)?
            }
            Kind::Word(Word::Abs) if is_call => {
                self.next += 1;
                let inner = self.bracketed()?;
                Number::Abs(Box::new(self.number(inner)?))
            }
            Kind::Word(Word::Operator(operator)) if is_call && is_extreme(self.kind()) => {
                self.next += 2;
                let operands = self.nested(Self::operands)?;
                self.close(start + 1)?;
                let extreme =
                    operands.into_iter().reduce(|left, right| left.binary(operator, right));
                let is_choice = |number: &Number| {
                    matches!(number, Number::Binary(Operator::Min | Operator::Max, _))
                };
                extreme.filter(is_choice).ok_or_else(|| {
                    self.complain(start..self.next, "needs two numbers, with a comma between them.")
                })?
            }
            _ => self.checked_measure()?.into(),
        };
        Ok(self.fragment(start, Phrase::Number(number)))
    }

    pub(super) fn bracketed(&mut self) -> Parsed<Fragment> {
        let opener = self.next;
        self.next += 1;
        let inner = self.nested(Self::expression)?;
        self.close(opener).map(|()| inner)
    }

    fn operands(&mut self) -> Parsed<Vec<Number>> {
        let mut operands = vec![self.sum_as_number()?];
        while self.eat(Word::Comma) {
            operands.push(self.sum_as_number()?);
        }
        Ok(operands)
    }

    /// What follows `if`.
    fn cases(&mut self) -> Parsed<Number> {
        let (start, condition) = (self.next - 1, self.expression()?);
        let condition = self.condition(condition)?;
        if !self.eat(Word::Then) {
            return Err(self.unfinished_if(start, " then 1 else 0"));
        }
        let then = self.sum_as_number()?;
        if !self.eat(Word::Else) {
            return Err(self.unfinished_if(start, " else 0"));
        }
        let otherwise = self.sum_as_number()?;
        Ok(Number::If(Box::new(condition), Box::new([then, otherwise])))
    }

    pub(super) fn constant(&mut self) -> Parsed<Fraction> {
        if self.kind() != Kind::Number {
            return Err(self.unexpected("a number"));
        }
        self.next += 1;
        let token = self.next - 1..self.next;
        let word = self.words(token.clone());
        read_exact(&plainly(word).replace(',', ""))
            .map_err(|diagnostic| self.blame(token, diagnostic))
    }

    pub(super) fn constant_at(&mut self, token: usize) -> Parsed<Fraction> {
        let resume = mem::replace(&mut self.next, token);
        self.constant().inspect(|_| self.next = resume)
    }

    /// One draw, if one is named next: `last`, `the first roll`, or just `a roll`.
    pub(super) fn draw(&mut self) -> Option<Number> {
        let named =
            self.eat_with(|word| if let Word::Draw(draw) = word { Some(draw) } else { None });
        let has_noun = self.eat(Word::Noun);
        Some(Measure::Draw(named.or(has_noun.then_some(Draw::Last))?).into())
    }

    /// A measure that can be taken here, of these symbols.
    fn checked_measure(&mut self) -> Parsed<Measure> {
        let (start, measure) = (self.next, self.measure()?);
        match measure {
            Measure::Draw(_) if !self.has_numbers => Err(self.symbol_as_number(start)),
            _ if needs_numbers(&measure) && !self.has_numbers => Err(self.no_numbers(start)),
            Measure::Draw(_) => Ok(measure),
            _ => self.outside_tests(start).map(|()| measure),
        }
    }

    /// Refuses what was read from `start` on, if that is inside the test of a measure.
    pub(super) fn outside_tests(&self, start: usize) -> Parsed<()> {
        if !self.is_in_test {
            return Ok(());
        }
        Err(self.complain(start..self.next, "cannot stand inside count, run or longest, which look only at patterns, last, previous and first."))
    }

    fn measure(&mut self) -> Parsed<Measure> {
        if let Some(Number::Measure(draw)) = self.draw() {
            return Ok(draw);
        }
        let start = self.next;
        self.next += 1;
        let plain = match self.kind_at(start) {
            Kind::Plural(symbol) => return Ok(Measure::count_of(symbol)),
            Kind::Word(Word::CountOf(parity)) if self.has_numbers => {
                return Ok(Measure::Count(Box::new(Condition::Parity(
                    Box::new(Measure::Draw(Draw::Last).into()),
                    parity,
                ))));
            }
            Kind::Word(Word::NumberOf) => return self.number_of(),
            Kind::Word(Word::Count) => {
                let test = self.test(start)?;
                return test.map(Measure::Count).ok_or_else(|| {
                    self.complain(start..self.next, "needs something to count, in brackets.")
                });
            }
            Kind::Word(Word::Run) => return self.test(start).map(Measure::Run),
            Kind::Word(Word::Longest) => return self.test(start).map(Measure::Longest),
            Kind::Word(Word::Flips) => return Ok(Measure::Flips),
            Kind::Word(Word::Measure(measure)) => measure.clone(),
            Kind::Word(Word::Operator(Operator::Max)) => Measure::Highest,
            Kind::Word(Word::Operator(Operator::Min)) => Measure::Lowest,
            _ => {
                self.next = start;
                return Err(self.unexpected("a number or a measure"));
            }
        };
        // As in `the sum of the rolls` and `the highest roll`.
        let noun = if self.is_at(self.next, Word::Of) { self.next + 1 } else { self.next };
        if matches!(self.kind_at(noun), Kind::Word(Word::Noun | Word::Flips)) {
            self.next = noun + 1;
        }
        Ok(plain)
    }

    /// What follows `number of`.
    fn number_of(&mut self) -> Parsed<Measure> {
        if matches!(
            self.kind(),
            Kind::Word(Word::Flips | Word::Measure(&Measure::Different) | Word::CountOf(_))
        ) {
            return self.measure();
        }
        let test = self.thing()?.ok_or_else(|| self.unexpected("something to count"))?;
        Ok(Measure::Count(Box::new(test)))
    }

    /// `(H)` or `of heads`, if the measure at `start` has a test.
    fn test(&mut self, start: usize) -> Parsed<Option<Box<Condition>>> {
        self.outside_tests(start)?;
        if self.eat(Word::Of) {
            let thing = self.thing()?.ok_or_else(|| self.unexpected("a symbol"))?;
            return Ok(Some(Box::new(thing)));
        }
        if self.kind() != Kind::Word(Word::Open) {
            return Ok(None);
        }
        self.is_in_test = true;
        let inner = self.bracketed()?;
        let test = self.condition(inner)?;
        self.is_in_test = false;
        Ok(Some(Box::new(test)))
    }

    /// `in 3..5` or `between 3 and 5`.
    pub(super) fn range(&mut self) -> Parsed<[Fraction; 2]> {
        self.next += 1;
        let (start, low) = (self.next, self.signed_constant()?);
        if !(self.eat(Word::To) || self.eat(Word::And)) {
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
                self.word(middle - 1),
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
            if !self.eat(Word::Comma) {
                return self.close(opener).map(|()| members);
            }
        }
    }

    fn signed_constant(&mut self) -> Parsed<Fraction> {
        let is_negative = self.eat(Word::Operator(Operator::Subtract));
        self.constant().map(|size| if is_negative { -size } else { size })
    }
}

use super::{Parsed, Parser, Term};
use crate::exact::Fraction;
use crate::games::ask::{Condition, Draw, Measure, Number, Operator, Phrase};
use crate::link::diagnose;
use crate::link::values::{plainly, read_exact};
use crate::pages::ask::language::tokens::Kind;
use crate::pages::ask::language::vocabulary::Word;

pub fn is_extreme(kind: Kind) -> bool {
    matches!(kind, Kind::Word(Word::Operator(Operator::Min | Operator::Max)))
}

impl Parser<'_> {
    pub(super) fn sum_as_number(&mut self) -> Parsed<Number> {
        let term = self.sum()?;
        self.number(term)
    }

    pub(super) fn sum(&mut self) -> Parsed<Term> {
        self.chain(&[Operator::Add, Operator::Subtract], |parser| {
            parser.chain(&[Operator::Multiply, Operator::Divide, Operator::Modulo], Self::factor)
        })
    }

    /// Operands with these operators between them, taken from the left.
    fn chain(
        &mut self,
        operators: &[Operator],
        operand: fn(&mut Self) -> Parsed<Term>,
    ) -> Parsed<Term> {
        let start = self.next;
        let mut left = operand(self)?;
        let pick = |word| match word {
            Word::Operator(operator) => Some(operator),
            Word::Times => Some(Operator::Multiply),
            _ => None,
        };
        while let Some(operator) =
            self.take_with(|word| pick(word).filter(|it| operators.contains(it)))
        {
            let (so_far, right) = (self.number(left)?, operand(self)?);
            let whole = so_far.binary(operator, self.number(right)?);
            left = self.term(start, Phrase::Number(whole));
        }
        Ok(left)
    }

    fn factor(&mut self) -> Parsed<Term> {
        let start = self.next;
        let is_call = self.kind_at(start + 1) == Kind::Word(Word::Open);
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
                let is_choice =
                    |it: &Number| matches!(it, Number::Binary(Operator::Min | Operator::Max, _));
                extreme.filter(is_choice).ok_or_else(|| {
                    self.fault(start..self.next, |text| {
                        diagnose!("{text} needs two numbers, with a comma between them.")
                    })
                })?
            }
            _ => self.checked_measure()?.into(),
        };
        Ok(self.term(start, Phrase::Number(number)))
    }

    pub(super) fn bracketed(&mut self) -> Parsed<Term> {
        let opener = self.next;
        self.next += 1;
        let inner = self.nested(Self::expression)?;
        self.close(opener).map(|()| inner)
    }

    fn operands(&mut self) -> Parsed<Vec<Number>> {
        let mut operands = vec![self.sum_as_number()?];
        while self.take(Word::Comma) {
            operands.push(self.sum_as_number()?);
        }
        Ok(operands)
    }

    /// What follows `if`.
    fn cases(&mut self) -> Parsed<Number> {
        let (start, condition) = (self.next - 1, self.expression()?);
        let condition = self.condition(condition)?;
        let then = if self.take(Word::Then) {
            self.sum_as_number()?
        } else {
            return Err(self.unfinished_if(start, " then 1 else 0"));
        };
        let otherwise = if self.take(Word::Else) {
            self.sum_as_number()?
        } else {
            return Err(self.unfinished_if(start, " else 0"));
        };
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

    /// `last`, `the first roll`, or just `a roll`.
    pub(super) fn draw(&mut self) -> Option<Number> {
        let named =
            self.take_with(|word| if let Word::Draw(draw) = word { Some(draw) } else { None });
        let has_noun = self.take(Word::Noun);
        Some(Measure::Draw(named.or(has_noun.then_some(Draw::Last))?).into())
    }

    /// A measure that can be taken here, of these symbols.
    fn checked_measure(&mut self) -> Parsed<Measure> {
        let (start, measure) = (self.next, self.measure()?);
        match measure {
            Measure::Draw(_) if !self.has_numbers => Err(self.symbol_as_number(start)),
            Measure::Total | Measure::Highest | Measure::Lowest if !self.has_numbers => {
                Err(self.no_numbers(start))
            }
            Measure::Draw(_) => Ok(measure),
            _ => self.outside_tests(start).map(|()| measure),
        }
    }

    pub(super) fn outside_tests(&self, start: usize) -> Parsed<()> {
        if !self.is_in_test {
            return Ok(());
        }
        Err(self.fault(start..self.next, |text| {
            diagnose!("{text} cannot stand inside count, run or longest, which look only at patterns, last, previous and first.")
        }))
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
                    self.fault(start..self.next, |text| {
                        diagnose!("{text} needs something to count, in brackets.")
                    })
                });
            }
            Kind::Word(Word::Run) => return self.test(start).map(Measure::Run),
            Kind::Word(Word::Longest) => return self.test(start).map(Measure::Longest),
            Kind::Word(Word::Flips) => return Ok(Measure::Flips),
            Kind::Word(Word::Total) => Measure::Total,
            Kind::Word(Word::Highest | Word::Operator(Operator::Max)) => Measure::Highest,
            Kind::Word(Word::Lowest | Word::Operator(Operator::Min)) => Measure::Lowest,
            Kind::Word(Word::Different) => Measure::Different,
            Kind::Word(Word::Most) => Measure::Most,
            Kind::Word(Word::Fewest) => Measure::Fewest,
            _ => {
                self.next = start;
                return Err(self.unexpected("a number or a measure"));
            }
        };
        // As in `the sum of the rolls` and `the highest roll`.
        let noun = self.next + usize::from(self.kind() == Kind::Word(Word::Of));
        if matches!(self.kind_at(noun), Kind::Word(Word::Noun | Word::Flips)) {
            self.next = noun + 1;
        }
        Ok(plain)
    }

    /// What follows `number of`.
    fn number_of(&mut self) -> Parsed<Measure> {
        if matches!(self.kind(), Kind::Word(Word::Flips | Word::Different | Word::CountOf(_))) {
            return self.measure();
        }
        let test = self.thing()?.ok_or_else(|| self.unexpected("something to count"))?;
        Ok(Measure::Count(Box::new(test)))
    }

    /// `(H)` or `of heads`, if the measure at `start` has a test.
    fn test(&mut self, start: usize) -> Parsed<Option<Box<Condition>>> {
        self.outside_tests(start)?;
        if self.take(Word::Of) {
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
}

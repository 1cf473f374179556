//! Turns phrases into formulas, and adds what those read to the watch.

use num_traits::{One, Signed, Zero};

use super::Compiler;
use super::linear::Linear;
use super::need::{Edge, Need};
use super::sums::Merged;
use crate::exact::{Fraction, fraction};
use crate::games::ask::amount::Amount;
use crate::games::ask::rules::{
    Formula, Operation, PatternMatcher, Reading, Register, Resolution, Tracker,
};
use crate::games::ask::{Condition, Draw, Measure, Number, Operator, Relation, Template};

impl Compiler<'_> {
    pub(super) fn condition(&mut self, condition: &Condition) -> Formula {
        let (operation, operands) = match condition {
            Condition::Compare(relation, sides) => {
                (Operation::Compare(*relation), vec![self.difference(*relation, sides)])
            }
            Condition::Parity(number, parity) => {
                let need = Need::Remainder(fraction(2, 1));
                (Operation::Parity(*parity), vec![self.number(number, &need)])
            }
            Condition::Between(number, ends) => {
                let [low, high] = (**ends).clone();
                let between = Operation::Between([low.clone().into(), high.clone().into()]);
                (between, vec![self.number(number, &Need::within(low, high))])
            }
            Condition::Among(number, members) => {
                let members: Vec<Fraction> =
                    members.iter().filter_map(Number::fixed_value).collect();
                let end = |end: Option<&Fraction>| end.cloned().unwrap_or_default();
                let need = Need::within(end(members.iter().min()), end(members.iter().max()));
                let among = Operation::Among(members.into_iter().map(Amount::from).collect());
                (among, vec![self.number(number, &need)])
            }
            Condition::Pattern(template) => return Formula::Read(self.pattern(template)),
            Condition::Not(inner) => (Operation::Not, vec![self.condition(inner)]),
            Condition::All(parts) => (Operation::All, self.conditions(parts)),
            Condition::Any(parts) => (Operation::Any, self.conditions(parts)),
        };
        self.tabulated(Formula::Apply(operation, operands))
    }

    fn conditions(&mut self, conditions: &[Condition]) -> Vec<Formula> {
        conditions.iter().map(|condition| self.condition(condition)).collect()
    }

    /// A table hides how a condition reads the last draw, so that more symbols are seen to be alike.
    fn tabulated(&self, condition: Formula) -> Formula {
        /// Compiling is done on the page's own thread.
        const MOST_NANOSECONDS: f64 = 2e7;
        let is_of_last =
            |it: &&Reading| matches!(it, Reading::Draw(Draw::Last) | Reading::Table(_));
        let cost = || condition.arithmetic(&self.values) * self.values.len() as f64;
        if !condition.readings().iter().all(is_of_last) || cost() > MOST_NANOSECONDS {
            return condition;
        }
        let holds = |(symbol, &value): (usize, &i64)| {
            condition.holds(&|reading| match reading {
                Reading::Table(holds) => Some(holds[symbol].into()),
                _ => Some(value),
            })
        };
        Formula::Read(Reading::Table(self.values.iter().enumerate().map(holds).collect()))
    }

    fn difference(&mut self, relation: Relation, [left, right]: &[Number; 2]) -> Formula {
        if let (Number::Measure(Measure::Draw(one)), Number::Measure(Measure::Draw(other))) =
            (left, right)
            && !relation.orders()
        {
            return Formula::Read(Reading::Differ([*one, *other]));
        }
        let edge = |alike: [Relation; 2]| {
            Some(Edge { at: Fraction::zero(), is_beyond: alike.contains(&relation) })
        };
        let need = Need::Between {
            below: edge([Relation::AtMost, Relation::Greater]),
            above: edge([Relation::AtLeast, Relation::Less]),
        };
        self.sum(self.linear(left).minus(self.linear(right)), &need)
    }

    fn pattern(&mut self, template: &Template) -> Reading {
        let matcher = PatternMatcher::new(template, self.values.len(), !self.is_in_test);
        if self.is_in_test && template.len() == 1 {
            return Reading::Table(matcher.places.iter().map(|&places| places == 1).collect());
        }
        Reading::PatternMatcher(place_in(&mut self.watch.matchers, matcher))
    }

    pub(super) fn test(&mut self, test: &Condition) -> Formula {
        self.is_in_test = true;
        let formula = self.condition(test);
        self.is_in_test = false;
        formula
    }

    pub(super) fn test_number(&mut self, test: Formula) -> usize {
        place_in(&mut self.watch.tests, test)
    }

    pub(super) fn linear<'a>(&self, number: &'a Number) -> Linear<'a> {
        Linear::of(number, self.question.fixed_length())
    }

    fn number(&mut self, number: &Number, need: &Need) -> Formula {
        self.sum(self.linear(number), need)
    }

    pub(super) fn sum(
        &mut self,
        Linear { constant, sums, others }: Linear,
        need: &Need,
    ) -> Formula {
        let counters = self.merge(&sums);
        let is_alone = counters.len() + others.len() == 1;
        let (mut factors, mut terms) = (Vec::new(), Vec::new());
        for Merged { factor, increments, meaning } in counters {
            let tracker = if increments.never_fall() { Tracker::RisingSum } else { Tracker::Sum };
            let need = need.of_term(&constant, &factor, is_alone);
            terms.push(Formula::Read(Reading::Register(self.register(
                tracker(increments),
                meaning,
                &need,
            ))));
            factors.push(factor.into());
        }
        for (factor, other) in others {
            terms.push(self.term(other, &need.of_term(&constant, &factor, is_alone)));
            factors.push(factor.into());
        }
        if constant.is_zero() && factors == [Amount::Whole(1)] {
            return terms.remove(0);
        }
        Formula::Apply(Operation::Sum(constant.into(), factors), terms)
    }

    /// A number that is no sum of others.
    fn term(&mut self, number: &Number, need: &Need) -> Formula {
        match number {
            Number::Measure(measure) => Formula::Read(self.measure(measure, need)),
            Number::Abs(inner) => {
                Formula::Apply(Operation::Abs, vec![self.number(inner, &need.of_size())])
            }
            Number::If(condition, cases) => {
                let condition = self.condition(condition);
                let [then, otherwise] = cases.each_ref().map(|case| self.number(case, need));
                Formula::Apply(Operation::If, vec![condition, then, otherwise])
            }
            Number::Binary(operator, sides) => {
                let operands = [0, 1].map(|side| {
                    let need = match (operator, self.linear(&sides[1 - side]).as_constant()) {
                        (Operator::Modulo, Some(by)) if side == 0 && !by.is_zero() => {
                            Need::Remainder(by.abs())
                        }
                        (Operator::Min | Operator::Max, Some(bound)) => {
                            need.of_bounded(bound, *operator == Operator::Min)
                        }
                        (Operator::Min | Operator::Max, None) => need.of_record(),
                        _ => Need::ALL,
                    };
                    self.number(&sides[side], &need)
                });
                Formula::Apply(Operation::Binary(*operator), operands.into())
            }
            Number::Constant(_) | Number::Name(_) | Number::Negative(_) => {
                self.number(number, need)
            }
        }
    }

    /// A measure that is no running sum.
    fn measure(&mut self, measure: &Measure, need: &Need) -> Reading {
        let (record, alone) =
            (need.of_record(), |it: &Measure| vec![(Fraction::one(), it.clone())]);
        let symbol_counts = &mut self.watch.symbol_counts;
        let (top, reading) = match measure {
            Measure::Draw(draw) => return Reading::Draw(*draw),
            Measure::Different => (&mut symbol_counts.different, Reading::Different),
            Measure::Most => (&mut symbol_counts.most, Reading::Most),
            Measure::Fewest => (&mut symbol_counts.fewest, Reading::Fewest),
            Measure::Run(test) => return Reading::Register(self.run(test.as_deref(), need)),
            Measure::Longest(test) => {
                let tracker = Tracker::Longest(self.run(test.as_deref(), &record));
                return Reading::Register(self.register(tracker, alone(measure), &record));
            }
            _ => {
                let tracker =
                    if *measure == Measure::Highest { Tracker::Highest } else { Tracker::Lowest };
                return Reading::Register(self.register(tracker, alone(measure), &record));
            }
        };
        *top = Some(record.refine(Resolution::NONE).top).max(*top);
        reading
    }

    fn run(&mut self, test: Option<&Condition>, need: &Need) -> usize {
        let meaning = vec![(Fraction::one(), Measure::Run(test.cloned().map(Box::new)))];
        let test = test.map(|test| self.test(test));
        let tracker = Tracker::Run(test.map(|test| self.test_number(test)));
        self.register(tracker, meaning, need)
    }

    fn register(
        &mut self,
        tracker: Tracker,
        meaning: Vec<(Fraction, Measure)>,
        need: &Need,
    ) -> usize {
        let registers = &mut self.watch.registers;
        let index = registers.iter().position(|it| it.tracker == tracker).unwrap_or_else(|| {
            registers.push(Register { tracker, resolution: Resolution::NONE, meaning });
            registers.len() - 1
        });
        registers[index].resolution = need.refine(registers[index].resolution);
        index
    }
}

/// Where the item stands in the list, to which it is added if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

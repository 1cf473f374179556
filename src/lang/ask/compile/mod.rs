//! Finds the least that a question must remember. `docs/mathematics.md` gives the method.

mod linear;
mod need;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use self::linear::Linear;
use self::need::{Cutoff, Need};
use super::rules::{
    Formula, Increments, Lookup, Operation, PatternMatcher, Register, Resolution, Symmetry,
    Tracked, Tracker,
};
use super::{
    AskRules, Condition, Draw, Measure, Number, Operator, Phrase, Question, Relation, Stop,
    Template,
};
use crate::exact::{Fraction, fraction};
use crate::lang::amount::Amount;

struct Compiler<'a> {
    question: &'a Question,
    values: Vec<i64>,
    tracked: Tracked,
    is_in_test: bool,
}

impl Question {
    pub fn rules(&self) -> AskRules {
        let values = self.supply.values();
        let mut compiler =
            Compiler { question: self, values, tracked: Tracked::default(), is_in_test: false };
        let [until, given] = [&self.until, &self.given]
            .map(|condition| condition.as_ref().map(|condition| compiler.condition(condition)));
        let (find, reward) = match &self.find {
            Phrase::Condition(condition) => (compiler.condition(condition), None),
            Phrase::Number(number) => compiler.split_off_reward(number),
        };
        // What is left in a bag tells the time anyway, and the best choice depends on it.
        let has_clock = self.supply.is_bag() || self.stop == Stop::Best;
        let mut rules = AskRules {
            tracked: compiler.tracked,
            symmetry: Symmetry::default(),
            values: compiler.values,
            weights: self.supply.weights(),
            is_bag: self.supply.is_bag(),
            stop: self.stop,
            until,
            given,
            find,
            per_reward: reward
                .as_ref()
                .map_or_else(Fraction::default, |reward| reward.factor.clone()),
            reward: reward.map(|reward| reward.increments),
            clock: self.longest_game().filter(|_| has_clock),
            time_limit: self.most_draws.filter(|_| !has_clock),
        };
        rules.tracked.keeps_first = rules.reads(Draw::First);
        rules.tracked.keeps_last = rules.reads(Draw::Previous)
            || rules
                .tracked
                .registers
                .iter()
                .any(|register| register.tracker == Tracker::Run(None));
        rules.symmetry = rules.find_symmetry();
        rules.weights = rules.symmetry.pool(&rules.weights);
        rules
    }
}

impl Compiler<'_> {
    /// The running sums in what is asked are earned draw by draw, and need no memory.
    fn split_off_reward(&mut self, number: &Number) -> (Formula, Option<Merged>) {
        let mut linear = self.linear(number);
        let mut counters = self.merge(&linear.sums);
        let reward = counters.pop().filter(|_| counters.is_empty());
        if reward.is_some() {
            linear.sums.clear();
        }
        (self.sum(linear, &Need::ALL), reward)
    }

    fn condition(&mut self, condition: &Condition) -> Formula {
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
            |lookup: &&Lookup| matches!(lookup, Lookup::Draw(Draw::Last) | Lookup::Table(_));
        let cost = || condition.arithmetic(&self.values) * self.values.len() as f64;
        if !condition.lookups().iter().all(is_of_last) || cost() > MOST_NANOSECONDS {
            return condition;
        }
        let holds = |(symbol, &value): (usize, &i64)| {
            condition.holds(&|lookup| match lookup {
                Lookup::Table(holds) => Some(holds[symbol].into()),
                _ => Some(value),
            })
        };
        Formula::Read(Lookup::Table(self.values.iter().enumerate().map(holds).collect()))
    }

    fn difference(&mut self, relation: Relation, [left, right]: &[Number; 2]) -> Formula {
        if let (Number::Measure(Measure::Draw(one)), Number::Measure(Measure::Draw(other))) =
            (left, right)
            && !relation.orders()
        {
            return Formula::Read(Lookup::Differ([*one, *other]));
        }
        let cutoff = |alike: [Relation; 2]| {
            Some(Cutoff { at: Fraction::zero(), is_beyond: alike.contains(&relation) })
        };
        let need = Need::Between {
            lower: cutoff([Relation::AtMost, Relation::Greater]),
            upper: cutoff([Relation::AtLeast, Relation::Less]),
        };
        self.sum(self.linear(left).minus(self.linear(right)), &need)
    }

    fn pattern(&mut self, template: &Template) -> Lookup {
        let matcher = PatternMatcher::new(template, self.values.len(), !self.is_in_test);
        if self.is_in_test && template.len() == 1 {
            return Lookup::Table(matcher.places.iter().map(|&places| places == 1).collect());
        }
        Lookup::PatternMatcher(place_in(&mut self.tracked.matchers, matcher))
    }

    fn test(&mut self, test: &Condition) -> Formula {
        self.is_in_test = true;
        let formula = self.condition(test);
        self.is_in_test = false;
        formula
    }

    fn test_number(&mut self, test: Formula) -> usize {
        place_in(&mut self.tracked.tests, test)
    }

    fn linear<'a>(&self, number: &'a Number) -> Linear<'a> {
        Linear::of(number, self.question.fixed_length())
    }

    fn number(&mut self, number: &Number, need: &Need) -> Formula {
        self.sum(self.linear(number), need)
    }

    fn sum(&mut self, Linear { constant, sums, others }: Linear, need: &Need) -> Formula {
        let counters = self.merge(&sums);
        let is_alone = counters.len() + others.len() == 1;
        let (mut factors, mut terms) = (Vec::new(), Vec::new());
        for Merged { factor, increments, meaning } in counters {
            let tracker = if increments.never_fall() { Tracker::RisingSum } else { Tracker::Sum };
            let need = need.of_term(&constant, &factor, is_alone);
            terms.push(Formula::Read(Lookup::Register(self.register(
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
    fn measure(&mut self, measure: &Measure, need: &Need) -> Lookup {
        let (record, alone) =
            (need.of_record(), |measure: &Measure| vec![(Fraction::one(), measure.clone())]);
        let symbol_counts = &mut self.tracked.symbol_counts;
        let (top, lookup) = match measure {
            Measure::Draw(draw) => return Lookup::Draw(*draw),
            Measure::Different => (&mut symbol_counts.different, Lookup::Different),
            Measure::Most => (&mut symbol_counts.most, Lookup::Most),
            Measure::Fewest => (&mut symbol_counts.fewest, Lookup::Fewest),
            Measure::Run(test) => return Lookup::Register(self.run(test.as_deref(), need)),
            Measure::Longest(test) => {
                let tracker = Tracker::Longest(self.run(test.as_deref(), &record));
                return Lookup::Register(self.register(tracker, alone(measure), &record));
            }
            Measure::Highest => {
                return Lookup::Register(self.register(Tracker::Highest, alone(measure), &record));
            }
            Measure::Lowest => {
                return Lookup::Register(self.register(Tracker::Lowest, alone(measure), &record));
            }
            Measure::Flips | Measure::Total | Measure::Count(_) => {
                unreachable!("a linear form takes out the running sums")
            }
        };
        *top = Some(record.refine(Resolution::NONE).top).max(*top);
        lookup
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
        let registers = &mut self.tracked.registers;
        let index =
            registers.iter().position(|known| known.tracker == tracker).unwrap_or_else(|| {
                registers.push(Register { tracker, resolution: Resolution::NONE, meaning });
                registers.len() - 1
            });
        registers[index].resolution = need.refine(registers[index].resolution);
        index
    }

    /// No counter if the sums cancel, and one for each if their factors are too unlike to merge.
    fn merge(&mut self, sums: &[(Fraction, &Measure)]) -> Vec<Merged> {
        if sums.is_empty() {
            return Vec::new();
        }
        let unit = common_unit(sums.iter().map(|(factor, _)| factor));
        let Some(mut increments) = self.increments(sums, &unit) else {
            return sums.chunks(1).flat_map(|alone| self.merge(alone)).collect();
        };
        let Some(divisor) = normalise(&mut increments) else { return Vec::new() };
        let factor = &unit * &fraction(divisor, 1);
        let meaning = sums.iter().map(|&(ref own, sum)| (own / &factor, sum.clone())).collect();
        vec![Merged { factor, increments, meaning }]
    }

    fn increments(&mut self, sums: &[(Fraction, &Measure)], unit: &Fraction) -> Option<Increments> {
        let mut increments =
            Increments { by_symbol: vec![0; self.values.len()], by_test: Vec::new() };
        for (factor, sum) in sums {
            let times = |amount: i64, multiple: i64| {
                amount
                    .checked_mul(multiple)
                    .filter(|product| product.unsigned_abs() <= LARGEST_INCREMENT)
            };
            let multiple = (factor / unit).numer().to_i64()?;
            let amounts = match sum {
                Measure::Total => self.values.clone(),
                Measure::Count(test) => match self.test(test) {
                    Formula::Read(Lookup::Table(holds)) => {
                        holds.into_iter().map(i64::from).collect()
                    }
                    test => {
                        increments.by_test.push((self.test_number(test), times(1, multiple)?));
                        continue;
                    }
                },
                _ => vec![1; self.values.len()],
            };
            for (increment, amount) in increments.by_symbol.iter_mut().zip(amounts) {
                *increment += times(amount, multiple)?;
            }
        }
        Some(increments)
    }
}

impl AskRules {
    fn reads(&self, draw: Draw) -> bool {
        self.formulas().flat_map(Formula::lookups).any(|lookup| match lookup {
            Lookup::Draw(read) => *read == draw,
            Lookup::Differ(pair) => pair.contains(&draw),
            _ => false,
        })
    }

    fn find_symmetry(&self) -> Symmetry {
        let Tracked { registers, matchers, symbol_counts, keeps_last, keeps_first, .. } =
            &self.tracked;
        let is_pooled = !(symbol_counts.is_taken() || *keeps_last || *keeps_first);
        let mut traits = vec![Vec::new(); self.values.len()];
        let mut note = |of: &dyn Fn(usize) -> i128| {
            traits.iter_mut().enumerate().for_each(|(symbol, own)| own.push(of(symbol)));
        };
        let mut sums: Vec<&Increments> = self.reward.iter().collect();
        for register in registers {
            match &register.tracker {
                Tracker::RisingSum(increments) | Tracker::Sum(increments) => sums.push(increments),
                Tracker::Highest | Tracker::Lowest => {
                    note(&|symbol| register.resolution.clamp(self.values[symbol]).into());
                }
                Tracker::Run(_) | Tracker::Longest(_) => {}
            }
        }
        for sum in sums {
            note(&|symbol| sum.by_symbol[symbol].into());
        }
        for matcher in matchers {
            note(&|symbol| matcher.places[symbol].cast_signed());
        }
        for lookup in self.formulas().flat_map(Formula::lookups) {
            match lookup {
                Lookup::Table(holds) => note(&|symbol| holds[symbol].into()),
                Lookup::Draw(_) => note(&|symbol| self.values[symbol].into()),
                _ => {}
            }
        }
        if !is_pooled {
            note(&|symbol| self.weights[symbol].into());
        }
        Symmetry::new(&traits, is_pooled)
    }
}

/// Where the item stands in the list, to which it is added if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// The most that one term may add on a draw. Ten million draws then still fit a word.
const LARGEST_INCREMENT: u64 = 1 << 31;

/// A counter in lowest terms, which rises if it only goes one way.
pub struct Merged {
    /// What it must be multiplied by to give the sum that was asked for.
    pub factor: Fraction,
    pub increments: Increments,
    pub meaning: Vec<(Fraction, Measure)>,
}

/// The largest number of which all are whole multiples, or 1 if all are 0.
fn common_unit<'a>(factors: impl Iterator<Item = &'a Fraction>) -> Fraction {
    let (numerator, denominator) =
        factors.fold((BigInt::ZERO, BigInt::one()), |(numerator, denominator), factor| {
            (numerator.gcd(factor.numer()), denominator.lcm(factor.denom()))
        });
    fraction(numerator.max(BigInt::one()), denominator)
}

/// Divides the increments by a number, and gives it, unless all are 0.
fn normalise(increments: &mut Increments) -> Option<i64> {
    let leading = *increments.amounts().find(|amount| **amount != 0)?;
    let divisor = increments.amounts().fold(0, |common, amount| amount.gcd(&common));
    increments.amounts().for_each(|amount| *amount /= divisor);
    let mut negated = increments.clone();
    negated.amounts().for_each(|amount| *amount = -*amount);
    if negated.never_fall() || leading < 0 && !increments.never_fall() {
        *increments = negated;
        return Some(-divisor);
    }
    Some(divisor)
}

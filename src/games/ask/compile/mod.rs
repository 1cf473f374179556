//! Finds the least that a question must remember. `docs/mathematics.md` gives the method.

mod linear;
mod need;
mod phrases;
mod sums;

use self::need::Need;
use self::sums::Merged;
use super::rules::{Formula, Increments, Reading, Symmetry, Tracker, Watch};
use super::{Draw, Number, Phrase, Question, Rules, Stop};
use crate::exact::Fraction;

struct Compiler<'a> {
    question: &'a Question,
    values: Vec<i64>,
    watch: Watch,
    is_in_test: bool,
}

impl Question {
    pub fn rules(&self) -> Rules {
        let values = self.supply.values();
        let mut compiler =
            Compiler { question: self, values, watch: Watch::default(), is_in_test: false };
        let [until, given] =
            [&self.until, &self.given].map(|it| it.as_ref().map(|it| compiler.condition(it)));
        let (find, reward) = match &self.find {
            Phrase::Condition(condition) => (compiler.condition(condition), None),
            Phrase::Number(number) => compiler.split_off_reward(number),
        };
        // What is left in a bag tells the time anyway, and the best choice depends on it.
        let has_clock = self.supply.is_bag() || self.stop == Stop::Best;
        let mut rules = Rules {
            watch: compiler.watch,
            symmetry: Symmetry::default(),
            values: compiler.values,
            weights: self.supply.weights(),
            is_bag: self.supply.is_bag(),
            stop: self.stop,
            until,
            given,
            find,
            per_reward: reward.as_ref().map_or_else(Fraction::default, |it| it.factor.clone()),
            reward: reward.map(|reward| reward.increments),
            clock: self.longest_game().filter(|_| has_clock),
            time_limit: self.most_draws.filter(|_| !has_clock),
        };
        rules.watch.keeps_first = rules.reads(Draw::First);
        rules.watch.keeps_last = rules.reads(Draw::Previous)
            || rules.watch.registers.iter().any(|it| it.tracker == Tracker::Run(None));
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
}

impl Rules {
    fn reads(&self, draw: Draw) -> bool {
        self.formulas().flat_map(Formula::readings).any(|reading| match reading {
            Reading::Draw(read) => *read == draw,
            Reading::Differ(pair) => pair.contains(&draw),
            _ => false,
        })
    }

    fn find_symmetry(&self) -> Symmetry {
        let Watch { registers, matchers, symbol_counts, keeps_last, keeps_first, .. } = &self.watch;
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
        for reading in self.formulas().flat_map(Formula::readings) {
            match reading {
                Reading::Table(holds) => note(&|symbol| holds[symbol].into()),
                Reading::Draw(_) => note(&|symbol| self.values[symbol].into()),
                _ => {}
            }
        }
        if !is_pooled {
            note(&|symbol| self.weights[symbol].into());
        }
        Symmetry::new(&traits, is_pooled)
    }
}

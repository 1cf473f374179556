use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::Union;

use crate::chance::{Dice, Source, Symbol};
use crate::exact::fraction;
use crate::lang::ask::{
    Condition, Draw, Measure, Number, Operator, Parity, Phrase, Question, Relation, Stop, Supply,
};
use crate::testing::weighted;

fn bag(contents: &[(&str, u64)]) -> Supply {
    Supply::bag(contents.iter().map(|&(name, count)| (name.to_owned(), count)).collect()).unwrap()
}

fn supplies() -> impl Iterator<Item = Supply> {
    let sources = [
        Source::fair_coin(),
        Source::coin(&fraction(1, 3)).unwrap(),
        Source::dice(Dice::plain(1, 3, 0)).unwrap(),
        Source::dice(Dice::plain(1, 4, 0)).unwrap(),
        Source::dice(Dice::plain(1, 3, -2)).unwrap(),
        Source::dice(Dice::plain(2, 2, 0)).unwrap(),
        weighted(&[1, 1, 1]),
        weighted(&[2, 0, 1, 1]),
    ];
    let bags = [
        bag(&[("R", 2), ("B", 3)]),
        bag(&[("ACE", 1), ("ODD", 2), ("A", 2)]),
        bag(&[("1", 2), ("2", 2), ("10", 2)]),
    ];
    sources.map(Supply::endless).into_iter().chain(bags)
}

#[derive(Clone, Copy)]
struct Grammar {
    symbols: usize,
    has_numbers: bool,
    is_test: bool,
}

impl Grammar {
    fn symbol(self) -> impl Strategy<Value = Symbol> {
        (0..self.symbols).prop_map(Symbol::new)
    }

    fn draw() -> impl Strategy<Value = Number> {
        select(vec![Draw::Last, Draw::Previous, Draw::First])
            .prop_map(|draw| Measure::Draw(draw).into())
    }

    fn constant() -> impl Strategy<Value = Number> {
        prop_oneof![5 => (0..5).prop_map(|count| fraction(count, 1)), 1 => (-4..8).prop_map(|count| fraction(count, 2))]
            .prop_map(Number::Constant)
    }

    fn measure(self) -> BoxedStrategy<Number> {
        let mut kinds = Vec::new();
        if self.has_numbers {
            kinds.push(Self::draw().boxed());
        }
        if !self.is_test {
            let mut plain =
                vec![Measure::Flips, Measure::Different, Measure::Most, Measure::Fewest];
            if self.has_numbers {
                plain.extend([Measure::Total, Measure::Total, Measure::Highest, Measure::Lowest]);
            }
            let test = || Self { is_test: true, ..self }.condition(1).prop_map(Box::new);
            let run = || prop::option::of(test());
            kinds.extend([
                select(plain.clone()).prop_map(Number::from).boxed(),
                select(plain).prop_map(Number::from).boxed(),
                self.symbol().prop_map(|symbol| Measure::count_of(symbol).into()).boxed(),
                test().prop_map(|test| Measure::Count(test).into()).boxed(),
                prop_oneof![run().prop_map(Measure::Run), run().prop_map(Measure::Longest)]
                    .prop_map(Number::from)
                    .boxed(),
            ]);
        }
        if kinds.is_empty() { Self::constant().boxed() } else { Union::new(kinds).boxed() }
    }

    fn number(self, depth: u32) -> BoxedStrategy<Number> {
        use Operator::{Add, Divide, Max, Min, Modulo, Multiply, Subtract};
        if depth == 0 {
            return self.measure();
        }
        let inner = self.number(depth - 1);
        let operator = select(vec![Add, Subtract, Subtract, Multiply, Divide, Modulo, Min, Max]);
        let either = || prop_oneof![inner.clone(), Self::constant()];
        let negative = |number| match number {
            Number::Constant(value) => Number::Constant(-value),
            other => Number::Negative(Box::new(other)),
        };
        prop_oneof![
            4 => self.measure(),
            4 => (inner.clone(), operator.clone(), either()).prop_map(|(a, by, b)| a.binary(by, b)),
            1 => (Self::constant(), operator, inner.clone()).prop_map(|(a, by, b)| a.binary(by, b)),
            1 => inner.clone().prop_map(negative),
            1 => inner.clone().prop_map(|number| Number::Abs(Box::new(number))),
            1 => (self.condition(depth - 1), either(), either())
                .prop_map(|(condition, a, b)| Number::If(Box::new(condition), Box::new([a, b]))),
        ]
        .boxed()
    }

    fn condition(self, depth: u32) -> BoxedStrategy<Condition> {
        use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let (number, relation) =
            (self.number(depth), select(vec![Equal, Unequal, Less, AtMost, Greater, AtLeast]));
        let name = if self.has_numbers {
            Self::constant().boxed()
        } else {
            self.symbol().prop_map(Number::Name).boxed()
        };
        let end = || Self::constant().prop_map(|end| end.fixed_value().unwrap());
        let simple = prop_oneof![
            3 => vec(prop::option::weighted(0.85, self.symbol()), 1..=3).prop_map(Condition::Pattern),
            6 => (number.clone(), relation.clone(), Self::constant()).prop_map(|(a, is, b)| a.is(is, b)),
            1 => (number.clone(), relation, number.clone()).prop_map(|(a, is, b)| a.is(is, b)),
            2 => (Self::draw(), select(vec![Equal, Unequal]), prop_oneof![Self::draw(), name.clone()])
                .prop_map(|(a, is, b)| a.is(is, b)),
            1 => (Self::draw(), vec(name, 1..3)).prop_map(|(a, set)| Condition::Among(Box::new(a), set)),
            2 => (number.clone(), select(vec![Parity::Odd, Parity::Even]))
                .prop_map(|(a, parity)| Condition::Parity(Box::new(a), parity)),
            1 => (number.clone(), end(), end()).prop_map(|(a, one, other)| {
                Condition::Between(Box::new(a), Box::new([one.clone().min(other.clone()), one.max(other)]))
            }),
            1 => (number, vec(Self::constant(), 1..3)).prop_map(|(a, set)| Condition::Among(Box::new(a), set)),
        ];
        if depth == 0 {
            return simple.boxed();
        }
        let inner = self.condition(depth - 1);
        prop_oneof![
            6 => simple,
            1 => inner.clone().prop_map(|inner| Condition::Not(Box::new(inner))),
            1 => vec(inner.clone(), 2..=3).prop_map(Condition::All),
            1 => vec(inner, 2..=3).prop_map(Condition::Any),
        ]
        .boxed()
    }
}

/// Its games have at most five draws.
pub fn any_question() -> impl Strategy<Value = Question> {
    // A grammar is slow to build, so each is built once and not for every case.
    Union::new(supplies().map(|supply| {
        let has_numbers = supply.numbers().is_some();
        let grammar = Grammar { symbols: supply.source().size(), has_numbers, is_test: false };
        let (condition, number) = (grammar.condition(2), grammar.number(2));
        let find = prop_oneof![
            number.prop_map(Phrase::Number),
            condition.clone().prop_map(Phrase::Condition)
        ];
        let (until, given) = (
            prop::option::weighted(0.6, condition.clone()),
            prop::option::weighted(0.3, condition),
        );
        (until, 1..=5usize, find, given, prop::bool::weighted(0.3)).prop_map(
            move |(until, draws, find, given, is_best)| Question {
                supply: supply.clone(),
                until,
                most_draws: Some(draws),
                find,
                given: given.filter(|_| !is_best),
                stop: if is_best { Stop::Best } else { Stop::Rule },
            },
        )
    }))
}

//! The symbols of a supply as the rules write them: one, a pattern, all of them, and a draw.

use super::code::Code;
use crate::chance::{Die, Pool, SourceKind, Symbol};
use crate::exact::fraction;
use crate::lang::amount::Operator;
use crate::lang::ask::{Supply, Template};

pub struct Symbols<'a> {
    supply: &'a Supply,
    numbers: Option<Vec<i64>>,
}

impl<'a> Symbols<'a> {
    pub fn of(supply: &'a Supply) -> Self {
        Self { supply, numbers: supply.numbers() }
    }

    /// What the list of all the draws is called.
    pub fn plural(&self) -> &'static str {
        match self.supply.source().kind() {
            SourceKind::Coin => "flips",
            SourceKind::Dice(_) => "rolls",
            SourceKind::Letters | SourceKind::Digits | SourceKind::Custom => "draws",
        }
    }

    pub fn one(&self, symbol: Symbol) -> Code {
        match &self.numbers {
            Some(numbers) => Code::number(&fraction(numbers[symbol.index()], 1)),
            None => Code::text(self.supply.source().name(symbol)),
        }
    }

    pub fn pattern(&self, template: &Template) -> Code {
        let name = |symbol: &Option<Symbol>| symbol.map_or("?", |it| self.supply.source().name(it));
        let is_letter = |name: &str| name.chars().count() == 1;
        if self.numbers.is_none() && template.iter().map(name).all(is_letter) {
            return Code::text(&template.iter().map(name).collect::<String>());
        }
        let item = |symbol: &Option<Symbol>| symbol.map_or(Code::text("?"), |it| self.one(it));
        Code::list(template.iter().map(item))
    }

    /// Each symbol once, even one that cannot come up.
    pub fn each(&self) -> Code {
        self.list(&self.supply.source().symbols().collect::<Vec<_>>())
    }

    /// Each symbol, as many times as its weight.
    pub fn weighted(&self) -> Code {
        let weights = self.supply.weights();
        let symbols: Vec<Symbol> = self.supply.source().symbols().collect();
        let weight = |symbol: &Symbol| weights[symbol.index()];
        // Copies of a list are written out in full, so only a bag is sure to have room for them.
        let go_together = |one: &Symbol, other: &Symbol| {
            weight(one) == weight(other) && (weight(one) == 1 || self.supply.is_bag())
        };
        let part = |alike: &[Symbol]| match (alike, weight(&alike[0])) {
            (_, 1) => self.list(alike),
            ([only], copies) => self.one(*only).copies(copies),
            (_, copies) => self.list(alike).copies(copies),
        };
        sum(&symbols.chunk_by(go_together).map(part).collect::<Vec<_>>())
    }

    /// One draw, as a single throw.
    pub fn throw(&self) -> String {
        let source = self.supply.source();
        match source.kind() {
            _ if self.supply.is_bag() => "draw from bag".to_owned(),
            SourceKind::Coin if source.is_fair_coin() => "coin".to_owned(),
            SourceKind::Coin => format!("coin({})", source.chance(Symbol::HEADS)),
            SourceKind::Dice(dice)
                if let Some(Pool { count, die: Die::Numbered(sides), keep: None }) =
                    dice.lone_pool() =>
            {
                if *count == 1 {
                    format!("d{sides}")
                } else {
                    format!("{count}d{sides}")
                }
            }
            _ => format!("pick({})", self.weighted()),
        }
    }

    fn list(&self, symbols: &[Symbol]) -> Code {
        let rises_by_one = |numbers: &Vec<i64>| {
            symbols.windows(2).all(|pair| numbers[pair[0].index()] + 1 == numbers[pair[1].index()])
        };
        match symbols {
            [low, _, .., high] if self.numbers.as_ref().is_some_and(rises_by_one) => {
                Code::range(&self.one(*low), &self.one(*high))
            }
            _ => Code::list(symbols.iter().map(|&symbol| self.one(symbol))),
        }
    }
}

/// Many lists are joined half by half, which keeps the expression shallow and its work small.
fn sum(lists: &[Code]) -> Code {
    const LONGEST_CHAIN: usize = 16;
    if lists.len() > LONGEST_CHAIN {
        let (left, right) = lists.split_at(lists.len() / 2);
        return sum(left).apply(Operator::Add, &sum(right));
    }
    let joined = lists.iter().cloned().reduce(|sum, list| sum.apply(Operator::Add, &list));
    joined.unwrap_or_else(|| Code::list([]))
}

//! The symbols of a supply as the rules write them: one, a pattern, all of them, and a draw.

use super::code::Code;
use crate::chance::{Pool, SourceKind, Symbol};
use crate::lang::amount::Operator;
use crate::lang::ask::{Supply, Template};
use crate::lang::datum::Datum;

/// What the rules call each symbol: its number if all are whole numbers, or else its name.
pub fn faces(supply: &Supply) -> Vec<Datum> {
    let source = supply.source();
    match supply.numbers() {
        Some(numbers) => numbers.into_iter().map(Datum::whole).collect(),
        None => source.symbols().map(|symbol| Datum::text(source.name(symbol))).collect(),
    }
}

pub struct Symbols<'a> {
    supply: &'a Supply,
    faces: Vec<Datum>,
}

impl<'a> Symbols<'a> {
    pub fn of(supply: &'a Supply) -> Self {
        Self { supply, faces: faces(supply) }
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
        Code::constant(&self.faces[symbol.index()])
    }

    /// A text where each symbol is one letter, or else a list.
    pub fn pattern(&self, template: &Template) -> Code {
        let item = |symbol: &Option<Symbol>| match symbol {
            Some(symbol) => self.faces[symbol.index()].clone(),
            None => Datum::text("?"),
        };
        let letter = |item: Datum| match item {
            Datum::Text(text) if text.chars().count() == 1 => text.chars().next(),
            _ => None,
        };
        let items = template.iter().map(item);
        Code::constant(&match items.clone().map(letter).collect::<Option<String>>() {
            Some(letters) => Datum::text(&letters),
            None => Datum::List(items.collect()),
        })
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
                if let Some((count, sides)) = dice.lone_pool().and_then(Pool::plain) =>
            {
                if count == 1 { format!("d{sides}") } else { format!("{count}d{sides}") }
            }
            _ => format!("pick({})", self.weighted()),
        }
    }

    fn list(&self, symbols: &[Symbol]) -> Code {
        let number = |symbol: Symbol| self.faces[symbol.index()].as_whole();
        let rises_by_one = |pair: &[Symbol]| {
            number(pair[0]).is_some_and(|lower| number(pair[1]) == Some(lower + 1))
        };
        match symbols {
            [low, _, .., high] if symbols.windows(2).all(rises_by_one) => {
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

use serde::{Deserialize, Serialize};

use crate::chance::{Dice, Source, SourceError, SourceKind, Symbol};

/// What is drawn from: a source that never runs out, or a bag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Supply {
    source: Source,
    /// How many there are of each symbol, where draws are not put back.
    bag: Option<Vec<u64>>,
    /// Whether the symbols are one aspect of playing cards, such as their suits.
    is_deck: bool,
}

impl Supply {
    pub const MOST_SYMBOLS: usize = 1_000;
    /// Totals of larger numbers might not fit a word.
    const LARGEST_NUMBER: i64 = 1_000_000_000;

    pub fn endless(source: Source) -> Self {
        Self { source, bag: None, is_deck: false }
    }

    /// The names must differ.
    pub fn bag(contents: Vec<(String, u64)>) -> Result<Self, SourceError> {
        let counts = contents.iter().map(|&(_, count)| count).collect();
        Ok(Self { source: Source::custom(contents)?, bag: Some(counts), is_deck: false })
    }

    pub fn into_deck(self) -> Self {
        Self { is_deck: true, ..self }
    }

    pub fn is_deck(&self) -> bool {
        self.is_deck
    }

    /// The symbols, with their chances on the first draw.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The dice, if each symbol is the total of more than one.
    pub fn several_dice(&self) -> Option<&Dice> {
        match self.source.kind() {
            SourceKind::Dice(dice) if dice.count() > 1 => Some(dice),
            _ => None,
        }
    }

    pub fn bag_size(&self) -> Option<usize> {
        self.bag.as_ref().map(|counts| counts.iter().sum::<u64>() as usize)
    }

    pub fn is_bag(&self) -> bool {
        self.bag.is_some()
    }

    /// Each symbol's weight, which in a bag is its count.
    pub fn weights(&self) -> Vec<u64> {
        let of_source = || self.source.symbols().map(|symbol| self.source.weight(symbol)).collect();
        self.bag.clone().unwrap_or_else(of_source)
    }

    /// The weights after these draws, or the place of the first draw that is not possible.
    pub fn weights_after(&self, draws: &[Symbol]) -> Result<Vec<u64>, usize> {
        let mut weights = self.weights();
        for (place, symbol) in draws.iter().enumerate() {
            let weight = &mut weights[symbol.index()];
            if *weight == 0 {
                return Err(place);
            }
            if self.is_bag() {
                *weight -= 1;
            }
        }
        Ok(weights)
    }

    /// Each symbol as a number, if all are whole numbers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        let number = |name: &str| {
            let is_plain =
                |number: &i64| number.abs() <= Self::LARGEST_NUMBER && number.to_string() == name;
            name.parse().ok().filter(is_plain)
        };
        self.source.symbols().map(|symbol| number(self.source.name(symbol))).collect()
    }

    /// What stands for each symbol in a comparison: its number, or else its place.
    pub fn values(&self) -> Vec<i64> {
        self.numbers().unwrap_or_else(|| (0..).take(self.source.size()).collect())
    }
}

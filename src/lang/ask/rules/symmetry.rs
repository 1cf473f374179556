//! Symbols that the question treats alike.

use super::Memory;
use crate::chance::Symbol;

#[derive(Clone, Debug, Default)]
pub struct Symmetry {
    /// Each symbol is in one.
    classes: Vec<Vec<Symbol>>,
    class_of: Vec<usize>,
    /// Whether the first symbol of a class can stand for them all. If not, they are equally likely,
    /// and the question can see that two of them differ, but not which is which.
    is_pooled: bool,
}

impl Symmetry {
    /// Each symbol's `traits` are all that the question can see of it.
    pub fn new(traits: &[Vec<i128>], is_pooled: bool) -> Self {
        let mut symmetry = Self { is_pooled, ..Self::default() };
        for (index, own) in traits.iter().enumerate() {
            let classes = &mut symmetry.classes;
            let known = classes.iter().position(|class| traits[class[0].index()] == *own);
            let class = known.unwrap_or(classes.len());
            classes.resize(classes.len().max(class + 1), Vec::new());
            classes[class].push(Symbol::new(index));
            symmetry.class_of.push(class);
        }
        symmetry
    }

    pub fn classes(&self) -> usize {
        self.classes.len()
    }

    pub fn class_of(&self, symbol: Symbol) -> &[Symbol] {
        &self.classes[self.class_of[symbol.index()]]
    }

    /// Whether some symbols are told apart only by their past.
    pub fn sorts(&self) -> bool {
        !self.is_pooled && self.classes.len() < self.class_of.len()
    }

    pub fn stand_in(&self, symbol: Symbol) -> Symbol {
        if self.is_pooled { self.class_of(symbol)[0] } else { symbol }
    }

    /// Gives each symbol's weight to its stand-in.
    pub fn pool(&self, weights: &[u64]) -> Vec<u64> {
        let mut pooled = vec![0; weights.len()];
        for (index, weight) in weights.iter().enumerate() {
            pooled[self.stand_in(Symbol::new(index)).index()] += weight;
        }
        pooled
    }

    /// Renames the symbols of each class in the order of their pasts, so that memories which
    /// differ only in names become one.
    pub fn sort(&self, memory: &mut Memory) {
        if !self.sorts() {
            return;
        }
        for class in self.classes.iter().filter(|class| class.len() > 1) {
            // They were in order before the latest draw, so nearly all go at the end.
            let mut pasts: Vec<Past> = Vec::with_capacity(class.len());
            for past in class.iter().map(|&symbol| Past::of(symbol, memory)) {
                let place = pasts.iter().rposition(|earlier| *earlier >= past);
                pasts.insert(place.map_or(0, |place| place + 1), past);
            }
            for (&symbol, past) in class.iter().zip(pasts) {
                past.give_to(symbol, memory);
            }
        }
    }

    /// A symbol for each different draw from a sorted memory, with the weight of all like it.
    pub fn draws(&self, memory: &Memory, weights: &[u64]) -> Vec<(Symbol, u64)> {
        let mut draws = Vec::new();
        for class in &self.classes {
            let are_alike = |&a: &Symbol, &b: &Symbol| {
                self.is_pooled || Past::of(a, memory) == Past::of(b, memory)
            };
            for alike in class.chunk_by(are_alike) {
                let weight = alike.iter().map(|symbol| weights[symbol.index()]).sum();
                if weight > 0 {
                    draws.push((alike[0], weight));
                }
            }
        }
        draws
    }
}

/// All that a memory holds of one symbol.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Past {
    is_first: bool,
    is_last: bool,
    count: u32,
    left: u64,
}

impl Past {
    fn of(symbol: Symbol, memory: &Memory) -> Self {
        Self {
            is_first: memory.first == Some(symbol),
            is_last: memory.last == Some(symbol),
            count: memory.counts.get(symbol.index()).copied().unwrap_or(0),
            left: memory.left.get(symbol.index()).copied().unwrap_or(0),
        }
    }

    fn give_to(self, symbol: Symbol, memory: &mut Memory) {
        if self.is_first {
            memory.first = Some(symbol);
        }
        if self.is_last {
            memory.last = Some(symbol);
        }
        if let Some(count) = memory.counts.get_mut(symbol.index()) {
            *count = self.count;
        }
        if let Some(left) = memory.left.get_mut(symbol.index()) {
            *left = self.left;
        }
    }
}

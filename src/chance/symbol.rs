use serde::{Deserialize, Serialize};

/// One of the things that a source can show, by its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Symbol(u16);

impl Symbol {
    pub const HEADS: Self = Self(0);
    pub const TAILS: Self = Self(1);
    pub const RED: Self = Self(0);

    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

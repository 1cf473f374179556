use std::ops::BitOr;

/// A set of patterns, by their places in a list: those that a flip has just completed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Matches(u8);

impl Matches {
    /// The most patterns that a set, and so a game, can hold.
    pub const CAPACITY: usize = u8::BITS as usize;
    pub const NONE: Self = Self(0);

    pub fn only(pattern: usize) -> Self {
        Self(1 << pattern)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, pattern: usize) -> bool {
        self.0 >> pattern & 1 == 1
    }

    /// The pattern that matched, if exactly one did.
    pub fn sole(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as usize)
    }

    pub fn patterns(self) -> impl Iterator<Item = usize> {
        (0..Self::CAPACITY).filter(move |&pattern| self.contains(pattern))
    }
}

impl BitOr for Matches {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

//! What can be said of a race at a glance, however large it is.

use super::{Coins, Ending, Race, Ties};
use crate::engine::Target;

/// Something about the patterns that explains a surprising answer. Players count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    /// The pattern has a symbol that never comes up.
    Impossible { player: usize },
    /// `first` is the earliest player with the same pattern as `second`.
    Equal { first: usize, second: usize },
    /// On a shared stream, `inner` is only the end of `outer`, so `outer` never finishes alone.
    Suffix { inner: usize, outer: usize },
    /// On a shared stream, `inner` stands before the end of `outer`, so it always finishes sooner.
    Inside { inner: usize, outer: usize },
}

impl Race {
    /// An impossible pattern is reported as that alone.
    pub fn oddities(&self) -> Vec<Oddity> {
        let mut oddities = Vec::new();
        for (player, pattern) in self.patterns.iter().enumerate() {
            if !pattern.is_possible(&self.source) {
                oddities.push(Oddity::Impossible { player });
            } else if let Some(first) = self.patterns[..player].iter().position(|p| p == pattern) {
                oddities.push(Oddity::Equal { first, second: player });
            } else if self.coins == Coins::Shared {
                oddities.extend((0..self.players()).filter_map(|inner| self.within(inner, player)));
            }
        }
        oddities
    }

    fn within(&self, inner: usize, outer: usize) -> Option<Oddity> {
        let (short, long) = (&self.patterns[inner][..], &self.patterns[outer][..]);
        let start = long.windows(short.len()).position(|window| window == short)?;
        if start + short.len() < long.len() {
            Some(Oddity::Inside { inner, outer })
        } else {
            (start > 0).then_some(Oddity::Suffix { inner, outer })
        }
    }

    /// Whether two players can finish on the same flip of a game, so that the tie rule matters.
    pub fn can_tie(&self) -> bool {
        match self.coins {
            Coins::Shared => self.can_tie_on_one_stream(),
            Coins::Own => self.can_tie_on_own_streams(),
            Coins::Turns => false,
        }
    }

    fn can_tie_on_one_stream(&self) -> bool {
        let (drawn, tie) = (Self { ties: Ties::Draw, ..self.clone() }, self.outcome(Ending::Tie));
        drawn.explore().is_ok_and(|explored| {
            explored.graph.each_transition().any(|(_, way)| way.target == Target::Outcome(tie))
        })
    }

    /// A stream can put its pattern off as long as it likes, unless one symbol is certain: then
    /// the shortest patterns finish first.
    fn can_tie_on_own_streams(&self) -> bool {
        let possible = self.patterns.iter().filter(|pattern| pattern.is_possible(&self.source));
        let lengths = possible.map(|pattern| pattern.len());
        let shortest = lengths.clone().min();
        let certain = self.source.total() == 1;
        lengths.filter(|&length| !certain || Some(length) == shortest).count() > 1
    }
}

use crate::chance::{Source, SourceKind};
use crate::exact::{Target, Transition};
use crate::games::race::{Coins, Position, Race};

/// Where heads and tails lead in a race on one shared coin, whatever the coin's bias.
///
/// Its nodes are the outcomes, numbered by [`Race::outcome`], and then the positions in the order
/// that a breadth-first search meets them.
#[derive(Clone, Debug)]
pub struct CoinRace {
    pub(super) players: usize,
    pub(super) longest_pattern: usize,
    pub(super) positions: Vec<Fork>,
}

#[derive(Clone, Debug)]
pub(super) struct Fork {
    /// The nodes that follow heads and tails.
    pub next: [usize; 2],
    /// The earliest position that leads here.
    pub parent: usize,
}

impl CoinRace {
    /// `None` unless the race is on one shared coin.
    pub fn new(race: &Race) -> Option<Self> {
        if race.coins != Coins::Shared || *race.source.kind() != SourceKind::Coin {
            return None;
        }
        // On a fair coin, both sides lead somewhere.
        let fair = Race { source: Source::fair_coin(), ..race.clone() };
        let chain = fair.explore(Position::START).ok()?.chain;
        let node = |way: &Transition| match way.target {
            Target::Outcome(outcome) => outcome,
            Target::State(state) => chain.outcomes + state,
        };
        let position = |(state, ways): (usize, &Vec<Transition>)| {
            let mut ways_in =
                chain.each_transition().filter(|(_, way)| way.target == Target::State(state));
            let parent = ways_in.next().filter(|_| state > 0).map_or(0, |(parent, _)| parent);
            Fork { next: [node(&ways[0]), node(&ways[ways.len() - 1])], parent }
        };
        Some(Self {
            players: race.players(),
            longest_pattern: race.patterns.iter().map(|pattern| pattern.len()).max()?,
            positions: chain.transitions.iter().enumerate().map(position).collect(),
        })
    }

    /// The node of the first position, after one for each player and one for a tie.
    pub(super) fn start(&self) -> usize {
        self.players + 1
    }
}

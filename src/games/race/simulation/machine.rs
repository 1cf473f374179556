//! A race as a finite automaton over fair bits.

use std::array;

use num_bigint::BigUint;
use rand::RngExt;

use crate::chance::{Generator, Symbol};
use crate::engine::{Explorer, Game, Step, Target, Transition};
use crate::exact::Budget;
use crate::games::race::{Flip, Race, RacePosition, Referee};
use crate::pattern::{AutomatonStep, Matches};

/// What one bit does.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub next: usize,
    /// How the game ended, if it did. The next state is then the start of another.
    pub outcome: Option<usize>,
}

/// An endless series of games, as a finite automaton over fair bits.
#[derive(Clone, Debug)]
pub struct Machine {
    jumps: Vec<[Jump; 2]>,
    outcomes: usize,
}

impl Machine {
    pub const START: usize = 0;
    /// As many as can be explored in a few milliseconds.
    pub const MOST_STATES: usize = 1 << 13;

    /// The machine for a race, unless it needs more than [`Self::MOST_STATES`].
    pub fn new(race: &Race) -> Option<Self> {
        let bitwise =
            Bitwise { race, referee: Referee::new(race), sampler: KnuthYaoTree::new(race) };
        let explorer = Explorer::new(&bitwise, bitwise.start()).most_states(Self::MOST_STATES);
        let graph = explorer.explore(&mut Budget::unlimited()).ok()?.graph;
        let jump = |way: Transition| match way.target {
            Target::State(next) => Jump { next, outcome: None },
            Target::Outcome(outcome) => Jump { next: Self::START, outcome: Some(outcome) },
        };
        // Bits that do the same share a transition.
        let jumps = (0..graph.states()).map(|state| {
            let mut jumps = graph.transitions(state).map(jump);
            let on_zero = jumps.next()?;
            Some([on_zero, jumps.next().unwrap_or(on_zero)])
        });
        Some(Self { jumps: jumps.collect::<Option<_>>()?, outcomes: graph.outcomes() })
    }

    /// For each state, what a 0 and a 1 do.
    pub fn jumps(&self) -> &[[Jump; 2]] {
        &self.jumps
    }

    pub fn outcomes(&self) -> usize {
        self.outcomes
    }
}

/// A race whose flips are drawn one fair bit at a time.
struct Bitwise<'a> {
    race: &'a Race,
    referee: Referee<'a>,
    sampler: KnuthYaoTree,
}

/// A game between two bits, which may be in the middle of a flip.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MidFlip {
    /// The lane whose symbol is being drawn, and how far that draw has come.
    lane: usize,
    node: TreeNode,
    /// The steps that earlier lanes took on this flip, and where the others stand.
    steps: [AutomatonStep; Matches::CAPACITY],
}

impl MidFlip {
    fn at(position: RacePosition) -> Self {
        let steps = array::from_fn(|lane| AutomatonStep {
            next: position.lane(lane),
            matches: Matches::NONE,
        });
        Self { lane: 0, node: TreeNode::ROOT, steps }
    }
}

impl Game for Bitwise<'_> {
    type State = MidFlip;
    type Label = bool;
    type Outcome = usize;

    fn start(&self) -> MidFlip {
        MidFlip::at(RacePosition::START)
    }

    fn outcomes(&self) -> Vec<usize> {
        self.referee.outcomes()
    }

    fn moves(&self, _: &MidFlip) -> impl Iterator<Item = (bool, BigUint)> {
        [false, true].into_iter().map(|bit| (bit, 1u32.into()))
    }

    fn draw(&self, _: &MidFlip, generator: &mut Generator) -> bool {
        generator.random()
    }

    fn play(
        &self,
        &MidFlip { lane, node, mut steps }: &MidFlip,
        bit: bool,
    ) -> Step<MidFlip, usize> {
        let lanes = self.referee.lanes();
        let next = match self.sampler.branch(node, bit) {
            TreeBranch::Undecided(node) => Target::State(MidFlip { lane, node, steps }),
            TreeBranch::Shows(symbol) => {
                steps[lane] = lanes[lane].step(steps[lane].next, symbol);
                match (lane + 1 == lanes.len())
                    .then(|| self.referee.judge(steps[..=lane].iter().copied()))
                {
                    None => Target::State(MidFlip { lane: lane + 1, node: TreeNode::ROOT, steps }),
                    Some(Flip::Continues(position)) => Target::State(MidFlip::at(position)),
                    Some(Flip::Ends(ending)) => Target::Outcome(self.race.outcome(ending)),
                }
            }
        };
        Step { next, reward: 0 }
    }
}

/// A place in a [`KnuthYaoTree`]'s tree: the bits read so far towards one flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TreeNode(usize);

impl TreeNode {
    pub const ROOT: Self = Self(0);
}

/// Where one more bit leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeBranch {
    Undecided(TreeNode),
    Shows(Symbol),
}

/// Turns fair bits into flips with exactly a source's chances: one bit for a fair coin, and about
/// two for any other.
///
/// A power of two of tickets is shared out in proportion to the weights, and the few left over
/// mean "draw again". Each binary digit of a share is then a leaf of Knuth and Yao's tree.
#[derive(Clone, Debug)]
pub struct KnuthYaoTree {
    /// Two for each node.
    branches: Vec<TreeBranch>,
}

impl KnuthYaoTree {
    /// Levels beyond those that the total weight needs. They keep redraws under one in four.
    const SPARE_LEVELS: u32 = 2;

    pub fn new(race: &Race) -> Self {
        let total = race.source.total();
        let levels = total.next_power_of_two().ilog2() + Self::SPARE_LEVELS;
        let tickets = 1 << levels;
        let mut shares: Vec<(TreeBranch, u64)> = distinct_symbols(race)
            .into_iter()
            .map(|(symbol, weight)| (TreeBranch::Shows(symbol), tickets / total * weight))
            .chain([(TreeBranch::Undecided(TreeNode::ROOT), tickets % total)])
            .collect();

        let mut branches = Vec::new();
        let mut nodes = 1;
        for level in 1..=levels {
            let (level_end, leaf_tickets) = (2 * nodes, tickets >> level);
            for (leaf, share) in &mut shares {
                while *share >= leaf_tickets {
                    *share -= leaf_tickets;
                    branches.push(*leaf);
                }
            }
            while branches.len() < level_end {
                branches.push(TreeBranch::Undecided(TreeNode(nodes)));
                nodes += 1;
            }
        }
        Self { branches }
    }

    pub fn branch(&self, node: TreeNode, bit: bool) -> TreeBranch {
        self.branches[2 * node.0 + usize::from(bit)]
    }
}

/// The symbols and their weights. Those in nobody's pattern all act alike, so one stands for them.
fn distinct_symbols(race: &Race) -> Vec<(Symbol, u64)> {
    let (mut wanted, unwanted): (Vec<_>, Vec<_>) = (race.source.symbols())
        .map(|symbol| (symbol, race.source.weight(symbol)))
        .partition(|(symbol, _)| race.patterns.iter().any(|pattern| pattern.contains(symbol)));
    wanted.extend(unwanted.into_iter().reduce(|(first, sum), (_, weight)| (first, sum + weight)));
    wanted
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::chance::Source;
    use crate::games::race::{Coins, Ties};
    use crate::testing::{any_pattern, seeded, weighted};

    impl KnuthYaoTree {
        /// Reads bits until they show a symbol.
        pub fn draw(&self, bits: &mut impl Iterator<Item = bool>) -> Symbol {
            let mut node = TreeNode::ROOT;
            loop {
                match self.branch(node, bits.next().unwrap()) {
                    TreeBranch::Undecided(next) => node = next,
                    TreeBranch::Shows(symbol) => return symbol,
                }
            }
        }

        /// How many of the `tickets` that reach `node` show `symbol` without a redraw.
        fn share(&self, symbol: Symbol, node: TreeNode, tickets: u128) -> u128 {
            let half = |bit| match self.branch(node, bit) {
                TreeBranch::Undecided(TreeNode::ROOT) => 0,
                TreeBranch::Undecided(next) => self.share(symbol, next, tickets / 2),
                TreeBranch::Shows(shown) => u128::from(shown == symbol) * tickets / 2,
            };
            half(false) + half(true)
        }
    }

    fn lone_player() -> impl Strategy<Value = Race> {
        vec(prop_oneof![0..4u64, 0..100_000_000u64, 0..=Source::HEAVIEST / 10], 1..=10)
            .prop_filter("something must come up", |weights| weights.iter().any(|&w| w > 0))
            .prop_map(|weights| weighted(&weights))
            .prop_flat_map(|source| (any_pattern(&source, 8), Just(source)))
            .prop_map(|(pattern, source)| Race {
                patterns: vec![pattern],
                source,
                coins: Coins::Shared,
                ties: Ties::Draw,
            })
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn wanted_symbols_have_exactly_their_chances(race in lone_player()) {
            let (sampler, source) = (KnuthYaoTree::new(&race), &race.source);
            let share = |symbol| sampler.share(symbol, TreeNode::ROOT, 1 << 64);
            let shown: u128 = source.symbols().map(share).sum();
            prop_assert!(shown > 3 << 62, "too many redraws");
            for &symbol in race.patterns[0].iter() {
                let (weight, total) = (source.weight(symbol), source.total());
                prop_assert_eq!(share(symbol) * u128::from(total), shown * u128::from(weight));
            }
        }
    }
}

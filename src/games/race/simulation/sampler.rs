use crate::chance::Symbol;
use crate::games::race::Race;

/// A place in a [`Sampler`]'s tree: the bits read so far towards one flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(usize);

impl Node {
    pub const ROOT: Self = Self(0);
}

/// Where one more bit leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    Undecided(Node),
    Shows(Symbol),
}

/// Turns fair bits into flips with exactly a source's chances: one bit for a fair coin, and about
/// two for any other.
///
/// A power of two of tickets is shared out in proportion to the weights, and the few left over
/// mean "draw again". Each binary digit of a share is then a leaf of Knuth and Yao's tree.
#[derive(Clone, Debug)]
pub struct Sampler {
    /// Two for each node.
    branches: Vec<Branch>,
}

impl Sampler {
    /// Levels beyond those that the total weight needs. They keep redraws under one in four.
    const SPARE_LEVELS: u32 = 2;

    pub fn new(race: &Race) -> Self {
        let total = race.source.total();
        let levels = total.next_power_of_two().ilog2() + Self::SPARE_LEVELS;
        let tickets = 1 << levels;
        let mut shares: Vec<(Branch, u64)> = distinct_symbols(race)
            .into_iter()
            .map(|(symbol, weight)| (Branch::Shows(symbol), tickets / total * weight))
            .chain([(Branch::Undecided(Node::ROOT), tickets % total)])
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
                branches.push(Branch::Undecided(Node(nodes)));
                nodes += 1;
            }
        }
        Self { branches }
    }

    pub fn branch(&self, node: Node, bit: bool) -> Branch {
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

    impl Sampler {
        /// Reads bits until they show a symbol.
        pub fn draw(&self, bits: &mut impl Iterator<Item = bool>) -> Symbol {
            let mut node = Node::ROOT;
            loop {
                match self.branch(node, bits.next().unwrap()) {
                    Branch::Undecided(next) => node = next,
                    Branch::Shows(symbol) => return symbol,
                }
            }
        }

        /// How many of the `tickets` that reach `node` show `symbol` without a redraw.
        fn share(&self, symbol: Symbol, node: Node, tickets: u128) -> u128 {
            let half = |bit| match self.branch(node, bit) {
                Branch::Undecided(Node::ROOT) => 0,
                Branch::Undecided(next) => self.share(symbol, next, tickets / 2),
                Branch::Shows(shown) => u128::from(shown == symbol) * tickets / 2,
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
            let (sampler, source) = (Sampler::new(&race), &race.source);
            let share = |symbol| sampler.share(symbol, Node::ROOT, 1 << 64);
            let shown: u128 = source.symbols().map(share).sum();
            prop_assert!(shown > 3 << 62, "too many redraws");
            for &symbol in race.patterns[0].iter() {
                let (weight, total) = (source.weight(symbol), source.total());
                prop_assert_eq!(share(symbol) * u128::from(total), shown * u128::from(weight));
            }
        }
    }
}

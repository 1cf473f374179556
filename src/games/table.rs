//! Every opening of one length against every reply of another.

use indexmap::IndexMap;
use indexmap::map::Entry;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::race::{Bets, Coins, Matchup, Pairing, Race, RaceTooLarge, Ties};
use crate::chance::Source;
use crate::exact::{Budget, Fraction, Proportion};
use crate::pattern::Pattern;

/// Which matchups to compare. Both lengths are from 1 to [`Pattern::LONGEST`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matchups {
    /// The length of the opener's patterns, in the rows.
    pub length: usize,
    /// The length of the replier's patterns, in the columns.
    pub against: usize,
    pub source: Source,
    pub coins: Coins,
    pub ties: Ties,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum TableTooLarge {
    #[error("{symbols}^{length} patterns a side are more than {limit}")]
    Side { symbols: usize, length: usize, limit: u32 },
    /// Cells × joint states × bits, rounded up, on own coins.
    #[error("a table of {asked} bits is larger than {limit}")]
    Bits { asked: u64, limit: u64 },
    #[error(transparent)]
    Race(#[from] RaceTooLarge),
}

impl Matchups {
    pub const MOST_PATTERNS: u32 = 256;
    /// Enough for the single symbols of any source.
    pub const MOST_PATTERNS_ON_OWN_COINS: u32 = 100;
    /// Enough for patterns of 6 on any coin that is given to three places.
    const MOST_BITS_ON_OWN_COINS: u64 = 1_500_000;

    pub fn check_size(&self) -> Result<(), TableTooLarge> {
        let cells = self.side(self.length)? * self.side(self.against)?;
        self.pairing().check_size([self.length, self.against])?;
        self.check_bits(cells)
    }

    /// The patterns of the rows, in the source's order. Check [`Self::check_size`] first.
    pub fn openings(&self) -> Vec<Pattern> {
        Pattern::all(&self.source, self.length).collect()
    }

    /// The patterns of the columns, in the source's order.
    pub fn replies(&self) -> Vec<Pattern> {
        Pattern::all(&self.source, self.against).collect()
    }

    /// The race that a cell stands for.
    pub fn race(&self, opening: &Pattern, reply: &Pattern) -> Race {
        let patterns = vec![opening.clone(), reply.clone()];
        Race { patterns, source: self.source.clone(), coins: self.coins, ties: self.ties }
    }

    /// Whether the formula in machine words applies.
    fn is_even(&self) -> bool {
        self.coins == Coins::Shared && self.source.is_uniform()
    }

    fn pairing(&self) -> Pairing<'_> {
        Pairing { source: &self.source, coins: self.coins, ties: self.ties }
    }

    fn check_bits(&self, cells: f64) -> Result<(), TableTooLarge> {
        let states = (self.length * self.against) as f64;
        let asked = (cells * states * self.source.bits()).ceil() as u64;
        let limit = Self::MOST_BITS_ON_OWN_COINS;
        if self.coins != Coins::Shared && asked > limit {
            return Err(TableTooLarge::Bits { asked, limit });
        }
        Ok(())
    }

    fn side(&self, length: usize) -> Result<f64, TableTooLarge> {
        let limit = match self.coins {
            Coins::Shared => Self::MOST_PATTERNS,
            Coins::Own | Coins::Turns => Self::MOST_PATTERNS_ON_OWN_COINS,
        };
        let count = Pattern::count(&self.source, length).filter(|&count| count <= limit);
        let symbols = self.source.size();
        count.map(f64::from).ok_or(TableTooLarge::Side { symbols, length, limit })
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn solve(&self) -> Result<SolvedTable, TableTooLarge> {
        self.solve_within(&mut Budget::unlimited())
    }

    pub fn solve_within(&self, budget: &mut Budget) -> Result<SolvedTable, TableTooLarge> {
        /// The rough nanoseconds that even the simplest cell takes, with its drawing.
        const CELL_COST: f64 = 200.0;
        self.check_size()?;
        let (openings, replies) = (self.openings(), self.replies());
        let cells = (openings.len() * replies.len()) as f64;
        budget.spend(cells * CELL_COST).map_err(RaceTooLarge::from)?;
        let square = self.length == self.against;
        let (mut rows, mut waits) = (Vec::new(), Waits::default());
        let columns: Vec<_> =
            replies.iter().map(|reply| Contender::new(reply, self, &mut waits)).collect();
        let mut known = IndexMap::<_, Matchup, FxBuildHasher>::default();
        for (row, opening) in openings.iter().enumerate() {
            let opener = Contender::new(opening, self, &mut waits);
            let mut matchups = Vec::with_capacity(columns.len());
            for replier in &columns {
                let reply = replier.bets.pattern;
                matchups.push(match (&opener.ends, &replier.ends) {
                    (Some(a), Some(b)) if !opening.includes(reply) && !reply.includes(opening) => {
                        a.matchup(b)
                    }
                    _ => {
                        let mut solve =
                            || self.pairing().matchup(&opener.bets, &replier.bets, budget);
                        match opener.wait.zip(replier.wait).map(|pair| known.entry(pair)) {
                            Some(Entry::Occupied(solved)) => solved.get().clone(),
                            Some(Entry::Vacant(place)) => place.insert(solve()?).clone(),
                            None => solve()?,
                        }
                    }
                });
            }
            rows.push(OpeningRow::new(matchups, square.then_some(row)));
        }

        let guarantees = rows.iter().map(|row| row.guarantee.as_ref()).enumerate();
        let (best, win) = highest(guarantees.filter_map(|(row, win)| Some((row, win?))));
        let best_openings = win.map(|win| BestOpenings { rows: best, win: win.fraction() });
        let arrows: Vec<&[usize]> = rows.iter().map(OpeningRow::winning_replies).collect();
        let cycles = if square { shortest_cycles(&arrows) } else { Vec::new() };
        Ok(SolvedTable { rows, best_openings, cycles })
    }
}

/// A solved table. Rows are numbered as [`Matchups::openings`], and columns as [`Matchups::replies`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolvedTable {
    pub rows: Vec<OpeningRow>,
    /// `None` if there is no reply but a copy, as with a source of one symbol.
    pub best_openings: Option<BestOpenings>,
    /// Rings of openings in which each is followed by one of its best replies, shortest first.
    /// Every opening that lies on such a ring is on one of these. Empty if the lengths differ.
    pub cycles: Vec<Vec<usize>>,
}

/// One opening against every reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpeningRow {
    /// The replier's chance to win outright, in each column.
    pub cells: Vec<Proportion>,
    /// The columns, other than a copy, in which that is highest.
    pub best_replies: Vec<usize>,
    /// The opener's chance to win outright against the reply, other than a copy, that is worst
    /// for the opener. Where games can tie, that need not be a best reply.
    pub guarantee: Option<Proportion>,
    /// Whether some reply wins more often than this opening does against it.
    pub can_be_beaten: bool,
}

/// The rows with the highest guarantee.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestOpenings {
    pub rows: Vec<usize>,
    pub win: Fraction,
}

impl SolvedTable {
    pub fn every_opening_can_be_beaten(&self) -> bool {
        self.rows.iter().all(|row| row.can_be_beaten)
    }
}

impl OpeningRow {
    /// The best replies, unless even they never win.
    fn winning_replies(&self) -> &[usize] {
        let can_win =
            self.best_replies.first().is_some_and(|&best| self.cells[best].approximate() > 0.0);
        if can_win { &self.best_replies } else { &[] }
    }

    fn new(matchups: Vec<Matchup>, copy: Option<usize>) -> Self {
        let others = || matchups.iter().enumerate().filter(|&(column, _)| Some(column) != copy);
        Self {
            best_replies: highest(others().map(|(column, matchup)| (column, &matchup.replier))).0,
            guarantee: others().map(|(_, matchup)| &matchup.opener).min().cloned(),
            can_be_beaten: others().any(|(_, matchup)| matchup.replier > matchup.opener),
            cells: matchups.into_iter().map(|matchup| matchup.replier).collect(),
        }
    }
}

/// Each pattern's weight and its overlaps with itself, each by its length and what a gambler holds
/// after it. They settle when it appears, so on own coins two that agree in them race alike.
type Waits = Vec<(BigUint, Vec<(usize, BigUint)>)>;

/// What is worked out once for a pattern, and used along its whole row or column.
struct Contender<'a> {
    bets: Bets<'a>,
    ends: Option<Ends>,
    /// Its place among the [`Waits`], unless the stream is shared.
    wait: Option<usize>,
}

impl<'a> Contender<'a> {
    fn new(pattern: &'a Pattern, table: &Matchups, waits: &mut Waits) -> Self {
        let ends = table.is_even().then(|| Ends::new(pattern, table.source.size() as u32));
        let bets = Bets::new(pattern, &table.source);
        let wait = (table.coins != Coins::Shared).then(|| {
            let held = pattern.overlaps().map(|length| (length, bets.holdings[length - 1].clone()));
            let wait = (bets.weight.clone(), held.collect());
            waits.iter().position(|known| *known == wait).unwrap_or_else(|| {
                waits.push(wait);
                waits.len() - 1
            })
        });
        Self { bets, ends, wait }
    }
}

/// All the places that have the highest chance, and that chance.
fn highest<'a>(
    chances: impl Iterator<Item = (usize, &'a Proportion)>,
) -> (Vec<usize>, Option<&'a Proportion>) {
    let (mut places, mut highest) = (Vec::new(), None);
    for (place, chance) in chances {
        let order = Some(chance).cmp(&highest);
        if order.is_gt() {
            places.clear();
            highest = Some(chance);
        }
        if order.is_ge() {
            places.push(place);
        }
    }
    (places, highest)
}

/// Conway's formula in machine words, for equally likely symbols on a shared stream.
///
/// A pattern's first and last 1, 2, … symbols read as numbers, so that one comparison tests an
/// overlap. A side of a table is short enough for them all to be small.
struct Ends {
    symbols: u32,
    prefixes: Vec<u32>,
    suffixes: Vec<u32>,
    on_itself: u32,
}

impl Ends {
    fn new(pattern: &Pattern, symbols: u32) -> Self {
        let number = |from: usize, to: usize| {
            pattern[from..to].iter().fold(0, |high, low| high * symbols + low.index() as u32)
        };
        let length = pattern.len();
        let prefixes = (1..=length).map(|k| number(0, k)).collect();
        let suffixes = (1..=length).map(|k| number(length - k, length)).collect();
        let mut this = Self { symbols, prefixes, suffixes, on_itself: 0 };
        this.on_itself = this.leading_number(&this);
        this
    }

    /// Neither pattern may be inside the other.
    fn matchup(&self, replier: &Self) -> Matchup {
        let on_replier = self.on_itself - self.leading_number(replier);
        let on_opener = replier.on_itself - replier.leading_number(self);
        Matchup {
            opener: Proportion::Small(on_opener, on_opener + on_replier),
            replier: Proportion::Small(on_replier, on_opener + on_replier),
        }
    }

    fn leading_number(&self, lower: &Self) -> u32 {
        let (mut number, mut weight) = (0, 1);
        for (suffix, prefix) in self.suffixes.iter().zip(&lower.prefixes) {
            number += weight * u32::from(suffix == prefix);
            weight *= self.symbols;
        }
        number
    }
}

/// Takes the arrows that leave each node of a directed graph.
///
/// Gives a shortest cycle through each node that lies on any, unless one listed already has that node.
/// Listing every cycle is out of the question: tied best replies make exponentially many.
fn shortest_cycles(arrows: &[&[usize]]) -> Vec<Vec<usize>> {
    let mut cycles: Vec<Vec<usize>> = Vec::new();
    for node in 0..arrows.len() {
        if !cycles.iter().any(|cycle| cycle.contains(&node))
            && let Some(cycle) = shortest_cycle(arrows, node)
        {
            cycles.push(cycle);
        }
    }
    cycles.sort_by_key(Vec::len);
    cycles
}

/// Searches breadth first for a way back to `start`.
fn shortest_cycle(arrows: &[&[usize]], start: usize) -> Option<Vec<usize>> {
    let mut came_from = vec![None; arrows.len()];
    let mut queue = vec![start];
    let mut visited = 0;
    while let Some(&node) = queue.get(visited) {
        visited += 1;
        for &next in arrows[node] {
            if next == start {
                let mut cycle: Vec<usize> =
                    std::iter::successors(Some(node), |&later| came_from[later]).collect();
                cycle.reverse();
                return Some(cycle);
            }
            if came_from[next].is_none() {
                came_from[next] = Some(node);
                queue.push(next);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::exact::fraction;
    use crate::games::race::tests::any_rules;
    use crate::testing::{seeded, small_source, weighted};

    fn table(source: Source, length: usize, against: usize, coins: Coins) -> Matchups {
        Matchups { length, against, source, coins, ties: coins.usual_ties() }
    }

    fn fair(length: usize, against: usize, coins: Coins) -> Matchups {
        table(Source::fair_coin(), length, against, coins)
    }

    fn spell(table: &Matchups, rows: &[usize]) -> String {
        let openings = table.openings();
        rows.iter().map(|&row| table.source.spell(&openings[row])).collect::<Vec<_>>().join(",")
    }

    fn any_table() -> impl Strategy<Value = Matchups> {
        let source = prop_oneof![4 => small_source(), 1 => Just(weighted(&[1, 1, 1]))];
        (source, any_rules()).prop_flat_map(|(source, (coins, ties))| {
            let lengths = 1..=5 - source.size();
            (lengths.clone(), lengths).prop_map(move |(length, against)| Matchups {
                ties,
                ..table(source.clone(), length, against, coins)
            })
        })
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn every_row_agrees_with_its_races(table in any_table()) {
            let replies = table.replies();
            for (opening, row) in table.openings().iter().zip(table.solve().unwrap().rows) {
                let wins: Vec<_> =
                    replies.iter().map(|reply| table.race(opening, reply).odds().unwrap().wins).collect();
                prop_assert!(row.cells.iter().zip(&wins).all(|(cell, wins)| cell.fraction() == wins[1]));

                let others = || (0..replies.len()).filter(|&column| replies[column] != *opening);
                let best = others().filter(|&a| others().all(|b| wins[a][1] >= wins[b][1]));
                prop_assert_eq!(row.best_replies, best.collect::<Vec<_>>());
                let worst = others().map(|column| wins[column][0].clone()).min();
                prop_assert_eq!(row.guarantee.map(|chance| chance.fraction()), worst);
                prop_assert_eq!(row.can_be_beaten, others().any(|c| wins[c][1] > wins[c][0]));
            }
        }

        #[test]
        fn cycles_follow_arrows_and_cover_every_node_on_one(arrows in vec(vec(0..6usize, 0..3), 6)) {
            let cycles = shortest_cycles(&arrows.iter().map(Vec::as_slice).collect::<Vec<_>>());
            for cycle in &cycles {
                let mut steps = cycle.iter().zip(cycle.iter().cycle().skip(1));
                prop_assert!(steps.all(|(&from, to)| arrows[from].contains(to)));
            }
            for node in 0..arrows.len() {
                let mut walks = vec![node];
                let returns = arrows.iter().any(|_| {
                    walks = walks.iter().flat_map(|&from| arrows[from].clone()).collect();
                    walks.contains(&node)
                });
                prop_assert_eq!(cycles.iter().any(|cycle| cycle.contains(&node)), returns);
            }
        }
    }

    #[test]
    fn penneys_game_has_one_cycle_of_four() {
        let table = fair(3, 3, Coins::Shared);
        let cycles = table.solve().unwrap().cycles;
        assert_eq!(
            cycles.iter().map(|c| spell(&table, c)).collect::<Vec<_>>(),
            ["HHT,THH,TTH,HTT"]
        );
    }

    #[test]
    fn only_some_tables_have_no_safe_opening() {
        let all_beaten = |table: Matchups| table.solve().unwrap().every_opening_can_be_beaten();
        assert!(all_beaten(fair(3, 3, Coins::Shared)));
        assert!(!all_beaten(fair(2, 2, Coins::Shared)));
        assert!(!all_beaten(fair(3, 3, Coins::Own)));
        assert!(!all_beaten(table(weighted(&[9, 1]), 3, 3, Coins::Shared)));
    }

    #[test]
    fn a_longer_reply_can_win() {
        let (three_heads, tails_then_heads) = (0b000, 0b1100);
        let solution = fair(3, 4, Coins::Shared).solve().unwrap();
        assert_eq!(solution.rows[three_heads].cells[tails_then_heads].fraction(), fraction(7, 12));
    }

    #[test]
    fn one_symbol_leaves_no_reply() {
        let solution = table(weighted(&[1]), 100, 100, Coins::Shared).solve().unwrap();
        assert_eq!(solution.best_openings, None);
    }

    #[test]
    fn tables_have_limits() {
        let side = |length, limit| Err(TableTooLarge::Side { symbols: 2, length, limit });
        assert!(fair(8, 8, Coins::Shared).check_size().is_ok());
        assert_eq!(fair(8, 9, Coins::Shared).check_size(), side(9, 256));
        assert!(fair(6, 6, Coins::Own).check_size().is_ok());
        assert_eq!(fair(7, 6, Coins::Own).check_size(), side(7, 100));
        let states = RaceTooLarge::States { asked: 10_000, limit: 1_300 };
        assert_eq!(table(weighted(&[1]), 100, 100, Coins::Own).check_size(), Err(states.into()));
    }
}

use indexmap::IndexMap;
use indexmap::map::Entry;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::cycles::shortest_cycles;
use super::even::Ends;
use super::{Matchups, TableTooLarge};
use crate::exact::{Budget, Fraction, Proportion};
use crate::games::race::{Bets, Coins, Matchup, RaceTooLarge};
use crate::pattern::Pattern;

/// A solved table. Rows are numbered as [`Matchups::openings`], and columns as [`Matchups::replies`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub rows: Vec<Row>,
    /// `None` if there is no reply but a copy, as with a source of one symbol.
    pub best_openings: Option<BestOpenings>,
    /// Rings of openings in which each is followed by one of its best replies, shortest first.
    /// Every opening that lies on such a ring is on one of these. Empty if the lengths differ.
    pub cycles: Vec<Vec<usize>>,
}

/// One opening against every reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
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

impl Solution {
    pub fn every_opening_can_be_beaten(&self) -> bool {
        self.rows.iter().all(|row| row.can_be_beaten)
    }
}

impl Row {
    /// The best replies, unless even they never win.
    fn winning_replies(&self) -> &[usize] {
        let can_win =
            self.best_replies.first().is_some_and(|&best| self.cells[best].approximate() > 0.0);
        if can_win { &self.best_replies } else { &[] }
    }

    fn new(matchups: Vec<Matchup>, copy: Option<usize>) -> Self {
        let others = || matchups.iter().enumerate().filter(|&(column, _)| Some(column) != copy);
        Self {
            best_replies: highest(&mut others().map(|(column, m)| (column, &m.replier))).0,
            guarantee: others().map(|(_, matchup)| &matchup.opener).min().cloned(),
            can_be_beaten: others().any(|(_, matchup)| matchup.replier > matchup.opener),
            cells: matchups.into_iter().map(|matchup| matchup.replier).collect(),
        }
    }
}

impl Matchups {
    #[cfg(any(test, feature = "bench"))]
    pub fn solve(&self) -> Result<Solution, TableTooLarge> {
        self.solve_within(&mut Budget::unlimited())
    }

    pub fn solve_within(&self, budget: &mut Budget) -> Result<Solution, TableTooLarge> {
        /// The rough nanoseconds that even the simplest cell takes, with its drawing.
        const CELL_COST: f64 = 200.0;
        self.check_size()?;
        let (openings, replies) = (self.openings(), self.replies());
        let cells = (openings.len() * replies.len()) as f64;
        budget.spend(cells * CELL_COST).map_err(RaceTooLarge::from)?;
        let square = self.length == self.against;
        let (mut rows, mut waits) = (Vec::new(), Waits::default());
        let columns: Vec<_> = replies.iter().map(|it| Player::new(it, self, &mut waits)).collect();
        let mut known = IndexMap::<_, Matchup, FxBuildHasher>::default();
        for (row, opening) in openings.iter().enumerate() {
            let opener = Player::new(opening, self, &mut waits);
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
            rows.push(Row::new(matchups, square.then_some(row)));
        }

        let guarantees = rows.iter().map(|row| row.guarantee.as_ref()).enumerate();
        let (best, win) = highest(&mut guarantees.filter_map(|(row, win)| Some((row, win?))));
        let best_openings = win.map(|win| BestOpenings { rows: best, win: win.fraction() });
        let arrows: Vec<&[usize]> = rows.iter().map(Row::winning_replies).collect();
        let cycles = if square { shortest_cycles(&arrows) } else { Vec::new() };
        Ok(Solution { rows, best_openings, cycles })
    }
}

/// Each pattern's weight and its overlaps with itself, each by its length and what a gambler holds after it. They
/// settle when it appears, so on own coins two patterns that agree in them race alike.
type Waits = Vec<(BigUint, Vec<(usize, BigUint)>)>;

/// What is worked out once for a pattern, and used along its whole row or column.
struct Player<'a> {
    bets: Bets<'a>,
    ends: Option<Ends>,
    /// Its place among the [`Waits`], unless the stream is shared.
    wait: Option<usize>,
}

impl<'a> Player<'a> {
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
    chances: &mut dyn Iterator<Item = (usize, &'a Proportion)>,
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

//! Plays series of games from a table, several draws at a time. Draws that fall after
//! the end of a game are thrown away.

use std::{array, mem};

use num_integer::Integer;
use num_traits::ToPrimitive;
use rand::RngExt;

use super::{Graph, Target};
use crate::chance::Generator;

/// A table of one draw at a time may be this large.
const MOST_SLOTS: u64 = 1 << 20;
/// It takes in further draws while it still fits a fast cache.
const CACHED_SLOTS: usize = 1 << 13;
/// So many series are played side by side, so that their look-ups overlap.
const SERIES: usize = 3;
/// So many look-ups are made before the games that they ended are looked at.
const BLOCK: usize = 256;
/// A game that lasts this many blocks is given up.
const MOST_BLOCKS: u32 = 40_000;

/// A row of equally likely slots for each state.
pub struct MultiStepTable {
    slots: Vec<TableEntry>,
    width: u32,
}

#[derive(Clone, Copy)]
struct TableEntry {
    /// Where the next row starts. After the end of a game it is the first.
    row: u32,
    outcome: u16,
    reward: i16,
}

const GOES_ON: u16 = u16::MAX;
const NEVER_ENDS: u16 = u16::MAX - 1;

impl MultiStepTable {
    /// `None` if the table would be too large. Its width is a multiple of every state's total.
    pub fn new(chain: &Graph) -> Option<Self> {
        let total = |state: usize| chain.total(state).to_u32().map(u64::from);
        let mut width = 1;
        for state in 0..chain.states() {
            width = total(state)?.lcm(&width);
            if width == 0 || width.saturating_mul(chain.states() as u64) > MOST_SLOTS {
                return None;
            }
        }
        let (can_end, mut slots) = (chain.can_end(), Vec::new());
        for (from, way) in chain.each_transition() {
            let (row, outcome) = match way.target {
                Target::State(state) if can_end[state] => ((state as u64 * width) as u32, GOES_ON),
                Target::State(_) => (0, NEVER_ENDS),
                Target::Outcome(outcome) => {
                    (0, u16::try_from(outcome).ok().filter(|&outcome| outcome < NEVER_ENDS)?)
                }
            };
            let slot = TableEntry { row, outcome, reward: way.reward.try_into().ok()? };
            let copies = way.weight.to_u64()? * (width / total(from)?);
            slots.resize(slots.len() + copies as usize, slot);
        }
        let single = Self { slots, width: width as u32 };
        let mut table = Self { slots: single.slots.clone(), ..single };
        while let Some(longer) = table.followed_by(&single) {
            table = longer;
        }
        Some(table)
    }

    /// One draw longer, if that still fits.
    fn followed_by(&self, single: &Self) -> Option<Self> {
        if single.width == 1 || self.slots.len().checked_mul(single.width as usize)? > CACHED_SLOTS
        {
            return None;
        }
        let width = self.width * single.width;
        let extend = |slot: TableEntry, ticket: u32| {
            if slot.outcome != GOES_ON {
                return Some(slot);
            }
            let then = single.slots[(slot.row / self.width * single.width + ticket) as usize];
            Some(TableEntry {
                row: then.row / single.width * width,
                reward: slot.reward.checked_add(then.reward)?,
                ..then
            })
        };
        let longer = |&slot: &TableEntry| (0..single.width).map(move |ticket| extend(slot, ticket));
        Some(Self { slots: self.slots.iter().flat_map(longer).collect::<Option<_>>()?, width })
    }

    /// Gives `record` each game's outcome and reward, or `None` for one that does not end.
    pub fn play(
        &self,
        games: usize,
        generator: &mut Generator,
        mut record: impl FnMut(Option<(usize, i64)>),
    ) {
        // Each series has a fixed share of the games, so that short games are not favoured.
        let mut all: [GameSeries; SERIES] =
            array::from_fn(|index| GameSeries::new((games + index) / SERIES));
        let mut words = [[0u32; SERIES]; BLOCK];
        while all.iter().any(|series| series.games_left > 0) {
            generator.fill(words.as_flattened_mut());
            self.play_block(&words, &mut all);
            for series in &mut all {
                series.hand_in(&mut record);
            }
        }
    }

    fn play_block(&self, words: &[[u32; SERIES]; BLOCK], all: &mut [GameSeries; SERIES]) {
        // Lemire’s method: a word times the width picks a slot, and a few are skipped to keep it fair.
        let (slots, width) = (&self.slots[..], u64::from(self.width));
        let unfair = self.width.wrapping_neg() % self.width;
        let mut places = all.each_ref().map(|series| series.place);
        for words in words {
            for ((place, series), &word) in places.iter_mut().zip(&mut *all).zip(words) {
                let scaled = u64::from(word) * width;
                if scaled as u32 >= unfair {
                    let slot = slots[(place.row + (scaled >> 32) as u32) as usize];
                    (place.row, place.earned) =
                        (slot.row, place.earned.wrapping_add(slot.reward.into()));
                    // A branch on the end of a game would mostly be mispredicted, so there is none.
                    series.ended[place.ends % BLOCK] = (slot.outcome, place.earned);
                    place.ends += usize::from(slot.outcome != GOES_ON);
                }
            }
        }
        for (series, place) in all.iter_mut().zip(places) {
            series.place = place;
        }
    }
}

/// Games played one after another.
struct GameSeries {
    place: SeriesState,
    /// Each outcome of the latest block, with all that was earned by then.
    ended: [(u16, i64); BLOCK],
    /// What was earned up to the last game that was handed in.
    paid: i64,
    blocks_without_end: u32,
    games_left: usize,
}

#[derive(Clone, Copy, Default)]
struct SeriesState {
    row: u32,
    earned: i64,
    /// How many games the block has ended.
    ends: usize,
}

impl GameSeries {
    fn new(games_left: usize) -> Self {
        Self {
            place: SeriesState::default(),
            ended: [(GOES_ON, 0); BLOCK],
            paid: 0,
            blocks_without_end: 0,
            games_left,
        }
    }

    fn hand_in(&mut self, record: &mut impl FnMut(Option<(usize, i64)>)) {
        self.blocks_without_end =
            if self.place.ends == 0 { self.blocks_without_end + 1 } else { 0 };
        if self.blocks_without_end == MOST_BLOCKS {
            self.ended[0] = (NEVER_ENDS, self.place.earned);
            (self.place.row, self.place.ends, self.blocks_without_end) = (0, 1, 0);
        }
        let games = mem::take(&mut self.place.ends).min(self.games_left);
        for &(outcome, by_then) in &self.ended[..games] {
            let reward = by_then.wrapping_sub(mem::replace(&mut self.paid, by_then));
            record((outcome != NEVER_ENDS).then_some((outcome.into(), reward)));
        }
        self.games_left -= games;
    }
}

use std::iter;

use rand::Rng;

use super::machine::{Jump, Machine};
use crate::chance::{Generator, Simulator, Tally};

/// A look-up must wait for the one before it, so this many series of games run side by side.
const STREAMS: usize = 6;
/// Each stream has a part of every random word to itself.
const WIDEST_CHUNK: u32 = u64::BITS / STREAMS as u32;

/// Where a state's entries begin. Its low bits are clear, to take a chunk.
type RowStart = u16;
const ENTRIES: usize = 1 << RowStart::BITS;
const _: () = assert!(2 * Machine::MOST_STATES <= ENTRIES, "a chunk needs at least one bit");

/// Where a stream stands: its [`RowStart`] in the low bits, and above it a counter for each outcome.
type StreamState = u64;
const COUNTER_BITS: u32 = StreamState::BITS - RowStart::BITS;

/// Plays a [`Machine`] a chunk of bits at a time.
pub struct ChunkTable {
    machine: Machine,
    /// What each chunk adds to the progress in each state, so that one addition both moves to the
    /// next row and counts the games that ended. Any [`RowStart`] is in bounds, which spares a check.
    entries: Box<[StreamState; ENTRIES]>,
    chunk_width: u32,
    counter_width: u32,
}

impl ChunkTable {
    pub fn new(machine: Machine) -> Self {
        let states = machine.jumps().len();
        let counter_width = COUNTER_BITS / machine.outcomes() as u32;
        // The rows must fit the table, and a counter must hold all that one word can add to it.
        let chunk_width = WIDEST_CHUNK
            .min((ENTRIES / states).ilog2())
            .min(ones(counter_width) as u32 / STREAMS as u32);

        let row = |state: usize| (state << chunk_width) as StreamState;
        let one_game = |outcome: usize| 1 << (RowStart::BITS + outcome as u32 * counter_width);
        // An empty chunk adds nothing, and a longer one is a bit followed by a shorter chunk.
        let mut entries: Vec<StreamState> = vec![0; states];
        for width in 0..chunk_width {
            let mut longer = Vec::with_capacity(2 * entries.len());
            for (state, jumps) in machine.jumps().iter().enumerate() {
                for &Jump { next, outcome } in jumps {
                    let first = (row(next) + outcome.map_or(0, one_game)).wrapping_sub(row(state));
                    let rests = &entries[next << width..][..1 << width];
                    longer.extend(rests.iter().map(|&rest| first.wrapping_add(rest)));
                }
            }
            entries = longer;
        }
        entries.resize(ENTRIES, 0);
        let entries = entries.try_into().expect("the entries were just resized to fit");
        Self { machine, entries, chunk_width, counter_width }
    }

    fn start(&self) -> RowStart {
        (Machine::START << self.chunk_width) as RowStart
    }

    /// The bits that a stream takes from a word. They are played from the highest to the lowest.
    fn chunk(&self, word: u64, stream: usize) -> RowStart {
        (word >> (stream as u32 * WIDEST_CHUNK)) as RowStart & ones(self.chunk_width) as RowStart
    }

    fn after(&self, progress: StreamState, chunk: RowStart) -> StreamState {
        progress.wrapping_add(self.entries[usize::from(progress as RowStart | chunk)])
    }

    /// The most words that are sure neither to end more than `games` nor to overflow a counter.
    fn safe_words(&self, games: u32) -> u32 {
        // A bit ends at most one game.
        games.min(ones(self.counter_width) as u32) / (STREAMS as u32 * self.chunk_width)
    }

    /// Plays `words` chunks in every stream, and counts the games that end in each outcome.
    fn advance(
        &self,
        rows: &mut [RowStart; STREAMS],
        words: u32,
        generator: &mut Generator,
    ) -> impl Iterator<Item = u64> + use<> {
        let mut streams = rows.map(StreamState::from);
        // Nearly all the time is spent in this loop.
        for _ in 0..words {
            let word = generator.next_u64();
            for (stream, progress) in streams.iter_mut().enumerate() {
                *progress = self.after(*progress, self.chunk(word, stream));
            }
        }
        *rows = streams.map(|progress| progress as RowStart);
        let counters: u64 = streams.iter().map(|progress| progress >> RowStart::BITS).sum();
        let width = self.counter_width;
        (0..self.machine.outcomes() as u32)
            .map(move |place| counters >> (place * width) & ones(width))
    }

    /// Plays one game on from `row`, and gives its outcome.
    fn finish(&self, mut row: RowStart, generator: &mut Generator) -> usize {
        loop {
            let chunk = self.chunk(generator.next_u64(), 0);
            let progress = self.after(row.into(), chunk);
            if progress >> RowStart::BITS != 0 {
                return self.first_outcome(row, chunk).expect("a game was counted");
            }
            row = progress as RowStart;
        }
    }

    /// Counters do not say which game ended first, so this replays a chunk bit by bit.
    fn first_outcome(&self, row: RowStart, chunk: RowStart) -> Option<usize> {
        let mut state = usize::from(row >> self.chunk_width);
        (0..self.chunk_width).rev().find_map(|place| {
            let jump = self.machine.jumps()[state][usize::from(chunk >> place & 1)];
            state = jump.next;
            jump.outcome
        })
    }
}

impl Simulator for ChunkTable {
    /// Stopping at the last game wanted would drop those under way in other streams, which tend
    /// to be long ones. So no game is begun unless it is sure to be wanted, and all are finished.
    fn play(&self, games: u32, generator: &mut Generator) -> Tally {
        let mut rows = [self.start(); STREAMS];
        let mut tally = Tally::default();
        let mut unfinished = games;
        while let words @ 1.. = self.safe_words(unfinished.saturating_sub(STREAMS as u32)) {
            for (outcome, ended) in self.advance(&mut rows, words, generator).enumerate() {
                tally.record(outcome, ended);
                unfinished -= ended as u32;
            }
        }
        for row in rows.into_iter().chain(iter::repeat(self.start())).take(unfinished as usize) {
            tally.record(self.finish(row, generator), 1);
        }
        tally
    }
}

/// A mask of the lowest `bits` bits.
const fn ones(bits: u32) -> u64 {
    (1 << bits) - 1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chance::{Symbol, generator};
    use crate::games::race::simulation::machine::KnuthYaoTree;
    use crate::games::race::simulation::tests::short_race;
    use crate::testing::seeded;

    fn bits(table: &ChunkTable, word: u64, stream: usize) -> impl Iterator<Item = bool> + use<> {
        let chunk = table.chunk(word, stream);
        (0..table.chunk_width).rev().map(move |place| chunk >> place & 1 == 1)
    }

    proptest! {
        #![proptest_config(seeded(96))]

        #[test]
        fn agrees_with_the_plain_simulator_on_the_same_flips(race in short_race(), seed: u64) {
            let table = ChunkTable::new(Machine::new(&race).unwrap());
            let words = table.safe_words(1_000);
            let mut rng = generator(seed, 0);
            let mut same_rng = rng.clone();

            let mut rows = [table.start(); STREAMS];
            let mut fast = Tally::default();
            for (outcome, ended) in table.advance(&mut rows, words, &mut rng).enumerate() {
                fast.record(outcome, ended);
            }
            for row in rows {
                fast.record(table.finish(row, &mut rng), 1);
            }

            let (plain, sampler) = (race.plain_simulator(), KnuthYaoTree::new(&race));
            let shared_words: Vec<u64> = (0..words).map(|_| same_rng.next_u64()).collect();
            let mut slow = Tally::default();
            for stream in 0..STREAMS {
                let mut shared = shared_words.iter().flat_map(|&word| bits(&table, word, stream));
                let mut own = iter::repeat_with(|| bits(&table, same_rng.next_u64(), 0)).flatten();
                // A stream's last game is the one that outlasts the shared words.
                let mut finishing = false;
                while !finishing {
                    let mut bits = shared.by_ref().chain(own.by_ref().inspect(|_| finishing = true));
                    let game = plain.game_of(|_, _| {
                        let mut round = [Symbol::new(0); _];
                        round[..race.lanes()].fill_with(|| sampler.draw(&mut bits));
                        round
                    });
                    slow.record(game.outcome, 1);
                }
            }
            prop_assert_eq!(fast, slow);
        }
    }
}

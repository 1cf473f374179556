//! A simulation, shared out among workers and put together again.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::job::{Respond, encode};
use super::kept::Topic;
use crate::chance::{Counts, Run, Simulator, Tally};

/// Long work on a game, which workers report on piece by piece. The results must not depend on how
/// many workers there are.
pub struct Stream<G, R> {
    pub name: &'static str,
    types: PhantomData<fn(G) -> R>,
}

/// Takes the pieces of some results as they are played.
type OnPiece<'a, R> = &'a mut dyn FnMut(<R as Results>::Piece);

impl<G: Serialize + DeserializeOwned, R: Results> Stream<G, R> {
    pub const fn declare(name: &'static str) -> Self {
        Self { name, types: PhantomData }
    }

    pub fn of(&self, game: &G) -> Simulation<R> {
        Simulation {
            game: encode(&(self.name, game)),
            topic: Topic::of(game),
            no_results: R::default(),
            takes_turns: false,
        }
    }

    pub fn serve(
        play: fn(&G, Portion, OnPiece<R>),
        (game, portion): &(G, Portion),
        respond: Respond,
    ) {
        play(game, *portion, &mut |piece| respond(encode(&piece)));
    }
}

/// A stream with its game, ready to be shared out.
#[derive(Clone, PartialEq)]
pub struct Simulation<R> {
    game: Vec<u8>,
    pub topic: Topic,
    pub no_results: R,
    takes_turns: bool,
}

impl<R: Results> Simulation<R> {
    pub fn starting_from(self, no_results: R) -> Self {
        Self { no_results, ..self }
    }

    /// Keeps it to one worker, in portions so small that other jobs can come between them.
    pub fn taking_turns(self) -> Self {
        Self { takes_turns: true, ..self }
    }

    /// How many workers to use, and the portions for them.
    pub fn share_out(&self, run: Run, cores: usize) -> (usize, Vec<Portion>) {
        const PIECES_IN_A_TURN: usize = 8;
        let extent = self.no_results.extent(run);
        if self.takes_turns {
            let turn = |first| Portion { run, first, step: 1, end: first + PIECES_IN_A_TURN };
            return (1, (0..extent.pieces).step_by(PIECES_IN_A_TURN).map(turn).collect());
        }
        let workers = cores.min(extent.most_workers);
        (workers, Portion::cut(run, extent, workers))
    }

    /// What to send the worker that is to play this portion.
    pub fn request(&self, portion: Portion) -> Vec<u8> {
        [&self.game[..], &encode(&portion)].concat()
    }
}

/// What a [`Stream`] adds up to.
pub trait Results: Clone + Default + PartialEq + Send + Sync + 'static {
    /// What a worker sends at a time.
    type Piece: Serialize + DeserializeOwned;

    fn extent(&self, run: Run) -> Extent;

    fn add(&mut self, piece: Self::Piece);

    /// How much of the run is in, and how much there is of it.
    fn done_and_total(&self, run: Run) -> (u64, u64);

    fn is_complete(&self, run: Run) -> bool {
        let (done, all) = self.done_and_total(run);
        done == all
    }
}

/// How a run can be shared out.
#[derive(Clone, Copy)]
pub struct Extent {
    pub pieces: usize,
    /// How many of the final pieces are large enough for a message each.
    pub large_pieces: usize,
    /// More workers than this would have nothing worth starting for.
    pub most_workers: usize,
}

/// Part of a run: piece number `first`, and every `step`th after it that comes before `end`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Portion {
    pub run: Run,
    first: usize,
    step: usize,
    end: usize,
}

impl Portion {
    /// The portions to hand out, in order, as so many workers come free.
    ///
    /// A worker sets up its simulator for each portion, so they are few: each round shares out half
    /// of what is left. Within a round the workers take turns, so that results come nearly in order.
    pub fn cut(run: Run, extent: Extent, workers: usize) -> Vec<Self> {
        let (mut portions, mut start, mut left) = (Vec::new(), 0, extent.large_pieces);
        while start < extent.pieces {
            left = if workers > 1 && left >= 4 * workers { left / 2 } else { 0 };
            let end = extent.pieces - left;
            let portion = |first| Self { run, first, step: workers, end };
            portions.extend((start..end).take(workers).map(portion));
            start = end;
        }
        portions
    }

    /// Picks out those of the pieces that are in this portion.
    pub fn of<I: Iterator>(self, pieces: I) -> impl Iterator<Item = I::Item> {
        pieces.take(self.end).skip(self.first).step_by(self.step)
    }

    /// Plays this portion's batches of games, and reports each.
    pub fn play(self, simulator: &dyn Simulator, report: OnPiece<Progress>) {
        for batch in self.of(self.run.batches()) {
            report((batch.number, batch.play(simulator)));
        }
    }
}

/// Adds up batches in their own order, whatever the order in which they arrive. So every point of
/// the chart, and not just the last, is the same with any number of workers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress<C = Tally> {
    batches: u32,
    history: Vec<C>,
    early: Vec<(u32, C)>,
}

impl<C: Counts> Results for Progress<C> {
    /// A batch's number and its counts.
    type Piece = (u32, C);

    fn extent(&self, run: Run) -> Extent {
        /// Fewer games than this are usually over before another worker has started.
        const GAMES_PER_WORKER: u64 = 250_000;
        Extent {
            pieces: run.batches().count(),
            large_pieces: (run.games / Run::LARGEST_BATCH) as usize,
            most_workers: run.games.div_ceil(GAMES_PER_WORKER) as usize,
        }
    }

    fn done_and_total(&self, run: Run) -> (u64, u64) {
        (self.games(), run.games)
    }

    fn add(&mut self, batch: (u32, C)) {
        self.early.push(batch);
        while let Some(next) = self.early.iter().position(|&(number, _)| number == self.batches) {
            let (_, mut total) = self.early.swap_remove(next);
            if let Some(before) = self.history.last() {
                total.merge(before);
            }
            // A logarithmic chart cannot tell close totals apart, so a long run keeps few of them.
            if let [.., before, last] = &self.history[..]
                && last.games() - before.games() < before.games() / 9
            {
                self.history.pop();
            }
            self.history.push(total);
            self.batches += 1;
        }
    }
}

impl<C: Counts> Progress<C> {
    /// Running totals, each about an eighth larger than the one before, and last the latest.
    pub fn history(&self) -> &[C] {
        &self.history
    }

    pub fn games(&self) -> u64 {
        self.history.last().map_or(0, C::games)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn portions_hold_each_piece_once(small in 0..40usize, large in 0..500usize, workers in 1..=16usize) {
            let extent = Extent { pieces: small + large, large_pieces: large, most_workers: workers };
            let portions = Portion::cut(Run { games: 1, seed: 0 }, extent, workers);
            let mut held: Vec<usize> = portions.iter().flat_map(|portion| portion.of(0..)).collect();
            held.sort_unstable();
            prop_assert_eq!(held, (0..extent.pieces).collect::<Vec<_>>());
            prop_assert!(portions.len() <= 8 * workers);
        }
    }

    #[test]
    fn a_worker_at_half_speed_hardly_holds_up_the_end() {
        let run = Run { games: Run::MOST_GAMES, seed: 0 };
        let mut busy_until = [0, 0];
        for portion in Portion::cut(run, <Progress>::default().extent(run), 2) {
            let free = usize::from(busy_until[1] < busy_until[0]);
            let games: u64 = portion.of(run.batches()).map(|batch| u64::from(batch.games)).sum();
            busy_until[free] += games << free;
        }
        assert!(busy_until[0].abs_diff(busy_until[1]) < run.games / 50, "{busy_until:?}");
    }

    #[test]
    fn the_longest_run_keeps_a_short_history() {
        let mut progress = Progress::default();
        for batch in (Run { games: Run::MOST_GAMES, seed: 0 }).batches() {
            let mut tally = Tally::default();
            tally.record(0, batch.games.into());
            progress.add((batch.number, tally));
        }
        assert_eq!(progress.games(), Run::MOST_GAMES);
        assert!((120..190).contains(&progress.history().len()));
    }
}

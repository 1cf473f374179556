//! The puzzle of a day. Its link is permanent, so nothing here may change what a date gives.

use std::ops::Range;

use rand::Rng;
use time::{Date, Weekday};

use super::opponent::{Defence, best_moves};
use super::{Hint, Last, Move, NimMatch, Rules, Series, Take};
use crate::chance::generator;

pub fn rules(date: Date) -> Rules {
    Recipe::of(date).rules
}

/// What a day's puzzle is drawn from.
struct Recipe {
    rules: Rules,
    heaps: usize,
    sizes: Range<u32>,
}

impl Recipe {
    fn of(date: Date) -> Self {
        let (last, take, heaps, sizes) = match (date.weekday(), seed(date) / 7 % 4) {
            (Weekday::Monday, _) => (Last::Wins, Take::Any, 3, 2..11),
            (Weekday::Tuesday, _) => (Last::Wins, Take::Any, 4, 1..11),
            (Weekday::Wednesday, _) => (Last::Loses, Take::Any, 4, 1..9),
            (Weekday::Thursday, _) => (Last::Wins, Take::UpTo(3), 3, 3..11),
            (Weekday::Friday, 0 | 2) => (Last::Wins, Take::Series(Series::Squares), 2, 5..17),
            (Weekday::Friday, _) => (Last::Wins, Take::Series(Series::Powers), 2, 5..17),
            (Weekday::Saturday, 0) => (Last::Wins, Take::Double, 1, 12..31),
            (Weekday::Saturday, 1) => (Last::Wins, Take::Half, 2, 5..17),
            (Weekday::Saturday, 2) => (Last::Loses, Take::Double, 1, 12..31),
            (Weekday::Saturday, _) => (Last::Wins, Take::Series(Series::Primes), 2, 5..17),
            (Weekday::Sunday, _) => (Last::Wins, Take::Any, 5, 1..11),
        };
        Self { rules: Rules { last, take }, heaps, sizes }
    }
}

/// The day's number, from which its heaps and its replies are drawn.
fn seed(date: Date) -> u64 {
    date.to_julian_day().unsigned_abs().into()
}

/// A game of unequal heaps that the first player can win, with at most three first moves.
pub fn puzzle(date: Date) -> NimMatch {
    let Recipe { rules, heaps, sizes } = Recipe::of(date);
    let generator = &mut generator(seed(date), 0);
    // A remainder, because a library is free to change how it draws from a range.
    let mut size = || sizes.start + generator.next_u32() % (sizes.end - sizes.start);
    loop {
        let mut sizes: Vec<u32> = (0..heaps).map(|_| size()).collect();
        sizes.sort_unstable();
        if sizes.is_sorted_by(|size, next| size < next)
            && let Ok(game) = NimMatch::new(rules.clone(), &sizes)
            && (1..=3).contains(&Hint::of(&game).winning_moves.len())
        {
            return game;
        }
    }
}

/// The computer's move, which is the same for everyone who reaches this position on this date.
pub fn reply(date: Date, game: &NimMatch) -> Option<Move> {
    let moves = best_moves(game, Defence::Varied);
    let generator = &mut generator(seed(date), game.position().counters());
    // A fraction of the way down the list, again so as not to depend on a library's ranges.
    let fraction = u128::from(generator.next_u32()) << 32 | u128::from(generator.next_u32());
    moves.get(((fraction * moves.len() as u128) >> 64) as usize).copied()
}

//! Fibonacci Nim, by Whinihan's rule: write the heap as a sum of Fibonacci numbers, no two of them
//! neighbours. The player to move wins just when the smallest may be taken.
//!
//! To avoid the last counter is to take the one before it, so misère play sets one counter aside.

use std::iter::successors;

use super::{Last, Move, Position, Take};

/// The counters that are played for, as that sum, with the largest part first.
pub fn parts(position: &Position, last: Last) -> Vec<u32> {
    let mut rest = position.largest().saturating_sub((last == Last::Loses).into());
    let mut parts = Vec::new();
    while let Some(part) = fibonacci_numbers().take_while(|&number| number <= rest).last() {
        parts.push(part);
        rest -= part;
    }
    parts
}

fn fibonacci_numbers() -> impl Iterator<Item = u32> {
    let next = |&(before, number): &(u32, u32)| Some((number, number.checked_add(before)?));
    successors(Some((1, 1)), next).map(|(_, number)| number)
}

pub fn is_lost(position: &Position, last: Last) -> bool {
    if !position.has_move(&Take::Double) {
        return last == Last::Wins;
    }
    let allowed = position.allowed(0, &Take::Double);
    !parts(position, last).last().is_some_and(|&smallest| allowed.contains(smallest))
}

/// Every winning move. Each takes the smallest few parts, and less than half of the next.
pub fn winning_moves(position: &Position, last: Last) -> Vec<Move> {
    let (mut parts, allowed) = (parts(position, last), position.allowed(0, &Take::Double));
    let (mut moves, mut amount) = (Vec::new(), 0);
    while let Some(part) = parts.pop() {
        amount += part;
        if allowed.contains(amount) && parts.last().is_none_or(|next| amount < next.div_ceil(2)) {
            moves.push(Move { heap: 0, amount });
        }
    }
    moves
}

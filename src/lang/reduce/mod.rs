//! Makes a game small: each pass rewrites a script into one with fewer states and the same answers.

mod analysis;
mod caps;
mod clock;
mod constants;
mod differences;
mod linear;
mod lists;
mod loops;
mod rewards;
mod rounds;
mod symmetry;
#[cfg(test)]
mod tests;
mod unused;

use self::caps::cap_counts;
use self::clock::find_clock;
use self::constants::fold_constants;
use self::differences::merge_counters;
use self::lists::{
    add_up_throws, list_totals, shuffle_lazily, sort_handfuls, sum_tallies, track_lists,
};
use self::rewards::find_rewards;
use self::rounds::tabulate_rounds;
use self::symmetry::find_symmetry;
use self::unused::drop_unused;
use super::script::{Expr, Script};

/// What the reductions must leave as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spared {
    Nothing,
    /// A counted loop is never made one throw, so that it can be played round by round.
    Rounds,
    /// Nor does a sum become a reward.
    RoundsAndSums,
    /// The rounds, and every draw of a shuffle, so that it can follow a game as it is written.
    Throws,
}

pub fn reduce(script: Script) -> Script {
    reduce_sparing(script, Spared::Nothing)
}

pub fn reduce_sparing(mut script: Script, spared: Spared) -> Script {
    // The analyses pass over every expression, some of them once for each slot.
    let size = script.exprs().flat_map(Expr::walk).count() as f64;
    script.work.0 += size * (5_000.0 + 500.0 * script.names.len() as f64);
    let merges_rounds = spared == Spared::Nothing;
    simplify(&mut script);
    if spared != Spared::Throws {
        shuffle_lazily(&mut script);
    }
    sum_tallies(&mut script);
    track_lists(&mut script);
    sort_handfuls(&mut script);
    simplify(&mut script);
    if merges_rounds {
        add_up_throws(&mut script);
    }
    if spared != Spared::RoundsAndSums {
        find_rewards(&mut script);
    }
    merge_counters(&mut script);
    cap_counts(&mut script);
    simplify(&mut script);
    if merges_rounds {
        tabulate_rounds(&mut script);
    }
    list_totals(&mut script);
    script.clock = find_clock(&script);
    script.symmetry = find_symmetry(&script);
    script
}

/// Clears away what is the same in every game, and what no game reads.
fn simplify(script: &mut Script) {
    fold_constants(script);
    drop_unused(script);
}

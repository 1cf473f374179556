//! Makes a game small: each pass rewrites a script into one with fewer states and the same answers.

mod analysis;
mod constants;
mod lists;
mod symmetry;
mod unused;

use self::constants::fold_constants;
use self::lists::{sort_handfuls, track_lists};
use self::symmetry::find_symmetry;
use self::unused::drop_unused;
use super::script::Script;

pub fn reduce(mut script: Script) -> Script {
    simplify(&mut script);
    track_lists(&mut script);
    sort_handfuls(&mut script);
    simplify(&mut script);
    script.symmetry = find_symmetry(&script);
    script
}

/// Clears away what is the same in every game, and what no game reads.
fn simplify(script: &mut Script) {
    fold_constants(script);
    drop_unused(script);
}

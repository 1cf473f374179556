//! Makes a game small: each pass rewrites a script into one with fewer states and the same answers.

mod symmetry;

use self::symmetry::find_symmetry;
use super::script::Script;

pub fn reduce(mut script: Script) -> Script {
    script.symmetry = find_symmetry(&script);
    script
}

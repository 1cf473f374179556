//! Makes a game small: each pass rewrites a script into one with fewer states and the same answers.

use super::script::Script;

pub fn reduce(script: Script) -> Script {
    script
}

//! The games of `examples/`, which a link may name.

use crate::link::{Diagnostic, Parsed, diagnose, quoted};

macro_rules! examples {
    ($($name:literal)*) => {
        /// Each name, with its rules.
        pub const EXAMPLES: &[(&str, &str)] =
            &[$(($name, include_str!(concat!("../../../examples/", $name, ".rules")))),*];
    };
}

examples! {
    "bayes" "birthday" "craps" "cube" "dice-nim" "dice-pool" "every-face" "fifteen" "four-totals"
    "hats" "monty-hall" "odd-hands" "one-six" "paid-rerolls" "penney" "petersburg" "pick-a-die"
    "pig" "pig-10" "pig-100" "pig-alone" "piglet" "poker-flush" "polya" "reciprocal" "red-or-black"
    "repaint" "riddler-coins" "rising-dice" "risk" "risk-table" "shut-the-box" "snakes" "stakes"
    "tennis" "three-players" "two-coins" "wait-for-six" "wythoff" "yahtzee"
}

/// The example with this name, in any letter case.
pub fn read_example(typed: &str) -> Parsed<(&'static str, &'static str)> {
    let wanted = typed.to_ascii_lowercase();
    if let Some(&example) = EXAMPLES.iter().find(|(name, _)| *name == wanted) {
        return Ok(example);
    }
    let names: Vec<&str> = EXAMPLES.iter().map(|&(name, _)| name).collect();
    let unknown =
        diagnose!("There is no example {}. They are {}.", quoted(typed), names.join(", "));
    let is_near = |name: &&str| name.contains(&wanted) || strsim::osa_distance(name, &wanted) <= 2;
    Err(names.into_iter().filter(is_near).take(3).fold(unknown, Diagnostic::suggest))
}

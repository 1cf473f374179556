//! The games of `examples/`, which a link may name.

use crate::link::{Diagnostic, Parsed, diagnose, quoted};
use crate::pages::library::{GALLERY, search};

macro_rules! examples {
    ($($name:literal)*) => {
        /// Each name, with its rules.
        pub const EXAMPLES: &[(&str, &str)] =
            &[$(($name, include_str!(concat!("../../../examples/", $name, ".rules")))),*];
    };
}

examples! {
    "aces" "ballot" "bayes" "bent-coin" "birthday" "chuck-a-luck" "craps" "cube" "de-mere"
    "dice-nim" "dice-pool" "either-end" "even-split" "every-face" "fifteen" "four-totals" "hats"
    "higher-or-lower" "hog" "kayles" "longest-run" "matchboxes" "monty-hall" "odd-hands" "one-six"
    "paid-rerolls" "penney" "petersburg" "pick-a-die" "pig" "pig-10" "pig-100" "pig-alone"
    "pig-turn" "piglet" "poker-flush" "polya" "random-nim" "reciprocal" "red-or-black" "repaint"
    "riddler-coins" "rising-dice" "risk" "risk-defence" "risk-table" "ruin" "secretary"
    "shut-the-box" "snakes" "socks" "stakes" "stick-or-bust" "tennis" "three-players" "two-coins"
    "wait-for-six" "wythoff" "yahtzee"
}

/// The example with this name, in any letter case.
pub fn read_example(typed: &str) -> Parsed<(&'static str, &'static str)> {
    const MOST_FIXES: usize = 3;
    if let Some(&example) = EXAMPLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        return Ok(example);
    }
    let all: Vec<_> = GALLERY.exhibits().collect();
    let near = Some(search(&all, typed)).filter(|near| !near.is_empty()).unwrap_or(all);
    let names = near.iter().take(MOST_FIXES).filter_map(|exhibit| exhibit.example);
    let unknown = diagnose!("There is no example {}.", quoted(typed));
    Err(names.fold(unknown, Diagnostic::suggest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::rules::Rules;

    #[test]
    fn the_gallery_has_all_but_the_variants_under_their_own_titles() {
        for exhibit in GALLERY.exhibits() {
            let rules = Rules::parse(read_example(exhibit.example.unwrap()).unwrap().1).unwrap();
            let is_played = exhibit.kind.starts_with(&rules.players.len().max(1).to_string());
            assert_eq!(rules.title.as_deref(), Some(exhibit.title));
            assert!(exhibit.kind.is_empty() || is_played == rules.has_choices, "{}", exhibit.title);
            assert!((1..=200).contains(&rules.story.len()), "{}", rules.story);
        }
        let is_left_out = |name: &&str| GALLERY.exhibits().all(|game| game.example != Some(*name));
        let left_out: Vec<&str> =
            EXAMPLES.iter().map(|&(name, _)| name).filter(is_left_out).collect();
        // Each is a variant of another, or of a puzzle that the list has on another page.
        assert_eq!(left_out, ["de-mere", "pig-10", "pig-100", "risk-table", "ruin", "socks"]);
    }

    #[test]
    fn what_people_type_finds_the_game() {
        let games: Vec<_> = GALLERY.exhibits().collect();
        for (query, name) in [
            ("PIG", "pig"),
            ("yatzy", "yahtzee"),
            ("yahtsee", "yahtzee"),
            ("push your luck", "pig"),
            ("nim", "dice-nim"),
            ("cards", "red-or-black"),
            ("derangements", "hats"),
            ("monty", "monty-hall"),
            ("shut the b", "shut-the-box"),
            ("wythof's game", "wythoff"),
            ("snakes and ladders", "snakes"),
            ("tic-tac-toe", "fifteen"),
            ("k", "kayles"),
        ] {
            assert_eq!(search(&games, query)[0].example, Some(name), "{query}");
        }
        let for_two = search(&games, "two player games");
        assert!(for_two.len() > 5 && for_two.iter().all(|game| game.kind == "2 players"));
        assert_eq!((search(&games, " "), search(&games, "zebra")), (games, Vec::new()));
    }

    #[test]
    fn a_mistyped_name_gets_a_short_message_and_the_nearest() {
        for (typed, meant) in [("yatzy", "yahtzee"), ("shut_box", "shut-the-box"), ("zzz", "pig")] {
            let Diagnostic { message, fixes, .. } = read_example(typed).unwrap_err();
            assert_eq!(message, format!("There is no example “{typed}”."));
            assert_eq!(fixes[0].text, meant);
        }
    }
}

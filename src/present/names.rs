//! What players are called: for what they have, such as `HT` or `9d4`, or else by their number.

use std::ops::Index;

use super::document::{Colour, Outcome, Span, Text, text};
use crate::chance::Source;
use crate::pattern::Pattern;

/// `Player 1`. It also labels a player's controls, since it stays the same while they are edited.
pub fn by_number(player: usize) -> String {
    format!("Player {}", player + 1)
}

/// A name for each player of a game. No two are alike.
#[derive(Clone, Debug)]
pub struct Names(Vec<String>);

impl Names {
    /// A player gets the name that is wanted, unless it is empty, long, or wanted by another.
    pub fn new(wanted: impl IntoIterator<Item = String>) -> Self {
        const LONGEST: usize = 20;
        let wanted: Vec<String> = wanted.into_iter().collect();
        let name = |(player, own): (usize, &String)| {
            let is_shared = wanted.iter().filter(|other| *other == own).count() > 1;
            if is_shared || !(1..=LONGEST).contains(&own.chars().count()) {
                let mut name = by_number(player);
                while wanted.contains(&name) {
                    name.push('′');
                }
                return name;
            }
            // A bare number would be taken for a score.
            let is_number = own.chars().all(|mark| mark.is_ascii_digit() || mark == '-');
            if is_number { format!("“{own}”") } else { own.clone() }
        };
        Self(wanted.iter().enumerate().map(name).collect())
    }

    pub fn of_patterns(patterns: &[Pattern], source: &Source) -> Self {
        Self::new(patterns.iter().map(|pattern| source.spell(pattern)))
    }

    pub fn all(&self) -> &[String] {
        &self.0
    }

    /// A player's name in that player's colour.
    pub fn strong(&self, player: usize) -> Span {
        Span::Strong(Colour::Player(player), self[player].clone())
    }

    /// Each player's win.
    pub fn wins(&self) -> impl Iterator<Item = Outcome> {
        let win = |(player, name): (usize, &String)| {
            Outcome::new(name, &format!("{name} wins"), Colour::Player(player))
        };
        self.0.iter().enumerate().map(win)
    }

    /// Whether a player is named for this pick of theirs.
    pub fn spells(&self, player: usize, pick: &str) -> bool {
        self[player].trim_matches(['“', '”']) == pick
    }

    /// `HT`, or `Axe (d12)` where the name does not say what the player has.
    pub fn with_pick(&self, player: usize, pick: &str) -> Text {
        let name = self.strong(player);
        if self.spells(player, pick) { name.into() } else { text!("{name} ({pick})", name) }
    }

    /// `Axe (d12) against 2d6`.
    pub fn line_up(&self, picks: impl IntoIterator<Item = String>) -> Text {
        let players = picks.into_iter().enumerate();
        Text::joined(players.map(|(player, pick)| self.with_pick(player, &pick)), " against ")
    }
}

impl Index<usize> for Names {
    type Output = String;

    fn index(&self, player: usize) -> &String {
        &self.0[player]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_will_not_do_gives_way_and_no_two_are_alike() {
        for (wanted, expected) in [
            (["H", "TT", "H"], ["Player 1", "TT", "Player 3"]),
            (["66", &"H".repeat(21), "7-7"], ["“66”", "Player 2", "“7-7”"]),
            (["Player 2", "", "d6"], ["Player 2", "Player 2′", "d6"]),
        ] {
            assert_eq!(Names::new(wanted.map(str::to_owned)).all(), expected);
        }
    }
}

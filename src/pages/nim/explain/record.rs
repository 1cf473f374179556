//! What a visitor's browser remembers between visits.

use serde::{Deserialize, Serialize};

use crate::games::nim::Skill;
use crate::session::{Lifetime, Store};

/// Games won and lost against each opponent, and the best streak in practice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    games: [[u32; 2]; 3],
    pub best_streak: u32,
}

impl Record {
    /// A new format takes a new key, so that an older release never meets it.
    const STORAGE_KEY: &str = "penney-arcade.nim.v1";

    pub fn load(store: &dyn Store) -> Self {
        let text = store.load(Lifetime::Device, Self::STORAGE_KEY);
        text.and_then(|text| Self::read(&text)).unwrap_or_default()
    }

    /// Leaves the store alone until there is something new to keep.
    pub fn save(self, store: &dyn Store) {
        if self != Self::load(store) {
            store.save(Lifetime::Device, Self::STORAGE_KEY, &self.write());
        }
    }

    /// `None` for any text that [`Self::write`] did not make.
    fn read(text: &str) -> Option<Self> {
        let numbers: Vec<u32> =
            text.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        match numbers.as_chunks() {
            (&[perfect, medium, easy], &[best_streak]) => {
                Some(Self { games: [perfect, medium, easy], best_streak })
            }
            _ => None,
        }
    }

    /// Won and lost against perfect, medium and easy, and then the best streak.
    pub fn write(self) -> String {
        let numbers = self.games.as_flattened().iter().chain([&self.best_streak]);
        numbers.map(u32::to_string).collect::<Vec<_>>().join(",")
    }

    pub fn add_game(&mut self, skill: Skill, is_won: bool) {
        let count = &mut self.games[skill as usize][usize::from(!is_won)];
        *count = count.saturating_add(1);
    }

    /// Takes in another record, with its counts of games combined in this way.
    pub fn merge(&mut self, other: &Self, combine: fn(u32, u32) -> u32) {
        for (own, &more) in self.games.as_flattened_mut().iter_mut().zip(other.games.as_flattened())
        {
            *own = combine(*own, more);
        }
        self.best_streak = self.best_streak.max(other.best_streak);
    }

    pub fn games(self) -> u64 {
        self.games.as_flattened().iter().copied().map(u64::from).sum()
    }

    /// Nothing until a game has been finished.
    pub fn describe(self, skill: Skill) -> Option<String> {
        let [won, lost] = self.games[skill as usize];
        (won > 0 || lost > 0)
            .then(|| format!("Your record against this opponent: {won} won, {lost} lost."))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_format_stays_as_released() {
        let mut record = Record { best_streak: 9, ..Record::default() };
        record.add_game(Skill::Perfect, false);
        record.add_game(Skill::Medium, true);
        record.add_game(Skill::Easy, true);
        record.add_game(Skill::Easy, true);
        assert_eq!(Record::STORAGE_KEY, "penney-arcade.nim.v1");
        assert_eq!(record.write(), "0,1,1,0,2,0,9");
        assert_eq!(Record::read("0,1,1,0,2,0,9"), Some(record));
    }

    #[test]
    fn rubbish_is_no_record() {
        for text in
            ["", "{}", "1,2,3", "1,2,3,4,5,6,7,8", "1,2,3,4,5,6,-7", "1,2,3,4,5,6,4294967296"]
        {
            assert_eq!(Record::read(text), None, "{text}");
        }
    }
}

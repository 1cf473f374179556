//! The days on which the visitor did a daily puzzle, and what they made of each day's bet.

use serde::{Deserialize, Serialize};
use time::Date;

use super::{Lifetime, Recent, Stored};

/// Its days are Julian days.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diary {
    /// The days whose bet or whose puzzle of Nim was done in time.
    kept: Vec<i32>,
    attempts: Recent<i32, Attempt>,
}

/// How far the visitor has come with one day's bet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// Whether the bet won, in each game that was watched.
    pub watched: Vec<bool>,
    /// The percentage that was locked in.
    pub guess: Option<u8>,
}

impl Attempt {
    /// Enough for a hint, and too few for the answer.
    const MOST_WATCHED: usize = 10;

    pub fn games_left(&self) -> usize {
        Self::MOST_WATCHED.saturating_sub(self.watched.len())
    }
}

impl Stored for Diary {
    const KEY: &'static str = "penney-arcade.diary.v1";
    const LIFETIME: Lifetime = Lifetime::Device;
}

impl Diary {
    /// How many days running have been kept. Until today is over, it may end with yesterday.
    pub fn streak(&self, today: Date) -> usize {
        let today = today.to_julian_day();
        let earlier = (1..).take_while(|days_ago| self.kept.contains(&(today - days_ago)));
        earlier.count() + usize::from(self.kept.contains(&today))
    }

    /// Notes that a day's puzzle is done. A late one mends no streak. An early one counts when its
    /// day comes, since it cannot be done again and a friend's link may be a time zone ahead.
    pub fn keep(&mut self, date: Date, today: Date) {
        if date >= today && !self.kept.contains(&date.to_julian_day()) {
            self.kept.push(date.to_julian_day());
        }
    }

    pub fn attempt(&self, date: Date) -> Attempt {
        self.attempts.get_or_default(&date.to_julian_day())
    }

    pub fn has_guessed(&self, date: Date) -> bool {
        self.attempt(date).guess.is_some()
    }

    /// Counts a game of a day's bet, and returns whether there was one left to watch.
    pub fn watch(&mut self, date: Date, is_won: bool) -> bool {
        let attempt = self.attempts.entry(date.to_julian_day());
        let may_watch = attempt.games_left() > 0;
        if may_watch {
            attempt.watched.push(is_won);
        }
        may_watch
    }

    /// Only the first guess counts.
    pub fn lock_in(&mut self, date: Date, guess: u8, today: Date) {
        self.attempts.entry(date.to_julian_day()).guess.get_or_insert(guess);
        self.keep(date, today);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::values::calendar_date;
    use crate::session::testing::MemoryStore;

    fn january(day: u8) -> Date {
        calendar_date(2027, 1, day).unwrap()
    }

    #[test]
    fn a_streak_lasts_until_a_day_is_missed_and_no_late_puzzle_mends_it() {
        let mut diary = Diary::default();
        for (date, today) in [(1, 1), (2, 2), (2, 2), (3, 2), (4, 5), (5, 5)] {
            diary.keep(january(date), january(today));
        }
        assert_eq!(
            [1, 2, 3, 4, 5, 6, 7].map(|day| diary.streak(january(day))),
            [1, 2, 3, 3, 1, 1, 0]
        );
    }

    #[test]
    fn a_guess_is_final_and_the_games_run_out_in_every_tab() {
        let (store, day) = (MemoryStore::default(), january(1));
        let watch = |_: &u8| Diary::default().update(&store, |diary| diary.watch(day, true));
        assert_eq!((0..12).filter(watch).count(), 10);
        for guess in [62, 50] {
            Diary::default().update(&store, |diary| diary.lock_in(day, guess, day));
        }
        assert_eq!(Diary::load(&store).attempt(day).guess, Some(62));
    }

    #[test]
    fn a_stored_diary_stays_as_it_is() {
        let text = "%01%BE%BB%AC%02%01%BE%BB%AC%02%02%01%00%01%3E";
        let diary = Diary::load(&MemoryStore::holding("penney-arcade.diary.v1", text));
        let attempt = Attempt { watched: vec![true, false], guess: Some(62) };
        assert_eq!((diary.streak(january(1)), diary.attempt(january(1))), (1, attempt));
    }
}

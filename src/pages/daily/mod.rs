//! Today's bet: a game of the gallery with other numbers, whose chance the visitor guesses.

mod bet;
mod closeness;
mod families;
#[cfg(test)]
mod tests;
#[cfg(feature = "ui")]
pub mod view;

use time::Date;

use self::bet::Bet;
use super::rules::Setup;
use crate::exact::Fraction;
use crate::jobs::{Answered, jobs, sections};
use crate::link::values::{DAY, name_day, read_day, write_day};
use crate::link::{Draft, Key, Refusal, Settings};
use crate::present::document::{Answer, Block, Summary, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DailySettings {
    /// `None` is the visitor's today.
    day: Option<Date>,
}

impl Settings for DailySettings {
    const PATH: &'static str = "daily";
    const NAME: &'static str = "Today’s bet";
    const KEYS: &'static [Key] = &[DAY];
    const SIMULATES: bool = false;

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self { day: draft.read_optional(DAY, read_day)? })
    }

    fn write(&self, draft: &mut Draft) {
        if let Some(date) = self.day {
            draft.set(DAY, &write_day(date));
        }
    }

    fn subject(&self) -> String {
        self.day.map_or_else(|| "Guess the odds".to_owned(), name_day)
    }
}

jobs! {
    /// It is not needed until a guess is made, so the page does without the solver's download.
    CHANCE: Job<Setup, Option<Fraction>> = bet::chance;
}

sections! { for (); }

impl Answered for DailySettings {
    fn summary(&self) -> Summary {
        let Some((bet, chance)) = self.solved() else {
            return Summary::unsolved(
                text!("The bet is set when the page opens, so there is no answer yet"),
                text!("Name the day, as in day=2027-01-31."),
            );
        };
        let (story, chance) = (bet.story(), answer(&chance));
        Summary::saying(text!("{story} I win {chance} of games", chance), bet.rules_link.into())
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        Vec::from_iter(
            self.solved().map(|(bet, chance)| Block::Paragraph(bet.reason(&chance).into())),
        )
    }
}

impl DailySettings {
    fn solved(self) -> Option<(Bet, Fraction)> {
        let bet = Bet::of(self.day?);
        let chance = bet::chance(bet.setup())?;
        Some((bet, chance))
    }
}

fn answer(chance: &Fraction) -> Answer {
    Answer::percent(chance).named("chance")
}

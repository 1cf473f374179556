//! Rules: any small game, written in a few lines, solved and played.

mod asked;
pub mod examples;
mod explain;
mod fields;
mod link;
pub mod moves;
pub mod place;
pub mod play;
mod solved;

#[cfg(test)]
mod tests;
pub mod typed;
#[cfg(feature = "ui")]
pub mod view;
pub mod way_in;
mod writing;

use self::play::Bout;
use self::play::advice::Advice;
use self::play::board::Board;
use self::play::press::{Playout, Pressed};
use crate::exact::Budget;
use crate::jobs::Request;
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs, sections};
use crate::lang::simulate::Played;
use crate::link::Settings;
use crate::link::sweep::Number;
use crate::link::{InputError, Mistake};
use crate::present::best_play::{Guide, Map, Slice};
use crate::present::document::{Block, SectionContent, Summary, Table};
use crate::present::point::Point;
use crate::present::post::Post;
pub use link::{EXAMPLE, GAME, RulesSettings, key_of, read_rules, read_text};
pub use solved::{Setup, solved_watching};

jobs! {
    SUMMARY: LongJob<Setup, Summary> = explain::summary::card::card;
    /// The formulas in one setting, by its place.
    FORMULA: Job<(Setup, usize), SectionContent> =
        |(setup, setting)| explain::formula::formula(setup, *setting);
    REASONS: Job<Setup, explain::reasons::Reasons> = explain::reasons::reasons;
    MEASURED: Job<Setup, Vec<explain::sample::Measured>> = explain::sample::to_measure;
    FAULT: Job<Setup, Option<writing::remarks::Remark>> = writing::remarks::fault;
    BOARD: Job<Bout, Board> = play::board::board, tried by play::board::try_board;
    PRESS: Job<Pressed, Playout> = play::press::press, tried by play::press::try_press;
    /// The computer's turn, from a seed.
    REPLY: Job<(Bout, u64), Playout> = play::press::reply;
    ADVICE: Job<Bout, Advice> = play::advice::advice;
    GUIDES: Job<(Setup, Option<play::Whereabouts>), Vec<Guide>> = explain::play::guides;
    MAP: Job<(Setup, Slice), Option<Map>> = explain::play::map;
    POSITIONS: Job<Setup, String> =
        |setup| explain::play::strategy(setup).map(|table| table.csv()).unwrap_or_default();
    SIMULATION: Stream<Setup, Progress<Played>> = |setup, portion, report| {
        let Ok(solved) = solved::solved(setup) else { return };
        let Some(simulator) = solved.game.simulator() else { return };
        for batch in portion.of(portion.run.batches()) {
            report((batch.number, simulator.play(batch.games, &mut batch.generator())));
        }
    };
    POST: Job<Setup, Post> = explain::post::post;
    POINT: Job<(Setup, f64), Point> = |(game, work)| {
        explain::point::point(game, &mut Budget::new(*work))
    };
}

sections! {
    for Setup;
    WHY = unfolded("why", "Why") => explain::why::why;
    VARY = vary("vary");
    BEST_PLAY = folded("play", "Every position").subtitled("as a table, or CSV").without_data()
        => explain::play::every_position;
    SPREAD = folded("spread", "The distribution").unless_empty().without_data()
        => explain::spread::spread;
    WORKING = folded("working", "The working").unless_empty() => explain::working::working;
    REVIEW = folded("review", "Review of this game");
    CHECK = simulation();
    WORDS = folded("words", "All the words").subtitled("on one page").open_if_wide().never_withheld();
    MY_GAMES = folded("mine", "My games").never_withheld();
    GALLERY = folded("gallery", "Start from an example").never_withheld();
}

impl Answered for RulesSettings {
    fn summary(&self) -> Summary {
        explain::summary::summary(&self.setup)
    }

    fn point(&self, work: f64) -> Option<Request<Point>> {
        Some(POINT.of((self.setup.clone(), work)))
    }

    fn fault(&self) -> Option<InputError> {
        let refused = solved::solved(&self.setup).err()?;
        Some(Mistake(place::refusal_in_words(&refused, &self.setup.text)).in_field(GAME))
    }

    fn labels_its_answers(&self) -> bool {
        true
    }

    fn data(&self) -> Vec<Table> {
        let setup = &self.setup;
        [
            explain::reasons::tables(setup),
            Vec::from_iter(explain::play::strategy(setup)),
            tables(setup),
        ]
        .concat()
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        working(&self.setup)
    }

    fn formula(&self, number: &Number) -> Option<Request<SectionContent>> {
        let setting = self.numbered_keys().iter().position(|key| *key == *number.key)?;
        Some(FORMULA.of((self.setup.clone(), setting)))
    }

    fn play_out(&self, _: &Summary, threads: &Threads) -> Result<Simulated, String> {
        let solved = solved::solved(&self.setup).map_err(|refused| refused.diagnostic.message)?;
        if solved.game.simulator().is_none() {
            return Err("Without the best way to play, the game cannot be simulated.".to_owned());
        }
        let simulation = SIMULATION.of(&self.setup);
        let progress = if solved.is_large() {
            threads.play_here(&simulation)
        } else {
            threads.play(&simulation)
        };
        let total = progress.history().last().cloned().unwrap_or_default();
        Ok(explain::sample::results(&solved, &total))
    }
}

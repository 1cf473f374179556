//! Ask: any question about flips, rolls and draws, in a small language.

mod as_rules;
mod bag;
mod choices;
mod explain;
mod language;
mod link;
pub mod more;
mod session;
mod solved;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "ui")]
pub mod view;
pub mod worked;

use self::explain::commentary::Outlook;
use self::explain::sample::{can_be_played, results};
use self::explain::spread::Variance;
use self::explain::stopping::best_stop;
use self::table::Playout;
use crate::chance::Sample;
use crate::exact::Budget;
use crate::jobs::Request;
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs, sections};
use crate::lang::ask::{Question, Stop};
use crate::present::best_play::{Guide, Map, Slice};
use crate::present::document::{Block, Summary, Table};
use crate::present::point::Point;
use crate::present::post::Post;
use crate::present::tails::Tails;
use crate::session::PlayButton;
pub use link::AskSettings;

jobs! {
    SUMMARY: Job<Question, Summary> = explain::summary::summary,
        tried by explain::summary::try_summary, estimated by explain::summary::estimate;
    VARIANCE: Job<Question, Variance> = explain::spread::variance;
    CHART: Job<Question, Result<Tails, String>> = explain::spread::chart;
    OUTLOOK: Job<AskSettings, Outlook> = explain::commentary::outlook;
    GUIDES: Job<Question, Vec<Guide>> =
        |question| best_stop(question).map(|best| best.guides(None)).unwrap_or_default();
    MAP: Job<(Question, Slice), Option<Map>> = |(question, slice)| best_stop(question)?.map(slice);
    POSITIONS: Job<Question, String> =
        |question| best_stop(question).map(|best| best.strategy().csv()).unwrap_or_default();
    /// Plays what a button asks for, from a seed.
    PLAY: Job<(AskSettings, PlayButton, u64), Playout> =
        |(settings, button, seed)| table::play(settings, *button, *seed);
    SIMULATION: Stream<Question, Progress<Sample>> = |question, portion, report| {
        let Ok(player) = solved::player(question) else { return };
        let player = player.with_table(question);
        for batch in portion.of(portion.run.batches()) {
            report((batch.number, player.play(batch.games, &mut batch.generator())));
        }
    };
    POST: Job<Question, Post> = explain::post;
    POINT: Job<(Question, f64), Point> = |(game, work)| {
        explain::summary::point(game, &Budget::new(*work))
    };
}

sections! {
    for Question;
    WHY = unfolded("why", "Why") => explain::working::why;
    STOP = unfolded("stop", "When to stop").only_if(|question| question.stop == Stop::Best);
    EVERY_POSITION = folded("play", "Every position").subtitled("as a table, or CSV")
        .only_if(|question| question.stop == Stop::Best).without_data()
        => |question| best_stop(question).map(|best| best.every_position()).unwrap_or_default();
    WORKING = folded("working", "The working").unless_empty() => explain::working::working;
    VARY = vary("vary");
    CHECK = simulation();
    SIMILAR = folded("similar", "Questions like this one").never_withheld();
}

impl Answered for AskSettings {
    fn summary(&self) -> Summary {
        explain::summary::with_every_answer(&self.question)
    }

    fn point(&self, work: f64) -> Option<Request<Point>> {
        Some(POINT.of((self.question.clone(), work)))
    }

    fn data(&self) -> Vec<Table> {
        let chart = explain::spread::chart(&self.question).ok();
        let distribution = chart.map(|tails| tails.chart.data.named("distribution"));
        let best = if self.question.stop == Stop::Best { best_stop(&self.question) } else { None };
        let strategy = best.map(|best| best.strategy());
        distribution.into_iter().chain(strategy).chain(tables(&self.question)).collect()
    }

    fn explanation(&self, summary: &Summary) -> Vec<Block> {
        if summary.expected.is_none() {
            return Vec::new();
        }
        working(&self.question)
    }

    fn play_out(&self, summary: &Summary, threads: &Threads) -> Result<Simulated, String> {
        if !can_be_played(&self.question, Some(summary)) {
            return Err("This question has no games that can be played to an end.".to_owned());
        }
        let progress = threads.play(&SIMULATION.of(&self.question));
        let total = progress.history().last().copied().unwrap_or_default();
        let hits = total.sum as u64;
        let counted = if self.question.is_chance() {
            vec![("Happens", hits), ("Does not", total.counted - hits)]
        } else {
            vec![("Counted", total.counted)]
        };
        let others = [("Left out", total.left_out()), ("Unended", total.unended)];
        let counts = counted.into_iter().chain(others.into_iter().filter(|&(_, games)| games > 0));
        let deviation = summary
            .expected
            .as_ref()
            .and_then(|_| explain::spread::variance(&self.question).deviation);
        Ok(Simulated {
            counts: counts.map(|(name, games)| (name.to_owned(), games)).collect(),
            mean: total.mean(),
            remarks: results(&self.question, summary, deviation, &[total], total.games),
        })
    }
}

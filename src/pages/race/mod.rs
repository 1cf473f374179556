//! The coin race.

mod as_rules;
mod explain;
pub mod link;
mod session;
mod tally;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::{class, formula, house, length, play, replies, summary, why};
use self::link::{Picks, TALLY};
use self::tally::ClassTally;
use crate::chance::{Run, Source, generator};
use crate::exact::Budget;
use crate::games::race::{Race, RaceGame, RacePosition, Tosses};
use crate::jobs::Request;
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs, sections};
use crate::link::sweep::Number;
use crate::pattern::Pattern;
use crate::present::document::{
    Answer, Block, SectionContent, Summary, Table, colour_name, tables_in,
};
use crate::present::markup::Markup;
use crate::present::point::Point;
use crate::present::post::Post;
use crate::session::Scoreboard;
pub use explain::class::{answer_key, tie_rule};
pub use link::RaceSettings;

jobs! {
    SUMMARY: Job<Race, Summary> = summary::summary, tried by summary::try_summary,
        estimated by summary::estimate;
    ON_OTHER_COINS: Job<Race, Vec<Block>> = summary::on_other_coins;
    /// Plays the flips that a link gives.
    WATCH: Job<(Race, Tosses), RaceGame> = |(race, tosses)| RaceGame::of(race, tosses),
        tried by |(race, tosses), _| match tosses {
            Tosses::Lanes(_) => Some(RaceGame::of(race, tosses)),
            Tosses::Pi { .. } => RaceGame::soon_over_on_pi(race, tosses),
        };
    LIVE_CHANCES: Job<(Race, RacePosition), Vec<Answer>> =
        |game| play::live_chances(game, &mut Budget::unlimited()).unwrap_or_default(),
        tried by play::live_chances;
    SIMULATION: Stream<Race, Progress> =
        |race, portion, report| portion.play(&*race.simulator(), report);
    /// The score of a hundred games, from a seed.
    HUNDRED: Job<(Race, u64), Scoreboard> = |(race, seed)| hundred(race, *seed);

    HOUSE_REPLIES: Job<Race, Result<Vec<Pattern>, String>> = house::best_replies;
    HOUSE_TRICK: Job<(Race, Picks), Summary> = |(race, picks)| house::reveal(race, *picks);

    WORKING_AS_TEXT: Job<(Race, Markup), String> =
        |(race, markup)| markup.write(&why::whole_working(race));
    REPLIES: Job<(Race, usize), SectionContent> = |(race, player)| replies::replies(race, *player);

    WAITS: Job<Race, Vec<Block>> = length::waits;
    SPREAD: Job<Race, SectionContent> = length::spread;
    LENGTH_CHART: Job<(Race, Option<Run>), Vec<Block>> = |(race, run)| length::chart(race, *run);
    PLAYED_LENGTH: Job<(Race, Run), Vec<Block>> = |(race, run)| length::played_length(race, *run);

    /// A class's results, and whether answers are hidden.
    POOLED: Job<(Race, ClassTally, bool), Vec<Block>> =
        |(race, tally, hides_answers)| class::pooled(race, tally, *hides_answers);
    ANSWER_KEY: Job<Race, Vec<Block>> = class::answer_key;

    BIAS_FORMULA: Job<Race, SectionContent> = formula::formula;
    POST: Job<Race, Post> = why::post;
    POINT: Job<(Race, f64), Point> = |(game, work)| {
        let label = if game.players() == 1 { ("wait-1", "Mean wait") } else { ("length", "Mean length") };
        Point::of(summary::try_summary(game, &mut Budget::new(*work)), &[label])
    };
}

sections! {
    for Race;
    WHY = unfolded("why", "Why") => why::why, tried by why::try_why;
    STATES = folded("states", "The states").subtitled("a map of the game").open_if_wide()
        .only_if(why::has_diagram).page_only() => why::states;
    OVERLAPS = folded("overlaps", "The overlaps").subtitled("the wait as a sum, by fair bets")
        .only_if(why::has_overlaps) => why::by_gamblers;
    EQUATIONS = folded("equations", "The equations")
        .subtitled("one for each state, and their solution")
        .only_if(why::has_equations) => why::equations;
    CONWAY = folded("conway", "Conway’s method").subtitled("the odds from how the patterns overlap")
        .only_if(why::has_conway) => why::conway;
    SECOND_ROUTE = folded("sum", "A second route").subtitled("a sum over the two waiting times")
        .only_if(why::has_second_route) => why::second_route;
    FIRST_FINISHES = folded("finishes", "First finishes")
        .subtitled("when each pattern first appears")
        .only_if(why::has_first_finishes) => why::first_finish;
    VARY = vary("bias");
    CHECK = simulation();
    LENGTH = folded("length", "How long it lasts");
    BEST_REPLIES = folded("replies", "Best replies");
    CLASS = folded("class", "With a class").opened_by(TALLY).never_withheld();
}

fn hundred(race: &Race, seed: u64) -> Scoreboard {
    let (simulator, mut generator) = (race.simulator(), generator(seed, 0));
    let mut score = Scoreboard::default();
    for _ in 0..100 {
        let game = simulator.play(1, &mut generator);
        if let Some(outcome) = (0..=race.players()).find(|&outcome| game.count(outcome) > 0) {
            score.record(outcome);
        }
    }
    score
}

impl Answered for RaceSettings {
    fn summary(&self) -> Summary {
        let (race, game) = (&self.race, RaceGame::of(&self.race, &self.tosses));
        let mut summary = summary::summary(race);
        let status =
            play::status(race, &game, Tosses::MOST_FLIPS, &|player| explain::name(race, player));
        summary.details.extend(game.ending.map(|_| Block::Paragraph(status)));
        summary.details.extend([length::waits(race), length::spread(race).blocks].concat());
        if race.players() == 1 {
            summary.details.extend(replies::replies(race, 0).blocks);
        }
        summary
    }

    fn point(&self, work: f64) -> Option<Request<Point>> {
        Some(POINT.of((self.race.clone(), work)))
    }

    fn picks(&self) -> Vec<String> {
        self.race.patterns.iter().map(|pattern| self.race.source.spell(pattern)).collect()
    }

    fn count_keys(&self) -> Vec<String> {
        (0..self.race.players()).map(|player| colour_name(player).to_owned()).collect()
    }

    fn data(&self) -> Vec<Table> {
        let race = &self.race;
        let openers = if race.is_in_turns() { 1 } else { race.players() };
        let replies = (0..openers)
            .flat_map(|player| tables_in(replies::replies(race, player).blocks, BEST_REPLIES.name));
        length::distribution(race).into_iter().chain(tables(race)).chain(replies).collect()
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        [vec![Block::Paragraph(class::rules(&self.race))], working(&self.race)].concat()
    }

    fn formula(&self, number: &Number) -> Option<Request<SectionContent>> {
        // It does not depend on the race's own bias, so a change in that need not find it again.
        let race = || Race { source: Source::fair_coin(), ..self.race.clone() };
        number.is_bias().then(|| BIAS_FORMULA.of(race()))
    }

    fn play_out(&self, summary: &Summary, threads: &Threads) -> Result<Simulated, String> {
        let simulated = threads.count_outcomes(&SIMULATION.of(&self.race), summary)?;
        Ok(Simulated { remarks: length::played_length(&self.race, threads.run), ..simulated })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jobs::{Portion, Results};
    use crate::link::{Draft, Settings};

    #[test]
    fn the_number_of_workers_changes_nothing() {
        let race = RaceSettings::read(&Draft::default()).unwrap().race;
        let run = Run { games: 20_000, seed: 7 };
        let shared_among = |workers| {
            let mut progress = Progress::default();
            for portion in Portion::cut(run, progress.extent(run), workers).into_iter().rev() {
                portion.play(&*race.simulator(), &mut |batch| progress.add(batch));
            }
            progress
        };
        let alone = shared_among(1);
        assert_eq!(alone.history().last(), Some(&run.play(&*race.simulator())));
        assert_eq!(shared_among(3), alone);
    }

    #[test]
    fn games_that_are_played_one_by_one_follow_the_odds() {
        let race = RaceSettings::read(&Draft::default()).unwrap().race;
        let mut score = Scoreboard::default();
        (0..40).for_each(|seed| score.merge(&hundred(&race, seed)));
        let wins = score.tally.count(1);
        // Two thirds of them, give or take four standard deviations.
        assert!(score.tally.games() == 4_000 && wins.abs_diff(2_667) < 120, "{wins}");
    }

    /// `tests/browser/workers.spec.js` finds the same counts in wasm.
    #[test]
    fn a_seed_gives_the_counts_that_browsers_get() {
        let race = RaceSettings::read(&Draft::parse("#/race?players=THTH,HTHH")).unwrap().race;
        let tally = Run { games: 2_000_000, seed: 7 }.play(&*race.simulator());
        assert_eq!([tally.count(0), tally.count(1)], [1_286_466, 713_534]);
    }
}

//! The headline is apart from the rest, so that it never waits for them.

use super::explain::endings::{Lengths, lengths};
use super::explain::summary::is_affordable;
use super::explain::why::Method;
use super::explain::{bias, class, house, length, play, replies, summary, why};
use super::link::{Picks, RaceSettings};
use super::tally::ClassTally;
use crate::chance::{Run, generator};
use crate::games::race::{Game, Position, Race, Tosses};
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs};
use crate::pattern::Pattern;
use crate::present::document::{Answer, Block, Section, Span, Summary};
use crate::present::markup::Markup;

jobs! {
    SUMMARY: Job<Race, Summary> = summary::summary, tried by summary::try_summary,
        estimated by summary::estimate;
    ON_OTHER_COINS: Job<Race, Vec<Block>> = summary::on_other_coins;
    /// Plays the flips that a link gives.
    WATCH: Job<(Race, Tosses), Game> = |(race, tosses)| Game::of(race, tosses),
        tried by |(race, tosses), _| match tosses {
            Tosses::Lanes(_) => Some(Game::of(race, tosses)),
            Tosses::Pi { .. } => Game::soon_over_on_pi(race, tosses),
        };
    LIVE_CHANCES: Job<(Race, Position), Vec<Answer>> =
        |(race, position)| play::live_chances(race, *position),
        tried by |(race, position), budget| {
            is_affordable(race, budget).then(|| play::live_chances(race, *position))
        };
    SIMULATION: Stream<Race, Progress> =
        |race, portion, report| portion.play(&*race.simulator(), report);
    /// How each of a hundred games ends, in order, from a seed.
    HUNDRED: Job<(Race, u64), Vec<u8>> = |(race, seed)| hundred(race, *seed);

    HOUSE_REPLIES: Job<Race, Result<Vec<Pattern>, String>> = house::best_replies;
    HOUSE_TRICK: Job<(Race, Picks), Summary> = |(race, picks)| house::reveal(race, *picks);

    WHY: Job<Race, Vec<Block>> = why::why,
        tried by |race, budget| budget.afford(2e4 * race.cost()).ok().map(|()| why::why(race));
    STATES: Job<Race, Vec<Block>> = why::states;
    WORKING: Job<(Race, Method), Vec<Block>> = |(race, method)| method.working(race);
    WORKING_AS_TEXT: Job<(Race, Markup), String> =
        |(race, markup)| markup.write(&why::whole_working(race));
    REPLIES: Job<(Race, usize), Section> = |(race, player)| replies::replies(race, *player);

    WAITS: Job<Race, Vec<Block>> = length::waits;
    SPREAD: Job<Race, Section> = length::spread;
    LENGTHS: Job<(Race, Option<Run>), Lengths> = |(race, run)| lengths(race, *run);

    /// A class's results, and whether answers are hidden.
    POOLED: Job<(Race, ClassTally, bool), Vec<Block>> =
        |(race, tally, hides_answers)| class::pooled(race, tally, *hides_answers);
    ANSWER_KEY: Job<Race, Vec<Block>> = class::answer_key;

    BIAS_CURVES: Job<Race, Vec<Block>> = |race| bias::curves(race).into_iter().collect();
    BIAS_FORMULA: Job<Race, Section> = bias::formula;
    /// A block for each whole percentage of heads from the first to the last.
    BIAS_READINGS: Job<(Race, [u8; 2]), Vec<Block>> = |&(ref race, [first, last])| {
        (first..=last).filter_map(|percent| bias::reading(race, percent)).collect()
    };
}

fn hundred(race: &Race, seed: u64) -> Vec<u8> {
    let (simulator, mut generator) = (race.simulator(), generator(seed, 0));
    let mut game = || {
        let tally = simulator.play(1, &mut generator);
        (0..=race.players() as u8).find(|&outcome| tally.count(outcome.into()) > 0)
    };
    (0..100).filter_map(|_| game()).collect()
}

impl Answered for RaceSettings {
    fn summary(&self) -> Summary {
        let (race, game) = (&self.race, Game::of(&self.race, &self.tosses));
        let mut summary = summary::summary(race);
        let status = play::status(race, &game, Tosses::MOST_FLIPS, &Span::player);
        summary.details.extend(game.ending.map(|_| Block::Paragraph(status)));
        summary.details.extend([length::waits(race), length::spread(race).blocks].concat());
        if race.players() == 1 {
            summary.details.extend(replies::replies(race, 0).blocks);
        }
        summary
    }

    fn picks(&self) -> Vec<String> {
        self.race.patterns.iter().map(|pattern| self.race.source.spell(pattern)).collect()
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        [vec![Block::Paragraph(class::rules(&self.race))], why::every_method(&self.race)].concat()
    }

    fn play_out(&self, summary: &Summary, threads: &Threads) -> Result<Simulated, String> {
        let simulated = threads.count_outcomes(&SIMULATION.of(&self.race), summary)?;
        Ok(Simulated { remarks: lengths(&self.race, Some(threads.run)).played_mean, ..simulated })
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
        let outcomes: Vec<u8> = (0..40).flat_map(|seed| hundred(&race, seed)).collect();
        let wins: u64 = outcomes.iter().copied().map(u64::from).sum();
        // Two thirds of them, give or take four standard deviations.
        assert!(outcomes.len() == 4_000 && wins.abs_diff(2_667) < 120, "{wins}");
    }

    /// `tests/browser/workers.spec.js` finds the same counts in wasm.
    #[test]
    fn a_seed_gives_the_counts_that_browsers_get() {
        let race = RaceSettings::read(&Draft::parse("#/race?players=THTH,HTHH")).unwrap().race;
        let tally = Run { games: 2_000_000, seed: 7 }.play(&*race.simulator());
        assert_eq!([tally.count(0), tally.count(1)], [1_286_466, 713_534]);
    }
}

//! The headline is apart from the rest, so that it never waits for them.

use super::explain::{bias, endings, house, length, play, replies, verdict, why};
use super::link::{Picks, RaceSettings};
use crate::chance::Run;
use crate::games::race::{Game, Position, Race, Tosses};
use crate::jobs::{Answered, INLINE_COST, Progress, jobs};
use crate::pattern::Pattern;
use crate::present::document::{Answer, Block, Span, Verdict, answers_in};

jobs! {
    VERDICT: Job<Race, Verdict> = verdict::verdict, if is_quick;
    ON_OTHER_COINS: Job<Race, Vec<Block>> = verdict::on_other_coins;
    /// Plays the flips that a link gives.
    WATCH: Job<(Race, Tosses), Game> = |(race, tosses)| Game::of(race, tosses),
        if |(race, tosses)| {
            matches!(tosses, Tosses::Lanes(_)) || Game::soon_over_on_pi(race, tosses).is_some()
        };
    LIVE_CHANCES: Job<(Race, Position), Vec<Answer>> =
        |(race, position)| play::live_chances(race, *position), if |(race, _)| is_quick(race);
    SIMULATION: Stream<Race, Progress> =
        |race, portion, report| portion.play(&*race.simulator(), report);

    HOUSE_REPLIES: Job<Race, Result<Vec<Pattern>, String>> = house::best_replies;
    HOUSE_TRICK: Job<(Race, Picks), Verdict> = |(race, picks)| house::reveal(race, *picks);

    STATES: Job<Race, Vec<Block>> = why::states;
    EQUATIONS: Job<Race, Vec<Block>> = why::equations;
    CONWAY: Job<Race, Vec<Block>> = why::conway;
    REPLIES: Job<(Race, usize), Vec<Block>> = |(race, player)| replies::replies(race, *player);

    SPREAD: Job<Race, Vec<Block>> = length::spread;
    /// With a run, some of its games are played and drawn over the chart.
    ENDINGS: Job<(Race, Option<Run>), Vec<Block>> = |(race, run)| endings::endings(race, *run);
    PLAYED_MEAN: Job<(Race, Run), Vec<Block>> = |(race, run)| length::played_mean(race, *run);

    BIAS_CURVES: Job<Race, Vec<Block>> = |race| bias::curves(race).into_iter().collect();
    BIAS_FORMULA: Job<Race, Vec<Block>> = bias::formula;
    /// A block for each whole percentage of heads from the first to the last.
    BIAS_READINGS: Job<(Race, [u8; 2]), Vec<Block>> = |&(ref race, [first, last])| {
        (first..=last).filter_map(|percent| bias::reading(race, percent)).collect()
    };
}

/// A race that is too large is as quick to turn down as a small one is to solve.
fn is_quick(race: &Race) -> bool {
    race.check_size().is_err() || race.cost() < INLINE_COST
}

impl Answered for RaceSettings {
    fn answers(&self) -> Vec<Answer> {
        let (race, game) = (&self.race, Game::of(&self.race, &self.tosses));
        let mut answers = verdict::verdict(race).answers();
        answers.extend(
            play::status(race, &game, Tosses::MOST_FLIPS, &Span::player).answers().cloned(),
        );
        answers.extend(answers_in(&length::spread(race)));
        if race.players() == 1 {
            answers.extend(answers_in(&replies::replies(race, 0)));
        }
        answers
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
            for worker in (0..workers).rev() {
                Portion { run, worker, workers }
                    .play(&*race.simulator(), &mut |batch| progress.add(batch));
            }
            progress
        };
        let alone = shared_among(1);
        assert_eq!(alone.history().last(), Some(&run.play(&*race.simulator())));
        assert_eq!(shared_among(3), alone);
    }

    /// `tests/browser/workers.spec.js` finds the same counts in wasm.
    #[test]
    fn a_seed_gives_the_counts_that_browsers_get() {
        let race = RaceSettings::read(&Draft::parse("#/race?players=THTH,HTHH")).unwrap().race;
        let tally = Run { games: 2_000_000, seed: 7 }.play(&*race.simulator());
        assert_eq!([tally.count(0), tally.count(1)], [1_286_466, 713_534]);
    }
}

//! The coin race's jobs. The headline is apart from the rest, so that it never waits for them.

mod bias;
mod explain;
mod headline;
mod house;
mod play;

use super::explain::play::status;
use super::link::RaceSettings;
use crate::chance::Simulator;
use crate::games::race::{Race, Tosses};
use crate::jobs::{Answered, Job, Simulable, serve};
use crate::present::document::{Answer, Span, answers_in};
pub use bias::Bias;
pub use explain::{BestReplies, Length, Why};
pub use headline::{OtherCoins, RaceVerdict};
pub use house::{HouseReplies, HouseTrick};
pub use play::{LiveChances, Watch};

serve!(
    job RaceVerdict,
    job OtherCoins,
    job HouseReplies,
    job HouseTrick,
    job Watch,
    job LiveChances,
    job Why,
    job Length,
    job BestReplies,
    job Bias,
    stream Race,
);

impl Answered for RaceSettings {
    fn answers(&self) -> Vec<Answer> {
        let game = Watch { race: self.race.clone(), tosses: self.tosses.clone() }.run();
        let mut answers = RaceVerdict(self.race.clone()).run().answers();
        answers.extend(
            status(&self.race, &game, Tosses::MOST_FLIPS, &Span::player).answers().cloned(),
        );
        answers.extend(answers_in(&Length::Spread(self.race.clone()).run()));
        if self.race.players() == 1 {
            answers.extend(answers_in(&BestReplies { race: self.race.clone(), player: 0 }.run()));
        }
        answers
    }
}

impl Simulable for Race {
    fn simulator(&self) -> Box<dyn Simulator + '_> {
        self.simulator()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Run;
    use crate::jobs::{Portion, Progress, Results, Stream};
    use crate::link::{Draft, Settings};

    #[test]
    fn the_number_of_workers_changes_nothing() {
        let race = RaceSettings::read(&Draft::default()).unwrap().race;
        let run = Run { games: 20_000, seed: 7 };
        let shared_among = |workers| {
            let mut progress = Progress::default();
            for worker in (0..workers).rev() {
                race.play(Portion { run, worker, workers }, &mut |batch| progress.add(batch));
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

//! The coin race's jobs. The headline is apart from the rest, so that it never waits for them.

mod bias;
mod explain;
mod headline;
mod house;
mod play;

use super::explain::play::status;
use super::link::RaceSettings;
use crate::games::race::Tosses;
use crate::jobs::Job;
use crate::jobs::answered::Answered;
use crate::jobs::wire::Handler;
use crate::present::document::{Answer, Span, answers_in};
pub use bias::Bias;
pub use explain::{BestReplies, Length, Why};
pub use headline::{OtherCoins, RaceVerdict};
pub use house::{HouseReplies, HouseTrick};
pub use play::{LiveChances, Watch};

impl Answered for RaceSettings {
    const HANDLERS: &'static [Handler] = &[
        Handler::job::<RaceVerdict>(),
        Handler::job::<OtherCoins>(),
        Handler::job::<HouseReplies>(),
        Handler::job::<HouseTrick>(),
        Handler::job::<Watch>(),
        Handler::job::<LiveChances>(),
        Handler::job::<Why>(),
        Handler::job::<Length>(),
        Handler::job::<BestReplies>(),
        Handler::job::<Bias>(),
    ];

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

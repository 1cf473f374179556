use serde::{Deserialize, Serialize};

use crate::games::race::Race;
use crate::jobs::Job;
use crate::pages::race::explain::house::{no_reply, reveal};
use crate::pages::race::link::Picks;
use crate::pattern::Pattern;
use crate::present::document::Verdict;

/// The house's best replies to the race's one pattern, or why it has none.
#[derive(Debug, Serialize, Deserialize)]
pub struct HouseReplies(Race);

impl HouseReplies {
    pub fn to_opener(mut race: Race) -> Self {
        race.patterns.truncate(1);
        Self(race)
    }
}

impl Job for HouseReplies {
    type Output = Result<Vec<Pattern>, String>;

    fn run(&self) -> Self::Output {
        self.0.replies().map(|replies| replies.best).map_err(|reason| no_reply(reason).to_owned())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct HouseTrick(pub Race, pub Picks);

impl Job for HouseTrick {
    type Output = Verdict;

    fn run(&self) -> Verdict {
        reveal(&self.0, self.1)
    }
}

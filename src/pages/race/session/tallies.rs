//! A class's results belong to one race. They leave the link with it, and come back with it.

use serde::{Deserialize, Serialize};

use crate::games::race::Race;
use crate::link::{Draft, Settings};
use crate::pages::race::link::{Mode, RaceSettings, TALLY, TOSSES};
use crate::pages::race::tally::Pad;
use crate::session::{Recent, Stored};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tallies {
    /// The sheets, each with the link to its race. A race may have several, so that none is written over.
    pads: Recent<(String, Pad), ()>,
}

impl Stored for Tallies {
    const KEY: &'static str = "penney-arcade.tallies.v1";
}

fn link(race: &Race) -> String {
    RaceSettings::of(race.clone()).link()
}

impl Tallies {
    /// A race's sheets, the latest first.
    fn of(&self, race: &Race) -> impl Iterator<Item = &Pad> {
        let own = link(race);
        self.pads.iter().filter(move |((link, _), ())| *link == own).map(|((_, pad), ())| pad)
    }

    /// The text and answers behind the link's tally, or just that tally if it came from elsewhere.
    pub fn pad(&self, race: &Race, tally: &str) -> Pad {
        let kept = self.of(race).find(|pad| pad.in_link == tally);
        kept.cloned().unwrap_or_else(|| Pad::of_link(tally, race))
    }

    /// Keeps a pad in place of the one behind this tally.
    pub fn replace(&mut self, race: &Race, tally: &str, pad: Pad) {
        self.pads.remove(&(link(race), self.pad(race, tally)));
        if !pad.text.is_empty() {
            self.pads.insert((link(race), pad), ());
        }
    }

    /// The settings that show other results: this race's, or while none are on show, any race's.
    pub fn elsewhere(&self, race: &Race, tally: &str) -> Option<RaceSettings> {
        let (own, is_blank) = (link(race), self.pad(race, tally).text.trim().is_empty());
        let kept = self.pads.iter().map(|(kept, ())| kept);
        let (other, pad) = kept
            .filter(|(_, pad)| !pad.text.trim().is_empty())
            .filter(|(link, pad)| if *link == own { pad.in_link != tally } else { is_blank })
            .min_by_key(|(link, _)| *link != own)?;
        RaceSettings::read(&Draft::parse(other).with(TALLY, &pad.in_link)).ok()
    }

    /// Makes a changed draft's tally the one that belongs to its race. Returns whether one left the link.
    pub(super) fn follow(&mut self, before: &Draft, draft: &mut Draft) -> bool {
        let tally = before.text(TALLY);
        if tally.is_empty() && self.pads == Recent::default() {
            return false;
        }
        let game = |draft: &Draft| {
            RaceSettings::read(&draft.with(TOSSES, "")).ok().map(|read| (read.race, read.mode))
        };
        let (old, new) = (game(before), game(draft));
        if old == new {
            return false;
        }
        // A link that came with an error keeps its tally for the race that it is fixed to.
        if let Some((race, _)) = &old {
            self.replace(race, tally, self.pad(race, tally));
            draft.remove(TALLY);
        }
        if let Some((race, Mode::Explore)) = &new
            && let Some(pad) = self.of(race).next().filter(|_| draft.text(TALLY).is_empty())
        {
            draft.set(TALLY, &pad.in_link);
        }
        old.is_some() && !tally.is_empty()
    }
}

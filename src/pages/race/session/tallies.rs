//! A class's results belong to one race. They leave the link with it, and come back with it.

use serde::{Deserialize, Serialize};

use crate::games::race::Race;
use crate::link::{Draft, Settings};
use crate::pages::race::link::{Mode, RaceSettings, TALLY, TOSSES};
use crate::pages::race::tally::Pad;
use crate::session::{Recent, Stored};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tallies {
    /// By the link to their race.
    pads: Recent<String, Pad>,
    /// The link to the race whose results were last put aside.
    put_aside: Option<String>,
}

impl Stored for Tallies {
    const KEY: &'static str = "penney-arcade.tallies.v1";
}

fn link(race: &Race) -> String {
    RaceSettings::of(race.clone()).link()
}

impl Tallies {
    /// The text and answers behind the link's tally, or just that tally if it came from elsewhere.
    pub fn pad(&self, race: &Race, tally: &str) -> Pad {
        let kept = self.pads.get(&link(race)).filter(|pad| pad.in_link == tally);
        kept.cloned().unwrap_or_else(|| Pad::of_link(tally, race))
    }

    pub fn keep(&mut self, race: &Race, pad: Pad) {
        self.pads.insert(link(race), pad);
    }

    /// Another race than this one that has results, with those in its settings.
    pub fn elsewhere(&self, race: &Race) -> Option<RaceSettings> {
        let other = self.put_aside.as_ref().filter(|&other| *other != link(race))?;
        let pad = self.pads.get(other).filter(|pad| !pad.text.trim().is_empty())?;
        RaceSettings::read(&Draft::parse(other).with(TALLY, &pad.in_link)).ok()
    }

    /// Keeps the tally of a changed draft that of its race. Returns whether one left the link.
    pub(super) fn follow(&mut self, before: &Draft, draft: &mut Draft) -> bool {
        let tally = before.text(TALLY);
        if tally.is_empty() && self.pads == Recent::default() {
            return false;
        }
        let game = |draft: &Draft| {
            RaceSettings::read(&draft.with(TOSSES, "")).ok().map(|it| (it.race, it.mode))
        };
        let (old, new) = (game(before), game(draft));
        if old == new {
            return false;
        }
        // A link that came with an error keeps its tally for the race that it is mended to.
        if let Some((race, _)) = &old {
            let pad = self.pad(race, tally);
            if !pad.text.trim().is_empty() {
                self.put_aside = Some(link(race));
                self.keep(race, pad);
            }
            draft.remove(TALLY);
        }
        if let Some((race, Mode::Explore)) = &new
            && let Some(pad) = self.pads.get(&link(race)).filter(|_| draft.text(TALLY).is_empty())
        {
            draft.set(TALLY, &pad.in_link);
        }
        old.is_some() && !tally.is_empty()
    }
}

//! Progress that is carried from device to device in a link.
//!
//! Each device's counts are kept apart, and only ever grow. So links can be opened in any order,
//! and any number of times, and every game still counts once.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::purses::{Takings, purse_name};
use super::{DrillProgress, NimSession, Purse, Record};
use crate::chance::Generator;
use crate::games::nim::Level;
use crate::link::LONGEST_LINK;
use crate::pages::nim::link::{Mode, NimSettings, Opponent, links};
use crate::present::document::{Span, Text};
use crate::present::words::{GAME, Noun, listed};
use crate::session::{Lifetime, Recent, Stored};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Devices {
    /// The random name that this device has in its links.
    own: Option<u64>,
    others: Recent<u64, DeviceCounts>,
}

impl Stored for Devices {
    const KEY: &'static str = "penney-arcade.nim-devices.v1";
    const LIFETIME: Lifetime = Lifetime::Device;
}

/// What was won and lost on one device.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct DeviceCounts {
    record: Record,
    takings: Recent<String, Takings>,
}

/// What a link holds. Its fields and their order are the format.
#[derive(Serialize, Deserialize)]
struct Transfer {
    devices: Recent<u64, DeviceCounts>,
    progress: DrillProgress,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgressLink {
    pub link: String,
    /// False if the oldest days or purses had to be left out.
    pub is_whole: bool,
}

impl DeviceCounts {
    /// Brings one device's counts up to date with another copy of them.
    fn merge_into(&self, record: &mut Record, takings: &mut Recent<String, Takings>) {
        record.merge(&self.record, u32::max);
        for (name, more) in self.takings.iter() {
            if let Some(own) = takings.entry_if_room(name.clone()) {
                own.merge(more, u32::max);
            }
        }
    }
}

impl NimSession {
    /// The record on all devices together.
    pub fn record(&self) -> Record {
        let mut record = self.scores.record;
        for (_, counts) in self.devices.others.iter() {
            record.merge(&counts.record, u32::saturating_add);
        }
        record
    }

    /// The purse for the bet in these settings, if they name one, on all devices together.
    pub fn purse(&self, settings: &NimSettings) -> Option<Purse> {
        if settings.mode != Mode::Play {
            return None;
        }
        if settings.opponent == Opponent::Link {
            let [won, lost, unfinished] = settings.purse_by_link(false);
            return Purse::new(settings, [[won, lost], [0, 0]], unfinished);
        }
        let (name, mut total) = (purse_name(settings)?, Takings::default());
        for takings in self.all_takings().filter_map(|takings| takings.get(&name)) {
            total.merge(takings, u32::saturating_add);
        }
        let (purses, roll) = (&self.scores.purses, self.scores.roll(self.game));
        let at_stake = roll.is_some_and(|roll| purses.is_at_stake(roll, settings));
        let abandoned = total.unfinished().saturating_sub(at_stake.into());
        let mut purse = Purse::new(settings, total.results, abandoned)?;
        purse.is_off = roll.is_some_and(|roll| purses.is_off(roll, settings));
        Some(purse)
    }

    fn all_takings(&self) -> impl Iterator<Item = &Recent<String, Takings>> {
        let others = self.devices.others.iter().map(|(_, counts)| &counts.takings);
        others.chain([&self.scores.purses.takings])
    }

    /// All that has been earned, in a few words, unless there is nothing to lose yet.
    pub fn earnings(&self) -> Option<String> {
        let record = self.record();
        let levels =
            Level::ALL.into_iter().filter(|&level| self.progress.is_cleared(level)).count();
        let bets = self
            .all_takings()
            .flat_map(Recent::iter)
            .map(|(_, takings)| u64::from(takings.played()));
        let mut parts: Vec<String> = [
            (GAME, record.games()),
            (Noun::new("level", "levels"), levels as u64),
            (Noun::new("daily puzzle", "daily puzzles"), self.progress.days_solved() as u64),
            (Noun::new("bet", "bets"), bets.sum()),
        ]
        .into_iter()
        .filter(|&(_, count)| count > 0)
        .map(|(noun, count)| noun.counted(count))
        .collect();
        if record.best_streak > 0 {
            parts.push(format!("a streak of {}", record.best_streak));
        }
        (!parts.is_empty()).then(|| listed(&parts))
    }

    pub fn name_device(&mut self, generator: &mut Generator) {
        self.devices.own.get_or_insert_with(|| generator.next_u64());
    }

    /// `None` until the device has been named.
    pub fn progress_link(&self) -> Option<ProgressLink> {
        /// Leaves room for the keys that the page adds on opening it.
        const LONGEST: usize = LONGEST_LINK - 100;
        let mut transfer =
            Transfer { devices: self.devices.others.clone(), progress: self.progress.packed() };
        let own = DeviceCounts {
            record: self.scores.record,
            takings: self.scores.purses.takings.clone(),
        };
        transfer.devices.insert(self.devices.own?, own);
        let mut is_whole = true;
        loop {
            let link = links::progress(&postcard::to_allocvec(&transfer).ok()?);
            if link.len() <= LONGEST {
                return Some(ProgressLink { link, is_whole });
            }
            is_whole = false;
            // Without days or purses, even 200 devices fit.
            let purses = transfer.devices.iter_mut().map(|(_, counts)| &mut counts.takings);
            let most = purses.max_by_key(|purses| purses.iter().count());
            if !transfer.progress.forget_oldest_day() && !most?.forget_oldest() {
                return None;
            }
        }
    }

    /// Adds a link's progress to this device's, and says what came of it.
    pub(super) fn take_in(&mut self, bytes: &[u8]) -> Text {
        let Ok(Transfer { devices, progress }) = postcard::from_bytes(bytes) else {
            return Span::strong("That link’s progress could not be read.").into();
        };
        for (&device, counts) in devices.iter() {
            if Some(device) == self.devices.own {
                counts.merge_into(&mut self.scores.record, &mut self.scores.purses.takings);
            } else if let Some(known) = self.devices.others.entry_if_room(device) {
                counts.merge_into(&mut known.record, &mut known.takings);
            }
        }
        self.progress.merge(&progress);
        let earnings = self.earnings().map(|all| format!("This device now has {all}."));
        Text::sentences([Span::strong("Progress added.").into(), earnings.into()])
    }
}

use super::values::{Switch, read_whole};
use super::{Draft, Key, Refusal};
use crate::chance::Run;

pub const GAMES: Key = Key::new("games", "Games", "");
pub const SEED: Key = Key::new("seed", "Seed", "");
pub const SPOILERS: Key = Key::new("spoilers", "Spoilers", "on");
pub const EMBED: Key = Key::new("embed", "Embed", "off");

/// The settings that every page takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Common {
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub spoilers: Switch,
    pub embed: Switch,
}

impl Common {
    pub const KEYS: [Key; 4] = [GAMES, SEED, SPOILERS, EMBED];

    pub fn read(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self {
            games: draft.read_optional(GAMES, |text| read_whole(text, 1..=Run::MOST_GAMES))?,
            seed: draft.read_optional(SEED, |text| read_whole(text, 0..=u64::MAX))?,
            spoilers: draft.choice(SPOILERS)?,
            embed: draft.choice(EMBED)?,
        })
    }

    pub fn write(self, draft: &mut Draft) {
        for (key, number) in [(GAMES, self.games), (SEED, self.seed)] {
            if let Some(number) = number {
                draft.set(key, &number.to_string());
            }
        }
        draft.set_choice(SPOILERS, self.spoilers);
        draft.set_choice(EMBED, self.embed);
    }
}

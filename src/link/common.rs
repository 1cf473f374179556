use super::values::{Switch, choices, read_whole};
use super::{Draft, Key, Misreading, Refusal, refuse};
use crate::chance::Run;

pub const GAMES: Key = Key::new("games", "Games", "");
pub const SEED: Key = Key::new("seed", "Seed", "");
pub const SPOILERS: Key = Key::new("spoilers", "Spoilers", "on");
pub const EMBED: Key = Key::new("embed", "Embed", "off");
pub const QUESTION: Key = Key::new("question", "Question", "");
pub const SECTION: Key = Key::new("section", "Section", "");

/// How much of the site surrounds a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Embed {
    Off,
    On,
    /// Only the question, the play, the guess and the reveal.
    Puzzle,
}

choices!(Embed {
    Off => "off" | "no" | "false" | "0",
    On => "on" | "yes" | "true" | "1",
    Puzzle => "puzzle",
});

/// The settings that every page takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Common {
    pub games: Option<u64>,
    pub seed: Option<u64>,
    pub spoilers: Switch,
    pub embed: Embed,
    /// A puzzle's question in its author's own words, or else empty.
    pub question: String,
    /// The name of the section to open the page at, or else empty.
    pub section: String,
}

impl Common {
    pub const KEYS: [Key; 6] = [GAMES, SEED, SPOILERS, EMBED, QUESTION, SECTION];

    pub fn read(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self {
            games: draft.read_optional(GAMES, |text| read_whole(text, 1..=Run::MOST_GAMES))?,
            seed: draft.read_optional(SEED, |text| read_whole(text, 0..=u64::MAX))?,
            spoilers: draft.choice(SPOILERS)?,
            embed: draft.choice(EMBED)?,
            question: read_question(draft.text(QUESTION))
                .map_err(|misreading| misreading.in_field(QUESTION, draft))?,
            section: draft.read(SECTION, |text| Ok(text.to_ascii_lowercase()))?,
        })
    }

    pub fn write(&self, draft: &mut Draft) {
        for (key, number) in [(GAMES, self.games), (SEED, self.seed)] {
            if let Some(number) = number {
                draft.set(key, &number.to_string());
            }
        }
        draft.set_choice(SPOILERS, self.spoilers);
        draft.set_choice(EMBED, self.embed);
        draft.set(QUESTION, &self.question);
        draft.set(SECTION, &self.section);
    }
}

/// The author's words are shown and never parsed, so their dashes and signs are left as they are.
pub fn read_question(text: &str) -> Result<String, Misreading> {
    /// More would push the play out of a puzzle's frame.
    const LONGEST: usize = 200;
    let length = text.trim().chars().count();
    if length > LONGEST {
        refuse!("That is {length} characters, and the limit is {LONGEST}. Shorten it.");
    }
    Ok(text.trim().to_owned())
}

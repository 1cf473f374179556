//! What a draft's phrases are about: the thing that is drawn, and how often.

use super::bag::read_bag_for;
use super::faces::Faces;

use super::keys::{BAG, FIND, FLIPS, PHRASE_KEYS, STOP, UNTIL};
use super::language::{Context, Role, read_in};
use crate::games::ask::{Phrase, Question, Stop, Supply};
use crate::link::values::{SOURCE, normalise, read_source_within, read_whole};
use crate::link::{Diagnostic, Draft, Key, Refusal, diagnose};

#[derive(Clone)]
pub struct Draws {
    pub supply: Supply,
    pub limit: Option<usize>,
    /// Whether a game can end before its limit, or before its bag is empty.
    pub may_end_early: bool,
    /// Whether these are the dice of a throw, taken one at a time.
    pub is_of_faces: bool,
}

impl Draws {
    /// One throw of several dice is a roll of each, if the question is about their faces.
    pub fn of(draft: &Draft) -> Result<Self, Refusal> {
        let typed = Self::as_typed(draft)?;
        Ok(Faces::of(&typed).and_then(|faces| faces.if_meant(draft)).unwrap_or(typed))
    }

    /// It has no limit while that cannot be read.
    pub fn as_typed(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self {
            supply: read_supply(draft)?,
            limit: read_limit(draft).ok().flatten(),
            may_end_early: !phrase_text(draft, UNTIL).is_empty()
                || draft.choice(STOP) == Ok(Stop::Best),
            is_of_faces: false,
        })
    }

    /// Reads text for the part of the question with this key.
    pub fn read(&self, key: Key, text: &str) -> Result<Phrase, Diagnostic> {
        let role = match key {
            UNTIL => Role::Until,
            FIND => Role::Find,
            _ => Role::Given,
        };
        let most = self.limit.into_iter().chain(self.supply.bag_size()).min();
        let length = most.filter(|&most| most == 1 || !self.may_end_early);
        read_in(text, Context { supply: &self.supply, role, length, is_of_faces: self.is_of_faces })
    }

    /// `None` for a part that is left out.
    pub fn phrase(&self, draft: &Draft, key: Key) -> Result<Option<Phrase>, Diagnostic> {
        match phrase_text(draft, key).as_str() {
            "" if key.default.is_empty() => Ok(None),
            "" => self.read(key, key.default).map(Some),
            text => self.read(key, text).map(Some),
        }
    }
}

/// Normalised, but that `×` multiplies and does not become a letter.
pub fn phrase_text(draft: &Draft, key: Key) -> String {
    normalise(&draft.text(key).replace(['×', '✕'], "*"))
}

/// The text of all the phrases together.
pub fn all_phrases(draft: &Draft) -> String {
    PHRASE_KEYS.map(|key| phrase_text(draft, key)).join(" ")
}

pub fn read_limit(draft: &Draft) -> Result<Option<usize>, Refusal> {
    draft.read_optional(FLIPS, |text| {
        read_whole(text, 1..=Question::MOST_DRAWS as u64).map(|most| most as usize)
    })
}

/// The key that says what is drawn from.
pub fn supply_key(draft: &Draft) -> Key {
    let is_bag =
        draft.given(BAG).is_some_and(|bag| !bag.trim().is_empty() || draft.given(SOURCE).is_none());
    if is_bag { BAG } else { SOURCE }
}

pub fn read_supply(draft: &Draft) -> Result<Supply, Refusal> {
    if supply_key(draft) == SOURCE {
        return draft
            .read(SOURCE, |text| read_source_within(text, Supply::MOST_SYMBOLS))
            .map(Supply::endless);
    }
    if draft.given(SOURCE).is_some() {
        let both = diagnose!("The link has both a source and a bag. Keep one of them.");
        return Err(both
            .in_field(BAG, draft)
            .offer("Keep the source", draft.without(BAG))
            .offer("Keep the bag", draft.without(SOURCE)));
    }
    draft.read(BAG, |text| read_bag_for(text, &all_phrases(draft)))
}

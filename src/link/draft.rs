use super::values::{Choice, normalise};
use super::{InputError, Key, Mistake};

/// A link taken apart but not checked: the page's path, and raw text by key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub(super) path: String,
    pub(super) pairs: Vec<(String, String)>,
}

impl Draft {
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned(), pairs: Vec::new() }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    /// The text for `key`, if the draft has any.
    pub fn given(&self, key: Key) -> Option<&str> {
        self.pairs.iter().find(|(name, _)| name == key.name).map(|(_, text)| text.as_str())
    }

    /// The text for `key`, or its default.
    pub fn text(&self, key: Key) -> &str {
        self.given(key).unwrap_or(key.default)
    }

    pub fn set(&mut self, key: Key, text: &str) {
        let place = self.pairs.iter().position(|(name, _)| name == key.name);
        self.remove(key);
        self.pairs
            .insert(place.unwrap_or(self.pairs.len()), (key.name.to_owned(), text.to_owned()));
    }

    pub fn set_choice(&mut self, key: Key, choice: impl Choice) {
        self.set(key, choice.word());
    }

    pub fn remove(&mut self, key: Key) {
        self.pairs.retain(|(name, _)| name != key.name);
    }

    /// Reads the normalised text for `key`, or its default, and blames any mistake on that field.
    pub fn read<T>(
        &self,
        key: Key,
        reader: impl FnOnce(&str) -> Result<T, Mistake>,
    ) -> Result<T, InputError> {
        reader(&normalise(self.text(key))).map_err(|mistake| mistake.in_field(key))
    }

    /// Like [`Self::read`], for a key that may be missing or blank.
    pub fn read_optional<T>(
        &self,
        key: Key,
        reader: impl FnOnce(&str) -> Result<T, Mistake>,
    ) -> Result<Option<T>, InputError> {
        self.read(key, |text| if text.is_empty() { Ok(None) } else { reader(text).map(Some) })
    }

    pub fn choice<T: Choice>(&self, key: Key) -> Result<T, InputError> {
        self.read(key, T::read)
    }
}

/// What a changed draft does to the browser's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    /// It replaces the current entry.
    SameGame,
    /// It adds an entry, so that Back returns to the game before.
    NewGame,
}

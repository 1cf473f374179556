use super::values::{Choice, Switch, normalise};
use super::{EMBED, Embed, Key, Misreading, Refusal, SPOILERS};

/// A link taken apart but not checked: the page's path, and raw text by key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub(super) path: String,
    pub(super) pairs: Vec<(String, String)>,
    /// The last key of a link, and the punctuation that was taken off the end of its text.
    pub(super) shed: Option<(String, String)>,
}

impl Draft {
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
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

    pub fn with(&self, key: Key, text: &str) -> Self {
        let mut draft = self.clone();
        draft.set(key, text);
        draft
    }

    /// Takes on another draft's text for these keys, or its lack of any.
    pub fn copy_from(&mut self, other: &Self, keys: &[Key]) {
        for &key in keys {
            match other.given(key) {
                Some(text) => self.set(key, text),
                None => self.remove(key),
            }
        }
    }

    /// The page as it first opens, but viewed in the same way.
    pub fn blank(&self) -> Self {
        let mut blank = Self::new(&self.path);
        blank.view_like(self);
        blank
    }

    /// Takes on the unusual ways of viewing, which follow a visitor from page to page.
    pub fn view_like(&mut self, other: &Self) {
        if other.choice(SPOILERS) == Ok(Switch::Off) {
            self.set_choice(SPOILERS, Switch::Off);
        }
        if let Ok(embed @ (Embed::On | Embed::Puzzle)) = other.choice(EMBED) {
            self.set_choice(EMBED, embed);
        }
    }

    pub fn set_choice(&mut self, key: Key, choice: impl Choice) {
        self.set(key, choice.word());
    }

    pub fn remove(&mut self, key: Key) {
        self.pairs.retain(|(name, _)| name != key.name);
        self.shed.take_if(|(name, _)| name == key.name);
    }

    pub fn remove_all(&mut self, keys: &[Key]) {
        for &key in keys {
            self.remove(key);
        }
    }

    /// Reads the normalised text for `key`, or its default, and blames any mistake on that field.
    pub fn read<T>(
        &self,
        key: Key,
        reader: impl FnOnce(&str) -> Result<T, Misreading>,
    ) -> Result<T, Refusal> {
        reader(&normalise(self.text(key))).map_err(|misreading| misreading.in_field(key, self))
    }

    /// Like [`Self::read`], for a key that may be missing or blank.
    pub fn read_optional<T>(
        &self,
        key: Key,
        reader: impl FnOnce(&str) -> Result<T, Misreading>,
    ) -> Result<Option<T>, Refusal> {
        self.read(key, |text| if text.is_empty() { Ok(None) } else { reader(text).map(Some) })
    }

    pub fn choice<T: Choice>(&self, key: Key) -> Result<T, Refusal> {
        self.read(key, T::read)
    }
}

//! What is wrong with some input. Other crates rely on these types as they are.

use std::fmt;

use thiserror::Error;

/// One key of a link, which is also one field of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub name: &'static str,
    /// What the page calls the field.
    pub label: &'static str,
    /// The text that stands in for a missing value. It is empty where there is none, or where it
    /// depends on other keys.
    pub default: &'static str,
}

impl Key {
    pub const fn new(name: &'static str, label: &'static str, default: &'static str) -> Self {
        Self { name, label, default }
    }
}

/// What is wrong with a value and how to fix it, in sentences for the visitor.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{0}")]
pub struct Mistake(pub String);

impl Mistake {
    /// Blames the mistake on a field.
    pub fn in_field(self, key: Key) -> InputError {
        InputError { key: Some(key), mistake: self }
    }

    /// Blames the mistake on the link as a whole.
    pub fn in_link(self) -> InputError {
        InputError { key: None, mistake: self }
    }
}

/// A mistake, and the field that holds it.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub struct InputError {
    pub key: Option<Key>,
    pub mistake: Mistake,
}

impl InputError {
    /// The name of the field, as the page labels it.
    pub fn field(&self) -> &'static str {
        self.key.map_or("Link", |key| key.label)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.field(), self.mistake)
    }
}

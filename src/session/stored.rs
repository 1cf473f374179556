use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::link::values::Respelling;

/// How long a text is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    /// Until the browser’s storage is cleared. All its tabs share it.
    Device,
    /// Until the tab is closed.
    Tab,
}

/// The browser's storage, or a stand-in for it.
pub trait Store {
    fn load(&self, lifetime: Lifetime, key: &str) -> Option<String>;
    fn save(&self, lifetime: Lifetime, key: &str, text: &str);
}

/// A value that is kept through reloads, as percent-encoded [postcard].
///
/// Its fields and their order are the format. A change to them takes a new version in the key,
/// and a migration from the old.
pub trait Stored: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    const KEY: &'static str;
    const LIFETIME: Lifetime = Lifetime::Tab;

    /// Whatever is missing or unreadable starts afresh.
    fn load(store: &dyn Store) -> Self {
        Self::migrate(store);
        let mut value: Self = decode(store, Self::LIFETIME, Self::KEY).unwrap_or_default();
        value.read_other_keys(store);
        value
    }

    /// Makes a change, and keeps its result. It builds on whatever other tabs have kept.
    fn update<T>(&mut self, store: &dyn Store, change: impl FnOnce(&mut Self) -> T) -> T {
        if Self::LIFETIME == Lifetime::Device {
            *self = Self::load(store);
        } else {
            self.read_other_keys(store);
        }
        let result = change(self);
        self.save(store);
        result
    }

    /// What is kept for good is left alone until there is something new to keep.
    fn save(&self, store: &dyn Store) {
        if let Some(text) = encode(self)
            && (Self::LIFETIME == Lifetime::Tab
                || encode(&Self::load(store)).as_ref() != Some(&text))
        {
            store.save(Self::LIFETIME, Self::KEY, &text);
        }
        self.write_other_keys(store);
    }

    /// Moves whatever an earlier format holds into this one, and empties the earlier key.
    fn migrate(_: &dyn Store) {}

    /// Reads the parts that have keys of their own, which another tab may have changed.
    fn read_other_keys(&mut self, _: &dyn Store) {}

    fn write_other_keys(&self, _: &dyn Store) {}
}

/// The value under a key, unless it is missing or unreadable.
pub fn decode<T: DeserializeOwned>(store: &dyn Store, lifetime: Lifetime, key: &str) -> Option<T> {
    let bytes: Vec<u8> = percent_decode_str(&store.load(lifetime, key)?).collect();
    postcard::from_bytes(&bytes).ok()
}

fn encode(value: &impl Serialize) -> Option<String> {
    Some(percent_encode(&postcard::to_allocvec(value).ok()?, NON_ALPHANUMERIC).to_string())
}

impl Stored for Respelling {
    const KEY: &'static str = "penney-arcade.respelling.v1";
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Key};
    use crate::session::testing::Memory;

    #[test]
    fn a_stored_respelling_stays_as_it_is() {
        let store = Memory::holding("penney-arcade.respelling.v1", "%01%02%05%05%01%02TT");
        let mut draft = Draft::parse("#/race?players=TT");
        Respelling::load(&store).pick("d6", &mut draft, Key::new("players", "", ""));
        assert_eq!(draft.link(), "#/race?players=66&source=d6");
    }
}

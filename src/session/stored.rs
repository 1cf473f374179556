use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::link::Respelling;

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

/// A value that is kept through reloads, by default as percent-encoded [postcard].
///
/// Its fields and their order are the format. A change to a released format takes a new version in
/// the key, and a [`migrate`](Self::migrate) from the old.
pub trait Stored: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    const KEY: &'static str;
    const LIFETIME: Lifetime = Lifetime::Tab;

    /// The stored value. Whatever is missing or unreadable starts afresh.
    fn load(store: &dyn Store) -> Self {
        let stored = match store.load(Self::LIFETIME, Self::KEY) {
            Some(text) => Self::decode(&text),
            None => Self::migrate(store),
        };
        let mut value = stored.unwrap_or_default();
        value.read_other_keys(store);
        value
    }

    /// Makes a change, and stores its result. It builds on whatever other tabs have stored.
    fn update<T>(&mut self, store: &dyn Store, change: impl FnOnce(&mut Self) -> T) -> T {
        match Self::LIFETIME {
            Lifetime::Device => *self = Self::load(store),
            Lifetime::Tab => self.read_other_keys(store),
        }
        let result = change(self);
        self.save(store);
        result
    }

    /// Stores the value. The device's storage is left alone until there is something new to keep.
    fn save(&self, store: &dyn Store) {
        let text = self.encode();
        if Self::LIFETIME == Lifetime::Tab || text != Self::load(store).encode() {
            store.save(Self::LIFETIME, Self::KEY, &text);
        }
        self.write_other_keys(store);
    }

    fn encode(&self) -> String {
        percent_encode(&postcard::to_allocvec(self).unwrap_or_default(), NON_ALPHANUMERIC)
            .to_string()
    }

    fn decode(text: &str) -> Option<Self> {
        from_postcard(text)
    }

    /// What an earlier release stored under other keys. It is asked for while this key is unused.
    fn migrate(_: &dyn Store) -> Option<Self> {
        None
    }

    /// Reads the parts that have keys of their own, which another tab may have changed.
    fn read_other_keys(&mut self, _: &dyn Store) {}

    /// Stores the parts that have keys of their own.
    fn write_other_keys(&self, _: &dyn Store) {}
}

/// What an earlier release stored for the tab under a key, unless it is missing or unreadable.
pub fn read_released<T: DeserializeOwned>(store: &dyn Store, key: &str) -> Option<T> {
    from_postcard(&store.load(Lifetime::Tab, key)?)
}

fn from_postcard<T: DeserializeOwned>(text: &str) -> Option<T> {
    postcard::from_bytes(&percent_decode_str(text).collect::<Vec<u8>>()).ok()
}

impl Stored for Respelling {
    const KEY: &'static str = "penney-arcade.respelling.v1";
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Key};
    use crate::session::testing::MemoryStore;

    #[test]
    fn a_stored_respelling_stays_as_it_is() {
        let store = MemoryStore::holding("penney-arcade.respelling.v1", "%01%02%05%05%01%02TT");
        let mut draft = Draft::parse("#/race?players=TT");
        Respelling::load(&store).pick("d6", &mut draft, Key::new("players", "", ""));
        assert_eq!(draft.link(), "#/race?players=66&source=d6");
    }
}

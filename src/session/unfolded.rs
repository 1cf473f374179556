use serde::{Deserialize, Serialize};

use super::{Recent, Store, Stored};

/// The sections that the visitor has opened or closed, by page and name. They stay so for the
/// tab, so that Back returns to the page as it was left.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unfolded(Recent<String, bool>);

impl Stored for Unfolded {
    const KEY: &'static str = "penney-arcade.unfolded.v1";
}

impl Unfolded {
    /// Whether a section was left open, or `None` if the visitor has not touched it.
    pub fn was_open(store: &dyn Store, place: &str) -> Option<bool> {
        Self::load(store).0.get(&place.to_owned()).copied()
    }

    pub fn remember(store: &dyn Store, place: &str, is_open: bool) {
        Self::load(store).update(store, |all| _ = all.0.insert(place.to_owned(), is_open));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::MemoryStore;

    #[test]
    fn the_stored_format_stays_as_it_is() {
        let store = MemoryStore::holding("penney-arcade.unfolded.v1", "%01%09race%2Fbias%01");
        assert_eq!(Unfolded::load(&store).0.get(&"race/bias".to_owned()), Some(&true));
    }
}

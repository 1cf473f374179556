use serde::{Deserialize, Serialize};

use super::{Recent, Stored};

/// The sections that the visitor has opened or closed, by page and name. They stay so for the
/// tab, so that Back returns to the page as it was left.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unfolded(pub Recent<String, bool>);

impl Stored for Unfolded {
    const KEY: &'static str = "penney-arcade.unfolded.v1";
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::Memory;

    #[test]
    fn the_stored_format_stays_as_it_is() {
        let store = Memory::holding("penney-arcade.unfolded.v1", "%01%09race%2Fbias%01");
        assert_eq!(Unfolded::load(&store).0.get(&"race/bias".to_owned()), Some(&true));
    }
}

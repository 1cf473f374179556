//! Who plays against the visitor.

use serde::{Deserialize, Serialize};

use super::choices;
use crate::link::Key;

pub const OPPONENT: Key = Key::new("opponent", "Opponent", "perfect");

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opponent {
    #[default]
    Perfect,
    Medium,
    Easy,
    /// A second person at the same screen.
    Human,
    /// A second person, to whom the link is sent after each turn.
    Link,
}

choices!(Opponent {
    Perfect => "perfect", Medium => "medium", Easy => "easy", Human => "human", Link => "link",
});

impl Opponent {
    pub fn is_computer(self) -> bool {
        !matches!(self, Self::Human | Self::Link)
    }
}

//! What a tab holds besides its link: games under way, scores, and whether answers are hidden.

mod diary;
mod hiding;
mod recent;
mod scoreboard;
mod stored;
#[cfg(test)]
pub mod testing;
mod unfolded;

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::chance::Generator;
use crate::link::Draft;
pub use diary::{Attempt, Diary};
pub use hiding::Hiding;
pub use recent::Recent;
pub use scoreboard::{ReleasedOutcomes, Scoreboard};
pub use stored::{Lifetime, Store, Stored, read_released};
pub use unfolded::Unfolded;

/// Tells a game from any other with the same link. It is kept in the browser's history, so a
/// reload and Back meet the same game, and a link that is followed begins a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameId(pub u32);

impl GameId {
    pub fn fresh(generator: &mut Generator) -> Self {
        Self(generator.next_u32())
    }
}

/// One place in the browser's history.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub draft: Draft,
    pub game: GameId,
}

/// What a changed entry does to the browser's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Navigation {
    /// The entry is changed in place.
    Replace,
    /// Back returns to the entry before.
    Push,
    /// Back returns to the entry before, and so does a button beside this notice of what was lost.
    Discard(&'static str),
}

/// The buttons that every game of chance has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlayButton {
    /// Makes one move, or clears away a game that is over.
    Step,
    /// Plays the game to its end, or a new one if it is over.
    Finish,
    /// Plays a hundred games.
    Hundred,
}

/// The one owner of a game that lives in its link. Every change to that link goes through it.
pub trait Session: Stored {
    /// Meets an entry that was opened, reloaded or gone back to.
    fn open(&mut self, _: &mut Entry, _: &mut Generator) {}

    /// Takes on a draft that a field or a control has edited. It may be half typed, so nothing
    /// is lost, begun or counted on its account until it is settled.
    fn revise(&mut self, edited: Draft, entry: &mut Entry, generator: &mut Generator)
    -> Navigation;

    /// The visitor has finished typing.
    fn settle(&mut self, _: &Entry) {}
}

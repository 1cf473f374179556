use crate::games::nim::{Move, Skill};
use crate::pages::nim::explain::pick::Nudge;
use crate::pages::nim::link::{Assignment, Mode};

/// Anything that the visitor or the computer can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Picks the nearest legal move, or makes it if it is picked already.
    Touch(Move),
    Nudge(Nudge),
    /// An amount typed for the picked heap.
    Type(String),
    Unpick,
    Confirm,
    /// The computer shows the move that it is about to make.
    PreviewReply(Move),
    /// The computer makes it.
    Reply(Move),
    /// Begins a game that was only a preview, as every other action does too.
    Start,
    Undo,
    /// Asks for the next stage of the hint.
    Hint,
    /// Takes the practice position to another tab, where it could be hinted unseen.
    Peek,
    /// Whether every position shows its whole hint.
    ToggleHints,
    /// Uncovers hidden answers, which is the site's business and changes nothing here.
    Reveal,
    /// Shows or hides the link to this game's start.
    Challenge,
    /// In a game by link, takes the other player's turn, for two who share a browser.
    TakeTurn,
    /// Shows the position before the move with this index, or leaves the review.
    Review(Option<usize>),
    /// Plays again from before the move with this index.
    PlayOn(usize),
    /// A fresh position, in practice or on a level.
    NextPuzzle,
    TakeBackSlip,
    Switch(Mode),
    Open(Assignment),
    Rematch,
    /// A rematch with another opponent.
    Against(Skill),
    SwapSides,
    /// Rolls the dice if there are any, and otherwise deals heaps that you can win.
    NewHeaps,
    /// Starts the game in this link.
    Preset(&'static str),
}

impl Action {
    /// Whether it begins a game that counts anew in the record.
    pub(super) fn starts_afresh(&self) -> bool {
        self.replays() || matches!(self, Self::NewHeaps | Self::Preset(_))
    }

    /// Whether that game is on the same heaps.
    pub(super) fn replays(&self) -> bool {
        matches!(self, Self::Rematch | Self::Against(_) | Self::SwapSides)
    }
}

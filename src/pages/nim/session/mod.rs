//! What a visit to the page holds besides its link, and what each action does to both.

mod scores;
mod setup;
#[cfg(test)]
mod tests;
mod turn;

use super::explain::pick::Nudge;
use super::explain::practice::Practice;
use super::link::{MODE, Mode, NimSettings, Opponent};
use crate::chance::Generator;
use crate::games::dice_nim::Roll;
use crate::games::nim::{Game, Move, Side, Skill};
use crate::link::{Draft, History, Key, Settings};
pub use scores::Scores;

#[derive(Clone, Debug, Default)]
pub struct NimSession {
    /// The move being previewed. One that was typed may be illegal.
    pub pick: Option<Move>,
    pub typed: Option<String>,
    pub review: Option<usize>,
    /// In a game by link, whether the one move of this visit has been made.
    pub has_moved: bool,
    pub practice: Practice,
    pub scores: Scores,
    /// The games that a new game or a changed setting put aside, oldest first.
    put_aside: Vec<PutAside>,
}

#[derive(Clone, Debug)]
struct PutAside {
    draft: Draft,
    /// How many of its moves the next game took over. Undo returns here before it touches them.
    shared_moves: usize,
}

impl NimSession {
    /// Where a tab keeps [`Self::sent_link`].
    pub const SENT_KEY: &str = "penney-arcade.nim-sent.v1";

    pub fn with_scores(scores: Scores) -> Self {
        Self { scores, ..Self::default() }
    }

    /// Meets a link that was opened, reloaded or gone back to. The scores run on, and the link
    /// that this tab `sent` is still the other player's to answer.
    pub fn open(&mut self, draft: &Draft, seed: u64, sent: &str) {
        let scores = std::mem::take(&mut self.scores);
        *self = Self { practice: Practice::new(seed), scores, ..Self::default() };
        if let Ok(settings) = NimSettings::read(draft) {
            self.scores.mark_as_counted(&settings);
            self.has_moved = settings.link() == sent;
        }
    }

    /// In a game by link, the link that awaits the other player's move.
    pub fn sent_link(&self, draft: &Draft) -> Option<String> {
        Some(NimSettings::read(draft).ok().filter(|_| self.has_moved)?.link())
    }

    /// The game on the table: a puzzle, a moment under review, or the game in the link.
    pub fn game(&self, settings: &NimSettings) -> Option<Game> {
        match settings.mode {
            Mode::Practice => Some(self.practice.position(&settings.rules)),
            Mode::Play => Some(settings.game.as_ref()?.rewound(self.review.unwrap_or(usize::MAX))),
        }
    }

    /// Whether someone at this screen may pick a move now.
    pub fn can_move(&self, settings: &NimSettings) -> bool {
        match settings.mode {
            Mode::Practice => self.practice.attempt.is_none(),
            Mode::Play => {
                let side = self.side_to_move(settings);
                side.is_some() && side != settings.computer() && !self.has_moved
            }
        }
    }

    /// The computer's skill, while it is the computer's turn.
    pub fn computer_to_move(&self, settings: &NimSettings) -> Option<Skill> {
        let is_its_turn = self.side_to_move(settings)? == settings.computer()?;
        settings.opponent.skill().filter(|_| is_its_turn)
    }

    fn side_to_move(&self, settings: &NimSettings) -> Option<Side> {
        let game = settings.game.as_ref()?;
        (settings.mode == Mode::Play && self.review.is_none() && game.ending().is_none())
            .then(|| game.to_move())
    }

    pub fn can_undo(&self, settings: Option<&NimSettings>) -> bool {
        settings.and_then(|settings| self.undoable_move(settings)).is_some()
            || !self.put_aside.is_empty()
    }

    /// By link, only the move just made can be taken back.
    fn undoable_move(&self, settings: &NimSettings) -> Option<usize> {
        let earliest = self.put_aside.last().map_or(0, |game| game.shared_moves);
        let may_undo = settings.opponent != Opponent::Link || self.has_moved;
        last_own_move(settings).filter(|&index| may_undo && index >= earliest)
    }

    /// Carries out an action on the session and on the link's draft.
    pub fn act(&mut self, action: Action, draft: &mut Draft, generator: &mut Generator) -> History {
        let before = draft.clone();
        let settings = NimSettings::read(draft).ok();
        let is_new = action.starts_afresh();
        let fork = self.review.filter(|_| matches!(action, Action::PlayOn));
        let history = match (action, &settings) {
            (Action::Set(key, text), _) => self.set(key, &text, draft, settings.as_ref()),
            (Action::Preset(link), _) => self.start_preset(link, draft),
            (Action::Undo, _) => {
                self.undo(draft, settings.as_ref());
                History::SameGame
            }
            (action, Some(settings)) => {
                if let Some(next) = self.advance(action, settings, generator) {
                    next.amend(settings, draft);
                }
                if is_new {
                    self.begin(draft);
                }
                if is_new || fork.is_some() { History::NewGame } else { History::SameGame }
            }
            (_, None) => History::SameGame,
        };
        self.roll_if_due(draft, generator);
        if history == History::NewGame && before.text(MODE) == draft.text(MODE) && before != *draft
        {
            self.put_aside.push(PutAside { draft: before, shared_moves: fork.unwrap_or(0) });
        }
        history
    }

    fn roll_if_due(&mut self, draft: &mut Draft, generator: &mut Generator) {
        let Ok(unrolled @ NimSettings { game: None, .. }) = NimSettings::read(draft) else {
            return;
        };
        let mut rolled = unrolled.clone();
        if let Some(throw) = &mut rolled.throw {
            let roll = Roll::random(&throw.bet, generator);
            rolled.game = Game::new(rolled.rules.clone(), roll.heaps()).ok();
            throw.roll = Some(roll);
        }
        self.scores.begin_roll(&rolled);
        rolled.amend(&unrolled, draft);
    }
}

/// The index of the last move that a person made.
fn last_own_move(settings: &NimSettings) -> Option<usize> {
    let moves = settings.game.as_ref()?.moves().len();
    (0..moves).rfind(|&index| Some(Side::after(index)) != settings.computer())
}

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
    /// Rolls dice that have no heaps yet, as every other action does too.
    Roll,
    Undo,
    ToggleHints,
    /// Shows the position before the move with this index, or leaves the review.
    Review(Option<usize>),
    PlayOn,
    NextPuzzle,
    Rematch,
    SwapSides,
    /// Rolls the dice if there are any, and otherwise deals heaps that you can win.
    NewHeaps,
    Set(Key, String),
    /// Starts the game in this link.
    Preset(&'static str),
}

impl Action {
    /// Whether it begins a game that counts anew in the record.
    pub fn starts_afresh(&self) -> bool {
        matches!(self, Self::Rematch | Self::SwapSides | Self::NewHeaps)
    }

    pub fn clears_a_result(&self) -> bool {
        self.starts_afresh() || *self == Self::NextPuzzle
    }
}

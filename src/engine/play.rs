//! A game in progress, as its list of moves. That list is what a link or a tab keeps.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::chance::Generator;

/// The rules of a game that a visitor can play.
///
/// Its moves come from links and storage, so they are checked, and its state holds whatever a page
/// shows. A [`Game`](super::Game) is for solving, and holds as little as it can.
pub trait Playable {
    type State;
    /// What chance or a player does in one turn.
    type Move: Clone;
    type Outcome;
    /// Why a move cannot be made.
    type Error;

    fn start(&self) -> Self::State;

    /// Makes a move. One that is not allowed, such as any after the end, leaves the state as it was.
    fn play(&self, state: &mut Self::State, step: &Self::Move) -> Result<(), Self::Error>;

    /// How the game has ended, or `None` while it is under way.
    fn outcome(&self, state: &Self::State) -> Option<Self::Outcome>;
}

/// A game in which chance makes moves.
pub trait Random: Playable {
    /// A random move that is allowed, in a game that is under way.
    fn draw(&self, state: &Self::State, generator: &mut Generator) -> Self::Move;
}

/// The error of a game that need not say why it refuses a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMove;

/// A game in progress: its rules, the moves so far, and the state that they lead to.
///
/// ```
/// # use penney_arcade::internals::*;
/// /// Two players take 1 to 3 counters in turn, and whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Counters(u32);
///
/// impl Playable for Counters {
///     /// The counters left, and the player to move.
///     type State = (u32, usize);
///     type Move = u32;
///     type Outcome = usize;
///     type Error = IllegalMove;
///
///     fn start(&self) -> (u32, usize) {
///         (self.0, 0)
///     }
///
///     fn play(&self, (left, mover): &mut (u32, usize), &take: &u32) -> Result<(), IllegalMove> {
///         if !(1..=3).contains(&take) || take > *left {
///             return Err(IllegalMove);
///         }
///         (*left, *mover) = (*left - take, 1 - *mover);
///         Ok(())
///     }
///
///     fn outcome(&self, &(left, mover): &(u32, usize)) -> Option<usize> {
///         (left == 0).then_some(1 - mover)
///     }
/// }
///
/// let mut game = Match::resume(Counters(5), [1, 2]);
/// assert_eq!(game.play(3), Err(IllegalMove));
/// game.play(2)?;
/// assert_eq!((game.moves(), game.outcome()), (&[1, 2, 2][..], Some(0)));
///
/// // To undo, or to review, is to go back to fewer moves.
/// assert_eq!(game.rewound(1).state(), &(4, 1));
/// # Ok::<(), IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound(
    serialize = "G: Serialize, G::Move: Serialize, G::State: Serialize",
    deserialize = "G: DeserializeOwned, G::Move: DeserializeOwned, G::State: DeserializeOwned"
))]
pub struct Match<G: Playable> {
    game: G,
    moves: Vec<G::Move>,
    state: G::State,
}

impl<G: Playable> Match<G> {
    pub fn begin(game: G) -> Self {
        Self { state: game.start(), moves: Vec::new(), game }
    }

    /// The match after these moves, up to the first that is not allowed.
    pub fn resume(game: G, moves: impl IntoIterator<Item = G::Move>) -> Self {
        let mut resumed = Self::begin(game);
        _ = moves.into_iter().try_for_each(|step| resumed.play(step));
        resumed
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// How the match has ended, or `None` while it is under way.
    pub fn outcome(&self) -> Option<G::Outcome> {
        self.game.outcome(&self.state)
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Makes a move, or leaves the match as it was.
    pub fn play(&mut self, step: G::Move) -> Result<(), G::Error> {
        self.game.play(&mut self.state, &step)?;
        self.moves.push(step);
        Ok(())
    }

    pub fn restart(&mut self) {
        self.moves.clear();
        self.state = self.game.start();
    }

    /// The match as it stood after its first `moves` moves.
    #[must_use]
    pub fn rewound(&self, moves: usize) -> Self
    where
        G: Clone,
    {
        Self::resume(self.game.clone(), self.moves.iter().take(moves).cloned())
    }
}

impl<G: Random> Match<G> {
    /// Makes random moves until the match ends, but at most `most_moves`. Returns how many it made.
    pub fn play_on(&mut self, most_moves: usize, generator: &mut Generator) -> usize {
        let mut made = 0;
        while made < most_moves
            && !self.is_over()
            && self.play(self.game.draw(&self.state, generator)).is_ok()
        {
            made += 1;
        }
        made
    }

    /// Plays until this many games have ended, or `most_moves` are used up, and reports each
    /// ending. A game under way is the first of them, and the last stays in the match.
    pub fn play_games(
        &mut self,
        games: usize,
        mut most_moves: usize,
        generator: &mut Generator,
        mut report: impl FnMut(G::Outcome, &G::State),
    ) {
        for _ in 0..games {
            if self.is_over() {
                self.restart();
            }
            most_moves -= self.play_on(most_moves, generator);
            if let Some(outcome) = self.outcome() {
                report(outcome, &self.state);
            }
            if most_moves == 0 {
                return;
            }
        }
    }
}

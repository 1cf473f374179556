//! The rules of a game, and the plainest way to play by them.

use std::hash::Hash;

use num_bigint::BigUint;

use crate::chance::{Generator, Simulator, Tally};

/// The rules of a game: the moves in each state, and what each of them does.
///
/// ```
/// # use penney_arcade::internals::*;
/// /// Rolls a die until it shows a six. Each roll earns a reward of 1.
/// struct FirstSix;
///
/// impl Game for FirstSix {
///     type State = ();
///     type Label = bool;
///     type Outcome = usize;
///
///     fn start(&self) {}
///
///     fn moves(&self, (): &()) -> impl Iterator<Item = (bool, BigUint)> {
///         [(true, 1u32.into()), (false, 5u32.into())].into_iter()
///     }
///
///     fn play(&self, (): &(), is_six: bool) -> Step<(), usize> {
///         Step { next: if is_six { Target::Outcome(0) } else { Target::State(()) }, reward: 1 }
///     }
///
///     fn draw(&self, (): &(), generator: &mut Generator) -> bool {
///         Urn::of(&[1, 5]).draw(generator).index() == 0
///     }
/// }
///
/// let solved = Graph::of(&FirstSix).absorption(&mut Budget::unlimited())?;
/// assert_eq!(solved.mean_reward, Value::Exact(fraction(6, 1)));
///
/// let played = PlainSimulator::new(FirstSix).game(&mut generator(1, 0));
/// assert!(played.reward >= 1);
/// # Ok::<(), TooLarge>(())
/// ```
pub trait Game {
    /// All that matters about the moves so far.
    type State: Clone + Eq + Hash;
    /// What tells the moves of a state apart.
    type Label: Clone;
    /// How a game ended.
    type Outcome: Clone + Eq + Hash;

    fn start(&self) -> Self::State;

    fn turn(&self, _: &Self::State) -> Turn {
        Turn::Chance
    }

    /// The moves of a state with their weights, always in the same order. One label may stand for
    /// all that act alike. No weight is 0, and those of a player's moves mean nothing.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = (Self::Label, BigUint)>;

    /// Makes any move that is possible, whether [`Self::moves`] lists it or one like it.
    fn play(&self, state: &Self::State, label: Self::Label) -> Step<Self::State, Self::Outcome>;

    /// A random move, in a state where chance moves.
    fn draw(&self, state: &Self::State, generator: &mut Generator) -> Self::Label;

    /// The one state that stands for all those that are the same but for a symmetry.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// The outcomes that a graph numbers first, in this order, even if they cannot happen.
    fn outcomes(&self) -> Vec<Self::Outcome> {
        Vec::new()
    }

    /// Where two players have the same rules, one state can stand for both. Of two that differ
    /// only in who is who, this gives the first for the second, and `None` for the first.
    fn mirrored(&self, _: &Self::State) -> Option<Self::State> {
        None
    }

    /// The same outcome, with the two players exchanged.
    fn mirrored_outcome(&self, outcome: &Self::Outcome) -> Self::Outcome {
        outcome.clone()
    }

    /// Whether an outcome shows that the rules are wrong, so that exploring may as well end.
    fn is_fault(&self, _: &Self::Outcome) -> bool {
        false
    }

    /// The rough nanoseconds that its moves have taken since this was last asked, where they vary.
    fn take_work(&self) -> f64 {
        0.0
    }
}

/// Who moves in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Chance,
    Player(Side),
}

/// The first player makes the mean payoff greatest, and the second makes it least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

/// Where a move leads. A [`Graph`](super::Graph) numbers both its states and its outcomes from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target<State = usize, Outcome = usize> {
    State(State),
    Outcome(Outcome),
}

impl Target {
    /// `None` for an outcome.
    pub fn state(self) -> Option<usize> {
        match self {
            Self::State(state) => Some(state),
            Self::Outcome(_) => None,
        }
    }
}

/// What a move does.
pub struct Step<State, Outcome> {
    pub next: Target<State, Outcome>,
    /// Rewards add up over a game, which spares its states from counting them.
    pub reward: i64,
}

/// Plays a game of chance move by move: slow, but plainly right.
pub struct PlainSimulator<G> {
    game: G,
    most_steps: u64,
    /// The outcome of a game that lasts that long, by its reward.
    judge: fn(i64) -> usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FinishedGame {
    pub outcome: usize,
    pub reward: i64,
}

impl<G: Game<Outcome = usize>> PlainSimulator<G> {
    /// The game must be sure to end.
    pub fn new(game: G) -> Self {
        Self { game, most_steps: u64::MAX, judge: |_| 0 }
    }

    /// A game that lasts `steps` is stopped there, and `judge` gives its outcome by its reward.
    pub fn stopping_after(game: G, steps: usize, judge: fn(i64) -> usize) -> Self {
        Self { game, most_steps: steps as u64, judge }
    }

    pub fn game(&self, generator: &mut Generator) -> FinishedGame {
        self.game_of(|game, state| game.draw(state, generator))
    }

    /// Plays one game with the moves that `draw` gives.
    pub fn game_of(&self, mut draw: impl FnMut(&G, &G::State) -> G::Label) -> FinishedGame {
        let (mut state, mut reward) = (self.game.start(), 0);
        for _ in 0..self.most_steps {
            let step = self.game.play(&state, draw(&self.game, &state));
            reward += step.reward;
            match step.next {
                Target::State(next) => state = next,
                Target::Outcome(outcome) => return FinishedGame { outcome, reward },
            }
        }
        FinishedGame { outcome: (self.judge)(reward), reward }
    }
}

impl<G: Game<Outcome = usize>> Simulator for PlainSimulator<G> {
    fn play(&self, games: u32, generator: &mut Generator) -> Tally {
        (0..games).map(|_| self.game(generator).outcome).collect()
    }
}

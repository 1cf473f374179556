//! The game on the table, and the games that a worker plays.

use serde::{Deserialize, Serialize};

use super::AskSettings;
use super::solved::{player, solved, try_solved};
use crate::chance::{Generator, Symbol, Tally, Urn, generator};
use crate::engine::{IllegalMove, Match, Playable, Random};
use crate::lang::ask::{AskEnding, CompiledQuestion, Effort, Question, Standing, Stop, Supply};
use crate::link::{LONGEST_LINK, Settings};
use crate::session::{PlayButton, Scoreboard};

/// The game that a link's draws make.
pub type Table = Match<Asking>;

/// The rules of a question, with the real symbols that it draws.
pub struct Asking {
    game: CompiledQuestion,
    supply: Supply,
    may_stop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AskMove {
    Draw(Symbol),
    /// The player's choice, in a question about the best time to stop.
    Stop,
}

/// How a game of [`Asking`] stands.
#[derive(Clone)]
pub struct AskState {
    pub standing: Standing,
    /// The weight of each symbol in the next draw.
    weights: Vec<u64>,
    has_stopped: bool,
}

impl AskState {
    pub fn is_over(&self) -> bool {
        self.standing.is_over() || self.has_stopped
    }
}

impl Playable for Asking {
    type State = AskState;
    type Move = AskMove;
    type Outcome = AskEnding;
    type Error = IllegalMove;

    fn start(&self) -> AskState {
        AskState {
            standing: self.game.new_game(),
            weights: self.supply.weights(),
            has_stopped: false,
        }
    }

    fn play(&self, state: &mut AskState, &step: &AskMove) -> Result<(), IllegalMove> {
        match step {
            _ if state.is_over() => return Err(IllegalMove),
            AskMove::Draw(symbol)
                if let Some(weight @ 1..) = state.weights.get_mut(symbol.index()) =>
            {
                if self.supply.is_bag() {
                    *weight -= 1;
                }
                self.game.play_on(&mut state.standing, symbol);
            }
            AskMove::Stop if self.may_stop && state.standing.draws > 0 => state.has_stopped = true,
            _ => return Err(IllegalMove),
        }
        Ok(())
    }

    fn outcome(&self, state: &AskState) -> Option<AskEnding> {
        state.is_over().then(|| state.standing.held.clone())
    }
}

impl Random for Asking {
    fn draw(&self, state: &AskState, generator: &mut Generator) -> AskMove {
        AskMove::Draw(Urn::of(&state.weights).draw(generator))
    }
}

impl Table {
    pub fn of(settings: &AskSettings) -> Self {
        Self::with(settings.question.compile(), settings)
    }

    fn with(game: CompiledQuestion, settings: &AskSettings) -> Self {
        let AskSettings { question, tosses, has_stopped } = settings;
        let (supply, may_stop) = (question.supply.clone(), question.stop == Stop::Best);
        let draws = tosses.iter().copied().map(AskMove::Draw);
        let moves = draws.chain(has_stopped.then_some(AskMove::Stop));
        Self::resume(Asking { game, supply, may_stop }, moves)
    }

    /// The score of this game alone, which counts as unended unless it is over.
    pub fn score(&self) -> Scoreboard {
        match self.outcome() {
            Some(AskEnding::Worth(worth)) => score_of([1, 0, 0], worth.approximate()),
            None => score_of([0, 1, 0], 0.0),
            Some(AskEnding::Excluded | AskEnding::NoValue) => score_of([0, 0, 1], 0.0),
        }
    }
}

/// The outcomes in a question's score: a game counted, did not end, or ended and did not count.
pub const OUTCOMES: [usize; 3] = [0, 1, 2];

/// The score of so many games with each of the [`OUTCOMES`], and the sum of those that counted.
pub fn score_of(games: [u64; 3], sum: f64) -> Scoreboard {
    let mut tally = Tally::default();
    for (outcome, games) in OUTCOMES.into_iter().zip(games) {
        tally.record(outcome, games);
    }
    Scoreboard::of(tally, sum)
}

/// How many draws a link to this question has room for.
pub fn room(question: &Question) -> usize {
    /// The link's room that is left for the ways of viewing, a puzzle's own words and a simulation.
    const KEPT_FREE: usize = 3_000;
    let source = question.supply.source();
    // Each byte beyond ASCII takes three characters.
    let width =
        |name: &str| name.bytes().map(|byte| if byte.is_ascii() { 1 } else { 3 }).sum::<usize>();
    let widest = source.symbols().map(|symbol| width(source.name(symbol))).fold(1, usize::max);
    let free =
        (LONGEST_LINK - KEPT_FREE).saturating_sub(AskSettings::from(question.clone()).link().len());
    (free / (widest + usize::from(source.needs_separator()))).min(Question::MOST_DRAWS)
}

/// What a worker has played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Playout {
    /// The moves that follow those on the table.
    Moves(Vec<AskMove>),
    Games(Scoreboard),
}

/// Plays on from the table, or plays a hundred games. It plays nothing where the best way to stop
/// is not known.
pub fn play(settings: &AskSettings, button: PlayButton, seed: u64) -> Playout {
    const MOST_MILLISECONDS: f64 = 1_500.0;
    let (question, generator) = (&settings.question, &mut generator(seed, 0));
    if button != PlayButton::Hundred {
        return Playout::Moves(finish(settings, generator));
    }
    let Ok(player) = player(question) else { return Playout::Moves(Vec::new()) };
    let sample = player.with_table(question).play_within(100, MOST_MILLISECONDS, generator);
    Playout::Games(score_of([sample.counted, sample.unended, sample.left_out()], sample.sum))
}

/// Plays until the game ends, can end no longer, or has gone on long enough for one press.
fn finish(settings: &AskSettings, generator: &mut Generator) -> Vec<AskMove> {
    const MOST_AT_ONCE: usize = 1_000;
    let question = &settings.question;
    let solved = match question.stop {
        Stop::Best if let Ok(solved) = solved(question) => Some(solved),
        Stop::Best => return Vec::new(),
        Stop::Rule => question.may_not_end().then(|| try_solved(question, Effort::BRIEF)).flatten(),
    };
    // A solution knows only the positions of its own game.
    let game = solved.as_ref().map_or_else(|| question.compile(), |solved| solved.game.clone());
    let mut table = Table::with(game, settings);
    let can_end = solved.as_ref().map(|solved| (solved, solved.solution.graph.can_end()));
    let is_lost = |standing: &Standing| {
        can_end.as_ref().is_some_and(|(solved, can_end)| {
            standing.draws > 0 && solved.state_of(standing).is_some_and(|state| !can_end[state])
        })
    };
    let given = table.moves().len();
    let most = room(question).min((given + MOST_AT_ONCE).max(question.longest_game().unwrap_or(0)));
    while table.state().standing.draws < most
        && !is_lost(&table.state().standing)
        && table.play_on(1, generator) > 0
    {
        if solved.as_ref().is_some_and(|solved| solved.stops(&table.state().standing)) {
            _ = table.play(AskMove::Stop);
        }
    }
    table.moves()[given..].to_vec()
}

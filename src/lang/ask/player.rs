//! Really plays a question's games: from a table of its states if they are few, or else by its rules.

use std::rc::Rc;

use super::{CompiledQuestion, Effort, Question, SolvedQuestion, Stop};
use crate::chance::{Generator, Sample};
use crate::engine::{Game, Unsolved};
use crate::lang::simulate::RulesSimulator;

/// Plays by the rules, and stops at the best time if there is a choice.
pub struct Player {
    game: CompiledQuestion,
    /// It is needed only for stopping by choice, but also spares a table its exploring.
    solved: Option<Rc<SolvedQuestion>>,
    simulator: RulesSimulator,
}

impl Player {
    /// One who plays draw by draw. It fails only if there is a best way to stop that is not known.
    pub fn new(question: &Question) -> Result<Self, Unsolved> {
        if question.stop == Stop::Best {
            return Ok(Self::of(SolvedQuestion::new(question, Effort::FULL)?.into()));
        }
        let game = question.compile();
        Ok(Self { simulator: RulesSimulator::new(Rc::clone(&game.machine)), game, solved: None })
    }

    /// The same for a question that is already solved.
    pub fn of(solved: Rc<SolvedQuestion>) -> Self {
        let (game, chooser) = (solved.game.clone(), Rc::clone(&solved));
        let mut simulator = RulesSimulator::new(Rc::clone(&game.machine))
            .choosing(move |choice| chooser.option_at(choice));
        if game.machine.program.has_choices() {
            // A choice follows each draw.
            simulator.most_moves *= 2;
        }
        Self { game, solved: Some(solved), simulator }
    }

    /// Plays whole games from a table, if one can be made.
    pub fn with_table(mut self, question: &Question) -> Self {
        let from = self.game.new_game();
        // A table begins where the machine does, so nothing may be earned before the first draw.
        if from.ahead != Some(self.game.machine.start()) {
            return self;
        }
        if let Some(solved) = &self.solved {
            let (explored, strategy) = (&solved.explored, solved.solution.strategy.as_ref());
            let option = |choice| strategy.map_or(0, |strategy| strategy.option(choice));
            let chain = explored.graph.played_by(option);
            self.simulator = self.simulator.with_chain(&chain, explored.outcomes.iter());
        } else if question.may_not_end()
            && let Ok(explored) = self.game.explore(&from, Effort::FULL)
        {
            self.simulator = self.simulator.with_chain(&explored.graph, explored.outcomes.iter());
        }
        self
    }

    pub fn play(&self, games: u32, generator: &mut Generator) -> Sample {
        self.play_within(games, f64::INFINITY, generator)
    }

    /// Plays so many games, or fewer if those take more than about so many milliseconds.
    pub fn play_within(&self, games: u32, milliseconds: f64, generator: &mut Generator) -> Sample {
        self.simulator.play_within(games, milliseconds, generator).questions[0]
    }
}

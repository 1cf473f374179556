//! Really plays a question's games: from a table of its states if they are few, or else by its rules.

use std::rc::Rc;

use super::{AskEnding, AskRules, Effort, Question, SolvedQuestion, Standing, Stop};
use crate::chance::{Generator, Sample, Symbol};
use crate::engine::{Game, Graph, MultiStepTable, Unsolved};
use crate::exact::approximate;

/// Plays by the rules, and stops at the best time if there is a choice.
pub struct Player {
    rules: AskRules,
    /// It is needed only for stopping by choice, but also spares a table its exploring.
    solved: Option<Rc<SolvedQuestion>>,
    /// A small question's lookup table, and the ending that each of its outcomes stands for.
    table: Option<(MultiStepTable, Vec<AskEnding>)>,
    per_reward: f64,
    patience: usize,
}

impl Player {
    /// One who plays draw by draw. It fails only if there is a best way to stop that is not known.
    pub fn new(question: &Question) -> Result<Self, Unsolved> {
        Ok(match question.stop {
            Stop::Rule => Self::by(question.rules(), None),
            Stop::Best => Self::of(SolvedQuestion::new(question, Effort::FULL)?.into()),
        })
    }

    /// The same for a question that is already solved.
    pub fn of(solved: Rc<SolvedQuestion>) -> Self {
        Self::by(solved.rules.clone(), Some(solved))
    }

    fn by(rules: AskRules, solved: Option<Rc<SolvedQuestion>>) -> Self {
        let (per_reward, patience) = (approximate(&rules.per_reward), rules.patience());
        Self { rules, solved, table: None, per_reward, patience }
    }

    /// Plays whole games from a table, if one can be made.
    pub fn with_table(mut self) -> Self {
        let table =
            |chain: &Graph, endings: Vec<AskEnding>| MultiStepTable::new(chain).zip(Some(endings));
        let rules = &self.rules;
        self.table = match &self.solved {
            _ if rules.stop == Stop::Rule && (rules.time_limit.is_some() || rules.is_bag) => None,
            Some(solved) => table(solved.solution.chain(), Vec::from_iter(solved.endings.clone())),
            None => (rules.explore(&rules.new_game(), Effort::FULL).ok())
                .and_then(|explored| table(&explored.graph, Vec::from_iter(explored.outcomes))),
        };
        self
    }

    pub fn play(&self, games: u32, generator: &mut Generator) -> Sample {
        let mut sample = Sample::default();
        match &self.table {
            Some((table, endings)) => table.play(games as usize, generator, |game| {
                sample.record(
                    game.map(|(outcome, reward)| (&endings[outcome], reward)),
                    self.per_reward,
                );
            }),
            None => (0..games).for_each(|_| _ = self.play_plainly(&mut sample, generator)),
        }
        sample
    }

    /// Plays so many games, or fewer if those take more than about so many milliseconds.
    pub fn play_within(&self, games: u32, milliseconds: f64, generator: &mut Generator) -> Sample {
        if self.table.is_some() {
            return self.play(games, generator);
        }
        let (mut sample, mut spent) = (Sample::default(), 0.0);
        // Making a draw takes a pass over the weights.
        let cost = self.rules.draw_cost() + self.rules.weights.len() as f64 / 2.0;
        let ending_cost = self.rules.ending_cost();
        while sample.games < games.into() && spent <= milliseconds * 1e6 {
            spent += ending_cost + cost * self.play_plainly(&mut sample, generator) as f64;
        }
        sample
    }

    /// Adds one game, and gives its length.
    fn play_plainly(&self, sample: &mut Sample, generator: &mut Generator) -> usize {
        let mut standing = self.rules.new_game();
        while !standing.is_over && standing.draws < self.patience {
            let symbol = self.rules.draw(&standing.memory, generator);
            self.play_on(&mut standing, symbol);
        }
        let ending = standing.is_over.then(|| self.rules.ending_of(&standing));
        sample.record(ending.as_ref().zip(Some(standing.reward)), self.per_reward);
        standing.draws
    }

    /// Plays a draw, and then stops if that is best.
    pub fn play_on(&self, standing: &mut Standing, symbol: Symbol) {
        self.rules.play_on(standing, symbol);
        if let Some(solved) = self.solved.as_ref().filter(|_| self.rules.stop == Stop::Best) {
            let ending = solved.endings.get_index_of(&self.rules.ending_of(standing));
            let choice = ending.zip(solved.state_of(&standing.memory));
            standing.is_over |= !choice.is_some_and(|(ending, next)| solved.goes_on(ending, next));
        }
    }
}

impl Sample {
    /// Adds a game, with its ending and its reward if it ended.
    pub fn record(&mut self, game: Option<(&AskEnding, i64)>, per_reward: f64) {
        self.games += 1;
        match game {
            Some((AskEnding::Worth(worth), reward)) => {
                let value = worth.approximate() + per_reward * reward as f64;
                self.add_values(1, value, 0.0);
            }
            Some((AskEnding::Excluded, _)) => {}
            Some((AskEnding::NoValue, _)) => self.without_value += 1,
            None => self.unended += 1,
        }
    }
}

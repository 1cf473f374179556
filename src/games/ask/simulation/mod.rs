//! Really plays a question's games: from a table of its states if they are few, or else by its rules.

mod sample;
mod strides;

use self::strides::Strides;
use super::{Effort, Ending, Model, Policy, Rules, Standing, Stop, Unsolved};
use crate::chance::{Generator, Symbol};
use crate::exact::approximate;
pub use sample::Sample;

pub struct Player<'a> {
    rules: &'a Rules,
    policy: Option<Policy<'a>>,
    /// With the ending that each of its outcomes stands for.
    table: Option<(Strides, Vec<Ending>)>,
    per_reward: f64,
    patience: usize,
}

impl<'a> Player<'a> {
    /// One who plays draw by draw. It fails only if there is a best way to stop that is not known.
    pub fn new(rules: &'a Rules, stop: Stop) -> Result<Self, Unsolved> {
        let policy = match stop {
            Stop::Rule => None,
            Stop::Best => Some(Policy::new(Model::new(rules, &rules.start(), Effort::FULL)?)?),
        };
        Ok(Self {
            rules,
            policy,
            table: None,
            per_reward: approximate(&rules.per_reward),
            patience: rules.patience(),
        })
    }

    /// Plays whole games from a table, if one can be made.
    pub fn with_table(mut self) -> Self {
        let endings = |model: &Model| model.endings.iter().cloned().collect();
        self.table = match &self.policy {
            Some(policy) => Strides::new(&policy.chain()).zip(Some(endings(&policy.model))),
            None if self.rules.time_limit.is_some() || self.rules.is_bag => None,
            None => Model::new(self.rules, &self.rules.start(), Effort::FULL)
                .ok()
                .and_then(|model| Strides::new(&model.chain).zip(Some(endings(&model)))),
        };
        self
    }

    pub fn play(&self, games: u32, generator: &mut Generator) -> Sample {
        let mut sample = Sample::default();
        match &self.table {
            Some((strides, endings)) => strides.play(games as usize, generator, |game| {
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
        let mut standing = self.rules.start();
        while !standing.is_over && standing.draws < self.patience {
            let symbol = self.rules.urn(&standing.memory).draw(generator);
            self.play_on(&mut standing, symbol);
        }
        let ending = standing.is_over.then(|| self.rules.ending_of(&standing));
        sample.record(ending.as_ref().zip(Some(standing.reward)), self.per_reward);
        standing.draws
    }

    /// Plays a draw, and then stops if that is best.
    pub fn play_on(&self, standing: &mut Standing, symbol: Symbol) {
        let Some(policy) = &self.policy else { return self.rules.play(standing, symbol) };
        let model = &policy.model;
        let from = model.state_of(&standing.memory);
        self.rules.play(standing, symbol);
        let next = model.state_of(&standing.memory);
        let ending = model.endings.get_index_of(&self.rules.ending_of(standing));
        standing.is_over |= !from.is_some_and(|from| policy.goes_on_after(from, next, ending));
    }
}

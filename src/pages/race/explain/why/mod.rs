//! Why a race has its answer: in plain words, and then worked by each method that applies.

mod conway;
mod equations;
mod first_finish;
mod graphs;
mod oddities;
mod overlaps;
mod plain;
mod proof;
mod second_route;
mod slides;
mod solved;
mod states;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::solved::Solved;
use super::summary::summary;
use crate::games::race::Race;
use crate::link::Settings;
use crate::pages::race::link::RaceSettings;
use crate::present::document::{Block, Math, Text, text};
pub use overlaps::as_sum;
pub use plain::why;
pub use states::{has_diagram, states};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    Overlaps,
    Equations,
    Conway,
    SecondRoute,
    FirstFinish,
}

impl Method {
    pub const ALL: [Self; 5] =
        [Self::Overlaps, Self::Equations, Self::Conway, Self::SecondRoute, Self::FirstFinish];

    /// Its section's name in a link, its title, and what it does.
    pub fn heading(self) -> [&'static str; 3] {
        match self {
            Self::Overlaps => ["overlaps", "The overlaps", "the wait as a sum, by fair bets"],
            Self::Equations => {
                ["equations", "The equations", "one for each state, and their solution"]
            }
            Self::Conway => ["conway", "Conway’s method", "the odds from how the patterns overlap"],
            Self::SecondRoute => ["sum", "A second route", "a sum over the two waiting times"],
            Self::FirstFinish => ["finishes", "First finishes", "when each pattern first appears"],
        }
    }

    pub fn applies(self, race: &Race) -> bool {
        let can_end = race.patterns.iter().any(|pattern| pattern.is_possible(&race.source));
        can_end
            && match self {
                Self::Overlaps => race.players() == 1,
                Self::Equations => race.most_states() <= Solved::MOST_STATES,
                Self::Conway => race.conway().is_some(),
                Self::SecondRoute => second_route::applies(race),
                Self::FirstFinish => race.lanes() == race.players() && !second_route::applies(race),
            }
    }

    pub fn working(self, race: &Race) -> Vec<Block> {
        match self {
            _ if !self.applies(race) => Vec::new(),
            Self::Overlaps => overlaps::by_gamblers(race),
            Self::Equations => equations::equations(race),
            Self::Conway => conway::conway(race),
            Self::SecondRoute => second_route::second_route(race),
            Self::FirstFinish => first_finish::first_finish(race),
        }
    }
}

/// The question, its exact answer and every method, to stand by themselves away from the page.
pub fn whole_working(race: &Race) -> Vec<Block> {
    let summary = summary(race);
    let answer = text!("{headline}.", headline = summary.sentence);
    let mut blocks = vec![
        Block::Heading(RaceSettings::of(race.clone()).subject()),
        Block::Paragraph(Text::sentences([super::class::rules(race), answer, summary.remark])),
    ];
    let outcomes = summary.outcomes.iter().filter(|it| it.is_shown() && race.players() > 1);
    blocks.extend(outcomes.filter_map(|outcome| {
        let chance = Math::fraction(outcome.chance.as_ref()?.figure()?);
        Some(Block::Formula(Math::equation([Math::name(&outcome.name), chance])))
    }));
    blocks.push(Block::Heading("Why".to_owned()));
    blocks.extend(every_method(race));
    blocks
}

/// The reason in words, and then each method that applies under its heading.
pub fn every_method(race: &Race) -> Vec<Block> {
    let mut blocks = why(race);
    for method in Method::ALL.into_iter().filter(|method| method.applies(race)) {
        blocks.push(Block::Heading(method.heading()[1].to_owned()));
        blocks.extend(method.working(race));
    }
    blocks
}

//! Why a race has its answer: in plain words, and then worked by each method that applies.

mod conway;
mod plain;
mod states;
#[cfg(test)]
mod tests;
mod waits;

use self::states::RaceStates;
use super::summary::summary;
use crate::exact::Budget;
use crate::games::race::{Race, RacePosition};
use crate::link::Settings;
use crate::pages::race::{RaceSettings, working};
use crate::present::document::{Block, Math, SectionContent, Summary, Text, text};
use crate::present::post::{Post, WHO_WINS, has_few_equations};
pub use conway::conway;
pub use plain::why;
pub use states::{equations, has_diagram, states};
pub use waits::{as_sum, by_gamblers, first_finish, has_second_route, second_route};

/// [`why`], if the budget allows.
pub fn try_why(race: &Race, budget: &mut Budget) -> Option<SectionContent> {
    /// About how many races it solves.
    const RACES: u32 = 20;
    race.odds_within(RacePosition::START, &mut budget.part(RACES)).ok()?;
    Some(why(race).into())
}

/// No method has anything to show of a race that nobody can win.
fn can_end(race: &Race) -> bool {
    race.patterns.iter().any(|pattern| pattern.is_possible(&race.source))
}

pub fn has_overlaps(race: &Race) -> bool {
    can_end(race) && race.players() == 1
}

pub fn has_equations(race: &Race) -> bool {
    can_end(race) && race.most_states() <= RaceStates::MOST_STATES
}

pub fn has_conway(race: &Race) -> bool {
    can_end(race) && race.conway().is_some()
}

pub fn has_first_finishes(race: &Race) -> bool {
    can_end(race) && race.lanes() == race.players() && !has_second_route(race)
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
        Some(Block::Formula(Math::equation([Math::Name(format!("P({})", outcome.name)), chance])))
    }));
    blocks.push(Block::Heading("Why".to_owned()));
    blocks.extend(working(race));
    blocks
}

pub fn post(race: &Race) -> Post {
    let asked = if race.players() == 1 { "How many does it take, on average?" } else { WHO_WINS };
    let question = Text::sentences([super::class::rules(race), asked.into()]);
    let (mut working, equations) = (why(race), states::brief_equations(race));
    // A second paragraph is a proof, which needs no other.
    if working.len() == 1 && can_end(race) && has_few_equations(&equations) {
        working.extend(equations);
    }
    Post::new(&question, &Summary { remark: Text::default(), ..summary(race) }, &working)
}

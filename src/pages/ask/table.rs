//! The game on the table, and the games that a worker plays.

use serde::{Deserialize, Serialize};

use super::AskSettings;
use super::solved::{player, try_solved};
use crate::chance::{Generator, Symbol, Urn, generator};
use crate::exact::approximate;
use crate::games::ask::{Effort, Player, Question, Rules, Sample, Standing, Supply};
use crate::link::{LONGEST_LINK, Settings};

pub struct Table {
    pub rules: Rules,
    pub standing: Standing,
    /// By the rules, or by the player's choice.
    pub is_over: bool,
}

impl Table {
    pub fn of(AskSettings { question, tosses, has_stopped }: &AskSettings) -> Self {
        let rules = question.rules();
        let standing = rules.replay(tosses);
        Self { is_over: standing.is_over || *has_stopped, rules, standing }
    }

    /// The game as a sample of one, once it is over.
    pub fn result(&self) -> Option<Sample> {
        let (mut sample, ending) = (Sample::default(), self.rules.ending_of(&self.standing));
        sample.record(Some((&ending, self.standing.reward)), approximate(&self.rules.per_reward));
        self.is_over.then_some(sample)
    }
}

/// How many draws a link to this question has room for.
pub fn room(question: &Question) -> usize {
    /// For the ways of viewing, a puzzle's own words and a simulation.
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

/// A random draw to follow these, of a game that is not over.
pub fn draw_after(tosses: &[Symbol], supply: &Supply, generator: &mut Generator) -> Symbol {
    let weights = supply.weights_after(if supply.is_bag() { tosses } else { &[] });
    Urn::of(&weights.unwrap_or_else(|_| supply.weights())).draw(generator)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Played {
    /// The table, played on from where it stood.
    OneGame(Box<AskSettings>),
    Several(Sample),
    /// The best way to stop is not known, so only the visitor can play.
    Nothing,
}

pub fn play(settings: &AskSettings, games: u32, seed: u64) -> Played {
    const MOST_MILLISECONDS: f64 = 1_500.0;
    let generator = &mut generator(seed, 0);
    match player(&settings.question) {
        Ok(player) if games == 1 => {
            Played::OneGame(Box::new(finish(settings.clone(), &player, generator)))
        }
        Ok(player) => {
            Played::Several(player.with_table().play_within(games, MOST_MILLISECONDS, generator))
        }
        Err(_) => Played::Nothing,
    }
}

/// Plays until the game ends, can end no longer, or has gone on long enough for one press.
fn finish(mut settings: AskSettings, player: &Player, generator: &mut Generator) -> AskSettings {
    const MOST_AT_ONCE: usize = 1_000;
    let (question, rules) = (&settings.question, player.rules());
    let mut standing = rules.replay(&settings.tosses);
    let solved = question.may_not_end().then(|| try_solved(question, Effort::BRIEF)).flatten();
    let can_end = solved.as_ref().map(|solved| (solved, solved.solution.chain().can_end()));
    let is_lost = |standing: &Standing| {
        can_end.as_ref().is_some_and(|(solved, can_end)| {
            solved.state_of(&standing.memory).is_some_and(|state| !can_end[state])
        })
    };
    let most = room(question)
        .min((settings.tosses.len() + MOST_AT_ONCE).max(question.longest_game().unwrap_or(0)));
    while !standing.is_over
        && settings.tosses.len() < most
        && (settings.tosses.is_empty() || !is_lost(&standing))
    {
        let symbol = draw_after(&settings.tosses, &question.supply, generator);
        settings.tosses.push(symbol);
        player.play_on(&mut standing, symbol);
    }
    settings.has_stopped = standing.is_over && !rules.replay(&settings.tosses).is_over;
    settings
}

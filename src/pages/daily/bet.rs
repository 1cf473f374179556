//! The bet of a date, solved and played by the engine of the rules.

use std::{array, iter};

use time::Date;

use super::families::{FAMILIES, Family, Numbers};
use crate::chance::{Generator, generator};
use crate::engine::Value;
use crate::exact::Fraction;
use crate::lang::datum::Datum;
use crate::lang::machine::Finish;
use crate::lang::rules::Rules;
use crate::lang::solve::{Answers, full_budget, solve};
use crate::link::values::read_signed;
use crate::link::{Draft, Settings};
use crate::pages::rules::examples::read_example;
use crate::pages::rules::moves::Play;
use crate::pages::rules::play::Bout;
use crate::pages::rules::play::things::Thing;
use crate::pages::rules::play::trail::whole_games;
use crate::pages::rules::{EXAMPLE, RulesSettings, Setup, key_of};

/// A line for each week from Monday, after which they come round again. An entry is an example and
/// a number for each of its settings. A date keeps its bet in every release, so this never changes.
const SCHEDULE: &str = include_str!("schedule.txt");
pub const WEEKS: usize = 53;

pub struct Bet {
    family: &'static Family,
    numbers: Numbers,
    pub title: String,
    bout: Bout,
    /// The same game on the page for rules.
    pub rules_link: String,
}

/// A game of a bet, played to its end.
#[derive(Clone, Default)]
pub struct Round {
    pub pieces: Vec<Piece>,
    pub is_won: bool,
}

/// A coin, a die or a card, as it fell.
#[derive(Clone)]
pub struct Piece {
    pub thing: Thing,
    /// What the rules call it, where that tells it from the others.
    pub name: String,
    /// Whether it is one of those that the bet looks for.
    pub is_lit: bool,
}

/// A date's entry in the schedule.
pub fn scheduled(date: Date) -> &'static str {
    let day = date.to_julian_day().unsigned_abs() as usize;
    let week = SCHEDULE.lines().nth(day / 7 % WEEKS);
    week.and_then(|week| week.split(' ').nth(day % 7)).unwrap_or_default()
}

impl Bet {
    pub fn of(date: Date) -> Self {
        Self::read(scheduled(date)).expect("the tests read the whole schedule")
    }

    fn read(entry: &str) -> Option<Self> {
        let (example, written) = entry.split_once(':')?;
        let family = FAMILIES.iter().find(|family| family.example == example)?;
        let (_, text) = read_example(example).ok()?;
        let Rules { title, settings, .. } = Rules::parse(text).ok()?;
        let mut draft = Draft::new(RulesSettings::PATH).with(EXAMPLE, example);
        let (mut values, mut numbers) = (Vec::new(), Vec::new());
        for (setting, number) in iter::zip(settings, written.split(',')) {
            draft.add_typed(&key_of(&setting.name), number);
            values.push(read_signed(number).ok()?);
            numbers.push(number.trim_end_matches('%').parse().ok()?);
        }
        Some(Self {
            family,
            numbers: array::from_fn(|place| numbers.get(place).copied().unwrap_or(0)),
            title: title?,
            bout: Bout { setup: Setup { text: text.to_owned(), values }, play: Play::default() },
            rules_link: draft.link(),
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.bout.setup
    }

    pub fn story(&self) -> String {
        (self.family.story)(self.numbers)
    }

    pub fn reason(&self, chance: &Fraction) -> String {
        (self.family.reason)(self.numbers, chance)
    }

    /// A short game that is picked for being won, and so shows the rules but tells nothing of the odds.
    pub fn illustration(&self) -> Round {
        let generator = &mut generator(0, 0);
        let wins = self.rounds(generator).filter(|round| round.is_won).take(3);
        wins.min_by_key(|round| round.pieces.len()).unwrap_or_default()
    }

    /// Games played at random, without end.
    pub fn rounds(&self, generator: &mut Generator) -> impl Iterator<Item = Round> {
        whole_games(&self.bout, generator).map(|(things, finish)| {
            let texts: Vec<&str> = things.iter().map(|(_, thing)| thing.text.as_str()).collect();
            let piece = |(place, (name, thing)): (usize, &(String, Thing))| Piece {
                thing: Thing { text: self.family.word_for(&thing.text).to_owned(), ..*thing },
                name: name.clone(),
                is_lit: (self.family.is_lit)(self.numbers, &texts, place),
            };
            Round {
                pieces: things.iter().enumerate().map(piece).collect(),
                is_won: is_won(&finish),
            }
        })
    }
}

/// A bet is on the first condition that its rules ask about, or else on the first player.
pub fn chance(setup: &Setup) -> Option<Fraction> {
    let rules = Rules::parse(&setup.text).ok()?;
    let Answers { questions, wins, .. } =
        solve(&rules, &setup.values, &mut full_budget(), &|_| {}).ok()?.answers;
    let figure = match questions.into_iter().find(|question| question.is_chance) {
        Some(condition) => condition.mean?,
        None => wins.into_iter().next()?,
    };
    let Ok(Value::Exact(chance)) = figure else { return None };
    Some(chance)
}

fn is_won(finish: &Finish) -> bool {
    match finish.answers.iter().find(|answer| matches!(answer, Datum::Truth(_))) {
        Some(condition) => *condition == Datum::Truth(true),
        None => finish.winner == 1,
    }
}

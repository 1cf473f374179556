//! A page's headline.

use serde::{Deserialize, Serialize};

use super::{Answer, AnswerValue, Block, Colour, Text, answers_in};
use crate::engine::Value;
use crate::exact::Fraction;
use crate::present::number::roughly;

/// A page's headline: a large figure, a plain sentence, and how the chances divide.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub figure: Option<Answer>,
    pub colour: Colour,
    pub sentence: Text,
    /// A line or two under the sentence.
    pub remark: Text,
    /// In the order that the game's simulator numbers them.
    pub outcomes: Vec<Outcome>,
    /// What to ask while it is covered, where that is not the chance of its first outcome.
    pub question: Option<String>,
    pub details: Vec<Block>,
    pub pace: Pace,
    /// The exact mean of what a simulation measures, if that is not just who wins.
    pub expected: Option<Value>,
    /// Why the question has no exact answer, if it has none. Lesser figures may still be known.
    pub unsolved: Option<Text>,
}

/// How long one game takes to simulate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    /// About this many flips, on average.
    Flips(f64),
    MayNeverEnd,
}

impl Default for Pace {
    fn default() -> Self {
        Self::Flips(1.0)
    }
}

impl Pace {
    /// Why the game is not simulated, if it is not.
    pub fn refusal(self) -> Option<String> {
        const MOST_FLIPS: f64 = 1e7;
        let steps = match self {
            Self::Flips(..=MOST_FLIPS) => return None,
            Self::Flips(flips) if flips.is_finite() => format!("about {}", roughly(flips)),
            Self::Flips(_) => "untold".to_owned(),
            Self::MayNeverEnd => {
                return Some("This game may never end, so it cannot be simulated.".to_owned());
            }
        };
        let limit = roughly(MOST_FLIPS);
        Some(format!(
            "This is too long to simulate: one game takes {steps} steps, and the limit is {limit}."
        ))
    }
}

/// One way that a game can go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// `HT`.
    pub name: String,
    /// `HT wins`, to finish "the chance that…".
    pub event: String,
    pub colour: Colour,
    /// Missing only where a game is too large to solve, and can just be simulated.
    pub chance: Option<Answer>,
}

impl Outcome {
    pub fn new(name: &str, event: &str, colour: Colour) -> Self {
        Self { name: name.to_owned(), event: event.to_owned(), colour, chance: None }
    }

    pub fn tie() -> Self {
        Self::new("Tie", "the game is tied", Colour::Muted)
    }

    /// Adds an exact chance that has no name.
    pub fn with_unnamed_chance(self, chance: &Fraction) -> Self {
        Self { chance: Some(Answer::percent(chance)), ..self }
    }

    /// Adds the exact chance, under its `data-answer` name.
    pub fn with_chance(self, answer_name: &str, chance: &Fraction) -> Self {
        Self { chance: Some(Answer::percent(chance).named(answer_name)), ..self }
    }

    /// Whether it is worth a mention: a player always is, and a tie only if it can happen.
    pub fn is_shown(&self) -> bool {
        matches!(self.colour, Colour::Player(_))
            || self.chance.as_ref().is_none_or(|chance| !chance.is_zero())
    }
}

impl Summary {
    /// One that is only words.
    pub fn saying(sentence: Text, remark: Text) -> Self {
        Self { sentence, remark, ..Self::default() }
    }

    /// One that has no exact answer, for this reason.
    pub fn unsolved(sentence: Text, reason: Text) -> Self {
        Self { unsolved: Some(reason.clone()), ..Self::saying(sentence, reason) }
    }

    /// The value of each answer that has a `data-answer` name.
    pub fn named_answers(&self) -> impl Iterator<Item = (String, AnswerValue)> + use<> {
        self.answers().into_iter().filter_map(|answer| Some((answer.name?, answer.value)))
    }

    /// Every answer in it, named or not.
    pub fn answers(&self) -> Vec<Answer> {
        let chances = self.outcomes.iter().filter_map(|outcome| outcome.chance.as_ref());
        let in_words = self.sentence.answers().chain(self.remark.answers());
        self.figure
            .iter()
            .chain(chances)
            .chain(in_words)
            .cloned()
            .chain(answers_in(&self.details))
            .collect()
    }
}

//! What there is to say about a game that is written as rules.

pub mod formula;
pub mod play;
pub mod point;
pub mod post;
pub mod reasons;
pub mod sample;
pub mod spread;
pub mod summary;
#[cfg(test)]
mod tests;
pub mod why;
pub mod working;

use super::asked::Asked;
use crate::engine::{Unsolved, Value};
use crate::exact::TooLarge;
use crate::lang::solve::Answers;
use crate::link::shortened;
use crate::link::values::either;
use crate::present::document::Answer;
use crate::present::number::grouped;

/// A value of what is asked, as a chance or as a quantity.
fn answer(asked: Asked, value: &Value) -> Answer {
    if asked.is_chance() { Answer::chance_and_percent(value) } else { Answer::quantity(value) }
}

const BEST_MOVE: &str = "best-move";

/// The first decision's best options, if no chance comes before it.
fn best_move(answers: &Answers) -> Option<Answer> {
    /// Where all are as good, there may be thousands.
    const LONGEST: usize = 80;
    let moves = &answers.best_moves;
    let shown = shortened(&either(&moves.iter().map(String::as_str).collect::<Vec<_>>()), LONGEST);
    (!moves.is_empty()).then(|| Answer::phrase(moves.join(","), shown))
}

/// A sentence that says why a figure is neither exact nor proved.
pub fn why_unsolved(unsolved: Unsolved) -> String {
    let too_large = match unsolved {
        Unsolved::NoValue => return "In some games the question has no value.".to_owned(),
        Unsolved::NeverEnds => return "No way of playing is sure to end the game.".to_owned(),
        Unsolved::EndlessRewards => {
            return "The players could go on for ever after scoring, and then it is not known who gains."
                .to_owned();
        }
        Unsolved::NoBestPlay => return "No one way of playing is the best.".to_owned(),
        Unsolved::HeavyTail => {
            return "Long games reach numbers of thousands of digits, so the mean may be infinite."
                .to_owned();
        }
        Unsolved::NoGames => return "No game meets all that is given.".to_owned(),
        Unsolved::TooLarge(too_large) => too_large,
    };
    match too_large {
        TooLarge::States { limit } => {
            format!("The game has more than {} states, and perhaps endlessly many.", grouped(limit))
        }
        TooLarge::Cycle { states } => {
            format!("{} states all lead to each other, which is too many.", grouped(states))
        }
        TooLarge::Memory => {
            "The game has more states than there is room for, and perhaps endlessly many."
                .to_owned()
        }
        TooLarge::Moves => "The game has too many states and moves to follow.".to_owned(),
        TooLarge::Precision => "Its bounds are too far apart to prove six digits.".to_owned(),
        TooLarge::Weights | TooLarge::Work => "It would take too long to work out.".to_owned(),
    }
}

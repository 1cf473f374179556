//! The figures that a game has, and what each is called.

use num_traits::Zero;
use serde::{Deserialize, Serialize};

use crate::chance::Sample;
use crate::engine::Value;
use crate::exact::Budget;
use crate::lang::rules::Rules;
use crate::lang::simulate::Played;
use crate::lang::solve::{Figure, SolvedRules};
use crate::link::shortened;

/// Something that a game is asked. Players and questions are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Asked {
    Win(usize),
    Tie,
    Never,
    /// The first player's chance under best play, a tie counting half.
    Value,
    /// The chance of a condition.
    Chance(usize),
    Mean(usize),
    Variance(usize),
}

/// Each figure of a game, in the order that they are shown. A question has none if no game counts,
/// and a variance is sought only where the mean is known.
pub fn figures(game: &SolvedRules, budget: &mut Budget) -> Vec<(Asked, Figure)> {
    let answers = &game.answers;
    let wins = answers.wins.iter().enumerate();
    let mut figures: Vec<_> = wins.map(|(player, win)| (Asked::Win(player), win.clone())).collect();
    if !figures.is_empty() {
        figures.push((Asked::Tie, answers.tie.clone()));
    }
    figures.push((Asked::Never, answers.never.clone()));
    figures.extend(answers.value.clone().map(|value| (Asked::Value, value)));
    for (question, answer) in answers.questions.iter().enumerate() {
        let Some(mean) = &answer.mean else { continue };
        if answer.is_chance {
            figures.push((Asked::Chance(question), mean.clone()));
            continue;
        }
        figures.push((Asked::Mean(question), mean.clone()));
        if matches!(mean, Ok(Value::Exact(_) | Value::Proved(_))) {
            figures.extend(
                game.variance(question, budget).map(|found| (Asked::Variance(question), found)),
            );
        }
    }
    figures
}

impl Asked {
    /// Its `data-answer` name.
    pub fn name(self) -> String {
        match self {
            Self::Win(player) => format!("win-{}", player + 1),
            Self::Tie => "tie".to_owned(),
            Self::Never => "never".to_owned(),
            Self::Value => "value".to_owned(),
            Self::Chance(question) | Self::Mean(question) => format!("find-{}", question + 1),
            Self::Variance(question) => format!("find-{}-variance", question + 1),
        }
    }

    pub fn label(self, rules: &Rules) -> String {
        match self {
            Self::Win(player) => wins(rules, player),
            Self::Tie if rules.seats() == 1 => "Ends with no win or loss".to_owned(),
            Self::Tie => "Tie".to_owned(),
            Self::Never => "Never ends".to_owned(),
            Self::Value if rules.can_tie => format!("{}, a tie counting half", wins(rules, 0)),
            Self::Value => "Value of the game".to_owned(),
            Self::Chance(question) => {
                let condition = written(rules, question);
                let is_a_name =
                    condition.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
                format!("Chance {} {condition}", if is_a_name { "of" } else { "that" })
            }
            Self::Mean(question) => format!("Mean of {}", written(rules, question)),
            Self::Variance(question) => format!("Variance of {}", written(rules, question)),
        }
    }

    /// For a chance, the words that finish “the chance that”.
    pub fn event(self, rules: &Rules) -> String {
        match self {
            Self::Win(_) if rules.players.is_empty() => "you win".to_owned(),
            Self::Tie => "there is a tie".to_owned(),
            Self::Never => "play goes on for ever".to_owned(),
            Self::Chance(question) => format!("“{}” holds", written(rules, question)),
            _ => self.label(rules),
        }
    }

    pub fn question(self) -> Option<usize> {
        match self {
            Self::Chance(question) | Self::Mean(question) | Self::Variance(question) => {
                Some(question)
            }
            Self::Win(_) | Self::Tie | Self::Never | Self::Value => None,
        }
    }

    pub fn is_chance(self) -> bool {
        !matches!(self, Self::Mean(_) | Self::Variance(_))
    }

    /// Whether this figure for it goes without saying, as with a tie that cannot happen.
    pub fn goes_without_saying(self, figure: &Figure) -> bool {
        let is_zero = matches!(figure, Ok(Value::Exact(chance)) if chance.is_zero());
        matches!(self, Self::Tie | Self::Never) && is_zero
    }

    /// What some games show of it, if games can show it.
    pub fn sample(self, played: &Played) -> Option<Sample> {
        let winner = match self {
            Self::Chance(question) | Self::Mean(question) => {
                return played.questions.get(question).copied();
            }
            Self::Win(seat) => seat + 1,
            Self::Tie => 0,
            Self::Never | Self::Value | Self::Variance(_) => return None,
        };
        let (games, unended, counted) = (played.games, played.unended, played.winners.games());
        let sum = played.winners.count(winner) as f64;
        let squares = sum - sum * sum / counted.max(1) as f64;
        Some(Sample { games, unended, counted, sum, squares, ..Sample::default() })
    }
}

/// `Ann wins`, or `You win` where the rules name nobody.
pub fn wins(rules: &Rules, player: usize) -> String {
    rules.players.get(player).map_or_else(|| "You win".to_owned(), |name| format!("{name} wins"))
}

/// A question as it was written, cut short if it would swamp its answer.
pub fn written(rules: &Rules, question: usize) -> String {
    let source = &rules.questions[question].source;
    let is_a_name = source.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    shortened(&if is_a_name { source.replace('_', " ") } else { source.clone() }, 48)
}

//! What is said of the game on the table, of how it may go on, and of the games before it.

use num_traits::One;
use serde::{Deserialize, Serialize};

use super::{figure, is_exactly, plain, subject};
use crate::chance::Symbol;
use crate::engine::{Value, Values};
use crate::exact::{Fraction, fraction};
use crate::lang::ask::{AskEnding, Effort, History, Measure, Question, Standing, Stop};
use crate::pages::ask::AskSettings;
use crate::pages::ask::language::{English, Nouns};
use crate::pages::ask::solved::solved;
use crate::pages::ask::table::{AskState, OUTCOMES, Table, room};
use crate::present::dice::number;
use crate::present::document::{Answer, Text, text};
use crate::present::number::{grouped, rounded};
use crate::present::words::{GAME, capitalised};
use crate::session::Scoreboard;

pub fn status(AskSettings { question, tosses, .. }: &AskSettings, table: &AskState) -> String {
    let standing = &table.standing;
    let draw = Nouns::of(&question.supply).draw;
    if tosses.is_empty() {
        return format!("Ready for the first {draw}.");
    }
    let draws = draw.counted(standing.draws as u64);
    let result = match (held(standing), table.is_over()) {
        (Some(held), false) if question.stop == Stop::Best => {
            let gives = if !question.is_chance() {
                format!("gives {}", plain(&held))
            } else if held.is_one() {
                "succeeds".to_owned()
            } else {
                "fails".to_owned()
            };
            return format!("After {draws}, stopping {gives}.");
        }
        (_, false) if tosses.len() >= room(question) => {
            return format!("The table is full after {draws}.");
        }
        (_, false) => {
            return format!(
                "{}{}.",
                capitalised(&draws),
                readings(question, &tosses[..standing.draws])
            );
        }
        (None, true) if standing.held == AskEnding::Excluded => {
            ". It does not meet what is given, so it does not count".to_owned()
        }
        (None, true) => format!(", and {} has no value", subject(question)),
        (Some(held), true) if question.is_chance() => {
            if held.is_one() { ": it happened" } else { ": it did not happen" }.to_owned()
        }
        (Some(_), true) if question.asks_length() => String::new(),
        (Some(held), true) => format!(": {} is {}", subject(question), plain(&held)),
    };
    let unused = match tosses.len() - standing.draws {
        0 => String::new(),
        more => format!(" The link has {} more, which are not used.", grouped(more)),
    };
    format!(
        "{} after {draws}{result}.{unused}",
        if standing.is_over() { "Over" } else { "Stopped" }
    )
}

/// What a game has come to, or what stopping would give.
fn held(standing: &Standing) -> Option<Fraction> {
    match &standing.held {
        AskEnding::Worth(worth) => Some(worth.fraction()),
        AskEnding::Excluded | AskEnding::NoValue => None,
    }
}

/// The first few measures that the question looks at, as they stand.
fn readings(question: &Question, tosses: &[Symbol]) -> String {
    const MOST_READINGS: usize = 2;
    let (english, values) = (English::new(&question.supply), question.supply.values());
    let reading = |measure: &Measure| {
        let value = History::new(&values, tosses).measure(measure)?;
        let shown = number(value);
        Some(match measure {
            Measure::Flips | Measure::Draw(_) => return None,
            Measure::Different => {
                format!(", {shown} different {}", english.nouns.face.agreeing(value == 1))
            }
            Measure::Count(test) => format!(", {} {shown}", english.passing(Some(test))),
            _ => format!(", {} {shown}", english.measure(measure).trim_start_matches("the ")),
        })
    };
    question
        .measures()
        .into_iter()
        .filter_map(reading)
        .filter(|it| it.len() < 40)
        .take(MOST_READINGS)
        .collect()
}

pub fn score(question: &Question, score: &Scoreboard) -> String {
    let [counted, unended, left_out] = OUTCOMES.map(|outcome| score.tally.count(outcome));
    let (games, mean) = (GAME.counted(counted), score.sum / counted as f64);
    let main = if !mean.is_finite() {
        String::new()
    } else if question.is_chance() {
        format!("It happened in {} of {games}.", grouped(score.sum as u64))
    } else {
        format!("The mean of {games} is {}.", rounded(mean, 4))
    };
    let aside = |games: u64, what: &str| {
        if games == 0 {
            String::new()
        } else {
            format!(" {} {what}.", capitalised(&GAME.spelled(games)))
        }
    };
    format!("{main}{}{}", aside(unended, "did not end"), aside(left_out, "did not count"))
        .trim()
        .to_owned()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub said: Text,
    /// Whether the game can no longer end.
    pub is_lost: bool,
}

/// What can be expected of the game on the table. It says nothing of a game that its rule has ended, or that is too large.
pub fn outlook(settings: &AskSettings) -> Outlook {
    let (question, table) = (&settings.question, Table::of(settings));
    let standing = &table.state().standing;
    if standing.is_over() {
        return Outlook::default();
    }
    let values = match solved(question) {
        Ok(solved) => solved.values_after(&settings.tosses),
        // What is left of a game may be small where the whole was too large.
        Err(_) => question.values_after(&settings.tosses, Effort::FULL).ok(),
    };
    let outlook = values.and_then(|values| match question.stop {
        Stop::Rule => Some(by_rule(question, &values, standing.draws)),
        Stop::Best => {
            let worth = values.exact_mean()?;
            let held = held(standing)?;
            let shown = figure(question, worth);
            let said = match (settings.has_stopped, *worth > held) {
                (false, _) => text!("Going on is worth {shown}.", shown),
                (true, false) => text!("That was best: going on was worth {shown}.", shown),
                (true, true) => text!("Going on was better, and worth {shown}.", shown),
            };
            Some(Outlook { said, is_lost: false })
        }
    });
    outlook.unwrap_or_default()
}

fn by_rule(question: &Question, values: &Values, draws: usize) -> Outlook {
    let Values { never, counted, mean } = values;
    let said = match mean {
        None if is_exactly(never, 1) => text!("It can never end now."),
        None => text!("It can no longer count."),
        Some(_) if !is_exactly(never, 0) => text!(
            "It ends{and} with chance {counted}.",
            and = question.given.as_ref().map(|_| " and counts"),
            counted = Answer::chance(counted)
        ),
        Some(chance) if question.is_chance() => {
            text!("The chance is now {chance}.", chance = Answer::chance_and_percent(chance))
        }
        Some(Value::Exact(mean)) if question.asks_length() => {
            let more = Answer::quantity(&(mean - fraction(draws, 1)));
            text!(
                "{more} more {draws} on average.",
                draws = Nouns::of(&question.supply).draw.agreeing(more.is_one()),
                more
            )
        }
        Some(mean) => text!(
            "{subject} ends at {mean} on average.",
            subject = capitalised(&subject(question)),
            mean = Answer::quantity(mean)
        ),
    };
    let said = if mean.is_some() && is_exactly(never, 0) && !is_exactly(counted, 1) {
        text!("If it counts: {said}", said)
    } else {
        said
    };
    Outlook { said, is_lost: is_exactly(never, 1) }
}

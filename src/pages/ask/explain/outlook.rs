//! What can be expected of the game on the table.

use num_traits::{One, Zero};
use serde::{Deserialize, Serialize};

use super::{figure, subject};
use crate::engine::Values;
use crate::exact::fraction;
use crate::games::ask::{Effort, Question, Stop};
use crate::pages::ask::AskSettings;
use crate::pages::ask::language::Nouns;
use crate::pages::ask::solved::solved;
use crate::pages::ask::table::Table;
use crate::present::document::{Answer, Text, text};
use crate::present::words::capitalised;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub said: Text,
    /// Whether the game can no longer end.
    pub is_lost: bool,
}

/// It says nothing of a game that its rule has ended, or that is too large.
pub fn outlook(settings: &AskSettings) -> Outlook {
    let (question, table) = (&settings.question, Table::of(settings));
    let (rules, standing) = (&table.game().rules, &table.state().standing);
    if standing.is_over {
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
            let held = rules.worth(&rules.ending_of(standing), standing.reward)?;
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
    let (Values { never, counted, .. }, mean) = (values, values.exact_mean());
    let said = match mean {
        None if never.is_one() => text!("It can never end now."),
        None => text!("It can no longer count."),
        Some(_) if !never.is_zero() => text!(
            "It ends{and} with chance {counted}.",
            and = question.given.as_ref().map(|_| " and counts"),
            counted = Answer::chance(counted)
        ),
        Some(chance) if question.is_chance() => {
            text!("The chance is now {chance}.", chance = Answer::chance_and_percent(chance))
        }
        Some(mean) if question.asks_length() => {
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
    let said = if mean.is_some() && never.is_zero() && !counted.is_one() {
        text!("If it counts: {said}", said)
    } else {
        said
    };
    Outlook { said, is_lost: never.is_one() }
}

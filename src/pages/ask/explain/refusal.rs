//! A question that has no exact answer: why not, what would have one, and an estimate.

use super::{COLOUR, clause, subject};
use crate::chance::{Sample, generator};
use crate::engine::Unsolved;
use crate::exact::TooLarge;
use crate::lang::ask::{Condition, Effort, Measure, Number, Player, Question, Relation, Stop};
use crate::link::Settings;
use crate::pages::ask::AskSettings;
use crate::pages::ask::language::Nouns;
use crate::present::document::{Block, Span, Summary, Text, text};
use crate::present::estimate::Estimate;
use crate::present::number::grouped;
use crate::present::words::GAME;

pub fn summary(question: &Question, unsolved: Unsolved) -> Summary {
    const MILLISECONDS: f64 = 400.0;
    let draw = Nouns::of(&question.supply).draw;
    let summary = match unsolved {
        Unsolved::NoValue => return no_value(question),
        Unsolved::NeverEnds
        | Unsolved::NoBestPlay
        | Unsolved::NoGames
        | Unsolved::HeavyTail
        | Unsolved::EndlessRewards => saying(
            text!("There may be no best time to stop"),
            text!(
                "This game need not end, and a {draw} can add to what you hold, so waiting longer may always pay. Limit the {draws}, or charge for each.",
                draws = draw.many
            ),
        ),
        Unsolved::TooLarge(error) => match sample(question, MILLISECONDS) {
            Some(sample) if sample.without_value > 0 => return no_value(question),
            sample => estimate(question, sample, &too_large(question, error)),
        },
    };
    fixes(question).into_iter().fold(summary, adding)
}

/// A headline that gives the reason why there is no answer.
pub fn saying(sentence: Text, reason: Text) -> Summary {
    Summary { colour: COLOUR, ..Summary::unsolved(sentence, reason) }
}

/// Adds a paragraph to the reason.
fn adding(mut summary: Summary, more: Text) -> Summary {
    summary.details.push(Block::Paragraph(more.clone()));
    Summary { unsolved: Some(Text::sentences([summary.unsolved.into(), more])), ..summary }
}

fn no_value(question: &Question) -> Summary {
    saying(
        text!("In some games, {subject} has no value", subject = subject(question)),
        text!(
            "It divides by zero, or looks at “previous” on the first draw. Say what it should be then, with “if … then … else”, or count only the other games, with “given”."
        ),
    )
}

fn too_large(question: &Question, error: TooLarge) -> String {
    let or_more =
        if question.longest_game().is_none() { ", and perhaps endlessly many" } else { "" };
    match error {
        TooLarge::States { limit } => {
            format!(
                "An exact answer would have to tell apart more than {} states{or_more}.",
                grouped(limit)
            )
        }
        TooLarge::Cycle { states } => format!(
            "An exact answer would have to solve {} states that all lead to each other, and the limit is {}.",
            grouped(states),
            grouped(Effort::LARGEST_CYCLE)
        ),
        TooLarge::Moves | TooLarge::Memory => {
            format!("An exact answer would have to follow too many states and draws{or_more}.")
        }
        TooLarge::Weights | TooLarge::Work | TooLarge::Precision => {
            "The exact fraction would take too long to work out.".to_owned()
        }
    }
}

/// The same games every time, so that the estimate keeps still.
pub fn sample(question: &Question, milliseconds: f64) -> Option<Sample> {
    const MOST_GAMES: u32 = 100_000;
    if question.stop == Stop::Best {
        return None;
    }
    Some(Player::new(question).ok()?.play_within(MOST_GAMES, milliseconds, &mut generator(0, 0)))
}

fn estimate(question: &Question, sample: Option<Sample>, reason: &str) -> Summary {
    let no_figure =
        |why: Text| adding(saying(text!("This has no exact answer here"), reason.into()), why);
    let Some(sample) = sample else {
        return no_figure(text!("Without the best way to stop, it cannot be simulated either."));
    };
    let unended = text!(
        "Of {games} simulated, {unended} went on too long.",
        games = GAME.counted(sample.games),
        unended = grouped(sample.unended),
    );
    let Estimate { shown, basis } = match Estimate::of(&sample, question.is_chance(), unended) {
        Ok(estimate) => estimate,
        Err(why) => return no_figure(why),
    };
    let shown = if question.is_chance() { format!("{shown} of games") } else { shown };
    let sentence = text!("An estimate: {said}", said = clause(question, shown.into()));
    adding(saying(sentence, text!("This is not exact. {reason}")), basis)
}

/// Shorter games, which may have an exact answer.
fn fixes(question: &Question) -> Option<Text> {
    const GOAL: usize = 100;
    let draw = Nouns::of(&question.supply).draw;
    let link = |label: String, shorter: Question| {
        Text::from(Span::Link { label, link: AskSettings::from(shorter).link() })
    };
    let is_shorter = |&limit: &usize| question.longest_game().is_none_or(|own| limit < own);
    let limited = |limit: usize| {
        link(
            format!("at most {}", draw.counted(limit as u64)),
            Question { most_draws: Some(limit), ..question.clone() },
        )
    };
    let mut links: Vec<Text> =
        [1_000, 100, 20, 10, 5].into_iter().filter(is_shorter).take(3).map(limited).collect();
    if question.stop == Stop::Best
        && question.longest_game().is_none()
        && question.measures().contains(&&Measure::Total)
    {
        let goal = Number::from(Measure::Total).is(Relation::AtLeast, Number::whole(GOAL));
        let until = Some(
            question.until.clone().map_or(goal.clone(), |own| Condition::Any(vec![own, goal])),
        );
        links.insert(
            0,
            link(format!("ending at a total of {GOAL}"), Question { until, ..question.clone() }),
        );
    }
    (!links.is_empty()).then(|| text!("Try {links}.", links = Text::list(links, " or ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::Draft;

    fn said(find: &str) -> String {
        let link = format!("#/ask?source=d1000&flips=3&find={find}");
        let question = AskSettings::read(&Draft::parse(&link)).unwrap().question;
        let summary = estimate(&question, sample(&question, 10.0), "");
        let [Block::Paragraph(basis)] = &summary.details[..] else { panic!() };
        format!("{}. {basis}", summary.sentence)
    }

    #[test]
    fn an_estimate_allows_for_games_too_rare_to_have_been_met() {
        for (find, expected) in [
            ("if total=3000 then 1000000000 else 0", "gave 0. That is no estimate"),
            ("if total=3000 then 1000000000000 else total", "It has no interval"),
            ("total=3000", "it happens in under 0."),
        ] {
            assert!(said(find).contains(expected), "{}", said(find));
        }
    }
}

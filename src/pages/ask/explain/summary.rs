//! The headline, and the variance that follows it.

use num_traits::{One, Zero};

use super::{COLOUR, refusal, rule, subject};
use crate::engine::{Unsolved, Values};
use crate::exact::{Budget, Fraction};
use crate::games::ask::{Effort, Question, SolvedQuestion, Stop};
use crate::pages::ask::language::{English, Nouns};
use crate::present::document::{Answer, Block, Colour, Outcome, Span, Summary, Text, text};
use crate::present::estimate::{about, share_of_games};
use crate::present::number::{percent, quantity, square_root};
use crate::present::words::{GAME, capitalised, how_often};

pub fn summary(question: &Question) -> Summary {
    let exact = match question.stop {
        Stop::Rule => values(question, Effort::FULL).map(|values| by_rule(question, &values)),
        Stop::Best => by_choice(question),
    };
    exact.unwrap_or_else(|unsolved| refusal::summary(question, unsolved))
}

/// The summary, unless it would overspend the budget.
pub fn try_summary(question: &Question, budget: &mut Budget) -> Option<Summary> {
    /// The nanoseconds that a brief effort may take.
    const BRIEF: f64 = 120e6;
    if question.stop == Stop::Best {
        return None;
    }
    let effort = if budget.afford(BRIEF).is_ok() { Effort::BRIEF } else { Effort::GLANCE };
    Some(by_rule(question, &values(question, effort).ok()?))
}

pub fn estimate(question: &Question) -> Option<String> {
    const MILLISECONDS: f64 = 80.0;
    const FEWEST_GAMES: u64 = 100;
    if question.stop == Stop::Best {
        return None;
    }
    let sample = refusal::sample(question, MILLISECONDS)?;
    let is_telling = sample.counted >= FEWEST_GAMES && sample.unended + sample.without_value == 0;
    let mean = sample.mean().filter(|_| is_telling)?;
    let shown = if question.is_chance() { share_of_games(mean) } else { about(mean) };
    // A rare game can move a mean any distance, so this says only what was seen.
    Some(format!("Over {}, {}", GAME.counted(sample.counted), clause(question, shown.into())))
}

/// The exact mean or chance, if a summary has one.
pub fn exact_figure(summary: &Summary) -> Option<Answer> {
    summary.answers().into_iter().find(|it| matches!(it.name.as_deref(), Some("mean" | "chance")))
}

fn values(question: &Question, effort: Effort) -> Result<Values, Unsolved> {
    if question.is_endless() {
        return Ok(Values::endless());
    }
    Ok(SolvedQuestion::new(question, effort)?.solution.values)
}

pub fn blank(sentence: Text, remark: Text) -> Summary {
    Summary { colour: COLOUR, ..Summary::saying(sentence, remark) }
}

fn figure(question: &Question, mean: &Fraction) -> Answer {
    if question.is_chance() {
        Answer::chance(mean).named("chance")
    } else {
        Answer::quantity(mean).named("mean")
    }
}

/// The answer as a clause, with `shown` for its figure.
pub fn clause(question: &Question, shown: Text) -> Text {
    if question.is_chance() {
        text!("it happens in {shown}", shown)
    } else if question.asks_length() {
        text!(
            "it takes {shown} {draws} on average",
            shown,
            draws = Nouns::of(&question.supply).draw.many
        )
    } else {
        text!("{subject} is {shown} on average", subject = subject(question), shown)
    }
}

fn sentence(question: &Question, mean: &Fraction) -> String {
    match question.fixed_length() {
        _ if question.is_chance() => clause(question, how_often(mean, GAME).into()).to_string(),
        _ if question.asks_length() && mean.is_one() => {
            format!("it takes just one {}", Nouns::of(&question.supply).draw)
        }
        Some(length) if question.asks_length() => {
            format!("it always takes {}", Nouns::of(&question.supply).draw.counted(length as u64))
        }
        _ => clause(question, quantity(mean).into()).to_string(),
    }
}

/// Taking from one keeps a fraction in lowest terms, which spares a long reduction.
fn complement(chance: &Fraction) -> Fraction {
    Fraction::new_raw(chance.denom() - chance.numer(), chance.denom().clone())
}

/// An event and its opposite, to be shown as a bar.
fn split(chance: &Fraction, [name, event, other_name, other_event]: [&str; 4]) -> Vec<Outcome> {
    vec![
        Outcome { chance: Some(Answer::percent(chance)), ..Outcome::new(name, event, COLOUR) },
        Outcome {
            chance: Some(Answer::percent(&complement(chance))),
            ..Outcome::new(other_name, other_event, Colour::Muted)
        },
    ]
}

fn headline(question: &Question, mean: &Fraction, sentence: &str, remark: Text) -> Summary {
    let outcomes = question
        .is_chance()
        .then(|| split(mean, ["Happens", "this happens", "Does not", "this does not happen"]));
    Summary {
        figure: Some(figure(question, mean)),
        outcomes: outcomes.unwrap_or_default(),
        ..blank(capitalised(sentence).into(), remark)
    }
}

fn by_rule(question: &Question, values: &Values) -> Summary {
    let (Values { never, counted, .. }, mean) = (values, values.exact_mean());
    let share = Answer::chance_and_percent(counted);
    if never.is_zero() {
        let Some(mean) = mean else {
            return blank(
                text!("No game meets what is given"),
                text!("So there is nothing to find. Change the condition, or remove it."),
            );
        };
        let given = question.given.as_ref().map(|_| text!("That is among the games that meet what is given. The chance of such a game is {share}.", share));
        let remark = match question.supply.bag_size().zip(question.most_draws) {
            Some((size, most)) if size < most => text!(
                "The bag holds only {size}, so there can be no more draws than that, and not {most}. {given}",
                size = size.to_string(),
                most = most.to_string(),
                given = Text::from(given)
            ),
            _ => given.into(),
        };
        return headline(question, mean, &sentence(question, mean), remark);
    }
    let asked = mean.map(|mean| {
        let shown = if question.is_chance() {
            text!("{chance} of them", chance = figure(question, mean))
        } else {
            figure(question, mean).into()
        };
        clause(question, shown)
    });
    let remark = match (asked, &question.given) {
        (Some(asked), None) => text!("Over the games that do end, {asked}.", asked),
        (Some(asked), Some(_)) => text!(
            "Over the {share} of games that end and meet what is given, {asked}.",
            share = percent(counted),
            asked
        ),
        (None, _) if never.is_one() => text!("No game can end, so there is nothing to find."),
        (None, _) => text!("No game that ends meets what is given, so there is nothing to find."),
    };
    if never.is_one() {
        let named = Answer::phrase(never, how_often(never, GAME)).named("never");
        return blank(text!("Play goes on for ever in {named}", named), remark);
    }
    let ends = complement(never);
    let mut outcomes = split(&ends, ["Ends", "the game ends", "Never ends", "the game never ends"]);
    outcomes[1].chance = Some(Answer::percent(never).named("never"));
    Summary {
        figure: Some(Answer::chance(&ends)),
        outcomes,
        ..blank(
            ending(question, &ends),
            Text::sentences([text!("The others go on for ever."), remark]),
        )
    }
}

/// How often the game ends, which is how often what it waits for ever happens.
fn ending(question: &Question, chance: &Fraction) -> Text {
    const LONGEST: usize = 60;
    let (english, often) = (English::new(&question.supply), how_often(chance, GAME));
    let until = question.until.as_ref().map(|it| english.condition(it));
    if let Some(until) = until.filter(|it| it.len() <= LONGEST) {
        return text!("Sooner or later {until}, in {often}");
    }
    text!("Play comes to an end in {often}")
}

/// Gives a game that is sure to end a `never` of 0, which programs read and the page does not show.
pub fn name_never(summary: &mut Summary) {
    if summary.answers().iter().all(|it| it.name.as_deref() != Some("never")) {
        let never = Outcome::new("Never ends", "the game never ends", Colour::Muted);
        summary.outcomes.push(never.with_chance("never", &Fraction::zero()));
    }
}

fn by_choice(question: &Question) -> Result<Summary, Unsolved> {
    let solved = SolvedQuestion::new(question, Effort::FULL)?;
    let worth = solved.solution.values.exact_mean().ok_or(Unsolved::NoValue)?;
    let sentence = format!("with the best stop, {}", sentence(question, worth));
    let (remark, details) = rule::in_words(question, solved.stopping_rule().as_deref());
    Ok(Summary { details, ..headline(question, worth, &sentence, remark) })
}

pub fn variance(question: &Question) -> Vec<Block> {
    if question.is_chance() || question.stop == Stop::Best || question.is_endless() {
        return Vec::new();
    }
    let said =
        match SolvedQuestion::new(question, Effort::FULL).and_then(|solved| solved.variance()) {
            Ok(None) => return Vec::new(),
            Ok(Some(variance)) => text!(
                "The variance is {variance}, so the standard deviation is {deviation}.",
                deviation = Span::strong(&square_root(&variance)),
                variance = Answer::quantity(&variance).named("variance"),
            ),
            Err(_) => text!("The variance would take too long to find exactly."),
        };
    vec![Block::Paragraph(said)]
}

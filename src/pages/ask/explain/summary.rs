//! The headline: what is asked, or how often the game ends, or when to stop.

use num_traits::Zero;

use super::spread::variance;
use super::stopping::best_stop;
use super::{COLOUR, clause, figure, is_exactly, plain, refusal, subject};
use crate::chance::Symbol;
use crate::engine::{Unsolved, Value, Values};
use crate::exact::{Budget, Fraction, complement};
use crate::lang::ask::{Cue, Effort, ProvedChance, Question, SolvedQuestion, Stage, Stop};
use crate::link::values::either;
use crate::pages::ask::language::{English, Nouns};
use crate::pages::ask::solved::{solved, try_solved};
use crate::present::document::{Answer, Block, Colour, Outcome, Summary, Table, Text, text};
use crate::present::estimate::{about, share_of_games};
use crate::present::number::grouped;
use crate::present::point::Point;
use crate::present::words::{GAME, capitalised, how_often, how_often_known};

pub fn summary(question: &Question) -> Summary {
    if question.is_endless() {
        return by_rule(question, &Values::endless());
    }
    let known = solved(question).and_then(|solved| match question.stop {
        Stop::Rule => Ok(by_rule(question, &solved.solution.values)),
        Stop::Best => by_choice(question, &solved),
    });
    known.unwrap_or_else(|unsolved| match unsolved {
        Unsolved::TooLarge(_) if let Some(proved) = question.prove_chance() => {
            by_proof(question, &proved)
        }
        _ => refusal::summary(question, unsolved),
    })
}

/// The summary, unless it would overspend the budget.
pub fn try_summary(question: &Question, budget: &mut Budget) -> Option<Summary> {
    if question.stop == Stop::Best {
        return None;
    }
    if question.is_endless() {
        // A call to `summary` would bring all that only a worker needs into the page's download.
        return Some(by_rule(question, &Values::endless()));
    }
    Some(by_rule(question, &try_solved(question, Effort::within(budget)?)?.solution.values))
}

/// The answers at a point of a sweep. Its solution is not kept, and so displaces none that is.
pub fn point(question: &Question, budget: &Budget) -> Point {
    let summary = match question.stop {
        _ if question.is_endless() => Ok(summary(question)),
        stop => SolvedQuestion::new(question, Effort::up_to(budget)).and_then(|solved| {
            let values = &solved.solution.values;
            if stop == Stop::Rule {
                return Ok(by_rule(question, values));
            }
            let worth = values.mean.as_ref().ok_or(Unsolved::NoValue)?;
            Ok(headline(question, worth, "", Text::default()))
        }),
    };
    let summary = match summary {
        Err(Unsolved::TooLarge(_)) => None,
        known => Some(known.unwrap_or_else(|unsolved| refusal::summary(question, unsolved))),
    };
    Point::of(summary, &[("chance", "Chance"), ("mean", "Mean"), ("never", "Never ends")])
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

fn named_figure(question: &Question, mean: &Value) -> Answer {
    figure(question, mean).named(if question.is_chance() { "chance" } else { "mean" })
}

fn sentence(question: &Question, mean: &Value) -> String {
    match question.fixed_length() {
        _ if question.is_chance() => {
            clause(question, how_often_known(mean, GAME).into()).to_string()
        }
        _ if question.asks_length() && is_exactly(mean, 1) => {
            format!("it takes just one {}", Nouns::of(&question.supply).draw)
        }
        Some(length) if question.asks_length() => {
            format!("it always takes {}", Nouns::of(&question.supply).draw.counted(length as u64))
        }
        _ => clause(question, Answer::quantity(mean).brief().shown().into()).to_string(),
    }
}

/// An event and its opposite, to be shown as a bar.
fn split(chance: &Fraction, [name, event, other_name, other_event]: [&str; 4]) -> Vec<Outcome> {
    vec![
        Outcome::new(name, event, COLOUR).with_unnamed_chance(chance),
        Outcome::new(other_name, other_event, Colour::Muted)
            .with_unnamed_chance(&complement(chance)),
    ]
}

fn headline(question: &Question, mean: &Value, sentence: &str, remark: Text) -> Summary {
    let words = ["Happens", "this happens", "Does not", "this does not happen"];
    let outcomes = mean.exact().filter(|_| question.is_chance()).map(|chance| split(chance, words));
    let proof =
        mean.exact().is_none().then(|| text!("It is proved to within one unit of its last digit."));
    let remark = Text::sentences([remark, proof.into()]);
    let (figure, sentence) = (named_figure(question, mean), capitalised(sentence));
    // A proved chance is too long to be said twice.
    let (figure, sentence) = match sentence.split_once(&figure.shown()) {
        Some((before, after)) if question.is_chance() && mean.exact().is_none() => {
            (None, text!("{before}{figure}{after}", figure))
        }
        _ => (Some(figure), sentence.into()),
    };
    Summary {
        figure,
        colour: COLOUR,
        outcomes: outcomes.unwrap_or_default(),
        expected: Some(mean.clone()),
        ..Summary::saying(sentence, remark)
    }
}

/// A chance from the likelier states alone, which may leave open whether every game ends.
fn by_proof(question: &Question, ProvedChance { chance, never }: &ProvedChance) -> Summary {
    let given = question.given.as_ref().map(|_| " and meet what is given");
    let never = never.as_ref().filter(|never| !is_exactly(never, 0)).map(|never| {
        text!(
            "Play goes on for ever in {share} of games.",
            share = Answer::percent(never).named("never")
        )
    });
    let remark = text!("That is over the games that end{given}. {never}", given, never);
    headline(question, chance, &sentence(question, chance), remark)
}

fn by_rule(question: &Question, values: &Values) -> Summary {
    let (Values { never, counted, .. }, mean) = (values, values.mean.as_ref());
    let share = Answer::chance_and_percent(counted);
    if is_exactly(never, 0) {
        let Some(mean) = mean else {
            return refusal::saying(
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
            text!("{chance} of them", chance = named_figure(question, mean))
        } else {
            named_figure(question, mean).into()
        };
        clause(question, shown)
    });
    let remark = match (asked, &question.given) {
        (Some(asked), None) => text!("Over the games that do end, {asked}.", asked),
        (Some(asked), Some(_)) => text!(
            "Over the {share} of games that end and meet what is given, {asked}.",
            share = Answer::percent(counted).shown(),
            asked
        ),
        (None, _) if is_exactly(never, 1) => text!("No game can end, so there is nothing to find."),
        (None, _) => text!("No game that ends meets what is given, so there is nothing to find."),
    };
    // The complement of a proved chance may have too few digits that are sure.
    let Some(never) = never.exact().filter(|_| !is_exactly(never, 1)) else {
        let named = Answer::phrase(never, how_often_known(never, GAME)).named("never");
        let sentence = text!("Play goes on for ever in {named}", named);
        let expected = values.mean.clone();
        return Summary { colour: COLOUR, expected, ..Summary::saying(sentence, remark) };
    };
    let ends = complement(never);
    let mut outcomes = split(&ends, ["Ends", "the game ends", "Never ends", "the game never ends"]);
    outcomes[1].chance = Some(Answer::percent(never).named("never"));
    Summary {
        figure: Some(Answer::chance(&ends)),
        colour: COLOUR,
        outcomes,
        expected: values.mean.clone(),
        ..Summary::saying(
            ending(question, &ends),
            Text::sentences([text!("The others go on for ever."), remark]),
        )
    }
}

/// How often the game ends, which is how often what it waits for ever happens.
fn ending(question: &Question, chance: &Fraction) -> Text {
    const LONGEST: usize = 60;
    let (english, often) = (English::new(&question.supply), how_often(chance, GAME));
    let until = question.until.as_ref().map(|until| english.condition(until));
    if let Some(until) = until.filter(|words| words.len() <= LONGEST) {
        return text!("Sooner or later {until}, in {often}");
    }
    text!("Play comes to an end in {often}")
}

/// The headline with the answers that the page shows elsewhere, or not at all.
pub fn with_every_answer(question: &Question) -> Summary {
    let mut summary = summary(question);
    if summary.expected.is_some()
        && let Ok(solved) = solved(question)
    {
        summary.details.extend(variance(question).blocks);
        if let Some(never) = solved.solution.values.never.exact().filter(|never| never.is_zero()) {
            let outcome = Outcome::new("Never ends", "the game never ends", Colour::Muted);
            summary.outcomes.push(outcome.with_chance("never", never));
        }
    }
    summary
}

fn by_choice(question: &Question, solved: &SolvedQuestion) -> Result<Summary, Unsolved> {
    let worth = solved.solution.values.mean.as_ref().ok_or(Unsolved::NoValue)?;
    let sentence = format!("with the best stop, {}", sentence(question, worth));
    let (remark, details) =
        rule_in_words(question, solved.stopping_rule(&question.supply).as_deref());
    Ok(Summary { details, ..headline(question, worth, &sentence, remark) })
}

/// More stages than this go in a table.
const MOST_SAID: usize = 3;

/// The best time to stop in a sentence or two, with a table if it changes more often than that.
fn rule_in_words(question: &Question, rule: Option<&[Stage]>) -> (Text, Vec<Block>) {
    let draw = Nouns::of(&question.supply).draw;
    let stages = match rule {
        None => {
            let rule = best_stop(question).and_then(|best| best.sole_rule());
            let rule = rule.unwrap_or_else(|| "No one threshold says when to stop.".to_owned());
            return (rule.into(), Vec::new());
        }
        Some([]) => {
            return (text!("There is never a choice: the first {draw} ends the game."), Vec::new());
        }
        Some(stages) => stages,
    };
    let firsts =
        [0].into_iter().chain(stages.iter().map(|stage| stage.up_to)).map(|before| before + 1);
    let stretch = |first: usize, last: usize| match last {
        _ if last == first => format!("{draw} {}", grouped(first)),
        _ => format!("{} {} to {}", draw.many, grouped(first), grouped(last)),
    };
    let rows: Vec<[String; 2]> = firsts
        .zip(stages)
        .map(|(first, stage)| [stretch(first, stage.up_to), advice(question, &stage.stop_on)])
        .collect();
    let say = |[when, what]: &[String; 2]| text!("After {when}, {what}.");
    match &rows[..] {
        [[_, always]] => (text!("{always}.", always = capitalised(always)), Vec::new()),
        _ if rows.len() <= MOST_SAID => (Text::sentences(rows.iter().map(say)), Vec::new()),
        _ => {
            let cells = rows.iter().map(|row| row.clone().map(Text::from).into()).collect();
            let table = Block::Table(
                Table::new("When to stop", &["After", "What to do"], cells).named("stop"),
            );
            let [when, what] = &rows[rows.len() - 1];
            let ends = Text::sentences([say(&rows[0]), text!("By {when}, {what}.")]);
            (
                ends,
                vec![Block::Details { summary: "The whole rule".to_owned(), blocks: vec![table] }],
            )
        }
    }
}

fn advice(question: &Question, cue: &Cue) -> String {
    match cue {
        Cue::Nothing => "never stop early".to_owned(),
        Cue::Anything => "stop whatever has come".to_owned(),
        Cue::Last(symbols) => format!("stop on {}", symbols_in_words(question, symbols)),
        Cue::AtLeast(_) | Cue::AtMost(_) if question.is_chance() => {
            "stop as soon as it is so".to_owned()
        }
        Cue::AtLeast(least) => {
            format!("stop once {} is {} or more", subject(question), plain(least))
        }
        Cue::AtMost(most) => format!("stop once {} is {} or less", subject(question), plain(most)),
    }
}

/// `5 or 6`, or `4 or more`.
fn symbols_in_words(question: &Question, symbols: &[Symbol]) -> String {
    let english = English::new(&question.supply);
    if let Some(numbers) = question.supply.numbers().filter(|_| symbols.len() > 2) {
        let own = || symbols.iter().map(|symbol| numbers[symbol.index()]);
        let (low, high) = (own().min().unwrap_or(0), own().max().unwrap_or(0));
        if numbers.iter().filter(|&&face| face >= low).count() == symbols.len() {
            return format!("{} or more", grouped(low));
        }
        if numbers.iter().filter(|&&face| face <= high).count() == symbols.len() {
            return format!("{} or less", grouped(high));
        }
    }
    let names: Vec<String> = symbols.iter().map(|&symbol| english.name(symbol)).collect();
    either(&names.iter().map(String::as_str).collect::<Vec<_>>())
}

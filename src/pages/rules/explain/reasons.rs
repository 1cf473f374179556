//! Why a game with no choices has its answer: its first throw, and how its numbers are spread.

use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::{One, Zero};
use serde::{Deserialize, Serialize};

use super::answer;
use super::spread::UNSEEN;
use crate::engine::{Distribution, Game, Playable, Value};
use crate::exact::{Budget, Fraction, approximate, complement, fraction};
use crate::explain::grouped_by_key;
use crate::lang::function::Function;
use crate::lang::machine::{Deed, Machine, Move, Tabletop};
use crate::lang::rules::syntax::Shape;
use crate::lang::solve::{Follower, SolvedRules, Worth, solve};
use crate::link::shortened;
use crate::link::values::either;
use crate::pages::rules::asked::{Asked, written};
use crate::pages::rules::solved::{Setup, SolvedSetup, solved};
use crate::present::document::{Answer, Block, Span, Table, Text, numbered, tables_in, text};
use crate::present::number::{approximate_percent, rounded};
use crate::present::tails::{Tails, tails};
use crate::present::words::odds_with_side;

/// The work that the first throw may take, and each further solve.
const MILLISECONDS: f64 = 1_000.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Reasons {
    pub words: Vec<Block>,
    /// Each under the sentence that says what it shows.
    pub charts: Vec<(String, Tails)>,
}

pub fn reasons(setup: &Setup) -> Reasons {
    const MOST_CHARTS: usize = 3;
    let Ok(solved) = solved(setup) else { return Reasons::default() };
    let questions = (0..solved.rules.questions.len()).take(MOST_CHARTS);
    let charts: Vec<_> =
        questions.filter_map(|question| spread(&solved, setup, question)).collect();
    Reasons { words: words(&solved, setup, !charts.is_empty()), charts }
}

pub fn words(solved: &SolvedSetup, setup: &Setup, has_charts: bool) -> Vec<Block> {
    let is_asked = |asked| matches!(asked, Asked::Win(_) | Asked::Chance(_) | Asked::Mean(_));
    match solved.figures.iter().find(|(asked, _)| is_asked(*asked)) {
        None => {
            vec![Block::Paragraph(text!("No game both ends and counts, so none has an answer."))]
        }
        Some((asked, Ok(value))) => match first_throw(solved, setup, *asked) {
            Some(blocks) => blocks,
            None if asked.is_chance() || !has_charts => {
                vec![Block::Paragraph(in_short(solved, *asked, value))]
            }
            None => Vec::new(),
        },
        Some((_, Err(_))) => vec![Block::Paragraph(text!(
            "This game can go too many ways to follow them all. Smaller numbers may show its pattern."
        ))],
    }
}

/// The tables of the first throw and of each question's chart.
pub fn tables(setup: &Setup) -> Vec<Table> {
    let Ok(solved) = solved(setup) else { return Vec::new() };
    let distribution = |question| {
        let (_, tails) = spread(&solved, setup, question)?;
        Some(tails.chart.data.named(&numbered("distribution", question)))
    };
    let distributions = (0..solved.rules.questions.len()).filter_map(distribution);
    let words = if solved.rules.has_choices { Vec::new() } else { words(&solved, setup, false) };
    distributions.chain(tables_in(words, "first-throw")).collect()
}

/// How the games divide, or what a mean comes to over many of them.
fn in_short(SolvedSetup { rules, game, .. }: &SolvedSetup, asked: Asked, value: &Value) -> Text {
    let (event, answers) = (asked.event(rules), &game.answers);
    let (chance, roughly) = match value {
        Value::Infinite => {
            return text!("Rare games give so much that no number is a fair average.");
        }
        _ if !asked.is_chance() => {
            return text!(
                "Weighed by their chances, the games average {mean}.",
                mean = Answer::quantity(value)
            );
        }
        Value::Exact(chance) if chance.is_zero() => {
            return text!("There is no chance that {event}.");
        }
        Value::Exact(chance) if chance.is_one() => return text!("It is certain that {event}."),
        Value::Exact(chance) => (chance.clone(), ""),
        Value::Proved(digits) => (digits.fraction(), "roughly "),
    };
    if let (Ok(Value::Exact(counted)), Value::Exact(_)) = (&answers.counted, value)
        && !counted.is_one()
        && Asked::Never.goes_without_saying(&answers.never)
    {
        return text!(
            "Of all games, {counted} meet what is given, and in {both} of all games {event} as well. The answer is the second divided by the first.",
            both = Answer::chance(&(chance * counted)),
            counted = Answer::chance(counted),
        );
    }
    if chance.is_zero() || chance.is_one() {
        return text!("It is all but settled whether {event}.");
    }
    let odds = odds_with_side(&(&chance / complement(&chance)));
    text!("The odds that {event} are {roughly}{odds}. A bet at those odds would be fair.")
}

/// What the figure becomes after each result of the first throw, if those are few and matter.
fn first_throw(solved: &SolvedSetup, setup: &Setup, asked: Asked) -> Option<Vec<Block>> {
    const MOST_RESULTS: usize = 60;
    const MOST_ROWS: usize = 13;
    let (rules, budget) = (&solved.rules, &mut Budget::new(MILLISECONDS));
    // Where only some games count, the answer is no plain average of the rows.
    if !solved.game.answers.counted.as_ref().ok()?.exact()?.is_one() {
        return None;
    }
    let tabletop = Tabletop::new(rules.as_written(&setup.values), Tabletop::MOST_WORK);
    let (pause, machine) =
        (tabletop.start().pause, Machine::new(Rc::new(tabletop.program.clone())));
    let moves: Vec<(Move, BigUint)> =
        machine.moves(&machine.start()).take(MOST_RESULTS + 1).collect();
    if !(2..=MOST_RESULTS).contains(&moves.len()) {
        return None;
    }
    let start = Follower::new(rules, solved.followed(setup)?);
    let total: BigUint = moves.iter().map(|(_, weight)| weight).sum();
    let mut results = Vec::new();
    for (made, weight) in moves {
        let (value, mut follower) = (made.value()?.clone(), start.clone());
        let items = value.as_list().cloned().unwrap_or_default();
        follower.follow(&tabletop, &Deed { pause, actor: None, items, has_pips: false, made })?;
        let Worth { value: worth, is_exact } = follower.worth(budget)?;
        results.push(((worth, is_exact), (value.plain(), weight)));
    }
    let row = |((worth, is_exact), results): ((Fraction, bool), Vec<(String, BigUint)>)| {
        let values: Vec<&str> = results.iter().map(|(value, _)| value.as_str()).collect();
        let weight: BigUint = results.iter().map(|(_, weight)| weight).sum();
        let worth = match (is_exact, asked.is_chance()) {
            (true, _) => answer(asked, &Value::Exact(worth)).into(),
            (false, is_chance) => {
                let value = approximate(&worth);
                let shown = if is_chance {
                    approximate_percent(value)
                } else {
                    format!("≈ {}", rounded(value, 4))
                };
                Span::Float { value, shown }.into()
            }
        };
        let chance = Answer::chance(&fraction(weight, total.clone()));
        vec![shortened(&either(&values), 60).into(), chance.into(), worth]
    };
    let rows: Vec<Vec<Text>> = grouped_by_key(results).into_iter().map(row).collect();
    let thrown = shortened(&rules.text[tabletop.pause(pause).span.range()], 24);
    let said = text!(
        "The game begins with “{thrown}”. Weigh what follows from each result by how often that comes, and add them up."
    );
    (2..=MOST_ROWS).contains(&rows.len()).then(|| {
        let columns = ["It gives", "How often", &asked.label(rules)];
        let table = Table::new("After the first throw", &columns, rows).without_download();
        vec![Block::Paragraph(said), Block::Table(table)]
    })
}

/// The chart of a question's number or, if it compares a number with a fixed one, of that.
fn spread(solved: &SolvedSetup, setup: &Setup, question: usize) -> Option<(String, Tails)> {
    let SolvedSetup { rules, game, .. } = solved;
    let asked = written(rules, question);
    if !game.answers.questions[question].is_chance {
        let said = format!("How “{asked}” varies from game to game");
        return Some((said, chart(game, question, &asked)?));
    }
    let Shape::Apply(Function::Compare(_), sides) = &rules.questions[question].term.shape else {
        return None;
    };
    let [side, other] = &sides[..] else { return None };
    let mut words = rules.text[other.span.range()].split([' ', '(', ')', '+', '-', '*', '/']);
    let is_setting =
        |word: &str| rules.settings.iter().any(|it| it.name.eq_ignore_ascii_case(word));
    if !matches!(other.shape, Shape::Constant(_)) && !words.any(is_setting) {
        return None;
    }
    let mut rules = rules.clone();
    let subject = shortened(&rules.text[side.span.range()], 48);
    rules.questions[question].term = side.clone();
    let game = solve(&rules, &setup.values, &mut Budget::new(MILLISECONDS), &|_| {}).ok()?;
    Some((format!("What “{asked}” turns on"), chart(&game, question, &subject)?))
}

fn chart(game: &SolvedRules, question: usize, subject: &str) -> Option<Tails> {
    let (answer, (chain, payoffs)) = (&game.answers.questions[question], game.chain_for(question)?);
    if answer.is_chance || !matches!(answer.mean, Some(Ok(_))) {
        return None;
    }
    let distribution = Distribution::new(chain, payoffs, UNSEEN)?;
    (distribution.shares.len() > 1).then(|| tails(&distribution, subject, subject, false))
}

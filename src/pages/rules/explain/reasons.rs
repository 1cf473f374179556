//! Why a game with no choices has its answer: how it opens, and how its numbers are spread.

use indexmap::IndexSet;
use num_traits::{One, Zero};
use serde::{Deserialize, Serialize};

use super::answer;
use super::spread::UNSEEN;
use super::working::describe;
use crate::engine::{
    Distribution, Graph, Midgame, Payoff, Payoffs, Solution, Target, Transition, Value, Values,
};
use crate::exact::{Budget, Fraction, complement, fraction};
use crate::lang::function::Function;
use crate::lang::machine::Ending;
use crate::lang::rules::syntax::Shape;
use crate::lang::solve::{SolvedRules, solve};
use crate::link::shortened;
use crate::pages::rules::asked::{Asked, wins, written};
use crate::pages::rules::solved::{Setup, SolvedSetup, solved};
use crate::present::document::{Answer, Block, Table, Text, text};
use crate::present::tails::{Tails, tails};
use crate::present::words::odds_with_side;

/// The work that the opening may take, and each further solve.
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
    let is_asked = |asked| matches!(asked, Asked::Win(_) | Asked::Chance(_) | Asked::Mean(_));
    let words = match solved.figures.iter().find(|(asked, _)| is_asked(*asked)) {
        None => {
            vec![Block::Paragraph(text!("No game both ends and counts, so none has an answer."))]
        }
        Some((asked, Ok(value))) => match opening(&solved, *asked) {
            Some(blocks) => blocks,
            None if asked.is_chance() || charts.is_empty() => {
                vec![Block::Paragraph(in_short(&solved, *asked, value))]
            }
            None => Vec::new(),
        },
        Some((_, Err(_))) => vec![Block::Paragraph(text!(
            "This game can go too many ways to follow them all. Smaller numbers may show its pattern."
        ))],
    };
    Reasons { words, charts }
}

/// How the games divide, or what a mean comes to over many of them.
fn in_short(SolvedSetup { rules, .. }: &SolvedSetup, asked: Asked, value: &Value) -> Text {
    let event = asked.event(rules);
    match (value, value.exact()) {
        (Value::Infinite, _) => text!("Rare games give so much that no number is a fair average."),
        _ if !asked.is_chance() => {
            text!(
                "Every game is weighed by its chance, and they average {mean}.",
                mean = Answer::quantity(value)
            )
        }
        (_, Some(chance)) if chance.is_zero() => text!("There is no chance that {event}."),
        (_, Some(chance)) if chance.is_one() => text!("It is certain that {event}."),
        (_, Some(chance)) => {
            let odds = odds_with_side(&(chance / complement(chance)));
            text!("The odds that {event} are {odds}. A bet at those odds would be fair.")
        }
        (_, None) => {
            text!(
                "Of all the ways that the game can go, {event} in {share}.",
                share = Answer::percent(value)
            )
        }
    }
}

/// The figure from each of the few ways in which the game can begin.
fn opening(solved: &SolvedSetup, asked: Asked) -> Option<Vec<Block>> {
    const MOST_WAYS: usize = 13;
    let (budget, game) = (&mut Budget::new(MILLISECONDS), &solved.game);
    let (chain, payoffs) = chain_of(game, asked, budget)?;
    let mut from = Midgame::default();
    // A beginning that can go only one way tells nothing.
    while let [Transition { target: Target::State(state), reward, .. }] =
        chain.transitions(from.state).take(2).collect::<Vec<_>>()[..]
        && from.steps < MOST_WAYS
    {
        from = Midgame { state, steps: from.steps + 1, reward: from.reward + reward };
    }
    let ways: Vec<Transition> = chain.transitions(from.state).take(MOST_WAYS + 1).collect();
    let going_on = ways.iter().filter(|way| matches!(way.target, Target::State(_)));
    let places: Option<Vec<String>> = going_on.map(|way| place(solved, way.target)).collect();
    let places = places.filter(|places| IndexSet::<_>::from_iter(places).len() == places.len())?;
    if !(2..=MOST_WAYS).contains(&ways.len()) || places.is_empty() {
        return None;
    }

    let solution = Solution::new(chain.clone(), payoffs.clone(), budget).ok()?;
    let all_count = solution.values.counted.exact().is_some_and(One::is_one);
    let row = |way: &Transition| {
        let reward = from.reward + way.reward;
        let (counted, mean) = match way.target {
            Target::State(state) => {
                let from = Midgame { state, steps: from.steps + 1, reward };
                let Values { counted, mean, .. } = solution.values_from(from, budget).ok()?;
                (counted, mean)
            }
            Target::Outcome(outcome) => {
                let worth = payoffs.scaled(outcome, reward);
                let mean = worth.map(|worth| fraction(worth, payoffs.scale.clone()).into());
                (fraction(u8::from(mean.is_some()), 1).into(), mean)
            }
        };
        let chance = fraction(way.weight.clone(), chain.total(from.state).clone());
        let mut cells = vec![place(solved, way.target)?.into(), Answer::chance(&chance).into()];
        cells.extend((!all_count).then(|| Answer::chance(&counted).into()));
        cells.push(mean.map(|mean| answer(asked, &mean)).into());
        Some(cells)
    };
    let rows = ways.iter().map(row).collect::<Option<_>>()?;

    let label = asked.label(&solved.rules);
    let mut columns = vec!["At first", "How often"];
    columns.extend((!all_count).then_some("Then counts"));
    columns.push(&label);
    let also = (!all_count).then_some(" and then counts");
    let alike = (!game.machine.program.symmetry.sorts.is_empty())
        .then_some("Each stands for all that are like it.");
    let said = text!(
        "Split the games by how they begin. The answer is the average of the last column, with each row weighed by how often it happens{also}.",
        also
    );
    let table = Table::new("How the game can begin", &columns, rows).without_download();
    Some(vec![Block::Paragraph(Text::sentences([said, alike.into()])), Block::Table(table)])
}

/// The whole chain, with payoffs whose mean is what is asked.
fn chain_of(game: &SolvedRules, asked: Asked, budget: &mut Budget) -> Option<(Graph, Payoffs)> {
    let explored = game.explored.as_ref()?;
    if explored.graph.has_deadline() || explored.graph.frontier().is_some() {
        return None;
    }
    if let Some(question) = asked.question() {
        return game.chain_for(question).map(|(chain, payoffs)| (chain.clone(), payoffs.clone()));
    }
    // A mean leaves out endless games, and a chance of winning does not.
    if !Asked::Never.goes_without_saying(&game.answers.never) {
        return None;
    }
    let payoff = |ending: &Ending| match ending {
        Ending::Over(finish) => Payoff::Worth(fraction(u8::from(finish.winner == 1), 1)),
        Ending::Excluded | Ending::Fault(_) => Payoff::Excluded,
    };
    let worths = explored.outcomes.iter().map(payoff).collect();
    Some((explored.graph.map_rewards(|_| 0), Payoffs::new(worths, Fraction::zero(), budget).ok()?))
}

/// `point = 4`, or how the game has ended.
fn place(solved: &SolvedSetup, target: Target) -> Option<String> {
    let SolvedSetup { rules, game, .. } = solved;
    Some(match target {
        Target::State(state) => {
            let described = describe(solved, state)?;
            described.split_once(", ").map_or("It goes on", |(_line, names)| names).to_owned()
        }
        Target::Outcome(outcome) => match &game.explored.as_ref()?.outcomes[outcome] {
            Ending::Over(finish) if finish.winner > rules.seats() => "You lose".to_owned(),
            Ending::Over(finish) if finish.winner > 0 => wins(rules, finish.winner - 1),
            _ => "It ends".to_owned(),
        },
    })
}

/// The chart of a question's number or, if it compares two numbers, of the first of them.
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
    let (side, mut rules) = (sides.first()?, rules.clone());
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

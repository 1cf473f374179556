//! The summary as the page shows it: one figure and one sentence, with all the rest folded.

use indexmap::IndexSet;

use super::{
    Finding, MILLISECONDS, best_move_row, doubts, findings, leading, outcomes, remark, seen,
    sentence, unplayable,
};
use crate::engine::Value;
use crate::exact::complement;
use crate::jobs::OnProgress;
use crate::lang::rules::{Aim, Rules};
use crate::lang::solve::Headway;
use crate::pages::rules::asked::{Asked, written};
use crate::pages::rules::solved::{Setup, SolvedSetup, solved_watching};
use crate::present::document::{Answer, Block, Colour, Outcome, Summary, Table, Text, text};
use crate::present::number::{grouped, is_short, is_small, quantity};
use crate::present::words::{capitalised, listed};

/// Rules that cannot be played have a card with no details.
pub fn card(setup: &Setup, report: OnProgress) -> Summary {
    let on_headway = |headway| match headway {
        Headway::Exploring(..1_000) => {}
        Headway::Exploring(states) => {
            report(&format!("{} positions so far…", grouped(states / 1_000 * 1_000)));
        }
        Headway::Solving => report("Working out the chances…"),
    };
    match solved_watching(setup, &on_headway) {
        Ok(solved) => card_of(&solved),
        Err(refused) => unplayable(&refused, setup),
    }
}

fn card_of(solved: &SolvedSetup) -> Summary {
    const MOST_OTHERS: usize = 3;
    let (rules, answers) = (&solved.rules, &solved.game.answers);
    let (unsaid, findings) = findings(solved, MILLISECONDS);
    let first = leading(rules, &findings).first().copied();
    let (doubts, caveats) = doubts(rules, &findings);
    let known = first.and_then(|first| Some((first, first.figure.as_ref().ok()?)));
    let mut card = match known {
        Some((first, value)) => headline(rules, first, value),
        None => Summary::saying(sentence(rules, first.as_slice()), doubts.first().cloned().into()),
    };

    let is_first = |finding: &Finding| first.is_some_and(|first| first.asked == finding.asked);
    let others = findings.iter().filter(|it| it.asked.question().is_some() && !is_first(it));
    let others = others.filter_map(|other| other.clause(rules)).take(MOST_OTHERS);
    let others = others.map(|clause| text!("{clause}."));
    card.remark =
        Text::sentences([card.remark].into_iter().chain(others).chain([remark(rules, answers)]));

    let row = |finding: &Finding| {
        let mut row = finding.row(rules);
        // The large figure has that name.
        if let Some(answer) = finding.answer().filter(|_| is_first(finding)) {
            row[1] = answer.into();
        }
        row
    };
    let rows = findings.iter().chain(&unsaid).map(row).chain(best_move_row(answers));
    let table = Table::new("The answers", &["Question", "Answer", "Kind"], rows.collect());
    let notes = doubts.into_iter().chain(caveats).chain(seen(rules)).map(Block::Note);
    let kinds = findings.iter().map(|finding| finding.kind().unwrap_or("not known").to_owned());
    let kinds = listed(&Vec::from_iter(kinds.collect::<IndexSet<_>>()));
    card.details.push(Block::Details {
        summary: if kinds.is_empty() { "In full".to_owned() } else { format!("In full: {kinds}") },
        blocks: [Block::Table(table)].into_iter().chain(notes).collect(),
    });
    (card.question, card.outcomes) = to_guess(solved, &findings);
    card
}

/// A small fraction leads, and the sentence puts it in words. Any other figure leads as a decimal,
/// and the sentence only says what it is.
fn headline(rules: &Rules, first: &Finding, value: &Value) -> Summary {
    let shown = match value.exact() {
        _ if first.asked.is_chance() => Answer::percent(value).shown(),
        Some(mean) => quantity(mean),
        None => Answer::quantity(value).shown(),
    };
    let (mut figure, mut said) = (Answer::phrase(value, shown), sentence(rules, &[first]));
    let mut beneath = None;
    match (
        value.exact().filter(|_| first.asked.is_chance()).filter(|chance| is_small(chance)),
        value,
    ) {
        (Some(chance), _) if !chance.is_integer() => figure = Answer::chance(chance),
        (Some(_), _) | (_, Value::Infinite) => {}
        (None, _) => {
            let with = if rules.has_choices { ", with best play" } else { "" };
            said = capitalised(&(subject(rules, first.asked) + with)).into();
            if let Some(exact) = value.exact() {
                figure = Answer::custom(exact, figure.shown());
            }
            beneath = value.exact().filter(|exact| is_short(exact) && figure.is_marked());
        }
    }
    let beneath = beneath.map(|exact| text!("Exactly {exact}.", exact = Answer::chance(exact)));
    Summary {
        figure: Some(figure.named(&first.asked.name())),
        colour: Colour::Player(1),
        ..Summary::saying(said, beneath.into())
    }
}

fn subject(rules: &Rules, asked: Asked) -> String {
    match asked {
        Asked::Mean(question) => format!("the average of “{}”", written(rules, question)),
        _ => format!("the chance that {}", asked.event(rules)),
    }
}

/// What to ask while the answer is hidden: words for a mean, or else the outcomes, of which the
/// first is guessed. That is never the favourite as such, which would be given away.
fn to_guess(solved: &SolvedSetup, findings: &[Finding]) -> (Option<String>, Vec<Outcome>) {
    let (rules, answers) = (&solved.rules, &solved.game.answers);
    let aim = rules.questions.iter().position(|question| question.aim != Aim::Find);
    let leaves_some_out = answers.counted.as_ref().is_ok_and(|share| share.approximate() < 1.0)
        && Asked::Never.goes_without_saying(&answers.never);
    let with = match (rules.has_choices, leaves_some_out) {
        (true, _) => " with best play",
        (false, true) => " in a game that meets what is given",
        (false, false) => "",
    };
    let is_asked = |finding: &&Finding| match aim {
        None if rules.can_be_won => finding.asked == Asked::Win(0),
        _ => finding.asked.question() == Some(aim.unwrap_or(0)),
    };
    let Some(Finding { asked, figure, .. }) = findings.iter().find(is_asked) else {
        return (None, Vec::new());
    };
    let outcomes = match asked {
        Asked::Mean(_) => {
            return (Some(format!("What is {}{with}?", subject(rules, *asked))), Vec::new());
        }
        Asked::Win(_) if rules.seats() > 1 => outcomes(rules, findings, &[]),
        _ => {
            let happens = Outcome::new("Yes", &asked.event(rules), Colour::Player(1));
            let known = figure.as_ref().ok();
            let opposite = known.and_then(Value::exact).map(|chance| {
                Outcome::new("No", "it goes the other way", Colour::Muted)
                    .with_unnamed_chance(&complement(chance))
            });
            let happens = Outcome { chance: known.map(Answer::percent), ..happens };
            [happens].into_iter().chain(opposite).collect()
        }
    };
    let played = |outcome: Outcome| Outcome { event: outcome.event + with, ..outcome };
    (None, outcomes.into_iter().map(played).collect())
}

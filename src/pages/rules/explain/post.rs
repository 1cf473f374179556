//! A game that is written as rules, as a post.

use std::iter;

use super::summary::card::card;
use super::summary::{remark, summary};
use super::{play, reasons};
use crate::lang::rules::Rules;
use crate::pages::rules::solved::{Setup, SolvedSetup, solved};
use crate::present::document::{Block, Summary, Text, text};
use crate::present::number::in_full;
use crate::present::post::Post;
use crate::present::words::listed;

pub fn post(setup: &Setup) -> Post {
    const MOST_LINES: usize = 12;
    let Ok(solved) = solved(setup) else { return Post::default() };
    let (rules, working) = (&solved.rules, working(&solved, setup));
    // Rules with no story must speak for themselves, and short ones can stand for the working.
    let is_play = |line: &&str| !line.starts_with('#') && !line.starts_with("let ");
    let mut lines: Vec<&str> = rules.text.lines().filter(is_play).collect();
    if !rules.story.is_empty() && (!working.is_empty() || lines.len() > MOST_LINES) {
        lines.clear();
    }
    Post::with_listing(
        &question(rules, setup),
        &lines.join("\n"),
        &answer(&solved, setup),
        &working,
    )
}

fn question(rules: &Rules, setup: &Setup) -> Text {
    let story = if rules.story.is_empty() { "A game has the rules below." } else { &rules.story };
    let players = rules.players.iter().any(|player| !story.contains(player));
    let players = players.then(|| format!("It is played by {}.", listed(&rules.players)));
    let settings = iter::zip(&rules.settings, &setup.values);
    let settings = settings
        .map(|(setting, value)| format!("{} = {}", setting.name, in_full(value)))
        .collect::<Vec<_>>();
    let settings = (!settings.is_empty()).then(|| format!("Here {}.", listed(&settings)));
    let Summary { question, outcomes, .. } = card(setup, &|_| {});
    let asked =
        question.or_else(|| Some(format!("What is the chance that {}?", outcomes.first()?.event)));
    Text::sentences([
        story.into(),
        players.into(),
        settings.into(),
        asked.filter(|_| !story.ends_with('?')).into(),
    ])
}

fn answer(SolvedSetup { rules, game, .. }: &SolvedSetup, setup: &Setup) -> Summary {
    let summary = Summary { remark: remark(rules, &game.answers), ..summary(setup) };
    let last_sentence = rules.story.rsplit(". ").next().unwrap_or_default();
    let wants_a_figure = !last_sentence.ends_with('?') || last_sentence.starts_with("How ");
    let asks_one_thing = rules.questions.len() + usize::from(rules.can_be_won) == 1;
    match &summary.figure {
        // The figure is the favourite's, who may not be the one asked about.
        _ if rules.seats() > 1 => Summary { figure: None, ..summary },
        Some(figure) if wants_a_figure && asks_one_thing => {
            Summary { sentence: figure.clone().into(), ..summary }
        }
        _ => summary,
    }
}

fn working(solved: &SolvedSetup, setup: &Setup) -> Vec<Block> {
    const LONGEST_RESULT: usize = 24;
    if solved.rules.has_choices {
        let method = "Each position is worth as much as the best choice from there.";
        let rule =
            play::sole_rule(setup).map(|rule| format!("That comes down to one rule. {rule}"));
        let result = rule.as_deref().unwrap_or("The link has that choice for each.");
        return vec![Block::Paragraph(text!("{method} {result}"))];
    }
    let words = reasons::words(solved, setup, false);
    let is_first_throw = matches!(&words[..], [_, Block::Table(table)]
        if table.rows.iter().all(|row| row[0].to_string().len() <= LONGEST_RESULT));
    if is_first_throw { words } else { Vec::new() }
}

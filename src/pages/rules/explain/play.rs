//! The best way to play, as a table for each line on which there is a choice.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::explain::grouped_by_key;
use crate::lang::datum::Datum;
use crate::lang::solve::Choice;
use crate::link::shortened;
use crate::pages::rules::place::line_number;
use crate::pages::rules::solved::{Setup, SolvedSetup, solved};
use crate::present::document::{Block, Table, Text, text};
use crate::present::number::grouped;

const MOST_CHOICES: usize = 300;
const LONGEST_CELL: usize = 60;

pub fn best_play(setup: &Setup) -> Vec<Block> {
    let Ok(solved) = solved(setup) else { return Vec::new() };
    let mut choices = solved.game.choices_met(MOST_CHOICES + 1);
    let cut = (choices.len() > MOST_CHOICES).then(|| {
        let most = grouped(MOST_CHOICES);
        text!("These are the first {most} choices that best play can meet. There are more.")
    });
    choices.truncate(MOST_CHOICES);

    let span = |choice: &Choice| solved.game.machine.pause(&choice.position).span.range();
    let mut by_place = grouped_by_key(choices.iter().map(|choice| (span(choice), choice)));
    by_place.sort_by_key(|(span, _)| span.start);
    let mut blocks = Vec::new();
    for (span, choices) in by_place {
        let line = line_number(&setup.text, span.start);
        let written = shortened(&setup.text[span], LONGEST_CELL);
        blocks.push(Block::Paragraph(text!("On line {line}, “{written}”:")));
        blocks.push(Block::Table(table(&solved, line, &choices)));
    }
    blocks.extend(cut.map(Block::Note));
    blocks
}

/// A column for each thing that is remembered, and last the option to take. Where both players
/// face the same choices, one row serves for both.
fn table(SolvedSetup { rules, game, .. }: &SolvedSetup, line: usize, choices: &[&Choice]) -> Table {
    let program = &game.machine.program;
    let mirror = program.mirror.map(|mover| program.names[mover.0].as_str());
    let readings = |choice: &Choice| game.machine.readings(&choice.position);
    let names = choices.iter().flat_map(|choice| readings(choice)).map(|(name, _)| name);
    let names: IndexSet<&str> = names.filter(|&name| Some(name) != mirror).collect();
    let tells_players =
        mirror.is_none() && choices.iter().any(|choice| choice.player != choices[0].player);

    let values = |choice: &&Choice| {
        let readings = readings(choice);
        let value = |name: &&str| readings.iter().find(|(own, _)| own == name).map(|(_, it)| it);
        let values = names.iter().map(value).chain([choice.options.get(choice.taken)]);
        (
            Some(choice.player).filter(|_| tells_players),
            values.map(Option::<&Datum>::cloned).collect(),
        )
    };
    let rows: BTreeSet<(Option<usize>, Vec<Option<Datum>>)> = choices.iter().map(values).collect();
    let row = |(player, values): (Option<usize>, Vec<Option<Datum>>)| {
        let cell = |value: Option<Datum>| {
            Text::from(value.map(|value| shortened(&value.plain(), LONGEST_CELL)))
        };
        let player = player.map(|player| rules.players[player - 1].as_str().into());
        player.into_iter().chain(values.into_iter().map(cell)).collect()
    };
    let player = tells_players.then_some("Player");
    let columns: Vec<&str> =
        player.into_iter().chain(names.iter().copied()).chain(["Best"]).collect();
    Table::new(&format!("Best play on line {line}"), &columns, rows.into_iter().map(row).collect())
}

//! The best way to play, as a table for each line on which there is a choice.

use std::collections::BTreeSet;
use std::iter;

use indexmap::IndexSet;

use crate::explain::grouped_by_key;
use crate::lang::datum::Datum;
use crate::lang::solve::Choice;
use crate::link::shortened;
use crate::pages::rules::place::line_number;
use crate::pages::rules::solved::{Setup, SolvedSetup, solved};
use crate::present::document::{Block, Table, Text, text};
use crate::present::number::grouped;

const MOST_CHOICES: usize = 1_000;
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
    let names = choices.iter().flat_map(|choice| readings(choice)).map(|reading| reading.name);
    let names: IndexSet<&str> = names.filter(|&name| Some(name) != mirror).collect();
    let tells_players =
        mirror.is_none() && choices.iter().any(|choice| choice.player != choices[0].player);

    let row = |choice: &&Choice| {
        let readings = readings(choice);
        let value = |name: &&str| readings.iter().find(|it| it.name == *name).map(|it| &it.value);
        let player = tells_players.then(|| Some(Datum::text(&rules.players[choice.player - 1])));
        let values = names.iter().map(|name| value(name).cloned());
        Row {
            values: player.into_iter().chain(values).collect(),
            best: choice.options[choice.taken].clone(),
        }
    };
    let rows = Vec::from_iter(choices.iter().map(row).collect::<BTreeSet<Row>>());
    let rows = rows.chunk_by(Row::runs_on_to).map(cells).collect();
    let player = tells_players.then_some("Player");
    let columns: Vec<&str> =
        player.into_iter().chain(names.iter().copied()).chain(["Best"]).collect();
    Table::new(&format!("Best play on line {line}"), &columns, rows)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    values: Vec<Option<Datum>>,
    best: Datum,
}

impl Row {
    /// Whether the next differs only in that its last value is one more.
    fn runs_on_to(&self, next: &Self) -> bool {
        let ([others @ .., Some(last)], [next_others @ .., Some(next_last)]) =
            (&self.values[..], &next.values[..])
        else {
            return false;
        };
        let after = last.as_whole().and_then(|last| last.checked_add(1));
        (others, &self.best) == (next_others, &next.best)
            && after.is_some_and(|after| *next_last == Datum::whole(after))
    }
}

/// Rows that run on to each other, as one: `2 to 19`.
fn cells(run: &[Row]) -> Vec<Text> {
    let shown = |value: &Datum| shortened(&value.plain(), LONGEST_CELL);
    let [first, last] = [&run[0], &run[run.len() - 1]];
    let cell = |ends| match ends {
        (Some(from), Some(to)) if from != to => format!("{} to {}", shown(from), shown(to)).into(),
        (value, _) => Text::from(value.map(shown)),
    };
    let ends =
        iter::zip(&first.values, &last.values).map(|(from, to)| (from.as_ref(), to.as_ref()));
    ends.map(cell).chain([shown(&first.best).into()]).collect()
}

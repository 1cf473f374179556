//! The best reply to each opening: as a list, and as a graph with its cycles.

use num_traits::Zero;

use super::{Solved, graph, some_of};
use crate::games::table::Row;
use crate::present::document::{Answer, Block, Chart, Span, Table, Text};
use crate::present::words;
use crate::present::words::Noun;

pub fn list(solved: &Solved) -> Vec<Block> {
    if solved.solution.best_openings.is_none() {
        return vec![Block::Note("There is no reply but a copy.".into())];
    }
    let note = "The odds are wins to losses, for the first reply named.";
    vec![Block::Table(table(solved)), Block::Note(note.into())]
}

fn table(solved: &Solved) -> Table {
    let line = |(index, row): (usize, &Row)| -> Option<Vec<Text>> {
        let &column = row.best_replies.first()?;
        let replies: Vec<String> =
            row.best_replies.iter().map(|&column| solved.reply(column)).collect();
        let wins =
            solved.table.race(&solved.openings[index], &solved.replies[column]).odds().ok()?.wins;
        let odds = match (wins[0].is_zero(), wins[1].is_zero()) {
            (_, true) => "never wins".to_owned(),
            (true, _) => "never loses".to_owned(),
            _ => words::odds(&(&wins[1] / &wins[0])),
        };
        Some(vec![
            Span::Link { label: solved.opening(index), link: solved.link(index, column) }.into(),
            some_of(&replies, " or "),
            Answer::chance(&wins[1]).into(),
            odds.into(),
        ])
    };
    let rows = solved.solution.rows.iter().enumerate().filter_map(line).collect();
    Table::new("Best replies", &["Opening", "Best reply", "Reply wins", "Odds"], rows)
}

pub fn cycles(solved: &Solved) -> Vec<Block> {
    const MOST_LISTED: usize = 4;
    let cycles = &solved.solution.cycles;
    if cycles.is_empty() {
        let reason = if solved.is_square() {
            "The best replies lead to an opening against which no reply ever wins, so there is \
             nothing to go round."
        } else {
            "A reply of another length is not an opening in this table, so best replies cannot \
             be followed round."
        };
        return vec![Block::Note(reason.into())];
    }
    let ring = |cycle: &Vec<usize>| {
        let round = cycle.iter().chain(&cycle[..1]);
        Text::joined(round.map(|&row| Span::Pattern(solved.opening(row)).into()), " → ")
    };
    let moral = if solved.solution.every_opening_can_be_beaten() {
        "As in rock, paper, scissors, every pattern can be beaten. Follow the best replies and \
         you go round:"
    } else {
        "Here some patterns cannot be beaten: even their best reply is not the favourite. Still, \
         follow the best replies and you go round:"
    };
    let mut blocks = vec![
        Block::Paragraph(moral.into()),
        Block::List(cycles.iter().take(MOST_LISTED).map(ring).collect()),
    ];
    if cycles.len() > MOST_LISTED {
        let more =
            Noun::new("more cycle", "more cycles").counted((cycles.len() - MOST_LISTED) as u64);
        blocks.push(Block::Note(format!("At least {more} can be found.").into()));
    }
    if let Some((drawing, caption)) = graph::draw(solved) {
        let data = Table { title: "The graph of best replies".to_owned(), ..table(solved) };
        blocks.push(Block::Chart(Chart { drawing, caption: caption.into(), data }));
    }
    blocks
}

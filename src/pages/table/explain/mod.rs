//! What the matchup table's page says.

pub mod heat;
pub mod replies;
pub mod summary;
#[cfg(test)]
mod tests;

use std::iter;

use crate::exact::Budget;
use crate::games::race::{Coins, Race};
use crate::games::table::{Matchups, OpeningRow, SolvedTable};
use crate::link::Settings;
use crate::pages::race::link::RaceSettings;
use crate::pages::race::tie_rule;
use crate::pattern::Pattern;
use crate::present::document::{Answer, Block, Colour, Span, Summary, Table, Text, text};
use crate::present::number::grouped;
use crate::present::post::Post;
use crate::present::words::{Vocabulary, describe_source};
pub use replies::{arguments, has_arguments};

const OPENER: Colour = Colour::Player(0);
const REPLIER: Colour = Colour::Player(1);

/// A table with its solution, and the patterns that its rows and columns stand for.
pub struct Solved<'a> {
    pub(super) table: &'a Matchups,
    pub(super) solution: SolvedTable,
    pub(super) openings: Vec<Pattern>,
    pub(super) replies: Vec<Pattern>,
}

impl<'a> Solved<'a> {
    /// `None` past the limits, which no checked link is.
    pub fn of(table: &'a Matchups) -> Option<Self> {
        Self::within(table, &mut Budget::unlimited())
    }

    fn within(table: &'a Matchups, budget: &mut Budget) -> Option<Self> {
        let solution = table.solve_within(budget).ok()?;
        Some(Self { table, solution, openings: table.openings(), replies: table.replies() })
    }

    pub(super) fn opening(&self, row: usize) -> String {
        self.table.source.spell(&self.openings[row])
    }

    pub(super) fn reply(&self, column: usize) -> String {
        self.table.source.spell(&self.replies[column])
    }

    pub(super) fn link(&self, row: usize, column: usize) -> String {
        race_link(self.table.race(&self.openings[row], &self.replies[column]))
    }

    pub(super) fn is_square(&self) -> bool {
        self.table.length == self.table.against
    }

    /// Whether a cell is a pattern against itself on one stream, which is no contest.
    pub(super) fn is_mirror(&self, row: usize, column: usize) -> bool {
        self.is_square() && row == column && self.table.coins == Coins::Shared
    }
}

/// Every cell as a plain table, if there are few enough to have figures.
pub fn grid(solved: &Solved) -> Vec<Block> {
    if !heat::has_figures(solved.table) {
        return Vec::new();
    }
    let replies = (0..solved.replies.len()).map(|column| solved.reply(column));
    let row = |(row, OpeningRow { cells, .. }): (usize, &OpeningRow)| {
        let chances = cells.iter().map(|cell| Answer::chance(&cell.fraction()).into());
        iter::once(solved.opening(row).into()).chain(chances).collect()
    };
    let table = Table {
        columns: iter::once("Opening".to_owned()).chain(replies).collect(),
        rows: solved.solution.rows.iter().enumerate().map(row).collect(),
        ..Table::default()
    };
    vec![
        Block::Paragraph("The chance that each reply beats each opening:".into()),
        Block::Table(table),
    ]
}

pub fn race_link(race: Race) -> String {
    RaceSettings::of(race).link()
}

pub(super) const MOST_NAMED: usize = 4;

/// `HH, HT or TH`, with all but the first few only counted.
pub(super) fn some_of(patterns: &[String], last_joint: &str) -> Text {
    let named = if patterns.len() > MOST_NAMED { MOST_NAMED - 1 } else { patterns.len() };
    let mut items: Vec<Text> =
        patterns[..named].iter().map(|name| Span::Pattern(name.clone()).into()).collect();
    if named < patterns.len() {
        items.push(format!("{} others", grouped(patterns.len() - named)).into());
    }
    Text::list(items, last_joint)
}

pub fn post(solved: &Solved) -> Post {
    let Matchups { length, against, source, coins, ties } = solved.table;
    let (flip, source) = (Vocabulary::of(source).flip, describe_source(source));
    let play = match coins {
        Coins::Shared => format!("Both watch the same {}, using {source}", flip.many),
        Coins::Own => format!("Both {flip} at once, each using {source}"),
        Coins::Turns => format!("They {flip} in turns, each using {source}"),
    };
    let question = text!(
        "One player picks a pattern of {opening}, and the other replies with one of {against}. \
         {play}, and whoever’s pattern appears first wins.{tie} Which opening does best against \
         the toughest reply?",
        opening = flip.counted(*length as u64),
        tie = (*coins == Coins::Own || *coins == Coins::Shared && length != against)
            .then(|| format!(" {}", tie_rule(*ties)))
    );
    let summary = Summary { figure: None, ..summary::summary(solved.table) };
    Post::new(&question, &summary, &replies::list(solved))
}

//! Which column holds each outcome, where the sheet itself leaves no warning.

use serde::{Deserialize, Serialize};

use super::rules::outcomes;
use super::sheet::Row;
use crate::games::race::Race;
use crate::link::values::{capitals, is_digits};
use crate::present::document::player_name;

/// What may stand beside a player in a heading without changing what the column counts.
const FILLER: [&str; 13] = [
    "'S",
    "’S",
    "WINS",
    "WIN",
    "WON",
    "NUMBER OF",
    "HOW MANY",
    "GAMES",
    "DID",
    "FOR",
    "BY",
    "TOTAL",
    "SCORE",
];

/// For each outcome, its place among the columns of numbers.
pub type Places = Vec<Option<usize>>;

/// What must stay the same for a choice of columns to hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// The heading, or without one, the players that the rows mention.
    pub heading: String,
    pub columns: usize,
}

pub struct Layout<'a> {
    pub rows: &'a [Row],
    pub heading: Option<usize>,
    /// The columns in which most cells are whole numbers.
    pub numbers: Vec<usize>,
    /// The rows that mention a player, each with those that it mentions.
    mentions: Vec<(usize, Vec<usize>)>,
}

fn squeezed(text: &str) -> String {
    text.chars().filter(|&it| it.is_alphanumeric() || it == '%').collect()
}

/// The outcome that a cell names, if it says nothing else.
pub fn named(cell: &str, race: &Race) -> Option<usize> {
    let cell = FILLER.iter().fold(capitals(cell), |cell, filler| cell.replace(filler, ""));
    let mut cell = squeezed(&cell);
    for (side, letter) in [("HEADS", "H"), ("HEAD", "H"), ("TAILS", "T"), ("TAIL", "T")] {
        cell = cell.replace(side, letter);
    }
    let cell = cell.split_once("OUTOF").filter(|it| is_digits(it.1)).map_or(&*cell, |it| it.0);
    let names = |&outcome: &usize| {
        let Some(pattern) = race.patterns.get(outcome) else {
            return ["TIE", "TIES", "TIED", "DRAW", "DRAWS"].contains(&cell);
        };
        let colour = capitals(player_name(outcome));
        let pattern = squeezed(&capitals(&race.source.spell(pattern)));
        [format!("{colour}{pattern}"), format!("{pattern}{colour}"), colour, pattern]
            .iter()
            .any(|name| name == cell && !name.is_empty())
    };
    only((0..outcomes(race)).filter(names))
}

/// The players whose colour or pattern is among a row's words, in the order that they come.
fn mentioned(row: &Row, race: &Race) -> Vec<usize> {
    let side = |word: String| match &*word {
        "HEAD" | "HEADS" | "TAIL" | "TAILS" => word[..1].to_owned(),
        _ => word,
    };
    let text = format!(" {} ", row.words().into_iter().map(side).collect::<Vec<_>>().join(" "));
    let place = |player: usize| {
        let (colour, pattern) = (player_name(player), &race.patterns[player]);
        let sides: Vec<&str> = pattern.iter().map(|&it| race.source.name(it)).collect();
        let names = [colour.to_owned(), format!("{colour}s"), sides.concat(), sides.join(" ")];
        // A pattern of dice cannot be told from a count.
        let names = names.iter().filter(|name| name.contains(char::is_alphabetic));
        Some((names.filter_map(|name| text.find(&format!(" {} ", capitals(name)))).min()?, player))
    };
    let mut found: Vec<(usize, usize)> = (0..race.players()).filter_map(place).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, player)| player).collect()
}

fn only(mut found: impl Iterator<Item = usize>) -> Option<usize> {
    found.next().filter(|_| found.next().is_none())
}

impl<'a> Layout<'a> {
    /// A row that `is_counted` by choice heads nothing.
    pub fn of(rows: &'a [Row], race: &Race, is_counted: impl Fn(usize) -> bool) -> Self {
        let names_players = |&index: &usize| {
            let row = &rows[index];
            let (counts, words): (Vec<usize>, _) =
                (0..row.cells.len()).partition(|&column| row.count(column).is_some());
            let names = |&column: &usize| named(row.cell(column), race);
            if counts.is_empty() {
                return words.iter().any(|column| names(column).is_some());
            }
            // Patterns of dice look like counts, so they head columns only at the very top.
            let is_there = |player| counts.iter().any(|column| names(column) == Some(player));
            index == 0 && !is_counted(0) && (0..race.players()).all(is_there)
        };
        let naming = (0..rows.len()).find(names_players);
        let start = naming.map_or(0, |index| index + 1);
        let body = || rows[start..].iter().filter(|row| row.has_count());
        let is_of_numbers = |&column: &usize| {
            let counts = body().filter(|row| row.count(column).is_some()).count();
            counts > 0 && 2 * counts >= body().filter(|row| !row.cell(column).is_empty()).count()
        };
        let width = body().map(|row| row.cells.len()).max().unwrap_or(0);
        let numbers: Vec<usize> = (0..width).filter(is_of_numbers).collect();
        let first = (start..rows.len()).find(|&index| rows[index].has_count());
        let is_over_numbers =
            |row: &Row| numbers.iter().any(|&column| !row.cell(column).is_empty());
        let heading = rows[..first.unwrap_or(0)].iter().rposition(is_over_numbers).or(naming);
        let mentions = rows.iter().map(|row| mentioned(row, race)).enumerate();
        let mentions = mentions.filter(|(_, players)| !players.is_empty()).collect();
        Self { rows, heading, numbers, mentions }
    }

    pub fn shape(&self) -> Shape {
        let heading = match (self.heading, self.mentions.first()) {
            (Some(index), _) => self.rows[index].text.clone(),
            (None, Some((_, players))) => players.iter().map(|&it| player_name(it)).collect(),
            (None, None) => String::new(),
        };
        Shape { heading, columns: self.numbers.len() }
    }

    /// The rows beneath the heading that have a count.
    pub fn body(&self) -> impl Iterator<Item = &Row> + Clone {
        let start = self.heading.map_or(0, |index| index + 1);
        self.rows[start..].iter().filter(|row| row.has_count())
    }

    /// Two rows of counts that mention different players, so that each may have its own order.
    pub fn clash(&self, is_left_out: impl Fn(usize) -> bool) -> Option<[&Row; 2]> {
        let is_pair = |it: usize| Some(it) > self.heading && self.rows[it].has_count();
        let mut pairs = self.mentions.iter().filter(|it| is_pair(it.0) && !is_left_out(it.0));
        let (first, players) = pairs.next()?;
        let (other, _) = pairs.find(|it| it.1 != *players)?;
        Some([&self.rows[*first], &self.rows[*other]])
    }

    /// The columns that a row names, each of them once.
    pub fn named_by(&self, row: &Row, race: &Race) -> Places {
        let names: Places = self.numbers.iter().map(|&it| named(row.cell(it), race)).collect();
        let place = |outcome| only((0..names.len()).filter(|&it| names[it] == Some(outcome)));
        (0..outcomes(race)).map(place).collect()
    }

    /// What the heading says, unless a column of numbers with none may have pushed the rest along.
    pub fn by_heading(&self, race: &Race) -> Option<Places> {
        let heading = &self.rows[self.heading?];
        let is_headed = |place: usize| {
            heading.cells[self.numbers[place].min(heading.cells.len())..]
                .iter()
                .any(|cell| !cell.is_empty())
        };
        let places = self.named_by(heading, race);
        let wins: Vec<usize> = places.iter().flatten().copied().collect();
        (0..self.numbers.len()).all(|it| is_headed(it) || self.is_sum(it, &wins)).then_some(places)
    }

    /// The order that the page asks for, where no words say otherwise and only one reading fits.
    pub fn by_order(&self, race: &Race) -> Option<Places> {
        let (players, columns) = (race.players(), self.numbers.len());
        let end = self.rows.iter().rposition(Row::has_count)?;
        let has_words = self.heading.is_some()
            || !self.mentions.is_empty()
            || !self.rows[..end].iter().all(Row::has_count);
        if has_words || self.numbers.windows(2).any(|pair| pair[1] != pair[0] + 1) {
            return None;
        }
        let all: Vec<usize> = (0..columns).collect();
        let (is_numbered, has_sums) = (
            self.is_numbered(),
            columns > players && { self.is_sum(columns - 1, &all[..columns - 1]) },
        );
        let games: Vec<u64> = self.body().map(|row| self.sum(row, &all)).collect();
        let are_even = games.iter().all(|&it| it == games[0]);
        let may_be_ties = columns == players + 1 && columns == outcomes(race);
        let wins = match (columns.checked_sub(players)?, is_numbered, has_sums) {
            (0, ..) if are_even || !is_numbered => 0..players,
            (1, false, false) if may_be_ties => 0..columns,
            (1, false, true) if !may_be_ties => 0..players,
            (1, true, false) if !may_be_ties && games.len() > 1 => 1..columns,
            _ => return None,
        };
        Some((0..outcomes(race)).map(|outcome| wins.clone().nth(outcome)).collect())
    }

    fn sum(&self, row: &Row, places: &[usize]) -> u64 {
        places.iter().filter_map(|&place| row.count(self.numbers[place])).sum()
    }

    fn is_sum(&self, place: usize, of: &[usize]) -> bool {
        self.body().all(|row| row.count(self.numbers[place]) == Some(self.sum(row, of)))
    }

    /// Whether the first column rises from 1, as the numbers of the pairs would.
    fn is_numbered(&self) -> bool {
        let numbers: Vec<u64> = self.body().filter_map(|row| row.count(self.numbers[0])).collect();
        numbers.first() == Some(&1) && numbers.is_sorted_by(|one, next| one < next)
    }
}

//! Which column holds each outcome and which rows are pairs, as far as the sheet itself shows.

use serde::{Deserialize, Serialize};

use super::outcomes;
use super::sheet::{SheetRow, read_count, words};
use crate::games::race::Race;
use crate::link::values::{capitals, is_digits};
use crate::link::{Diagnostic, Parsed, diagnose, quoted};
use crate::present::document::colour_name;
use crate::present::names::Names;
use crate::present::words::GAME;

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
pub type ColumnMap = Vec<Option<usize>>;

/// What must stay the same for a choice of columns to hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// The heading, or without one, the players that the rows mention.
    pub heading: String,
    pub columns: usize,
}

pub struct Layout<'a> {
    pub rows: &'a [SheetRow],
    pub heading: Option<usize>,
    /// The columns in which most cells are whole numbers.
    pub numbers: Vec<usize>,
    /// The rows that mention a player, each with those that it mentions.
    mentions: Vec<(usize, Vec<usize>)>,
}

fn squeezed(text: &str) -> String {
    text.chars().filter(|&mark| mark.is_alphanumeric() || mark == '%').collect()
}

/// The outcome that a cell names, if it says nothing else.
pub fn named(cell: &str, race: &Race) -> Option<usize> {
    let cell = FILLER.iter().fold(capitals(cell), |cell, filler| cell.replace(filler, ""));
    let mut cell = squeezed(&cell);
    for (side, letter) in [("HEADS", "H"), ("HEAD", "H"), ("TAILS", "T"), ("TAIL", "T")] {
        cell = cell.replace(side, letter);
    }
    let cell = cell
        .split_once("OUTOF")
        .filter(|(_, games)| is_digits(games))
        .map_or(&*cell, |(name, _)| name);
    let names = |&outcome: &usize| {
        let Some(pattern) = race.patterns.get(outcome) else {
            return ["TIE", "TIES", "TIED", "DRAW", "DRAWS"].contains(&cell);
        };
        let colour = capitals(colour_name(outcome));
        let pattern = squeezed(&capitals(&race.source.spell(pattern)));
        let name = squeezed(&capitals(&Names::of_patterns(&race.patterns, &race.source)[outcome]));
        [format!("{colour}{pattern}"), format!("{pattern}{colour}"), colour, pattern, name]
            .iter()
            .any(|name| name == cell && !name.is_empty())
    };
    only((0..outcomes(race)).filter(names))
}

/// The players whose colour or pattern is among a row's words, in the order that they come.
fn mentioned(row: &SheetRow, race: &Race) -> Vec<usize> {
    let side = |word: String| match &*word {
        "HEAD" | "HEADS" | "TAIL" | "TAILS" => word[..1].to_owned(),
        _ => word,
    };
    let text = format!(" {} ", row.words().into_iter().map(side).collect::<Vec<_>>().join(" "));
    let place = |player: usize| {
        let (colour, pattern) = (colour_name(player), &race.patterns[player]);
        let sides: Vec<&str> = pattern.iter().map(|&symbol| race.source.name(symbol)).collect();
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
    pub fn of(rows: &'a [SheetRow], race: &Race, is_counted: impl Fn(usize) -> bool) -> Self {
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
            |row: &SheetRow| numbers.iter().any(|&column| !row.cell(column).is_empty());
        let heading = rows[..first.unwrap_or(0)].iter().rposition(is_over_numbers).or(naming);
        let mentions = rows.iter().map(|row| mentioned(row, race)).enumerate();
        let mentions = mentions.filter(|(_, players)| !players.is_empty()).collect();
        Self { rows, heading, numbers, mentions }
    }

    pub fn shape(&self) -> Shape {
        let heading = match (self.heading, self.mentions.first()) {
            (Some(index), _) => self.rows[index].text.clone(),
            (None, Some((_, players))) => {
                players.iter().map(|&player| colour_name(player)).collect()
            }
            (None, None) => String::new(),
        };
        Shape { heading, columns: self.numbers.len() }
    }

    /// The rows beneath the heading that have a count.
    pub fn body(&self) -> impl Iterator<Item = &SheetRow> + Clone {
        let start = self.heading.map_or(0, |index| index + 1);
        self.rows[start..].iter().filter(|row| row.has_count())
    }

    /// Two rows of counts that mention different players, so that each may have its own order.
    pub fn clash(&self, is_left_out: impl Fn(usize) -> bool) -> Option<[&SheetRow; 2]> {
        let is_pair = |index: usize| Some(index) > self.heading && self.rows[index].has_count();
        let mut pairs = self.mentions.iter().filter(|&&(row, _)| is_pair(row) && !is_left_out(row));
        let (first, players) = pairs.next()?;
        let (other, _) = pairs.find(|(_, theirs)| theirs != players)?;
        Some([&self.rows[*first], &self.rows[*other]])
    }

    /// The columns that a row names, each of them once.
    pub fn named_by(&self, row: &SheetRow, race: &Race) -> ColumnMap {
        let names: ColumnMap =
            self.numbers.iter().map(|&column| named(row.cell(column), race)).collect();
        let place = |outcome| only((0..names.len()).filter(|&place| names[place] == Some(outcome)));
        (0..outcomes(race)).map(place).collect()
    }

    /// What the heading says, unless a column of numbers with none may have pushed the rest along.
    pub fn by_heading(&self, race: &Race) -> Option<ColumnMap> {
        let heading = &self.rows[self.heading?];
        let is_headed = |place: usize| {
            heading.cells[self.numbers[place].min(heading.cells.len())..]
                .iter()
                .any(|cell| !cell.is_empty())
        };
        let places = self.named_by(heading, race);
        let wins: Vec<usize> = places.iter().flatten().copied().collect();
        (0..self.numbers.len())
            .all(|place| is_headed(place) || self.is_sum(place, &wins))
            .then_some(places)
    }

    /// The order that the page asks for, where no words say otherwise and only one reading fits.
    pub fn by_order(&self, race: &Race) -> Option<ColumnMap> {
        let (players, columns) = (race.players(), self.numbers.len());
        let end = self.rows.iter().rposition(SheetRow::has_count)?;
        let has_words = self.heading.is_some()
            || !self.mentions.is_empty()
            || !self.rows[..end].iter().all(SheetRow::has_count);
        if has_words || self.numbers.windows(2).any(|pair| pair[1] != pair[0] + 1) {
            return None;
        }
        let all: Vec<usize> = (0..columns).collect();
        let (is_numbered, has_sums) = (
            self.is_numbered(),
            columns > players && { self.is_sum(columns - 1, &all[..columns - 1]) },
        );
        let games: Vec<u64> = self.body().map(|row| self.sum(row, &all)).collect();
        let are_even = games.iter().all(|&count| count == games[0]);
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

    fn sum(&self, row: &SheetRow, places: &[usize]) -> u64 {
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

const SUMMARIES: [&str; 18] = [
    "TOTAL",
    "TOTALS",
    "SUBTOTAL",
    "GRAND",
    "SUM",
    "OVERALL",
    "ALL",
    "WHOLE",
    "CLASS",
    "AVERAGE",
    "MEAN",
    "MEDIAN",
    "EXPECTED",
    "PREDICTED",
    "THEORY",
    "THEORETICAL",
    "PERCENT",
    "PERCENTAGE",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Use {
    Counted(Vec<u64>),
    LeftOut,
    /// It has a pair's counts, but there is this reason to think it something else.
    Unsure(String),
    Faulty(Diagnostic),
}

/// Each row's use, given every player's column. `chosen` says which the visitor wants counted.
pub fn uses(layout: &Layout, places: &ColumnMap, race: &Race, chosen: &[Option<bool>]) -> Vec<Use> {
    let columns: Vec<usize> = places.iter().flatten().map(|&place| layout.numbers[place]).collect();
    let judge = RowJudge { layout, columns, race };
    let alone: Vec<Use> =
        (0..layout.rows.len()).map(|index| judge.alone(index, chosen[index])).collect();
    let pair = |(index, usage): (usize, &Use)| match usage {
        Use::Counted(counts) => {
            Some(Pair { index, games: counts.iter().sum(), counts: counts.clone() })
        }
        _ => None,
    };
    let pairs: Vec<Pair> = alone.iter().enumerate().filter_map(pair).collect();
    let mut uses = alone;
    for (place, pair) in pairs.iter().enumerate().filter(|(_, pair)| chosen[pair.index].is_none()) {
        if let Some(reason) = judge.warning(&pairs, place) {
            uses[pair.index] = Use::Unsure(reason);
        }
    }
    uses
}

/// Decides which rows are pairs. One that stands out from the rest is asked about.
struct RowJudge<'a> {
    layout: &'a Layout<'a>,
    /// Each player's column, and then that of the ties if they were counted.
    columns: Vec<usize>,
    race: &'a Race,
}

struct Pair {
    index: usize,
    counts: Vec<u64>,
    games: u64,
}

fn is_summary(word: &impl AsRef<str>) -> bool {
    SUMMARIES.contains(&word.as_ref())
}

impl RowJudge<'_> {
    /// What stands before the wins. Under a heading, other columns of numbers are no part of it.
    fn label(&self, row: &SheetRow) -> String {
        let first = self.columns.iter().copied().min().unwrap_or(0);
        let is_label =
            |column: &usize| self.layout.heading.is_none() || row.count(*column).is_none();
        (0..first).filter(is_label).map(|column| row.cell(column)).collect::<Vec<_>>().join(" ")
    }

    fn counts(&self, row: &SheetRow) -> Parsed<Vec<u64>> {
        let count = |(outcome, &column): (usize, &usize)| match row.cell(column) {
            "" if outcome == self.race.players() => Ok(0),
            "" => {
                let names = Names::of_patterns(&self.race.patterns, &self.race.source);
                Err(diagnose!("{} has no count for {}.", quoted(&row.text), names[outcome]))
            }
            cell => {
                read_count(cell).map_err(|cause| diagnose!("In {}, {cause}", quoted(&row.text)))
            }
        };
        self.columns.iter().enumerate().map(count).collect()
    }

    /// A row's use, as far as it can be told without the other pairs.
    fn alone(&self, index: usize, chosen: Option<bool>) -> Use {
        let Self { layout, race, .. } = self;
        let (row, heading) = (&layout.rows[index], layout.heading);
        let counts = self.counts(row);
        match chosen {
            Some(true) => return counts.map_or_else(Use::Faulty, Use::Counted),
            Some(false) => return Use::LeftOut,
            None => {}
        }
        let label = words(&self.label(row));
        if !label.is_empty() && label.iter().all(is_summary) {
            return Use::LeftOut;
        }
        let heads_anew = |heading: usize| {
            let named = layout.named_by(row, race);
            named.iter().any(Option::is_some)
                && named != layout.named_by(&layout.rows[heading], race)
        };
        let has_digits =
            self.columns.iter().any(|&column| row.cell(column).contains(char::is_numeric));
        match counts {
            Ok(_) if Some(index) == heading => {
                Use::Unsure("spells the players’ patterns".to_owned())
            }
            Ok(_) if Some(index) < heading => Use::Unsure("stands above the heading".to_owned()),
            Ok(counts) if counts.iter().all(|&count| count == 0) => Use::LeftOut,
            Ok(counts) => Use::Counted(counts),
            Err(_) if Some(index) <= heading => Use::LeftOut,
            Err(_) if !row.has_count() && heading.is_some_and(heads_anew) => {
                let cause = format!("{} heads the columns in another way.", quoted(&row.text));
                Use::Faulty(diagnose!("{cause} Give every row the same order."))
            }
            Err(mistake) if has_digits => Use::Faulty(mistake),
            Err(_) => Use::LeftOut,
        }
    }

    fn is_named(&self, row: &SheetRow) -> bool {
        self.label(row).contains(char::is_alphabetic)
    }

    /// How one of the pairs stands out from the others.
    fn warning(&self, pairs: &[Pair], place: usize) -> Option<String> {
        let row = |pair: &Pair| &self.layout.rows[pair.index];
        let pair = &pairs[place];
        let is_sum_of = |others: Vec<&Pair>| {
            let sum =
                |outcome: usize| others.iter().map(|other| other.counts[outcome]).sum::<u64>();
            others.len() > 1
                && (0..pair.counts.len()).all(|outcome| pair.counts[outcome] == sum(outcome))
        };
        let others = pairs.iter().filter(|other| other.index != pair.index);
        if is_sum_of(pairs[..place].iter().collect()) || is_sum_of(others.collect()) {
            return Some("is the sum of other rows".to_owned());
        }
        let mut games: Vec<u64> = pairs.iter().map(|pair| pair.games).collect();
        games.sort_unstable();
        let median = games[(games.len() - 1) / 2];
        let is_usual = 2 * games.iter().filter(|&&count| count == median).count() > games.len();
        if pair.games != median && (is_usual || pair.games > 3 * median) {
            let usual = if is_usual {
                format!("most have {median}")
            } else {
                "others have far fewer".to_owned()
            };
            return Some(format!("has {}, where {usual}", GAME.counted(pair.games)));
        }
        if row(pair).words().iter().any(is_summary) {
            return Some("may sum up other rows".to_owned());
        }
        if !self.is_named(row(pair)) {
            return None;
        }
        let has_dash = |pair: &Pair| row(pair).text.contains('-');
        let form = |pair: &Pair| (pair.games, self.is_named(row(pair)), has_dash(pair));
        let is_odd = pairs.get(1).map_or(has_dash(pair), |next| form(next) != form(pair));
        let is_first = !self.layout.rows[..pair.index].iter().any(SheetRow::has_count);
        if is_first && self.layout.heading.is_none() && is_odd {
            return Some("may be a title".to_owned());
        }
        let named = pairs.iter().filter(|pair| self.is_named(row(pair))).count();
        (2 * named <= pairs.len()).then(|| "has a name, where other rows have none".to_owned())
    }
}

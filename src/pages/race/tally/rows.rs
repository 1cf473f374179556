//! Which rows are pairs. One that stands out from the rest is asked about.

use super::columns::{Layout, Places};
use super::sheet::{Row, read_count, words};
use crate::games::race::Race;
use crate::link::{Mistake, quoted};
use crate::present::document::player_name;
use crate::present::words::GAME;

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
    Faulty(Mistake),
}

/// Each row's use, given every player's column. `chosen` says which the visitor wants counted.
pub fn uses(layout: &Layout, places: &Places, race: &Race, chosen: &[Option<bool>]) -> Vec<Use> {
    let columns: Vec<usize> = places.iter().flatten().map(|&it| layout.numbers[it]).collect();
    let table = Table { layout, columns, race };
    let alone: Vec<Use> = (0..layout.rows.len()).map(|it| table.alone(it, chosen[it])).collect();
    let pair = |(index, usage): (usize, &Use)| match usage {
        Use::Counted(counts) => {
            Some(Pair { index, games: counts.iter().sum(), counts: counts.clone() })
        }
        _ => None,
    };
    let pairs: Vec<Pair> = alone.iter().enumerate().filter_map(pair).collect();
    let mut uses = alone;
    for (place, pair) in pairs.iter().enumerate().filter(|(_, it)| chosen[it.index].is_none()) {
        if let Some(reason) = table.warning(&pairs, place) {
            uses[pair.index] = Use::Unsure(reason);
        }
    }
    uses
}

struct Table<'a> {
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

impl Table<'_> {
    /// What stands before the wins. Under a heading, other columns of numbers are no part of it.
    fn label(&self, row: &Row) -> String {
        let first = self.columns.iter().copied().min().unwrap_or(0);
        let is_label = |it: &usize| self.layout.heading.is_none() || row.count(*it).is_none();
        (0..first).filter(is_label).map(|it| row.cell(it)).collect::<Vec<_>>().join(" ")
    }

    fn counts(&self, row: &Row) -> Result<Vec<u64>, Mistake> {
        let count = |(outcome, &column): (usize, &usize)| match row.cell(column) {
            "" if outcome == self.race.players() => Ok(0),
            "" => Err(format!("{} has no count for {}.", quoted(&row.text), player_name(outcome))),
            cell => read_count(cell).map_err(|it| format!("In {}, {it}", quoted(&row.text))),
        };
        self.columns.iter().enumerate().map(count).collect::<Result<_, _>>().map_err(Mistake)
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
        let has_digits = self.columns.iter().any(|&it| row.cell(it).contains(char::is_numeric));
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
                Use::Faulty(Mistake(format!("{cause} Give every row the same order.")))
            }
            Err(mistake) if has_digits => Use::Faulty(mistake),
            Err(_) => Use::LeftOut,
        }
    }

    fn is_named(&self, row: &Row) -> bool {
        self.label(row).contains(char::is_alphabetic)
    }

    /// How one of the pairs stands out from the others.
    fn warning(&self, pairs: &[Pair], place: usize) -> Option<String> {
        let row = |pair: &Pair| &self.layout.rows[pair.index];
        let pair = &pairs[place];
        let is_sum_of = |others: Vec<&Pair>| {
            let sum = |outcome: usize| others.iter().map(|it| it.counts[outcome]).sum::<u64>();
            others.len() > 1 && (0..pair.counts.len()).all(|it| pair.counts[it] == sum(it))
        };
        let others = pairs.iter().filter(|it| it.index != pair.index);
        if is_sum_of(pairs[..place].iter().collect()) || is_sum_of(others.collect()) {
            return Some("is the sum of other rows".to_owned());
        }
        let mut games: Vec<u64> = pairs.iter().map(|it| it.games).collect();
        games.sort_unstable();
        let median = games[(games.len() - 1) / 2];
        let is_usual = 2 * games.iter().filter(|&&it| it == median).count() > games.len();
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
        let has_dash = |it: &Pair| row(it).text.contains('-');
        let form = |it: &Pair| (it.games, self.is_named(row(it)), has_dash(it));
        let is_odd = pairs.get(1).map_or(has_dash(pair), |next| form(next) != form(pair));
        let is_first = !self.layout.rows[..pair.index].iter().any(Row::has_count);
        if is_first && self.layout.heading.is_none() && is_odd {
            return Some("may be a title".to_owned());
        }
        let named = pairs.iter().filter(|it| self.is_named(row(it))).count();
        (2 * named <= pairs.len()).then(|| "has a name, where other rows have none".to_owned())
    }
}

//! A class's results, as they are typed, pasted from a spreadsheet or kept in a link.

mod header;
mod line;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::header::{check_columns, check_rows, columns};
use self::line::{Line, is_tidy, lines};
use crate::games::race::{Race, Ties};
use crate::link::{Misreading, quoted, refuse};
use crate::present::document::player_name;
use crate::present::words::{Noun, listed};
pub use header::without_names;

const MOST_ROWS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassTally {
    /// For each pair, each player's wins, and then the ties if they were counted.
    pub rows: Vec<Vec<u64>>,
    /// The lines that were taken for a title, a header or a total.
    pub skipped: Vec<String>,
}

impl ClassTally {
    pub fn read(text: &str, race: &Race) -> Result<Self, Misreading> {
        let (lines, is_tidy) = (lines(text), is_tidy(text));
        // A pattern of dice looks like a count, so it heads a column only at the very top.
        let may_head = |index: usize| {
            let has_words = lines[index].text.contains(char::is_alphabetic);
            has_words || (index == 0 && lines.len() > 1 && !is_tidy)
        };
        let mut headers = (0..lines.len()).filter(|&index| may_head(index));
        let header = headers.find_map(|index| Some((index, columns(&lines[index], race)?)));
        let is_title = |it: &&Line| it.begins_with_words() && it.counts().len() < race.players();
        let (titles, body) = lines.split_at(match header {
            Some((index, _)) => index + 1,
            None => lines.iter().take_while(is_title).count(),
        });
        let is_absent = |line: &Line| {
            header.as_ref().is_some_and(|(_, at)| at.iter().all(|&column| line.is_blank(column)))
        };
        let (mut asides, body): (Vec<&Line>, Vec<&Line>) =
            body.iter().partition(|it| it.is_aside() || is_absent(it));
        if body.len() > MOST_ROWS {
            refuse!("That is {} rows, and the limit is {MOST_ROWS}. Pool some.", body.len());
        }
        let mut rows: Vec<Vec<u64>> = match &header {
            Some((index, columns)) => {
                let row = |line: &&Line| by_columns(line, columns, &lines[*index], race);
                body.iter().map(row).collect::<Result<_, _>>()?
            }
            None if body.is_empty() && !lines.is_empty() => {
                refuse!("No line ends with a count for each player. {}", expected(race))
            }
            None => {
                titles.last().map_or(Ok(()), |header| check_columns(header, race))?;
                check_rows(&body, race)?;
                by_order(&body, race, is_tidy)?
            }
        };
        if !is_tidy && ends_with_sums(&rows) {
            rows.pop();
            asides.extend(body.last());
        }
        let skipped = titles.iter().chain(asides).map(|line| line.text.clone()).collect();
        Ok(Self { rows, skipped })
    }

    /// Like [`Self::read`], but a last line that is not yet a row is no mistake.
    pub fn read_while_typing(text: &str, race: &Race) -> Result<Self, Misreading> {
        let (finished, _) = text.rsplit_once('\n').unwrap_or_default();
        Self::read(text, race).or_else(|_| Self::read(finished, race))
    }

    /// `6-4,7-3`.
    pub fn write(&self) -> String {
        let row = |row: &Vec<u64>| row.iter().map(u64::to_string).collect::<Vec<_>>().join("-");
        self.rows.iter().map(row).collect::<Vec<_>>().join(",")
    }

    /// A link's tally with a line for each row.
    pub fn for_typing(text: &str) -> String {
        if is_tidy(text) { text.replace(',', "\n") } else { text.to_owned() }
    }
}

/// What a line should hold.
pub fn expected(race: &Race) -> String {
    let owner = |player| format!("{}’s", player_name(player));
    let owners = listed(&(0..race.players()).map(owner).collect::<Vec<_>>());
    let ties = if can_draw(race) { ", and then any ties" } else { "" };
    format!("Give each pair a line with {owners} wins, in that order{ties}.")
}

pub fn can_draw(race: &Race) -> bool {
    race.ties == Ties::Draw && race.can_tie()
}

/// A spreadsheet's totals often have no label, or lose it when two columns are copied.
fn ends_with_sums(rows: &[Vec<u64>]) -> bool {
    let Some((last, others @ [_, _, ..])) = rows.split_last() else { return false };
    let sum = |column: usize| others.iter().filter_map(|row| row.get(column)).sum::<u64>();
    last.iter().copied().eq((0..last.len()).map(sum))
}

fn by_columns(
    line: &Line,
    columns: &[usize],
    header: &Line,
    race: &Race,
) -> Result<Vec<u64>, Misreading> {
    // A name with a space or a comma in it takes several cells, and pushes the counts along.
    let extra = line.cells.len().saturating_sub(header.cells.len());
    if extra > 0 && !line.begins_with_words() {
        refuse!("Line {} has more cells than the header. Give each column a name.", line.number);
    }
    let count = |(outcome, column): (usize, &usize)| {
        if line.is_blank(column + extra) && outcome == race.players() {
            Ok(0)
        } else {
            line.count(column + extra)
        }
    };
    columns.iter().enumerate().map(count).collect()
}

fn by_order(lines: &[&Line], race: &Race, is_tidy: bool) -> Result<Vec<Vec<u64>>, Misreading> {
    let widths = race.players()..=race.players() + usize::from(can_draw(race));
    let mut rows: Vec<Vec<u64>> = lines.iter().map(|line| line.counts()).collect();
    let is_numbered =
        |(number, row): (u64, &Vec<u64>)| row.len() > race.players() && row[0] == number;
    if !is_tidy && (1..).zip(&rows).all(is_numbered) {
        if rows.iter().all(|row| !widths.contains(&row.len())) {
            rows = rows.iter().map(|row| row[1..].to_vec()).collect();
        } else if rows.len() > 1 {
            refuse!(
                "The first column may number the pairs, or count wins. Add a header that names \
                 the players."
            );
        }
    }
    for (line, row) in lines.iter().zip(&rows) {
        line.count(line.cells.len() - 1)?;
        if !widths.contains(&row.len()) {
            let found = Noun::new("count", "counts").spelled(row.len() as u64);
            let (number, shown) = (line.number, quoted(&line.text));
            refuse!("Line {number}, {shown}, ends with {found}. {}", expected(race));
        }
    }
    Ok(rows)
}

//! The words in a tally: those that say what a column holds, and the rest, which may be names.

use super::line::{Line, SUMMARIES, mentions};
use super::{can_draw, expected};
use crate::games::race::Race;
use crate::link::values::is_digits;
use crate::link::{Misreading, quoted, refuse};
use crate::present::document::player_name;

const TIES: &[&str] = &["tie", "ties", "tied", "draw", "draws"];
const VERSUS: &[&str] = &["v", "vs", "versus", "against", "or", "and"];
const WINS: &[&str] = &["wins", "won"];
const GAMES: &[&str] = &["games", "played", "total", "trials", "of"];
const PLAYER: &[&str] = &["player"];

fn spelled(race: &Race) -> Vec<String> {
    race.patterns.iter().map(|pattern| race.source.spell(pattern)).collect()
}

/// Where a header has each player's column, and then that of the ties.
pub fn columns(line: &Line, race: &Race) -> Option<Vec<usize>> {
    let patterns = spelled(race);
    let titled = |title: &str| line.cells.iter().position(|it| it.eq_ignore_ascii_case(title));
    let column = |player: usize| {
        (line.find(&[player_name(player)]))
            .or(line.find(&[&patterns[player]]))
            .or(titled(&format!("Player {}", player + 1)))
            .or(titled(&player_name(player)[..1]))
    };
    let mut columns: Vec<usize> = (0..race.players()).map(column).collect::<Option<_>>()?;
    columns.extend(line.find(TIES).filter(|_| can_draw(race)));
    // A title such as "HTH against HHT" names the players too, and so does "Red 6, Blue 4".
    let is_count = |word: &str| is_digits(word) && !patterns.iter().any(|it| it == word);
    let cells = line.cells.iter().filter(|cell| !mentions(cell, PLAYER));
    let has_counts = cells.filter_map(|cell| cell.rsplit(' ').next()).any(is_count);
    let is_apart = (1..columns.len()).all(|index| !columns[..index].contains(&columns[index]));
    (is_apart && line.find(VERSUS).is_none() && !has_counts).then_some(columns)
}

/// Two columns of wins and games must not pass for two of wins.
pub fn check_columns(header: &Line, race: &Race) -> Result<(), Misreading> {
    let is_wins = |cell: &String| mentions(cell, WINS);
    match header.cells.iter().find(|cell| !is_wins(cell) && mentions(cell, GAMES)) {
        Some(cell) if header.cells.iter().any(is_wins) => {
            refuse!("The column {} is not a player’s wins. {}", quoted(cell), expected(race))
        }
        _ => Ok(()),
    }
}

/// A line for each player must not pass for a line for each pair.
pub fn check_rows(lines: &[&Line], race: &Race) -> Result<(), Misreading> {
    let has_line = |(player, pattern): (usize, &String)| {
        let mut labelled = lines.iter().filter(|line| line.begins_with_words());
        labelled.any(|line| mentions(&line.cells[0], &[player_name(player), pattern]))
    };
    if lines.len() == race.players() && spelled(race).iter().enumerate().all(has_line) {
        refuse!("Each line here is a player’s. {}", expected(race));
    }
    Ok(())
}

/// Text that did not read, fit for a link: every word that could be a pupil's name is replaced.
pub fn without_names(text: &str, race: &Race) -> String {
    let patterns = spelled(race);
    let players: Vec<&str> = (0..race.players()).map(player_name).collect();
    let mut known = [TIES, VERSUS, WINS, GAMES, PLAYER, SUMMARIES, &players].concat();
    known.extend(patterns.iter().map(String::as_str));
    let is_mark = |mark: char| !mark.is_alphanumeric();
    let masked = |piece: &str| {
        let word = piece.trim_end_matches(is_mark);
        // One letter is more likely a slip in a count, which the visitor has still to mend.
        let is_name = word.matches(char::is_alphabetic).count() > 1 && !mentions(word, &known);
        format!("{}{}", if is_name { "name" } else { word }, &piece[word.len()..])
    };
    text.split_inclusive(is_mark).map(masked).collect()
}

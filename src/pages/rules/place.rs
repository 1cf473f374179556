//! Where in the rules something happened, in words.

use std::iter;

use crate::lang::rules::LINE_ENDS;
use crate::lang::solve::{Happening, Refused};
use crate::link::{Diagnostic, shortened};
use crate::present::number::grouped;

/// The byte at which each line begins, and the line without its ending. There is at least one.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = text.match_indices(LINE_ENDS).map(|(at, end)| at + end.len());
    let is_within_crlf =
        move |&at: &usize| text[..at].ends_with('\r') && text[at..].starts_with('\n');
    let starts = iter::once(0).chain(ends.filter(move |at| !is_within_crlf(at)));
    starts.map(|start| (start, text[start..].split(LINE_ENDS).next().unwrap_or_default()))
}

/// The number, from 1, of the line that holds this byte.
pub fn line_number(text: &str, byte: usize) -> usize {
    lines(text).take_while(|&(start, _)| start <= byte).count()
}

/// Begins the message with its line, for a reader who is not shown the text.
pub fn with_line(diagnostic: Diagnostic, text: &str) -> Diagnostic {
    let Some(span) = &diagnostic.span else { return diagnostic };
    let message = format!("Line {}: {diagnostic}", line_number(text, span.start));
    Diagnostic { message, ..diagnostic }
}

pub const SHORTEST_GAME: &str = "The shortest game that gets there";

/// A mistake with its line and any game that leads to it, as one paragraph.
pub fn refusal_in_words(Refused { diagnostic, game }: &Refused, text: &str) -> String {
    let mistake = with_line(diagnostic.clone(), text);
    if game.is_empty() {
        return mistake.message;
    }
    format!("{mistake} {SHORTEST_GAME}: {}.", game_in_words(game, text).join("; "))
}

/// A clause for each throw and choice. Of a long game, only both ends are told.
pub fn game_in_words(game: &[Happening], text: &str) -> Vec<String> {
    const AT_EACH_END: usize = 8;
    let clause = |Happening { span, value, is_choice }: &Happening| {
        let line = line_number(text, span.range().start);
        let value = shortened(&value.to_string(), 60);
        if *is_choice {
            format!("{value} is chosen on line {line}")
        } else {
            format!("{} gives {value} on line {line}", shortened(&text[span.range()], 40))
        }
    };
    let untold = game.len().saturating_sub(2 * AT_EACH_END);
    if untold <= 1 {
        return game.iter().map(clause).collect();
    }
    let (first, last) = (&game[..AT_EACH_END], &game[AT_EACH_END + untold..]);
    let gap = format!("({} more)", grouped(untold));
    first.iter().map(clause).chain([gap]).chain(last.iter().map(clause)).collect()
}

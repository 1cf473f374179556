//! The commentary on a watched game.

use crate::chance::Tally;
use crate::games::race::{Ending, Game, Race, Ties};
use crate::present::document::{Answer, Span, Text, text};
use crate::present::number::grouped;
use crate::present::words::{Vocabulary, capitalised, counted};

/// How the game stands. `name` names a player; `most_flips` is where a game is called off.
pub fn status(race: &Race, game: &Game, most_flips: usize, name: &dyn Fn(usize) -> Span) -> Text {
    let flip = Vocabulary::of(&race.source).flip;
    let plain = |exact: String, shown: String, name: &str| {
        Answer::words(exact, shown).named(name).harmless()
    };
    let length = plain(game.played.to_string(), grouped(game.played), "game-length");
    let unused = game.lanes.iter().map(Vec::len).max().unwrap_or(0) - game.played;
    let unused = if unused > 0 {
        format!(" {} went unused.", counted(unused as u64, flip))
    } else {
        String::new()
    };
    match game.ending {
        Some(Ending::Win(player)) => {
            let winner =
                plain((player + 1).to_string(), text![name(player)].to_string(), "game-winner");
            text![winner, format!(" won on {flip} "), length, ".", unused]
        }
        Some(Ending::Tie) => {
            text![
                plain("tie".to_owned(), "A tie".to_owned(), "game-winner"),
                format!(" on {flip} "),
                length,
                ".",
                unused
            ]
        }
        None if game.played >= most_flips => {
            text![format!(
                "No result in {}, the most that the table holds.",
                counted(game.played as u64, flip)
            )]
        }
        None if game.played == 0 => text![format!("Ready for the first {flip}.")],
        None => {
            let latest: Vec<&str> =
                game.lanes.iter().map(|lane| race.source.name(lane[game.played - 1])).collect();
            let tie = match race.ties {
                _ if game.ties.last() != Some(&game.played) => "",
                Ties::Restart => " A tie, so everyone starts over.",
                Ties::Draw | Ties::Continue => " A tie, so play goes on.",
            };
            text![format!(
                "{} {}: {}.{tie}",
                capitalised(flip),
                grouped(game.played),
                latest.join(", ")
            )]
        }
    }
}

/// `Red 4 · Blue 9`, once there is a score.
pub fn score_line(race: &Race, score: &Tally, name: &dyn Fn(usize) -> Span) -> Text {
    let mut line = Text::default();
    for player in (0..race.players()).filter(|_| score.games() > 0) {
        let joint = if player > 0 { " · " } else { "" };
        line.push(text![joint, name(player), "\u{A0}", grouped(score.count(player))]);
    }
    match score.count(race.outcome(Ending::Tie)) {
        0 => line,
        ties => text![line, " · ", counted(ties, "tie")],
    }
}

/// How far a player is from home, as in `TH to go`.
pub fn needs(race: &Race, game: &Game, player: usize) -> Text {
    const MOST_SHOWN: usize = 10;
    let missing = &race.patterns[player][game.progress(race, player)..];
    match missing.len() {
        0 => text!["finished"],
        count if game.ending.is_some() => text![format!("{count} short")],
        count if count > MOST_SHOWN => text![format!("{count} to go")],
        _ => text![Span::pattern(missing, &race.source), " to go"],
    }
}

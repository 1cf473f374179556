//! The score of a series of games: in words, and as a line of chips won and lost.

use std::cmp::Ordering;

use super::chart::{Anchor, Drawing, Paint, Path, Scale, Units};
use super::document::{Colour, Span, Text, text};
use super::number::grouped;
use super::words::{GAME, Noun};
use crate::chance::Tally;

pub const CHIP: Noun = Noun::new("chip", "chips");

/// How one of two sides stands after these games, at even money.
pub fn standing(score: &Tally, visitor: usize) -> Text {
    let (yours, theirs) = (score.count(visitor), score.count(1 - visitor));
    let (games, gap) = (GAME.counted(score.games()), CHIP.counted(yours.abs_diff(theirs)));
    match yours.cmp(&theirs) {
        _ if score.games() == 0 => text!("A chip a game, at even money"),
        Ordering::Less => text!("You are {gap} down after {games}"),
        Ordering::Equal => text!("All square after {games}"),
        Ordering::Greater => text!("You are {gap} up after {games}"),
    }
}

/// `HT 4 · HH 9`, once there is a score. Ties are counted after the players.
pub fn score_line(players: usize, score: &Tally, name: &dyn Fn(usize) -> Span) -> Text {
    let wins = |player| {
        text!("{name}\u{A0}{wins}", name = name(player), wins = grouped(score.count(player)))
    };
    let ties = score.count(players);
    let ties = (ties > 0).then(|| Noun::new("tie", "ties").counted(ties));
    let players = (0..players).filter(|_| score.games() > 0);
    Text::joined(players.map(wins).chain([ties.into()]), " · ")
}

/// A bet on each of a series of games. Every side puts up a chip and the winner takes them all.
/// An outcome that is no side's returns the stakes.
#[derive(Clone, Debug, PartialEq)]
pub struct Chips {
    pub sides: usize,
    /// The sides that get a line, with their names.
    pub followed: Vec<(usize, String)>,
    pub tally: Tally,
    /// The outcomes of the latest of those games, oldest first.
    pub latest: Vec<u8>,
}

impl Chips {
    /// Fewer games make no line worth its room.
    const FEWEST_GAMES: usize = 10;

    pub fn has_line(&self) -> bool {
        self.latest.len() >= Self::FEWEST_GAMES && self.sides > 1
    }

    fn gain(&self, side: usize, outcome: usize) -> i64 {
        match outcome {
            _ if outcome == side => (self.sides as u64).cast_signed() - 1,
            _ if outcome < self.sides => -1,
            _ => 0,
        }
    }

    /// A side's chips before the first of the latest games, and after each.
    fn balances(&self, side: usize) -> Vec<i64> {
        let gains =
            (0..self.sides).map(|won| self.gain(side, won) * self.tally.count(won).cast_signed());
        let mut balances = vec![gains.sum()];
        for &outcome in self.latest.iter().rev() {
            balances.push(balances[balances.len() - 1] - self.gain(side, outcome.into()));
        }
        balances.reverse();
        balances
    }

    /// The lines, and what they show in words.
    pub fn draw(&self) -> (Drawing, String) {
        const SIZE: (f64, f64) = (340.0, 104.0);
        const LINE: f64 = 15.0;
        /// Bold letters are this much wider.
        const BOLD: f64 = 1.15;
        let lines: Vec<Vec<i64>> =
            self.followed.iter().map(|&(side, _)| self.balances(side)).collect();
        let ends: Vec<String> = (self.followed.iter().zip(&lines))
            .map(|((_, name), line)| format!("{name} {}", signed(line[line.len() - 1])))
            .collect();
        let (low, high) =
            lines.iter().flatten().fold((0, 0), |(low, high), &at| (at.min(low), at.max(high)));
        let scale = Scale::new(low as f64, high as f64, Units::Count);
        let (top, bottom) = (LINE / 2.0, (SIZE.1 - 1.5 * LINE).max(LINE * lines.len() as f64));
        let y = |chips: i64| bottom - scale.place(chips as f64) * (bottom - top);
        let left = LINE;
        let right = SIZE.0
            - ends.iter().map(|end| BOLD * Drawing::text_width(end)).fold(0.0, f64::max)
            - 8.0;

        let mut drawing = Drawing::new(SIZE.0 as u32, (bottom + 1.5 * LINE) as u32);
        drawing.path(Path::through(&[(left, y(0)), (right, y(0))]), Colour::Muted, Paint::Dashes);
        drawing.label((0.0, y(0)), "0", Colour::Muted, Anchor::Start);
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|&index| -lines[index][lines[index].len() - 1]);
        let mut highest_free = top;
        for (rank, index) in order.into_iter().enumerate() {
            let (line, colour) = (&lines[index], Colour::Player(self.followed[index].0));
            let step = (right - left) / (line.len() - 1).max(1) as f64;
            let point = |(game, &chips): (usize, &i64)| (left + step * game as f64, y(chips));
            let points: Vec<(f64, f64)> = line.iter().enumerate().map(point).collect();
            drawing.path(Path::through(&points), colour, Paint::ThickLine);
            // Each name stands beside the end of its line, as near as the other names allow.
            let lowest_free = bottom - LINE * (lines.len() - 1 - rank) as f64;
            let height = points[points.len() - 1].1.max(highest_free).min(lowest_free);
            drawing.bold_label((right + 6.0, height), &ends[index], colour, Anchor::Start);
            highest_free = height + LINE;
        }
        let games = GAME.counted(self.latest.len() as u64);
        let is_whole = self.latest.len() as u64 == self.tally.games();
        let title = format!("Chips over {}{games}", if is_whole { "" } else { "the last " });
        let caption = format!("{title}, staking 1 a game");
        drawing.label(
            (left.midpoint(right), bottom + LINE),
            &caption,
            Colour::Muted,
            Anchor::Middle,
        );
        (drawing, format!("{title}: {}", ends.join(", ")))
    }
}

fn signed(chips: i64) -> String {
    let sign = ["−", "", "+"][(chips.signum() + 1) as usize];
    format!("{sign}{}", grouped(chips.unsigned_abs()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chips(sides: usize, counted: &[u8], latest: &[u8]) -> Chips {
        let tally = counted.iter().map(|&outcome| usize::from(outcome)).collect();
        Chips { sides, followed: vec![(0, "HT".to_owned())], tally, latest: latest.to_vec() }
    }

    #[test]
    fn the_winner_takes_the_pot_and_a_tie_returns_it() {
        let games = [0, 1, 3, 2, 0];
        assert_eq!(chips(3, &games, &games).balances(0), [0, 2, 1, 1, 0, 2]);
    }

    #[test]
    fn the_line_ends_at_the_score_though_it_begins_later() {
        let forgetful = chips(2, &[1, 1, 1, 0], &[1, 0]);
        assert_eq!(forgetful.balances(0), [-2, -3, -2]);
        assert_eq!(forgetful.draw().1, "Chips over the last 2 games: HT −2");
    }
}

//! Positions that are set to be won: the levels, the daily puzzles and the runs of practice.

use serde::{Deserialize, Serialize};
use time::Date;

use crate::chance::Generator;
use crate::games::nim::{Hint, Level, Move, NimMatch, Outcome, Rules, Side, daily, puzzle};
use crate::pages::nim::link::{Assignment, links};
use crate::present::document::{Span, Text};
use crate::session::{Lifetime, Recent, Stored};

/// A game against perfect replies, on a level or for a day. A slip stops it until the move is
/// taken back, so it can only end in a win.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drill {
    heaps: Vec<u32>,
    moves: Vec<Move>,
    /// One for each move that the learner made, slips included.
    pub tries: Vec<Try>,
    /// Whether a hint was shown for the move to come.
    pub is_helped: bool,
    /// The games won on this level, this one included once it is over.
    pub wins: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Try {
    Unaided,
    Helped,
    Slip,
}

/// How far this device has come on the ladder and in the daily puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrillProgress {
    cleared: Vec<Level>,
    levels: Recent<Level, Drill>,
    /// The daily puzzles, by Julian day.
    days: Recent<i32, Drill>,
}

impl Stored for DrillProgress {
    const KEY: &'static str = "penney-arcade.nim-progress.v1";
    const LIFETIME: Lifetime = Lifetime::Device;
}

impl Assignment {
    pub fn rules(self) -> Rules {
        match self {
            Self::Level(level) => level.rules(),
            Self::Day(date) => daily::rules(date),
        }
    }

    pub fn learner(self) -> Side {
        match self {
            Self::Level(level) => level.learner(),
            Self::Day(_) => Side::First,
        }
    }
}

impl Drill {
    fn on(game: &NimMatch, wins: u32) -> Self {
        Self { heaps: game.start().heaps().to_vec(), wins, ..Self::default() }
    }

    /// `None` if what was stored is no game.
    pub fn game(&self, assignment: Assignment) -> Option<NimMatch> {
        let mut game = NimMatch::new(assignment.rules(), &self.heaps).ok()?;
        self.moves.iter().try_for_each(|&step| game.play(step)).ok()?;
        Some(game)
    }

    pub fn count(&self, kind: Try) -> u64 {
        self.tries.iter().filter(|&&made| made == kind).count() as u64
    }

    /// Whether this game has all of an earlier one's slips and hints, and then more moves.
    fn continues(&self, earlier: &Self) -> bool {
        match self.tries.strip_prefix(earlier.tries.as_slice()) {
            Some([next, ..]) => !earlier.is_helped || *next != Try::Unaided,
            _ => false,
        }
    }

    fn is_touched(&self) -> bool {
        !self.tries.is_empty() || self.is_helped
    }

    /// Whether winning this game is enough. The last win must come without a slip.
    pub fn clears(&self, level: Level) -> bool {
        self.wins >= level.wins_needed() && self.count(Try::Slip) == 0
    }
}

/// Whether the learner's last move gave the game away.
pub fn has_slipped(game: &NimMatch, assignment: Assignment) -> bool {
    game.to_move() != assignment.learner() && Hint::of(game).outcome == Outcome::Win
}

impl DrillProgress {
    pub fn is_cleared(&self, level: Level) -> bool {
        self.cleared.contains(&level)
    }

    pub fn first_uncleared(&self) -> Option<Level> {
        Level::ALL.into_iter().find(|&level| !self.is_cleared(level))
    }

    pub fn drill(&self, assignment: Assignment) -> Option<&Drill> {
        match assignment {
            Assignment::Level(level) => self.levels.get(&level),
            Assignment::Day(date) => self.days.get(&date.to_julian_day()),
        }
    }

    fn drill_mut(&mut self, assignment: Assignment) -> &mut Drill {
        match assignment {
            Assignment::Level(level) => self.levels.entry(level),
            Assignment::Day(date) => self.days.entry(date.to_julian_day()),
        }
    }

    pub fn game(&self, assignment: Assignment) -> Option<NimMatch> {
        self.drill(assignment)?.game(assignment)
    }

    pub(super) fn is_over(&self, assignment: Assignment) -> bool {
        self.game(assignment)
            .is_some_and(|game| game.ending().is_some() && !has_slipped(&game, assignment))
    }

    pub(super) fn is_under_way(&self, assignment: Assignment) -> bool {
        self.drill(assignment).is_some_and(Drill::is_touched) && !self.is_over(assignment)
    }

    pub(super) fn days_solved(&self) -> usize {
        self.days.iter().filter(|(_, drill)| drill.wins > 0).count()
    }

    /// What is worth carrying to another device: no level's game, and no day that was only seen.
    pub(super) fn packed(&self) -> Self {
        let mut packed = Self::default();
        packed.merge(self);
        packed
    }

    pub(super) fn forget_oldest_day(&mut self) -> bool {
        self.days.forget_oldest()
    }

    /// Takes in another device's progress. A day's game gives way only to the same game played on.
    pub(super) fn merge(&mut self, other: &Self) {
        for level in Level::ALL {
            if other.is_cleared(level) && !self.is_cleared(level) {
                self.cleared.push(level);
            }
            if let Some(&Drill { wins: wins @ 1.., .. }) = other.levels.get(&level)
                && let Some(own) = self.levels.entry_if_room(level)
            {
                own.wins = own.wins.max(wins);
            }
        }
        for (&day, drill) in other.days.iter().filter(|(_, drill)| drill.is_touched()) {
            let is_puzzle = Date::from_julian_day(day).is_ok_and(|date| {
                daily::puzzle(date).start().heaps() == drill.heaps
                    && drill.game(Assignment::Day(date)).is_some()
            });
            if is_puzzle
                && let Some(own) = self.days.entry_if_room(day)
                && (!own.is_touched() || own.wins == 0 && drill.continues(own))
            {
                own.clone_from(drill);
            }
        }
    }

    /// A fresh position on a level, or a day's one puzzle.
    pub(super) fn deal(&mut self, assignment: Assignment, generator: &mut Generator) {
        let drill = self.drill_mut(assignment);
        let game = match assignment {
            Assignment::Level(level) => level.deal(&drill.heaps, generator),
            Assignment::Day(date) => daily::puzzle(date),
        };
        *drill = Drill::on(&game, drill.wins);
    }

    pub(super) fn note_hint(&mut self, assignment: Assignment) {
        self.drill_mut(assignment).is_helped = true;
    }

    /// Takes note of a game that has just gained a move.
    pub(super) fn follow(&mut self, assignment: Assignment, game: &NimMatch) {
        let drill = self.drill_mut(assignment);
        drill.moves = game.moves().to_vec();
        if game.to_move() != assignment.learner() {
            let won_try = if drill.is_helped { Try::Helped } else { Try::Unaided };
            drill.tries.push(if has_slipped(game, assignment) { Try::Slip } else { won_try });
            drill.is_helped = false;
        }
        if game.ending().is_some_and(|ending| ending.winner == assignment.learner()) {
            drill.wins = drill.wins.saturating_add(1);
            if let Assignment::Level(level) = assignment
                && drill.clears(level)
                && !self.is_cleared(level)
            {
                self.cleared.push(level);
            }
        }
    }

    pub(super) fn take_back_slip(&mut self, assignment: Assignment) {
        if self.game(assignment).is_some_and(|game| has_slipped(&game, assignment)) {
            self.drill_mut(assignment).moves.pop();
        }
    }
}

/// A run of positions in which to find the winning move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Practice {
    seed: u64,
    level: u32,
    pub streak: u32,
    /// Whether this position was hinted or played, so that solving it adds nothing to the streak.
    pub is_helped: bool,
    pub attempt: Option<PracticeAnswer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PracticeAnswer {
    pub tried: Move,
    /// The move that was tried, if it wins, and otherwise one that does.
    pub winning: Move,
}

impl PracticeAnswer {
    pub fn is_right(self) -> bool {
        self.tried == self.winning
    }
}

impl Practice {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn position(self, rules: &Rules) -> NimMatch {
        puzzle(rules, self.seed, self.level)
    }

    /// A puzzle is not in the page's address, so this is the way to keep, share or play it.
    pub fn link(self, rules: &Rules) -> Text {
        let link = links::game(self.position(rules).position().heaps(), rules);
        Span::Link { label: "Play this position".to_owned(), link }.into()
    }

    pub fn answer(&mut self, rules: &Rules, tried: Move) {
        let moves = Hint::of(&self.position(rules)).winning_moves;
        let winning = moves.iter().find(|&&step| step == tried).or(moves.first());
        let attempt = PracticeAnswer { tried, winning: winning.copied().unwrap_or(tried) };
        if !attempt.is_right() {
            self.streak = 0;
        } else if !self.is_helped {
            self.streak += 1;
        }
        self.attempt = Some(attempt);
    }

    /// A harder position after a right answer, and a new run after a wrong one.
    pub fn next(self) -> Self {
        if self.attempt.is_some_and(PracticeAnswer::is_right) {
            Self { level: self.level + 1, streak: self.streak, ..Self::new(self.seed) }
        } else {
            Self::new(self.seed.wrapping_add(1))
        }
    }
}

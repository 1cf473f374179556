//! What is on the table in each mode, whose turn it is, and how a move is picked and made.

use rand::Rng;

use super::drill::has_slipped;
use super::{Action, NimSession, last_own_move};
use crate::chance::Generator;
use crate::games::nim::{Move, NimMatch, Side, Skill, daily, puzzle};
use crate::link::Settings;
use crate::link::values::{Switch, normalise, read_whole};
use crate::pages::nim::link::{Assignment, First, Mode, NimSettings, Opponent};

impl NimSession {
    /// The link's settings, or for a level or a day those of the game that it sets.
    pub fn in_force(&self, linked: NimSettings) -> NimSettings {
        if matches!(linked.mode, Mode::Play | Mode::Practice) {
            return linked;
        }
        let set = linked.assignment;
        let goes_second = set.is_some_and(|set| set.learner() == Side::Second);
        NimSettings {
            rules: set.map(Assignment::rules).unwrap_or_default(),
            game: set.and_then(|set| self.progress.game(set)),
            throw: None,
            opponent: Opponent::Perfect,
            first: if goes_second { First::Opponent } else { First::You },
            ..linked
        }
    }

    /// The game on the table: a puzzle, a moment under review, or the game in force.
    pub fn game(&self, settings: &NimSettings) -> Option<NimMatch> {
        if settings.mode == Mode::Practice {
            return Some(self.practice(settings).position(&settings.rules));
        }
        Some(settings.game.as_ref()?.rewound(self.review.unwrap_or(usize::MAX)))
    }

    /// Whether someone at this screen may pick a move now.
    pub fn can_move(&self, settings: &NimSettings) -> bool {
        if settings.mode == Mode::Practice {
            return self.practice(settings).attempt.is_none();
        }
        let side = self.side_to_move(settings);
        side.is_some() && side != settings.computer() && !self.has_moved(settings)
    }

    /// Whether a game against the computer has ended otherwise than the record has it.
    pub fn was_retried(&self, settings: &NimSettings) -> bool {
        settings.computer().is_some() && self.scores.was_retried(self.game, settings)
    }

    pub fn is_computers_turn(&self, settings: &NimSettings) -> bool {
        let side = self.side_to_move(settings);
        let set = settings.game.as_ref().zip(settings.assignment);
        side.is_some()
            && side == settings.computer()
            && !self.is_unsettled
            && !set.is_some_and(|(game, set)| has_slipped(game, set))
    }

    fn side_to_move(&self, settings: &NimSettings) -> Option<Side> {
        let game = settings.game.as_ref()?;
        (settings.mode != Mode::Practice && self.review.is_none() && game.ending().is_none())
            .then(|| game.to_move())
    }

    pub fn can_undo(&self, settings: Option<&NimSettings>) -> bool {
        settings.and_then(|settings| self.undoable_move(settings)).is_some()
            || !self.put_aside.is_empty()
    }

    /// By link, only the move just made can be taken back.
    pub(super) fn undoable_move(&self, settings: &NimSettings) -> Option<usize> {
        let earliest = self.put_aside.last().map_or(0, |game| game.shared_moves);
        let may_undo = settings.opponent != Opponent::Link || self.has_moved(settings);
        last_own_move(settings).filter(|&index| may_undo && index >= earliest)
    }

    /// The settings that an action leads to, if it changes them.
    pub(super) fn advance(
        &mut self,
        action: Action,
        settings: &NimSettings,
        generator: &mut Generator,
    ) -> Option<NimSettings> {
        let game = self.game(settings)?;
        let can_move = self.can_move(settings);
        match action {
            Action::Touch(step) if can_move && self.pick == Some(step) => {
                return self.play(step, game, settings);
            }
            Action::Confirm if can_move => match self.pick {
                Some(step) => return self.play(step, game, settings),
                None => self.choose(nudged(&game, None, Nudge::Fewest)),
            },
            Action::Touch(step) if can_move => self.choose(nearest(&game, step)),
            Action::Nudge(nudge) if can_move => self.choose(nudged(&game, self.pick, nudge)),
            Action::Unpick if can_move => self.choose(None),
            Action::Type(text) if can_move => {
                let amount = read_whole(&normalise(&text), 0..=u32::MAX.into()).unwrap_or(0);
                self.pick.as_mut()?.amount = amount as u32;
                self.typed = Some(text);
            }
            Action::PreviewReply(step) if self.is_computers_turn(settings) => {
                self.choose(Some(step));
            }
            Action::Reply(step) if self.is_computers_turn(settings) => {
                return self.play(step, game, settings);
            }
            Action::Hint if can_move && settings.allows_hints() => {
                self.note_hint(settings);
                self.hints_asked += 1;
            }
            Action::Challenge if settings.opponent != Opponent::Link => {
                self.is_challenging = !self.is_challenging;
            }
            Action::Peek if can_move => self.note_hint(settings),
            Action::TakeTurn => self.take_turn(settings),
            Action::ToggleHints => {
                let hints = if settings.hints == Switch::On { Switch::Off } else { Switch::On };
                return Some(NimSettings { hints, ..settings.clone() });
            }
            Action::Review(index) => {
                self.clear_table();
                self.review = index;
            }
            Action::NextPuzzle if settings.mode == Mode::Practice && !can_move => {
                *self.practice_mut(settings) = self.practice(settings).next();
            }
            // By link, it would rewrite the other player's moves.
            Action::PlayOn(index) if settings.opponent != Opponent::Link => {
                self.clear_table();
                let game = settings.game.as_ref().map(|game| game.rewound(index));
                return Some(NimSettings { game, ..settings.clone() });
            }
            Action::Rematch => return Some(settings.restarted()),
            Action::Against(skill) => {
                return Some(NimSettings { opponent: skill.into(), ..settings.restarted() });
            }
            // By link, the sides are a matter of who moves next.
            Action::SwapSides if settings.opponent == Opponent::Link => {
                return Some(settings.restarted());
            }
            Action::SwapSides => {
                let first = if settings.first == First::You { First::Opponent } else { First::You };
                return Some(NimSettings { first, ..settings.restarted() });
            }
            Action::NewHeaps if settings.throw.is_some() => {
                let purse = settings.purse_by_link(true);
                return Some(NimSettings { purse, ..settings.unplayed() });
            }
            Action::NewHeaps => {
                return Some(NimSettings { game: deal(settings, generator), ..settings.clone() });
            }
            _ => {}
        }
        None
    }

    /// A move that follows a hint is not counted as found unaided.
    pub(super) fn note_hint(&mut self, settings: &NimSettings) {
        if let Some(assignment) = settings.assignment {
            self.progress.note_hint(assignment);
        } else if settings.mode == Mode::Practice {
            self.practice_mut(settings).is_helped = true;
        }
    }

    pub(super) fn choose(&mut self, pick: Option<Move>) {
        (self.pick, self.typed) = (pick, None);
    }

    pub(super) fn clear_table(&mut self) {
        self.choose(None);
        (self.review, self.hints_asked, self.is_challenging) = (None, 0, false);
        self.arrival = None;
    }

    fn play(
        &mut self,
        step: Move,
        mut game: NimMatch,
        settings: &NimSettings,
    ) -> Option<NimSettings> {
        game.play(step).ok()?;
        self.clear_table();
        if let Some(assignment) = settings.assignment {
            self.progress.follow(assignment, &game);
            if let (Assignment::Day(date), Some(today)) = (assignment, self.today)
                && self.progress.is_over(assignment)
            {
                self.diary.keep(date, today);
            }
            return None;
        }
        if settings.mode == Mode::Practice {
            let practice = self.practice_mut(settings);
            practice.answer(&settings.rules, step);
            self.scores.record.best_streak = practice.streak.max(self.scores.record.best_streak);
            return None;
        }
        Some(NimSettings { game: Some(game), ..settings.clone() })
    }
}

/// The computer's move. In a daily puzzle, the same moves get everyone the same replies.
pub fn reply(settings: &NimSettings, rng: &mut Generator) -> Option<Move> {
    let game = settings.game.as_ref()?;
    match settings.assignment {
        None => settings.opponent.skill()?.choose(game, rng),
        Some(Assignment::Level(level)) => level.reply(game, rng),
        Some(Assignment::Day(date)) => daily::reply(date, game),
    }
}

/// A few heaps that the computer loses against best play, whichever side it has.
fn deal(settings: &NimSettings, generator: &mut Generator) -> Option<NimMatch> {
    const LEVEL: u32 = 5;
    let mut game = puzzle(&settings.rules, generator.next_u64(), LEVEL);
    if settings.computer() == Some(Side::First) {
        game.play(Skill::Perfect.choose(&game, generator)?).ok()?;
    }
    NimMatch::new(settings.rules.clone(), game.position().heaps()).ok()
}

/// A small change to the move being chosen, as an arrow key or a stepper makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    More,
    Fewer,
    Most,
    Fewest,
    NextHeap,
    PreviousHeap,
}

/// The legal move from the same heap that takes the most without taking more, or else the least.
fn nearest(game: &NimMatch, wish: Move) -> Option<Move> {
    ranked(game, wish.heap, game.allowed(wish.heap).at_most(wish.amount).count().saturating_sub(1))
}

/// Where a nudge leads. With nothing picked yet, it leads to the first heap that has a move.
fn nudged(game: &NimMatch, pick: Option<Move>, nudge: Nudge) -> Option<Move> {
    let count = game.position().heaps().len();
    let least = |heap: usize| ranked(game, heap % count, 0);
    let Some(Move { heap, amount }) = pick else {
        return (0..count).find_map(least);
    };
    match nudge {
        Nudge::More => ranked(game, heap, game.allowed(heap).at_most(amount).count()),
        Nudge::Fewer => nearest(game, Move { heap, amount: amount.saturating_sub(1) }),
        Nudge::Most => ranked(game, heap, u32::MAX),
        Nudge::Fewest => least(heap),
        Nudge::NextHeap => (heap + 1..=heap + count).find_map(least),
        Nudge::PreviousHeap => (heap..heap + count).rev().find_map(least),
    }
}

/// The move of this rank among a heap's moves, or its last.
fn ranked(game: &NimMatch, heap: usize, rank: u32) -> Option<Move> {
    let allowed = game.allowed(heap);
    Some(Move { heap, amount: allowed.ranked(rank).or(allowed.largest())? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::nim::Rules;
    use crate::pages::nim::link::rules::read_take;

    #[test]
    fn nudges_keep_to_legal_moves() {
        let rules = Rules { take: read_take("2,5,9").unwrap(), ..Rules::default() };
        let game = NimMatch::new(rules, &[1u32, 7, 0, 20]).unwrap();
        let mut pick = None;
        for (nudge, heap, amount) in [
            (Nudge::More, 1, 2),
            (Nudge::More, 1, 5),
            (Nudge::More, 1, 5),
            (Nudge::NextHeap, 3, 2),
            (Nudge::Most, 3, 9),
            (Nudge::Fewer, 3, 5),
            (Nudge::Fewest, 3, 2),
            (Nudge::Fewer, 3, 2),
            (Nudge::NextHeap, 1, 2),
            (Nudge::PreviousHeap, 3, 2),
        ] {
            pick = nudged(&game, pick, nudge);
            assert_eq!(pick, Some(Move { heap, amount }));
        }
        assert_eq!(nearest(&game, Move { heap: 0, amount: 1 }), None);
    }
}

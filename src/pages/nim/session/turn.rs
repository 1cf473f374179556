//! The actions that are taken at the table.

use rand::Rng;

use super::{Action, NimSession};
use crate::chance::Generator;
use crate::games::nim::{Game, Move, Side, Skill, puzzle};
use crate::link::Settings;
use crate::link::values::{Switch, normalise, read_whole};
use crate::pages::nim::explain::pick::{Nudge, nearest, nudged};
use crate::pages::nim::link::{First, Mode, NimSettings, Opponent};

impl NimSession {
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

    fn play(&mut self, step: Move, mut game: Game, settings: &NimSettings) -> Option<NimSettings> {
        game.play(step).ok()?;
        self.clear_table();
        if let Some(assignment) = settings.assignment {
            self.progress.follow(assignment, &game);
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

/// A few heaps that the computer loses against best play, whichever side it has.
fn deal(settings: &NimSettings, generator: &mut Generator) -> Option<Game> {
    const LEVEL: u32 = 5;
    let mut game = puzzle(&settings.rules, generator.next_u64(), LEVEL);
    if settings.computer() == Some(Side::First) {
        game.play(Skill::Perfect.choose(&game, generator)?).ok()?;
    }
    Game::new(settings.rules.clone(), game.position().heaps()).ok()
}

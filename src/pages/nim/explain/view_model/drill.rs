//! A level of the ladder, or the puzzle of a day.

use time::Date;

use super::{Builder, Phase, ToSend, button};
use crate::games::nim::{Hint, Level};
use crate::link::values::name_day;
use crate::pages::nim::explain::lesson::Lesson;
use crate::pages::nim::explain::words::{describe_ending, taking};
use crate::pages::nim::link::{Assignment, Mode, links};
use crate::pages::nim::session::{Action, Drill, Try, has_slipped};
use crate::present::document::{Span, Text, text};
use crate::present::words::Noun;

impl Builder<'_> {
    pub(super) fn drill(&mut self, assignment: Assignment) {
        let Some(drill) = self.session.progress.drill(assignment) else { return };
        match assignment {
            Assignment::Level(level) => self.introduce(level, drill),
            Assignment::Day(date) => self.model.tally = name_day(date),
        }
        match (assignment, self.game.ending()) {
            _ if has_slipped(&self.game, assignment) => self.punish(),
            (_, None) => self.turn(),
            (Assignment::Level(level), Some(_)) => self.win_level(level, drill),
            (Assignment::Day(date), Some(_)) => self.win_day(date, drill),
        }
        if let (Assignment::Day(date), Some(today)) = (assignment, self.session.today)
            && date != today
        {
            let open = Action::Open(Assignment::Day(today));
            self.model.extras.push(button("Go to today’s puzzle", open));
        }
    }

    fn introduce(&mut self, level: Level, drill: &Drill) {
        let Lesson { title, task, .. } = Lesson::of(level);
        self.model.task = text!("{title} {task}", title = Span::strong(&format!("{title}.")));
        self.model.tally = if self.session.progress.is_cleared(level) {
            "Cleared ✓".to_owned()
        } else {
            format!("{} of {} won", drill.wins.min(level.wins_needed() - 1), level.wins_needed())
        };
        if matches!(level, Level::Groups | Level::SeveralGroups) {
            self.marks.draw(
                &self.game,
                self.solved.get_or_init(|| Hint::of(&self.game)),
                Some(level),
            );
        }
    }

    fn punish(&mut self) {
        "That move loses".clone_into(&mut self.model.title);
        self.model.phase = Phase::Slip;
        let solved = self.solved.get_or_init(|| Hint::of(&self.game));
        self.marks.preview = solved.advice();
        let state = Span::strong(&self.marks.draw(&self.game, solved, self.settings.level()).state);
        self.model.story = match self.marks.preview {
            Some(reply) if self.game.after(reply).is_ok_and(|next| next.ending().is_some()) => {
                text!("The computer would take {reply}, and win.", reply = taking(reply))
            }
            Some(reply) => text!(
                "The computer would take {reply}. Then {state}, and you could not win.",
                reply = taking(reply),
                state
            ),
            None => self.game.ending().map(|ending| describe_ending(ending, self.settings)).into(),
        };
        self.model.choices = vec![button("Try again", Action::TakeBackSlip)];
    }

    fn win_level(&mut self, level: Level, drill: &Drill) {
        if !drill.clears(level) || !self.session.progress.is_cleared(level) {
            "You win".clone_into(&mut self.model.title);
            self.model.story = if drill.count(Try::Slip) == 0 {
                "No slips. Win one more, from fresh heaps, to clear this level.".into()
            } else {
                "You got there. Now win from fresh heaps without a slip.".into()
            };
            self.model.choices = vec![button("Next position", Action::NextPuzzle)];
            return;
        }
        let progress = &self.session.progress;
        let later =
            Level::ALL.into_iter().find(|&other| other > level && !progress.is_cleared(other));
        let next = level.next().filter(|_| later.is_some()).or(progress.first_uncleared());
        self.model.title = match next {
            None if level.next().is_none() => "You know how to win at Nim".to_owned(),
            _ if level == Level::AnyPosition => "You beat the perfect player".to_owned(),
            _ => format!("Level {} cleared", level.number()),
        };
        (self.model.phase, self.model.task) = (Phase::Triumph, Text::default());
        self.model.tally.clear();
        self.model.story = Lesson::of(level).moral.into();
        let onward = match next.or(level.next()) {
            Some(next) if Some(next) == level.next() => {
                button("Next level", Action::Open(Assignment::Level(next)))
            }
            Some(next) => button(
                &format!("Go to level {}", next.number()),
                Action::Open(Assignment::Level(next)),
            ),
            None => button("Try the daily puzzle", Action::Switch(Mode::Daily)),
        };
        let challenge = self.challenge().filter(|_| level >= Level::OneTwoThree);
        self.model.choices = [onward].into_iter().chain(challenge).collect();
        self.model.extras = vec![button("Play this level again", Action::NextPuzzle)];
    }

    fn win_day(&mut self, date: Date, drill: &Drill) {
        let slips = Noun::new("slip", "slips").spelled(drill.count(Try::Slip));
        let hints = Noun::new("hinted move", "hinted moves").spelled(drill.count(Try::Helped));
        let score = format!("with {slips} and {hints}");
        let square = |attempt: &Try| match attempt {
            Try::Unaided => '🟩',
            Try::Helped => '🟨',
            Try::Slip => '❌',
        };
        let squares: String = drill.tries.iter().map(square).collect();
        "Solved".clone_into(&mut self.model.title);
        self.model.phase = Phase::Triumph;
        self.model.story = format!("You beat the perfect player, {score}.").into();
        if let Some(today) = self.session.today {
            let diary = &self.session.diary;
            if let streak @ 1.. = diary.streak(today) {
                self.model.tally = format!("{} · streak {streak}", name_day(date));
            }
            if !diary.has_guessed(today) {
                let bet =
                    Span::Link { label: "today’s bet".to_owned(), link: "#/daily".to_owned() };
                self.model.story =
                    text!("You beat the perfect player, {score}. Now try {bet}.", bet);
            }
        }
        self.model.to_send = Some(ToSend::Result {
            words: format!("Daily Nim, {}\n{squares}\nSolved {score}", name_day(date)),
            link: links::daily(date),
        });
    }
}

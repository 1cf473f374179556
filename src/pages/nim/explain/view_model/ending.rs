//! The end of the game in the link: who won, where it turned, and what to do about it.

use super::{Builder, Button, Phase, button};
use crate::games::nim::{Ending, Level, Review, Side, Skill};
use crate::pages::nim::explain::hint::HintStage;
use crate::pages::nim::explain::lesson::Lesson;
use crate::pages::nim::explain::words::{
    Participant, describe_ending, name_heaps, name_skill, taking,
};
use crate::pages::nim::link::{Assignment, Opponent};
use crate::pages::nim::session::Action;
use crate::present::document::Text;

impl Builder<'_> {
    pub(super) fn end(&mut self, ending: Ending) {
        let (settings, winner) = (self.settings, Participant::on(ending.winner, self.settings));
        let was_played = !self.game.moves().is_empty();
        let review = (was_played && !self.hides_answers).then(|| Review::of(&self.game));
        let turning =
            review.as_ref().and_then(|review| review.mistakes(ending.winner.other()).next_back());
        self.model.title = format!("{} {}", winner.subject(), winner.agreeing("win", "wins"));
        let is_won_here = self.session.seat(settings).is_none_or(|seat| seat == ending.winner);
        if winner != Participant::Computer && was_played && is_won_here {
            self.model.phase = Phase::Triumph;
        }
        let account = review.as_ref().map(|review| self.account(review, ending.winner, turning));
        let send = |_| format!("Send this last link, so that {} sees it.", self.mover().name());
        let reminder = self.model.to_send.as_ref().map(send);
        self.model.story = Text::sentences([self.result(ending), account.into(), reminder.into()]);
        self.keep_named_answers();

        // A link cannot tell that its roll has paid already.
        let may_replay = settings.opponent != Opponent::Link || !settings.has_stake();
        let may_swap = may_replay && settings.opponent != Opponent::Human;
        let first_slip = review.as_ref().and_then(|review| self.first_slip(review));
        let mut others: Vec<Button> = [
            Some(self.new_heaps()),
            may_replay.then(|| button("Rematch", Action::Rematch)),
            self.challenge().filter(|_| was_played),
            may_swap.then(|| button("Swap sides", Action::SwapSides)),
            was_played.then(|| button("Review", Action::Review(Some(first_slip.unwrap_or(0))))),
        ]
        .into_iter()
        .flatten()
        .collect();
        let mut choices = match settings.opponent.skill().filter(|_| was_played) {
            Some(skill) if winner == Participant::You => self.after_win(skill),
            Some(_) if self.hides_answers => {
                vec![button("Show why", Action::Reveal), button("Rematch", Action::Rematch)]
            }
            Some(skill) => self.after_loss(skill, turning),
            _ => others[..others.len().min(2)].to_vec(),
        };
        if settings.throw.is_some() || choices.len() < 2 {
            choices.retain(|choice| choice.action != Some(Action::NewHeaps));
            choices
                .insert(if settings.throw.is_some() { 0 } else { choices.len() }, self.new_heaps());
        }
        others.retain(|other| choices.iter().all(|choice| choice.action != other.action));
        (self.model.choices, self.model.extras) = (choices, others);
    }

    /// The first move with which a person threw away a win.
    fn first_slip(&self, review: &Review) -> Option<usize> {
        [Side::First, Side::Second]
            .into_iter()
            .filter(|&side| Some(side) != self.settings.computer())
            .filter_map(|side| review.mistakes(side).next())
            .min()
    }

    fn result(&self, ending: Ending) -> Text {
        let is_yours = self.model.phase == Phase::Triumph
            && Participant::on(ending.winner, self.settings) == Participant::You;
        let beaten = self.settings.opponent.skill().filter(|_| is_yours).map(|skill| {
            format!(
                "You beat the {} player from {}.",
                name_skill(skill),
                name_heaps(self.game.start())
            )
        });
        // A plain win over the computer needs no account of who took the last counter.
        let how = (beaten.is_none() || ending.stranded > 0)
            .then(|| describe_ending(ending, self.settings));
        let retry = self
            .session
            .was_retried(self.settings)
            .then_some("That was a second try, and your record counts only a game’s first result.");
        Text::sentences([beaten.into(), how.into(), retry.into()])
    }

    /// A link with hints on has its named answers even when there is nothing left to hint at.
    fn keep_named_answers(&mut self) {
        if self.settings.shows_hints() {
            self.model.standing =
                Text::sentences([self.model.standing.clone(), self.hint(HintStage::Move)]);
        }
    }

    pub(super) fn new_heaps(&self) -> Button {
        button(
            if self.settings.throw.is_some() { "Roll again" } else { "New heaps" },
            Action::NewHeaps,
        )
    }

    /// Whether the start was lost, and the last move that gave the game away.
    fn account(&self, review: &Review, winner: Side, turning: Option<usize>) -> Text {
        let player = |side| Participant::on(side, self.settings);
        let start = match player(review.lost_from_start) {
            Participant::Computer => None,
            loser => {
                Some(format!("Against perfect play, this start is lost for {}.", loser.name()))
            }
        };
        let turn = match turning {
            Some(index) => Some(format!(
                "{} game turned on move {}, when {} took {} with {} on the table.",
                if start.is_some() && review.lost_from_start == winner { "But the" } else { "The" },
                index + 1,
                player(winner.other()).name(),
                taking(self.game.moves()[index]),
                name_heaps(self.game.rewound(index).position()),
            )),
            None => (player(winner) == Participant::You
                && !self.session.was_retried(self.settings))
            .then(|| "Every move of yours was a winning one.".to_owned()),
        };
        Text::sentences([start.into(), turn.into()])
    }

    fn after_win(&self, skill: Skill) -> Vec<Button> {
        let harder = skill.harder().map(|skill| against("Try", skill));
        harder.into_iter().chain(self.challenge()).collect()
    }

    fn after_loss(&self, skill: Skill, turning: Option<usize>) -> Vec<Button> {
        let again = match turning {
            Some(index) => button("Try that position again", Action::PlayOn(index)),
            None if self.settings.computer() == Some(Side::First) => {
                button("Go first instead", Action::SwapSides)
            }
            None => button("Let the computer start", Action::SwapSides),
        };
        let lesson = Level::teaching(&self.game.rewound(turning.unwrap_or(0))).map(|level| {
            let label = format!("Learn: {}", Lesson::of(level).title);
            button(&label, Action::Open(Assignment::Level(level)))
        });
        let easier = skill.easier().map(|skill| against("Play", skill));
        [Some(again), lesson, easier].into_iter().flatten().collect()
    }
}

fn against(verb: &str, skill: Skill) -> Button {
    button(&format!("{verb} the {} opponent", name_skill(skill)), Action::Against(skill))
}

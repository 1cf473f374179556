//! What a press of a button plays, and what the computer plays back.

use std::mem;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::choice::distinct;
use super::{Bout, Role, Table};
use crate::chance::{Generator, generator};
use crate::engine::Random;
use crate::exact::{Budget, approximate};
use crate::lang::datum::Datum;
use crate::lang::machine::{Ending, Places, Tabletop};
use crate::lang::solve::{Follower, Stake};
use crate::link::values::Opponent;
use crate::pages::rules::moves::{LONGEST_MOVES, written_length};
use crate::pages::rules::solved::solved;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Press {
    Throw,
    /// The option at this place.
    Choose(u64),
    Finish,
    Hundred,
}

/// A press on a game as it stands, with the seed of its throws.
pub type Pressed = (Bout, Press, u64);

/// What has been played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Playout {
    /// All the moves of the game on the table, or `None` if other games were played.
    pub moves: Option<Vec<Places>>,
    /// Each game that it ended.
    pub results: Vec<GameResult>,
    /// Whether it stopped because the link is full.
    pub is_cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GameResult {
    /// By a player from 1, or by nobody. A lone player loses to player 2.
    Won(usize),
    Held(bool),
    Worth(f64),
    /// It failed a `given`, met a fault or did not end.
    Uncounted,
}

pub fn press((bout, press, seed): &Pressed) -> Playout {
    let generator = &mut generator(*seed, 0);
    match Table::of(bout) {
        Some(table) if *press == Press::Hundred => table.play_hundred(generator),
        Some(mut table) => table.press(*press, generator),
        None => Playout::default(),
    }
}

pub fn try_press((bout, press, seed): &Pressed, budget: &mut Budget) -> Option<Playout> {
    let mut table = Table::within(bout, budget).filter(|_| *press != Press::Hundred)?;
    let playout = table.press(*press, &mut generator(*seed, 0));
    (!table.is_spent()).then_some(playout)
}

/// The computer's turn. Where best play is not known, it chooses at random.
pub fn reply((bout, seed): &(Bout, u64)) -> Playout {
    let Some(mut table) = Table::of(bout) else { return Playout::default() };
    let solved = solved(&bout.setup).ok();
    let generator = &mut generator(*seed, 0);
    let care = match bout.play.opponent {
        Opponent::Easy => 0.25,
        Opponent::Medium => 0.7,
        _ => 1.0,
    };
    let mut follower = solved
        .as_ref()
        .and_then(|solved| Some(Follower::new(&solved.rules, solved.followed(&bout.setup)?)));
    let mut deeds_made = 0;
    table.play_while(|table| {
        let (tabletop, scene) = (table.tabletop(), table.scene());
        if table.role(scene.actor) != Role::Computer {
            return None;
        }
        for deed in &scene.deeds[deeds_made..] {
            follower = follower.take().and_then(|mut it| it.follow(tabletop, deed).map(|()| it));
        }
        deeds_made = scene.deeds.len();
        let best = || {
            let options = distinct(scene.options()?);
            Some(vec![*options.get(follower.as_ref()?.best_options()?.first()?)?])
        };
        let chosen = if generator.random_bool(care) { best() } else { None };
        Some(chosen.unwrap_or_else(|| tabletop.draw(scene, generator)))
    })
}

impl Table<'_> {
    /// A player's throws follow their choice or their first throw at once. A game with no choices
    /// is watched one throw at a time.
    fn press(&mut self, press: Press, generator: &mut Generator) -> Playout {
        let (actor, mut is_first) = (self.scene().actor, true);
        self.play_while(|table| {
            let scene = table.scene();
            let is_choice = scene.options().is_some();
            let goes_on = match (press, mem::take(&mut is_first)) {
                _ if table.role(scene.actor) != Role::Visitor => false,
                (Press::Choose(place), true) => return is_choice.then(|| vec![place]),
                (Press::Finish, _) | (_, true) => true,
                _ => table.rules.has_choices && (scene.actor == actor || scene.actor.is_none()),
            };
            (goes_on && !is_choice).then(|| table.tabletop().draw(scene, generator))
        })
    }

    /// Makes the moves that `next` gives, for as long as the link has room for them.
    fn play_while(&mut self, mut next: impl FnMut(&Self) -> Option<Places>) -> Playout {
        let mut length: usize = self.game.moves().iter().map(written_length).sum();
        let (was_over, mut is_cut) = (self.game.is_over(), false);
        while !self.game.is_over()
            && let Some(places) = next(self)
        {
            length += written_length(&places);
            is_cut = length > LONGEST_MOVES;
            if is_cut || self.game.play(places).is_err() {
                break;
            }
        }
        let results = (self.game.is_over() && !was_over).then(|| self.result());
        Playout {
            moves: Some(self.game.moves().to_vec()),
            results: Vec::from_iter(results),
            is_cut,
        }
    }

    /// Fewer, if they take long.
    fn play_hundred(mut self, generator: &mut Generator) -> Playout {
        const MOST_MOVES: usize = 100_000;
        let (mut results, mut work) = (Vec::new(), 0);
        while results.len() < 100 && work < Tabletop::MOST_WORK.0 / 2 {
            self.game.restart();
            self.game.play_on(MOST_MOVES, generator);
            work += self.scene().work.0;
            results.push(self.result());
        }
        Playout { results, ..Playout::default() }
    }

    fn result(&self) -> GameResult {
        let Some(Ending::Over(finish)) = self.scene().ending() else {
            return GameResult::Uncounted;
        };
        match Stake::of(&self.rules) {
            Stake::Win => GameResult::Won(finish.winner),
            Stake::Question(question) => match finish.answers[question] {
                Datum::Truth(holds) => GameResult::Held(holds),
                _ => GameResult::Worth(approximate(&finish.worth(question))),
            },
        }
    }
}

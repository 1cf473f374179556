//! The names that lie on the board, and what each of them holds.

use serde::{Deserialize, Serialize};

use super::choice::Row;
use super::names::{goal, is_changed_in_place, is_chosen_among, is_fixed};
use super::things::{Look, Thing, gaps, label, row};
use super::{Role, Table};
use crate::lang::machine::Deed;
use crate::lang::program::Event;
use crate::lang::rules::NamedSlot;
use crate::lang::script::{Expr, Slot};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub called: String,
    /// The name in the rules, if the board calls the player something else.
    pub alias: Option<String>,
    pub is_to_move: bool,
    pub holdings: Vec<Holding>,
}

/// A name, and what it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holding {
    pub name: String,
    pub held: Held,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Held {
    /// With how many hundredths of the way to a goal it is, if it has one.
    Figure(String, Option<u8>),
    Row {
        things: Vec<Thing>,
        /// The side of the square that it fills, if it is a board of squares.
        side: Option<usize>,
        /// The [spot](Row::spots) of each thing but a gap, if the choice is made here.
        spots: Option<Vec<Option<usize>>>,
    },
}

impl Table<'_> {
    pub(super) fn is_just_thrown(&self, holding: &Holding, fallen: &[Thing]) -> bool {
        let slot = self
            .scene()
            .deeds
            .last()
            .and_then(|deed| self.tabletop().pause(deed.pause).event.slot());
        let is_its_own = slot.is_some_and(|slot| {
            self.tabletop().program.names[slot.0].replace('_', " ") == holding.name
        });
        is_its_own
            && matches!(&holding.held, Held::Row { things, .. } if things.len() == fallen.len())
    }

    /// Each name that a player has, and any other that changes and may still matter.
    pub(super) fn names_on_show(&self) -> impl Iterator<Item = &NamedSlot> {
        let (scene, program) = (self.scene(), &self.tabletop().program);
        let pause = self.tabletop().pause(scene.pause);
        let asked: Vec<Slot> = program.questions.iter().flat_map(Expr::reads).collect();
        // A list that is only there to be chosen from is shown by the choice.
        let is_just_options = move |slot: Slot| {
            let is_loaded = |options: &Expr| *options == Expr::load(slot, options.span);
            matches!(&pause.event, Event::Choose { options, .. } if is_loaded(options))
                && !pause.live_after.contains(&slot)
        };
        // The trail has that.
        let last_choice = scene.deeds.last().filter(|deed| self.tabletop().is_choice(deed));
        let is_just_chosen = move |slot: Slot| {
            let value = scene.slots[slot.0].as_ref();
            last_choice
                .is_some_and(|deed| self.tabletop().pause(deed.pause).event.slot() == Some(slot))
                && value.is_some_and(|value| value.as_list().is_none())
        };
        let matters = move |slot: Slot| {
            pause.live.contains(&slot) || self.game.is_over() && asked.contains(&slot)
        };
        self.tabletop().names.iter().filter(move |&&NamedSlot { slot, seat, .. }| {
            let is_news = !is_fixed(program, slot) || is_chosen_among(program, slot);
            seat.is_some()
                || matters(slot) && is_news && !is_just_options(slot) && !is_just_chosen(slot)
        })
    }

    pub(super) fn holdings(&self, row: Option<&Row>) -> (Vec<Seat>, Vec<Holding>) {
        /// More would push the buttons off a phone's screen.
        const MOST_NAMES: usize = 24;
        let mut names: Vec<&NamedSlot> = self.names_on_show().take(MOST_NAMES).collect();
        let is_chosen_on = |named: &&NamedSlot| row.is_some_and(|row| row.slot == named.slot);
        if !names.iter().any(is_chosen_on) {
            names.extend(self.tabletop().names.iter().find(is_chosen_on));
        }
        let row = row.filter(|_| self.role(self.scene().actor) == Role::Visitor);
        let is_alone = self.rules.seats() == 1;
        let held_by = |seat: Option<usize>| -> Vec<Holding> {
            let own = names.iter().filter(|named| named.seat.filter(|_| !is_alone) == seat);
            own.filter_map(|named| self.holding(named, row)).collect()
        };
        let seat = |(seat, name): (usize, &String)| Seat {
            called: self.called(seat).to_owned(),
            alias: (self.called(seat) != name).then(|| name.clone()),
            is_to_move: self.scene().actor == Some(seat) && !self.game.is_over(),
            holdings: held_by(Some(seat)),
        };
        let mut seats: Vec<Seat> = self.rules.players.iter().enumerate().map(seat).collect();
        if seats.iter().all(|seat| seat.holdings.is_empty() && seat.alias.is_none()) {
            seats.clear();
        }
        (seats, held_by(None))
    }

    fn holding(
        &self,
        &NamedSlot { slot, ref name, seat }: &NamedSlot,
        chosen_on: Option<&Row>,
    ) -> Option<Holding> {
        const HIGHEST_HEAP: i64 = 20;
        let (scene, program) = (self.scene(), &self.tabletop().program);
        let (name, value) = (name.replace('_', " "), scene.slots[slot.0].as_ref()?);
        let Some(list) = value.as_list() else {
            let goal = seat.and_then(|_| goal(program, slot, &scene.slots));
            let share = |(score, goal): (i64, i64)| {
                (100.0 * score as f64 / goal as f64).clamp(0.0, 100.0) as u8
            };
            return Some(Holding {
                name,
                held: Held::Figure(label(value), value.as_whole().zip(goal).map(share)),
            });
        };
        let is_board = is_changed_in_place(program, slot);
        let is_thrown_here =
            |deed: &&Deed| self.tabletop().pause(deed.pause).event.slot() == Some(slot);
        let has_pips =
            !is_board && scene.deeds.iter().find(is_thrown_here).is_some_and(|deed| deed.has_pips);
        let mut things = row(list, has_pips);
        let are_heaps =
            list.runs().iter().all(|(item, _)| matches!(item.as_whole(), Some(0..=HIGHEST_HEAP)));
        let is_laid_out = is_board && things.len() as u64 == list.size();
        if is_laid_out && are_heaps {
            for (thing, item) in things.iter_mut().zip(list.items()) {
                thing.look = Look::Heap(item.as_whole()? as u8);
            }
        }
        let side = (3..=6).find(|side| is_laid_out && !are_heaps && side * side == things.len());
        let mut spots: Option<Vec<_>> = chosen_on
            .filter(|row| row.slot == slot)
            .map(|row| row.spots.iter().copied().map(Some).collect());
        for gap in self.opening[slot.0].as_ref().map(|whole| gaps(whole, list)).unwrap_or_default()
        {
            things.insert(gap, Thing { look: Look::Gap, ..Thing::words(String::new()) });
            if let Some(spots) = &mut spots {
                spots.insert(gap, None);
            }
        }
        Some(Holding { name, held: Held::Row { things, side, spots } })
    }
}

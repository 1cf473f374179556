//! All that the table shows, drawn from the rules and the moves alone.

use serde::{Deserialize, Serialize};

use super::choice::{Choice, Row};
use super::names::{goal, is_changed_in_place, is_chosen_among, is_fixed};
use super::things::{Look, Thing, gaps, label, row};
use super::trail::Spell;
use super::{Bout, Role, Table};
use crate::exact::Budget;
use crate::lang::datum::Datum;
use crate::lang::machine::{Deed, Ending, Finish};
use crate::lang::program::Event;
use crate::lang::rules::NamedSlot;
use crate::lang::script::{Chance, Expr, Slot};
use crate::lang::solve::Stake;
use crate::link::values::Opponent;
use crate::pages::rules::asked::written;
use crate::pages::rules::moves::Play;
use crate::pages::rules::place::line_number;
use crate::present::number::grouped;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// Whose move it is, or how the game has ended.
    pub heading: String,
    pub remark: String,
    /// Each player, if they have anything of their own, or another name on the board.
    pub seats: Vec<Seat>,
    pub shared: Vec<Holding>,
    pub trail: [Spell; 2],
    pub prompt: Prompt,
    /// How many of the link's moves have been made.
    pub moves: usize,
    /// How many of them Undo would leave.
    pub undo: Option<usize>,
    pub company: Company,
    pub scoring: Scoring,
    /// The game as a friend is to open it, once there is something to send.
    pub to_send: Option<Play>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Company {
    /// There are no choices.
    #[default]
    Watching,
    Alone,
    Contest,
}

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

/// What the game waits for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prompt {
    Throw(Verb),
    Choose(Choice),
    Computer,
    Friend,
    #[default]
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb {
    Roll,
    Flip,
    Draw,
    Pick,
}

/// What a score of several games counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scoring {
    /// The wins of these players.
    Wins(Vec<String>),
    /// The answers to this question.
    Question(String),
}

impl Default for Scoring {
    fn default() -> Self {
        Self::Wins(Vec::new())
    }
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Roll => "roll",
            Self::Flip => "flip",
            Self::Draw => "draw",
            Self::Pick => "pick",
        }
    }
}

pub fn board(bout: &Bout) -> Board {
    Table::of(bout).map(|table| table.board()).unwrap_or_default()
}

pub fn try_board(bout: &Bout, budget: &mut Budget) -> Option<Board> {
    Table::within(bout, budget).map(|table| table.board())
}

impl Table<'_> {
    fn board(&self) -> Board {
        let (scene, rules) = (self.scene(), &self.rules);
        let (choice, row) = self.choice().unzip();
        let prompt = match (self.role(scene.actor), choice) {
            _ if self.game.is_over() => Prompt::Over,
            (Role::Computer, _) => Prompt::Computer,
            (Role::Friend, _) => Prompt::Friend,
            (Role::Visitor, Some(choice)) => Prompt::Choose(choice),
            (Role::Visitor, None) => Prompt::Throw(self.verb()),
        };
        let (seats, shared) = self.holdings(row.flatten().as_ref(), &prompt);
        let (heading, remark) = match (scene.ending(), scene.actor) {
            (Some(ending), _) => self.ending(ending),
            (None, Some(seat)) if rules.has_choices || rules.seats() > 1 => {
                (format!("{} move", self.whose(seat)), self.unused_moves())
            }
            (None, _) if rules.has_choices => ("Your move".to_owned(), self.unused_moves()),
            (None, _) => ("Watch a game".to_owned(), self.unused_moves()),
        };
        let company = match (rules.has_choices, self.is_contest()) {
            (false, _) => Company::Watching,
            (true, false) => Company::Alone,
            (true, true) => Company::Contest,
        };
        let scoring = match Stake::of(rules) {
            Stake::Question(question) => Scoring::Question(written(rules, question)),
            Stake::Win => {
                Scoring::Wins((0..rules.seats()).map(|seat| self.called(seat).to_owned()).collect())
            }
        };
        let (moves, play) = (self.game.moves(), &self.bout.play);
        let is_to_send = self.is_by_link() && matches!(prompt, Prompt::Friend | Prompt::Over);
        let to_send =
            is_to_send.then(|| Play { seat: 1 - play.seat, moves: moves.to_vec(), ..*play });
        let (moves, undo, mut trail) = (moves.len(), self.undo(), self.trail());
        // A handful that has just been thrown is not shown twice.
        trail[1]
            .falls
            .pop_if(|fall| shared.iter().any(|holding| self.is_just_thrown(holding, &fall.things)));
        Board {
            heading,
            remark,
            seats,
            shared,
            trail,
            prompt,
            moves,
            undo,
            company,
            scoring,
            to_send,
        }
    }

    fn is_by_link(&self) -> bool {
        self.is_contest() && self.bout.play.opponent == Opponent::Link
    }

    fn is_just_thrown(&self, holding: &Holding, fallen: &[Thing]) -> bool {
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

    fn verb(&self) -> Verb {
        let pause = self.tabletop().pause(self.scene().pause);
        let is_picked =
            self.rules.text[pause.span.range()].to_ascii_lowercase().starts_with("pick");
        match pause.event {
            Event::Throw(_, Chance::Either(..)) => Verb::Flip,
            Event::Throw(_, Chance::Draw { .. }) => Verb::Draw,
            _ if is_picked => Verb::Pick,
            _ => Verb::Roll,
        }
    }

    /// Back to the visitor's latest choice. Opponent a friend, nothing that has been seen is unseen.
    fn undo(&self) -> Option<usize> {
        let deeds = &self.scene().deeds;
        let is_own =
            |deed: &_| self.tabletop().is_choice(deed) && self.role(deed.actor) == Role::Visitor;
        deeds
            .iter()
            .rposition(is_own)
            .filter(|&choice| !self.is_by_link() || choice + 1 == deeds.len())
    }

    fn unused_moves(&self) -> String {
        match self.bout.play.moves.len() - self.game.moves().len() {
            0 => String::new(),
            _ => format!(
                "Move {} of the link does not fit these rules, so the game stops before it.",
                grouped(self.game.moves().len() + 1)
            ),
        }
    }

    fn ending(&self, ending: &Ending) -> (String, String) {
        let rules = &self.rules;
        let Finish { winner, answers } = match ending {
            Ending::Over(finish) => finish,
            Ending::Excluded => {
                return (
                    "This game does not count".into(),
                    "It does not meet what is given.".into(),
                );
            }
            Ending::Fault(fault) => {
                let line = line_number(&rules.text, fault.span.range().start);
                return ("The game cannot go on".into(), format!("Line {line}: {}", fault.problem));
            }
        };
        let heading = match winner.checked_sub(1) {
            _ if !rules.can_be_won => "Game over".to_owned(),
            None if rules.seats() == 1 => "Game over".to_owned(),
            None => "A tie".to_owned(),
            Some(seat) if seat >= rules.seats() => "You lose".to_owned(),
            Some(seat) if self.called(seat) == "You" => "You win!".to_owned(),
            Some(seat) => format!("{} wins", self.called(seat)),
        };
        let answer = |(question, answer): (usize, &Datum)| {
            format!("{}: {}.", written(rules, question), label(answer))
        };
        let said: Vec<String> =
            answers.iter().enumerate().map(answer).chain([self.unused_moves()]).collect();
        (heading, said.join(" ").trim().to_owned())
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

    fn holdings(&self, row: Option<&Row>, prompt: &Prompt) -> (Vec<Seat>, Vec<Holding>) {
        /// More would push the buttons off a phone's screen.
        const MOST_NAMES: usize = 24;
        let mut names: Vec<&NamedSlot> = self.names_on_show().take(MOST_NAMES).collect();
        let is_chosen_on = |named: &&NamedSlot| row.is_some_and(|row| row.slot == named.slot);
        if !names.iter().any(is_chosen_on) {
            names.extend(self.tabletop().names.iter().find(is_chosen_on));
        }
        let row = row.filter(|_| matches!(prompt, Prompt::Choose(_)));
        let is_alone = self.rules.seats() == 1;
        let held_by = |seat: Option<usize>| -> Vec<Holding> {
            let own = names.iter().filter(|named| named.seat.filter(|_| !is_alone) == seat);
            own.filter_map(|named| self.holding(named, row)).collect()
        };
        let seat = |(seat, name): (usize, &String)| Seat {
            called: self.called(seat).to_owned(),
            alias: (self.called(seat) != name).then(|| name.clone()),
            is_to_move: self.scene().actor == Some(seat) && *prompt != Prompt::Over,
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

//! The latest throws and choices, turn by turn.

use std::iter;

use serde::{Deserialize, Serialize};

use super::things::{Look, Thing, aloud, label, row};
use super::{Bout, Role, Table};
use crate::chance::{End, Generator, Keep};
use crate::lang::datum::Datum;
use crate::lang::machine::{Deed, Ending, Finish};
use crate::lang::program::Event;
use crate::lang::script::Chance;

/// What one player did, with no other in between.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spell {
    /// The player's seat and name, where there are several.
    pub player: Option<(usize, String)>,
    /// Whether it was all made at once, and so is best shown one thing after another.
    pub is_paced: bool,
    pub falls: Vec<Fall>,
}

/// One throw or choice.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fall {
    /// Its place among the moves of the game.
    pub number: usize,
    /// What the rules call it, where that tells it from the others.
    pub name: String,
    pub things: Vec<Thing>,
    pub is_choice: bool,
}

impl Spell {
    /// `Computer: 4, 5, hold.`
    pub fn aloud(&self) -> String {
        let said = |fall: &Fall| format!("{} {}", fall.name, aloud(&fall.things)).trim().to_owned();
        let falls: Vec<String> = self.falls.iter().map(said).collect();
        let player = self.player.as_ref().map(|(_, name)| format!("{name}: ")).unwrap_or_default();
        if falls.is_empty() { String::new() } else { format!("{player}{}.", falls.join(", ")) }
    }
}

/// Games played at random, each as all that fell, with any name, and how it ended. Those that fail a
/// `given` are passed over, so it is only for rules whose games are known to end and to count.
pub fn whole_games(
    bout: &Bout,
    generator: &mut Generator,
) -> impl Iterator<Item = (Vec<(String, Thing)>, Finish)> {
    let mut table = Table::of(bout);
    iter::from_fn(move || {
        let table = table.as_mut()?;
        let finish = loop {
            table.game.restart();
            table.game.play_on(usize::MAX, generator);
            match table.game.outcome()? {
                Ending::Over(finish) => break finish,
                Ending::Excluded => {}
                Ending::Fault(_) => return None,
            }
        };
        let falls = table.scene().deeds.iter().enumerate().map(|(at, deed)| table.fall(at, deed));
        let named = |Fall { name, things, .. }| iter::repeat(name).zip(things);
        Some((falls.flat_map(named).collect(), finish))
    })
}

impl Table<'_> {
    /// The spell before the latest, and the latest.
    pub(super) fn trail(&self) -> [Spell; 2] {
        let numbered: Vec<(usize, &Deed)> = self.scene().deeds.iter().enumerate().collect();
        let is_alone = self.rules.seats() == 1;
        let mut spells = numbered.chunk_by(|one, next| is_alone || one.1.actor == next.1.actor);
        let mut take = || spells.next_back().map(|deeds| self.spell(deeds)).unwrap_or_default();
        let latest = take();
        [take(), latest]
    }

    fn spell(&self, deeds: &[(usize, &Deed)]) -> Spell {
        /// As many as a phone has room for in a line, though one throw is always shown whole.
        const MOST_THINGS: usize = 9;
        let tabletop = self.tabletop();
        let actor = deeds[0].1.actor.filter(|_| self.rules.seats() > 1);
        let is_paced = self.role(actor) == Role::Computer;
        let (mut falls, mut things) = (Vec::new(), 0);
        for (place, &(number, deed)) in deeds.iter().enumerate().rev() {
            // A choice to go on is told by the throw that follows it, and one's own needs no telling.
            let leads_to_a_throw =
                deeds.get(place + 1).is_some_and(|next| !tabletop.is_choice(next.1));
            let is_plain = actor.is_none() || matches!(deed.made.value(), Some(Datum::Text(_)));
            if tabletop.is_choice(deed) && leads_to_a_throw && is_plain {
                // The handfuls of two throws would run together.
                if falls.iter().any(|fall: &Fall| fall.things.len() > 1)
                    || deed.made.value().is_some_and(|option| option.as_list().is_some())
                {
                    break;
                }
                continue;
            }
            let fall = self.fall(number, deed);
            things += fall.things.len() + if fall.name.is_empty() { 0 } else { 2 };
            if things > MOST_THINGS && !falls.is_empty() {
                break;
            }
            falls.push(fall);
        }
        falls.reverse();
        Spell { player: actor.map(|seat| (seat, self.called(seat).to_owned())), is_paced, falls }
    }

    fn fall(&self, number: usize, deed: &Deed) -> Fall {
        let tabletop = self.tabletop();
        let (event, is_choice) = (&tabletop.pause(deed.pause).event, tabletop.is_choice(deed));
        let things = match (event, deed.made.value()) {
            (_, None) => Vec::new(),
            (Event::Throw(_, Chance::Total { keep, .. }), Some(total)) => {
                let mut dice = row(&deed.items, deed.has_pips);
                if let Some(keep) = keep.filter(|_| dice.len() as u64 == deed.items.size()) {
                    drop_unkept(&mut dice, deed, keep);
                }
                dice.push(Thing::words(format!("= {}", label(total))));
                dice
            }
            (Event::Throw(..), _) => row(&deed.items, deed.has_pips),
            (_, Some(option)) => vec![Thing::words(label(option))],
        };
        let is_like = |other: &Event| matches!(other, Event::Choose { .. }) == is_choice;
        let mut named = tabletop.program.pauses.iter().filter(|pause| is_like(&pause.event));
        let name_of = |event: &Event| {
            let named = tabletop.names.iter().find(|named| Some(named.slot) == event.slot())?;
            Some(named.name.replace('_', " "))
        };
        let own = name_of(event).unwrap_or_default();
        let has_rivals = named.any(|pause| name_of(&pause.event).is_some_and(|name| name != own));
        let is_a_word = matches!(deed.made.value(), Some(Datum::Text(_)));
        let is_named = has_rivals || is_choice && !is_a_word;
        Fall { number, name: if is_named { own } else { String::new() }, things, is_choice }
    }
}

fn drop_unkept(dice: &mut [Thing], deed: &Deed, Keep { end, count }: Keep) {
    let mut ranked: Vec<(&Datum, &mut Thing)> = deed.items.items().zip(dice).collect();
    ranked.sort_by_key(|(face, _)| *face);
    if end == End::Highest {
        ranked.reverse();
    }
    for (_, die) in ranked.into_iter().skip(count as usize) {
        die.look = Look::Dropped;
    }
}

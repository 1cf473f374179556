//! One state for all that differ only in like values, and one move for all that act alike.

use num_traits::{One, Zero};
use smallvec::SmallVec;

use super::handfuls::Handfuls;
use super::options::{Move, Moves, Options, items};
use super::pasts::Pasts;
use super::{Machine, Position};
use crate::engine::{Game, Target};
use crate::lang::datum::{Datum, List};
use crate::lang::function::Work;
use crate::lang::program::Pause;
use crate::lang::symmetry::{Holding, Shape, Sort};

/// The rough nanoseconds that it takes to rename what one byte of a position holds.
const RENAMING: u64 = 30;

/// A throw, as so many items from a list.
struct Sampling<'a> {
    source: List,
    /// `None` for one item that is in no list.
    count: Option<u64>,
    is_put_back: bool,
    sort: &'a Sort,
}

impl Machine {
    /// The game that `play` follows from the start, for moves that lead from one canonical state to
    /// the next. It holds the values that could really fall, and not their stand-ins or new names.
    pub fn real_game(&self, labels: impl IntoIterator<Item = Move>) -> Vec<Move> {
        let mut position = self.start();
        let make_move = |label: Move| {
            let real = self.real_move(&position, &label).unwrap_or(label);
            if let Target::State(next) = self.play(&position, real.clone()).next {
                position = next;
            }
            real
        };
        labels.into_iter().map(make_move).collect()
    }

    /// What a move of the canonical state is in this one, unless it is the same in any case.
    fn real_move(&self, position: &Position, label: &Move) -> Option<Move> {
        let options = self.at(position, |pause, evaluator, _| Options::at(pause, evaluator));
        let Sampling { source, sort, .. } = self.sampling(self.pause(position), &options.ok()?)?;
        let value = label.value()?;
        let names = value.as_list().cloned().unwrap_or_else(|| List::from_iter([value.clone()]));
        let real: List = if let Some(pasts) = self.pasts_of_throw(position) {
            names.map(|name| pasts.renamed_to(name))
        } else {
            let like = |(name, copies): &(Datum, u64)| {
                let runs = source.runs().iter().filter(|run| sort.stand_in(&run.0) == *name);
                let like: List = runs.cloned().collect();
                like.items().cycle().take(*copies as usize).cloned().collect::<Vec<_>>()
            };
            names.runs().iter().flat_map(like).collect()
        };
        let is_list = value.as_list().is_some();
        Some(Move::Gives(if is_list { real.sorted().into() } else { real.get(0)?.clone() }))
    }

    /// Pools the values of some sorts, and renames those of the others in the order of their pasts.
    pub(super) fn representative(&self, position: Position) -> Position {
        let (program, live) = (&*self.program, &self.pause(&position).live);
        let symmetry = &program.symmetry;
        let holdings = || live.iter().filter_map(|&slot| Some((slot, symmetry.holding(slot.0)?)));
        if holdings().next().is_none() {
            return position;
        }
        let slots = &mut self.registers.borrow_mut().slots;
        for (slot, value) in live.iter().zip(position.unpack(program)) {
            slots[slot.0] = value;
        }
        let mut renamed: SmallVec<[usize; 2]> = SmallVec::new();
        for (slot, Holding { sort: number, shape }) in holdings() {
            let sort = &symmetry.sorts[number];
            if sort.is_pooled() {
                slots[slot.0] = slots[slot.0].as_ref().map(|datum| sort.stand_in(datum));
            } else if !renamed.contains(&number) {
                Pasts::of(symmetry, number, live, slots).rename(slots);
                renamed.push(number);
            }
            if let (Some(Datum::List(list)), Shape::Handful) = (&mut slots[slot.0], shape) {
                *list = list.sorted();
            }
        }
        self.charge(RENAMING * position.length() as u64 + (renamed.len() * live.len()) as u64);
        Position::pack(program, position.pause(), slots)
    }

    /// The moves of a throw with like values, one for all that act alike.
    pub(super) fn unlike_moves(&self, position: &Position, options: &Options) -> Option<Moves<'_>> {
        let Sampling { source, count, is_put_back, sort } =
            self.sampling(self.pause(position), options)?;
        let wanted = count.unwrap_or(1);
        // An urn is pooled when its state is made canonical, and must hold what is drawn from it.
        let source =
            if is_put_back { self.handful_of(position, sort, source) } else { source.sorted() };
        let (source, twins) = match self.pasts_of_throw(position) {
            Some(pasts) => {
                self.charge(RENAMING * (position.length() + sort.classes().len()) as u64);
                pasts.twins_in(&source, wanted.max(1) as usize)
            }
            None => (source, Vec::new()),
        };
        let handfuls = Handfuls::with_twins(source.clone(), twins, wanted, is_put_back);
        Some(Box::new(handfuls.map(move |(taken, weight)| {
            let value = match count {
                Some(_) => items(&source, &taken).sorted().into(),
                None => source.runs()[taken[0].0].0.clone(),
            };
            (Move::Gives(value), weight)
        })))
    }

    /// `None` unless the throw is of a sort with like values.
    fn sampling(&self, pause: &Pause, options: &Options) -> Option<Sampling<'_>> {
        let sort = self.program.symmetry.sort_of(pause.event.slot()?.0)?;
        let (source, count, is_put_back) = match options {
            Options::Pick(list) => (list.clone(), None, true),
            Options::Roll { count, faces } => (faces.clone(), Some(*count), true),
            Options::Draw { urn, count } => (urn.clone(), *count, false),
            // Sides of one class are equally likely, unless they are pooled and it cannot matter.
            Options::Either(chance, sides @ [one, other])
                if !chance.is_zero()
                    && !chance.is_one()
                    && sort.member(one).class == sort.member(other).class =>
            {
                (sides.iter().cloned().collect(), None, true)
            }
            _ => return None,
        };
        Some(Sampling { source, count, is_put_back, sort })
    }

    /// The pasts of the values that can be thrown, if they are of a sort that is renamed.
    fn pasts_of_throw(&self, position: &Position) -> Option<Pasts<'_>> {
        let symmetry = &self.program.symmetry;
        let Holding { sort, .. } = symmetry.holding(self.pause(position).event.slot()?.0)?;
        if symmetry.sorts[sort].is_pooled() {
            return None;
        }
        Some(self.at(position, |pause, evaluator, _| {
            Pasts::of(symmetry, sort, &pause.live, evaluator.slots)
        }))
    }

    /// A source as a handful of stand-ins. Most are constant, so the latest of each pause is kept.
    fn handful_of(&self, position: &Position, sort: &Sort, source: List) -> List {
        let mut latest = self.sources.borrow_mut();
        let (known, handful) = latest.entry(position.pause()).or_default();
        if *known != source {
            self.charge(8 * Work::STEP * source.runs().len() as u64);
            (*handful, *known) = (source.map(|item| sort.stand_in(item)).sorted(), source);
        }
        handful.clone()
    }
}

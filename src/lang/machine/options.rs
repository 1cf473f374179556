//! What can happen at a pause: to list for solving, or to draw from for simulating.

use std::collections::BTreeSet;
use std::iter;
use std::rc::Rc;

use indexmap::IndexSet;
use num_bigint::BigUint;
use num_traits::{One, Signed, Zero};
use rand::RngExt;
use rustc_hash::FxBuildHasher;

use super::handfuls::{Handfuls, Taken};
use super::totals::DicePool;
use crate::chance::Generator;
use crate::exact::{Fraction, approximate};
use crate::lang::datum::{Datum, List};
use crate::lang::evaluate::{Evaluated, Evaluator};
use crate::lang::fault::{Fault, Limit, Problem};
use crate::lang::function::{Work, to_count, to_number};
use crate::lang::program::{Event, Pause};
use crate::lang::script::{Chance, Expr};

/// What is thrown or chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// For a draw, these are the earliest copies in the urn.
    Gives(Datum),
    /// A draw from an urn that is not sorted, where it matters which of the like items are taken.
    Takes(Datum, Rc<Taken>),
    /// The one move of a pause that cannot be met, such as a choice of nothing.
    Fails(Box<Fault>),
}

/// A pause, with its expressions worked out.
pub enum Options {
    Start,
    Either(Fraction, [Datum; 2]),
    Pick(List),
    Roll { count: u64, faces: List },
    Total(DicePool),
    Draw { urn: List, count: Option<u64> },
    Choice(List),
}

pub type Moves<'a> = Box<dyn Iterator<Item = (Move, BigUint)> + 'a>;

impl Move {
    /// What was thrown or chosen, unless nothing could be.
    pub fn value(&self) -> Option<&Datum> {
        match self {
            Self::Gives(value) | Self::Takes(value, _) => Some(value),
            Self::Fails(_) => None,
        }
    }
}

impl Options {
    pub fn at(pause: &Pause, evaluator: &mut Evaluator) -> Evaluated<Self> {
        let chance = match &pause.event {
            Event::Start => return Ok(Self::Start),
            Event::Choose { options, .. } => {
                let options = evaluator.list(options)?;
                if options.runs().is_empty() {
                    return Err(Problem::NoOptions.at(pause.span));
                }
                return Ok(Self::Choice(options));
            }
            Event::Throw(_, chance) => chance,
        };
        let source = |evaluator: &mut Evaluator, list: &Expr| match evaluator.list(list)? {
            list if list.runs().is_empty() => Err(Problem::EmptyList.at(pause.span)),
            list => Ok(list),
        };
        Ok(match chance {
            Chance::Either(chance, sides) => {
                Self::Either(evaluator.read(chance, to_chance)?, sides.clone())
            }
            Chance::Pick(list) => Self::Pick(source(evaluator, list)?),
            Chance::Roll { count, faces } => {
                let count = evaluator.read(count, to_throws)?;
                Self::Roll { count, faces: source(evaluator, faces)?.sorted() }
            }
            Chance::Total { count, faces, keep } => {
                let count = evaluator.read(count, to_throws)?;
                Self::Total(DicePool {
                    count,
                    faces: source(evaluator, faces)?.sorted(),
                    keep: *keep,
                })
            }
            Chance::Draw { urn, count: None } => {
                Self::Draw { urn: source(evaluator, &Expr::load(*urn, pause.span))?, count: None }
            }
            Chance::Draw { urn, count: Some(count) } => {
                let wanted = evaluator.read(count, to_throws)?;
                let urn = evaluator.list(&Expr::load(*urn, pause.span))?;
                if wanted > urn.size() {
                    return Err(Problem::TooFew { wanted, size: urn.size() }.at(pause.span));
                }
                Self::Draw { urn, count: Some(wanted) }
            }
        })
    }

    /// Every move with its weight. `totals` gives those of a pool, which are worth keeping.
    pub fn moves<'a>(self, totals: impl FnOnce(DicePool) -> Moves<'a>) -> Moves<'a> {
        match self {
            Self::Start => Box::new(iter::once((Move::Gives(true.into()), BigUint::one()))),
            Self::Either(chance, sides) => {
                let (ways, all) = (chance.numer().magnitude(), chance.denom().magnitude());
                let moves = sides.map(Move::Gives).into_iter().zip([ways.clone(), all - ways]);
                Box::new(moves.filter(|(_, weight)| !weight.is_zero()))
            }
            Self::Pick(list) => Box::new((0..list.runs().len()).map(move |place| {
                let (item, copies) = &list.runs()[place];
                (Move::Gives(item.clone()), BigUint::from(*copies))
            })),
            Self::Roll { count, faces } => {
                let handfuls = Handfuls::new(faces.clone(), count, true);
                Box::new(handfuls.map(move |(taken, weight)| {
                    (Move::Gives(items(&faces, &taken).into()), weight)
                }))
            }
            Self::Total(pool) => totals(pool),
            Self::Draw { urn, count } => {
                let (handfuls, is_sorted) =
                    (Handfuls::new(urn.clone(), count.unwrap_or(1), false), urn.is_sorted());
                Box::new(
                    handfuls.map(move |(taken, weight)| {
                        (taking(&urn, is_sorted, count, taken), weight)
                    }),
                )
            }
            Self::Choice(options) if options.is_sorted() => Self::Pick(options).moves(totals),
            Self::Choice(options) => {
                let different: IndexSet<Datum, FxBuildHasher> =
                    options.runs().iter().map(|(option, _)| option.clone()).collect();
                Box::new(different.into_iter().map(|option| (Move::Gives(option), BigUint::one())))
            }
        }
    }

    /// A random move. A choice takes any of its options.
    pub fn draw(self, generator: &mut Generator, work: &mut Work) -> Result<Move, Problem> {
        let mut roll = |faces: &List, count: u64| {
            work.add_steps(count * (4 + faces.runs().len() as u64 / 4));
            (0..count).map(|_| pick(faces, generator)).collect::<List>().sorted()
        };
        Ok(Move::Gives(match self {
            Self::Start => true.into(),
            Self::Roll { count, faces } => roll(&faces, count).into(),
            Self::Total(pool) => {
                let dice = roll(&pool.faces, pool.count);
                pool.total(dice, work)?
            }
            Self::Either(chance, [first, second]) => {
                if generator.random_bool(approximate(&chance)) { first } else { second }
            }
            Self::Pick(list) | Self::Choice(list) => pick(&list, generator),
            Self::Draw { urn, count } => {
                work.add_steps(count.unwrap_or(1) * urn.runs().len() as u64);
                let taken = take_at_random(&urn, count.unwrap_or(1), generator);
                return Ok(taking(&urn, urn.is_sorted(), count, taken));
            }
        }))
    }
}

/// The same throws and choices, told by their [places](super::Places).
impl Options {
    /// The list that they are places in.
    pub fn source(&self) -> List {
        match self {
            Self::Start => List::default(),
            Self::Either(_, sides) => sides.iter().cloned().collect(),
            Self::Pick(list)
            | Self::Choice(list)
            | Self::Roll { faces: list, .. }
            | Self::Total(DicePool { faces: list, .. })
            | Self::Draw { urn: list, .. } => list.clone(),
        }
    }

    /// How many places a move has.
    fn count(&self) -> u64 {
        match *self {
            Self::Roll { count, .. }
            | Self::Total(DicePool { count, .. })
            | Self::Draw { count: Some(count), .. } => count,
            _ => 1,
        }
    }

    pub fn random_places(&self, generator: &mut Generator) -> Vec<u64> {
        let size = self.source().size();
        match self {
            Self::Either(chance, _) => vec![u64::from(!generator.random_bool(approximate(chance)))],
            Self::Draw { .. } => {
                let mut places = BTreeSet::new();
                while (places.len() as u64) < self.count() {
                    places.insert(generator.random_range(0..size));
                }
                places.into_iter().collect()
            }
            _ => (0..self.count()).map(|_| generator.random_range(0..size)).collect(),
        }
    }

    /// The items at these places and the move that they make, or `None` if that cannot happen.
    pub fn at_places(
        &self,
        places: &[u64],
        work: &mut Work,
    ) -> Option<(List, Result<Move, Problem>)> {
        let source = self.source();
        let items = places.iter().map(|&place| source.get(place).cloned());
        let items = items.collect::<Option<List>>().filter(|all| all.size() == self.count())?;
        let made = match self {
            Self::Either(chance, _) if [chance.is_zero(), chance.is_one()][places[0] as usize] => {
                return None;
            }
            Self::Roll { .. } => Ok(Move::Gives(items.sorted().into())),
            Self::Total(pool) => pool.total(items.sorted(), work).map(Move::Gives),
            Self::Draw { urn, count } => {
                Ok(taking(urn, urn.is_sorted(), *count, runs_at(urn, places)?))
            }
            _ => Ok(Move::Gives(items.get(0)?.clone())),
        };
        Some((items, made))
    }
}

/// How many of these places are in each run of an urn. They must rise, so that none comes twice.
fn runs_at(urn: &List, mut places: &[u64]) -> Option<Taken> {
    if !places.is_sorted_by(|one, next| one < next) {
        return None;
    }
    let (mut taken, mut end) = (Taken::new(), 0);
    for (run, (_, copies)) in urn.runs().iter().enumerate() {
        end += copies;
        let within = places.partition_point(|&place| place < end);
        taken.extend((within > 0).then_some((run, within as u64)));
        places = &places[within..];
    }
    Some(taken)
}

fn to_chance(datum: &Datum) -> Result<Fraction, Problem> {
    let chance = to_number(datum)?.fraction();
    if chance.is_negative() || chance.numer() > chance.denom() {
        return Err(Problem::NotAChance(datum.clone()));
    }
    Ok(chance)
}

fn to_throws(datum: &Datum) -> Result<u64, Problem> {
    match to_count(datum)? {
        count if count > Limit::THROWS => Err(Limit::Throws.into()),
        count => Ok(count),
    }
}

pub fn items(list: &List, taken: &Taken) -> List {
    taken.iter().map(|&(place, copies)| (list.runs()[place].0.clone(), copies)).collect()
}

fn taking(urn: &List, is_sorted: bool, count: Option<u64>, taken: Taken) -> Move {
    let value = match count {
        Some(_) => items(urn, &taken).sorted().into(),
        None => urn.runs()[taken[0].0].0.clone(),
    };
    if is_sorted { Move::Gives(value) } else { Move::Takes(value, Rc::new(taken)) }
}

/// What is left of an urn.
pub fn left_after(urn: &List, taken: &Taken) -> List {
    let mut runs = urn.runs().to_vec();
    for &(place, copies) in taken {
        runs[place].1 -= copies;
    }
    runs.into_iter().collect()
}

fn pick(list: &List, generator: &mut Generator) -> Datum {
    list.get(generator.random_range(0..list.size())).expect("it is within the list").clone()
}

fn take_at_random(urn: &List, count: u64, generator: &mut Generator) -> Taken {
    let mut left: Vec<u64> = urn.runs().iter().map(|(_, copies)| *copies).collect();
    for size in (urn.size() - count + 1..=urn.size()).rev() {
        let (mut ticket, mut place) = (generator.random_range(0..size), 0);
        while ticket >= left[place] {
            (ticket, place) = (ticket - left[place], place + 1);
        }
        left[place] -= 1;
    }
    let taken = urn.runs().iter().zip(left).map(|((_, copies), left)| copies - left);
    taken.enumerate().filter(|&(_, copies)| copies > 0).collect()
}

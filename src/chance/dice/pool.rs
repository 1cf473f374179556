//! Like dice, and what is done to them once they have fallen.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Die, End, Keep};

/// One or more like dice, which are modified and then added up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub count: u32,
    pub die: Die,
    /// They apply from left to right, and pass [`Pool::check`].
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Modifier {
    /// A die that passes the test is replaced by a new one.
    Reroll(Repeat, Test),
    /// A die that passes the test brings an extra one. Only [`Explosion::Adding`] happens once.
    Explode(Explosion, Repeat, Test),
    AtLeast(i32),
    AtMost(i32),
    Keep(Keep),
    Drop(End, u32),
    /// A die is worth 1 for passing the first test, and loses 1 for passing the second.
    Count(Test, Option<Test>),
}

/// Whether a new die is tested in its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Repeat {
    Once,
    Always,
}

/// What becomes of an extra die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Explosion {
    /// It joins the pool.
    Adding,
    /// It is added to the die that brought it.
    Compounding,
    /// It joins the pool, and is worth 1 less than it shows.
    Penetrating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Is(i32),
    AtLeast(i32),
    AtMost(i32),
}

/// Why a pool cannot be rolled, or counted. Each follows its name in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum PoolError {
    #[error("would never end, since every face is rolled again")]
    Endless,
    #[error("goes on too long. At least 1 face in {} must end it", Pool::LONGEST_RUN)]
    Long,
    #[error("has no face to explode on")]
    NeverExplodes,
    #[error(
        "explodes on a face that takes away from the total. For that, subtract dice, as in 10-d6!"
    )]
    Negative,
    #[error("explodes twice. Give one test for all the faces, as in d6!>=5")]
    ExplodesTwice,
    #[error("goes on after its successes are counted. Count them last, as in 5d10!cs>=8")]
    CountNotLast,
    #[error("keeps dice at two stages. Say which count in one place, as in 5d6ro1dl1dh1")]
    KeepsTwice,
    #[error(
        "chooses among more dice the more it explodes. Say once how many to keep, as in 4d6!kh3"
    )]
    Growing,
    #[error(
        "is past the limit of {} sides for a die that is rerolled, exploded, limited or counted",
        Pool::MOST_SIDES
    )]
    Sides,
    #[error("is past the limit of {} modifiers", Pool::MOST_MODIFIERS)]
    Modifiers,
}

impl Test {
    pub fn passes(self, value: i64) -> bool {
        match self {
            Self::Is(face) => value == i64::from(face),
            Self::AtLeast(least) => value >= i64::from(least),
            Self::AtMost(most) => value <= i64::from(most),
        }
    }

    pub(super) fn number(self) -> i32 {
        let (Self::Is(number) | Self::AtLeast(number) | Self::AtMost(number)) = self;
        number
    }
}

impl Explosion {
    /// What an extra die loses.
    pub(super) fn loss(self) -> i64 {
        (self == Self::Penetrating).into()
    }
}

impl Modifier {
    /// What it makes of a die's value, unless that depends on other dice.
    pub(super) fn worth(self, value: i64) -> Option<i64> {
        match self {
            Self::AtLeast(least) => Some(value.max(least.into())),
            Self::AtMost(most) => Some(value.min(most.into())),
            Self::Count(success, failure) => {
                let fails = failure.is_some_and(|failure| failure.passes(value));
                Some(i64::from(success.passes(value)) - i64::from(fails))
            }
            Self::Reroll(..) | Self::Explode(..) | Self::Keep(_) | Self::Drop(..) => None,
        }
    }

    /// Which of so many dice it keeps, if it chooses among them.
    pub(super) fn keeps(self, count: u32) -> Option<Keep> {
        match self {
            Self::Keep(keep) => Some(Keep { count: keep.count.min(count), ..keep }),
            Self::Drop(end, dropped) => {
                Some(Keep { end: end.opposite(), count: count.saturating_sub(dropped) })
            }
            _ => None,
        }
    }

    pub fn selects(&self) -> bool {
        matches!(self, Self::Keep(_) | Self::Drop(..))
    }
}

/// Which dice count: from one end, so many are passed over and the next so many are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranks {
    pub from: End,
    pub skip: u32,
    pub take: u32,
}

impl Ranks {
    /// What these modifiers leave of so many dice, from the nearer end.
    pub fn of(count: u32, modifiers: &[Modifier]) -> Self {
        let (mut above, mut take) = (0, count);
        for modifier in modifiers {
            let Some(Keep { end, count: kept }) = modifier.keeps(take) else { continue };
            above += if end == End::Lowest { take - kept } else { 0 };
            take = kept;
        }
        let below = count - above - take;
        let from = if above <= below { End::Highest } else { End::Lowest };
        Self { from, skip: above.min(below), take }
    }

    /// The one die at an end.
    pub(super) fn extreme(from: End) -> Self {
        Self { from, skip: 0, take: 1 }
    }

    /// How many of so many dice are dropped at an end.
    pub fn dropped(self, end: End, count: u32) -> u32 {
        if end == self.from { self.skip } else { count - self.skip - self.take }
    }

    /// The shortest way to say so, of so many dice.
    pub fn modifiers(self, count: u32) -> Vec<Modifier> {
        let drop = |end| Modifier::Drop(end, self.dropped(end, count));
        match self.skip {
            0 if self.take == count => Vec::new(),
            0 => vec![Modifier::Keep(Keep { end: self.from, count: self.take })],
            _ => vec![drop(End::Lowest), drop(End::Highest)],
        }
    }
}

/// An explosion, in its place among some modifiers.
#[derive(Clone, Copy)]
pub(super) struct Exploding<'a> {
    pub earlier: &'a [Modifier],
    pub explosion: Explosion,
    pub repeat: Repeat,
    pub test: Test,
    pub later: &'a [Modifier],
}

impl<'a> Exploding<'a> {
    pub fn among(modifiers: &'a [Modifier]) -> Option<Self> {
        modifiers.iter().enumerate().find_map(|(place, modifier)| {
            let Modifier::Explode(explosion, repeat, test) = *modifier else { return None };
            Some(Self {
                earlier: &modifiers[..place],
                explosion,
                repeat,
                test,
                later: &modifiers[place + 1..],
            })
        })
    }

    /// The later modifiers: those for each die of a chain, and those for their sum.
    pub fn split_later(self) -> [&'a [Modifier]; 2] {
        if self.explosion == Explosion::Compounding { [&[], self.later] } else { [self.later, &[]] }
    }

    /// Whether an extra die with this face brings another.
    pub fn goes_on(self, face: i64) -> bool {
        self.repeat == Repeat::Always && self.test.passes(face)
    }
}

impl Pool {
    const MOST_SIDES: u32 = 1_000;
    const MOST_MODIFIERS: usize = 8;
    /// How many times a die may be rolled again, on average.
    const LONGEST_RUN: usize = 20;

    pub fn new(count: u32, die: Die) -> Self {
        Self { count, die, modifiers: Vec::new() }
    }

    pub fn with_count(&self, count: u32) -> Self {
        Self { count, ..self.clone() }
    }

    pub fn with(mut self, modifier: Modifier) -> Self {
        self.modifiers.push(modifier);
        self
    }

    /// Its count and its sides, if it only adds up numbered dice.
    pub fn plain(&self) -> Option<(u32, u32)> {
        let (Die::Numbered(sides), []) = (&self.die, &self.modifiers[..]) else { return None };
        Some((self.count, *sides))
    }

    /// The dice that it keeps, if it does nothing else.
    pub fn keep(&self) -> Option<Keep> {
        let [Modifier::Keep(keep)] = self.modifiers[..] else { return None };
        Some(keep)
    }

    pub fn selects(&self) -> bool {
        self.modifiers.iter().any(Modifier::selects)
    }

    /// Which dice count, unless it [grows](Self::grows).
    pub fn ranks(&self) -> Ranks {
        Ranks::of(self.count, &self.modifiers)
    }

    /// Whether dice may join it before any are kept.
    pub fn grows(&self) -> bool {
        Exploding::among(self.stages()[0])
            .is_some_and(|exploding| exploding.explosion != Explosion::Compounding)
    }

    pub(super) fn is_fixed(&self) -> bool {
        !self
            .modifiers
            .iter()
            .any(|modifier| matches!(modifier, Modifier::Reroll(..) | Modifier::Explode(..)))
    }

    /// The modifiers before any dice are chosen, those that choose, and those for the chosen dice.
    pub(super) fn stages(&self) -> [&[Modifier]; 3] {
        let first = self.modifiers.iter().take_while(|modifier| !modifier.selects()).count();
        let (before, rest) = self.modifiers.split_at(first);
        let (selection, after) =
            rest.split_at(rest.iter().take_while(|modifier| modifier.selects()).count());
        [before, selection, after]
    }

    pub fn check(&self) -> Result<(), PoolError> {
        let [_, selection, after] = self.stages();
        if self.modifiers.len() > Self::MOST_MODIFIERS {
            return Err(PoolError::Modifiers);
        }
        if self.modifiers.len() > selection.len() && self.die.sides() > Self::MOST_SIDES {
            return Err(PoolError::Sides);
        }
        if after.iter().any(Modifier::selects) {
            return Err(PoolError::KeepsTwice);
        }
        for (place, modifier) in self.modifiers.iter().enumerate() {
            match *modifier {
                Modifier::Count(..) if place + 1 < self.modifiers.len() => {
                    return Err(PoolError::CountNotLast);
                }
                Modifier::Reroll(Repeat::Always, test)
                | Modifier::Explode(_, Repeat::Always, test) => {
                    match self.die.faces().filter(|&face| !test.passes(face)).count() {
                        0 => return Err(PoolError::Endless),
                        stops if stops * Self::LONGEST_RUN < self.die.sides() as usize => {
                            return Err(PoolError::Long);
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        Exploding::among(&self.modifiers)
            .map_or(Ok(()), |exploding| self.check_explosion(exploding))
    }

    fn check_explosion(&self, exploding: Exploding) -> Result<(), PoolError> {
        if Exploding::among(exploding.later).is_some() {
            return Err(PoolError::ExplodesTwice);
        }
        if !self.die.faces().any(|face| exploding.test.passes(face)) {
            return Err(PoolError::NeverExplodes);
        }
        let [more, last] = exploding.extra_ends(&self.die);
        if more.low < 0.0 {
            return Err(PoolError::Negative);
        }
        // With no limit on how many are kept, enough of them must be sure to reach any total.
        let adds_up = more.low > 0.0 && last.low >= 0.0 && self.kept_ends().low >= 0.0;
        match self.stages()[1] {
            [_, _, ..] if self.grows() => Err(PoolError::Growing),
            [Modifier::Drop(..)]
                if self.grows() && exploding.repeat == Repeat::Always && !adds_up =>
            {
                Err(PoolError::Growing)
            }
            _ => Ok(()),
        }
    }
}

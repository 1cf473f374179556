//! What a bet is, and the six of them. Each leaves its rules and its odds to the game's own code.

mod coins;
mod dice;
mod dice_nim;
mod nim;
mod pig;

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::chance::Generator;
use crate::exact::{Fraction, fraction};
use crate::games::nim::Move;
use crate::pages::rules::play::things::{Look, Thing};
use crate::present::words::{GAME, how_often};
#[cfg(feature = "ui")]
pub use coins::PENNEYS_TRICK;
pub use nim::NimHeaps;

/// The side that chooses first.
pub const OPENER: usize = 0;
/// The side that chooses second, which is the house's.
pub const REPLIER: usize = 1;

/// The bet at this place, if it is quick enough for the page.
pub fn slight(bet: usize) -> Option<&'static dyn Proposition> {
    let bets: [&dyn Proposition; 5] =
        [&coins::PENNEY, &coins::A_COIN_EACH, &dice::OddDice, &nim::Nim, &dice_nim::DiceNim];
    bets.get(bet).copied()
}

pub fn any(bet: usize) -> &'static dyn Proposition {
    slight(bet).unwrap_or(&pig::Pig)
}

/// A bet in which one side chooses, the other replies, and then they play.
pub trait Proposition {
    fn openings(&self) -> Vec<Pick>;

    /// For each round, the openings that may be made: the visitor's, and then each customer's.
    fn rounds(&self) -> &'static [&'static [usize]];

    fn replies(&self, opening: usize) -> Vec<Pick>;

    /// What the visitor is asked to do as the house.
    fn task(&self) -> &'static str;

    /// The replier's chance to win a game, with best play by both.
    fn chance(&self, terms: Terms) -> Fraction;

    /// How good a reply is, in words that follow its name.
    fn worth(&self, terms: Terms) -> String {
        format!("wins {}", how_often(&self.chance(terms), GAME))
    }

    /// How the best reply to an opening is found, for whoever has missed it.
    fn hint(&self, _best: Terms) -> Option<String> {
        None
    }

    /// The chips that each side loses with a game.
    fn stakes(&self, _: Terms) -> [i32; 2] {
        [1, 1]
    }

    /// How many games make a round. Where there are several, they are left to chance.
    fn games(&self) -> usize {
        20
    }

    fn table(&self, deal: Deal) -> Table;

    /// All the moves of a game that is under way, once `press` is made. Chance and the opponent
    /// need no press.
    fn play(&self, deal: Deal, press: Option<Press>, generator: &mut Generator) -> Vec<u8>;

    /// Whether a press is sound, where some are better than others.
    fn judge(&self, _: Deal, _: Press) -> Option<bool> {
        None
    }

    fn why(&self, terms: Terms) -> Why;

    /// How to make this bet away from the screen.
    fn trick(&self) -> &'static str;

    /// What a game brings the visitor, in chips.
    fn gain(&self, deal: Deal, has_won: bool) -> i32 {
        let stakes = self.stakes(deal.terms);
        if has_won { stakes[1 - deal.visitor] } else { -stakes[deal.visitor] }
    }

    /// The replier's mean gain from a game.
    fn edge(&self, terms: Terms) -> Fraction {
        let [won, lost] = self.stakes(terms);
        self.chance(terms) * fraction(won + lost, 1) - fraction(lost, 1)
    }

    /// The earliest of the replies with the greatest edge.
    fn best_reply(&self, opening: usize) -> Terms {
        let all = (0..self.replies(opening).len()).map(|reply| Terms { opening, reply });
        let best = all.rev().max_by_key(|&terms| self.edge(terms));
        best.expect("every opening has a reply")
    }
}

/// The two choices, each by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub opening: usize,
    pub reply: usize,
}

/// One game on some terms.
#[derive(Clone, Copy, Debug)]
pub struct Deal<'a> {
    pub terms: Terms,
    /// The visitor's side.
    pub visitor: usize,
    pub moves: &'a [u8],
}

impl Deal<'_> {
    /// As in the middle of a sentence.
    pub fn name(self, side: usize) -> &'static str {
        match side {
            _ if side == self.visitor => "you",
            REPLIER => "the house",
            _ => "the customer",
        }
    }
}

/// Something to choose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    /// As in the middle of a sentence.
    pub name: String,
    /// What is shown in place of the name, if anything.
    pub things: Vec<Thing>,
}

impl Pick {
    fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), things: Vec::new() }
    }

    /// The two places in a game of turns. The side that picks one of them takes it.
    fn places() -> Vec<Self> {
        vec![Self::named("going first"), Self::named("going second")]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Press {
    Take(Move),
    Roll,
    Hold,
}

/// How a game stands.
pub struct Table {
    pub turn: Turn,
    pub standings: [Standing; 2],
    pub felt: Felt,
    pub said: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// With what its button says.
    Chance(&'static str),
    Visitor,
    Opponent,
    /// With the side that has won.
    Over(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// How much of a pattern is in place.
    pub held: Option<usize>,
    /// A score or a stake.
    pub figure: String,
}

/// What lies in the middle of the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Felt {
    Throws(Vec<Throws>),
    /// The latest turn of Pig, with the pot if the visitor may hold it.
    Pot(Throws, Option<String>),
    Heaps(NimHeaps),
}

/// What one coin or one hand has thrown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Throws {
    /// Whose they are, unless they are shared.
    pub name: String,
    pub earlier: Vec<Thing>,
    /// Empty before the first.
    pub latest: Vec<Thing>,
}

impl Throws {
    /// Things that fell one at a time, of which only the last `most` are shown.
    fn one_by_one(name: &str, mut things: Vec<Thing>, most: usize) -> Self {
        things.drain(..things.len().saturating_sub(most));
        let latest = Vec::from_iter(things.pop());
        Self { name: name.to_owned(), earlier: things, latest }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Why {
    pub title: String,
    pub picture: Picture,
    pub words: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Picture {
    /// Rows of equal length.
    Grid(Vec<Vec<Cell>>),
    Heaps(NimHeaps),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub things: Vec<Thing>,
    pub caption: String,
    pub is_marked: bool,
}

impl Cell {
    fn new(things: Vec<Thing>, caption: impl Into<String>) -> Self {
        Self { things, caption: caption.into(), is_marked: false }
    }

    fn words(words: &str, caption: impl Into<String>) -> Self {
        Self::new(vec![Thing::words(words.to_owned())], caption)
    }

    fn marked(self) -> Self {
        Self { is_marked: true, ..self }
    }
}

fn face(text: impl Display, look: Look) -> Thing {
    Thing { text: text.to_string(), look, copies: 1 }
}

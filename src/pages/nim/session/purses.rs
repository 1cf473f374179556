//! The purses, which last from visit to visit. A roll pays once, and only on the terms that
//! stood when it was made, since anyone wins who picks them after seeing the dice.

use serde::{Deserialize, Serialize};

use crate::engine::Value;
use crate::exact::{Fraction, fraction};
use crate::games::dice_nim::{Bet, BetOdds};
use crate::games::nim::{NimMatch, Side};
use crate::link::values::{Choice, Stake};
use crate::pages::nim::link::{NimSettings, Opponent, links};
use crate::present::document::{Answer, Block, Text, text};
use crate::present::number::money;
use crate::present::words::{GAME, Noun};
use crate::session::{GameId, Lifetime, Recent, Stored};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Purses {
    /// What each purse has won and lost, by its name.
    pub takings: Recent<String, Takings>,
    /// A roll is named after the first game on it.
    rolls: Recent<GameId, StakedRoll>,
}

impl Stored for Purses {
    const KEY: &'static str = "penney-arcade.nim-purses.v1";
    const LIFETIME: Lifetime = Lifetime::Device;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Takings {
    /// Walking away from bad rolls would win any bet, so every roll is counted.
    rolls: u32,
    pub results: WinsAndLosses,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StakedRoll {
    /// `None` if nothing was staked on it.
    purse: Option<String>,
    /// `None` for a roll that was stored without it, until that roll is next on the table.
    terms: Option<RollTerms>,
    is_open: bool,
}

/// What a roll gave, and to whom.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct RollTerms {
    heaps: Vec<u32>,
    players: String,
}

impl Takings {
    pub fn of(results: WinsAndLosses) -> Self {
        let unrolled = Self { rolls: 0, results };
        Self { rolls: unrolled.played(), results }
    }

    pub fn played(self) -> u32 {
        self.results.as_flattened().iter().copied().fold(0, u32::saturating_add)
    }

    pub fn unfinished(self) -> u32 {
        self.rolls.saturating_sub(self.played())
    }

    pub fn merge(&mut self, other: &Self, combine: fn(u32, u32) -> u32) {
        self.rolls = combine(self.rolls, other.rolls);
        let counts = self.results.as_flattened_mut().iter_mut();
        for (own, &more) in counts.zip(other.results.as_flattened()) {
            *own = combine(*own, more);
        }
    }
}

impl RollTerms {
    fn of(settings: &NimSettings) -> Option<Self> {
        Some(Self {
            heaps: settings.game.as_ref()?.start().heaps().to_vec(),
            players: players(settings),
        })
    }
}

impl StakedRoll {
    fn is_for(&self, settings: &NimSettings) -> bool {
        self.purse == purse_name(settings)
            && self.terms.as_ref().is_none_or(|terms| terms.players == players(settings))
    }
}

impl Purses {
    /// Takes note of a roll that has just been made, unless it is known already.
    pub fn open(&mut self, id: GameId, settings: &NimSettings) {
        if settings.throw.is_some() {
            self.open_in(id, purse_name(settings));
            self.follow(id, settings);
        }
    }

    pub fn open_in(&mut self, id: GameId, purse: Option<String>) {
        if self.rolls.get(&id).is_some() {
            return;
        }
        if let Some(name) = &purse {
            let takings = self.takings.entry(name.clone());
            takings.rolls = takings.rolls.saturating_add(1);
        }
        self.rolls.insert(id, StakedRoll { purse, terms: None, is_open: true });
    }

    /// The roll with these heaps and this purse that has yet to pay, if there is one.
    pub fn unfinished(&self, settings: &NimSettings) -> Option<GameId> {
        let (purse, heaps) = (Some(purse_name(settings)?), RollTerms::of(settings)?.heaps);
        let is_same = |roll: &StakedRoll| {
            roll.purse == purse && roll.terms.as_ref().is_some_and(|terms| terms.heaps == heaps)
        };
        self.rolls.iter().find(|(_, roll)| roll.is_open && is_same(roll)).map(|(&id, _)| id)
    }

    /// Follows a game on a roll, and pays if it has brought that roll's first result.
    pub fn follow(&mut self, id: GameId, settings: &NimSettings) {
        let Some((_, roll)) = self.rolls.iter_mut().find(|&(&known, _)| known == id) else {
            return;
        };
        if !roll.is_open || !roll.is_for(settings) {
            return;
        }
        roll.terms = RollTerms::of(settings);
        let ending = settings.game.as_ref().and_then(NimMatch::ending);
        if let (Some(ending), Some(name)) = (ending, &roll.purse) {
            let holder = settings.computer().map_or(Side::First, Side::other);
            let [won, lost] = &mut self.takings.entry(name.clone()).results[holder as usize];
            let count = if holder == ending.winner { won } else { lost };
            (*count, roll.is_open) = (count.saturating_add(1), false);
        }
    }

    /// Whether a game with these settings can still win or lose this roll.
    pub fn is_at_stake(&self, id: GameId, settings: &NimSettings) -> bool {
        self.rolls.get(&id).is_some_and(|roll| roll.is_open && roll.is_for(settings))
    }

    /// Whether these settings were chosen after this roll.
    pub fn is_off(&self, id: GameId, settings: &NimSettings) -> bool {
        self.rolls.get(&id).is_some_and(|roll| !roll.is_for(settings))
    }
}

/// Names the purse that a bet is paid into. One that is played by link travels in the link.
pub(super) fn purse_name(settings: &NimSettings) -> Option<String> {
    let throw = settings.throw.as_ref().filter(|_| settings.opponent != Opponent::Link)?;
    let link = links::roll_and_play(&throw.bet, throw.stake.as_ref()?);
    Some(if settings.computer().is_some() { link } else { format!("{link}&opponent=human") })
}

/// The opponent, and against the computer who starts.
fn players(settings: &NimSettings) -> String {
    let first = settings.computer().map(|_| settings.first.word());
    format!("{},{}", settings.opponent.word(), first.unwrap_or_default())
}

/// The games played on one bet, as they went for the holder: you, or else Player 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    bet: Bet,
    /// What the second player puts up.
    stake: Stake,
    is_yours: bool,
    results: WinsAndLosses,
    /// Rolls that were given up for another before they were played out.
    abandoned: u32,
    /// Whether the bet or its players were changed after the roll on the table.
    pub is_off: bool,
}

/// Games won and lost as the first player, and then as the second.
pub type WinsAndLosses = [[u32; 2]; 2];

impl Purse {
    /// `None` unless the settings name a bet.
    pub fn new(settings: &NimSettings, results: WinsAndLosses, abandoned: u32) -> Option<Self> {
        let throw = settings.throw.as_ref()?;
        let (bet, stake) = (throw.bet.clone(), throw.stake.clone()?);
        let is_yours = settings.computer().is_some();
        Some(Self { bet, stake, is_yours, results, abandoned, is_off: false })
    }

    /// How the purse stands, and then its terms.
    pub fn report(&self) -> Vec<Block> {
        let (last, second) = (self.bet.rules().last, &self.stake.amount);
        let Value::Exact(first) = BetOdds::of(&self.bet).fair_stake(last, second) else {
            let why = "With best play the first player wins on every roll, so no stake is fair and \
                 there is no purse.";
            return vec![Block::Paragraph(why.into())];
        };
        let cash = |amount: &Fraction| Answer::custom(amount, money(amount, self.stake.currency));
        let [[won_first, lost_first], [won_second, lost_second]] = self.results;
        // The winner takes what the other side put up.
        let net = |won: u32, lost: u32| fraction(i64::from(won) - i64::from(lost), 1);
        let balance = second * net(won_first, lost_second) + &first * net(won_second, lost_first);
        let played = self.results.as_flattened().iter().copied().map(u64::from).sum();
        let (owner, balance) = (if self.is_yours { "Your" } else { "Player 1’s" }, cash(&balance));
        let (games, rolls) =
            (GAME.counted(played), Noun::new("roll", "rolls").counted(self.abandoned.into()));
        let standing = if self.abandoned == 0 {
            text!("{owner} purse: {balance} after {games}.", balance)
        } else {
            text!(
                "{owner} purse: {balance} after {games}, not counting {rolls} left unfinished.",
                balance
            )
        };
        let off =
            self.is_off.then_some("This roll was made before your change, so it does not pay.");
        vec![
            Block::Paragraph(Text::sentences([standing, off.into()])),
            Block::Note(text!(
                "The first player puts up {first} against {second}, which is fair if both play \
                 perfectly. Each roll pays once, on its first result, and only with the stake, \
                 the rules, the sides and the opponent that it was rolled for.",
                first = cash(&first),
                second = cash(second)
            )),
        ]
    }
}

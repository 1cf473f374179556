//! Money won and lost over successive rolls, at the fair stakes.

use serde::{Deserialize, Serialize};

use crate::exact::{Extended, Fraction, fraction};
use crate::games::dice_nim::{Bet, BetOdds};
use crate::link::values::Stake;
use crate::pages::nim::link::NimSettings;
use crate::present::document::{Answer, Block, Text, text};
use crate::present::money::money;
use crate::present::words::{GAME, Noun};

/// The games played on one bet, as they went for the holder: you, or else Player 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    bet: Bet,
    /// What the second player puts up.
    stake: Stake,
    is_yours: bool,
    results: Results,
    /// Rolls that were given up for another before they were played out.
    abandoned: u32,
    /// Whether the bet or its players were changed after the roll on the table.
    pub is_off: bool,
}

/// Games won and lost as the first player, and then as the second.
pub type Results = [[u32; 2]; 2];

impl Purse {
    /// `None` unless the settings name a bet.
    pub fn new(settings: &NimSettings, results: Results, abandoned: u32) -> Option<Self> {
        let throw = settings.throw.as_ref()?;
        let (bet, stake) = (throw.bet.clone(), throw.stake.clone()?);
        let is_yours = settings.computer().is_some();
        Some(Self { bet, stake, is_yours, results, abandoned, is_off: false })
    }

    /// How it stands, and then its terms.
    pub fn report(&self) -> Vec<Block> {
        let (last, second) = (self.bet.rules().last, &self.stake.amount);
        let Extended::Finite(first) = BetOdds::of(&self.bet).fair_stake(last, second) else {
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

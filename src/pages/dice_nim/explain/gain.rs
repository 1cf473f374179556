//! Who gains, and how much, at a stake that is not the fair one.

use std::cmp::Ordering;

use num_traits::{Signed, Zero};

use super::{FIRST, SECOND};
use crate::exact::{Fraction, fraction};
use crate::games::dice_nim::{Bet, BetOdds};
use crate::link::values::Stake;
use crate::present::document::{Answer, Block, Span, Table, Text, text};
use crate::present::money::money;

/// How a stake without a sign is read.
pub fn unit(currency: char) -> String {
    format!("A plain number is in {currency}, so 0.25 is {}.", money(&fraction(1, 4), currency))
}

/// With no offer, the players stake the same.
pub fn gain(bet: &Bet, stake: &Stake, offer: Option<&Fraction>) -> Vec<Block> {
    let (odds, last) = (BetOdds::of(bet), bet.rules().last);
    let cash = |amount: &Fraction| Answer::custom(amount, money(amount, stake.currency));
    let gain_at = |offer: &Fraction| odds.expected_gain(last, offer, &stake.amount);

    let offer = offer.unwrap_or(&stake.amount);
    let gain = gain_at(offer);
    let (first, second) = (cash(offer).shown(), cash(&stake.amount).shown());
    let favours = |ink, player: &str| {
        let (player, gain) = (Span::Strong(ink, player.to_owned()), cash(&gain.abs()));
        text!(
            "At {first} against {second}, the {player} gains {gain} a game on average.",
            player,
            gain
        )
    };
    let mut blocks = vec![Block::Paragraph(match gain.cmp(&Fraction::zero()) {
        Ordering::Greater => favours(FIRST, "first player"),
        Ordering::Less => favours(SECOND, "second player"),
        Ordering::Equal => text!(
            "At {first} against {second}, the bet is {fair}: neither player gains on average.",
            fair = Span::strong("fair")
        ),
    })];

    if let Some(fair) = odds.fair_stake(last, &stake.amount).finite().filter(|fair| !fair.is_zero())
    {
        let row = |(name, halves): (&str, u32)| -> Vec<Text> {
            let offer = fair * fraction(halves, 2);
            vec![name.into(), cash(&offer).into(), cash(&gain_at(&offer)).into()]
        };
        let rows = [("Half the fair stake", 1), ("The fair stake", 2), ("Twice the fair stake", 4)];
        let columns = ["First player puts up", "Stake", "Mean gain"];
        let table =
            Table::new("The first player’s mean gain a game", &columns, rows.map(row).into());
        blocks.push(Block::Table(table.without_download()));
    }
    blocks
}

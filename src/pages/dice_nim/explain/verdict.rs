//! The headline: the fair stake, and the chances behind it.

use num_traits::Zero;

use super::{FIRST, SECOND};
use crate::chance::Dice;
use crate::exact::{Extended, fraction};
use crate::games::dice_nim::{Bet, BetOdds};
use crate::games::nim::Last;
use crate::link::values::{Choice, Stake};
use crate::present::document::{
    Answer, Block, Outcome, Pace, Span, Table, Text, Value, Verdict, text,
};
use crate::present::money::money;
use crate::present::words;
use crate::present::words::{GAME, how_often};

pub fn verdict(bet: &Bet, stake: &Stake) -> Verdict {
    let (odds, last) = (BetOdds::of(bet), bet.rules().last);
    let (first, second) = (odds.first_wins(last), odds.second_wins(last));
    let fair = fair_stake(&odds, last, stake);
    let against = money(&stake.amount, stake.currency);
    let (sentence, remark) = if second.is_zero() {
        (
            text!("No stake makes this fair"),
            "With perfect play the first player wins on every roll.".to_owned(),
        )
    } else if first.is_zero() {
        (
            text!("The first player should not bet"),
            "With perfect play the second player wins on every roll.".to_owned(),
        )
    } else {
        let ratio = fraction(odds.rolls() - odds.losing(last), odds.losing(last).clone());
        (
            text!(
                "The {player} should stake {stake} against {against}",
                player = Span::Strong(FIRST, "first player".to_owned()),
                stake = fair.shown()
            ),
            format!(
                "With perfect play the first player wins {}, so the fair odds are {}.",
                how_often(&first, GAME),
                words::odds(&ratio)
            ),
        )
    };
    Verdict {
        // As words, so that it is shown as money and not as a stacked fraction.
        figure: Some(Answer::phrase(fair.value.clone(), fair.shown()).named("stake")),
        ink: if first.is_zero() { SECOND } else { FIRST },
        sentence,
        remark: remark.into(),
        outcomes: vec![
            Outcome::new("First player", "the first player wins", FIRST)
                .with_chance("win-1", &first),
            Outcome::new("Second player", "the second player wins", SECOND)
                .with_chance("win-2", &second),
        ],
        details: vec![both_conventions(&odds, stake)],
        pace: Pace::Flips(bet.heaps().iter().map(Dice::count).sum::<usize>() as f64),
    }
}

fn fair_stake(odds: &BetOdds, last: Last, stake: &Stake) -> Answer {
    match odds.fair_stake(last, &stake.amount) {
        Extended::Finite(amount) => Answer::custom(&amount, money(&amount, stake.currency)),
        Extended::Infinite => Answer::phrase(Value::Infinite, "∞".to_owned()),
    }
}

fn both_conventions(odds: &BetOdds, stake: &Stake) -> Block {
    let row = |&last: &Last| -> Vec<Text> {
        vec![
            format!("Last counter {}", last.word()).into(),
            Answer::chance(&odds.first_wins(last)).into(),
            fair_stake(odds, last, stake).into(),
        ]
    };
    let rows = Last::ALL.iter().map(row).collect();
    let columns = ["Rule", "First player wins", "Fair stake"];
    Block::Table(Table::new("The bet under both rules", &columns, rows).without_download())
}

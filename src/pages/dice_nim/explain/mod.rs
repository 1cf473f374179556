//! What the dice bet's page says.

pub mod dice;
pub mod why;

use std::cmp::Ordering;

use num_traits::{Signed, Zero};

use crate::chance::{Dice, Simulator, generator};
use crate::exact::{Budget, Fraction, fraction};
use crate::games::dice_nim::{Bet, BetOdds, FastSimulator};
use crate::games::nim::Last;
use crate::link::values::{Choice, Stake};
use crate::pages::nim::explain::words::{describe_heap_dice, describe_rules};
use crate::present::document::{
    Answer, AnswerValue, Block, Colour, Outcome, Pace, SectionContent, Span, Summary, Table, Text,
    text,
};
use crate::present::estimate::{DICE_SAMPLED, share_of_games};
use crate::present::number::money;
use crate::present::post::Post;
use crate::present::words;
use crate::present::words::{GAME, how_often};

const FIRST: Colour = Colour::Player(0);
const SECOND: Colour = Colour::Player(1);

/// The headline: the fair stake, and the chances behind it.
pub fn summary(bet: &Bet, stake: &Stake) -> Summary {
    summarise(bet, stake, &BetOdds::of(bet))
}

pub fn try_summary((bet, stake): &(Bet, Stake), budget: &mut Budget) -> Option<Summary> {
    Some(summarise(bet, stake, &BetOdds::within(bet, budget).ok()?))
}

fn summarise(bet: &Bet, stake: &Stake, odds: &BetOdds) -> Summary {
    let last = bet.rules().last;
    let (first, second) = (odds.first_wins(last), odds.second_wins(last));
    let fair = fair_stake(odds, last, stake);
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
    Summary {
        figure: Some(fair.named("stake")),
        colour: if first.is_zero() { SECOND } else { FIRST },
        sentence,
        remark: remark.into(),
        outcomes: vec![
            Outcome::new("First player", "the first player wins", FIRST)
                .with_chance("win-1", &first),
            Outcome::new("Second player", "the second player wins", SECOND)
                .with_chance("win-2", &second),
        ],
        pace: Pace::Flips(bet.heaps().iter().map(Dice::count).sum::<usize>() as f64),
        ..Summary::default()
    }
}

pub fn estimate(bet: &Bet) -> String {
    let games = DICE_SAMPLED / bet.heaps().iter().map(Dice::count).sum::<usize>().max(100);
    let tally = FastSimulator::new(bet).play(games as u32, &mut generator(0, 0));
    format!("The first player wins {}", share_of_games(tally.count(0) as f64 / games as f64))
}

fn fair_stake(odds: &BetOdds, last: Last, stake: &Stake) -> Answer {
    match odds.fair_stake(last, &stake.amount).exact() {
        Some(amount) => Answer::custom(amount, money(amount, stake.currency)),
        None => Answer::phrase(AnswerValue::Infinite, "∞".to_owned()),
    }
}

/// The bet when the last counter wins, and when it loses.
pub fn both_conventions(bet: &Bet, stake: &Stake) -> SectionContent {
    let odds = &BetOdds::of(bet);
    let row = |&last: &Last| -> Vec<Text> {
        vec![
            format!("Last counter {}", last.word()).into(),
            Answer::chance(&odds.first_wins(last)).into(),
            fair_stake(odds, last, stake).into(),
        ]
    };
    let rows = Last::ALL.iter().map(row).collect();
    let columns = ["Rule", "First player wins", "Fair stake"];
    let table = Table::new("The bet under both rules", &columns, rows).without_download();
    let other = if bet.rules().last == Last::Wins { Last::Loses } else { Last::Wins };
    let fair = fair_stake(odds, other, stake).shown();
    SectionContent {
        subtitle: format!("{fair} is fair if the last counter {}", other.word()),
        blocks: vec![Block::Table(table)],
    }
}

/// How a stake without a sign is read.
pub fn unit(currency: char) -> String {
    format!("A plain number is in {currency}, so 0.25 is {}.", money(&fraction(1, 4), currency))
}

/// Who gains, and how much, at a stake that is not the fair one. With no offer,
/// the players stake the same.
pub fn gain(bet: &Bet, stake: &Stake, offer: Option<&Fraction>) -> Vec<Block> {
    let (odds, last) = (BetOdds::of(bet), bet.rules().last);
    let cash = |amount: &Fraction| Answer::custom(amount, money(amount, stake.currency));
    let gain_at = |offer: &Fraction| odds.expected_gain(last, offer, &stake.amount);

    let offer = offer.unwrap_or(&stake.amount);
    let gain = gain_at(offer);
    let (first, second) = (cash(offer).shown(), cash(&stake.amount).shown());
    let favours = |colour, player: &str| {
        let (player, gain) = (Span::Strong(colour, player.to_owned()), cash(&gain.abs()));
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

    if let Some(fair) = odds.fair_stake(last, &stake.amount).exact().filter(|fair| !fair.is_zero())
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

pub fn post(bet: &Bet, stake: &Stake) -> Post {
    let question = text!(
        "Dice set up a game of Nim: {heaps}. {rules} Both play perfectly. If the second player \
         stakes {against}, what is a fair stake for the first?",
        heaps = describe_heap_dice(bet.heaps()),
        rules = describe_rules(bet.rules()),
        against = money(&stake.amount, stake.currency)
    );
    Post::new(&question, &summary(bet, stake), &why::losing(bet))
}

#[cfg(test)]
mod tests {
    use super::dice::{Piece, pieces};
    use super::*;
    use crate::link::{Draft, Settings};
    use crate::pages::dice_nim::link::DiceNimSettings;
    use crate::pages::nim::link::links;
    use crate::present::document::{Block, Span, rows};

    fn settings(query: &str) -> DiceNimSettings {
        DiceNimSettings::read(&Draft::parse(&format!("#/dice-nim?{query}"))).unwrap()
    }

    #[test]
    fn the_headline_has_both_conventions() {
        let DiceNimSettings { bet, stake, .. } = settings("");
        let summary = summary(&bet, &stake);
        assert_eq!(summary.sentence.to_string(), "The first player should stake 40¢ against 5¢");
        assert_eq!(
            rows(&both_conventions(&bet, &stake).blocks),
            ["Last counter wins | 8/9 | 40¢", "Last counter loses | 191/216 | 38.2¢"]
        );
    }

    #[test]
    fn the_gain_goes_to_whoever_stakes_too_little() {
        for (offer, said) in [
            ("0.31", "At 31¢ against 5¢, the first player gains 1¢ a game on average."),
            ("0.40", "At 40¢ against 5¢, the bet is fair: neither player gains on average."),
            ("1.30", "At $1.30 against 5¢, the second player gains 10¢ a game on average."),
        ] {
            let DiceNimSettings { bet, stake, offer } = settings(&format!("offer={offer}"));
            let Block::Paragraph(text) = &gain(&bet, &stake, offer.unwrap().as_ref())[0] else {
                panic!()
            };
            assert_eq!(text.to_string(), said);
        }
    }

    #[test]
    fn losing_rolls_link_to_their_games() {
        let blocks = why::losing_list(&settings("last=loses").bet);
        let Block::Table(table) = &blocks[0] else { panic!() };
        assert_eq!(rows(&blocks)[..2], ["{1, 1, 1} | 1", "{1, 2, 3} | 6"]);
        let Span::Link { link, .. } = &table.rows[0][0].0[0] else { panic!() };
        assert_eq!(link, "#/nim?heaps=1,1,1&last=loses");
    }

    #[test]
    fn the_roll_keeps_the_rules_and_the_stake() {
        let DiceNimSettings { bet, stake, .. } = settings("heaps=3x2d6&take=1-3");
        assert_eq!(links::roll_and_play(&bet, &stake), "#/nim?dice=3x2d6&stake=0.05&take=1-3");
    }

    #[test]
    fn charts_say_what_they_draw() {
        let bet = settings("").bet;
        assert_eq!(rows(&why::losing_map(&bet)).len(), 24);
    }

    #[test]
    fn many_dice_are_counted_and_not_drawn() {
        let words = |text: &str| Piece::Words(text.to_owned());
        let heaps = pieces(&settings("heaps=2d6+1,9x10d20").bet);
        assert_eq!(heaps[0], [Piece::Pips(5), Piece::Pips(3), words("+ 1")]);
        assert_eq!(heaps[1], [words("10 ×"), Piece::Tile("d20".to_owned())]);
        assert_eq!(heaps.last().unwrap(), &[words("and 4 more")]);
    }

    #[test]
    fn the_map_lists_sizes_that_fit_and_counts_those_that_do_not() {
        let caption = |query| {
            let Block::Chart(chart) = &why::losing_map(&settings(query).bet)[1] else { panic!() };
            chart.caption.to_string()
        };
        assert!(caption("take=2,5,7&last=loses").contains("a number in that square"));
        assert!(caption("heaps=3xd12&take=1").contains("counts the sizes"));
    }

    #[test]
    fn fixed_heaps_are_not_called_equally_likely() {
        let Block::Paragraph(text) = &why::losing(&settings("heaps=2x3").bet)[1] else { panic!() };
        assert_eq!(text.to_string(), "That happens every time, since these heaps never vary.");
    }
}

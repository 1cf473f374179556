//! Why the odds are what they are: the rolls on which the first player loses.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::{FIRST, SECOND, map};
use crate::exact::{Fraction, approximate, fraction};
use crate::games::dice_nim::{Bet, BetOdds, LosingMap, LosingRoll, NimSums, losing_rolls};
use crate::games::nim::{Last, Rules, Take};
use crate::pages::nim::link::links;
use crate::present::chart::{Paint, Plot, Scale, Units};
use crate::present::document::{Answer, Block, Chart, Ink, Span, Table, Text, text};
use crate::present::number::quantity;

pub fn losing(bet: &Bet) -> Vec<Block> {
    let (odds, rules) = (BetOdds::of(bet), bet.rules());
    let mut blocks = vec![Block::Paragraph(rule(rules))];
    if odds.losing(rules.last).is_zero() {
        blocks.push(Block::Paragraph("These dice never roll such heaps.".into()));
        return blocks;
    }
    blocks.push(Block::Paragraph(if odds.rolls().is_one() {
        "That happens every time, since these heaps never vary.".into()
    } else {
        text!(
            "That happens on {losing} of the {all} equally likely rolls.",
            losing = count(odds.losing(rules.last).clone()),
            all = count(odds.rolls().clone())
        )
    }));
    blocks
}

pub fn losing_list(bet: &Bet) -> Vec<Block> {
    let note = |words: &str| Block::Note(words.into());
    match losing_rolls(bet) {
        Some(rolls) if rolls.is_empty() => vec![note("There are none.")],
        Some(rolls) => vec![
            Block::Table(listed(&rolls, bet.rules())),
            note("The heaps may come up in any order. Pick a roll to play that game."),
        ],
        None => vec![note("These dice make too many different heaps to list the losing ones.")],
    }
}

pub fn nim_sum(bet: &Bet) -> Vec<Block> {
    vec![Block::Chart(chart(&NimSums::of(bet), bet.rules().last))]
}

/// Nothing unless there are three small heaps.
pub fn losing_map(bet: &Bet) -> Vec<Block> {
    let Some(map) = LosingMap::of(bet) else { return Vec::new() };
    vec![Block::Heading("A map of the losing rolls".to_owned()), Block::Chart(map::chart(&map))]
}

fn rule(rules: &Rules) -> Text {
    let (nim_sum, is_plain) = (Span::strong("nim-sum"), rules.take == Take::Any);
    let method = if is_plain {
        text!(
            "Write the heaps in binary and add them without carrying: that is the {nim_sum}.",
            nim_sum
        )
    } else {
        text!(
            "Under this rule each heap plays like a heap of ordinary Nim, whose size is its \
             Grundy value. Write those values in binary and add them without carrying: that is \
             the {nim_sum}.",
            nim_sum
        )
    };
    let twist = (rules.last == Last::Loses).then_some(if is_plain {
        "There is one twist: when no heap has more than one counter, it is a nim-sum of 1 that \
         loses, and 0 wins."
    } else {
        "There is one twist: when no value is above 1, it is a nim-sum of 1 that loses, and 0 wins."
    });
    Text::sentences([
        method,
        text!("Against perfect play, the first player loses just when it is 0."),
        twist.into(),
    ])
}

fn count(number: impl Into<BigInt>) -> Answer {
    let number = Fraction::from_integer(number.into());
    Answer::custom(&number, quantity(&number))
}

fn listed(rolls: &[LosingRoll], rules: &Rules) -> Table {
    let row = |LosingRoll { heaps, ways }: &LosingRoll| -> Vec<Text> {
        let sizes: Vec<String> = heaps.iter().map(u32::to_string).collect();
        let label = format!("{{{}}}", sizes.join(", "));
        vec![
            Span::Link { label, link: links::game(heaps, rules) }.into(),
            count(ways.clone()).into(),
        ]
    };
    Table::new("Losing rolls", &["Heaps", "Ways to roll them"], rolls.iter().map(row).collect())
}

const MOST_BARS: usize = 128;

/// The distribution of the nim-sum, as bars.
fn chart(NimSums { ways, rolls }: &NimSums, last: Last) -> Chart {
    let width = ways.len().div_ceil(MOST_BARS).next_power_of_two();
    let chance = |ways: &[BigUint]| fraction(ways.iter().sum::<BigUint>(), rolls.clone());
    let chances: Vec<Fraction> = ways.chunks(width).map(chance).collect();

    let middle = |bar: usize| (bar * width) as f64 + (width - 1) as f64 / 2.0;
    let bars: Vec<_> = chances
        .iter()
        .enumerate()
        .map(|(bar, chance)| (middle(bar), 0.0, approximate(chance)))
        .collect();
    let tallest = bars.iter().map(|&(.., height)| height).fold(0.0, f64::max);
    let across = Scale::new(-0.5, (bars.len() * width) as f64 - 0.5, Units::Count);
    let mut plot = Plot::new(across, "Nim-sum", Scale::new(0.0, tallest, Units::Percent));
    if width == 1 {
        plot.bars(&bars[..1], 1.0, SECOND, Paint::Fill);
        plot.bars(&bars[1..], 1.0, FIRST, Paint::Fill);
    } else {
        plot.bars(&bars, width as f64, Ink::Muted, Paint::Fill);
    }

    let zero = Answer::chance(&chance(&ways[..1]));
    let finding = match last {
        _ if ways[0].is_zero() => text!("The nim-sum is 0 with chance {zero}.", zero),
        Last::Wins => {
            text!("The nim-sum is 0 with chance {zero}, and then the second player wins.", zero)
        }
        Last::Loses => text!(
            "The nim-sum is 0 with chance {zero}, and then, but for the twist, the second player \
             wins.",
            zero
        ),
    };
    let gathering = (width > 1).then(|| format!("Each bar gathers {width} nim-sums."));
    let caption = Text::sentences([finding, gathering.into()]);
    let row = |(bar, chance): (usize, &Fraction)| -> Vec<Text> {
        let (from, to) = (bar * width, (bar + 1) * width - 1);
        let sums = if width == 1 { from.to_string() } else { format!("{from} to {to}") };
        vec![sums.into(), Answer::chance(chance).into()]
    };
    let rows = chances.iter().enumerate().map(row).collect();
    let data = Table::new("The chance of each nim-sum", &["Nim-sum", "Chance"], rows);
    Chart { drawing: plot.finish(), caption, data }
}

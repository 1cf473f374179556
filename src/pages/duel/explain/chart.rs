//! Every player's totals on one chart.

use std::iter;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::share;
use crate::exact::fraction;
use crate::games::duel::{Counted, Duel};
use crate::link::values::{Choice, choices};
use crate::present::chart::{Drawing, Paint, Plot, Scale, Units};
use crate::present::dice::number;
use crate::present::document::{Answer, Block, Chart, Colour, Table, Text, player_name, text};
use crate::present::number::approximate_percent;

/// What the height at a total stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reading {
    Exactly,
    AtLeast,
    AtMost,
}

choices!(Reading { Exactly => "exactly", AtLeast => "at least", AtMost => "at most" });

/// More would be too thin, and become curves.
const MOST_BARS: usize = 100;
const MOST_POINTS: usize = 300;
const MOST_UNTRIMMED: usize = 40;
/// A wider chart leaves out tails of less than one roll in this many.
const TAIL: u32 = 10_000;

struct Heights<'a> {
    counted: Counted<'a>,
    reading: Reading,
    /// The players who get bars or a curve. A number to beat is only a line.
    rollers: Vec<usize>,
}

pub fn chart(duel: &Duel, reading: Reading) -> Block {
    let rolls = |player: &usize| duel.players[*player].count() > 0 || duel.dice_count() == 0;
    let rollers = (0..duel.players.len()).filter(rolls).collect();
    let heights = Heights { counted: Counted::new(duel), reading, rollers };
    let whole = heights.range(None);
    let is_wide = whole.clone().count() > MOST_UNTRIMMED;
    let shown = if is_wide { heights.range(Some(TAIL)) } else { whole.clone() };
    let caption = Text::sentences([
        text!("The chance to roll {reading} each total.", reading = reading.word()),
        (shown != whole).then_some("The far ends are left out.").into(),
    ]);
    Block::Chart(Chart {
        drawing: heights.draw(&shown),
        caption,
        data: heights.table(whole, shown),
    })
}

impl Heights<'_> {
    fn ways(&self, player: usize, total: i64) -> BigUint {
        match self.reading {
            Reading::Exactly => self.counted.totals[player].ways(total).clone(),
            Reading::AtLeast => self.counted.cumulative[player].at_least(total),
            Reading::AtMost => self.counted.cumulative[player].at_most(total).clone(),
        }
    }

    fn chance(&self, player: usize, total: i64) -> f64 {
        share(&self.ways(player, total), self.counted.cumulative[player].rolls())
    }

    /// From the lowest total to the highest, less any tails of under one roll in `tail`.
    fn range(&self, tail: Option<u32>) -> RangeInclusive<i64> {
        let Counted { totals, cumulative, .. } = &self.counted;
        let kept = iter::zip(totals, cumulative).flat_map(|(totals, cumulative)| {
            let least = tail.map_or(BigUint::ZERO, |tail| cumulative.rolls() / tail);
            let is_kept = move |&total: &i64| {
                *cumulative.at_most(total) > least && cumulative.at_least(total) > least
            };
            totals.possible().map(|(total, _)| total).filter(is_kept)
        });
        let (low, high) =
            kept.fold((i64::MAX, i64::MIN), |(low, high), total| (low.min(total), high.max(total)));
        low..=high
    }

    fn draw(&self, shown: &RangeInclusive<i64>) -> Drawing {
        let totals: Vec<i64> = shown.clone().collect();
        // A point that stands for several totals takes the likeliest, so that no spike is lost.
        let point = |player, totals: &[i64]| {
            let chances = totals.iter().map(|&total| (total as f64, self.chance(player, total)));
            chances.fold((0.0, -1.0), |top, next| if next.1 > top.1 { next } else { top })
        };
        let line = |&player: &usize| {
            let points = totals
                .chunks(totals.len().div_ceil(MOST_POINTS))
                .map(|stretch| point(player, stretch));
            (Colour::Player(player), points.collect::<Vec<_>>())
        };
        let lines: Vec<_> = self.rollers.iter().map(line).collect();
        let tallest =
            lines.iter().flat_map(|(_, points)| points).fold(0.0, |top, at| at.1.max(top));
        let top = (1.08 * tallest).min(1.0);
        let x = Scale::new(*shown.start() as f64 - 0.5, *shown.end() as f64 + 0.5, Units::Count);
        let mut plot = Plot::new(x, "Total", Scale::new(0.0, top, Units::Percent));
        if totals.len() * lines.len() <= MOST_BARS {
            let width = 0.9 / lines.len() as f64;
            for (place, (colour, points)) in lines.iter().enumerate() {
                let shift = (place as f64 + 0.5) * width - 0.45;
                let bars: Vec<_> =
                    points.iter().map(|&(total, chance)| (total + shift, 0.0, chance)).collect();
                plot.bars(&bars, width, *colour, Paint::Fill);
            }
        } else {
            plot.curves(&lines);
        }
        let players = &self.counted.duel.players;
        for (player, dice) in players.iter().enumerate().filter(|_| players.len() > 1) {
            let (colour, at) = (Colour::Player(player), dice.constant as f64);
            if self.rollers.contains(&player) {
                plot.key(player_name(player), colour);
            } else {
                plot.trace(&[(at, 0.0), (at, top)], colour, Paint::Dashes);
                plot.dashed_key(player_name(player), colour);
            }
        }
        plot.finish()
    }

    /// Its chances are exact unless bringing them all to lowest terms would be slow. Then it keeps
    /// to the totals on the chart.
    fn table(&self, whole: RangeInclusive<i64>, shown: RangeInclusive<i64>) -> Table {
        const MOST_EXACT_BITS: f64 = 600_000.0;
        let Counted { duel, totals, cumulative, .. } = &self.counted;
        let is_possible = |&total: &i64| totals.iter().any(|counts| !counts.ways(total).is_zero());
        let bits: f64 = duel.players.iter().map(|dice| dice.forecast().bits.max(64.0)).sum();
        let is_exact = whole.clone().filter(is_possible).count() as f64 * bits <= MOST_EXACT_BITS;
        let cell = |player: usize, total| -> Text {
            let (ways, rolls) = (self.ways(player, total), cumulative[player].rolls());
            if is_exact || ways.is_zero() {
                Answer::chance_and_percent(&fraction(ways, rolls.clone())).into()
            } else {
                approximate_percent(share(&ways, rolls)).into()
            }
        };
        let row = |total| {
            iter::once(number(total).into())
                .chain(self.rollers.iter().map(|&player| cell(player, total)))
                .collect()
        };
        let columns: Vec<&str> =
            iter::once("Total").chain(self.rollers.iter().copied().map(player_name)).collect();
        let listed = if is_exact { whole } else { shown };
        let title = format!("The chance to roll {} each total", self.reading.word());
        Table::new(&title, &columns, listed.filter(is_possible).map(row).collect())
    }
}

//! Every player's totals on one chart, and the margin between two players.

use std::iter;
use std::ops::{Range, RangeInclusive};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::{link_to, share};
use crate::chance::Dice;
use crate::games::duel::{AfterTie, Counted, Duel};
use crate::link::values::read_dice;
use crate::pages::duel::names::{name, strong};
use crate::present::dice::number;
use crate::present::document::{Answer, Colour, Span, Table, Text, text};
use crate::present::number::approximate_percent;
use crate::present::tails::{Overlay, Reading, Series, Tails, rough_percent};

/// A table that cannot be whole stops where less than one roll in this many lies beyond.
const TAIL: u32 = 1_000_000;

pub fn totals(duel: &Duel) -> Tails {
    overlay(&Counted::new(duel), "Total", text!("The chance of each total."))
}

/// The first player's total less the second's, and the same with a loss as 0, each as a roll.
/// There are none unless two players both roll, and the result is within the limits of dice.
pub fn margins(duel: &Duel) -> Option<[Duel; 2]> {
    let [first, second] = &duel.players[..] else { return None };
    if first.count() == 0 || second.count() == 0 {
        return None;
    }
    let alone = |roll: &str| Some(Duel::new(vec![read_dice(roll).ok()?], AfterTie::Draw));
    let margin = format!("{first}-({second})");
    Some([alone(&margin)?, alone(&format!("max({margin},0)"))?])
}

pub fn margin(duel: &Duel) -> Option<Tails> {
    let [margin, net] = margins(duel)?;
    let counted = Counted::new(&margin);
    let mean = |counted: &Counted| Some(Answer::quantity(&counted.mean(0)?));
    let lead = text!(
        "In one roll, {first} less {second} averages {margin}. With anything under 0 counted as 0, \
         as for {net_hits}, it averages {net}.",
        first = strong(duel, 0),
        second = strong(duel, 1),
        margin = mean(&counted)?,
        net = mean(&Counted::new(&net))?,
        net_hits = link_to(net.clone(), "net hits".to_owned()),
    );
    let mut tails = overlay(&counted, "Margin", lead);
    tails.chart.data.title = format!("{} less {}, and its chances", name(duel, 0), name(duel, 1));
    Some(tails)
}

fn overlay(counted: &Counted, axis: &str, lead: Text) -> Tails {
    let duel = counted.duel;
    // A number to beat is only an upright line.
    let (rollers, numbers): (Vec<usize>, Vec<usize>) = (0..duel.players.len())
        .partition(|&player| duel.players[player].count() > 0 || duel.dice_count() == 0);
    let is_exact = is_quick_to_reduce(counted);
    let listed = listed(counted, is_exact);
    let (low, high) = (listed[0], listed[listed.len() - 1]);
    // Totals that cannot come up are drawn at 0, unless all that can are evenly spaced.
    let step = listed.iter().fold(0, |step: i64, total| step.gcd(&(total - low))).max(1);
    let drawn: Vec<i64> = (low..=high).step_by(step as usize).collect();
    let series = |&player: &usize| Series {
        name: name(duel, player),
        colour: Colour::Player(player),
        chances: drawn
            .iter()
            .map(|&total| roughly(counted, player, Reading::Exactly, total))
            .collect(),
        beyond: [(Reading::AtMost, low - 1), (Reading::AtLeast, high + 1)]
            .map(|(reading, total)| roughly(counted, player, reading, total)),
    };
    let mark = |&player: &usize| {
        (name(duel, player), Colour::Player(player), duel.players[player].constant as f64)
    };
    let exactly = |series: usize, reading, bin: &Range<usize>| {
        let totals = covered(reading, drawn[bin.start], drawn[bin.end - 1]);
        if is_exact { counted.chance(rollers[series], totals)?.exact().cloned() } else { None }
    };
    let overlay = Overlay {
        axis,
        values: drawn.iter().map(|&total| total as f64).collect(),
        written: &|place| number(drawn[place]),
        series: rollers.iter().map(series).collect(),
        exactly: &exactly,
        marks: numbers.iter().map(mark).collect(),
    };
    let is_cut = overlay.series.iter().flat_map(|series| series.beyond).any(|chance| chance > 0.0);
    let ends = if !duel.players.iter().all(Dice::is_bounded) {
        "Exploding dice have no limit, so the chart and its table stop where little chance is left."
    } else if is_cut {
        "The chart and its table leave out the rarest at each end."
    } else if !overlay.is_drawn_whole() {
        "The rarest at each end are only in the table."
    } else {
        ""
    };
    let caption = Text::sentences([lead, (!ends.is_empty()).then_some(ends).into()]);
    overlay.tails(caption, table(counted, axis, &rollers, &listed, is_exact))
}

/// Whether the chances of all the totals can be brought to lowest terms in a moment.
fn is_quick_to_reduce(counted: &Counted) -> bool {
    const MOST_BITS: u64 = 600_000;
    let bits: u64 = counted.cumulative.iter().map(|counts| counts.rolls().bits().max(64)).sum();
    listed(counted, true).len() as u64 * bits <= MOST_BITS
}

/// The totals that anybody can roll, in order. A roll with no limit is never listed `whole`.
fn listed(counted: &Counted, whole: bool) -> Vec<i64> {
    let mut listed = Vec::new();
    for (player, cumulative) in counted.cumulative.iter().enumerate() {
        let is_whole = whole && counted.duel.players[player].is_bounded();
        let least = if is_whole { BigUint::ZERO } else { cumulative.rolls() / TAIL };
        let is_kept =
            |&total: &i64| *cumulative.at_most(total) > least && cumulative.at_least(total) > least;
        listed.extend(counted.totals[player].possible().map(|(total, _)| total).filter(is_kept));
    }
    listed.sort_unstable();
    listed.dedup();
    listed
}

/// The totals that count towards a reading of those from `first` to `last`.
fn covered(reading: Reading, first: i64, last: i64) -> RangeInclusive<i64> {
    match reading {
        Reading::Exactly => first..=last,
        Reading::AtLeast => first..=i64::MAX,
        Reading::AtMost => i64::MIN..=last,
    }
}

fn ways(counted: &Counted, player: usize, reading: Reading, total: i64) -> BigUint {
    match reading {
        Reading::Exactly => counted.totals[player].ways(total).clone(),
        Reading::AtLeast => counted.cumulative[player].at_least(total),
        Reading::AtMost => counted.cumulative[player].at_most(total).clone(),
    }
}

fn roughly(counted: &Counted, player: usize, reading: Reading, total: i64) -> f64 {
    share(&ways(counted, player, reading, total), counted.cumulative[player].rolls())
}

fn table(
    counted: &Counted,
    axis: &str,
    rollers: &[usize],
    totals: &[i64],
    is_exact: bool,
) -> Table {
    let columns: Vec<(Reading, usize)> = (Reading::ALL.into_iter())
        .flat_map(|reading| rollers.iter().map(move |&player| (reading, player)))
        .collect();
    let cell = |reading, player: usize, total| -> Text {
        let is_quick = is_exact || ways(counted, player, reading, total).is_zero();
        if is_quick && let Some(chance) = counted.chance(player, covered(reading, total, total)) {
            return Answer::chance_and_percent(&chance).into();
        }
        let value = roughly(counted, player, reading, total);
        let show = if counted.duel.players[player].is_bounded() {
            approximate_percent
        } else {
            rough_percent
        };
        Span::Float { value, shown: show(value) }.into()
    };
    let row = |&total: &i64| {
        let cells = columns.iter().map(|&(reading, player)| cell(reading, player, total));
        iter::once(number(total).into()).chain(cells).collect()
    };
    let heading = |&(reading, player): &(Reading, usize)| match rollers {
        [_] => reading.label().to_owned(),
        _ => format!("{}: {}", reading.label(), name(counted.duel, player)),
    };
    let columns = iter::once(axis.to_owned()).chain(columns.iter().map(heading)).collect();
    Table {
        columns,
        ..Table::new("The chance of each total", &[], totals.iter().map(row).collect())
    }
}

//! The chart of when a game ends, stacked by winner.

use std::iter;

use super::length::{PlayedLengths, played_mean};
use crate::chance::Run;
use crate::games::race::{Race, Timeline};
use crate::present::chart::{Paint, Plot, Scale, Units};
use crate::present::document::{Block, Chart, Colour, Outcome, Table, Text, text};
use crate::present::number::{approximate_percent, grouped};
use crate::present::words::{GAME, Noun, Vocabulary, capitalised};

const MOST_BARS: usize = 60;

/// The mean length of some games that were really played, beside the exact one.
pub fn played_length(race: &Race, run: Run) -> Vec<Block> {
    PlayedLengths::of(race, run).iter().map(|played| played_mean(race, played)).collect()
}

/// The chance that the game ends on each flip, and what a `run` found.
pub fn chart(race: &Race, run: Option<Run>) -> Vec<Block> {
    let played = run.and_then(|run| PlayedLengths::of(race, run));
    let played = played.as_ref();
    let Ok(timeline) = race.timeline() else {
        return Vec::new();
    };
    let flip = Vocabulary::of(&race.source).flip;
    let ended: f64 = timeline.by_outcome.iter().flatten().sum();
    if timeline.flips() == 0 {
        return vec![Block::Note(text!("No game ever ends, so there is nothing to chart."))];
    }
    if ended <= timeline.beyond {
        let flips = flip.counted(timeline.flips() as u64);
        return vec![Block::Note(text!(
            "This is too long to chart: most games are still going after {flips}."
        ))];
    }
    let bars = Bars::new(race, &timeline);
    let sample = played.map(|played| bars.sample(&played.lengths));
    let meaning = match bars.width {
        1 => text!("Each bar is the chance that the game ends on that {flip}."),
        width => text!(
            "Each bar is the chance that the game ends within a stretch of {width} {flips}.",
            flips = flip.many
        ),
    };
    let later = (timeline.beyond > 0.0)
        .then(|| format!("Another {} of games end later.", approximate_percent(timeline.beyond)));
    let dots = sample
        .as_ref()
        .map(|sample| format!("The dots show {} really played.", GAME.counted(sample.games)));
    let caption = Text::sentences([meaning, later.into(), dots.into()]);
    vec![Block::Chart(Chart {
        drawing: bars.plot(flip, sample.as_ref()).finish(),
        caption,
        data: bars.table(flip, sample.as_ref()),
    })]
}

struct Bars {
    /// Flips to a bar.
    width: usize,
    /// The last flip covered, which may leave the last bar short.
    flips: usize,
    series: Vec<(Outcome, Vec<f64>)>,
}

struct Sample {
    games: u64,
    /// The share of them that ended in each bar.
    shares: Vec<f64>,
}

impl Bars {
    fn new(race: &Race, timeline: &Timeline) -> Self {
        let flips = timeline.flips();
        let mut widths = [1, 10, 100].into_iter().flat_map(|power| [power, 2 * power, 5 * power]);
        let width = widths.find(|width| flips <= width * MOST_BARS).unwrap_or(flips);
        let outcomes = (0..race.players()).map(Outcome::win).chain([Outcome::tie()]);
        let series = outcomes
            .zip(&timeline.by_outcome)
            .filter(|(_, chances)| chances.iter().any(|&chance| chance > 0.0));
        let binned = |chances: &[f64]| chances.chunks(width).map(|bar| bar.iter().sum()).collect();
        Self {
            width,
            flips,
            series: series.map(|(outcome, chances)| (outcome, binned(chances))).collect(),
        }
    }

    fn count(&self) -> usize {
        self.flips.div_ceil(self.width)
    }

    fn sample(&self, lengths: &[u64]) -> Sample {
        let games = lengths.len() as u64;
        let mut shares = vec![0.0; self.count()];
        for &length in lengths.iter().filter(|&&length| length <= self.flips as u64) {
            shares[(length as usize - 1) / self.width] += 1.0 / games as f64;
        }
        Sample { games, shares }
    }

    fn plot(&self, flip: Noun, sample: Option<&Sample>) -> Plot {
        let shares = sample.map_or(&[][..], |sample| &sample.shares);
        let totals =
            (0..self.count()).map(|bar| self.series.iter().map(|(_, chances)| chances[bar]).sum());
        let tallest = totals.chain(shares.iter().copied()).fold(0.0, f64::max);
        let x = Scale::new(0.5, (self.count() * self.width) as f64 + 0.5, Units::Count);
        let y = Scale::new(0.0, (1.08 * tallest).min(1.0), Units::Percent);
        let mut plot = Plot::new(x, &format!("{} in the game", capitalised(flip.many)), y);
        let middle = |bar: usize| (bar as f64 + 0.5) * self.width as f64 + 0.5;
        let mut tops = vec![0.0; self.count()];
        for (outcome, chances) in &self.series {
            let mut bars = Vec::new();
            for (bar, (top, chance)) in tops.iter_mut().zip(chances).enumerate() {
                bars.push((middle(bar), *top, *top + chance));
                *top += chance;
            }
            plot.bars(&bars, self.width as f64, outcome.colour, Paint::Fill);
            plot.key(&outcome.name, outcome.colour);
        }
        for (bar, &share) in shares.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
            plot.dot((middle(bar), share), Colour::Gold);
        }
        if sample.is_some() {
            plot.key("Played", Colour::Gold);
        }
        plot
    }

    fn table(&self, flip: Noun, sample: Option<&Sample>) -> Table {
        let exact = self.series.iter().map(|(outcome, chances)| (outcome.name.as_str(), chances));
        let series: Vec<_> = exact.chain(sample.map(|sample| ("Played", &sample.shares))).collect();
        let row = |bar: usize| -> Vec<Text> {
            let (first, last) = (bar * self.width + 1, self.flips.min((bar + 1) * self.width));
            let flips = if first == last {
                grouped(first)
            } else {
                format!("{} to {}", grouped(first), grouped(last))
            };
            let cell = |chance: f64| {
                if chance > 0.0 { approximate_percent(chance) } else { "0%".to_owned() }
            };
            iter::once(flips)
                .chain(series.iter().map(|(_, chances)| cell(chances[bar])))
                .map(Text::from)
                .collect()
        };
        let heading = capitalised(flip.one);
        let columns: Vec<&str> =
            iter::once(heading.as_str()).chain(series.iter().map(|&(name, _)| name)).collect();
        Table::new("When the game ends", &columns, (0..self.count()).map(row).collect())
    }
}

//! How long a game lasts: how much that varies, how it depends on the winner, and its chart.

use std::iter;

use super::why::as_sum;
use super::{name, name_and_pattern, names};
use crate::chance::{Run, generator};
use crate::engine::Value;
use crate::exact::{Fraction, approximate, fraction};
use crate::games::race::{Race, Timeline};
use crate::present::chart::{Paint, Plot, Scale, Units};
use crate::present::document::{
    Answer, Block, Chart, Colour, Outcome, SectionContent, Span, Table, Text, text,
};
use crate::present::number::{Decimal, approximate_percent, grouped, square_root};
use crate::present::words::{GAME, Noun, Vocabulary, capitalised};

/// Each pattern's mean wait alone. A lone pattern has it for its headline.
pub fn waits(race: &Race) -> Vec<Block> {
    if race.players() == 1 {
        return Vec::new();
    }
    let line = |(player, wait): (usize, &Value)| {
        let wait = Answer::quantity(wait).named(&format!("wait-{}", player + 1));
        text!(
            "{name}: {sum}",
            name = name_and_pattern(race, player),
            sum = as_sum(race, player, wait)
        )
    };
    let lead = text!(
        "Alone, a pattern waits one over its chance, and more for each end that also begins it. \
         In {flips}, on average:",
        flips = Vocabulary::of(&race.source).flip.many
    );
    let lines = race.mean_waits().iter().enumerate().map(line).collect();
    vec![Block::Paragraph(lead), Block::List(lines)]
}

pub fn spread(race: &Race) -> SectionContent {
    let (Ok(odds), Ok(moments)) = (race.odds(), race.moments()) else {
        return SectionContent {
            subtitle: "each pattern’s wait alone".to_owned(),
            blocks: Vec::new(),
        };
    };
    let flip = Vocabulary::of(&race.source).flip;
    let variance = Answer::quantity(&moments.variance).named("length-variance");
    let mut blocks = vec![Block::Paragraph(match moments.variance.exact() {
        None => {
            text!(
                "A game can go on for ever, so the variance of its length is {variance}.",
                variance
            )
        }
        Some(value) => text!(
            "The number of {flips} in a game has a mean of {mean}, a standard deviation of \
             {deviation} and a variance of {variance}.",
            flips = flip.many,
            mean = Answer::quantity(&odds.length),
            deviation = Span::strong(&square_root(value)),
            variance
        ),
    })];
    let given = |(outcome, mean): (usize, &Option<Fraction>)| {
        let mean = Answer::quantity(mean.as_ref()?);
        Some(if outcome < race.players() {
            text!("{mean} when {player} wins", mean, player = name(race, outcome))
        } else {
            text!("{mean} when it is tied", mean)
        })
    };
    let means: Vec<Text> = moments.mean_given.iter().enumerate().filter_map(given).collect();
    if race.players() > 1 && !means.is_empty() {
        blocks.push(Block::Paragraph(text!(
            "The mean length is {means}.",
            means = Text::list(means, " and ")
        )));
    }
    let subtitle = match moments.variance.exact() {
        None => "a game can go on for ever".to_owned(),
        Some(value) => {
            let mean = Answer::quantity(&odds.length).brief();
            let (flips, mean) = (flip.agreeing(mean.is_one()), mean.shown());
            format!("{mean} {flips}, give or take {}", square_root(value))
        }
    };
    SectionContent { subtitle, blocks }
}

/// The mean length of some of a run's games, beside the exact mean.
fn played_mean(race: &Race, played: &PlayedLengths) -> Block {
    let sampled = format!("≈\u{A0}{}", Decimal::significant(&played.mean(), 4).unmarked());
    Block::Paragraph(text!(
        "In a sample of {games}, the mean number of {flips} was {sampled}. The exact mean is \
         {exact}.",
        games = GAME.counted(played.lengths.len() as u64),
        flips = Vocabulary::of(&race.source).flip.many,
        sampled = Span::strong(&sampled),
        exact = Answer::quantity(&played.exact_mean),
    ))
}

/// As many of a run's games as are quick to play.
pub(super) struct PlayedLengths {
    pub lengths: Vec<u64>,
    pub exact_mean: Fraction,
}

impl PlayedLengths {
    pub fn of(race: &Race, run: Run) -> Option<Self> {
        const MOST_GAMES: u64 = 50_000;
        const MOST_FLIPS: f64 = 3e6;
        let exact_mean = race.odds().ok()?.length.exact()?.clone();
        let flips_a_game = approximate(&exact_mean) * race.lanes() as f64;
        let games = run.games.min(MOST_GAMES).min((MOST_FLIPS / flips_a_game) as u64);
        let (simulator, mut generator) = (race.plain_simulator(), generator(run.seed, 0));
        let lengths = (0..games).map(|_| simulator.game(&mut generator).reward as u64).collect();
        (games > 0).then_some(Self { lengths, exact_mean })
    }

    pub fn mean(&self) -> Fraction {
        fraction(self.lengths.iter().sum::<u64>(), self.lengths.len())
    }
}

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
    let bars = Bars::new(race, &timeline, MOST_BARS);
    let sample = played.map(|played| bars.sample(&played.lengths));
    let meaning = match bars.width {
        1 => text!("Each bar is the chance that the game ends on that {flip}."),
        width => text!(
            "Each bar is the chance that the game ends within a stretch of {width} {flips}.",
            flips = flip.many
        ),
    };
    let dots = sample
        .as_ref()
        .map(|sample| format!("The dots show {} really played.", GAME.counted(sample.games)));
    let caption = Text::sentences([meaning, later(&timeline).into(), dots.into()]);
    vec![Block::Chart(Chart {
        drawing: bars.plot(flip, sample.as_ref()).finish(),
        caption,
        data: bars.table(flip, sample.as_ref()),
    })]
}

/// The chart's table, with a row for every flip.
pub fn distribution(race: &Race) -> Option<Table> {
    let timeline = race.timeline().ok().filter(|timeline| timeline.flips() > 0)?;
    let bars = Bars::new(race, &timeline, timeline.flips());
    let table = bars.table(Vocabulary::of(&race.source).flip, None).named("distribution");
    Some(Table { omission: later(&timeline), ..table })
}

fn later(timeline: &Timeline) -> Option<String> {
    (timeline.beyond > 0.0)
        .then(|| format!("Another {} of games end later.", approximate_percent(timeline.beyond)))
}

struct Bars {
    /// Flips to a bar.
    width: usize,
    /// The last flip covered, which may leave the last bar short.
    flips: usize,
    series: Vec<(Outcome, Vec<f64>)>,
}

struct PlayedShares {
    games: u64,
    /// The share of them that ended in each bar.
    shares: Vec<f64>,
}

impl Bars {
    fn new(race: &Race, timeline: &Timeline, most: usize) -> Self {
        let flips = timeline.flips();
        let mut widths = [1, 10, 100].into_iter().flat_map(|power| [power, 2 * power, 5 * power]);
        let width = widths.find(|width| flips <= width * most).unwrap_or(flips);
        let names = names(race);
        let outcomes = names.wins().chain([Outcome::tie()]);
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

    fn sample(&self, lengths: &[u64]) -> PlayedShares {
        let games = lengths.len() as u64;
        let mut shares = vec![0.0; self.count()];
        for &length in lengths.iter().filter(|&&length| length <= self.flips as u64) {
            shares[(length as usize - 1) / self.width] += 1.0 / games as f64;
        }
        PlayedShares { games, shares }
    }

    fn plot(&self, flip: Noun, sample: Option<&PlayedShares>) -> Plot {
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

    fn table(&self, flip: Noun, sample: Option<&PlayedShares>) -> Table {
        let exact = self.series.iter().map(|(outcome, chances)| (outcome.name.as_str(), chances));
        let series: Vec<_> = exact.chain(sample.map(|sample| ("Played", &sample.shares))).collect();
        let row = |bar: usize| -> Vec<Text> {
            let (first, last) = (bar * self.width + 1, self.flips.min((bar + 1) * self.width));
            let flips = if first == last {
                grouped(first)
            } else {
                format!("{} to {}", grouped(first), grouped(last))
            };
            let cell = |value: f64| {
                let shown = if value > 0.0 { approximate_percent(value) } else { "0%".to_owned() };
                Span::Float { value, shown }
            };
            iter::once(Span::Plain(flips))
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

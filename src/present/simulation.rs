//! A simulation's results beside the exact answer.

use super::binomial::{confidence_interval, usual_counts};
use super::chart::{Drawing, Paint, Plot, Scale, Units};
use super::document::{
    Answer, AnswerValue, Block, Chart, Colour, Outcome, Span, Table, Text, text,
};
use super::number::{
    Decimal, float_as_fraction, grouped, is_small, percent, percent_to_places, places_for, roughly,
    rounded,
};
use super::words::{GAME, Noun, duration};
use crate::chance::{Sample, Tally};
use crate::exact::fraction;

/// How many standard deviations hold 95% of a normal distribution.
const BAND: f64 = 1.96;

/// The first few games say nothing, and would fill the chart.
pub const FEWEST_GAMES_CHARTED: u64 = 10;

/// How far a run has come, and how fast.
pub fn progress_line(played: u64, planned: u64, seconds: f64, is_stopped: bool) -> String {
    let count = match played {
        _ if is_stopped => format!("Stopped after {}", GAME.counted(played)),
        0 => return "Starting…".to_owned(),
        _ if played < planned => format!("{} of {}", grouped(played), GAME.counted(planned)),
        _ => format!("Played {}", GAME.counted(played)),
    };
    // A shorter run mostly measures how long its workers took to start.
    if seconds < 0.3 {
        return format!("{count}.");
    }
    let rate = played as f64 / seconds;
    let line = format!("{count}, at {} a second.", roughly(rate));
    match (planned - played) as f64 / rate {
        left @ 10.0.. if !is_stopped => format!("{line} About {} to go.", duration(left)),
        _ => line,
    }
}

/// The share of games won, and the ends of its 95% interval. That holds however the `unknown` games
/// would have gone, and is rounded outwards.
pub fn share_and_interval(wins: u64, losses: u64, unknown: u64) -> [String; 3] {
    let [low, high] = confidence_interval(wins, losses, unknown);
    // The unknown games widen the interval without making the share any rougher.
    let [near, far] = confidence_interval(wins, losses, 0);
    let places = places_for(2, 100.0 * (far - near));
    let scale = 100.0 * 10f64.powi(places.cast_signed());
    let share = wins as f64 / (wins + losses) as f64;
    [(share * scale).round(), (low * scale).floor(), (high * scale).ceil()].map(|steps| {
        let is_all_or_none = steps <= 0.0 || steps >= scale;
        percent_to_places(steps / scale, if is_all_or_none { 0 } else { places })
    })
}

fn value_is(known: Answer) -> Text {
    let kind = if matches!(known.value, AnswerValue::Proved(_)) { "proved" } else { "exact" };
    text!("The {kind} value is {known}", known)
}

/// What a simulation of a chance found.
pub fn found_share(total: &Sample, exact: Option<Answer>) -> Text {
    // Beside an exact answer, the games that cannot end are no part of the question.
    let unknown = if exact.is_some() { 0 } else { total.unended };
    let wins = total.sum as u64;
    let [share, low, high] = share_and_interval(wins, total.counted - wins, unknown);
    let found = text!(
        "Over {games}, the share was {share}. Its 95% interval runs from {low} to {high}.",
        games = GAME.counted(total.counted),
        share = Span::strong(&share),
    );
    Text::sentences([found, exact.map(|exact| text!("{is}.", is = value_is(exact))).into()])
}

/// What a simulation of a mean found. Its margin comes from the exact deviation or not at all, since
/// a sample cannot show how far a game that it never met would move the mean.
pub fn found_mean(mean: f64, games: u64, exact: Option<Answer>, deviation: Option<f64>) -> Text {
    let margin = deviation.map(|deviation| BAND * deviation / (games as f64).sqrt());
    let margin = margin.filter(|&margin| margin > 0.0 && margin.is_finite());
    // A narrow margin means nothing unless both values have as many places.
    let places =
        margin.map(|margin| places_for(2, margin)).filter(|&places| places > places_for(4, mean));
    let shown = places.map_or_else(
        || rounded(mean, 4),
        |places| Decimal::to_places(&float_as_fraction(mean), places).unmarked(),
    );
    let exact = exact.map(|exact| match exact.figure().zip(places) {
        Some((value, places)) => {
            Answer::custom(value, Decimal::to_places(value, places).to_string())
        }
        None => exact,
    });
    let games = GAME.counted(games);
    let luck = margin.map(|margin| {
        let margin = rounded(margin, 3);
        text!(", and luck usually keeps such a mean within {margin} of it")
    });
    Text::sentences([
        text!("Over {games}, the mean was {mean}.", mean = Span::strong(&shown)),
        exact.map(|exact| text!("{is}{luck}.", is = value_is(exact), luck)).into(),
    ])
}

/// `history` holds running totals, the latest last; `planned` is where the run will end.
pub fn results(outcomes: &[Outcome], history: &[Tally], planned: u64) -> Vec<Block> {
    // Where a game can end in only one way, counting its endings says nothing.
    let has_choice = outcomes.iter().filter(|outcome| outcome.is_shown()).count() > 1;
    let Some(total) = history.last().filter(|_| has_choice) else {
        return Vec::new();
    };
    let chance = |outcome: &Outcome| outcome.chance.as_ref().map_or(0.0, Answer::float);
    let likeliest = (0..outcomes.len()).reduce(|best, next| {
        if chance(&outcomes[next]) > chance(&outcomes[best]) { next } else { best }
    });
    let is_certain = |index: usize| outcomes[index].chance.as_ref().is_some_and(Answer::is_one);
    let chart =
        likeliest.filter(|&index| total.games() > FEWEST_GAMES_CHARTED && !is_certain(index));
    let chart =
        chart.map(|index| Block::Chart(convergence(&outcomes[index], index, history, planned)));
    chart.into_iter().chain([Block::Table(totals(outcomes, total))]).collect()
}

fn totals(outcomes: &[Outcome], total: &Tally) -> Table {
    let row = |(index, outcome): (usize, &Outcome)| {
        let share = percent(&fraction(total.count(index), total.games()));
        let exact = outcome
            .chance
            .as_ref()
            .map_or_else(|| "not solved".into(), |chance| chance.unnamed().into());
        vec![outcome.name.as_str().into(), grouped(total.count(index)).into(), share.into(), exact]
    };
    let rows = outcomes.iter().enumerate().filter(|(_, outcome)| outcome.is_shown()).map(row);
    Table::new("Simulated games", &["Outcome", "Games", "Share", "Exact"], rows.collect())
}

fn convergence(outcome: &Outcome, index: usize, history: &[Tally], planned: u64) -> Chart {
    let history: Vec<&Tally> =
        history.iter().filter(|tally| tally.games() >= FEWEST_GAMES_CHARTED).collect();
    let share = |tally: &Tally| tally.count(index) as f64 / tally.games() as f64;
    let points: Vec<(f64, f64)> =
        history.iter().map(|tally| (tally.games() as f64, share(tally))).collect();
    let centre = outcome.chance.as_ref().map_or(0.5, Answer::float);
    let convergence = Convergence {
        points: &points,
        planned,
        exact: outcome.chance.as_ref(),
        centre,
        variation: Variation::Binomial,
        share_counted: 1.0,
        colour: outcome.colour,
    };
    let row = |tally: &&Tally| -> Vec<Text> {
        vec![
            grouped(tally.games()).into(),
            grouped(tally.count(index)).into(),
            format!("{:.6}", share(tally)).into(),
        ]
    };
    let title = format!(
        "{} over {}",
        outcome.name,
        Noun::new("simulated game", "simulated games").counted(planned)
    );
    let data =
        Table::new(&title, &["Games", &outcome.name, "Share"], history.iter().map(row).collect());
    convergence.chart(&format!("the share of games in which {}", outcome.event), data)
}

/// How the result of one game varies.
#[derive(Clone, Copy, PartialEq)]
pub enum Variation {
    /// It is a win or not.
    Binomial,
    /// It is a number, with this exact standard deviation if that is known.
    Deviation(Option<f64>),
}

/// A running mean as it settles, within the band that the exact value leads one to expect.
pub struct Convergence<'a> {
    /// The games so far, and their mean.
    pub points: &'a [(f64, f64)],
    pub planned: u64,
    pub exact: Option<&'a Answer>,
    /// The height in the middle of the chart.
    pub centre: f64,
    pub variation: Variation,
    /// The share of the games that count towards the mean.
    pub share_counted: f64,
    pub colour: Colour,
}

impl Convergence<'_> {
    /// `line` says what the line is: `the mean so far`.
    pub fn chart(&self, line: &str, data: Table) -> Chart {
        let band = match self.variation {
            Variation::Binomial => Some("At any point, about 95% of runs or more lie in the band."),
            Variation::Deviation(known) => known.map(|_| "Luck usually keeps it in the band."),
        };
        let caption = Text::sentences([text!("The line is {line}."), self.exact.and(band).into()]);
        Chart { drawing: self.draw(), caption, data }
    }

    /// The ends of the band after so many games.
    fn band(&self, games: f64) -> Option<[f64; 2]> {
        /// From here on the normal curve is as good as the count, and far quicker.
        const LARGE_VARIANCE: f64 = 1_000.0;
        let (centre, counted) =
            (self.exact?.float(), (games * self.share_counted).round().max(1.0));
        let deviation = match self.variation {
            Variation::Binomial if counted * centre * (1.0 - centre) < LARGE_VARIANCE => {
                let (least, most) = usual_counts(counted as u64, centre).into_inner();
                return Some([least, most].map(|wins| wins as f64 / counted));
            }
            Variation::Binomial => (centre * (1.0 - centre)).sqrt(),
            Variation::Deviation(deviation) => deviation?,
        };
        let margin = BAND * deviation / counted.sqrt();
        Some([centre - margin, centre + margin])
    }

    fn draw(&self) -> Drawing {
        let Self { points, centre, colour, .. } = *self;
        let (first, last) = (FEWEST_GAMES_CHARTED as f64, self.planned as f64);
        let means = points.iter().map(|&(_, mean)| mean);
        let (floor, roof, units) = match self.variation {
            Variation::Binomial => (0.0, 1.0, Units::Percent),
            // What has never been seen below 0 may be a count, which cannot be.
            _ if means.clone().all(|mean| mean >= 0.0) && centre >= 0.0 => {
                (0.0, f64::MAX, Units::Plain)
            }
            Variation::Deviation(_) => (f64::MIN, f64::MAX, Units::Plain),
        };
        let steps = std::iter::successors(Some(first), |&games| {
            (games < last).then(|| (games * 1.2).min(last))
        });
        let band: Vec<(f64, [f64; 2])> =
            steps.filter_map(|games| Some((games, self.band(games)?))).collect();
        let heights = means.chain(band.iter().flat_map(|&(_, ends)| ends));
        let reach = heights.map(|height| (height - centre).abs()).fold(0.01, f64::max);
        let y = Scale::new((centre - reach).max(floor), (centre + reach).min(roof), units);
        let mut plot = Plot::new(Scale::new(first, last, Units::Logarithmic), "games played", y);
        if !band.is_empty() {
            let upper = band.iter().map(|&(games, [_, high])| (games, high));
            let lower = band.iter().rev().map(|&(games, [low, _])| (games, low.max(floor)));
            plot.trace(&upper.chain(lower).collect::<Vec<_>>(), colour, Paint::Tint);
        }
        if let Some(exact) = self.exact {
            plot.trace(&[(first, centre), (last, centre)], Colour::Text, Paint::Dashes);
            let small = exact.figure().filter(|figure| is_small(figure));
            let shown = small.map_or_else(|| exact.clone().brief().shown(), ToString::to_string);
            // The line may wander anywhere in the plot, so the figure stays out of it.
            plot.dashed_key(&format!("exact: {shown}"), Colour::Text);
        }
        plot.trace(points, colour, Paint::ThickLine);
        plot.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_has_a_margin_only_from_the_exact_deviation() {
        let exact = Some(Answer::quantity(&fraction(7, 2)));
        let said = |deviation| found_mean(3.503_21, 100_000, exact.clone(), deviation).to_string();
        assert!(said(Some((35.0f64 / 12.0).sqrt())).ends_with("within 0.0106 of it."));
        assert_eq!(said(None), "Over 100,000 games, the mean was 3.503. The exact value is 3.5.");
    }

    #[test]
    fn a_share_of_none_or_all_has_room_for_doubt() {
        assert_eq!(share_and_interval(0, 100, 0), ["0%", "0%", "3.7%"]);
        assert_eq!(share_and_interval(5, 0, 0), ["100%", "47%", "100%"]);
        assert_eq!(share_and_interval(1, 99_999, 0), ["0.0010%", "0%", "0.0056%"]);
    }

    #[test]
    fn only_a_long_run_says_how_long_it_has_to_go() {
        assert!(progress_line(3_000, 1_000_000_000, 1.0, false).ends_with("About 4 days to go."));
        assert!(progress_line(1_000, 41_000, 1.0, false).ends_with("About 40 seconds to go."));
        assert!(progress_line(1_000, 2_000, 1.0, false).ends_with("a second."));
        assert!(progress_line(3_000, 1_000_000_000, 1.0, true).ends_with("a second."));
    }
}

//! A simulation's results beside the exact answer.

use super::{COLOUR, figure};
use crate::engine::Value;
use crate::lang::ask::{Question, Sample, Stop};
use crate::present::document::{Answer, Block, Span, Summary, Table, Text, text};
use crate::present::number::{Decimal, float_as_fraction, grouped, places_for, rounded};
use crate::present::simulation::{
    BAND, Convergence, FEWEST_GAMES_CHARTED, Variation, share_and_interval,
};
use crate::present::words::GAME;

/// Without the best way to stop there is nothing to play by.
pub fn can_be_played(question: &Question, summary: Option<&Summary>) -> bool {
    !question.is_endless()
        && (question.stop == Stop::Rule
            || summary.is_some_and(|summary| summary.expected.is_some()))
}

/// What a simulation of a chance found.
fn found_share(total: &Sample, exact: Option<Answer>) -> Text {
    // Beside an exact answer, the games that cannot end are no part of the question.
    let unknown = if exact.is_some() { 0 } else { total.unended };
    let wins = total.sum as u64;
    let [share, low, high] = share_and_interval(wins, total.counted - wins, unknown);
    let found = text!(
        "Over {games}, the share was {share}. Its 95% interval runs from {low} to {high}.",
        games = GAME.counted(total.counted),
        share = Span::strong(&share),
    );
    Text::sentences([found, exact.map(|exact| text!("The exact value is {exact}.", exact)).into()])
}

/// What a simulation of a mean found. Its margin comes from the exact deviation or not at all, since
/// a sample cannot show how far a game that it never met would move the mean.
fn found_mean(mean: f64, games: u64, exact: Option<Answer>, deviation: Option<f64>) -> Text {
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
        exact.map(|exact| text!("The exact value is {exact}{luck}.", exact, luck)).into(),
    ])
}

/// `history` holds running totals, the latest last; `planned` is where the run will end. The
/// `deviation` is the exact one of a single game.
pub fn results(
    question: &Question,
    summary: &Summary,
    deviation: Option<f64>,
    history: &[Sample],
    planned: u64,
) -> Vec<Block> {
    let Some(total) = history.last() else { return Vec::new() };
    let is_chance = question.is_chance();
    let exact = summary.expected.as_ref().and_then(Value::exact).map(|mean| figure(question, mean));
    let (name, variation) = if is_chance {
        ("share", Variation::Binomial)
    } else {
        ("mean", Variation::Deviation(deviation))
    };
    let found = match total.mean() {
        Some(_) if is_chance => found_share(total, exact.clone()),
        Some(mean) => found_mean(mean, total.counted, exact.clone(), deviation),
        None => exact.clone().map(|exact| text!("The exact value is {exact}.", exact)).into(),
    };
    let others = |games: u64, what: &str| {
        (games > 0)
            .then(|| text!("Left out: {games} that {what}.", games = GAME.counted(games)))
            .into()
    };
    let left_out = [
        others(total.unended, "could not end, or went on too long"),
        others(total.left_out(), "did not count"),
    ];
    let said = Block::Paragraph(Text::sentences([found].into_iter().chain(left_out)));

    let point = |sample: &Sample| {
        Some((sample.games as f64, sample.mean()?)).filter(|_| sample.games >= FEWEST_GAMES_CHARTED)
    };
    let points: Vec<(f64, f64)> = history.iter().filter_map(point).collect();
    let has_varied = total.deviation().is_some_and(|deviation| deviation > 0.0);
    let (Some(mean), [_, _, ..]) = (total.mean().filter(|_| has_varied), &points[..]) else {
        return vec![said];
    };
    let convergence = Convergence {
        points: &points,
        planned,
        exact: exact.as_ref(),
        centre: exact.as_ref().map_or(mean, Answer::float),
        variation,
        share_counted: total.counted as f64 / total.games as f64,
        colour: COLOUR,
    };
    let row = |&(games, mean): &(f64, f64)| {
        vec![
            grouped(games as u64).into(),
            Decimal::significant(&float_as_fraction(mean), 7).plain().into(),
        ]
    };
    let data = Table::new(
        &format!("The {name} over {}", GAME.counted(planned)),
        &["Games", "So far"],
        points.iter().map(row).collect(),
    );
    vec![said, Block::Chart(convergence.chart(&format!("the {name} so far"), data))]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::fraction;

    #[test]
    fn a_mean_has_a_margin_only_from_the_exact_deviation() {
        let exact = Some(Answer::quantity(&fraction(7, 2)));
        let said = |deviation| found_mean(3.503_21, 100_000, exact.clone(), deviation).to_string();
        assert!(said(Some((35.0f64 / 12.0).sqrt())).ends_with("within 0.0106 of it."));
        assert_eq!(said(None), "Over 100,000 games, the mean was 3.503. The exact value is 3.5.");
    }
}

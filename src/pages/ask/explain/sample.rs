//! A simulation's results beside the exact answer.

use super::summary::exact_figure;
use super::{COLOUR, rounded};
use crate::games::ask::{Question, Sample, Stop};
use crate::present::binomial::confidence_interval;
use crate::present::document::{Answer, Block, Chart, Span, Summary, Table, Text, text};
use crate::present::number::{Decimal, fixed, float_as_fraction, grouped, places_for};
use crate::present::simulation::{BAND, Convergence, FEWEST_GAMES_CHARTED, Spread};
use crate::present::words::GAME;

/// Without the best way to stop there is nothing to play by.
pub fn can_be_played(question: &Question, summary: Option<&Summary>) -> bool {
    !question.is_endless()
        && (question.stop == Stop::Rule || summary.and_then(exact_figure).is_some())
}

/// The share of the games in which it happened, and the ends of its 95% interval. That holds however
/// the `unknown` games would have gone, and is rounded outwards.
pub fn share_and_interval(sample: &Sample, unknown: u64) -> [String; 3] {
    let wins = sample.sum as u64;
    let [low, high] = confidence_interval(wins, sample.counted - wins, unknown);
    // The unknown games widen the interval without making the share any rougher.
    let [near, far] = confidence_interval(wins, sample.counted - wins, 0);
    let places = places_for(2, 100.0 * (far - near));
    let scale = 100.0 * 10f64.powi(places.cast_signed());
    let share = wins as f64 / sample.counted as f64;
    [(share * scale).round(), (low * scale).floor(), (high * scale).ceil()].map(|steps| {
        let is_all_or_none = steps <= 0.0 || steps >= scale;
        format!("{}%", fixed(100.0 * steps / scale, if is_all_or_none { 0 } else { places }))
    })
}

/// What a simulation of a chance found.
fn found_share(total: &Sample, exact: Option<Answer>) -> Text {
    // Beside an exact answer, the games that cannot end are no part of the question.
    let unknown = if exact.is_some() { 0 } else { total.unended };
    let [share, low, high] = share_and_interval(total, unknown);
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
    let places = margin.map(|it| places_for(2, it)).filter(|&it| it > places_for(4, mean));
    let shown = places.map_or_else(
        || rounded(mean),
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
        let margin = Decimal::significant(&float_as_fraction(margin), 3).unmarked();
        text!(", and luck usually keeps such a mean within {margin} of it")
    });
    Text::sentences([
        text!("Over {games}, the mean was {mean}.", mean = Span::strong(&shown)),
        exact.map(|exact| text!("The exact value is {exact}{luck}.", exact, luck)).into(),
    ])
}

/// `history` holds running totals, the latest last; `planned` is where the run will end. The
/// summary's details hold the variance, where that is known.
pub fn results(is_chance: bool, summary: &Summary, history: &[Sample], planned: u64) -> Vec<Block> {
    let Some(total) = history.last() else { return Vec::new() };
    let exact = exact_figure(summary).map(|it| it.unnamed());
    let variance = summary.answers().into_iter().find(|it| it.name.as_deref() == Some("variance"));
    let deviation = variance.map(|it| it.float().sqrt()).filter(|it| it.is_finite());
    let (name, spread) = if is_chance {
        ("share", Spread::Binomial)
    } else {
        ("mean", Spread::Deviation(deviation))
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
    let has_varied = total.deviation().is_some_and(|it| it > 0.0);
    let (Some(mean), [_, _, ..]) = (total.mean().filter(|_| has_varied), &points[..]) else {
        return vec![said];
    };
    let convergence = Convergence {
        points: &points,
        planned,
        exact: exact.as_ref(),
        centre: exact.as_ref().map_or(mean, Answer::float),
        spread,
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
    let caption =
        Text::sentences([text!("The line is the {name} so far."), convergence.band_caption()]);
    vec![said, Block::Chart(Chart { drawing: convergence.draw(), caption, data })]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::fraction;

    fn of_chance(wins: u64, games: u64) -> Sample {
        Sample { games, counted: games, sum: wins as f64, ..Sample::default() }
    }

    #[test]
    fn a_share_of_none_or_all_has_room_for_doubt() {
        assert_eq!(share_and_interval(&of_chance(0, 100), 0), ["0%", "0%", "3.7%"]);
        assert_eq!(share_and_interval(&of_chance(5, 5), 0), ["100%", "47%", "100%"]);
        let rare = share_and_interval(&of_chance(1, 100_000), 0);
        assert_eq!(rare, ["0.0010%", "0%", "0.0056%"]);
    }

    #[test]
    fn a_mean_has_a_margin_only_from_the_exact_deviation() {
        let exact = Some(Answer::quantity(&fraction(7, 2)));
        let said = |deviation| found_mean(3.503_21, 100_000, exact.clone(), deviation).to_string();
        assert!(said(Some((35.0f64 / 12.0).sqrt())).ends_with("within 0.0106 of it."));
        assert_eq!(said(None), "Over 100,000 games, the mean was 3.503. The exact value is 3.5.");
    }
}

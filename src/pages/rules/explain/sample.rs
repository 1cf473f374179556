//! A simulation's results beside the answers.

use super::answer;
use crate::chance::Sample;
use crate::jobs::Simulated;
use crate::lang::simulate::Played;
use crate::pages::rules::asked::{Asked, wins};
use crate::pages::rules::solved::SolvedSetup;
use crate::present::document::{Block, text};
use crate::present::simulation::{found_mean, found_share};

pub fn results(
    SolvedSetup { rules, game, figures, .. }: &SolvedSetup,
    played: &Played,
) -> Simulated {
    let value_of = |wanted: Asked| {
        figures
            .iter()
            .find(|(asked, _)| *asked == wanted)
            .and_then(|(_, found)| found.as_ref().ok())
    };
    let compared = |asked: Asked| {
        let sample = asked.sample(played).filter(|_| asked != Asked::Tie)?;
        let (mean, known) = (sample.mean()?, value_of(asked).map(|value| answer(asked, value)));
        let found = match asked {
            Asked::Mean(question) => {
                let variance = value_of(Asked::Variance(question));
                let deviation = variance.map(|variance| variance.approximate().sqrt());
                found_mean(mean, sample.counted, known, deviation)
            }
            _ => found_share(&sample, known),
        };
        Some(Block::Paragraph(text!("{label}: {found}", label = asked.label(rules), found)))
    };

    let players = game.answers.wins.len();
    let mut counts: Vec<(String, u64)> = (0..players)
        .map(|player| (wins(rules, player), played.winners.count(player + 1)))
        .collect();
    let ended = played.games - played.unended - played.excluded - played.faults;
    let others = [
        ("Lost", if players == 1 { played.winners.count(2) } else { 0 }),
        if players == 0 { ("Counted", ended) } else { ("Tie", played.winners.count(0)) },
        ("Left out", played.excluded),
        ("Unended", played.unended),
        ("Met a fault", played.faults),
    ];
    let others = others.into_iter().filter(|&(_, games)| games > 0);
    counts.extend(others.map(|(name, games)| (name.to_owned(), games)));
    Simulated {
        counts,
        mean: played.questions.first().and_then(Sample::mean),
        remarks: figures.iter().filter_map(|&(asked, _)| compared(asked)).collect(),
    }
}

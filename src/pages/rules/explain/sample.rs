//! A simulation's results beside the answers.

use serde::{Deserialize, Serialize};

use super::answer;
use crate::chance::Sample;
use crate::jobs::Simulated;
use crate::lang::simulate::Played;
use crate::pages::rules::asked::{Asked, wins};
use crate::pages::rules::solved::{Setup, SolvedSetup, solved};
use crate::present::document::{Block, text};
use crate::present::sample::Expectation;

/// One figure that games can show, with what they should come to.
#[derive(Serialize, Deserialize)]
pub struct Measured {
    asked: Asked,
    label: String,
    expectation: Expectation,
}

impl Measured {
    fn sample(&self, played: &Played) -> Sample {
        let sample = self.asked.sample(played).unwrap_or_default();
        // A known chance of winning is over the games that never end too.
        if matches!(self.asked, Asked::Win(_)) && self.expectation.known.is_some() {
            return Sample { counted: sample.counted + sample.unended, unended: 0, ..sample };
        }
        sample
    }

    fn remark(&self, played: &Played) -> Option<Block> {
        let (label, found) = (&self.label, self.expectation.found(&self.sample(played))?);
        Some(Block::Paragraph(text!("{label}: {found}", found)))
    }
}

/// There is nothing to measure in a game that cannot be played out.
pub fn to_measure(setup: &Setup) -> Vec<Measured> {
    let playable = solved(setup).ok().filter(|solved| solved.game.simulator().is_some());
    playable.map(|solved| measured(&solved)).unwrap_or_default()
}

fn measured(SolvedSetup { rules, figures, .. }: &SolvedSetup) -> Vec<Measured> {
    let value_of =
        |wanted: Asked| figures.iter().find(|(asked, _)| *asked == wanted)?.1.as_ref().ok();
    let measure = |&(asked, _): &(Asked, _)| {
        let variance = match asked {
            Asked::Win(_) | Asked::Chance(_) => None,
            Asked::Mean(question) => value_of(Asked::Variance(question)),
            Asked::Tie | Asked::Never | Asked::Value | Asked::Variance(_) => return None,
        };
        let expectation = Expectation {
            is_chance: asked.is_chance(),
            known: value_of(asked).map(|value| answer(asked, value)),
            deviation: variance.map(|variance| variance.approximate().sqrt()),
        };
        Some(Measured { asked, label: asked.label(rules), expectation })
    };
    figures.iter().filter_map(measure).collect()
}

/// For the page: the first figure with its chart, and a sentence for each of the next few.
pub fn run_so_far(figures: &[Measured], history: &[Played], planned: u64) -> Vec<Block> {
    const MOST_OTHERS: usize = 12;
    let (Some((first, others)), Some(total)) = (figures.split_first(), history.last()) else {
        return Vec::new();
    };
    let samples: Vec<Sample> = history.iter().map(|played| first.sample(played)).collect();
    let mut blocks = vec![Block::Heading(first.label.clone())];
    blocks.extend(first.expectation.results(&samples, planned));
    blocks.extend(others.iter().take(MOST_OTHERS).filter_map(|other| other.remark(total)));
    blocks
}

pub fn results(solved: &SolvedSetup, played: &Played) -> Simulated {
    let SolvedSetup { rules, game, .. } = solved;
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
        remarks: measured(solved).iter().filter_map(|figure| figure.remark(played)).collect(),
    }
}

//! What the `penney` command has to say of a link. It is no part of the crate's promised surface.

mod prose;
mod words;

use std::fmt;

use indexmap::IndexMap;

pub use self::words::pages_and_keys;
use self::words::{draft_of, list_of_keys};
use crate::chance::Run;
use crate::jobs::{Answered, Simulated, Threads};
use crate::link::{Refusal, SEED};
use crate::pages;
use crate::pages::Opened;
pub use crate::present::csv::guarded;
use crate::present::document::{Answer, Block, Outcome, Summary, Text};

/// A link's answers, and the simulation that it asks for.
pub struct Report {
    /// In its tidy form, with the seed that was used.
    pub link: String,
    /// What the page would say above its answers: keys that it skipped, and warnings.
    pub notices: Vec<String>,
    subject: String,
    settings: Box<dyn Answered>,
    summary: Summary,
    played: Option<(Run, Simulated)>,
}

/// A named answer.
pub struct Figure {
    pub name: String,
    /// Exact, as in the page's `value`.
    pub value: String,
    /// Rounded to the digits that a spreadsheet keeps, if it is a number.
    pub decimal: Option<String>,
}

/// A finished simulation.
#[derive(serde::Serialize)]
pub struct Played<'a> {
    pub games: u64,
    pub seed: u64,
    pub counts: IndexMap<&'a str, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<f64>,
}

/// The page's error, and under it a line for each fix with its link.
#[derive(Debug, thiserror::Error)]
pub struct Refused(Refusal);

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.error.fmt(f)?;
        self.0.fixes.iter().try_for_each(|fix| write!(f, "\n  {}: {}", fix.label, fix.draft.link()))
    }
}

impl Report {
    /// `link` is an address, a fragment or a page's name, and each setting is `key=value`. The
    /// spare seed stands in for one that they lack.
    pub fn new(
        link: &str,
        settings: &[String],
        spare_seed: u64,
        on_progress: &dyn Fn(u64, u64),
    ) -> Result<Self, Refused> {
        let draft = draft_of(link, settings).map_err(|it| Refused(it.into()))?;
        let Opened { page, checked, settings } = pages::open(&draft).map_err(Refused)?;
        let mut notices = page.notices(&draft);
        if !notices.is_empty() {
            notices.push(list_of_keys(page));
        }
        notices.extend(checked.warning.map(|warning| Refused(warning).to_string()));

        let (summary, mut tidy, mut played) = (settings.summary(), checked.canonical, None);
        if let Some(games) = checked.common.games.filter(|_| page.simulates) {
            let run = Run { games, seed: checked.common.seed.unwrap_or(spare_seed) };
            match settings.play_out(&summary, &Threads { run, serve: pages::serve, on_progress }) {
                Ok(simulated) => {
                    tidy.set(SEED, &run.seed.to_string());
                    played = Some((run, simulated));
                }
                Err(reason) => notices.push(reason),
            }
        }
        Ok(Self { link: tidy.link(), notices, subject: checked.subject, settings, summary, played })
    }

    /// The question as it was understood, and on a second line who is who.
    pub fn reading(&self) -> String {
        let picks = self.settings.picks();
        let pick =
            |(outcome, pick): (&Outcome, &String)| format!("{} has {pick}", outcome.name).into();
        let picks: Vec<Text> = self.summary.outcomes.iter().zip(&picks).map(pick).collect();
        prose::unbroken(&match picks[..] {
            [_, _, ..] => format!("{}\n{}", self.subject, Text::list(picks, " and ")),
            _ => self.subject.clone(),
        })
    }

    pub fn sentence(&self) -> String {
        prose::unbroken(&self.summary.sentence)
    }

    /// Why the question has no exact answer, if it has none. Lesser figures may still be known.
    pub fn unsolved(&self) -> Option<String> {
        self.summary.unsolved.as_ref().map(prose::unbroken)
    }

    pub fn figures(&self) -> Vec<Figure> {
        let figure = |answer: Answer| {
            let (value, decimal) = (answer.value.to_string(), answer.value.decimal());
            Some(Figure { name: answer.name?, value, decimal: decimal.map(|it| it.plain()) })
        };
        self.summary.answers().into_iter().filter_map(figure).collect()
    }

    pub fn played(&self) -> Option<Played<'_>> {
        let (Run { games, seed }, Simulated { counts, mean, .. }) = self.played.as_ref()?;
        let counts = counts.iter().map(|(name, count)| (name.as_str(), *count)).collect();
        Some(Played { games: *games, seed: *seed, counts, mean: *mean })
    }
}

fn paragraphs(blocks: &[Block]) -> impl Iterator<Item = &Text> {
    blocks.iter().filter_map(|block| match block {
        Block::Paragraph(text) => Some(text),
        _ => None,
    })
}

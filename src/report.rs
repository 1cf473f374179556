//! What the `penney` command has to say of a link. It is no part of the crate's promised surface.

use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;

use crate::chance::Run;
use crate::exact::fraction;
use crate::jobs::{Answered, Simulated, Threads};
use crate::link::{Draft, InputError, Mistake, Page, Refusal, SEED, find_page, quoted};
use crate::pages;
use crate::pages::OpenedLink;
use crate::present::csv::guarded;
use crate::present::document::{AnswerValue, Block, Outcome, Summary, Table, Text, text};
use crate::present::markup::Markup;
use crate::present::number::{grouped, percent};
use crate::present::words::GAME;

/// The line that comes once, before the rows of any number of reports.
pub const CSV_HEADING: &str = "line,link,name,value,decimal\n";

/// A longer fraction would swamp the others.
const LONGEST_FRACTION: usize = 40;

/// A link's answers, and the simulation that it asks for.
pub struct Report {
    /// The link in its canonical form, with the seed that was used.
    link: String,
    /// What the page would say above its answers: keys that it skipped, and warnings.
    pub notices: Vec<String>,
    subject: String,
    settings: Box<dyn Answered>,
    summary: Summary,
    played: Option<(Run, Simulated)>,
}

/// A report as `--json` prints it.
#[derive(Serialize)]
struct JsonReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    link: &'a str,
    reading: String,
    sentence: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsolved: Option<String>,
    answers: IndexMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    simulation: Option<JsonSimulation<'a>>,
}

#[derive(Serialize)]
struct JsonSimulation<'a> {
    games: u64,
    seed: u64,
    counts: IndexMap<&'a str, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean: Option<f64>,
}

/// The page's error, and under it a line for each fix with its link.
#[derive(Debug, thiserror::Error)]
pub struct RefusedLink(Refusal);

impl fmt::Display for RefusedLink {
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
    ) -> Result<Self, RefusedLink> {
        let draft = draft_of(link, settings).map_err(|error| RefusedLink(error.into()))?;
        let OpenedLink { page, checked, settings } = pages::open(&draft).map_err(RefusedLink)?;
        let mut notices = page.notices(&draft);
        if !notices.is_empty() {
            notices.push(list_of_keys(page));
        }
        notices.extend(checked.warning.map(|warning| RefusedLink(warning).to_string()));

        let (summary, mut canonical, mut played) = (settings.summary(), checked.canonical, None);
        if let Some(games) = checked.common.games.filter(|_| page.simulates) {
            let run = Run { games, seed: checked.common.seed.unwrap_or(spare_seed) };
            match settings.play_out(&summary, &Threads { run, serve: pages::serve, on_progress }) {
                Ok(simulated) => {
                    canonical.set(SEED, &run.seed.to_string());
                    played = Some((run, simulated));
                }
                Err(reason) => notices.push(reason),
            }
        }
        Ok(Self {
            link: canonical.link(),
            notices,
            subject: checked.subject,
            settings,
            summary,
            played,
        })
    }

    /// The question as it was understood, and on a second line who is who.
    fn reading(&self) -> String {
        let picks = self.settings.picks();
        let pick =
            |(outcome, pick): (&Outcome, &String)| format!("{} has {pick}", outcome.name).into();
        let picks: Vec<Text> = self.summary.outcomes.iter().zip(&picks).map(pick).collect();
        with_plain_spaces(&match picks[..] {
            [_, _, ..] => format!("{}\n{}", self.subject, Text::list(picks, " and ")),
            _ => self.subject.clone(),
        })
    }

    fn sentence(&self) -> String {
        with_plain_spaces(&self.summary.sentence)
    }

    /// Why the question has no exact answer, if it has none. Lesser figures may still be known.
    fn unsolved(&self) -> Option<String> {
        self.summary.unsolved.as_ref().map(with_plain_spaces)
    }

    /// The object that `--json` prints. `line` is the link's number in standard input.
    pub fn as_json(&self, line: Option<usize>) -> impl Serialize {
        let simulation = self.played.as_ref().map(|(run, simulated)| JsonSimulation {
            games: run.games,
            seed: run.seed,
            counts: simulated.counts.iter().map(|(name, count)| (name.as_str(), *count)).collect(),
            mean: simulated.mean,
        });
        JsonReport {
            line,
            link: &self.link,
            reading: self.reading(),
            sentence: self.sentence(),
            unsolved: self.unsolved(),
            answers: self
                .summary
                .named_answers()
                .map(|(name, value)| (name, value.to_string()))
                .collect(),
            simulation,
        }
    }

    /// A row for each answer and each count, under [`CSV_HEADING`].
    pub fn in_csv(&self, line: usize) -> String {
        let mut rows = csv::Writer::from_writer(Vec::new());
        let mut write = |name: &str, value: &str, decimal: Option<String>| {
            rows.serialize((line, &self.link, name, value, decimal)).expect("memory takes any row");
        };
        if let Some(reason) = self.unsolved() {
            write("unsolved", &guarded(&format!("{}. {reason}", self.sentence())), None);
        }
        for (name, value) in self.summary.named_answers() {
            let decimal = value.decimal().map(|decimal| decimal.plain());
            write(&name, &guarded(&value.to_string()), decimal);
        }
        if let Some((_, Simulated { counts, mean, .. })) = &self.played {
            let counts = counts.iter().map(|(name, count)| (name.as_str(), count.to_string()));
            for (name, value) in counts.chain(mean.map(|mean| ("mean", mean.to_string()))) {
                write(&format!("simulated {name}"), &value, Some(value.clone()));
            }
        }
        String::from_utf8_lossy(&rows.into_inner().expect("memory takes any row")).into_owned()
    }

    /// The sentence, the figures, and any simulation.
    pub fn in_plain_text(&self) -> String {
        let remark = self.unsolved().map_or_else(|| self.summary.remark.clone(), Text::from);
        let headline = Text::joined([self.summary.sentence.clone(), remark], "\n");
        let mut parts = vec![
            self.reading(),
            with_plain_spaces(&headline),
            columns(&self.figure_rows(LONGEST_FRACTION)),
        ];
        if let Some((run, simulated)) = &self.played {
            parts.push(format!("{}\n{}", played_line(*run), columns(&count_rows(*run, simulated))));
            parts.extend(paragraphs(&simulated.remarks).map(with_plain_spaces));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    /// The sentence, the figures, all the working and any simulation.
    pub fn in_markdown(&self) -> String {
        let table = |columns: &[&str], rows: Vec<Vec<String>>| {
            let rows: Vec<Vec<Text>> =
                rows.into_iter().map(|row| row.into_iter().map(Text::from).collect()).collect();
            (!rows.is_empty()).then(|| Block::Table(Table::new("", columns, rows)))
        };
        let stop = Some(".").filter(|_| !self.sentence().ends_with('.'));
        let headline = text!("{sentence}{stop}", sentence = self.summary.sentence.clone(), stop);
        let mut blocks = vec![
            Block::Heading(self.subject.clone()),
            Block::Paragraph(Text::sentences([headline, self.summary.remark.clone()])),
        ];
        blocks.extend(table(&["Answer", "Exact", "Decimal"], self.figure_rows(usize::MAX)));
        blocks.extend(self.summary.details.clone());
        let explanation = self.settings.explanation(&self.summary);
        blocks.extend((!explanation.is_empty()).then(|| Block::Heading("Why".to_owned())));
        blocks.extend(explanation);
        if let Some((run, simulated)) = &self.played {
            blocks.push(Block::Heading("By simulation".to_owned()));
            blocks.push(Block::Paragraph(played_line(*run).into()));
            blocks.extend(table(&["Outcome", "Games", "Share"], count_rows(*run, simulated)));
            blocks.extend(simulated.remarks.clone());
        }
        Markup::Markdown.write(&blocks)
    }

    /// A row for each named answer. As on the page, an outcome that cannot happen is left out.
    fn figure_rows(&self, longest: usize) -> Vec<Vec<String>> {
        let mut summary = self.summary.clone();
        summary.outcomes.retain(Outcome::is_shown);
        let row = |(name, value): (String, AnswerValue)| {
            let (exact, decimal) = (value.to_string(), value.decimal());
            let is_long = exact.len() > longest && matches!(value, AnswerValue::Number(_));
            let decimal =
                decimal.filter(|decimal| decimal.plain() != exact || is_long).map(|decimal| {
                    format!("{} {}", if decimal.is_exact { '=' } else { '≈' }, decimal.plain())
                });
            let digits = exact.bytes().filter(u8::is_ascii_digit).count();
            let exact =
                if is_long { format!("({} digits: see --json)", grouped(digits)) } else { exact };
            vec![name, exact, decimal.unwrap_or_default()]
        };
        summary.named_answers().map(row).collect()
    }
}

fn paragraphs(blocks: &[Block]) -> impl Iterator<Item = &Text> {
    blocks.iter().filter_map(|block| match block {
        Block::Paragraph(text) => Some(text),
        _ => None,
    })
}

fn played_line(run: Run) -> String {
    format!("Played {} with seed {}.", GAME.counted(run.games), run.seed)
}

fn count_rows(run: Run, simulated: &Simulated) -> Vec<Vec<String>> {
    let row = |(name, count): &(String, u64)| {
        vec![
            name.clone(),
            grouped(*count),
            with_plain_spaces(&percent(&fraction(*count, run.games))),
        ]
    };
    simulated.counts.iter().map(row).collect()
}

/// The text with plain spaces, which a search in a terminal finds.
fn with_plain_spaces(text: &impl fmt::Display) -> String {
    text.to_string().replace('\u{A0}', " ")
}

/// Rows of as many cells each, lined up.
fn columns(rows: &[Vec<String>]) -> String {
    // A cell that ends its line may be as long as it likes.
    let width = |column: usize| {
        let followed =
            rows.iter().filter(|row| row[column + 1..].iter().any(|cell| !cell.is_empty()));
        followed.map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The pages that answer something.
fn games() -> impl Iterator<Item = Page> {
    pages::all().filter(Page::has_keys)
}

fn keys_of(page: Page) -> String {
    page.keys.iter().map(|key| key.name).collect::<Vec<_>>().join(", ")
}

fn list_of_keys(page: Page) -> String {
    format!("The keys of {} are {}.", page.path, keys_of(page))
}

/// A line for each page, with its keys.
pub fn pages_and_keys() -> String {
    columns(
        &games().map(|page| vec![format!("  {}", page.path), keys_of(page)]).collect::<Vec<_>>(),
    )
}

/// The words of a command line, as a draft.
fn draft_of(link: &str, settings: &[String]) -> Result<Draft, InputError> {
    let refuse = |message: String| Err(Mistake(message).in_link());
    let link = link.trim();
    let mut draft =
        if link.contains('#') { Draft::parse(link) } else { Draft::parse(&format!("#{link}")) };
    if link.contains(['\r', '\n']) || settings.iter().any(|word| word.contains("#/")) {
        return refuse(
            "Give one link at a time, or several to “penney -”, each ended by a line feed."
                .to_owned(),
        );
    }
    if draft.path().is_empty() || draft.path().contains([' ', '=']) {
        return refuse(format!(
            "{} names no game. A link looks like #/race?players=HHH,THH.",
            quoted(link)
        ));
    }
    let games: Vec<Page> = games().collect();
    let page = games[find_page(games.iter().map(|page| page.path), draft.path())?];
    for setting in settings {
        let Some((name, text)) = setting.split_once('=') else {
            let bare: Vec<&str> =
                settings.iter().map(String::as_str).filter(|word| !word.contains('=')).collect();
            let advice = if *setting == settings[0] {
                format!("Write key=value, as in {}={}.", page.keys[0].name, bare.join(","))
            } else {
                "Write key=value, and put quotes around one that has spaces.".to_owned()
            };
            return refuse(format!("{} is not a setting. {advice}", quoted(setting)));
        };
        // A link may pick up a stray key on its way, but a typed one was meant to change the game.
        let name = draft.add_typed(name, text);
        if !page.knows(name) {
            let complaint = format!("{} is no key of {}.", quoted(name), page.path);
            return refuse(format!("{} {}", page.with_guess(name, complaint), list_of_keys(page)));
        }
    }
    Ok(draft)
}

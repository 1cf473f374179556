//! What the `penney` command has to say of a link or a file. It is no part of the crate's promised surface.

mod data;
mod help;
mod input;
mod listing;
mod tables;

use indexmap::IndexMap;
use serde::Serialize;

pub use self::data::Wanted;
use self::data::{Data, DataSet, decimal};
pub use self::help::help_on;
pub use self::input::{Complaint, Input, is_page, pages_and_keys};
use self::tables::{LONGEST_FRACTION, details_in_plain_text, exact_and_decimal, spelled_out};
use crate::chance::Run;
use crate::exact::fraction;
use crate::jobs::{Answered, Simulated, Threads};
use crate::link::SEED;
use crate::pages;
use crate::pages::OpenedLink;
use crate::present::csv::guarded;
use crate::present::document::{
    AnswerValue, Block, Outcome, Summary, Table, Text, named_answers_in, tables_in, text,
};
use crate::present::markup::Markup;
use crate::present::names::Names;
use crate::present::number::{grouped, percent};
use crate::present::plain::{columns, with_plain_spaces};
use crate::present::words::GAME;

/// The line that comes once, before the rows of any number of reports.
pub const CSV_HEADING: &str = "line,link,name,value,decimal\n";

/// A link's answers, and the simulation that it asks for.
pub struct Report {
    /// The link in its canonical form, with the seed that was used.
    link: String,
    /// For a file, its name and the keys of that link, which say as much in far less room.
    file_and_keys: Option<String>,
    /// What the page would say above its answers: keys that it skipped, and warnings.
    pub notices: Vec<String>,
    subject: String,
    settings: Box<dyn Answered>,
    summary: Summary,
    /// What its sweep finds.
    varied: Vec<Block>,
    played: Option<(Run, Simulated)>,
    data: Data,
}

/// A report as `--json` prints it.
#[derive(Default, Serialize)]
struct JsonReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    link: &'a str,
    reading: String,
    sentence: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    unsolved: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<&'a str>,
    answers: IndexMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    simulation: Option<JsonSimulation>,
    decimals: IndexMap<String, f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    proved: Vec<String>,
    #[serde(flatten)]
    data: Option<&'a Data>,
}

#[derive(Serialize)]
struct JsonSimulation {
    games: u64,
    seed: u64,
    counts: IndexMap<String, u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean: Option<f64>,
}

/// How far long work has come.
#[derive(Clone, Copy)]
pub enum Progress {
    Solving { states: usize },
    Playing { done: u64, all: u64 },
}

impl Report {
    /// Each setting is `key=value`. The spare seed stands in for one that they lack.
    pub fn new(
        input: Input,
        settings: &[String],
        spare_seed: u64,
        on_progress: &dyn Fn(Progress),
    ) -> Result<Self, Complaint> {
        let on_states = |states| on_progress(Progress::Solving { states });
        let (opened, mut notices) = input.open(settings, &on_states)?;
        let varied = opened.varied();
        let OpenedLink { page, checked, settings, .. } = opened;

        let (summary, mut canonical, mut played) = (settings.summary(), checked.canonical, None);
        if let Some(games) = checked.common.games.filter(|_| page.simulates) {
            let run = Run { games, seed: checked.common.seed.unwrap_or(spare_seed) };
            let on_progress = &|done, all| on_progress(Progress::Playing { done, all });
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
            file_and_keys: input.file().map(|_| input.respelled(&canonical)),
            notices,
            subject: checked.subject,
            settings,
            summary,
            varied,
            played,
            data: Data::default(),
        })
    }

    /// Adds the data sets that are wanted, unless one of them is unknown.
    pub fn with_data(self, wanted: &Wanted) -> Result<Self, Complaint> {
        let mut tables = tables_in(self.summary.details.clone(), "answers");
        tables.extend(tables_in(self.varied.clone(), "points"));
        if *wanted != Wanted::OfTheSummary {
            tables.extend(self.settings.data());
        }
        Ok(Self { data: Data::choose(tables, wanted)?, ..self })
    }

    pub fn data_in_csv(&self) -> String {
        self.data.sets.values().map(DataSet::csv).collect()
    }

    /// What its data sets leave out, in sentences.
    pub fn left_out(&self) -> &[String] {
        &self.data.left_out
    }

    /// The question as it was understood, and on a second line who is who, unless the names say.
    fn reading(&self) -> String {
        let picks = self.settings.picks();
        let names = Names::new(self.summary.outcomes.iter().map(|outcome| outcome.name.clone()));
        let is_plain = picks.iter().enumerate().all(|(player, pick)| names.spells(player, pick));
        if picks.len() < 2 || is_plain {
            return with_plain_spaces(&self.subject);
        }
        with_plain_spaces(&format!("{}\n{}", self.subject, names.line_up(picks)))
    }

    /// The counts of a simulation, under the keys that programs rely on.
    fn keyed_counts(&self, simulated: &Simulated) -> IndexMap<String, u64> {
        let mut keys = self.settings.count_keys().into_iter();
        let keyed =
            |(name, count): &(String, u64)| (keys.next().unwrap_or_else(|| name.clone()), *count);
        simulated.counts.iter().map(keyed).collect()
    }

    fn named_answers(&self) -> impl Iterator<Item = (String, AnswerValue)> {
        self.summary.named_answers().chain(named_answers_in(&self.varied))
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
            counts: self.keyed_counts(simulated),
            mean: simulated.mean,
        });
        let answers: IndexMap<_, _> = self.named_answers().collect();
        let proved = answers.iter().filter(|(_, value)| matches!(value, AnswerValue::Proved(_)));
        JsonReport {
            line,
            link: &self.link,
            reading: self.reading(),
            sentence: self.sentence(),
            unsolved: self.unsolved(),
            refused: None,
            answers: answers
                .iter()
                .map(|(name, value)| (name.clone(), value.to_string()))
                .collect(),
            simulation,
            decimals: answers
                .iter()
                .filter_map(|(name, value)| Some((name.clone(), decimal(value)?)))
                .collect(),
            proved: proved.map(|(name, _)| name.clone()).collect(),
            data: Some(&self.data),
        }
    }

    /// A row for each answer and each count, under [`CSV_HEADING`].
    pub fn in_csv(&self, line: usize) -> String {
        let mut rows = Vec::new();
        let source = self.file_and_keys.as_deref().map_or_else(|| self.link.clone(), guarded);
        let mut write = |name: &str, value: &str, decimal: Option<String>| {
            rows.push((line, &source, name.to_owned(), value.to_owned(), decimal));
        };
        if let Some(reason) = self.unsolved() {
            write("unsolved", &guarded(&format!("{}. {reason}", self.sentence())), None);
        }
        for (name, value) in self.named_answers() {
            let decimal = value.decimal().map(|decimal| decimal.plain());
            write(&name, &guarded(&value.to_string()), decimal);
        }
        if let Some((_, simulated)) = &self.played {
            let (counts, mean) = (self.keyed_counts(simulated), simulated.mean);
            let counts = counts.iter().map(|(name, count)| (name.as_str(), count.to_string()));
            for (name, value) in counts.chain(mean.map(|mean| ("mean", mean.to_string()))) {
                write(&format!("simulated {name}"), &value, Some(value.clone()));
            }
        }
        csv_rows(rows)
    }

    /// The sentence, the figures, and any simulation.
    pub fn in_plain_text(&self) -> String {
        let Summary { sentence, remark, details, .. } = &self.summary;
        let (remark, figures) = if self.settings.labels_its_answers() {
            (remark.clone(), details_in_plain_text(details))
        } else {
            let remark = self.unsolved().map_or_else(|| remark.clone(), Text::from);
            (remark, columns(&self.figure_rows(LONGEST_FRACTION)))
        };
        let headline = Text::joined([sentence.clone(), remark], "\n");
        let mut parts = vec![self.reading(), with_plain_spaces(&headline), figures];
        parts.push(details_in_plain_text(&self.varied));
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
        if self.settings.labels_its_answers() {
            blocks.extend(self.summary.details.iter().map(|block| match block {
                Block::Table(table) => Block::Table(spelled_out(table, usize::MAX)),
                _ => block.clone(),
            }));
        } else {
            blocks.extend(table(&["Answer", "Exact", "Decimal"], self.figure_rows(usize::MAX)));
            blocks.extend(self.summary.details.clone());
        }
        blocks.extend(self.varied.clone());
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
            let [exact, decimal] = exact_and_decimal(&value, longest);
            let is_proved = matches!(value, AnswerValue::Proved(_));
            if is_proved {
                vec![name, "proved".to_owned(), exact]
            } else {
                vec![name, exact, decimal]
            }
        };
        summary.named_answers().map(row).collect()
    }
}

impl Complaint {
    /// The object of a refused line. It has every key of an unsolved one, for programs that know those.
    pub fn as_json<'a>(&'a self, line: usize, given: &'a str) -> impl Serialize {
        JsonReport {
            line: Some(line),
            link: given,
            sentence: "This link was refused".to_owned(),
            unsolved: Some(self.0.clone()),
            refused: Some(&self.0),
            ..JsonReport::default()
        }
    }

    /// The row of a refused line, under [`CSV_HEADING`].
    pub fn in_csv(&self, line: usize, given: &str) -> String {
        let error = self.0.lines().next().unwrap_or_default();
        csv_rows([(line, guarded(given), "refused", guarded(error), "")])
    }
}

fn csv_rows(rows: impl IntoIterator<Item = impl Serialize>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.serialize(row).expect("memory takes any row");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any row")).into_owned()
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

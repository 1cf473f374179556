//! The ways to print a report.

use indexmap::IndexMap;
use penney_arcade::report::{NamedAnswer, Report, SimulationTotals, guarded};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Markdown,
    Json,
    Csv,
}

impl Format {
    /// What comes once, before all the reports.
    pub fn heading(self) -> String {
        if self == Self::Csv { "line,link,name,value,decimal\n" } else { "" }.to_owned()
    }

    /// `line` is the link's number in standard input.
    pub fn write(self, report: &Report, line: Option<usize>) -> String {
        match self {
            Self::Text => report.in_plain_text() + "\n",
            Self::Markdown => report.in_markdown() + if line.is_some() { "\n\n" } else { "\n" },
            Self::Json => json(report, line) + "\n",
            Self::Csv => csv(report, line.unwrap_or(1)),
        }
    }
}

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
    simulation: Option<SimulationTotals<'a>>,
}

fn json(report: &Report, line: Option<usize>) -> String {
    let object = JsonReport {
        line,
        link: &report.link,
        reading: report.reading(),
        sentence: report.sentence(),
        unsolved: report.unsolved(),
        answers: report.figures().into_iter().map(|answer| (answer.name, answer.value)).collect(),
        simulation: report.played(),
    };
    serde_json::to_string(&object).expect("its keys are strings")
}

fn csv(report: &Report, line: usize) -> String {
    let mut figures = report.figures();
    if let Some(reason) = report.unsolved() {
        let value = format!("{}. {reason}", report.sentence());
        figures.insert(0, NamedAnswer { name: "unsolved".to_owned(), value, decimal: None });
    }
    for figure in &mut figures {
        figure.value = guarded(&figure.value);
    }
    if let Some(SimulationTotals { counts, mean, .. }) = report.played() {
        let counts = counts.into_iter().map(|(name, count)| (name, count.to_string()));
        for (name, value) in counts.chain(mean.map(|mean| ("mean", mean.to_string()))) {
            let (name, decimal) = (format!("simulated {name}"), Some(value.clone()));
            figures.push(NamedAnswer { name, value, decimal });
        }
    }
    let mut rows = csv::Writer::from_writer(Vec::new());
    for NamedAnswer { name, value, decimal } in figures {
        rows.serialize((line, &report.link, name, value, decimal)).expect("memory takes any row");
    }
    String::from_utf8_lossy(&rows.into_inner().expect("memory takes any row")).into_owned()
}

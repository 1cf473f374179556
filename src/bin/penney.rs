//! The arcade's answers in a terminal.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{env, thread};

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::{
    HumanCount, MultiProgress, ProgressBar, ProgressFinish, ProgressState, ProgressStyle,
};
use penney_arcade::report::{
    CSV_HEADING, Complaint, Input, Progress, Report, Wanted, help_on, is_page, pages_and_keys,
};
use serde::Serialize;

const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  penney race players=HHH,THH
  penney ask source=d6 'until=every face' --why
  penney duel 'players=9d4 vs 6d6' games=1e6 seed=7
  penney nim heaps=3,4,5 hints=on
  penney dice-nim heaps=3xd6 vary=heaps.2:2..20
  penney '#/streak?patterns=HHHHH&flips=100' --json
  penney rules example=birthday people=30
  penney examples/craps.rules --why
  penney - --csv < links.txt > answers.csv";

/// Exact answers for bets that look fair and are not.
#[derive(Clone, Parser)]
#[command(name = "penney", version, arg_required_else_help = true, after_help = after_help())]
struct Arguments {
    /// A page's name; a link, whole or from its # on; a file of rules; or - to read a link from
    /// each line of standard input
    #[arg(value_name = "PAGE|LINK|FILE|-")]
    link: String,
    /// Settings, with the keys of the page's links, or the names that the rules set with “let”
    #[arg(value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Print one object for each link, with every answer in full (the default for -)
    #[arg(long, group = "format")]
    json: bool,
    /// Print a row for each answer
    #[arg(long, group = "format")]
    csv: bool,
    /// Print the working, as Markdown
    #[arg(long, group = "format")]
    why: bool,
    /// Give these data sets, however long, or “all” of them. With --csv, print just that one
    #[arg(long, value_name = "NAME", value_delimiter = ',', conflicts_with = "why")]
    data: Vec<String>,
}

fn after_help() -> String {
    let simulating = "Add games=N to simulate, and seed=N for the same games again.";
    let more = "“penney race --help” has one page’s keys, answers and data sets.";
    format!("Pages and their keys:\n{}\n{simulating}\n{more}\n\n{EXAMPLES}", pages_and_keys())
}

impl Arguments {
    /// Exits with the help, or with an error, if that is what they call for.
    fn read() -> Self {
        let mut arguments = Self::try_parse();
        if arguments.as_ref().is_ok_and(|arguments| arguments.link == "help") {
            arguments = Self::try_parse_from(["penney", "--help"]);
        }
        if let Ok(arguments) = &arguments
            && arguments.format() == Format::DataSet
            && (arguments.reads_lines() || !matches!(&arguments.data[..], [name] if name != "all"))
        {
            let limit = "CSV holds one data set of one link. Use --json for more.";
            Self::command().error(clap::error::ErrorKind::ArgumentConflict, limit).exit();
        }
        arguments.unwrap_or_else(|mut error| {
            if error.kind() == clap::error::ErrorKind::UnknownArgument {
                let tip = "a setting has no dashes, as in players=HHH,THH".into();
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
            }
            error.exit()
        })
    }

    fn reads_lines(&self) -> bool {
        self.link == "-"
    }

    /// Whether it names a file of rules, which may be missing. A page's name always means the page.
    fn reads_a_file(&self) -> bool {
        let path = Path::new(&self.link);
        let looks_like_one = !self.link.contains('#')
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rules"));
        !is_page(&self.link) && (path.exists() || looks_like_one)
    }

    fn format(&self) -> Format {
        match self {
            Self { csv: true, .. } if self.data.is_empty() => Format::Csv,
            Self { csv: true, .. } => Format::DataSet,
            Self { why: true, .. } => Format::Markdown,
            _ if self.json || self.reads_lines() || !self.data.is_empty() => Format::Json,
            _ => Format::Text,
        }
    }

    /// `None` if the format has no place for data sets.
    fn wanted(&self) -> Option<Wanted> {
        match self.format() {
            Format::Text | Format::Markdown | Format::Csv => None,
            _ if self.data.iter().any(|name| name == "all") => Some(Wanted::All),
            _ if !self.data.is_empty() => Some(Wanted::Named(self.data.clone())),
            _ if self.reads_lines() => Some(Wanted::OfTheSummary),
            _ => Some(Wanted::Usual),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Markdown,
    Json,
    Csv,
    /// One data set, as CSV.
    DataSet,
}

impl Format {
    /// `line` is the link's number in standard input.
    fn write(self, report: &Report, line: Option<usize>) -> String {
        match self {
            Self::Text => report.in_plain_text() + "\n",
            Self::Markdown => report.in_markdown() + if line.is_some() { "\n\n" } else { "\n" },
            Self::Json => json_line(&report.as_json(line)),
            Self::Csv => report.in_csv(line.unwrap_or(1)),
            Self::DataSet => report.data_in_csv(),
        }
    }

    /// The record of a refused line, in the formats that programs read.
    fn write_refusal(self, complaint: &Complaint, line: usize, given: &str) -> String {
        match self {
            Self::Json => json_line(&complaint.as_json(line, given)),
            Self::Csv => complaint.in_csv(line, given),
            Self::Text | Self::Markdown | Self::DataSet => String::new(),
        }
    }
}

fn json_line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("its keys are strings") + "\n"
}

/// What to print for one link.
#[derive(Default)]
struct Printout {
    output: String,
    complaints: Vec<String>,
    is_refused: bool,
}

impl Printout {
    fn refusing(complaint: String) -> Self {
        Self { complaints: vec![complaint], is_refused: true, ..Self::default() }
    }
}

/// The help on a page, if the command line names one and asks for help.
fn page_help() -> Option<String> {
    let words: Vec<String> = env::args_os().skip(1).flat_map(OsString::into_string).collect();
    let is_asked = words.iter().any(|word| ["help", "--help", "-h"].contains(&word.as_str()));
    words.iter().filter(|_| is_asked).find_map(|word| help_on(word))
}

fn main() -> ExitCode {
    if let Some(help) = page_help() {
        _ = io::stdout().write_all(help.as_bytes());
        return ExitCode::SUCCESS;
    }
    let mut is_any_refused = false;
    match run(&Arguments::read(), &mut is_any_refused) {
        // Whoever reads the output has had enough of it.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            _ = writeln!(io::stderr(), "penney: {error}");
            ExitCode::FAILURE
        }
        _ if is_any_refused => BAD_INPUT.into(),
        _ => ExitCode::SUCCESS,
    }
}

fn run(arguments: &Arguments, is_any_refused: &mut bool) -> io::Result<()> {
    let (format, bars) = (arguments.format(), MultiProgress::new());
    let mut print = |printout: Printout| {
        *is_any_refused |= printout.is_refused;
        bars.suspend(|| {
            for complaint in printout.complaints {
                _ = writeln!(io::stderr(), "penney: {}", printable(&complaint));
            }
            io::stdout().write_all(printable(&printout.output).as_bytes())
        })
    };
    let (shared_arguments, shared_bars) = (arguments.clone(), bars.clone());
    let printout =
        move |input: Input, number| printout(input, &shared_arguments, number, &shared_bars);
    if format == Format::Csv {
        io::stdout().write_all(CSV_HEADING.as_bytes())?;
    }
    if arguments.reads_lines() {
        return map_lines(move |number, link| printout(Input::Link(link), Some(number)))
            .try_for_each(|result| print(result?));
    }
    let name = &arguments.link;
    if !arguments.reads_a_file() {
        return print(printout(Input::Link(name), None));
    }
    match read_file(name) {
        Ok(text) => print(printout(Input::File { name, text: &text }, None)),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory) => {
            print(Printout::refusing(format!("There is no file “{name}”.")))
        }
        Err(error) => Err(io::Error::other(format!("{name}: {error}"))),
    }
}

/// Rules are quoted as they were written, and must give no orders to a terminal.
fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', " ")
}

/// UTF-8, or UTF-16 with a byte-order mark.
fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes)
}

fn read_file(name: &str) -> io::Result<String> {
    /// Far more than any rules may have, so that what is cut off here is refused for its length.
    const MOST_BYTES: u64 = 1 << 20;
    io::read_to_string(decoded(File::open(name)?.take(MOST_BYTES)))
}

fn printout(
    input: Input,
    arguments: &Arguments,
    number: Option<usize>,
    bars: &MultiProgress,
) -> Printout {
    let placed = |complaint: &dyn Display| match number {
        Some(number) => format!("line {number}: {complaint}"),
        None => complaint.to_string(),
    };
    // In a batch, the lines that come out show the progress.
    let spinner = if number.is_none() { bars.add(spinner()) } else { ProgressBar::hidden() };
    let bar = OnceCell::new();
    let show_progress = |progress| match progress {
        Progress::Solving { states } => spinner.set_position(states as u64),
        Progress::Playing { done, all } => {
            spinner.finish_and_clear();
            bar.get_or_init(|| bars.add(progress_bar(all))).set_position(done);
        }
    };
    let (format, mut report) =
        (arguments.format(), Report::new(input, &arguments.settings, fresh_seed(), &show_progress));
    if let Some(wanted) = arguments.wanted() {
        report = report.and_then(|report| report.with_data(&wanted));
    }
    match (report, number, input) {
        (Ok(report), ..) => {
            let left_out = report.left_out().iter().filter(|_| format == Format::DataSet);
            Printout {
                output: format.write(&report, number),
                complaints: report
                    .notices
                    .iter()
                    .chain(left_out)
                    .map(|notice| placed(notice))
                    .collect(),
                is_refused: false,
            }
        }
        (Err(refused), Some(line), Input::Link(given)) => Printout {
            output: format.write_refusal(&refused, line, given.trim()),
            ..Printout::refusing(placed(&refused))
        },
        (Err(refused), ..) => Printout::refusing(placed(&refused)),
    }
}

/// Shows on a terminal that work of unknown length goes on. It is blank for the first second.
fn spinner() -> ProgressBar {
    const TICK: Duration = Duration::from_millis(250);
    let write = |state: &ProgressState, line: &mut dyn fmt::Write| {
        _ = match (state.elapsed().as_secs(), state.pos()) {
            (0, _) => Ok(()),
            (seconds, 0) => write!(line, "Solving, {seconds} s"),
            (seconds, states) => write!(line, "Solving {} states, {seconds} s", HumanCount(states)),
        };
    };
    let style = ProgressStyle::with_template("{solving}").expect("the template is valid");
    let spinner = ProgressBar::new_spinner().with_style(style.with_key("solving", write));
    spinner.enable_steady_tick(TICK);
    spinner.with_finish(ProgressFinish::AndClear)
}

/// A bar that is drawn only on a terminal.
fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("Playing {wide_bar} {percent}%, {eta} to go");
    let style = style.expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A seed short enough to read out and type, as the page's are.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// How many lines may be finished while an earlier one is still being worked on.
const MOST_AHEAD: usize = 1_024;

/// Works on each line of standard input that is not blank, given its number, on every core. A result
/// comes as soon as those before it have, so another program can take turns with this one.
fn map_lines<T: Send + 'static>(
    work: impl Fn(usize, &str) -> T + Send + Sync + 'static,
) -> impl Iterator<Item = io::Result<T>> {
    let (queue, awaited) = mpsc::sync_channel(MOST_AHEAD);
    let work = Arc::new(work);
    thread::spawn(move || {
        for (number, line) in (1..).zip(BufReader::new(decoded(io::stdin())).lines()) {
            if line.as_ref().is_ok_and(|line| line.trim().is_empty()) {
                continue;
            }
            let ((done, result), work) = (mpsc::channel(), Arc::clone(&work));
            rayon::spawn_fifo(move || _ = done.send(line.map(|line| work(number, &line))));
            if queue.send(result).is_err() {
                return;
            }
        }
    });
    awaited.into_iter().flatten()
}

//! Every figure again, at each point of the settings that are varied.

use std::collections::BTreeSet;
use std::iter;

use super::{BEST_MOVE, best_move, why_unsolved};
use crate::engine::Value;
use crate::exact::{Budget, Fraction};
use crate::explain::grouped_by_key;
use crate::lang::rules::Rules;
use crate::lang::solve::{Figure, full_budget, solve};
use crate::pages::rules::asked::{Asked, figures};
use crate::pages::rules::place::with_line;
use crate::pages::rules::points::{Axis, axes, points};
use crate::pages::rules::solved::Setup;
use crate::present::document::{Answer, Block, Table, Text, text};
use crate::present::number::{grouped, in_full, quantity};

/// What was found at one point.
#[derive(Default)]
struct Point {
    /// The value of each varied setting.
    values: Vec<String>,
    figures: Vec<(Asked, Figure)>,
    best_move: Option<Answer>,
    /// Why it lacks figures that were not even sought.
    refusal: Option<String>,
}

/// A heading, and a cell for each point.
type Series = (String, Vec<Text>);

pub fn range(setup: &Setup) -> Vec<Block> {
    let Ok(rules) = Rules::read(&setup.text) else { return Vec::new() };
    let Some(axes) = axes(&rules).ok().filter(|axes| !axes.is_empty()) else { return Vec::new() };
    let budget = &mut full_budget();
    let solve_at = |at: Vec<&Fraction>| {
        let mut values = setup.values.clone();
        for (axis, &value) in iter::zip(&axes, &at) {
            values[axis.setting] = value.clone();
        }
        Point {
            values: at.into_iter().map(in_full).collect(),
            ..Point::of(&rules, &values, budget)
        }
    };
    let points: Vec<Point> = points(&axes).into_iter().map(solve_at).collect();

    let name = |axis: &Axis| rules.settings[axis.setting].name.as_str();
    let series = series(&rules, &points);
    let tables = match &axes[..] {
        [down, across] => {
            let corner = format!("{} \\ {}", name(down), name(across));
            series.iter().map(|series| grid(&corner, down, across, series)).collect()
        }
        _ => vec![list(name(&axes[0]), &axes[0], &series)],
    };
    let titled = |table: Table| [Block::Heading(table.title.clone()), Block::Table(table)];
    let names: Vec<&str> = axes.iter().map(name).collect();
    tables.into_iter().flat_map(titled).chain(blanks(&names, &points)).collect()
}

impl Point {
    /// All the points share one budget.
    fn of(rules: &Rules, settings: &[Fraction], budget: &mut Budget) -> Self {
        /// The rough nanoseconds that it takes to compile a byte of rules.
        const COMPILING: f64 = 2_000.0;
        let refused = |reason: String| Self { refusal: Some(reason), ..Self::default() };
        if budget.spend(COMPILING * rules.text.len() as f64).is_err() {
            return refused("The earlier points took all the work that a range may take.".into());
        }
        match solve(rules, settings, budget, &|_| {}) {
            Ok(game) => {
                let (figures, best_move) = (figures(&game, budget), best_move(&game.answers));
                let is_empty = game.answers.questions.iter().any(|answer| answer.mean.is_none());
                let refusal = is_empty.then(|| "No game counts.".to_owned());
                Self { figures, best_move, refusal, ..Self::default() }
            }
            Err(error) => refused(with_line(error.diagnostic, &rules.text).message),
        }
    }

    fn named(&self, answer: Answer, name: &str) -> Text {
        answer.named(&format!("{name}@{}", self.values.join(","))).into()
    }

    fn cell(&self, wanted: Asked) -> Text {
        let answer = match self.figures.iter().find(|(asked, _)| *asked == wanted) {
            Some((_, Ok(chance))) if wanted.is_chance() => Answer::percent(chance),
            Some((_, Ok(Value::Exact(mean)))) => Answer::custom(mean, quantity(mean)),
            Some((_, Ok(mean))) => Answer::quantity(mean),
            _ => return Text::default(),
        };
        self.named(answer, &wanted.name())
    }

    /// Why some or all of its cells are blank.
    fn reason(&self) -> Option<String> {
        let unsolved = self.figures.iter().find_map(|(_, figure)| figure.as_ref().err());
        self.refusal.clone().or_else(|| unsolved.copied().map(why_unsolved))
    }
}

/// Each figure that is worth a mention at some point.
fn series(rules: &Rules, points: &[Point]) -> Vec<Series> {
    let figures = points.iter().flat_map(|point| &point.figures);
    let said =
        figures.filter(|(asked, figure)| figure.is_ok() && !asked.goes_without_saying(figure));
    let said: BTreeSet<Asked> = said.map(|&(asked, _)| asked).collect();
    let of = |asked: Asked| (asked.label(rules), points.iter().map(|at| at.cell(asked)).collect());
    let mut series: Vec<Series> = said.into_iter().map(of).collect();
    if points.iter().any(|point| point.best_move.is_some()) {
        let cell =
            |point: &Point| point.best_move.clone().map(|best| point.named(best, BEST_MOVE)).into();
        series.push(("Best first move".to_owned(), points.iter().map(cell).collect()));
    }
    series
}

/// A row for each point, and a column for each figure.
fn list(name: &str, axis: &Axis, series: &[Series]) -> Table {
    let headings = series.iter().map(|(heading, _)| heading.as_str());
    let row = |(place, value): (usize, &Fraction)| {
        let cells = series.iter().map(|(_, cells)| cells[place].clone());
        iter::once(in_full(value).into()).chain(cells).collect()
    };
    let columns: Vec<&str> = iter::once(name).chain(headings).collect();
    let rows = axis.values.iter().enumerate().map(row).collect();
    Table::new(&format!("As {name} varies"), &columns, rows)
}

/// One figure over two settings.
fn grid(corner: &str, down: &Axis, across: &Axis, (title, cells): &Series) -> Table {
    let row = |(value, cells): (&Fraction, &[Text])| [&[in_full(value).into()], cells].concat();
    let rows = iter::zip(&down.values, cells.chunks(across.values.len())).map(row).collect();
    let columns = iter::once(corner.to_owned()).chain(across.values.iter().map(in_full)).collect();
    Table { columns, ..Table::new(title, &[], rows) }
}

/// A note for each reason why a point is blank, with the first few points that have it.
fn blanks(names: &[&str], points: &[Point]) -> Vec<Block> {
    const MOST_NAMED: usize = 4;
    const MOST_REASONS: usize = 8;
    let reasons = grouped_by_key(points.iter().filter_map(|point| Some((point.reason()?, point))));
    let place = |point: &&Point| {
        let pairs =
            iter::zip(names, &point.values).map(|(name, value)| format!("{name} = {value}"));
        pairs.collect::<Vec<_>>().join(", ")
    };
    let note = |(reason, points): &(String, Vec<&Point>)| {
        let mut places: Vec<String> = points.iter().take(MOST_NAMED).map(place).collect();
        if points.len() > MOST_NAMED {
            places.push(format!("and {} more", grouped(points.len() - MOST_NAMED)));
        }
        text!("Blank at {places}. {reason}", places = places.join("; "))
    };
    let others = (reasons.len() > MOST_REASONS)
        .then(|| text!("Other points are blank too. Set the game to one of them to see why."));
    reasons.iter().take(MOST_REASONS).map(note).chain(others).map(Block::Note).collect()
}

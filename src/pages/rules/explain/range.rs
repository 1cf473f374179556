//! Every figure again, at each point of the settings that are varied.

use std::collections::BTreeSet;
use std::iter;

use super::{BEST_MOVE, best_move, why_unsolved};
use crate::engine::Value;
use crate::exact::{Budget, Fraction};
use crate::explain::grouped_by_key;
use crate::jobs::OnProgress;
use crate::lang::rules::Rules;
use crate::lang::solve::{Figure, full_budget, solve};
use crate::pages::rules::asked::{Asked, figures};
use crate::pages::rules::place::with_line;
use crate::pages::rules::points::{Axis, axes, points};
use crate::pages::rules::solved::Setup;
use crate::present::document::{Answer, Block, Table, Text, answers_in, text};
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

/// The page has room for only so many digits.
pub fn range_on_the_page(setup: &Setup, report: OnProgress) -> Vec<Block> {
    /// In short figures. A long one counts as one more for each thousand bits.
    const MOST_FIGURES: u64 = 10_000;
    let bits = |figure: &Fraction| figure.numer().bits() + figure.denom().bits();
    let size = |answer: &Answer| 1 + answer.figure().map_or(0, bits) / 1_000;
    let rules = Rules::parse(&setup.text).unwrap_or_default();
    let fewest = points(&axes(&rules).unwrap_or_default()).len() * rules.questions.len();
    if fewest as u64 <= MOST_FIGURES {
        let blocks = range(setup, report);
        if answers_in(&blocks).iter().map(size).sum::<u64>() <= MOST_FIGURES {
            return blocks;
        }
    }
    vec![Block::Note(text!("There are too many digits to show. Shorten the range, or ask less."))]
}

pub fn range(setup: &Setup, report: OnProgress) -> Vec<Block> {
    let Ok(rules) = Rules::read(&setup.text) else { return Vec::new() };
    let Some(axes) = axes(&rules).ok().filter(|axes| !axes.is_empty()) else { return Vec::new() };
    let points = solve_points(&rules, &setup.values, &axes, &mut full_budget(), report);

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

/// The points share one budget. None may take so much of it that the rest would have nothing.
fn solve_points(
    rules: &Rules,
    settings: &[Fraction],
    axes: &[Axis],
    budget: &mut Budget,
    report: OnProgress,
) -> Vec<Point> {
    const MOST_SHARES: usize = 4;
    /// The rough nanoseconds that it takes to lower a byte of rules.
    const COMPILING: f64 = 200.0;
    /// The same to look for a fault in a game that is too large to solve.
    const GIVING_UP: f64 = 1e8;
    let places = points(axes);
    let (mut points, mut settings, mut owed) = (Vec::new(), settings.to_vec(), 0.0);
    for place in &places {
        for (axis, &value) in iter::zip(axes, place) {
            settings[axis.setting] = value.clone();
        }
        let mut point = Point::refused("Earlier points took all the work that a range may take.");
        if budget.spend(owed + COMPILING * rules.text.len() as f64).is_ok() {
            report(&format!("{} of {} done…", grouped(points.len()), grouped(places.len())));
            let share = budget.left() / MOST_SHARES.min(places.len() - points.len()) as f64;
            point = budget.within(share, |budget| Point::of(rules, &settings, budget));
            let is_unsolved = point.figures.iter().any(|(_, figure)| figure.is_err());
            owed = if is_unsolved { GIVING_UP } else { 0.0 };
        }
        points.push(Point { values: place.iter().copied().map(in_full).collect(), ..point });
    }
    points
}

impl Point {
    fn refused(reason: &str) -> Self {
        Self { refusal: Some(reason.to_owned()), ..Self::default() }
    }

    fn of(rules: &Rules, settings: &[Fraction], budget: &mut Budget) -> Self {
        match solve(rules, settings, budget, &|_| {}) {
            Ok(game) => {
                let (figures, best_move) = (figures(&game, budget), best_move(&game.answers));
                let is_empty = game.answers.questions.iter().any(|answer| answer.mean.is_none());
                let refusal = is_empty.then(|| "No game counts.".to_owned());
                Self { figures, best_move, refusal, ..Self::default() }
            }
            Err(error) => Self::refused(&with_line(error.diagnostic, &rules.text).message),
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
        let mut shown = self.figures.iter().filter(|(asked, _)| *asked != Asked::Never);
        let unsolved = shown.find_map(|(_, figure)| figure.as_ref().err());
        self.refusal.clone().or_else(|| unsolved.copied().map(why_unsolved))
    }
}

/// Each figure that is worth a mention at some point.
fn series(rules: &Rules, points: &[Point]) -> Vec<Series> {
    let figures = points.iter().flat_map(|point| &point.figures);
    let said =
        figures.filter(|(asked, figure)| figure.is_ok() && !asked.goes_without_saying(figure));
    let said: BTreeSet<_> = said.map(|&(asked, _)| (asked.question(), asked)).collect();
    let of = |asked: Asked| (asked.label(rules), points.iter().map(|at| at.cell(asked)).collect());
    let mut series: Vec<Series> = said.into_iter().map(|(_, asked)| of(asked)).collect();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costly_points_leave_the_rest_blank_when_the_work_runs_out() {
        let text =
            "let n = 1 from 1 to 2000\nx = 0\nrepeat n times: x += d(x + 2)\nfind x is prime";
        let rules = Rules::read(text).unwrap();
        let (axes, budget) = (axes(&rules).unwrap(), &mut Budget::new(20.0));
        let points = solve_points(&rules, &rules.defaults(), &axes, budget, &|_| {});
        assert_eq!(points[0].reason(), None);
        assert!(points[20].reason().unwrap().starts_with("Earlier points took all"));
    }
}

//! A study in words, and as a table.

use std::cmp::Ordering;
use std::iter;

use num_traits::{One, Signed};

use super::crossing::{Crossing, MOST_CROSSINGS, compare, side};
use super::{Series, Study};
use crate::exact::Fraction;
use crate::explain::grouped_by_key;
use crate::link::quoted;
use crate::link::sweep::{Axis, Focus, write_signed};
use crate::present::document::{Answer, AnswerValue, Block, Colour, Span, Table, Text, text};
use crate::present::number::{Decimal, grouped, percent, plain};
use crate::present::point::LEAD;
use crate::present::words::listed;

/// The most places that a sentence names.
const MOST_NAMED: usize = 3;

impl Series<'_> {
    /// The points at which it is greatest or least.
    pub(super) fn extremes(&self, end: Ordering) -> Vec<usize> {
        let known = self.answers.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)));
        let mut best: Vec<(usize, &Answer)> = Vec::new();
        for (index, answer) in known {
            match best.first().map_or(end, |(_, best)| rank(answer, best)) {
                Ordering::Equal => best.push((index, answer)),
                order if order == end => best = vec![(index, answer)],
                _ => {}
            }
        }
        best.into_iter().map(|(index, _)| index).collect()
    }

    pub(super) fn written(&self, level: &Fraction) -> String {
        if self.about.is_chance && is_a_chance(level) { percent(level) } else { plain(level) }
    }
}

fn is_a_chance(level: &Fraction) -> bool {
    !level.is_negative() && *level <= Fraction::one()
}

fn rank(one: &Answer, other: &Answer) -> Ordering {
    let finite = |answer: &Answer| match &answer.value {
        AnswerValue::Number(number) => Some(number.clone()),
        AnswerValue::Proved(digits) => Some(digits.fraction()),
        AnswerValue::Infinite | AnswerValue::Words(_) => None,
    };
    match (finite(one), finite(other)) {
        (Some(one), Some(other)) => compare(&one, &other),
        (one, other) => one.is_none().cmp(&other.is_none()),
    }
}

/// A value of an axis, as a sentence has it.
fn shown(value: &Fraction) -> String {
    write_signed(value).replace('-', "−")
}

impl Study {
    /// Where the followed answer passes its level, is greatest and is least, and why any points
    /// are blank.
    pub fn findings(&self, focus: &Focus) -> Vec<Block> {
        let mut blocks = Vec::new();
        if let Some(series) = self.followed(focus) {
            if ![&series.about.name, ""].contains(&focus.answer.as_str()) {
                let name = quoted(&focus.answer);
                blocks.push(Block::Note(text!("No point has a number called {name} to draw.")));
            }
            let passing = Some(self.passing(&series, focus)).filter(|said| !said.0.is_empty());
            blocks.push(Block::Paragraph(Span::strong(&series.about.label).into()));
            blocks.push(Block::List(passing.into_iter().chain(self.spread(&series)).collect()));
            blocks.extend(self.about_ties(&series).map(Block::Note));
        }
        blocks.extend(self.gaps());
        blocks
    }

    /// The findings with their ranges, to end a post.
    pub fn postscript(&self, focus: &Focus) -> Vec<Block> {
        let lists = self.findings(focus).into_iter().filter(|it| matches!(it, Block::List(_)));
        let lead =
            self.followed(focus).map(|series| text!("{ranges}:", ranges = self.heading(&series)));
        lead.map(Block::Paragraph).into_iter().chain(lists).collect()
    }

    /// `Axe wins, for sides from 2 to 20`.
    pub(super) fn heading(&self, series: &Series) -> String {
        let runs = |Axis { name, range, .. }: &Axis| {
            format!("{name} from {} to {}", shown(&range.from), shown(&range.to))
        };
        let runs: Vec<String> = self.sweep.axes.iter().map(runs).collect();
        format!("{}, for {}", series.about.label, runs.join(" and "))
    }

    fn about_ties(&self, followed: &Series) -> Option<Text> {
        let Some(Colour::Player(_)) = followed.about.outcome else { return None };
        let readings = self.points.iter().flatten().flat_map(|point| &point.readings);
        let leads: Vec<_> = readings.filter(|it| it.name == LEAD && !it.is_trivial).collect();
        let lead = quoted(&leads.first().filter(|_| 2 * leads.len() > self.points.len())?.label);
        Some(text!(
            "Some games have no winner, so 50% is not the even game. That is where {lead} is 0."
        ))
    }

    /// `sides = 7`, or `heaps = 3, sides = 7`.
    fn place_in_words(&self, index: usize) -> String {
        let pairs = iter::zip(&self.sweep.axes, &self.places[index]);
        let pairs =
            pairs.map(|(axis, value)| format!("{}\u{A0}=\u{A0}{}", axis.name, shown(value)));
        pairs.collect::<Vec<_>>().join(", ")
    }

    fn places_in_words(&self, indices: &[usize]) -> String {
        let place = |(nth, &index): (usize, &usize)| match &self.places[index][..] {
            [value] if nth > 0 => shown(value),
            [_, _] if indices.len() > 1 => format!("({})", self.place_in_words(index)),
            _ => self.place_in_words(index),
        };
        let mut places: Vec<String> =
            indices.iter().take(MOST_NAMED).enumerate().map(place).collect();
        if indices.len() > MOST_NAMED {
            places.push(format!("{} more", grouped(indices.len() - MOST_NAMED)));
        }
        listed(&places)
    }

    fn spread(&self, series: &Series) -> Vec<Text> {
        let [greatest, least] = [Ordering::Greater, Ordering::Less].map(|end| series.extremes(end));
        let answer = |indices: &[usize]| Text::from(series.answers[indices[0]].cloned());
        if greatest == least {
            return vec![text!("It is {only} at every point that has it.", only = answer(&least))];
        }
        let extreme = |(end, indices): (&str, Vec<usize>)| {
            let places = self.places_in_words(&indices);
            text!("The {end} point is {value}, at {places}.", value = answer(&indices))
        };
        [("highest", greatest), ("lowest", least)].map(extreme).into()
    }

    fn passing(&self, series: &Series, focus: &Focus) -> Text {
        let level = series.level(focus);
        let written = series.written(&level);
        if series.about.is_chance && !is_a_chance(&level) {
            return text!("A chance is never {written}. Write a level such as 60% or 0.6.");
        }
        let sides: Vec<_> = series.answers.iter().flatten().map(|it| side(it, &level)).collect();
        let count = |wanted| sides.iter().filter(|&&side| side == Some(wanted)).count();
        let (above, below) = (count(Ordering::Greater), count(Ordering::Less));
        let crossings = self.crossings(series, focus);
        match (above, below) {
            (0, 0) => Text::default(),
            // That a length or a stake is more than 0 is no news.
            (_, 0) | (0, _) if !series.about.is_chance && focus.level.is_none() => Text::default(),
            _ if above == sides.len() => text!("It is above {written} at every point."),
            _ if below == sides.len() => text!("It is below {written} at every point."),
            _ if crossings.is_empty() => text!(
                "It is above {written} at {above} of the points, and below it at {below}.",
                above = grouped(above),
                below = grouped(below)
            ),
            _ => {
                let named = crossings.iter().take(MOST_CROSSINGS).enumerate();
                let mut places: Vec<Text> = named.map(|(nth, it)| self.crossing(nth, it)).collect();
                if crossings.len() > MOST_CROSSINGS {
                    let others = grouped(crossings.len() - MOST_CROSSINGS);
                    places.push(text!("in {others} more places"));
                }
                let is_exact = crossings.iter().all(|it| matches!(it, Crossing::At(_)));
                let verb = if is_exact { "is exactly" } else { "passes" };
                text!("It {verb} {written} {places}.", places = Text::list(places, " and "))
            }
        }
    }

    pub(super) fn crossing(&self, nth: usize, crossing: &Crossing) -> Text {
        let name = self.sweep.axes[0].name.as_str();
        let named = |answer: Answer| answer.named(&format!("crossing-{}", nth + 1));
        match crossing {
            Crossing::At(value) => {
                let value = named(Answer::phrase(value, shown(value)));
                text!("at {name}\u{A0}=\u{A0}{value}", value)
            }
            Crossing::Jump(value) => {
                text!("in a jump at {name}\u{A0}=\u{A0}{at}", at = shown(value))
            }
            Crossing::Near(digits) => {
                let shown = Decimal::proved(digits, 1).to_string();
                let value = named(Answer::phrase(AnswerValue::Proved(*digits), shown));
                text!("at {name}\u{A0}{value}", value)
            }
            Crossing::Between(low, high) => {
                let (low, high) = (shown(low), shown(high));
                text!("between {name}\u{A0}=\u{A0}{low} and {high}")
            }
        }
    }

    /// A note for each reason why a point is blank, with the first few points that have it.
    fn gaps(&self) -> Vec<Block> {
        const MOST_REASONS: usize = 4;
        let gaps = self.points.iter().enumerate();
        let reasons =
            grouped_by_key(gaps.filter_map(|(at, it)| Some((it.as_ref()?.gap.as_ref()?, at))));
        let note = |(reason, indices): &(&String, Vec<usize>)| {
            text!("Blank at {places}. {reason}", places = self.places_in_words(indices))
        };
        let others = (reasons.len() > MOST_REASONS)
            .then(|| text!("Other points are blank too, and the table says why."));
        reasons.iter().take(MOST_REASONS).map(note).chain(others).map(Block::Note).collect()
    }

    /// All that is known at one point.
    pub fn reading(&self, index: usize) -> Text {
        let place = self.place_in_words(index);
        let Some(point) = &self.points[index] else { return text!("{place} is not yet solved.") };
        let said = point.readings.iter().filter(|reading| !reading.is_trivial).map(|reading| {
            text!(
                "{label}: {answer}.",
                label = reading.label.as_str(),
                answer = reading.answer.clone()
            )
        });
        let said = Text::sentences(said.chain([point.gap.as_deref().into()]));
        text!("{place}. {said}", place = Span::strong(&place), said)
    }

    /// A row for each point, whose cells are the named answers.
    pub fn table(&self) -> Table {
        let series = self.series();
        let has_gaps = self.points.iter().flatten().any(|point| point.gap.is_some());
        let row = |(index, place): (usize, &Vec<Fraction>)| {
            let values: Vec<String> = place.iter().map(write_signed).collect();
            let named = |series: &Series| {
                let name = format!("{}@{}", series.about.name, values.join(","));
                Text::from(series.answers[index].map(|answer| answer.clone().named(&name)))
            };
            let gap = self.points[index].as_ref().and_then(|point| point.gap.as_deref());
            let head = |(value, written): (&Fraction, &String)| {
                // A spreadsheet needs a fraction in its parts.
                if written.contains('/') {
                    Answer::custom(value, shown(value)).into()
                } else {
                    shown(value).into()
                }
            };
            let heads = iter::zip(place, &values).map(head);
            heads.chain(series.iter().map(named)).chain(has_gaps.then(|| gap.into())).collect()
        };
        let axes = self.sweep.axes.iter().map(|axis| axis.name.as_str());
        let labels = series.iter().map(|series| series.about.label.as_str());
        let columns: Vec<&str> =
            axes.chain(labels).chain(has_gaps.then_some("Why blank")).collect();
        Table::new("Every point", &columns, self.places.iter().enumerate().map(row).collect())
    }

    /// Whether a page has room for all the digits of its table.
    pub fn fits_a_page(&self) -> bool {
        /// In short figures. A long one counts as one more for each thousand bits.
        const MOST_FIGURES: u64 = 12_500;
        let bits = |figure: &Fraction| figure.numer().bits() + figure.denom().bits();
        let size = |answer: &Answer| 1 + answer.figure().map_or(0, bits) / 1_000;
        let series = self.series();
        let answers = series.iter().flat_map(|series| series.answers.iter().flatten());
        answers.map(|answer| size(answer)).sum::<u64>() <= MOST_FIGURES
    }
}

//! A parameter sweep: one or two numbers of a game's settings, each taken through a range.
//!
//! A point is the game's own link with other numbers in its text, so the page's reader decides what
//! it means, and whether it is allowed.

mod number;
mod reader;

use std::iter;

use num_traits::Signed;

use super::Settings;
use crate::exact::{Fraction, Progression};
use crate::link::values::{SOURCE, Stake, names_a_die, read_money, read_signed};
use crate::link::{Diagnostic, Draft, Key, Parsed, Refusal, shortened};
pub use number::{Number, NumberedKey, UNNAMED};
pub use reader::{MOST_AXES, check_points, range_between, write_ranges, write_signed};

pub const VARY: Key = Key::new("vary", "Vary", "");
pub const VARY_OF: Key = Key::new("vary-of", "Answer", "");
pub const VARY_LEVEL: Key = Key::new("vary-level", "Level", "");

/// What stands in a key's text for the value on each axis. No link that is read holds these.
const MARKS: [&str; MOST_AXES] = ["\u{1}", "\u{2}"];

/// Which numbers are varied, and through what.
pub type Ranges = Vec<(Number, Progression)>;

/// The games of a sweep. It is the same whichever of them the page is at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub axes: Vec<Axis>,
    /// The keys that are alike at every point.
    rest: Draft,
    /// The others, with [`MARKS`] for the values.
    templates: Vec<(String, String)>,
    /// Where the source is varied, how many dashes the patterns have once they are spelled out.
    dashes: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    /// `sides`.
    pub name: String,
    /// The same, or `Until: total>=[n]`.
    pub title: String,
    pub range: Progression,
    takes_only_digits: bool,
}

/// What a visitor looks for along a sweep.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Focus {
    /// The name of an answer, or empty for the headline's.
    pub answer: String,
    pub level: Option<Fraction>,
}

impl Focus {
    pub fn read(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self {
            answer: draft.read(VARY_OF, |text| Ok(text.to_lowercase()))?,
            level: draft.read_optional(VARY_LEVEL, read_level)?,
        })
    }
}

/// Any number, or an amount of money, as a stake is shown.
pub fn read_level(text: &str) -> Parsed<Fraction> {
    read_signed(text)
        .or_else(|error| read_money(text, Stake::DOLLAR).map(|it| it.amount).or(Err(error)))
}

/// Every number that can be varied.
pub fn numbers_of(settings: &impl Settings) -> Vec<Number> {
    settings.numbered_keys().into_iter().flat_map(NumberedKey::numbers).collect()
}

/// The ranges that the link asks for or, failing that, those of the game itself.
pub fn ranges_of(settings: &impl Settings, draft: &Draft) -> Result<Ranges, Refusal> {
    let asked =
        draft.read_optional(VARY, |text| reader::read_ranges(text, &numbers_of(settings)))?;
    Ok(asked.filter(|ranges| !ranges.is_empty()).unwrap_or_else(|| settings.own_ranges()))
}

/// The same ranges in the game at one of their points, where `2d6` may have become `d6`. It is `None`
/// if that game no longer has their numbers.
pub fn ranges_at(ranges: &Ranges, place: &[Fraction], numbers: &[Number]) -> Option<Ranges> {
    let moved = |((old, range), value): (&(Number, Progression), &Fraction)| {
        let alike = numbers.iter().filter(|it| it.value == *value && it.role() == old.role());
        Some((
            alike.min_by_key(|it| it.span.start.abs_diff(old.span.start))?.clone(),
            range.clone(),
        ))
    };
    let moved: Ranges = iter::zip(ranges, place).map(moved).collect::<Option<_>>()?;
    Some(moved).filter(|moved| !matches!(&moved[..], [(one, _), (other, _)] if one == other))
}

/// What a draft has for the keys of a sweep.
#[derive(Default)]
pub(super) struct Swept {
    /// Those that it sets, in canonical form.
    pub keys: Vec<(Key, String)>,
    pub roles: Vec<String>,
}

impl Swept {
    pub fn read<S: Settings>(settings: &S, draft: &Draft) -> Result<Self, Refusal> {
        let is_asked = !draft.text(VARY).trim().is_empty();
        // This also keeps fractions out of the download of a page that has none.
        if const { S::VARIED.is_empty() } {
            let nothing =
                || Diagnostic::new("This page has no number that can be varied.".to_owned());
            return if is_asked {
                Err(nothing().in_field(VARY, draft))
            } else {
                Ok(Self::default())
            };
        }
        let ranges = if is_asked { ranges_of(settings, draft)? } else { Vec::new() };
        let Focus { answer, level } = Focus::read(draft)?;
        let level = level.as_ref().map(write_signed).unwrap_or_default();
        let keys = [(VARY, write_ranges(&ranges)), (VARY_OF, answer), (VARY_LEVEL, level)];
        Ok(Self {
            keys: keys.into_iter().filter(|(_, text)| !text.is_empty()).collect(),
            roles: ranges.iter().map(|(number, _)| number.role()).collect(),
        })
    }
}

impl Sweep {
    /// There are one or two ranges.
    pub fn new<S: Settings>(settings: &S, ranges: &[(Number, Progression)]) -> Self {
        let mut templates = Draft::new(S::PATH);
        let varies_source = ranges.iter().any(|(number, _)| number.key.name == SOURCE.name);
        if varies_source {
            settings.spell_out(&mut templates);
        }
        let dashes = varies_source.then(|| dashes_in(&templates));
        let mut marked: Vec<_> =
            iter::zip(ranges, MARKS).map(|((it, _), mark)| (it, mark)).collect();
        // From the right, so that the other span still holds.
        marked.sort_by_key(|(number, _)| usize::MAX - number.span.start);
        let template_of = |key: &NumberedKey| {
            let mut text = key.text.clone();
            for (number, mark) in marked.iter().filter(|(number, _)| *number.key == *key) {
                text.replace_range(number.span.clone(), mark);
            }
            text
        };
        let mark_out = |(place, (number, range)): (usize, &(Number, Progression))| {
            let mut name = number.name();
            if ranges.iter().filter(|(other, _)| other.name() == name).count() > 1 {
                name += ["₁", "₂"][place];
            }
            let text = template_of(&number.key);
            templates.remove_named(&number.key.name);
            templates.add_typed(&number.key.name, &text);
            Axis {
                title: title(number, &name, &text, MARKS[place]),
                name,
                range: range.clone(),
                takes_only_digits: number.takes_only_digits(),
            }
        };
        let axes = ranges.iter().enumerate().map(mark_out).collect();
        let mut rest = Draft::parse(&settings.unplayed().link());
        templates.pairs().for_each(|(name, _)| rest.remove_named(name));
        Self { axes, rest, templates: templates.pairs, dashes }
    }

    /// Each way to take one value from every axis, with the last axis changing fastest.
    pub fn places(&self) -> Vec<Vec<Fraction>> {
        self.axes.iter().fold(vec![Vec::new()], |places, axis| {
            let extended = |place: &Vec<Fraction>| {
                axis.range.values().map(|value| [&place[..], &[value]].concat()).collect::<Vec<_>>()
            };
            places.iter().flat_map(extended).collect()
        })
    }

    pub fn points(&self) -> usize {
        self.axes.iter().map(|axis| axis.range.count()).product()
    }

    /// Takes a draft of the game to the point that has these values.
    pub fn move_to(&self, place: &[Fraction], draft: &mut Draft) {
        for (name, template) in &self.templates {
            let mut text = template.clone();
            for (value, mark) in iter::zip(place, MARKS) {
                if value.is_negative() {
                    text = text.replace(&format!("+{mark}"), mark);
                }
                text = text.replace(mark, &write_signed(value));
            }
            draft.remove_named(name);
            draft.add_typed(name, &text);
        }
    }

    pub fn draft_at(&self, place: &[Fraction]) -> Draft {
        let mut draft = self.rest.clone();
        self.move_to(place, &mut draft);
        draft
    }

    /// The game at a point, or why there is none.
    pub fn settings_at<S: Settings>(&self, place: &[Fraction]) -> Result<S, String> {
        for (axis, value) in iter::zip(&self.axes, place) {
            if axis.takes_only_digits && (value.is_negative() || !value.is_integer()) {
                return Err("Only a whole number of 0 or more can stand there.".to_owned());
            }
        }
        let settings = S::read(&self.draft_at(place)).map_err(|refusal| refusal.error.mistake.0)?;
        // The 12 of a large die must not turn into a 1 and a 2 on a small one.
        let mut spelled = Draft::new(S::PATH);
        settings.spell_out(&mut spelled);
        if self.dashes.is_some_and(|dashes| dashes != dashes_in(&spelled)) {
            return Err("The patterns cannot be made of what comes up there.".to_owned());
        }
        Ok(settings)
    }
}

fn dashes_in(draft: &Draft) -> usize {
    draft.pairs().map(|(_, text)| text.matches('-').count()).sum()
}

/// The number's name, and the text round its `mark` if the name alone would not place it.
fn title(number: &Number, name: &str, template: &str, mark: &str) -> String {
    const MOST_BESIDE: usize = 16;
    if number.is_bias() {
        return format!("chance {name} of heads");
    }
    let alike =
        NumberedKey::clone(&number.key).numbers().into_iter().filter(|it| it.name() == name);
    if number.is_alone() || name != UNNAMED && alike.count() == 1 {
        return name.to_owned();
    }
    let own_roll = template
        .split(',')
        .find(|item| item.contains(mark))
        .filter(|_| names_a_die(&number.key.text) && !template.contains(['{', '(']));
    let (before, after) = own_roll.unwrap_or(template).split_once(mark).unwrap_or_default();
    let start = before.char_indices().rev().nth(MOST_BESIDE).map_or(0, |(start, _)| start);
    let lead = if start > 0 { "…" } else { "" };
    let text = format!("{lead}{}[{name}]{}", &before[start..], shortened(after, MOST_BESIDE));
    format!("{}: {}", number.key.label, MARKS.iter().fold(text, |text, it| text.replace(it, "…")))
}

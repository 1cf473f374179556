//! A game's answers at one point of a sweep.

use num_traits::One;
use serde::{Deserialize, Serialize};

use super::document::{Answer, AnswerValue, Colour, Outcome, Summary};
use super::number::quantity;
use super::words::capitalised;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// The one to draw unasked comes first.
    pub readings: Vec<Reading>,
    /// Why some or all of them are missing.
    pub gap: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// Its `data-answer` name, less the point's.
    pub name: String,
    pub label: String,
    pub answer: Answer,
    pub is_chance: bool,
    /// The colour of an outcome. Outcomes are drawn together.
    pub outcome: Option<Colour>,
    /// Whether it goes without saying, as a tie that cannot happen does.
    pub is_trivial: bool,
}

/// The name of the first player's chance less the second's.
pub const LEAD: &str = "lead-1";

const TOO_LARGE: &str =
    "It is too large to solve among so many points. Open it alone, or vary less.";

impl Point {
    pub fn gap(reason: String) -> Self {
        Self { readings: Vec::new(), gap: Some(reason) }
    }

    pub fn too_large() -> Self {
        Self::gap(TOO_LARGE.to_owned())
    }

    pub fn is_too_large(&self) -> bool {
        self.gap.as_deref() == Some(TOO_LARGE)
    }

    /// The outcomes of a headline that was found within its budget, and those of its other answers
    /// that have a label here. The label for `mean` also serves `mean-2`, with that player's name.
    pub fn of(summary: Option<Summary>, labels: &[(&str, &str)]) -> Self {
        let Some(summary) = summary else { return Self::too_large() };
        let mut readings: Vec<Reading> = summary.outcomes.iter().filter_map(of_outcome).collect();
        let headline = summary.figure.as_ref().and_then(|figure| figure.name.clone());
        // A headline's own figure is that of a lone player, who needs no name.
        let players = if headline.is_some() { &[] } else { &summary.outcomes[..] };
        for answer in summary.answers() {
            let Some(name) = &answer.name else { continue };
            if let Some(label) = label_of(name, labels, players)
                && readings.iter().all(|reading| reading.name != *name)
            {
                readings.push(Reading::new(
                    name,
                    label,
                    &answer,
                    answer.is_chance() || name == "never",
                ));
            }
        }
        readings.sort_by_key(|reading| Some(&reading.name) != headline.as_ref());
        let gap = summary.unsolved.map(|reason| reason.to_string());
        let gap = gap.or_else(|| readings.is_empty().then(|| format!("{}.", summary.sentence)));
        Self::new(readings, gap)
    }

    /// Adds the first of two players' lead, which alone shows the even game where some have no winner.
    pub fn new(mut readings: Vec<Reading>, gap: Option<String>) -> Self {
        let is_a_win = |reading: &&Reading| matches!(reading.outcome, Some(Colour::Player(_)));
        if let [first, second] = readings.iter().filter(is_a_win).collect::<Vec<_>>()[..]
            && let (Some(own), Some(rival)) = (first.answer.figure(), second.answer.figure())
        {
            let [one, other] = [first, second].map(|it| it.label.trim_end_matches(" wins"));
            let (label, lead) = (format!("{one}’s lead over {other}"), own - rival);
            let reading = Reading::new(LEAD, label, &Answer::custom(&lead, quantity(&lead)), false);
            readings.push(Reading { is_trivial: (own + rival).is_one(), ..reading });
        }
        Self { readings, gap }
    }

    pub fn answer(&self, name: &str) -> Option<&Answer> {
        Some(&self.readings.iter().find(|reading| reading.name == name)?.answer)
    }
}

impl Reading {
    /// Whatever way the answer was shown in, it is now a figure that a table can export.
    pub fn new(name: &str, label: String, answer: &Answer, is_chance: bool) -> Self {
        let answer = match &answer.value {
            value if is_chance => Answer::percent(value.clone()),
            AnswerValue::Number(number) => Answer::custom(number, answer.shown()),
            _ => answer.unnamed(),
        };
        Self { name: name.to_owned(), label, answer, is_chance, outcome: None, is_trivial: false }
    }
}

fn of_outcome(outcome: &Outcome) -> Option<Reading> {
    let chance = outcome.chance.as_ref()?;
    let label = match outcome.colour {
        Colour::Player(_) if outcome.event.ends_with("wins") => format!("{} wins", outcome.name),
        _ => capitalised(&outcome.name),
    };
    let reading = Reading::new(chance.name.as_ref()?, label, chance, true);
    Some(Reading { outcome: Some(outcome.colour), is_trivial: !outcome.is_shown(), ..reading })
}

fn label_of(name: &str, labels: &[(&str, &str)], players: &[Outcome]) -> Option<String> {
    let find = |name: &str| Some(labels.iter().find(|(known, _)| *known == name)?.1);
    if let Some(label) = find(name) {
        return Some(label.to_owned());
    }
    let (kind, player) = name.rsplit_once('-')?;
    let (label, player) = (find(kind)?, player.parse::<usize>().ok()?.checked_sub(1)?);
    let of = |player: &Outcome| format!("{}’s {}", player.name, label.to_lowercase());
    Some(players.get(player).map_or_else(|| label.to_owned(), of))
}

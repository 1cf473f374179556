//! What the solution says of a game under way: the chance from here, a hint, and a review.

use num_traits::{One, Signed, Zero};
use serde::{Deserialize, Serialize};

use super::choice::distinct;
use super::things::label;
use super::{Bout, Role, Table};
use crate::exact::{Budget, Fraction, approximate};
use crate::lang::datum::Datum;
use crate::lang::machine::Deed;
use crate::lang::rules::MOVER;
use crate::lang::solve::{Follower, SolvedRules, Stake, Worth};
use crate::pages::rules::asked::{Asked, written};
use crate::pages::rules::solved::{SolvedSetup, solved};
use crate::present::document::{self, Block, SectionContent, Text, text};
use crate::present::number::{approximate_percent, percent, quantity, rounded};
use crate::present::words::{Noun, capitalised};

const CHOICE: Noun = Noun::new("choice", "choices");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// `Your chance from here: 51.6%`, if that is known.
    pub outlook: String,
    /// The options of the choice that is next, the best first.
    pub options: Vec<Appraisal>,
    pub whereabouts: Option<Whereabouts>,
    /// What the visitor's choices cost, once the game is over.
    pub review: SectionContent,
    /// Whether the game has choices whose best options are not known.
    pub is_guesswork: bool,
}

/// One option, and what it is worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appraisal {
    pub label: String,
    /// Its place among the options.
    pub place: u64,
    pub worth: String,
    /// Roughly how much less it is worth than the best, if that is known.
    pub cost: Option<f64>,
    pub is_best: bool,
}

/// The choice that a visitor faces, as the solved game knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Whereabouts {
    /// The byte at which its `choose` begins.
    pub choice: usize,
    /// Each name that is remembered there, with its value.
    pub readings: Vec<(String, String)>,
}

/// A choice that has been made, beside the best.
struct Verdict {
    seat: usize,
    position: String,
    taken: String,
    best: String,
    is_best: bool,
    /// `None` for a best choice, and where it is not known.
    cost: Option<Worth>,
}

struct Adviser<'a> {
    table: Table<'a>,
    stake: Stake,
    is_chance: bool,
    budget: Budget,
}

pub fn advice(bout: &Bout) -> Advice {
    /// What the figures of one move may take.
    const MILLISECONDS: f64 = 500.0;
    let (Some(table), Ok(solved)) = (Table::of(bout), solved(&bout.setup)) else {
        return Advice { is_guesswork: true, ..Advice::default() };
    };
    let stake = Stake::of(&solved.rules);
    let is_chance = match stake {
        Stake::Win => true,
        Stake::Question(question) => solved.game.answers.questions[question].is_chance,
    };
    let mut adviser = Adviser { table, stake, is_chance, budget: Budget::new(MILLISECONDS) };
    let is_guesswork = solved.rules.has_choices
        && solved.followed(&bout.setup).is_none_or(SolvedRules::lacks_best_play);
    Advice { is_guesswork, ..adviser.advise(&solved).unwrap_or_default() }
}

impl Adviser<'_> {
    fn advise(&mut self, solved: &SolvedSetup) -> Option<Advice> {
        let Self { table, budget, .. } = self;
        let mut follower = Follower::new(&solved.rules, solved.followed(&table.bout.setup)?);
        let mut verdicts = Vec::new();
        for deed in &table.scene().deeds {
            if table.game.is_over() && table.role(deed.actor) == Role::Visitor {
                verdicts.extend(verdict(&follower, deed, budget));
            }
            follower.follow(table.tabletop(), deed)?;
        }
        if table.game.is_over() {
            return Some(Advice { review: self.review(&verdicts), ..Advice::default() });
        }
        let scene = table.scene();
        let whereabouts = scene.options().map(|_| Whereabouts {
            choice: table.tabletop().pause(scene.pause).span.range().start,
            readings: (follower.readings().iter())
                .map(|reading| (reading.name.to_owned(), reading.value.to_string()))
                .collect(),
        });
        let chooser = scene.actor.filter(|_| table.is_contest());
        let seat = table.own_seat().or(chooser).unwrap_or(0);
        let worth = follower.worth(budget);
        let outlook = worth.map(|worth| self.outlook(&worth, seat)).unwrap_or_default();
        let options = self.appraisals(&follower, seat).unwrap_or_default();
        Some(Advice { outlook, options, whereabouts, ..Advice::default() })
    }

    fn outlook(&self, worth: &Worth, seat: usize) -> String {
        let rules = &self.table.rules;
        let subject = match self.stake {
            Stake::Win => format!("{} chance", self.table.whose(seat)),
            Stake::Question(question) if self.is_chance => Asked::Chance(question).label(rules),
            Stake::Question(question) => Asked::Mean(question).label(rules),
        };
        let counts_ties = self.stake == Stake::Win && self.table.is_contest() && rules.can_tie;
        let ties = if counts_ties { " (a tie is half)" } else { "" };
        format!("{subject} from here: {}{ties}", self.shown(worth, seat))
    }

    /// A chance of winning is the one of the player in this seat.
    fn shown(&self, Worth { value, is_exact }: &Worth, seat: usize) -> String {
        let is_second = self.stake == Stake::Win && seat == 1;
        let value = if is_second { Fraction::one() - value } else { value.clone() };
        match (self.is_chance, is_exact) {
            (true, true) => percent(&value),
            (true, false) => approximate_percent(approximate(&value)),
            (false, true) => quantity(&value),
            (false, false) => format!("≈\u{A0}{}", rounded(approximate(&value), 4)),
        }
    }

    fn appraisals(&mut self, follower: &Follower, seat: usize) -> Option<Vec<Appraisal>> {
        /// More are not weighed, apart from the best.
        const MOST_WEIGHED: usize = 500;
        const MOST_LISTED: usize = 12;
        let (options, best) = (distinct(self.table.scene().options()?), follower.best_options()?);
        let others = options.keys().copied().filter(|option| !best.contains(option));
        let candidates = best.iter().take(MOST_LISTED).chain(others.take(MOST_WEIGHED));
        let weigh = |option| (option, follower.after(option).worth(&mut self.budget));
        let mut weighed: Vec<(&Datum, Option<Worth>)> = candidates.map(weigh).collect();
        let top = weighed[0].1.as_ref().map_or_else(Fraction::zero, |worth| worth.value.clone());
        weighed.sort_by_cached_key(|(option, worth)| {
            (
                !best.contains(option),
                worth.is_none(),
                worth.as_ref().map(|it| (&it.value - &top).abs()),
            )
        });
        let appraisal = |(option, worth): (&Datum, Option<Worth>)| {
            Some(Appraisal {
                label: capitalised(&label(option)),
                place: *options.get(option)?,
                cost: worth.as_ref().map(|worth| approximate(&(&worth.value - &top).abs())),
                worth: worth.map(|worth| self.shown(&worth, seat)).unwrap_or_default(),
                is_best: best.contains(option),
            })
        };
        weighed.into_iter().take(MOST_LISTED).map(appraisal).collect()
    }

    fn review(&self, verdicts: &[Verdict]) -> SectionContent {
        const MOST_ROWS: usize = 200;
        if verdicts.is_empty() {
            return SectionContent::default();
        }
        let (table, choices) = (&self.table, CHOICE.counted(verdicts.len() as u64));
        let costliest = verdicts.iter().filter_map(|it| Some((it.cost.as_ref()?, it)));
        let costliest = costliest.max_by(|one, other| one.0.value.cmp(&other.0.value));
        let best = verdicts.iter().filter(|verdict| verdict.is_best).count();
        let unit = match self.stake {
            Stake::Question(question) if !self.is_chance => {
                format!("the change in the mean of “{}”", written(&table.rules, question))
            }
            _ => "the chance that was given up".to_owned(),
        };
        let lead = match &costliest {
            Some((cost, Verdict { taken, best, .. })) => text!(
                "The costliest choice was {taken} in place of {best}, which cost {cost}. A cost is {unit}, whatever the luck that followed.",
                taken = format!("“{taken}”"),
                best = format!("“{best}”"),
                cost = self.shown(cost, 0),
            ),
            None if best == verdicts.len() => text!("No choice could have been bettered."),
            None => text!("Some choices were not the best."),
        };
        let names_players = table.is_contest() && table.own_seat().is_none();
        let row = |(number, verdict): (usize, &Verdict)| {
            let Verdict { seat, position, taken, best, is_best, cost } = verdict;
            let player = if names_players { table.called(*seat) } else { "" };
            let (best, cost) = match cost {
                _ if *is_best => ("✓".to_owned(), String::new()),
                Some(cost) => (best.clone(), self.shown(cost, 0)),
                None => (best.clone(), "not known".to_owned()),
            };
            let number = format!("{} {player}", number + 1).trim().to_owned();
            [number, taken.clone(), best, cost, position.clone()].map(Text::from).into()
        };
        let rows = verdicts.iter().enumerate().take(MOST_ROWS).map(row).collect();
        let columns = ["Choice", "Taken", "Best", "Cost", "Position"];
        let list = document::Table::new("What each choice cost", &columns, rows).without_download();
        SectionContent {
            subtitle: format!("best in {best} of {choices}"),
            blocks: vec![Block::Paragraph(lead), Block::Table(list)],
        }
    }
}

/// `None` for a throw, and for a choice whose best options are not known.
fn verdict(follower: &Follower, deed: &Deed, budget: &mut Budget) -> Option<Verdict> {
    let (best, taken) = (follower.best_options()?, deed.made.value()?);
    let is_best = best.contains(taken);
    let mut cost = || {
        let (kept, got) =
            (follower.after(&best[0]).worth(budget)?, follower.after(taken).worth(budget)?);
        Some(Worth {
            value: (kept.value - got.value).abs(),
            is_exact: kept.is_exact && got.is_exact,
        })
    };
    let readings = follower.readings().into_iter().filter(|reading| reading.name != MOVER);
    Some(Verdict {
        seat: deed.actor?,
        position: readings.map(|reading| reading.to_string()).collect::<Vec<_>>().join(", "),
        taken: label(taken),
        best: label(&best[0]),
        is_best,
        cost: if is_best { None } else { cost() },
    })
}

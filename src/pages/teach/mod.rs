//! Two lessons for a class, with their links and their sheets to print.

mod nim;
mod penney;
mod plan;
#[cfg(feature = "ui")]
pub mod view;

use serde::{Deserialize, Serialize};

use self::plan::{Plan, Sheet};
use crate::jobs::{Answered, jobs, sections};
use crate::link::values::{Choice, choices};
use crate::link::{Draft, Key, Refusal, Settings};
use crate::present::document::{Summary, Text};

const LESSON: Key = Key::new("lesson", "Lesson", "penney");
const SHEET: Key = Key::new("sheet", "Sheet", "");

/// How long each lesson takes.
const MINUTES: u32 = 45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lesson {
    Penney,
    Nim,
}

choices!(Lesson { Penney => "penney", Nim => "nim" });

impl Lesson {
    fn title(self) -> &'static str {
        match self {
            Self::Penney => "Penney’s game",
            Self::Nim => "Nim",
        }
    }

    fn audience(self) -> &'static str {
        match self {
            Self::Penney => "Probability, for ages 12 to 16",
            Self::Nim => "Strategy and proof, for ages 11 to 16",
        }
    }

    fn plan(self) -> Plan {
        match self {
            Self::Penney => penney::plan(),
            Self::Nim => nim::plan(),
        }
    }
}

/// One of the sheets that a lesson hands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handout {
    Race,
    Replies,
    PenneyExit,
    Positions,
    NimExit,
}

choices!(Handout {
    Race => "race",
    Replies => "replies",
    PenneyExit => "penney-exit",
    Positions => "positions",
    NimExit => "nim-exit",
});

impl Handout {
    fn lesson(self) -> Lesson {
        match self {
            Self::Race | Self::Replies | Self::PenneyExit => Lesson::Penney,
            Self::Positions | Self::NimExit => Lesson::Nim,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Race => "Record of games",
            Self::Replies => "Table of replies",
            Self::Positions => "Positions",
            Self::PenneyExit | Self::NimExit => "Exit ticket",
        }
    }

    fn sheet(self) -> Sheet {
        match self {
            Self::Race => penney::record(),
            Self::Replies => penney::replies(),
            Self::PenneyExit => penney::exit_ticket(),
            Self::Positions => nim::positions(),
            Self::NimExit => nim::exit_ticket(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Teach {
    lesson: Lesson,
    /// What is shown in place of the plan.
    handout: Option<Handout>,
}

impl Settings for Teach {
    const PATH: &'static str = "teach";
    const NAME: &'static str = "Teach";
    const KEYS: &'static [Key] = &[LESSON, SHEET];
    const SIMULATES: bool = false;
    const IS_IN_COMMAND: bool = false;

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let (lesson, handout) = (draft.choice(LESSON)?, draft.read_optional(SHEET, Handout::read)?);
        Ok(Self { lesson: handout.map_or(lesson, Handout::lesson), handout })
    }

    fn write(&self, draft: &mut Draft) {
        draft.set_choice(LESSON, self.lesson);
        draft.set(SHEET, self.handout.map_or("", Handout::word));
    }

    fn subject(&self) -> String {
        format!("{}: {}", self.lesson.title(), self.handout.map_or("Lesson plan", Handout::title))
    }
}

jobs! {
    PLAN: Job<Lesson, Plan> = |lesson| lesson.plan();
    HANDOUT: Job<Handout, Sheet> = |handout| handout.sheet();
}

sections! {
    for Lesson;
    AIMS = folded("aims", "Before the lesson").subtitled("aims, and what you need").open_if_wide()
        => |lesson| lesson.plan().preparation;
    MISCONCEPTIONS = folded("misconceptions", "Misconceptions").subtitled("and how to meet each")
        .open_if_wide() => |lesson| lesson.plan().misconceptions;
}

impl Answered for Teach {
    fn summary(&self) -> Summary {
        Summary::unsolved(self.subject().into(), Text::default())
    }
}

#[cfg(test)]
mod tests {
    use super::plan::{Audience, Front};
    use super::*;
    use crate::pages::open;
    use crate::present::document::{answers_in, rows, words};
    use crate::session::Hiding;

    #[test]
    fn the_steps_fill_the_lesson() {
        for lesson in Lesson::ALL {
            assert_eq!(lesson.plan().steps.iter().map(|step| step.minutes).sum::<u32>(), MINUTES);
        }
    }

    #[test]
    fn every_link_is_canonical_and_those_for_pupils_hide_the_answer() {
        let steps = Lesson::ALL.iter().flat_map(|lesson| lesson.plan().steps);
        for (audience, link) in steps.filter_map(|step| step.screen) {
            let draft = Draft::parse(&link);
            let opened = open(&draft).unwrap();
            assert_eq!((opened.checked.canonical.link(), opened.checked.warning), (link, None));
            let is_covered = Hiding::default().covers(&draft, None);
            assert!(is_covered || audience == Audience::Teacher, "{draft:?}");
        }
    }

    #[test]
    fn only_the_key_of_a_sheet_has_answers() {
        for handout in Handout::ALL {
            let Sheet { front, key } = handout.sheet();
            assert!(!answers_in(&key).is_empty(), "{handout:?}");
            if let Front::Page(blocks) | Front::Ticket(blocks) = front {
                assert_eq!(answers_in(&blocks), [], "{handout:?}");
            }
        }
    }

    #[test]
    fn the_keys_have_the_known_answers() {
        for (handout, fact) in [
            (Handout::Race, "HHH wins with chance 1/8"),
            (Handout::Replies, "HHT | THH | 3/4"),
            (Handout::Replies, "THH, TTH, HTT, HHT, THH"),
            (Handout::PenneyExit, "TTH, which wins with chance 2/3"),
            (Handout::Positions, "3, 5, 6 | 2+1, 4+1, 4+2 | Second | None"),
            (Handout::NimExit, "Take 3 from heap 3"),
        ] {
            let key = handout.sheet().key;
            let said = words(&key) + &rows(&key).join("\n");
            assert!(said.contains(fact), "{fact} in {said}");
        }
    }
}

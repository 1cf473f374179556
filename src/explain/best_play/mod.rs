//! The best way to play a solved game, for each line that has a choice: as a rule if one is true,
//! as a map if a few numbers tell its positions apart, and as a table.

mod feature;
mod map;
mod rule;
mod survey;
mod table;

use self::feature::Feature;
use crate::engine::{Explored, Solution};
use crate::lang::cap::Cap;
use crate::lang::machine::{Ending, Machine, Position, Reading};
use crate::link::values::either;
use crate::present::best_play::Guide;
use crate::present::document::{Answer, Block, Span, Text, text};
use crate::present::words::capitalised;

/// A game with choices, and its solution.
#[derive(Clone, Copy)]
pub struct SolvedGame<'a> {
    pub machine: &'a Machine,
    pub explored: &'a Explored<Position, Ending>,
    pub solution: &'a Solution,
    /// Whether two players want the same, as they do when each plays to win.
    pub is_even_handed: bool,
    /// Their names, if two choose.
    pub players: &'a [String],
}

/// A page's own words for what a position remembers.
pub trait Wording {
    fn name(&self, name: &str, cap: Option<&Cap>) -> String;

    /// A value, or one item of a list. `None` if it reads well as the rules write it.
    fn value(&self, reading: &Reading) -> Option<String>;

    /// How many of one item a list has.
    fn count(&self, list: &str, item: &str) -> String;

    /// The number of the line that holds this byte of the rules.
    fn line(&self, byte: usize) -> usize;
}

/// What each position is worth.
pub struct WorthColumn {
    pub heading: &'static str,
    /// A sentence that says what that means.
    pub meaning: Text,
    /// Whether it is the chooser's chance of winning, so that a position worth nothing is lost.
    pub is_own_chance: bool,
    pub of_state: Box<dyn Fn(usize) -> Option<Answer>>,
}

/// Every position that has a choice and that any play can reach, with what is best there.
pub struct BestPlay {
    decisions: Vec<Decision>,
    worth: WorthColumn,
}

/// One line that has a choice. Its positions are called rows, and those that best play meets come
/// first.
struct Decision {
    /// The byte at which it begins in the rules.
    start: usize,
    line: usize,
    /// The name that is given what is chosen, if that is ever read.
    chosen: Option<String>,
    /// Each row's state in the solution.
    states: Vec<u32>,
    features: Vec<Feature>,
    /// Each option that is best somewhere.
    options: Vec<Alternative>,
    rulings: Vec<Ruling>,
    /// The place of each row's ruling.
    ruling_of: Vec<u32>,
    /// Whether an option means something only beside its position, whose values stand for others.
    has_stand_ins: bool,
    /// False if there are too many positions to look at them all.
    is_complete: bool,
    /// The features that a map is drawn over, or none if it would make no sense.
    coordinates: Vec<usize>,
}

/// An option of a choice.
struct Alternative {
    label: String,
    is_text: bool,
    is_list: bool,
}

/// What is best in a position.
#[derive(PartialEq, Eq, Hash)]
struct Ruling {
    /// The places of the best options, in order. There are none if they are not certain.
    best: Vec<usize>,
    /// Whether they are all that are offered, and more than one.
    is_any: bool,
    /// Whether that is because none of them can win.
    is_lost: bool,
}

/// The start of a `choose`, and each name that is remembered there with its value.
pub type Here<'a> = (usize, &'a [(String, String)]);

impl BestPlay {
    /// What a page shows at once.
    pub fn guides(&self, here: Option<Here>) -> Vec<Guide> {
        if self.decisions.is_empty() {
            return vec![Guide::without_map("Best play".to_owned(), self.every_position())];
        }
        let guide = |(place, decision): (usize, &Decision)| {
            let mut guide = Guide::without_map(self.title(decision), Vec::new());
            if let Some(rule) = decision.rule_in_words() {
                guide.blocks.push(Block::Paragraph(Span::strong(&rule).into()));
                return guide;
            }
            if decision.coordinates.is_empty() {
                guide.blocks = self.listing(decision);
            } else {
                let readings = here.filter(|here| here.0 == decision.start).map(|here| here.1);
                guide.coordinates = decision.axes().map(Feature::as_coordinate).collect();
                guide.slice = Some(decision.first_slice(place, readings));
            }
            guide.blocks.push(Block::Note(self.worth.meaning.clone()));
            guide
        };
        self.decisions.iter().enumerate().map(guide).collect()
    }

    /// The rule of a game that has its choices on one line, if there is one.
    pub fn sole_rule(&self) -> Option<String> {
        let [only] = &self.decisions[..] else { return None };
        only.rule_in_words()
    }

    /// For each line, any rule and then the table.
    pub fn every_position(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for decision in &self.decisions {
            if self.decisions.len() > 1 {
                blocks.push(Block::Paragraph(Span::strong(&self.title(decision)).into()));
            }
            blocks.extend(decision.rule_in_words().map(|rule| Block::Paragraph(rule.into())));
            blocks.extend(self.listing(decision));
        }
        blocks.push(Block::Note(if blocks.is_empty() {
            text!("No game comes to a choice.")
        } else {
            self.worth.meaning.clone()
        }));
        blocks
    }

    /// `Roll or hold?`, or `Which heap?`, with its line if there are several.
    fn title(&self, decision: &Decision) -> String {
        let options = &decision.options;
        let is_a_word = |option: &Alternative| option.is_text && option.label.len() <= 16;
        let question = match &decision.chosen {
            _ if (2..=4).contains(&options.len()) && options.iter().all(is_a_word) => {
                capitalised(&decision.either(0..options.len())) + "?"
            }
            Some(name) if name.starts_with("how_") => capitalised(&name.replace('_', " ")) + "?",
            Some(name) if !options.iter().any(|option| option.is_list) => format!("Which {name}?"),
            _ => "What to choose".to_owned(),
        };
        if self.decisions.len() == 1 {
            return question;
        }
        format!("{question} (line {})", decision.line)
    }
}

impl Decision {
    fn either(&self, options: impl Iterator<Item = usize>) -> String {
        either(&options.map(|option| self.options[option].label.as_str()).collect::<Vec<_>>())
    }

    /// A ruling, by its place: `hold`, `1 or 3`, or `any`.
    fn label(&self, ruling: u32) -> String {
        const MOST_NAMED: usize = 6;
        let Ruling { best, is_any, is_lost } = &self.rulings[ruling as usize];
        let first = || self.either(best.iter().copied().take(MOST_NAMED));
        match best.len() {
            0 => "not known".to_owned(),
            _ if *is_lost => "lost".to_owned(),
            _ if *is_any => "any".to_owned(),
            count if count > MOST_NAMED => format!("{}, among {count}", first()),
            _ => first(),
        }
    }
}

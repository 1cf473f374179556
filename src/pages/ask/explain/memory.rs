//! What a question's states remember, in a visitor's words.

use crate::explain::best_play::Wording;
use crate::lang::amount::Amount;
use crate::lang::ask::{
    CompiledQuestion, Draw, Glossary, Measure, Memory, Number, Question, SolvedQuestion, Template,
};
use crate::lang::cap::Cap;
use crate::lang::datum::{Datum, List};
use crate::lang::machine::Reading;
use crate::pages::ask::language::{English, Writer};
use crate::present::number::grouped;
use crate::present::words::listed;

pub struct Describer<'a> {
    question: &'a Question,
    solved: &'a SolvedQuestion,
    game: &'a CompiledQuestion,
    glossary: Glossary,
    writer: Writer<'a>,
    english: English<'a>,
    /// The name and any cap of each slot that tells states apart.
    varying: Vec<(&'a str, Option<&'a Cap>)>,
}

impl<'a> Describer<'a> {
    pub fn new(question: &'a Question, solved: &'a SolvedQuestion) -> Self {
        Self {
            question,
            solved,
            game: &solved.game,
            glossary: question.glossary(),
            writer: Writer::new(&question.supply),
            english: English::new(&question.supply),
            varying: solved.varying(),
        }
    }

    /// Each thing that is kept of the draws.
    pub fn remembered(&self) -> Vec<String> {
        let things = self.varying.iter().filter_map(|&(name, cap)| match self.meaning(name, cap) {
            Some(memory) => self.thing(&memory, cap),
            None => Some(name.to_owned()),
        });
        let things = without_repeats(things);
        if things.is_empty() && !self.varying.is_empty() {
            return vec![format!("whether there has been a {} yet", self.english.nouns.draw)];
        }
        things
    }

    /// One state: `total = 7, last 3`.
    pub fn describe(&self, state: usize) -> String {
        let mut readings = self.solved.readings(state);
        readings.retain(|reading| self.varying.iter().any(|&(name, _)| name == reading.name));
        let meanings: Vec<Option<Memory>> =
            readings.iter().map(|reading| self.meaning(reading.name, reading.cap)).collect();
        let pairs = || meanings.iter().zip(&readings);
        let holds = |memory: Memory, truth: bool| {
            pairs()
                .any(|(own, reading)| *own == Some(memory.clone()) && reading.kept == truth.into())
        };
        let parts = pairs().filter_map(|(memory, reading)| match memory {
            None => Some(reading.to_string()),
            Some(Memory::Progress(template))
                if reading.kept == Datum::whole(0)
                    && holds(Memory::Appeared(template.clone()), true) =>
            {
                None
            }
            Some(Memory::Number(record @ Number::Measure(Measure::Highest | Measure::Lowest)))
                if holds(Memory::Begun, false) && state == 0 =>
            {
                Some(format!("no {} yet", self.writer.number(record)))
            }
            Some(memory) => self.part(memory, reading),
        });
        match without_repeats(parts).join(", ") {
            words if !words.is_empty() => words,
            _ if state == 0 && self.solved.states() > 1 => "the start".to_owned(),
            _ => "nothing".to_owned(),
        }
    }

    /// A count of the draws that stops at one only tells whether there has been any.
    fn meaning(&self, name: &str, cap: Option<&Cap>) -> Option<Memory> {
        match (self.glossary.meaning(name)?, cap) {
            (
                Memory::Number(Number::Measure(Measure::Flips)),
                Some(Cap::Clamp { top: Some(Amount::Whole(..=1)), .. }),
            ) => Some(Memory::Begun),
            (memory, _) => Some(memory),
        }
    }

    /// Whether a game can last until a cap on its draws tells.
    fn is_reached(&self, cap: Option<&Cap>) -> bool {
        match (cap, self.question.longest_game()) {
            (Some(Cap::Clamp { top: Some(Amount::Whole(top)), .. }), Some(most)) => {
                top.unsigned_abs() < most as u64
            }
            _ => true,
        }
    }

    /// `None` for what follows from the other things.
    fn thing(&self, memory: &Memory, cap: Option<&Cap>) -> Option<String> {
        let (english, is_bag) = (self.english, self.question.supply.is_bag());
        let (draw, face) = (english.nouns.draw, english.nouns.face);
        Some(match memory {
            Memory::Begun => return None,
            Memory::Rounds | Memory::Number(Number::Measure(Measure::Flips)) if is_bag => {
                return None;
            }
            Memory::Number(flips @ Number::Measure(Measure::Flips)) if !self.is_reached(cap) => {
                english.number(flips)
            }
            Memory::Number(number) => kept_of(english.number(number), cap),
            Memory::Draw(which) => english.measure(&Measure::Draw(*which)),
            Memory::Appeared(template) if template.len() == 1 => {
                format!("whether {} has come up", english.pattern(template))
            }
            Memory::Appeared(template) => {
                format!("whether {} has come up", self.writer.pattern(template))
            }
            Memory::Progress(template) => {
                format!("how much of {} is in place", self.writer.pattern(template))
            }
            Memory::Seen if self.game.are_all_alike() => {
                format!("how many different {} have come up, and not which", face.many)
            }
            Memory::Seen => format!("which {} have come up", face.many),
            Memory::Counts if self.game.renames() => format!(
                "how often each {face} has come up, with {} that are alike not told apart",
                face.many
            ),
            Memory::Counts => format!("how often each {face} has come up"),
            Memory::Bag => "what is left in the bag".to_owned(),
            Memory::Rounds => format!("how many {} are left", draw.many),
        })
    }

    /// `None` for what follows from the other parts.
    fn part(&self, memory: &Memory, reading: &Reading) -> Option<String> {
        let (kept, supply) = (&reading.kept, &self.question.supply);
        let size = kept.as_list().map_or(0, List::size);
        Some(match memory {
            Memory::Begun => return None,
            Memory::Rounds | Memory::Number(Number::Measure(Measure::Flips)) if supply.is_bag() => {
                return None;
            }
            Memory::Number(Number::Measure(Measure::Flips)) => {
                reading.under(self.english.nouns.draw.many)
            }
            Memory::Number(number) => reading.under(&self.writer.number(number)),
            Memory::Draw(which) => self.draw(*which, kept)?,
            Memory::Appeared(template) => match (*kept == true.into(), template.len()) {
                (true, _) => format!("{} seen", self.writer.pattern(template)),
                (false, 1) => format!("no {} yet", self.writer.pattern(template)),
                (false, _) => return None,
            },
            Memory::Progress(template) => self.progress(template, kept)?,
            Memory::Seen | Memory::Counts if size == 0 => "0 different".to_owned(),
            Memory::Seen => match self.handful(kept) {
                None => format!("{size} or more different"),
                Some(_) if self.game.are_all_alike() => format!("{size} different"),
                Some(counts) => format!("counts like {counts}"),
            },
            Memory::Counts => self
                .handful(kept)
                .map_or_else(|| format!("most ≥ {size}"), |counts| format!("counts like {counts}")),
            Memory::Bag => format!("left {}", self.handful(kept)?),
            Memory::Rounds => format!("{} to go", kept.as_whole()? + 1),
        })
    }

    /// `None` before that draw is made.
    fn draw(&self, which: Draw, face: &Datum) -> Option<String> {
        let name = self.question.supply.source().name(self.game.symbol(face)?);
        let like = if self.game.renames() { "like " } else { "" };
        Some(format!("{} {like}{name}", self.writer.measure(&Measure::Draw(which))))
    }

    /// A matcher has a bit for each beginning of its pattern that the latest draws spell.
    fn progress(&self, template: &Template, bits: &Datum) -> Option<String> {
        let Datum::Number(bits) = bits else { return None };
        let (bits, pattern) = (bits.fraction().to_integer(), self.writer.pattern(template));
        let spelt = (1..=template.len() as u64).filter(|length| bits.bit(length - 1));
        let lengths: Vec<String> = spelt.map(|length| length.to_string()).collect();
        Some(match &lengths[..] {
            [] => format!("none of {pattern}"),
            // With no wildcard, the longest beginning implies the others.
            [.., longest] if !template.contains(&None) => format!("{longest} of {pattern}"),
            _ => format!("{} of {pattern}", listed(&lengths)),
        })
    }

    /// `R×2 B×1`.
    fn handful(&self, handful: &Datum) -> Option<String> {
        let source = self.question.supply.source();
        let runs = self.game.symbols_in(handful)?.into_iter();
        let runs = runs.map(|(symbol, copies)| format!("{}×{copies}", source.name(symbol)));
        Some(runs.collect::<Vec<_>>().join(" "))
    }
}

impl Wording for Describer<'_> {
    fn name(&self, name: &str, cap: Option<&Cap>) -> String {
        match self.meaning(name, cap) {
            Some(Memory::Number(number)) => self.english.number(&number),
            Some(Memory::Begun) => format!("whether a {} came before", self.english.nouns.draw),
            memory => memory
                .and_then(|memory| self.thing(&memory, cap))
                .unwrap_or_else(|| name.to_owned()),
        }
    }

    fn value(&self, reading: &Reading) -> Option<String> {
        match (self.meaning(reading.name, reading.cap)?, &reading.kept) {
            (_, Datum::Truth(truth)) => Some(if *truth { "yes" } else { "no" }.to_owned()),
            (Memory::Number(_), _) => None,
            (Memory::Bag, bag @ Datum::List(_)) => self.handful(bag),
            (Memory::Draw(_) | Memory::Bag, face) => {
                let source = self.question.supply.source();
                let name = self.game.symbol(face).map_or("none", |symbol| source.name(symbol));
                (name != face.plain()).then(|| name.to_owned())
            }
            (memory, _) => self.part(&memory, reading),
        }
    }

    fn count(&self, _: &str, item: &str) -> String {
        format!("the number of {item} left")
    }

    /// A question has one choice, which needs no number.
    fn line(&self, _: usize) -> usize {
        0
    }
}

/// As much of a number as its cap keeps.
fn kept_of(what: String, cap: Option<&Cap>) -> String {
    match cap {
        Some(Cap::Remainder(Amount::Whole(period))) => {
            format!("the remainder when {what} is divided by {}", grouped(*period))
        }
        Some(Cap::Clamp { top: Some(Amount::Whole(top)), bottom: None }) => {
            format!("{what}, as far as {}", grouped(*top))
        }
        _ => what,
    }
}

fn without_repeats(words: impl Iterator<Item = String>) -> Vec<String> {
    words.collect::<indexmap::IndexSet<_, rustc_hash::FxBuildHasher>>().into_iter().collect()
}

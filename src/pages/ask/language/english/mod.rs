//! A question read back in plain English, so that a misreading shows at once.

mod conditions;
mod numbers;

use super::Writer;
use crate::chance::{Source, SourceKind, Symbol};
use crate::games::ask::{Phrase, Question, Stop, Supply};
use crate::link::values::{grouped, is_digits};
use crate::pages::ask::bag::{deck, runs};
use crate::present::words::{Noun, Vocabulary, capitalised, describe_source, listed};

/// What the draws of a supply are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nouns {
    /// Its singular is also the verb.
    pub draw: Noun,
    pub face: Noun,
}

impl Nouns {
    pub fn of(supply: &Supply) -> Self {
        let face = match supply.source().kind() {
            SourceKind::Coin => Noun::new("side", "sides"),
            SourceKind::Dice(dice) if dice.count() == 1 => Noun::new("face", "faces"),
            SourceKind::Dice(_) => Noun::new("result", "results"),
            SourceKind::Letters => Noun::new("letter", "letters"),
            SourceKind::Digits => Noun::new("digit", "digits"),
            SourceKind::Custom => Noun::new("kind", "kinds"),
        };
        let draw = if supply.is_bag() {
            Noun::new("draw", "draws")
        } else {
            Vocabulary::of(supply.source()).flip
        };
        Self { draw, face }
    }
}

#[derive(Clone, Copy)]
pub struct English<'a> {
    supply: &'a Supply,
    writer: Writer<'a>,
    pub nouns: Nouns,
    is_in_test: bool,
}

impl<'a> English<'a> {
    pub fn new(supply: &'a Supply) -> Self {
        Self { supply, writer: Writer::new(supply), nouns: Nouns::of(supply), is_in_test: false }
    }

    fn source(self) -> &'a Source {
        self.supply.source()
    }

    pub fn question(self, question: &Question) -> String {
        let (draw, until) = (self.nouns.draw, question.until.as_ref().map(|it| self.condition(it)));
        let times = question.most_draws.map(|it| Noun::new("time", "times").counted(it as u64));
        let extent = match (until, times, self.supply.is_bag()) {
            (Some(until), Some(times), _) => format!(" until {until}, but at most {times}"),
            (Some(until), None, true) => format!(" until {until}, or the bag is empty"),
            (Some(until), None, false) => format!(" until {until}"),
            (None, Some(times), _) if question.stop == Stop::Best => format!(" up to {times}"),
            (None, Some(_), _) if question.most_draws == Some(1) => " once".to_owned(),
            (None, Some(times), _) => format!(" {times}"),
            (None, None, true) => " until it is empty".to_owned(),
            (None, None, false) => " again and again".to_owned(),
        };
        let asked = match &question.find {
            Phrase::Number(number) => format!("{}, on average", self.number(number)),
            Phrase::Condition(condition) => {
                format!("the chance that, at the end, {}", self.condition(condition))
            }
        };
        let task = match (&question.given, question.stop) {
            (Some(given), _) => format!(
                "Count only the games where, at the end, {}. Find {asked}",
                self.condition(given)
            ),
            (None, Stop::Rule) => format!("Find {asked}"),
            (None, Stop::Best) => {
                format!("You may stop after any {draw}, so as to maximise {asked}")
            }
        };
        format!("{} {}{extent}. {task}.", capitalised(draw.one), self.supply())
    }

    fn supply(self) -> String {
        /// Of more symbols than this, `describe_source` gives only the number.
        const MOST_CHANCES: usize = 6;
        let list = |write: &dyn Fn(&str, String) -> String| {
            let each = runs(self.supply).into_iter();
            listed(
                &each
                    .map(|(names, count)| write(&names.replace("..", " to "), grouped(count)))
                    .collect::<Vec<_>>(),
            )
        };
        if deck::is_by_rank(self.supply) {
            return "from a deck of 52 cards, told apart by rank, putting nothing back,".to_owned();
        }
        if self.supply.is_bag() {
            let contents = list(&|names, count| match names {
                _ if names.contains(' ') => format!("{count} each of {names}"),
                _ if is_digits(names) => format!("{count} marked {names}"),
                _ => format!("{count} {names}"),
            });
            return format!("from a bag of {contents}, putting nothing back,");
        }
        let from = if self.nouns.draw.one == "pick" { "from " } else { "" };
        let described = match self.source().kind() {
            SourceKind::Custom if self.source().size() > MOST_CHANCES => {
                list(&|names, weight| format!("{names} with weight {weight}"))
            }
            _ => describe_source(self.source()),
        };
        // A count that follows must not run into a chance.
        let pause = if described.ends_with(|it: char| it.is_ascii_digit()) { "," } else { "" };
        format!("{from}{described}{pause}")
    }

    pub fn name(self, symbol: Symbol) -> String {
        let is_coin = *self.source().kind() == SourceKind::Coin;
        self.writer
            .plural(symbol)
            .filter(|_| is_coin)
            .unwrap_or(self.source().name(symbol))
            .to_owned()
    }

    pub fn plural(self, symbol: Symbol) -> String {
        self.writer.plural(symbol).map_or_else(
            || format!("{}s", self.source().name(symbol)).replace("Ss", "S"),
            str::to_owned,
        )
    }
}

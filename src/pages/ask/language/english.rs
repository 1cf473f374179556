//! A question read back in plain English, so that a misreading shows at once.

use super::write::{Precedence, Writer, parity_word};
use crate::chance::{Source, SourceKind, Symbol};
use crate::lang::ask::{
    Condition, Draw, Measure, Number, Operator, Phrase, Question, Relation, Stop, Supply, Template,
};
use crate::link::values::{either, grouped, is_digits};
use crate::pages::ask::bag::{deck, runs};
use crate::present::words::{Noun, Vocabulary, capitalised, describe_source, listed};

/// What the draws of a supply are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nouns {
    /// One draw, such as a flip or a roll. The singular is also the verb.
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

/// Puts phrases into words.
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
        let (draw, until) =
            (self.nouns.draw, question.until.as_ref().map(|until| self.condition(until)));
        let times = question.most_draws.map(|most| Noun::new("time", "times").counted(most as u64));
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
        let pause = if described.ends_with(|mark: char| mark.is_ascii_digit()) { "," } else { "" };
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

    pub fn condition(self, condition: &Condition) -> String {
        let part = |part: &Condition| match part {
            Condition::All(_) | Condition::Any(_) => format!("({})", self.condition(part)),
            _ => self.condition(part),
        };
        let joined =
            |parts: &[Condition], joint| parts.iter().map(part).collect::<Vec<_>>().join(joint);
        let side = |number: &Number| self.operand(number, Precedence::Loose);
        match condition {
            Condition::Compare(relation, sides) => {
                self.idiom(*relation, sides).unwrap_or_else(|| {
                    format!(
                        "{} is {}{}",
                        side(&sides[0]),
                        relation_words(*relation),
                        side(&sides[1])
                    )
                })
            }
            Condition::Parity(number, parity) => {
                format!("{} is {}", side(number), parity_word(*parity))
            }
            Condition::Between(number, ends) => {
                let [low, high] =
                    ends.each_ref().map(|end| self.number(&Number::Constant(end.clone())));
                format!("{} is from {low} to {high}", side(number))
            }
            Condition::Among(number, members) => {
                let members: Vec<String> = members.iter().map(side).collect();
                format!(
                    "{} is {}",
                    side(number),
                    either(&members.iter().map(String::as_str).collect::<Vec<_>>())
                )
            }
            Condition::Pattern(template) if self.is_in_test => {
                format!("{} has just come up", self.pattern(template))
            }
            Condition::Pattern(template) => format!("{} has come up", self.pattern(template)),
            Condition::Not(inner) => match &**inner {
                Condition::Pattern(template) if !self.is_in_test => {
                    format!("{} has not come up", self.pattern(template))
                }
                _ => format!("it is not so that ({})", self.condition(inner)),
            },
            Condition::All(parts) => joined(parts, " and "),
            Condition::Any(parts) => joined(parts, " or "),
        }
    }

    /// A comparison that has a way of its own to be said.
    fn idiom(self, relation: Relation, [left, right]: &[Number; 2]) -> Option<String> {
        let (Number::Measure(measure), Number::Constant(_)) = (left, right) else { return None };
        let (face, bound) =
            (self.nouns.face, format!("{}{}", relation_words(relation), self.number(right)));
        let is_all = *right == Number::whole(self.source().size());
        Some(match (measure, relation) {
            (Measure::Different, Relation::Equal | Relation::AtLeast) if is_all => {
                format!("every {face} has come up")
            }
            (Measure::Most, Relation::AtLeast | Relation::Greater) => {
                format!("some {face} has come up {bound} times")
            }
            (Measure::Fewest, Relation::AtLeast | Relation::Greater) => {
                format!("every {face} has come up {bound} times")
            }
            _ => return None,
        })
    }

    /// A pattern in words: `a 6`, `a run of 3 heads`, `1 then 2`, or `the pattern HTTHH`.
    pub fn pattern(self, template: &Template) -> String {
        let name = |symbol: &Option<Symbol>| {
            symbol.map_or_else(|| "anything".to_owned(), |symbol| self.name(symbol))
        };
        match template[..] {
            [Some(only)] if *self.source().kind() == SourceKind::Coin => {
                format!("a {}", self.name(only).trim_end_matches('s'))
            }
            [Some(only)] if self.supply.several_dice().is_some() => {
                format!("a roll of {}", self.name(only))
            }
            [Some(only)] if self.supply.numbers().is_some() => {
                let name = self.name(only);
                let is_vowel = name.starts_with('8') || ["11", "18"].contains(&&*name);
                format!("{} {name}", if is_vowel { "an" } else { "a" })
            }
            [Some(first), _, ..] if template.iter().all(|&symbol| symbol == Some(first)) => {
                format!("a run of {} {}", template.len(), self.plural(first))
            }
            _ if template.len() <= 4 => {
                template.iter().map(name).collect::<Vec<_>>().join(" then ")
            }
            _ => format!("the pattern {}", self.writer.pattern(template).trim_matches('"')),
        }
    }

    fn operand(self, number: &Number, needed: Precedence) -> String {
        let precedence = match number {
            // These end in a number of their own, which must not seem to go on.
            Number::Binary(Operator::Modulo | Operator::Min | Operator::Max, _)
            | Number::Abs(_) => Precedence::Loose,
            _ => Precedence::of_number(number),
        };
        precedence.bracket(self.number(number), needed)
    }

    pub fn number(self, number: &Number) -> String {
        let tight = |inner: &Number| self.operand(inner, Precedence::Tightest);
        match number {
            Number::Constant(_) => self.writer.number(number).replace('-', "−"),
            Number::Name(symbol) => self.name(*symbol),
            Number::Measure(measure) => self.measure(measure),
            Number::Negative(inner) => format!("minus {}", tight(inner)),
            Number::Abs(inner) => match &**inner {
                Number::Binary(Operator::Subtract, sides) => {
                    format!("the gap between {} and {}", tight(&sides[0]), tight(&sides[1]))
                }
                _ => format!("the size of {}", tight(inner)),
            },
            Number::If(condition, cases) => {
                let (then, otherwise) =
                    (self.operand(&cases[0], Precedence::Loose), self.number(&cases[1]));
                format!("{then} if {}, and otherwise {otherwise}", self.condition(condition))
            }
            Number::Binary(operator, sides) => {
                let (precedence, [left, right]) = (Precedence::of_number(number), &**sides);
                let word = match operator {
                    Operator::Min => {
                        return format!("the smaller of {} and {}", tight(left), tight(right));
                    }
                    Operator::Max => {
                        return format!("the larger of {} and {}", tight(left), tight(right));
                    }
                    Operator::Modulo => {
                        return format!(
                            "the remainder when {} is divided by {}",
                            tight(left),
                            tight(right)
                        );
                    }
                    Operator::Add => "plus",
                    Operator::Subtract => "minus",
                    Operator::Multiply => "times",
                    Operator::Divide => "divided by",
                };
                let left = if Precedence::of_number(left) == precedence
                    && !matches!(left, Number::Binary(Operator::Modulo, _))
                {
                    self.number(left)
                } else {
                    self.operand(left, precedence.tighter())
                };
                format!("{left} {word} {}", self.operand(right, precedence.tighter()))
            }
        }
    }

    pub fn measure(self, measure: &Measure) -> String {
        let Nouns { draw, face } = self.nouns;
        match measure {
            Measure::Flips => format!("the number of {}", draw.many),
            Measure::Draw(Draw::Last) if self.is_in_test => format!("the {draw}"),
            Measure::Draw(Draw::Last) => format!("the last {draw}"),
            Measure::Draw(Draw::Previous) => {
                format!("the {draw} before {}", if self.is_in_test { "it" } else { "the last" })
            }
            Measure::Draw(Draw::First) => format!("the first {draw}"),
            // Each throw of several dice has a total of its own.
            Measure::Total if face.one == "result" => "the running total".to_owned(),
            Measure::Total => "the total".to_owned(),
            Measure::Highest => format!("the highest {draw}"),
            Measure::Lowest => format!("the lowest {draw}"),
            Measure::Different => format!("the number of different {}", face.many),
            Measure::Most => format!("the count of the commonest {face}"),
            Measure::Fewest => format!("the count of the rarest {face}"),
            Measure::Count(test) => format!("the number of {}", self.passing(Some(test))),
            Measure::Run(test) => format!("the current run of {}", self.passing(test.as_deref())),
            Measure::Longest(test) => {
                format!("the longest run of {}", self.passing(test.as_deref()))
            }
        }
    }

    /// The draws that pass a test: `heads`, or `rolls (where the roll is odd)`.
    pub fn passing(self, test: Option<&Condition>) -> String {
        let draws = self.nouns.draw.many;
        match test {
            None => format!("equal {draws}"),
            Some(test) if let Some(symbol) = test.sole_symbol() => self.plural(symbol),
            Some(Condition::Pattern(template)) => {
                format!("{draws} that complete {}", self.pattern(template))
            }
            Some(Condition::Parity(number, parity))
                if **number == Measure::Draw(Draw::Last).into() =>
            {
                format!("{} {draws}", parity_word(*parity))
            }
            Some(test) => {
                format!("{draws} (where {})", Self { is_in_test: true, ..self }.condition(test))
            }
        }
    }
}

fn relation_words(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "",
        Relation::Unequal => "not ",
        Relation::Less => "less than ",
        Relation::AtMost => "at most ",
        Relation::Greater => "more than ",
        Relation::AtLeast => "at least ",
    }
}

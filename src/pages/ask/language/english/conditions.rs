use super::English;
use crate::chance::{SourceKind, Symbol};
use crate::games::ask::{Condition, Measure, Number, Relation, Template};
use crate::link::values::either;
use crate::pages::ask::language::write::{Grip, parity_word};

impl English<'_> {
    pub fn condition(self, condition: &Condition) -> String {
        let part = |part: &Condition| match part {
            Condition::All(_) | Condition::Any(_) => format!("({})", self.condition(part)),
            _ => self.condition(part),
        };
        let joined =
            |parts: &[Condition], joint| parts.iter().map(part).collect::<Vec<_>>().join(joint);
        let side = |number: &Number| self.operand(number, Grip::Loose);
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

    /// `a 6`, `a run of 3 heads`, `1 then 2`, or `the pattern HTTHH`.
    pub fn pattern(self, template: &Template) -> String {
        let name = |symbol: &Option<Symbol>| {
            symbol.map_or_else(|| "anything".to_owned(), |it| self.name(it))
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
            [Some(first), _, ..] if template.iter().all(|&it| it == Some(first)) => {
                format!("a run of {} {}", template.len(), self.plural(first))
            }
            _ if template.len() <= 4 => {
                template.iter().map(name).collect::<Vec<_>>().join(" then ")
            }
            _ => format!("the pattern {}", self.writer.pattern(template).trim_matches('"')),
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

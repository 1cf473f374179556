//! Reads a phrase by recursive descent.
//!
//! ```text
//! phrase     = [lead], expression
//! expression = conjunct, { "or", conjunct }
//! conjunct   = negation, { "and", negation }
//! negation   = "not", negation | saying | pattern | statement
//! statement  = sum, [ ["is"], predicate ]
//! predicate  = relation, sum | "odd" | "even" | "multiple of", constant
//!            | "in", "{", constant, { ",", constant }, "}"
//!            | ("in" | "between"), constant, (".." | "to" | "and"), constant
//! sum        = product, { ("+" | "-"), product }
//! product    = factor, { ("*" | "/" | "mod"), factor }
//! factor     = constant | measure | "-", factor | ["abs"], "(", expression, ")"
//!            | ("min" | "max"), "(", sum, ",", sum, { ",", sum }, ")"
//!            | "if", expression, "then", sum, "else", sum
//! measure    = "flips" | "last" | "previous" | "first" | "total" and its like | plural
//!            | "number of", thing | "count", test | ("run" | "longest"), [test]
//! test       = "(", expression, ")" | "of", thing
//! thing      = pattern | "odd" | "even"
//! pattern    = (symbol | "?"), { ["-"], (symbol | "?") }
//! ```
//!
//! A word in quotation marks stands for any of its spellings in the vocabulary, and a `saying` is a
//! condition in everyday words. Whether a part is a number or a condition is settled by where it
//! stands, since `6` can be either. Every `Range` here is of tokens, but for a `span`.

mod ambiguity;
mod errors;
mod expressions;
mod patterns;
mod sayings;

use std::mem;
use std::ops::Range;

use super::tokens::{Kind, Token, tokenise};
use super::vocabulary::{Lead, Word};
use super::{Context, DEEPEST, LONGEST_PHRASE, Nouns, Role, Writer};
use crate::chance::Source;
use crate::lang::ask::{Condition, Number, Operator, Phrase};
use crate::link::values::grouped;
use crate::link::{Diagnostic, Parsed, diagnose, quoted};

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
    context: Context<'a>,
    /// Opening words such as `the chance that`, which are taken out of the tokens.
    lead: Option<Token>,
    source: &'a Source,
    has_numbers: bool,
    /// Whether it is inside the brackets of `count`, `run` or `longest`.
    is_in_test: bool,
}

/// A part of the phrase.
struct Fragment {
    tokens: Range<usize>,
    /// `None` for mere symbols and dashes, which may be a pattern or a sum.
    phrase: Option<Phrase>,
}

/// The number or the condition that normalised text says.
pub fn parse(text: &str, context: Context) -> Parsed<Phrase> {
    let mut parser = Parser::new(text, context)?;
    let phrase = parser.phrase()?;
    parser.check_lead(&phrase)?;
    Ok(phrase)
}

fn is_extreme(kind: Kind) -> bool {
    matches!(kind, Kind::Word(Word::Operator(Operator::Min | Operator::Max)))
}

fn denied_if(is_denied: bool, condition: Condition) -> Condition {
    if is_denied { Condition::Not(Box::new(condition)) } else { condition }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, context: Context<'a>) -> Parsed<Self> {
        if let Some((excess, _)) = text.char_indices().nth(LONGEST_PHRASE) {
            let length = grouped(text.chars().count());
            let long = diagnose!(
                "That is {length} characters, and the limit is {LONGEST_PHRASE}. Shorten it."
            );
            return Err(long.at(excess..text.len()));
        }
        let (source, has_numbers) = (context.supply.source(), context.supply.numbers().is_some());
        let mut tokens = tokenise(text, source);
        let lead = matches!(tokens[0].kind, Kind::Word(Word::Lead(_))).then(|| tokens.remove(0));
        Ok(Self {
            text,
            tokens,
            context,
            lead,
            next: 0,
            depth: 0,
            source,
            has_numbers,
            is_in_test: false,
        })
    }

    /// `the chance that` must be of a condition, and `expected` of a number.
    fn check_lead(&self, phrase: &Phrase) -> Parsed<()> {
        let Some(Token { kind: Kind::Word(Word::Lead(lead)), span }) = &self.lead else {
            return Ok(());
        };
        let (shown, rest) = (quoted(&self.text[span.clone()]), self.text[span.end..].trim());
        let wrong = match (lead, self.context.role, phrase) {
            (Lead::Until, Role::Until, _)
            | (Lead::Chance, Role::Find, Phrase::Condition(_))
            | (Lead::Mean, Role::Find, Phrase::Number(_)) => return Ok(()),
            (Lead::Chance, Role::Find, _) => diagnose!(
                "{shown} needs a condition, and {} is a number. Compare it with something.",
                quoted(rest)
            )
            .offer("Find its mean instead", rest),
            (Lead::Mean, Role::Find, _) => {
                diagnose!("{shown} needs a number, and {} is true or false.", quoted(rest))
                    .offer("Find its chance instead", rest)
            }
            _ => diagnose!("{shown} belongs in another part of the question.")
                .offer(&format!("Leave out {shown}"), rest),
        };
        Err(wrong.at(span.clone()).into_final())
    }

    fn phrase(&mut self) -> Parsed<Phrase> {
        if self.context.role != Role::Find {
            let fragment = self.whole()?;
            return self.condition(fragment).map(Phrase::Condition);
        }
        let Fragment { tokens, phrase } = self.whole()?;
        let is_counted = self.tokens.iter().any(|token| matches!(token.kind, Kind::Plural(_)));
        let is_arithmetic = |token: &Token| {
            matches!(
                token.kind,
                Kind::Number
                    | Kind::End
                    | Kind::Word(
                        Word::Operator(_) | Word::Abs | Word::Open | Word::Close | Word::Comma
                    )
            )
        };
        match phrase {
            Some(Phrase::Number(_))
                if self.tokens.iter().all(is_arithmetic) && !self.has_bare_extreme() =>
            {
                Err(self.complain(
                    tokens,
                    "says nothing about the draws. Use a measure, such as flips.",
                ))
            }
            Some(phrase) => Ok(phrase),
            None if is_counted && let Ok(number) = self.sum_of(tokens.clone()) => {
                Ok(Phrase::Number(number))
            }
            None => self.pattern(tokens).map(Phrase::Condition),
        }
    }

    /// Whether `max` or `min` stands for the highest or lowest draw.
    fn has_bare_extreme(&self) -> bool {
        self.tokens
            .windows(2)
            .any(|pair| is_extreme(pair[0].kind) && pair[1].kind != Kind::Word(Word::Open))
    }

    fn whole(&mut self) -> Parsed<Fragment> {
        let fragment = self.expression()?;
        if self.kind() == Kind::End { Ok(fragment) } else { Err(self.left_over()) }
    }

    fn condition(&mut self, Fragment { tokens, phrase }: Fragment) -> Parsed<Condition> {
        match phrase {
            Some(Phrase::Condition(condition)) => Ok(condition),
            Some(Phrase::Number(_)) => Err(self.no_condition(tokens)),
            None => self.pattern(tokens),
        }
    }

    fn number(&mut self, Fragment { tokens, phrase }: Fragment) -> Parsed<Number> {
        match phrase {
            Some(Phrase::Number(number)) => Ok(number),
            Some(Phrase::Condition(_)) => Err(self.no_number(tokens)),
            None => self.sum_of(tokens),
        }
    }

    /// Reads these tokens again, as arithmetic.
    fn sum_of(&mut self, tokens: Range<usize>) -> Parsed<Number> {
        let resume = mem::replace(&mut self.next, tokens.start);
        let sum = self.sum_as_number()?;
        if self.next != tokens.end {
            return Err(self.left_over());
        }
        self.next = resume;
        Ok(sum)
    }

    /// What was read from the token `start` on.
    fn fragment(&self, start: usize, phrase: Phrase) -> Fragment {
        Fragment { tokens: start..self.next, phrase: Some(phrase) }
    }

    /// Reads something that lies within the token just read.
    fn nested<T>(&mut self, read: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            let deep = diagnose!("This is nested too deeply. The limit is {DEEPEST} levels.");
            return Err(self.blame(self.next - 1..self.next, deep));
        }
        self.depth += 1;
        let inner = read(self)?;
        self.depth -= 1;
        Ok(inner)
    }

    /// Reads the bracket that answers the one at `opener`.
    fn close(&mut self, opener: usize) -> Parsed<()> {
        let is_set = self.is_at(opener, Word::OpenSet);
        let (closer, mark) = if is_set { (Word::CloseSet, '}') } else { (Word::Close, ')') };
        match self.kind() {
            _ if self.eat(closer) => Ok(()),
            Kind::End => Err(self.unclosed(opener, mark)),
            _ => Err(self.left_over()),
        }
    }

    fn kind(&self) -> Kind {
        self.kind_at(self.next)
    }

    fn kind_at(&self, token: usize) -> Kind {
        self.tokens.get(token).map_or(Kind::End, |token| token.kind)
    }

    fn is_at(&self, token: usize, word: Word) -> bool {
        self.kind_at(token) == Kind::Word(word)
    }

    /// This token, or the next if this is a relation.
    fn past_relation(&self, token: usize) -> usize {
        if matches!(self.kind_at(token), Kind::Word(Word::Relation(_))) { token + 1 } else { token }
    }

    fn eat(&mut self, word: Word) -> bool {
        let is_next = self.is_at(self.next, word);
        if is_next {
            self.next += 1;
        }
        is_next
    }

    fn eat_with<T>(&mut self, pick: impl Fn(Word) -> Option<T>) -> Option<T> {
        let Kind::Word(word) = self.kind() else { return None };
        pick(word).inspect(|_| self.next += 1)
    }

    fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let start = self.tokens[tokens.start].span.start;
        start..self.tokens[..tokens.end].last().map_or(start, |last| last.span.end.max(start))
    }

    fn words(&self, tokens: Range<usize>) -> &'a str {
        &self.text[self.span(tokens)]
    }

    fn word(&self, token: usize) -> &'a str {
        self.words(token..token + 1)
    }

    fn quote(&self, tokens: Range<usize>) -> String {
        quoted(self.words(tokens))
    }

    /// The words that were skipped just before a token.
    fn filler_before(&self, token: usize) -> &'a str {
        let start = token.checked_sub(1).map_or(0, |before| self.tokens[before].span.end);
        self.text[start..self.tokens[token].span.start].trim_matches([' ', '.'])
    }

    fn nouns(&self) -> Nouns {
        Nouns::of(self.context.supply)
    }

    /// The short form of a condition.
    fn write(&self, condition: &Condition) -> String {
        Writer::new(self.context.supply).condition(condition)
    }

    /// Points a diagnostic to these tokens, whose place its fixes take.
    fn blame(&self, tokens: Range<usize>, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at_part_of(self.text, self.span(tokens))
    }

    /// Like [`Self::blame`], for tokens that read several ways, so that no other reader may pick one.
    fn ambiguous(&self, tokens: Range<usize>, diagnostic: Diagnostic) -> Diagnostic {
        self.blame(tokens, diagnostic).into_final()
    }

    /// Blames these tokens, in a message that quotes them and goes on with the `complaint`.
    fn complain(&self, tokens: Range<usize>, complaint: &str) -> Diagnostic {
        self.blame(tokens.clone(), diagnose!("{} {complaint}", self.quote(tokens)))
    }
}

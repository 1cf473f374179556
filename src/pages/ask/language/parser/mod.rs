//! Reads a phrase by recursive descent. Whether a part is a number or a condition is settled by
//! where it stands, since `6` can be either.

mod all;
mod carried;
mod conditions;
mod counted;
mod fixes;
mod lists;
mod numbers;
mod overlap;
mod patterns;
mod sayings;
mod shared;

use std::mem;
use std::ops::Range;

use super::tokens::{Kind, Token, tokenise};
use super::vocabulary::{Lead, Word};
use super::{Context, DEEPEST, LONGEST_PHRASE, Nouns, Role};
use crate::chance::Source;
use crate::games::ask::{Condition, Number, Phrase};
use crate::link::values::grouped;
use crate::link::{Diagnostic, diagnose, quoted};

type Parsed<T> = Result<T, Diagnostic>;

pub struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    depth: usize,
    context: Context<'a>,
    /// It is no longer among the tokens.
    lead: Option<Token>,
    source: &'a Source,
    has_numbers: bool,
    is_in_test: bool,
}

/// A part of the phrase.
struct Term {
    tokens: Range<usize>,
    /// `None` for mere symbols and dashes, which may be a pattern or a sum.
    phrase: Option<Phrase>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, context: Context<'a>) -> Parsed<Self> {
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

    pub fn read(mut self) -> Parsed<Phrase> {
        let phrase = self.phrase()?;
        self.check_lead(&phrase).map(|()| phrase)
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
            let term = self.whole()?;
            return self.condition(term).map(Phrase::Condition);
        }
        let Term { tokens, phrase } = self.whole()?;
        let has = |is: fn(Kind) -> bool| self.tokens.iter().any(|token| is(token.kind));
        let is_counted = has(|kind| matches!(kind, Kind::Plural(_)));
        let is_arithmetic = |kind| {
            matches!(
                kind,
                Kind::Number
                    | Kind::End
                    | Kind::Word(
                        Word::Operator(_) | Word::Abs | Word::Open | Word::Close | Word::Comma
                    )
            )
        };
        match phrase {
            Some(Phrase::Number(_)) if self.is_all(is_arithmetic) && !self.has_bare_extreme() => {
                Err(self.fault(tokens, |text| {
                    diagnose!("{text} says nothing about the draws. Use a measure, such as flips.")
                }))
            }
            Some(phrase) => Ok(phrase),
            None if is_counted && let Ok(number) = self.sum_of(tokens.clone()) => {
                Ok(Phrase::Number(number))
            }
            None => self.pattern(tokens).map(Phrase::Condition),
        }
    }

    fn is_all(&self, is: fn(Kind) -> bool) -> bool {
        self.tokens.iter().all(|token| is(token.kind))
    }

    /// Whether `max` or `min` stands for the highest or lowest draw.
    fn has_bare_extreme(&self) -> bool {
        self.tokens
            .windows(2)
            .any(|pair| numbers::is_extreme(pair[0].kind) && pair[1].kind != Kind::Word(Word::Open))
    }

    fn whole(&mut self) -> Parsed<Term> {
        let term = self.expression()?;
        if self.kind() == Kind::End { Ok(term) } else { Err(self.left_over()) }
    }

    fn condition(&mut self, Term { tokens, phrase }: Term) -> Parsed<Condition> {
        match phrase {
            Some(Phrase::Condition(condition)) => Ok(condition),
            Some(Phrase::Number(_)) => Err(self.no_condition(tokens)),
            None => self.pattern(tokens),
        }
    }

    fn number(&mut self, Term { tokens, phrase }: Term) -> Parsed<Number> {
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
    fn term(&self, start: usize, phrase: Phrase) -> Term {
        Term { tokens: start..self.next, phrase: Some(phrase) }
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
        let is_set = self.kind_at(opener) == Kind::Word(Word::OpenSet);
        let (closer, mark) = if is_set { (Word::CloseSet, '}') } else { (Word::Close, ')') };
        match self.kind() {
            _ if self.take(closer) => Ok(()),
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

    fn take(&mut self, word: Word) -> bool {
        self.take_with(|next| (next == word).then_some(())).is_some()
    }

    fn take_with<T>(&mut self, pick: impl Fn(Word) -> Option<T>) -> Option<T> {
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

    /// The words that were skipped just before a token.
    fn filler_before(&self, token: usize) -> &'a str {
        let start = token.checked_sub(1).map_or(0, |before| self.tokens[before].span.end);
        self.text[start..self.tokens[token].span.start].trim_matches([' ', '.'])
    }

    fn nouns(&self) -> Nouns {
        Nouns::of(self.context.supply)
    }

    /// The offers of `diagnostic` take the place of these tokens.
    fn blame(&self, tokens: Range<usize>, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.at_part_of(self.text, self.span(tokens))
    }

    /// `explain` is given the words at fault, in quotation marks.
    fn fault(&self, tokens: Range<usize>, explain: fn(&str) -> Diagnostic) -> Diagnostic {
        self.blame(tokens.clone(), explain(&quoted(self.words(tokens))))
    }
}

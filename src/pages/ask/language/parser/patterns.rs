//! Patterns, symbols, and the things that can be counted.

use std::mem;
use std::ops::Range;

use super::Parser;
use crate::chance::Symbol;
use crate::lang::ask::{Condition, Draw, Measure, Number, Operator, Template};
use crate::link::values::{QUOTES, grouped, is_digits, plainly, singulars};
use crate::link::{Parsed, diagnose, quoted};
use crate::pages::ask::language::tokens::{Kind, Token, double, named_symbol, spell_out};
use crate::pages::ask::language::vocabulary::Word;
use crate::pages::ask::language::write::looks_like_range;
use crate::pattern::Pattern;

const DASH: Kind = Kind::Word(Word::Operator(Operator::Subtract));

impl Parser<'_> {
    /// Where the symbols and dashes that start here end, if nothing more is said of them.
    pub(super) fn end_of_symbols(&self) -> Option<usize> {
        let is_symbols = |kind: Kind| kind.is_value() || kind == DASH;
        let end = (self.next..self.tokens.len()).find(|&at| !is_symbols(self.kind_at(at)))?;
        (end > self.next && self.kind_at(end).closes() && self.kind_at(end - 1) != DASH)
            .then_some(end)
    }

    /// These tokens, read as a pattern.
    pub(super) fn pattern(&self, tokens: Range<usize>) -> Parsed<Condition> {
        let words = self.words(tokens.clone()).replace(QUOTES, "");
        if let Some(total) = double(&words, self.source) {
            return Ok(Condition::Pattern(vec![Some(total)]));
        }
        let words = match self.tokens[tokens.clone()] {
            [Token { kind: Kind::Number, .. }] if words.contains([' ', '-']) => plainly(&words),
            [Token { kind: Kind::Number, .. }, Token { kind: Kind::Number, .. }]
                if words.contains(char::is_alphabetic) =>
            {
                return Err(self.count_or_pattern(tokens));
            }
            _ => words,
        };
        let has_negatives = self.source.name(Symbol::new(0)).starts_with('-');
        let (mut groups, mut sign) = (Vec::<Template>::new(), String::new());
        // Where dice can total less than zero, a dash that parts nothing is a minus.
        for piece in words.split_inclusive([' ', '-']) {
            let word = piece.trim_end_matches([' ', '-']);
            if word.is_empty() {
                if !groups.is_empty() {
                    sign.clear();
                }
                if groups.is_empty() || has_negatives {
                    sign += piece.trim();
                }
                continue;
            }
            let word = format!("{}{word}", mem::take(&mut sign));
            if self.context.is_of_faces && is_digits(&word) && self.source.find(&word).is_none() {
                let sum = diagnose!(
                    "{} is on no face. For the sum of the dice, say “total”.",
                    quoted(&word)
                );
                return Err(self.ambiguous(tokens, sum));
            }
            groups.push(self.symbols_in(&word).ok_or_else(|| self.unknown(tokens.clone(), &word))?);
        }
        let template = groups.concat();
        if groups.len() > 1 && groups.len() < template.len() {
            let parts: Vec<&str> =
                words.split([' ', '-']).filter(|part| !part.is_empty()).collect();
            let unclear = diagnose!("Is {} one pattern, or several?", quoted(&words));
            return Err(
                self.blame(tokens, unclear.suggest(&parts.concat()).suggest(&parts.join(" or ")))
            );
        }
        // Where patterns are written with dashes, only a test is likely to hold a range.
        if tokens.len() == 3
            && looks_like_range(self.words(tokens.clone()))
            && (self.is_in_test || !self.source.needs_separator())
        {
            return Err(self.range_or_pattern(tokens));
        }
        if !(1..=Pattern::LONGEST).contains(&template.len()) {
            let (length, limit) = (grouped(template.len()), Pattern::LONGEST);
            return Err(self.blame(
                tokens,
                diagnose!("A pattern has 1 to {limit} symbols, and this has {length}."),
            ));
        }
        Ok(Condition::Pattern(template))
    }

    fn symbols_in(&self, word: &str) -> Option<Template> {
        let named = || singulars(word).find_map(|stem| named_symbol(stem, self.source));
        spell_out(word, self.source).or_else(|| Some(vec![Some(named()?)]))
    }

    /// The one symbol that a token names, if it does.
    pub(super) fn symbol_at(&self, token: usize) -> Option<Symbol> {
        match self.pattern(token..token + 1) {
            Ok(Condition::Pattern(template)) if template.len() == 1 => template[0],
            _ => None,
        }
    }

    /// One symbol that is no number, to compare a draw with.
    pub(super) fn name(&mut self) -> Parsed<Number> {
        self.symbol().map(Number::Name)
    }

    pub(super) fn symbol(&mut self) -> Parsed<Symbol> {
        if matches!(self.kind(), Kind::Word(_) | Kind::End) {
            return Err(self.unexpected("a symbol"));
        }
        self.next += 1;
        let token = self.next - 1..self.next;
        match self.pattern(token.clone())? {
            Condition::Pattern(template) if let [Some(symbol)] = template[..] => Ok(symbol),
            _ => Err(self.complain(token, "is not one symbol, so no draw can be it.")),
        }
    }

    /// Passes over a word for the draws or for what they show, such as `cards` or `faces`.
    pub(super) fn eat_noun(&mut self) {
        if !self.eat(Word::Flips) {
            self.eat(Word::Noun);
        }
    }

    /// Something that can be counted: `heads`, `HT` or `even numbers`.
    pub(super) fn thing(&mut self) -> Parsed<Option<Condition>> {
        let thing = match self.kind() {
            Kind::Word(Word::Parity(parity) | Word::CountOf(parity)) if self.has_numbers => {
                Condition::Parity(Box::new(Measure::Draw(Draw::Last).into()), parity)
            }
            Kind::Word(_) | Kind::End => return Ok(None),
            _ => self.pattern(self.next..self.next + 1)?,
        };
        self.next += 1;
        // As in `red cards`.
        self.eat_noun();
        Ok(Some(thing))
    }
}

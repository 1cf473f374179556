//! The lines that describe the whole game: its players, settings and questions.

use num_traits::{One, Signed};

use super::Parser;
use crate::exact::{Fraction, Progression};
use crate::lang::fault::Span;
use crate::lang::rules::syntax::Command;
use crate::lang::rules::{Aim, Question, Setting};
use crate::link::values::either;
use crate::link::{Parsed, diagnose};

const MOST_PLAYERS: usize = 8;

impl Parser<'_> {
    pub(super) fn players(&mut self) -> Parsed<()> {
        let start = self.advance().span;
        if self.context.depth > 0 || self.has_used_players {
            let late =
                diagnose!("Name the players once, at the top, on a line that is not indented.");
            return Err(late.at(start.range()));
        }
        self.has_used_players = true;
        loop {
            let word = self.free_word()?;
            if self.seat_of(word.span).is_some() {
                let twin = diagnose!("Two players are called {}.", self.quote(word.span));
                return Err(twin.at(word.span.range()));
            }
            if self.rules.players.len() == MOST_PLAYERS {
                let many = diagnose!("A game may have up to {MOST_PLAYERS} players.");
                return Err(many.at(word.span.range()));
            }
            self.rules.players.push(self.source(word.span).to_owned());
            let has_comma = self.eat(",");
            if !self.eat("and") && !has_comma {
                return Ok(());
            }
        }
    }

    fn seat_of(&self, name: Span) -> Option<usize> {
        let name = self.source(name).to_lowercase();
        self.rules.players.iter().position(|player| player.to_lowercase() == name)
    }

    /// The seat of the player whose name is next.
    pub(super) fn player(&mut self) -> Parsed<usize> {
        let span = self.free_word()?.span;
        if let Some(seat) = self.seat_of(span) {
            return Ok(seat);
        }
        let players: Vec<&str> = self.rules.players.iter().map(String::as_str).collect();
        let advice = match players[..] {
            [] => "Name the players first, as in “players Ann, Bob”.".to_owned(),
            _ => format!("Write {}.", either(&players)),
        };
        let stranger = diagnose!("{} is not a player. {advice}", self.quote(span));
        let stranger = players.iter().fold(stranger, |stranger, player| stranger.suggest(player));
        Err(stranger.at_part_of(self.text, span.range()))
    }

    pub(super) fn question(&mut self, aim: Aim) -> Parsed<()> {
        let word = self.advance().span;
        if self.context.depth > 0 {
            let inside = diagnose!(
                "A question cannot stand inside a block. Put it last, not indented: it is read \
                 however the game ends."
            );
            return Err(inside.at(word.range()).into_final());
        }
        if aim != Aim::Find && self.rules.questions.iter().any(|other| other.aim != Aim::Find) {
            let second = diagnose!("Decisions can aim at only one question. Ask this with “find”.");
            return Err(second.suggest("find").at_part_of(self.text, word.range()));
        }
        let start = self.peek().span;
        let term = self.term()?;
        let source = self.source(self.since(start)).to_owned();
        self.rules.questions.push(Question { aim, source, span: self.since(word), term });
        Ok(())
    }

    pub(super) fn setting(&mut self) -> Parsed<Command> {
        let word = self.advance().span;
        let written = self.peek().span;
        let name = self.set_name()?;
        self.expect("=")?;
        let term = self.term()?;
        let spelling = self.rules.names[name.0].spelling.clone();
        let is_repeated = self.rules.settings.iter().any(|setting| setting.name == spelling);
        let value = match term.plain_number() {
            _ if self.context.depth > 0 => Err("it cannot stand inside a block"),
            _ if is_repeated => Err("this name is one already"),
            value => value.ok_or("it must be a plain number"),
        };
        let value = value.map_err(|reason| {
            diagnose!(
                "“let” makes a setting, which can be changed from outside the rules, and \
                 {reason}. To give a name a value, leave out “let”."
            )
            .offer("Leave out “let”", self.source(written))
            .at_part_of(self.text, word.to(written).range())
            .into_final()
        })?;
        let range = if self.is_at("from") { Some(self.progression(&value)?) } else { None };
        self.rules.settings.push(Setting { name: spelling, value, span: term.span, range });
        Ok(Command::Let(name, self.rules.settings.len() - 1))
    }

    fn progression(&mut self, value: &Fraction) -> Parsed<Progression> {
        let start = self.advance().span;
        let from = self.plain_number()?;
        self.expect("to")?;
        let to = self.plain_number()?;
        let step = if self.eat("by") { Some(self.plain_number()?) } else { None };
        let span = self.since(start);
        if step.is_none() && !(value.is_integer() && from.is_integer() && to.is_integer()) {
            return Err(diagnose!("Say how far apart the values are, as in “by 5%”.")
                .offer("Add “by 5%”", &format!("{} by 5%", self.source(span)))
                .at_part_of(self.text, span.range())
                .into_final());
        }
        let step = step.unwrap_or_else(Fraction::one);
        if from > to || !step.is_positive() {
            let backwards = diagnose!("A range goes from low to high, by a step of more than 0.");
            return Err(backwards.at(span.range()).into_final());
        }
        Ok(Progression { from, to, step })
    }

    fn plain_number(&mut self) -> Parsed<Fraction> {
        let term = self.term()?;
        term.plain_number().ok_or_else(|| {
            diagnose!("The range of a setting is made of plain numbers.").at(term.span.range())
        })
    }
}

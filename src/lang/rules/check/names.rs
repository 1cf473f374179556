//! That every name is known, has the right owner, and can have a value where it is read.

use super::{indent_at, nearest};
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::rules::Rules;
use crate::lang::rules::parser::FUNCTIONS;
use crate::lang::rules::syntax::{
    BUILT_IN, Command, Line, Name, Repetition, Shape, Term, Usage, Variable, lines_in,
};
use crate::link::values::{is_digits, number_word};
use crate::link::{Diagnostic, Parsed, diagnose};

pub fn check(rules: &Rules) -> Parsed<()> {
    let mut first_set = vec![None; rules.names.len()];
    for line in lines_in(&rules.body) {
        if let Some(name) = line.command.sets() {
            first_set[name.0].get_or_insert(line.span.start);
        }
    }
    let mut names = Names { rules, first_set, locals: Vec::new(), endings: Vec::new() };
    names.lines(&rules.body, Horizon::default())?;
    for question in &rules.questions {
        names.term(&question.term, Horizon { sure: u32::MAX, unsure: u32::MAX })?;
        names.check_endings(&question.term)?;
    }
    Ok(())
}

struct Names<'a> {
    rules: &'a Rules,
    /// For each name, where the first line that gives it a value starts.
    first_set: Vec<Option<u32>>,
    /// The variables of the comprehensions around a term.
    locals: Vec<Variable>,
    /// Each line that ends the game, and how far play may have come by then.
    endings: Vec<(Span, u32)>,
}

/// How far into the text play may have come, when it first reaches some place.
#[derive(Clone, Copy, Default)]
struct Horizon {
    /// For what is surely reached in the first round of any loops around it.
    sure: u32,
    /// For what may not be, and so may follow any line of those loops.
    unsure: u32,
}

impl Horizon {
    fn past(self, offset: u32) -> Self {
        Self { sure: self.sure.max(offset), unsure: self.unsure.max(offset) }
    }

    /// For something that may be skipped.
    fn perhaps(self) -> Self {
        self.past(self.unsure)
    }
}

impl Names<'_> {
    fn lines(&mut self, lines: &[Line], horizon: Horizon) -> Parsed<()> {
        lines.iter().try_for_each(|line| self.line(line, horizon.past(line.span.start)))
    }

    fn line(&mut self, line: &Line, horizon: Horizon) -> Parsed<()> {
        let Line { command, span } = line;
        let end_of = |body| lines_in(body).last().map_or(span.end, |last| last.span.end);
        let in_loop = |body| Horizon { sure: horizon.unsure, ..horizon.past(end_of(body)) };
        match command {
            Command::Repeat(Repetition::Until(condition), body) => {
                self.lines(body, in_loop(body))?;
                return self.term(condition, in_loop(body).perhaps());
            }
            Command::Choose(decision) => {
                self.check_owner(decision.variable, *span)?;
                self.term(&decision.options, horizon)?;
                return self.within(decision.variable, &decision.filter, horizon);
            }
            Command::Let(name, _) | Command::Repeat(Repetition::For(name, _), _) => {
                self.check_owner((*name).into(), *span)?;
            }
            Command::End(_) => self.endings.push((*span, horizon.sure)),
            _ => {}
        }
        match command.place() {
            Some(place) if command.sets().is_some() => {
                self.check_owner(place.variable, place.span)?;
            }
            Some(place) => self.check_changed(place.variable, place.span, horizon)?,
            None => {}
        }
        command.terms().into_iter().try_for_each(|term| self.term(term, horizon))?;
        match command {
            Command::If(_, then, otherwise) => {
                self.lines(then, horizon.perhaps())?;
                self.lines(otherwise, horizon.perhaps())
            }

            // `end turn` skips the rest of a round.
            Command::TakeTurns(body)
                if lines_in(body).any(|line| line.command == Command::EndTurn) =>
            {
                self.lines(body, in_loop(body).perhaps())
            }
            Command::Repeat(_, body) | Command::TakeTurns(body) => self.lines(body, in_loop(body)),
            _ => Ok(()),
        }
    }

    fn term(&mut self, term: &Term, horizon: Horizon) -> Parsed<()> {
        match &term.shape {
            Shape::Variable(variable) => self.check_read(*variable, term.span, horizon)?,
            Shape::Draw { urn, .. } => self.check_read(urn.variable, urn.span, horizon)?,
            Shape::Comprehension(each) => {
                self.term(&each.list, horizon)?;
                return self.within(
                    each.name.into(),
                    each.filter.iter().chain([&each.item]),
                    horizon,
                );
            }
            _ => {}
        }
        let sure = sure_parts(term).len();
        term.shape.parts().into_iter().enumerate().try_for_each(|(place, part)| {
            self.term(part, if place < sure { horizon } else { horizon.perhaps() })
        })
    }

    /// Terms that are worked out for each value of a variable of their own.
    fn within<'t>(
        &mut self,
        local: Variable,
        terms: impl IntoIterator<Item = &'t Term>,
        horizon: Horizon,
    ) -> Parsed<()> {
        self.locals.push(local);
        terms.into_iter().try_for_each(|term| self.term(term, horizon.perhaps()))?;
        self.locals.pop();
        Ok(())
    }

    fn usage(&self, name: Name) -> &Usage {
        &self.rules.names[name.0]
    }

    fn check_read(&self, variable: Variable, span: Span, horizon: Horizon) -> Parsed<()> {
        if self.locals.contains(&variable) {
            return Ok(());
        }
        self.check_owner(variable, span)?;
        match self.first_set[variable.name.0] {
            Some(first) if first < horizon.sure => Ok(()),
            Some(_) => Err(self.unset(variable.name, span)),
            None if self.usage(variable.name).built_in().is_some() => Ok(()),
            None => Err(self.unknown(variable.name, span)),
        }
    }

    /// For `+=` and the like, which need a value to change.
    fn check_changed(&self, variable: Variable, span: Span, horizon: Horizon) -> Parsed<()> {
        let usage = self.usage(variable.name);
        let is_side = matches!(usage.built_in(), Some(Datum::Text(_)));
        let is_new = self.first_set[variable.name.0].is_none() && usage.built_in().is_none();
        if variable.owner.is_none() && (is_side || is_new && self.nearest(usage).is_none()) {
            return Err(self.unset(variable.name, span));
        }
        self.check_read(variable, span, horizon)
    }

    fn check_owner(&self, variable: Variable, span: Span) -> Parsed<()> {
        let (rules, usage) = (self.rules, self.usage(variable.name));
        let (name, written) = (&usage.spelling, rules.source(span));
        if usage.is_personal == variable.owner.is_some() {
            return Ok(());
        }
        if usage.is_personal {
            let named = rules.players.iter().map(|player| format!("{player}'s"));
            let owners: Vec<String> = ["my".to_owned()].into_iter().chain(named).collect();
            let whose = diagnose!(
                "Each player has their own “{name}”, so say whose: “my {name}” in a turn, or \
                 “{} {name}”.",
                owners.get(1).map_or("Ann's", String::as_str)
            );
            return Err(rules.mend(
                whose,
                span,
                owners.iter().map(|owner| format!("{owner} {written}")),
            ));
        }
        let shared = diagnose!(
            "“{name}” is not something that each player has. Write “each has {name} = 0” near the \
             top, or leave out the owner if they share it."
        );
        let without_owner =
            written.split_once(char::is_whitespace).map(|(_, rest)| rest.to_owned());
        Err(rules.mend(shared, span, without_owner))
    }

    /// Refuses a question that surely reads a name, if the game can end before that has a value.
    fn check_endings(&self, term: &Term) -> Parsed<()> {
        if let Some(variable) = term.shape.variable()
            && let Some(first) = self.first_set[variable.name.0]
            && let Some((ending, _)) = self.endings.iter().find(|(_, horizon)| *horizon <= first)
        {
            let name = &self.usage(variable.name).spelling;
            let early = diagnose!(
                "The game can end here before “{name}” has a value, and a question reads it \
                 however the game ends. Give it one at the top."
            );
            return Err(self.offer_start(early, name).at(ending.range()));
        }
        sure_parts(term).into_iter().try_for_each(|part| self.check_endings(part))
    }

    fn unset(&self, name: Name, span: Span) -> Diagnostic {
        let usage = self.usage(name);
        let name = &usage.spelling;
        let unset = diagnose!("“{name}” has no value yet.");
        if usage.hides_a_built_in() {
            let hidden = diagnose!(
                "{unset} The rules set it, so everywhere it is their own name and not the built-in \
                 one."
            );
            return hidden.at(span.range());
        }
        self.offer_start(diagnose!("{unset} Give it one on an earlier line."), name)
            .at(span.range())
    }

    /// Offers a first line that gives a name an empty list, if it is added to, or else 0.
    fn offer_start(&self, mistake: Diagnostic, name: &str) -> Diagnostic {
        let Rules { text, body, .. } = self.rules;
        let Some(first) = body.first() else { return mistake };
        let is_added_to = |line: &Line| match &line.command {
            Command::Add(_, list) => self.usage(list.variable.name).spelling == name,
            _ => false,
        };
        let line = format!("{name} = {}", if lines_in(body).any(is_added_to) { "[]" } else { "0" });
        let (before, after) = text.split_at(first.span.range().start);
        let indent = indent_at(text, before.len());
        mistake.offer(&format!("Start with {line}"), &format!("{before}{line}\n{indent}{after}"))
    }

    fn unknown(&self, name: Name, span: Span) -> Diagnostic {
        let (rules, usage) = (self.rules, self.usage(name));
        let (written, word) = (&usage.spelling, usage.spelling.to_lowercase());
        let is_word = |other: &str| other.to_lowercase() == word;
        let terms = || rules.terms().flat_map(Term::walk);
        let is_local =
            |term: &Term| matches!(&term.shape, Shape::Comprehension(each) if each.name == name);
        let as_text = terms().find_map(|term| match &term.shape {
            Shape::Constant(text @ Datum::Text(letters)) if is_word(letters) => {
                Some(text.to_string())
            }
            _ => None,
        });
        let meant = (as_text.or_else(|| usual_meaning(&word)))
            .or_else(|| self.nearest(usage))
            .or_else(|| self.counted_dice(&word));
        let advice = if let Some((_, call)) = FUNCTIONS.iter().find(|(known, _)| is_word(known)) {
            format!("As a function it needs brackets: {call}.")
        } else if rules.players.iter().any(|player| is_word(player)) {
            format!("A player is no value: write “{written} wins” or “{written}'s score”.")
        } else if terms().any(is_local) {
            format!("It lasts only inside the brackets of its “[… for {written} …]”.")
        } else if let Some(meant) = &meant {
            format!("Did you mean {meant}?")
        } else {
            format!("Give it a value first, with “{written} = …”. For text, write \"{written}\".")
        };
        let unknown = diagnose!("Nothing is called “{written}”. {advice}");
        let mended = |meant: String| rules.source(span).replacen(written, &meant, 1);
        rules.mend(unknown, span, meant.map(mended))
    }

    /// `n d6` for `nd6`, where `n` is a name.
    fn counted_dice(&self, word: &str) -> Option<String> {
        let (count, sides) = word.rsplit_once('d').filter(|(_, sides)| is_digits(sides))?;
        let usage = self.rules.names.iter().find(|usage| usage.spelling.to_lowercase() == count)?;
        Some(format!("{} d{sides}", usage.spelling))
    }

    /// The name that this one could be a slip for.
    fn nearest(&self, usage: &Usage) -> Option<String> {
        let own = self.rules.names.iter().filter(|other| other.is_set || other.is_personal);
        let known = own.map(|other| other.spelling.as_str()).chain(BUILT_IN);
        nearest(&usage.spelling, known).map(str::to_owned)
    }
}

/// The parts that are worked out whenever the term is.
fn sure_parts(term: &Term) -> Vec<&Term> {
    let mut parts = term.shape.parts();
    match term.shape {
        Shape::And(_) | Shape::Or(_) | Shape::If(_) | Shape::Comprehension(_) => parts.truncate(1),
        Shape::Chain(..) => parts.truncate(2),
        _ => {}
    }
    parts
}

/// How to write what an everyday word stands for.
fn usual_meaning(word: &str) -> Option<String> {
    let meaning = match word {
        "h" | "head" => "heads",
        "t" | "tail" => "tails",
        "die" => "d6",
        "df" => "d{-1,0,1}",
        "deck" | "pack" => "cards",
        "yes" => "true",
        "no" => "false",
        "ace" => "1",
        "jack" => "11",
        "queen" => "12",
        "king" => "13",
        "clubs" | "diamonds" | "hearts" | "spades" => return Some(format!("\"{word}\"")),
        _ => return number_word(word).map(|number| number.to_string()),
    };
    Some(meaning.to_owned())
}

//! Dice, coins and draws, each with the count that goes with it.

use super::Parser;

use crate::chance::{Dice, Die, Modifier, Pool};
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::rules::syntax::{Faces, Handful, Shape, Term};
use crate::lang::rules::tokens::{Class, Token, tokens_of_line};
use crate::link::values::read_dice;
use crate::link::{Diagnostic, Parsed, diagnose};

impl Parser<'_> {
    pub(super) fn chance_or_atom(&mut self) -> Parsed<Term> {
        let start = self.peek().span;
        match self.peek().spelling.as_str() {
            "draw" => self.draw(),
            "coin" => self.coins(None, start),
            "flip" => {
                self.advance();
                let count = self.atom()?;
                self.coins(Some(count), start)
            }
            _ => {
                let is_listed = self.eat("roll");
                if self.is_at_a_die() {
                    return self.dice(None, is_listed, start);
                }
                let term = self.count()?;
                if self.is_at_a_die() {
                    return self.dice(Some(term), is_listed, start);
                }
                if is_listed {
                    Err(self.expected("a die, as in “roll 2 d6”,"))
                } else {
                    Ok(term)
                }
            }
        }
    }

    fn count(&mut self) -> Parsed<Term> {
        let atom = self.atom()?;
        self.indexed(atom)
    }

    pub(super) fn draw(&mut self) -> Parsed<Term> {
        let start = self.advance().span;
        let count = if self.is_at("from") { None } else { Some(Box::new(self.count()?)) };
        self.expect("from")?;
        let urn = self.place()?;
        self.finish(Shape::Draw { count, urn }, start)
    }

    fn coins(&mut self, count: Option<Term>, start: Span) -> Parsed<Term> {
        let has_bias = (self.eat("coin") || self.eat("coins")) && self.is_at("(");
        let bias = if has_bias { Some(Box::new(self.bracketed()?)) } else { None };
        self.finish(Shape::Coins { count: count.map(Box::new), bias }, start)
    }

    fn is_at_a_die(&self) -> bool {
        self.peek().class == Class::Die || self.is_at("d") && self.ahead(1).spelling == "("
    }

    fn dice(&mut self, count: Option<Term>, is_listed: bool, start: Span) -> Parsed<Term> {
        let token = self.advance();
        let die = token.spelling.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let digits = &token.spelling[..token.spelling.len() - die.len()];
        let count = match count {
            _ if digits.is_empty() => count,
            None => Some(Shape::Constant(self.number(digits, token.span)?).at(token.span)),
            Some(_) => {
                let twice = diagnose!(
                    "These dice have two counts. Write one, as in “6 d6” or “(n * 2) d6”."
                );
                return Err(twice.at(self.since(start).range()).into_final());
            }
        };
        if die == "d" {
            let faces = Faces::Numbered(self.bracketed()?);
            let explodes = self.is_touching() && self.eat("!");
            let handful = Handful { count, faces, explodes, modifiers: Vec::new(), is_listed };
            return self.finish(Shape::Dice(Box::new(handful)), start);
        }
        self.check_explosion(token)?;
        let (roll, explodes) = self.written_dice(token, digits, count.is_some())?;
        let Some(Pool { count: own, die: sides, modifiers }) = roll.lone_pool().cloned() else {
            if is_listed || count.is_some() {
                return Err(self.one_total(token, "takes no count and no “roll”"));
            }
            return self.finish(Shape::Group(roll), start);
        };
        if is_listed && matches!(modifiers.last(), Some(Modifier::Count(..))) {
            return Err(self.one_total(token, "takes no “roll”"));
        }
        let count = match count {
            count if !die.starts_with('{') => count,
            None => Some(Shape::Constant(Datum::whole(own.into())).at(token.span)),
            Some(_) => return Err(self.one_total(token, "takes no count")),
        };
        let faces = match sides {
            Die::Numbered(sides) => {
                Faces::Numbered(Shape::Constant(Datum::whole(sides.into())).at(token.span))
            }
            Die::Custom(_) => Faces::Custom(sides.faces().map(Datum::whole).collect()),
        };
        let handful = Handful { count, faces, explodes, modifiers, is_listed };
        self.finish(Shape::Dice(Box::new(handful)), start)
    }

    fn one_total(&self, token: &Token, so: &str) -> Diagnostic {
        diagnose!("{} comes to one number, so it {so}.", self.quote(token.span))
            .at(token.span.range())
    }

    /// The dice of a token that starts with these digits, and whether they are still to explode.
    fn written_dice(&self, token: &Token, digits: &str, is_counted: bool) -> Parsed<(Dice, bool)> {
        let (span, text) = (token.span.range(), token.spelling.as_str());
        let is_group = text.starts_with('{');
        let suffix = &text[text.rfind('}').unwrap_or(digits.len() + 1)..];
        if is_counted && digits.is_empty() && !is_group && suffix.contains(['k', 'd']) {
            let uncounted = diagnose!(
                "To keep some dice, write how many are thrown as part of them, as in 4d6kh3. For \
                 any other count, write sum(highest(roll n d6, 3))."
            );
            return Err(uncounted.at(span));
        }
        // The reader limits the total, which `roll 30d365` has no need of. So it gets one die, unless
        // the count matters to what follows.
        let is_plain = !suffix.contains(char::is_alphabetic);
        let (uncounted, read) = match text.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
            Some(inside) => ("", inside),
            None if is_plain => text.split_at(digits.len()),
            None => ("", text),
        };
        let mistake = match read_dice(read) {
            Ok(dice) => return Ok((dice, false)),
            Err(mistake) => mistake.within(|dice| as_one_word(&format!("{uncounted}{dice}"))),
        };
        let unexploded = without_explosion(read).filter(|_| !is_group);
        unexploded.map(|dice| (dice, true)).ok_or_else(|| mistake.at_part_of(self.text, span))
    }

    /// Refuses `d6!=6` and `d6!>=5`, where the comparison could be of the total or say what explodes.
    fn check_explosion(&self, die: &Token) -> Parsed<()> {
        let (written, sign, number) = (&die.spelling, self.peek(), self.ahead(1));
        let is_compared = self.is_touching() && sign.spelling.starts_with(['=', '<', '>']);
        if !is_compared || !["!", "!p", "x", "xo", "e"].iter().any(|end| written.ends_with(end)) {
            return Ok(());
        }
        let last = if number.class == Class::Number { number } else { sign };
        let (relation, rest) =
            (&sign.spelling, &self.text[sign.span.end as usize..last.span.end as usize]);
        let mut unclear = diagnose!(
            "A comparison that touches exploding dice reads two ways. Leave a space to compare their \
             total, or use braces to say which faces explode."
        );
        if let Some(plain) =
            written.strip_suffix('!').filter(|it| relation == "=" && !it.ends_with('!'))
        {
            unclear =
                unclear.offer(&format!("{plain} is not equal"), &format!("{plain} != {rest}"));
        }
        unclear = unclear.offer("Compare the total", &format!("{written} {relation} {rest}"));
        let whole = format!("{written}{relation}{rest}");
        if read_dice(&whole).is_ok() {
            unclear = unclear.offer("Explode on those faces", &format!("{{{whole}}}"));
        }
        Err(unclear.at_part_of(self.text, die.span.to(last.span).range()))
    }
}

/// Dice that the reader suggests, in braces if rules would take them apart.
fn as_one_word(dice: &str) -> String {
    let is_one_word = matches!(&tokens_of_line(dice)[..], [_]);
    if is_one_word { dice.to_owned() } else { format!("{{{dice}}}") }
}

/// `d5000!` or `99d99!kh3` without its `!`. The reader refuses what is too much work to count, but
/// rules can still play it.
fn without_explosion(text: &str) -> Option<Dice> {
    let (faces, keep) =
        text.split_once('!').filter(|(_, keep)| keep.is_empty() || keep.starts_with('k'))?;
    let dice = read_dice(&format!("{faces}{keep}")).ok()?;
    let pool = dice.lone_pool()?;
    let is_plain = if keep.is_empty() { pool.modifiers.is_empty() } else { pool.keep().is_some() };
    (is_plain && pool.die.faces().any(|face| face != pool.die.face(1))).then_some(dice)
}

//! Dice, coins and draws, each with the count that goes with it.

use super::Parser;

use crate::chance::{Die, Pool};
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::rules::syntax::{Faces, Handful, Shape, Term};
use crate::lang::rules::tokens::{Class, Token};
use crate::link::values::read_dice;
use crate::link::{Parsed, diagnose};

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
        let handful = if die == "d" {
            let faces = Faces::Numbered(self.bracketed()?);
            let explodes = self.is_touching() && self.eat("!");
            Handful { count, faces, explodes, keep: None, is_listed }
        } else {
            self.check_exclamation(token)?;
            let (pool, explodes) = self.pool(token, digits.len())?;
            let (keep, die) = (pool.keep(), pool.die);
            if explodes && die.faces().all(|face| face == die.face(1)) {
                let endless =
                    diagnose!("This die would explode for ever: its faces are all alike.");
                return Err(endless.at(token.span.range()));
            }
            let faces = match die {
                Die::Numbered(sides) => {
                    Faces::Numbered(Shape::Constant(Datum::whole(sides.into())).at(token.span))
                }
                Die::Custom(_) => Faces::Custom(die.faces().map(Datum::whole).collect()),
            };
            Handful { count, faces, explodes, keep, is_listed }
        };
        self.finish(Shape::Dice(Box::new(handful)), start)
    }

    /// The dice of a token that starts with so many digits, and whether they explode.
    fn pool(&self, token: &Token, digits: usize) -> Parsed<(Pool, bool)> {
        let span = token.span.range();
        let (faces, suffix) =
            token.spelling.split_at(token.spelling.rfind('}').unwrap_or(digits + 1));
        let (explodes, keeps) = (suffix.contains('!'), suffix.contains(['k', 'd']));
        if keeps && digits == 0 {
            let uncounted = diagnose!(
                "To keep some dice, write how many are thrown as part of them, as in 4d6kh3. For \
                 any other count, write sum(highest(roll n d6, 3))."
            );
            return Err(uncounted.at(span));
        }
        // The reader limits the total, which `roll 30d365` has no need of. Only keeping needs a count.
        let (count, faces) = faces.split_at(if keeps { 0 } else { digits });
        let dice =
            read_dice(&format!("{faces}{}", suffix.replace('!', ""))).map_err(|mistake| {
                let mistake = if explodes { mistake.without_fixes() } else { mistake };
                mistake.within(|die| format!("{count}{die}")).at_part_of(self.text, span.clone())
            })?;
        let Some(pool) =
            dice.lone_pool().filter(|pool| pool.modifiers.is_empty() || pool.keep().is_some())
        else {
            return Err(diagnose!("{} is not a die.", self.quote(token.span)).at(span));
        };
        // The reader takes `4d6dl1` for `4d6kh3` and `4d6kh4` for `4d6`, which extra dice set apart.
        if explodes && keeps && (pool.keep().is_none() || !suffix.contains('k')) {
            let unclear = diagnose!(
                "Of dice that explode, keep fewer than are first thrown, as in 4d6!kh3. For \
                 anything else, write sum(highest(roll 4d6!, 4))."
            );
            return Err(unclear.at(span));
        }
        Ok((pool.clone(), explodes))
    }

    /// Refuses `d6!=6` and `d6!>=5`, where the `!` could belong to either side.
    fn check_exclamation(&self, die: &Token) -> Parsed<()> {
        let sign = self.peek();
        let is_compared = self.is_touching() && sign.spelling.starts_with(['=', '<', '>']);
        let Some(plain) = die.spelling.strip_suffix('!').filter(|_| is_compared) else {
            return Ok(());
        };
        let mut unclear = diagnose!(
            "A “!” that touches both a die and a comparison reads two ways. Leave a space on one \
             side of it."
        );
        if sign.spelling == "=" {
            unclear = unclear.offer(&format!("{plain} is not equal"), &format!("{plain} != "));
        }
        Err(unclear
            .offer(&format!("{plain} explodes"), &format!("{plain}! {} ", sign.spelling))
            .at_part_of(self.text, die.span.to(sign.span).range()))
    }
}

//! Dice notation to dice.

use super::keeping::Wish;
use super::tokens::Cursor;
use super::unread::better_cause;
use super::{HIGHEST_TOTAL, MOST_FACES, check_dice_count};
use crate::chance::{Dice, Die, End, Keep, Part, Pool, Sign, Term};
use crate::link::values::{grouped, is_end_of_thousands};
use crate::link::{Diagnostic, diagnose, quoted, refuse};

const DEEPEST: usize = 10;

type Read<T> = Result<T, Diagnostic>;

pub fn parse(text: &str) -> Read<Dice> {
    let mut cursor = Cursor::new(text);
    let cause = match cursor.sum(0) {
        Ok(dice) if cursor.peek().is_empty() => return Ok(dice),
        Ok(_) => cursor.not_dice(),
        Err(cause) => cause,
    };
    Err(better_cause(text).unwrap_or(cause))
}

fn within_limits(dice: Dice) -> Read<Dice> {
    let ends = [dice.highest(), dice.lowest()];
    if let Some(total) = ends.into_iter().find(|total| total.abs() > HIGHEST_TOTAL) {
        let (total, limit) = (grouped(total), grouped(HIGHEST_TOTAL));
        refuse!("{} can total {total}, and the limit is {limit}.", quoted(&dice.to_string()));
    }
    Ok(dice)
}

impl Cursor<'_> {
    /// The last brackets may be left open, since a link sheds the punctuation at its end.
    fn sum(&mut self, depth: usize) -> Read<Dice> {
        let (beginning, mut dice, mut count) = (*self, Dice::default(), 0);
        // Whether each open bracket is subtracted.
        let mut brackets: Vec<bool> = Vec::new();
        loop {
            let mut is_minus = brackets.last().copied().unwrap_or(false);
            while let mark @ ("+" | "-" | "(") = self.peek() {
                self.eat(&[mark]);
                is_minus ^= mark == "-";
                brackets.extend((mark == "(").then_some(is_minus));
            }
            let sign = if is_minus { Sign::Minus } else { Sign::Plus };
            let term = self.term(depth)?;
            let is_pool = term.lone_pool().is_some();
            count += term.count() as u64;
            check_dice_count(count)?;
            dice.constant += sign.factor() * term.constant;
            dice.terms.extend(term.terms.into_iter().map(|term| Term { sign, ..term }));
            if is_pool {
                self.wish_of_last_pool(beginning, &mut dice)?;
            }
            while !brackets.is_empty() && self.eat(&[")"]) {
                brackets.pop();
            }
            self.late_wish(beginning, &mut dice)?;
            if !matches!(self.peek(), "+" | "-") {
                return within_limits(dice);
            }
        }
    }

    /// A number, a pool, or the highest or lowest of several rolls.
    fn term(&mut self, depth: usize) -> Read<Dice> {
        for (name, end) in [("max", End::Highest), ("min", End::Lowest)] {
            let start = *self;
            if self.eat(&[name]) {
                return self.extreme(start, end, depth + 1);
            }
        }
        let start = *self;
        let early_wish = if let Some(end) = self.advantage() {
            Some(Wish::Twice(end))
        } else if let Some(end) = self.end() {
            Some(Wish::Keep(end, self.number()?.unwrap_or(1)))
        } else {
            None
        };
        _ = early_wish.is_some() && self.eat(&["of", "on"]);
        let count = self.number()?;
        let die = match (self.die()?, count, early_wish) {
            (Some(die), ..) => die,
            (None, None, Some(Wish::Twice(_))) => Die::Numbered(20),
            (None, Some(number), None) => {
                return Ok(Dice { constant: number.into(), ..Dice::default() });
            }
            _ => return Err(self.not_dice()),
        };
        let mut pool = Pool { count: count.unwrap_or(1), die, keep: None };
        check_dice_count(pool.count.into())?;
        match (pool.count, early_wish) {
            (0, _) => {
                refuse!("{} rolls no dice. Ask for at least one, as in d6.", quoted(self.whole))
            }
            (1, Some(Wish::Keep(..))) => {
                refuse!("For the higher or lower of two rolls, write max(d6,d8) or min(d6,d8).");
            }
            (_, Some(wish)) => {
                let written = pool.to_string();
                wish.grant(&mut pool, &|words| {
                    self.replacing(start, &format!("{written}{words}"))
                })?;
            }
            (_, None) => {}
        }
        Ok(pool.into())
    }

    /// What follows a pool, in the sum that starts at `beginning`.
    fn wish_of_last_pool(&mut self, beginning: Self, dice: &mut Dice) -> Read<()> {
        let (start, mut ahead, unkept) = (*self, *self, dice.clone());
        // Advantage waits for the sum so far, since it may be meant for all of that.
        let Some(wish) = ahead.wish()?.filter(|wish| !matches!(wish, Wish::Twice(_))) else {
            return Ok(());
        };
        let [earlier @ .., Term { part: Part::Pool(pool), .. }] = &mut dice.terms[..] else {
            return Ok(());
        };
        *self = ahead;
        let granted = wish.grant(pool, &|words| self.replacing(start, words));
        // Written apart from its pool, or of no effect there, it may be about the earlier dice too.
        let is_loose = start.is_at_a_space() || pool.keep.is_none();
        let is_unkept = |term: &Term| matches!(term.part, Part::Pool(Pool { keep: None, .. }));
        let names_an_end = matches!(wish, Wish::Keep(..) | Wish::Drop(..));
        if !(is_loose && names_an_end && earlier.iter().any(is_unkept)) {
            return granted;
        }
        let unclear = self.kept_of_several(beginning, wish, &unkept);
        let (label, keep) = match (granted, pool.keep) {
            (Ok(()), Some(keep)) => (format!("Only the last dice: {pool}"), keep.to_string()),
            _ => (format!("Leave out {}", quoted(self.since(start))), String::new()),
        };
        Err(unclear.offer(&label, &self.replacing(start, &keep)))
    }

    /// `d20+5 with advantage`, where there is only one pool for the words to be about.
    fn late_wish(&mut self, beginning: Self, dice: &mut Dice) -> Read<()> {
        let start = *self;
        match (self.wish()?, &mut dice.terms[..]) {
            (None, _) => Ok(()),
            (Some(Wish::Unclear { .. } | Wish::Die(_)), _) => Err(start.not_dice()),
            (Some(wish), [Term { part: Part::Pool(pool), .. }]) => {
                wish.grant(pool, &|words| self.replacing(start, words))
            }
            (Some(wish), _) => Err(self.kept_of_several(beginning, wish, dice)),
        }
    }

    fn kept_of_several(self, beginning: Self, wish: Wish, dice: &Dice) -> Diagnostic {
        let unclear = diagnose!(
            "In {}, it is not clear which dice are kept. Write that beside them, as in 2d20kh1+d4.",
            quoted(self.whole)
        );
        let Some(one) = wish.over_all(dice).map(|one| one.to_string()) else { return unclear };
        unclear.offer(&format!("One die of them all: {one}"), &self.replacing(beginning, &one))
    }

    fn extreme(&mut self, start: Self, end: End, depth: usize) -> Read<Dice> {
        if depth > DEEPEST {
            refuse!("That has max or min more than {DEEPEST} deep, which is the limit.");
        }
        if !self.eat(&["("]) {
            return Err(self.not_dice());
        }
        let mut rolls = vec![self.sum(depth)?];
        while self.eat(&[",", ";"]) {
            rolls.push(self.sum(depth)?);
        }
        self.close(&[")"])?;
        let [only] = &rolls[..] else { return Ok(Part::Extreme(end, rolls).into()) };
        let alone = diagnose!("max and min compare two rolls or more, as in max(d6,d8).");
        let has_several =
            only.lone_pool().is_some_and(|pool| pool.count > 1 && pool.keep.is_none());
        let keep = if has_several { Keep { end, count: 1 }.to_string() } else { String::new() };
        Err(alone.suggest(&self.replacing(start, &format!("{only}{keep}"))))
    }

    fn die(&mut self) -> Read<Option<Die>> {
        if self.eat(&["df"]) {
            return Ok(Some(Die::Custom(vec![-1, 0, 1])));
        }
        let is_named = self.eat(&["d"]);
        if self.eat(&["{", "["]) {
            return self.faces().map(Some);
        }
        if !is_named {
            return Ok(None);
        }
        match if self.eat(&["%"]) { Some(100) } else { self.number()? } {
            Some(0) => refuse!("In {}, a die needs at least one side. Try d6.", quoted(self.whole)),
            Some(sides) => Ok(Some(Die::Numbered(sides))),
            None => Err(self.not_dice()),
        }
    }

    fn faces(&mut self) -> Read<Die> {
        let mut faces = Vec::new();
        let mut is_parted = true;
        while !matches!(self.peek(), "}" | "]" | "") || faces.is_empty() {
            let start = *self;
            // Without a comma, `1-6` is more likely a range than two faces.
            let sign = if is_parted && self.eat(&["-"]) { -1 } else { 1 };
            _ = is_parted && sign > 0 && self.eat(&["+"]);
            if !faces.is_empty() && is_end_of_thousands(self.peek()) {
                refuse!(
                    "In {}, commas part the faces. Write a face of 1000 without one.",
                    quoted(self.whole)
                );
            }
            let face = self.number()?.filter(|_| self.is_at_a_space() || self.ends_a_face());
            let face = face.ok_or_else(|| start.not_a_face(faces.len() + 1))?;
            if i64::from(face) > HIGHEST_TOTAL {
                refuse!(
                    "A face of {} is past the limit of {}.",
                    grouped(face),
                    grouped(HIGHEST_TOTAL)
                );
            }
            faces.push(sign * face.cast_signed());
            is_parted = self.eat(&[",", ";"]);
        }
        self.close(&["}", "]"])?;
        if faces.len() > MOST_FACES {
            refuse!("That die has {} faces, and the limit is {MOST_FACES}.", grouped(faces.len()));
        }
        Ok(Die::Custom(faces))
    }

    fn ends_a_face(self) -> bool {
        matches!(self.peek(), "," | ";" | "}" | "]" | "")
    }

    fn not_a_face(self, number: usize) -> Diagnostic {
        let mut end = self;
        while !end.ends_a_face() {
            end.skip();
        }
        let rule = "Faces are whole numbers with commas between, as in d{0,0,4,4}.";
        let typed = quoted(end.since(self));
        if end.since(self).is_empty() {
            return diagnose!("Face {number} is missing. {rule}");
        }
        end.eat(&[",", ";"]);
        diagnose!("Face {number} is {typed}. {rule}")
            .offer(&format!("Leave out face {number}"), &end.replacing(self, ""))
    }

    fn close(&mut self, closers: &[&str]) -> Read<()> {
        if self.eat(closers) || self.peek().is_empty() { Ok(()) } else { Err(self.not_dice()) }
    }

    fn not_dice(self) -> Diagnostic {
        diagnose!(
            "{} is not a sum of dice and whole numbers. Write one such as 2d6+1, 4d6kh3, \
             d{{0,0,4,4}} or max(d6,d8).",
            quoted(self.whole)
        )
    }
}

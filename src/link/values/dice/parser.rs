//! Dice notation to dice, by recursive descent.
//!
//! ```text
//! sum      = term, { ("+" | "-"), term }, with round brackets anywhere
//! term     = number | pool | ("max" | "min"), "(", sum, { ",", sum }, ")"
//! pool     = [ end, [number], "of" | advantage, "on" ], [number], die, [modifier]
//! die      = "d", (number | "%" | "f") | ["d"], "{", face, { ",", face }, "}"
//! modifier = ("k" | "kh" | "kl" | "dh" | "dl"), [number] | "-", end
//!          | ("keep" | "drop"), [number], end, [number] | ["with"], advantage
//! end      = "highest" | "lowest", or a word that means the same
//! ```

use super::{HIGHEST, HIGHEST_TOTAL, LOWEST, MOST_DICE, MOST_FACES, check_dice_count};
use crate::chance::{Dice, Die, End, Keep, Part, Pool, Sign, Term};
use crate::link::values::{grouped, is_digits, is_end_of_thousands};
use crate::link::{Diagnostic, Lexer, Parsed, diagnose, quoted, refuse};

const DEEPEST: usize = 10;

pub fn parse(text: &str) -> Parsed<Dice> {
    let mut lexer = Lexer::new(text);
    let dice = read_sum(&mut lexer, 0)?;
    if lexer.is_done() { Ok(dice) } else { Err(not_dice(text)) }
}

fn within_limits(dice: Dice) -> Parsed<Dice> {
    let ends = [dice.highest(), dice.lowest()];
    if let Some(total) = ends.into_iter().find(|total| total.abs() > HIGHEST_TOTAL) {
        let (total, limit) = (grouped(total), grouped(HIGHEST_TOTAL));
        refuse!("{} can total {total}, and the limit is {limit}.", quoted(&dice.to_string()));
    }
    Ok(dice)
}

/// A sum. Its last brackets may be left open, since a link sheds the punctuation at its end.
fn read_sum(lexer: &mut Lexer, depth: usize) -> Parsed<Dice> {
    let (beginning, mut dice, mut count) = (*lexer, Dice::default(), 0);
    // Whether each open bracket is subtracted.
    let mut brackets: Vec<bool> = Vec::new();
    loop {
        let mut is_minus = brackets.last().copied().unwrap_or(false);
        while let mark @ ("+" | "-" | "(") = lexer.peek() {
            lexer.advance();
            is_minus ^= mark == "-";
            if mark == "(" {
                brackets.push(is_minus);
            }
        }
        let sign = if is_minus { Sign::Minus } else { Sign::Plus };
        let term = read_term(lexer, depth)?;
        let is_pool = term.lone_pool().is_some();
        count += term.count() as u64;
        check_dice_count(count)?;
        dice.constant += sign.factor() * term.constant;
        dice.terms.extend(term.terms.into_iter().map(|term| Term { sign, ..term }));
        if is_pool {
            read_pool_modifier(lexer, beginning, &mut dice)?;
        }
        while !brackets.is_empty() && lexer.eat(&[")"]) {
            brackets.pop();
        }
        read_late_modifier(lexer, beginning, &mut dice)?;
        if !matches!(lexer.peek(), "+" | "-") {
            return within_limits(dice);
        }
    }
}

/// A number, a pool, or the highest or lowest of several rolls.
fn read_term(lexer: &mut Lexer, depth: usize) -> Parsed<Dice> {
    for (name, end) in [("max", End::Highest), ("min", End::Lowest)] {
        let start = *lexer;
        if lexer.eat(&[name]) {
            return read_extreme(lexer, start, end, depth + 1);
        }
    }
    let start = *lexer;
    let early_modifier = if let Some(end) = read_advantage(lexer) {
        Some(Modifier::Twice(end))
    } else if let Some(end) = read_end(lexer) {
        Some(Modifier::Keep(end, read_number(lexer)?.unwrap_or(1)))
    } else {
        None
    };
    if early_modifier.is_some() {
        lexer.eat(&["of", "on"]);
    }
    let count = read_number(lexer)?;
    let die = match (read_die(lexer)?, count, early_modifier) {
        (Some(die), ..) => die,
        (None, None, Some(Modifier::Twice(_))) => Die::Numbered(20),
        (None, Some(number), None) => {
            return Ok(Dice { constant: number.into(), ..Dice::default() });
        }
        _ => return Err(not_dice(lexer.text)),
    };
    let mut pool = Pool { count: count.unwrap_or(1), die, keep: None };
    check_dice_count(pool.count.into())?;
    match (pool.count, early_modifier) {
        (0, _) => {
            refuse!("{} rolls no dice. Ask for at least one, as in d6.", quoted(lexer.text))
        }
        (1, Some(Modifier::Keep(..))) => {
            refuse!("For the higher or lower of two rolls, write max(d6,d8) or min(d6,d8).");
        }
        (_, Some(modifier)) => {
            let written = pool.to_string();
            modifier
                .apply(&mut pool, &|words| lexer.replacing(start, &format!("{written}{words}")))?;
        }
        (_, None) => {}
    }
    Ok(pool.into())
}

/// What follows a pool, in the sum that starts at `beginning`.
fn read_pool_modifier(lexer: &mut Lexer, beginning: Lexer, dice: &mut Dice) -> Parsed<()> {
    let (start, mut ahead, unkept) = (*lexer, *lexer, dice.clone());
    // Advantage waits for the sum so far, since it may be meant for all of that.
    let Some(modifier) =
        read_modifier(&mut ahead)?.filter(|modifier| !matches!(modifier, Modifier::Twice(_)))
    else {
        return Ok(());
    };
    let [earlier @ .., Term { part: Part::Pool(pool), .. }] = &mut dice.terms[..] else {
        return Ok(());
    };
    *lexer = ahead;
    let applied = modifier.apply(pool, &|words| lexer.replacing(start, words));
    // Written apart from its pool, or of no effect there, it may be about the earlier dice too.
    let is_loose = start.is_at_a_space() || pool.keep.is_none();
    let is_unkept = |term: &Term| matches!(term.part, Part::Pool(Pool { keep: None, .. }));
    let names_an_end = matches!(modifier, Modifier::Keep(..) | Modifier::Drop(..));
    if !(is_loose && names_an_end && earlier.iter().any(is_unkept)) {
        return applied;
    }
    let unclear = kept_of_several(*lexer, beginning, modifier, &unkept);
    let (label, keep) = match (applied, pool.keep) {
        (Ok(()), Some(keep)) => (format!("Only the last dice: {pool}"), keep.to_string()),
        _ => (format!("Leave out {}", quoted(lexer.since(start))), String::new()),
    };
    Err(unclear.offer(&label, &lexer.replacing(start, &keep)))
}

/// `d20+5 with advantage`, where there is only one pool for the words to be about.
fn read_late_modifier(lexer: &mut Lexer, beginning: Lexer, dice: &mut Dice) -> Parsed<()> {
    let start = *lexer;
    match (read_modifier(lexer)?, &mut dice.terms[..]) {
        (None, _) => Ok(()),
        (Some(Modifier::Unclear { .. } | Modifier::Die(_)), _) => Err(not_dice(lexer.text)),
        (Some(modifier), [Term { part: Part::Pool(pool), .. }]) => {
            modifier.apply(pool, &|words| lexer.replacing(start, words))
        }
        (Some(modifier), _) => Err(kept_of_several(*lexer, beginning, modifier, dice)),
    }
}

fn kept_of_several(lexer: Lexer, beginning: Lexer, modifier: Modifier, dice: &Dice) -> Diagnostic {
    let unclear = diagnose!(
        "In {}, it is not clear which dice are kept. Write that beside them, as in 2d20kh1+d4.",
        quoted(lexer.text)
    );
    let Some(one) = modifier.over_all(dice).map(|one| one.to_string()) else { return unclear };
    unclear.offer(&format!("One die of them all: {one}"), &lexer.replacing(beginning, &one))
}

fn read_extreme(lexer: &mut Lexer, start: Lexer, end: End, depth: usize) -> Parsed<Dice> {
    if depth > DEEPEST {
        refuse!("That has max or min more than {DEEPEST} deep, which is the limit.");
    }
    if !lexer.eat(&["("]) {
        return Err(not_dice(lexer.text));
    }
    let mut rolls = vec![read_sum(lexer, depth)?];
    while lexer.eat(&[",", ";"]) {
        rolls.push(read_sum(lexer, depth)?);
    }
    close(lexer, &[")"])?;
    let [only] = &rolls[..] else { return Ok(Part::Extreme(end, rolls).into()) };
    let alone = diagnose!("max and min compare two rolls or more, as in max(d6,d8).");
    let has_several = only.lone_pool().is_some_and(|pool| pool.count > 1 && pool.keep.is_none());
    let keep = if has_several { Keep { end, count: 1 }.to_string() } else { String::new() };
    Err(alone.suggest(&lexer.replacing(start, &format!("{only}{keep}"))))
}

fn read_die(lexer: &mut Lexer) -> Parsed<Option<Die>> {
    if lexer.eat(&["df"]) {
        return Ok(Some(Die::Custom(vec![-1, 0, 1])));
    }
    let is_named = lexer.eat(&["d"]);
    if lexer.eat(&["{", "["]) {
        return read_faces(lexer).map(Some);
    }
    if !is_named {
        return Ok(None);
    }
    match if lexer.eat(&["%"]) { Some(100) } else { read_number(lexer)? } {
        Some(0) => refuse!("In {}, a die needs at least one side. Try d6.", quoted(lexer.text)),
        Some(sides) => Ok(Some(Die::Numbered(sides))),
        None => Err(not_dice(lexer.text)),
    }
}

fn read_faces(lexer: &mut Lexer) -> Parsed<Die> {
    let mut faces = Vec::new();
    let mut is_parted = true;
    while !matches!(lexer.peek(), "}" | "]" | "") || faces.is_empty() {
        let start = *lexer;
        // Without a comma, `1-6` is more likely a range than two faces.
        let sign = if is_parted && lexer.eat(&["-"]) { -1 } else { 1 };
        if is_parted && sign > 0 {
            lexer.eat(&["+"]);
        }
        if !faces.is_empty() && is_end_of_thousands(lexer.peek()) {
            refuse!(
                "In {}, commas part the faces. Write a face of 1000 without one.",
                quoted(lexer.text)
            );
        }
        let face = read_number(lexer)?.filter(|_| lexer.is_at_a_space() || ends_a_face(*lexer));
        let face = face.ok_or_else(|| not_a_face(start, faces.len() + 1))?;
        if i64::from(face) > HIGHEST_TOTAL {
            refuse!("A face of {} is past the limit of {}.", grouped(face), grouped(HIGHEST_TOTAL));
        }
        faces.push(sign * face.cast_signed());
        is_parted = lexer.eat(&[",", ";"]);
    }
    close(lexer, &["}", "]"])?;
    if faces.len() > MOST_FACES {
        refuse!("That die has {} faces, and the limit is {MOST_FACES}.", grouped(faces.len()));
    }
    Ok(Die::Custom(faces))
}

fn ends_a_face(lexer: Lexer) -> bool {
    matches!(lexer.peek(), "," | ";" | "}" | "]" | "")
}

fn not_a_face(lexer: Lexer, number: usize) -> Diagnostic {
    let mut end = lexer;
    while !ends_a_face(end) {
        end.advance();
    }
    let rule = "Faces are whole numbers with commas between, as in d{0,0,4,4}.";
    let typed = quoted(end.since(lexer));
    if end.since(lexer).is_empty() {
        return diagnose!("Face {number} is missing. {rule}");
    }
    end.eat(&[",", ";"]);
    diagnose!("Face {number} is {typed}. {rule}")
        .offer(&format!("Leave out face {number}"), &end.replacing(lexer, ""))
}

fn close(lexer: &mut Lexer, closers: &[&str]) -> Parsed<()> {
    if lexer.eat(closers) || lexer.is_done() { Ok(()) } else { Err(not_dice(lexer.text)) }
}

fn not_dice(text: &str) -> Diagnostic {
    diagnose!(
        "{} is not a sum of dice and whole numbers. Write one such as 2d6+1, 4d6kh3, \
         d{{0,0,4,4}} or max(d6,d8).",
        quoted(text)
    )
}

/// A whole number, if one is next.
pub fn read_number(lexer: &mut Lexer) -> Parsed<Option<u32>> {
    if !is_digits(lexer.peek()) {
        return Ok(None);
    }
    let digits = lexer.advance();
    let Ok(number) = digits.parse() else {
        let (dice, total) = (grouped(MOST_DICE), grouped(HIGHEST_TOTAL));
        refuse!("{} is past the limits of {dice} dice and totals to {total}.", quoted(digits));
    };
    Ok(Some(number))
}

/// What may follow a pool to say which of its dice count: `kh3`, `drop lowest`, `with advantage`.
#[derive(Clone, Copy)]
enum Modifier {
    Keep(End, u32),
    Drop(End, u32),
    /// Roll twice and keep one: advantage or disadvantage.
    Twice(End),
    /// So many are kept, or dropped, from an end that was not named.
    Unclear {
        keeps: bool,
        count: u32,
    },
    /// `d1` after a pool, which drops a die in some games and adds one in others.
    Die(u32),
}

/// The short modifiers, each with whether it keeps dice or drops them, and from which end.
const SHORT_FORMS: [(&str, bool, End); 5] = [
    ("kh", true, End::Highest),
    ("k", true, End::Highest),
    ("kl", true, End::Lowest),
    ("dh", false, End::Highest),
    ("dl", false, End::Lowest),
];

fn read_end(lexer: &mut Lexer) -> Option<End> {
    if lexer.eat(&HIGHEST) {
        return Some(End::Highest);
    }
    lexer.eat(&LOWEST).then_some(End::Lowest)
}

fn read_advantage(lexer: &mut Lexer) -> Option<End> {
    if lexer.eat(&["advantage", "adv"]) {
        return Some(End::Highest);
    }
    lexer.eat(&["disadvantage", "disadv", "dis"]).then_some(End::Lowest)
}

/// A modifier, if one is next. The lexer moves only if there is.
fn read_modifier(lexer: &mut Lexer) -> Parsed<Option<Modifier>> {
    let mut ahead = *lexer;
    let modifier = any_modifier(&mut ahead)?;
    if modifier.is_some() {
        *lexer = ahead;
    }
    Ok(modifier)
}

fn any_modifier(lexer: &mut Lexer) -> Parsed<Option<Modifier>> {
    let modifier = |keeps, end, count| {
        if keeps { Modifier::Keep(end, count) } else { Modifier::Drop(end, count) }
    };
    if let Some(&(_, keeps, end)) = SHORT_FORMS.iter().find(|(form, ..)| lexer.eat(&[form])) {
        return Ok(Some(modifier(keeps, end, read_number(lexer)?.unwrap_or(1))));
    }
    if lexer.eat(&["d"]) {
        return Ok(read_number(lexer)?.map(Modifier::Die));
    }
    if lexer.eat(&["-"]) {
        return Ok(read_end(lexer).map(|end| Modifier::Drop(end, 1)));
    }
    let keeps = lexer.eat(&["keep", "take"]);
    if keeps || lexer.eat(&["drop"]) {
        let (before, end) = (read_number(lexer)?, read_end(lexer));
        let count =
            before.map_or_else(|| read_number(lexer), |count| Ok(Some(count)))?.unwrap_or(1);
        return Ok(Some(
            end.map_or(Modifier::Unclear { keeps, count }, |end| modifier(keeps, end, count)),
        ));
    }
    let is_bracketed = lexer.eat(&["("]);
    lexer.eat(&["with", "at"]);
    let twice = read_advantage(lexer).map(Modifier::Twice);
    if is_bracketed {
        lexer.eat(&[")"]);
    }
    Ok(twice)
}

impl Modifier {
    /// The sum with this modifier taken to be about all of its dice, if that leaves just one of them.
    fn over_all(self, dice: &Dice) -> Option<Dice> {
        let end = match self {
            Self::Keep(end, 1) => end,
            Self::Drop(end, dropped) if dropped as usize + 1 == dice.count() => end.opposite(),
            _ => return None,
        };
        let mut rolls = Vec::new();
        for term in &dice.terms {
            let (Sign::Plus, Part::Pool(pool @ Pool { keep: None, .. })) = (term.sign, &term.part)
            else {
                return None;
            };
            let keep = (pool.count > 1).then_some(Keep { end, count: 1 });
            rolls.push(Pool { keep, ..pool.clone() }.into());
        }
        Some(Dice { constant: dice.constant, ..Part::Extreme(end, rolls).into() })
    }

    /// `rewrite` gives the whole text with other words in place of this modifier.
    fn apply(self, pool: &mut Pool, rewrite: &dyn Fn(&str) -> String) -> Parsed<()> {
        let (count, shown) = (pool.count, quoted(&pool.to_string()));
        if pool.keep.is_some() {
            refuse!(
                "{shown} already says which dice count, so say it once. Keeping dice from the middle is not read yet."
            );
        }
        let (end, kept) = match self {
            Self::Keep(end, 1) if count == 1 => {
                let two = Pool { count: 2, keep: Some(Keep { end, count: 1 }), ..pool.clone() };
                let (one, two, without) = (pool.to_string(), two.to_string(), rewrite(""));
                let mut lone = diagnose!("{shown} is one die, so there is none to choose from.");
                if without.matches(&one).count() == 1 {
                    let twice = without.replace(&format!("1{one}"), &one).replace(&one, &two);
                    lone = lone.offer(&format!("Roll it twice: {two}"), &twice);
                }
                return Err(lone.offer(&format!("Roll it once: {one}"), &without));
            }
            Self::Keep(end, kept) => (end, kept),
            Self::Drop(end, dropped) => (end.opposite(), count.saturating_sub(dropped)),
            // “2d20 with advantage” only says the same thing twice.
            Self::Twice(end) if count == 1 || (count, &pool.die) == (2, &Die::Numbered(20)) => {
                pool.count = 2;
                (end, 1)
            }
            Self::Twice(end) => return Err(twice_many(pool, end, rewrite)),
            Self::Unclear { keeps, count: some } => {
                let kept = if keeps { some } else { count.saturating_sub(some) };
                let verb = if keeps { "kept" } else { "dropped" };
                let unclear =
                    diagnose!("Which dice of {shown} are {verb}, the highest or the lowest?");
                return Err(with_either_end(unclear, pool, kept, rewrite));
            }
            Self::Die(sides) => {
                let unclear = diagnose!("After {shown}, “d{sides}” reads several ways.");
                let added = format!("+d{sides}");
                return Err(with_either_end(unclear, pool, count.saturating_sub(sides), rewrite)
                    .offer(&format!("Add a die: {pool}{added}"), &rewrite(&added)));
            }
        };
        if kept == 0 {
            refuse!("That leaves none of {shown}. Keep at least one die.");
        }
        if kept > pool.count {
            refuse!("{shown} has too few dice to keep {kept}.");
        }
        pool.keep = (kept < pool.count).then_some(Keep { end, count: kept });
        Ok(())
    }
}

fn with_either_end(
    mut unclear: Diagnostic,
    pool: &Pool,
    count: u32,
    rewrite: &dyn Fn(&str) -> String,
) -> Diagnostic {
    for (end, name) in [(End::Highest, "highest"), (End::Lowest, "lowest")] {
        let keep = Keep { end, count }.to_string();
        unclear = unclear.offer(&format!("Keep the {name} {count}: {pool}{keep}"), &rewrite(&keep));
    }
    unclear
}

fn twice_many(pool: &Pool, end: End, rewrite: &dyn Fn(&str) -> String) -> Diagnostic {
    let written = pool.to_string();
    let name = if end == End::Highest { "max" } else { "min" };
    let extra =
        Pool { count: pool.count + 1, keep: Some(Keep { end, count: pool.count }), ..pool.clone() };
    let with = |reading: &str| rewrite("").replacen(&written, reading, 1);
    let (twice, extra) = (format!("{name}({written},{written})"), extra.to_string());
    diagnose!("With several dice, advantage and disadvantage read two ways.")
        .offer(&format!("Roll twice: {twice}"), &with(&twice))
        .offer(&format!("An extra die: {extra}"), &with(&extra))
}

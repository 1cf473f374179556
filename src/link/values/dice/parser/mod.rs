//! Dice notation to dice, by recursive descent.
//!
//! ```text
//! sum      = product, { ("+" | "-"), product }
//! product  = factor, { ("*" | "x"), factor }
//! factor   = number | pool | "(", sum, ")" | ("max" | "min"), "(", rolls, ")" | "{", rolls, "}", { keeping }
//!          | ("floor" | "ceil"), "(", product, "/", number, ")" | "count", faces, "in", pool
//! rolls    = sum, { ",", sum }
//! pool     = [ (end | "middle"), [number], "of" | number, "@" | advantage, "on" ],
//!            [ number | "(", sum, ")" ], die, { modifier | keeping }
//! die      = ("d" | "w"), (number | "%" | "f") | ["d"], faces | "coins"
//! faces    = "{", { face, ["..", face], [":", number] }, "}"
//! modifier = ("!" | "!!" | "!p" | "x" | "xo" | "e"), [test] | ("ro" | "rr"), test
//!          | ("min" | "max"), face | ["cs"], test, ["f", test]
//! test     = ["=" | "<=" | ">="], face
//! keeping  = ("k" | "kh" | "kl" | "dh" | "dl"), [number] | "-", end
//!          | ("keep" | "drop"), [number], end, [number] | ["with"], advantage
//! end      = "highest" | "lowest", or a word that means the same
//! ```
//!
//! A label in square brackets may follow any factor. The last brackets may be left open, since a link
//! sheds the punctuation at its end.

mod keeping;
mod modifiers;

use std::iter;

use self::keeping::{
    Earlier, Keeping, read_early_keeping, read_group_keeping, read_keeping, read_late_keeping,
    read_pool_keeping,
};
use self::modifiers::{eat_short, read_face, read_modifier};
use super::{HIGHEST_TOTAL, MOST_DICE, MOST_FACES, check_dice_count, names_a_die};
use crate::chance::{Dice, Die, End, Keep, Modifier, Part, Pool, PoolError, Rounding, Sign, Test};
use crate::link::values::spoken::closer_of;
use crate::link::values::{grouped, is_digits, is_end_of_thousands};
use crate::link::{Diagnostic, Lexer, Parsed, diagnose, quoted, refuse};

const DEEPEST: usize = 30;
const MOST_ROLLED: i64 = 100;

pub fn parse(text: &str) -> Parsed<Dice> {
    let mut lexer = Lexer::new(text);
    if lexer.eat(&["/", "!"]) && !lexer.eat(&["r", "roll"]) {
        return Err(not_dice(text));
    }
    lexer.eat(&["output"]);
    let dice = within_limits(read_sum(&mut lexer, 0)?)?;
    if lexer.is_done() { Ok(dice) } else { Err(not_dice(text)) }
}

fn within_limits(dice: Dice) -> Parsed<Dice> {
    let limited = |end| if [i64::MIN, i64::MAX].contains(&end) { dice.constant } else { end };
    let ends = [dice.highest(), dice.lowest()].map(limited);
    if let Some(total) = ends.into_iter().find(|total| total.abs() > HIGHEST_TOTAL) {
        let (total, limit) = (grouped(total), grouped(HIGHEST_TOTAL));
        refuse!("{} can total {total}, and the limit is {limit}.", quoted(&dice.to_string()));
    }
    Ok(dice)
}

/// Arithmetic on numbers alone is done at once.
fn worked_out(part: Part) -> Dice {
    let dice = Dice::from(part);
    if dice.count() == 0 { dice.lowest().into() } else { dice }
}

fn read_sum(lexer: &mut Lexer, depth: usize) -> Parsed<Dice> {
    if depth > DEEPEST {
        refuse!("That has brackets more than {DEEPEST} deep, which is the limit.");
    }
    let (beginning, mut dice, mut count) = (*lexer, Dice::default(), 0);
    loop {
        let mut sign = Sign::Plus;
        while let mark @ ("+" | "-") = lexer.peek() {
            lexer.advance();
            sign = sign.times(if mark == "-" { Sign::Minus } else { Sign::Plus });
        }
        let start = *lexer;
        let term = read_product(lexer, depth, Some(Earlier { beginning, dice: &dice, sign }))?;
        if let Some(divisor) = read_divisor(lexer)? {
            return Err(unrounded(*lexer, start, &term, divisor));
        }
        count += term.count() as u64;
        check_dice_count(count)?;
        dice.add(sign, term);
        read_late_keeping(lexer, beginning, &mut dice)?;
        if !matches!(lexer.peek(), "+" | "-") {
            return Ok(dice);
        }
    }
}

fn read_product(lexer: &mut Lexer, depth: usize, earlier: Option<Earlier>) -> Parsed<Dice> {
    let start = *lexer;
    let mut factors = vec![read_factor(lexer, depth, earlier)?];
    while let sign @ ("*" | "x" | "X" | "times") = lexer.peek() {
        lexer.advance();
        let factor = within_limits(read_factor(lexer, depth, None)?)?;
        if let [copies] = &factors[..]
            && sign != "*"
            && copies.count() == 0
            && factor.count() > 0
        {
            return Err(times_or_copies(*lexer, start, copies.constant, factor));
        }
        factors.push(factor);
        within_limits(Part::Product(factors.clone()).into())?;
        if factors.len() > DEEPEST {
            refuse!("That multiplies more than {DEEPEST} things, which is the limit.");
        }
    }
    if factors.len() == 1 {
        return Ok(factors.remove(0));
    }
    within_limits(factors[0].clone())?;
    Ok(worked_out(Part::Product(factors)))
}

fn times_or_copies(end: Lexer, start: Lexer, copies: i64, roll: Dice) -> Diagnostic {
    let count =
        |pool: &Pool| Some(pool.with_count(pool.count.checked_mul(copies.try_into().ok()?)?));
    let sum = roll.lone_pool().filter(|pool| !pool.selects()).and_then(count);
    let product = Part::Product(vec![copies.into(), roll]).to_string();
    let unclear = diagnose!(
        "Is {} one roll multiplied, or several added up? To multiply, write *.",
        quoted(end.since(start))
    )
    .offer(&format!("One roll: {product}"), &end.replacing(start, &product));
    let Some(sum) = sum.map(|sum| sum.to_string()) else { return unclear };
    unclear.offer(&format!("{copies} rolls: {sum}"), &end.replacing(start, &sum))
}

fn read_factor(lexer: &mut Lexer, depth: usize, earlier: Option<Earlier>) -> Parsed<Dice> {
    let start = *lexer;
    let dice = match lexer.advance().to_ascii_lowercase().as_str() {
        "max" => read_extreme(lexer, start, End::Highest, depth + 1),
        "min" => read_extreme(lexer, start, End::Lowest, depth + 1),
        "floor" => read_quotient(lexer, start, Some(Rounding::Down), depth + 1),
        "ceil" => read_quotient(lexer, start, Some(Rounding::Up), depth + 1),
        "round" => read_quotient(lexer, start, None, depth + 1),
        "count" => read_count(lexer),
        "(" => read_bracket(lexer, ")", depth + 1),
        "[" if names_a_die(inside(*lexer)) => read_bracket(lexer, "]", depth + 1),
        "{" if names_a_die(inside(*lexer)) => {
            let rolls = read_rolls(lexer, "}", depth + 1)?;
            read_group_keeping(lexer, rolls)
        }
        _ => {
            *lexer = start;
            read_pool(lexer, earlier)
        }
    }?;
    skip_label(lexer);
    Ok(dice)
}

/// What stands in the bracket that has just been opened.
fn inside(lexer: Lexer<'_>) -> &str {
    let rest = lexer.rest();
    &rest[..closer_of(rest).unwrap_or(rest.len())]
}

/// Passes over `[fire]`, but not over words that would change the roll.
fn skip_label(lexer: &mut Lexer) {
    let mut end = *lexer;
    if !end.eat(&["["]) {
        return;
    }
    let label = inside(end);
    let is_keeping = read_keeping(&mut Lexer::new(label)) != Ok(None);
    if label.trim_start().starts_with(char::is_alphabetic) && !names_a_die(label) && !is_keeping {
        end.offset += label.len();
        end.eat(&["]"]);
        *lexer = end;
    }
}

/// A sum in brackets, which may say how many dice follow: `(d4)d6`.
fn read_bracket(lexer: &mut Lexer, closer: &str, depth: usize) -> Parsed<Dice> {
    let count = read_sum(lexer, depth)?;
    close(lexer, &[closer])?;
    let may_be_a_die = !lexer.is_at_a_space() && !matches!(lexer.peek(), "[" | "{");
    let Some(die) = may_be_a_die.then(|| read_die(lexer)).transpose()?.flatten() else {
        return Ok(count);
    };
    let explodes = |pool: &&Pool| {
        pool.modifiers.iter().any(|modifier| matches!(modifier, Modifier::Explode(..)))
    };
    if count.pools().iter().any(explodes)
        || count.lowest() < 0
        || !(1..=MOST_ROLLED).contains(&count.highest())
    {
        refuse!(
            "{} cannot say how many dice to roll. That takes a roll from 0 to {MOST_ROLLED} that does not explode, as in (d4)d6.",
            quoted(&count.to_string())
        );
    }
    let (mut pool, is_rolled) = (Pool::new(count.highest() as u32, die), count.count() > 0);
    read_modifiers(lexer, &mut pool, is_rolled, None)?;
    Ok(if is_rolled { Part::Rolled(count, pool).into() } else { pool.into() })
}

/// A number or a pool.
fn read_pool(lexer: &mut Lexer, earlier: Option<Earlier>) -> Parsed<Dice> {
    let start = *lexer;
    let early_keeping = read_early_keeping(lexer)?;
    let count = read_number(lexer)?;
    if count.is_some() {
        skip_label(lexer);
    }
    let die = match (read_die(lexer)?, count, early_keeping) {
        (Some(die), ..) => die,
        (None, None, Some(Keeping::Twice(_))) => Die::Numbered(20),
        (None, Some(number), None) => return Ok(i64::from(number).into()),
        _ => return Err(not_dice(lexer.text)),
    };
    let mut pool = Pool::new(count.unwrap_or(1), die);
    check_dice_count(pool.count.into())?;
    if pool.count == 0 {
        refuse!("{} rolls no dice. Ask for at least one, as in d6.", quoted(lexer.text));
    }
    read_modifiers(lexer, &mut pool, false, earlier.filter(|_| early_keeping.is_none()))?;
    if let Some(keeping) = early_keeping {
        if pool.count == 1 && matches!(keeping, Keeping::Keep(..)) {
            refuse!("For the higher or lower of two rolls, write max(d6,d8) or min(d6,d8).");
        }
        let written = pool.to_string();
        keeping.apply(&mut pool, false, &|words| {
            lexer.replacing(start, &format!("{written}{words}"))
        })?;
    }
    Ok(pool.into())
}

/// All that follows a pool, whose count may be rolled.
fn read_modifiers(
    lexer: &mut Lexer,
    pool: &mut Pool,
    is_rolled: bool,
    earlier: Option<Earlier>,
) -> Parsed<()> {
    loop {
        skip_label(lexer);
        if let Some(modifier) = read_modifier(lexer, pool)? {
            pool.modifiers.push(modifier);
            check_pool(pool)?;
        } else if !read_pool_keeping(lexer, pool, is_rolled, earlier)? {
            return Ok(());
        }
    }
}

fn check_pool(pool: &Pool) -> Parsed<()> {
    pool.check().map_err(|error: PoolError| diagnose!("{} {error}.", quoted(&pool.to_string())))
}

/// What follows `count` in `count {5,6} in 6d6`. A face that is listed twice counts twice.
fn read_count(lexer: &mut Lexer) -> Parsed<Dice> {
    let wanted = if lexer.eat(&["{"]) {
        read_faces(lexer)?
    } else {
        read_face(lexer)?.into_iter().collect()
    };
    let dice = if lexer.eat(&["in"]) { read_pool(lexer, None)? } else { Dice::default() };
    let is_simple =
        |pool: &&Pool| pool.modifiers.is_empty() && pool.die.sides() as usize <= MOST_FACES;
    let (Some(pool), Some(&least), Some(&most)) =
        (dice.lone_pool().filter(is_simple), wanted.iter().min(), wanted.iter().max())
    else {
        refuse!(
            "Count faces in plain dice of up to {MOST_FACES} sides, as in [count {{5,6}} in 6d6], or write 6d6cs>=5."
        );
    };
    let worth = |face| wanted.iter().map(|&one| i32::from(i64::from(one) == face)).sum::<i32>();
    let fits =
        |test: &Test| pool.die.faces().all(|face| worth(face) == i32::from(test.passes(face)));
    Ok(match [Test::Is(least), Test::AtLeast(least), Test::AtMost(most)].into_iter().find(fits) {
        Some(test) => pool.clone().with(Modifier::Count(test, None)).into(),
        None => Pool::new(pool.count, Die::Custom(pool.die.faces().map(worth).collect())).into(),
    })
}

fn read_rolls(lexer: &mut Lexer, closer: &str, depth: usize) -> Parsed<Vec<Dice>> {
    let (mut rolls, mut count) = (Vec::new(), 0);
    while rolls.is_empty() || lexer.eat(&[",", ";"]) {
        let roll = within_limits(read_sum(lexer, depth)?)?;
        count += roll.count() as u64;
        rolls.push(roll);
    }
    check_dice_count(count)?;
    close(lexer, &[closer])?;
    Ok(rolls)
}

fn read_extreme(lexer: &mut Lexer, start: Lexer, end: End, depth: usize) -> Parsed<Dice> {
    if !lexer.eat(&["("]) {
        return Err(not_dice(lexer.text));
    }
    let rolls = read_rolls(lexer, ")", depth)?;
    let [only] = &rolls[..] else { return Ok(Part::Extreme(end, rolls).into()) };
    let alone = diagnose!("max and min compare two rolls or more, as in max(d6,d8).");
    let has_several = only.lone_pool().is_some_and(|pool| pool.count > 1 && !pool.selects());
    let keep = if has_several { Keep { end, count: 1 }.to_string() } else { String::new() };
    Err(alone.suggest(&lexer.replacing(start, &format!("{only}{keep}"))))
}

fn read_quotient(
    lexer: &mut Lexer,
    start: Lexer,
    rounding: Option<Rounding>,
    depth: usize,
) -> Parsed<Dice> {
    if depth > DEEPEST || !lexer.eat(&["("]) {
        return Err(not_dice(lexer.text));
    }
    let roll = within_limits(read_product(lexer, depth, None)?)?;
    let (Some(divisor), Ok(())) = (read_divisor(lexer)?, close(lexer, &[")"])) else {
        refuse!("Round just one division, as in floor(8d6/2)+1 or ceil((d8+3)/2).");
    };
    let rounding = rounding.ok_or_else(|| unrounded(*lexer, start, &roll, divisor))?;
    Ok(worked_out(Part::Quotient(roll, divisor, rounding)))
}

fn read_divisor(lexer: &mut Lexer) -> Parsed<Option<u32>> {
    if !lexer.eat(&["/", "÷"]) {
        return Ok(None);
    }
    match (read_number(lexer)?, read_die(lexer)) {
        (Some(divisor @ 1..), Ok(None)) => Ok(Some(divisor)),
        _ => refuse!(
            "In {}, dividing takes a whole number above 0, as in floor(8d6/2).",
            quoted(lexer.text)
        ),
    }
}

fn unrounded(end: Lexer, start: Lexer, roll: &Dice, divisor: u32) -> Diagnostic {
    let unclear = diagnose!(
        "After dividing, is {} rounded down or up? Write floor or ceil, as in floor(8d6/2).",
        quoted(end.since(start))
    );
    [("down", Rounding::Down), ("up", Rounding::Up)].into_iter().fold(
        unclear,
        |unclear, (name, rounding)| {
            let rounded = Part::Quotient(roll.clone(), divisor, rounding).to_string();
            unclear.offer(&format!("Round {name}: {rounded}"), &end.replacing(start, &rounded))
        },
    )
}

fn read_die(lexer: &mut Lexer) -> Parsed<Option<Die>> {
    if eat_short(lexer, &["df"]) {
        return Ok(Some(Die::Custom(vec![-1, 0, 1])));
    }
    if lexer.eat(&["coin", "coins"]) {
        return Ok(Some(Die::Custom(vec![0, 1])));
    }
    let is_named = lexer.eat(&["d", "w"]);
    if lexer.eat(&["{", "["]) {
        return Ok(Some(Die::Custom(read_faces(lexer)?)));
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

fn read_faces(lexer: &mut Lexer) -> Parsed<Vec<i32>> {
    let (mut faces, mut sides, mut is_parted) = (Vec::new(), 0, true);
    for number in 1.. {
        let start = *lexer;
        // Without a comma, `1-6` is more likely a range than two faces.
        if !is_parted && !is_digits(lexer.peek()) {
            return Err(not_a_face(start, number));
        }
        lexer.eat(&["+"]);
        if number > 1 && is_end_of_thousands(lexer.peek()) {
            refuse!(
                "In {}, commas part the faces. Write a face of 1000 without one.",
                quoted(lexer.text)
            );
        }
        let first = read_face(lexer)?;
        let last = if lexer.eat(&[".."]) { read_face(lexer)? } else { first };
        let copies = if lexer.eat(&[":"]) { read_number(lexer)? } else { Some(1) };
        let (Some(first), Some(last), Some(copies @ 1..)) = (first, last, copies) else {
            return Err(not_a_face(start, number));
        };
        if first > last || !lexer.is_at_a_space() && !ends_a_face(*lexer) {
            return Err(not_a_face(start, number));
        }
        sides += u64::from(last.abs_diff(first) + 1) * u64::from(copies);
        if sides <= MOST_FACES as u64 {
            faces.extend((first..=last).flat_map(|face| iter::repeat_n(face, copies as usize)));
        }
        is_parted = lexer.eat(&[",", ";"]);
        if matches!(lexer.peek(), "}" | "]" | "") {
            break;
        }
    }
    close(lexer, &["}", "]"])?;
    if sides > MOST_FACES as u64 {
        refuse!("That die has {} faces, and the limit is {MOST_FACES}.", grouped(sides));
    }
    Ok(faces)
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
        "{} is not a sum of dice and whole numbers. Write one such as 2d6+1, 4d6kh3, 3d6!, \
         5d10cs>=8, d{{0,0,4,4}} or max(d6,d8).",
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

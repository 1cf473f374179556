//! What follows a pool to reroll, explode, limit or count its dice.

use super::{not_dice, read_number};
use crate::chance::{Explosion, Modifier, Pool, Repeat, Test};
use crate::link::values::dice::HIGHEST_TOTAL;
use crate::link::values::{grouped, is_digits};
use crate::link::{Diagnostic, Lexer, Parsed, diagnose, quoted, refuse};

/// Moves past one of these short forms, which may run into the next, as in `2d20khmin10`.
pub fn eat_short(lexer: &mut Lexer, forms: &[&str]) -> bool {
    let letters = lexer.peek().to_ascii_lowercase();
    let Some(form) =
        forms.iter().find(|form| letters.strip_prefix(**form).is_some_and(are_short_forms))
    else {
        return false;
    };
    lexer.skip_spaces();
    lexer.offset += form.len();
    true
}

fn are_short_forms(letters: &str) -> bool {
    const FORMS: [&str; 15] =
        ["kh", "kl", "k", "dh", "dl", "ro", "rr", "r", "xo", "x", "min", "mi", "max", "ma", "cs"];
    const LONGEST: usize = 8;
    let starts = |form: &&str| letters.strip_prefix(form).is_some_and(are_short_forms);
    letters.is_empty() || letters == "e" || letters.len() <= LONGEST && FORMS.iter().any(starts)
}

/// A modifier that does not choose among dice, if one is next.
pub fn read_modifier(lexer: &mut Lexer, pool: &Pool) -> Parsed<Option<Modifier>> {
    let start = *lexer;
    let readings: Vec<Modifier> = if let Some((explosion, repeat)) = read_explosion(lexer) {
        let tests = read_explosion_tests(lexer, start, pool)?;
        tests.into_iter().map(|test| Modifier::Explode(explosion, repeat, test)).collect()
    } else if let Some(repeats) = read_reroll(lexer) {
        let tests = read_tests(lexer)?;
        repeats
            .iter()
            .flat_map(|&repeat| tests.iter().map(move |&test| Modifier::Reroll(repeat, test)))
            .collect()
    } else if eat_short(lexer, &["min", "mi"]) {
        read_face(lexer)?.map(Modifier::AtLeast).into_iter().collect()
    } else if eat_short(lexer, &["max", "ma"]) {
        read_face(lexer)?.map(Modifier::AtMost).into_iter().collect()
    } else if eat_short(lexer, &["cs"]) {
        read_counts(lexer)?
    } else {
        return read_unnamed_count(lexer, pool);
    };
    only_reading(*lexer, start, &readings).map(Some)
}

fn read_explosion(lexer: &mut Lexer) -> Option<(Explosion, Repeat)> {
    // The lexer would take the `!=` of `d6!=5` for one sign.
    let mut eat_mark = || {
        let rest = lexer.rest().trim_start().strip_prefix('!');
        rest.inspect(|rest| lexer.offset = lexer.text.len() - rest.len()).is_some()
    };
    let explosion = if eat_mark() {
        if eat_mark() {
            Explosion::Compounding
        } else if eat_short(lexer, &["p"]) {
            Explosion::Penetrating
        } else {
            Explosion::Adding
        }
    } else if eat_short(lexer, &["xo"]) {
        return Some((Explosion::Adding, Repeat::Once));
    } else if !is_times(*lexer) && eat_short(lexer, &["x", "e", "exploding", "explode"]) {
        Explosion::Adding
    } else {
        return None;
    };
    Some((explosion, Repeat::Always))
}

/// Whether an `x` that stands apart is next, as in `3d6 x 5`.
fn is_times(mut lexer: Lexer) -> bool {
    let is_apart = lexer.is_at_a_space();
    lexer.eat(&["x"])
        && (is_apart || lexer.peek() == "(" || lexer.is_at_a_space() && is_digits(lexer.peek()))
}

fn read_explosion_tests(lexer: &mut Lexer, start: Lexer, pool: &Pool) -> Parsed<Vec<Test>> {
    let top = Test::Is(pool.die.top_face());
    let may_be_times = lexer.since(start).eq_ignore_ascii_case("x") && is_digits(lexer.peek());
    let tests = if lexer.is_at_a_space() && is_digits(lexer.peek()) {
        Vec::new()
    } else {
        read_tests(lexer)?
    };
    match tests[..] {
        [] => Ok(vec![top]),
        [test @ Test::Is(number)] if may_be_times && test != top => {
            let [times, explode] =
                ['*', '!'].map(|sign| lexer.replacing(start, &format!("{sign}{number}")));
            let unclear = diagnose!(
                "After {pool}, “x” reads two ways. Write * to multiply, or ! to explode."
            );
            Err(unclear
                .offer(&format!("Times {number}: {times}"), &times)
                .offer(&format!("Explode on {number}: {explode}"), &explode))
        }
        _ => Ok(tests),
    }
}

fn read_reroll(lexer: &mut Lexer) -> Option<&'static [Repeat]> {
    if eat_short(lexer, &["ro"]) {
        Some(&[Repeat::Once])
    } else if eat_short(lexer, &["rr"]) {
        Some(&[Repeat::Always])
    } else {
        eat_short(lexer, &["r", "reroll", "rerolling"]).then_some(&[Repeat::Once, Repeat::Always])
    }
}

/// Each reading of `>=8` or `>=8f1`.
fn read_counts(lexer: &mut Lexer) -> Parsed<Vec<Modifier>> {
    let successes = read_tests(lexer)?;
    let failures = if lexer.eat(&["f", "df"]) {
        read_tests(lexer)?.into_iter().map(Some).collect()
    } else {
        vec![None]
    };
    let with = |success| failures.iter().map(move |&failure| Modifier::Count(success, failure));
    Ok(successes.into_iter().flat_map(with).collect())
}

/// `6d10>=6f1` can only count successes, but `5d10>=8` may be about the total.
fn read_unnamed_count(lexer: &mut Lexer, pool: &Pool) -> Parsed<Option<Modifier>> {
    let (start, mut end) = (*lexer, *lexer);
    let readings = if is_digits(end.peek()) { Vec::new() } else { read_counts(&mut end)? };
    match readings.first() {
        Some(Modifier::Count(_, Some(_))) => {
            *lexer = end;
            only_reading(end, start, &readings).map(Some)
        }
        Some(&Modifier::Count(Test::Is(face) | Test::AtLeast(face) | Test::AtMost(face), None))
            if pool.count > 1 && face <= pool.die.top_face() =>
        {
            let unclear = diagnose!(
                "Is {} about the total, or each die? To count the dice that succeed, write cs first, as in 5d10cs>=8.",
                quoted(end.since(start))
            );
            Err(with_readings(unclear, end, start, &readings))
        }
        _ => Ok(None),
    }
}

/// Each reading of the test that is next, if there is one. In some tools a bare `<` or `>` includes
/// its number, and that reading comes first.
fn read_tests(lexer: &mut Lexer) -> Parsed<Vec<Test>> {
    let mut end = *lexer;
    let sign = if is_digits(end.peek()) { "=" } else { end.advance() };
    let readings: fn(i32) -> Vec<Test> = match sign {
        "=" | "==" => |number| vec![Test::Is(number)],
        ">=" | "≥" => |number| vec![Test::AtLeast(number)],
        "<=" | "≤" => |number| vec![Test::AtMost(number)],
        ">" => |number| vec![Test::AtLeast(number), Test::AtLeast(number + 1)],
        "<" => |number| vec![Test::AtMost(number), Test::AtMost(number - 1)],
        _ => return Ok(Vec::new()),
    };
    let Some(number) = read_face(&mut end)? else { return Ok(Vec::new()) };
    *lexer = end;
    Ok(readings(number))
}

/// A whole number with any sign, if one is next.
pub fn read_face(lexer: &mut Lexer) -> Parsed<Option<i32>> {
    let sign = if lexer.eat(&["-"]) { -1 } else { 1 };
    let Some(face) = read_number(lexer)? else { return Ok(None) };
    if i64::from(face) > HIGHEST_TOTAL {
        refuse!("A face of {} is past the limit of {}.", grouped(face), grouped(HIGHEST_TOTAL));
    }
    Ok(Some(sign * face.cast_signed()))
}

fn only_reading(end: Lexer, start: Lexer, readings: &[Modifier]) -> Parsed<Modifier> {
    let advice = match readings {
        [] => return Err(not_dice(end.text)),
        [only] => return Ok(*only),
        [Modifier::Reroll(Repeat::Once, _), .., Modifier::Reroll(Repeat::Always, _)] => {
            "Write ro to reroll once, or rr to reroll until none is left."
        }
        _ => "In some, < and > include the number itself. Write <= or >=.",
    };
    let unclear = diagnose!("Tools disagree about {}. {advice}", quoted(end.since(start)));
    Err(with_readings(unclear, end, start, readings).into_final())
}

fn with_readings(
    unclear: Diagnostic,
    end: Lexer,
    start: Lexer,
    readings: &[Modifier],
) -> Diagnostic {
    readings.iter().fold(unclear, |unclear, reading| {
        let label = match *reading {
            Modifier::Reroll(Repeat::Once, test) => format!("Reroll {} once", test.in_words()),
            Modifier::Reroll(Repeat::Always, test) => {
                format!("Reroll until there is no {}", test.in_words())
            }
            Modifier::Explode(.., test) => format!("Explode on {}", test.in_words()),
            Modifier::Count(success, None) => {
                format!("Count the dice that show {}", success.in_words())
            }
            Modifier::Count(success, Some(failure)) => {
                format!("Count {}, less each {}", success.in_words(), failure.in_words())
            }
            other => other.to_string(),
        };
        unclear.offer(&label, &end.replacing(start, &reading.to_string()))
    })
}

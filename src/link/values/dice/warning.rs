//! Dice that are read one way here and another way in some games.

use super::tokens::Cursor;
use super::{MOST_FACES, names_a_die};
use crate::chance::{Die, Pool};

use crate::link::{Diagnostic, diagnose};

/// A warning of `d66` or `d[4,8]` in the text.
pub fn dice_warning(text: &str) -> Option<Diagnostic> {
    // With weights, D66 is the name of a symbol.
    if !names_a_die(text) || text.contains(':') {
        return None;
    }
    Cursor::new(text).places().find_map(|place| d66(place).or_else(|| two_faces(place)))
}

fn written(faces: impl Iterator<Item = i32>) -> String {
    Pool { count: 1, die: Die::Custom(faces.collect()), keep: None }.to_string()
}

fn d66(start: Cursor) -> Option<Diagnostic> {
    let mut end = start;
    if !(end.eat(&["d"]) && end.eat(&["66"])) {
        return None;
    }
    let die = written((1..=6).flat_map(|tens| (1..=6).map(move |units| 10 * tens + units)));
    let warning = diagnose!("“d66” was read as one die with 66 sides.");
    Some(warning.offer("Two dice, for the tens and the units", &end.rewording(start, &die)))
}

fn two_faces(start: Cursor) -> Option<Diagnostic> {
    let mut end = start;
    let mut face_after = |marks: &[&str]| {
        if !marks.iter().all(|mark| end.eat(&[mark])) {
            return None;
        }
        let sign = if end.eat(&["-"]) { -1 } else { 1 };
        Some(sign * i64::from(end.number().ok()??))
    };
    let (low, high) = (face_after(&["d", "["])?, face_after(&[","])?);
    if !(2..MOST_FACES as u64).contains(&u64::try_from(high - low).ok()?) || !end.eat(&["]"]) {
        return None;
    }
    let (low, high) = (i32::try_from(low).ok()?, i32::try_from(high).ok()?);
    let warning = diagnose!("“d[{low},{high}]” was read as a die with just those two faces.");
    Some(
        warning
            .offer(
                &format!("Every face from {low} to {high}"),
                &end.rewording(start, &written(low..=high)),
            )
            .offer(
                &format!("Just {low} and {high}"),
                &end.rewording(start, &written([low, high].into_iter())),
            ),
    )
}

//! Symbols in order, or a run of one: `five six`, `four heads in a row`, `H x 4`.

use super::symbols::read_spelled;
use super::too_long;
use super::words::{RUN, UPWARDS, count_of, symbol_named};
use crate::chance::{Source, Symbol};
use crate::link::values::spoken::{number_word, singulars};
use crate::link::{Diagnostic, diagnose, quoted, refuse};
use crate::pattern::Pattern;

/// A count alone may be a total, unless the part is known to be `in_order`.
pub fn read_part(words: &[&str], source: &Source, in_order: bool) -> Result<Pattern, Diagnostic> {
    let (rest, is_marked) = without_fillers(words, source);
    let (phrase, shown) = (rest.join(" "), rest.join(" ").to_ascii_lowercase());
    if is_marked && rest.contains(&UPWARDS) {
        refuse!(
            "A run is of one symbol, and not of a range. List each pattern, as in 55, 56, 65, 66."
        );
    }
    if let [repeated @ .., count, "TIMES"] = &rest[..]
        && let (Some(count), true) = (count_of(count), is_marked)
        && let Ok(once) = read_in_order(repeated, source)
    {
        return repeat(&once, count, &phrase);
    }
    let (runs, is_product) = runs_in(&phrase, source);
    let mut readings: Vec<Pattern> = runs
        .iter()
        .map(|&(count, symbol)| repeat(&[symbol], count, &phrase))
        .collect::<Result<_, _>>()?;
    match (&readings[..], read_in_order(&rest, source)) {
        ([], Ok(spelled)) if is_marked && spelled.len() == 1 => {
            refuse!("Say how many, as in “3 {shown} in a row”.")
        }
        ([], spelled) => return spelled,
        (_, Ok(spelled)) if !is_marked && rest[0] != "ONE" => return Ok(spelled),
        (_, Ok(spelled)) => readings.push(spelled),
        ([run], Err(_)) if run.len() > 1 && !(is_marked || is_product || in_order) => {
            return Err(in_a_row_or_in_all(&shown, &source.spell(run)));
        }
        _ => {}
    }
    readings.dedup();
    if readings.len() == 1 {
        return Ok(readings.remove(0));
    }
    let unclear = diagnose!("{} reads two ways.", quoted(&shown));
    Err(readings.iter().fold(unclear, |unclear, reading| unclear.suggest(&source.spell(reading))))
}

fn in_a_row_or_in_all(shown: &str, runs: &str) -> Diagnostic {
    diagnose!("{} could be in a row, or in all. This page finds them in a row.", quoted(shown))
        .offer(&format!("{shown} in a row"), runs)
}

/// A run that names no symbol. `five alike in a row` is one of any, and `five in a row` may be.
pub fn read_any_run(words: &[&str], source: &Source) -> Option<Result<Vec<Pattern>, Diagnostic>> {
    let (rest, is_marked) = without_fillers(words, source);
    let (&[count] | &[count, "ALIKE"]) = &rest[..] else { return None };
    let count = count_of(count).filter(|&count| count <= Pattern::LONGEST)?;
    let runs: Vec<Pattern> =
        source.symbols().map(|symbol| vec![symbol; count].into_iter().collect()).collect();
    let spelled: Vec<String> = runs.iter().map(|run| source.spell(run)).collect();
    match (is_marked, rest.len() > 1) {
        (true, true) => return Some(Ok(runs)),
        (false, true) => {
            let unclear = in_a_row_or_in_all(&format!("{count} alike"), &spelled.join(","));
            return Some(Err(unclear));
        }
        (false, false) => return None,
        (true, false) => {}
    }
    let unclear = diagnose!("Of which symbol are there {count} in a row?").suggest(&spelled[0]);
    Some(Err(unclear.offer(&format!("Any {count} alike"), &spelled.join(","))))
}

/// The words less any article and those that mark a run, and whether there were such marks.
fn without_fillers<'a>(words: &[&'a str], source: &Source) -> (Vec<&'a str>, bool) {
    let is_marked = words.contains(&RUN);
    let mut rest: Vec<&str> = words.iter().copied().filter(|&word| word != RUN).collect();
    // A longer run holds the shorter. But in “5 or more twice”, it is the symbol that may be higher.
    let has_numbers = source.name(Symbol::new(0)).parse::<i64>().is_ok();
    let bounds_the_count = match rest[..] {
        [.., "TIMES" | UPWARDS] => !has_numbers,
        [.., UPWARDS, name] => !has_numbers || count_of(name).is_none(),
        _ => true,
    };
    if is_marked && bounds_the_count {
        rest.retain(|&word| word != UPWARDS);
    }
    if let ["A" | "AN" | "THE", next, ..] = rest[..]
        && (source.find(rest[0]).is_none() || is_marked && count_of(next).is_some())
    {
        rest.remove(0);
    }
    (rest, is_marked)
}

fn read_in_order(words: &[&str], source: &Source) -> Result<Pattern, Diagnostic> {
    let in_digits = |word: &&str| match number_word(word) {
        Some(number) if source.find(&number.to_string()).is_some() => number.to_string(),
        _ => (*word).to_owned(),
    };
    read_spelled(&words.iter().map(in_digits).collect::<Vec<_>>().join(" "), source)
}

fn repeat(symbols: &[Symbol], count: usize, phrase: &str) -> Result<Pattern, Diagnostic> {
    match symbols.len().saturating_mul(count) {
        length @ ..=Pattern::LONGEST => Ok(symbols.iter().copied().cycle().take(length).collect()),
        length => Err(too_long(phrase, &length.to_string(), Pattern::LONGEST)),
    }
}

/// Each way to read the phrase as a count and a symbol, and whether a sign multiplies them.
fn runs_in(phrase: &str, source: &Source) -> (Vec<(usize, Symbol)>, bool) {
    let run = |count: &str, name: &str| {
        let symbol = singulars(name.trim()).find_map(|name| symbol_named(name, source));
        count_of(count.trim()).zip(symbol)
    };
    let factors = phrase.rsplit_once('X').map(|(left, right)| [run(left, right), run(right, left)]);
    let products: Vec<_> = factors.into_iter().flatten().flatten().collect();
    if !products.is_empty() {
        return (products, true);
    }
    let run = match phrase.split(' ').collect::<Vec<_>>()[..] {
        ["DOUBLE", name] => run("2", name),
        ["TRIPLE", name] => run("3", name),
        [count, name] | [name, count, "TIMES"] => run(count, name),
        [glued] => glued.find(|mark: char| !mark.is_ascii_digit()).and_then(|digits| {
            let (count, name) = glued.split_at(digits);
            run(count, name).filter(|&(count, _)| count > 1)
        }),
        _ => None,
    };
    (run.into_iter().collect(), false)
}

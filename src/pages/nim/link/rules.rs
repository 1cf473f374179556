//! The rules of Nim, as both of its pages take them.

use std::ops::RangeInclusive;

use crate::games::nim::{Amounts, Last, Position, Rules, Series, Take, TakeError};
use crate::link::values::{
    Choice, as_list, check_not_thousands, choices, comma_list, grouped, is_digits, is_slip_for,
    items, plainly, read_each, reworded,
};
use crate::link::{Diagnostic, Draft, Key, Parsed, Refusal, diagnose, quoted, refuse};

pub const LAST: Key = Key::new("last", "Last counter", "wins");
pub const TAKE: Key = Key::new("take", "Amounts to take", "any");

choices!(Last { Wins => "wins" | "win" | "normal", Loses => "loses" | "lose" | "misere" | "misère" });

pub fn read_rules(draft: &Draft) -> Result<Rules, Refusal> {
    Ok(Rules { last: draft.choice(LAST)?, take: draft.read(TAKE, read_take)? })
}

/// The rules of a game whose heaps are set by dice.
pub fn read_rules_for_dice(draft: &Draft) -> Result<Rules, Refusal> {
    let rules = read_rules(draft)?;
    if rules.take == Take::Double {
        let refusal =
            diagnose!("Fibonacci Nim (double) is not played with dice. Pick another rule.");
        return Err(refusal.in_field(TAKE, draft));
    }
    Ok(rules)
}

/// Half of one counter is none, so “last counter wins” cannot be taken at its word.
pub fn warning_about_rules(rules: &Rules, draft: &Draft) -> Option<Refusal> {
    if rules.take != Take::Half || rules.last != Last::Wins {
        return None;
    }
    let warning = diagnose!(
        "With at most half to a move, nobody can take a heap’s last counter. So here the last move wins."
    );
    Some(warning.offer("Let the last move lose", Last::Loses.word()).in_field(LAST, draft))
}

pub fn write_rules(draft: &mut Draft, rules: &Rules) {
    draft.set_choice(LAST, rules.last);
    draft.set(TAKE, &write_take(&rules.take));
}

const RANGE_WORDS: [(&str, &str); 11] = [
    ("any number", "any"),
    ("any amount", "any"),
    ("unlimited", "any"),
    ("take", ""),
    ("up to", "to"),
    ("at most", "to"),
    ("no more than", "to"),
    ("max", "to"),
    ("through", "to"),
    ("≤", "to"),
    ("to", "-"),
];

/// The rules that have names. A link writes the first of each.
const NAMED: [(Take, &[&str]); 5] = [
    (Take::Series(Series::Squares), &["squares", "square", "perfect squares", "perfect square"]),
    (Take::Series(Series::Primes), &["primes", "prime"]),
    (Take::Series(Series::Powers), &["powers", "powers of 2", "power of 2"]),
    (Take::Half, &["half", "up to half", "at most half"]),
    (Take::Double, &["double", "up to double", "at most double", "fibonacci nim"]),
];

fn named_take(plain: &str) -> Option<Take> {
    let fillers = ["take", "a", "any", "only", "number", "numbers", "of the heap", "the heap"];
    let name = reworded(plain, &fillers.map(|filler| (filler, "")));
    NAMED.into_iter().find(|(_, names)| names.contains(&name.as_str())).map(|(take, _)| take)
}

/// `any`, a rule's name, or amounts and ranges of them: `1-3`, `1,3,4`, `2, 3 or 5`, `up to 3`.
pub fn read_take(text: &str) -> Parsed<Take> {
    let plain = plainly(text).replace("...", "-").replace("..", "-").replace('≤', " ≤ ");
    if let Some(take) = named_take(&plain) {
        return Ok(take);
    }
    check_one_reading(text, &plain)?;
    let plain = match plain.strip_prefix("between ") {
        Some(ends) if ends.contains(" and ") => ends.replacen("and", "-", 1),
        _ => plain,
    };
    let list = reworded(&as_list(&plain), &RANGE_WORDS);
    // With no end, `from 3` is not just 3.
    let list = if list.contains('-') { reworded(&list, &[("from", "")]) } else { list };
    if list == TAKE.default {
        return Ok(Take::Any);
    }
    let list =
        if list.starts_with("- ") && !plain.starts_with('-') { format!("1{list}") } else { list };
    if list.contains(char::is_alphabetic) || list.contains(", -") || text.contains('…') {
        let unknown = diagnose!(
            "{} is not a list of amounts. Use any, 1 to 3, each one as in 1, 3, 4, or a rule’s \
             name: squares, primes, powers, half or double.",
            quoted(text)
        );
        let names = NAMED.into_iter().map(|(_, names)| names[0]);
        let near = names.filter(|name| is_slip_for(&plain, name, 2));
        return Err(near.fold(unknown, Diagnostic::suggest));
    }
    let list = list.replace(" -", "-").replace("- ", "-");
    let amounts: Vec<&str> = items(&list).into_iter().flat_map(str::split_whitespace).collect();
    check_not_thousands(&amounts)?;
    let ranges = read_each(&amounts, read_range)?;
    Take::from_ranges(&ranges).map_err(|error| {
        Diagnostic::new(match error {
            TakeError::Empty => "No amount is allowed. Type some, such as 1-3 or 1,3,4.".to_owned(),
            TakeError::Zero => "A move must take at least one counter. Leave out 0.".to_owned(),
            TakeError::TooLarge { limit, asked } => {
                let (asked, shown) = (grouped(asked), grouped(limit));
                let when = if limit == Amounts::LARGEST { " in a set with gaps" } else { "" };
                format!("An amount of {asked} is past the limit of {shown}{when}.")
            }
        })
    })
}

/// `1/2` may be a share of the heap, and `1,3...9` may go up in twos.
fn check_one_reading(text: &str, plain: &str) -> Parsed<()> {
    let number = |part: &str| part.trim().rsplit(' ').next()?.parse::<u32>().ok();
    if let Some((left, right)) = plain.split_once('/')
        && let (Some(first), Some(second)) =
            (number(left), right.split_whitespace().next().and_then(number))
        && first < second
    {
        let unclear = diagnose!(
            "Is {first}/{second} a share of the heap, or two amounts? The only share that is played is half."
        );
        let unclear = if 2 * u64::from(first) == u64::from(second) {
            unclear.offer("Up to half of the heap", "half")
        } else {
            unclear
        };
        return Err(
            unclear.offer(&format!("Take {first} or {second}"), &format!("{first},{second}"))
        );
    }
    if let Some((before, _)) = text.split_once("...")
        && before
            .split(|mark: char| !mark.is_ascii_digit())
            .filter(|digits| !digits.is_empty())
            .count()
            > 1
    {
        let unclear = diagnose!(
            "The dots could go up in any step. List each amount, or write a range as 3-9."
        );
        return Err(unclear.offer(&format!("In steps of 1: {plain}"), plain));
    }
    Ok(())
}

fn read_range(item: &str) -> Parsed<RangeInclusive<u64>> {
    let (least, most) = item.split_once('-').unwrap_or((item, item));
    let (least, most) = (read_amount(least.trim(), item)?, read_amount(most.trim(), item)?);
    if least > most {
        let forwards = format!("{most}-{least}");
        return Err(
            diagnose!("{} runs backwards. Write {forwards}.", quoted(item)).suggest(&forwards)
        );
    }
    Ok(least..=most)
}

fn read_amount(digits: &str, item: &str) -> Parsed<u64> {
    if !is_digits(digits) {
        refuse!("{} is not an amount or a range. Use any, 1-3 or 1,3,4.", quoted(item));
    }
    let Ok(amount) = digits.parse() else {
        refuse!("{} is past the limit of {}.", quoted(digits), grouped(Position::LARGEST_HEAP));
    };
    Ok(amount)
}

pub fn write_take(take: &Take) -> String {
    match take {
        Take::Any => TAKE.default.to_owned(),
        Take::UpTo(1) => "1".to_owned(),
        Take::UpTo(most) => format!("1-{most}"),
        Take::Only(amounts) => {
            let runs = amounts.as_slice().chunk_by(|&amount, &next| next == amount + 1);
            let write_run = |run: &[u32]| match run {
                [least, _, .., most] => format!("{least}-{most}"),
                [least, most] => format!("{least},{most}"),
                _ => run[0].to_string(),
            };
            comma_list(runs.map(write_run))
        }
        Take::Series(_) | Take::Half | Take::Double => NAMED
            .into_iter()
            .filter(|(named, _)| named == take)
            .map(|(_, names)| names[0])
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_amounts_in_any_order_and_writes_them_in_one_form() {
        for (typed, canonical) in [
            ("ANY", "any"),
            ("3, 2, 1,", "1-3"),
            ("1 - 3", "1-3"),
            ("4 1 3", "1,3,4"),
            ("9;2-4,5", "2-5,9"),
            ("1", "1"),
            ("Square numbers", "squares"),
            ("take a prime number", "primes"),
            ("powers of two", "powers"),
            ("up to half of the heap", "half"),
            ("DOUBLE", "double"),
            ("any number", "any"),
            ("one, two, or three stones", "1-3"),
            ("up to 3", "1-3"),
            ("between 2 and 5", "2-5"),
            ("1..3 or 7", "1-3,7"),
            ("1-3 7", "1-3,7"),
            ("{2,3", "2,3"),
            ("2,1000", "2,1000"),
            ("1-1000000000", "1-1000000000"),
        ] {
            let take = read_take(typed).unwrap();
            assert_eq!(write_take(&take), canonical);
            assert_eq!(read_take(canonical), Ok(take));
        }
    }

    #[test]
    fn refuses_amounts_that_make_no_rule() {
        for typed in [
            "",
            "0",
            "0-3",
            "3-1",
            "-1",
            "1-2-3",
            "2,10001",
            "1-4294967296",
            "1-2,050",
            "x",
            "odd primes",
            "powers of 3",
            "at most 1/2",
            "from 3",
            "between 2, 5",
            "1,3...9",
        ] {
            assert!(read_take(typed).is_err(), "{typed}");
        }
    }
}

//! Lists with an item for each heap of Nim.

use crate::chance::{Dice, Pool};
use crate::games::dice_nim::{Bet, BetError};
use crate::games::nim::{HeapsError, Position, Rules};
use crate::link::values::{
    as_list, check_dice, check_not_thousands, check_one_or_several, dice_items, grouped,
    in_dice_notation, is_digits, names_a_die, offer_range, plainly, read_dice, read_each,
    side_by_side,
};
use crate::link::{Diagnostic, Parsed, diagnose, quoted, refuse};

/// A list of heaps, however it is written, in digits and dice with commas between.
pub fn as_heap_list(text: &str) -> Parsed<String> {
    check_one_or_several(text, "heaps")?;
    let plain = plainly(text);
    // A stroke parts `3/4/5`, but halves `8d6/2`.
    if plain.contains('/') && names_a_die(&plain) {
        read_each(&dice_items(&plain), |item| {
            if item.contains('/') { read_dice(item).map(drop) } else { Ok(()) }
        })?;
    }
    // As a dash, it would part two heaps.
    if plain.contains("minus") && !names_a_die(&in_dice_notation(&plain)) {
        refuse!("{} is a sum. Give the size of each heap.", quoted(text));
    }
    let list = as_list(text);
    let list =
        in_dice_notation(list.trim_start_matches("heaps of ").trim_start_matches("piles of "));
    if plain.split(' ').any(|word| word == "or") {
        let choice = diagnose!("A game has all of its heaps, so there is no “or” between them.");
        return Err(choice.offer(&format!("All of them: {list}"), &list));
    }
    Ok(list)
}

/// The items of `3,4,5`, `3 4 5`, `3-4-5` or `d6 2d6`, none of them blank.
pub fn heap_items(text: &str) -> Parsed<Vec<&str>> {
    let mut heaps = Vec::new();
    let listed: Vec<&str> = dice_items(text).into_iter().map(str::trim).collect();
    let rolls = read_each(&listed, |item| side_by_side(item, "heaps"))?;
    for (&item, rolls) in listed.iter().zip(rolls) {
        let words: Vec<&str> = item.split_whitespace().collect();
        let terms: Vec<&str> = item.split('-').map(str::trim).collect();
        if item.is_empty() {
            let given: Vec<&str> = listed.iter().copied().filter(|item| !item.is_empty()).collect();
            let missing =
                diagnose!("A heap is missing. Part the heaps with single commas, as in 3,4,5.");
            return Err(missing.suggest(&given.join(",")));
        } else if let Some(negative) = words
            .iter()
            .find(|word| word.strip_prefix('-').is_some_and(is_digits))
            .filter(|_| is_digits(words[0]))
        {
            refuse!("{} is negative, and a heap cannot be.", quoted(negative));
        } else if terms.len() > 1 && terms.iter().all(|term| is_digits(term)) {
            heaps.extend(terms);
        } else if words.iter().all(|word| is_digits(word)) {
            heaps.extend(words);
        } else {
            heaps.extend(rolls);
        }
    }
    check_not_thousands(&heaps)?;
    Ok(heaps)
}

/// Dice for each heap: `d6,2d6,d20`, or `3x2d6` for three heaps alike.
pub fn read_bet(text: &str, rules: Rules) -> Parsed<Bet> {
    let text = &as_heap_list(text)?;
    read_each(&dice_items(text), |item| check_one_reading(item.trim()))?;
    let mut heaps: Vec<Dice> = Vec::new();
    for (copies, dice) in read_each(&heap_items(text)?, read_like_heaps)? {
        let asked = heaps.len().saturating_add(copies);
        if asked > Position::MOST_HEAPS {
            return Err(HeapsError::TooMany { limit: Position::MOST_HEAPS, asked }.into());
        }
        heaps.resize(asked, dice);
    }
    check_dice(&heaps)?;
    Bet::new(heaps, rules).map_err(|error| match error {
        BetError::Heaps(error) => error.into(),
        BetError::TooManyDice { .. } | BetError::NoValues => Diagnostic::new(error.to_string()),
        BetError::Negative { heap, lowest } => Diagnostic::new(format!(
            "Heap {} can come out as {lowest}, and a heap cannot be negative. Add {} or more to it.",
            heap + 1,
            -lowest
        )),
    })
}

fn read_like_heaps(item: &str) -> Parsed<(usize, Dice)> {
    let (copies, dice) = split_copies(item)?;
    let each = |dice: &str| if copies > 1 { format!("{copies}x{dice}") } else { dice.to_owned() };
    Ok((copies, read_dice(dice).map_err(|diagnostic| diagnostic.within(each))?))
}

fn check_one_reading(item: &str) -> Parsed<()> {
    let shown = quoted(item);
    if let Some((left, right)) = item.split_once('-').map(|(a, b)| (a.trim(), b.trim()))
        && is_digits(left)
        && is_digits(right)
    {
        let unclear = diagnose!("{shown} reads two ways: two heaps, or a difference.");
        let unclear =
            unclear.offer(&format!("Two heaps: {left} and {right}"), &format!("{left},{right}"));
        if let (Ok(low), Ok(high)) = (left.parse(), right.parse())
            && low < high
        {
            let range = diagnose!("{shown} reads two ways: two heaps, or the range of one.");
            return Err(offer_range(Diagnostic { fixes: unclear.fixes, ..range }, low, high));
        }
        return Err(match read_dice(item) {
            Ok(difference) => {
                unclear.offer(&format!("One heap of {difference}"), &difference.to_string())
            }
            Err(_) => unclear,
        });
    }
    if let Some((count, sides)) = item.split_once(['d', 'D'])
        && let Some(count) =
            count.strip_suffix(' ').map(str::trim).filter(|count| is_digits(count) && *count != "1")
    {
        let (sum, each) = (format!("{count}d{sides}"), format!("{count}xd{sides}"));
        let unclear = diagnose!(
            "{shown} reads two ways. Write {sum} for one heap, or {each} for a heap from each die."
        );
        return Err(unclear
            .offer(&format!("One heap: {sum}"), &sum)
            .offer(&format!("A heap from each die: {each}"), &each));
    }
    Ok(())
}

pub(super) fn split_copies(item: &str) -> Parsed<(usize, &str)> {
    let parts = item.split_once(['x', 'X']).map(|(copies, dice)| (copies.trim(), dice.trim()));
    let Some((copies, dice)) = parts.filter(|(copies, _)| is_digits(copies)) else {
        return Ok((1, item));
    };
    match copies.parse::<u32>() {
        Ok(0) => refuse!("{} makes no heaps. Ask for at least one.", quoted(item)),
        Ok(_) if dice.is_empty() => refuse!("{} needs dice after the x, as in 3xd6.", quoted(item)),
        Ok(copies) => Ok((copies as usize, dice)),
        Err(_) => {
            refuse!("{} is past the limit of {} heaps.", quoted(copies), Position::MOST_HEAPS)
        }
    }
}

/// One heap is hardly a game, so `4d6` may have been meant as four heaps.
pub fn warning_about_bet(bet: &Bet) -> Option<Diagnostic> {
    let [dice] = bet.heaps() else { return None };
    let pool = dice.lone_pool().filter(|pool| pool.count > 1 && pool.keep.is_none())?;
    let each = format!("{}x{}", pool.count, Pool { count: 1, ..pool.clone() });
    let warning = diagnose!("{pool} was read as one heap, the sum of {} dice.", pool.count);
    Some(warning.offer(&format!("A heap from each die: {each}"), &each))
}

pub fn write_bet(bet: &Bet) -> String {
    let write_run = |run: &[Dice]| match run {
        [dice, _, ..] if dice.count() > 0 => format!("{}x{dice}", run.len()),
        _ => vec![run[0].to_string(); run.len()].join(","),
    };
    bet.heaps().chunk_by(Dice::eq).map(write_run).collect::<Vec<_>>().join(",")
}

impl From<HeapsError> for Diagnostic {
    fn from(error: HeapsError) -> Self {
        Self::new(match error {
            HeapsError::Empty => "There are no heaps. Give at least one.".to_owned(),
            HeapsError::TooMany { limit, asked } => {
                format!("That is {} heaps, and the limit is {limit}.", grouped(asked))
            }
            HeapsError::TooLarge { heap, limit, asked } => {
                let (asked, limit) = (grouped(asked), grouped(limit));
                format!("Heap {} has {asked} counters, and the limit is {limit}.", heap + 1)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Parsed<Bet> {
        read_bet(text, Rules::default())
    }

    #[test]
    fn reads_what_people_type_and_writes_it_tidily() {
        for (typed, tidy) in [
            ("3 x 2D6", "3x2d6"),
            ("d6; d6, d20,", "2xd6,d20"),
            ("d6 2d6 2xd4", "d6,2d6,2xd4"),
            ("1+2d6,2d6 + 1", "2x2d6+1"),
            ("d6 +d4", "d6+d4"),
            ("3xd4-1", "3xd4-1"),
            ("3d6", "3d6"),
            ("three heaps of two dice", "3x2d6"),
            ("[d6, a 20-sided die and (d4 + 1)]", "d6,d20,d4+1"),
            ("2x(d6+1)", "2xd6+1"),
            ("3 4 5", "3,4,5"),
            ("3-4-5", "3,4,5"),
            ("2x4,0", "4,4,0"),
            ("100x10d6", "100x10d6"),
            ("d10000", "d10000"),
            ("3x4d6, drop the lowest", "3x4d6kh3"),
            ("d{0, 0, 4} max(d6, d8)", "d{0,0,4},max(d6,d8)"),
            ("d20 with advantage and d{-1,1}+1", "2d20kh1,d{-1,1}+1"),
        ] {
            let bet = read(typed).unwrap();
            assert_eq!(write_bet(&bet), tidy);
            assert_eq!(read(tidy), Ok(bet));
        }
    }

    #[test]
    fn says_why_it_refuses() {
        for (typed, cause) in [
            ("5-3", "two ways"),
            ("2 d6", "two ways"),
            ("3-18", "the range of one"),
            ("4d6 d1", "several ways"),
            ("8d6/2", "dividing"),
            ("d6 or d8", "no “or”"),
            ("best of 2d6 and d12", "one roll, or separate heaps"),
            ("d6, 3 times", "not read"),
            ("a pair of 3", "not a sum"),
            ("d1,000", "two ways"),
            ("three dice", "two ways"),
            ("1,000", "two ways"),
            ("1 000", "two ways"),
            ("", "missing"),
            ("d6,,d6", "missing"),
            ("0xd6", "no heaps"),
            ("3x", "needs dice"),
            ("d6,d6-3", "Heap 2 can come out as -2"),
            ("101xd6", "limit is 100"),
            ("99999999999xd6", "limit of 100"),
            ("91x11d6", "1,001 dice"),
            ("d10001", "limit is 10,000"),
            ("999999x999999d999999", "limit is 1,000"),
        ] {
            let message = read(typed).unwrap_err().to_string();
            assert!(message.contains(cause), "{typed}: {message}");
        }
    }
}

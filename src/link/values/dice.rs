use super::grouped;
use super::number::is_digits;
use super::spoken::{plainly, reworded};
use crate::chance::{Dice, DiceGroup, Sign};
use crate::link::{Misreading, misread, quoted, refuse};

pub const MOST_DICE: u64 = 1_000;
pub const HIGHEST_TOTAL: i64 = 10_000;

const DICE_WORDS: [(&str, &str); 16] = [
    ("the", ""),
    ("roll", ""),
    ("a", ""),
    ("an", ""),
    ("fair", ""),
    ("standard", ""),
    ("ordinary", ""),
    ("single", ""),
    ("pair of", "2"),
    ("sum of", ""),
    ("total of", ""),
    ("dice", "die"),
    ("plus", "+"),
    ("minus", "-"),
    ("heaps of", "x"),
    ("piles of", "x"),
];

/// Dice that are named in words, in their usual notation: `two six-sided dice` is `2 d6`.
pub fn in_dice_notation(text: &str) -> String {
    let text = plainly(text).replace("-sided", " sided").replace(',', " , ");
    let text = reworded(&text, &DICE_WORDS);
    let mut words: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match (word, words.last_mut()) {
            ("sided", Some(sides)) => sides.insert(0, 'd'),
            ("die", Some(named)) if named.contains('d') => {}
            ("die", _) => words.push("d6".to_owned()),
            _ => words.push(word.to_owned()),
        }
    }
    words.join(" ").replace(" ,", ",")
}

/// A sum or difference of whole numbers and dice, such as `2d6+1`. Its totals may be negative.
pub fn read_dice(text: &str) -> Result<Dice, Misreading> {
    let mut dice = Dice { groups: Vec::new(), constant: 0 };
    for (sign, term) in terms(text).ok_or_else(|| not_a_sum(text))? {
        match term.split_once(['d', 'D']) {
            Some((count, sides)) => {
                let count = if count.is_empty() { 1 } else { number(count.trim(), text)? };
                let sides = if sides.trim() == "%" { 100 } else { number(sides.trim(), text)? };
                if sides == 0 {
                    refuse!("In {}, a die needs at least one side. Try d6.", quoted(text));
                }
                if count == 0 {
                    refuse!("{} rolls no dice. Ask for at least one, as in d6.", quoted(text));
                }
                check_dice_count(dice.count() as u64 + u64::from(count))?;
                dice.groups.push(DiceGroup { sign, count, sides });
            }
            None if sign == Sign::Plus => dice.constant += i64::from(number(term, text)?),
            None => dice.constant -= i64::from(number(term, text)?),
        }
    }
    if let Some(total) =
        [dice.highest(), dice.lowest()].into_iter().find(|total| total.abs() > HIGHEST_TOTAL)
    {
        let (total, limit) = (grouped(total), grouped(HIGHEST_TOTAL));
        refuse!("{} can total {total}, and the limit is {limit}.", quoted(text));
    }
    Ok(dice)
}

pub fn check_dice_count(count: u64) -> Result<(), Misreading> {
    if count > MOST_DICE {
        refuse!("That is {} dice, and the limit is {} in all.", grouped(count), grouped(MOST_DICE));
    }
    Ok(())
}

/// Each term with its sign, once the signs of its brackets are taken in. The last bracket may be
/// left open, since a link sheds the punctuation at its end.
fn terms(text: &str) -> Option<Vec<(Sign, &str)>> {
    const MARKS: [char; 4] = ['+', '-', '(', ')'];
    let (mut terms, mut brackets) = (Vec::new(), Vec::new());
    // Whether the next term is subtracted, or `None` where no term may come.
    let mut is_minus = Some(false);
    for piece in text.split_inclusive(MARKS) {
        let term = piece.trim_end_matches(MARKS).trim();
        if !term.is_empty() {
            terms.push((if is_minus.take()? { Sign::Minus } else { Sign::Plus }, term));
        }
        let so_far = is_minus.or(brackets.last().copied()).unwrap_or(false);
        match piece.chars().last()? {
            '+' => is_minus = Some(so_far),
            '-' => is_minus = Some(!so_far),
            '(' => brackets.push(is_minus?),
            ')' => _ = brackets.pop().filter(|_| is_minus.is_none())?,
            _ => {}
        }
    }
    is_minus.is_none().then_some(terms)
}

fn not_a_sum(text: &str) -> Misreading {
    misread!(
        "{} is not a sum of dice and whole numbers. Write one such as d6 or 2d6+1.",
        quoted(text)
    )
}

fn number(digits: &str, expression: &str) -> Result<u32, Misreading> {
    if !is_digits(digits) {
        return Err(not_a_sum(expression));
    }
    let Ok(number) = digits.parse() else {
        let (dice, total) = (grouped(MOST_DICE), grouped(HIGHEST_TOTAL));
        refuse!("{} is past the limits of {dice} dice and totals to {total}.", quoted(digits));
    };
    Ok(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_terms_in_any_order() {
        for (typed, tidy) in [
            ("1D6", "d6"),
            ("9 + 2d6", "2d6+9"),
            ("d4-1", "d4-1"),
            ("d%", "d100"),
            ("-d6+10", "10-d6"),
            ("d6+2-d4-2", "d6-d4"),
            ("7", "7"),
            ("1d6 + -1", "d6-1"),
            ("(1d4 - 1", "d4-1"),
            ("d8-(d4-(d2+1))+3", "d8-d4+d2+4"),
            ("1000d10", "1000d10"),
        ] {
            assert_eq!(read_dice(typed).unwrap().to_string(), tidy);
        }
    }

    #[test]
    fn refuses_what_is_not_a_sum_within_the_limits() {
        for typed in [
            "", "d", "d0", "0d6", "d6+", "2(d6)", "(d6)2", "d6)", "()", "4d6kh3", "1001d2",
            "d10001", "1 2d6",
        ] {
            assert!(read_dice(typed).is_err(), "{typed}");
        }
    }
}

//! What people write around a value, and in place of its digits.

const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// What a number that stands alone may count.
const EVENTS: [&str; 7] = ["flip", "toss", "roll", "throw", "time", "game", "trial"];

/// What any number may count.
const THINGS: [&str; 13] = [
    "counter",
    "stone",
    "match",
    "matchstick",
    "stick",
    "coin",
    "token",
    "object",
    "chip",
    "pebble",
    "item",
    "piece",
    "card",
];

pub const QUOTES: [char; 10] = ['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»'];
pub const OPENERS: [char; 3] = ['(', '[', '{'];
pub const CLOSERS: [char; 3] = [')', ']', '}'];

/// `six` or `Twenty`, as a number.
pub fn number_word(word: &str) -> Option<usize> {
    let place = |words: &[&str]| words.iter().position(|known| known.eq_ignore_ascii_case(word));
    place(&UNITS).or_else(|| Some(20 + 10 * place(&TENS)?))
}

/// What a word would be without each ending that a plural can have, after the word itself.
pub fn singulars(word: &str) -> impl Iterator<Item = &str> {
    ["", "s", "es", "'s", "’s"].into_iter().filter_map(|ending| {
        let (stem, end) = word.split_at_checked(word.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    })
}

/// Whether a word is one of these, or the plural of one, in either case.
pub fn is_among<'a>(word: &str, list: impl IntoIterator<Item = &'a str>) -> bool {
    let stems: Vec<&str> = singulars(word).collect();
    list.into_iter().any(|known| stems.iter().any(|stem| stem.eq_ignore_ascii_case(known)))
}

/// The text without the quotation marks and brackets that enclose all of it. The closing ones may
/// be missing, since a link sheds the punctuation at its end.
pub fn unwrapped(text: &str) -> &str {
    let text = text.trim().trim_matches(QUOTES).trim();
    let Some(inside) = text.strip_prefix(OPENERS) else { return text };
    match closer_of(inside) {
        None => inside.trim(),
        Some(end) if end + 1 == inside.len() => inside[..end].trim(),
        Some(_) => text,
    }
}

/// Where the bracket that was opened just before this text is closed.
pub fn closer_of(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.find(|mark| {
        depth += i32::from(OPENERS.contains(&mark)) - i32::from(CLOSERS.contains(&mark));
        depth == 0
    })
}

/// `10⁶` as `10^6`.
pub fn with_carets(text: &str) -> String {
    let (mut written, mut was_raised) = (String::new(), false);
    for mark in text.chars() {
        let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip('0'..).find(|&(raised, _)| raised == mark);
        if digit.is_some() && !was_raised {
            written.push('^');
        }
        written.push(digit.map_or(mark, |(_, digit)| digit));
        was_raised = digit.is_some();
    }
    written
}

/// Unwrapped and in lower case, with single spaces, and with numbers under a thousand in digits.
pub fn plainly(text: &str) -> String {
    let text = reworded(&with_carets(unwrapped(text)), &[]).to_ascii_lowercase();
    let (mut written, mut rest) = (String::new(), text.as_str());
    while let Some(start) = rest.find(|mark: char| mark.is_ascii_alphabetic()) {
        written += &rest[..start];
        let (word, after) = first_word(&rest[start..]);
        let number = leading_number(&rest[start..]);
        written += &number.map_or_else(|| word.to_owned(), |(number, _)| number.to_string());
        rest = number.map_or(after, |(_, after)| after);
    }
    written + rest
}

/// The number in words that the text begins with, if it is under a thousand, and what follows.
fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (word, rest) = first_word(text);
    if let (Some(hundreds @ 1..=9), Some(rest)) =
        (number_word(word).or((word == "a").then_some(1)), rest.strip_prefix(" hundred"))
    {
        let small = rest.strip_prefix(" and ").or(rest.strip_prefix(' ')).and_then(under_a_hundred);
        let is_part =
            |(_, rest): &(usize, &str)| !rest.starts_with(" hundred") && !counts_sides(rest);
        let (small, rest) = small.filter(is_part).unwrap_or((0, rest));
        return Some((100 * hundreds + small, rest));
    }
    under_a_hundred(text)
}

fn under_a_hundred(text: &str) -> Option<(usize, &str)> {
    let (word, rest) = first_word(text);
    let number = number_word(word)?;
    match rest.strip_prefix([' ', '-']).map(first_word) {
        Some((_, after)) if rest.starts_with(' ') && counts_sides(after) => Some((number, rest)),
        Some((unit, after)) if let (20.., Some(unit @ 1..=9)) = (number, number_word(unit)) => {
            Some((number + unit, after))
        }
        _ => Some((number, rest)),
    }
}

/// In “twenty six-sided dice”, the six is no part of the twenty.
fn counts_sides(after: &str) -> bool {
    after.strip_prefix([' ', '-']).is_some_and(|rest| rest.starts_with("sided dice"))
}

/// The known word that an unknown one is a slip for.
pub fn meant_word<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let slips = match typed.len() {
        4..7 => 1,
        7..20 => 2,
        _ => return None,
    };
    let near = known.filter(|word| is_slip_for(typed, word, slips));
    near.min_by_key(|&word| (strsim::osa_distance(typed, word), word)).filter(|&word| word != typed)
}

/// Whether at most so many letters added, dropped, changed or swapped make one word of the other.
pub fn is_slip_for(typed: &str, word: &str, slips: usize) -> bool {
    typed.chars().count().abs_diff(word.chars().count()) <= slips
        && strsim::osa_distance(typed, word) <= slips
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|mark: char| !mark.is_ascii_alphabetic()).unwrap_or(text.len()))
}

/// The text with single spaces, and with each of these phrases replaced in turn, wherever it stands
/// as whole words. A phrase that is said twice over is replaced once, so that a stutter is refused.
pub fn reworded(text: &str, phrases: &[(&str, &str)]) -> String {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    for (phrase, replacement) in phrases {
        let mut at = 0;
        while at < words.len() {
            if phrase.starts_with(words[at])
                && let end = at + phrase.split(' ').count()
                && words.get(at..end).is_some_and(|found| found.join(" ") == *phrase)
            {
                words.splice(at..end, replacement.split_whitespace());
                at += replacement.split_whitespace().count();
            }
            at += 1;
        }
    }
    words.join(" ")
}

/// `3 stones` as `3`.
pub fn without_thing(text: &str) -> &str {
    without_last(text, &THINGS)
}

/// `100 flips` as `100`.
pub fn without_noun(text: &str) -> &str {
    without_last(without_thing(text), &EVENTS)
}

/// Whether the text ends as `3 times` does.
pub fn counts_events(text: &str) -> bool {
    without_last(text, &EVENTS) != text
}

fn without_last<'a>(text: &'a str, nouns: &[&str]) -> &'a str {
    let is_noun = |word| singulars(word).any(|word| nouns.contains(&word));
    text.rsplit_once(' ').filter(|(_, last)| is_noun(last)).map_or(text, |(number, _)| number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_brackets_around_the_whole_are_dropped() {
        for (typed, inside) in
            [("[9, 7]", "9, 7"), ("“(d4-1", "d4-1"), ("(a),(b)", "(a),(b)"), ("d{6,6}", "d{6,6}")]
        {
            assert_eq!(unwrapped(typed), inside);
        }
    }

    #[test]
    fn number_words_become_digits() {
        assert_eq!(plainly("Twenty-one,  two six-sided, tone"), "21, 2 6-sided, tone");
        assert_eq!(plainly("three four forty"), "3 4 40");
        assert_eq!(plainly("a hundred and fifty, one hundred and two hundred"), "150, 100 and 200");
    }
}

//! Plain text as people type it, and as messages print it.

use std::fmt::Display;

/// Folds the many ways to type a character into one, and trims the ends. Case is kept, so that a
/// message can quote what was typed.
pub fn normalise(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let folded: String = text
        .char_indices()
        .filter_map(|(place, character)| match character {
            '！'..='～' => char::from_u32(character as u32 - FULL_WIDTH_OFFSET),
            '‐'..='―' | '−' => Some('-'),
            // After dice, an `x` would make them explode.
            '×' | '✕' if ends_in_a_die(&text[..place]) => Some('*'),
            '×' | '✕' => Some('x'),
            '、' | '،' => Some(','),
            '⁄' | '∕' => Some('/'),
            _ if character.is_whitespace() => Some(' '),
            _ if is_invisible(character) => None,
            _ => Some(character),
        })
        .collect();
    folded.trim().to_owned()
}

fn ends_in_a_die(text: &str) -> bool {
    let before = text.trim_end_matches(|mark: char| mark.is_ascii_digit());
    before.len() < text.len() && before.ends_with(['d', 'D', 'w', 'W'])
}

/// What cannot be seen, turns text around, or is no character at all.
fn is_invisible(character: char) -> bool {
    let is_noncharacter =
        u32::from(character) & 0xFFFE == 0xFFFE || ('\u{FDD0}'..='\u{FDEF}').contains(&character);
    let is_formatting = matches!(
        character,
        '\u{AD}'
            | '\u{61C}'
            | '\u{200B}'..='\u{200F}'
            | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}'
            | '\u{FE0F}'
            | '\u{FEFF}'
    );
    is_noncharacter || is_formatting || character.is_control()
}

/// Capitals, letter for letter: `ß` stays one symbol, and does not become `SS`.
pub fn capitals(text: &str) -> String {
    let capital = |letter: char| {
        let mut upper = letter.to_uppercase();
        if upper.len() == 1 { upper.next().unwrap_or(letter) } else { letter }
    };
    text.chars().map(capital).collect()
}

/// Each run of letters and digits.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// A number with commas between its thousands: `1,000,000`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) && text != "-" {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Alternatives in a sentence: `a, b or c`.
pub fn either(words: &[&str]) -> String {
    match words {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folds_look_alike_characters() {
        assert_eq!(normalise("\u{FEFF} ３×２ｄ６\u{A0}−\u{3000}１，"), "3x2d6 - 1,");
    }

    #[test]
    fn capitals_keep_the_number_of_letters() {
        assert_eq!(capitals("ht-éłčάяß÷7"), "HT-ÉŁČΆЯß÷7");
    }

    #[test]
    fn groups_thousands() {
        assert_eq!([grouped(999), grouped(-100), grouped(1_234_567)], ["999", "-100", "1,234,567"]);
    }
}

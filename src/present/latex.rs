//! Any text as LaTeX that needs no package, and prints what was written.

use super::number::SUPERSCRIPTS;

pub fn escape(text: &str) -> String {
    let (mut written, mut previous) = (String::new(), None);
    for letter in text.chars() {
        // TeX would join these pairs into a dash or a quotation mark.
        if matches!((previous, letter), (Some('-' | '–'), '-') | (Some('\''), '\'')) {
            written += "{}";
        }
        written += &character(letter);
        previous = Some(letter);
    }
    written
}

fn character(letter: char) -> String {
    match letter {
        '{' | '}' | '$' | '&' | '#' | '_' | '%' => format!(r"\{letter}"),
        '\u{A0}' => "~".to_owned(),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' | '~' => format!(r"\{letter}{{}}"),
        // After `\\` or `\item`, these would be read as part of the command.
        '[' | '*' => format!("{{{letter}}}"),
        '⁻' => r"\textsuperscript{-}".to_owned(),
        _ if let Some(digit) = SUPERSCRIPTS.iter().position(|&it| it == letter) => {
            format!(r"\textsuperscript{{{digit}}}")
        }
        _ if let Some(command) = command(letter).or_else(|| greek(letter)) => {
            format!("${command}$")
        }
        _ if let Some(slot) = cyrillic(letter) => {
            format!(r"{{\font\cyrillic=wncyr10 \cyrillic\symbol{{{slot}}}}}")
        }
        _ if is_in_standard_fonts(letter) => letter.to_string(),
        _ => format!(r"$\langle$U+{:04X}$\rangle$", u32::from(letter)),
    }
}

/// Mathematics for a sign that the standard text font lacks.
pub fn command(sign: char) -> Option<&'static str> {
    Some(match sign {
        '−' => "-",
        '<' => "<",
        '>' => ">",
        '|' => "|",
        '′' => "'",
        '≈' => r"\approx",
        '≤' => r"\le",
        '≥' => r"\ge",
        '≠' => r"\ne",
        '×' => r"\times",
        '÷' => r"\div",
        '⋯' => r"\cdots",
        '∑' => r"\sum",
        '∞' => r"\infty",
        '√' => r"\surd",
        _ => return None,
    })
}

/// TeX has no names for the letters that look like Latin ones.
fn greek(letter: char) -> Option<&'static str> {
    const CAPITALS: &str = r"A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma \Sigma T \Upsilon \Phi X \Psi \Omega";
    const SMALL: &str = r"\alpha \beta \gamma \delta \epsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma \sigma \tau \upsilon \phi \chi \psi \omega";
    let (names, first) = if letter < 'α' { (CAPITALS, 'Α') } else { (SMALL, 'α') };
    names.split(' ').nth(u32::from(letter).checked_sub(first.into())? as usize)
}

/// A letter's place in the AMS Cyrillic font, which comes with LaTeX.
fn cyrillic(letter: char) -> Option<usize> {
    const SLOTS: &str = "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁ  ЅЯюжйё  ѕя                                 \
        АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ   ЬЪ абцдефгхијклмнопчрстувщшыз   ьъ";
    SLOTS.chars().position(|it| it == letter).filter(|_| letter != ' ')
}

fn is_in_standard_fonts(letter: char) -> bool {
    const LATIN_BUT_MISSING: &str = "«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
    matches!(letter, ' '..='~' | '¡'..='ſ') && !LATIN_BUT_MISSING.contains(letter)
        || "‘’“”–—…€→".contains(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_prints_as_it_was_written() {
        for (text, expected) in [
            ("1--1", "1-{}-1"),
            ("a<b é", "a$<$b é"),
            ("Ωα", r"$\Omega$$\alpha$"),
            ("А", r"{\font\cyrillic=wncyr10 \cyrillic\symbol{65}}"),
            ("ъ", r"{\font\cyrillic=wncyr10 \cyrillic\symbol{127}}"),
            ("正", r"$\langle$U+6B63$\rangle$"),
        ] {
            assert_eq!(escape(text), expected);
        }
    }
}

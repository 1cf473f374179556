use super::either;
use super::spoken::unwrapped;
use crate::link::{Diagnostic, diagnose, quoted};

/// A setting that is one of a few words.
pub trait Choice: Copy + 'static {
    const ALL: &'static [Self];
    /// For each choice, the word that a link writes, and then any others that mean the same.
    const WORDS: &'static [&'static [&'static str]];

    fn word(self) -> &'static str;

    fn read(text: &str) -> Result<Self, Diagnostic> {
        find_word(text, Self::WORDS).map(|index| Self::ALL[index])
    }
}

fn find_word(text: &str, choices: &[&[&str]]) -> Result<usize, Diagnostic> {
    let is_typed = |word: &&str| word.eq_ignore_ascii_case(unwrapped(text));
    choices.iter().position(|words| words.iter().any(is_typed)).ok_or_else(|| {
        let words: Vec<&str> = choices.iter().map(|words| words[0]).collect();
        let unknown =
            diagnose!("{} is not one of the choices. Use {}.", quoted(text), either(&words));
        words.into_iter().fold(unknown, Diagnostic::suggest)
    })
}

/// Implements [`Choice`] for an enum, given the words for each variant.
macro_rules! choices {
    ($name:ident { $($variant:ident => $word:literal $(| $synonym:literal)*),+ $(,)? }) => {
        impl $crate::link::values::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const WORDS: &'static [&'static [&'static str]] = &[$(&[$word $(, $synonym)*]),+];

            fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }
    };
}
pub(crate) use choices;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Off,
    On,
}

choices!(Switch { Off => "off" | "no" | "false" | "0", On => "on" | "yes" | "true" | "1" });

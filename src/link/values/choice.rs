use super::either;
use super::spoken::unwrapped;
use crate::link::{Diagnostic, Parsed, diagnose, quoted};

/// A setting that is one of a few words.
pub trait Choice: Copy + 'static {
    const ALL: &'static [Self];
    /// For each choice, the word that a link writes, and then any others that mean the same.
    const WORDS: &'static [&'static [&'static str]];

    fn word(self) -> &'static str;

    fn read(text: &str) -> Parsed<Self> {
        let is_typed = |word: &&str| word.eq_ignore_ascii_case(unwrapped(text));
        if let Some(index) = Self::WORDS.iter().position(|words| words.iter().any(is_typed)) {
            return Ok(Self::ALL[index]);
        }
        let words: Vec<&str> = Self::WORDS.iter().map(|words| words[0]).collect();
        let unknown =
            diagnose!("{} is not one of the choices. Use {}.", quoted(text), either(&words));
        Err(words.into_iter().fold(unknown, Diagnostic::suggest))
    }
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

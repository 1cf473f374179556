//! A game's settings as fields. They come from its text alone, so a wrong value keeps its field.

use num_traits::Signed;

use super::link::{SETTING_PREFIX, key_of};
use crate::exact::Fraction;
use crate::lang::rules::{Rules, Setting};
use crate::link::Draft;
use crate::link::values::read_signed;
use crate::present::number::in_full;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingField {
    pub name: String,
    /// Its value as the rules give it.
    pub usual: String,
    /// Whether digits alone are likely to do.
    pub is_count: bool,
}

impl SettingField {
    /// `None` if the rules cannot be read.
    pub fn all_in(text: &str) -> Option<Vec<Self>> {
        let is_count = |value: &Fraction| value.is_integer() && !value.is_negative();
        let field = |Setting { name, value, span, range }: Setting| {
            let written = &text[span.range()];
            let is_typable = read_signed(written).as_ref() == Ok(&value);
            Self {
                usual: if is_typable { written.to_owned() } else { in_full(&value) },
                is_count: is_count(&value)
                    && range.iter().all(|range| is_count(&range.from) && is_count(&range.step)),
                name,
            }
        };
        if text.len() > Rules::LONGEST {
            return None;
        }
        Some(Rules::parse(text).ok()?.settings.into_iter().map(field).collect())
    }

    /// Both of the keys that a link may have for it.
    fn keys(&self) -> [String; 2] {
        [key_of(&self.name), format!("{SETTING_PREFIX}{}", self.name.to_lowercase())]
    }

    pub fn text_in<'a>(&'a self, draft: &'a Draft) -> &'a str {
        let keys = self.keys();
        let typed = draft.pairs().find(|(name, _)| keys.iter().any(|key| key == name));
        typed.map_or(&self.usual, |(_, text)| text)
    }

    /// The usual value leaves the draft, so that the field goes on following the rules.
    pub fn set(&self, draft: &mut Draft, text: &str) {
        let keys = self.keys();
        for key in &keys {
            draft.remove_named(key);
        }
        if text != self.usual {
            draft.add_typed(&keys[0], text);
        }
    }
}

//! The ways out of a mistake. Readers propose them, and a page offers those that it would accept.

use thiserror::Error;

use super::{Draft, InputError, Key, Mistake, shortened};

/// A mistake in one value, with what may have been meant.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{mistake}")]
pub struct Misreading {
    pub mistake: Mistake,
    pub offers: Vec<Offer>,
}

/// Text that could stand in the place of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub label: String,
    pub text: String,
}

/// An error in a draft, with the ways out of it.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{error}")]
pub struct Refusal {
    pub error: InputError,
    pub fixes: Vec<Fix>,
}

/// A way out of an error, which a page offers as a button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub label: String,
    pub draft: Draft,
}

/// A [`Misreading`] with this formatted message.
macro_rules! misread {
    ($($message:tt)*) => {
        $crate::link::Misreading::new(format!($($message)*))
    };
}
pub(crate) use misread;

/// Returns a [`Misreading`] that has nothing to offer.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::link::misread!($($message)*))
    };
}
pub(crate) use refuse;

impl Misreading {
    pub fn new(message: String) -> Self {
        Self { mistake: Mistake(message), offers: Vec::new() }
    }

    pub fn offer(mut self, label: &str, text: &str) -> Self {
        self.offers.push(Offer { label: shortened(label, 48), text: text.to_owned() });
        self
    }

    /// Offers text that is its own best label.
    pub fn suggest(self, text: &str) -> Self {
        self.offer(&format!("Use {text}"), text)
    }

    /// For a part of a value, where text that fixes the part alone would replace the whole.
    pub fn without_offers(self) -> Self {
        Self { offers: Vec::new(), ..self }
    }

    /// For a value that is part of a larger one, which `whole` rebuilds around it.
    pub fn within(mut self, whole: &dyn Fn(&str) -> String) -> Self {
        for offer in &mut self.offers {
            offer.text = whole(&offer.text);
        }
        self
    }

    /// Blames the mistake on a field of this draft.
    pub fn in_field(self, key: Key, draft: &Draft) -> Refusal {
        let fix = |Offer { label, text }| Fix { label, draft: draft.with(key, &text) };
        Refusal {
            error: self.mistake.in_field(key),
            fixes: self.offers.into_iter().map(fix).collect(),
        }
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self { error, fixes: Vec::new() }
    }
}

/// Reads each item of a list. The first mistake is reported, and its offers fix the others too.
pub fn read_each<'a, T>(
    items: &[&'a str],
    read: impl Fn(&'a str) -> Result<T, Misreading>,
) -> Result<Vec<T>, Misreading> {
    let values: Result<Vec<T>, Misreading> = items.iter().map(|item| read(item)).collect();
    values.map_err(|first| across_list(first, items, &|item| read(item).err()))
}

fn across_list<'a>(
    mut first: Misreading,
    items: &[&'a str],
    fault_in: &dyn Fn(&'a str) -> Option<Misreading>,
) -> Misreading {
    const MOST_LABELS: usize = 3;
    if first.offers.is_empty() {
        return first;
    }
    let faults: Vec<Option<Misreading>> = items.iter().map(|item| fault_in(item)).collect();
    for (rank, offer) in first.offers.iter_mut().enumerate() {
        let (mut labels, mut fixed) = (Vec::new(), Vec::new());
        for (&item, fault) in items.iter().zip(&faults) {
            let own = fault.as_ref().and_then(|fault| fault.offers.get(rank));
            labels
                .extend(own.map(|own| own.label.as_str()).filter(|label| !labels.contains(label)));
            fixed.push(own.map_or(item, |own| &own.text));
        }
        offer.text = fixed.join(",");
        // The label owns up to the changes in the other items.
        offer.label = if labels.len() > MOST_LABELS {
            format!("{}, and mend the others", labels[0])
        } else {
            labels.join("; ")
        };
    }
    first
}

/// Says what is wrong with a draft, if anything.
type Judge<'a> = &'a dyn Fn(&Draft) -> Option<InputError>;

impl Refusal {
    /// Keeps the fixes that lead to a sound draft, if need be by resetting other fields.
    pub(super) fn with_sound_fixes(self, judge: Judge) -> Self {
        let blamed = self.error.key;
        let mut fixes: Vec<Fix> = Vec::new();
        for Fix { label, draft } in self.fixes {
            let Some((draft, reset)) = reset_until_sound(draft, blamed, judge) else { continue };
            let label =
                if reset.is_empty() { label } else { format!("{label}, and reset {reset}") };
            if fixes.iter().all(|fix| fix.draft != draft) {
                fixes.push(Fix { label, draft });
            }
        }
        Self { error: self.error, fixes }
    }

    /// The same, but with no fix left it offers to reset what is wrong.
    pub(super) fn vetted(self, draft: &Draft, judge: Judge) -> Self {
        let Self { error, mut fixes } = self.with_sound_fixes(judge);
        if fixes.is_empty() {
            fixes.push(match reset_until_sound(draft.clone(), None, judge) {
                Some((draft, reset)) => Fix { label: format!("Reset {reset}"), draft },
                None => Fix { label: "Start afresh".to_owned(), draft: draft.blank() },
            });
        }
        Self { error, fixes }
    }
}

/// The draft less its wrong fields, and their names. It fails if `kept` would have to go.
fn reset_until_sound(mut draft: Draft, kept: Option<Key>, judge: Judge) -> Option<(Draft, String)> {
    let mut reset: Vec<String> = Vec::new();
    while let Some(error) = judge(&draft) {
        let key = error.key.filter(|&key| Some(key) != kept && draft.given(key).is_some())?;
        draft.remove(key);
        reset.push(key.label.to_ascii_lowercase());
    }
    Some((draft, reset.join(" and ")))
}

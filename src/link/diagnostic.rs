//! The one error of every reader.

use std::ops::Range;

use thiserror::Error;

use super::{InputError, Key, Mistake};

/// What a reader returns.
pub type Parsed<T> = Result<T, Diagnostic>;

/// What is wrong with some text, where, and what may have been meant.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{message}")]
pub struct Diagnostic {
    /// The bytes at fault, if the reader can point to them.
    pub span: Option<Range<usize>>,
    /// Whole sentences, for the visitor.
    pub message: String,
    /// Texts to put in place of the whole. A page shows only those that it would accept.
    pub fixes: Vec<Suggestion>,
    /// Whether it rules out handing the text to another reader, which would be guessing.
    pub is_final: bool,
}

/// Text that could be put in a field, with the label of the button that puts it there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub label: String,
    pub text: String,
}

/// A [`Diagnostic`] with this formatted message.
macro_rules! diagnose {
    ($($message:tt)*) => {
        $crate::link::Diagnostic::new(format!($($message)*))
    };
}
pub(crate) use diagnose;

/// Returns a [`Diagnostic`] with this formatted message, and no fixes.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::link::diagnose!($($message)*))
    };
}
pub(crate) use refuse;

impl Diagnostic {
    pub fn new(message: String) -> Self {
        Self { span: None, message, fixes: Vec::new(), is_final: false }
    }

    /// Adds a fix that leads to this text.
    pub fn offer(mut self, label: &str, text: &str) -> Self {
        self.fixes.push(Suggestion { label: shortened(label, 48), text: text.to_owned() });
        self
    }

    /// Adds a fix whose text is its own best label.
    pub fn suggest(self, text: &str) -> Self {
        self.offer(&format!("Use {text}"), text)
    }

    /// Points to the bytes at fault.
    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Points to a part of `text`, which is all that the fixes were written to replace.
    pub fn at_part_of(self, text: &str, span: Range<usize>) -> Self {
        let (before, after) = (&text[..span.start], &text[span.end..]);
        self.within(|part| format!("{before}{part}{after}")).at(span)
    }

    /// Turns the fixes for a part of some text into fixes for the `whole`.
    pub fn within(mut self, whole: impl Fn(&str) -> String) -> Self {
        for fix in &mut self.fixes {
            fix.text = whole(&fix.text);
        }
        self
    }

    /// Drops the fixes, where they are for a part of some text and would replace the whole.
    pub fn without_fixes(self) -> Self {
        Self { fixes: Vec::new(), ..self }
    }

    /// Its message alone, blamed on a field.
    pub fn into_error(self, key: Key) -> InputError {
        Mistake(self.message).in_field(key)
    }

    /// Rules out handing the text to another reader.
    pub fn into_final(self) -> Self {
        Self { is_final: true, ..self }
    }
}

/// The visitor's text in quotation marks, cut short if it would swamp a message.
pub fn quoted(text: &str) -> String {
    format!("“{}”", shortened(text, 32))
}

/// The text, with `…` for whatever follows its `longest` characters.
pub fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

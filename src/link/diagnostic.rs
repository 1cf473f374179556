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

    /// The message and, under it, the numbered line of `text` at fault, with carets under the words.
    pub fn render(&self, text: &str) -> String {
        /// The most characters that are shown before the words, of them, and after them.
        const MOST: usize = 60;
        let Some(span) = self.span.as_ref().filter(|&span| text.get(span.clone()).is_some()) else {
            return self.message.clone();
        };
        let is_line_end = |character| matches!(character, '\n' | '\r');
        let start = text[..span.start].rfind(is_line_end).map_or(0, |end| end + 1);
        let end = text[start..].find(is_line_end).map_or(text.len(), |length| start + length);
        let number = 1 + text[..start].replace("\r\n", "\n").matches(is_line_end).count();

        let reversed = |part: &str| part.chars().rev().collect::<String>();
        let before = reversed(&shortened(&reversed(&text[start..span.start]), MOST));
        let words = shortened(&text[span.start..span.end.min(end)], MOST);
        let after = shortened(&text[span.end.min(end)..end], MOST);
        let line = format!("{before}{words}{after}").replace(char::is_control, " ");
        let margin = " ".repeat(number.to_string().len());
        let indent = " ".repeat(before.chars().count());
        let carets = "^".repeat(words.chars().count().max(1));
        format!("{self}\n{number} | {}\n{margin} | {indent}{carets}", line.trim_end())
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

#[cfg(test)]
mod tests {
    #[test]
    fn shows_the_line_at_fault_with_carets() {
        let text = "x = 1\r\n\ty = “é” + z\nfind y";
        let start = text.find('“').unwrap();
        let shown = diagnose!("No.").at(start..start + "“é”".len()).render(text);
        assert_eq!(shown, "No.\n2 |  y = “é” + z\n  |      ^^^");
        assert_eq!(diagnose!("No.").at(4..20).render(text), "No.\n1 | x = 1\n  |     ^");
        assert_eq!(diagnose!("No.").render(text), "No.");
    }
}

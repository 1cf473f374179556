//! What is wrong with the text, and the text in its colours with those places marked.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::LONGEST_TEXT;
use crate::lang::rules::highlight::{Role, words};
use crate::link::Diagnostic;
use crate::pages::rules::link::read_rules;
use crate::pages::rules::place::{lines, refusal_in_words};
use crate::pages::rules::solved::{Setup, solved};

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub is_error: bool,
    pub span: Option<Range<usize>>,
    pub message: String,
    /// Each label, with the whole text that it leads to.
    pub fixes: Vec<(String, String)>,
}

impl Remark {
    fn new(Diagnostic { span, message, fixes, .. }: Diagnostic, is_error: bool) -> Self {
        let fixes = fixes.into_iter().map(|fix| (fix.label, fix.text)).collect();
        Self { is_error, span, message, fixes }
    }
}

/// The error, or failing that the warnings. An empty text gets a prompt and no blame.
pub fn remarks(text: &str) -> Vec<Remark> {
    match read_rules(text) {
        Ok(rules) => rules.warnings.into_iter().map(|it| Remark::new(it, false)).collect(),
        Err(error) if text.trim().is_empty() => {
            vec![Remark { span: None, ..Remark::new(error, false) }]
        }
        Err(error) => vec![Remark::new(error, true)],
    }
}

/// The fault that solving meets, with the shortest game that gets there.
pub fn fault(setup: &Setup) -> Option<Remark> {
    let mut refused = solved(setup).err()?;
    let span = refused.diagnostic.span.take();
    let message = refusal_in_words(&refused, &setup.text);
    Some(Remark { span, message, ..Remark::new(refused.diagnostic, true) })
}

/// A run of text that is drawn in one way.
#[derive(Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub role: Option<Role>,
    pub is_marked: bool,
}

/// Each line, cut wherever a word or a remark's place begins or ends.
pub fn coloured<'a>(text: &'a str, remarks: &[Remark]) -> Vec<Vec<Piece<'a>>> {
    if text.len() > LONGEST_TEXT {
        return vec![vec![Piece { text, role: None, is_marked: false }]];
    }
    let marks = || remarks.iter().filter_map(|remark| remark.span.as_ref());
    let pieces = |(start, line): (usize, &'a str)| {
        let words = words(line);
        let mut cuts = vec![0, line.len()];
        cuts.extend(words.iter().flat_map(|word| [word.span.start, word.span.end]));
        cuts.extend(
            marks().flat_map(|mark| [mark.start, mark.end]).map(|at| at.saturating_sub(start)),
        );
        cuts.retain(|&cut| line.is_char_boundary(cut));
        cuts.sort_unstable();
        cuts.dedup();
        let piece = |&[from, to]: &[usize; 2]| {
            let word = words.get(words.partition_point(|word| word.span.end <= from));
            Piece {
                text: &line[from..to],
                role: word.filter(|word| word.span.contains(&from)).map(|word| word.role),
                is_marked: marks().any(|mark| mark.contains(&(start + from))),
            }
        };
        cuts.array_windows().map(piece).collect()
    };
    lines(text).map(pieces).collect()
}

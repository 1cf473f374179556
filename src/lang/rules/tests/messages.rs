//! Errors and warnings, from tables of: the text, the words at fault, part of the message, and the
//! text after each fix.

use super::{read, rows};
use crate::lang::rules::Rules;
use crate::link::Diagnostic;

fn check_table(table: &str, diagnose: impl Fn(&str) -> Option<Diagnostic>) {
    let mut wrong = Vec::new();
    for row in rows(table) {
        let text = &row[0];
        let mut found = vec![text.clone()];
        if let Some(Diagnostic { span, message, fixes, .. }) = diagnose(text) {
            found.push(text[span.unwrap()].to_owned());
            found.push(
                row.get(2).filter(|part| message.contains(*part)).cloned().unwrap_or(message),
            );
            found.extend(fixes.into_iter().map(|fix| fix.text));
        }
        if found != row {
            wrong.push(found.join("\t").replace('\n', "¶"));
        }
    }
    assert!(wrong.is_empty(), "these rows came out otherwise:\n{}", wrong.join("\n"));
}

#[test]
fn each_error_has_its_place_its_words_and_its_fixes() {
    check_table(include_str!("errors.tsv"), |text| Rules::read(text).err());
}

/// A row with only its text has no warning.
#[test]
fn each_warning_has_its_place_its_words_and_its_fixes() {
    check_table(include_str!("warnings.tsv"), |text| read(text).warnings.into_iter().next());
}

//! Lists: where one item ends and the next begins, and one mistake for all of them.

use super::spoken::without_thing;
use super::{CLOSERS, OPENERS, is_digits, plainly, reworded};
use crate::link::{Diagnostic, Parsed, diagnose, quoted};

/// What parts two items. A field's text is cut before it is normalised, so the wide forms count.
const SEPARATORS: [char; 5] = [',', ';', '，', '；', '、'];

/// The items of a list as they were typed. A trailing comma adds none.
pub fn items(text: &str) -> Vec<&str> {
    without_blank_end(text.split(SEPARATORS).collect())
}

/// Like [`items`], but a comma inside brackets parts nothing, as in `max(d6,d8)`.
pub fn dice_items(text: &str) -> Vec<&str> {
    without_blank_end(split_outside_brackets(text, |mark| SEPARATORS.contains(&mark)))
}

fn without_blank_end(mut items: Vec<&str>) -> Vec<&str> {
    if items.len() > 1 {
        items.pop_if(|last| last.trim().is_empty());
    }
    items
}

pub fn split_outside_brackets(text: &str, parts: fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0u32;
    let is_cut = |mark: char| {
        depth += u32::from(OPENERS.contains(&mark));
        depth = depth.saturating_sub(CLOSERS.contains(&mark).into());
        depth == 0 && parts(mark)
    };
    text.split(is_cut).collect()
}

/// The inverse of [`items`]: a last item that is still blank stays an item.
pub fn join_items(items: &[String]) -> String {
    let mut text = items.join(",");
    if items.len() > 1 && items.last().is_some_and(|last| last.trim().is_empty()) {
        text.push(',');
    }
    text
}

/// Values with commas between, as a link writes them.
pub fn comma_list(values: impl IntoIterator<Item = impl ToString>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(",")
}

/// A list of numbers [`plainly`], with commas for `and`, `or` and their signs.
pub fn as_list(typed: &str) -> String {
    const JOINTS: [char; 3] = ['&', '/', '|'];
    // In “a thousand and five”, the word parts nothing.
    let text = plainly(typed).replace("thousand and", "thousand-and");
    let text = reworded(&text.replace(',', ", "), &[("and", "&"), ("or", "&")]);
    // A joint with nothing on one side is left for the reader to refuse.
    if text.starts_with(JOINTS) || text.ends_with(JOINTS) {
        return plainly(typed);
    }
    let text = text.replace(", &", ",").replace(JOINTS, ",");
    without_thing(text.trim()).to_owned()
}

/// Whether two items are the same, which in a list of patterns is hardly meant.
pub fn has_twins<T: PartialEq>(items: &[T]) -> bool {
    (1..items.len()).any(|at| items[..at].contains(&items[at]))
}

/// In a list, `000` or `050` is more likely the end of `1,000` than a number of its own.
pub fn is_end_of_thousands(item: &str) -> bool {
    item.len() == 3 && item.starts_with('0') && is_digits(item)
}

/// Refuses a list that may have been cut at the comma of `1,000`, and offers both readings.
pub fn check_not_thousands(items: &[&str]) -> Parsed<()> {
    let is_end = |item: &&str| is_end_of_thousands(item);
    let Some(end) = items.iter().find(|item| is_end(item)) else { return Ok(()) };
    let (mut joined, mut apart) = (String::new(), String::new());
    for item in items {
        let short = item.parse::<u32>().ok().filter(|_| is_end(item));
        joined = format!("{joined}{}{item}", if short.is_some() { "" } else { "," });
        apart = format!("{apart},{}", short.map_or((*item).to_owned(), |short| short.to_string()));
    }
    let unclear = diagnose!(
        "{} reads two ways: a number of its own, or the end of the one before. Write {} if it is one number.",
        quoted(end),
        joined.split(',').find(|number| number.ends_with(end)).unwrap_or_default()
    );
    Err(unclear.suggest(joined.trim_start_matches(',')).suggest(&apart[1..]))
}

/// Reads each item of a list. The first mistake is reported, and its fixes put the others right too.
pub fn read_each<'a, T>(items: &[&'a str], read: impl Fn(&'a str) -> Parsed<T>) -> Parsed<Vec<T>> {
    let values: Parsed<Vec<T>> = items.iter().map(|item| read(item)).collect();
    values.map_err(|first| across_list(first, items, |item| read(item).err()))
}

fn across_list<'a>(
    mut first: Diagnostic,
    items: &[&'a str],
    mistake_in: impl Fn(&'a str) -> Option<Diagnostic>,
) -> Diagnostic {
    const MOST_LABELS: usize = 3;
    if first.fixes.is_empty() {
        return first;
    }
    let mistakes: Vec<Option<Diagnostic>> = items.iter().map(|item| mistake_in(item)).collect();
    for (rank, fix) in first.fixes.iter_mut().enumerate() {
        let (mut labels, mut fixed) = (Vec::new(), Vec::new());
        for (&item, mistake) in items.iter().zip(&mistakes) {
            let own = mistake.as_ref().and_then(|mistake| mistake.fixes.get(rank));
            labels
                .extend(own.map(|own| own.label.as_str()).filter(|label| !labels.contains(label)));
            fixed.push(own.map_or(item, |own| &own.text));
        }
        fix.text = fixed.join(",");
        // The label owns up to the changes in the other items.
        fix.label = if labels.len() > MOST_LABELS {
            format!("{}, and mend the others", labels[0])
        } else {
            labels.join("; ")
        };
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_last_item_is_not_a_trailing_comma() {
        assert_eq!(items("HH;TT,"), ["HH", "TT"]);
        assert_eq!(items(&join_items(&["HH".into(), String::new()])), ["HH", ""]);
    }
}

//! The brackets, powers and quotation marks of a list of patterns that was copied from a book.

use super::symbols::{one_or_several, read_symbols};
use super::too_long;
use crate::chance::{Source, Symbol};
use crate::link::values::spoken::{closer_of, with_carets};
use crate::link::values::{CLOSERS, OPENERS, QUOTES, has_twins, items};
use crate::link::{LONGEST_LINK, Parsed, quoted, refuse};
use crate::pattern::Pattern;

/// A list in words and symbols alone, with its powers written out.
pub fn without_notation(text: &str, source: &Source) -> Parsed<String> {
    let text = with_carets(text).replace(QUOTES, "").replace('$', "");
    check_brackets(&text)?;
    let text = expand_powers(&join_tuples(&text, source)?, source)?;
    Ok(text.replace(OPENERS, "").replace(CLOSERS, ""))
}

/// Dropping the brackets of `(H|T)H`, `[HT]H` or `6{3}` would make other patterns of them.
fn check_brackets(text: &str) -> Parsed<()> {
    let text = text.to_ascii_lowercase();
    for (start, opener) in text.match_indices(OPENERS) {
        let (before, rest) = (&text[..start], &text[start + 1..]);
        let end = closer_of(rest).unwrap_or(rest.len());
        let (inside, after) = (&rest[..end], rest.get(end + 1..).unwrap_or_default());
        let is_symbol = |mark: char| mark.is_alphanumeric() || "^-".contains(mark);
        let is_a_part = before.strip_suffix("vs").is_none()
            && before.ends_with(|mark| is_symbol(mark) || CLOSERS.contains(&mark))
            || !after.starts_with("vs")
                && after.starts_with(|mark| is_symbol(mark) || OPENERS.contains(&mark));
        let is_a_choice = opener != "(" || inside.contains(['|', '/']) || inside.contains(" or ");
        if is_a_part && is_a_choice && !before.ends_with('^') {
            refuse!(
                "In {}, brackets cannot give a choice or a count. List each pattern, as in HH, TH.",
                quoted(&text.to_ascii_uppercase())
            );
        }
    }
    Ok(())
}

/// `(H, H, T)` is one pattern. Alone, and with no symbol twice, it might also be a list.
fn join_tuples(text: &str, source: &Source) -> Parsed<String> {
    let (mut joined, mut rest) = (String::new(), text);
    while let Some((before, inside)) = rest.split_once(['(', '[']) {
        joined = format!("{joined}{before}(");
        let end = closer_of(inside).unwrap_or(inside.len());
        let members: Option<Vec<Vec<Symbol>>> = items(&inside[..end])
            .into_iter()
            .map(|member| read_symbols(member, source).ok().filter(|symbols| symbols.len() == 1))
            .collect();
        let Some(members) = members.filter(|members| members.len() > 1) else {
            rest = inside;
            continue;
        };
        if !has_twins(&members) && end + 2 >= text.len() {
            return Err(one_or_several(text, &members, source));
        }
        joined += &source.spell(&members.concat());
        rest = &inside[end..];
    }
    Ok(joined + rest)
}

/// `H^3` is `HHH`, and `(HT)^2` is `HTHT`.
fn expand_powers(text: &str, source: &Source) -> Parsed<String> {
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('^') {
        expanded += before;
        let after = after.trim_start_matches(OPENERS);
        let digits =
            after.len() - after.trim_start_matches(|mark: char| mark.is_ascii_digit()).len();
        let (Some(start), 1..) = (start_of_base(&expanded, source), digits) else {
            return Ok(text.to_owned());
        };
        let base = expanded.split_off(start).replace(['(', ')'], "");
        if base.contains([',', ';']) || base.contains(' ') && read_symbols(&base, source).is_err() {
            refuse!("In {}, only symbols can be repeated.", quoted(text));
        }
        match after[..digits].parse() {
            Ok(times @ ..=Pattern::LONGEST) if start + times * base.len() < LONGEST_LINK => {
                expanded +=
                    &vec![base; times].join(if source.needs_separator() { "-" } else { "" });
            }
            _ => return Err(too_long(text, &after[..digits], Pattern::LONGEST)),
        }
        rest = &after[digits..];
    }
    Ok(expanded + rest)
}

/// Where the bracket or the symbol at the end of the text begins.
fn start_of_base(text: &str, source: &Source) -> Option<usize> {
    if text.ends_with(')') {
        return text.rfind('(');
    }
    let word = text.trim_end_matches(char::is_alphanumeric).len();
    let is_one_symbol = read_symbols(&text[word..], source).is_ok_and(|symbols| symbols.len() == 1);
    let (last, _) = text.char_indices().last().filter(|_| word < text.len())?;
    Some(if is_one_symbol || source.needs_separator() { word } else { last })
}

//! Ways out of a wrong list of patterns, each of which keeps the rows that are right.

use super::phrase::is_range;
use super::rows::{read_row, respelled, unused_pattern};
use super::symbols::{choice_of_symbols, find_symbol};
use super::{Listing, PatternList, write_patterns};
use crate::chance::Source;
use crate::link::values::{SOURCE, items, normalise, read_source};
use crate::link::{Draft, Fix, Mistake, Refusal, quoted, shortened};
use crate::pattern::Pattern;

/// What a pattern in other symbols may have been written for, the likeliest first.
const OTHER_SOURCES: [(&str, &str); 8] = [
    ("coin", "Flip a coin"),
    ("1:1,0:1", "Flip 1s and 0s"),
    ("W:1,L:1", "Flip wins and losses"),
    ("R:1,B:1", "Flip red and black"),
    ("d6", "Roll a die"),
    ("2d6", "Roll two dice"),
    ("digits", "Pick digits"),
    ("letters", "Pick letters"),
];

/// A row as it was typed, and its patterns if it reads.
type Row<'a> = (&'a str, Option<Vec<Pattern>>);

impl PatternList {
    pub(super) fn with_fixes(
        &self,
        mut refusal: Refusal,
        draft: &Draft,
        source: &Source,
    ) -> Refusal {
        let text = normalise(draft.text(self.key));
        let read = |row| {
            let patterns = read_row(row, source, self.listing)?;
            patterns.iter().all(|pattern| pattern.len() <= self.longest).then_some(patterns)
        };
        let rows: Vec<Row> = items(&text).into_iter().map(|row| (row.trim(), read(row))).collect();
        let wrong = rows.iter().find(|(_, patterns)| patterns.is_none()).map(|&(row, _)| row);

        let mut offers = Vec::new();
        if let Some(row) = wrong.filter(|row| row.contains(' ') && rows.len() > 1)
            && let Ok(pasted) =
                self.read_text(&row.split_whitespace().collect::<Vec<_>>().join(","), source)
        {
            offers.push(self.fix("Only", &pasted, draft, source));
        }
        refusal.fixes.retain(|fix| self.read_text(fix.draft.text(self.key), source).is_ok());
        if refusal.fixes.is_empty() {
            let has_counts = |row| read_row(&as_powers(row), source, self.listing).is_some();
            let is_ours = |row| has_counts(row) || is_range(row, source);
            match wrong.filter(|row| is_foreign(row, source) && !is_ours(row)) {
                Some(row) => self.offer_other_sources(&mut refusal, row, &rows, draft, source),
                None => offers.extend(self.without_typos(&rows, draft, source)),
            }
            offers.push(self.salvage(&rows, wrong, draft, source));
        }
        refusal.fixes.extend(offers);
        refusal
    }

    fn fix(&self, verb: &str, patterns: &[Pattern], draft: &Draft, source: &Source) -> Fix {
        let list = write_patterns(patterns, source);
        let label = format!("{verb} {}", shortened(&self.listing.in_words(&list), 32));
        Fix { label, draft: draft.with(self.key, &list) }
    }

    fn offer_other_sources(
        &self,
        refusal: &mut Refusal,
        wrong: &str,
        rows: &[Row],
        draft: &Draft,
        source: &Source,
    ) {
        let suits = |&(text, label): &(&'static str, &'static str)| {
            let other = read_source(text).ok()?;
            read_row(wrong, &other, self.listing).map(|_| (text, label, other))
        };
        for (rank, (text, label, other)) in
            OTHER_SOURCES.iter().filter_map(suits).take(2).enumerate()
        {
            let theirs = |(row, own): &Row| {
                read_row(row, &other, self.listing)
                    .or_else(|| Some(respelled(own.as_ref()?, &other)))
            };
            let Some(patterns) = rows.iter().map(theirs).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let list = write_patterns(&patterns.concat(), &other);
            let moved = draft.with(SOURCE, text).with(self.key, &list);
            refusal.fixes.push(Fix { label: label.to_owned(), draft: moved });
            if rank > 0 {
                continue;
            }
            refusal.error.mistake = Mistake(format!(
                "{} is written in other symbols than {}. Change what is flipped, or the pattern.",
                quoted(wrong),
                choice_of_symbols(source)
            ));
            if other.size() == source.size() {
                let ours = rows
                    .iter()
                    .zip(patterns)
                    .map(|((_, own), theirs)| own.clone().unwrap_or(theirs));
                refusal.fixes.push(self.fix(
                    "Use",
                    &ours.flatten().collect::<Vec<_>>(),
                    draft,
                    source,
                ));
            }
        }
    }

    /// Each wrong row with its digits as counts, or less the characters that are no symbols.
    fn without_typos(&self, rows: &[Row], draft: &Draft, source: &Source) -> Option<Fix> {
        let corrected = |(row, patterns): &Row| {
            patterns.clone().or_else(|| {
                if row.contains(|mark: char| mark.is_ascii_digit()) && source.find("1").is_none() {
                    return read_row(&as_powers(row), source, self.listing);
                }
                let symbols = row.chars().filter_map(|mark| find_symbol(&mark.to_string(), source));
                let pattern: Pattern = symbols.take(self.longest).collect();
                (!pattern.is_empty() && !row.contains(' ')).then(|| vec![pattern])
            })
        };
        let patterns = rows.iter().map(corrected).collect::<Option<Vec<_>>>()?.concat();
        let is_apt = self.how_many.contains(&patterns.len()) && !source.needs_separator();
        is_apt.then(|| self.fix("Use", &patterns, draft, source))
    }

    /// The rows that read, with examples for as many others as the game needs.
    fn salvage(&self, rows: &[Row], wrong: Option<&str>, draft: &Draft, source: &Source) -> Fix {
        let a_race = if self.listing == Listing::Rivals { rows.len().min(2) } else { 1 };
        let fewest = a_race.max(*self.how_many.start());
        let mut patterns: Vec<Pattern> =
            rows.iter().flat_map(|(_, own)| own).flatten().cloned().collect();
        let are_enough = patterns.len() >= fewest;
        let mut gaps = (0..).filter(|&at| rows.get(at).is_none_or(|(_, own)| own.is_none()));
        while patterns.len() < fewest {
            let place = gaps.next().unwrap_or(0).min(patterns.len());
            patterns.insert(place, unused_pattern(&patterns, source));
        }
        patterns.truncate(*self.how_many.end());
        let fix = self.fix(
            if are_enough { "Keep" } else { "Start again with" },
            &patterns,
            draft,
            source,
        );
        match wrong {
            Some("") if are_enough => Fix { label: "Remove the empty pattern".to_owned(), ..fix },
            _ => fix,
        }
    }
}

/// `3H2T` or `H3T2` as `H^3T^2`.
fn as_powers(row: &str) -> String {
    let is_digit = |mark: char| mark.is_ascii_digit();
    let counts_lead = row.starts_with(is_digit);
    let (mut written, mut rest) = (String::new(), row);
    while let Some(start) = rest.find(is_digit) {
        let after = rest[start..].trim_start_matches(is_digit);
        let count = &rest[start..rest.len() - after.len()];
        let next = after.chars().next().filter(|_| counts_lead).map_or(0, char::len_utf8);
        written = format!("{written}{}{}^{count}", &rest[..start], &after[..next]);
        rest = &after[next..];
    }
    written + rest
}

/// Whether most of a row is in symbols that the source lacks.
fn is_foreign(row: &str, source: &Source) -> bool {
    let marks = || row.chars().filter(|mark| mark.is_alphanumeric());
    let known = marks().filter(|mark| find_symbol(&mark.to_string(), source).is_some());
    2 * known.count() < marks().count()
}

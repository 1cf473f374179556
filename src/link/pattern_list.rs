//! A field that holds a list of patterns: read, put right, and edited row by row.

use std::iter::zip;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::values::pattern::{is_range, read_patterns, read_spelled_list, respelled, too_long};
use super::values::{
    Listing, SOURCE, check_limit, choice_of_symbols, comma_list, find_symbol, grouped, items,
    join_items, normalise, read_row, read_source, unused_pattern, write_patterns,
};
use super::{Draft, Fix, Key, Mistake, Parsed, Refusal, quoted, refuse, shortened};
use crate::chance::Source;
use crate::pattern::Pattern;

/// What a pattern in other symbols may have been written for, the likeliest first.
static OTHER_SOURCES: LazyLock<[(&str, &str, Source); 8]> = LazyLock::new(|| {
    [
        ("coin", "Flip a coin"),
        ("1:1,0:1", "Flip 1s and 0s"),
        ("W:1,L:1", "Flip wins and losses"),
        ("R:1,B:1", "Flip red and black"),
        ("d6", "Roll a die"),
        ("2d6", "Roll two dice"),
        ("digits", "Pick digits"),
        ("letters", "Pick letters"),
    ]
    .map(|(text, label)| (text, label, read_source(text).expect("it is a source")))
});

/// A row as it was typed, and its patterns if it reads.
type TypedRow<'a> = (&'a str, Option<Vec<Pattern>>);

/// What a page takes in its list of patterns.
#[derive(Clone, Debug)]
pub struct PatternList {
    pub key: Key,
    pub listing: Listing,
    pub how_many: RangeInclusive<usize>,
    pub longest: usize,
}

impl PatternList {
    pub fn read(&self, draft: &Draft, source: &Source) -> Result<Vec<Pattern>, Refusal> {
        // The default is written for one source, and suits any other by being respelled.
        let default_on = |source: &Source| read_spelled_list(self.key.default, source).ok();
        if draft.given(self.key).is_none()
            && let Some(patterns) = default_on(source)
                .or_else(|| Some(respelled(&default_on(&Source::fair_coin())?, source)))
        {
            return Ok(patterns);
        }
        draft.read(self.key, |text| self.read_text(text, source)).map_err(|mut refusal| {
            let text = normalise(draft.text(self.key));
            let fit =
                |patterns: &Vec<Pattern>| patterns.iter().all(|one| one.len() <= self.longest);
            let read = |row| read_row(row, source, self.listing).filter(fit);
            let rows = items(&text).into_iter().map(|row| (row.trim(), read(row))).collect();
            WrongList { list: self, draft, source, rows }.add_fixes(&mut refusal);
            refusal
        })
    }

    fn read_text(&self, text: &str, source: &Source) -> Parsed<Vec<Pattern>> {
        let patterns = read_patterns(text, source, self.listing)?;
        for (index, pattern) in patterns.iter().enumerate() {
            if pattern.is_empty() {
                let example = source.spell(&unused_pattern(&patterns, source));
                refuse!("Pattern {} is empty. Type one such as {example}.", index + 1);
            }
            if pattern.len() > self.longest {
                return Err(too_long(&source.spell(pattern), grouped(pattern.len()), self.longest));
            }
        }
        let (given, (least, most)) = (patterns.len(), self.how_many.clone().into_inner());
        if least == most && given != most {
            refuse!("This game takes {most} patterns, not {given}.");
        }
        check_limit(given, most, "patterns")?;
        Ok(patterns)
    }
}

/// A list that was refused, row by row. Each of its fixes keeps the rows that are right.
struct WrongList<'a> {
    list: &'a PatternList,
    draft: &'a Draft,
    source: &'a Source,
    rows: Vec<TypedRow<'a>>,
}

impl WrongList<'_> {
    fn add_fixes(&self, refusal: &mut Refusal) {
        let &Self { list, source, .. } = self;
        let wrong = self.rows.iter().find(|(_, own)| own.is_none()).map(|&(row, _)| row);
        let mut fixes = Vec::new();
        if let Some(row) = wrong.filter(|row| row.contains(' ') && self.rows.len() > 1)
            && let Ok(pasted) = list.read_text(&comma_list(row.split_whitespace()), source)
        {
            fixes.push(self.fix("Only", &pasted));
        }
        refusal.fixes.retain(|fix| list.read_text(fix.draft.text(list.key), source).is_ok());
        if refusal.fixes.is_empty() {
            let is_ours = |row| self.with_counts(row).is_some() || is_range(row, source);
            match wrong.filter(|row| is_foreign(row, source) && !is_ours(row)) {
                Some(row) => self.offer_other_sources(refusal, row),
                None => fixes.extend(self.without_typos()),
            }
            fixes.push(self.salvage(wrong));
        }
        refusal.fixes.extend(fixes);
    }

    fn fix(&self, verb: &str, patterns: &[Pattern]) -> Fix {
        let text = write_patterns(patterns, self.source);
        let label = format!("{verb} {}", shortened(&self.list.listing.in_words(&text), 32));
        Fix { label, draft: self.draft.with(self.list.key, &text) }
    }

    /// The patterns of a row whose digits are taken as counts.
    fn with_counts(&self, row: &str) -> Option<Vec<Pattern>> {
        read_row(&as_powers(row), self.source, self.list.listing)
    }

    fn offer_other_sources(&self, refusal: &mut Refusal, wrong: &str) {
        let read = |row, other| read_row(row, other, self.list.listing);
        let suitable = OTHER_SOURCES.iter().filter(|(.., other)| read(wrong, other).is_some());
        for (rank, &(text, label, ref other)) in suitable.take(2).enumerate() {
            let theirs = self.rows.iter().map(|(row, own)| {
                read(row, other).or_else(|| Some(respelled(own.as_ref()?, other)))
            });
            let Some(theirs) = theirs.collect::<Option<Vec<_>>>() else { continue };
            let patterns = write_patterns(&theirs.concat(), other);
            let draft = self.draft.with(SOURCE, text).with(self.list.key, &patterns);
            refusal.fixes.push(Fix { label: label.to_owned(), draft });
            if rank > 0 {
                continue;
            }
            refusal.error.mistake = Mistake(format!(
                "{} is written in other symbols than {}. Change what is flipped, or the pattern.",
                quoted(wrong),
                choice_of_symbols(self.source)
            ));
            if other.size() == self.source.size() {
                let ours =
                    zip(&self.rows, theirs).flat_map(|((_, own), row)| own.clone().unwrap_or(row));
                refusal.fixes.push(self.fix("Use", &ours.collect::<Vec<_>>()));
            }
        }
    }

    /// The list with the digits of each wrong row as counts, or less what is no symbol.
    fn without_typos(&self) -> Option<Fix> {
        let &Self { list, source, .. } = self;
        let corrected = |row: &str| {
            if row.contains(|mark: char| mark.is_ascii_digit()) && source.find("1").is_none() {
                return self.with_counts(row);
            }
            let symbols = row.chars().filter_map(|mark| find_symbol(&mark.to_string(), source));
            let pattern: Pattern = symbols.take(list.longest).collect();
            (!pattern.is_empty() && !row.contains(' ')).then(|| vec![pattern])
        };
        let rows = self.rows.iter().map(|(row, own)| own.clone().or_else(|| corrected(row)));
        let patterns = rows.collect::<Option<Vec<_>>>()?.concat();
        let is_apt = list.how_many.contains(&patterns.len()) && !source.needs_separator();
        is_apt.then(|| self.fix("Use", &patterns))
    }

    /// The rows that read, with examples for as many others as the game needs.
    fn salvage(&self, wrong: Option<&str>) -> Fix {
        let Self { list, rows, .. } = self;
        let a_race = if list.listing == Listing::Rivals { rows.len().min(2) } else { 1 };
        let fewest = a_race.max(*list.how_many.start());
        let mut patterns: Vec<_> =
            rows.iter().flat_map(|(_, own)| own).flatten().cloned().collect();
        let are_enough = patterns.len() >= fewest;
        let mut gaps = (0..).filter(|&at| rows.get(at).is_none_or(|(_, own)| own.is_none()));
        while patterns.len() < fewest {
            let place = gaps.next().unwrap_or(0).min(patterns.len());
            patterns.insert(place, unused_pattern(&patterns, self.source));
        }
        patterns.truncate(*list.how_many.end());
        let fix = self.fix(if are_enough { "Keep" } else { "Start again with" }, &patterns);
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

/// Typing in one box. It remembers the other rows, so that whatever is typed can be untyped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowEdit {
    rows: Vec<String>,
    pub index: usize,
    pub typed: String,
    /// The whole list, with the typed text in it.
    pub list: String,
    /// Whether the text is a whole race, which has taken the place of the other rows.
    pub replaces_all: bool,
}

impl RowEdit {
    pub fn begin(list: &str, index: usize) -> Self {
        let mut rows: Vec<String> = items(list).into_iter().map(str::to_owned).collect();
        rows.resize(rows.len().max(index + 1), String::new());
        Self { typed: rows[index].clone(), rows, index, list: list.to_owned(), replaces_all: false }
    }

    pub fn enter(&mut self, typed: &str, source: Option<&Source>, listing: Listing) {
        // In a box of its own a comma parts symbols, as in `H, T, H`, unless words make a list.
        let spaced = items(&format!("{typed},")).join(" ");
        let several = source.and_then(|source| {
            let patterns = read_row(typed, source, listing)?;
            let is_list = match read_row(&spaced, source, listing) {
                Some(joined) => joined.len() > 1,
                None => patterns.len() > items(typed).len(),
            };
            is_list.then(|| write_patterns(&patterns, source))
        });
        let replaces_all = several.is_some() && listing == Listing::Rivals;
        let row = several.unwrap_or(spaced);
        let mut rows = self.rows.clone();
        rows[self.index].clone_from(&row);
        self.list = if replaces_all { row } else { join_items(&rows) };
        (self.typed, self.replaces_all) = (typed.to_owned(), replaces_all);
    }
}

/// Respells patterns as one source after another is picked. It works from the patterns that the
/// visitor last wrote, so going back to their source brings them back.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Respelling {
    written: Vec<Pattern>,
    respelled: Option<String>,
}

impl Respelling {
    /// Puts a source in the draft, with patterns that suit it.
    pub fn pick(&mut self, picked: &str, draft: &mut Draft, key: Key) {
        let text = draft.text(key).to_owned();
        let read = |source: &Source| read_row(&text, source, Listing::Rivals);
        let (old, new) = (draft.read(SOURCE, read_source), read_source(picked));
        draft.set(SOURCE, picked);
        let Ok(new) = new else { return };
        if self.respelled.take().as_ref() != Some(&text) {
            match old.ok().as_ref().and_then(read) {
                Some(patterns) if read(&new).is_none() => self.written = patterns,
                _ => return,
            }
        }
        let list = write_patterns(&respelled(&self.written, &new), &new);
        draft.set(key, &list);
        self.respelled = Some(list);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: Key = Key::new("players", "Patterns", "");

    fn list(listing: Listing) -> PatternList {
        PatternList { key: KEY, listing, how_many: 1..=8, longest: 100 }
    }

    fn read(text: &str, source: &str, listing: Listing) -> Result<String, Refusal> {
        let draft = Draft::default().with(KEY, text).with(SOURCE, source);
        let source = read_source(source).unwrap();
        Ok(write_patterns(&list(listing).read(&draft, &source)?, &source))
    }

    /// What each fix leads to, with its source if that changes.
    fn fixed(text: &str, source: &str, listing: Listing) -> Vec<String> {
        let show = |draft: &Draft| match draft.text(SOURCE) {
            same if same == source => draft.text(KEY).to_owned(),
            other => format!("{} on {other}", draft.text(KEY)),
        };
        read(text, source, listing).unwrap_err().fixes.iter().map(|fix| show(&fix.draft)).collect()
    }

    #[test]
    fn reads_patterns_as_people_write_them() {
        for (typed, source, canonical) in [
            ("h t h; Tails-heads,", "coin", "HTH,TH"),
            ("5 6,66", "d6", "56,66"),
            ("12,7 7", "2d6", "12,7-7"),
            ("-1--2,1 -1,1 - 1", "d6-d6", "-1--2,1--1,1-1"),
            ("sun rain", "sun:1,rain:1", "SUN-RAIN"),
            ("HH vs. TH", "coin", "HH,TH"),
            ("hhvsth", "coin", "HH,TH"),
            ("heads-tails versus “tails-tails”.", "coin", "HT,TT"),
            ("HHT, HTH, and THH", "coin", "HHT,HTH,THH"),
            ("HH/TT", "coin", "HH,TT"),
            ("['HH', 'TT']", "coin", "HH,TT"),
            ("{H, T}", "coin", "H,T"),
            ("(H, H, T)", "coin", "HHT"),
            ("(H,T) vs (T,H", "coin", "HT,TH"),
            ("three consecutive tails", "coin", "TTT"),
            ("a run of at least 3 H's", "coin", "HHH"),
            ("heads twice in a row", "coin", "HH"),
            ("two heads followed by a tail", "coin", "HHT"),
            ("H→T→T", "coin", "HTT"),
            ("H^2T,(HT)²,$T^{3}$", "coin", "HHT,HTHT,TTT"),
            ("H×3, 2 * T, heads^2", "coin", "HHH,TT,HH"),
            ("a five and then a six", "d6", "56"),
            ("six six before 2 5s in a row", "d6", "66,55"),
            ("12^2 vs two sevens in a row", "2d6", "12-12,7-7"),
            ("10 or more", "2d6", "10,11,12"),
            ("2 to 4", "2d6", "2,3,4"),
            ("under 4, >=11", "2d6", "2,3,11,12"),
            ("between 2 and 3", "2d6", "2,3"),
            ("snake eyes before boxcars", "2d6", "2,12"),
            ("even", "d6", "2,4,6"),
            ("1, 2 or 3", "d6", "1,2,3"),
            ("H, H, T vs T, H, H", "coin", "HHT,THH"),
            ("HH, then T", "coin", "HHT"),
            ("Alice: HHT, B = THH", "coin", "HHT,THH"),
            ("HHT > THH", "coin", "HHT,THH"),
            ("HT twice in a row", "coin", "HTHT"),
            ("3 of a kind in a row", "coin", "HHH,TTT"),
            ("three losses in a row", "W:1,L:2", "LLL"),
            ("łč,ŁČ", "ł:1,Č:1", "ŁČ,ŁČ"),
        ] {
            assert_eq!(read(typed, source, Listing::Rivals).as_deref(), Ok(canonical), "{typed}");
        }
    }

    #[test]
    fn no_word_takes_over_a_symbol() {
        for (typed, source, canonical) in [
            ("heads", "letters", "HEADS"),
            ("A v B", "letters", "AVB"),
            ("or vs or", "or:1,vs:1", "OR-VS-OR"),
            ("ßa", "ß:1,a:1", "ßA"),
            ("ıi", "ı:1,i:1", "ıI"),
        ] {
            assert_eq!(read(typed, source, Listing::Rivals).as_deref(), Ok(canonical), "{typed}");
        }
    }

    #[test]
    fn what_reads_two_ways_offers_each() {
        for (typed, source, readings) in [
            ("HHH THH", "coin", &["HHHTHH", "HHH,THH"][..]),
            ("TT,HHH THH", "coin", &["TT,HHHTHH", "TT,HHH,THH", "HHH,THH"]),
            ("H and T", "coin", &["HT", "H,T"]),
            ("[7, 11]", "2d6", &["7-11", "7,11"]),
            ("6x3", "d6", &["333333", "666"]),
            ("one six", "d6", &["6", "16"]),
            ("10 heads", "coin", &["HHHHHHHHHH"]),
            ("3 heads vs 2T", "coin", &["HHH,TT"]),
            ("two sixes", "d6", &["66"]),
            ("77", "2d6", &["7-7"]),
            ("double six", "d6", &["66"]),
            ("3 in a row", "d3", &["111", "111,222,333"]),
            ("5 or 6 twice in a row", "d6", &["55,66", "5,66"]),
            ("2 heads and 1 tail in a row", "coin", &["HHT", "HH,T"]),
            ("2 heads and 1 tail", "coin", &["HHT", "HH,T"]),
            ("2 heads and 2 tails", "coin", &["HHTT", "HH,TT"]),
            ("H/T/H", "coin", &["HTH", "H,T,H"]),
            ("2 to 3 vs 7", "2d6", &["2,3,7"]),
            ("3H2T", "coin", &["HHHTT", "HHH"]),
            ("six heds", "coin", &["HHHHHH"]),
            ("six alike", "coin", &["HHHHHH,TTTTTT"]),
            ("5 or 6 then 6", "d6", &["5,66", "56,66"]),
            ("3 heds in a row", "coin", &["3 heads in a row"]),
            ("red black blakc", "R:1,B:1", &["red black black"]),
            ("HT2", "coin", &["HTT", "HHH"]),
            ("HH or TT vs HT", "coin", &["HH,TT,HT"]),
        ] {
            assert_eq!(fixed(typed, source, Listing::Rivals), readings, "{typed}");
        }
        assert_eq!(fixed("HH and TT", "coin", Listing::Alternatives), ["HH,TT"]);
    }

    #[test]
    fn nothing_that_was_written_is_passed_over() {
        for typed in [
            "HHT: THH",
            "HH = TT",
            "heads in a row",
            "two heads first = T",
            "not: HH",
            "Blue: HHT, Red: THH",
            "(H|T)H",
            "[HT]H",
            "(H or T)^2",
        ] {
            assert!(read(typed, "coin", Listing::Rivals).is_err(), "{typed}");
        }
        for typed in [
            "-1",
            "- 1",
            "1 -2",
            "6{3}",
            "5+ twice in a row",
            "two 5 or more in a row",
            "between 5",
            "sum = 5",
        ] {
            assert!(read(typed, "d6", Listing::Rivals).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_range_that_the_dice_miss_is_not_taken_for_other_symbols() {
        for typed in ["under 2", "less than 2", "13 or more"] {
            let refusal = read(typed, "2d6", Listing::Alternatives).unwrap_err();
            assert!(
                refusal.to_string().ends_with("can come up. Use 2 to 12."),
                "{typed}: {refusal}"
            );
        }
    }

    #[test]
    fn a_pattern_for_another_source_leads_to_it() {
        for (typed, source, first) in [
            ("66,HHT", "coin", "66,112 on d6"),
            ("1 0 1", "coin", "101 on 1:1,0:1"),
            ("LLLLL", "coin", "LLLLL on W:1,L:1"),
            ("ABRACADABRA", "coin", "ABRACADABRA on letters"),
        ] {
            assert_eq!(fixed(typed, source, Listing::Rivals)[0], first, "{typed}");
        }
        assert!(fixed("LLL", "coin:0.6", Listing::Rivals).contains(&"TTT".to_owned()));
    }

    #[test]
    fn a_fix_keeps_the_rows_that_are_right() {
        assert_eq!(fixed("HHHHHH,TTXT", "coin", Listing::Alternatives), ["HHHHHH,TTT", "HHHHHH"]);
        assert_eq!(fixed("?,56", "d6", Listing::Rivals), ["11,56"]);
        assert_eq!(fixed("HH,,TT", "coin", Listing::Rivals), ["HH,TT"]);
    }

    #[test]
    fn a_power_past_the_limit_is_refused_before_it_is_written_out() {
        for typed in
            ["H^101", "H^99999999999999999999", "999999999 heads in a row", "((H^100)^100)^100"]
        {
            let refusal = read(typed, "coin", Listing::Rivals).unwrap_err();
            assert!(refusal.to_string().contains("the limit is 100"), "{typed}: {refusal}");
        }
    }

    #[test]
    fn typing_in_one_box_leaves_the_others_alone() {
        let (coin, mut edit) = (Source::fair_coin(), RowEdit::begin("HHHHHH,TTTTTT,HT", 1));
        for (typed, list) in [
            ("TTT,TTT", "HHHHHH,TTT TTT,HT"),
            ("heads, tails, heads", "HHHHHH,heads  tails  heads,HT"),
            ("TT, HH or TH", "TT,HH,TH"),
            ("T, T vs T, H", "TT,TH"),
            ("TT", "HHHHHH,TT,HT"),
        ] {
            edit.enter(typed, Some(&coin), Listing::Rivals);
            assert_eq!((edit.typed.as_str(), edit.list.as_str()), (typed, list));
        }
    }

    #[test]
    fn alternatives_that_are_typed_in_one_box_join_the_others() {
        let mut edit = RowEdit::begin("6,55", 0);
        edit.enter("1, 2 or 3", read_source("d6").ok().as_ref(), Listing::Alternatives);
        assert_eq!(edit.list, "1,2,3,55");
    }

    #[test]
    fn patterns_come_back_with_their_source() {
        let mut draft = Draft::default().with(KEY, "66,35").with(SOURCE, "d6");
        let mut respelling = Respelling::default();
        for (picked, patterns) in [("coin", "TT,HH"), ("letters", "FF,CE"), ("d6", "66,35")] {
            respelling.pick(picked, &mut draft, KEY);
            assert_eq!(draft.text(KEY), patterns);
        }
    }
}

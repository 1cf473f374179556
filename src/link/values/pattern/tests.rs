use super::*;
use crate::link::values::{SOURCE, read_source};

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
    for (typed, source, tidy) in [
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
        assert_eq!(read(typed, source, Listing::Rivals).as_deref(), Ok(tidy), "{typed}");
    }
}

#[test]
fn no_word_takes_over_a_symbol() {
    for (typed, source, tidy) in [
        ("heads", "letters", "HEADS"),
        ("A v B", "letters", "AVB"),
        ("or vs or", "or:1,vs:1", "OR-VS-OR"),
        ("ßa", "ß:1,a:1", "ßA"),
        ("ıi", "ı:1,i:1", "ıI"),
    ] {
        assert_eq!(read(typed, source, Listing::Rivals).as_deref(), Ok(tidy), "{typed}");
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
        assert!(refusal.to_string().ends_with("can come up. Use 2 to 12."), "{typed}: {refusal}");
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

use proptest::prelude::*;

use super::*;
use crate::pages::race::explain::testing::race;
use crate::testing::seeded;

fn read(text: &str, link: &str) -> String {
    ClassTally::read(text, &race(link)).map_or_else(|it| it.to_string(), |it| it.write())
}

#[test]
fn every_way_to_write_a_tally_reads_the_same() {
    for text in [
        "6-14,7-13",
        "6–14; 7–13",
        "6 14\n7 13\n",
        "6 - 14\r7:13",
        "6\t14\r\n\t\r\n7\t13\r\n",
        "\u{FEFF}6,14\n,\n\"7\",\"13\",",
        "6.0; 14\n\n７；１３",
        "A,B\n6,14\n7,13",
        "Red wins;Blue wins\n6;14\n7;13\nTotal;13;27",
        "hht\thth\n14\t6\n13\t7",
        "Blue Red\n14 6\n13 7",
        "Period 3, 12 March\n\nPair,Red (HTH),Blue (HHT),Games\n4,6,14,20\n9,7,13,20",
        "HHT vs HTH\n6 14\n7 13",
        "Name,Red,Blue\n\"Lee, A\",6,14\nAbsent,,\nBo,7,13",
        "Front row 6 14\nBack row: 7-13",
        "Pair 1 6 14\nPair 2 7 13",
        "Table 4: 6 14\nTable 9: 7, 13",
        "1\t6\t14\n2\t7\t13",
        "Blue wins Red wins\n14 6\n13 7",
        "B\tR\n14\t6\n13\t7",
        "Player 2;Player 1\n14;6\n13;7",
        "6\t14\n7\t13\n13\t27",
        "Pair\tRed\tBlue\n1\t6\t14\n2\t\t\n3\t7\t13\n\t13\t27",
    ] {
        assert_eq!(read(text, "HTH,HHT"), "6-14,7-13", "{text:?}");
    }
    assert_eq!(read("56,66\n11,9", "66,56&source=d6"), "9-11");
    assert_eq!(read("1,000\t2,000", "HTH,HHT"), "1000-2000");
    assert_eq!(read("5 3 2\n6 4", "HT,HH&coins=own&ties=draw"), "5-3-2,6-4");
}

#[test]
fn what_is_unclear_is_refused_with_its_line() {
    for (text, cause) in [
        ("6 14\n7", "Line 2, “7”, ends with one count"),
        ("6 14\n\n7 1o", "Line 3: “1o” is not a whole number"),
        ("6-14\n7-1o\n8-12", "Line 2: “1o” is not a whole number"),
        ("6-14\nl7-3", "Line 2, “l7-3”, ends with one count"),
        ("Red\t6\t7\nBlue\t14\t13", "Each line here is a player’s"),
        ("6,-14", "negative"),
        ("6 14 20\n7 13 20", "ends with three counts"),
        ("Wins,Games\n6,20", "“Games” is not a player’s wins"),
        ("Red,Blue\n6,", "Line 2: A number is missing"),
        ("Red,Blue\n1,6,14", "more cells than the header"),
        ("Red 6, Blue 14", "No line ends with"),
        ("6 1000001", "past the limit of 1,000,000"),
        (&"1 1\n".repeat(201), "the limit is 200"),
    ] {
        assert!(read(text, "HTH,HHT").contains(cause), "{}", read(text, "HTH,HHT"));
    }
    assert!(read("1 5 2\n2 6 1", "HT,HH&coins=own&ties=draw").contains("may number the pairs"));
    assert!(read(&"1 1000000\n".repeat(200), "HTH,HHT").starts_with("1-1000000,"));
}

#[test]
fn a_link_keeps_a_last_row_that_only_looks_like_the_totals() {
    assert_eq!(read("1-2,1-2,2-4", "HTH,HHT"), "1-2,1-2,2-4");
}

#[test]
fn text_with_a_mistake_loses_its_names_and_keeps_the_mistake() {
    let typed = "Pupil\tBlue\tHTH\nÅsa Lee\t6\t14\nbo12\t7\t1o\nTotal\t13\t24";
    let kept = without_names(typed, &race("HTH,HHT"));
    assert_eq!(kept, "name\tBlue\tHTH\nname name\t6\t14\nname\t7\t1o\nTotal\t13\t24");
    assert_eq!(read(&kept, "HTH,HHT"), read(typed, "HTH,HHT"));
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn no_text_panics_and_what_is_read_survives_its_link(
        text in "(Red|Blue|Tie|Total|é|[0-9]{1,2}|[0-9] [0-9]\n|[-,;:\" \t\n]){0,12}",
        link in "HTH,HHT|HT,HH&coins=own&ties=draw|1,2&source=d6",
    ) {
        if let Ok(tally) = ClassTally::read(&text, &race(&link)) {
            prop_assert_eq!(ClassTally::read(&tally.write(), &race(&link)).unwrap().rows, tally.rows);
        }
    }
}

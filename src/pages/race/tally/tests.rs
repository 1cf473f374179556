use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::string::string_regex;

use super::*;
use crate::games::race::Race;
use crate::pages::race::explain::tests::race;
use crate::testing::{run_with_floor, seeded};

const DRAWN: &str = "HT,HH&coins=own&ties=draw";

struct Teacher(Pad, Race);

impl Teacher {
    fn pastes(text: &str, link: &str) -> Self {
        let mut teacher = Self(Pad::default(), race(link));
        teacher.types(text);
        teacher
    }

    fn types(&mut self, text: &str) -> String {
        self.0.type_in(text, &self.1);
        self.sees()
    }

    /// The question, or else the counts.
    fn sees(&self) -> String {
        let TallyReading { question, tally, .. } = self.0.read(&self.1);
        question.map_or_else(|| tally.unwrap().write(), |question| question.text)
    }

    fn chooses(&mut self, choice: TallyChoice) -> String {
        self.0.choose(choice, &self.1);
        self.sees()
    }

    fn taps(&mut self, label: &str) -> String {
        let question = self.0.read(&self.1).question;
        let TallyQuestion { text, answers, .. } =
            question.unwrap_or_else(|| panic!("{:?}", self.0));
        let answer = answers.into_iter().find(|(known, _)| known == label);
        self.chooses(answer.unwrap_or_else(|| panic!("no {label:?} for {text}")).1)
    }
}

fn read(text: &str, link: &str) -> String {
    Teacher::pastes(text, link).sees()
}

#[test]
fn every_clear_way_to_write_a_tally_reads_the_same() {
    for text in [
        "6-14,7-13",
        "6–14; 7–13",
        "6 14\n7 13\n",
        "6 - 14\r7:13",
        "6 to 14\n7, 13",
        "6\t14\r\n\t\r\n7\t13\r\n",
        "6\t14\n7 13",
        "\u{FEFF}6,14\n,\n\"7\",\"13\",",
        "6.0; 14\n\n７；１３",
        "sep=;\n;Red wins;Blue wins\nA;6;14\nB;7;13\nTotal;13;27",
        "hht\thth\n14\t6\n13\t7",
        "Blue Red\n14 6\n13 7",
        "Name Blue Red\nAnn Lee 14 6\nBo 13 7",
        "Period 3, 12 March\n\nPair,Red (HTH),Blue (HHT),Games\n4,6,14,20\n9,7,13,20",
        "Name,Red,Blue\n\"Lee, A\",6,14\nAbsent,,\nBo,7,13",
        "Name,Red,Blue\n\"Lee,6,14\nBo,7,13",
        "Name\t\"Blue\nwins\"\t\"Red\nwins\"\nAnn\t14\t6\nCy\tabsent\tabsent\nBo\t13\t7\nDi\t0\t0",
        "Front row 6 14\nBack row: 7 13",
        "Pair 1 6 14\nPair 2 7 13",
        "Name,Guess,Red,Blue\nAnn,9,6,14\nBo,8,7,13\nTotal,17,13,27",
        "Table 4: 6 14\nTable 9: 7, 13",
        "1\t6\t14\n2\t7\t13",
        "6 14 20\n7 13 20",
        "Blue\tRed\n14\t6\t20\n13\t7\t20",
        "Blue\tRed\n14\t6\nBlue\tRed\n13\t7",
        "| Pair | Blue | Red |\n| --- | ---: | ---: |\n| A | 14 | 6 |\n| B | 13 | 7 |\n| **Total** | **27** | **13** |",
    ] {
        assert_eq!(read(text, "HTH,HHT"), "6-14,7-13", "{text:?}");
    }
    assert_eq!(read("1,000\t2,000", "HTH,HHT"), "1000-2000");
    assert_eq!(read("Ann 6 14", "HTH,HHT"), "6-14");
    assert_eq!(read("1 19\n2 18", "HHH,THH"), "1-19,2-18");
    assert_eq!(read("5 3 2\n6 4", DRAWN), "5-3-2,6-4-0");
    assert_eq!(read("Ties,HH,HT\n2,3,5\n,4,6", DRAWN), "5-3-2,6-4-0");
}

#[test]
fn a_heading_that_names_a_player_and_nothing_else_decides_the_column() {
    for (heading, rows) in [
        ("Student 1|Student 2|THH wins|HHH wins", "Ann|Bo|17|3\nCy|Di|18|2"),
        ("Student 1|Student 2|THH wins|HHH wins", "101|102|17|3\n103|104|18|2"),
        (
            "Timestamp|Name and partner|Blue wins|Red wins",
            "3/9/2026 10:01:07|A, B|17|3\n3/9/2026 10:02:44|C|18|2",
        ),
        ("Blue wins out of 20|Red wins out of 20", "17|3\n18|2"),
        ("T-H-H|H-H-H", "17|3\n18|2"),
        ("Tails Heads Heads|Heads Heads Heads", "17|3\n18|2"),
        ("BlueWins|RedWins", "17|3\n18|2"),
        ("blue_wins|red_wins", "17|3\n18|2"),
        ("Blue’s wins|Red's wins", "17|3\n18|2"),
        ("How many games did Blue win?|Games won by HHH", "17|3\n18|2"),
        ("Guess for Red|Blue|Red", "10|17|3\n9|18|2"),
        ("Games|Blue|Red", "20|17|3\n20|18|2"),
        ("Red %|Blue %|Blue|Red", "15|85|17|3\n10|90|18|2"),
        ("Red player|Blue player|Red wins|Blue wins", "Ann|Bo|3|17\nCy|Di|2|18"),
        ("Red|Blue|Blue wins|Red wins", "Ann|Bo|17|3\nCy|Di|18|2"),
    ] {
        for delimiter in ["|", "\t", ";"] {
            let text = format!("{heading}\n{rows}").replace('|', delimiter);
            assert_eq!(read(&text, "HHH,THH"), "3-17,2-18", "{text:?}");
        }
    }
    assert_eq!(read("H-H-T,Heads Tails Heads\n14,6", "HTH,HHT"), "6-14");
}

#[test]
fn any_other_heading_is_asked_about() {
    for (text, taps) in [
        ("A,B\n6,14\n7,13", &["HTH, then HHT"][..]),
        ("Bleu Rouge\n14 6\n13 7", &["HHT, then HTH"]),
        ("Player 2;Player 1\n14;6\n13;7", &["HHT, then HTH"]),
        ("HHT vs HTH\n14 6\n13 7", &["HHT, then HTH"]),
        ("Blue wins Red wins\n14 6\n13 7", &["HHT, then HTH"]),
        ("Red (HHT),Blue (HTH)\n14,6\n13,7", &["HHT, then HTH"]),
        ("Ann,14,Bo,6\nCy,13,Di,7", &["HHT, then HTH"]),
        ("Guess for Red,Lost,Blue\n9,6,14\n9,7,13", &["Lost"]),
        ("Red,Red wins,Blue\n1,6,14\n2,7,13", &["Red wins"]),
        ("Red,,Blue,\nGuess,Ours,Guess,Theirs\n9,6,11,14\n8,7,12,13", &["Ours", "Theirs"]),
        ("Red,Blue\n4,6,14\n9,7,13", &["The one with 6, 7", "The one with 14, 13"]),
        ("4 6 14\n9 7 13", &["The one with 6, 7", "The one with 14, 13"]),
    ] {
        let mut teacher = Teacher::pastes(text, "HTH,HHT");
        assert_eq!(teacher.0.in_link, "", "{text:?}");
        let seen = taps.iter().map(|label| teacher.taps(label)).collect::<Vec<_>>();
        assert_eq!([seen.last().unwrap(), &teacher.0.in_link], ["6-14,7-13"; 2], "{text:?}");
    }
}

#[test]
fn no_column_of_something_else_is_taken_for_a_player() {
    for (text, link) in [
        ("Pair|Blue wins\n1|14\n2|13", "HTH,HHT"),
        ("Games|Blue wins\n20|14\n20|13", "HTH,HHT"),
        ("Red %|Blue\n30|14\n35|13", "HTH,HHT"),
        ("Guess for Red|Blue\n10|14\n9|13", "HTH,HHT"),
        ("Wins,Games\n6,20", "HTH,HHT"),
        ("1 14\n2 12\n4 15", "HTH,HHT"),
        ("1 19 20\n2 18 20", "HTH,HHT"),
        ("Pair,Red,Blue\n1,6,14\n2,7,13", "HTH,HHT,TTT"),
        ("1 6 14\n2 7 13", "HTH,HHT,TTT"),
        ("1 5 2\n2 6 1", DRAWN),
        ("5 5 10\n4 6 10", DRAWN),
    ] {
        let TallyReading { tally, question, .. } = Teacher::pastes(text, link).0.read(&race(link));
        assert!(tally.is_none() && question.is_some(), "{text:?}");
    }
}

#[test]
fn a_row_that_is_called_a_summary_and_nothing_else_is_left_out() {
    for row in [
        "Subtotal\t13\t27",
        "Expected\t7\t13",
        "Expected\t6.67\t13.33",
        "Percent\t33\t67",
        "Percent\t33%\t67%",
        "Class\t13\t27",
        "Class average:\t6.5\t13.5",
    ] {
        let text = format!("Ann\t6\t14\nBo\t7\t13\n{row}");
        for text in [format!("Pair\tRed\tBlue\n{text}"), text.replace('\t', " "), text] {
            assert_eq!(read(&text, "HTH,HHT"), "6-14,7-13", "{text:?}");
        }
    }
}

#[test]
fn a_row_that_stands_out_is_neither_counted_nor_dropped_unasked() {
    for (text, row, without, with) in [
        ("Maths 2026-27\n6 14\n7 13", "Maths 2026-27", "6-14,7-13", "2026-27,6-14,7-13"),
        ("Grades 7-8\n6 14\n7 13", "Grades 7-8", "6-14,7-13", "7-8,6-14,7-13"),
        ("Grades 7-8\nAnn 3 2\nBo 4 6", "Grades 7-8", "3-2,4-6", "7-8,3-2,4-6"),
        ("Grades 9-11\nAnn 6 14\nBo 7 13", "Grades 9-11", "6-14,7-13", "9-11,6-14,7-13"),
        ("Grades 7-8\nName\tRed\tBlue\nAnn\t6\t14", "Grades 7-8", "6-14", "7-8,6-14"),
        ("Ann 6 14\nMean Machines 7 13", "Mean Machines", "6-14", "6-14,7-13"),
        ("Name,Red,Blue\nAnn,6,14\nDim Sum,7,13", "Dim Sum", "6-14", "6-14,7-13"),
        ("3 2\n4 3\n7 5", "7 5", "3-2,4-3", "3-2,4-3,7-5"),
        ("7 5\n3 2\n4 3", "7 5", "3-2,4-3", "7-5,3-2,4-3"),
        ("Pair,Red,Blue\n1,6,14\n2,,\n3,7,13\n,13,27", "13 27", "6-14,7-13", "6-14,7-13,13-27"),
        ("6 14\n7 13\n6 4", "6 4", "6-14,7-13", "6-14,7-13,6-4"),
        ("6 14\n7 13\nErwartet 7 13", "Erwartet", "6-14,7-13", "6-14,7-13,7-13"),
        ("Name,Red,Blue\nA,3,2\nB,4,6\nProzent,47,53", "Prozent", "3-2,4-6", "3-2,4-6,47-53"),
    ] {
        for (tap, counts) in [("Leave it out", without), ("Count it", with)] {
            let mut teacher = Teacher::pastes(text, "HTH,HHT");
            assert!(teacher.sees().starts_with(&format!("“{row}")), "{}", teacher.sees());
            assert_eq!(teacher.taps(tap), counts, "{text:?}");
        }
    }
    let mut teacher = Teacher::pastes("6 14\n7 13\n8 12\n6 13\n9 9", "HTH,HHT");
    assert_eq!(teacher.taps("Count all 2 marked rows"), "6-14,7-13,8-12,6-13,9-9");
}

#[test]
fn patterns_of_dice_may_be_a_heading_or_a_pair() {
    for (tap, counts) in [("Leave it out", "9-11"), ("Count it", "56-66,11-9")] {
        assert_eq!(Teacher::pastes("56,66\n11,9", "66,56&source=d6").taps(tap), counts);
    }
}

#[test]
fn a_mistake_is_named_with_its_row() {
    for (text, cause) in [
        ("6 14\n7", "“7” has no count for HHT"),
        ("6 14\n\n7 1o", "In “7 1o”, “1o” is not a whole number"),
        ("6-14\n7-1o\n8-12", "“1o” is not a whole number"),
        ("6-14\nl7-3", "“l7-3” has no count for HHT"),
        ("6,14\n7,-13", "negative"),
        ("6 14\n6 1000001", "past the limit of 1,000,000"),
        ("Red\t6\t7\nBlue\t14\t13", "name different players"),
        ("Red,Blue\n6,14\nBlue,Red\n13,7", "“Blue Red” heads the columns in another way"),
        ("Red,Blue\n6,", "not a column of whole numbers for each player"),
        ("Red 6, Blue 14", "not a column of whole numbers for each player"),
        (&"3 1\n".repeat(201), "the limit is 200"),
        (&"3 1\n".repeat(401), "the limit is 400"),
        (&"1,".repeat(40), "the limit is 40"),
    ] {
        assert!(read(text, "HTH,HHT").contains(cause), "{text:?}: {}", read(text, "HTH,HHT"));
    }
    assert!(read(&"1 1000000\n".repeat(200), "HTH,HHT").starts_with("1-1000000,"));
}

#[test]
fn a_tap_overrules_any_proposal_until_another_sheet_is_pasted() {
    let mut teacher = Teacher::pastes("6 14\n7 13\n6 14", "HTH,HHT");
    assert_eq!(teacher.chooses(TallyChoice::Columns(vec![(0, Some(1))])), "14-6,13-7,14-6");

    assert_eq!(teacher.chooses(TallyChoice::Rows(vec![2], false)), "14-6,13-7");
    assert_eq!(teacher.types("Ann 8 12\nBo 6 14\nCy 7 13\n6 14"), "12-8,14-6,13-7");

    assert!(teacher.types("6 14 1\n7 13\n6 14").starts_with("Which column"));
    assert_eq!(teacher.types("6 14\n7 13\n6 14"), "14-6,13-7");
    assert!(teacher.chooses(TallyChoice::Columns(vec![(1, None)])).starts_with("Which column"));
    assert_eq!(teacher.types("5 15\n4 16"), "5-15,4-16");
}

#[test]
fn a_row_stays_unticked_through_any_edit_that_keeps_it() {
    for (text, counts) in [
        ("Ann 3 17\nBo (redo) 2 18\nCy 4 16", "3-17,4-16"),
        ("Ann 3 17\nBo 1 19\nCy 4 16", "3-17,4-16"),
        ("Cy 4 16\nAnn 3 17\nBo 2 18", "4-16,3-17"),
        ("Name,Red,Blue\nA,3,17\nB,2,18\nC,4,16\nD,5,15", "3-17,4-16,5-15"),
        ("Ann 3 17\nCy 4 16", "3-17,4-16"),
        ("Di 5 15\nEd 2 18\nFlo 1 19", "5-15,2-18,1-19"),
    ] {
        let mut teacher = Teacher::pastes("Ann 3 17\nBo 2 18\nCy 4 16", "HHH,THH");
        teacher.chooses(TallyChoice::Rows(vec![1], false));
        assert_eq!(teacher.types(text), counts, "{text:?}");
    }
}

#[test]
fn swapped_columns_are_kept_or_asked_about_after_a_paste() {
    for (text, seen) in [
        ("Ann 17 3\nBo 18 2\nCy 16 4", "3-17,2-18,4-16"),
        ("Ann\t17\t3\nBo\t18\t2\nCy\t16\t4\nDi\t19\t1", "3-17,2-18,4-16,1-19"),
        ("Pair 1 17 3\nPair 2 18 2\nPair 3 16 4", "Which column"),
        ("15 5\n14 6", "whose come first?"),
        ("Red,Blue\n5,15\n6,14", "5-15,6-14"),
    ] {
        let mut teacher = Teacher::pastes("17 3\n18 2\n16 4", "HHH,THH");
        teacher.chooses(TallyChoice::Columns(vec![(0, Some(1))]));
        assert!(teacher.types(text).contains(seen), "{text:?}: {}", teacher.sees());
    }
}

#[test]
fn rows_that_mention_a_player_are_not_taken_in_the_usual_order() {
    for text in [
        "Blue won 17-3\nBlue won 18-2",
        "Blue 17-3\nBlue 18-2",
        "Ann: 17-3 to Blue\nBo: 18-2 to blue",
        "Ann (T-H-H) 17 3\nBo (T-H-H) 18 2",
        "Ann,Tails Heads Heads,17,3\nBo,thh,18,2",
        "Blue 17 Red 3\nBlue 18 Red 2",
        "17 3\n18 2\nBlue’s are first",
    ] {
        // What a link's counts settled does not hold for words that are added to them.
        let opened = Teacher(Pad::of_link("17-3,18-2", &race("HHH,THH")), race("HHH,THH"));
        for mut teacher in [Teacher::pastes("", "HHH,THH"), opened] {
            teacher.types(text);
            assert_eq!(teacher.taps("THH, then HHH"), "3-17,2-18", "{text:?}");
        }
    }
    for text in [
        "Ann THH 17 3\nBo HHH 2 18",
        "Blue won 17-3\nRed won 12-8",
        "Blue 17 Red 3\nRed 2 Blue 18",
        "Winner,Won,Lost\nBlue,17,3\nRed,12,8",
    ] {
        let mut teacher = Teacher::pastes(text, "HHH,THH");
        let seen = teacher.chooses(TallyChoice::Columns(vec![(0, Some(1)), (1, Some(0))]));
        assert!(seen.contains("name different players"), "{text:?}: {seen}");
    }
    assert_eq!(read("Winner,Blue,Red\nBlue,17,3\nRed,8,12", "HHH,THH"), "3-17,12-8");
    assert_eq!(read("Fred 3 17\nBluebell 2 18", "HHH,THH"), "3-17,2-18");
}

#[test]
fn the_link_has_no_counts_while_there_is_a_question() {
    for text in [
        "Red\tBlue\n3\t17\n2\t18\nBlue\tRed\n16\t4\n19\t1",
        "Ann 3 17\nMean Machines 2 18\nCy 4 16\nDi 2 l8",
        "Ann 3 17\nBo 2 18 7",
    ] {
        let mut teacher = Teacher::pastes("Ann 3 17", "HHH,THH");
        assert_eq!(teacher.0.in_link, "3-17");
        teacher.types(text);
        assert_eq!(teacher.0.in_link, "", "{text:?}");
    }
}

#[test]
fn names_and_counted_columns_are_shown_first() {
    let text = "Timestamp,Email,Name,Period,Guess,Blue,Red,Games\n3/9/2026 10:01,a@school.org,Ann,3,10,17,3,20";
    let Teacher(pad, race) = Teacher::pastes(text, "HHH,THH");
    let reading = pad.read(&race);
    assert_eq!(reading.lines[1].words, "Ann, a@school.org, 3/9/2026 10:01");
    assert_eq!(reading.order(), [2, 3, 0, 1, 4]);
}

#[test]
fn every_released_link_opens_whole_and_unquestioned() {
    for (tally, link, counts) in [
        ("1-2,1-2,2-4", "HTH,HHT", "1-2,1-2,2-4"),
        ("1-14,2-12,0-0,30-70", "HTH,HHT", "1-14,2-12,0-0,30-70"),
        ("1-5-2,2-6,3-3-6", DRAWN, "1-5-2,2-6-0,3-3-6"),
        ("2-1,5-5", "1,2&source=d6", "2-1,5-5"),
    ] {
        assert_eq!(Teacher(Pad::of_link(tally, &race(link)), race(link)).sees(), counts);
    }
    let (unread, race) = ("name\tBlue\tHTH\nname\t6\t14\nname\t7\t1o", race("HTH,HHT"));
    let mut teacher = Teacher(Pad::of_link(unread, &race), race);
    assert!(teacher.0.text == unread && teacher.sees().contains("“1o”"));
    assert_eq!(teacher.types(&unread.replace("1o", "13")), "14-6,13-7");
}

#[test]
fn no_text_or_tap_panics_and_what_is_read_survives_its_link() {
    let pieces =
        "(Red|Blue|Tie|Total|é|[0-9]{1,2}|[0-9] [0-9]\n|[0-9],[0-9]\n|[-,;:|\" \t\n]){0,12}";
    let links = select(&["HTH,HHT", DRAWN, "1,2&source=d6"][..]);
    let cases = (string_regex(pieces).unwrap(), links, vec(0..6usize, 4));
    run_with_floor(300, 50, &cases, |(text, link, taps)| {
        let mut teacher = Teacher::pastes(&text, link);
        for tap in taps {
            let question = teacher.0.read(&teacher.1).question;
            let answers = question.map(|question| question.answers).unwrap_or_default();
            if !answers.is_empty() {
                teacher.chooses(answers[tap % answers.len()].1.clone());
            }
        }
        let Teacher(pad, race) = teacher;
        let TallyReading { tally: Some(tally), question: None, .. } = pad.read(&race) else {
            return Ok(false);
        };
        let opened = Pad::of_link(&pad.in_link, &race).read(&race);
        prop_assert_eq!((opened.tally, opened.question), (Some(tally), None));
        Ok(true)
    });
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn columns_in_any_order_among_others_give_each_player_their_own_wins(
        order in Just(vec![0usize, 1, 2, 3, 4, 5]).prop_shuffle(),
        wins in vec(0..=20u64, 1..8),
        delimiter in "[\t;,|]",
    ) {
        let line = |cells: [String; 6]| order.iter().map(|&column| cells[column].clone()).collect::<Vec<_>>().join(&delimiter);
        let mut lines = vec![line(["Pair", "Names", "Guess for Red", "Red %", "HTH wins", "Blue"].map(str::to_owned))];
        for (pair, red) in wins.iter().enumerate() {
            lines.push(line([pair.to_string(), "Ann & Bo".into(), "10".into(), (5 * red).to_string(), red.to_string(), (20 - red).to_string()]));
        }
        let rows = wins.iter().map(|&red| vec![red, 20 - red]).collect();
        prop_assert_eq!(read(&lines.join("\n"), "HTH,HHT"), ClassTally { rows }.write());
    }
}

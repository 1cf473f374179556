//! Whole questions, whose parts depend on each other for their meaning.

use super::AskSettings;
use crate::answers;
use crate::games::ask::{Effort, Model};
use crate::jobs::Answered;
use crate::link::{Draft, Page, Settings};

fn draft(query: &str) -> Draft {
    Draft::parse(&format!("#/ask?{query}"))
}

fn figure(link: &str) -> String {
    let found = answers(link).unwrap_or_else(|error| panic!("{link}: {error}"));
    found.get("chance").or(found.get("mean")).cloned().unwrap_or_default()
}

#[test]
fn a_question_and_its_tidy_link_have_the_answer_that_was_meant() {
    for (query, expected) in [
        ("source=2d6&flips=1&find=at least one six", "11/36"),
        ("source=2d6&flips=1&find=at least one 1", "11/36"),
        ("source=2d6&flips=1&find=a pair", "1/6"),
        ("source=2d6&flips=1&find=both even", "1/4"),
        ("source=2d6&flips=1&find=the highest", "161/36"),
        ("source=2d6&flips=1&find=a total of 8&given=no sixes", "3/25"),
        ("source=2d6&flips=1&find=6", "5/36"),
        ("source=2d6&flips=1&find=at least one 7", "1/6"),
        ("source=2d6&flips=2&find=at least one double six", "71/1296"),
        ("source=2d6&until=\"6-6\" or \"5\"&find=\"5\"", "164/189"),
        ("source=d6&flips=5&find=exactly three of a kind", "125/648"),
        ("source=d6&flips=2&find=2×total", "14"),
        ("source=d6&find=total-4*flips&stop=best", "-1/2"),
        ("source=d6&find=highest&stop=best", "6"),
        ("bag=2 red, 2 blue, 2 green&flips=3&find=one of each color", "2/5"),
        ("bag=1,1,2,2&flips=2&find=a matching pair", "1/3"),
        ("bag=1-9&flips=2&find=all even", "1/6"),
        ("bag=a pack of cards&until=an ace", "53/5"),
        ("bag=deck with replacement&flips=2&find=both red", "1/4"),
    ] {
        let tidy =
            AskSettings::read(&draft(query)).unwrap_or_else(|it| panic!("{query}: {it}")).link();
        assert_eq!([figure(&draft(query).link()), figure(&tidy)], [expected; 2], "{query}");
    }
}

#[test]
fn what_reads_several_ways_is_refused_with_each_reading() {
    for (query, expected) in [
        ("source=2d6&flips=1&find=a six", &["11/36", "5/36"][..]),
        ("source=2d6&until=a six", &["6", "36/5"]),
        ("source=2d6&flips=2&find=at least one six", &["671/1296", "335/1296"]),
        ("source=2d6&flips=2&find=a total of 12", &["71/1296", "1/36", "125/1296"]),
        ("source=d6&flips=2&find=total=4 or 6", &["2/9", "7/18"]),
        ("source=d6&flips=2&find=count(1-3)", &["1", "1/36"]),
        ("source=d6&flips=5&find=exactly two of a kind", &["25/36", "475/648"]),
        ("flips=2&find=heads over flips", &["1/2", "0"]),
        ("source=d6&flips=2&find=the probability of total", &["7"]),
        ("bag=3 red, 4 blue&flips=4&find=all red", &["4/35", "0"]),
        ("flips=3&find=both heads", &["3/8", "1/8"]),
        ("source=d6&flips=5&find=all spades", &["33/66640"]),
        ("source=3 red 2 blue&flips=2&find=all red", &["3/10", "9/25"]),
        ("source=deck&flips=2&find=a pair", &["1/17", "1/13"]),
    ] {
        let mends = Page::of::<AskSettings>().check(&draft(query)).expect_err(query).mends;
        let figures: Vec<String> = mends.iter().map(|mend| figure(&mend.draft.link())).collect();
        assert_eq!(figures, expected, "{query}: {mends:?}");
    }
}

#[test]
fn the_reading_is_whole() {
    let query = "bag=A:1,B:2,C:3,D:4,E:5,F:6,1..9:2&until=every kind or count(B)=2&given=first=F";
    let reading = AskSettings::read(&draft(query)).unwrap().subject();
    assert!(
        reading.contains("6 F and 2 each of 1 to 9") && reading.ends_with("on average."),
        "{reading}"
    );
}

#[test]
fn a_program_is_told_of_a_never_of_zero() {
    let answers = AskSettings::read(&draft("until=HH")).unwrap().findings().answers();
    assert!(answers.iter().any(|it| it.name.as_deref() == Some("never") && it.is_zero()));
}

#[test]
fn large_numbers_and_long_fractions_count_against_the_budget() {
    let is_explored = |find: &str| {
        let question =
            AskSettings::read(&draft(&format!("flips=1000&find={find}"))).unwrap().question;
        let rules = question.rules();
        Model::new(&rules, &rules.start(), Effort::BRIEF).is_ok()
    };
    assert!(is_explored(&["abs(heads)"; 12].join("-")));
    assert!(!is_explored(&["abs(heads)"; 12].join("/")));
    assert!(!is_explored(&["heads"; 80].join("*")));
    let huge = "source=d6&flips=2&find=total*10000000000000000000 mod 30000000000000000000";
    assert_eq!(figure(&draft(huge).link()), "10000000000000000000");
}

//! Whole questions, whose parts depend on each other for their meaning.

use super::AskSettings;
use crate::answers;
use crate::jobs::Answered;
use crate::lang::ask::Effort;
use crate::link::{Draft, Page, Settings};

fn draft(query: &str) -> Draft {
    Draft::parse(&format!("#/ask?{query}"))
}

fn figure(link: &str) -> String {
    let found = answers(link).unwrap_or_else(|error| panic!("{link}: {error}"));
    found.get("chance").or(found.get("mean")).cloned().unwrap_or_default()
}

#[test]
fn a_question_and_its_canonical_link_have_the_answer_that_was_meant() {
    for (query, expected) in [
        ("source=2d6&flips=1&find=at least one six", "11/36"),
        ("source=2d6&flips=1&find=at least one 1", "11/36"),
        ("source=2d6&flips=1&find=a pair", "1/6"),
        ("source=2d6&flips=1&find=both even", "1/4"),
        ("source=2d6&flips=1&find=the highest", "161/36"),
        ("source=2d6&flips=1&find=a total of 8&given=no sixes", "3/25"),
        ("source=2d6&flips=1&find=6", "5/36"),
        ("source=2d6&flips=1&find=at least one 7", "1/6"),
        ("source=2d6&flips=1&find=no 11", "17/18"),
        ("source=2d6&flips=1&find=at least one 11", "1/18"),
        ("source=2d6&flips=1&find=count(12)", "1/36"),
        ("source=2d6&flips=2&find=no 11", "289/324"),
        ("source=3d6&flips=1&find=at least one 12", "25/216"),
        ("source=2d6&flips=1&find=total>=8&given=the first is 3", "1/3"),
        ("source=2d6&flips=1&find=first=last", "1/6"),
        ("source=2d6&flips=1&find=the last two differ", "5/6"),
        ("source=2d6&flips=1&find=first=12", "1/36"),
        ("source=2d6&flips=1&find=last", "7"),
        ("source=2d6&flips=1&find=last>=8", "5/12"),
        ("source=d6&until=a 1 or 2 sixes in a row", "21/4"),
        ("source=d6&until=a 6 or 2 rolls", "11/6"),
        ("source=d6&flips=2&find=total>(7-9)", "1"),
        ("flips=2&find=a head and a tail", "1/2"),
        ("flips=2&find=H and H", "3/4"),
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
        let canonical = AskSettings::read(&draft(query))
            .unwrap_or_else(|error| panic!("{query}: {error}"))
            .link();
        assert_eq!([figure(&draft(query).link()), figure(&canonical)], [expected; 2], "{query}");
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
        ("source=2d6&flips=1&find=11&given=at least one six", &["2/11"]),
        ("source=2d6&flips=1&find=7&given=no repeat", &["1/5"]),
        ("source=2d6&flips=1&find=7 or 11&given=no repeat", &["4/15"]),
        ("source=2d6&flips=1&find=5&given=no repeat", &["2/15", "1/3"]),
        ("source=2d6&flips=1&find=double six&given=at least one six", &["1/11"]),
        ("source=2d6&until=two sixes", &["42", "1476/25", "12", "72/5", "12", "72/5"]),
        ("flips=10&find=heads or tails three times in a row", &["423/512", "1", "1"]),
        ("source=d6&until=a 5 or 6 twice in a row", &["21", "12", "21/4"]),
        ("source=d6&flips=2&find=5 or 6 at least twice", &["1/18", "1/9", "1/3"]),
        ("source=d6&until=a roll of 5 or 6 twice in a row", &["21/4"]),
        ("source=d6&flips=2&find=a 5 and a 6 in a row", &["1/36", "1/18"]),
        ("flips=2&find=a head and a tail in a row", &["1/4", "1/2"]),
        ("flips=10&find=4 or 5 heads", &["231/512"]),
        ("flips=10&find=exactly 4 or 5 heads", &["231/512"]),
        ("source=d6&flips=3&find=3 or 4 of a kind", &["1/36", "91/216"]),
        ("source=d6&flips=3&find=2-3 sixes", &["2/27"]),
        ("source=d6&flips=5&find=three of a kind and a pair", &["25/648", "23/108"]),
        ("source=d6&flips=4&find=a pair and a pair", &["5/72", "13/18"]),
        ("source=d6&flips=3&find=at least three sixes and a pair", &["1/216"]),
        ("bag=3 red 2 blue&flips=2&find=red and red", &["3/10", "9/10"]),
        ("flips=2&find=a head and a head", &["1/4", "3/4"]),
        ("flips=3&find=a head and a tail and a head", &["3/8", "3/4"]),
        ("source=d6&flips=2&find=total is 7-9", &["5/12", "0"]),
        ("source=d6&flips=2&find=total=7–9", &["5/12", "0"]),
        ("source=d6&flips=2&find=total is not 7-9", &["7/12", "1"]),
        ("source=d20&flips=1&find=last is 15-20", &["3/10", "0"]),
        ("source=d6&flips=1&find=total²", &["91/6"]),
        ("source=d6&flips=2&find=7", &["1/6"]),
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
        let fixes = Page::of::<AskSettings>().check(&draft(query)).expect_err(query).fixes;
        let figures: Vec<String> = fixes.iter().map(|fix| figure(&fix.draft.link())).collect();
        assert_eq!(figures, expected, "{query}: {fixes:?}");
    }
}

#[test]
fn no_fix_picks_a_total_unasked() {
    for (until, first) in [("total is 7 or 11", "9/2"), ("total 7", "6")] {
        let asked = draft(&format!("source=2d6&until={until}"));
        let fixes = Page::of::<AskSettings>().check(&asked).expect_err(until).fixes;
        assert_eq!(figure(&fixes[0].draft.link()), first);
        let says_which =
            |label: &str| label.ends_with("of one roll") || label.ends_with("of all the rolls");
        assert!(fixes.len() > 1 && fixes.iter().all(|fix| says_which(&fix.label)), "{fixes:?}");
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
    let answers = AskSettings::read(&draft("until=HH")).unwrap().summary().answers();
    assert!(
        answers.iter().any(|answer| answer.name.as_deref() == Some("never") && answer.is_zero())
    );
}

#[test]
fn large_numbers_and_long_fractions_count_against_the_budget() {
    let is_explored = |find: &str| {
        let question =
            AskSettings::read(&draft(&format!("flips=3000&find={find}"))).unwrap().question;
        let game = question.compile();
        game.explore(&game.new_game(), Effort::BRIEF).is_ok()
    };
    assert!(is_explored(&["abs(heads)"; 12].join("-")));
    assert!(!is_explored(&["abs(heads)"; 40].join("/")));
    assert!(!is_explored(&["heads"; 80].join("*")));
    let huge = "source=d6&flips=2&find=total*10000000000000000000 mod 30000000000000000000";
    assert_eq!(figure(&draft(huge).link()), "10000000000000000000");
}

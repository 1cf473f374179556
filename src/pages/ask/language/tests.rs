use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::string::string_regex;

use super::vocabulary::{Lead, Word, spellings};
use super::{Context, English, LONGEST_PHRASE, Role, Writer, completions, read_in, read_phrase};
use crate::engine::Unsolved;
use crate::lang::ask::tests::any_question;
use crate::lang::ask::{
    Condition, Draw, Effort, Operator, Phrase, Question, Relation, SolvedQuestion, Stop, Supply,
};
use crate::link::Parsed;
use crate::link::values::{normalise, read_source};
use crate::pages::ask::bag::read_bag;
use crate::testing::run_with_floor;

fn supply(text: &str) -> Supply {
    match text.strip_prefix("bag ") {
        Some(bag) => read_bag(bag).unwrap(),
        None => Supply::endless(read_source(text).unwrap()),
    }
}

fn read_condition(text: &str, supply: &Supply) -> Parsed<Condition> {
    let context = Context { supply, role: Role::Until, length: None, is_of_faces: false };
    read_in(text, context).map(|phrase| phrase.into_condition().unwrap())
}

fn short_form(source: &str, text: &str) -> String {
    let supply = supply(source);
    match read_phrase(&normalise(text), &supply) {
        Ok(phrase) => Writer::new(&supply).phrase(&phrase),
        Err(diagnostic) => diagnostic.to_string(),
    }
}

/// Phrases, each after its supply and before its short form.
const SAYINGS: &[(&str, &str, &str)] = &[
    ("coin", "Three heads in a row", "HHH"),
    ("coin", "a run of 20 tails", "longest(T)>=20"),
    ("coin", "exactly 3 heads in a row", "longest(H)=3"),
    ("coin", "4 consecutive heads", "HHHH"),
    ("coin", "five in a row", "longest>=5"),
    ("coin", "at least 7 heads", "heads>=7"),
    ("coin", "7 or more heads", "heads>=7"),
    ("coin", "5 heads in all", "heads=5"),
    ("coin", "no tails", "tails=0"),
    ("coin", "a head", "H"),
    ("coin", "heads heads tails", "HHT"),
    ("coin", "heads then tails", "HT"),
    ("coin", "heads minus tails", "heads-tails"),
    ("coin", "more heads than tails", "heads>tails"),
    ("coin", "the number of heads is between 48 and 62", "heads in 48..62"),
    ("coin", "the longest run of heads", "longest(H)"),
    ("coin", "the last flip is tails", "last=T"),
    ("coin", "HH, TT", "HH or TT"),
    ("coin", "(HT)^3", "HTHTHT"),
    ("d6", "5 or more", "5 or 6"),
    ("coin", "Count(hh) ≥ count( h?t )", "count(HH)>=count(H?T)"),
    ("coin", "not HH and TT or HT", "not HH and TT or HT"),
    ("coin", "not (HH and (TT or HT))", "not (HH and (TT or HT))"),
    ("coin", "no two consecutive heads", "not HH"),
    ("coin", "never two heads in a row", "not HH"),
    ("coin", "tails has occurred 10 times", "tails=10"),
    ("coin", "heads twice in a row", "HH"),
    ("coin", "heads > 2 times tails", "heads>2*tails"),
    ("coin", "heads leads by four", "heads-tails=4"),
    ("coin", "one side leads by 2 or more", "abs(heads-tails)>=2"),
    ("coin", "all heads", "heads=flips"),
    ("coin", "the last two are different", "last!=previous"),
    ("d6", "a 6 is rolled", "6"),
    ("d6", "highest is not 5 or 6", "not highest in {5,6}"),
    ("d6", "total is 11 or 12", "total in {11,12}"),
    ("d6", "total>twenty-one or total=one hundred and two", "total>21 or total=102"),
    ("d100", "twenty one", "21"),
    ("d6", "no 6", "sixes=0"),
    ("d6", "a six at least 3 times", "sixes>=3"),
    ("d6", "all six faces", "different=6"),
    ("d6", "all different", "different=flips"),
    ("d6", "their sum is not a multiple of 4", "not total mod 4=0"),
    ("d6", "the sum is 4, 8, or 12", "total in {4,8,12}"),
    ("d6", "the sum is 4 or 8", "total in {4,8}"),
    ("d6", "a roll of 5 or 6", "last in {5,6}"),
    ("d6", "total=4 or a 6", "(total=4) or 6"),
    ("bag 13 hearts, 39 others", "a heart is drawn", "HEARTS"),
    ("bag RED:3,GREEN:2", "all 3 reds are drawn", "count(RED)=3"),
    ("d6", "every face", "different=6"),
    ("d6", "every face twice", "fewest>=2"),
    ("d6", "a repeat", "most>=2"),
    ("d6", "no repeat", "most=1"),
    ("d6", "three of a kind", "most>=3"),
    ("d6", "a six", "6"),
    ("d6", "5 6", "56"),
    ("d6", "two 6's in a row", "66"),
    ("d6", "1 or more sixes", "sixes>=1"),
    ("d6", "The sum of the rolls exceeds 1,000.", "total>1000"),
    ("d6", "a total of 20 or more", "total>=20"),
    ("d6", "total reaches twenty", "total>=20"),
    ("d6", "total is not even", "not total even"),
    ("d6", "an even number", "last even"),
    ("d6", "the number of even numbers", "count(last even)"),
    ("d6", "3 odd numbers in a row", "longest(last odd)>=3"),
    ("d6", "count(>4)", "count(last>4)"),
    ("d6", "the roll is the same as the previous roll", "last=previous"),
    ("d6", "the expected number of different faces", "different"),
    ("d6", "max - min", "highest-lowest"),
    ("d6", "max(1, 2.50, total)", "max(max(1,2.5),total)"),
    ("d6", "(3-1)*total", "(3-1)*total"),
    ("d6", "2*if 6 then 1 else total+1", "2*(if 6 then 1 else total+1)"),
    ("d6", "total == 10", "total=10"),
    ("2d6", "7 11", "7-11"),
    ("2d6", "7-?-7 or 11", "7-?-7 or 11"),
    ("d3-2", "-1--1 or total<-3", "-1--1 or total<-3"),
    ("letters", "cat or dog", "CAT or DOG"),
    ("letters", "\"and\" or A or “sum", "\"AND\" or A or \"SUM\""),
    ("letters", "a repeat", "most>=2"),
    ("bag ACE:4,OTHER:48", "at least two aces", "count(ACE)>=2"),
    ("bag ACE:4,OTHER:48", "an ace", "ACE"),
    ("bag R:26,B:26", "more reds than blacks", "count(R)>count(B)"),
    ("bag RED:3,BLUE:4", "the number of red cards", "count(RED)"),
    ("bag RED:2,BLUE:4", "both reds", "count(RED)=2"),
    ("bag RED:3,BLUE:4", "one of each color", "different=2"),
    ("bag RED:3,BLUE:4", "all red are drawn", "count(RED)=3"),
    ("bag RED:3,BLUE:4,PINK:1", "no reds or pinks", "count(RED or PINK)=0"),
    ("d6", "no 4 or 5 or 6", "count(4 or 5 or 6)=0"),
    ("d6", "a matching pair", "most>=2"),
    ("d6", "at least a pair", "most>=2"),
    ("d6", "3 different faces", "different=3"),
    ("d6", "the chance that the total is over 9", "total>9"),
    ("d6", "the last roll is an odd number", "last odd"),
    ("d20", "count(\"1-3\")+count(3-1)", "count(\"1-3\")+count(3-1)"),
    ("2d6", "at least one double six", "count(12)>=1"),
    ("2d6", "exactly 2 double ones", "count(2)=2"),
    ("2d6", "a running total of 12", "total=12"),
    ("2d6", "the total reaches 100", "total>=100"),
    ("letters", "BOTH", "\"BOTH\""),
];

#[test]
fn people_may_say_it_their_way() {
    for &(source, text, short) in SAYINGS {
        assert_eq!(short_form(source, text), short, "{text}");
    }
}

#[test]
fn a_diagnostic_marks_its_words_and_offers_what_was_meant() {
    for (source, text, marked, meant) in [
        ("coin", "HT or 5 heads", "5 heads", "HT or 5 heads in a row"),
        ("coin", "5 heads", "5 heads", "exactly 5 heads"),
        ("coin", "HH TH", "HH TH", "HH or TH"),
        ("coin", "total>3", "total", "count(H)>3"),
        ("coin", "H>T", "H", "count(H)>count(T)"),
        ("coin", "count(HH>=2", "HH", "count(count(HH)>=2"),
        ("coin", "abs(heads-tails", "(", "abs(heads-tails)"),
        ("d6", "totl=6", "totl", "total=6"),
        ("d6", "total % 6=0", "%", "total  mod  6=0"),
        ("d6", "total", "total", "total>=3"),
        ("d6", "total>=", ">=", "total"),
        ("d6", "total 20", "20", "total =20"),
        ("d6", "total in 9..3", "9..3", "total in 3 .. 9"),
        ("d6", "(if 6 then 1)=1", "if 6 then 1", "(if 6 then 1 else 0)=1"),
        ("d6", "70", "70", "total>=70"),
        ("letters", "cat or run", "run", "CAT or \"RUN\""),
        ("d6", "the sum is 4 or 6", "sum is 4 or 6", "the sum in {4,6}"),
        ("d6", "the first six", "first six", "the six"),
        ("2d6", "2 sevens or 6 evens", "2 sevens", "exactly 2 sevens or exactly 6 evens"),
        ("d6", "one six", "one six", "at least 1 6"),
        (
            "coin",
            "at least 2 heads or tails",
            "at least 2 heads or tails",
            "at least 2 heads or at least 2 tails",
        ),
        ("d20", "123 or 4", "123", "1-2-3 or 4"),
        ("d6", "total=4 or 6", "total=4 or 6", "total in {4,6}"),
        ("d6", "total=4 or 6", "total=4 or 6", "(total=4) or 6"),
        (
            "d6",
            "1 and total!=4 or 5 or 6",
            "1 and total!=4 or 5 or 6",
            "1 and not total in {4,5,6}",
        ),
        ("d6", "not a 5 or a 6", "not a 5 or a 6", "not (5 or 6)"),
        ("coin", "heads=4 or 5", "heads=4 or 5", "heads in {4,5}"),
        ("bag A:1,B:1,C:1", "last is B or C", "last is B or C", "last in {B,C}"),
        ("d6", "exactly two 5 or 6", "exactly two 5 or 6", "count(5 or 6)=2"),
        ("d6", "count(1-3)=2", "1-3", "count(last in 1..3)=2"),
        ("d20", "count(1-3)=2", "1-3", "count(\"1-3\")=2"),
        ("2d6", "a total of 12", "total", "a roll of 12"),
        ("2d6", "the sum is 7", "sum", "the running total is 7"),
        ("d6", "2xtotal>9", "2xtotal", "2*total>9"),
        ("d6", "totalx2>9", "totalx2", "total*2>9"),
        ("coin", "3+ heads", "3+", "3 or more heads"),
        ("d6", "all different", "all different", "every face"),
        ("d6", "the chance of a 6", "chance of", "a 6"),
        ("bag R:26,B:26", "red black blakc", "blakc", "red black black"),
    ] {
        let diagnostic = read_condition(text, &supply(source)).unwrap_err();
        assert_eq!(&text[diagnostic.span.unwrap()], marked, "{text}");
        let offers: Vec<&str> = diagnostic.fixes.iter().map(|fix| fix.text.as_str()).collect();
        assert!(offers.contains(&meant), "{text}: {offers:?}");
    }
}

#[test]
fn a_word_is_never_taken_for_another_that_it_hardly_resembles() {
    for text in ["all spades", "2total", "all hearts"] {
        let offers = read_phrase(text, &supply("d6")).unwrap_err().fixes;
        assert!(offers.iter().all(|offer| offer.text.contains("2*total")), "{offers:?}");
    }
}

/// The words that may leave some text, which has this short form, as it was.
fn may_add_nothing(word: Word, text: &str, short: &str) -> bool {
    let is_of_runs = short.contains("longest") || short.contains("most>=");
    let compares = short.contains(['=', '<', '>']);
    let has_symbols =
        short.contains(|mark: char| mark.is_ascii_uppercase() || mark.is_ascii_digit());
    let is_patterns = has_symbols && !compares;
    match word {
        // As in `3 red cards` and `the sum of the rolls is exactly 3`.
        Word::Filler | Word::Lead(Lead::Chance | Lead::Mean) | Word::Noun | Word::Flips => true,
        Word::Is | Word::Of | Word::Relation(Relation::Equal) | Word::InAll => !is_patterns,
        // The others only say again what is already so.
        Word::Draw(Draw::Last) => short.contains("last"),
        Word::NumberOf => short.contains("tails"),
        Word::Alike | Word::OfAKind => is_of_runs,
        Word::InARow => is_of_runs || is_patterns,
        Word::Relation(Relation::AtLeast) | Word::Onwards(Relation::AtLeast) => {
            short.contains(">=") || is_patterns
        }
        // These only part what was already apart.
        Word::Comma => is_patterns || short.contains(','),
        Word::Or => text.contains(','),
        Word::And => text.contains("then"),
        Word::Then | Word::Operator(Operator::Subtract) => is_patterns,
        _ => false,
    }
}

#[test]
fn a_further_word_changes_the_phrase_or_is_refused() {
    let others = ["0", "2", "6", "seven", "H", "heads", "sixes", "red", "ACE", "Alice"];
    let words = prop_oneof![
        3 => select(spellings().map(|(word, spelling)| (Some(word), spelling)).collect::<Vec<_>>()),
        1 => select(others.map(|other| (None, other)).to_vec()),
    ];
    let cases = (select(SAYINGS), words, any::<Index>());
    run_with_floor(4_000, 2_700, &cases, |((source, text, short), (meaning, word), place)| {
        if meaning.is_some_and(|meaning| may_add_nothing(meaning, text, short)) {
            return Ok(false);
        }
        let (supply, mut words) = (supply(source), text.split(' ').collect::<Vec<_>>());
        words.insert(place.index(words.len() + 1), word);
        let longer = words.join(" ");
        prop_assert_ne!(read_phrase(&longer, &supply), read_phrase(text, &supply), "{}", longer);
        Ok(true)
    });
}

#[test]
fn a_phrase_may_reach_its_limits_and_no_further() {
    let coin = supply("coin");
    let nested =
        |depth| read_phrase(&format!("{}heads{}", "abs(".repeat(depth), ")".repeat(depth)), &coin);
    assert!(nested(16).is_ok() && nested(17).is_err());
    let long = |length: usize| {
        read_phrase(&format!("{}flips+1{}", "1+".repeat(246), "0".repeat(length - 499)), &coin)
    };
    assert!(long(500).is_ok() && long(501).is_err());
}

#[test]
fn a_question_is_read_back_as_it_was_understood() {
    for (source, text, said) in [
        ("d6", "different=6", "every face has come up"),
        ("d6", "123 or 66", "1 then 2 then 3 has come up or a run of 2 sixes has come up"),
        (
            "coin",
            "abs(heads-tails)=10",
            "the gap between the number of heads and the number of tails is 10",
        ),
        (
            "d6",
            "total mod 6=0 and not 1",
            "the remainder when the total is divided by 6 is 0 and a 1 has not come up",
        ),
        (
            "d6",
            "(total+1)*2>total+1*2",
            "(the total plus 1) times 2 is more than the total plus 1 times 2",
        ),
        (
            "d6",
            "count(last<previous)=0",
            "the number of rolls (where the roll is less than the roll before it) is 0",
        ),
    ] {
        let supply = supply(source);
        assert_eq!(English::new(&supply).condition(&read_condition(text, &supply).unwrap()), said);
    }
}

#[test]
fn completion_finishes_a_word_or_offers_the_next() {
    for (text, meant) in [
        ("tot", "total "),
        ("6 or ev", "6 or every face "),
        ("every f", "every face "),
        ("total", "total is at least "),
        ("count(6", "count(6) "),
    ] {
        let offers = completions(text, &supply("d6")).offers;
        assert!(offers.iter().any(|offer| offer.text == meant), "{text}: {offers:?}");
    }
}

fn any_text() -> impl Strategy<Value = String> {
    let words = spellings().map(|(_, spelling)| spelling.to_owned()).collect::<Vec<_>>();
    let piece = prop_oneof![
        4 => select(words),
        4 => string_regex("[HT?]{1,3}|heads|sixes|aces|ACE|A|three|[0-6]|1,000|0\\.5|9{19}|[-+*(),=<]|last|total").unwrap(),
        1 => string_regex("\\PC{1,2}|[\"'’.]").unwrap(),
    ];
    prop::collection::vec((piece, select(&["", " ", " "][..])), 0..7)
        .prop_map(|all| all.into_iter().map(|(piece, gap)| piece + gap).collect())
}

#[test]
fn a_question_that_is_written_reads_back_the_same() {
    run_with_floor(1_500, 1_400, &any_question(), |question| {
        let (supply, writer) = (&question.supply, Writer::new(&question.supply));
        let phrases = question.until.iter().chain(&question.given).cloned().map(Phrase::Condition);
        let mut all_fit = true;
        for phrase in phrases.chain([question.find.clone()]) {
            let written = writer.phrase(&phrase);
            if written.len() > LONGEST_PHRASE {
                all_fit = false;
                continue;
            }
            prop_assert_eq!(read_phrase(&written, supply), Ok(phrase), "{}", written);
        }
        Ok(all_fit)
    });
}

#[test]
fn no_text_panics_and_whatever_is_read_can_be_written_and_solved() {
    let supplies = ["coin", "d6", "2d6", "d3-2", "letters", "bag ACE:2,A:1,SUM:2"].map(supply);
    run_with_floor(6_000, 120, &(any_text(), select(supplies.to_vec())), |(text, supply)| {
        let text = normalise(&text);
        completions(&text, &supply);
        let find = match read_phrase(&text, &supply) {
            Ok(find) => find,
            Err(diagnostic) => {
                prop_assert!(diagnostic.span.and_then(|span| text.get(span)).is_some());
                return Ok(false);
            }
        };
        let written = Writer::new(&supply).phrase(&find);
        prop_assert_eq!(read_phrase(&written, &supply), Ok(find.clone()));
        let question = Question {
            supply,
            until: None,
            most_draws: Some(2),
            find,
            given: None,
            stop: Stop::Rule,
        };
        prop_assert!(!English::new(&question.supply).question(&question).is_empty());
        let variance =
            SolvedQuestion::new(&question, Effort::FULL).and_then(|solved| solved.variance());
        prop_assert!(matches!(variance, Ok(_) | Err(Unsolved::NoValue)));
        Ok(true)
    });
}

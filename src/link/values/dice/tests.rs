use proptest::prelude::*;
use proptest::string::string_regex;

use super::*;
use crate::chance::any_dice;
use crate::link::values::dice_items;
use crate::testing::{run_with_floor, seeded};

fn read(typed: &str) -> Parsed<Dice> {
    read_dice(&in_dice_notation(typed))
}

#[test]
fn reads_what_people_write() {
    for (typed, canonical) in [
        ("1D6", "d6"),
        ("9 + 2d6", "2d6+9"),
        ("d4-1", "d4-1"),
        ("d%", "d100"),
        ("-d6+10", "10-d6"),
        ("d6+2-d4-2", "d6-d4"),
        ("7", "7"),
        ("1d6 + -1", "d6-1"),
        ("(1d4 - 1", "d4-1"),
        ("d8-(d4-(d2+1))+3", "d8-d4+d2+4"),
        ("1000d10", "1000d10"),
        ("2D{0, 0, -4, +4,}", "2d{0,0,-4,4}"),
        ("d[1 1 2]", "d{1,1,2}"),
        ("d{3", "d{3}"),
        ("4dF", "4d{-1,0,1}"),
        ("4dFkh2", "4d{-1,0,1}kh2"),
        ("twenty six-sided dice", "20d6"),
        ("a twenty four sided die", "d24"),
        ("4d6 drop lowest + 4d6 drop lowest", "4d6kh3+4d6kh3"),
        ("4d6k3", "4d6kh3"),
        ("2d20KL + 5", "2d20kl1+5"),
        ("4d6kh4", "4d6"),
        ("4d6dl1", "4d6kh3"),
        ("4d6dh", "4d6kl3"),
        ("4d6-L", "4d6kh3"),
        ("4d6 drop lowest", "4d6kh3"),
        ("roll 4d6, and drop the lowest die", "4d6kh3"),
        ("five dice, keeping the two highest", "5d6kh2"),
        ("best 3 of 4d6", "4d6kh3"),
        ("the lower of 2d20", "2d20kl1"),
        ("Advantage", "2d20kh1"),
        ("disadvantage + 3", "2d20kl1+3"),
        ("d20+5 with advantage", "2d20kh1+5"),
        ("d20 (adv) + d4", "2d20kh1+d4"),
        ("2d20 with disadvantage", "2d20kl1"),
        ("advantage on d6", "2d6kh1"),
        ("MAX(d6, d8)", "max(d6,d8)"),
        ("10 - min(d6+1, max(d4, 2", "10-min(d6+1,max(d4,2))"),
        ("100d20kh50", "100d20kh50"),
        ("1000d100kh3", "1000d100kh3"),
    ] {
        assert_eq!(read(typed).map(|dice| dice.to_string()), Ok(canonical.to_owned()), "{typed}");
    }
}

#[test]
fn says_why_it_refuses() {
    let (deep, many) = ("max(1,".repeat(11) + "1", format!("d{{{}}}", "1,".repeat(101)));
    let unreadable =
        ["", "d", "d6+", "2(d6)", "(d6)2", "d6)", "()", "1 2d6", "max d6", "d20+2 dice"];
    let others = [
        ("d0", "at least one side"),
        ("0d6", "no dice"),
        ("1001d2", "limit is 1,000"),
        ("max(600d2,600d2)", "1,200 dice"),
        ("d10001", "limit is 10,000"),
        ("min(5,1000d1000)", "limit is 10,000"),
        ("d{10001}-9", "limit of 10,000"),
        ("d6!", "exploding dice are not read yet"),
        ("3d6!>=5", "exploding"),
        ("5d10x10", "exploding"),
        ("3d6x10", "multiplying"),
        ("4d6e6", "exploding"),
        ("d6xo", "exploding"),
        ("2d6ro<=2", "rerolls are"),
        ("2d20khmin10", "least or greatest"),
        ("6d10>=6f1", "counting successes"),
        ("[count {5,6} in 6d6]", "counting successes"),
        ("5d6dl1dh1", "from the middle"),
        ("1@3d6", "from the middle"),
        ("{4d6+3d8}kh1", "group in braces"),
        ("floor(8d6/2)", "multiplying and dividing"),
        ("3d6 x 5", "multiplying"),
        ("(d4)d6", "rolled number"),
        ("d{3..8}", "ranges and counts"),
        ("d{0:2,1:4}", "ranges and counts"),
        ("Axe: d12", "names, labels"),
        ("d8[fire]", "names, labels"),
        ("4d6 drop lowst", "“lowst” is no word for dice"),
        ("d{1,1,6,6,8,o}", "Face 6 is “o”"),
        ("d{1,000}", "face of 1000"),
        ("d{}", "whole numbers"),
        ("d{1-6}", "whole numbers"),
        ("d{0.5,1}", "whole numbers"),
        (&many, "limit is 100"),
        (&deep, "10 deep"),
        ("4d6kh5", "too few dice"),
        ("4d6dl4", "leaves none"),
        ("4d6kh3kl1", "once"),
        ("d20+d4 with advantage", "not clear"),
        ("higher of d6", "max(d6,d8)"),
        ("1000d20kh500", "steps"),
    ];
    for (typed, cause) in unreadable.map(|typed| (typed, "not a sum")).into_iter().chain(others) {
        let message = read(typed).unwrap_err().to_string();
        assert!(message.contains(cause), "{typed}: {message}");
    }
}

#[test]
fn offers_each_reading() {
    for (typed, readings) in [
        ("4d6d1+2", &["4d6kh3+2", "4d6kl3+2", "4d6+d1+2"][..]),
        ("4d6 keep 3", &["4d6kh3", "4d6kl3"]),
        ("2d6+1 with advantage", &["max(2d6,2d6)+1", "3d6kh2+1"]),
        ("4d6 drop 1", &["4d6kh3", "4d6kl3"]),
        ("4d6 drop lowst", &["4d6 drop lowest"]),
        ("1d8 + 1d10 k1", &["max(d8,d10)", "1d8 + 1d10"]),
        ("2d6 + 2d8 kl1", &["min(2d6kl1,2d8kl1)", "2d6 + 2d8kl1"]),
        ("(d8+d10+1)k1", &["max(d8,d10)+1"]),
        ("{1d8,1d6}kh1", &["max(1d8, 1d6)"]),
        ("2d3r1", &["2d{1,2,2,2,2,3,3,3,3}", "2d{2,3}"]),
        ("5d4>2", &["5d{0,0,1,1}", "5d{0,1,1,1}"]),
        ("5d4cs<=1", &["5d{1,0,0,0}"]),
        ("1d20kh+5", &["2d20kh1+5", "1d20+5"]),
        ("max(2d6)", &["2d6kh1"]),
        ("max(d6)", &["d6"]),
    ] {
        let offers = read(typed).unwrap_err().fixes;
        assert_eq!(offers.iter().map(|offer| &offer.text).collect::<Vec<_>>(), readings, "{typed}");
    }
}

#[test]
fn a_comma_inside_brackets_parts_nothing() {
    assert_eq!(dice_items("d{1,2};max(d6,d8),7,"), ["d{1,2}", "max(d6,d8)", "7"]);
    assert_eq!(side_by_side("d{1, 2} max(d6, d8)", "rolls").unwrap(), ["d{1, 2}", "max(d6, d8)"]);
    assert_eq!(side_by_side("d20 disadvantage", "rolls").unwrap(), ["d20 disadvantage"]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn written_dice_read_back_the_same(dice in any_dice(5)) {
        prop_assert_eq!(read(&dice.to_string()), Ok(dice));
    }
}

#[test]
fn no_text_panics_and_what_is_read_reads_back_the_same() {
    let pieces =
        "((d|d6|4|0|99999|4294967295|kh|kl|dl|max|min|drop|keep|best|of|adv|é|[-+,%(){}]) ?){1,12}";
    run_with_floor(2_000, 20, &string_regex(pieces).unwrap(), |text| {
        let Ok(dice) = read(&text) else { return Ok(false) };
        prop_assert_eq!(read(&dice.to_string()), Ok(dice));
        Ok(true)
    });
}

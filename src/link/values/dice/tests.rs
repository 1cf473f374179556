use proptest::prelude::*;
use proptest::string::string_regex;

use super::*;
use crate::chance::{any_dice, varied_dice};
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
        ("5d10x10 + 4d6e6", "5d10!+4d6!"),
        ("3d6!=5-d6!!>=5-1", "3d6!5-d6!!>=5-1"),
        ("4dF!pkh2", "4d{-1,0,1}!pkh2"),
        ("2d20khmin10", "2d20kh1min10"),
        ("8d6mi2 + d20ma15", "8d6min2+d20max15"),
        ("4d6rr1 drop lowest", "4d6rr1kh3"),
        ("4d6!dl1", "4d6!dl1"),
        ("6d10>=6f1", "6d10cs>=6f1"),
        ("[count {5,6} in 6d6]", "6d6cs>=5"),
        ("1+[count {2,4} in 2d4]", "2d{0,1,0,1}+1"),
        ("three coins", "3d{0,1}"),
        ("5d6kh4kl3", "5d6dl1dh1"),
        ("[middle 1 of 3d20]", "3d20dl1dh1"),
        ("1@3d6 + 2@4d6", "3d6kh1+4d6dl2dh1"),
        ("{4d6+3d8}k", "{4d6+3d8}kh1"),
        ("{1d8,1d6}kh1", "max(d8,d6)"),
        ("{2d6, d8, 7}dl1", "{2d6,d8,7}kh2"),
        ("[highest of 2d6 and 2d8]+1", "max(2d6,2d8)+1"),
        ("the best of two dice and 1d12", "max(2d6,d12)"),
        ("3d6 x 5 - 2*3", "3d6*5-6"),
        ("ceil((2d6+6)*d4/2)", "ceil(((2d6+6)*d4)/2)"),
        ("(1d4)d6kh2 + (2)d6", "(d4)d6kh2+2d6"),
        ("d{0:2,3..5}", "d{0,0,3,4,5}"),
        ("Axe: 1d8[slashing]+2[str] # both hands", "d8+2"),
        ("/r [[2W6]]", "2d6"),
        ("output 3d6 named \"Sword\"", "3d6"),
    ] {
        assert_eq!(read(typed).map(|dice| dice.to_string()), Ok(canonical.to_owned()), "{typed}");
    }
}

#[test]
fn says_why_it_refuses() {
    let (deep, many) = ("max(1,".repeat(31) + "1", format!("d{{{}}}", "1,".repeat(101)));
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
        ("d1!", "never end"),
        ("d6rr<=6", "never end"),
        ("d100rr<=96", "too long"),
        ("d6!7", "no face"),
        ("dF!=-1", "takes away"),
        ("5d6cs6kh2", "Count them last"),
        ("5d6!dl1dh1", "how many to keep"),
        ("d100!*d100!", "too many totals"),
        ("d200*d200", "limit is 10,000"),
        ("(d6!)d6", "how many dice"),
        ("floor(d6/d4)", "whole number above 0"),
        ("floor(d6+1/2)", "just one division"),
        ("{2d6+3}kh1", "unlike dice"),
        ("d{1:4000000000}", "limit is 100"),
        ("(d20+5 AC 15)*(2d6+3)", "takes rules"),
        ("d20+5>=15 ? 2d6 : 0", "takes rules"),
        ("d20[adv]", "not a sum"),
        ("3#d20", "not a sum"),
        ("advantage: d20", "not a sum"),
        ("4d6 drop lowst", "“lowst” is no word for dice"),
        ("d{1,1,6,6,8,o}", "Face 6 is “o”"),
        ("d{1,000}", "face of 1000"),
        ("d{}", "whole numbers"),
        ("d{1-6}", "whole numbers"),
        ("d{0.5,1}", "whole numbers"),
        (&many, "limit is 100"),
        (&deep, "30 deep"),
        ("4d6kh5", "too few dice"),
        ("4d6dl4", "leaves none"),
        ("4d6kh3 with advantage", "once"),
        ("2d20kl1kh1", "once"),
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
        ("2d6 + 2d8 kl1", &["{2d6+2d8}kl1", "2d6 + 2d8kl1"]),
        ("(d8+d10+1)k1", &["max(d8,d10)+1"]),
        ("Axe: 2d6r1+d8r1", &["axe: 2d6ro1+d8ro1", "axe: 2d6rr1+d8rr1"]),
        ("d6r<2", &["d6ro<=2", "d6ro<=1", "d6rr<=2", "d6rr<=1"]),
        ("3d6!>4", &["3d6!>=4", "3d6!>=5"]),
        ("5d10>=8", &["5d10cs>=8"]),
        ("8d6/2+1", &["floor(8d6/2)+1", "ceil(8d6/2)+1"]),
        ("3d6x5", &["3d6*5", "3d6!5"]),
        ("3 x 2d6", &["3*2d6", "6d6"]),
        ("middle of 4d6", &["4d6dl1dh2", "4d6dl2dh1"]),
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
fn every_form_reads_back_with_the_same_totals() {
    run_with_floor(150, 50, &varied_dice(), |dice| {
        let is_slight = dice.is_bounded() && dice.forecast().steps < 20_000.0;
        let (Ok(again), true) = (read(&dice.to_string()), is_slight) else { return Ok(false) };
        prop_assert_eq!(again.totals().mean(), dice.totals().mean());
        prop_assert_eq!(read(&again.to_string()), Ok(again));
        Ok(true)
    });
}

#[test]
fn no_text_panics_and_what_is_read_reads_back_the_same() {
    let pieces = "((d|d6|4|0|99999|4294967295|kh|kl|dl|max|min|drop|keep|best|of|adv|é|ro|rr|cs|x|floor|>=|[-+,%(){}!*/@:#\\[\\]]) ?){1,12}";
    run_with_floor(2_000, 20, &string_regex(pieces).unwrap(), |text| {
        let Ok(dice) = read(&text) else { return Ok(false) };
        prop_assert_eq!(read(&dice.to_string()), Ok(dice));
        Ok(true)
    });
}

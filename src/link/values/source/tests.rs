use super::*;
use crate::chance::generator;

#[test]
fn writes_each_source_in_one_form() {
    for (typed, tidy) in [
        ("Coin", "coin"),
        ("coin:50%", "coin"),
        ("coin : 0,7", "coin:7/10"),
        ("coin:1", "coin:1"),
        ("1+2D6", "2d6+1"),
        ("DIGITS", "digits"),
        ("a:4, b:2, c:2,", "A:2,B:1,C:1"),
        ("sun:0,75; rain:0,25", "SUN:3,RAIN:1"),
        ("one:1,two:1", "ONE:1,TWO:1"),
        ("a fair coin", "coin"),
        ("60%", "coin:3/5"),
        ("0,6", "coin:3/5"),
        ("3/5", "coin:3/5"),
        ("P(H) = .6", "coin:3/5"),
        ("a biased coin with 60 percent heads", "coin:3/5"),
        ("coin(0.6)", "coin:3/5"),
        ("coin, p=0.6", "coin:3/5"),
        ("40% tails", "coin:3/5"),
        ("coin:40/60", "coin:2/3"),
        ("two thirds", "coin:2/3"),
        ("two-thirds heads", "coin:2/3"),
        ("60% heads, 40% tails", "coin:3/5"),
        ("1 in 3", "coin:1/3"),
        ("⅓", "coin:1/3"),
        ("a fair six-sided die", "d6"),
        ("1 to 20", "d20"),
        ("-10..10", "d21-11"),
        ("-1 to 1", "d3-2"),
        ("0-5", "d6-1"),
        ("3..8", "d6+2"),
        ("4dFkh2", "4d{-1,0,1}kh2"),
        ("H:60%, T:40%", "H:3,T:2"),
        ("A:0.5,B:1.5", "A:1,B:3"),
        ("the sum of a pair of dice", "2d6"),
        ("three 4-sided dice plus one", "3d4+1"),
        ("D{0, 0, 1}", "d{0,0,1}"),
        ("advantage", "2d20kh1"),
        ("4d6, drop the lowest", "4d6kh3"),
        ("max(d6, d8)", "max(d6,d8)"),
        ("A-Z", "letters"),
        ("{A: 2, B: 1}", "A:2,B:1"),
        ("A=2, B=1", "A:2,B:1"),
        ("rock, paper, scissors", "ROCK:1,PAPER:1,SCISSORS:1"),
    ] {
        assert_eq!(write_source(&read_source(typed).unwrap()), tidy);
    }
}

#[test]
fn offers_what_may_have_been_meant() {
    for (typed, readings) in [
        ("coin:60", &["coin:60%"][..]),
        ("60/40", &["coin:60%"]),
        ("coin:60:40", &["coin:60%"]),
        ("40/60", &["coin:40%", "coin:40/60"]),
        ("20", &["coin:20%", "d20"]),
        ("2 to 1", &["coin:2/3"]),
        ("dice", &["d6", "2d6"]),
        ("60:40", &["coin:60%"]),
        ("0,1", &["0:1,1:1", "coin:10%"]),
        ("3-18", &["d16+2", "3d6"]),
        ("H:60%,T:30%", &["H:3/5,T:3/10,OTHER:1/10", "H:2/3,T:1/3"]),
        ("A=0.7, B=0.7", &["A:1/2,B:1/2"]),
        ("H:60%", &["H:3/5,T:2/5"]),
        ("60% heads, 30% tails", &["coin:60%", "coin:70%"]),
        ("3 coins", &["3d{0,1}"]),
        ("coin:0.3333333333333333", &["coin:1/3"]),
        ("0.4864864864864865", &["coin:18/37"]),
    ] {
        let offers = read_source(typed).unwrap_err().fixes;
        assert_eq!(offers.iter().map(|offer| &offer.text).collect::<Vec<_>>(), readings, "{typed}");
    }
}

#[test]
fn takes_dice_up_to_the_limit_on_weight() {
    assert!(read_source("15d6").is_ok());
    assert!(read_source("16d6").unwrap_err().to_string().contains("can fall in"));
}

#[test]
fn only_the_totals_that_can_come_up_are_symbols() {
    let source = read_source("2d{0,0,500}").unwrap();
    let symbols = source.symbols().map(|it| (source.name(it), source.weight(it)));
    assert_eq!(symbols.collect::<Vec<_>>(), [("0", 4), ("500", 4), ("1000", 1)]);
    assert!(read_source("min(3,500d10)").unwrap_err().to_string().contains("steps"));
}

#[test]
fn the_roll_behind_a_symbol_has_that_total() {
    let (source, rng) = (read_source("4d6kh3").unwrap(), &mut generator(1, 0));
    for symbol in source.symbols() {
        let throw = source.throw_behind(symbol, rng).unwrap();
        assert_eq!((throw.total.to_string().as_str(), throw.dice.len()), (source.name(symbol), 4));
    }
}

#[test]
fn refuses_what_is_no_source() {
    for typed in
        ["", "cube", "coin:", "coin:1.5", "coin:0.1234567890123", "d101", "A:0", "A:1,a:2", "A-B:1"]
    {
        assert!(read_source(typed).is_err(), "{typed}");
    }
}

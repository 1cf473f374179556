use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::algebra::Formula;
use super::{CoinRace, Even, FormulaError, Ratio};
use crate::chance::Source;
use crate::exact::{Fraction, Polynomial, Root, approximate, fraction};
use crate::games::race::{Coins, Race, RaceOdds, Ties};
use crate::pattern::Pattern;
use crate::testing::{any_pattern, pattern, seeded};

const TIES: &[Ties] = &[Ties::Draw, Ties::Restart, Ties::Continue];

fn race(patterns: Vec<Pattern>, ties: Ties) -> Race {
    Race { patterns, source: Source::fair_coin(), coins: Coins::Shared, ties }
}

fn written(patterns: &str, ties: Ties) -> Race {
    race(patterns.split(',').map(|text| pattern(&Source::fair_coin(), text)).collect(), ties)
}

fn formula(race: &Race) -> Result<Formula, FormulaError> {
    CoinRace::new(race).unwrap().formula()
}

fn odds_at(race: &Race, p: &Fraction) -> RaceOdds {
    Race { source: Source::coin(p).unwrap(), ..race.clone() }.odds().unwrap()
}

fn assert_curve_is_right(race: &Race, point: usize) {
    let curve = CoinRace::new(race).unwrap().curve();
    let p = fraction(point + 1, curve.len() + 1);
    assert!((curve[point].p - approximate(&p)).abs() < 1e-15);
    assert_eq!(curve[point].wins.len(), race.players());
    for (drawn, exact) in curve[point].wins.iter().zip(&odds_at(race, &p).wins) {
        assert!((drawn - approximate(exact)).abs() < 1e-10);
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_formula_agrees_with_the_solver(
        patterns in vec(any_pattern(&Source::fair_coin(), 6), 2),
        ties in select(TIES),
        p in 1..1_000,
    ) {
        let (race, p) = (race(patterns, ties), fraction(p, 1_000));
        let (Formula { wins: [first, second], tie, even }, odds) = (formula(&race).unwrap(), odds_at(&race, &p));
        for (ratio, exact) in [(first, &odds.wins[0]), (second, &odds.wins[1]), (tie, &odds.tie)] {
            let Ratio { numerator, denominator } = ratio;
            prop_assert_eq!(&(numerator.at(&p) / denominator.at(&p)), exact);
            prop_assert!(denominator.sign_at(&p).is_gt());
            let common = numerator.gcd(&denominator);
            prop_assert_eq!(&common * &common, Polynomial::new([1]));
        }

        let favourite = |p: &Fraction| {
            let wins = odds_at(&race, p).wins;
            wins[0].cmp(&wins[1])
        };
        match even {
            Even::Everywhere => prop_assert!(favourite(&p).is_eq()),
            Even::At(roots) if roots.is_empty() => prop_assert_eq!(favourite(&p), favourite(&fraction(1, 2))),
            Even::At(roots) => for root in roots {
                match root {
                    Root::Rational(p) => prop_assert!(favourite(&p).is_eq()),
                    Root::Irrational { low, .. } => {
                        let billionths = (low * fraction(1_000_000_000, 1)).to_integer();
                        let [below, above] = [0, 1].map(|step| fraction(&billionths + step, 1_000_000_000));
                        prop_assert_ne!(favourite(&below), favourite(&above));
                    }
                }
            },
        }
    }

    #[test]
    fn the_curve_agrees_with_the_solver(
        patterns in vec(any_pattern(&Source::fair_coin(), 5), 1..=8),
        ties in select(TIES),
        point in 0..199usize,
    ) {
        assert_curve_is_right(&race(patterns, ties), point);
    }
}

#[test]
fn the_curve_is_right_when_both_patterns_are_very_rare() {
    let heads = "H".repeat(99);
    assert_curve_is_right(&written(&format!("{heads}T,T{heads}"), Ties::Draw), 0);
}

#[test]
fn the_curve_is_right_when_a_game_may_never_end() {
    assert_curve_is_right(&written("H,HH,TH", Ties::Continue), 50);
}

#[test]
fn is_written_as_in_the_books() {
    let Formula { wins: [first, _], even, .. } = formula(&written("HHH,HTH", Ties::Draw)).unwrap();
    assert_eq!(
        first,
        Ratio { numerator: Polynomial::new([0, 1]), denominator: Polynomial::new([1, 1, -1]) }
    );
    // The golden ratio less one.
    let Even::At(roots) = even else { panic!("the race is not even everywhere") };
    assert!(
        matches!(&roots[..], [Root::Irrational { low, .. }] if (approximate(low) - 0.618_033_988_7).abs() < 1e-9)
    );
}

#[test]
fn mirrored_patterns_are_even_on_a_fair_coin() {
    let even = formula(&written("HHT,TTH", Ties::Draw)).unwrap().even;
    assert_eq!(even, Even::At(vec![Root::Rational(fraction(1, 2))]));
}

#[test]
fn equal_patterns_never_win() {
    for &ties in TIES {
        let Formula { wins, tie, even } = formula(&written("HHTH,HHTH", ties)).unwrap();
        assert!(wins.iter().all(|win| win.numerator.is_zero()));
        assert_eq!(tie.numerator, Polynomial::new([u8::from(ties == Ties::Draw)]));
        assert_eq!(even, Even::Everywhere);
    }
}

#[test]
fn refuses_what_has_no_formula() {
    assert!(CoinRace::new(&Race { coins: Coins::Own, ..written("H,T", Ties::Draw) }).is_none());
    assert_eq!(formula(&written("H", Ties::Draw)), Err(FormulaError::NotTwoPlayers { asked: 1 }));
    assert_eq!(
        formula(&written(&format!("H,{}", "T".repeat(21)), Ties::Draw)),
        Err(FormulaError::TooLong { asked: 21, limit: 20 })
    );
}

#[test]
fn the_longest_patterns_agree_with_the_solver() {
    let p = fraction(3, 7);
    for patterns in ["HTTHHHTHTTTTHHTHTHHT,TTHTHHHHTTHTHTTTHHTH", "HTHTHTHTHTHTHTHTHTHT,THTHTHT"] {
        let race = written(patterns, Ties::Continue);
        let wins =
            formula(&race).unwrap().wins.map(|win| win.numerator.at(&p) / win.denominator.at(&p));
        assert_eq!(wins[..], odds_at(&race, &p).wins);
    }
}

use proptest::array::uniform2;
use proptest::prelude::*;

use super::Cards;
use crate::chance::{Symbol, generator};
use crate::engine::Match;
use crate::exact::fraction;
use crate::games::fixed_length::testing::{Enumeration, assert_simulates};
use crate::games::fixed_length::{Limit, LimitError};
use crate::testing::{any_pattern, every_sequence, pattern, seeded};

fn checked(patterns: [&str; 2], red: u64, black: u64) -> Result<Cards, LimitError> {
    Cards::new(patterns.map(|text| pattern(Cards::source(), text)), red, black)
}

/// Plays with a real table of cards.
fn tricks(cards: &Cards, order: &[Symbol]) -> [usize; 2] {
    let (mut table, mut tricks) = (Vec::new(), [0; 2]);
    for &card in order {
        table.push(card);
        let takes = cards.patterns().each_ref().map(|pattern| table.ends_with(pattern));
        tricks = [0, 1].map(|player| tricks[player] + usize::from(takes[player]));
        if takes.contains(&true) {
            table.clear();
        }
    }
    tricks
}

fn reds(order: &[Symbol]) -> usize {
    order.iter().filter(|&&card| card == Symbol::RED).count()
}

fn small_game() -> impl Strategy<Value = Cards> {
    (uniform2(any_pattern(Cards::source(), 3)), 0..=5u64, 0..=5u64)
        .prop_map(|(patterns, red, black)| Cards::new(patterns, red, black).unwrap())
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn agrees_with_enumeration(cards in small_game()) {
        let games = every_sequence(Cards::source(), cards.red() + cards.black())
            .into_iter()
            .filter(|(order, _)| reds(order) == cards.red())
            .map(|(order, weight)| (tricks(&cards, &order), weight));
        Enumeration(games.collect()).assert_matches(&cards.odds(), &cards.leads(), &cards.expected_tricks());
    }

    #[test]
    fn a_deal_plays_out_the_whole_deck(cards in small_game(), seed: u64) {
        let mut game = Match::begin(cards.dealing());
        let size = game.play_on(usize::MAX, &mut generator(seed, 0));
        prop_assert_eq!((size, reds(game.moves())), (cards.red() + cards.black(), cards.red()));
        prop_assert_eq!(game.state().points(), tricks(&cards, game.moves()));
        // No card is dealt that the deck lacks.
        prop_assert_eq!(Match::resume(cards.dealing(), [Symbol::RED; 200]).moves().len(), cards.red());
    }
}

#[test]
fn gives_the_known_odds() {
    let odds = |patterns, red, black| {
        checked(patterns, red, black).unwrap().odds().by_outcome().map(|chance| chance.to_string())
    };
    assert_eq!(odds(["BRB", "BBR"], 5, 7), ["2/11", "235/396", "89/396"]);
    assert_eq!(
        odds(["BBR", "RBB"], 26, 26),
        [
            "13004107126735/495918532948104",
            "231930053607643/247959266474052",
            "705715503929/18367353072152"
        ]
    );
}

#[test]
fn the_most_orders_with_the_most_tricks_do_not_overflow() {
    assert_eq!(
        checked(["R", "B"], 52, 52).unwrap().expected_tricks(),
        [fraction(52, 1), fraction(52, 1)]
    );
}

#[test]
fn refuses_what_is_past_a_limit() {
    let too_many = |asked| Err(LimitError { of: Limit::Cards, asked, limit: 104 });
    assert_eq!(checked(["R", "B"], 52, 53), too_many(105));
    assert_eq!(checked(["R", "B"], u64::MAX, 1), too_many(1 << 64));
    assert_eq!(checked(["R", "BBBBBBBBBBB"], 1, 1).unwrap_err().of, Limit::PatternLength);
}

#[test]
fn simulation_agrees_with_the_exact_odds() {
    let cards = checked(["BRB", "BBR"], 5, 7).unwrap();
    assert_simulates(&cards.simulator(), &cards.odds().by_outcome());
}

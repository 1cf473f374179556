//! The exact answers against games played out by comparing whole streams with the patterns.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_traits::{One, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::chance::{Source, Symbol, generator};
use crate::engine;
use crate::exact::{Fraction, approximate, fraction};
use crate::pattern::Pattern;
use crate::testing::{
    any_pattern, every_sequence, or_skip, pattern, seeded, small_source, weighted,
};

pub(super) fn race(source: &Source, players: &str, coins: Coins, ties: Ties) -> Race {
    let patterns = players.split(',').map(|text| pattern(source, text)).collect();
    Race { patterns, source: source.clone(), coins, ties }
}

fn fair(players: &str, coins: Coins, ties: Ties) -> Race {
    race(&Source::fair_coin(), players, coins, ties)
}

pub(in crate::games) fn any_rules() -> impl Strategy<Value = (Coins, Ties)> {
    let ties = prop_oneof![Just(Ties::Draw), Just(Ties::Restart), Just(Ties::Continue)];
    (prop_oneof![Just(Coins::Shared), Just(Coins::Own), Just(Coins::Turns)], ties)
}

/// Races on a small source, with as many players as `players` allows for the coins and symbols.
pub(super) fn races(
    rules: impl Strategy<Value = (Coins, Ties)>,
    longest: usize,
    players: fn(Coins, usize) -> RangeInclusive<usize>,
) -> impl Strategy<Value = Race> {
    (small_source(), rules).prop_flat_map(move |(source, (coins, ties))| {
        let patterns = vec(any_pattern(&source, longest), players(coins, source.size()));
        patterns.prop_map(move |patterns| Race { patterns, source: source.clone(), coins, ties })
    })
}

fn any_race() -> impl Strategy<Value = Race> {
    races(
        any_rules(),
        3,
        |coins, symbols| if coins != Coins::Shared && symbols > 2 { 1..=2 } else { 1..=3 },
    )
}

/// The weight of each outcome on each flip, out of `total ^ (movers × flip)`, from the last two
/// symbols of every stream and no automaton.
fn play_out(race: &Race, flips: usize) -> Vec<Vec<u128>> {
    let fresh = vec![Vec::<Symbol>::new(); race.lanes()];
    let throws = every_sequence(&race.source, race.movers(0).len());
    let mut games = BTreeMap::from([(fresh.clone(), 1u128)]);
    let mut endings = vec![vec![0; race.players() + 1]; flips];
    for (flip, ended) in endings.iter_mut().enumerate() {
        for (before, weight) in std::mem::take(&mut games) {
            for (throw, throw_weight) in &throws {
                let weight = weight * u128::from(*throw_weight);
                let mut streams = before.clone();
                for (lane, &symbol) in race.movers(flip).zip(throw) {
                    streams[lane].push(symbol);
                }
                let done: Vec<usize> = (0..race.players())
                    .filter(|&p| streams[p % race.lanes()].ends_with(&race.patterns[p]))
                    .collect();
                match (&done[..], race.ties) {
                    (&[winner], _) => ended[winner] += weight,
                    ([_, _, ..], Ties::Draw) => ended[race.players()] += weight,
                    ([_, _, ..], Ties::Restart) => {
                        *games.entry(fresh.clone()).or_default() += weight;
                    }
                    _ => {
                        streams.iter_mut().filter(|s| s.len() > 2).for_each(|s| _ = s.remove(0));
                        *games.entry(streams).or_default() += weight;
                    }
                }
            }
        }
    }
    endings
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_chain_ends_as_played_out_games_do(race in any_race()) {
        let timeline = race.timeline().unwrap();
        let per_flip = race.source.total().pow(race.movers(0).len() as u32) as f64;
        let mut total = 1.0;
        for (flip, ended) in play_out(&race, timeline.flips().min(7)).iter().enumerate() {
            total *= per_flip;
            for (series, &weight) in timeline.by_outcome.iter().zip(ended) {
                prop_assert!((series[flip] - weight as f64 / total).abs() < 1e-12);
            }
        }
        let odds = race.odds().unwrap();
        for (series, chance) in timeline.by_outcome.iter().zip(odds.wins.iter().chain([&odds.tie])) {
            let missing = approximate(chance) - series.iter().sum::<f64>();
            prop_assert!((-1e-9..timeline.beyond + 1e-9).contains(&missing));
        }
        prop_assert!((odds.wins.iter().sum::<Fraction>() + odds.tie + odds.never).is_one());
    }

    #[test]
    fn rough_odds_are_within_half_a_point(race in any_race()) {
        for (rough, win) in or_skip(race.rough_odds())?.iter().zip(race.odds().unwrap().wins) {
            prop_assert!((rough - approximate(&win)).abs() < 0.005);
        }
    }

    #[test]
    fn the_odds_are_the_mean_of_those_after_the_next_flip(race in any_race(), seed: u64, flips in 0..4usize) {
        let mut game = RaceGame::of(&race, &Tosses::none(&race));
        game.play_on(&race, flips, &mut generator(seed, 0));
        prop_assume!(game.ending.is_none());
        let (odds, referee) = (race.odds_from(game.position).unwrap(), Referee::new(&race));
        let (mut win, mut length) = (Fraction::zero(), Some(Fraction::one()));
        for (symbols, weight) in every_sequence(&race.source, race.movers(0).len()) {
            let chance = race.source.chance_of_run(&symbols);
            match referee.flip(game.position, &symbols) {
                Flip::Ends(ending) => win += chance * fraction(u8::from(ending == RaceEnding::Win(0)), 1),
                Flip::Continues(next) if weight > 0 => {
                    let after = race.odds_from(next).unwrap();
                    win += &chance * &after.wins[0];
                    length = length.zip(after.length.exact()).map(|(sum, more)| sum + chance * more);
                }
                Flip::Continues(_) => {}
            }
        }
        prop_assert_eq!((&odds.wins[0], odds.length.exact()), (&win, length.as_ref()));
    }

    #[test]
    fn swapping_players_and_sides_permutes_the_odds(race in any_race()) {
        prop_assume!(!race.is_in_turns());
        let mirror = |symbol: &Symbol| Symbol::new(race.source.size() - 1 - symbol.index());
        let weights: Vec<u64> =
            race.source.symbols().map(|symbol| race.source.weight(mirror(&symbol))).collect();
        let patterns = race.patterns.iter().rev().map(|p| p.iter().map(mirror).collect()).collect();
        let mut swapped = Race { patterns, source: weighted(&weights), ..race }.odds().unwrap();
        swapped.wins.reverse();
        prop_assert_eq!(race.odds().unwrap(), swapped);
    }

    #[test]
    fn the_working_holds_the_odds_from_every_position(race in any_race()) {
        let working = race.working().unwrap();
        for &position in working.positions.iter().rev().take(3) {
            let odds = race.odds_from(position).unwrap();
            let chances = &working.chances[working.state(position).unwrap()];
            prop_assert!(odds.wins.iter().chain([&odds.tie]).eq(chances));
        }
    }

    #[test]
    fn a_race_can_tie_when_a_draw_has_a_chance(race in any_race()) {
        let drawn = Race { ties: Ties::Draw, ..race.clone() }.odds().unwrap();
        prop_assert_eq!(race.can_tie(), !drawn.tie.is_zero());
    }

    #[test]
    fn a_pattern_alone_waits_as_long_as_its_race(race in any_race()) {
        let alone = Race { patterns: race.patterns[..1].to_vec(), ..race };
        let (pattern, source) = (&alone.patterns[0], &alone.source);
        prop_assert_eq!(mean_wait(pattern, source), alone.odds().unwrap().length);
        let played = play_out(&alone, 6).into_iter().zip(1..);
        let chances = played.map(|(ended, flip)| fraction(ended[0], source.total().pow(flip)));
        prop_assert_eq!(first_finishes(pattern, source, 6), chances.collect::<Vec<_>>());
    }
}

#[test]
fn known_lengths() {
    let paradox = fair("THTH,HTHH", Coins::Shared, Ties::Draw);
    assert_eq!(paradox.odds().unwrap().length, fraction(90, 7).into());
    assert_eq!(paradox.moments().unwrap().variance, fraction(4614, 49).into());

    let endless = fair("H,TH,HH", Coins::Shared, Ties::Continue).moments().unwrap();
    assert_eq!(endless.variance, engine::Value::Infinite);
    assert_eq!(endless.mean_given, [Some(Fraction::one()), None, None, None]);
}

#[test]
fn eight_heavy_lanes_share_the_wins_equally() {
    let source = weighted(&[499_999_999, 500_000_001]);
    let odds = race(&source, "A,A,A,A,A,A,A,A", Coins::Own, Ties::Restart).odds().unwrap();
    assert_eq!(odds.wins, vec![fraction(1, 8); 8]);
}

#[test]
fn one_tail_settles_three_heads() {
    let race = fair("HHH,THH", Coins::Shared, Ties::Draw);
    let (working, referee) = (race.working().unwrap(), Referee::new(&race));
    let Flip::Continues(tail) = referee.flip(RacePosition::START, &[Symbol::TAILS]) else {
        panic!()
    };
    assert_eq!(working.sure_winner(0), None);
    assert_eq!(working.sure_winner(working.state(tail).unwrap()), Some(1));
}

#[test]
fn own_coins_have_limits() {
    let check = |source: Source, lengths: [usize; 2]| {
        let patterns = lengths.map(|n| Pattern::from_iter(vec![Symbol::HEADS; n])).to_vec();
        Race { patterns, source, coins: Coins::Own, ties: Ties::Draw }.check_size()
    };
    assert_eq!(check(Source::fair_coin(), [13, 100]), Ok(()));
    let too_many = RaceTooLarge::States { asked: 1302, limit: 1300 };
    assert_eq!(check(Source::fair_coin(), [14, 93]), Err(too_many));
    assert_eq!(check(weighted(&[1, 63]), [10, 100]), Ok(()));
    let too_long = RaceTooLarge::Bits { asked: 12_012, limit: 12_000 };
    assert_eq!(check(weighted(&[1, 63]), [11, 91]), Err(too_long));
}

#[test]
fn oddities_are_named() {
    let race = race(&weighted(&[1, 1, 0]), "AB,BAB,ABB,AB,ABC", Coins::Shared, Ties::Draw);
    let oddities = race.oddities();
    assert!(oddities.contains(&Oddity::Suffix { inner: 0, outer: 1 }));
    assert!(oddities.contains(&Oddity::Inside { inner: 0, outer: 2 }));
    let anywhere = [Oddity::Equal { first: 0, second: 3 }, Oddity::Impossible { player: 4 }];
    assert!(oddities.ends_with(&anywhere));
    assert_eq!(Race { coins: Coins::Own, ..race }.oddities(), anywhere);
}

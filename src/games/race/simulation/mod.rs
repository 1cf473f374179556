//! Races played with random flips.
//!
//! The plain way draws one flip, asks the referee, and repeats. The fast way plays the same games
//! by the same rules, with the asking done beforehand:
//!
//! 1. Knuth and Yao's tree turns fair bits into flips of any source, with exactly the right chances;
//! 2. a [`machine`] joins it to the referee, so that a race is a finite automaton over fair bits;
//! 3. a [`table`] holds what that automaton does with up to ten bits at once.
//!
//! Bias, dice, own coins and tie rules all vanish in the first two steps, so one loop plays them all.

mod machine;
mod table;

use self::machine::Machine;
use self::table::ChunkTable;
use super::{Race, Referee};
use crate::chance::Simulator;
use crate::engine::PlainSimulator;

/// A race must be sure to end before it is simulated.
impl Race {
    /// The fastest simulator for this race.
    pub fn simulator(&self) -> Box<dyn Simulator + '_> {
        match Machine::new(self) {
            Some(machine) => Box::new(ChunkTable::new(machine)),
            None => Box::new(self.plain_simulator()),
        }
    }

    /// The reward of each game is its number of flips, replayed rounds included.
    pub fn plain_simulator(&self) -> PlainSimulator<Referee<'_>> {
        PlainSimulator::new(Referee::new(self))
    }
}

#[cfg(test)]
mod tests {
    use num_traits::ToPrimitive;
    use proptest::prelude::*;

    use super::*;
    use crate::chance::{Dice, Run, Source, Tally, generator};
    use crate::exact::fraction;
    use crate::games::race::tests::{any_rules, race, races};
    use crate::games::race::{Coins, RaceEnding, Ties};
    use crate::testing::seeded;

    /// Races of every kind that are sure to end, and soon.
    pub fn short_race() -> impl Strategy<Value = Race> {
        races(any_rules(), 4, |coins, _| if coins == Coins::Shared { 1..=8 } else { 1..=3 })
            .prop_filter("the race must be short", |race| mean_length(race) < 40.0)
    }

    /// Every count lies within 4.5 standard deviations of what the exact odds expect.
    #[track_caller]
    fn assert_fits(race: &Race, tally: &Tally, games: u64) {
        assert_eq!(tally.games(), games);
        let odds = race.odds().unwrap();
        for (outcome, chance) in odds.wins.iter().chain([&odds.tie]).enumerate() {
            let chance = chance.to_f64().unwrap();
            let (count, expected) = (tally.count(outcome) as f64, games as f64 * chance);
            assert!(
                (count - expected).abs() <= 4.5 * (expected * (1.0 - chance)).sqrt(),
                "outcome {outcome} came {count} times, not about {expected}"
            );
        }
    }

    fn mean_length(race: &Race) -> f64 {
        race.odds().unwrap().length.approximate()
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn both_simulators_fit_the_exact_odds(race in short_race(), seed: u64) {
            assert_fits(&race, &Run { games: 20_000, seed }.play(&*race.simulator()), 20_000);
            assert_fits(&race, &Run { games: 500, seed }.play(&race.plain_simulator()), 500);
        }

        #[test]
        fn a_batch_plays_exactly_its_games(race in short_race()) {
            let simulator = race.simulator();
            for games in [0, 1, 5, 6, 7, 35, 36, 65, 66, 67, 200] {
                prop_assert_eq!(simulator.play(games, &mut generator(1, 0)).games(), u64::from(games));
            }
        }
    }

    #[test]
    fn heavy_and_wide_sources_fit_the_exact_odds() {
        let heavy = Source::coin(&fraction(618_033_988_749_u64, Source::HEAVIEST)).unwrap();
        let die = Source::dice(Dice::plain(1, 6, 0)).unwrap();
        for race in [
            race(&heavy, "HHH,THH", Coins::Shared, Ties::Draw),
            race(&heavy, "HTH,HHT,TT", Coins::Own, Ties::Continue),
            race(&die, "56,66", Coins::Shared, Ties::Draw),
            race(&Source::letters(), "A,BA,CC", Coins::Shared, Ties::Restart),
        ] {
            assert_fits(&race, &race.simulator().play(40_000, &mut generator(2, 0)), 40_000);
        }
    }

    #[test]
    fn small_batches_do_not_favour_short_games() {
        // HH wins early or not at all, so dropping games under way would flatter it.
        let race = race(&Source::fair_coin(), "HH,THTTH,TTTTT", Coins::Shared, Ties::Draw);
        let simulator = race.simulator();
        for games in [1, 7, 70] {
            let mut total = Tally::default();
            for batch in 0..140_000 / games {
                total.merge(&simulator.play(games, &mut generator(3, batch.into())));
            }
            assert_fits(&race, &total, 140_000);
        }
    }

    #[test]
    fn counters_hold_when_every_bit_ends_a_game() {
        let certain_heads = Source::coin(&fraction(1, 1)).unwrap();
        for rivals in 1..8 {
            for (rival, ending) in [(",T", RaceEnding::Win(0)), (",H", RaceEnding::Tie)] {
                let players = format!("H{}", rival.repeat(rivals));
                let race = race(&certain_heads, &players, Coins::Shared, Ties::Draw);
                let tally = race.simulator().play(70_000, &mut generator(4, 0));
                assert_eq!(tally.count(race.outcome(ending)), 70_000);
            }
        }
    }

    #[test]
    fn a_race_too_large_for_a_machine_is_still_played() {
        let crowd = race(&Source::fair_coin(), &["HHT"; 8].join(","), Coins::Own, Ties::Draw);
        assert!(Machine::new(&crowd).is_none());
        let tally = crowd.simulator().play(200, &mut generator(5, 0));
        assert_eq!(tally, crowd.plain_simulator().play(200, &mut generator(5, 0)));
    }

    #[test]
    fn lengths_include_replayed_rounds() {
        let race = race(&Source::fair_coin(), "HT,HH", Coins::Own, Ties::Restart);
        let (plain, mut generator) = (race.plain_simulator(), generator(6, 0));
        let flips: u64 = (0..10_000).map(|_| plain.game(&mut generator).reward as u64).sum();
        let mean = mean_length(&race);
        assert!((flips as f64 / 10_000.0 - mean).abs() < 0.1, "{flips} flips for a mean of {mean}");
    }
}

//! A seed gives the same counts natively as `tests/browser/workers.spec.js` finds in wasm.

use penney_arcade::chance::Run;
use penney_arcade::jobs::Experiment;
use penney_arcade::link::{Draft, Settings};
use penney_arcade::pages::race::link::RaceSettings;

#[test]
fn a_seed_gives_the_counts_that_browsers_get() {
    let race = RaceSettings::read(&Draft::parse("#/race?players=THTH,HTHH")).unwrap().race;
    let tally = Run { games: 2_000_000, seed: 7 }.play(&*Experiment::Race(race).simulator());
    assert_eq!([tally.count(0), tally.count(1)], [1_286_466, 713_534]);
}

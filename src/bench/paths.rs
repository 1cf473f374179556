//! Times each special path beside the general engine, on the same work and for the same answer.
//!
//! It runs as wasm, where a big number costs what it does in the page. Each line that it prints
//! holds the work, the special path's name, and the two times in milliseconds.

use num_bigint::BigInt;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::chance::{Run, Simulator};
use crate::engine::{Graph, Walks};
use crate::exact::{Proportion, Spread, approximate};
use crate::games::fixed_length::LeadOdds;
use crate::games::score::Score;
use crate::games::table::Matchups;
use crate::link::{Draft, Settings};
use crate::pages::race::link::RaceSettings;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = console)]
    fn log(line: &str);
}

pub fn main() {
    conway("Table of 64 × 64, a fair coin", "#/table?length=6");
    conway("Table of 64 × 64, 70% heads", "#/table?length=6&source=coin:0.7");
    lookup_table("Simulate THTH–HTHH", "#/race?players=THTH,HTHH");
    by_endings("Points in 500 flips", "#/score?players=HH,HT&flips=500");
}

fn conway(work: &str, link: &str) {
    let table: Matchups = read(link);
    let by_formula = || {
        let rows = table.solve().expect("the table is within the limits").rows;
        rows.into_iter().flat_map(|row| row.cells).collect::<Vec<_>>()
    };
    let by_engine = || {
        let replies = table.replies();
        let mut cells = Vec::new();
        for opening in &table.openings() {
            for reply in &replies {
                let odds = table.race(opening, reply).odds().expect("the race is small");
                cells.push(Proportion::from(&odds.wins[1]));
            }
        }
        cells
    };
    compare(work, "Conway's formula", by_formula, by_engine, PartialEq::eq);
}

fn lookup_table(work: &str, link: &str) {
    const RUN: Run = Run { games: 2_000_000, seed: 1 };
    let race = read::<RaceSettings>(link).race;
    let share = |simulator: &dyn Simulator| RUN.play(simulator).count(0) as f64 / RUN.games as f64;
    let chance = approximate(&race.odds().expect("the race is small").wins[0]);
    let five_deviations = 5.0 * (chance * (1.0 - chance) / RUN.games as f64).sqrt();
    let is_close = |share: &f64| (share - chance).abs() < five_deviations;
    let (by_table, plainly) = (|| share(&*race.simulator()), || share(&race.plain_simulator()));
    compare(work, "the lookup table", by_table, plainly, |a, b| is_close(a) && is_close(b));
}

fn by_endings(work: &str, link: &str) {
    let score: Score = read(link);
    let by_engine = || {
        let graph = Graph::of(&score.scorer());
        let mut walks = Walks::<Spread<BigInt>>::new(&graph).expect("the weights are small");
        (0..score.flips()).for_each(|_| walks.step());
        LeadOdds::of(&walks.under_way(), BigInt::clone).wins
    };
    compare(work, "endings in wide digits", || score.odds().wins, by_engine, PartialEq::eq);
}

fn read<S: Settings>(link: &str) -> S {
    S::read(&Draft::parse(link)).expect("the link is sound")
}

/// The two take turns for a few seconds, and the best time of each counts.
fn compare<T>(
    work: &str,
    path: &str,
    special: impl Fn() -> T,
    general: impl Fn() -> T,
    agree: impl Fn(&T, &T) -> bool,
) {
    let (deadline, mut best) = (now() + 3_000.0, [f64::INFINITY; 2]);
    while now() < deadline {
        let mut timed = |side: usize, run: &dyn Fn() -> T| {
            let (start, answer) = (now(), run());
            best[side] = best[side].min(now() - start);
            answer
        };
        assert!(agree(&timed(0, &special), &timed(1, &general)), "the sides disagree: {work}");
    }
    log(&format!("{work}\t{path}\t{}\t{}", best[0], best[1]));
}

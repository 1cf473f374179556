//! Fills in a table by playing the games of each cell.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::chance::{Run, generator};
use crate::exact::approximate;
use crate::games::race::{Race, RaceEnding};
use crate::games::table::Matchups;
use crate::jobs::{Extent, Portion, Results, Simulated};
use crate::present::binomial::is_usual;
use crate::present::document::Block;
use crate::present::number::{grouped, percent_to_places};
use crate::present::words::GAME;

/// Each cell that has been played, row by row.
pub type CellResults = Vec<Option<CellResult>>;

impl Results for CellResults {
    /// A cell's number, and how it came out.
    type Piece = (usize, CellResult);

    fn extent(&self, _: Run) -> Extent {
        Extent { pieces: self.len(), large_pieces: self.len(), most_workers: self.len() }
    }

    fn add(&mut self, (cell, result): (usize, CellResult)) {
        self[cell] = Some(result);
    }

    fn done_and_total(&self, _: Run) -> (u64, u64) {
        (self.iter().flatten().count() as u64, self.len() as u64)
    }
}

/// The run gives the games for each cell, and the seed of the whole table.
pub fn fill(table: &Matchups, portion: Portion, report: &mut dyn FnMut((usize, CellResult))) {
    let (openings, replies) = (table.openings(), table.replies());
    for cell in portion.of(0..openings.len() * replies.len()) {
        let race = table.race(&openings[cell / replies.len()], &replies[cell % replies.len()]);
        // A cell's luck depends on its number alone, and so not on who plays it.
        let seed = generator(portion.run.seed, cell as u64).next_u64();
        report((cell, play_cell(&race, Run { seed, ..portion.run })));
    }
}

pub fn no_results(table: &Matchups) -> CellResults {
    vec![None; table.openings().len() * table.replies().len()]
}

/// Each cell that was played, named by its patterns, with the reply's wins.
pub fn counts(table: &Matchups, results: &CellResults, run: Run) -> Simulated {
    let (openings, replies) = (table.openings(), table.replies());
    let count = |(cell, result): (usize, &Option<CellResult>)| {
        let Some(CellResult::Played { wins, .. }) = *result else { return None };
        let (opening, reply) = (&openings[cell / replies.len()], &replies[cell % replies.len()]);
        Some((format!("{} beats {}", table.source.spell(reply), table.source.spell(opening)), wins))
    };
    Simulated {
        counts: results.iter().enumerate().filter_map(count).collect(),
        mean: None,
        remarks: vec![Block::Paragraph(summary(results, run.games).into())],
    }
}

fn play_cell(race: &Race, run: Run) -> CellResult {
    const REPLIER_WINS: RaceEnding = RaceEnding::Win(1);
    let Ok(odds) = race.odds() else { return CellResult::TooLong };
    match odds.length.exact() {
        None => CellResult::MayNeverEnd,
        Some(flips) if approximate(flips) > MOST_FLIPS.into() => CellResult::TooLong,
        Some(_) => CellResult::Played {
            wins: run.play(&*race.simulator()).count(race.outcome(REPLIER_WINS)),
            games: run.games,
            chance: approximate(odds.chance(REPLIER_WINS)),
        },
    }
}

/// A cell whose games are longer than this on average is not played.
pub const MOST_FLIPS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CellResult {
    /// How often the reply won, beside its exact chance.
    Played {
        wins: u64,
        games: u64,
        chance: f64,
    },
    MayNeverEnd,
    TooLong,
}

impl CellResult {
    /// What the cell shows.
    pub fn label(self) -> String {
        match self {
            Self::Played { wins, games, .. } => {
                // Only all or none of the games may be shown as such.
                match percent_to_places(wins as f64 / games as f64, 1).as_str() {
                    "0.0%" if wins > 0 => "<0.1%".to_owned(),
                    "100.0%" if wins < games => ">99.9%".to_owned(),
                    share => share.to_owned(),
                }
            }
            Self::MayNeverEnd => "may not end".to_owned(),
            Self::TooLong => "too long".to_owned(),
        }
    }

    /// Whether the count is within its 95% band, if it was left to luck at all.
    fn is_in_band(self) -> Option<bool> {
        let Self::Played { wins, games, chance } = self else { return None };
        (0.0 < chance && chance < 1.0).then(|| is_usual(wins, games, chance))
    }
}

/// How the cells filled in so far compare with the exact ones.
pub fn summary(results: &[Option<CellResult>], games: u64) -> String {
    let count = |is_counted: &dyn Fn(CellResult) -> bool| {
        results.iter().flatten().filter(|&&result| is_counted(result)).count()
    };
    let (done, random) = (count(&|_| true), count(&|result| result.is_in_band().is_some()));
    let mut summary = if done < results.len() {
        format!("{done} of {} cells filled in, at {} a cell.", results.len(), GAME.counted(games))
    } else {
        format!("Each cell shows how often the reply won in {}.", GAME.counted(games))
    };
    if random > 0 {
        let inside = count(&|result| result.is_in_band() == Some(true));
        summary = format!(
            "{summary} Of the cells left to luck, {inside} in {random} are within their 95% band."
        );
    }
    if results.contains(&Some(CellResult::MayNeverEnd)) {
        summary += " Games that may never end are not played.";
    }
    if results.contains(&Some(CellResult::TooLong)) {
        summary = format!(
            "{summary} Games of over {} flips on average are too long to play.",
            grouped(MOST_FLIPS)
        );
    }
    summary
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};

    fn fill(query: &str, workers: usize) -> Vec<Option<CellResult>> {
        let table = Matchups::read(&Draft::parse(&format!("#/table?{query}"))).unwrap();
        let (mut results, run) = (no_results(&table), Run { games: 2_000, seed: 7 });
        for portion in Portion::cut(run, results.extent(run), workers) {
            super::fill(&table, portion, &mut |piece| results.add(piece));
        }
        results
    }

    #[test]
    fn counts_match_the_chances_with_any_number_of_workers() {
        let results = fill("length=2", 1);
        assert_eq!(fill("length=2", 3), results);
        for result in results {
            let Some(CellResult::Played { wins, games, chance }) = result else { panic!() };
            assert!((wins as f64 / games as f64 - chance).abs() < 0.05);
        }
    }

    #[test]
    fn endless_and_overlong_games_are_not_played() {
        assert_eq!(fill("length=1&source=coin:1", 1)[3], Some(CellResult::MayNeverEnd));
        assert_eq!(fill("length=1&source=coin:0.99999", 1)[3], Some(CellResult::TooLong));
    }
}

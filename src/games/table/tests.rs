use proptest::collection::vec;
use proptest::prelude::*;

use super::cycles::shortest_cycles;
use super::*;
use crate::chance::Source;
use crate::exact::fraction;
use crate::games::race::tests::any_rules;
use crate::games::race::{Coins, RaceTooLarge};
use crate::testing::{seeded, small_source, weighted};

fn table(source: Source, length: usize, against: usize, coins: Coins) -> Matchups {
    Matchups { length, against, source, coins, ties: coins.usual_ties() }
}

fn fair(length: usize, against: usize, coins: Coins) -> Matchups {
    table(Source::fair_coin(), length, against, coins)
}

fn spell(table: &Matchups, rows: &[usize]) -> String {
    let openings = table.openings();
    rows.iter().map(|&row| table.source.spell(&openings[row])).collect::<Vec<_>>().join(",")
}

fn any_table() -> impl Strategy<Value = Matchups> {
    let source = prop_oneof![4 => small_source(), 1 => Just(weighted(&[1, 1, 1]))];
    (source, any_rules()).prop_flat_map(|(source, (coins, ties))| {
        let lengths = 1..=5 - source.size();
        (lengths.clone(), lengths).prop_map(move |(length, against)| Matchups {
            ties,
            ..table(source.clone(), length, against, coins)
        })
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_row_agrees_with_its_races(table in any_table()) {
        let replies = table.replies();
        for (opening, row) in table.openings().iter().zip(table.solve().unwrap().rows) {
            let wins: Vec<_> =
                replies.iter().map(|reply| table.race(opening, reply).odds().unwrap().wins).collect();
            prop_assert!(row.cells.iter().zip(&wins).all(|(cell, wins)| cell.fraction() == wins[1]));

            let others = || (0..replies.len()).filter(|&column| replies[column] != *opening);
            let best = others().filter(|&a| others().all(|b| wins[a][1] >= wins[b][1]));
            prop_assert_eq!(row.best_replies, best.collect::<Vec<_>>());
            let worst = others().map(|column| wins[column][0].clone()).min();
            prop_assert_eq!(row.guarantee.map(|chance| chance.fraction()), worst);
            prop_assert_eq!(row.can_be_beaten, others().any(|c| wins[c][1] > wins[c][0]));
        }
    }

    #[test]
    fn cycles_follow_arrows_and_cover_every_node_on_one(arrows in vec(vec(0..6usize, 0..3), 6)) {
        let cycles = shortest_cycles(&arrows.iter().map(Vec::as_slice).collect::<Vec<_>>());
        for cycle in &cycles {
            let mut steps = cycle.iter().zip(cycle.iter().cycle().skip(1));
            prop_assert!(steps.all(|(&from, to)| arrows[from].contains(to)));
        }
        for node in 0..arrows.len() {
            let mut walks = vec![node];
            let returns = arrows.iter().any(|_| {
                walks = walks.iter().flat_map(|&from| arrows[from].clone()).collect();
                walks.contains(&node)
            });
            prop_assert_eq!(cycles.iter().any(|cycle| cycle.contains(&node)), returns);
        }
    }
}

#[test]
fn known_openings() {
    for (table, openings, win) in [
        (fair(3, 3, Coins::Shared), "HTH,HTT,THH,THT", "1/3"),
        (fair(4, 4, Coins::Shared), "HTHH,THTT", "5/14"),
        (fair(5, 5, Coins::Shared), "HTTHH,THHTT", "9/26"),
        (fair(3, 3, Coins::Own), "HHT,HTT,THH,TTH", "1/2"),
    ] {
        let best = table.solve().unwrap().best_openings.unwrap();
        assert_eq!([spell(&table, &best.rows), best.win.to_string()], [openings, win]);
    }
}

#[test]
fn penneys_game_has_one_cycle_of_four() {
    let table = fair(3, 3, Coins::Shared);
    let cycles = table.solve().unwrap().cycles;
    assert_eq!(cycles.iter().map(|c| spell(&table, c)).collect::<Vec<_>>(), ["HHT,THH,TTH,HTT"]);
}

#[test]
fn only_some_tables_have_no_safe_opening() {
    let all_beaten = |table: Matchups| table.solve().unwrap().every_opening_can_be_beaten();
    assert!(all_beaten(fair(3, 3, Coins::Shared)));
    assert!(!all_beaten(fair(2, 2, Coins::Shared)));
    assert!(!all_beaten(fair(3, 3, Coins::Own)));
    assert!(!all_beaten(table(weighted(&[9, 1]), 3, 3, Coins::Shared)));
}

#[test]
fn a_longer_reply_can_win() {
    let (three_heads, tails_then_heads) = (0b000, 0b1100);
    let solution = fair(3, 4, Coins::Shared).solve().unwrap();
    assert_eq!(solution.rows[three_heads].cells[tails_then_heads].fraction(), fraction(7, 12));
}

#[test]
fn one_symbol_leaves_no_reply() {
    let solution = table(weighted(&[1]), 100, 100, Coins::Shared).solve().unwrap();
    assert_eq!(solution.best_openings, None);
}

#[test]
fn tables_have_limits() {
    let side = |length, limit| Err(TableTooLarge::Side { symbols: 2, length, limit });
    assert!(fair(8, 8, Coins::Shared).check_size().is_ok());
    assert_eq!(fair(8, 9, Coins::Shared).check_size(), side(9, 256));
    assert!(fair(6, 6, Coins::Own).check_size().is_ok());
    assert_eq!(fair(7, 6, Coins::Own).check_size(), side(7, 100));
    let states = RaceTooLarge::States { asked: 10_000, limit: 1_300 };
    assert_eq!(table(weighted(&[1]), 100, 100, Coins::Own).check_size(), Err(states.into()));
}

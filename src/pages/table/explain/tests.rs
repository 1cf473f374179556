use super::heat::{Detail, HeatMap, step};
use super::*;
use crate::games::table::Matchups;
use crate::link::{Draft, Settings};
use crate::pages::table::fill::{CellResult, summary};
use crate::present::document::{rows, words};

fn table(query: &str) -> Matchups {
    Matchups::read(&Draft::parse(&format!("#/table?{query}"))).unwrap()
}

#[test]
fn the_headline_says_whether_every_opening_can_be_beaten() {
    let fair = summary::summary(&table(""));
    assert_eq!(fair.sentence.to_string(), "Open with HTH, HTT, THH or THT");
    assert!(fair.remark.to_string().contains("Every opening can be beaten"));
    let biased = summary::summary(&table("source=coin:0.9"));
    assert!(biased.remark.to_string().ends_with("no reply is the favourite against HHH."));
}

#[test]
fn a_small_map_has_figures_and_links() {
    let map = HeatMap::of(&Solved::of(&table("against=4")).unwrap());
    let Detail::Figures { cells, .. } = &map.detail else { panic!() };
    let cell = &cells[0b000][0b1100];
    assert_eq!([&cell.figure, &cell.link], ["7/12", "#/race?players=HHH,TTHH"]);
    assert_eq!(map.shades[0b000][0b1100], 17);
}

#[test]
fn a_large_map_is_a_picture() {
    let map = HeatMap::of(&Solved::of(&table("length=5&against=1")).unwrap());
    let Detail::Picture { row_parts, column_parts, .. } = &map.detail else { panic!() };
    assert_eq!((row_parts.concat(), column_parts.concat()), ("HH…HT…TH…TT…".into(), "HT".into()));
    assert_eq!(map.pixels().len(), 32 * 2 * 4);
    assert_eq!(step((31, 1), "ArrowDown", map.size()), Some((31, 1)));
    assert_eq!(step((31, 1), "Home", map.size()), Some((31, 0)));
}

#[test]
fn penneys_game_is_listed_drawn_and_argued() {
    let table = table("");
    let solved = Solved::of(&table).unwrap();
    assert_eq!(rows(&replies::list(&solved))[0], "HHH | THH | 7/8 | 7 to 1");
    assert!(words(&replies::cycles(&solved)).contains("\nHHT → THH → TTH → HTT → HHT\n"));
    let argued = words(&arguments(&solved));
    let argued: Vec<&str> = argued.lines().collect();
    assert!(argued[4].starts_with("HHT beats HTH and HHT beats HTT with chance 2/3."));
    assert_eq!(argued[1], "With heads and tails swapped, HTT beats TTT.");
    assert!(heat::cells(&solved).csv().contains("\r\nHHH,THH,0.875,7,8,yes\r\n"));
    assert!(heat::poster(&solved).svg("", "").contains(">7/8</text>"));
}

#[test]
fn odd_tables_are_shown_without_a_hitch() {
    for query in [
        "length=1",
        "source=d1",
        "source=d1&against=2",
        "source=coin:1",
        "coins=own&length=2",
        "source=d20&length=1",
    ] {
        let table = table(query);
        let solved = Solved::of(&table).unwrap();
        assert_ne!(summary::summary(&table).sentence.to_string(), "");
        assert!(
            !words(&replies::list(&solved)).is_empty()
                && !words(&replies::cycles(&solved)).is_empty()
        );
        assert!(heat::poster(&solved).svg("", "").ends_with("</svg>\n"));
        assert_eq!(HeatMap::of(&solved).size(), (table.openings().len(), table.replies().len()));
    }
}

#[test]
fn samples_are_judged_and_never_rounded_to_nothing() {
    let played = |wins, chance| CellResult::Played { wins, games: 10_000, chance };
    assert_eq!([played(1, 0.5).label(), played(8_734, 0.5).label()], ["<0.1%", "87.3%"]);
    let samples = [Some(played(5_098, 0.5)), Some(played(5_099, 0.5)), Some(played(0, 0.0)), None];
    assert_eq!(
        summary(&samples, 10_000),
        "3 of 4 cells filled in, at 10,000 games a cell. Of the cells left to luck, 1 in 2 are within their 95% band."
    );
}

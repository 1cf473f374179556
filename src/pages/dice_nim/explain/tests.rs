use super::dice::{Piece, pieces};
use super::*;
use crate::link::{Draft, Settings};
use crate::pages::dice_nim::link::DiceNimSettings;
use crate::pages::nim::link::links;
use crate::present::document::{Block, Span, Table};

fn settings(query: &str) -> DiceNimSettings {
    DiceNimSettings::read(&Draft::parse(&format!("#/dice-nim?{query}"))).unwrap()
}

fn table_in(blocks: &[Block]) -> &Table {
    let tables = blocks.iter().find_map(|block| match block {
        Block::Table(table) => Some(table),
        Block::Chart(chart) => Some(&chart.data),
        _ => None,
    });
    tables.unwrap()
}

fn lines(table: &Table) -> Vec<String> {
    let line = |row: &Vec<_>| row.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | ");
    table.rows.iter().map(line).collect()
}

#[test]
fn the_headline_has_both_conventions() {
    let DiceNimSettings { bet, stake, .. } = settings("");
    let summary = summary(&bet, &stake);
    assert_eq!(summary.sentence.to_string(), "The first player should stake 40¢ against 5¢");
    assert_eq!(
        lines(table_in(&both_conventions(&bet, &stake).blocks)),
        ["Last counter wins | 8/9 | 40¢", "Last counter loses | 191/216 | 38.2¢"]
    );
}

#[test]
fn the_gain_goes_to_whoever_stakes_too_little() {
    for (offer, said) in [
        ("0.31", "At 31¢ against 5¢, the first player gains 1¢ a game on average."),
        ("0.40", "At 40¢ against 5¢, the bet is fair: neither player gains on average."),
        ("1.30", "At $1.30 against 5¢, the second player gains 10¢ a game on average."),
    ] {
        let DiceNimSettings { bet, stake, offer } = settings(&format!("offer={offer}"));
        let Block::Paragraph(text) = &gain(&bet, &stake, offer.unwrap().as_ref())[0] else {
            panic!()
        };
        assert_eq!(text.to_string(), said);
    }
}

#[test]
fn losing_rolls_link_to_their_games() {
    let blocks = why::losing_list(&settings("last=loses").bet);
    let table = table_in(&blocks);
    assert_eq!(lines(table)[..2], ["{1, 1, 1} | 1", "{1, 2, 3} | 6"]);
    let Span::Link { link, .. } = &table.rows[0][0].0[0] else { panic!() };
    assert_eq!(link, "#/nim?heaps=1,1,1&last=loses");
}

#[test]
fn the_roll_keeps_the_rules_and_the_stake() {
    let DiceNimSettings { bet, stake, .. } = settings("heaps=3x2d6&take=1-3");
    assert_eq!(links::roll_and_play(&bet, &stake), "#/nim?dice=3x2d6&stake=0.05&take=1-3");
}

#[test]
fn charts_say_what_they_draw() {
    let bet = settings("").bet;
    assert_eq!(lines(table_in(&why::losing_map(&bet))).len(), 24);
}

#[test]
fn many_dice_are_counted_and_not_drawn() {
    let words = |text: &str| Piece::Words(text.to_owned());
    let heaps = pieces(&settings("heaps=2d6+1,9x10d20").bet);
    assert_eq!(heaps[0], [Piece::Pips(5), Piece::Pips(3), words("+ 1")]);
    assert_eq!(heaps[1], [words("10 ×"), Piece::Tile("d20".to_owned())]);
    assert_eq!(heaps.last().unwrap(), &[words("and 4 more")]);
}

#[test]
fn the_map_lists_sizes_that_fit_and_counts_those_that_do_not() {
    let caption = |query| {
        let Block::Chart(chart) = &why::losing_map(&settings(query).bet)[1] else { panic!() };
        chart.caption.to_string()
    };
    assert!(caption("take=2,5,7&last=loses").contains("a number in that square"));
    assert!(caption("heaps=3xd12&take=1").contains("counts the sizes"));
}

#[test]
fn fixed_heaps_are_not_called_equally_likely() {
    let Block::Paragraph(text) = &why::losing(&settings("heaps=2x3").bet)[1] else { panic!() };
    assert_eq!(text.to_string(), "That happens every time, since these heaps never vary.");
}

//! Penney's own game needs no equations: three short arguments cover all eight openings.

use super::Solved;
use crate::games::race::Coins;
use crate::games::table::Matchups;
use crate::present::document::{Answer, Block, Span, Text, text};

pub fn has_arguments(table: &Matchups) -> bool {
    (table.length, table.against, table.coins) == (3, 3, Coins::Shared)
        && table.source.is_fair_coin()
}

/// Each argument with the openings that it is about. Their mirror images follow by symmetry.
const ARGUMENTS: [(&[&str], &str); 3] = [
    (
        &["HHH"],
        "HHH must come at once, in the first three flips. After any tail, the first two heads in \
         a row complete THH, one flip too soon for HHH.",
    ),
    (
        &["HHT"],
        "HHT needs the first two flips to be heads, and then it cannot lose. Otherwise a tail \
         comes before the first HH, and completes THH.",
    ),
    (
        &["HTH", "HTT"],
        "Wait for a head, and call HHT’s chance x. Half the time another head follows, and HHT \
         cannot lose. Otherwise comes a tail, and the flip after it either wins for the opener \
         or leads back to where we began. So x = 1/2 + x/4.",
    ),
];

pub fn arguments(solved: &Solved) -> Vec<Block> {
    if !has_arguments(solved.table) {
        return Vec::new();
    }
    let rows = &solved.solution.rows;
    let matchup = |row: usize| {
        let column = rows[row].best_replies[0];
        let label = format!("{} beats {}", solved.reply(column), solved.opening(row));
        (
            Text::from(Span::Link { label, link: solved.link(row, column) }),
            rows[row].cells[column].fraction(),
        )
    };
    let argument = |(openings, reason): (&[&str], &str)| {
        let is_meant = |&row: &usize| openings.contains(&solved.opening(row).as_str());
        let meant: Vec<usize> = (0..rows.len()).filter(is_meant).collect();
        let claims = Text::list(meant.iter().map(|&row| matchup(row).0).collect(), " and ");
        // Swapping heads and tails turns the list of patterns back to front.
        let mirrored = meant.iter().map(|&row| matchup(rows.len() - 1 - row).0).collect();
        let chance = Answer::chance(&matchup(meant[0]).1);
        [
            Block::Paragraph(text!("{claims} with chance {chance}. {reason}", claims, chance)),
            Block::Note(text!(
                "With heads and tails swapped, {claims}.",
                claims = Text::list(mirrored, " and ")
            )),
        ]
    };
    ARGUMENTS.into_iter().flat_map(argument).collect()
}

//! The headline: the best opening, and whether even that can be beaten.

use num_traits::Zero;

use super::{MOST_NAMED, OPENER, REPLIER, Solved, some_of};
use crate::exact::{Budget, Fraction};
use crate::games::race::{Coins, Ties};
use crate::games::table::{BestOpenings, Matchups};
use crate::present::document::{Answer, Block, Colour, Outcome, Pace, Summary, Text, text};
use crate::present::words::{GAME, how_often};

pub fn summary(table: &Matchups) -> Summary {
    summarise(table, Solved::of(table))
}

pub fn try_summary(table: &Matchups, budget: &mut Budget) -> Option<Summary> {
    Some(summarise(table, Some(Solved::within(table, budget)?)))
}

fn summarise(table: &Matchups, solved: Option<Solved>) -> Summary {
    let mut summary = Summary {
        figure: None,
        colour: OPENER,
        sentence: "There is nothing to choose".into(),
        remark: "With a single symbol, the only reply is a copy of the opening.".into(),
        outcomes: Vec::new(),
        details: Vec::new(),
        pace: Pace::MayNeverEnd,
    };
    if let Some(solved) = solved
        && let Some(best @ BestOpenings { win, .. }) = &solved.solution.best_openings
    {
        let openings = openings(&solved, best);
        if best.rows.len() > MOST_NAMED {
            summary.details = vec![Block::Details {
                summary: format!("All {} of them", best.rows.len()),
                blocks: vec![Block::Paragraph(sorted_openings(&solved, best).join(", ").into())],
            }];
        }
        summary.sentence = if win.is_zero() {
            text!("No opening is safe: {openings} can all be shut out", openings)
        } else {
            text!("Open with {openings}", openings)
        };
        summary.figure = Some(Answer::chance(win));
        let worst = if win.is_zero() {
            text!("Each has a reply against which it never wins.")
        } else {
            text!("Against the toughest reply, that wins {often}.", often = how_often(win, GAME))
        };
        summary.remark = Text::sentences([worst, who_can_be_beaten(&solved)]);
        if !always_has_winner(table) {
            summary.details.push(Block::Note(text!(
                "A game with no winner counts against the opener. So the toughest reply may be \
                 one that only spoils games, and not the best reply in the table."
            )));
        }
        if table.coins == Coins::Turns {
            summary.details.push(Block::Note(text!("The opener also takes the first turn.")));
        }
        summary.outcomes = outcomes(table, win);
    }
    summary
}

fn sorted_openings(solved: &Solved, best: &BestOpenings) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in best.rows.iter().map(|&row| solved.opening(row)) {
        names.insert(names.partition_point(|other| *other < name), name);
    }
    names
}

fn openings(solved: &Solved, best: &BestOpenings) -> Answer {
    let (names, joint) =
        (sorted_openings(solved, best), if best.win.is_zero() { " and " } else { " or " });
    Answer::phrase(names.join(","), some_of(&names, joint).to_string()).named("opening")
}

fn who_can_be_beaten(solved: &Solved) -> Text {
    let rows = solved.solution.rows.iter().enumerate();
    let safe: Vec<String> =
        rows.filter(|(_, row)| !row.can_be_beaten).map(|(row, _)| solved.opening(row)).collect();
    if safe.len() == solved.solution.rows.len() {
        "No opening can be beaten.".into()
    } else if solved.solution.every_opening_can_be_beaten() {
        "Every opening can be beaten, so let the other player pick first.".into()
    } else {
        text!(
            "Not every opening can be beaten: no reply is the favourite against {safe}.",
            safe = some_of(&safe, " or ")
        )
    }
}

/// Nobody ties in turns, nor with patterns of one length on one stream; and a replayed tie ends no game.
fn always_has_winner(table: &Matchups) -> bool {
    let cannot_tie = table.coins == Coins::Turns
        || table.coins == Coins::Shared && table.length == table.against;
    (cannot_tie || table.ties == Ties::Restart)
        && table.source.symbols().all(|symbol| table.source.weight(symbol) > 0)
}

fn outcomes(table: &Matchups, win: &Fraction) -> Vec<Outcome> {
    let (name, colour) = if always_has_winner(table) {
        ("Replier", REPLIER)
    } else {
        ("Any other ending", Colour::Muted)
    };
    let rest = Fraction::new_raw(win.denom() - win.numer(), win.denom().clone());
    let event = "the best opening wins against the toughest reply";
    vec![
        Outcome::new("Opener", event, OPENER).with_chance("opening-win", win),
        Outcome {
            chance: Some(Answer::percent(&rest)),
            ..Outcome::new(name, "the opener does not win", colour)
        },
    ]
}

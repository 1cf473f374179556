//! The headline: the best opening, and whether even that can be beaten.

use num_traits::Zero;

use super::{MOST_NAMED, OPENER, REPLIER, Solved, some_of};
use crate::exact::{Budget, Fraction, complement};
use crate::games::race::{Coins, Ties};
use crate::games::table::{BestOpenings, Matchups};
use crate::present::document::{Answer, Block, Colour, Outcome, Pace, Summary, Text, text};
use crate::present::words::{GAME, how_often};

pub fn summary(table: &Matchups) -> Summary {
    summarise(Solved::of(table).as_ref())
}

pub fn try_summary(table: &Matchups, budget: &mut Budget) -> Option<Summary> {
    Some(summarise(Some(&Solved::within(table, budget)?)))
}

fn summarise(solved: Option<&Solved>) -> Summary {
    let best = solved.and_then(|solved| solved.solution.best_openings.as_ref());
    let summary = match solved.zip(best) {
        Some((solved, best)) => best_opening(solved, best),
        None => Summary::unsolved(
            text!("There is nothing to choose"),
            text!("With a single symbol, the only reply is a copy of the opening."),
        ),
    };
    Summary { colour: OPENER, pace: Pace::MayNeverEnd, ..summary }
}

fn best_opening(solved: &Solved, best: &BestOpenings) -> Summary {
    let (table, win) = (solved.table, &best.win);
    let mut names: Vec<String> = best.rows.iter().map(|&row| solved.opening(row)).collect();
    names.sort();
    let shown = some_of(&names, if win.is_zero() { " and " } else { " or " }).to_string();
    let openings = Answer::phrase(names.join(","), shown).named("opening");
    let (sentence, worst) = if win.is_zero() {
        (
            text!("No opening is safe: {openings} can all be shut out", openings),
            text!("Each has a reply against which it never wins."),
        )
    } else {
        (
            text!("Open with {openings}", openings),
            text!("Against the toughest reply, that wins {often}.", often = how_often(win, GAME)),
        )
    };
    let mut details = Vec::new();
    if names.len() > MOST_NAMED {
        details.push(Block::Details {
            summary: format!("All {} of them", names.len()),
            blocks: vec![Block::Paragraph(names.join(", ").into())],
        });
    }
    if !always_has_winner(table) {
        details.push(Block::Note(text!(
            "A game with no winner counts against the opener. So the toughest reply may be one \
             that only spoils games, and not the best reply in the table."
        )));
    }
    if table.coins == Coins::Turns {
        details.push(Block::Note(text!("The opener also takes the first turn.")));
    }
    Summary {
        figure: Some(Answer::chance(win)),
        outcomes: outcomes(table, win),
        details,
        ..Summary::saying(sentence, Text::sentences([worst, who_can_be_beaten(solved)]))
    }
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
    let event = "the best opening wins against the toughest reply";
    vec![
        Outcome::new("Opener", event, OPENER).with_chance("opening-win", win),
        Outcome::new(name, "the opener does not win", colour).with_unnamed_chance(&complement(win)),
    ]
}

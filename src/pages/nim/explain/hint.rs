//! Who wins from here, with which moves, and the binary columns that show why.

use super::words::{Player, taking};
use crate::games::nim::{Game, Hint, Last, Move, Outcome, Take, Twist};
use crate::pages::nim::link::write_moves;
use crate::present::document::{Answer, Block, Text, answers_in, text};
use crate::present::number::grouped;
use crate::present::words::{capitalised, spelled};

/// With more binary columns than this, the odd ones would be lost among the even.
const MOST_COLUMNS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct HintSheet {
    pub headline: Text,
    /// The column headings and then the rows, with the nim-sum last. Empty once the game is over.
    pub rows: Vec<Vec<String>>,
    /// For each column, whether it holds an odd number of ones.
    pub odd: Vec<bool>,
    pub reasons: Vec<Block>,
}

impl HintSheet {
    pub fn of(game: &Game, mover: Player) -> Self {
        let (hint, is_over) = (Hint::of(game), game.ending().is_some());
        let word = if hint.outcome == Outcome::Win { "win" } else { "loss" };
        let fate = |shown: &str| Answer::phrase(word.to_owned(), shown.to_owned()).named("outcome");
        let player = mover.subject();
        let mut sheet = Self {
            headline: match (hint.outcome, is_over) {
                (Outcome::Win, false) => {
                    text!("{player} {can_win} from here", can_win = fate("can win"))
                }
                (Outcome::Loss, false) => text!(
                    "{player} {loses} against perfect play",
                    loses = fate(mover.agreeing("lose", "loses"))
                ),
                (Outcome::Win, true) => text!("{player} {won}", won = fate("won")),
                (Outcome::Loss, true) => text!("{player} {lost}", lost = fate("lost")),
            },
            rows: Vec::new(),
            odd: Vec::new(),
            reasons: vec![Block::Paragraph(winning_moves(&hint.winning_moves, is_over))],
        };
        if !is_over {
            sheet.fill_columns(game, &hint);
            let reasons = match (&game.rules().take, game.position().heaps()) {
                (&Take::UpTo(most), [_]) => vec![one_heap_system(most, game.rules().last)],
                _ => values(&game.rules().take)
                    .into_iter()
                    .chain(plan(game, &hint).map(String::from))
                    .collect(),
            };
            sheet.reasons.extend(reasons.into_iter().map(|reason| Block::Note(reason.into())));
        }
        sheet
    }

    pub fn answers(&self) -> Vec<Answer> {
        self.headline.answers().cloned().chain(answers_in(&self.reasons)).collect()
    }

    fn fill_columns(&mut self, game: &Game, hint: &Hint) {
        let has_values = game.rules().take != Take::Any;
        let is_abridged = hint.nim_sum != 0 && hint.columns().count() > MOST_COLUMNS;
        let columns = || hint.columns().filter(|column| !is_abridged || hint.nim_sum & column != 0);
        if is_abridged {
            self.reasons.push(Block::Note("Only the odd columns are shown.".into()));
        }
        let row = |name: &str, size: String, value: String, bit: &dyn Fn(u32) -> String| {
            let leading = [name.to_owned()].into_iter().chain(has_values.then_some(size));
            leading.chain([value]).chain(columns().map(bit)).collect::<Vec<_>>()
        };
        let bits = |number: u32, [zero, one]: [&'static str; 2]| {
            move |column: u32| if number & column == 0 { zero } else { one }.to_owned()
        };
        let value = if has_values { "value" } else { "size" };
        self.rows.push(row("Heap", "size".to_owned(), value.to_owned(), &grouped));
        for (heap, (size, &value)) in game.position().heaps().iter().zip(&hint.values).enumerate() {
            let name = format!("Heap {}", heap + 1);
            self.rows.push(row(&name, grouped(size), grouped(value), &bits(value, ["", "●"])));
        }
        let parities = bits(hint.nim_sum, ["even", "odd"]);
        self.rows.push(row("Nim-sum", String::new(), grouped(hint.nim_sum), &parities));
        self.odd = vec![false; 2 + usize::from(has_values)];
        self.odd.extend(columns().map(|column| hint.nim_sum & column != 0));
    }
}

fn winning_moves(moves: &[Move], is_over: bool) -> Text {
    const MOST_LISTED: usize = 100;
    let named = |exact, shown| Answer::phrase(exact, shown).named("winning-moves");
    if moves.is_empty() {
        let no_move = named("none".to_owned(), "No move".to_owned());
        return if is_over {
            text!("{no_move} is left.", no_move)
        } else {
            text!("{no_move} wins.", no_move)
        };
    }
    let listed: Vec<String> = moves.iter().take(MOST_LISTED).map(|&step| taking(step)).collect();
    let (count, list) = (
        capitalised(&spelled(moves.len() as u64)),
        named(write_moves(moves), listed.join(", or ")),
    );
    match moves.len() {
        1 => text!("One move wins: take {list}.", list),
        ..=MOST_LISTED => text!("{count} moves win: take {list}.", list),
        _ => text!("{count} moves win: take {list}, and so on.", list),
    }
}

/// The 21 game and its kin need no columns.
fn one_heap_system(most: u32, last: Last) -> String {
    let (round, first) = (u64::from(most) + 1, u64::from(last == Last::Loses));
    let [a, b, c] = [0, 1, 2].map(|rounds| grouped(first + rounds * round));
    let round = grouped(round);
    let twist = if last == Last::Loses {
        " By the misère twist, a value of 1 is the one that loses."
    } else {
        ""
    };
    format!(
        "The heap’s Grundy value is its remainder on dividing by {round}.{twist} The system is \
         to leave {a}, {b}, {c} and so on: whatever the other player then takes, take enough to \
         make {round}."
    )
}

fn values(take: &Take) -> Option<String> {
    let meaning = match take {
        Take::Any => return None,
        &Take::UpTo(most) => {
            format!("its remainder on dividing by {}", grouped(u64::from(most) + 1))
        }
        Take::Only(_) => {
            "the least number that is not the value of a heap it can become".to_owned()
        }
    };
    Some(format!("Under this rule a heap counts as its Grundy value: {meaning}."))
}

fn plan(game: &Game, hint: &Hint) -> impl Iterator<Item = &'static str> {
    let has_values = game.rules().take != Take::Any;
    let plan = match (hint.twist, hint.outcome, has_values) {
        (None, Outcome::Win, _) => "Each row is split into powers of two. Leave every column even.",
        (None, Outcome::Loss, _) => {
            "Each row is split into powers of two. Every column is even, and any move makes at \
             least one odd."
        }
        (Some(Twist::OneLarge), _, false) => {
            "The misère twist: only one heap is above 1, so forget the columns. Cut it to 1 or \
             0, to leave an odd number of single counters."
        }
        (Some(Twist::OneLarge), _, true) => {
            "The misère twist: only one value is above 1. Leave no value above 1 and an odd \
             number of ones."
        }
        (Some(Twist::AllSmall), Outcome::Win, _) => {
            "The misère twist: with no row above 1, the usual rule turns round. Leave an odd \
             number of ones."
        }
        (Some(Twist::AllSmall), Outcome::Loss, _) => {
            "The misère twist: with no row above 1, the usual rule turns round. An odd number of \
             ones loses for the player to move."
        }
    };
    let twist_ahead = (game.rules().last == Last::Loses && hint.twist.is_none()).then_some(
        "The last move loses, yet the plan is the usual one while two or more rows are above 1.",
    );
    let raises = |step: &Move| hint.values[step.heap] <= 1;
    let other_plan = (matches!(hint.twist, Some(Twist::OneLarge))
        && hint.winning_moves.iter().any(raises))
    .then_some("A move that raises a second value above 1 and leaves every column even wins too.");
    [Some(plan), other_plan, twist_ahead].into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};
    use crate::pages::nim::link::NimSettings;

    fn sheet(query: &str) -> HintSheet {
        let settings = NimSettings::read(&Draft::parse(&format!("#/nim?{query}"))).unwrap();
        HintSheet::of(&settings.game.unwrap(), Player::You)
    }

    fn says(query: &str, words: &str) -> bool {
        sheet(query).reasons.iter().any(|block| {
            matches!(block, Block::Paragraph(text) | Block::Note(text) if text.to_string().contains(words))
        })
    }

    #[test]
    fn a_second_plan_is_offered_only_where_a_move_follows_it() {
        assert!(!says("heaps=20,13&take=2,5,6&last=loses", "wins too"));
        assert!(says("heaps=2,4&take=1-3&last=loses", "wins too"));
    }

    #[test]
    fn one_heap_has_a_system() {
        assert!(says("heaps=21&take=1-3&last=loses", "leave 1, 5, 9 and so on"));
        assert!(says("heaps=100&take=1-10", "leave 0, 11, 22 and so on"));
        assert!(says("heaps=21,4&take=1-3", "its remainder on dividing by 4"));
    }

    #[test]
    fn the_largest_heaps_overflow_nothing() {
        assert!(says("heaps=4294967295,1&take=1-4294967295", "dividing by 4,294,967,296"));
        assert!(says("heaps=4294967295&take=1-4294967295", "leave 0, 4,294,967,296, 8,589"));
        assert_eq!(sheet("heaps=4294967295,2147483647").rows[0][2..], ["2,147,483,648"]);
    }

    #[test]
    fn a_finished_game_has_no_move_to_judge() {
        assert!(says("heaps=1&moves=1-1", "No move is left."));
        assert!(says("heaps=1,1", "No move wins."));
    }

    #[test]
    fn a_wide_table_keeps_to_its_odd_columns() {
        assert_eq!(sheet("heaps=1024,1029").rows[0], ["Heap", "size", "4", "1"]);
        assert!(says("heaps=1024,1029", "Only the odd columns"));
        assert_eq!(sheet("heaps=4,5").rows[0], ["Heap", "size", "4", "2", "1"]);
    }
}

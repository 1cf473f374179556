//! The lesson on Nim.

use super::plan::Audience::{Pupils, Teacher};
use super::plan::{Plan, Sheet, Step, misconception, preparation};
use crate::games::nim::{Hint, NimMatch, Rules};
use crate::pages::nim::explain::words::taking;
use crate::present::document::{Answer, Block, Table, Text, text};

/// The heaps that begin and end the lesson.
const CHALLENGE: &[u32] = &[3, 4, 5];

const COPYING: &str = "Go second, and copy each move on the other heap. You always have a move, \
    so you take the last counter.";
const PAIRING: &str = "A move changes just one heap, and a heap has no two groups alike. So some \
    size gains or loses one group, and is left with an odd number.";

pub fn plan() -> Plan {
    let aims = [
        "Work back from small cases to tell winning positions from losing ones.",
        "Give a strategy that answers every move, and see that this is a proof.",
        "Write a number as a sum of different powers of two, and put that to use.",
    ];
    let needs = [
        "A class that knows odd and even. Binary is not needed.",
        "For each pair: 20 counters or sticks, and a sheet of positions.",
        "An exit ticket each, and a projector. Phones can stand in for the counters.",
        "Ten minutes beforehand with levels 1 to 6 of Learn, if Nim is new to you.",
    ];
    Plan { preparation: preparation(&aims, &needs), steps: steps(), misconceptions: beliefs() }
}

fn steps() -> Vec<Step> {
    vec![
        Step::new(
            4,
            "Take on the computer",
            "Say: “Take as many as you like, from one heap. Whoever takes the last counter wins.” \
             The computer starts, and the class calls out replies, and loses. Promise a rematch.",
        )
        .ask("When did you know that we had lost?", "Write those heaps on the board.")
        .link(Pupils, "#/nim?heaps=3,4,5&first=opponent&spoilers=off"),
        Step::new(
            8,
            "Two heaps",
            "Hand out the sheet. Pairs play its first three rows, taking turns to start. Call a \
             position losing if whoever must move loses against best play.",
        )
        .ask("How do you win with two equal heaps?", COPYING)
        .ask("And if they are unequal?", "Go first, and make them equal.")
        .link(Pupils, "#/nim?heaps=4,6&opponent=human&spoilers=off"),
        Step::new(
            7,
            "Three heaps",
            "Pairs play the next three rows. Then list every first move from 1, 2, 3 on the board, \
             and have a different pair answer each.",
        )
        .ask("Why is 1, 2, 3 losing?", "Whatever is taken, the reply can leave two equal heaps.")
        .link(Pupils, "#/nim?heaps=1,2,3&opponent=human&spoilers=off"),
        Step::new(
            8,
            "What losing positions share",
            "Split each heap into fours, twos and ones, largest first. Do it for the losing \
             positions found so far, then play a round on the screen, which draws the groups.",
        )
        .ask("What do you notice?", "Each size comes an even number of times: the groups pair off.")
        .ask("Can a move keep them paired?", text!("No. {PAIRING}"))
        .link(Teacher, "#/nim?mode=learn&level=5"),
        Step::new(
            9,
            "Predict, then play",
            "Pairs finish the sheet by splitting the heaps, and test each prediction with counters. \
             Early finishers go on with Learn, by this link.",
        )
        .ask("Which heap do you cut?", "One that holds the largest group without a partner.")
        .link(Pupils, "#/nim?mode=learn&level=6&spoilers=off"),
        Step::new(4, "The rematch", "The class starts this time, and must agree on each move.")
            .ask("What is our first move?", verdict(CHALLENGE))
            .link(Pupils, "#/nim?heaps=3,4,5&spoilers=off"),
        Step::new(5, "Exit ticket", "Pupils answer alone, without counters."),
    ]
}

fn beliefs() -> Vec<Block> {
    vec![
        misconception(
            "“Whoever starts wins.”",
            text!("Offer two heaps of 5, let them start, and copy them."),
        ),
        misconception(
            "“It depends on whether the total is odd or even.”",
            text!(
                "Have them play 2, 2 and then 1, 3. The totals are the same, and the winner is not."
            ),
        ),
        misconception(
            "“I lost, so it’s a losing position.”",
            text!(
                "One game shows little. A position is losing only if every move has an answer. Swap \
                 sides, and try another first move."
            ),
        ),
        misconception(
            "“From a winning position, any move will do.”",
            text!(
                "Of the {all} first moves from 3, 4, 5, only {winning} can force a win. The groups \
                 must be paired again on every turn.",
                all = Answer::count(&CHALLENGE.iter().sum::<u32>()),
                winning = Answer::count(&winning_moves(CHALLENGE).len())
            ),
        ),
        misconception(
            "“Any way of splitting works.”",
            text!(
                "Split into ones, 1, 3 would pair off, yet whoever starts wins. Take the largest \
                 group that fits each time, so that no heap has two alike."
            ),
        ),
    ]
}

pub fn positions() -> Sheet {
    let two_heaps = [[3, 3], [2, 5], [4, 6]];
    let three_heaps = [[1, 1, 4], [1, 2, 3], [1, 2, 5], [1, 4, 5], [2, 4, 7], [3, 5, 6], [2, 3, 6]];
    let row = |heaps: &[u32]| {
        let moves = winning_moves(heaps);
        let (side, moves) = match &moves[..] {
            [] => ("Second", "None".to_owned()),
            moves => ("First", moves.join(", or ")),
        };
        let sizes: Vec<String> = heaps.iter().map(u32::to_string).collect();
        vec![sizes.join(", ").into(), groups(heaps).into(), side.into(), phrase(moves).into()]
    };
    let rows = two_heaps.iter().map(|heaps| row(heaps));
    let rows = rows.chain(three_heaps.iter().map(|heaps| row(heaps))).collect();
    Sheet::page(
        "Take turns to remove as many counters as you like from one heap. Whoever takes the last \
         counter wins. Play each position several times. Would you rather go first or second?",
        Table::new("Positions", &["Heaps", "Working", "First or second?", "Winning move"], rows),
        &[
            ("How can you be sure to win with two equal heaps?", COPYING.into()),
            (
                "What do all the positions where you would go second have in common?",
                text!("Split into fours, twos and ones, largest first, their groups all pair off."),
            ),
        ],
    )
}

pub fn exit_ticket() -> Sheet {
    Sheet::ticket(&[
        ("The heaps are 9 and 6. Do you go first or second? Give your plan.", verdict(&[9, 6])),
        ("The heaps are 2, 4 and 6. First or second? Show your working.", verdict(&[2, 4, 6])),
        (
            "The heaps are 1, 5 and 7, and it is your turn. Find a winning move.",
            verdict(&[1, 5, 7]),
        ),
    ])
}

fn verdict(heaps: &[u32]) -> Text {
    let (groups, moves) = (groups(heaps), winning_moves(heaps));
    if moves.is_empty() {
        return text!("The groups are {groups}. They all pair off, so go second.");
    }
    text!(
        "The groups are {groups}, so the first player wins. Take {moves}, and pair the groups \
         again on every turn.",
        moves = phrase(moves.join(", or "))
    )
}

fn phrase(moves: String) -> Answer {
    Answer::phrase(moves.clone(), moves)
}

fn winning_moves(heaps: &[u32]) -> Vec<String> {
    let game = NimMatch::new(Rules::default(), heaps).expect("the lesson's heaps are small");
    Hint::of(&game).winning_moves.into_iter().map(taking).collect()
}

/// Each heap as a sum of powers of two: `2+1, 4, 4+1`.
fn groups(heaps: &[u32]) -> String {
    let split = |&heap: &u32| {
        let sizes =
            (0..=heap.ilog2()).rev().map(|power| 1 << power).filter(|size| heap & size != 0);
        sizes.map(|size: u32| size.to_string()).collect::<Vec<_>>().join("+")
    };
    heaps.iter().map(split).collect::<Vec<_>>().join(", ")
}

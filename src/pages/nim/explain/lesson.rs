//! How to win: the method for the rules in play, its working in binary, and each level’s lesson.

use super::words::{describe_rules, taking};
use crate::games::nim::{Hint, Last, Level, Move, NimMatch, Reason, Rules, Take};
use crate::present::document::{Block, Span, Summary, Table, Text, text};
use crate::present::number::grouped;
use crate::present::post::Post;
use crate::present::words::listed;

pub fn lesson(rules: &Rules) -> Vec<Block> {
    let (steps, credit) = if rules.take == Take::Double {
        (fibonacci_steps(rules.last), "Michael Whinihan published this game and its rule in 1963.")
    } else {
        (
            group_steps(rules),
            "Charles Bouton solved Nim in 1901. Sprague and Grundy carried his idea to other rules \
             in the 1930s.",
        )
    };
    let note =
        format!("If the position is already lost, take little and hope for a slip. {credit}");
    vec![Block::List(steps), Block::Note(note.into())]
}

fn group_steps(rules: &Rules) -> Vec<Text> {
    let has_values = rules.take != Take::Any;
    let row = if has_values { "value" } else { "heap" };
    let values = has_values.then(|| {
        let first = first_values(rules);
        text!(
            "Give each heap its Grundy value: the least number that is not the value of a heap \
             it can become. Under this rule, heaps of 0, 1, 2, … have the values {first}, …"
        )
    });
    let ending = match rules.last {
        Last::Wins => text!("At the end no group is alone, so the last move falls to you."),
        Last::Loses => text!(
            "The last move loses (misère play), so the ending differs. When pairing would leave \
             no {row} above 1, leave an odd number of ones instead, and nothing larger."
        ),
    };
    let steps = [
        text!(
            "Split each {row} into groups of 1, 2, 4, 8 and so on, largest first, so that 7 is 4 + 2 + 1."
        ),
        text!(
            "Move so that {goal} of its size. Groups pair off, so three of a size leave one alone. \
             Find the largest group that is alone, and cut a {row} that holds such a group. What \
             is left of it is split afresh, and must be just the partners that the others lack.",
            goal = Span::strong("every group has a partner")
        ),
        text!(
            "Any reply changes just one {row}, so it leaves some group alone, and you can pair \
             them again."
        ),
        ending,
    ];
    values.into_iter().chain(steps).collect()
}

fn fibonacci_steps(last: Last) -> Vec<Text> {
    let twist = (last == Last::Loses).then(|| {
        text!("The last counter loses, so set it aside, and play to take the one before it.")
    });
    let steps = [
        text!(
            "Split the heap into Fibonacci numbers (1, 2, 3, 5, 8, 13, …), each as large as it \
             can be, so that 20 is 13 + 5 + 2."
        ),
        text!(
            "{goal}, if you may. If you may not, no move wins.",
            goal = Span::strong("Take the smallest part")
        ),
        text!(
            "Each part is more than twice the next, so the reply cannot take a whole part. \
             Whatever it takes, the new smallest part is within your reach."
        ),
    ];
    twist.into_iter().chain(steps).collect()
}

fn first_values(rules: &Rules) -> String {
    let sizes: Vec<u32> = (0..16).collect();
    match NimMatch::new(rules.clone(), &sizes).map(|game| Hint::of(&game).reason) {
        Ok(Reason::Values { values, .. }) => {
            values.iter().map(grouped).collect::<Vec<_>>().join(", ")
        }
        _ => String::new(),
    }
}

/// The present position in binary, and all its winning moves.
pub fn working(game: &NimMatch) -> Vec<Block> {
    let hint = Hint::of(game);
    let mut blocks = vec![Block::Paragraph(ways_to_win(&hint))];
    if let Reason::Values { values, nim_sum, twist } = hint.reason {
        let twist = match twist {
            None => "A winning move makes it 0.",
            Some(_) => {
                "The last move loses, so a move that leaves no row above 1 must make it 1, and any other must make it 0."
            }
        };
        let meaning = "The groups are binary digits. A column with an odd number of ones has a group \
             with no partner, and those columns make the nim-sum, or XOR.";
        blocks.push(Block::Table(binary(&values, nim_sum, game.rules().take != Take::Any)));
        blocks.push(Block::Note(Text::sentences([meaning.into(), twist.into()])));
    }
    blocks
}

fn ways_to_win(hint: &Hint) -> Text {
    const MOST_LISTED: usize = 100;
    let listed: Vec<String> =
        hint.winning_moves.iter().take(MOST_LISTED).map(|&step| taking(step)).collect();
    match (hint.winning_moves.len(), listed.join(", or ")) {
        (0, _) => text!("No move wins."),
        (..=MOST_LISTED, list) => text!("To win, take {list}."),
        (count, list) => text!("{count} moves win. Take {list}, and so on."),
    }
}

pub fn winning_moves(game: &NimMatch) -> Table {
    let row = |step: &Move| vec![grouped(step.heap + 1).into(), grouped(step.amount).into()];
    let rows = Hint::of(game).winning_moves.iter().map(row).collect();
    Table::new("The winning moves", &["Heap", "Take"], rows).named("moves")
}

fn binary(values: &[u32], nim_sum: u32, has_values: bool) -> Table {
    let in_use = values.iter().fold(1, |bits, value| bits | value);
    let digits = in_use.ilog2() as usize + 1;
    let row = |name: String, number: u32| -> Vec<Text> {
        vec![
            name.into(),
            grouped(number).into(),
            Span::Pattern(format!("{number:0digits$b}")).into(),
        ]
    };
    let heaps =
        (1..).zip(values).map(|(heap, &value): (u32, _)| row(format!("Heap {heap}"), value));
    let rows = heaps.chain([row("Nim-sum".to_owned(), nim_sum)]).collect();
    let columns = ["Heap", if has_values { "Value" } else { "Size" }, "Binary"];
    Table::new("The heaps in binary", &columns, rows).named("binary").without_download()
}

pub fn post(game: &NimMatch) -> Post {
    let sizes: Vec<String> = game.position().heaps().iter().map(u32::to_string).collect();
    let (heaps, rules) =
        (if sizes.len() == 1 { "a heap" } else { "heaps" }, describe_rules(game.rules()));
    let most = game.allowed(0).largest().filter(|_| game.rules().take == Take::Double);
    let limit = most.map(|most| format!(" The next move may take at most {most}."));
    let question = text!(
        "Two play Nim with {heaps} of {sizes}. {rules}{limit} Can the player to move force a win?",
        sizes = listed(&sizes),
        limit
    );
    let hint = Hint::of(game);
    let answer = if hint.winning_moves.is_empty() { "No" } else { "Yes" };
    let post = Post::new(
        &question,
        &Summary::saying(answer.into(), ways_to_win(&hint)),
        &brief_working(game.rules(), &hint),
    );
    Post { has_moves: true, ..post }
}

fn brief_working(rules: &Rules, hint: &Hint) -> Vec<Block> {
    let Reason::Values { values, nim_sum, .. } = &hint.reason else {
        return lesson(rules).into_iter().take(1).collect();
    };
    let has_values = rules.take != Take::Any;
    let method = text!(
        "Write each {row} in binary, and add the columns with no carrying. The player to move \
         loses just when this nim-sum is 0{twist}.",
        row = if has_values { "value" } else { "heap" },
        twist = (rules.last == Last::Loses)
            .then_some(", except that with no row above 1 it is a nim-sum of 1 that loses")
    );
    let grundy = group_steps(rules).into_iter().take(has_values.into());
    vec![
        Block::Paragraph(Text::sentences(grundy.chain([method]))),
        Block::Table(binary(values, *nim_sum, has_values)),
    ]
}

pub struct Lesson {
    pub title: &'static str,
    /// What to do, above the board.
    pub task: &'static str,
    /// Why it works, once the level is cleared.
    pub moral: &'static str,
}

impl Lesson {
    pub fn of(level: Level) -> Self {
        let (title, task, moral) = match level {
            Level::OneHeap => (
                "One heap",
                "Take as many counters as you like. Whoever takes the last one wins.",
                "A single heap is a win for the player to move, so never leave one.",
            ),
            Level::EqualHeaps => (
                "Two equal heaps",
                "A move takes from one heap only. The computer starts: copy its move on the other heap.",
                "Two equal heaps lose for the player to move. Every move can be copied, down to the last counter.",
            ),
            Level::MakeEqual => (
                "Make them equal",
                "Now you start. Hand the computer two equal heaps, and then copy it.",
                "That is how all of Nim is won: hand over a lost position, and do it again on every move.",
            ),
            Level::OneTwoThree => (
                "One, two, three",
                "Leave heaps of 1, 2 and 3. Whatever the computer does, you can then leave two equal heaps.",
                "Heaps of 1, 2 and 3 lose for the player to move. The next level shows what they share with equal heaps.",
            ),
            Level::Groups => (
                "Fours, twos and ones",
                "Each heap is split into groups, largest first, so 7 is 4 + 2 + 1. Equal groups pair off, so three of a size leave one alone. Take the lone group.",
                "Split largest first, and pair the groups: three of a size leave one alone. When every group has a partner, any move leaves one alone. So you can pair them again, until none is left.",
            ),
            Level::SeveralGroups => (
                "More than one alone",
                "Find the largest group with no partner, and cut its heap. What is left of that heap is split afresh, and every group must then have a partner.",
                "A heap that is cut is split afresh, so the largest lone group can always be broken up into just the partners that are missing.",
            ),
            Level::AnyPosition => (
                "Any position",
                "No picture now. Split each heap into eights, fours, twos and ones, largest first, and leave every group a partner.",
                "That is the whole secret, for any heaps. If the groups all pair off at the start, let the other player begin.",
            ),
            Level::LastLoses => (
                "Last counter loses",
                "Pair the groups as before, until just one heap is above 1. Then leave an odd number of single counters.",
                "Only the ending changes when the last counter loses: leave an odd number of single counters.",
            ),
            Level::Limit => (
                "A limit on the take",
                "Take 1, 2 or 3, and the last counter wins again. Leave a multiple of 4.",
                "Whatever is taken, your reply can make it up to 4. So a multiple of 4 loses for the player to move.",
            ),
            Level::LimitedHeaps => (
                "A limit, and two heaps",
                "Take 1, 2 or 3. A heap’s value is what it has beyond a multiple of 4. Make the two values equal.",
                "Under a limit, a heap plays like a heap the size of its value. With more heaps, pair the groups of the values.",
            ),
        };
        Self { title, task, moral }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_working_lists_every_winning_move_above_the_digits() {
        let blocks = working(&NimMatch::new(Rules::default(), &[5u32, 6, 7]).unwrap());
        let [Block::Paragraph(moves), Block::Table(table), _] = &blocks[..] else { panic!() };
        assert_eq!(
            moves.to_string(),
            "To win, take 4 from heap 1, or 4 from heap 2, or 4 from heap 3."
        );
        let digits: Vec<_> = table.rows.iter().map(|row| row[2].to_string()).collect();
        assert_eq!(digits, ["101", "110", "111", "100"]);
    }
}

//! What each level of the ladder says.

use crate::games::nim::Level;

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

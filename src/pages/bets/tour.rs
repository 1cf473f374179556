//! One visitor's way through the six bets, and their score. The home page reads it too, so it knows
//! nothing of any game.

use serde::{Deserialize, Serialize};

use crate::present::chips::CHIP;
use crate::session::{Lifetime, Stored};

pub struct Booth {
    pub title: &'static str,
    /// The house's offer.
    pub patter: &'static str,
    /// The same game on its own page.
    pub full_page: &'static str,
}

pub const BOOTHS: [Booth; 6] = [
    Booth {
        title: "Penney’s game",
        patter: "I flip one coin again and again. You pick three flips in a row, then I pick \
                 mine. Whose come up first?",
        full_page: "#/race?players=HHH,THH",
    },
    Booth {
        title: "A coin each",
        patter: "No sharing this time: we each flip our own coin until one of us gets our pair, \
                 and a tie starts over. Take two heads or two tails. I’ll make do with one of each.",
        full_page: "#/race?players=HT,HH&coins=own",
    },
    Booth {
        title: "Pick any die",
        patter: "Here are the faces of four odd dice. Take the best, and I’ll have one of the \
                 rest. The higher roll wins.",
        full_page: "#/duel?players=d{0,0,4,4,4,4},d{3,3,3,3,3,3},d{2,2,2,2,6,6},d{1,1,1,5,5,5}",
    },
    Booth {
        title: "Nim",
        patter: "No luck at all. We take turns to remove any number of counters from one heap, \
                 and whoever takes the last wins ten chips. You choose who starts, and I’ll lay \
                 out the heaps.",
        full_page: "#/nim?mode=learn",
    },
    Booth {
        title: "Dice Nim for a nickel",
        patter: "Three dice set the heaps, and an expert plays for each of us. Whoever goes \
                 second stakes a nickel: one chip. Say what the first should stake, and I’ll pick \
                 a side.",
        full_page: "#/dice-nim?heaps=3xd6",
    },
    Booth {
        title: "Pig",
        patter: "Roll as often as you dare, and each roll adds to your pot. Hold to bank it, but \
                 a 1 loses the pot and your turn. The first to the goal wins ten chips. You name \
                 the goal, and I’ll say who starts.",
        full_page: "#/rules?example=pig",
    },
];

const FIRST_CHIPS: i32 = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tour {
    pub records: [Record; BOOTHS.len()],
    /// The highest judgement of any earlier tour that was finished.
    pub best: Option<usize>,
}

impl Stored for Tour {
    const KEY: &'static str = "penney-arcade.bets.v1";
    const LIFETIME: Lifetime = Lifetime::Device;
}

/// All that has happened in one bet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The visitor opens the first. A customer opens each of the others, and the visitor replies.
    pub rounds: Vec<Round>,
    pub winnings: i32,
    /// For each choice that the visitor has made as the house, whether it was sound.
    pub calls: Vec<bool>,
    pub is_done: bool,
}

/// Two choices, and the games played on them. A choice is its place in the bet's own lists, so the
/// order of those is part of the stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub opening: usize,
    pub reply: Option<usize>,
    /// Those of the game on the table.
    pub moves: Vec<u8>,
    /// For each game that is over, whether the visitor won.
    pub results: Vec<bool>,
}

impl Record {
    pub fn open(&mut self, opening: usize) {
        self.rounds.push(Round { opening, ..Round::default() });
    }

    /// The percentage of calls that were sound, once the bet is done.
    pub fn judgement(&self) -> Option<usize> {
        let best = self.calls.iter().filter(|&&is_best| is_best).count();
        (100 * best).checked_div(self.calls.len()).filter(|_| self.is_done)
    }

    fn mark(&self) -> char {
        match self.judgement() {
            None => '⬜',
            Some(90..) => '🟩',
            Some(50..) => '🟨',
            Some(_) => '🟥',
        }
    }
}

impl Tour {
    pub fn is_begun(&self) -> bool {
        self.records.iter().any(|record| !record.rounds.is_empty())
    }

    /// Where to carry on: the latest bet under way, or else the first that is not done.
    pub fn next_bet(&self) -> Option<usize> {
        let is_under_way = |record: &Record| !record.rounds.is_empty() && !record.is_done;
        let under_way = self.records.iter().rposition(is_under_way);
        under_way.or_else(|| self.records.iter().position(|record| !record.is_done))
    }

    pub fn chips(&self) -> i32 {
        let winnings = self.records.iter().map(|record| record.winnings);
        winnings.fold(FIRST_CHIPS, i32::saturating_add)
    }

    /// Out of 100. The bets count alike, and one that is not done counts for nothing.
    pub fn judgement(&self) -> usize {
        self.records.iter().filter_map(Record::judgement).sum::<usize>() / BOOTHS.len()
    }

    pub fn rank(&self) -> &'static str {
        match self.judgement() {
            _ if self.next_bet().is_some() => "Some bets are still to play",
            95.. => "You could run this arcade",
            75.. => "The house would hire you",
            50.. => "Nobody’s fool",
            _ => "The house’s favourite customer",
        }
    }

    pub fn marks(&self) -> String {
        self.records.iter().map(Record::mark).collect()
    }

    /// A line for a friend, which names no choice.
    pub fn boast(&self) -> String {
        format!("Six bets with the house: judgement {}/100 {}", self.judgement(), self.marks())
    }

    pub fn start_again(&mut self) {
        let finished = self.next_bet().is_none().then(|| self.judgement());
        *self = Self { best: self.best.max(finished), ..Self::default() };
    }
}

/// `97 chips`, `−1 chip`.
pub fn count_chips(chips: i32) -> String {
    let sign = if chips < 0 { "−" } else { "" };
    format!("{sign}{}", CHIP.counted(chips.unsigned_abs().into()))
}

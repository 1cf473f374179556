//! The players' names, the rules, and what happened, in plain words.

use crate::games::nim::{Ending, Game, Last, Move, Rules, Side, Take};
use crate::link::values::either;
use crate::pages::nim::link::{Mode, NimSettings, write_take};
use crate::present::document::{Answer, Text, text};
use crate::present::number::grouped;
use crate::present::words::{capitalised, counted};

/// One of the two players, as the page addresses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    You,
    Computer,
    Person(Side),
}

impl Player {
    pub fn on(side: Side, settings: &NimSettings) -> Self {
        match settings.computer() {
            _ if settings.mode == Mode::Practice => Self::You,
            Some(computer) if computer == side => Self::Computer,
            Some(_) => Self::You,
            None => Self::Person(side),
        }
    }

    /// As in the middle of a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::You => "you",
            Self::Computer => "the computer",
            Self::Person(Side::First) => "Player 1",
            Self::Person(Side::Second) => "Player 2",
        }
    }

    pub fn subject(self) -> String {
        capitalised(self.name())
    }

    /// `win` for you, and `wins` for anyone else.
    pub fn verb(self, verb: &str) -> String {
        if self == Self::You { verb.to_owned() } else { format!("{verb}s") }
    }
}

/// `2 from heap 1`.
pub fn taking(step: Move) -> String {
    format!("{} from heap {}", grouped(step.amount), step.heap + 1)
}

pub fn describe_rules(rules: &Rules) -> String {
    let amounts = match &rules.take {
        Take::Any => "any number of counters".to_owned(),
        Take::UpTo(1) => "one counter".to_owned(),
        Take::UpTo(most) => format!("1 to {} counters", grouped(most)),
        Take::Only(_) => {
            let amounts = write_take(&rules.take).replace('-', " to ");
            format!("{} counters", either(&amounts.split(',').collect::<Vec<_>>()))
        }
    };
    let end = if rules.take.allows(1) { "takes the last counter" } else { "makes the last move" };
    let fate = if rules.last == Last::Wins { "wins" } else { "loses" };
    format!("Take {amounts} from one heap. Whoever {end} {fate}.")
}

/// Why the game went to its winner.
pub fn describe_ending(ending: Ending, settings: &NimSettings) -> String {
    let fate = if settings.rules.last == Last::Wins { "wins" } else { "loses" };
    let Some(mover) = ending.last_mover.map(|side| Player::on(side, settings).subject()) else {
        let stuck = Player::on(Side::First, settings).subject();
        let fate = if ending.winner == Side::First { "wins" } else { "loses" };
        return format!("{stuck} had no move to make, and here a player with no move {fate}.");
    };
    match ending.stranded {
        0 => format!("{mover} took the last counter, and the last counter {fate}."),
        left => format!(
            "{mover} made the last move, which {fate}. No move can take the {} left.",
            counted(left, "counter")
        ),
    }
}

/// The heaps as they stand, under their `data-answer` name.
pub fn standing(game: &Game) -> Text {
    const MOST_LISTED: usize = 12;
    let position = game.position();
    let sizes: Vec<String> = position.heaps().iter().map(u32::to_string).collect();
    let shown = match sizes.len() {
        ..=MOST_LISTED => sizes.join(", "),
        heaps => format!("{} in {heaps} heaps", counted(position.counters(), "counter")),
    };
    text!["On the table: ", Answer::words(sizes.join(","), shown).named("heaps").harmless()]
}

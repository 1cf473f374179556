//! The players' names, the rules, and what happened, in plain words.

use crate::chance::Dice;
use crate::games::nim::{Ending, Move, NimMatch, Position, Rules, Series, Side, Skill, Take};
use crate::link::values::{Choice, either};
use crate::pages::nim::link::{Mode, NimSettings, Opponent, write_heaps, write_take};
use crate::present::document::{Answer, Text, text};
use crate::present::number::grouped;
use crate::present::words::{Noun, capitalised, describe_dice};

pub const COUNTER: Noun = Noun::new("counter", "counters");

/// One of the two players, as the page addresses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Participant {
    You,
    Computer,
    Person(Side),
}

impl Participant {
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

    /// The words that agree with this player: the first for you, and the second for anyone else.
    pub fn agreeing<T>(self, you: T, anyone_else: T) -> T {
        if self == Self::You { you } else { anyone_else }
    }
}

/// `2 from heap 1`.
pub fn taking(step: Move) -> String {
    format!("{} from heap {}", grouped(step.amount), step.heap + 1)
}

pub fn name_skill(skill: Skill) -> &'static str {
    Opponent::from(skill).word()
}

pub fn describe_rules(rules: &Rules) -> String {
    let from_one_heap = |amounts: &str| format!("Take {amounts} from one heap.");
    let how_many = match &rules.take {
        Take::Any => from_one_heap("any number"),
        Take::UpTo(1) => from_one_heap("one counter"),
        Take::UpTo(most) => from_one_heap(&format!("1 to {} counters", grouped(most))),
        Take::Only(_) => {
            let amounts = write_take(&rules.take).replace('-', " to ");
            from_one_heap(&format!("{} counters", either(&amounts.split(',').collect::<Vec<_>>())))
        }
        Take::Series(Series::Squares) => from_one_heap("a square number (1, 4, 9, …)"),
        Take::Series(Series::Primes) => from_one_heap("a prime number (2, 3, 5, …)"),
        Take::Series(Series::Powers) => from_one_heap("a power of two (1, 2, 4, …)"),
        Take::Half => "Take up to half of one heap.".to_owned(),
        Take::Double => {
            "First take any amount but all, and then at most twice the last move’s.".to_owned()
        }
    };
    let can_empty = rules.take == Take::Double || rules.take.opening(1).count() > 0;
    let last = if can_empty { "takes the last counter" } else { "makes the last move" };
    format!("{how_many} Whoever {last} {}.", rules.last.word())
}

pub fn describe_limits(take: &Take) -> String {
    let heaps = Noun::new("heap", "heaps").spelled(take.most_heaps() as u64);
    format!("This rule takes at most {heaps}, of up to {} counters.", grouped(take.largest_heap()))
}

/// Why the game went to its winner.
pub fn describe_ending(ending: Ending, settings: &NimSettings) -> String {
    let fate = settings.rules.last.word();
    let Some(mover) = ending.last_mover.map(|side| Participant::on(side, settings).subject())
    else {
        let stuck = Participant::on(Side::First, settings).subject();
        let fate = if ending.winner == Side::First { "wins" } else { "loses" };
        return format!("{stuck} had no move to make, and here a player with no move {fate}.");
    };
    match ending.stranded {
        0 => format!("{mover} took the last counter, and the last counter {fate}."),
        left => format!(
            "{mover} made the last move, which {fate}. No move can take the {} left.",
            COUNTER.counted(left)
        ),
    }
}

/// `3, 4, 5`, or a summary of many heaps.
pub fn name_heaps(position: &Position) -> String {
    const MOST_LISTED: usize = 12;
    match position.heaps() {
        heaps if heaps.len() <= MOST_LISTED => write_heaps(heaps).replace(',', ", "),
        heaps => format!("{} in {} heaps", COUNTER.counted(position.counters()), heaps.len()),
    }
}

/// The heaps as they stand, under their `data-answer` name.
pub fn standing(game: &NimMatch) -> Text {
    let heaps = Answer::phrase(write_heaps(game.position().heaps()), name_heaps(game.position()));
    text!("On the table: {heaps}.", heaps = heaps.named("heaps").harmless())
}

/// How the dice for some heaps were read: `three heaps, each the sum of two six-sided dice`.
pub fn describe_heap_dice(heaps: &[Dice]) -> String {
    const MOST_DESCRIBED: usize = 4;
    let count = |heaps: &[Dice]| Noun::new("heap", "heaps").spelled(heaps.len() as u64);
    let describe_run = |run: &[Dice]| match (run.len(), run[0].count()) {
        (_, 0) => format!("{} of {}", count(run), describe_dice(&run[0])),
        (1, _) => format!("one heap, {}", describe_dice(&run[0])),
        _ => format!("{}, each {}", count(run), describe_dice(&run[0])),
    };
    let runs: Vec<String> = heaps.chunk_by(Dice::eq).map(describe_run).collect();
    if runs.len() > MOST_DESCRIBED {
        let dice: usize = heaps.iter().map(Dice::count).sum();
        return format!(
            "{}, with {} in all",
            count(heaps),
            Noun::new("die", "dice").spelled(dice as u64)
        );
    }
    runs.join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pages::nim::link::read_bet;

    #[test]
    fn says_how_many_heaps_the_dice_make() {
        for (typed, said) in [
            ("3x2d6", "three heaps, each the sum of two six-sided dice"),
            ("3d6,4", "one heap, the sum of three six-sided dice; one heap of 4"),
            ("d2,d3,d4,d5,2d6", "five heaps, with six dice in all"),
        ] {
            assert_eq!(
                describe_heap_dice(read_bet(typed, Rules::default()).unwrap().heaps()),
                said
            );
        }
    }
}

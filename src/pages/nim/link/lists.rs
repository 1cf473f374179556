//! The lists in a Nim link: heaps, faces and moves.

use super::heaps::{as_heap_list, heap_items, split_copies};
use super::write_take;
use crate::chance::{Dice, Landed};
use crate::games::dice_nim::{Bet, Roll, RollError};
use crate::games::nim::{Game, Move, MoveError, Position, Take};
use crate::link::values::{Stake, grouped, items, read_count, read_each, read_whole};
use crate::link::{Diagnostic, Parsed, diagnose, quoted, refuse};

/// The dice that set the heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    pub bet: Bet,
    pub roll: Option<Roll>,
    /// What the second player puts up.
    pub stake: Option<Stake>,
}

pub(super) fn read_heaps(text: &str, take: &Take) -> Parsed<Vec<u64>> {
    let read_heap = |item: &str| {
        let size = read_count(item, 0..=Position::LARGEST_HEAP.into())?;
        if size > take.largest_heap().into() {
            let (size, limit) = (grouped(size), grouped(take.largest_heap()));
            let rule = match take {
                Take::Only(_) => "for a take rule with gaps".to_owned(),
                named => format!("when taking {}", write_take(named)),
            };
            refuse!(
                "{size} is past the limit of {limit} {rule}. Use a smaller heap, or a rule such as 1-3."
            );
        }
        Ok(size)
    };
    // One heap too many is enough to be refused.
    let most = Position::MOST_HEAPS + 1;
    let read_item = |item: &str| -> Parsed<Vec<u64>> {
        if let Some((low, high)) = item.split_once(" to ") {
            let (first, last) = (read_heap(low)?, read_heap(high)?);
            if first > last {
                return Ok((last..=first).rev().take(most).collect());
            }
            return Ok((first..=last).take(most).collect());
        }
        let (copies, size) = split_copies(item)?;
        Ok(vec![read_heap(size)?; copies.min(most)])
    };
    let heaps = read_each(&heap_items(&as_heap_list(text)?)?, read_item)?.concat();
    if *take == Take::Double && heaps.len() > 1 {
        let all = heaps.iter().sum::<u64>().to_string();
        let several = diagnose!("Fibonacci Nim (take=double) has a limit of one heap.");
        return Err(several.offer(&format!("One heap of {all}"), &all));
    }
    Ok(heaps)
}

pub fn write_heaps(heaps: &[u32]) -> String {
    heaps.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

/// Numbers parted by dashes, as in `3-4`.
fn dashed(item: &str) -> Option<Vec<u32>> {
    item.split('-').map(unsigned).collect()
}

fn unsigned(digits: &str) -> Option<u32> {
    digits.trim().parse().ok().filter(|_| !digits.contains('+'))
}

/// Numbers with dashes between, where a second dash makes a face negative: `3--1`.
fn read_faces(item: &str) -> Option<Vec<i64>> {
    let mut pieces = item.split('-').map(str::trim);
    let mut faces = Vec::new();
    while let Some(piece) = pieces.next() {
        let (sign, digits) = if piece.is_empty() { (-1, pieces.next()?) } else { (1, piece) };
        faces.push(sign * i64::from(unsigned(digits)?));
    }
    Some(faces)
}

/// The faces for each heap that has dice: `3-4,1-1,6-2`.
pub(super) fn read_roll(text: &str, bet: &Bet) -> Parsed<Roll> {
    let mut faces = Vec::new();
    for item in items(text).into_iter().map(str::trim) {
        match read_faces(item) {
            Some(shown) => faces.push(shown),
            None if item.is_empty() => faces.push(Vec::new()),
            None => refuse!("{} is not a list of faces. Write one such as 3-4.", quoted(item)),
        }
    }
    // Heaps of a fixed size have no faces, and at the end they need no commas either.
    while bet.heaps().get(faces.len()).is_some_and(|dice| dice.count() == 0) {
        faces.push(Vec::new());
    }
    Roll::from_faces(bet, &faces).map_err(|error| {
        let cause = match error {
            RollError::HeapCount { expected, given } => {
                format!("The number of heaps is {given} here, but {expected} in the dice")
            }
            RollError::DiceCount { heap, expected, given } => {
                format!("The number of faces for heap {} is {given}, not {expected}", heap + 1)
            }
            RollError::NoSuchFace { heap, face } => {
                format!("In heap {}, the die cannot show {face}", heap + 1)
            }
        };
        diagnose!("{cause}. Give one face for each die, or leave the faces out.")
    })
}

pub(super) fn write_roll(roll: &Roll) -> String {
    let faces = |dice: &[Landed]| dice.iter().map(|die| die.face.to_string()).collect::<Vec<_>>();
    let heaps: Vec<String> = roll.throws().iter().map(|it| faces(&it.dice).join("-")).collect();
    heaps.join(",").trim_end_matches(',').to_owned()
}

pub(super) const MOST_ROLLS: u32 = 1_000_000;

pub(super) fn read_purse(text: &str) -> Parsed<[u32; 3]> {
    let counts =
        read_each(&items(text), |count| Ok(read_whole(count, 0..=MOST_ROLLS.into())? as u32))?;
    counts
        .try_into()
        .map_err(|_| diagnose!("Give the rolls won, lost and left unfinished, as in 2,1,0."))
}

pub(super) fn check_heaps_fit(heaps: &[u32], throw: &Throw) -> Parsed<()> {
    if let Some(roll) = throw.roll.as_ref().filter(|roll| roll.heaps() != heaps) {
        let rolled = quoted(&write_heaps(roll.heaps()));
        refuse!("The faces rolled make heaps of {rolled}. Use those, or leave the heaps out.");
    }
    let dice = throw.bet.heaps();
    let may_total = |dice: &Dice, size| {
        (dice.lowest()..=dice.highest()).contains(&size) && dice.may_total(size)
    };
    let mut pairs = dice.iter().zip(heaps);
    if dice.len() != heaps.len() || !pairs.all(|(dice, &size)| may_total(dice, size.into())) {
        refuse!("The dice cannot roll these heaps. Leave the heaps out to roll new ones.");
    }
    Ok(())
}

pub(super) fn play_moves(text: &str, game: &mut Game) -> Parsed<()> {
    let words = items(text).into_iter().flat_map(|item| match item.matches('-').count() {
        0 | 1 => vec![item.trim()],
        _ => item.split_whitespace().collect(),
    });
    for (number, word) in (1u32..).zip(words) {
        let Some(&[heap @ 1..=u32::MAX, amount]) = dashed(word).as_deref() else {
            return Err(cut_short(
                diagnose!(
                    "Move {number}, {}, is not a heap and an amount. Write 1-2 to take 2 from heap 1.",
                    quoted(word)
                ),
                game,
            ));
        };
        let Err(error) = game.play(Move { heap: heap as usize - 1, amount }) else { continue };
        let amount = grouped(amount);
        let cause = match error {
            MoveError::GameOver => "comes after the end of the game".to_owned(),
            MoveError::NoSuchHeap { heaps } => {
                format!("takes from heap {heap}, but the last is heap {heaps}")
            }
            MoveError::TakesNothing => "takes nothing".to_owned(),
            MoveError::MoreThanHeap { holds } => {
                format!("takes {amount}, more than heap {heap} holds ({})", grouped(holds))
            }
            MoveError::AmountNotAllowed => {
                let allowed = match (&game.rules().take, game.allowed(heap as usize - 1).largest())
                {
                    (Take::Half | Take::Double, most) => {
                        format!("at most {}", grouped(most.unwrap_or(0)))
                    }
                    (take, _) => write_take(take),
                };
                format!("takes {amount}, but the rules allow {allowed}")
            }
        };
        return Err(cut_short(diagnose!("Move {number} {cause}."), game));
    }
    Ok(())
}

fn cut_short(diagnostic: Diagnostic, game: &Game) -> Diagnostic {
    diagnostic.offer("Play on from the move before", &write_moves(game.moves()))
}

/// Each as heap-amount, with heaps counted from 1.
pub fn write_moves(moves: &[Move]) -> String {
    let write_move = |step: &Move| format!("{}-{}", step.heap + 1, step.amount);
    moves.iter().map(write_move).collect::<Vec<_>>().join(",")
}

//! The lists in a Nim link: heaps or the dice for them, the faces rolled, and moves.

use super::rules::write_take;
use crate::chance::{Dice, Landed};
use crate::games::dice_nim::{Bet, BetError, Roll, RollError};
use crate::games::nim::{HeapsError, Move, MoveError, NimMatch, Position, Rules, Take};
use crate::link::values::{
    Stake, as_list, check_dice, check_not_thousands, check_one_or_several, comma_list, dice_items,
    grouped, in_dice_notation, is_digits, items, names_a_die, number_pair, offer_range,
    read_bounded_dice, read_count, read_dice, read_each, read_whole, reworded, side_by_side,
    with_extremes,
};
use crate::link::{Diagnostic, Parsed, diagnose, quoted, refuse};

/// A list of heaps, however it is written, in digits and dice with commas between.
fn as_heap_list(text: &str) -> Parsed<String> {
    check_one_or_several(text, "heaps")?;
    let mut plain = reworded(&with_extremes(text), &[("/roll", ""), ("/r", "")]);
    // A stroke parts `3/4/5`, but halves `8d6/2`.
    if names_a_die(&plain) {
        plain = plain.replace('/', "÷");
    }
    // As a dash, it would part two heaps.
    if plain.contains("minus") && !names_a_die(&in_dice_notation(&plain)) {
        refuse!("{} is a sum. Give the size of each heap.", quoted(text));
    }
    let list = as_list(&plain);
    let list =
        in_dice_notation(list.trim_start_matches("heaps of ").trim_start_matches("piles of "));
    if plain.split(' ').any(|word| word == "or") {
        let choice = diagnose!("A game has all of its heaps, so there is no “or” between them.");
        return Err(choice.offer(&format!("All of them: {list}"), &list));
    }
    Ok(list)
}

/// The items of `3,4,5`, `3 4 5`, `3-4-5` or `d6 2d6`, none of them blank.
fn heap_items(text: &str) -> Parsed<Vec<&str>> {
    let mut heaps = Vec::new();
    let listed: Vec<&str> = dice_items(text).into_iter().map(str::trim).collect();
    let rolls = read_each(&listed, |item| side_by_side(item, "heaps"))?;
    for (&item, rolls) in listed.iter().zip(rolls) {
        let words: Vec<&str> = item.split_whitespace().collect();
        let terms: Vec<&str> = item.split('-').map(str::trim).collect();
        if item.is_empty() {
            let given: Vec<&str> = listed.iter().copied().filter(|item| !item.is_empty()).collect();
            let missing =
                diagnose!("A heap is missing. Part the heaps with single commas, as in 3,4,5.");
            return Err(missing.suggest(&given.join(",")));
        } else if let Some(negative) = words
            .iter()
            .find(|word| word.strip_prefix('-').is_some_and(is_digits))
            .filter(|_| is_digits(words[0]))
        {
            refuse!("{} is negative, and a heap cannot be.", quoted(negative));
        } else if terms.len() > 1 && terms.iter().all(|term| is_digits(term)) {
            heaps.extend(terms);
        } else if words.iter().all(|word| is_digits(word)) {
            heaps.extend(words);
        } else {
            heaps.extend(rolls);
        }
    }
    check_not_thousands(&heaps)?;
    Ok(heaps)
}

/// Dice for each heap: `d6,2d6,d20`, or `3x2d6` for three heaps alike.
pub fn read_bet(text: &str, rules: Rules) -> Parsed<Bet> {
    let text = &as_heap_list(text)?;
    read_each(&dice_items(text), |item| check_one_reading(item.trim()))?;
    let mut heaps: Vec<Dice> = Vec::new();
    for (copies, dice) in read_each(&heap_items(text)?, read_like_heaps)? {
        let asked = heaps.len().saturating_add(copies);
        if asked > Position::MOST_HEAPS {
            return Err(HeapsError::TooMany { limit: Position::MOST_HEAPS, asked }.into());
        }
        heaps.resize(asked, dice);
    }
    check_dice(&heaps)?;
    Bet::new(heaps, rules).map_err(|error| match error {
        BetError::Heaps(error) => error.into(),
        BetError::TooManyDice { .. } | BetError::NoValues => Diagnostic::new(error.to_string()),
        BetError::Negative { heap, lowest } => Diagnostic::new(format!(
            "Heap {} can come out as {lowest}, and a heap cannot be negative. Add {} or more to it.",
            heap + 1,
            -lowest
        )),
    })
}

fn read_like_heaps(item: &str) -> Parsed<(usize, Dice)> {
    let (copies, dice) = split_copies(item)?;
    let each = |dice: &str| if copies > 1 { format!("{copies}x{dice}") } else { dice.to_owned() };
    Ok((copies, read_bounded_dice(dice).map_err(|diagnostic| diagnostic.within(each))?))
}

fn check_one_reading(item: &str) -> Parsed<()> {
    let shown = quoted(item);
    if let Some((left, right)) = item.split_once('-').map(|(a, b)| (a.trim(), b.trim()))
        && is_digits(left)
        && is_digits(right)
    {
        let unclear = diagnose!("{shown} reads two ways: two heaps, or a difference.");
        let unclear =
            unclear.offer(&format!("Two heaps: {left} and {right}"), &format!("{left},{right}"));
        if let (Ok(low), Ok(high)) = (left.parse(), right.parse())
            && low < high
        {
            let range = diagnose!("{shown} reads two ways: two heaps, or the range of one.");
            return Err(offer_range(Diagnostic { fixes: unclear.fixes, ..range }, low, high));
        }
        return Err(match read_dice(item) {
            Ok(difference) => {
                unclear.offer(&format!("One heap of {difference}"), &difference.to_string())
            }
            Err(_) => unclear,
        });
    }
    if item.contains("coin") {
        refuse!(
            "{shown} reads two ways. For a heap of three counters write 3, and for the heads on three coins 3d{{0,1}}."
        );
    }
    if let Some((dice, copies)) = item.rsplit_once(" x").map(|(dice, copies)| (dice, copies.trim()))
        && names_a_die(dice)
        && is_digits(copies)
    {
        let (product, each) = (format!("{dice}*{copies}"), format!("{copies}x{dice}"));
        return Err(diagnose!("{shown} reads two ways: one heap, multiplied, or several alike.")
            .offer(&format!("One heap: {product}"), &product)
            .offer(&format!("{copies} heaps: {each}"), &each));
    }
    if let Some((count, sides)) = item.split_once(['d', 'D'])
        && let Some(count) =
            count.strip_suffix(' ').map(str::trim).filter(|count| is_digits(count) && *count != "1")
    {
        let (sum, each) = (format!("{count}d{sides}"), format!("{count}xd{sides}"));
        let unclear = diagnose!(
            "{shown} reads two ways. Write {sum} for one heap, or {each} for a heap from each die."
        );
        return Err(unclear
            .offer(&format!("One heap: {sum}"), &sum)
            .offer(&format!("A heap from each die: {each}"), &each));
    }
    Ok(())
}

fn split_copies(item: &str) -> Parsed<(usize, &str)> {
    let parts = item.split_once(['x', 'X']).map(|(copies, dice)| (copies.trim(), dice.trim()));
    let Some((copies, dice)) = parts.filter(|(copies, _)| is_digits(copies)) else {
        return Ok((1, item));
    };
    match copies.parse::<u32>() {
        Ok(0) => refuse!("{} makes no heaps. Ask for at least one.", quoted(item)),
        Ok(_) if dice.is_empty() => refuse!("{} needs dice after the x, as in 3xd6.", quoted(item)),
        Ok(copies) => Ok((copies as usize, dice)),
        Err(_) => {
            refuse!("{} is past the limit of {} heaps.", quoted(copies), Position::MOST_HEAPS)
        }
    }
}

/// One heap is hardly a game, so `4d6` may have been meant as four heaps.
pub fn warning_about_bet(bet: &Bet) -> Option<Diagnostic> {
    let [dice] = bet.heaps() else { return None };
    let pool = dice.lone_pool().filter(|pool| pool.count > 1 && !pool.selects())?;
    let each = format!("{}x{}", pool.count, pool.with_count(1));
    let warning = diagnose!("{pool} was read as one heap, the sum of {} dice.", pool.count);
    Some(warning.offer(&format!("A heap from each die: {each}"), &each))
}

pub fn write_bet(bet: &Bet) -> String {
    let write_run = |run: &[Dice]| match run {
        [dice, _, ..] if dice.count() > 0 => format!("{}x{dice}", run.len()),
        _ => comma_list(run),
    };
    comma_list(bet.heaps().chunk_by(Dice::eq).map(write_run))
}

impl From<HeapsError> for Diagnostic {
    fn from(error: HeapsError) -> Self {
        Self::new(match error {
            HeapsError::Empty => "There are no heaps. Give at least one.".to_owned(),
            HeapsError::TooMany { limit, asked } => {
                format!("That is {} heaps, and the limit is {limit}.", grouped(asked))
            }
            HeapsError::TooLarge { heap, limit, asked } => {
                let (asked, limit) = (grouped(asked), grouped(limit));
                format!("Heap {} has {asked} counters, and the limit is {limit}.", heap + 1)
            }
        })
    }
}

/// The dice that set the heaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapDice {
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
    comma_list(heaps)
}

/// Numbers with dashes between, where a second dash makes a face negative: `3--1`.
fn read_faces(item: &str) -> Option<Vec<i64>> {
    let mut pieces = item.split('-').map(str::trim);
    let mut faces = Vec::new();
    while let Some(piece) = pieces.next() {
        let (sign, digits) = if piece.is_empty() { (-1, pieces.next()?) } else { (1, piece) };
        faces.push(sign * i64::from(digits.parse::<u32>().ok()?));
    }
    (!item.contains('+')).then_some(faces)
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
    let heaps = roll.throws().iter().map(|throw| faces(&throw.dice).join("-"));
    comma_list(heaps).trim_end_matches(',').to_owned()
}

pub(super) const MOST_ROLLS: u32 = 1_000_000;

pub(super) fn read_purse(text: &str) -> Parsed<[u32; 3]> {
    let counts =
        read_each(&items(text), |count| Ok(read_whole(count, 0..=MOST_ROLLS.into())? as u32))?;
    counts
        .try_into()
        .map_err(|_| diagnose!("Give the rolls won, lost and left unfinished, as in 2,1,0."))
}

pub(super) fn check_heaps_fit(heaps: &[u32], throw: &HeapDice) -> Parsed<()> {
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

pub(super) fn play_moves(text: &str, game: &mut NimMatch) -> Parsed<()> {
    let words = items(text).into_iter().flat_map(|item| match item.matches('-').count() {
        0 | 1 => vec![item.trim()],
        _ => item.split_whitespace().collect(),
    });
    for (number, word) in (1u32..).zip(words) {
        let Some((heap @ 1.., amount)) =
            number_pair::<u32>(word, &['-']).filter(|_| !word.contains('+'))
        else {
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

fn cut_short(diagnostic: Diagnostic, game: &NimMatch) -> Diagnostic {
    diagnostic.offer("Play on from the move before", &write_moves(game.moves()))
}

/// Moves as `heap-amount`, with heaps counted from 1.
pub fn write_moves(moves: &[Move]) -> String {
    let write_move = |step: &Move| format!("{}-{}", step.heap + 1, step.amount);
    comma_list(moves.iter().map(write_move))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Parsed<Bet> {
        read_bet(text, Rules::default())
    }

    #[test]
    fn reads_what_people_type_and_writes_it_in_one_form() {
        for (typed, canonical) in [
            ("3 x 2D6", "3x2d6"),
            ("d6; d6, d20,", "2xd6,d20"),
            ("d6 2d6 2xd4", "d6,2d6,2xd4"),
            ("1+2d6,2d6 + 1", "2x2d6+1"),
            ("d6 +d4", "d6+d4"),
            ("3xd4-1", "3xd4-1"),
            ("3d6", "3d6"),
            ("three heaps of two dice", "3x2d6"),
            ("[d6, a 20-sided die and (d4 + 1)]", "d6,d20,d4+1"),
            ("2x(d6+1)", "2xd6+1"),
            ("3 4 5", "3,4,5"),
            ("3-4-5", "3,4,5"),
            ("2x4,0", "4,4,0"),
            ("100x10d6", "100x10d6"),
            ("d10000", "d10000"),
            ("2x floor(4d6ro1 / 2), best of d4 and d6", "2xfloor(4d6ro1/2),max(d4,d6)"),
            ("/r 3x5d10!kh2 # the heaps", "3x5d10!kh2"),
            ("3x4d6, drop the lowest", "3x4d6kh3"),
            ("d{0, 0, 4} max(d6, d8)", "d{0,0,4},max(d6,d8)"),
            ("d20 with advantage and d{-1,1}+1", "2d20kh1,d{-1,1}+1"),
        ] {
            let bet = read(typed).unwrap();
            assert_eq!(write_bet(&bet), canonical);
            assert_eq!(read(canonical), Ok(bet));
        }
    }

    #[test]
    fn says_why_it_refuses() {
        for (typed, cause) in [
            ("5-3", "two ways"),
            ("2 d6", "two ways"),
            ("3-18", "the range of one"),
            ("4d6 d1", "several ways"),
            ("8d6/2", "rounded down or up"),
            ("d6 or d8", "no “or”"),
            ("best of 2d6, d12", "one roll, or separate heaps"),
            ("d6, 3 times", "not a sum"),
            ("3xd6!", "no limit"),
            ("2d6 x 3", "several alike"),
            ("3 coins, 4 coins", "two ways"),
            ("a pair of 3", "not a sum"),
            ("d1,000", "two ways"),
            ("three dice", "two ways"),
            ("1,000", "two ways"),
            ("1 000", "two ways"),
            ("", "missing"),
            ("d6,,d6", "missing"),
            ("0xd6", "no heaps"),
            ("3x", "needs dice"),
            ("d6,d6-3", "Heap 2 can come out as -2"),
            ("101xd6", "limit is 100"),
            ("99999999999xd6", "limit of 100"),
            ("91x11d6", "1,001 dice"),
            ("d10001", "limit is 10,000"),
            ("999999x999999d999999", "limit is 1,000"),
        ] {
            let message = read(typed).unwrap_err().to_string();
            assert!(message.contains(cause), "{typed}: {message}");
        }
    }
}

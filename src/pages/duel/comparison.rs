//! `d20+5>=15`, as the duel that asks the same.

use crate::chance::Dice;
use crate::link::values::read_dice;
use crate::link::{Diagnostic, diagnose, quoted};

const SIGNS: [char; 5] = ['<', '>', '=', '≤', '≥'];

/// Offers two players, of whom the first wins just when the comparison holds. The offers of
/// `as_dice`, which count the dice that succeed, follow.
pub fn as_comparison(item: &str, as_dice: &Diagnostic) -> Option<Diagnostic> {
    let (left, rest) = item.split_at(item.find(SIGNS)?);
    let right = rest.trim_start_matches(SIGNS);
    let sign = &rest[..rest.len() - right.len()];
    let (left, right) = (read_dice(left).ok()?, read_dice(right).ok()?);
    let (relation, [first, second]) = match sign {
        ">" => ("is over", beating(left.clone(), right.clone(), 0)),
        "<" => ("is under", beating(right.clone(), left.clone(), 0)),
        ">=" | "≥" => ("is at least", beating(left.clone(), right.clone(), 1)),
        "<=" | "≤" => ("is at most", beating(right.clone(), left.clone(), 1)),
        "=" | "==" => ("ties with", [left.clone(), right.clone()]),
        _ => return None,
    };
    let refusal = if as_dice.fixes.is_empty() {
        diagnose!("A duel has no signs. Write the two sides of {} as two players.", quoted(item))
    } else {
        diagnose!("Does {} compare the total, or count the dice that succeed?", quoted(item))
    };
    let subject = if as_dice.fixes.is_empty() { left.to_string() } else { "The total".to_owned() };
    let label = format!("{subject} {relation} {right}: {first} vs {second}");
    let mut refusal = refusal.offer(&label, &format!("{first},{second}"));
    refusal.fixes.extend(as_dice.fixes.iter().cloned());
    Some(refusal)
}

/// A start of 1 turns a tie into a win. It goes to a plain number, if there is one.
fn beating(mut winner: Dice, mut loser: Dice, start: i64) -> [Dice; 2] {
    if loser.count() == 0 {
        loser.constant -= start;
    } else {
        winner.constant += start;
    }
    [winner, loser]
}

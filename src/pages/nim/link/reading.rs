//! The keys whose meanings depend on each other: the mode, the dice and the heaps.

use super::assignment::{read_day, read_level};
use super::lists::{check_heaps_fit, read_heaps, read_roll};
use super::{
    Assignment, DAY, DICE, FIBONACCI_HEAP, HEAPS, LEVEL, MODE, MOVES, Mode, ROLLED, STAKE, Throw,
    read_bet, write_bet,
};
use crate::games::nim::{Game, Rules, Take};
use crate::link::values::read_stake;
use crate::link::{Diagnostic, Draft, Fix, Key, Refusal, diagnose, quoted};

/// A level or a day implies its mode, and is dropped in any other.
pub fn read_mode(draft: &Draft) -> Result<(Mode, Option<Assignment>), Refusal> {
    let (level, day) =
        (draft.read_optional(LEVEL, read_level)?, draft.read_optional(DAY, read_day)?);
    Ok(match (draft.choice(MODE)?, draft.given(MODE)) {
        (_, None) if day.is_some() => (Mode::Daily, day),
        (_, None) if level.is_some() => (Mode::Learn, level),
        (Mode::Learn, _) => (Mode::Learn, level),
        (Mode::Daily, _) => (Mode::Daily, day),
        (mode, _) => (mode, None),
    })
}

pub(super) fn needs(cause: &str, key: Key) -> Diagnostic {
    diagnose!("{cause}. Add “{}” to the link, or leave this out.", key.name)
}

pub(super) fn read_throw(draft: &Draft, rules: &Rules) -> Result<Option<Throw>, Refusal> {
    let Some(bet) = draft.read_optional(DICE, |text| read_bet(text, rules.clone()))? else {
        if draft.given(DICE).is_some() && !draft.text(STAKE).trim().is_empty() {
            let missing =
                diagnose!("A stake is a bet on heaps that dice set. Type the dice, such as 3xd6.");
            return Err(missing.suggest("3xd6").in_field(DICE, draft));
        }
        let refusal = |key, cause| draft.read_optional(key, |_| Err::<(), _>(needs(cause, DICE)));
        refusal(ROLLED, "Faces need the dice that showed them")?;
        refusal(STAKE, "A stake is a bet on heaps that dice set")?;
        return Ok(None);
    };
    let roll = draft.read_optional(ROLLED, |text| read_roll(text, &bet))?;
    Ok(Some(Throw { bet, roll, stake: draft.read_optional(STAKE, read_stake)? }))
}

pub(super) fn read_start(
    draft: &Draft,
    rules: &Rules,
    throw: Option<&Throw>,
) -> Result<Option<Game>, Refusal> {
    if let (Some(Throw { roll, .. }), None) = (throw, draft.given(HEAPS)) {
        return Ok(roll.as_ref().and_then(|roll| Game::new(rules.clone(), roll.heaps()).ok()));
    }
    if rules.take == Take::Double && draft.given(HEAPS).is_none() {
        return read_start(&draft.with(HEAPS, FIBONACCI_HEAP), rules, throw);
    }
    let game = draft.read(HEAPS, |text| {
        let game = Game::new(rules.clone(), &read_heaps(text, &rules.take)?)?;
        throw.map_or(Ok(()), |throw| check_heaps_fit(game.start().heaps(), throw))?;
        Ok(Some(game))
    });
    game.map_err(|refusal| dice_for_heaps(draft, rules).unwrap_or(refusal))
}

/// Dice that were typed where the heaps belong.
fn dice_for_heaps(draft: &Draft, rules: &Rules) -> Option<Refusal> {
    let bet = draft.read(HEAPS, |text| read_bet(text, rules.clone())).ok()?;
    bet.heaps().iter().find(|dice| dice.count() > 0)?;
    let dice = write_bet(&bet);
    let mut refusal =
        diagnose!("{} is dice, and not the sizes of heaps.", quoted(draft.text(HEAPS)))
            .in_field(HEAPS, draft);
    let mut rolled = draft.with(DICE, &dice);
    rolled.remove_all(&[HEAPS, ROLLED, MOVES]);
    refusal.fixes.push(Fix { label: format!("Roll {dice} for the heaps"), draft: rolled });
    Some(refusal)
}

//! What is surprising about a race, and can be said at a glance.

use num_traits::Zero;

use crate::engine::Value;
use crate::games::race::{Coins, Oddity, Race, RaceOdds, Ties};
use crate::pages::race::explain::pattern;
use crate::present::document::{Answer, Span, Text, text};

pub fn oddity(race: &Race, oddity: Oddity) -> Text {
    let name = Span::player;
    match oddity {
        Oddity::Impossible { player } => {
            text!("{player}’s pattern has a symbol that never comes up.", player = name(player))
        }
        Oddity::Equal { first, second } => {
            let (first, second) = (name(first), name(second));
            match race.coins {
                Coins::Shared => text!(
                    "{first} and {second} have the same pattern, so they can only finish together.",
                    first,
                    second
                ),
                Coins::Turns => text!(
                    "{first} and {second} have the same pattern, so only their turns set them apart.",
                    first,
                    second
                ),
                Coins::Own => text!(
                    "{first} and {second} have the same pattern, so neither has an edge over the \
                     other.",
                    first,
                    second
                ),
            }
        }
        Oddity::Suffix { inner, outer } => text!(
            "{long} ends with {short}, so {outer} never finishes without {inner}.",
            long = pattern(race, outer),
            short = pattern(race, inner),
            outer = name(outer),
            inner = name(inner)
        ),
        Oddity::Inside { inner, outer } => text!(
            "{short} sits inside {long}, so {inner}’s pattern always appears before {outer}’s.",
            short = pattern(race, inner),
            long = pattern(race, outer),
            inner = name(inner),
            outer = name(outer)
        ),
    }
}

/// What going first is worth: the rounds that would be ties if all flipped together.
pub fn head_start(race: &Race) -> Option<Text> {
    let together = Race { coins: Coins::Own, ties: Ties::Draw, ..race.clone() }.odds().ok()?;
    let tie = Some(&together.tie).filter(|tie| !tie.is_zero()).map(Answer::chance)?;
    let [alone, _] = &together.wins[..] else {
        return Some(text!(
            "With chance {tie} several would finish in the same round, and then the earliest turn wins.",
            tie
        ));
    };
    Some(text!(
        "{first} finishes in fewer rounds with chance {alone}, and by going first also takes the \
         {tie} of games in which both need just as many.",
        first = Span::player(0),
        alone = Answer::chance(alone),
        tie
    ))
}

/// Two players, of whom the one who waits longer alone is the likelier to finish first.
pub fn paradox(race: &Race, odds: &RaceOdds, waits: &[Value]) -> Option<Text> {
    // A difference that the page rounds away would be no paradox to a reader.
    let shown = |player: usize| Answer::quantity(&waits[player]).shown();
    // Nor is it one if the quicker pattern is only being spoilt by a third.
    let wins_alone = |slow: usize, quick: usize| {
        let patterns = vec![race.patterns[slow].clone(), race.patterns[quick].clone()];
        Race { patterns, ..race.clone() }.odds().is_ok_and(|duel| duel.wins[0] > duel.wins[1])
    };
    let pairs =
        (0..race.players()).flat_map(|slow| (0..race.players()).map(move |quick| (slow, quick)));
    let (slow, quick) = pairs.into_iter().find(|&(slow, quick)| {
        waits[slow] > waits[quick]
            && odds.wins[slow] > odds.wins[quick]
            && shown(slow) != shown(quick)
            && (race.players() == 2 || wins_alone(slow, quick))
    })?;
    Some(text!(
        "{lead} alone, {slow} takes longer to appear than {quick} ({long} against {short} on \
         average), yet it wins more often.",
        lead = Span::strong("A paradox:"),
        long = Answer::quantity(&waits[slow]),
        short = Answer::quantity(&waits[quick]),
        slow = pattern(race, slow),
        quick = pattern(race, quick)
    ))
}

//! Why this race goes as it does, in two or three sentences that need no algebra.

use std::cmp::Reverse;

use super::oddities::{oddity, paradox};
use super::{overlaps, proof};
use crate::chance::Symbol;
use crate::games::race::{Race, Reason, Ties};
use crate::pages::race::explain::pattern;
use crate::present::document::{Answer, Block, Span, Text, text};
use crate::present::words::Vocabulary;

const FEWEST: usize = 2;
const MOST: usize = 3;

/// The sentences, and then the short proof if there is one.
pub fn why(race: &Race) -> Vec<Block> {
    let words = Block::Paragraph(Text::sentences(sentences(race)));
    [words].into_iter().chain(proof::short_proof(race)).collect()
}

pub(super) fn sentences(race: &Race) -> Vec<Text> {
    if race.players() == 1 {
        return overlaps::in_words(race);
    }
    let (odds, waits) = (race.odds().ok(), race.mean_waits());
    // In a race that is too large to solve, the shorter wait is all there is to go by.
    let mut ranked: Vec<usize> = (0..race.players()).collect();
    ranked.sort_by_key(|&it| (Reverse(odds.as_ref().map(|odds| &odds.wins[it])), &waits[it]));
    let pair = [ranked[0], ranked[1]];

    let mut said: Vec<Text> = race.oddities().into_iter().map(|it| oddity(race, it)).collect();
    let mut closing = odds.and_then(|odds| paradox(race, &odds, &waits));
    if !said.is_empty() && race.ties != Ties::Draw && race.can_tie() {
        closing = Some(text!("Those who finish together do not win, and the game goes on."));
    }
    // Between two, an oddity is the whole story.
    if said.is_empty() || race.players() > 2 {
        said.extend(race.reasons(pair[0], pair[1]).iter().map(|it| reason(race, it)));
    }
    if said.is_empty() {
        said.push(rarity(race, pair));
    }
    if closing.is_none() && (said.len() < FEWEST || race.lanes() > 1) {
        closing = Some(text!(
            "Alone, the mean wait in {flips} is {short} for {first} and {long} for {second}.",
            flips = Vocabulary::of(&race.source).flip.many,
            short = Answer::quantity(&waits[pair[0]]),
            first = pattern(race, pair[0]),
            long = Answer::quantity(&waits[pair[1]]),
            second = pattern(race, pair[1]),
        ));
    }
    said.truncate(MOST - usize::from(closing.is_some()));
    said.extend(closing);
    said
}

fn rarity(race: &Race, pair: [usize; 2]) -> Text {
    let [first, second] = pair.map(|player| pattern(race, player));
    let chances = pair.map(|player| race.source.chance_of_run(&race.patterns[player]));
    let [one, other] = chances.each_ref().map(Answer::chance);
    if chances[0] == chances[1] {
        text!("In any one place, {first} and {second} each have chance {one}.", first, second, one)
    } else {
        text!(
            "In any one place, {first} has chance {one} and {second} has {other}.",
            first,
            one,
            second,
            other
        )
    }
}

fn reason(race: &Race, reason: &Reason) -> Text {
    let run = |symbols: &[Symbol]| Span::pattern(symbols, &race.source);
    match *reason {
        Reason::Mirror(one, other) => text!(
            "Swap {one} and {other}, which are equally likely, and each pattern turns into the \
             other, so neither can have an edge.",
            one = run(&[one]),
            other = run(&[other])
        ),
        Reason::OnlyOpening { player, ref opening } => text!(
            "{player} can win only if the game opens with {opening}.",
            player = Span::player(player),
            opening = run(opening)
        ),
        Reason::Gate(gate) => text!("Nothing counts until the first {gate}.", gate = run(&[gate])),
        Reason::NoReturn { player, run: ref safe, kept_by: None } => text!(
            "Once {safe} comes up, {player} cannot lose.",
            safe = run(safe),
            player = Span::player(player)
        ),
        Reason::NoReturn { player, run: ref safe, kept_by: Some(miss) } => text!(
            "Once {safe} comes up, {name} cannot lose: another {miss} costs nothing, and the \
             first {last} finishes {own}.",
            safe = run(safe),
            name = Span::player(player),
            miss = run(&[miss]),
            last = run(&race.patterns[player][safe.len()..]),
            own = pattern(race, player)
        ),
        Reason::Ambush { player, victim, shared } => text!(
            "{loser} needs {start} on the way, and with {lead} just before it, that is already \
             {name}’s {own}.",
            loser = Span::player(victim),
            start = run(&race.patterns[victim][..shared]),
            lead = run(&race.patterns[player][..race.patterns[player].len() - shared]),
            name = Span::player(player),
            own = pattern(race, player)
        ),
        Reason::Setback { player, miss, keeps, is_never_safe } => {
            let own = &race.patterns[player];
            let (name, start, kept) =
                (Span::player(player), run(&own[..own.len() - 1]), run(&own[..keeps]));
            let miss = if race.source.possible().count() > 2 {
                text!("a miss such as {miss}", miss = run(&[miss]))
            } else {
                text!("a miss ({miss})", miss = run(&[miss]))
            };
            match (is_never_safe, keeps) {
                (true, 0) => text!(
                    "{name} is never safe: even after {start}, {miss} means starting again.",
                    name,
                    start,
                    miss
                ),
                (true, _) => text!(
                    "{name} is never safe: even after {start}, {miss} leaves just {kept}.",
                    name,
                    start,
                    miss,
                    kept
                ),
                (false, 0) => {
                    text!("After {start}, {miss} makes {name} start again.", start, miss, name)
                }
                (false, _) => text!(
                    "After {start} and {miss}, {name} still holds {kept}.",
                    start,
                    miss,
                    name,
                    kept
                ),
            }
        }
    }
}

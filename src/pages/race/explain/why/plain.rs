//! Why this race goes as it does, in two or three sentences that need no algebra.

use std::cmp::Reverse;

use super::oddities::{head_start, oddity, paradox};
use super::{overlaps, proof};
use crate::chance::Symbol;
use crate::exact::{Fraction, fraction};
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
    let is_behind =
        |it: &usize| odds.as_ref().is_some_and(|odds| odds.wins[*it] < odds.wins[ranked[0]]);
    let underdog = ranked.iter().copied().find(is_behind);
    let pair = [ranked[0], underdog.unwrap_or(ranked[1])];

    let mut said: Vec<Text> = race.oddities().into_iter().map(|it| oddity(race, it)).collect();
    let mut closing = odds.and_then(|odds| {
        if race.is_in_turns() { head_start(race) } else { paradox(race, &odds, &waits) }
    });
    if !said.is_empty() && race.ties != Ties::Draw && race.can_tie() {
        closing = Some(text!("But those who finish together do not win, and the game goes on."));
    }
    let reasons = race.reasons(pair[0], pair[1]);
    // Between two, an oddity is the whole story.
    if said.is_empty() || race.players() > 2 {
        if underdog.is_some() && frequency(race, pair[0]) > frequency(race, pair[1]) {
            said.push(rarity(race, pair));
        }
        said.extend(told(race, &reasons, underdog));
    }
    let turns_on_last_symbol = reasons.contains(&Reason::LastSymbol);
    if said.is_empty() || said.len() < FEWEST && turns_on_last_symbol {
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

/// What the favourite loses by a miss explains nothing, except beside what the underdog loses.
fn told(race: &Race, reasons: &[Reason], underdog: Option<usize>) -> Vec<Text> {
    let loser =
        |it: &Reason| if let Reason::Setback { player, .. } = *it { Some(player) } else { None };
    let is_matched = underdog.is_none() || reasons.iter().any(|it| loser(it) == underdog);
    let telling =
        reasons.iter().filter(|it| is_matched || !matches!(it, Reason::Setback { keeps: 0, .. }));
    if race.lanes() == 1 {
        return telling.map(|it| reason(race, it)).collect();
    }
    // On a coin each the favourite's comes first, so the two are kept or cut together.
    let (setbacks, others): (Vec<&Reason>, Vec<_>) = telling.partition(|it| loser(it).is_some());
    let both =
        (!setbacks.is_empty()).then(|| Text::sentences(setbacks.iter().map(|it| reason(race, it))));
    others.iter().map(|it| reason(race, it)).chain(both).collect()
}

/// The chance that a player's pattern stands in any one place.
fn frequency(race: &Race, player: usize) -> Fraction {
    race.source.chance_of_run(&race.patterns[player])
}

fn rarity(race: &Race, pair: [usize; 2]) -> Text {
    let [first, second] = pair.map(|player| pattern(race, player));
    let chances = pair.map(|player| frequency(race, player));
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
        Reason::LastSymbol => {
            let [first, second] = [0, 1].map(|player| &race.patterns[player]);
            let shared = first.len() - 1;
            text!(
                "Both need {start} first, so all that matters is whether {one} or {other} follows it.",
                start = run(&first[..shared]),
                one = run(&first[shared..]),
                other = run(&second[shared..])
            )
        }
        Reason::OnlyOpening { player, ref opening } => {
            let chance = race.source.chance_of_run(opening);
            let likely = (chance > fraction(1, 2))
                .then(|| text!(", but that has chance {chance}", chance = Answer::chance(&chance)));
            text!(
                "{player} can win only if the game opens with {opening}{likely}.",
                player = Span::player(player),
                opening = run(opening),
                likely
            )
        }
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
        Reason::Setback { player, miss, keeps, gives, is_never_safe } => {
            let fall = setback(race, player, miss, keeps, is_never_safe);
            let gift = (gives > keeps.max(1)).then(|| {
                text!(
                    ", while {rival} already has {held}",
                    rival = Span::player(1 - player),
                    held = run(&race.patterns[1 - player][..gives])
                )
            });
            text!("{fall}{gift}.", fall, gift)
        }
    }
}

fn setback(race: &Race, player: usize, miss: Symbol, keeps: usize, is_never_safe: bool) -> Text {
    let run = |symbols: &[Symbol]| Span::pattern(symbols, &race.source);
    let (own, name) = (&race.patterns[player], Span::player(player));
    let (start, kept) = (run(&own[..own.len() - 1]), run(&own[..keeps]));
    // A coin has only one way to miss.
    let by = Text::from(
        (race.source.possible().count() > 2).then(|| text!(" with {miss}", miss = run(&[miss]))),
    );
    let situation = if is_never_safe {
        text!("{name} is never safe: even after {start}, a miss{by}", name, start, by)
    } else {
        text!("When {name} has {start} and misses{by}, it", name, start, by)
    };
    match (is_never_safe, keeps) {
        (true, 0) => text!("{situation} means starting again", situation),
        (true, _) => text!("{situation} leaves just {kept}", situation, kept),
        (false, 0) => text!("{situation} starts again", situation),
        (false, _) => text!("{situation} still holds {kept}", situation, kept),
    }
}

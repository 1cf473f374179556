//! Why this race goes as it does, in two or three sentences and a short proof that need no algebra.

use std::cmp::Reverse;

use num_traits::{One, Zero};

use super::waits::{as_sum, worth};
use crate::chance::Symbol;
use crate::engine::Value;
use crate::exact::{Fraction, fraction};
use crate::games::race::{
    Branch, Coins, Oddity, Proof, Race, RaceEnding, RaceOdds, RaceReason, Sequel, Ties, mean_wait,
};
use crate::pages::race::explain::{favourite, name, pattern};
use crate::present::document::{Answer, Block, Span, Text, text};
use crate::present::number::is_short;
use crate::present::words::Vocabulary;

const FEWEST_SENTENCES: usize = 2;
const MOST_SENTENCES: usize = 3;

/// The sentences, and then the short proof if there is one.
pub fn why(race: &Race) -> Vec<Block> {
    let words = Block::Paragraph(Text::sentences(sentences(race)));
    [words].into_iter().chain(short_proof(race)).collect()
}

pub(super) fn sentences(race: &Race) -> Vec<Text> {
    if race.players() == 1 {
        return lone_pattern(race);
    }
    let (odds, waits) = (race.odds().ok(), race.mean_waits());
    // In a race that is too large to solve, the shorter wait is all there is to go by.
    let mut ranked: Vec<usize> = (0..race.players()).collect();
    ranked.sort_by_key(|&player| {
        (Reverse(odds.as_ref().map(|odds| &odds.wins[player])), &waits[player])
    });
    let is_behind = |&player: &usize| {
        odds.as_ref().is_some_and(|odds| odds.wins[player] < odds.wins[ranked[0]])
    };
    let underdog = ranked.iter().copied().find(is_behind);
    let pair = [ranked[0], underdog.unwrap_or(ranked[1])];

    let mut said: Vec<Text> =
        race.oddities().into_iter().map(|found| oddity(race, found)).collect();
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
    let turns_on_last_symbol = reasons.contains(&RaceReason::LastSymbol);
    if said.is_empty() || said.len() < FEWEST_SENTENCES && turns_on_last_symbol {
        said.push(rarity(race, pair));
    }
    if closing.is_none() && (said.len() < FEWEST_SENTENCES || race.lanes() > 1) {
        closing = Some(text!(
            "Alone, the mean wait in {flips} is {short} for {first} and {long} for {second}.",
            flips = Vocabulary::of(&race.source).flip.many,
            short = Answer::quantity(&waits[pair[0]]),
            first = pattern(race, pair[0]),
            long = Answer::quantity(&waits[pair[1]]),
            second = pattern(race, pair[1]),
        ));
    }
    said.truncate(if closing.is_some() { MOST_SENTENCES - 1 } else { MOST_SENTENCES });
    said.extend(closing);
    said
}

/// What the favourite loses by a miss explains nothing, except beside what the underdog loses.
fn told(race: &Race, reasons: &[RaceReason], underdog: Option<usize>) -> Vec<Text> {
    let loser = |reason: &RaceReason| {
        if let RaceReason::Setback { player, .. } = *reason { Some(player) } else { None }
    };
    let is_matched = underdog.is_none() || reasons.iter().any(|reason| loser(reason) == underdog);
    let telling = reasons
        .iter()
        .filter(|reason| is_matched || !matches!(reason, RaceReason::Setback { keeps: 0, .. }));
    if race.lanes() == 1 {
        return telling.map(|reason| in_words(race, reason)).collect();
    }
    // On a coin each the favourite's comes first, so the two are kept or cut together.
    let (setbacks, others): (Vec<&RaceReason>, Vec<_>) =
        telling.partition(|reason| loser(reason).is_some());
    let both = (!setbacks.is_empty())
        .then(|| Text::sentences(setbacks.iter().map(|reason| in_words(race, reason))));
    others.iter().map(|reason| in_words(race, reason)).chain(both).collect()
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

fn in_words(race: &Race, reason: &RaceReason) -> Text {
    let run = |symbols: &[Symbol]| Span::pattern(symbols, &race.source);
    match *reason {
        RaceReason::Mirror(one, other) => text!(
            "Swap {one} and {other}, which are equally likely, and each pattern turns into the \
             other, so neither can have an edge.",
            one = run(&[one]),
            other = run(&[other])
        ),
        RaceReason::LastSymbol => {
            let [first, second] = [0, 1].map(|player| &race.patterns[player]);
            let shared = first.len() - 1;
            text!(
                "Both need {start} first, so all that matters is whether {one} or {other} follows it.",
                start = run(&first[..shared]),
                one = run(&first[shared..]),
                other = run(&second[shared..])
            )
        }
        RaceReason::OnlyOpening { player, ref opening } => {
            let chance = race.source.chance_of_run(opening);
            let likely = (chance > fraction(1, 2))
                .then(|| text!(", but that has chance {chance}", chance = Answer::chance(&chance)));
            text!(
                "{player} can win only if the game opens with {opening}{likely}.",
                player = name(race, player),
                opening = opening_in_words(race, player, opening),
                likely
            )
        }
        RaceReason::Gate(gate) => {
            text!("Nothing counts until the first {gate}.", gate = run(&[gate]))
        }
        RaceReason::NoReturn { player, run: ref safe, kept_by: None } => text!(
            "Once {safe} comes up, {player} cannot lose.",
            safe = run(safe),
            player = name(race, player)
        ),
        RaceReason::NoReturn { player, run: ref safe, kept_by: Some(miss) } => text!(
            "Once {safe} comes up, {name} cannot lose: another {miss} costs nothing, and the \
             first {last} finishes it.",
            safe = run(safe),
            name = name(race, player),
            miss = run(&[miss]),
            last = run(&race.patterns[player][safe.len()..])
        ),
        RaceReason::Ambush { player, victim, shared } => text!(
            "{loser} needs {start} on the way, and with {lead} just before it, that is already {own}.",
            loser = name(race, victim),
            start = run(&race.patterns[victim][..shared]),
            lead = run(&race.patterns[player][..race.patterns[player].len() - shared]),
            own = pattern(race, player)
        ),
        RaceReason::Setback { player, miss, keeps, gives, is_never_safe } => {
            let fall = setback(race, player, miss, keeps, is_never_safe);
            let gift = (gives > keeps.max(1)).then(|| {
                text!(
                    ", while {rival} already has {held}",
                    rival = name(race, 1 - player),
                    held = run(&race.patterns[1 - player][..gives])
                )
            });
            text!("{fall}{gift}.", fall, gift)
        }
    }
}

/// `it`, where the opening is the very pattern that has just named the player.
fn opening_in_words(race: &Race, player: usize, opening: &[Symbol]) -> Text {
    let is_name =
        *opening == race.patterns[player][..] && pattern(race, player) == name(race, player);
    if is_name { "it".into() } else { Span::pattern(opening, &race.source).into() }
}

fn setback(race: &Race, player: usize, miss: Symbol, keeps: usize, is_never_safe: bool) -> Text {
    let run = |symbols: &[Symbol]| Span::pattern(symbols, &race.source);
    let (own, name) = (&race.patterns[player], name(race, player));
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

/// Why a lone pattern takes as long as it does.
fn lone_pattern(race: &Race) -> Vec<Text> {
    let (own, flips) = (&race.patterns[0], Vocabulary::of(&race.source).flip.many);
    let Value::Exact(wait) = mean_wait(own, &race.source) else {
        let cause = oddity(race, Oddity::Impossible { player: 0 });
        return vec![cause, text!("No number of {flips} will bring it.")];
    };
    if race.source.total() == 1 {
        let only = Span::pattern(&own[..1], &race.source);
        let cause = text!("Nothing but {only} ever comes up.", only);
        return vec![cause, text!("So there is no miss, and the wait is the pattern’s length.")];
    }
    let frequency = text!(
        "In the long run, {own} appears once in every {gap} {flips}.",
        own = pattern(race, 0),
        gap = Answer::quantity(&worth(race, 0, own.len()))
    );
    let ends: Vec<Text> = own
        .overlaps()
        .skip(1)
        .map(|length| Span::pattern(&own[..length], &race.source).into())
        .collect();
    let ends = match ends.len() {
        0 => {
            let moral = text!(
                "None of its ends also begins it, so one appearance gives the next no head \
                 start, and the first takes just as long as the others."
            );
            return vec![frequency, moral];
        }
        1..=3 => Text::list(ends, " and "),
        count => text!("{count} shorter runs"),
    };
    let cause = text!(
        "But it both begins and ends with {ends}, so it comes in clumps, with longer gaps \
         between them.",
        ends
    );
    let sum = as_sum(race, 0, Answer::quantity(&wait));
    vec![frequency, cause, text!("Each overlap adds to the first wait, which is {sum}.", sum)]
}

/// What is surprising about a race, and can be said at a glance.
fn oddity(race: &Race, oddity: Oddity) -> Text {
    let name = |player| name(race, player);
    match oddity {
        Oddity::Impossible { player } => {
            text!("{player} needs a symbol that never comes up.", player = name(player))
        }
        Oddity::Equal { first, second } => {
            let upshot = match race.coins {
                Coins::Shared => "they can only finish together",
                Coins::Turns => "only their turns set them apart",
                Coins::Own => "neither has an edge over the other",
            };
            let (first, second) = (name(first), name(second));
            text!("{first} and {second} have the same pattern, so {upshot}.", first, second)
        }
        Oddity::Suffix { inner, outer } => text!(
            "{long} ends with {short}, so whenever it finishes, both do.",
            long = pattern(race, outer),
            short = pattern(race, inner),
        ),
        Oddity::Inside { inner, outer } => text!(
            "{short} sits inside {long}, so it always appears sooner.",
            short = pattern(race, inner),
            long = pattern(race, outer),
        ),
    }
}

/// What going first is worth: the rounds that would be ties if all flipped together.
fn head_start(race: &Race) -> Option<Text> {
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
        first = name(race, 0),
        alone = Answer::chance(alone),
        tie
    ))
}

/// Two players, of whom the one who waits longer alone is the likelier to finish first.
fn paradox(race: &Race, odds: &RaceOdds, waits: &[Value]) -> Option<Text> {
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

/// The short proof of a race, if it has one.
fn short_proof(race: &Race) -> Vec<Block> {
    let lead = Span::strong("A short proof.");
    match race.proof() {
        Some(Proof::Opening { player, opening }) => by_opening(race, lead, player, &opening),
        Some(Proof::Rounds { gate, branches }) => by_rounds(race, lead, gate, &branches),
        None => Vec::new(),
    }
}

fn by_opening(race: &Race, lead: Span, player: usize, opening: &[Symbol]) -> Vec<Block> {
    /// A longer product says no more than its result.
    const MOST_FACTORS: usize = 6;
    let chance = race.source.chance_of_run(opening);
    let mut sides = vec![Answer::chance(&chance).into()];
    if (2..=MOST_FACTORS).contains(&opening.len()) && is_short(&chance) {
        let factors = opening.iter().map(|&symbol| race.source.chance(symbol).to_string().into());
        sides.insert(0, Text::joined(factors, " × "));
    }
    vec![Block::Paragraph(text!(
        "{lead} {name} wins if the game opens with {opening}, and otherwise loses. That \
         opening has chance {chance}, which leaves {rest} for {rival}.",
        lead,
        name = name(race, player),
        opening = opening_in_words(race, player, opening),
        chance = Text::joined(sides, " = "),
        rest = Answer::chance(&(Fraction::one() - &chance)),
        rival = name(race, 1 - player)
    ))]
}

fn by_rounds(race: &Race, lead: Span, gate: Option<Symbol>, branches: &[Branch]) -> Vec<Block> {
    let opening = if let Some(gate) = gate {
        let gate = Span::pattern(&[gate], &race.source);
        text!("{lead} From the first {gate}, the game can go only these ways:", lead, gate)
    } else {
        text!("{lead} The game can open only in these ways:", lead)
    };
    let way = |Branch { run, chance, sequel }: &Branch| {
        let sequel = match *sequel {
            Sequel::Ends(RaceEnding::Win(player)) => {
                text!("{name} wins", name = name(race, player))
            }
            Sequel::Ends(RaceEnding::Tie) => text!("a tie"),
            Sequel::Safe(player) => text!("{name} will win", name = name(race, player)),
            Sequel::Again => text!("a fresh start"),
        };
        let (run, chance) = (Span::pattern(run, &race.source), Answer::chance(chance));
        text!("{run}, with chance {chance}: {sequel}.", run, chance, sequel)
    };
    let shares = |player| Branch::shares(branches, player);
    let favourite = favourite(race, shares);
    let ([won, settled], name) = (shares(favourite), name(race, favourite));
    let chance = Answer::chance(&(&won / &settled));
    let conclusion = if settled.is_one() {
        text!("So {name} wins with chance {chance}.", name, chance)
    } else {
        text!(
            "A fresh start only repeats the question, so just the other ways count. {name} has {won} \
             out of their {settled}, a share of {chance}.",
            name,
            won = Answer::chance(&won),
            settled = Answer::chance(&settled),
            chance
        )
    };
    let ways = Block::List(branches.iter().map(way).collect());
    vec![Block::Paragraph(opening), ways, Block::Paragraph(conclusion)]
}

//! Whom to back.

use super::{names, pattern};
use crate::engine::Value;
use crate::exact::{Budget, approximate};
use crate::games::race::{Coins, Race, RaceOdds, RacePosition, RaceTooLarge, Ties};
use crate::link::Settings;
use crate::pages::race::link::RaceSettings;
use crate::present::contest::Contest;
use crate::present::document::{Answer, Block, Colour, Outcome, Pace, Span, Summary, Text, text};
use crate::present::estimate::{of_the_favourite, of_the_favourite_in};
use crate::present::names::Names;
use crate::present::number::grouped;
use crate::present::words::{GAME, Vocabulary};

pub fn summary(race: &Race) -> Summary {
    race.odds().map_or_else(|too_large| unsolved(race, too_large), |odds| summarise(race, &odds))
}

pub fn try_summary(race: &Race, budget: &mut Budget) -> Option<Summary> {
    if let Err(too_large) = race.check_size() {
        return Some(unsolved(race, too_large));
    }
    Some(summarise(race, &race.odds_within(RacePosition::START, budget).ok()?))
}

fn summarise(race: &Race, odds: &RaceOdds) -> Summary {
    if race.players() == 1 { alone(race, odds) } else { contest(race, odds) }
}

pub fn estimate(race: &Race) -> Option<String> {
    const GAMES: u32 = 20_000;
    if race.players() == 1 {
        return None;
    }
    let Some(sample) = race.short_sample(GAMES) else {
        return of_the_favourite(&race.rough_odds()?[..race.players()], &names(race));
    };
    let share = |player| sample.count(player) as f64 / f64::from(GAMES);
    of_the_favourite_in(
        &(0..race.players()).map(share).collect::<Vec<_>>(),
        GAMES.into(),
        &names(race),
    )
}

fn flips(race: &Race, count: &Answer) -> &'static str {
    Vocabulary::of(&race.source).flip.agreeing(count.is_one())
}

fn chances<'a>(names: &'a Names, RaceOdds { wins, tie, never, .. }: &'a RaceOdds) -> Contest<'a> {
    Contest { names, wins, tie, never }
}

pub(super) fn outcomes(race: &Race, odds: &RaceOdds) -> Vec<Outcome> {
    chances(&names(race), odds).outcomes()
}

pub(super) fn pace(odds: &RaceOdds) -> Pace {
    odds.length.exact().map_or(Pace::MayNeverEnd, |length| Pace::Flips(approximate(length)))
}

/// The rules in a line.
pub fn goal(race: &Race) -> &'static str {
    match race.ties {
        _ if race.players() == 1 => "The game lasts until the pattern appears.",
        _ if race.is_in_turns() => "Player 1 goes first, and the first pattern to appear wins.",
        _ if !race.can_tie() => "The first pattern to appear wins.",
        Ties::Draw => "The first pattern to appear wins, and a tie is a draw.",
        Ties::Restart => "The first pattern to appear wins, and a tie starts over.",
        Ties::Continue => "The first pattern to appear wins, and a tie plays on.",
    }
}

/// What a lone pattern asks.
pub fn wait_question(race: &Race) -> Option<String> {
    let [only] = &race.patterns[..] else { return None };
    let flips = Vocabulary::of(&race.source).flip.many;
    let spelled = race.source.spell(only);
    let pattern = if spelled.chars().count() > 20 { "the pattern" } else { &spelled };
    Some(format!("How long does {pattern} take to appear, in {flips}, on average?"))
}

fn alone(race: &Race, odds: &RaceOdds) -> Summary {
    let wait = Answer::quantity(&odds.length);
    let sentence = if odds.length.exact().is_none() {
        text!("{pattern} never appears", pattern = pattern(race, 0))
    } else {
        text!(
            "{pattern} takes {wait} {flips} on average",
            pattern = pattern(race, 0),
            wait = wait.clone().brief().shown(),
            flips = flips(race, &wait)
        )
    };
    Summary {
        figure: Some(wait.named("wait-1")),
        colour: Colour::Player(0),
        sentence,
        remark: text!(
            "With no rival, {wait} is the length of a game.",
            wait = Answer::phrase(&odds.length, "that wait".to_owned()).named("length")
        ),
        outcomes: outcomes(race, odds),
        pace: pace(odds),
        ..Summary::default()
    }
}

fn contest(race: &Race, odds: &RaceOdds) -> Summary {
    let summary = chances(&names(race), odds).summary(GAME, pace(odds));
    let length = Answer::quantity(&odds.length).brief().named("length");
    let lasts = match odds.length.exact() {
        None => {
            text!("A game can go on for ever, so its mean length is {length}.", length)
        }
        Some(_) => {
            text!("A game lasts {length} {flips} on average.", flips = flips(race, &length), length)
        }
    };
    Summary { remark: Text::sentences([summary.remark, lasts]), ..summary }
}

fn unsolved(race: &Race, too_large: RaceTooLarge) -> Summary {
    let waits = race.mean_waits();
    let reason = match too_large {
        RaceTooLarge::States { asked, limit } => {
            format!(
                "The lengths multiply to {} joint states, and the limit is {}.",
                grouped(asked),
                grouped(limit)
            )
        }
        RaceTooLarge::Chain(cause) => format!("The solver stopped, since {cause}."),
        RaceTooLarge::Bits { asked, limit } => {
            format!(
                "States × players × bits come to {}, and the limit is {}.",
                grouped(asked),
                grouped(limit)
            )
        }
    };
    // A sure symbol makes every round alike, so one tie that is replayed is replayed for ever.
    let ties_for_ever = race.source.total() == 1 && race.ties != Ties::Draw && race.can_tie();
    // Long patterns on own coins finish almost at random, so their rates add up.
    let finishes_per_flip: f64 =
        waits.iter().filter_map(Value::exact).map(|wait| approximate(wait).recip()).sum();
    let can_end = waits.iter().any(|wait| wait.exact().is_some()) && !ties_for_ever;
    let flips = race.flips_a_round() as f64 / finishes_per_flip;
    let expected = if can_end { Pace::Flips(flips) } else { Pace::MayNeverEnd };
    let advice = if expected.refusal().is_none() {
        "Shorten a pattern, or simulate it as it is."
    } else {
        "Shorten a pattern."
    };
    Summary {
        outcomes: names(race)
            .wins()
            .chain((race.ties == Ties::Draw && !race.is_in_turns()).then(Outcome::tie))
            .collect(),
        pace: expected,
        ..Summary::unsolved(text!("Too large to solve exactly"), text!("{reason} {advice}"))
    }
}

/// What the same patterns would give on the other kind of coin, under its usual tie rule.
pub fn on_other_coins(race: &Race) -> Vec<Block> {
    let coins = if race.coins == Coins::Own { Coins::Shared } else { Coins::Own };
    let other = Race { coins, ties: coins.usual_ties(), ..race.clone() };
    let Ok(odds) = other.odds() else {
        return Vec::new();
    };
    let coin = Vocabulary::of(&other.source).coin;
    let label = match race.coins {
        Coins::Shared => format!("With a {coin} each"),
        Coins::Own => format!("With one shared {coin}"),
        Coins::Turns => "With no turns".to_owned(),
    };
    let link = Span::Link { label, link: RaceSettings::of(other.clone()).link() };
    let share = |outcome: Outcome| {
        let chance = outcome.chance.as_ref().filter(|_| outcome.is_shown())?;
        let name = if matches!(outcome.colour, Colour::Player(_)) {
            outcome.name.clone()
        } else {
            outcome.name.to_ascii_lowercase()
        };
        Some(text!("{name} {chance}", chance = chance.unnamed()))
    };
    let shares = Text::joined(outcomes(&other, &odds).into_iter().filter_map(share), ", ");
    vec![Block::Note(if other.ties == Ties::Restart {
        text!("{link} and ties replayed: {shares}.", link, shares)
    } else {
        text!("{link}: {shares}.", link, shares)
    })]
}

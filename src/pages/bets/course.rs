//! The course that every bet takes: a round against the house, and then some as the house.

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::propositions::{Deal, OPENER, Press, Proposition, REPLIER, Terms, Turn};
use super::tour::{Record, Round};
use crate::chance::{Generator, generator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Makes the opening or the reply at this place.
    Pick(usize),
    PickAgain,
    /// Lets the house or the customer choose or move.
    Wait,
    /// Flips or rolls in a game of chance.
    Throw,
    Press(Press),
    /// Plays what is left of a round of chance.
    Hurry,
    NextCustomer,
}

/// An action on a bet as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    pub bet: usize,
    pub record: Record,
    pub action: Action,
}

/// Where the latest round stands.
#[derive(Clone, Copy)]
pub enum Phase<'a> {
    Opening,
    /// With the opening, and the visitor's side.
    Replying(usize, usize),
    Playing(Deal<'a>),
    Settled(Deal<'a>),
}

impl<'a> Phase<'a> {
    /// A record that this bet could not have made is as good as none.
    pub fn of(bet: &dyn Proposition, record: &'a Record) -> Self {
        let fits = |(place, round): (usize, &Round)| {
            let is_latest = place + 1 == record.rounds.len();
            bet.rounds().get(place).is_some_and(|openings| openings.contains(&round.opening))
                && round.reply.map_or(is_latest, |reply| reply < bet.replies(round.opening).len())
        };
        let latest = record.rounds.last().filter(|_| record.rounds.iter().enumerate().all(fits));
        let Some(Round { opening, reply, moves, results }) = latest else { return Self::Opening };
        let visitor = if record.rounds.len() == 1 { OPENER } else { REPLIER };
        let Some(reply) = *reply else { return Self::Replying(*opening, visitor) };
        let deal = Deal { terms: Terms { opening: *opening, reply }, visitor, moves };
        if results.len() < bet.games() { Self::Playing(deal) } else { Self::Settled(deal) }
    }
}

pub fn is_best(bet: &dyn Proposition, terms: Terms) -> bool {
    bet.edge(terms) == bet.edge(bet.best_reply(terms.opening))
}

/// The record after an action. One that is out of turn changes nothing.
pub fn act(bet: &dyn Proposition, order: &Order, seed: u64) -> Record {
    let (mut record, generator) = (order.record.clone(), &mut generator(seed, 0));
    let is_chance = bet.games() > 1;
    match (Phase::of(bet, &order.record), order.action) {
        (Phase::Opening, Action::Pick(opening)) if bet.rounds()[0].contains(&opening) => {
            record = Record::default();
            record.open(opening);
        }
        (Phase::Replying(opening, OPENER), Action::Wait) => {
            latest(&mut record).reply = Some(bet.best_reply(opening).reply);
        }
        (Phase::Replying(opening, REPLIER), Action::Pick(reply))
            if reply < bet.replies(opening).len() =>
        {
            latest(&mut record).reply = Some(reply);
            record.calls.push(is_best(bet, Terms { opening, reply }));
            if is_chance {
                hurry(bet, &mut record, generator);
            }
        }
        (Phase::Playing(Deal { visitor: OPENER, moves: [], .. }), Action::PickAgain) => {
            record = Record::default();
        }
        (Phase::Playing(_), Action::Throw) if is_chance => step(bet, &mut record, None, generator),
        (Phase::Playing(_), Action::Hurry) if is_chance => hurry(bet, &mut record, generator),
        (Phase::Playing(deal), Action::Wait) if bet.table(deal).turn == Turn::Opponent => {
            step(bet, &mut record, None, generator);
        }
        (Phase::Playing(deal), Action::Press(press)) if bet.table(deal).turn == Turn::Visitor => {
            if deal.visitor == REPLIER {
                record.calls.extend(bet.judge(deal, press));
            }
            step(bet, &mut record, Some(press), generator);
        }
        (Phase::Settled(_), Action::NextCustomer) => {
            let openings = bet.rounds().get(record.rounds.len());
            let mut openings = openings.map(|openings| openings.to_vec()).unwrap_or_default();
            // The reply to the visitor's own opening has just been shown.
            if openings.len() > 1 {
                openings.retain(|&opening| opening != record.rounds[0].opening);
            }
            if let Some(&opening) = openings.choose(generator) {
                record.open(opening);
            }
        }
        _ => {}
    }
    record.is_done = record.rounds.len() == bet.rounds().len()
        && matches!(Phase::of(bet, &record), Phase::Settled(_));
    record
}

fn latest(record: &mut Record) -> &mut Round {
    record.rounds.last_mut().expect("a round is under way")
}

fn hurry(bet: &dyn Proposition, record: &mut Record, generator: &mut Generator) {
    while latest(record).results.len() < bet.games() {
        step(bet, record, None, generator);
    }
}

/// Makes one move, in a new game if the last is over, and pays whoever it makes the winner.
fn step(
    bet: &dyn Proposition,
    record: &mut Record,
    press: Option<Press>,
    generator: &mut Generator,
) {
    let Phase::Playing(mut deal) = Phase::of(bet, record) else { return };
    if matches!(bet.table(deal).turn, Turn::Over(_)) {
        deal.moves = &[];
    }
    let (Deal { terms, visitor, .. }, moves) = (deal, bet.play(deal, press, generator));
    if let Turn::Over(winner) = bet.table(Deal { terms, visitor, moves: &moves }).turn {
        let gain = bet.gain(deal, winner == visitor);
        record.winnings = record.winnings.saturating_add(gain);
        latest(record).results.push(winner == visitor);
    }
    latest(record).moves = moves;
}

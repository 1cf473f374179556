//! The short proof of a race that has one, in words.

use num_traits::One;

use crate::chance::Symbol;
use crate::exact::Fraction;
use crate::games::race::{Branch, Ending, Proof, Race, Sequel};
use crate::present::document::{Answer, Block, Span, Text, text};
use crate::present::number::is_short;

pub fn short_proof(race: &Race) -> Vec<Block> {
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
        "{lead} {name} wins if the game opens with {opening}, and loses if it does not. That \
         opening has chance {chance}, which leaves {rest} for {rival}.",
        lead,
        name = Span::player(player),
        opening = Span::pattern(opening, &race.source),
        chance = Text::joined(sides, " = "),
        rest = Answer::chance(&(Fraction::one() - &chance)),
        rival = Span::player(1 - player)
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
            Sequel::Ends(Ending::Win(player)) => text!("{name} wins", name = Span::player(player)),
            Sequel::Ends(Ending::Tie) => text!("a tie"),
            Sequel::Safe(player) => text!("{name} will win", name = Span::player(player)),
            Sequel::Again => text!("a fresh start"),
        };
        let (run, chance) = (Span::pattern(run, &race.source), Answer::chance(chance));
        text!("{run}, with chance {chance}: {sequel}.", run, chance, sequel)
    };
    let shares = |player| Branch::shares(branches, player);
    let favourite = (0..race.players()).rev().max_by_key(|&player| shares(player)).unwrap_or(0);
    let ([won, settled], name) = (shares(favourite), Span::player(favourite));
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

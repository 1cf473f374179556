//! The headline: a roll's mean, its chance against a number, or whom to back.

use num_traits::{One, Zero};

use super::{notation, share};
use crate::chance::{DiceSampler, Simulator, generator};
use crate::exact::{Budget, Fraction, fraction};
use crate::games::duel::{AfterTie, Counted, Duel, DuelOdds, Pairs, Round, steps};
use crate::present::contest::Contest;
use crate::present::dice::number;
use crate::present::document::{Answer, Block, Colour, Outcome, Pace, Span, Summary, Text, text};
use crate::present::estimate::{DICE_SAMPLED, about, of_the_favourite_in};
use crate::present::number::{Decimal, square_root};
use crate::present::words::{Noun, how_often};

/// The rules in a line.
pub fn goal(duel: &Duel) -> &'static str {
    if duel.players.len() == 1 { "What does this roll come to?" } else { "The highest roll wins." }
}

/// What is asked while the answer is hidden, where that is not the first player's chance.
pub fn question(duel: &Duel) -> Option<String> {
    let [only] = &duel.players[..] else { return None };
    Some(format!("What does {} come to, on average?", notation(only, "this roll")))
}

pub fn summary(duel: &Duel) -> Summary {
    summarise(&Counted::new(duel))
}

pub fn try_summary(duel: &Duel, budget: &mut Budget) -> Option<Summary> {
    Some(summarise(&Counted::within(duel, budget).ok()?))
}

fn summarise(counted: &Counted) -> Summary {
    let duel = counted.duel;
    if duel.players.len() == 1 {
        return alone(counted);
    }
    let round = counted.everyone();
    let odds = round.counted_odds(duel.after_tie);
    let mut summary = contest(&odds).summary(pace(duel, &round));
    if let Some((player, target)) = target(duel) {
        against_a_number(&mut summary, &odds, player, target);
    } else if duel.players.len() > 2
        && let Some(circle) = Pairs::of(counted).circle()
    {
        in_a_circle(&mut summary, &circle, duel.players.len());
    }
    summary.details.push(means(counted));
    summary
}

pub fn estimate(duel: &Duel) -> Option<String> {
    let (games, generator) = (DICE_SAMPLED / duel.dice_count().max(100), &mut generator(0, 0));
    if let [only] = &duel.players[..] {
        let mut totals = vec![0; games];
        DiceSampler::new(only).roll(&mut totals, generator);
        let mean = totals.into_iter().map(f64::from).sum::<f64>() / games as f64;
        return Some(format!("{} averages {}", notation(only, "This roll"), about(mean)));
    }
    // Replaying ties might never end, so they are left out of the count instead.
    let once = Duel { after_tie: AfterTie::Draw, ..duel.clone() };
    let tally = once.simulator().play(games as u32, generator);
    let replayed =
        if duel.after_tie == AfterTie::Draw { 0 } else { tally.count(duel.players.len()) };
    let counted = Some(games as u64 - replayed).filter(|&counted| counted > games as u64 / 4)?;
    let share = |player| tally.count(player) as f64 / counted as f64;
    of_the_favourite_in(&(0..duel.players.len()).map(share).collect::<Vec<_>>(), counted)
}

pub(super) fn contest(DuelOdds { wins, tie, never }: &DuelOdds<Fraction>) -> Contest<'_> {
    Contest { wins, tie, never }
}

pub(super) fn pace(duel: &Duel, round: &Round) -> Pace {
    let dice = duel.dice_count().max(1) as f64;
    match (duel.after_tie, round.decided()) {
        (AfterTie::Draw, _) => Pace::Flips(dice),
        (AfterTie::Restart, decided) if decided.is_zero() => Pace::MayNeverEnd,
        (AfterTie::Restart, decided) => Pace::Flips(dice / share(&decided, &round.rolls)),
    }
}

fn alone(counted: &Counted) -> Summary {
    let (dice, totals, cumulative) =
        (&counted.duel.players[0], &counted.totals[0], &counted.cumulative[0]);
    let (mean, middle, name) = (totals.mean(), counted.middle(), notation(dice, "This roll"));
    let reaches = fraction(cumulative.at_least(middle), cumulative.rolls().clone());
    let outcome = |name: String, colour, chance: &Fraction| {
        Outcome::new(&name, &format!("the total is {}", name.to_ascii_lowercase()), colour)
            .with_unnamed_chance(chance)
    };
    let remark = if dice.span() == 1 {
        text!("It never varies.")
    } else {
        let (lowest, highest) = (number(totals.lowest()), number(totals.highest()));
        let deviation = square_root(&totals.variance());
        text!("It runs from {lowest} to {highest}, with a standard deviation of {deviation}.")
    };
    Summary {
        figure: Some(Answer::quantity(&mean).named("mean-1")),
        colour: Colour::Player(0),
        sentence: text!("{name} averages {mean}", mean = Decimal::to_places(&mean, 2).to_string()),
        remark,
        outcomes: vec![
            outcome(format!("{} or more", number(middle)), Colour::Player(0), &reaches),
            outcome(
                format!("Under {}", number(middle)),
                Colour::Muted,
                &(Fraction::one() - &reaches),
            ),
        ],
        pace: Pace::Flips(dice.count().max(1) as f64),
        ..Summary::default()
    }
}

/// The one who rolls and the number, where a tie stands and that is all there is.
pub(super) fn target(duel: &Duel) -> Option<(usize, i64)> {
    let ([first, second], AfterTie::Draw) = (&duel.players[..], duel.after_tie) else {
        return None;
    };
    match (first.count(), second.count()) {
        (1.., 0) => Some((0, second.constant)),
        (0, 1..) => Some((1, first.constant)),
        _ => None,
    }
}

/// The headline is the first player's win, so with the number first it is a roll under that.
fn against_a_number(summary: &mut Summary, odds: &DuelOdds<Fraction>, player: usize, target: i64) {
    let (win, target, name) = (&odds.wins[0], number(target), Span::player(player));
    let often = how_often(win, Noun::new("roll", "rolls"));
    let (verb, side) = if player == 0 { ("beats", "more") } else { ("stays under", "less") };
    summary.sentence = text!("{name} {verb} {target} on {often}", name);
    (summary.figure, summary.colour) = (Some(Answer::chance(win)), Colour::Player(0));
    summary.remark = text!(
        "It makes {with_a_tie} with chance {chance}.",
        with_a_tie = Span::strong(&format!("{target} or {side}")),
        chance = Answer::chance_and_percent(&(win + &odds.tie))
    );
}

fn in_a_circle(summary: &mut Summary, circle: &[usize], players: usize) {
    let beats = |(player, rival)| {
        text!("{player} beats {rival}", player = Span::player(player), rival = Span::player(rival))
    };
    let round = Text::list(steps(circle).map(beats).collect(), " and ");
    if circle.len() < players {
        summary
            .details
            .push(Block::Paragraph(text!("One against one there is a circle: {round}.", round)));
        return;
    }
    (summary.figure, summary.colour) = (None, Colour::Text);
    summary.sentence = text!("They beat each other in a circle");
    summary.remark =
        text!("One against one, {round}. With all rolling at once, the chances are:", round);
}

fn means(counted: &Counted) -> Block {
    let mean = |player: usize| {
        let mean =
            Answer::quantity(&counted.totals[player].mean()).named(&format!("mean-{}", player + 1));
        text!("{name}\u{A0}{mean}", name = Span::player(player), mean)
    };
    let means = Text::joined((0..counted.totals.len()).map(mean), ", ");
    Block::Note(text!("Mean totals: {means}.", means))
}

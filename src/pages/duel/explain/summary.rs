//! The headline: a roll's mean, its chance against a number, or whom to back.

use num_traits::Zero;

use super::{lone_name, share};
use crate::chance::{DiceSampler, Simulator, generator};
use crate::engine::Value;
use crate::exact::{Budget, Fraction, approximate};
use crate::games::duel::{AfterTie, Counted, Duel, DuelOdds, Pairs, Round, steps};
use crate::pages::duel::names::{all, strong};
use crate::present::contest::Contest;
use crate::present::dice::number;
use crate::present::document::{Answer, Block, Colour, Outcome, Pace, Span, Summary, Text, text};
use crate::present::estimate::{DICE_SAMPLED, about, of_the_favourite_in};
use crate::present::number::{Decimal, rounded, square_root};
use crate::present::words::{GAME, Noun, how_often, how_often_known};

/// The rules in a line.
pub fn goal(duel: &Duel) -> &'static str {
    if duel.players.len() == 1 { "What does this roll come to?" } else { "The highest roll wins." }
}

/// What is asked while the answer is hidden, where that is not the first player's chance.
pub fn question(duel: &Duel) -> Option<String> {
    let is_alone = duel.players.len() == 1;
    is_alone.then(|| format!("What does {} come to, on average?", lone_name(duel, "this roll")))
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
    let mut summary = contest(duel, &round);
    if let Some((player, target)) = target(duel).filter(|_| round.is_exact()) {
        let odds = round.counted_odds(duel.after_tie);
        against_a_number(&mut summary, &odds, (player, strong(duel, player)), target);
    } else if duel.players.len() > 2
        && let Some(circle) = Pairs::of(counted).circle()
    {
        in_a_circle(&mut summary, &circle, duel);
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
        return Some(format!("{} averages {}", lone_name(duel, "This roll"), about(mean)));
    }
    // Replaying ties might never end, so they are left out of the count instead.
    let once = Duel { after_tie: AfterTie::Draw, ..duel.clone() };
    let tally = once.simulator().play(games as u32, generator);
    let replayed =
        if duel.after_tie == AfterTie::Draw { 0 } else { tally.count(duel.players.len()) };
    let counted = Some(games as u64 - replayed).filter(|&counted| counted > games as u64 / 4)?;
    let share = |player| tally.count(player) as f64 / counted as f64;
    let shares: Vec<f64> = (0..duel.players.len()).map(share).collect();
    of_the_favourite_in(&shares, counted, &all(duel))
}

/// Who is the favourite in this round of all the duel's players.
pub(super) fn contest(duel: &Duel, round: &Round) -> Summary {
    let (names, DuelOdds { wins, tie, never }) = (all(duel), round.counted_odds(duel.after_tie));
    let contest = Contest { names: &names, wins: &wins, tie: &tie, never: &never };
    let mut summary = contest.summary(GAME, pace(duel, round));
    if round.is_exact() {
        return summary;
    }
    // The totals were cut, so each of those fractions gives way to the digits that are proved.
    let Some(DuelOdds { wins, tie, never }) = round.odds(duel.after_tie) else {
        summary.outcomes.iter_mut().for_each(|outcome| outcome.chance = None);
        return Summary { outcomes: summary.outcomes, pace: summary.pace, ..unproved() };
    };
    let chances = summary.outcomes.iter_mut().filter_map(|outcome| outcome.chance.as_mut());
    for (chance, value) in chances.zip(wins.iter().chain([&tie, &never])) {
        chance.value = value.into();
    }
    let best = wins.iter().max().unwrap_or(&tie);
    let leaders = (0..wins.len()).filter(|&player| wins[player] == *best);
    let leaders: Vec<Text> = leaders.map(|player| strong(duel, player).into()).collect();
    let (verb, often) =
        (if leaders.len() == 1 { "wins" } else { "each win" }, how_often_known(best, GAME));
    Summary {
        figure: Some(Answer::chance(best)),
        sentence: text!("{leaders} {verb} {often}", leaders = Text::list(leaders, " and ")),
        remark: text!(
            "Exploding dice have no limit, so a chance marked ≈ is proved to its last digit."
        ),
        ..summary
    }
}

pub(super) fn unproved() -> Summary {
    Summary::unsolved(
        text!("These dice have no exact answer here"),
        text!(
            "They would have to be followed too far to prove six digits. Try fewer that explode."
        ),
    )
}

fn pace(duel: &Duel, round: &Round) -> Pace {
    let dice = duel.dice_count().max(1) as f64;
    match (duel.after_tie, round.decided()) {
        (AfterTie::Draw, _) => Pace::Flips(dice),
        (AfterTie::Restart, decided) if decided.is_zero() => Pace::MayNeverEnd,
        (AfterTie::Restart, decided) => Pace::Flips(dice / share(&decided, &round.rolls)),
    }
}

fn alone(counted: &Counted) -> Summary {
    let (dice, totals) = (&counted.duel.players[0], &counted.totals[0]);
    let (middle, name) = (counted.middle(), lone_name(counted.duel, "This roll"));
    let Some(mean) = counted.mean(0) else { return unproved() };
    let outcome = |name: String, colour, totals| Outcome {
        chance: counted.chance(0, totals).as_ref().map(Answer::percent),
        ..Outcome::new(&name, &format!("the total is {}", name.to_ascii_lowercase()), colour)
    };
    let (lowest, highest) = (number(totals.lowest()), number(totals.highest()));
    let range = match (dice.lowest(), dice.highest()) {
        (i64::MIN, i64::MAX) => "has no limit either way".to_owned(),
        (i64::MIN, _) => format!("runs from {highest} down without limit"),
        (_, i64::MAX) => format!("runs from {lowest} up without limit"),
        _ => format!("runs from {lowest} to {highest}"),
    };
    let deviation = if dice.is_bounded() {
        square_root(&totals.variance())
    } else {
        format!("about {}", rounded(approximate(&totals.variance()).sqrt(), 3))
    };
    let remark = if totals.lowest() == totals.highest() {
        text!("It never varies.")
    } else {
        text!("It {range}, with a standard deviation of {deviation}.")
    };
    let shown = match &mean {
        Value::Exact(mean) => Decimal::to_places(mean, 2).to_string(),
        proved => Answer::quantity(proved).shown(),
    };
    Summary {
        figure: Some(Answer::quantity(&mean).named("mean-1")),
        colour: Colour::Player(0),
        sentence: text!("{name} averages {shown}"),
        remark,
        outcomes: vec![
            outcome(format!("{} or more", number(middle)), Colour::Player(0), middle..=i64::MAX),
            outcome(format!("Under {}", number(middle)), Colour::Muted, i64::MIN..=middle - 1),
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
fn against_a_number(
    summary: &mut Summary,
    odds: &DuelOdds<Fraction>,
    (player, name): (usize, Span),
    target: i64,
) {
    let (win, target) = (&odds.wins[0], number(target));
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

fn in_a_circle(summary: &mut Summary, circle: &[usize], duel: &Duel) {
    let beats = |(player, rival)| {
        text!("{player} beats {rival}", player = strong(duel, player), rival = strong(duel, rival))
    };
    let round = Text::list(steps(circle).map(beats).collect(), " and ");
    if circle.len() < duel.players.len() {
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
        let named =
            |mean| Answer::quantity(&mean).brief().named(&format!("mean-{}", player + 1)).into();
        let mean: Text = counted.mean(player).map_or("not known".into(), named);
        text!("{mean} for {name}", name = strong(counted.duel, player), mean)
    };
    let means = Text::joined((0..counted.totals.len()).map(mean), ", ");
    Block::Note(text!("Mean totals: {means}.", means))
}

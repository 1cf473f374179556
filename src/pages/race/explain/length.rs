//! How much the length of a game varies, and how it depends on the winner.

use super::pattern;
use super::why::as_sum;
use crate::chance::{Run, generator};
use crate::engine::Value;
use crate::exact::{Fraction, approximate, fraction};
use crate::games::race::Race;
use crate::present::document::{Answer, Block, SectionContent, Span, Text, text};
use crate::present::number::{Decimal, square_root};
use crate::present::words::{GAME, Vocabulary};

/// Each pattern's mean wait alone. A lone pattern has it for its headline.
pub fn waits(race: &Race) -> Vec<Block> {
    if race.players() == 1 {
        return Vec::new();
    }
    let line = |(player, wait): (usize, &Value)| {
        let wait = Answer::quantity(wait).named(&format!("wait-{}", player + 1));
        let (name, own) = (Span::player(player), pattern(race, player));
        text!("{name}’s {own}: {sum}", name, own, sum = as_sum(race, player, wait))
    };
    let lead = text!(
        "Alone, a pattern waits one over its chance, and more for each end that also begins it. \
         In {flips}, on average:",
        flips = Vocabulary::of(&race.source).flip.many
    );
    let lines = race.mean_waits().iter().enumerate().map(line).collect();
    vec![Block::Paragraph(lead), Block::List(lines)]
}

pub fn spread(race: &Race) -> SectionContent {
    let (Ok(odds), Ok(moments)) = (race.odds(), race.moments()) else {
        return SectionContent {
            subtitle: "each pattern’s wait alone".to_owned(),
            blocks: Vec::new(),
        };
    };
    let flip = Vocabulary::of(&race.source).flip;
    let variance = Answer::quantity(&moments.variance).named("length-variance");
    let mut blocks = vec![Block::Paragraph(match &moments.variance {
        Value::Infinite => {
            text!(
                "A game can go on for ever, so the variance of its length is {variance}.",
                variance
            )
        }
        Value::Exact(value) => text!(
            "The number of {flips} in a game has a mean of {mean}, a standard deviation of \
             {deviation} and a variance of {variance}.",
            flips = flip.many,
            mean = Answer::quantity(&odds.length),
            deviation = Span::strong(&square_root(value)),
            variance
        ),
    })];
    let given = |(outcome, mean): (usize, &Option<Fraction>)| {
        let mean = Answer::quantity(mean.as_ref()?);
        Some(if outcome < race.players() {
            text!("{mean} when {player} wins", mean, player = Span::player(outcome))
        } else {
            text!("{mean} when it is tied", mean)
        })
    };
    let means: Vec<Text> = moments.mean_given.iter().enumerate().filter_map(given).collect();
    if race.players() > 1 && !means.is_empty() {
        blocks.push(Block::Paragraph(text!(
            "The mean length is {means}.",
            means = Text::list(means, " and ")
        )));
    }
    let subtitle = match &moments.variance {
        Value::Infinite => "a game can go on for ever".to_owned(),
        Value::Exact(value) => {
            let mean = Answer::quantity(&odds.length);
            let (flips, mean) = (flip.agreeing(mean.is_one()), mean.shown());
            format!("{mean} {flips}, give or take {}", square_root(value))
        }
    };
    SectionContent { subtitle, blocks }
}

/// The mean length of some of a run's games, beside the exact mean.
pub(super) fn played_mean(race: &Race, played: &PlayedLengths) -> Block {
    let sampled = format!("≈\u{A0}{}", Decimal::significant(&played.mean(), 4).unmarked());
    Block::Paragraph(text!(
        "In a sample of {games}, the mean number of {flips} was {sampled}. The exact mean is \
         {exact}.",
        games = GAME.counted(played.lengths.len() as u64),
        flips = Vocabulary::of(&race.source).flip.many,
        sampled = Span::strong(&sampled),
        exact = Answer::quantity(&played.exact_mean),
    ))
}

/// As many of a run's games as are quick to play.
pub(super) struct PlayedLengths {
    pub lengths: Vec<u64>,
    pub exact_mean: Fraction,
}

impl PlayedLengths {
    pub fn of(race: &Race, run: Run) -> Option<Self> {
        const MOST_GAMES: u64 = 50_000;
        const MOST_FLIPS: f64 = 3e6;
        let exact_mean = race.odds().ok()?.length.exact()?.clone();
        let flips_a_game = approximate(&exact_mean) * race.lanes() as f64;
        let games = run.games.min(MOST_GAMES).min((MOST_FLIPS / flips_a_game) as u64);
        let (simulator, mut generator) = (race.plain_simulator(), generator(run.seed, 0));
        let lengths = (0..games).map(|_| simulator.game(&mut generator).reward as u64).collect();
        (games > 0).then_some(Self { lengths, exact_mean })
    }

    pub fn mean(&self) -> Fraction {
        fraction(self.lengths.iter().sum::<u64>(), self.lengths.len())
    }
}

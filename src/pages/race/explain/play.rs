//! The commentary on a watched game.

use crate::exact::{Budget, fraction};
use crate::games::race::{Flip, Race, RaceEnding, RaceGame, RacePosition, Ties};
use crate::pattern::{Headway, Matches};
use crate::present::document::{Answer, AnswerValue, Span, Text, text};
use crate::present::number::grouped;
use crate::present::words::{Vocabulary, capitalised};

/// How the game stands. `name` names a player; `most_flips` is where a game is called off.
pub fn status(
    race: &Race,
    game: &RaceGame,
    most_flips: usize,
    name: &dyn Fn(usize) -> Span,
) -> Text {
    let flip = Vocabulary::of(&race.source).flip;
    let fact = |value: AnswerValue, shown: String, name: &str| {
        Answer::phrase(value, shown).named(name).harmless()
    };
    let length =
        fact(AnswerValue::Number(fraction(game.played, 1)), grouped(game.played), "game-length");
    let unused = game.unused(race);
    let unused = (unused > 0).then(|| format!("{} went unused.", flip.counted(unused as u64)));
    match game.ending {
        Some(RaceEnding::Win(player)) => {
            let winner = fact(
                (player + 1).to_string().into(),
                Text::from(name(player)).to_string(),
                "game-winner",
            );
            Text::sentences([
                text!("{winner} won on {flip} {length}.", winner, length),
                unused.into(),
            ])
        }
        Some(RaceEnding::Tie) => {
            let tie = fact("tie".to_owned().into(), "A tie".to_owned(), "game-winner");
            Text::sentences([text!("{tie} on {flip} {length}.", tie, length), unused.into()])
        }
        None if game.played >= most_flips => {
            text!(
                "No result in {flips}, the most that the table holds.",
                flips = flip.counted(game.played as u64)
            )
        }
        None if game.played == 0 => text!("Ready for the first {flip}."),
        None => {
            let latest = game.symbols_of(race, game.played - 1).into_iter();
            let latest: Vec<&str> = latest.map(|symbol| race.source.name(symbol)).collect();
            let tie = (game.ties.last() == Some(&game.played)).then_some(match race.ties {
                Ties::Restart => "A tie, so everyone starts over.",
                Ties::Draw | Ties::Continue => "A tie, so play goes on.",
            });
            let (flip, number, latest) =
                (capitalised(flip.one), grouped(game.played), latest.join(", "));
            let news = tie.map_or_else(|| falls(race, game, name), Text::from);
            let next = race
                .is_in_turns()
                .then(|| text!("Next: {next}.", next = name(game.position.turn())));
            Text::sentences([text!("{flip} {number}: {latest}."), news, next.into()])
        }
    }
}

/// What a miss has just cost. Of many players, it tells of the first two.
fn falls(race: &Race, game: &RaceGame, name: &dyn Fn(usize) -> Span) -> Text {
    const MOST_TOLD: usize = 2;
    const LONGEST_SPELLED: usize = 6;
    let fall = |(player, Headway { held, before }): (usize, Headway)| {
        let kept = match held {
            ..=LONGEST_SPELLED => Span::pattern(&race.patterns[player][..held], &race.source),
            _ => Span::strong(&grouped(held)),
        };
        let name = name(player);
        let has_waited = !race.movers(game.played - 1).contains(&race.lane_of(player));
        match held {
            _ if has_waited || before == 0 || held > before => None,
            0 => Some(text!("{name}: back to the start.", name)),
            _ if held == before => Some(text!("{name}: still on {kept}.", name, kept)),
            _ => Some(text!("{name}: back to {kept}.", name, kept)),
        }
    };
    Text::sentences(game.headway(race).into_iter().enumerate().filter_map(fall).take(MOST_TOLD))
}

/// Each player's chance from a position, or none if the race is too large to solve.
pub fn live_chances(
    (race, position): &(Race, RacePosition),
    budget: &mut Budget,
) -> Option<Vec<Answer>> {
    if race.check_size().is_err() {
        return Some(Vec::new());
    }
    Some(race.odds_within(*position, budget).ok()?.wins.iter().map(Answer::chance).collect())
}

/// The name under which the state diagram lights up a position or an ending.
pub fn spot_name(flip: Flip) -> String {
    match flip {
        Flip::Continues(position) => {
            let lanes = (0..Matches::CAPACITY).map(|lane| position.lane(lane).index());
            lanes
                .chain([position.turn()])
                .map(|index| index.to_string())
                .collect::<Vec<_>>()
                .join("-")
        }
        Flip::Ends(RaceEnding::Win(player)) => format!("win-{player}"),
        Flip::Ends(RaceEnding::Tie) => "tie".to_owned(),
    }
}

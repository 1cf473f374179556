//! The patter of the house.

use num_traits::Zero;

use super::summary::{outcomes, pace, summary};
use crate::exact::fraction;
use crate::games::race::{Coins, NoReplies, Race, RaceOdds, Replies};
use crate::pages::race::link::Picks;
use crate::pattern::Pattern;
use crate::present::document::{Answer, Block, Colour, Span, Summary, Text, text};
use crate::present::words::{GAME, describe_source, how_often};

pub fn name(player: usize, picks: Picks) -> &'static str {
    if player == picks.visitor() { "You" } else { "House" }
}

/// The rules in a line. They name the coin, since the house has no control that shows it.
pub fn rules(race: Option<&Race>) -> String {
    let contest = match race.map(|race| (describe_source(&race.source), race.coins)) {
        None => "You play the house.".to_owned(),
        Some((coin, Coins::Shared)) => format!("You play the house, with {coin}."),
        Some((coin, Coins::Own)) => format!("You play the house, each with {coin}."),
        Some((coin, Coins::Turns)) => {
            format!(
                "You play the house in turns, each with {coin}. Whoever picks first goes first."
            )
        }
    };
    format!("{contest} The first pattern to appear wins.")
}

/// The odds at last, and why it pays to pick second if it does. The first pattern is the opening.
pub fn reveal(race: &Race, picks: Picks) -> Summary {
    let (Ok(odds), 2) = (race.odds(), race.players()) else {
        return summary(race);
    };
    let leader = usize::from(odds.wins[1] > odds.wins[0]);
    let often = how_often(&odds.wins[leader], GAME);
    let (sentence, colour) = if odds.wins[leader].is_zero() {
        ("Neither of you can win".to_owned(), Colour::Text)
    } else if odds.wins[0] == odds.wins[1] {
        (format!("An even game: each of you wins {often}"), Colour::Text)
    } else if leader == picks.visitor() {
        (format!("You win {often}"), Colour::Player(leader))
    } else {
        (format!("The house wins {often}"), Colour::Player(leader))
    };
    let mut outcomes = outcomes(race, &odds);
    for (player, outcome) in outcomes.iter_mut().take(2).enumerate() {
        name(player, picks).clone_into(&mut outcome.name);
    }
    let replies = race.replies();
    Summary {
        figure: Some(Answer::chance(&odds.wins[leader])),
        colour,
        sentence: sentence.into(),
        remark: replies
            .as_ref()
            .map(|replies| judge_reply(race, &odds, replies, picks))
            .unwrap_or_default(),
        outcomes,
        details: replies.map(|replies| trick(race, &replies)).unwrap_or_default(),
        pace: pace(&odds),
        ..Summary::default()
    }
}

fn judge_reply(race: &Race, odds: &RaceOdds, replies: &Replies, picks: Picks) -> Text {
    let pattern = |symbols| Span::pattern(symbols, &race.source);
    let (opening, reply) = (pattern(&race.patterns[0]), pattern(&race.patterns[1]));
    let best = text!(
        "{best}, which wins with chance {win}",
        best = pattern(&replies.best[0]),
        win = Answer::chance(&replies.win)
    );
    let (lead, finding) = match picks {
        Picks::First if odds.wins[1] > odds.wins[0] => (
            Some("The trick:"),
            text!(
                "the house saw your {opening} before it chose, and took the best reply, {reply}.",
                opening,
                reply
            ),
        ),
        Picks::First => (
            Some("No trick this time."),
            text!(
                "The house took the best reply, {reply}, and even that does not beat {opening}.",
                reply,
                opening
            ),
        ),
        Picks::Second if race.patterns[0].len() != race.patterns[1].len() => (
            None,
            text!(
                "Your reply has another length than {opening}. Of the same length, the best is \
                 {best}.",
                opening,
                best
            ),
        ),
        Picks::Second if odds.wins[1] >= replies.win => (
            Some("Well picked."),
            text!("No reply of that length does better against {opening}.", opening),
        ),
        Picks::Second => (
            Some("You can do better."),
            text!("The best reply to {opening} is {best}.", opening, best),
        ),
    };
    Text::sentences([lead.map(Span::strong).into(), finding])
}

/// Why the best reply is the favourite, where it is and the usual reason holds.
fn trick(race: &Race, replies: &Replies) -> Vec<Block> {
    let pattern = |symbols| Span::pattern(symbols, &race.source);
    let opening = &race.patterns[0];
    let reply = Some(&race.patterns[1])
        .filter(|reply| replies.best.contains(reply))
        .unwrap_or(&replies.best[0]);
    let start = &opening[..opening.len() - 1];
    if race.coins != Coins::Shared
        || replies.win <= fraction(1, 2)
        || start.is_empty()
        || !reply.ends_with(start)
    {
        return Vec::new();
    }
    let mut blocks = vec![Block::Paragraph(text!(
        "To finish, {opening} must first show {start}. But {reply} ends with {start}, so it \
         often finishes just then, one step ahead.",
        opening = pattern(opening),
        start = pattern(start),
        reply = pattern(reply)
    ))];
    if replies.rule_of_thumb.as_ref().is_some_and(|rule| rule.pattern == *reply) {
        blocks.push(Block::Note(text!(
            "To do it yourself: write the opposite of the opening’s second symbol, and then \
             copy the opening without its last. Here that is {first}, and then {start}.",
            first = pattern(&reply[..1]),
            start = pattern(start)
        )));
    }
    blocks
}

/// The house's best replies to the race's first pattern, or why it has none.
pub fn best_replies(race: &Race) -> Result<Vec<Pattern>, String> {
    let why_not = |reason| match reason {
        NoReplies::OneSymbol => {
            "With only one symbol there is no other pattern for the house to pick."
        }
        NoReplies::TooMany { .. } | NoReplies::TooLarge(_) => {
            "There are too many replies for the house to weigh. Pick a shorter pattern."
        }
    };
    race.replies().map(|replies| replies.best).map_err(|reason| why_not(reason).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};
    use crate::pages::race::explain::tests::race;
    use crate::pages::race::link::RaceSettings;
    use crate::present::document::words;

    #[test]
    fn the_trick_as_it_is_worded_gives_the_best_reply_to_every_pattern_of_three() {
        for opening in ["HHH", "HHT", "HTH", "HTT", "THH", "THT", "TTH", "TTT"] {
            let (opposite, start) = (if &opening[1..2] == "H" { "T" } else { "H" }, &opening[..2]);
            let race = race(&format!("{opening},{opposite}{start}"));
            assert_eq!(best_replies(&race).unwrap(), race.patterns[1..]);
            let said = words(&reveal(&race, Picks::First).details);
            let steps = "the opposite of the opening’s second symbol, and then copy the opening \
                         without its last.";
            assert!(said.ends_with(&format!("{steps} Here that is {opposite}, and then {start}.")));
        }
    }

    #[test]
    fn the_reveal_tells_the_truth_about_the_reply() {
        for (query, sentence, remark, explains) in [
            ("players=HHH,THH", "The house wins seven games in eight", "The trick", true),
            ("players=HHH,HHH&picks=second", "Neither of you", "You can do better", true),
            ("players=HT,HH", "An even game", "No trick this time", false),
            ("players=HHH,THH&source=coin:0.95", "You win", "No trick this time", false),
            ("players=HHT,THH&picks=second", "You win three games in four", "Well picked", true),
            ("players=HHT,HTH&picks=second", "The house wins", "You can do better", true),
            (
                "players=HHT,H&picks=second",
                "You win every game",
                "Your reply has another length",
                true,
            ),
        ] {
            let settings = RaceSettings::read(&Draft::parse(&format!("#/race?{query}"))).unwrap();
            let summary = reveal(&settings.race, settings.picks);
            assert!(summary.sentence.to_string().starts_with(sentence), "{query}");
            assert!(summary.remark.to_string().starts_with(remark), "{query}");
            assert_eq!(!summary.details.is_empty(), explains, "{query}");
        }
    }
}

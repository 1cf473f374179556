//! A race, written as rules.

use super::RaceSettings;
use crate::games::race::{Coins, Race, Ties};
use crate::lang::ask::{Supply, Symbols};
use crate::link::Settings;
use crate::pages::rules::way_in::{PLAYERS, block, link_to, throw};
use crate::pattern::Pattern;
use crate::present::words::{Vocabulary, describe_source, listed};

pub fn rules_link(race: &Race) -> Option<String> {
    // With nothing left to chance, an endless race is a loop that rules refuse.
    if race.source.size() == 1 {
        return None;
    }
    let supply = Supply::endless(race.source.clone());
    let symbols = Symbols::of(&supply);
    let draw = supply.dice().map_or_else(|| Some(symbols.throw()), throw)?;
    let plural = symbols.plural();
    let names = &PLAYERS[..race.players()];
    // The list that each player watches.
    let lists: Vec<String> = match race.lanes() {
        1 => vec![plural.to_owned(); race.players()],
        _ => names.iter().map(|name| format!("{name}'s {plural}")).collect(),
    };
    let finish = |(list, pattern): (&String, &Pattern)| {
        let template = pattern.iter().copied().map(Some).collect();
        format!("{list} ends with {}", symbols.pattern(&template))
    };
    let finishes: Vec<String> = lists.iter().zip(&race.patterns).map(finish).collect();
    let lanes = &lists[..race.lanes()];
    let draws: Vec<String> = lanes.iter().map(|list| format!("add {draw} to {list}")).collect();

    let body = if let [finish] = &finishes[..] {
        let waiting = block(&format!("repeat until {finish}:"), &draws);
        format!("{plural} = []\n{waiting}\nfind size({plural})")
    } else {
        let win = |(finish, name)| format!("if {finish}: {name} wins");
        let wins: Vec<String> = finishes.iter().zip(names).map(win).collect();
        let round = if race.is_in_turns() {
            draws.into_iter().zip(wins).flat_map(<[String; 2]>::from).collect()
        } else if may_tie(race) {
            [draws, with_ties(race.ties, &finishes, lanes, wins)].concat()
        } else {
            [draws, wins].concat()
        };
        let each = if race.lanes() == 1 { "" } else { "each has " };
        format!("players {}\n{each}{plural} = []\n{}", names.join(", "), block("repeat:", &round))
    };
    link_to(&RaceSettings::of(race.clone()).subject(), &story(race), &body)
}

/// Whether the rules must say what a tie does. This is quicker than finding out if one can happen.
fn may_tie(race: &Race) -> bool {
    let ends_another = |pattern: &Pattern| {
        race.patterns.iter().filter(|other| other.ends_with(pattern)).count() > 1
    };
    match race.coins {
        Coins::Shared => race.patterns.iter().any(ends_another),
        Coins::Own => true,
        Coins::Turns => false,
    }
}

/// The lines that end a round in which several may finish together.
fn with_ties(ties: Ties, finishes: &[String], lanes: &[String], wins: Vec<String>) -> Vec<String> {
    let is_tied = match finishes {
        [first, second] => format!("{first} and {second}"),
        _ => format!("count([{}], true) > 1", finishes.join(", ")),
    };
    let ruling = match ties {
        Ties::Draw => format!("if {is_tied}: tie"),
        Ties::Restart => {
            let emptied: Vec<String> = lanes.iter().map(|list| format!("{list} = []")).collect();
            block(&format!("if {is_tied}:"), &emptied)
        }
        Ties::Continue => return vec![block(&format!("if not ({is_tied}):"), &wins)],
    };
    [vec![ruling], wins].concat()
}

fn story(race: &Race) -> String {
    let (source, flip) = (describe_source(&race.source), Vocabulary::of(&race.source).flip);
    if let [only] = &race.patterns[..] {
        let only = race.source.spell(only);
        return format!("Using {source}, how many {} does it take to get {only}?", flip.many);
    }
    let pick = |(player, pattern): (usize, &Pattern)| {
        format!("{} has {}", PLAYERS[player], race.source.spell(pattern))
    };
    let picks = listed(&race.patterns.iter().enumerate().map(pick).collect::<Vec<_>>());
    let play = match race.coins {
        Coins::Shared => format!("They watch the same {}, using", flip.many),
        Coins::Own => format!("They {flip} at once, each using"),
        Coins::Turns => format!("They {flip} in turns, each using"),
    };
    let tie = match race.ties {
        _ if !may_tie(race) => "",
        Ties::Draw => ", and a tie is a draw",
        Ties::Restart => ", and a tie starts over",
        Ties::Continue => ", and a tie plays on",
    };
    format!("{picks}. {play} {source}. The first pattern to appear wins{tie}.")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::pages::race::explain::tests::{any_race, race};
    use crate::pages::rules::way_in::{ENDINGS, assert_same_game};
    use crate::testing::seeded;

    fn check(race: Race) {
        let rules = rules_link(&race).unwrap();
        let can_end = race.patterns[0].iter().all(|&symbol| race.source.weight(symbol) > 0);
        let names: &[_] = match race.players() {
            1 if can_end => &[("length", "find-1")],
            1 => &[("never", "never")],
            _ => &ENDINGS,
        };
        assert_same_game(&RaceSettings::of(race).link(), &rules, names);
    }

    #[test]
    fn every_kind_of_source_is_written() {
        for link in [
            "HT,HH&source=coin:0.6&coins=own",
            "12,7-7&source=2d6",
            "4,3-3&source=2d4kh1&coins=turns",
            "AB,B&source=letters&ties=restart",
            "00,1&source=digits",
            "SUN-SUN,RAIN&source=SUN:2,RAIN:1",
        ] {
            check(race(link));
        }
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn the_rules_have_the_answers_of_the_race(race in any_race()) {
            check(race);
        }
    }
}

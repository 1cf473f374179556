//! A duel, written as rules.

use super::DuelSettings;
use crate::games::duel::{AfterTie, Duel};
use crate::link::Settings;
use crate::pages::rules::way_in::{block, link_to, throw};
use crate::present::document::player_name;
use crate::present::words::listed;

pub fn rules_link(duel: &Duel) -> Option<String> {
    // With nothing left to chance, a tie that is rolled again is a loop that rules refuse.
    if duel.players.iter().all(|dice| dice.span() == 1) {
        return None;
    }
    let title = DuelSettings::from(duel.clone()).subject();
    let throws: Vec<String> = duel.players.iter().map(throw).collect::<Option<_>>()?;
    if let [only] = &throws[..] {
        let story = format!("Roll {only}. What does it come to?");
        return link_to(&title, &story, &format!("total = {only}\nfind total"));
    }
    let names: Vec<&str> = (0..throws.len()).map(player_name).collect();
    let win = |name: &&str| {
        let rivals = names.iter().filter(|rival| *rival != name);
        let best = match &rivals.map(|rival| format!("{rival}'s total")).collect::<Vec<_>>()[..] {
            [only] => only.clone(),
            several => format!("max({})", several.join(", ")),
        };
        format!("if {name}'s total > {best}: {name} wins")
    };
    let by_player = || names.iter().zip(&throws);
    let rolls = by_player().map(|(name, throw)| format!("{name}'s total = {throw}"));
    let round: Vec<String> = rolls.chain(names.iter().map(win)).collect();
    let (play, tie) = match duel.after_tie {
        AfterTie::Draw => (round.join("\n") + "\ntie", "a draw"),
        AfterTie::Restart => (block("repeat:", &round), "rolled again"),
    };
    let picks: Vec<String> =
        by_player().map(|(name, throw)| format!("{name} has {throw}")).collect();
    let story = format!("{}. The highest roll wins, and a tie is {tie}.", listed(&picks));
    link_to(&title, &story, &format!("players {}\neach has total = 0\n{play}", names.join(", ")))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::chance::few_dice;
    use crate::link::Draft;
    use crate::pages::rules::way_in::{ENDINGS, assert_same_game};
    use crate::testing::{or_skip, seeded};

    #[test]
    fn a_duel_that_rules_cannot_hold_is_not_offered() {
        for players in
            [format!("d2{}", "-d3+d2".repeat(40)), "d20000-10000".into(), "3,3&ties=restart".into()]
        {
            let link = format!("#/duel?players={players}");
            assert_eq!(rules_link(&DuelSettings::read(&Draft::parse(&link)).unwrap().duel), None);
        }
    }

    proptest! {
        #![proptest_config(seeded(25))]

        #[test]
        fn the_rules_have_the_answers_of_the_duel(players in vec(few_dice(4.0), 1..4), replays: bool) {
            let names: &[_] = if players.len() == 1 { &[("mean-1", "find-1")] } else { &ENDINGS };
            let after_tie = if replays { AfterTie::Restart } else { AfterTie::Draw };
            let duel = Duel { players, after_tie };
            let rules = or_skip(rules_link(&duel))?;
            assert_same_game(&DuelSettings::from(duel).link(), &rules, names);
        }
    }
}

//! A duel, written as rules.

use super::{DuelSettings, names};
use crate::games::duel::{AfterTie, Duel};
use crate::lang::rules::highlight::has_a_meaning;
use crate::link::Settings;
use crate::pages::rules::way_in::{PLAYERS, block, link_to, throw};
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
    let names = names::all(duel);
    let own = names.all();
    let is_free = |name: &String| {
        let word = name.to_lowercase();
        word.chars().all(char::is_alphabetic) && word != "total" && !has_a_meaning(&word)
    };
    let names: Vec<&str> = if own.iter().all(is_free) {
        own.iter().map(String::as_str).collect()
    } else {
        PLAYERS[..own.len()].to_vec()
    };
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
    use crate::chance::{Dice, few_dice, varied_dice};
    use crate::exact::{approximate, fraction};
    use crate::lang::reduce::reduce;
    use crate::lang::testing::{Played, outcomes, script};
    use crate::link::Draft;
    use crate::link::values::read_dice;
    use crate::pages::rules::GAME;
    use crate::pages::rules::way_in::{ENDINGS, assert_same_game};
    use crate::testing::{or_skip, run_with_floor, seeded};

    #[test]
    fn a_duel_that_rules_cannot_hold_is_not_offered() {
        for players in
            [format!("d2{}", "-d3+d2".repeat(40)), "d20000-10000".into(), "3,3&ties=restart".into()]
        {
            let link = format!("#/duel?players={players}");
            assert_eq!(rules_link(&DuelSettings::read(&Draft::parse(&link)).unwrap().duel), None);
        }
    }

    #[test]
    fn the_rules_have_the_names_that_they_can_and_every_kind_of_dice() {
        for (players, line) in [
            ("Axe: 5d6cs>=5,Shield: 3d6cs>=4", "Axe's total = 5d6cs>=5"),
            ("Win: d6!>=5,Axe: floor((d2)d6/2)", "Ann's total = {d6!>=5}"),
        ] {
            let link = format!("#/duel?players={players}");
            let rules =
                rules_link(&DuelSettings::read(&Draft::parse(&link)).unwrap().duel).unwrap();
            assert!(Draft::parse(&rules).text(GAME).contains(line), "{rules}");
            if !players.contains('!') {
                assert_same_game(&link, &rules, &ENDINGS);
            }
        }
    }

    #[test]
    fn the_rules_have_the_exact_mean_of_each_form() {
        let forms = "3d6! 3d6!>=5 d6!p 4d6!dl1 d6xo 2d6ro<=2 4d6rr1kh3 d20min10 6d10cs>=6f1 5d4dl1dh1 \
                     {2d6+d8}kh1 d{0:2,1:4} d{3..8}";
        for form in forms.split(' ') {
            let link = format!("#/duel?players={form}");
            let duel = DuelSettings::read(&Draft::parse(&link)).unwrap().duel;
            assert_same_game(&link, &rules_link(&duel).unwrap(), &[("mean-1", "find-1")]);
        }
    }

    /// A total is as likely as the games that end with it, and at most all the unfinished ones too.
    #[test]
    fn the_rules_give_any_dice_the_chances_that_the_duel_does() {
        run_with_floor(30, 15, &varied_dice(), |dice| {
            let Ok(dice) = read_dice(&dice.to_string()) else { return Ok(false) };
            let lowered = script(&format!("find {}", throw(&dice).unwrap()));
            let mut results = outcomes(&reduce(lowered), 9);
            let unfinished = results.remove(&Played::Unfinished).map_or(0.0, |it| approximate(&it));
            let totals = dice.totals_to(Dice::PRECISION);
            for (played, chance) in results {
                let Played::Over(_, answers) = played else { panic!("{dice}: {played:?}") };
                let ways = totals.ways(answers[0].as_whole().unwrap()).clone();
                let missing = approximate(&(fraction(ways, totals.rolls()) - chance));
                prop_assert!((-1e-8..unfinished + 1e-8).contains(&missing), "{dice}: {answers:?}");
            }
            Ok(unfinished < 0.02)
        });
    }

    proptest! {
        #![proptest_config(seeded(25))]

        #[test]
        fn the_rules_have_the_answers_of_the_duel(players in vec(few_dice(4.0), 1..4), replays: bool) {
            let names: &[_] = if players.len() == 1 { &[("mean-1", "find-1")] } else { &ENDINGS };
            let after_tie = if replays { AfterTie::Restart } else { AfterTie::Draw };
            let duel = Duel::new(players, after_tie);
            let rules = or_skip(rules_link(&duel))?;
            assert_same_game(&DuelSettings::from(duel).link(), &rules, names);
        }
    }
}

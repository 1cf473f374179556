//! A race on coins, as formulas in the chance `p` of heads.

use super::{name, pattern};
use crate::chance::SourceKind;
use crate::exact::{Budget, TooLarge};
use crate::games::race::{Race, RaceEnding};
use crate::present::document::{SectionContent, text};
use crate::present::formula::{Formula, Quantity, formulas};

pub fn formula(race: &Race) -> SectionContent {
    if *race.source.kind() != SourceKind::Coin {
        return SectionContent::default();
    }
    formulas("p", |budget| find(race, budget))
}

/// A lone pattern's wait; or each player's chance, and that of a tie or of no end if they can be.
fn find(race: &Race, budget: &mut Budget) -> Result<Vec<Formula>, TooLarge> {
    let chain = race.with_any_bias(budget)?;
    if race.players() == 1 {
        let label = text!("The mean wait for {pattern}", pattern = pattern(race, 0));
        let function = chain.mean_reward(|flips| flips, |_| true, budget)?;
        return Ok(vec![Formula { label, quantity: Quantity::Mean, function }]);
    }
    let wins = (0..race.players()).map(|player| {
        let label = text!("The chance that {name} wins", name = name(race, player));
        (Some(RaceEnding::Win(player)), label, Quantity::Win(name(race, player).into()))
    });
    let others = [
        (Some(RaceEnding::Tie), text!("The chance of a tie"), Quantity::Chance),
        (None, text!("The chance that it never ends"), Quantity::Chance),
    ];
    let mut found = Vec::new();
    for (ending, label, quantity) in wins.chain(others) {
        let wanted = ending.map(|ending| race.outcome(ending));
        if let Some(function) = chain.chance(|end| Some(end == wanted), budget)?
            && (matches!(quantity, Quantity::Win(_)) || !function.numerator.is_zero())
        {
            found.push(Formula { label, quantity, function });
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::tests::{any_race, race};
    use super::*;
    use crate::chance::Source;
    use crate::engine::Value;
    use crate::exact::{Fraction, fraction};
    use crate::present::document::words;
    use crate::testing::{any_pattern, seeded};

    fn assert_agrees_with_the_solver(race: &Race, p: &Fraction) {
        let found = find(race, &mut Budget::unlimited()).unwrap();
        let found: Vec<_> = found.iter().map(|formula| formula.function.at(p)).collect();
        let odds = Race { source: Source::coin(p).unwrap(), ..race.clone() }.odds().unwrap();
        if race.players() == 1 {
            return assert_eq!(Value::Exact(found[0].clone()), odds.length);
        }
        let others = [odds.tie, odds.never].into_iter().filter(|chance| *chance > fraction(0, 1));
        assert_eq!(found, odds.wins.into_iter().chain(others).collect::<Vec<_>>());
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn agrees_with_the_solver(
            rules in any_race(),
            patterns in vec(any_pattern(&Source::fair_coin(), 3), 1..=3),
            p in 1..1_000,
        ) {
            let race = Race { patterns, source: Source::fair_coin(), ..rules };
            assert_agrees_with_the_solver(&race, &fraction(p, 1_000));
        }
    }

    #[test]
    fn is_right_for_eight_coins_and_for_a_game_that_may_not_end() {
        for link in ["H,T,H,T,H,T,H,HT&coins=own&ties=draw", "H,HH,TH&ties=continue"] {
            assert_agrees_with_the_solver(&race(link), &fraction(3, 7));
        }
    }

    #[test]
    fn says_where_the_game_is_even() {
        for (link, fact) in [
            ("HT,HH&coins=own", "even at p ≈ 0.586648."),
            ("HHH,HTH", "HHH wins:\np/(1+p−p^2)"),
            ("HHH,HTH", "even at p ≈ 0.618034."),
            ("HHT,TTH", "even at p = 1/2."),
            ("HH,HT,TH,TT", "even at p = 1/2."),
            ("H,TH,TT", "no bias gives every player"),
            ("HHTH,HHTH", "even whatever the bias"),
            ("H,H&coins=turns", "Player 1 is ahead whatever the bias"),
            ("HH", "(1+p)/p^2"),
            ("HTTHHHTHTTTTHHTHTHHT,TTHTHHHHTTHTHTTTHHTH&ties=continue", "is ahead"),
            ("HTTHHHTH,TTTTHHTH,THHTTTHT,HHHHTTHT,HTHTHTHT&coins=own", "too large"),
        ] {
            let said = words(&formula(&race(link)).blocks);
            assert!(said.contains(fact), "{fact} is not in {said}");
        }
    }
}

//! The game of a bet, written as rules.

use crate::games::dice_nim::Bet;
use crate::games::nim::{Amounts, Last, Series, Take};
use crate::pages::nim::explain::words::describe_rules;
use crate::pages::rules::way_in::{block, link_to, throw};

pub fn rules_link(bet: &Bet) -> Option<String> {
    /// Rules are solved move by move, with no formula, and this many take a second or two.
    const MOST_MOVES: f64 = 2e6;
    let sizes = || bet.heaps().iter().map(|dice| dice.highest() as u32);
    let positions: f64 = sizes().map(|size| f64::from(size + 1)).product();
    if positions * f64::from(sizes().sum::<u32>()) > MOST_MOVES {
        return None;
    }
    let (take, last) = (&bet.rules().take, bet.rules().last);
    let smallest = (1..=Amounts::LARGEST).find(|&size| take.opening(size).count() > 0)?;
    let amounts = match take {
        Take::Any => "1..heaps[heap]".to_owned(),
        Take::UpTo(most) => format!("1..min(heaps[heap], {most})"),
        Take::Half => "1..floor(heaps[heap] / 2)".to_owned(),
        Take::Series(Series::Squares) => "1..heaps[heap] where how_many is square".to_owned(),
        Take::Series(Series::Primes) => "2..heaps[heap] where how_many is prime".to_owned(),
        Take::Series(Series::Powers) | Take::Only(_) => {
            let allowed = take.opening(sizes().max()?.max(smallest));
            let each: Vec<u32> = (0..).map_while(|rank| allowed.ranked(rank)).collect();
            format!("{each:?} where how_many <= heaps[heap]")
        }
        Take::Double => return None,
    };
    let turn = [
        format!("if max(heaps) < {smallest}: {}", if last == Last::Wins { "lose" } else { "win" }),
        format!("choose heap from 1..{} where heaps[heap] >= {smallest}", bet.heaps().len()),
        format!("choose how_many from {amounts}"),
        "heaps[heap] -= how_many".to_owned(),
    ];
    let heaps = bet.heaps().iter().map(throw).collect::<Option<Vec<_>>>()?.join(", ");
    let body = format!("players Ann, Bob\nheaps = [{heaps}]\n{}", block("take turns:", &turn));
    link_to("Dice Nim", &format!("Dice set the heaps. {}", describe_rules(bet.rules())), &body)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};
    use crate::pages::dice_nim::DiceNimSettings;
    use crate::pages::rules::way_in::{ENDINGS, assert_same_game};

    fn offered(link: &str) -> Option<String> {
        rules_link(&DiceNimSettings::read(&Draft::parse(link)).ok()?.bet)
    }

    #[test]
    fn the_rules_have_the_answers_of_the_bet_under_every_rule_for_taking() {
        let mut checked = 0;
        for take in ["any", "1-2", "1,3,4", "2,5", "20", "squares", "primes", "powers", "half"] {
            for last in ["wins", "loses"] {
                for heaps in ["d10-1", "2d2kh1,d{0,5}"] {
                    let link = format!("#/dice-nim?heaps={heaps}&last={last}&take={take}");
                    let Some(rules) = offered(&link) else { continue };
                    assert_same_game(&link, &rules, &ENDINGS);
                    checked += 1;
                }
            }
        }
        assert_eq!(checked, 36);
    }

    #[test]
    fn a_game_too_large_to_be_played_as_rules_is_not_offered() {
        assert!(offered("#/dice-nim?heaps=5xd6").is_some());
        assert_eq!(offered("#/dice-nim?heaps=100xd6"), None);
    }
}

//! One folder a game: its rules, its exact odds, how it is played and how it is simulated.

pub mod cards;
pub mod dice_nim;
pub mod duel;
pub mod fixed_length;
pub mod nim;
pub mod race;
pub mod score;
pub mod streak;
pub mod table;

#[cfg(test)]
mod tests {
    use super::cards::Cards;
    use super::dice_nim::{Bet, BetOdds};
    use super::duel::{AfterTie, Counted, Duel};
    use super::race::{Coins, Race, RacePosition, Ties};
    use super::score::Score;
    use super::streak::Streak;
    use super::table::Matchups;
    use crate::chance::{Dice, Source};
    use crate::exact::Budget;
    use crate::testing::{pattern, weighted};

    /// Whether each solver finishes within a frame: on an everyday game, or on one near its limits.
    fn finishes(is_large: bool) -> [bool; 7] {
        let size = |everyday: u32, large: u32| if is_large { large } else { everyday };
        let (frame, source) = (|| Budget::new(12.0), Source::fair_coin());
        let pair = |length| ["H", "T"].map(|last| pattern(&source, &("H".repeat(length) + last)));
        let (coins, ties, length) = (Coins::Own, Ties::Restart, size(3, 6) as usize);

        let patterns = pair(size(9, 35) as usize).into();
        let race = Race { patterns, source: source.clone(), coins, ties };
        let table = Matchups { length, against: length, source: weighted(&[3, 2]), coins, ties };
        let streak = Streak::new(pair(9).into(), source.clone(), size(200, 10_000).into());
        let score = Score::new(pair(1), source.clone(), size(100, 1_000).into());
        let cards = Cards::new(pair(size(2, 9) as usize), size(26, 52).into(), size(26, 52).into());
        let dice = Dice::plain(size(10, 125), 20, 0);
        let duel = Duel::new(vec![dice; 8], AfterTie::Draw);
        let bet = Bet::new(vec![Dice::plain(10, size(20, 1_000), 0); 20], <_>::default());
        [
            race.odds_within(RacePosition::START, &mut frame()).is_ok(),
            table.solve_within(&mut frame()).is_ok(),
            streak.unwrap().appears_within(&mut frame()).is_ok(),
            score.unwrap().odds_within(&mut frame()).is_ok(),
            cards.unwrap().odds_within(&mut frame()).is_ok(),
            Counted::within(&duel, &mut frame()).is_ok(),
            BetOdds::within(&bet.unwrap(), &mut frame()).is_ok(),
        ]
    }

    #[test]
    fn a_frame_is_enough_for_everyday_games_and_not_for_the_largest() {
        assert_eq!([finishes(false), finishes(true)], [[true; 7], [false; 7]]);
    }
}

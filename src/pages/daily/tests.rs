use std::collections::BTreeSet;
use std::iter;

use super::bet::{WEEKS, scheduled};
use super::closeness::Closeness;
use super::families::FAMILIES;
use super::*;
use crate::answers;
use crate::chance::generator;
use crate::exact::{approximate, fraction};
use crate::pages::nim::link::Digest;

/// The whole schedule, once round.
fn days() -> impl Iterator<Item = Date> {
    iter::successors(read_day("2026-12-31").ok(), |day| day.next_day()).take(7 * WEEKS)
}

fn example_of(day: Date) -> &'static str {
    scheduled(day).split(':').next().unwrap()
}

#[test]
fn no_bet_repeats_within_a_year_and_no_game_within_three_days() {
    assert_eq!(days().map(scheduled).collect::<BTreeSet<_>>().len(), days().count());
    assert_eq!(scheduled(read_day("2028-01-06").unwrap()), "de-mere:4,1");
    let examples: Vec<&str> = days().chain(days().take(3)).map(example_of).collect();
    assert!(examples.windows(4).all(|days| !days[1..].contains(&days[0])));
}

/// The digest was worked out apart from the engine, from a closed formula or a recurrence for each
/// family. If it fails, a date has lost its bet or its answer.
#[test]
fn every_date_keeps_its_bet_and_is_solved_exactly() {
    let mut digest = Digest::of(&[]);
    for day in days() {
        let (entry, bet) = (scheduled(day), Bet::of(day));
        let chance = bet::chance(bet.setup()).expect(entry);
        assert!((0.05..=0.95).contains(&approximate(&chance)), "{entry}");
        assert!(bet.story().contains(" bet ") && bet.reason(&chance).ends_with('.'), "{entry}");
        digest = digest.and(format!("{entry}={chance}\n").as_bytes());
    }
    assert_eq!(digest, Digest(0x8733_71e6_42cf_7656));
}

#[test]
fn some_dates_in_full() {
    let rows = "2026-12-31 de-mere&dice=4&sixes=1 671/1296 no sixes (≈ 48.23%).
        2027-01-02 rising-dice&a_sides=4&b_sides=8&c_sides=20 79/160 the second in 77.5%
        2027-01-14 bayes&coins=10&flips=3 8/17 odds are 8 to 9
        2027-01-25 ruin&purse=2&goal=6&chance_of_heads=40%25 16/133 ≈ 6.391 flips
        2027-01-31 aces&dealt=10&aces=2 1257/7735 one ace (≈ 42.40%)";
    for row in rows.lines() {
        let cells: Vec<&str> = row.trim().splitn(4, ' ').collect();
        let [day, link, chance, figures] = cells[..] else { panic!("{row}") };
        let (bet, exact) = DailySettings { day: read_day(day).ok() }.solved().unwrap();
        assert_eq!(bet.rules_link, format!("#/rules?example={link}"));
        assert_eq!(answers(&format!("#/daily?day={day}")).unwrap()["chance"], chance);
        assert_eq!(answers(&bet.rules_link).unwrap()["find-1"], chance);
        let reason = bet.reason(&exact).replace('\u{A0}', " ");
        assert!(reason.contains(figures), "{reason}");
    }
}

#[test]
fn watched_games_are_won_about_as_often_as_the_answer_says() {
    const GAMES: usize = 60;
    for family in &FAMILIES {
        let day = days().find(|&day| example_of(day) == family.example);
        let (bet, chance) = DailySettings { day }.solved().unwrap();
        let won = bet.rounds(&mut generator(1, 0)).take(GAMES).filter(|round| round.is_won).count();
        let error = won as f64 / GAMES as f64 - approximate(&chance);
        assert!(error.abs() < 0.2 && !bet.illustration().pieces.is_empty(), "{}", family.example);
    }
}

#[test]
fn a_guess_is_scored_by_the_points_that_it_is_said_to_be_out() {
    for (guess, stars, sentence) in [
        (52, 5, "Spot on!"),
        (51, 5, "You were 1 point under"),
        (62, 3, "You were 10 points over"),
        (63, 2, "You were 11 points over"),
        (0, 0, "You were 52 points under"),
    ] {
        let closeness = Closeness::of(guess, &fraction(671, 1296));
        assert_eq!((closeness.score(), closeness.sentence().as_str()), (stars, sentence));
    }
}

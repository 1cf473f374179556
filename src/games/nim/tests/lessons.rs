use std::collections::HashMap;
use std::iter::successors;

use time::{Date, Month};

use super::{Search, game};
use crate::chance::generator;
use crate::games::nim::{Hint, Last, Level, Side, Take, daily};

/// The first day that the site offered, and the ten years and more that follow it.
fn days() -> impl Iterator<Item = Date> {
    let first = Date::from_calendar_date(2026, Month::December, 28).ok();
    successors(first, |day| day.next_day()).take(4_000)
}

fn digest(numbers: Vec<u32>) -> u32 {
    numbers.into_iter().fold(0, |sum, number| sum.wrapping_mul(31).wrapping_add(number))
}

#[test]
fn every_daily_puzzle_for_ten_years_can_be_won() {
    let mut searches = HashMap::new();
    for day in days() {
        let game = daily::puzzle(day);
        let search = searches
            .entry(format!("{:?}", game.rules()))
            .or_insert_with(|| Search::new(game.rules()));
        assert!(!search.winning_moves(&game).is_empty(), "{day}: {game:?}");
    }
}

#[test]
fn a_date_keeps_its_puzzle() {
    let heaps: Vec<Vec<u32>> =
        days().map(|day| daily::puzzle(day).start().heaps().to_vec()).collect();
    assert_eq!((heaps[1].as_slice(), digest(heaps.concat())), (&[3, 4, 5, 6][..], 1_770_286_447));
}

#[test]
fn a_date_keeps_its_replies() {
    let mut replies = Vec::new();
    for day in days().take(1_000) {
        let start = daily::puzzle(day);
        for opening in Hint::of(&start).winning_moves {
            let mut game = start.after(opening).unwrap();
            while let Some(step) = daily::reply(day, &game) {
                game.play(step).unwrap();
                replies.extend([step.heap as u32, step.amount]);
            }
        }
    }
    assert_eq!((replies.len(), digest(replies)), (33_276, 2_265_527_727));
}

#[test]
fn every_level_deals_fresh_heaps_that_the_learner_can_win() {
    for level in Level::ALL {
        let (generator, mut search) = (&mut generator(1, 0), Search::new(&level.rules()));
        let mut before = Vec::new();
        for _ in 0..200 {
            let heaps = level.deal(&before, generator).start().heaps().to_vec();
            assert_ne!(heaps, before);
            assert_eq!(search.mover_wins(&heaps), level.learner() == Side::First, "{heaps:?}");
            before = heaps;
        }
    }
}

#[test]
fn a_position_names_the_earliest_level_that_wins_it() {
    let plain = |heaps: &[u32]| Level::teaching(&game(Last::Wins, Take::Any, heaps)).unwrap();
    assert_eq!(plain(&[0, 9]), Level::OneHeap);
    assert_eq!(plain(&[5, 2, 5]), Level::MakeEqual);
    assert_eq!(plain(&[9, 3, 1]), Level::OneTwoThree);
    assert_eq!(plain(&[3, 4, 5]), Level::Groups);
    assert_eq!(plain(&[3, 4, 6, 9]), Level::AnyPosition);
    assert_eq!(Level::teaching(&game(Last::Wins, Take::Half, &[9])), None);
}

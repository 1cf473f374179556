use proptest::collection::vec;
use proptest::prelude::*;

use super::{Search, after, any_rules, game, legal_moves, moves, only};
use crate::chance::generator;
use crate::games::nim::{Game, Grundy, Hint, Last, Outcome, Rules, Skill, Take, Twist};
use crate::testing::seeded;

fn assert_agrees_with(search: &mut Search, heaps: &[u32]) {
    let game = Game::new(search.rules.clone(), heaps).unwrap();
    let hint = Hint::of(&game);
    assert_eq!(hint.outcome == Outcome::Win, search.mover_wins(heaps), "{game:?}");
    assert_eq!(hint.winning_moves, search.winning_moves(heaps), "{game:?}");
    match Skill::Perfect.choose(&game, &mut generator(1, game.start().counters())) {
        Some(step) if hint.outcome == Outcome::Win => assert!(hint.winning_moves.contains(&step)),
        Some(step) => assert!(legal_moves(heaps, &game.rules().take).contains(&step)),
        None => assert!(game.ending().is_some()),
    }
}

#[test]
fn every_position_of_up_to_four_heaps_of_seven_agrees_with_the_search() {
    for last in [Last::Wins, Last::Loses] {
        let mut search = Search::new(&Rules { last, take: Take::Any });
        for count in 1..=4 {
            for digits in 0..8u32.pow(count) {
                let heaps: Vec<_> = (0..count).map(|place| digits / 8u32.pow(place) % 8).collect();
                assert_agrees_with(&mut search, &heaps);
            }
        }
    }
}

#[test]
fn the_misere_rule_holds_for_every_set_of_amounts_up_to_six() {
    for members in 1..64 {
        let amounts: Vec<_> = (1..=6).filter(|amount| members >> (amount - 1) & 1 == 1).collect();
        let rules = Rules { last: Last::Loses, take: only(&amounts) };
        let (grundy, mut search) = (Grundy::new(&rules.take, 12), Search::new(&rules));
        for a in 0..=12 {
            for heaps in (0..=a).flat_map(|b| (0..=b).map(move |c| [a, b, c])) {
                let lost = grundy.balance(&heaps).is_lost(Last::Loses);
                assert_ne!(lost, search.mover_wins(&heaps), "{heaps:?} under {amounts:?}");
            }
        }
    }
}

#[test]
fn known_positions_have_their_known_winning_moves() {
    let check = |last, take, heaps: &[u32], expected: &[(usize, u32)]| {
        assert_eq!(Hint::of(&game(last, take, heaps)).winning_moves, moves(expected));
    };
    check(Last::Wins, Take::Any, &[20, 21, 22], &[(1, 17), (2, 19), (3, 21)]);
    check(Last::Loses, Take::Any, &[1, 3, 5, 7], &[]);
    check(Last::Loses, Take::UpTo(3), &[21], &[]);
    check(Last::Loses, Take::UpTo(3), &[5, 9, 4], &[(1, 1), (2, 1), (3, 3)]);
    check(Last::Wins, only(&[1, 3, 4]), &[8, 3, 10], &[(1, 1), (2, 1), (2, 3), (3, 1), (3, 3)]);
    check(Last::Loses, only(&[1, 3, 4]), &[8, 3, 9], &[(1, 1), (2, 1), (2, 3), (3, 1)]);
    check(Last::Loses, only(&[2, 5]), &[1, 3], &[]);
}

#[test]
fn a_hint_shows_its_columns_and_the_twist() {
    let hint = |last, heaps: &[u32]| Hint::of(&game(last, Take::Any, heaps));
    let classic = hint(Last::Wins, &[3, 4, 5]);
    assert_eq!((classic.columns().collect(), classic.nim_sum), (vec![4, 2, 1], 2));
    assert_eq!(hint(Last::Wins, &[0]).columns().count(), 1);
    assert_eq!(hint(Last::Wins, &[1, 1]).twist, None);
    assert_eq!(hint(Last::Loses, &[1, 2, 2]).twist, None);
    assert_eq!(hint(Last::Loses, &[1, 1, 2]).twist, Some(Twist::OneLarge));
    assert_eq!(hint(Last::Loses, &[1, 1]).twist, Some(Twist::AllSmall));
}

#[test]
fn the_largest_games_are_played_without_listing_their_moves() {
    let dense = Take::from_ranges(&[2..=10_000]).unwrap();
    for take in [Take::Any, Take::UpTo(u32::MAX), Take::UpTo(u32::MAX - 1), Take::UpTo(6), dense] {
        let heaps = [take.largest_heap(); 100];
        let mut game = game(Last::Wins, take, &heaps);
        for outcome in [Outcome::Win, Outcome::Loss] {
            game.play(Skill::Perfect.choose(&game, &mut generator(1, 0)).unwrap()).unwrap();
            assert_eq!(Hint::of(&game).outcome, outcome);
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_rules_agree_with_the_search(rules in any_rules(), heaps in vec(0..12u32, 1..5)) {
        assert_agrees_with(&mut Search::new(&rules), &heaps);
    }

    #[test]
    fn the_sieve_finds_the_least_value_out_of_reach(
        amounts in vec(prop_oneof![1..12u64, 1..200u64], 1..12),
        largest in 0..400u32,
    ) {
        let grundy = Grundy::new(&only(&amounts), largest);
        for size in 0..=largest {
            let left = amounts.iter().filter_map(|&amount| size.checked_sub(amount as u32));
            let reached: Vec<_> = left.map(|size| grundy.value(size)).collect();
            prop_assert_eq!(Some(grundy.value(size)), (0..=12).find(|v| !reached.contains(v)));
        }
    }

    #[test]
    fn a_lost_game_is_defended_stubbornly(rules in any_rules(), mut heaps in vec(1..9u32, 2..4)) {
        let mut search = Search::new(&rules);
        if let Some(&step) = search.winning_moves(&heaps).first() {
            heaps = after(&heaps, step);
        }
        let mut conceded = |step| {
            let next = after(&heaps, step);
            (search.winning_moves(&next).len(), rules.take.choices(next[step.heap]) == 0)
        };
        let game = Game::new(rules.clone(), &heaps).unwrap();
        let chosen = Skill::Perfect.choose(&game, &mut generator(1, 0)).map(&mut conceded);
        prop_assert_eq!(chosen, legal_moves(&heaps, &rules.take).into_iter().map(conceded).min());
    }
}

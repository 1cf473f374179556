//! Every shortcut against a search of the game tree, and then play and lessons.

use std::collections::HashMap;
use std::iter::successors;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use time::{Date, Month};

use super::{
    Ending, Grundy, HeapsError, Hint, Last, Level, Mark, Move, MoveError, NimMatch, Outcome,
    Reason, Review, Rules, Series, Side, Skill, Take, TakeError, Twist, daily, puzzle,
};
use crate::chance::generator;
use crate::testing::seeded;

/// Best play straight from the rules, with no Grundy values and no Fibonacci numbers.
pub struct Search {
    rules: Rules,
    known: HashMap<(Vec<u32>, Option<u32>), bool>,
}

impl Search {
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), known: HashMap::new() }
    }

    pub fn mover_wins(&mut self, heaps: &[u32]) -> bool {
        self.wins_after(heaps, None)
    }

    fn wins_after(&mut self, heaps: &[u32], previous: Option<u32>) -> bool {
        let mut key = (heaps.to_vec(), previous.filter(|_| self.rules.take == Take::Double));
        key.0.sort_unstable();
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let moves = legal_moves(heaps, previous, &self.rules.take);
        let wins = if moves.is_empty() {
            self.rules.last == Last::Loses
        } else {
            moves.into_iter().any(|step| !self.wins_after(&after(heaps, step), Some(step.amount)))
        };
        self.known.insert(key, wins);
        wins
    }

    fn winning_moves(&mut self, game: &NimMatch) -> Vec<Move> {
        let (heaps, mut moves) = (game.position().heaps(), moves_in(game));
        moves.retain(|&step| !self.wins_after(&after(heaps, step), Some(step.amount)));
        moves
    }
}

/// Each rule as it is said in words, with none of the code under test.
fn legal_moves(heaps: &[u32], previous: Option<u32>, take: &Take) -> Vec<Move> {
    let is_legal = |&Move { heap, amount }: &Move| match take {
        Take::Any => true,
        Take::UpTo(most) => amount <= *most,
        Take::Only(amounts) => amounts.as_slice().contains(&amount),
        Take::Series(Series::Squares) => amount.isqrt().pow(2) == amount,
        Take::Series(Series::Primes) => {
            (1..=amount).filter(|factor| amount % factor == 0).count() == 2
        }
        Take::Series(Series::Powers) => amount.is_power_of_two(),
        Take::Half => 2 * amount <= heaps[heap],
        Take::Double => previous.map_or(amount < heaps[heap], |previous| amount <= 2 * previous),
    };
    (0..heaps.len())
        .flat_map(|heap| (1..=heaps[heap]).map(move |amount| Move { heap, amount }))
        .filter(is_legal)
        .collect()
}

fn moves_in(game: &NimMatch) -> Vec<Move> {
    let previous = game.moves().last().map(|step| step.amount);
    legal_moves(game.position().heaps(), previous, &game.rules().take)
}

fn after(heaps: &[u32], step: Move) -> Vec<u32> {
    let mut heaps = heaps.to_vec();
    heaps[step.heap] -= step.amount;
    heaps
}

fn game(last: Last, take: Take, heaps: &[u32]) -> NimMatch {
    NimMatch::new(Rules { last, take }, heaps).unwrap()
}

/// Moves as a link writes them, with heaps counted from 1.
fn moves(pairs: &[(usize, u32)]) -> Vec<Move> {
    pairs.iter().map(|&(heap, amount)| Move { heap: heap - 1, amount }).collect()
}

pub fn only(amounts: &[u64]) -> Take {
    let ranges: Vec<_> = amounts.iter().map(|&amount| amount..=amount).collect();
    Take::from_ranges(&ranges).unwrap()
}

/// One or more of every kind of rule.
fn every_take() -> Vec<Take> {
    let series = [Series::Squares, Series::Primes, Series::Powers].map(Take::Series);
    let others =
        [Take::Any, Take::UpTo(3), only(&[1, 3, 4]), only(&[2, 5]), Take::Half, Take::Double];
    [&series[..], &others].concat()
}

/// Both conventions and every kind of take rule, sets without 1 included.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    let take = prop_oneof![
        4 => select(every_take()),
        1 => (1..6u32).prop_map(Take::UpTo),
        3 => vec(1..9u64, 1..5).prop_map(|amounts| only(&amounts)),
    ];
    let last = prop_oneof![Just(Last::Wins), Just(Last::Loses)];
    (last, take).prop_map(|(last, take)| Rules { last, take })
}

pub fn rules_with_values() -> impl Strategy<Value = Rules> {
    any_rules().prop_filter("several heaps", |rules| rules.take != Take::Double)
}

/// A game on as many of these heaps as the rules take.
fn fitted(rules: &Rules, heaps: &[u32]) -> NimMatch {
    NimMatch::new(rules.clone(), &heaps[..heaps.len().min(rules.take.most_heaps())]).unwrap()
}

fn assert_agrees_with(search: &mut Search, game: &NimMatch) {
    let (hint, legal, heaps) = (Hint::of(game), moves_in(game), game.position().heaps());
    for (heap, &size) in heaps.iter().enumerate() {
        for step in (0..=size + 1).map(|amount| Move { heap, amount }) {
            assert_eq!(game.after(step).is_ok(), legal.contains(&step), "{step:?} in {game:?}");
        }
    }
    let previous = game.moves().last().map(|step| step.amount);
    assert_eq!(hint.outcome == Outcome::Win, search.wins_after(heaps, previous), "{game:?}");
    assert_eq!(hint.winning_moves, search.winning_moves(game), "{game:?}");
    match Skill::Perfect.choose(game, &mut generator(1, game.start().counters())) {
        Some(step) if hint.outcome == Outcome::Win => assert!(hint.winning_moves.contains(&step)),
        Some(step) => assert!(legal.contains(&step)),
        None => assert!(legal.is_empty() && game.ending().is_some()),
    }
}

/// Every list of `count` heaps of up to `largest`, with the largest first.
fn positions(count: usize, largest: u32) -> Vec<Vec<u32>> {
    let longer = |heaps: Vec<u32>| {
        (0..=heaps.last().copied().unwrap_or(largest))
            .map(move |size| [&heaps[..], &[size]].concat())
    };
    (0..count).fold(vec![Vec::new()], |all, _| all.into_iter().flat_map(longer).collect())
}

#[test]
fn every_rule_agrees_with_a_search_of_the_whole_game() {
    for (take, last) in
        every_take().into_iter().flat_map(|take| [(take.clone(), Last::Wins), (take, Last::Loses)])
    {
        let rules = Rules { last, take };
        let mut search = Search::new(&rules);
        for (count, largest) in
            [(1, 90), (2, 24), (3, 12), (4, 7)].into_iter().take(rules.take.most_heaps())
        {
            for start in positions(count, largest).iter().map(|heaps| fitted(&rules, heaps)) {
                assert_agrees_with(&mut search, &start);
                // A rule may look back at the move before.
                for step in moves_in(&start).into_iter().filter(|_| count == 1) {
                    let next = start.after(step).unwrap();
                    assert_agrees_with(&mut search, &next);
                    assert_eq!(next.rewound(0), start);
                }
            }
        }
    }
}

#[test]
fn the_misere_rule_holds_for_half_on_larger_heaps() {
    let rules = Rules { last: Last::Loses, take: Take::Half };
    let (grundy, mut search) = (Grundy::new(&rules.take, 0).unwrap(), Search::new(&rules));
    for heaps in
        [(2, 130), (3, 36), (5, 12)].into_iter().flat_map(|(count, most)| positions(count, most))
    {
        assert_ne!(
            grundy.balance(&heaps).is_lost(Last::Loses),
            search.mover_wins(&heaps),
            "{heaps:?}"
        );
    }
    // The rule's proof needs just this, of every heap of value 0 that has a move.
    for size in (2..=u32::BITS).map(|bits| u32::MAX >> (u32::BITS - bits)) {
        assert_eq!((grundy.value(size), grundy.amounts_to(size, 1).count()), (0, 1));
    }
}

#[test]
fn the_misere_rule_holds_for_every_set_of_amounts_up_to_six() {
    for members in 1..64 {
        let amounts: Vec<_> = (1..=6).filter(|amount| members >> (amount - 1) & 1 == 1).collect();
        let rules = Rules { last: Last::Loses, take: only(&amounts) };
        let (grundy, mut search) = (Grundy::new(&rules.take, 12).unwrap(), Search::new(&rules));
        for heaps in positions(3, 12) {
            let lost = grundy.balance(&heaps).is_lost(Last::Loses);
            assert_ne!(lost, search.mover_wins(&heaps), "{heaps:?} under {amounts:?}");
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
fn a_hint_gives_its_reason() {
    let reason = |last, take, heaps: &[u32]| Hint::of(&game(last, take, heaps)).reason;
    let plain = |last, heaps: &[u32], nim_sum, twist| {
        assert_eq!(
            reason(last, Take::Any, heaps),
            Reason::Values { values: heaps.to_vec(), nim_sum, twist }
        );
    };
    plain(Last::Wins, &[3, 4, 5], 2, None);
    plain(Last::Wins, &[1, 1], 0, None);
    plain(Last::Loses, &[1, 2, 2], 1, None);
    plain(Last::Loses, &[1, 1, 2], 2, Some(Twist::OneLarge));
    plain(Last::Loses, &[1, 1], 0, Some(Twist::AllSmall));
    assert_eq!(reason(Last::Wins, Take::Double, &[100]), Reason::Fibonacci(vec![89, 8, 3]));
    assert_eq!(reason(Last::Loses, Take::Double, &[12]), Reason::Fibonacci(vec![8, 3]));
}

#[test]
fn the_advice_lowers_a_value_where_another_move_wins_by_raising_one() {
    let hint = Hint::of(&game(Last::Wins, Take::UpTo(3), &[4, 6]));
    assert_eq!(hint.winning_moves, moves(&[(1, 2), (2, 2)]));
    assert_eq!(hint.advice(), Some(Move { heap: 1, amount: 2 }));
}

#[test]
fn the_largest_games_are_played_without_listing_their_moves() {
    let dense = Take::from_ranges(&[2..=10_000]).unwrap();
    let large = [Take::UpTo(u32::MAX), Take::UpTo(u32::MAX - 1), dense];
    for take in every_take().into_iter().chain(large) {
        let heaps = vec![take.largest_heap(); take.most_heaps()];
        let mut game = game(Last::Wins, take, &heaps);
        for _ in 0..2 {
            let before = Hint::of(&game).outcome;
            game.play(Skill::Perfect.choose(&game, &mut generator(1, 0)).unwrap()).unwrap();
            assert_ne!(Hint::of(&game).outcome, before);
        }
    }
}

#[test]
fn each_series_reaches_its_largest_heap() {
    let most = |series| {
        let take = Take::Series(series);
        take.opening(take.largest_heap()).largest().unwrap()
    };
    assert_eq!(
        [Series::Squares, Series::Primes, Series::Powers].map(most),
        [10_000, 9_973, 1 << 31]
    );
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_rules_agree_with_the_search(rules in any_rules(), heaps in vec(0..12u32, 1..5)) {
        assert_agrees_with(&mut Search::new(&rules), &fitted(&rules, &heaps));
    }

    #[test]
    fn the_sieve_finds_the_least_value_out_of_reach(
        amounts in vec(prop_oneof![1..12u64, 1..200u64], 1..12),
        largest in 0..400u32,
    ) {
        let grundy = Grundy::new(&only(&amounts), largest).unwrap();
        for size in 0..=largest {
            let left = amounts.iter().filter_map(|&amount| size.checked_sub(amount as u32));
            let reached: Vec<_> = left.map(|size| grundy.value(size)).collect();
            prop_assert_eq!(Some(grundy.value(size)), (0..=12).find(|v| !reached.contains(v)));
        }
    }

    #[test]
    fn a_lost_game_is_defended_stubbornly(rules in any_rules(), heaps in vec(1..9u32, 2..4)) {
        let (mut search, mut game) = (Search::new(&rules), fitted(&rules, &heaps));
        if let Some(&step) = search.winning_moves(&game).first() {
            game.play(step).unwrap();
        }
        let mut conceded = |step: Move| {
            let next = game.after(step).unwrap();
            (search.winning_moves(&next).len(), moves_in(&next).iter().all(|reply| reply.heap != step.heap))
        };
        let chosen = Skill::Perfect.choose(&game, &mut generator(1, 0)).map(&mut conceded);
        prop_assert_eq!(chosen, moves_in(&game).into_iter().map(conceded).min());
    }
}

fn play_out(mut game: NimMatch, first: Skill, second: Skill, seed: u64) -> NimMatch {
    let generator = &mut generator(seed, 0);
    let skill = |game: &NimMatch| if game.to_move() == Side::First { first } else { second };
    while let Some(step) = skill(&game).choose(&game, generator) {
        game.play(step).unwrap();
    }
    game
}

#[test]
fn amounts_are_merged_and_checked() {
    assert_eq!(only(&[3, 1, 2, 2]), Take::UpTo(3));
    assert_eq!(Take::from_ranges(&[4..=5_000, 1..=3]), Ok(Take::UpTo(5_000)));
    assert_eq!(Take::from_ranges(&[3..=4, 1..=1]), Ok(only(&[1, 3, 4])));
    assert_eq!(Take::from_ranges(&[]), Err(TakeError::Empty));
    assert_eq!(Take::from_ranges(&[0..=3]), Err(TakeError::Zero));
    let too_large = |limit, asked| Err(TakeError::TooLarge { limit, asked });
    assert_eq!(Take::from_ranges(&[2..=10_001]), too_large(10_000, 10_001));
    assert_eq!(Take::from_ranges(&[1..=u64::MAX]), too_large(u32::MAX, u64::MAX));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn ranges_allow_just_what_they_hold(ends in vec((1..12u64, 1..12u64), 1..6)) {
        let ranges: Vec<_> = ends.into_iter().map(|(least, most)| least..=most).collect();
        let held = (1..12).filter(|amount| ranges.iter().any(|range| range.contains(amount)));
        let held: Vec<u32> = held.map(|amount| amount as u32).collect();
        match Take::from_ranges(&ranges) {
            Ok(Take::UpTo(most)) => prop_assert!((1..=most).eq(held)),
            Ok(Take::Only(amounts)) => {
                prop_assert_eq!(amounts.as_slice(), &held);
                prop_assert_ne!(held.last(), Some(&(held.len() as u32)));
            }
            other => prop_assert!(other == Err(TakeError::Empty) && held.is_empty()),
        }
    }
}

#[test]
fn practice_keeps_within_the_limits_under_the_largest_amounts() {
    for take in [only(&[9_999, 10_000]), Take::UpTo(u32::MAX)] {
        let game = puzzle(&Rules { last: Last::Wins, take }, 1, u32::MAX);
        assert!(!Hint::of(&game).winning_moves.is_empty());
    }
}

#[test]
fn heaps_past_a_limit_are_refused() {
    let error = |take, heaps: &[u64]| NimMatch::new(Rules { last: Last::Wins, take }, heaps).err();
    let too_large = |limit, asked| Some(HeapsError::TooLarge { heap: 1, limit, asked });
    assert_eq!(error(Take::Any, &[]), Some(HeapsError::Empty));
    assert_eq!(error(Take::Any, &[1; 101]), Some(HeapsError::TooMany { limit: 100, asked: 101 }));
    assert_eq!(error(Take::Any, &[1, 1 << 32]), too_large(u32::MAX, 1 << 32));
    assert_eq!(error(only(&[2]), &[1, 100_001]), too_large(100_000, 100_001));
}

#[test]
fn illegal_moves_are_named_and_the_ending_is_explained() {
    let mut game = game(Last::Loses, only(&[2, 5]), &[1, 3]);
    let mut play = |heap, amount| game.play(Move { heap, amount });
    assert_eq!(play(2, 2), Err(MoveError::NoSuchHeap { heaps: 2 }));
    assert_eq!(play(1, 0), Err(MoveError::TakesNothing));
    assert_eq!(play(1, 5), Err(MoveError::MoreThanHeap { holds: 3 }));
    assert_eq!(play(1, 1), Err(MoveError::AmountNotAllowed));
    assert_eq!(play(1, 2), Ok(()));
    assert_eq!(play(1, 2), Err(MoveError::GameOver));
    let ending = Ending { winner: Side::Second, last_mover: Some(Side::First), stranded: 2 };
    assert_eq!(game.ending(), Some(ending));
}

#[test]
fn with_no_move_at_the_start_the_convention_decides() {
    for (last, winner) in [(Last::Wins, Side::Second), (Last::Loses, Side::First)] {
        let ending = Ending { winner, last_mover: None, stranded: 0 };
        assert_eq!(game(last, Take::Any, &[0]).ending(), Some(ending));
    }
}

#[test]
fn a_review_finds_the_first_mistake() {
    let mut game = game(Last::Wins, Take::Any, &[3, 4, 5]);
    for step in moves(&[(1, 2), (3, 1), (2, 4), (3, 3)]) {
        game.play(step).unwrap();
    }
    let review = Review::of(&game);
    assert_eq!(review.marks, [Mark::KeptWin, Mark::AlreadyLost, Mark::ThrewAwayWin, Mark::KeptWin]);
    assert_eq!(review.lost_from_start, Side::Second);
    assert_eq!(review.mistakes(Side::First).collect::<Vec<_>>(), [2]);
    assert_eq!(review.mistakes(Side::Second).count(), 0);
    assert_eq!(game.rewound(2).position().heaps(), [1, 4, 4]);
}

#[test]
fn a_beginner_does_better_the_lower_the_skill() {
    let wins_against = |skill| {
        let games = (0..200).map(|seed| {
            play_out(game(Last::Wins, Take::Any, &[3, 4, 5]), Skill::Easy, skill, seed)
        });
        games.filter(|game| game.ending().unwrap().winner == Side::First).count()
    };
    let [easy, medium, perfect] = [Skill::Easy, Skill::Medium, Skill::Perfect].map(wins_against);
    assert!(easy > 80 && easy > medium && medium > perfect, "{easy}, {medium}, {perfect}");
}

#[test]
fn puzzles_grow_and_never_run_out() {
    for take in [Take::Any, Take::UpTo(1), only(&[1_000]), only(&[1, 1_000])] {
        let rules = Rules { last: Last::Loses, take };
        let [first, late] = [0, u32::MAX].map(|level| puzzle(&rules, 7, level));
        assert!(first.start().counters() < late.start().counters());
        assert!(!Hint::of(&late).winning_moves.is_empty());
        assert_eq!(late, puzzle(&rules, 7, u32::MAX));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_puzzle_has_a_winning_move(rules in any_rules(), seed: u64, level in 0..30u32) {
        prop_assert!(!Hint::of(&puzzle(&rules, seed, level)).winning_moves.is_empty());
    }

    #[test]
    fn perfect_play_wins_every_won_game(rules in any_rules(), heaps in vec(0..20u32, 1..5)) {
        let start = fitted(&rules, &heaps);
        let favourite = Review::of(&start).lost_from_start.other();
        let game = match favourite {
            Side::First => play_out(start.clone(), Skill::Perfect, Skill::Medium, 1),
            Side::Second => play_out(start.clone(), Skill::Easy, Skill::Perfect, 1),
        };
        prop_assert_eq!(game.ending().unwrap().winner, favourite);
        prop_assert!(!Review::of(&game).marks.contains(&Mark::ThrewAwayWin));
        prop_assert_eq!(game.rewound(0), start);
    }
}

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

use proptest::{collection, option, prop_assert, proptest, sample};

use super::course::{Action, Order, Phase, act};
use super::propositions::{Deal, Felt, OPENER, Press, Proposition, REPLIER, Terms, any};
use super::scene::{Lesson, Scene};
use super::tour::{BOOTHS, Record, Round, Tour};
use crate::exact::{approximate, fraction};
use crate::games::nim::{Hint, Move};
use crate::pages::answers;
use crate::session::Stored;
use crate::session::testing::MemoryStore;
use crate::testing::seeded;

const PIG: usize = 5;

fn after(bet: usize, record: &Record, action: Action, seed: u64) -> Record {
    act(any(bet), &Order { bet, record: record.clone(), action }, seed)
}

/// Plays a bet to its end with what each scene offers, as well or as badly as can be.
fn play_through(bet: usize, is_wise: bool, seed: u64) -> Record {
    let (proposition, mut record) = (any(bet), Record::default());
    for turn in 0.. {
        let scene = Scene::of(proposition, &record);
        let phase = Phase::of(proposition, &record);
        let action = match (&scene.lesson, &scene.felt, phase) {
            (Some(Lesson::Learnt(_)), ..) => break,
            (Some(Lesson::Shown(_)), ..) => Action::NextCustomer,
            _ if scene.is_waiting => Action::Wait,
            (.., Phase::Opening) => Action::Pick(scene.offers[0].0),
            (.., Phase::Replying(opening, _)) => {
                let soundest = proposition.best_reply(opening);
                let is_worse = |&reply: &usize| {
                    proposition.edge(Terms { opening, reply }) < proposition.edge(soundest)
                };
                let worse = scene.offers.iter().map(|offer| offer.0).find(is_worse).unwrap();
                Action::Pick(if is_wise { soundest.reply } else { worse })
            }
            (_, Some(Felt::Heaps(heaps)), _) => {
                let too_many = Some(Move { heap: 0, amount: 9 });
                assert_eq!(heaps.lay_out(too_many), heaps.lay_out(None));
                let heap = heaps.game.position().heaps().iter().position(|&size| size > 0).unwrap();
                let advice = Hint::of(&heaps.game).advice().filter(|_| is_wise);
                Action::Press(Press::Take(advice.unwrap_or(Move { heap, amount: 1 })))
            }
            (_, Some(Felt::Pot(..)), Phase::Playing(deal)) => {
                let holds = proposition.judge(deal, Press::Hold) == Some(true);
                Action::Press(if holds { Press::Hold } else { Press::Roll })
            }
            _ => scene.buttons[turn % scene.buttons.len()].action.unwrap(),
        };
        let next = after(bet, &record, action, seed + turn as u64);
        assert_ne!(next, record, "{action:?} leads nowhere");
        record = next;
    }
    record
}

#[test]
fn the_score_is_for_judgement_whatever_the_luck() {
    for (bet, seed) in (0..PIG).flat_map(|bet| [(bet, 0), (bet, 1_000)]) {
        assert_eq!(play_through(bet, true, seed).judgement(), Some(100), "bet {bet}");
        assert!(play_through(bet, false, seed).judgement() < Some(50), "bet {bet}");
    }
}

#[test]
fn pig_is_played_and_judged_by_the_engine() {
    let record = play_through(PIG, true, 7);
    assert_eq!((record.judgement(), record.rounds[0].reply), (Some(100), Some(0)));
    assert!(record.calls.len() > 3 && [-20, 0, 20].contains(&record.winnings));
}

#[test]
fn at_pig_a_close_call_is_no_slip() {
    let judge = |faces: [u8; 4], press| {
        // Each face is followed by the choice to roll on, but for the last.
        let moves: Vec<u8> = faces.iter().flat_map(|face| [face - 1, 0]).take(7).collect();
        let terms = Terms { opening: 0, reply: 0 };
        any(PIG).judge(Deal { terms, visitor: REPLIER, moves: &moves }, press)
    };
    assert_eq!(judge([6, 6, 5, 2], Press::Roll), Some(true));
    assert_eq!(judge([2, 2, 2, 2], Press::Hold), Some(false));
}

#[test]
fn the_house_replies_as_its_lesson_says() {
    let reply = |bet: &dyn Proposition, opening: usize| {
        let best = bet.best_reply(opening);
        (bet.replies(opening).swap_remove(best.reply).name, bet.chance(best))
    };
    for (opening, pick) in any(0).openings().iter().enumerate() {
        let turned = if &pick.name[1..2] == "H" { "T" } else { "H" };
        let (name, chance) = reply(any(0), opening);
        assert_eq!(name, format!("{turned}{}", &pick.name[..2]));
        assert!(chance >= fraction(2, 3));
    }
    assert_eq!(reply(any(1), 0), ("HT".to_owned(), fraction(5, 8)));
    for (opening, beater) in ["1-or-5", "0-or-4", "All-3", "2-or-6"].into_iter().enumerate() {
        assert_eq!(reply(any(2), opening), (beater.to_owned(), fraction(2, 3)));
    }
    assert!((0..4).all(|opening| reply(any(3), opening).1 == fraction(1, 1)));
    let edges = (0..6).map(|opening| any(4).edge(any(4).best_reply(opening)));
    assert!(edges.eq([7, 6, 5, 4, 0, 4].map(|ninths| fraction(ninths, 9))));
}

#[test]
fn games_are_won_as_often_as_the_house_says_and_paid_in_full() {
    const ROUNDS: u64 = 12;
    for bet in [0, 1, 2, 4] {
        let opened = after(bet, &Record::default(), Action::Pick(0), 0);
        let agreed = after(bet, &opened, Action::Wait, 0);
        let terms = Terms { opening: 0, reply: agreed.rounds[0].reply.unwrap() };
        let (stakes, mut lost) = (any(bet).stakes(terms), 0);
        for seed in 0..ROUNDS {
            let Record { rounds, winnings, .. } = after(bet, &agreed, Action::Hurry, seed);
            let losses: i32 = rounds[0].results.iter().map(|&has_won| i32::from(!has_won)).sum();
            assert_eq!(winnings, (20 - losses) * stakes[REPLIER] - losses * stakes[OPENER]);
            lost += losses;
        }
        let (games, chance) = (20.0 * ROUNDS as f64, approximate(&any(bet).chance(terms)));
        let spread = (games * chance * (1.0 - chance)).sqrt();
        assert!((f64::from(lost) - games * chance).abs() < 3.0 * spread, "bet {bet}: {lost}");
    }
}

#[test]
fn an_opening_cannot_be_taken_back_once_play_has_begun() {
    let agreed = after(0, &after(0, &Record::default(), Action::Pick(2), 0), Action::Wait, 0);
    assert_eq!(after(0, &agreed, Action::PickAgain, 0), Record::default());
    let begun = after(0, &agreed, Action::Throw, 0);
    for action in [Action::PickAgain, Action::Pick(1), Action::NextCustomer, Action::Wait] {
        assert_eq!(after(0, &begun, action, 0), begun);
    }
}

#[test]
fn a_stored_tour_stays_as_it_is() {
    let stored =
        "%01%02%01%01%02%00%01%01%00%01%01%01%01".to_owned() + &"%00".repeat(20) + "%01%53";
    let mut tour = Tour::load(&MemoryStore::holding(Tour::KEY, &stored));
    let round = Round { opening: 2, reply: Some(1), moves: vec![0, 1], results: vec![false] };
    assert_eq!((&tour.records[0].rounds[0], tour.chips(), tour.next_bet()), (&round, 99, Some(1)));
    assert_eq!(tour.boast(), "Six bets with the house: judgement 16/100 🟩⬜⬜⬜⬜⬜");
    tour.start_again();
    assert_eq!(tour, Tour { best: Some(83), ..Tour::default() });
}

#[test]
fn each_bet_leads_to_a_page_that_opens() {
    for booth in &BOOTHS[..PIG] {
        assert_eq!(answers(booth.full_page).err(), None);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_stored_record_panics(
        bet in 0..PIG,
        rounds in collection::vec((0..8_usize, option::of(0..4_usize), collection::vec(0..8_u8, 0..7), 0..22_usize), 0..3),
        action in sample::select(vec![Action::Pick(1), Action::Wait, Action::Throw, Action::NextCustomer]),
    ) {
        let round = |(opening, reply, moves, games)| Round { opening, reply, moves, results: vec![true; games] };
        let record = Record { rounds: rounds.into_iter().map(round).collect(), ..Record::default() };
        let scene = Scene::of(any(bet), &after(bet, &record, action, 0));
        prop_assert!(!scene.heading.is_empty());
    }
}

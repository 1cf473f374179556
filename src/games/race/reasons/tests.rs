use num_traits::{One, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::chance::Source;
use crate::exact::{Fraction, fraction};
use crate::games::race::tests::any_rules;
use crate::games::race::{Ending, Game, Ties};
use crate::pattern::Pattern;
use crate::testing::{any_pattern, every_sequence, seeded, small_source};

/// The solver's chance for a player in a game that opens so.
fn chance_after(race: &Race, opening: &[Symbol], player: usize) -> Fraction {
    let game = Game::new(race, vec![opening.to_vec()]);
    match game.ending {
        Some(ending) => fraction(u8::from(ending == Ending::Win(player)), 1),
        None => race.odds_from(game.position).unwrap().wins.swap_remove(player),
    }
}

/// Every run of up to five symbols that can come up, and within which no game has ended early.
fn openings(race: &Race) -> Vec<Vec<Symbol>> {
    let all = (1..=5).flat_map(|flips| every_sequence(&race.source, flips));
    let possible = all.filter(|(_, weight)| *weight > 0).map(|(run, _)| run);
    possible.filter(|run| Game::new(race, vec![run.clone()]).played == run.len()).collect()
}

fn check(race: &Race, reason: &Reason) {
    let wins = race.odds().unwrap().wins;
    match *reason {
        Reason::Mirror(..) => assert_eq!(wins[0], wins[1]),
        Reason::LastSymbol => {
            let last = |player: usize| race.source.chance(*race.patterns[player].last().unwrap());
            assert_eq!(&wins[0] * last(1), &wins[1] * last(0));
        }
        Reason::OnlyOpening { player, ref opening } => {
            let by_opening =
                race.source.chance_of_run(opening) * chance_after(race, opening, player);
            assert!(wins[player] == by_opening && !by_opening.is_zero());
        }
        Reason::Gate(gate) => {
            assert_eq!(wins[0], chance_after(race, &[gate], 0));
            assert_eq!(wins[1], chance_after(race, &[gate], 1));
        }
        Reason::NoReturn { player, ref run, kept_by } => {
            for opening in openings(race).iter().filter(|opening| opening.ends_with(run)) {
                assert!(chance_after(race, opening, player).is_one(), "{opening:?}");
            }
            assert!(kept_by.is_none_or(|miss| [&run[..], &[miss]].concat().ends_with(run)));
        }
        Reason::Ambush { player, victim, shared } => {
            assert!(race.patterns[player].ends_with(&race.patterns[victim][..shared]));
            assert!(shared < race.patterns[player].len().min(race.patterns[victim].len()));
        }
        Reason::Setback { player, miss, keeps, gives, is_never_safe } => {
            let pattern = &race.patterns[player];
            let alone = Race { patterns: vec![pattern.clone()], ..race.clone() };
            let seen = [&pattern[..pattern.len() - 1], &[miss]].concat();
            assert!(gives == 0 || seen.ends_with(&race.patterns[1 - player][..gives]));
            let game = Game::new(&alone, vec![seen]);
            let from_scratch = Game::new(&alone, vec![pattern[..keeps].to_vec()]);
            assert_eq!((game.ending, game.position), (None, from_scratch.position));
            let working = race.working().unwrap();
            let mut sure = (0..working.positions.len()).map(|state| working.sure_winner(state));
            assert!(!is_never_safe || sure.all(|winner| winner != Some(player)));
        }
    }
}

fn check_proof(race: &Race, proof: &Proof) {
    let wins = race.odds().unwrap().wins;
    match proof {
        Proof::Opening { player, opening } => {
            assert_eq!(wins[*player], race.source.chance_of_run(opening));
            assert!(wins.iter().sum::<Fraction>().is_one());
        }
        Proof::Rounds { branches, .. } => {
            assert!(branches.iter().map(|branch| &branch.chance).sum::<Fraction>().is_one());
            for (player, win) in wins.iter().enumerate() {
                let [won, settled] = Branch::shares(branches, player);
                assert_eq!(won / settled, *win);
            }
        }
    }
}

fn check_all(race: &Race) {
    for reason in [race.reasons(0, 1), race.reasons(1, 0)].concat() {
        check(race, &reason);
    }
    race.proof().inspect(|proof| check_proof(race, proof));
}

#[test]
fn every_pair_of_short_patterns_on_a_fair_coin_is_explained_truly() {
    let source = Source::fair_coin();
    let patterns: Vec<Pattern> = (1..=4).flat_map(|length| Pattern::all(&source, length)).collect();
    let mut proofs = 0;
    for (index, first) in patterns.iter().enumerate() {
        for second in &patterns[index..] {
            let patterns = vec![first.clone(), second.clone()];
            let race =
                Race { patterns, source: source.clone(), coins: Coins::Shared, ties: Ties::Draw };
            check_all(&race);
            proofs += usize::from(race.proof().is_some());
        }
    }
    assert!(proofs > 50, "{proofs}");
}

fn any_race() -> impl Strategy<Value = Race> {
    (small_source(), any_rules()).prop_flat_map(|(source, (coins, ties))| {
        let most = if coins == Coins::Own { 2 } else { 3 };
        let patterns = vec(any_pattern(&source, 4), 2..=most);
        patterns.prop_map(move |patterns| Race { patterns, source: source.clone(), coins, ties })
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_reason_and_proof_agrees_with_the_solver(race in any_race()) {
        check_all(&race);
    }
}

use rand::Rng;

use super::*;
use crate::games::cards::Cards;
use crate::games::score::Score;
use crate::games::streak::Streak;
use crate::link::{Draft, Settings};
use crate::session::testing::MemoryStore;

fn session<G: Settings + Playable>(query: &str) -> DealSession {
    resumed::<G>(query, &MemoryStore::default(), 1)
}

fn resumed<G: Settings + Playable>(query: &str, store: &MemoryStore, seed: u64) -> DealSession {
    let game = G::read(&Draft::parse(&format!("#/{}?{query}", G::PATH))).unwrap();
    DealSession::resume(Box::new(game.clone()), game.link(), GameId(0), store, seed)
}

fn marks(session: &DealSession, side: usize) -> Vec<Mark> {
    session.cells().iter().map(|cell| cell.marks[side]).collect()
}

#[test]
fn overlapping_matches_each_keep_their_mark() {
    let mut session = session::<Score>("players=HH,HT&flips=4&source=coin:1");
    session.advance(3);
    assert_eq!(session.status().to_string(), "Flip 3 of 4: H. A point to Red.");
    assert_eq!(marks(&session, 0), [Mark::Part, Mark::Scores, Mark::Scores]);
    assert_eq!(marks(&session, 1), [Mark::None; 3]);
    session.advance(1);
    assert_eq!(session.status().to_string(), "Red won by 3 points to 0.");
    session.act(Action::Play(100), &MemoryStore::default());
    assert_eq!(session.running_score().to_string(), "After 101 games: Red 101, Blue 0, tied 0.");
}

#[test]
fn a_streak_stops_at_its_first_match() {
    let mut session = session::<Streak>("patterns=T,HHH&source=coin:1");
    session.act(Action::Play(1), &MemoryStore::default());
    assert_eq!(session.status().to_string(), "HHH appeared on flip 3.");
    assert_eq!(marks(&session, 0), [Mark::Part, Mark::Part, Mark::Scores]);
    session.act(Action::Step, &MemoryStore::default());
    assert_eq!(session.status().to_string(), "Ready for the first flip.");
}

#[test]
fn a_long_game_shows_only_its_end() {
    let mut session = session::<Streak>("patterns=T&flips=10000&source=coin:1");
    session.act(Action::Play(1), &MemoryStore::default());
    assert_eq!(session.cells().len(), 104);
    assert_eq!(session.left_out().unwrap(), "After 9,896 earlier flips:");
    assert_eq!(session.running_score().to_string(), "A match in 0 of 1 game.");
}

#[test]
fn reloads_and_other_games_in_between_change_nothing() {
    let (store, mut steady) = (MemoryStore::default(), session::<Score>("flips=5"));
    let mut choices = generator(2, 0);
    for visit in 1..200 {
        let action = [Action::Step, Action::Step, Action::Play(1), Action::Play(3)]
            [choices.next_u32() as usize % 4];
        steady.act(action, &MemoryStore::default());
        let mut reloaded = resumed::<Score>("flips=5", &store, visit);
        reloaded.act(action, &store);
        resumed::<Cards>("", &store, visit).act(action, &store);
        assert_eq!(
            (reloaded.status(), reloaded.running_score()),
            (steady.status(), steady.running_score())
        );
    }
}

#[test]
fn the_stored_format_and_its_deal_stay_as_they_are() {
    let text = "%01%1D%23%2Fscore%3Fplayers%3DHH%2CHT%26flips%3D9%07%03%08%00%02%01%02";
    let session =
        resumed::<Score>("flips=9", &MemoryStore::holding("penney-arcade.deals.v1", text), 0);
    let symbols: Vec<Symbol> = session.cells().iter().map(|cell| cell.symbol).collect();
    assert_eq!(session.terms.source.spell(&symbols), "THHTTHTH");
    assert_eq!(session.running_score().to_string(), "After 3 games: Red 1, Blue 2, tied 0.");
}

#[test]
fn an_empty_deck_is_a_tie() {
    let mut session = session::<Cards>("deck=0,0");
    session.act(Action::Play(100), &MemoryStore::default());
    assert_eq!(session.status().to_string(), "A tie, with 0 tricks each.");
    assert_eq!(session.place.tally.count(TIE), 100);
}

#[test]
fn a_trick_clears_the_lanes_and_a_point_does_not() {
    let mut cards = session::<Cards>("players=RR,BB&deck=4,0");
    let mut score = session::<Score>("players=HH,TT&source=coin:1");
    for (session, held) in [(&mut cards, 1), (&mut score, 2)] {
        session.advance(3);
        assert_eq!(session.headway()[0], Headway { held, before: 2 });
    }
}

#[test]
fn the_chips_follow_every_game_through_a_reload() {
    let store = MemoryStore::default();
    resumed::<Score>("flips=5", &store, 1).act(Action::Play(100), &store);
    let Ledger { tally, trail, .. } = resumed::<Score>("flips=5", &store, 2).ledger(&store);
    assert_eq!((tally.games(), trail.into_iter().map(usize::from).collect()), (100, tally));
}

//! The dice on the play area, and the score of each duel.

use serde::{Deserialize, Serialize};

use super::DuelSettings;
use super::link::Mode;
use crate::chance::{Generator, Tally};
use crate::games::duel::{AfterTie, Duel, winner};
use crate::link::Settings;
use crate::session::{Recent, Store, Stored, Trails};

/// Who is playing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seating {
    /// Against the house, the visitor and then the house.
    pub duel: Duel,
    /// Each of those players' rows on the play area.
    pub rows: Vec<usize>,
    pub is_house: bool,
    /// Names the score. Against the house, a new pick carries it on.
    pub contest: String,
}

impl Seating {
    /// `None` until both the visitor and the house have picked. `replies` are the house's.
    pub fn new(settings: &DuelSettings, replies: Option<&[usize]>) -> Option<Self> {
        let rows = match settings.mode {
            Mode::Explore => (0..settings.duel.players.len()).collect(),
            Mode::House => vec![settings.pick?, *replies?.get(settings.pick?)?],
        };
        let (duel, is_house) =
            (settings.on_the_play_area().between(&rows), settings.mode == Mode::House);
        Some(Self { duel, rows, is_house, contest: settings.question() })
    }

    fn name(&self) -> String {
        DuelSettings::from(self.duel.clone()).link()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DuelSession {
    scores: Recent<String, Score>,
    /// The latest roll: whose it was, and the sides of each player's dice.
    table: Option<(String, Vec<Vec<u32>>)>,
    /// The contest whose trick has been revealed.
    revealed: Option<String>,
    #[serde(skip)]
    trails: Trails,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub tally: Tally,
    /// Of the first player's totals.
    pub sum: i64,
}

impl Stored for DuelSession {
    const KEY: &'static str = "penney-arcade.duel.v1";

    fn read_other_keys(&mut self, store: &dyn Store) {
        self.trails = Trails::load(store);
    }

    fn write_other_keys(&self, store: &dyn Store) {
        self.trails.save(store);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Everyone rolls once. A tie that is to be replayed is no game.
    Roll,
    /// Plays this many games, or as many as can be rolled in an instant.
    Play(usize),
    RevealTrick,
}

impl DuelSession {
    pub fn act(&mut self, action: Action, seating: &Seating, generator: &mut Generator) {
        const MOST_DICE_ROLLED: usize = 100_000;
        let Seating { duel, contest, .. } = seating;
        let (games, most_rolls) = match action {
            Action::Roll => (1, 1),
            Action::Play(games) => (games, MOST_DICE_ROLLED / duel.dice_count().max(10)),
            Action::RevealTrick => return self.revealed = Some(contest.clone()),
        };
        let (score, mut outcomes, mut sides) =
            (self.scores.entry(contest.clone()), Vec::new(), Vec::new());
        for _ in 0..most_rolls {
            sides = duel.players.iter().map(|dice| dice.roll(generator)).collect();
            let totals = totals(duel, &sides);
            let tie = (duel.after_tie == AfterTie::Draw).then_some(duel.players.len());
            if let Some(outcome) = winner(&totals).or(tie) {
                score.tally.record(outcome, 1);
                score.sum = score.sum.saturating_add(totals[0]);
                outcomes.push(outcome as u8);
            }
            if outcomes.len() == games {
                break;
            }
        }
        self.trails.extend(contest.clone(), &outcomes);
        self.table = Some((seating.name(), sides));
    }

    /// The sides that each player's dice show, if the latest roll was theirs.
    pub fn table(&self, seating: &Seating) -> Option<&[Vec<u32>]> {
        let (name, sides) = self.table.as_ref()?;
        let players = &seating.duel.players;
        let fits = sides.len() == players.len()
            && players.iter().zip(sides).all(|(dice, it)| dice.can_show(it));
        (fits && *name == seating.name()).then_some(sides)
    }

    pub fn score(&self, contest: &String) -> Score {
        self.scores.get(contest).cloned().unwrap_or_default()
    }

    pub fn trail(&self, contest: &String) -> Vec<u8> {
        self.trails.of(contest)
    }

    pub fn is_revealed(&self, contest: &String) -> bool {
        self.revealed.as_ref() == Some(contest)
    }
}

pub fn totals(duel: &Duel, sides: &[Vec<u32>]) -> Vec<i64> {
    duel.players.iter().zip(sides).map(|(dice, sides)| dice.throw(sides).total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::generator;
    use crate::link::Draft;
    use crate::session::testing::MemoryStore;

    fn seating(query: &str) -> Seating {
        let settings = DuelSettings::read(&Draft::parse(&format!("#/duel?{query}"))).unwrap();
        Seating::new(&settings, Some(&[1, 0])).unwrap()
    }

    fn act(store: &MemoryStore, action: Action, seating: &Seating) -> DuelSession {
        DuelSession::load(store).update(store, |it| it.act(action, seating, &mut generator(1, 0)));
        DuelSession::load(store)
    }

    #[test]
    fn a_roll_and_its_score_outlast_a_reload_and_belong_to_their_dice() {
        let (store, first, other) =
            (MemoryStore::default(), seating("players=d6+6,d6"), seating("players=d6,d6"));
        act(&store, Action::Roll, &first);
        let session = act(&store, Action::Play(100), &first);
        assert_eq!(
            (session.score(&first.contest).tally.count(0), session.trail(&first.contest).len()),
            (101, 101)
        );
        assert!(session.table(&first).is_some() && session.table(&other).is_none());
        assert_eq!(session.score(&other.contest), Score::default());
    }

    #[test]
    fn a_replayed_tie_is_no_game() {
        for (players, games) in [("d2,d2", 100), ("d1,1", 0)] {
            let seating = seating(&format!("players={players}&ties=restart"));
            let tally = act(&MemoryStore::default(), Action::Play(100), &seating)
                .score(&seating.contest)
                .tally;
            assert_eq!((tally.games(), tally.count(2)), (games, 0));
        }
    }

    #[test]
    fn against_the_house_the_score_follows_the_visitor_from_pick_to_pick() {
        let (store, [low, high]) = (
            MemoryStore::default(),
            [1, 2].map(|pick| seating(&format!("players=d2,d2+2,0&mode=house&pick={pick}"))),
        );
        act(&store, Action::Play(3), &low);
        let tally = act(&store, Action::Roll, &high).score(&low.contest).tally;
        assert_eq!([tally.count(0), tally.count(1)], [1, 3]);
    }

    #[test]
    fn the_stored_format_stays_as_it_is() {
        let stored =
            "%01%11%23%2Fduel%3Fplayers%3Dd6%01%02%0E%01%11%23%2Fduel%3Fplayers%3Dd6%01%01%04%00";
        let (session, alone) = (
            DuelSession::load(&MemoryStore::holding(DuelSession::KEY, stored)),
            seating("players=d6"),
        );
        let score = session.score(&alone.contest);
        assert_eq!(
            (score.tally.games(), score.sum, session.table(&alone)),
            (2, 7, Some(&[vec![4]][..]))
        );
    }
}

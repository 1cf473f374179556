//! The dice on the play area, and the score of each duel.

use serde::{Deserialize, Serialize};

use super::DuelSettings;
use super::link::Mode;
use crate::chance::{Generator, Tally};
use crate::engine::Match;
use crate::games::duel::Duel;
use crate::link::Settings;
use crate::session::{
    PlayButton, Recent, ReleasedOutcomes, Scoreboard, Store, Stored, read_released,
};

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

/// The tab's duels. With another type of `Score`, this reads what the first release stored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DuelSession<Score = Scoreboard> {
    /// The score of each contest, whose sum is that of the first player's totals.
    pub scores: Recent<String, Score>,
    /// The latest roll: whose it was, and the sides of each player's dice.
    latest: Option<(String, Vec<Vec<u32>>)>,
    /// The contest whose trick has been revealed.
    pub revealed: Option<String>,
}

impl Stored for DuelSession {
    const KEY: &'static str = "penney-arcade.duel.v2";

    fn migrate(store: &dyn Store) -> Option<Self> {
        let DuelSession::<(Tally, i64)> { scores, latest, revealed } =
            read_released(store, "penney-arcade.duel.v1")?;
        let mut outcomes = ReleasedOutcomes::read(store);
        let scores = scores.map(|contest, (tally, sum)| {
            let mut joined = outcomes.join(contest, tally, Recent::default());
            joined.sum = sum as f64;
            joined
        });
        Some(Self { scores, latest, revealed })
    }
}

impl DuelSession {
    /// Rolls once, or plays a hundred games, or as many as can be rolled in an instant. A tie that
    /// is to be rolled again is no game.
    pub fn press(&mut self, button: PlayButton, seating: &Seating, generator: &mut Generator) {
        const MOST_DICE_ROLLED: usize = 100_000;
        let (games, most_rolls) = match button {
            PlayButton::Step | PlayButton::Finish => (1, 1),
            PlayButton::Hundred => (100, MOST_DICE_ROLLED / seating.duel.dice_count().max(10)),
        };
        let score = self.scores.entry(seating.contest.clone());
        let mut game = Match::begin(seating.duel.clone());
        game.play_games(games, most_rolls, generator, |outcome, totals| {
            score.record(outcome);
            score.sum += totals[0] as f64;
        });
        self.latest = game.moves().last().map(|sides| (seating.name(), sides.clone()));
    }

    /// The latest roll as a match of one move, if it was these players'.
    pub fn table(&self, seating: &Seating) -> Option<Match<Duel>> {
        let (_, sides) = self.latest.as_ref().filter(|(name, _)| *name == seating.name())?;
        let mut game = Match::begin(seating.duel.clone());
        game.play(sides.clone()).ok()?;
        Some(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::generator;
    use crate::link::Draft;
    use crate::session::Lifetime;
    use crate::session::testing::MemoryStore;

    fn seating(query: &str) -> Seating {
        let settings = DuelSettings::read(&Draft::parse(&format!("#/duel?{query}"))).unwrap();
        Seating::new(&settings, Some(&[1, 0])).unwrap()
    }

    fn press(store: &MemoryStore, button: PlayButton, seating: &Seating) -> DuelSession {
        DuelSession::load(store)
            .update(store, |session| session.press(button, seating, &mut generator(1, 0)));
        DuelSession::load(store)
    }

    #[test]
    fn a_roll_and_its_score_outlast_a_reload_and_belong_to_their_dice() {
        let (store, first, other) =
            (MemoryStore::default(), seating("players=d6+6,d6"), seating("players=d6,d6"));
        press(&store, PlayButton::Step, &first);
        let session = press(&store, PlayButton::Hundred, &first);
        assert_eq!(
            (
                session.scores.get_or_default(&first.contest).tally.count(0),
                session.scores.get_or_default(&first.contest).chips(2, Vec::new()).latest.len()
            ),
            (101, 101)
        );
        assert!(session.table(&first).is_some() && session.table(&other).is_none());
        assert_eq!(session.scores.get_or_default(&other.contest), Scoreboard::default());
    }

    #[test]
    fn a_replayed_tie_is_no_game() {
        for (players, games) in [("d2,d2", 100), ("d1,1", 0)] {
            let seating = seating(&format!("players={players}&ties=restart"));
            let tally = press(&MemoryStore::default(), PlayButton::Hundred, &seating)
                .scores
                .get_or_default(&seating.contest)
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
        press(&store, PlayButton::Hundred, &low);
        let tally =
            press(&store, PlayButton::Step, &high).scores.get_or_default(&low.contest).tally;
        assert_eq!([tally.count(0), tally.count(1)], [1, 100]);
    }

    #[test]
    fn what_the_first_release_stored_opens_whole() {
        const DUELS: &str = "%02%14%23%2Fduel%3Fplayers%3Dd6%2Cd6%03%02%00%01%1C%11%23%2Fduel%3Fplayers\
            %3Dd6%01%03%0A%01%11%23%2Fduel%3Fplayers%3Dd6%01%01%03%00";
        const OUTCOMES: &str = "%01%14%23%2Fduel%3Fplayers%3Dd6%2Cd6%03%00%00%02";
        let store = MemoryStore::holding("penney-arcade.duel.v1", DUELS);
        store.save(Lifetime::Tab, "penney-arcade.trails.v1", OUTCOMES);
        let (alone, pair) = (seating("players=d6"), seating("players=d6,d6"));
        assert_eq!(DuelSession::load(&store).table(&alone).unwrap().state(), &[3]);
        let scores = press(&store, PlayButton::Step, &pair).scores;
        let Scoreboard { tally, sum, .. } = scores.get_or_default(&alone.contest);
        assert_eq!((tally.games(), sum), (3, 5.0));
        assert_eq!(
            scores.get_or_default(&pair.contest).chips(2, Vec::new()).latest[..3],
            [0, 0, 2]
        );
    }
}

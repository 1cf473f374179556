//! Games watched one symbol at a time, with their commentary and running score.

use std::iter;

use serde::{Deserialize, Serialize};

use super::explain::Scoring;
use crate::chance::{Generator, Source, Symbol, Tally, generator};
use crate::engine::Match;
use crate::games::fixed_length::{Dealing, Dealt, Scorer, TIE};
use crate::pattern::{Headway, Pattern};
use crate::present::chips::Chips;
use crate::present::document::{Span, Text, text};
use crate::present::number::grouped;
use crate::present::words::{GAME, Noun, Vocabulary, capitalised};
use crate::session::{
    GameId, PlayButton, Recent, ReleasedOutcomes, Scoreboard, Store, Stored, read_released,
};

/// A game that can be watched on the play area.
pub trait Watchable {
    fn terms(&self) -> Terms;
}

/// The rules of a watched game, and the words for it.
pub struct Terms {
    pub dealing: Dealing,
    /// `None` where the first match of any pattern ends the game.
    pub scoring: Option<Scoring>,
    /// One symbol, and the act of showing it: a `card`, and `deal`.
    pub noun: Noun,
    pub verb: &'static str,
}

impl Terms {
    /// The terms of a game that draws each symbol afresh from its source.
    pub fn flipped(dealing: Dealing, scoring: Option<Scoring>) -> Self {
        let flip = Vocabulary::of(dealing.source()).flip;
        Self { dealing, scoring, noun: flip, verb: flip.one }
    }
}

/// What is drawn under a symbol for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Underline {
    None,
    /// The symbol is part of a match that ends later.
    Part,
    Scores,
}

/// What the tab keeps of each game that it has watched, by the game's link.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Deals(Recent<String, StoredDeal>);

impl Stored for Deals {
    const KEY: &'static str = "penney-arcade.deals.v2";
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct StoredDeal {
    moves: Vec<Symbol>,
    /// The entry in the browser's history that the game was last watched in.
    entry: GameId,
    score: Scoreboard,
}

impl StoredDeal {
    /// The first release stored a game as a seed, which only that game's rules can turn into moves.
    fn released(store: &dyn Store, link: &String, dealing: &Dealing) -> Option<Self> {
        let mut deals: Recent<String, (u64, u64, usize, GameId, Tally)> =
            read_released(store, "penney-arcade.deals.v1")?;
        let (seed, round, shown, entry, tally) = deals.remove(link)?;
        let mut game = Match::begin(dealing.clone());
        game.play_on(shown, &mut generator(seed, round));
        let joined = ReleasedOutcomes::read(store).join(link, tally, Recent::default());
        Some(Self { moves: game.moves().to_vec(), entry, score: joined })
    }
}

/// The game on the play area, and the score of those before it.
pub struct DealSession {
    link: String,
    entry: GameId,
    pub game: Match<Dealing>,
    score: Scoreboard,
    scoring: Option<Scoring>,
    noun: Noun,
    pub verb: &'static str,
}

impl DealSession {
    /// Goes on from where the tab left this game. One that ended in another entry is cleared away,
    /// and only its score stays.
    pub fn resume(terms: Terms, link: String, entry: GameId, store: &dyn Store) -> Self {
        let Terms { dealing, scoring, noun, verb } = terms;
        let stored = Deals::load(store).0.remove(&link);
        let left = stored.or_else(|| StoredDeal::released(store, &link, &dealing));
        let left = left.unwrap_or_default();
        let mut game = Match::resume(dealing, left.moves);
        if left.entry != entry && game.is_over() {
            game.restart();
        }
        Self { link, entry, game, score: left.score, scoring, noun, verb }
    }

    pub fn press(&mut self, button: PlayButton, store: &dyn Store, generator: &mut Generator) {
        let (game, record) = (&mut self.game, |outcome, _: &Dealt| self.score.record(outcome));
        match button {
            PlayButton::Step if game.is_over() => game.restart(),
            PlayButton::Step => game.play_games(1, 1, generator, record),
            PlayButton::Finish => game.play_games(1, usize::MAX, generator, record),
            PlayButton::Hundred => game.play_games(100, usize::MAX, generator, record),
        }
        let moves = self.game.moves().to_vec();
        let deal = StoredDeal { moves, entry: self.entry, score: self.score.clone() };
        Deals::load(store).update(store, |deals| _ = deals.0.insert(self.link.clone(), deal));
    }

    /// A chip a game: on each player, or else on a match.
    pub fn chips(&self) -> Chips {
        let followed = match &self.scoring {
            Some(scoring) => (0..).zip(scoring.names.all().to_vec()).collect(),
            None => vec![(Scorer::MATCHED, "A match".to_owned())],
        };
        self.score.chips(2, followed)
    }

    pub fn source(&self) -> &Source {
        self.game.game().source()
    }

    /// What the latest symbol did for each pattern. It is empty before the first.
    pub fn headway(&self) -> Vec<Headway> {
        let (dealing, symbols) = (self.game.game(), self.game.moves());
        let Some(earlier) = symbols.len().checked_sub(1) else { return Vec::new() };
        let held = |pattern: &Pattern, shown: usize| {
            let mut before = self.game.state().scored[..shown.saturating_sub(1)].iter();
            let cleared = before.rposition(|matches| dealing.clears() && !matches.is_empty());
            pattern.progress(&symbols[cleared.map_or(0, |last| last + 1)..shown], pattern.len())
        };
        let of = |pattern| Headway {
            held: held(pattern, symbols.len()),
            before: held(pattern, earlier),
        };
        dealing.patterns.iter().map(of).collect()
    }

    /// The patterns that score on the symbol at an index.
    fn scorers(&self, index: usize) -> Vec<usize> {
        let (patterns, scored) = (&self.game.game().patterns, self.game.state().scored[index]);
        if self.scoring.is_some() || scored.is_empty() {
            return scored.patterns().collect();
        }
        // Where any match will do, the game does not say which it was.
        let symbols = &self.game.moves()[..=index];
        (0..patterns.len()).filter(|&pattern| symbols.ends_with(&patterns[pattern])).collect()
    }

    /// What is drawn under the symbol at an index, for each side that can score.
    pub fn underlines(&self, index: usize) -> Vec<Underline> {
        let sides = if self.scoring.is_some() { 2 } else { 1 };
        let mut lines = vec![Underline::None; sides];
        // Backwards, so that the end of a match is not hidden by a later one that overlaps it.
        for last in (index..self.game.moves().len()).rev() {
            for pattern in self.scorers(last) {
                if last == index {
                    lines[pattern % sides] = Underline::Scores;
                } else if last - index < self.game.game().patterns[pattern].len() {
                    lines[pattern % sides] = Underline::Part;
                }
            }
        }
        lines
    }

    /// What stands for the start of a long game, of which this many symbols have left the table.
    pub fn earlier(&self, count: usize) -> String {
        format!("After {} earlier {}:", grouped(count), self.noun.agreeing(count == 1))
    }

    /// What has just happened.
    pub fn status(&self) -> Text {
        let (noun, symbols) = (self.noun, self.game.moves());
        if let Some(outcome) = self.game.outcome() {
            return self.result(outcome);
        }
        let Some(latest) = symbols.len().checked_sub(1) else {
            return text!("Ready for the first {noun}.");
        };
        let shown = text!(
            "{noun} {number} of {all}: {symbol}.",
            noun = capitalised(noun.one),
            number = grouped(symbols.len()),
            all = grouped(self.game.game().length),
            symbol = self.source().name(symbols[latest]),
        );
        let Some(scoring) = &self.scoring else { return shown };
        let scores = |player| {
            text!(
                "A {point} to {name}.",
                point = scoring.point.one,
                name = scoring.names.strong(player)
            )
        };
        Text::sentences(iter::once(shown).chain(self.scorers(latest).into_iter().map(scores)))
    }

    fn result(&self, outcome: usize) -> Text {
        let (noun, shown) = (self.noun, self.game.moves().len());
        let Some(scoring) = &self.scoring else {
            let found = shown.checked_sub(1).and_then(|last| self.scorers(last).first().copied());
            let Some(index) = found else {
                return text!("No match in {all}.", all = noun.counted(shown as u64));
            };
            return text!(
                "{pattern} appeared on {noun} {number}.",
                pattern = Span::pattern(&self.game.game().patterns[index], self.source()),
                number = grouped(shown)
            );
        };
        let points = self.game.state().points();
        match outcome {
            TIE => text!(
                "A tie, with {points} each.",
                points = scoring.point.counted(points[0] as u64)
            ),
            winner => text!(
                "{winner} won by {more} to {fewer}.",
                winner = scoring.names.strong(winner),
                more = scoring.point.counted(points[winner] as u64),
                fewer = points[1 - winner].to_string()
            ),
        }
    }

    /// The results of all finished games.
    pub fn running_score(&self) -> Text {
        let count = |outcome| grouped(self.score.tally.count(outcome));
        let games = GAME.counted(self.score.tally.games());
        match &self.scoring {
            _ if self.score.tally.games() == 0 => Text::default(),
            None => {
                text!(
                    "A match in {matches} of {games}.",
                    matches = Span::strong(&count(Scorer::MATCHED))
                )
            }
            Some(scoring) => {
                let wins = |player| {
                    text!(
                        "{name} {wins}",
                        name = scoring.names.strong(player),
                        wins = count(player)
                    )
                };
                text!(
                    "After {games}: {first}, {second}, tied {ties}.",
                    first = wins(0),
                    second = wins(1),
                    ties = count(TIE)
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cards::Cards;
    use crate::games::score::Score;
    use crate::games::streak::Streak;
    use crate::link::{Draft, Settings};
    use crate::session::Lifetime;
    use crate::session::PlayButton::{Finish, Hundred, Step};
    use crate::session::testing::MemoryStore;

    fn resumed<G: Settings + Watchable>(query: &str, store: &MemoryStore) -> DealSession {
        let game = G::read(&Draft::parse(&format!("#/{}?{query}", G::PATH))).unwrap();
        DealSession::resume(game.terms(), game.link(), GameId(0), store)
    }

    fn after<G: Settings + Watchable>(query: &str, buttons: &[PlayButton]) -> DealSession {
        let (store, mut generator) = (MemoryStore::default(), generator(1, 0));
        for &button in buttons {
            resumed::<G>(query, &store).press(button, &store, &mut generator);
        }
        resumed::<G>(query, &store)
    }

    fn underlines(session: &DealSession, side: usize) -> Vec<Underline> {
        (0..session.game.moves().len()).map(|index| session.underlines(index)[side]).collect()
    }

    #[test]
    fn overlapping_matches_each_keep_their_mark() {
        const GAME: &str = "players=HH,HT&flips=4&source=coin:1";
        let session = after::<Score>(GAME, &[Step; 3]);
        assert_eq!(session.status().to_string(), "Flip 3 of 4: H. A point to HH.");
        assert_eq!(
            underlines(&session, 0),
            [Underline::Part, Underline::Scores, Underline::Scores]
        );
        assert_eq!(underlines(&session, 1), [Underline::None; 3]);
        assert_eq!(
            after::<Score>(GAME, &[Step; 4]).status().to_string(),
            "HH won by 3 points to 0."
        );
        let score = after::<Score>(GAME, &[Step, Finish, Hundred]).running_score();
        assert_eq!(score.to_string(), "After 101 games: HH 101, HT 0, tied 0.");
    }

    #[test]
    fn a_streak_stops_at_its_first_match() {
        const GAME: &str = "patterns=T,HHH&source=coin:1";
        let session = after::<Streak>(GAME, &[Finish]);
        assert_eq!(session.status().to_string(), "HHH appeared on flip 3.");
        assert_eq!(underlines(&session, 0), [Underline::Part, Underline::Part, Underline::Scores]);
        let status = after::<Streak>(GAME, &[Finish, Step]).status();
        assert_eq!(status.to_string(), "Ready for the first flip.");
    }

    #[test]
    fn the_longest_game_is_kept_whole() {
        let session = after::<Streak>("patterns=T&flips=10000&source=coin:1", &[Finish]);
        assert_eq!(session.status().to_string(), "No match in 10,000 flips.");
        assert_eq!(session.running_score().to_string(), "A match in 0 of 1 game.");
    }

    #[test]
    fn reloads_and_other_games_in_between_change_nothing() {
        let (store, mut steady) = (MemoryStore::default(), after::<Score>("flips=5", &[]));
        for seed in 0..100 {
            let button = [Step, Step, Finish, Step, Hundred, Finish, Step][seed as usize % 7];
            steady.press(button, &MemoryStore::default(), &mut generator(seed, 0));
            resumed::<Score>("flips=5", &store).press(button, &store, &mut generator(seed, 0));
            resumed::<Cards>("", &store).press(button, &store, &mut generator(seed, 1));
            let reloaded = resumed::<Score>("flips=5", &store);
            assert_eq!(
                (reloaded.game.moves(), &reloaded.score),
                (steady.game.moves(), &steady.score)
            );
        }
    }

    #[test]
    fn what_the_first_release_stored_opens_whole() {
        const DEALS: &str = "%02%1D%23%2Fscore%3Fplayers%3DHH%2CHT%26flips%3D9%07%03%08%00%02%01%02\
            %17%23%2Fcards%3Fplayers%3DBBR%2CRBB%BA%90%D2M%03%05%9A%82%9C%BA%02%02%00%03";
        const OUTCOMES: &str = "%01%17%23%2Fcards%3Fplayers%3DBBR%2CRBB%03%01%01%01";
        let store = MemoryStore::holding("penney-arcade.deals.v1", DEALS);
        store.save(Lifetime::Tab, "penney-arcade.trails.v1", OUTCOMES);
        let mut points = resumed::<Score>("flips=9", &store);
        assert_eq!(points.source().spell(points.game.moves()), "THHTTHTH");
        assert_eq!(points.running_score().to_string(), "After 3 games: HH 1, HT 2, tied 0.");
        points.press(Step, &store, &mut generator(1, 0));
        assert_eq!(resumed::<Score>("flips=9", &store).score.tally.games(), 4);
        let cards = resumed::<Cards>("", &store);
        assert_eq!(cards.source().spell(cards.game.moves()), "BRBRR");
        assert_eq!(cards.chips().latest, [1; 3]);
    }

    #[test]
    fn an_empty_deck_is_a_tie() {
        let session = after::<Cards>("deck=0,0", &[Hundred]);
        assert_eq!(session.status().to_string(), "A tie, with 0 tricks each.");
        assert_eq!(session.score.tally.count(TIE), 100);
    }

    #[test]
    fn a_trick_clears_the_lanes_and_a_point_does_not() {
        let cards = after::<Cards>("players=RR,BB&deck=4,0", &[Step; 3]);
        let score = after::<Score>("players=HH,TT&source=coin:1", &[Step; 3]);
        for (session, held) in [(cards, 1), (score, 2)] {
            assert_eq!(session.headway()[0], Headway { held, before: 2 });
        }
    }

    #[test]
    fn the_chips_follow_every_game_through_a_reload() {
        let Chips { tally, latest, .. } = after::<Score>("flips=5", &[Hundred]).chips();
        assert_eq!((tally.games(), latest.into_iter().map(usize::from).collect()), (100, tally));
    }
}

//! Games watched one symbol at a time, with their commentary and running score.

#[cfg(test)]
mod tests;

use std::{iter, mem};

use serde::{Deserialize, Serialize};

use super::explain::{Goal, Playable, Terms};
use crate::chance::{Symbol, Tally, generator};
use crate::games::fixed_length::{Deal, TIE, outcome};
use crate::games::streak::Streak;
use crate::pattern::{Headway, Pattern};
use crate::present::chips::Ledger;
use crate::present::document::{Span, Text, text};
use crate::present::number::grouped;
use crate::present::words::{GAME, capitalised};
use crate::session::{GameId, Recent, Store, Stored, Trails};

/// A symbol on the play area, with a mark for each side that can score.
pub struct Cell {
    pub symbol: Symbol,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    /// The symbol is part of a match that ends later.
    Part,
    Scores,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Shows one more symbol, or clears the play area of a game that is over.
    Step,
    /// Plays this many games to their end, and leaves the last on the play area.
    Play(u32),
}

/// The place that a tab has reached in each game that it has watched, by the game's link.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Places(Recent<String, Place>);

impl Stored for Places {
    const KEY: &'static str = "penney-arcade.deals.v1";
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Place {
    seed: u64,
    /// The number of the deal on the play area, among those of the seed.
    round: u64,
    shown: usize,
    /// The entry in the browser's history that it was last watched in.
    entry: GameId,
    tally: Tally,
}

pub struct DealSession {
    game: Box<dyn Playable>,
    link: String,
    terms: Terms,
    place: Place,
    deal: Deal,
}

impl DealSession {
    /// A double deck fits. Of a longer game, only the end stays on the play area.
    const MOST_CELLS: usize = 104;

    /// Goes on from where the tab left this game, or else deals from the seed. A game that
    /// ended in another entry is cleared away, and only its score stays.
    pub fn resume(
        game: Box<dyn Playable>,
        link: String,
        entry: GameId,
        store: &dyn Store,
        seed: u64,
    ) -> Self {
        let left = Places::load(store).0.remove(&link);
        let place = left.unwrap_or(Place { seed, ..Place::default() });
        let deal = game.fresh_deal(&mut generator(place.seed, place.round));
        let mut session = Self { terms: game.terms(), game, link, place, deal };
        session.place.shown = session.place.shown.min(session.end());
        if mem::replace(&mut session.place.entry, entry) != entry && session.is_over() {
            session.start_over();
        }
        session
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn act(&mut self, action: Action, store: &dyn Store) {
        let ended: Vec<u8> = match action {
            Action::Step if self.is_over() => {
                self.start_over();
                Vec::new()
            }
            Action::Step => self.advance(1).into_iter().collect(),
            Action::Play(games) => (0..games).filter_map(|_| self.advance(usize::MAX)).collect(),
        };
        Trails::load(store).update(store, |trails| trails.extend(self.link.clone(), &ended));
        let (link, place) = (self.link.clone(), self.place.clone());
        Places::load(store).update(store, |places| _ = places.0.insert(link, place));
    }

    fn start_over(&mut self) {
        (self.place.round, self.place.shown) = (self.place.round.wrapping_add(1), 0);
        self.deal = self.game.fresh_deal(&mut generator(self.place.seed, self.place.round));
    }

    /// Shows up to this many more symbols, of a new game if the last is over. Returns the outcome,
    /// if the game has now ended.
    fn advance(&mut self, symbols: usize) -> Option<u8> {
        if self.is_over() {
            self.start_over();
        }
        self.place.shown = self.place.shown.saturating_add(symbols).min(self.end());
        let outcome = self.is_over().then(|| self.outcome())?;
        self.place.tally.record(outcome, 1);
        Some(outcome as u8)
    }

    /// A chip a game: on each player, or else on a match.
    pub fn ledger(&self, store: &dyn Store) -> Ledger {
        let followed = match self.terms.goal {
            Goal::AnyMatch => vec![(Streak::APPEARS, "A match".to_owned())],
            Goal::MostMatches(contest) => (0..).zip(contest.names.map(str::to_owned)).collect(),
        };
        let (tally, trail) = (self.place.tally.clone(), Trails::load(store).of(&self.link));
        Ledger { sides: 2, followed, tally, trail }
    }

    /// What the latest symbol did for each pattern. It is empty before the first.
    pub fn headway(&self) -> Vec<Headway> {
        let Some(earlier) = self.place.shown.checked_sub(1) else { return Vec::new() };
        let held = |pattern: &Pattern, shown: usize| {
            let mut before = self.deal.scored[..shown.saturating_sub(1)].iter();
            let cleared = before.rposition(|matches| self.terms.clears && !matches.is_empty());
            let seen = &self.deal.symbols[cleared.map_or(0, |last| last + 1)..shown];
            pattern.progress(seen, pattern.len())
        };
        let of = |it| Headway { held: held(it, self.place.shown), before: held(it, earlier) };
        self.terms.patterns.iter().map(of).collect()
    }

    pub fn is_over(&self) -> bool {
        self.place.shown == self.end()
    }

    fn first_match(&self) -> Option<usize> {
        self.deal.scored.iter().position(|matches| !matches.is_empty())
    }

    /// The patterns that score on this symbol. Where any match will do, the deal does not say which.
    fn scorers(&self, place: usize) -> Vec<usize> {
        let patterns = &self.terms.patterns;
        let ends_here = |&index: &usize| self.deal.symbols[..=place].ends_with(&patterns[index]);
        match self.terms.goal {
            Goal::AnyMatch => (0..patterns.len()).filter(ends_here).collect(),
            Goal::MostMatches(_) => self.deal.scored[place].patterns().collect(),
        }
    }

    fn end(&self) -> usize {
        match (self.terms.goal, self.first_match()) {
            (Goal::AnyMatch, Some(place)) => place + 1,
            _ => self.deal.symbols.len(),
        }
    }

    pub fn points(&self) -> [usize; 2] {
        [0, 1].map(|player| self.deal.points(player, self.place.shown))
    }

    /// How the finished game is tallied.
    fn outcome(&self) -> usize {
        match self.terms.goal {
            Goal::AnyMatch => self.first_match().map_or(Streak::ABSENT, |_| Streak::APPEARS),
            Goal::MostMatches(_) => outcome(self.points()[0].cmp(&self.points()[1]) as i64),
        }
    }

    pub fn shown(&self) -> &[Symbol] {
        &self.deal.symbols[..self.place.shown]
    }

    /// The latest symbols.
    pub fn cells(&self) -> Vec<Cell> {
        let sides = if matches!(self.terms.goal, Goal::AnyMatch) { 1 } else { 2 };
        let first = self.place.shown.saturating_sub(Self::MOST_CELLS);
        let unmarked = |&symbol| Cell { symbol, marks: vec![Mark::None; sides] };
        let mut cells: Vec<Cell> =
            self.deal.symbols[first..self.place.shown].iter().map(unmarked).collect();
        // Backwards, so that the end of a match is not hidden by a later one that overlaps it.
        for last in (0..cells.len()).rev() {
            for pattern in self.scorers(first + last) {
                let start = (last + 1).saturating_sub(self.terms.patterns[pattern].len());
                for cell in &mut cells[start..last] {
                    cell.marks[pattern % sides] = Mark::Part;
                }
                cells[last].marks[pattern % sides] = Mark::Scores;
            }
        }
        cells
    }

    /// Says so if the start of the game has left the play area.
    pub fn left_out(&self) -> Option<String> {
        let count = self.place.shown.checked_sub(Self::MOST_CELLS).filter(|&count| count > 0)?;
        Some(format!("After {} earlier {}:", grouped(count), self.terms.noun.agreeing(count == 1)))
    }

    fn pattern(&self, index: usize) -> Span {
        Span::pattern(&self.terms.patterns[index], &self.terms.source)
    }

    /// What has just happened.
    pub fn status(&self) -> Text {
        let Terms { noun, source, goal, .. } = &self.terms;
        if self.is_over() {
            return self.result();
        }
        let Some(latest) = self.place.shown.checked_sub(1) else {
            return text!("Ready for the first {noun}.");
        };
        let shown = text!(
            "{noun} {number} of {all}: {symbol}.",
            noun = capitalised(noun.one),
            number = grouped(self.place.shown),
            all = grouped(self.deal.symbols.len()),
            symbol = source.name(self.deal.symbols[latest]),
        );
        let Goal::MostMatches(contest) = goal else { return shown };
        let scores = |player| {
            text!("A {point} to {name}.", point = contest.point.one, name = contest.player(player))
        };
        Text::sentences(iter::once(shown).chain(self.deal.scored[latest].patterns().map(scores)))
    }

    fn result(&self) -> Text {
        let noun = self.terms.noun;
        let Goal::MostMatches(contest) = self.terms.goal else {
            let found = self.first_match().and_then(|at| self.scorers(at).first().copied());
            let Some(index) = found else {
                return text!("No match in {all}.", all = noun.counted(self.place.shown as u64));
            };
            return text!(
                "{pattern} appeared on {noun} {number}.",
                pattern = self.pattern(index),
                number = grouped(self.place.shown)
            );
        };
        let points = self.points();
        match self.outcome() {
            TIE => text!(
                "A tie, with {points} each.",
                points = contest.point.counted(points[0] as u64)
            ),
            winner => text!(
                "{winner} won by {more} to {fewer}.",
                winner = contest.player(winner),
                more = contest.point.counted(points[winner] as u64),
                fewer = points[1 - winner].to_string()
            ),
        }
    }

    /// The results of all finished games.
    pub fn running_score(&self) -> Text {
        let count = |outcome| grouped(self.place.tally.count(outcome));
        let games = GAME.counted(self.place.tally.games());
        match self.terms.goal {
            _ if self.place.tally.games() == 0 => Text::default(),
            Goal::AnyMatch => {
                text!(
                    "A match in {matches} of {games}.",
                    matches = Span::strong(&count(Streak::APPEARS))
                )
            }
            Goal::MostMatches(contest) => {
                let wins = |player| {
                    text!("{name} {wins}", name = contest.player(player), wins = count(player))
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

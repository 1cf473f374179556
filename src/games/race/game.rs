//! One game on the table, flip by flip.

use serde::{Deserialize, Serialize};

use super::pi::pi_digits;
use super::{Coins, Flip, Race, RaceEnding, RacePosition, Referee, Ties};
use crate::chance::{Generator, Symbol};
use crate::pattern::{Headway, Pattern};

/// Where the flips of a game come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tosses {
    /// The flips of each lane. A flip is played once every lane that makes it has it.
    Lanes(Vec<Vec<Symbol>>),
    /// The digits of π, with `odd` for an odd digit and the coin's other side for an even one.
    Pi { odd: Symbol },
}

impl Tosses {
    pub const MOST_FLIPS: usize = 10_000;

    pub fn none(race: &Race) -> Self {
        Self::Lanes(vec![Vec::new(); race.lanes()])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaceGame {
    /// All the flips given, any after the end included.
    pub lanes: Vec<Vec<Symbol>>,
    /// The digit behind each flip, if the flips come from π.
    pub digits: Vec<u8>,
    pub played: usize,
    pub position: RacePosition,
    pub ending: Option<RaceEnding>,
    /// The number of each flip on which two or more finished together.
    pub ties: Vec<usize>,
}

impl RaceGame {
    pub fn new(race: &Race, lanes: Vec<Vec<Symbol>>) -> Self {
        let mut game = Self {
            lanes,
            digits: Vec::new(),
            played: 0,
            position: RacePosition::START,
            ending: None,
            ties: Vec::new(),
        };
        let referee = Referee::new(race);
        while game.ending.is_none() && game.lacking(race).next().is_none() {
            game.play_next(race, &referee);
        }
        game
    }

    /// The game that these flips make.
    pub fn of(race: &Race, tosses: &Tosses) -> Self {
        match (Self::soon_over_on_pi(race, tosses), tosses) {
            (Some(game), _) => game,
            (None, &Tosses::Pi { odd }) => Self::on_pi(race, odd, Tosses::MOST_FLIPS),
            (None, Tosses::Lanes(lanes)) => Self::new(race, lanes.clone()),
        }
    }

    /// The game on π, if it ends within as many digits as can be found in an instant.
    pub fn soon_over_on_pi(race: &Race, tosses: &Tosses) -> Option<Self> {
        const QUICK_DIGITS: usize = 400;
        let &Tosses::Pi { odd } = tosses else { return None };
        Some(Self::on_pi(race, odd, QUICK_DIGITS)).filter(|game| game.ending.is_some())
    }

    /// The game on the first `flips` digits of π, less those that it does not need.
    fn on_pi(race: &Race, odd: Symbol, flips: usize) -> Self {
        let mut digits = pi_digits(flips);
        let side = |digit: &u8| if digit % 2 == 1 { odd } else { Symbol::new(1 - odd.index()) };
        let mut game = Self::new(race, vec![digits.iter().map(side).collect()]);
        digits.truncate(game.played);
        game.lanes[0].truncate(game.played);
        Self { digits, ..game }
    }

    /// The game as it stood after `flips` flips.
    pub fn rewound(&self, race: &Race, flips: usize) -> Self {
        let lanes = self.lanes.iter().enumerate().map(|(lane, symbols)| {
            symbols.iter().copied().take(race.share_of(flips, lane)).collect()
        });
        Self {
            digits: self.digits.iter().copied().take(flips).collect(),
            ..Self::new(race, lanes.collect())
        }
    }

    /// Flips at random until the game ends or has `flips` flips.
    pub fn play_on(&mut self, race: &Race, flips: usize, generator: &mut Generator) {
        let referee = Referee::new(race);
        while self.ending.is_none() && self.played < flips {
            for lane in self.lacking(race).collect::<Vec<_>>() {
                self.lanes[lane].push(race.source.draw(generator));
            }
            self.play_next(race, &referee);
        }
    }

    /// The lanes that the next flip is waiting for.
    pub fn lacking(&self, race: &Race) -> impl Iterator<Item = usize> {
        race.movers(self.played).filter(|&lane| self.lanes[lane].len() == self.used(race, lane))
    }

    /// How many of a lane's symbols have been played.
    pub fn used(&self, race: &Race, lane: usize) -> usize {
        race.share_of(self.played, lane)
    }

    /// The symbols of the flip of this number, counted from 0, which must have been given.
    pub fn symbols_of(&self, race: &Race, flip: usize) -> Vec<Symbol> {
        race.movers(flip).map(|lane| self.lanes[lane][race.share_of(flip, lane)]).collect()
    }

    /// How many flips were given and not played.
    pub fn unused(&self, race: &Race) -> usize {
        let spare = (0..race.lanes()).map(|lane| self.lanes[lane].len() - self.used(race, lane));
        if race.is_in_turns() { spare.sum() } else { spare.max().unwrap_or(0) }
    }

    fn play_next(&mut self, race: &Race, referee: &Referee) {
        let flip = referee.flip(self.position, &self.symbols_of(race, self.played));
        self.played += 1;
        if (0..race.players())
            .filter(|&player| self.round(race, player).ends_with(&race.patterns[player]))
            .count()
            > 1
        {
            self.ties.push(self.played);
        }
        match flip {
            Flip::Continues(position) => self.position = position,
            Flip::Ends(ending) => self.ending = Some(ending),
        }
    }

    /// The flips that still count for a player: those since everyone last started over.
    fn round(&self, race: &Race, player: usize) -> &[Symbol] {
        let start = self.ties.last().filter(|_| race.ties == Ties::Restart).map_or(0, |&flip| flip);
        let lane = race.lane_of(player);
        &self.lanes[lane][start..self.used(race, lane)]
    }

    /// How many of the latest flips are the beginning of a player's pattern. Only a game that has
    /// ended counts a whole pattern.
    pub fn progress(&self, race: &Race, player: usize) -> usize {
        let pattern: &Pattern = &race.patterns[player];
        let most = pattern.len() - usize::from(self.ending.is_none());
        pattern.progress(self.round(race, player), most)
    }

    /// What the latest flip did for each player. It is empty before the first.
    pub fn headway(&self, race: &Race) -> Vec<Headway> {
        let Some(flips) = self.played.checked_sub(1) else { return Vec::new() };
        let earlier = self.rewound(race, flips);
        let of = |player| Headway {
            held: self.progress(race, player),
            before: earlier.progress(race, player),
        };
        (0..race.players()).map(of).collect()
    }
}

impl Race {
    pub fn lane_of(&self, player: usize) -> usize {
        if self.coins == Coins::Shared { 0 } else { player }
    }

    pub fn can_use_pi(&self) -> bool {
        self.lanes() == 1 && self.source.is_fair_coin()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Source;
    use crate::testing::pattern;

    fn played(patterns: [&str; 2], lanes: &[&str], ties: Ties) -> (Race, RaceGame) {
        let source = Source::fair_coin();
        let coins = if lanes.len() == 1 { Coins::Shared } else { Coins::Own };
        let lanes = lanes.iter().map(|lane| pattern(&source, lane).to_vec()).collect();
        let race = Race {
            patterns: patterns.map(|text| pattern(&source, text)).to_vec(),
            source,
            coins,
            ties,
        };
        let game = RaceGame::new(&race, lanes);
        (race, game)
    }

    #[test]
    fn flips_after_the_end_go_unused() {
        let (race, game) = played(["HTH", "HHT"], &["THTTHTHH"], Ties::Draw);
        assert_eq!((game.ending, game.played), (Some(RaceEnding::Win(0)), 7));
        assert_eq!([0, 1].map(|player| game.progress(&race, player)), [3, 1]);
    }

    #[test]
    fn in_turns_the_earlier_player_finishes_first() {
        let (together, given) = played(["HT", "HH"], &["HTH", "HH"], Ties::Draw);
        let race = Race { coins: Coins::Turns, ..together };
        let game = RaceGame::new(&race, given.lanes);
        assert_eq!(
            (game.ending, game.played, game.unused(&race)),
            (Some(RaceEnding::Win(0)), 3, 2)
        );
        assert_eq!([0, 1].map(|player| game.progress(&race, player)), [2, 1]);
        assert!(game.rewound(&race, 1).lacking(&race).eq([1]));
    }

    #[test]
    fn a_restart_wipes_progress_and_carrying_on_keeps_it() {
        for (ties, progress) in [(Ties::Restart, [0, 0]), (Ties::Continue, [0, 1])] {
            let (race, game) = played(["HT", "HH"], &["HTH", "HH"], ties);
            assert_eq!((game.ending, game.played, &game.ties[..]), (None, 2, &[2][..]));
            assert_eq!([0, 1].map(|player| game.progress(&race, player)), progress);
        }
    }
}

//! Where a race on one stream can lead. It follows arrows and solves nothing.

use crate::chance::Symbol;
use crate::engine::{Explored, Target};
use crate::games::race::{Ending, Flip, Position, Race, Referee, Ties};

pub struct Map<'a> {
    race: &'a Race,
    referee: Referee<'a>,
    explored: Explored<Position, usize>,
    /// For each player, the states from which they can still win.
    hopeful: Vec<Vec<bool>>,
    /// For each player, the states from which anything else can still happen.
    doubtful: Vec<Vec<bool>>,
}

impl<'a> Map<'a> {
    /// `None` unless several share one stream, and the first pattern to appear ends the game.
    pub fn of(race: &'a Race) -> Option<Self> {
        if race.lanes() > 1 || race.players() == 1 || (race.ties != Ties::Draw && race.can_tie()) {
            return None;
        }
        let explored = race.explore().ok()?;
        let (chain, can_end) = (&explored.graph, explored.graph.can_end());
        let hopeful = |player| chain.can_reach(|target| target == Target::Outcome(player));
        let doubtful = |player| {
            chain.can_reach(|target| match target {
                Target::Outcome(outcome) => outcome != player,
                Target::State(state) => !can_end[state],
            })
        };
        Some(Self {
            hopeful: (0..race.players()).map(hopeful).collect(),
            doubtful: (0..race.players()).map(doubtful).collect(),
            referee: Referee::new(race),
            race,
            explored,
        })
    }

    /// How a game stands that opens with these symbols.
    pub fn after(&self, symbols: &[Symbol]) -> Flip {
        symbols.iter().fold(Flip::Continues(Position::START), |flip, &symbol| match flip {
            Flip::Continues(position) => self.referee.flip(position, &[symbol]),
            Flip::Ends(_) => flip,
        })
    }

    fn holds(&self, states: &[bool], position: Position) -> bool {
        self.explored.states.get_index_of(&position).is_some_and(|state| states[state])
    }

    pub fn can_win(&self, player: usize, flip: Flip) -> bool {
        match flip {
            Flip::Continues(position) => self.holds(&self.hopeful[player], position),
            Flip::Ends(ending) => ending == Ending::Win(player),
        }
    }

    pub fn is_sure(&self, player: usize, flip: Flip) -> bool {
        self.can_win(player, flip)
            && !matches!(flip, Flip::Continues(at) if self.holds(&self.doubtful[player], at))
    }

    /// Whether there is any state in which this player's win is settled before it comes.
    pub fn is_ever_safe(&self, player: usize) -> bool {
        self.explored.states.iter().any(|&at| self.is_sure(player, Flip::Continues(at)))
    }

    /// The symbol that every pattern begins with, if others can come before it.
    pub fn gate(&self) -> Option<Symbol> {
        let Race { patterns, source, .. } = self.race;
        let first = patterns[0][0];
        let is_shared = patterns.iter().all(|pattern| pattern[0] == first && pattern.len() > 1);
        (is_shared && (1..source.total()).contains(&source.weight(first))).then_some(first)
    }

    /// The most of its own pattern that a game must open with for a player to have any hope.
    pub fn only_opening(&self, player: usize) -> Option<&'a [Symbol]> {
        let (pattern, source) = (&self.race.patterns[player], &self.race.source);
        let is_needed = |&place: &usize| {
            let mut others = source.possible().filter(|&symbol| symbol != pattern[place]);
            others.all(|other| {
                !self.can_win(player, self.after(&[&pattern[..place], &[other]].concat()))
            })
        };
        let length = (0..pattern.len()).take_while(is_needed).count();
        (length > 0 && source.total() > 1 && self.can_win(player, self.after(&[])))
            .then(|| &pattern[..length])
    }

    /// The shortest run that settles the game for a player, wherever it comes up.
    pub fn point_of_no_return(&self, player: usize) -> Option<&[Symbol]> {
        let seen = |position: Position| self.referee.lanes()[0].prefix(position.lane(0));
        let settles = |run: &&[Symbol]| {
            let Some((&last, start)) = run.split_last() else { return false };
            let mut before = self.explored.states.iter().filter(|&&at| seen(at).ends_with(start));
            before.all(|&at| self.is_sure(player, self.referee.flip(at, &[last])))
        };
        let runs = self.explored.states.iter().map(|&position| seen(position));
        runs.filter(|_| !self.is_sure(player, self.after(&[]))).find(settles)
    }
}

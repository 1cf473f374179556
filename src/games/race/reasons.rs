//! Why a race goes as it does, read from the shape of its patterns without solving it.

use super::{Coins, Flip, Race, RaceEnding, RacePosition, Referee, Ties};
use crate::chance::Symbol;
use crate::engine::{Explored, Target};
use crate::exact::Fraction;

/// A fact about a race. Players count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RaceReason {
    /// Swapping two equally likely symbols turns each of two patterns into the other.
    Mirror(Symbol, Symbol),
    /// Two patterns on one stream differ only in their last symbols.
    LastSymbol,
    /// A player can win only if the game opens with these symbols.
    OnlyOpening { player: usize, opening: Vec<Symbol> },
    /// Every pattern begins with this symbol.
    Gate(Symbol),
    /// A player is sure to win once this run has come up.
    NoReturn {
        player: usize,
        run: Vec<Symbol>,
        /// Of two symbols, the one that keeps the run, where the other finishes the pattern.
        kept_by: Option<Symbol>,
    },
    /// A player's pattern ends with the first `shared` symbols of the victim's.
    Ambush { player: usize, victim: usize, shared: usize },
    /// One short of the end, the kindest miss leaves a player with `keeps` symbols in place.
    Setback {
        player: usize,
        miss: Symbol,
        keeps: usize,
        /// How much of the only rival's pattern that miss leaves in place, on a shared stream.
        gives: usize,
        /// The player's win is never settled before it comes, though the favourite's can be.
        is_never_safe: bool,
    },
}

impl Race {
    /// What tells between two of the players, the most telling first.
    pub fn reasons(&self, favourite: usize, underdog: usize) -> Vec<RaceReason> {
        let mut reasons = Vec::from_iter(self.mirror());
        let Some(map) = Map::of(self) else {
            reasons.extend(self.setback(favourite, false));
            reasons.extend(self.setback(underdog, false).filter(|_| underdog != favourite));
            return reasons;
        };
        if self.differ_only_at_the_end() {
            reasons.push(RaceReason::LastSymbol);
            return reasons;
        }
        let only_opening = |player| {
            Some(RaceReason::OnlyOpening { player, opening: map.only_opening(player)?.to_vec() })
        };
        let limit = only_opening(underdog).or_else(|| only_opening(favourite));
        let safety = self.no_return(&map, favourite);
        let rival_safety = self.no_return(&map, underdog).filter(|_| limit.is_none());
        let is_never_safe = safety.is_some() && !map.is_ever_safe(underdog);
        let found = [
            limit,
            map.gate().map(RaceReason::Gate),
            safety,
            rival_safety,
            self.setback(underdog, true).filter(|_| is_never_safe && map.gate().is_some()),
            self.ambush(favourite, underdog),
            self.setback(underdog, is_never_safe),
            self.setback(favourite, false),
        ];
        for reason in found.into_iter().flatten() {
            if !reasons.contains(&reason) {
                reasons.push(reason);
            }
        }
        reasons
    }

    fn mirror(&self) -> Option<RaceReason> {
        let [first, second] = &self.patterns[..] else { return None };
        let (&one, &other) = first.iter().zip(second.iter()).find(|(one, other)| one != other)?;
        let swap = |&symbol: &Symbol| match symbol {
            _ if symbol == one => other,
            _ if symbol == other => one,
            _ => symbol,
        };
        let is_even = self.source.weight(one) == self.source.weight(other) && !self.is_in_turns();
        (is_even && first.iter().map(swap).eq(second.iter().copied()))
            .then_some(RaceReason::Mirror(one, other))
    }

    fn differ_only_at_the_end(&self) -> bool {
        let [first, second] = &self.patterns[..] else { return false };
        let [start, other] = [first, second].map(|pattern| &pattern[..pattern.len() - 1]);
        first != second && start == other && !start.is_empty()
    }

    fn no_return(&self, map: &Map, player: usize) -> Option<RaceReason> {
        let (run, pattern) = (map.point_of_no_return(player)?, &self.patterns[player]);
        let is_one_short = run == &pattern[..pattern.len() - 1];
        let is_repeated = |&symbol: &Symbol| run.iter().all(|&held| held == symbol);
        let kept_by = match self.misses(player).collect::<Vec<_>>()[..] {
            [miss] if is_one_short => Some(miss).filter(is_repeated),
            _ => None,
        };
        Some(RaceReason::NoReturn { player, run: run.to_vec(), kept_by })
    }

    fn ambush(&self, player: usize, victim: usize) -> Option<RaceReason> {
        let (own, other) = (&self.patterns[player], &self.patterns[victim]);
        let shared = other.progress(&own[1..], other.len() - 1);
        // A single symbol in common says little of long patterns.
        (2 * shared >= other.len() && own.is_possible(&self.source)).then_some(RaceReason::Ambush {
            player,
            victim,
            shared,
        })
    }

    /// What can come up in place of a player's last symbol.
    fn misses(&self, player: usize) -> impl Iterator<Item = Symbol> {
        let last = self.patterns[player].last().copied();
        self.source.possible().filter(move |&symbol| Some(symbol) != last)
    }

    fn setback(&self, player: usize, is_never_safe: bool) -> Option<RaceReason> {
        let pattern = &self.patterns[player];
        let start = &pattern[..pattern.len() - 1];
        let rivals = || self.patterns.iter().filter(|_| self.coins == Coins::Shared);
        let fall = |miss: Symbol| {
            let seen = [start, &[miss]].concat();
            let is_over =
                rivals().any(|rival| seen.windows(rival.len()).any(|window| *window == **rival));
            (!is_over).then(|| (pattern.progress(&seen, start.len()), miss))
        };
        let (keeps, miss) = self.misses(player).filter_map(fall).max()?;
        let gives = match self.patterns.len() {
            2 if self.coins == Coins::Shared => {
                let rival = &self.patterns[1 - player];
                rival.progress(&[start, &[miss]].concat(), rival.len() - 1)
            }
            _ => 0,
        };
        (!start.is_empty() && pattern.is_possible(&self.source)).then_some(RaceReason::Setback {
            player,
            miss,
            keeps,
            gives,
            is_never_safe,
        })
    }

    pub fn proof(&self) -> Option<Proof> {
        let map = Map::of(self)?;
        let is_open = |player| !map.is_sure(player, map.after(&[]));
        if !(0..self.players()).all(is_open) || !self.oddities().is_empty() {
            return None;
        }
        self.proof_by_opening(&map).or_else(|| self.proof_by_rounds(&map))
    }

    fn proof_by_opening(&self, map: &Map) -> Option<Proof> {
        let proof = |player| {
            let opening = map.only_opening(player)?;
            map.is_sure(player, map.after(opening))
                .then(|| Proof::Opening { player, opening: opening.to_vec() })
        };
        if self.players() == 2 { proof(0).or_else(|| proof(1)) } else { None }
    }

    fn proof_by_rounds(&self, map: &Map) -> Option<Proof> {
        /// A longer list is no easier to follow than the equations.
        const MOST_BRANCHES: usize = 5;
        let gate = map.gate();
        let root = Vec::from_iter(gate);
        let sequel = |flip: Flip| match flip {
            Flip::Ends(ending) => Some(Sequel::Ends(ending)),
            _ if flip == map.after(&[]) || flip == map.after(&root) => Some(Sequel::Again),
            Flip::Continues(_) => {
                (0..self.players()).find(|&player| map.is_sure(player, flip)).map(Sequel::Safe)
            }
        };
        let (mut open, mut branches) = (vec![root.clone()], Vec::new());
        while let Some(start) = open.pop() {
            for symbol in self.source.possible() {
                let run = [&start[..], &[symbol]].concat();
                let chance = self.source.chance_of_run(&run[root.len()..]);
                match sequel(map.after(&run)) {
                    Some(sequel) => branches.push(Branch { run, chance, sequel }),
                    None => open.push(run),
                }
            }
            if branches.len() + open.len() > MOST_BRANCHES {
                return None;
            }
        }
        Some(Proof::Rounds { gate, branches })
    }
}

/// Where a race on one stream can lead. It follows arrows and solves nothing.
struct Map<'a> {
    race: &'a Race,
    referee: Referee<'a>,
    explored: Explored<RacePosition, usize>,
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
        symbols.iter().fold(Flip::Continues(RacePosition::START), |flip, &symbol| match flip {
            Flip::Continues(position) => self.referee.flip(position, &[symbol]),
            Flip::Ends(_) => flip,
        })
    }

    fn holds(&self, states: &[bool], position: RacePosition) -> bool {
        self.explored.states.get_index_of(&position).is_some_and(|state| states[state])
    }

    pub fn can_win(&self, player: usize, flip: Flip) -> bool {
        match flip {
            Flip::Continues(position) => self.holds(&self.hopeful[player], position),
            Flip::Ends(ending) => ending == RaceEnding::Win(player),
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
        let seen = |position: RacePosition| self.referee.lanes()[0].prefix(position.lane(0));
        let settles = |run: &&[Symbol]| {
            let Some((&last, start)) = run.split_last() else { return false };
            let mut before = self.explored.states.iter().filter(|&&at| seen(at).ends_with(start));
            before.all(|&at| self.is_sure(player, self.referee.flip(at, &[last])))
        };
        let runs = self.explored.states.iter().map(|&position| seen(position));
        runs.filter(|_| !self.is_sure(player, self.after(&[]))).find(settles)
    }
}

/// A proof that needs no equations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Of two players, this one wins if the game opens so, and otherwise the other does.
    Opening { player: usize, opening: Vec<Symbol> },
    /// From the gate on, or else from the start, a few runs settle the game or begin it again.
    Rounds { gate: Option<Symbol>, branches: Vec<Branch> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The gate comes first, and is no part of the chance.
    pub run: Vec<Symbol>,
    pub chance: Fraction,
    pub sequel: Sequel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    Ends(RaceEnding),
    /// This player has not won yet, but will.
    Safe(usize),
    Again,
}

impl Branch {
    /// The chance that one round gives the game to a player, and that it settles the game at all.
    pub fn shares(branches: &[Self], player: usize) -> [Fraction; 2] {
        let sum = |counts: &dyn Fn(Sequel) -> bool| {
            branches
                .iter()
                .filter(|branch| counts(branch.sequel))
                .map(|branch| &branch.chance)
                .sum()
        };
        let wins = [Sequel::Safe(player), Sequel::Ends(RaceEnding::Win(player))];
        [sum(&|sequel| wins.contains(&sequel)), sum(&|sequel| sequel != Sequel::Again)]
    }
}

#[cfg(test)]
mod tests {
    use num_traits::{One, Zero};
    use proptest::prelude::*;

    use super::*;
    use crate::chance::Source;
    use crate::exact::fraction;
    use crate::games::race::RaceGame;
    use crate::games::race::tests::{any_rules, races};
    use crate::pattern::Pattern;
    use crate::testing::{every_sequence, seeded};

    /// The solver's chance for a player in a game that opens so.
    fn chance_after(race: &Race, opening: &[Symbol], player: usize) -> Fraction {
        let game = RaceGame::new(race, vec![opening.to_vec()]);
        match game.ending {
            Some(ending) => fraction(u8::from(ending == RaceEnding::Win(player)), 1),
            None => race.odds_from(game.position).unwrap().wins.swap_remove(player),
        }
    }

    /// Every run of up to five symbols that can come up with this end, and ends no game early.
    fn openings(race: &Race, end: &[Symbol]) -> Vec<Vec<Symbol>> {
        let all = (1..=5).flat_map(|flips| every_sequence(&race.source, flips));
        let possible =
            all.filter(|(run, weight)| *weight > 0 && run.ends_with(end)).map(|(run, _)| run);
        possible.filter(|run| RaceGame::new(race, vec![run.clone()]).played == run.len()).collect()
    }

    fn check(race: &Race, wins: &[Fraction], reason: &RaceReason) {
        match *reason {
            RaceReason::Mirror(..) => assert_eq!(wins[0], wins[1]),
            RaceReason::LastSymbol => {
                let last =
                    |player: usize| race.source.chance(*race.patterns[player].last().unwrap());
                assert_eq!(&wins[0] * last(1), &wins[1] * last(0));
            }
            RaceReason::OnlyOpening { player, ref opening } => {
                let by_opening =
                    race.source.chance_of_run(opening) * chance_after(race, opening, player);
                assert!(wins[player] == by_opening && !by_opening.is_zero());
            }
            RaceReason::Gate(gate) => {
                assert_eq!(wins[0], chance_after(race, &[gate], 0));
                assert_eq!(wins[1], chance_after(race, &[gate], 1));
            }
            RaceReason::NoReturn { player, ref run, kept_by } => {
                for opening in &openings(race, run) {
                    assert!(chance_after(race, opening, player).is_one(), "{opening:?}");
                }
                assert!(kept_by.is_none_or(|miss| [&run[..], &[miss]].concat().ends_with(run)));
            }
            RaceReason::Ambush { player, victim, shared } => {
                assert!(race.patterns[player].ends_with(&race.patterns[victim][..shared]));
                assert!(shared < race.patterns[player].len().min(race.patterns[victim].len()));
            }
            RaceReason::Setback { player, miss, keeps, gives, is_never_safe } => {
                let pattern = &race.patterns[player];
                let alone = Race { patterns: vec![pattern.clone()], ..race.clone() };
                let seen = [&pattern[..pattern.len() - 1], &[miss]].concat();
                assert!(gives == 0 || seen.ends_with(&race.patterns[1 - player][..gives]));
                let game = RaceGame::new(&alone, vec![seen]);
                let from_scratch = RaceGame::new(&alone, vec![pattern[..keeps].to_vec()]);
                assert_eq!((game.ending, game.position), (None, from_scratch.position));
                if !is_never_safe {
                    return;
                }
                let working = race.working().unwrap();
                let mut sure = (0..working.positions.len()).map(|state| working.sure_winner(state));
                assert!(sure.all(|winner| winner != Some(player)));
            }
        }
    }

    fn check_proof(race: &Race, wins: &[Fraction], proof: &Proof) {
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
        let (wins, mut reasons) = (race.odds().unwrap().wins, race.reasons(0, 1));
        let others = race.reasons(1, 0).into_iter().filter(|reason| !reasons.contains(reason));
        reasons.extend(others.collect::<Vec<_>>());
        for reason in &reasons {
            check(race, &wins, reason);
        }
        race.proof().inspect(|proof| check_proof(race, &wins, proof));
    }

    #[test]
    fn every_pair_of_short_patterns_on_a_fair_coin_is_explained_truly() {
        let source = Source::fair_coin();
        let patterns: Vec<Pattern> =
            (1..=4).flat_map(|length| Pattern::all(&source, length)).collect();
        let mut proofs = 0;
        for (index, first) in patterns.iter().enumerate() {
            for second in &patterns[index..] {
                let patterns = vec![first.clone(), second.clone()];
                let race = Race {
                    patterns,
                    source: source.clone(),
                    coins: Coins::Shared,
                    ties: Ties::Draw,
                };
                check_all(&race);
                proofs += usize::from(race.proof().is_some());
            }
        }
        assert!(proofs > 50, "{proofs}");
    }

    fn any_race() -> impl Strategy<Value = Race> {
        races(any_rules(), 4, |coins, _| if coins == Coins::Own { 2..=2 } else { 2..=3 })
    }

    proptest! {
        #![proptest_config(seeded(600))]

        #[test]
        fn every_reason_and_proof_agrees_with_the_solver(race in any_race()) {
            check_all(&race);
        }
    }
}

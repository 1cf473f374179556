//! Proofs that need no equations, for the races that have one.

use super::map::Map;
use crate::chance::Symbol;
use crate::exact::Fraction;
use crate::games::race::{Ending, Flip, Race};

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
    Ends(Ending),
    /// This player has not won yet, but will.
    Safe(usize),
    Again,
}

impl Branch {
    /// The chance that one round gives the game to a player, and that it settles the game at all.
    pub fn shares(branches: &[Self], player: usize) -> [Fraction; 2] {
        let sum = |counts: &dyn Fn(Sequel) -> bool| {
            branches.iter().filter(|branch| counts(branch.sequel)).map(|it| &it.chance).sum()
        };
        let wins = [Sequel::Safe(player), Sequel::Ends(Ending::Win(player))];
        [sum(&|sequel| wins.contains(&sequel)), sum(&|sequel| sequel != Sequel::Again)]
    }
}

impl Race {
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
        (self.players() == 2).then(|| proof(0).or_else(|| proof(1)))?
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

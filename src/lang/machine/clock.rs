//! Keeps the count of a [clock](crate::lang::script::Script::clock) out of the states.
//!
//! A position that is really played holds the count as ever. Its canonical form holds a 1, so that
//! another round always follows, and whoever explores or samples the game counts the rounds.

use num_bigint::BigUint;

use super::{Ending, Machine, Position};
use crate::engine::{Explored, Explorer, Game, Step, Target};
use crate::exact::{Budget, TooLarge};

impl Machine {
    /// Walks are counted in weights that fit a word.
    const HEAVIEST_ROUND: u64 = u64::MAX / 2;

    /// Gives up the count of rounds in canonical positions, if the program allows that. It must
    /// then be explored by [`Self::explore`].
    pub fn with_clock(self) -> Self {
        let start = self.start();
        let begins_with_it = self.program.clock.is_some() && start.pause() > 0;
        let total = || self.moves(&start).map(|(_, weight)| weight).sum::<BigUint>();
        Self { has_clock: begins_with_it && total() <= Self::HEAVIEST_ROUND.into(), ..self }
    }

    /// The most throws that are still to come in a real position, if its canonical form forgets that.
    pub fn rounds_left(&self, position: &Position) -> Option<usize> {
        if !self.has_clock {
            return None;
        }
        let after_this = position.unpack(&self.program).next()??.as_whole()?;
        Some(usize::try_from(after_this).map_or(usize::MAX, |after| after.saturating_add(1)))
    }

    /// The same position of a game with a clock, where its throw is the last.
    pub fn in_last_round(position: &Position) -> Position {
        position.with_first(0)
    }

    pub(super) fn timeless(&self, position: Position) -> Position {
        if self.has_clock { position.with_first(1) } else { position }
    }

    /// Every state that can follow a real position, at which the explorer must begin. With a clock,
    /// the graph has a deadline, and its last step may hold a fault that no game meets.
    pub fn explore(
        &self,
        explorer: Explorer<Self>,
        from: &Position,
        budget: &mut Budget,
    ) -> Result<Explored<Position, Ending>, TooLarge> {
        let Some(rounds) = self.rounds_left(from) else { return explorer.explore(budget) };
        let last_move =
            |position: &Position, label| match self.play(&Self::in_last_round(position), label) {
                Step { next: Target::Outcome(ending), reward } => (ending, reward),
                _ => unreachable!("no throw follows the last round"),
            };
        let Some(amounts) = self.amounts() else {
            return explorer.explore_to_deadline(rounds, last_move, budget);
        };
        let found = explorer.without_merging().explore_to_deadline(rounds, last_move, budget)?;
        Ok(Explored { graph: found.graph.with_amounts(amounts), ..found })
    }

    /// What each move adds at the start, where a position holds one whole number and so may be a sum.
    fn amounts(&self) -> Option<Vec<i32>> {
        let number = |position: &Position| match &self.readings(position)[..] {
            [only] => only.kept.as_whole(),
            _ => None,
        };
        let start = self.canonical(self.start());
        let before = number(&start)?;
        let amount = |(label, _)| match self.play(&start, label) {
            Step { next: Target::State(next), reward: 0 } => {
                i32::try_from(number(&next)?.checked_sub(before)?).ok()
            }
            _ => None,
        };
        self.moves(&start).map(amount).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use crate::chance::generator;
    use crate::engine::Game;
    use crate::lang::reduce::{Spared, reduce_sparing};
    use crate::lang::simulate::RulesSimulator;
    use crate::lang::testing::{machine, script};

    fn rounds(text: &str) -> Option<usize> {
        let machine = machine(reduce_sparing(script(text), Spared::Rounds)).with_clock();
        machine.rounds_left(&machine.start())
    }

    #[test]
    fn one_steady_throw_a_round_has_a_clock() {
        let text = "x = 0\nrepeat 50 times:\n  x = x * d6 mod 7 + 1\n  if x = 3: end game\nfind x";
        assert_eq!(rounds(text), Some(50));
    }

    #[test]
    fn a_simulated_game_has_all_its_rounds_and_no_more() {
        let text = "n = 0\nrepeat 7 times: n += 1 + 0 * d6\nfind n * n";
        let machine = machine(reduce_sparing(script(text), Spared::Rounds)).with_clock();
        assert_eq!(machine.rounds_left(&machine.start()), Some(7));
        let played = RulesSimulator::new(Rc::new(machine)).play(50, &mut generator(0, 0));
        assert_eq!(played.questions[0].mean(), Some(49.0));
    }

    #[test]
    fn any_other_game_keeps_its_count() {
        for text in [
            "x = 1\nrepeat 9 times: x = x * d6 mod d4\nfind x",
            "x = 1\nrepeat 9 times: x = d(x + 1)\nfind x",
            "x = 1\nrepeat 9 times:\n  if x < 3: x += d6\nfind x",
            "x = d6\nrepeat 9 times: x = x * d6 mod 7\nfind x",
            "x = 1\nrepeat 9 times: x = x * d6 mod 7\nx += d6\nfind x",
            "x = 1\nurn = 1..20\nrepeat 9 times: x = x * (draw from urn) mod 7\nfind x",
            "x = 1\nwhile x < 5:\n  repeat 9 times: x = x * d6 mod 7\nfind x",
        ] {
            assert_eq!(rounds(text), None, "{text}");
        }
    }
}

//! Positions, one to a row, with what is best in each and what it is worth.

use indexmap::IndexSet;

use super::feature::Feature;
use super::{BestPlay, Decision};
use crate::present::best_play::MOST_IN_CSV;
use crate::present::document::{Block, Table, Text, text};
use crate::present::number::grouped;

impl BestPlay {
    /// A line's table, and what must be said of it.
    pub(super) fn listing(&self, decision: &Decision) -> Vec<Block> {
        const MOST_A_LINE: usize = 1_000;
        const MOST_IN_ALL: usize = 4 * MOST_A_LINE;
        let table = self.table(&[decision], MOST_A_LINE.min(MOST_IN_ALL / self.decisions.len()));
        let cut = (table.rows.len() < decision.states.len() || !decision.is_complete).then(|| {
            let (listed, found) = (grouped(table.rows.len()), grouped(decision.states.len()));
            let all = if decision.is_complete { found } else { format!("more than {found}") };
            text!("The table has {listed} of {all} positions, taking first those that best play meets.")
        });
        let alike = decision.features.iter().any(|feature| feature.is_alike).then(|| {
            text!("The game treats some values alike, so one row stands for all that are like it.")
        });
        let notes = cut.into_iter().chain(alike).map(Block::Note);
        [Block::Table(table.without_download())].into_iter().chain(notes).collect()
    }

    /// The positions of all lines, in one table.
    pub fn strategy(&self) -> Table {
        let table = self.table(&self.decisions.iter().collect::<Vec<_>>(), MOST_IN_CSV);
        let found: usize = self.decisions.iter().map(|decision| decision.states.len()).sum();
        let is_whole = table.rows.len() == found && self.decisions.iter().all(|it| it.is_complete);
        let omission = (!is_whole).then(|| {
            let listed = grouped(table.rows.len());
            format!("It stops at {listed} positions, taking first those that best play meets. A smaller game has them all.")
        });
        Table { omission, ..table.named("strategy") }
    }

    /// At most so many rows of these lines. Numbers are put in order, and lists stay in that of play.
    fn table(&self, decisions: &[&Decision], most: usize) -> Table {
        const MOST_CELLS: usize = 10 * MOST_IN_CSV;
        let names: IndexSet<&str> = decisions
            .iter()
            .flat_map(|decision| decision.remembered())
            .map(|feature| feature.name.as_str())
            .collect();
        let line = (decisions.len() > 1).then_some("Line");
        let columns: Vec<&str> =
            line.into_iter().chain(names.clone()).chain(["Best", self.worth.heading]).collect();
        let (mut rows, most) = (Vec::new(), most.min(MOST_CELLS / columns.len()));
        for decision in decisions {
            let find = |name: &&str| decision.remembered().find(|feature| feature.name == *name);
            let features: Vec<Option<&Feature>> = names.iter().map(find).collect();
            let mut listed: Vec<usize> =
                (0..decision.states.len()).take(most - rows.len()).collect();
            if decision.remembered().all(|feature| feature.is_number) {
                listed.sort_by_cached_key(|&row| {
                    decision.remembered().map(|feature| feature.at(row)).collect::<Vec<_>>()
                });
            }
            rows.extend(listed.into_iter().map(|row| {
                let line = line.map(|_| Text::from(decision.line.to_string()));
                let label = |feature: &Feature| Text::from(feature.label(feature.at(row)));
                let values = features.iter().map(|feature| feature.map(label).into());
                let worth = (self.worth.of_state)(decision.states[row] as usize);
                let best = decision.label(decision.ruling_of[row]);
                line.into_iter().chain(values).chain([best.into(), worth.into()]).collect()
            }));
        }
        Table::new("Every position", &columns, rows)
    }
}

impl Decision {
    /// The features that are whole names.
    pub(super) fn remembered(&self) -> impl Iterator<Item = &Feature> {
        self.features.iter().filter(|feature| feature.slot.is_some())
    }
}

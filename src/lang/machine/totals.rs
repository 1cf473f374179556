//! The ways to each total of several dice, by whichever of three methods is the quickest.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::handfuls::Handfuls;
use crate::chance::{Dice, Die, End, Keep, Modifier, Pool};
use crate::exact::{Budget, TooLarge, repeated_sum};
use crate::lang::datum::{Datum, List};
use crate::lang::fault::{Limit, Problem};
use crate::lang::function::{Function, Work};

/// So many like dice, of which all or some are added up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DicePool {
    pub count: u64,
    /// Sorted, and not empty.
    pub faces: List,
    pub keep: Option<Keep>,
}

impl DicePool {
    /// What some dice that have fallen come to.
    pub fn total(&self, dice: List, work: &mut Work) -> Result<Datum, Problem> {
        let mut kept = Datum::List(dice);
        if let Some(Keep { end, count }) = self.keep {
            let function = if end == End::Highest { Function::Highest } else { Function::Lowest };
            kept = function.apply(&[kept, Datum::whole(count.into())], work)?;
        }
        Function::Sum.apply(&[kept], work)
    }

    /// Each total that can come up, from the least, with its weight.
    pub fn totals(&self, work: &mut Work) -> Result<Vec<(Datum, BigUint)>, Problem> {
        /// A second or two.
        const MOST_MILLISECONDS: f64 = 2_000.0;
        /// So few handfuls are as quickly listed as counted.
        const FEW: f64 = 500.0;
        let (kinds, count) = (self.faces.runs().len() as f64, self.count as f64);
        let handfuls: f64 =
            (1..self.faces.runs().len()).map(|run| 1.0 + count / run as f64).product();
        let cost = handfuls
            * (500.0
                + kinds.min(count) * 100.0
                + Budget::products(self.count as usize, self.count, 1));
        let budget = &mut Budget::new(MOST_MILLISECONDS);
        if handfuls > FEW
            && let Some(totals) = self.count_totals(budget)
        {
            let bits = totals.iter().map(|(_, ways)| ways.bits()).max().unwrap_or(0);
            work.0 += Budget::products(totals.len() * (2 + kinds as usize), bits, 64) as u64;
            return Ok(totals
                .into_iter()
                .map(|(total, ways)| (Datum::whole(total), ways))
                .collect());
        }
        budget.spend(cost).map_err(|_: TooLarge| Limit::Work)?;
        let mut totals = BTreeMap::<Datum, BigUint>::new();
        for (taken, weight) in Handfuls::new(self.faces.clone(), self.count, true) {
            let runs =
                taken.iter().map(|&(place, copies)| (self.faces.runs()[place].0.clone(), copies));
            *totals.entry(self.total(runs.collect(), work)?).or_default() += weight;
        }
        Ok(totals.into_iter().collect())
    }

    /// For faces that are small whole numbers, if the budget allows.
    fn count_totals(&self, budget: &mut Budget) -> Option<Vec<(i64, BigUint)>> {
        let small = |face: &Datum| face.as_whole()?.to_i32();
        if self.keep.is_none() {
            let weighted = |(face, copies): &(Datum, u64)| Some((small(face)?.into(), *copies));
            let faces: Vec<(i64, u64)> =
                self.faces.runs().iter().map(weighted).collect::<Option<_>>()?;
            let every = repeated_sum(&faces, self.count as usize, budget).ok()?;
            let possible = every.filter(|(_, ways)| !ways.is_zero());
            return Some(possible.map(|(total, ways)| (total, ways.into_parts().1)).collect());
        }
        if self.faces.size() > Limit::RUNS || self.keep?.count >= self.count as u32 {
            return None;
        }
        let die = Die::Custom(self.faces.items().map(small).collect::<Option<_>>()?);
        let roll = Dice::from(Pool::new(self.count as u32, die).with(Modifier::Keep(self.keep?)));
        budget.spend(roll.forecast().cost()).ok()?;
        Some(roll.totals().possible().map(|(total, ways)| (total, ways.clone())).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_agrees_with_listing_handfuls() {
        let faces: List = [(-1, 2), (2, 1), (3, 3), (7, 1)]
            .map(|(face, copies)| (Datum::whole(face), copies))
            .into_iter()
            .collect();
        for keep in [
            None,
            Some(Keep { end: End::Highest, count: 2 }),
            Some(Keep { end: End::Lowest, count: 3 }),
        ] {
            let pool = DicePool { count: 5, faces: faces.clone(), keep };
            let counted = pool.count_totals(&mut Budget::unlimited()).unwrap();
            let counted: Vec<_> =
                counted.into_iter().map(|(total, ways)| (Datum::whole(total), ways)).collect();
            assert_eq!(pool.totals(&mut Work::default()).unwrap(), counted);
        }
    }
}

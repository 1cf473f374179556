//! The ways to reach each sum in many like draws, without going through them draw by draw.

use std::collections::VecDeque;

use num_bigint::BigInt;

use super::{Budget, TooLarge};

/// Each sum of `draws` amounts, from the least up, with the weight of the ways to it. `amounts`
/// holds each with its weight, which is not 0.
///
/// These are the coefficients of a power of a polynomial, `A = Pⁿ`. Since `P·A′ = n·P′·A`, each
/// follows from the few before it (J. C. P. Miller's recurrence).
pub fn repeated_sum(
    amounts: &[(i64, u64)],
    draws: usize,
    budget: &mut Budget,
) -> Result<impl Iterator<Item = (i64, BigInt)> + use<>, TooLarge> {
    let least = amounts.iter().map(|&(amount, _)| amount).min().unwrap_or(0);
    let mut terms: Vec<(u64, u64)> =
        amounts.iter().map(|&(amount, weight)| (amount.abs_diff(least), weight)).collect();
    let leading: u64 =
        terms.extract_if(.., |&mut (step, _)| step == 0).map(|(_, weight)| weight).sum();
    let (draws, span) = (draws as u64, terms.iter().map(|&(step, _)| step).max().unwrap_or(0));
    let bits =
        draws * u64::from(amounts.iter().map(|&(_, weight)| weight).sum::<u64>().ilog2() + 1);
    let cost = Budget::products(terms.len() + 2, bits, 64) * (draws * span) as f64;
    budget.spend(cost + Budget::storing(1, bits) * span as f64)?;

    let mut latest = VecDeque::from([BigInt::from(leading).pow(draws as u32)]);
    Ok((0..=draws * span).map(move |place| {
        if place > 0 {
            let term = |&(step, weight): &(u64, u64)| {
                let factor = i128::from(step * (draws + 1)) - i128::from(place);
                Some(latest.get(step as usize - 1)? * (factor * i128::from(weight)))
            };
            let ways = terms.iter().filter_map(term).sum::<BigInt>()
                / (u128::from(place) * u128::from(leading));
            latest.push_front(ways);
            latest.truncate(span as usize);
        }
        (least * draws.cast_signed() + place.cast_signed(), latest[0].clone())
    }))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_agrees_with_adding_draw_by_draw(amounts in prop::collection::vec((-4..6i64, 1..9u64), 1..5), draws in 0..12usize) {
            let mut ways = BTreeMap::from([(0, BigInt::from(1))]);
            for _ in 0..draws {
                for (sum, so_far) in std::mem::take(&mut ways) {
                    for &(amount, weight) in &amounts {
                        *ways.entry(sum + amount).or_default() += &so_far * weight;
                    }
                }
            }
            let found = repeated_sum(&amounts, draws, &mut Budget::unlimited()).unwrap();
            prop_assert_eq!(found.filter(|(_, ways)| *ways != BigInt::ZERO).collect::<BTreeMap<_, _>>(), ways);
        }
    }
}

//! Symbols with weights or chances.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::coin::{percentage, unclear_split};
use super::{check_symbol_count, explain, read_symbol_name};
use crate::chance::Source;
use crate::exact::Fraction;
use crate::link::values::{capitals, is_digits, items, read_exact};
use crate::link::{Diagnostic, diagnose, quoted, refuse};

/// `A:2,B:1`. Weights may be fractions or decimals, and are scaled to whole numbers.
pub fn read_weights(text: &str, most: usize) -> Result<Source, Diagnostic> {
    // Between semicolons, a comma is a decimal comma.
    let entries = if text.contains(';') {
        text.trim_end_matches(';').split(';').collect()
    } else {
        items(text)
    };
    check_symbol_count(entries.len(), most)?;
    let mut weights: Vec<(String, Fraction)> = Vec::new();
    for entry in entries {
        let Some((name, weight)) = entry.split_once(':') else {
            refuse!("{} has no weight. Give each symbol one, as in A:2,B:1.", quoted(entry.trim()));
        };
        let name = read_symbol_name(name.trim())?;
        if weights.iter().any(|(known, _)| *known == name) {
            refuse!("{} has two weights. Give each symbol just one.", quoted(&name));
        }
        weights.push((name, read_exact(weight).map_err(Diagnostic::without_fixes)?));
    }
    if let [(name, _)] = &weights[..]
        && is_digits(name)
    {
        let lone = || {
            diagnose!(
                "{} is one symbol with a weight. Give two or more, as in A:2,B:1.",
                quoted(text)
            )
        };
        return Err(unclear_split(text).unwrap_or_else(lone));
    }
    check_chances(&weights, text.matches('%').count())?;
    let common =
        weights.iter().fold(BigInt::one(), |common, (_, weight)| common.lcm(weight.denom()));
    let scaled = |weight: &Fraction| (weight.numer() * &common / weight.denom()).into_parts().1;
    // Turkish ı and i have one capital, and stay two symbols.
    let is_unique =
        |upper: &str| weights.iter().filter(|(name, _)| capitals(name) == upper).count() == 1;
    let shown = |name: &String| {
        Some(capitals(name)).filter(|upper| is_unique(upper)).unwrap_or_else(|| name.clone())
    };
    let symbols: Vec<(String, BigUint)> =
        weights.iter().map(|(name, weight)| (shown(name), scaled(weight))).collect();
    Source::custom(symbols).map_err(|error| explain(&error))
}

/// Percentages, or numbers that are all under 1, are chances and must add up.
fn check_chances(weights: &[(String, Fraction)], percentages: usize) -> Result<(), Diagnostic> {
    if percentages > 0 && percentages < weights.len() {
        refuse!("Only some of the weights are percentages. Give all of them a %, or none.");
    }
    let (one, total) =
        (Fraction::one(), weights.iter().map(|(_, weight)| weight).sum::<Fraction>());
    let are_chances = percentages > 0 || weights.iter().all(|(_, weight)| *weight < one);
    if !are_chances || total.is_one() || total.is_zero() {
        return Ok(());
    }
    let written = |chance: &dyn Fn(&Fraction) -> Fraction| {
        let entries = weights.iter().map(|(name, weight)| format!("{name}:{}", chance(weight)));
        entries.collect::<Vec<_>>().join(",")
    };
    let sum = format!("The chances add up to {}", percentage(&total));
    let scaled = written(&|weight| weight / &total);
    let rescale = |wrong: Diagnostic| wrong.offer(&format!("Scale them: {scaled}"), &scaled);
    if total > one {
        return Err(rescale(diagnose!(
            "{sum}, which is {} too much.",
            percentage(&(&total - one))
        )));
    }
    let rest = one - &total;
    let missing = percentage(&rest);
    let has_only_heads = matches!(weights, [(name, _)] if name == "H");
    let other = if has_only_heads { "T" } else { "OTHER" };
    let completed = format!("{},{other}:{rest}", written(&Fraction::clone));
    let short = diagnose!("{sum}, so {missing} is missing.")
        .offer(&format!("Add {other} with {missing}"), &completed);
    Err(if weights.len() > 1 { rescale(short) } else { short })
}

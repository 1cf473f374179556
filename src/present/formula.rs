//! Answers as formulas in a chance, and exactly where they make a game even.

use num_traits::{One, Signed, Zero};

use super::document::{Answer, Block, Math, SectionContent, Text, text};
use super::number::Decimal;
use crate::exact::{Budget, Polynomial, RationalFunction, Root, TooLarge, fraction};

/// What all the formulas of a game may take, in rough milliseconds.
const MOST_MILLISECONDS: f64 = 300.0;

pub struct Formula {
    pub label: Text,
    pub quantity: Quantity,
    pub function: RationalFunction,
}

/// What a formula gives.
pub enum Quantity {
    /// The chance that the player of this name wins, where there are others.
    Win(Text),
    Chance,
    Mean,
}

/// Words the formulas that `find` gives. It is empty if there are none.
pub fn formulas(
    variable: &str,
    find: impl FnOnce(&mut Budget) -> Result<Vec<Formula>, TooLarge>,
) -> SectionContent {
    let budget = &mut Budget::new(MOST_MILLISECONDS);
    find(budget).and_then(|found| in_words(&found, variable, budget)).unwrap_or_else(|_| {
        let p = Math::name(variable);
        vec![Block::Note(text!("This game is too large for a formula in {p}.", p))].into()
    })
}

fn in_words(
    formulas: &[Formula],
    variable: &str,
    budget: &mut Budget,
) -> Result<SectionContent, TooLarge> {
    if formulas.is_empty() {
        return Ok(SectionContent::default());
    }
    let players: Vec<_> = (formulas.iter())
        .filter_map(|formula| match &formula.quantity {
            Quantity::Win(name) => Some((name, &formula.function)),
            Quantity::Chance | Quantity::Mean => None,
        })
        .collect();
    let opening = text!("For any {p} between 0 and 1, in lowest terms.", p = Math::name(variable));
    let (mut blocks, mut subtitle) = (vec![Block::Paragraph(opening)], None);
    for Formula { label, quantity, function } in formulas {
        blocks.push(Block::Paragraph(text!("{label}:", label = label.clone())));
        blocks.push(Block::Formula(ratio(function, variable)));
        let is_told_apart = match quantity {
            Quantity::Win(_) => players.len() > 2,
            Quantity::Chance => true,
            Quantity::Mean => false,
        };
        if is_told_apart && !function.is_constant() {
            let excess = &(&function.numerator + &function.numerator) - &function.denominator;
            if let Some(roots) = roots(&excess, variable, budget)? {
                blocks.push(Block::Note(text!(
                    "That is one half at {roots}.",
                    roots = roots.clone()
                )));
                subtitle.get_or_insert(text!(
                    "{label}: one half at {roots}",
                    label = label.clone(),
                    roots
                ));
            }
        }
    }
    if players.len() > 1 {
        let finding = subtitle.insert(evenness(&players, variable, budget)?).clone();
        blocks.push(Block::Paragraph(text!("So {finding}.", finding)));
    }
    Ok(SectionContent { subtitle: subtitle.unwrap_or_default().to_string(), blocks })
}

/// Where all the players have the same chance to win.
fn evenness(
    players: &[(&Text, &RationalFunction)],
    variable: &str,
    budget: &mut Budget,
) -> Result<Text, TooLarge> {
    let mut edge = Polynomial::default();
    for (_, chance) in &players[1..] {
        edge = edge.gcd(&chance.minus(players[0].1, budget)?.numerator, budget)?;
    }
    if edge.is_zero() {
        return Ok(text!("the game is even whatever the bias"));
    }
    Ok(match (roots(&edge, variable, budget)?, players) {
        (Some(roots), _) => text!("the game is even at {roots}", roots),
        (None, &[(first, own), (second, other)]) => {
            let leader =
                if own.at(&fraction(1, 2)) > other.at(&fraction(1, 2)) { first } else { second };
            text!("{leader} is ahead whatever the bias", leader = leader.clone())
        }
        (None, _) => text!("no bias gives every player the same chance"),
    })
}

/// Those between 0 and 1, if there are any.
fn roots(
    polynomial: &Polynomial,
    variable: &str,
    budget: &mut Budget,
) -> Result<Option<Text>, TooLarge> {
    let root = |root: &Root| {
        let p = Math::name(variable);
        match root {
            Root::Rational(value) => {
                text!(
                    "{p}\u{A0}=\u{A0}{value}",
                    p,
                    value = Answer::custom(value, value.to_string())
                )
            }
            Root::Irrational { low, .. } => {
                text!("{p}\u{A0}≈\u{A0}{value}", p, value = Decimal::to_places(low, 6).unmarked())
            }
        }
    };
    let roots: Vec<Text> = polynomial.roots_in_unit_interval(budget)?.iter().map(root).collect();
    Ok((!roots.is_empty()).then(|| Text::list(roots, " and ")))
}

fn ratio(RationalFunction { numerator, denominator }: &RationalFunction, variable: &str) -> Math {
    if *denominator == Polynomial::new([1]) {
        polynomial(numerator, variable)
    } else {
        polynomial(numerator, variable).over(polynomial(denominator, variable))
    }
}

/// In rising powers.
fn polynomial(polynomial: &Polynomial, variable: &str) -> Math {
    let mut row = Vec::new();
    for (power, factor) in
        polynomial.coefficients().iter().enumerate().filter(|(_, factor)| !factor.is_zero())
    {
        if factor.is_negative() || !row.is_empty() {
            row.push(Math::Operator(if factor.is_negative() { '−' } else { '+' }));
        }
        if power == 0 || !factor.magnitude().is_one() {
            row.push(Math::number(factor.magnitude()));
            if power > 0 && variable.chars().count() > 1 {
                row.push(Math::Operator('×'));
            }
        }
        match power {
            0 => {}
            1 => row.push(Math::name(variable)),
            _ => row.push(Math::name(variable).power(Math::number(power))),
        }
    }
    if row.len() > 1 { Math::Row(row) } else { row.pop().unwrap_or_else(|| Math::number(0)) }
}

//! One equation for each state, and their solution as it would be found by hand.

use std::mem;

use num_traits::{One, Zero};

use super::{Explainer, Unknown, UnknownKind};
use crate::engine::{Target, Value};
use crate::exact::Fraction;
use crate::present::document::{Answer, Block, Math, Table, Text, text};
use crate::present::number::is_short;

impl Explainer {
    /// The equation of every state, in full.
    pub fn equations(&self, unknown: &Unknown) -> Vec<Block> {
        let formula = |&state| self.formula(unknown, &self.equation(unknown, state), usize::MAX);
        self.order.iter().map(formula).collect()
    }

    /// The equations and then their solution: step by step if they are very few, and only the first
    /// of them if they are many. Then the `whole` solution is folded away beneath.
    pub fn worked_solution(&self, unknown: &Unknown, whole: Table) -> Vec<Block> {
        const MOST_EQUATIONS: usize = 12;
        const MOST_TERMS: usize = 9;
        const MOST_BY_HAND: usize = 5;
        let count = self.order.len();
        let shown = &self.order[..if count > MOST_EQUATIONS { SAMPLE } else { count }];
        let given: Vec<_> = shown.iter().map(|&state| self.equation(unknown, state)).collect();
        let formula = |equation: &Equation| self.formula(unknown, equation, MOST_TERMS);
        let mut blocks: Vec<Block> = given.iter().map(formula).collect();
        if shown.iter().any(|&state| !self.can_end[state]) {
            let note = "Where the game can no longer end, nobody wins, so the chance is 0.";
            blocks.push(Block::Note(note.into()));
        }
        let others = count - shown.len();
        if others > 0 {
            blocks
                .push(Block::Note(text!("The other {others} equations are made in the same way.")));
        }
        if (2..=MOST_BY_HAND).contains(&count) {
            for (replaced, result) in substitute(given) {
                let own = self.variable(unknown.letter, result.state);
                let action = match replaced.map(|state| self.variable(unknown.letter, state)) {
                    Some(known) => text!("Put {known} into the equation for {own}:", known, own),
                    None => {
                        text!("{own} stands on both sides. Gather it on the left, and divide:", own)
                    }
                };
                blocks.extend([Block::Paragraph(action), formula(&result)]);
            }
            blocks.push(Block::Paragraph(text!("Working back from there gives every state:")));
        } else {
            blocks.push(Block::Paragraph(text!("The solution is:")));
        }
        blocks.push(Block::List(shown.iter().map(|&state| self.value(unknown, state)).collect()));
        if others > 0 {
            let summary = "The whole solution".to_owned();
            blocks.push(Block::Details { summary, blocks: vec![Block::Table(whole)] });
        }
        blocks
    }

    /// The equations, and their solution in one sentence.
    pub fn brief_solution(&self, unknown: &Unknown) -> Vec<Block> {
        let values = self.order.iter().map(|&state| self.value(unknown, state)).collect();
        let solution = text!("Solving gives {values}.", values = Text::list(values, " and "));
        [self.equations(unknown), vec![Block::Paragraph(solution)]].concat()
    }

    /// How one step turns `w`, the chance of being in each state, into `w′`.
    pub fn recurrences(&self) -> Vec<Block> {
        let recurrence = |&state: &usize| {
            let terms = self.terms("w", |from| self.graph.chance(from, Target::State(state)));
            Block::Formula(Math::equation([self.variable("w′", state), Math::sum(terms)]))
        };
        self.order.iter().map(recurrence).collect()
    }

    fn equation(&self, unknown: &Unknown, state: usize) -> Equation {
        let states = self.graph.states();
        if !self.can_end[state] {
            return Equation {
                state,
                factors: vec![Fraction::zero(); states],
                constant: Fraction::zero(),
            };
        }
        let factors =
            (0..states).map(|next| self.graph.chance(state, Target::State(next))).collect();
        Equation { state, factors, constant: unknown.gains[state].clone() }
    }

    fn variable(&self, letter: &str, state: usize) -> Math {
        // As a number, a name of one letter stays upright like the others.
        Math::name(letter).subscript(Math::number(&self.names[state]))
    }

    /// Each state's variable times its `factor`, unless that is 0.
    fn terms(&self, letter: &str, factor: impl Fn(usize) -> Fraction) -> Vec<Math> {
        let term = |&state: &usize| match factor(state) {
            factor if factor.is_zero() => None,
            factor if factor.is_one() => Some(self.variable(letter, state)),
            factor => Some(Math::Row(vec![Math::fraction(&factor), self.variable(letter, state)])),
        };
        self.order.iter().filter_map(term).collect()
    }

    /// An equation as a formula. Past `most_terms`, the terms in the middle are left out.
    fn formula(&self, unknown: &Unknown, equation: &Equation, most_terms: usize) -> Block {
        let mut terms = self.terms(unknown.letter, |state| equation.factors[state].clone());
        if !equation.constant.is_zero() {
            terms.insert(0, Math::fraction(&equation.constant));
        }
        if terms.len() > most_terms {
            terms.splice(SAMPLE..terms.len() - 1, [Math::Operator('⋯')]);
        }
        let own = self.variable(unknown.letter, equation.state);
        Block::Formula(Math::equation([own, Math::sum(terms)]))
    }

    /// `x = 5/8`, or `x ≈ 62.51%`.
    fn value(&self, unknown: &Unknown, state: usize) -> Text {
        let answer = match &unknown.values[state] {
            Value::Exact(value) if is_short(value) => Answer::custom(value, value.to_string()),
            Value::Exact(chance) if unknown.kind == UnknownKind::Chance => Answer::percent(chance),
            value => Answer::quantity(value),
        };
        let joint = if answer.is_marked() { "\u{A0}" } else { "\u{A0}=\u{A0}" };
        text!("{variable}{joint}{answer}", variable = self.variable(unknown.letter, state), answer)
    }
}

/// How many equations or terms stand for the rest, where there are too many to show.
const SAMPLE: usize = 4;

/// One state's figure in terms of them all: `x[state] = constant + Σ factors[i] · x[i]`.
#[derive(Clone)]
struct Equation {
    state: usize,
    factors: Vec<Fraction>,
    constant: Fraction,
}

/// Removes the variables from the last equation up, until the first has only its constant. Each
/// step gives the state whose variable it replaced, or `None` if it gathered the equation's own on
/// the left, and the equation that it leaves.
///
/// No step divides by zero, since a state that cannot end has the equation `x = 0`.
fn substitute(mut equations: Vec<Equation>) -> Vec<(Option<usize>, Equation)> {
    let mut steps = Vec::new();
    while let Some(mut solved) = equations.pop() {
        let own = mem::take(&mut solved.factors[solved.state]);
        if !own.is_zero() {
            let rest = Fraction::one() - own;
            solved.factors.iter_mut().for_each(|factor| *factor /= &rest);
            solved.constant /= rest;
            steps.push((None, solved.clone()));
        }
        for equation in equations.iter_mut().rev() {
            let share = mem::take(&mut equation.factors[solved.state]);
            if !share.is_zero() {
                for (factor, added) in equation.factors.iter_mut().zip(&solved.factors) {
                    *factor += &share * added;
                }
                equation.constant += share * &solved.constant;
                steps.push((Some(solved.state), equation.clone()));
            }
        }
    }
    steps
}

#[cfg(test)]
impl Explainer {
    /// Every equation on the way must hold for the solver's values, and the last must be the answer.
    pub fn check_substitution(&self, unknown: &Unknown) {
        let values: Vec<&Fraction> = unknown.values.iter().filter_map(Value::exact).collect();
        let given: Vec<_> = self.order.iter().map(|&state| self.equation(unknown, state)).collect();
        let steps = substitute(given.clone()).into_iter().map(|(_, equation)| equation);
        let mut answer = None;
        for Equation { state, factors, constant } in given.into_iter().chain(steps) {
            let terms = factors.iter().zip(&values).map(|(factor, &value)| factor * value);
            assert_eq!(terms.sum::<Fraction>() + &constant, *values[state]);
            if state == 0 {
                answer = Some(constant);
            }
        }
        assert_eq!(answer.as_ref(), Some(values[0]));
    }
}

//! The answers of a game as functions of one setting, which it uses only as a chance.
//!
//! Each throw that depends on the setting is rewritten as a choice between its two sides. The
//! reductions know no odds for a choice and keep both options, so the graph holds for every value.

use std::mem;
use std::rc::Rc;

use indexmap::IndexSet;
use num_traits::Signed;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::amount::Operator;
use super::datum::{Datum, List};
use super::function::{Function, to_number};
use super::machine::{Ending, Finish, Machine};
use super::program::{Event, Program};
use super::reduce::reduce;
use super::rules::Rules;
use super::script::{Action, Chance, Expr, Form, Script, Slot, Statement, rewrite};
use crate::engine::{Game, Graph, ParametricChain};
use crate::exact::{
    Budget, Fraction, Polynomial, RationalFunction, TooLarge, complement, fraction,
};

/// A game that is solved for every value of a setting between 0 and 1.
pub struct ParametricRules {
    machine: Machine,
    endings: IndexSet<Ending, FxBuildHasher>,
    chain: ParametricChain,
}

impl ParametricRules {
    /// `None` if the game has choices or a fault, or if the setting may be more than a chance.
    pub fn new(
        rules: &Rules,
        values: &[Fraction],
        setting: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, TooLarge> {
        let Some((script, odds)) = with_choices(rules, values, setting, budget) else {
            return Ok(None);
        };
        let script = reduce(script);
        budget.spend(script.work.0)?;
        let machine = Machine::new(Rc::new(Program::new(script)));
        let explored = ParametricChain::explore(&machine, budget)?;
        if explored.outcomes.iter().any(|ending| machine.is_fault(ending)) {
            return Ok(None);
        }
        let weigh = |graph: &Graph, state| {
            if let Event::Choose { player, .. } = &machine.pause(explored.state(state)).event {
                let number = player.as_constant().and_then(Datum::as_whole);
                return odds[number.expect("it numbers the odds") as usize - 1].to_vec();
            }
            graph.transitions(state).map(|way| Polynomial::new([way.weight.clone()])).collect()
        };
        let chain = ParametricChain::new(explored.graph.clone(), weigh, budget)?;
        Ok(Some(Self { machine, endings: explored.outcomes, chain }))
    }

    fn finish(&self, outcome: usize) -> Option<&Finish> {
        match &self.endings[outcome] {
            Ending::Over(finish) => Some(finish),
            Ending::Excluded | Ending::Fault(_) => None,
        }
    }

    /// The chance of a [winner](Finish::winner), or with `None` of never ending, over the games that
    /// fail no `given`, if there are any.
    pub fn chance_of(
        &self,
        winner: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Option<RationalFunction>, TooLarge> {
        let is_wanted = |end: Option<usize>| match end {
            Some(outcome) => Some(Some(self.finish(outcome)?.winner) == winner),
            None => Some(winner.is_none()),
        };
        self.chain.chance(is_wanted, budget)
    }

    /// Whether a question, by its place, asks about a condition.
    pub fn is_chance(&self, question: usize) -> bool {
        let mut finishes = (0..self.endings.len()).filter_map(|outcome| self.finish(outcome));
        finishes.all(|finish| matches!(finish.answers[question], Datum::Truth(_)))
    }

    /// The answer to a question, if any game counts.
    pub fn answer(
        &self,
        question: usize,
        budget: &mut Budget,
    ) -> Result<Option<RationalFunction>, TooLarge> {
        let worth = |end: Option<usize>| Some(self.finish(end?)?.worth(question));
        let at_the_end = match self.chain.mean(worth, budget)? {
            Some(mean) if self.machine.program.earns(question) => mean,
            whole => return Ok(whole),
        };
        let (earnings, unit) = self.machine.earnings_in_units(question, budget)?;
        let counts = |outcome| self.finish(outcome).is_some();
        let units = self.chain.mean_reward(|reward| earnings[reward as usize], counts, budget)?;
        units.times(&RationalFunction::constant(&unit), budget)?.plus(&at_the_end, budget).map(Some)
    }
}

/// The script with its choices, and the weights of their two options. The “player” of each choice
/// is the number of its weights, from 1.
fn with_choices(
    rules: &Rules,
    values: &[Fraction],
    setting: usize,
    budget: &mut Budget,
) -> Option<(Script, Vec<[Polynomial; 2]>)> {
    let mut values = values.to_vec();
    let own = mem::replace(values.get_mut(setting)?, fraction(1, 2));
    if rules.has_choices || own.is_negative() || complement(&own).is_negative() {
        return None;
    }
    let mut script = rules.lower(&values).ok()?;
    let scratch = script.add_slot("chance");
    let mut rewriter =
        Rewriter { budget, formulas: FxHashMap::default(), odds: Vec::new(), scratch };
    rewriter.define(&script, rules.settings[setting].span.start as usize);
    let mut is_sound = !script.results().any(|result| rewriter.varies(result));
    rewrite(&mut script.body, &mut |statement| {
        let rewritten = rewriter.rewritten(statement);
        is_sound &= rewritten.is_some();
        rewritten.unwrap_or_default()
    });
    (is_sound && !rewriter.odds.is_empty()).then_some((script, rewriter.odds))
}

struct Rewriter<'a> {
    budget: &'a mut Budget,
    /// The slots that are written in one place only, by arithmetic on numbers and other such slots.
    formulas: FxHashMap<Slot, RationalFunction>,
    odds: Vec<[Polynomial; 2]>,
    /// A slot that nothing reads.
    scratch: Slot,
}

impl Rewriter<'_> {
    /// Finds the formulas, given where in the text the setting has its value.
    fn define(&mut self, script: &Script, setting: usize) {
        let mut writes = vec![0; script.names.len()];
        for slot in script.statements().flat_map(|statement| statement.action.writes()) {
            writes[slot.0] += 1;
        }
        for Statement { action, span } in script.statements() {
            match action {
                Action::Assign(slot, _) if writes[slot.0] > 1 => {}
                Action::Assign(slot, _) if span.range().contains(&setting) => {
                    self.formulas.insert(*slot, RationalFunction::variable());
                }
                Action::Assign(slot, expr) => {
                    let formula = self.formula(expr);
                    self.formulas.extend(formula.map(|formula| (*slot, formula)));
                }
                _ => {}
            }
        }
    }

    fn formula(&mut self, expr: &Expr) -> Option<RationalFunction> {
        const HIGHEST_POWER: i64 = 64;
        let (function, parts) = match &expr.form {
            Form::Constant(datum) => {
                return Some(RationalFunction::constant(&to_number(datum).ok()?.fraction()));
            }
            Form::Load(slot) => return self.formulas.get(slot).cloned(),
            Form::Apply(function, parts) => (function, parts),
            Form::If(_) | Form::Each(..) => return None,
        };
        let [left, right] = &parts[..] else { return None };
        let (exponent, left, right) =
            (right.as_constant(), self.formula(left)?, self.formula(right)?);
        let result = match function {
            Function::Arithmetic(Operator::Add) => left.plus(&right, self.budget),
            Function::Arithmetic(Operator::Subtract) => left.minus(&right, self.budget),
            Function::Arithmetic(Operator::Multiply) => left.times(&right, self.budget),
            Function::Arithmetic(Operator::Divide) if self.is_positive(&right.numerator) => {
                left.over(&right, self.budget)
            }
            Function::Power => {
                let exponent =
                    exponent?.as_whole().filter(|it| (1..=HIGHEST_POWER).contains(it))?;
                (1..exponent).try_fold(left.clone(), |power, _| power.times(&left, self.budget))
            }
            _ => return None,
        };
        result.ok()
    }

    /// Whether it is proved to be so everywhere between 0 and 1.
    fn is_positive(&mut self, polynomial: &Polynomial) -> bool {
        polynomial.sign_at(&fraction(1, 2)).is_gt()
            && polynomial.roots_in_unit_interval(self.budget).is_ok_and(|roots| roots.is_empty())
    }

    fn varies(&self, expr: &Expr) -> bool {
        let mut read = expr.reads().into_iter().filter_map(|slot| self.formulas.get(&slot));
        read.any(|formula| !formula.is_constant())
    }

    /// `None` if the statement, apart from its blocks, has another use for the setting.
    fn rewritten(&mut self, statement: Statement) -> Option<Vec<Statement>> {
        let span = statement.span;
        let (slot, chance, sides) = match &statement.action {
            Action::Throw(slot, Chance::Either(chance, sides)) if self.varies(chance) => {
                (*slot, chance, sides)
            }
            Action::Assign(slot, _) if self.formulas.contains_key(slot) => {
                return Some(vec![statement]);
            }
            action if action.exprs().into_iter().any(|expr| self.varies(expr)) => return None,
            _ => return Some(vec![statement]),
        };
        if let Form::If(parts) = &chance.form {
            let [condition, cases @ ..] = (**parts).clone();
            let throw =
                |chance| Action::Throw(slot, Chance::Either(chance, sides.clone())).at(span);
            let [then, otherwise] = cases.map(|case| self.rewritten(throw(case)));
            return self.rewritten(Action::If(condition, then?, otherwise?).at(span));
        }
        let RationalFunction { numerator, denominator } = self.formula(chance)?;
        let odds = [numerator.clone(), &denominator - &numerator];
        if !odds.iter().all(|weight| self.is_positive(weight)) {
            return None;
        }
        self.odds.push(odds);
        let player = Expr::constant(fraction(self.odds.len(), 1), span);
        let options = Expr::constant(sides.iter().cloned().collect::<List>(), span);
        // The chance is still worked out, so that a name with no value is still a fault.
        let actions = [
            Action::Assign(self.scratch, chance.clone()),
            Action::Choose { slot, player, options },
        ];
        Some(actions.map(|action| action.at(span)).into())
    }
}

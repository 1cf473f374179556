//! Solves a round of a game once, and puts one throw from a table in its place.
//!
//! A battle in Risk has a thousand ways to fall, but only three results, and is the same battle
//! for all large armies. Program analysis calls such a table a procedure summary.

use std::ops::Range;
use std::rc::Rc;
use std::{mem, slice};

use num_traits::{ToPrimitive, Zero};

use super::constants::fold_constants;
use crate::engine::{Explorer, Game};
use crate::exact::{Budget, Fraction, least_multiple};
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::{Datum, List};
use crate::lang::fault::{Limit, Span};
use crate::lang::function::Function;
use crate::lang::machine::{Ending, Machine};
use crate::lang::program::Program;
use crate::lang::script::{Action, Chance, Expr, Form, Script, Slot, Statement, statements_in};

/// What all the tables of a game may take, in rough milliseconds.
const MOST_MILLISECONDS: f64 = 60.0;
/// How many tables one round may have, and how many statements.
const MOST_CASES: i64 = 36;
const LONGEST_ROUND: usize = 16;

/// Some statements in a loop, which depend on the rest of the game only through their inputs.
struct Round {
    /// With each input read from its slot.
    body: Vec<Statement>,
    inputs: Vec<Input>,
    outputs: Vec<Output>,
}

/// An expression such as `min(attackers, 3)`, which has few values.
struct Input {
    expr: Expr,
    most: i64,
    slot: Slot,
}

#[derive(Clone, Copy)]
struct Output {
    slot: Slot,
    /// Whether the round only adds to it, so that the table holds what is added.
    is_counter: bool,
}

pub fn tabulate_rounds(script: &mut Script) {
    // A strategy is shown and played in the game's own moves.
    if script.statements().any(|statement| matches!(statement.action, Action::Choose { .. })) {
        return;
    }
    let mut readers = vec![0; script.names.len()];
    count_reads(&script.body, script.results(), &mut readers);
    let mut body = mem::take(&mut script.body);
    let mut tabulator = Tabulator { script, readers, budget: Budget::new(MOST_MILLISECONDS) };
    tabulator.visit(&mut body, false);
    script.work.0 += MOST_MILLISECONDS * 1e6 - tabulator.budget.left();
    script.body = body;
}

struct Tabulator<'a> {
    script: &'a mut Script,
    /// For each slot, how many places read it.
    readers: Vec<usize>,
    budget: Budget,
}

impl Tabulator<'_> {
    fn visit(&mut self, block: &mut Vec<Statement>, is_repeated: bool) {
        if is_repeated && let Some((range, replacement)) = self.replacement_in(block) {
            block.splice(range, [replacement]);
            return;
        }
        for statement in block {
            match &mut statement.action {
                Action::If(_, then, otherwise) => {
                    self.visit(then, is_repeated);
                    self.visit(otherwise, is_repeated);
                }
                Action::Loop(_, body) => {
                    let is_once =
                        body.last().is_some_and(|last| matches!(last.action, Action::Break(_)));
                    self.visit(body, is_repeated || !is_once);
                }
                _ => {}
            }
        }
    }

    /// Tries the longest round of the block.
    fn replacement_in(&mut self, block: &[Statement]) -> Option<(Range<usize>, Statement)> {
        let lengths = (1..=block.len().min(LONGEST_ROUND)).rev();
        let mut ranges =
            lengths.flat_map(|length| (length..=block.len()).map(move |end| end - length..end));
        let (range, round) =
            ranges.find_map(|range| Some((range.clone(), self.round_of(&block[range])?)))?;
        let original = block[range.clone()].to_vec();
        Some((range, self.by_cases(&round, original)?))
    }

    fn round_of(&mut self, statements: &[Statement]) -> Option<Round> {
        let size: usize =
            statements_in(statements).map(|statement| 1 + statement.action.exprs().len()).sum();
        self.budget.spend(500.0 * size as f64).ok()?;
        if !is_closed(statements) || !throws_several(statements) {
            return None;
        }
        let (mut body, mut inputs, mut written) =
            (statements.to_vec(), Vec::<Input>::new(), Vec::new());
        let first_free = self.script.names.len();
        for statement in &mut body {
            for expr in statement.action.exprs_mut() {
                if let Some(most) = ceiling(expr)
                    && expr.reads().iter().all(|slot| !written.contains(slot))
                {
                    let slot = Slot(first_free + inputs.len());
                    inputs.push(Input {
                        expr: mem::replace(expr, Expr::load(slot, expr.span)),
                        most,
                        slot,
                    });
                }
            }
            let own = statements_in(slice::from_ref(statement));
            written.extend(own.flat_map(|statement| statement.action.writes()));
        }
        if inputs.iter().fold(1i64, |cases, input| cases.saturating_mul(input.most)) > MOST_CASES {
            return None;
        }
        written.sort_unstable();
        written.dedup();
        let mut inside = vec![0; first_free + inputs.len()];
        count_reads(&body, [].into_iter(), &mut inside);
        let output = |&slot: &Slot| {
            let writers = || {
                statements_in(&body).filter(|statement| statement.action.writes().contains(&slot))
            };
            let is_counter = writers().all(adds_to_itself) && writers().count() == inside[slot.0];
            // An input is read again on the next round.
            let is_read_later = self.readers[slot.0] > inside[slot.0];
            (is_counter || is_read_later).then_some(Output { slot, is_counter })
        };
        let round = Round { outputs: written.iter().filter_map(output).collect(), body, inputs };
        let ones = vec![1; round.inputs.len()];
        Program::new(self.alone(&round, &ones)).pauses[0].live.is_empty().then_some(round)
    }

    /// The round as a game of its own, which asks for its outputs.
    fn alone(&self, round: &Round, values: &[i64]) -> Script {
        let span = round.body[0].span;
        let set = |slot: Slot, value: i64| {
            Action::Assign(slot, Expr::constant(Datum::whole(value), span)).at(span)
        };
        let inputs = round.inputs.iter().zip(values).map(|(input, &value)| set(input.slot, value));
        let counters = round
            .outputs
            .iter()
            .filter(|output| output.is_counter)
            .map(|output| set(output.slot, 0));
        Script {
            names: vec![String::new(); self.script.names.len() + round.inputs.len()],
            body: inputs.chain(counters).chain(round.body.iter().cloned()).collect(),
            questions: round.outputs.iter().map(|output| Expr::load(output.slot, span)).collect(),
            ..Script::default()
        }
    }

    /// A table for each value of the inputs that has one, and the round as it was for all others.
    fn by_cases(&mut self, round: &Round, original: Vec<Statement>) -> Option<Statement> {
        let span = original[0].span.to(original[original.len() - 1].span);
        let mut cases = vec![Vec::new()];
        for input in &round.inputs {
            let longer = |case: Vec<i64>| {
                (1..=input.most).rev().map(move |value| [&case[..], &[value]].concat())
            };
            cases = cases.into_iter().flat_map(longer).collect();
        }
        // The first has the most dice. If it gains little, so will the others.
        let mut tables = Vec::new();
        for values in cases {
            match self.table(round, &values, tables.is_empty()) {
                Some(table) => tables.push((values, table)),
                None if tables.is_empty() => return None,
                None => {}
            }
        }
        let (thrown, mut block) = (self.script.add_slot("the round"), original);
        self.readers.push(0);
        for (values, table) in tables.into_iter().rev() {
            let mut condition = Expr::constant(true, span);
            for (input, value) in round.inputs.iter().zip(values).rev() {
                let pair = [input.expr.clone(), Expr::constant(Datum::whole(value), span)];
                let is_met = Expr::apply(Function::Compare(Relation::Equal), pair, span);
                condition = Expr::if_else(is_met, condition, Expr::constant(false, span), span);
            }
            block = vec![
                Action::If(condition, throw_from(&table, thrown, &round.outputs, span), block)
                    .at(span),
            ];
        }
        block.pop()
    }

    /// Each list of outputs, with as many copies as its weight. `None` if the round can fail or
    /// go on for ever, or if it `must_gain` and has nearly as many results as moves.
    fn table(&mut self, round: &Round, values: &[i64], must_gain: bool) -> Option<List> {
        const LEAST_GAIN: usize = 4;
        let mut alone = self.alone(round, values);
        fold_constants(&mut alone);
        let (machine, budget) = (Machine::new(Rc::new(Program::new(alone))), &mut self.budget);
        let explored = Explorer::new(&machine, machine.start()).explore(budget).ok()?;
        let moves: usize =
            explored.states.iter().map(|state| machine.moves(state).take(1_000).count()).sum();
        if explored.outcomes.iter().any(|ending| machine.is_fault(ending))
            || must_gain && moves < LEAST_GAIN * explored.outcomes.len()
        {
            return None;
        }
        let ends = explored.graph.absorption(budget).ok().filter(|ends| ends.never.is_zero())?;
        let total = least_multiple(ends.chances.iter().map(Fraction::denom), budget).ok()?;
        total.to_u64().filter(|&total| total <= Limit::ITEMS)?;
        let run = |(ending, chance): (&Ending, &Fraction)| {
            let Ending::Over(finish) = ending else { return None };
            let outputs: List = finish.answers.iter().cloned().collect();
            Some((Datum::from(outputs), (chance * &total).to_integer().to_u64()?))
        };
        explored.outcomes.iter().zip(&ends.chances).map(run).collect()
    }
}

/// Picks a row of the table, and hands out its columns.
fn throw_from(table: &List, thrown: Slot, outputs: &[Output], span: Span) -> Vec<Statement> {
    let mut block =
        vec![Action::Throw(thrown, Chance::Pick(Expr::constant(table.clone(), span))).at(span)];
    for (column, &Output { slot, is_counter }) in (0..).zip(outputs) {
        let place = Expr::constant(Datum::whole(column + 1), span);
        let mut value = Expr::apply(Function::Index, [Expr::load(thrown, span), place], span);
        if is_counter {
            let is_zero = |row: &Datum| {
                row.as_list().and_then(|row| row.get(column as u64)) == Some(&Datum::whole(0))
            };
            // What a round never adds to need not be a number.
            if table.runs().iter().all(|(row, _)| is_zero(row)) {
                continue;
            }
            value = Expr::apply(
                Function::Arithmetic(Operator::Add),
                [Expr::load(slot, span), value],
                span,
            );
        }
        block.push(Action::Assign(slot, value).at(span));
    }
    block
}

fn count_reads<'a>(
    block: &'a [Statement],
    results: impl Iterator<Item = &'a Expr>,
    readers: &mut [usize],
) {
    let exprs = statements_in(block).flat_map(|statement| statement.action.exprs()).chain(results);
    for expr in exprs.flat_map(Expr::walk) {
        if let Form::Load(slot) = expr.form {
            readers[slot.0] += 1;
        }
    }
    for statement in statements_in(block) {
        if let Action::Throw(_, Chance::Draw { urn, .. }) = statement.action {
            readers[urn.0] += 1;
        }
    }
}

/// Whether play that enters these statements can only come out at their end.
fn is_closed(statements: &[Statement]) -> bool {
    let is_own = |label| {
        statements_in(statements)
            .any(|own| matches!(own.action, Action::Loop(own, _) if own == label))
    };
    statements_in(statements).all(|statement| match statement.action {
        Action::Break(label) => is_own(label),
        Action::Given(_) | Action::Earn(..) | Action::Choose { .. } => false,
        _ => true,
    })
}

/// Whether there are two throws, or one of several dice.
fn throws_several(statements: &[Statement]) -> bool {
    let count = |statement: &Statement| match statement.action {
        Action::Throw(_, Chance::Roll { .. }) => 2,
        Action::Throw(..) => 1,
        _ => 0,
    };
    statements_in(statements).map(count).sum::<usize>() >= 2
}

/// The `k` of `min(e, k)`.
fn ceiling(expr: &Expr) -> Option<i64> {
    let Form::Apply(Function::Arithmetic(Operator::Min), pair) = &expr.form else { return None };
    pair.iter().find_map(|side| side.as_constant()?.as_whole()).filter(|&most| most > 0)
}

fn adds_to_itself(statement: &Statement) -> bool {
    let Action::Assign(slot, Expr { form: Form::Apply(function, pair), .. }) = &statement.action
    else {
        return false;
    };
    matches!(function, Function::Arithmetic(Operator::Add | Operator::Subtract))
        && pair[0].form == Form::Load(*slot)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::engine::Graph;
    use crate::lang::testing::{machine, script, size};
    use crate::testing::run_with_floor;

    /// The chance of each finish, or `None` if some game meets a fault.
    fn finishes(script: Script) -> Option<Vec<(Vec<Datum>, Fraction)>> {
        let machine = machine(script);
        let explored =
            Explorer::new(&machine, machine.start()).explore(&mut Budget::unlimited()).unwrap();
        let answers = |ending: &Ending| match ending {
            Ending::Over(finish) => Some(finish.answers.to_vec()),
            _ => None,
        };
        let answers: Vec<_> = explored.outcomes.iter().map(answers).collect::<Option<_>>()?;
        let chances = Graph::absorption(&explored.graph, &mut Budget::unlimited()).unwrap().chances;
        let mut finishes: Vec<_> = answers.into_iter().zip(chances).collect();
        finishes.sort();
        Some(finishes)
    }

    #[test]
    fn a_table_gives_what_its_round_does() {
        let lines = vec![
            "x = roll min(a, 2) d3",
            "y = sum(roll min(b - 1, 2) d2)",
            "n = min(a, 2)",
            "if sum(x) > y: a -= 1",
            "if d2 = 1: b -= 1",
            "if d2 < d3: b += y",
            "for i in x: a -= floor(i / 3)",
            "if a = 1: b += 1",
            "if y = 1: stop",
            "y = 1 / (d3 - n)",
            "b = b + b",
        ];
        let rounds = (
            proptest::collection::vec(select(lines), 2..5),
            select(vec!["a + b", "y", "b * n", "size(x)"]),
        );
        run_with_floor(60, 15, &rounds, |(lines, asked)| {
            let plain = script(&format!(
                "a = 3; b = 2; n = 0; y = 0; x = []\nrepeat 2 times:\n  x = roll min(a, 2) d4\n  y = d3\n  {}\nfind a\nfind {asked}",
                lines.join("\n  ")
            ));
            let mut tabulated = plain.clone();
            tabulate_rounds(&mut tabulated);
            if tabulated == plain {
                return Ok(false);
            }
            prop_assert_eq!(finishes(tabulated), finishes(plain));
            Ok(true)
        });
    }

    #[test]
    fn risk_has_a_state_for_each_pair_of_armies() {
        let risk = crate::lang::reduce::reduce(script(
            &std::fs::read_to_string("examples/risk.rules").unwrap(),
        ));
        let (states, moves) = size(&risk, 1_000).unwrap();
        assert!(states <= 100 && moves <= 3 * states, "{states} states and {moves} moves");
    }
}

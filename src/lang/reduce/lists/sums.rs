//! Makes one throw of a counted loop that does nothing but add up what it throws.

use std::collections::BTreeMap;
use std::mem;

use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::code::Code;
use super::known::counts;
use crate::exact::{Budget, Fraction, fraction, repeated_sum};
use crate::lang::amount::Operator;
use crate::lang::datum::{Datum, List};
use crate::lang::evaluate::Evaluator;
use crate::lang::fault::Limit;
use crate::lang::function::{Function, Work, to_number};
use crate::lang::reduce::analysis::Facts;
use crate::lang::reduce::loops::countdown;
use crate::lang::script::{
    Action, Chance, Expr, Form, Script, Slot, Statement, rewrite, statements_in,
};

/// Up to this many rounds are left as they are written.
const FEW_ROUNDS: u64 = 20;
/// In bits. No work is counted for the arithmetic on gains, so they must be short.
const LONGEST_GAIN: u64 = 64;

pub fn add_up_throws(script: &mut Script) {
    add_up_beyond(script, FEW_ROUNDS);
}

pub fn add_up_beyond(script: &mut Script, few_rounds: u64) {
    let original = script.clone();
    let mut finder = Finder { script: &original, facts: Facts::of(&original), work: Work(0) };
    let mut body = mem::take(&mut script.body);
    rewrite(&mut body, &mut |statement| match finder.sums(&statement.action, few_rounds) {
        Some(sums) => sums.at_once(script, Code(statement.span)),
        None => vec![statement],
    });
    script.body = body;
}

/// Makes a total of a few dice a pick from its values, so that like values can be found among them.
pub fn list_totals(script: &mut Script) {
    /// Each may take a millisecond.
    const MOST_TOTALS: usize = 16;
    let mut tried = 0;
    rewrite(&mut script.body, &mut |mut statement| {
        if let Action::Throw(_, chance @ Chance::Total { .. }) = &mut statement.action
            && tried < MOST_TOTALS
        {
            tried += 1;
            if let Some(totals) = faces(chance) {
                *chance = Chance::Pick(Expr::constant(totals, statement.span));
            }
        }
        vec![statement]
    });
}

/// What a round adds to each slot.
type Gains = BTreeMap<Slot, Fraction>;

/// A loop in which all that is added follows from one whole number, the score of each throw.
struct Sums {
    rounds_left: Slot,
    /// The least score is 0, and each is there as often as its weight.
    scores: List,
    /// Each slot, with what it gains for each round and for each point of the score.
    rates: Vec<(Slot, [Fraction; 2])>,
}

impl Sums {
    fn at_once(self, script: &mut Script, code: Code) -> Vec<Statement> {
        let (count, faces) = (code.load(self.rounds_left), code.constant(self.scores));
        let total = script.add_slot("total");
        let throw = Chance::Total { count: count.clone(), faces, keep: None };
        let mut block = vec![Action::Throw(total, throw).at(code.0)];
        for (slot, rates) in self.rates {
            for (rate, units) in rates.into_iter().zip([count.clone(), code.load(total)]) {
                if !rate.is_zero() {
                    let gain = code.arithmetic(code.constant(rate), Operator::Multiply, units);
                    block.push(code.update(slot, Operator::Add, gain));
                }
            }
        }
        block.push(code.assign(self.rounds_left, code.count(0)));
        block
    }
}

struct Finder<'a> {
    script: &'a Script,
    facts: Facts,
    work: Work,
}

impl Finder<'_> {
    /// For all loops together.
    const MOST_WORK: Work = Work(20_000_000);

    fn sums(&mut self, action: &Action, few_rounds: u64) -> Option<Sums> {
        let Action::Loop(label, body) = action else { return None };
        let [_, step, Statement { action: Action::Throw(thrown, chance), .. }, rest @ ..] =
            &body[..]
        else {
            return None;
        };
        let left = countdown(*label, body).filter(|&left| step.action.writes() == [left])?;
        let most_rounds = self.most_rounds(left, step).filter(|&most| most > few_rounds)?;
        let mut rounds = Vec::new();
        for (face, weight) in faces(chance)?.runs() {
            rounds.push((self.gains(*thrown, face, rest)?, *weight));
        }
        if !self.only_sums_last(body) {
            return None;
        }
        let sums = in_proportion(left, &rounds)?;
        self.is_affordable(&sums.scores, most_rounds).then_some(sums)
    }

    /// The most that a counter starts from, if it always starts from a count within the limit.
    fn most_rounds(&self, left: Slot, step: &Statement) -> Option<u64> {
        let starts = self.script.statements().filter(|statement| *statement != step);
        let mut most = 0;
        for start in starts.filter(|statement| statement.action.writes().contains(&left)) {
            let Action::Assign(_, count) = &start.action else { return None };
            most = most.max(*counts(count, &self.facts)?.end());
        }
        (most <= Limit::THROWS).then_some(most)
    }

    /// Whether each slot that is set afresh in a round is never added to there, nor read outside.
    fn only_sums_last(&self, body: &[Statement]) -> bool {
        let (mut summed, mut afresh) = (Vec::new(), Vec::new());
        for Statement { action, .. } in statements_in(body) {
            match action {
                Action::Assign(slot, expr) if change(*slot, expr, &self.facts).is_some() => {
                    summed.push(*slot);
                }
                _ => afresh.extend(action.writes()),
            }
        }
        afresh.into_iter().all(|slot| !summed.contains(&slot) && !self.is_read_outside(slot, body))
    }

    fn is_read_outside(&self, slot: Slot, body: &[Statement]) -> bool {
        let reads = |expr: &&Expr| expr.reads().contains(&slot);
        let is_urn = |statement: &Statement| matches!(statement.action, Action::Throw(_, Chance::Draw { urn, .. }) if urn == slot);
        let inside = statements_in(body).flat_map(|statement| statement.action.exprs());
        self.script.exprs().filter(reads).count() > inside.filter(reads).count()
            || self.script.statements().any(is_urn)
    }

    /// Plays the rest of a round with no slot set but the one thrown, so that it fails if it reads
    /// any other.
    fn gains(&mut self, thrown: Slot, face: &Datum, rest: &[Statement]) -> Option<Gains> {
        let slots = &mut vec![None; self.script.names.len()];
        slots[thrown.0] = Some(face.clone());
        self.work.add_steps(slots.len() as u64);
        let (names, work) = (&self.script.names, self.work);
        let mut evaluator = Evaluator { slots, names, work, most_work: Self::MOST_WORK };
        let mut gains = Gains::new();
        let played = self.play(rest, &mut evaluator, &mut gains);
        self.work = evaluator.work;
        played.filter(|()| self.work <= Self::MOST_WORK).map(|()| gains)
    }

    fn play(
        &self,
        block: &[Statement],
        evaluator: &mut Evaluator,
        gains: &mut Gains,
    ) -> Option<()> {
        for Statement { action, .. } in block {
            match action {
                Action::If(condition, then, otherwise) => {
                    let holds = evaluator.holds(condition).ok()?;
                    self.play(if holds { then } else { otherwise }, evaluator, gains)?;
                }
                Action::Assign(slot, expr) => match change(*slot, expr, &self.facts) {
                    Some((operator, change)) => {
                        let change = evaluator.read(change, |by| to_number(by).cloned()).ok();
                        let change =
                            change.filter(|change| change.excess_bits() <= LONGEST_GAIN)?;
                        let gain = gains.entry(*slot).or_default();
                        *gain = operator.apply(gain, &change.fraction())?;
                    }
                    None => evaluator.slots[slot.0] = Some(evaluator.value(expr).ok()?),
                },
                _ => return None,
            }
        }
        Some(())
    }

    /// Whether the ways to each total can be counted. Where they take much room, a question that
    /// asks for a number is left to be earned round by round.
    fn is_affordable(&self, scores: &List, rounds: u64) -> bool {
        const MOST_MILLISECONDS: f64 = 1_500.0;
        const MUCH_ROOM_IN_BITS: f64 = 2e8;
        let amounts = whole_faces(scores).expect("scores are whole");
        let totals = rounds as f64 * amounts.last().map_or(0.0, |(highest, _)| *highest as f64);
        let bits = totals * rounds as f64 * (scores.size() as f64).log2();
        let is_condition = |question| self.facts.possible(question).is_truth();
        (bits <= MUCH_ROOM_IN_BITS || self.script.questions.iter().all(is_condition))
            && repeated_sum(&amounts, rounds as usize, &mut Budget::new(MOST_MILLISECONDS)).is_ok()
    }
}

/// The two parts of `slot += change` or `slot -= change`, where that slot holds a number.
pub fn change<'e>(slot: Slot, expr: &'e Expr, facts: &Facts) -> Option<(Operator, &'e Expr)> {
    use Operator::{Add, Subtract};
    let Form::Apply(Function::Arithmetic(operator @ (Add | Subtract)), pair) = &expr.form else {
        return None;
    };
    let is_number = facts.is_surely_set(slot) && facts.slot(slot).number().is_some();
    (is_number && pair[0].form == Form::Load(slot)).then_some((*operator, &pair[1]))
}

/// Each value of a throw that is always the same, as often as its weight.
fn faces(chance: &Chance) -> Option<List> {
    match chance {
        Chance::Pick(list) => list.as_constant()?.as_list().cloned(),
        Chance::Either(chance, sides) => {
            let chance = to_number(chance.as_constant()?).ok()?.fraction();
            let (ways, all) = (chance.numer().to_u32()?, chance.denom().to_u32()?);
            let weights = [ways, all.checked_sub(ways)?].map(u64::from);
            Some(sides.iter().cloned().zip(weights).collect())
        }
        Chance::Total { count, faces, keep: None } => {
            let count = u32::try_from(count.as_constant()?.as_whole()?).ok()?;
            let faces = faces.as_constant()?.as_list()?;
            faces.size().checked_pow(count).filter(|ways| (2..=Limit::ITEMS).contains(ways))?;
            let totals = repeated_sum(&whole_faces(faces)?, count as usize, &mut Budget::new(1.0));
            totals.ok()?.map(|(total, ways)| Some((Datum::whole(total), ways.to_u64()?))).collect()
        }
        _ => None,
    }
}

/// Each face with its weight, if all are small whole numbers.
fn whole_faces(faces: &List) -> Option<Vec<(i64, u64)>> {
    let small = |face: &Datum| face.as_whole()?.to_i32().map(i64::from);
    faces.runs().iter().map(|(face, weight)| Some((small(face)?, *weight))).collect()
}

/// Takes for the score the first gain that varies. Every other gain must lie on a line with it.
fn in_proportion(rounds_left: Slot, rounds: &[(Gains, u64)]) -> Option<Sums> {
    let mut columns: BTreeMap<Slot, Vec<Fraction>> = BTreeMap::new();
    for (face, (gains, _)) in rounds.iter().enumerate() {
        for (slot, gain) in gains {
            let zeros = || vec![Fraction::zero(); rounds.len()];
            columns.entry(*slot).or_insert_with(zeros)[face] = gain.clone();
        }
    }
    let varying = columns.values().find(|gains| gains.iter().any(|gain| *gain != gains[0]))?;
    let scores = as_scores(varying)?;
    let zero = scores.iter().position(|&score| score == 0)?;
    let other = scores.iter().position(|&score| score != 0)?;
    let mut rates = Vec::new();
    for (slot, gains) in columns {
        let slope = (&gains[other] - &gains[zero]) / fraction(scores[other], 1);
        let on_line = |&score: &i32| &gains[zero] + &slope * fraction(score, 1);
        if !scores.iter().map(on_line).eq(gains.iter().cloned()) {
            return None;
        }
        rates.push((slot, [gains[zero].clone(), slope]));
    }
    let weighted = scores.iter().zip(rounds);
    let scores: List =
        weighted.map(|(&score, (_, weight))| (Datum::whole(score.into()), *weight)).collect();
    Some(Sums { rounds_left, scores: scores.sorted(), rates })
}

/// The least whole numbers from 0 that are spaced as these are. They must not all be equal.
fn as_scores(gains: &[Fraction]) -> Option<Vec<i32>> {
    let least = gains.iter().min()?;
    let with_denominator = |scale: i32, gain: &Fraction| gain.denom().lcm(&scale.into()).to_i32();
    let scale = fraction(gains.iter().try_fold(1, with_denominator)?, 1);
    let steps = gains.iter().map(|gain| ((gain - least) * &scale).to_integer().to_i32());
    let steps: Vec<i32> = steps.collect::<Option<_>>()?;
    let unit = steps.iter().fold(0, |unit, step| step.gcd(&unit));
    Some(steps.into_iter().map(|step| step / unit).collect())
}

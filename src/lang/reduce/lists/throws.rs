//! Takes a roll of very many handfuls one die at a time. A draw would gain nothing, since its urn
//! remembers the handful so far.

use std::mem;

use super::code::Code;
use super::plan::Plan;
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::Datum;
use crate::lang::fault::Limit;
use crate::lang::function::Function;
use crate::lang::reduce::analysis::{Facts, Possible};
use crate::lang::script::{Action, Chance, Expr, LoopLabel, Script, Slot, Statement, rewrite};

/// Up to this many handfuls cost less as the moves of one throw than as the states of a loop.
pub const FEW_HANDFULS: f64 = 2_000.0;

/// Makes a loop of each roll with more than `few` handfuls whose list is not stored, and says
/// whether there was any. No tracker of such a list reads its order, so it need not be sorted.
pub fn one_at_a_time(script: &mut Script, plan: &Plan, few: f64) -> bool {
    let first_label = script.unused_label();
    let (mut body, mut label) = (mem::take(&mut script.body), first_label);
    rewrite(&mut body, &mut |statement| match &statement.action {
        Action::Throw(list, Chance::Roll { count, faces })
            if plan.is_tracked(*list)
                && handfuls(count, faces, &plan.reader.facts).is_some_and(|all| all > few) =>
        {
            let block = as_loop(script, *list, [count, faces], label, Code(statement.span));
            label.0 += 1;
            block
        }
        _ => vec![statement],
    });
    script.body = body;
    label != first_label
}

/// About how many handfuls a roll may have, unless it is surely past the limit.
fn handfuls(count: &Expr, die: &Expr, facts: &Facts) -> Option<f64> {
    let different = match die.as_constant().and_then(Datum::as_list) {
        Some(list) => list.sorted().runs().len() as f64,
        None => different_items(&facts.possible(die)),
    };
    let (count, limit) = (facts.interval(count)?, Limit::THROWS as f64);
    if count.low.finite().is_some_and(|least| least.approximate() > limit) {
        return None;
    }
    let most = count.high.finite().map_or(limit, |most| most.approximate().min(limit));
    Some((1..=most as u32).map(f64::from).map(|items| (different + items - 1.0) / items).product())
}

fn different_items(list: &Possible) -> f64 {
    /// As many as in a pack of cards.
    const GUESS: f64 = 52.0;
    match list.items() {
        Possible::Among(items) => items.len() as f64,
        Possible::Number(items) if items.is_whole => {
            match (items.low.finite(), items.high.finite()) {
                (Some(low), Some(high)) => high.approximate() - low.approximate() + 1.0,
                _ => GUESS,
            }
        }
        _ => GUESS,
    }
}

fn as_loop(
    script: &mut Script,
    list: Slot,
    [count, faces]: [&Expr; 2],
    label: LoopLabel,
    code: Code,
) -> Vec<Statement> {
    let name = script.names[list.0].clone();
    let [left, item, source, unread] = ["to go", "one", "source", "check"]
        .map(|remark| script.add_slot(format!("{name} ({remark})")));
    let zeros = Code(count.span).call(Function::Copies, [count.clone(), code.count(0)]);
    let is_done = code.compare(code.load(left), Relation::Equal, code.count(0));
    let round = vec![
        code.leave_if(is_done, label),
        code.update(left, Operator::Subtract, code.count(1)),
        Action::Throw(item, Chance::Pick(code.load(source))).at(code.0),
        code.append(list, code.load(item)),
    ];
    vec![
        // Before any die is rolled, these three meet each fault that the whole roll would.
        code.assign(left, code.call(Function::Size, [zeros])),
        code.assign(source, faces.clone()),
        code.assign(unread, code.call(Function::First, [code.load(source)])),
        code.empty(list),
        Action::Loop(label, round).at(code.0),
    ]
}

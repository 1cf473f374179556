//! Spares a shuffle the orders that the game never looks at.

use std::mem;

use super::code::Code;
use super::known::{counts, holds_list};
use super::order::Order;
use crate::lang::amount::Relation;
use crate::lang::datum::List;
use crate::lang::function::Function;
use crate::lang::reduce::analysis::Facts;
use crate::lang::reduce::loops::{dealing, exit_test};
use crate::lang::script::{Action, Chance, Expr, Form, Script, Slot, Statement};

/// A deck that is only dealt from the top becomes an urn that is drawn from. One that is only read
/// near the top is shuffled only so far.
pub fn shuffle_lazily(script: &mut Script) {
    /// Each takes a few walks over the whole script.
    const MOST_DECKS: usize = 16;
    let pairs = blocks(script).flat_map(|block| block.windows(2));
    let mut decks: Vec<Slot> = pairs.filter_map(Shuffle::of).map(|shuffle| shuffle.deck).collect();
    decks.sort_unstable();
    decks.dedup();
    for deck in decks.into_iter().take(MOST_DECKS) {
        let facts = Facts::of(script);
        let shuffles = shuffles_of(script, deck, &facts);
        if let Some(lazy) =
            as_urn(script, &shuffles).or_else(|| only_the_top(script, &shuffles, &facts))
        {
            *script = lazy;
        }
    }
}

/// Two statements that empty a deck, and then draw all of an urn into it.
#[derive(Clone, Copy, PartialEq)]
struct Shuffle {
    deck: Slot,
    urn: Slot,
    item: Slot,
}

impl Shuffle {
    fn of(pair: &[Statement]) -> Option<Self> {
        let (&Action::Assign(deck, ref start), Action::Loop(label, round)) =
            (&pair[0].action, &pair[1].action)
        else {
            return None;
        };
        let &Action::Throw(item, Chance::Draw { urn, count: None }) = &round.get(1)?.action else {
            return None;
        };
        let code = Code(pair[1].span);
        let size = code.call(Function::Size, [code.load(urn)]);
        let is_shuffle = round.len() == 3
            && *start == code.constant(List::default())
            && exit_test(&round[0], *label)
                == Some(&code.compare(size, Relation::Equal, code.count(0)))
            && round[2].action == code.append(deck, code.load(item)).action;
        is_shuffle.then_some(Self { deck, urn, item })
    }
}

/// The shuffles of one deck whose urns and items are read nowhere else.
fn shuffles_of(script: &Script, deck: Slot, facts: &Facts) -> Vec<Shuffle> {
    let is_private = |shuffle: &Shuffle| {
        let is_drawn_from = |statement: &&Statement| matches!(statement.action, Action::Throw(_, Chance::Draw { urn, .. }) if urn == shuffle.urn);
        holds_list(shuffle.urn, facts)
            && script.statements().filter(is_drawn_from).count() == 1
            && [shuffle.urn, shuffle.item].map(|slot| loads(script, slot)) == [1, 1]
    };
    let pairs = blocks(script).flat_map(|block| block.windows(2));
    pairs
        .filter_map(Shuffle::of)
        .filter(|shuffle| shuffle.deck == deck)
        .filter(is_private)
        .collect()
}

/// The next card of a fresh shuffle is like one that is drawn, unless a chooser has seen it.
fn as_urn(script: &Script, shuffles: &[Shuffle]) -> Option<Script> {
    let deck = shuffles.first()?.deck;
    let heir = heir(script, shuffles);
    let (mut lazy, mut deals) = (script.clone(), 0);
    edit_pairs(&mut lazy.body, &mut |pair| {
        if let Some(shuffle) = Shuffle::of(pair).filter(|shuffle| shuffles.contains(shuffle)) {
            let code = Code(pair[0].span);
            return Some(vec![code.assign(deck, code.load(shuffle.urn)), code.empty(shuffle.urn)]);
        }
        let draw = as_draw(pair, heir.unwrap_or(deck))?;
        deals += 1;
        Some(vec![draw])
    });
    let is_choice = |statement: &Statement| matches!(statement.action, Action::Choose { .. });
    let is_always_fresh = match heir {
        Some(heir) => writes(script, deck) == 2 && writes(script, heir) == 1 + deals,
        None => writes(script, deck) == 2 * shuffles.len() + deals,
    };
    let can_draw = is_always_fresh && !script.statements().any(is_choice);
    ((deals == 0 || can_draw) && !Order::of(&lazy).is_read[deck.0]).then_some(lazy)
}

/// The slot that each shuffle is handed to, if that is all that is done with it, as by `for`.
fn heir(script: &Script, shuffles: &[Shuffle]) -> Option<Slot> {
    let &[shuffle] = shuffles else { return None };
    let handed_to = |statement: &Statement| match &statement.action {
        Action::Assign(heir, list) if list.form == Form::Load(shuffle.deck) => Some(*heir),
        _ => None,
    };
    let in_block = |block: &[Statement]| {
        let place = block.windows(2).position(|pair| Shuffle::of(pair) == Some(shuffle))?;
        block[place..].iter().find_map(handed_to)
    };
    blocks(script).find_map(in_block).filter(|_| loads(script, shuffle.deck) == 2)
}

/// A draw for `card = first(deck); remove card from deck`.
fn as_draw(pair: &[Statement], deck: Slot) -> Option<Statement> {
    let (card, _) = dealing(pair).filter(|&(_, list)| list == deck)?;
    Some(
        Action::Throw(card, Chance::Draw { urn: deck, count: None })
            .at(pair[0].action.exprs()[0].span),
    )
}

fn only_the_top(script: &Script, shuffles: &[Shuffle], facts: &Facts) -> Option<Script> {
    let deck = shuffles.first()?.deck;
    let depth = |expr: &Expr| match &expr.form {
        Form::Apply(function, arguments) if arguments.first()?.form == Form::Load(deck) => {
            match function {
                Function::First => Some(1),
                Function::Index => {
                    let places = counts(&arguments[1], facts)?;
                    (*places.start() > 0).then(|| *places.end())
                }
                _ => None,
            }
        }
        _ => None,
    };
    let depths: Vec<u64> = script.exprs().flat_map(Expr::walk).filter_map(depth).collect();
    if loads(script, deck) != shuffles.len() + depths.len()
        || writes(script, deck) != 2 * shuffles.len()
    {
        return None;
    }
    let (deepest, mut lazy) = (depths.into_iter().max()?, script.clone());
    edit_pairs(&mut lazy.body, &mut |pair| {
        let shuffle = Shuffle::of(pair).filter(|shuffle| shuffles.contains(shuffle))?;
        let (mut block, code) = (pair.to_vec(), Code(pair[1].span));
        if let Action::Loop(label, round) = &mut block[1].action {
            let size = code.call(Function::Size, [code.load(deck)]);
            round.push(
                code.leave_if(code.compare(size, Relation::AtLeast, code.count(deepest)), *label),
            );
        }
        block.push(code.empty(shuffle.urn));
        Some(block)
    });
    Some(lazy)
}

fn loads(script: &Script, slot: Slot) -> usize {
    script.exprs().flat_map(Expr::walk).filter(|expr| expr.form == Form::Load(slot)).count()
}

fn writes(script: &Script, slot: Slot) -> usize {
    script.statements().filter(|statement| statement.action.writes().contains(&slot)).count()
}

fn blocks(script: &Script) -> impl Iterator<Item = &[Statement]> {
    let inner = script.statements().flat_map(|statement| statement.action.blocks());
    inner.chain([&script.body[..]])
}

type PairEdit<'a> = dyn FnMut(&[Statement]) -> Option<Vec<Statement>> + 'a;

/// Puts other statements in the place of two that stand together, wherever `edit` gives some.
fn edit_pairs(block: &mut Vec<Statement>, edit: &mut PairEdit) {
    for mut statement in mem::take(block) {
        match &mut statement.action {
            Action::If(_, then, otherwise) => {
                edit_pairs(then, edit);
                edit_pairs(otherwise, edit);
            }
            Action::Loop(_, body) => edit_pairs(body, edit),
            _ => {}
        }
        block.push(statement);
        if let Some(start) = block.len().checked_sub(2)
            && let Some(edited) = edit(&block[start..])
        {
            block.splice(start.., edited);
        }
    }
}

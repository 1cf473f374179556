//! Finds the values that a script treats alike, for the machine to pool or to rename.
//!
//! Values that flow into each other's places are of one sort. A trait is a pure expression of one
//! value. If all of a sort come from constants or their traits, and each is only passed on, read by
//! traits or tested for equality with another, then those with like traits are alike. Any other use
//! tells them all apart.

mod classes;
mod flow;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};
use rustc_hash::FxHashSet;

use self::classes::{Sorts, Universe, Usage};
use self::flow::{APART, Flow, ListUse, Node, Use};
use crate::lang::datum::Datum;
use crate::lang::function::Work;
use crate::lang::script::{Script, Slot};
use crate::lang::symmetry::{Holding, Shape, Symmetry};

/// It holds only for the script as it stands, so no pass may follow.
pub fn find_symmetry(script: &Script) -> Symmetry {
    let flow = Flow::of(script);
    let ordered = ordered_lists(&flow);
    let usages = usages(&flow, &ordered);
    let (mut sorts, mut work) = (Sorts::default(), Work::default());
    for (root, universe) in universes(&flow, &usages, &mut work).into_iter().rev() {
        if let Some(sort) = usages[&root].sort(universe, &sorts, &mut work) {
            sorts.insert(root, sort);
        }
    }
    let holding = |slot: usize| {
        let root = flow.root(Flow::node_of(Slot(slot)));
        let (values, shape) = match flow.items_of(root) {
            None => (root, Shape::Single),
            Some(items) if ordered.contains(&root) => (items, Shape::Sequence),
            Some(items) => (items, Shape::Handful),
        };
        Some(Holding { sort: sorts.get_index_of(&values)?, shape })
    };
    let holdings = (0..script.names.len()).map(holding).collect();
    Symmetry { sorts: sorts.into_values().collect(), holdings }
}

/// The roots of the lists whose order is read.
fn ordered_lists(flow: &Flow) -> FxHashSet<Node> {
    let index = |node: Node| NodeIndex::<usize>::new(flow.root(node));
    let orders = flow.orders.iter().chain([&(APART, APART)]);
    let graph: DiGraph<(), (), usize> =
        DiGraph::from_edges(orders.map(|&(from, to)| (index(from), index(to))));
    Dfs::new(&graph, index(APART)).iter(&graph).map(NodeIndex::index).collect()
}

/// What is done with each sort that is not told apart, by its root.
fn usages<'a>(flow: &'a Flow, ordered: &FxHashSet<Node>) -> BTreeMap<Node, Usage<'a>> {
    let mut usages: BTreeMap<Node, Usage> = BTreeMap::new();
    for (node, usage) in &flow.uses {
        usages.entry(flow.root(*node)).or_default().uses.push(usage);
    }
    for (list, list_use) in &flow.list_uses {
        let items = flow.items_of(*list).expect("it is used as a list");
        let (usage, is_ordered) =
            (usages.entry(items).or_default(), ordered.contains(&flow.root(*list)));
        match list_use {
            ListUse::Constant(constant) => usage.lists.push((constant, is_ordered)),
            ListUse::Sorted if is_ordered => usage.uses.push(&Use::Ranked),
            ListUse::Sorted => {}
            ListUse::DrawnFrom => usage.is_drawn_in_order |= is_ordered,
        }
    }
    usages.remove(&flow.root(APART));
    usages
}

/// Those that can be listed, each after all whose traits flow to it. A sort that is fed by its own
/// traits, as a counter is, never has its turn.
fn universes(
    flow: &Flow,
    usages: &BTreeMap<Node, Usage>,
    work: &mut Work,
) -> Vec<(Node, Universe)> {
    // For each sort, how many traits it still waits for, and the values that the others gave.
    let mut inflows: BTreeMap<Node, (usize, Vec<Datum>)> =
        usages.iter().map(|(&root, usage)| (root, (usage.derivations(), Vec::new()))).collect();
    let mut ready: Vec<_> = inflows.extract_if(.., |_, (awaited, _)| *awaited == 0).collect();
    let mut universes = Vec::new();
    while let Some((root, (_, derived))) = ready.pop() {
        let Some(universe) = usages[&root].universe(derived, flow, work) else { continue };
        for (target, results) in &universe.traits {
            let Some((awaited, derived)) = inflows.get_mut(target) else { continue };
            derived.extend(results.iter().flatten().cloned());
            *awaited -= 1;
            if *awaited == 0 {
                ready.extend(inflows.remove_entry(target));
            }
        }
        universes.push((root, universe));
    }
    universes
}

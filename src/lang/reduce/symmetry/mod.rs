//! Finds the values that a script treats alike, for the machine to pool or to rename.
//!
//! Values that flow into each other's places are of one sort. If all of a sort come from constants,
//! and each is only passed on, tested alone or tested for equality with another, then those that
//! pass the same tests are alike. Any other use tells them all apart.

mod classes;
mod flow;
#[cfg(test)]
mod tests;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};
use rustc_hash::{FxHashMap, FxHashSet};

use self::classes::Usage;
use self::flow::{APART, Flow, ListUse, Node, Use};
use crate::lang::function::Work;
use crate::lang::script::{Script, Slot};
use crate::lang::symmetry::{Holding, Shape, Symmetry};

/// It holds only for the script as it stands, so no pass may follow.
pub fn find_symmetry(script: &Script) -> Symmetry {
    let flow = Flow::of(script);
    let ordered = ordered_lists(&flow);
    let mut usages = usages(&flow, &ordered);
    let (mut symmetry, mut work) = (Symmetry::default(), Work::default());
    let mut sorts: FxHashMap<Node, usize> = FxHashMap::default();
    for slot in (0..script.names.len()).map(Slot) {
        let node = flow.root(Flow::node_of(slot));
        let (values, shape) = match flow.items_of(node) {
            None => (node, Shape::Single),
            Some(items) if ordered.contains(&node) => (items, Shape::Sequence),
            Some(items) => (items, Shape::Handful),
        };
        if let Some(sort) = usages.remove(&values).and_then(|usage| usage.sort(&mut work)) {
            sorts.insert(values, symmetry.sorts.len());
            symmetry.sorts.push(sort);
        }
        symmetry.holdings.push(sorts.get(&values).map(|&sort| Holding { sort, shape }));
    }
    symmetry
}

/// The roots of the lists whose order is read.
fn ordered_lists(flow: &Flow) -> FxHashSet<Node> {
    let index = |node: Node| NodeIndex::<usize>::new(flow.root(node));
    let orders = flow.orders.iter().chain([&(APART, APART)]);
    let graph: DiGraph<(), (), usize> =
        DiGraph::from_edges(orders.map(|&(from, to)| (index(from), index(to))));
    Dfs::new(&graph, index(APART)).iter(&graph).map(NodeIndex::index).collect()
}

/// What is done with each sort that may have a symmetry, by its root.
fn usages<'a>(flow: &'a Flow, ordered: &FxHashSet<Node>) -> FxHashMap<Node, Usage<'a>> {
    let mut usages: FxHashMap<Node, Usage> = FxHashMap::default();
    let mut told_apart = vec![flow.root(APART)];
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
            // It matters which of two like items is drawn, so their moves cannot be one.
            ListUse::DrawnFrom if is_ordered => told_apart.push(items),
            ListUse::Sorted | ListUse::DrawnFrom => {}
        }
    }
    for sort in told_apart {
        usages.remove(&sort);
    }
    usages
}

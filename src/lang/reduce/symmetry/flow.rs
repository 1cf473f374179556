//! Groups all that a script holds into sorts, by unification, and notes each use of a sort.

use petgraph::unionfind::UnionFind;

use crate::exact::fraction;
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::{Datum, List};
use crate::lang::function::{Function, template};
use crate::lang::reduce::loops::dealing;
use crate::lang::script::{Action, Chance, Expr, Form, Script, Slot, Statement};

/// A place that values flow through. Two that exchange values are merged.
pub type Node = usize;

/// The node of all that is told apart. It is its own items, and its order is read.
pub const APART: Node = 0;

/// What is done with the values of a node, besides passing them on.
pub enum Use<'a> {
    /// This constant is among them.
    Constant(&'a Datum),
    /// The whole is a pure expression of one of them, the subject, and of constants.
    Trait { subject: &'a Expr, whole: &'a Expr, result: Node },
    /// The results of a trait are among them.
    Derived,
    /// They are compared with a constant.
    Compared(Relation, Datum),
    /// They are tested for equality with each other.
    Equated,
    /// The greater are picked out from the lesser.
    Ranked,
}

/// What is done with the lists of a node.
pub enum ListUse {
    Constant(List),
    Sorted,
    DrawnFrom,
}

pub struct Flow<'a> {
    merged: UnionFind<Node>,
    /// For each root, the node of its items, if it holds lists.
    items: Vec<Option<Node>>,
    pub uses: Vec<(Node, Use<'a>)>,
    pub list_uses: Vec<(Node, ListUse)>,
    /// To read the order of the first is to read that of the second.
    pub orders: Vec<(Node, Node)>,
}

/// What is known of an expression whose use has yet to be seen.
#[derive(Clone, Copy)]
enum Operand<'a> {
    Constant(&'a Datum),
    Flowing(Node, &'a Expr),
    Trait { node: Node, subject: &'a Expr, whole: &'a Expr },
}

impl<'a> Flow<'a> {
    /// Afterwards, each node but [`APART`] holds only single values, or only lists of them.
    pub fn of(script: &'a Script) -> Self {
        let nodes = script.names.len() + 1;
        let mut flow = Self {
            merged: UnionFind::new(nodes),
            items: vec![None; nodes],
            uses: Vec::new(),
            list_uses: Vec::new(),
            orders: Vec::new(),
        };
        flow.items[APART] = Some(APART);
        flow.follow_block(&script.body);
        script.results().for_each(|result| flow.read(result));
        if let Some(mover) = script.mover {
            flow.merge(Self::node_of(mover), APART);
        }
        let used = flow.uses.iter().map(|(node, _)| *node);
        let singles: Vec<Node> = used.chain(flow.items.iter().flatten().copied()).collect();
        for node in singles {
            if flow.holds_lists(node) {
                flow.merge(node, APART);
            }
        }
        flow
    }

    pub fn node_of(slot: Slot) -> Node {
        slot.0 + 1
    }

    pub fn root(&self, node: Node) -> Node {
        self.merged.find(node)
    }

    /// The root of a node's items, if it holds lists.
    pub fn items_of(&self, node: Node) -> Option<Node> {
        self.items[self.root(node)].map(|items| self.root(items))
    }

    fn holds_lists(&self, node: Node) -> bool {
        self.items_of(node).is_some()
    }

    fn new_node(&mut self, items: Option<Node>) -> Node {
        self.items.push(items);
        self.merged.new_set()
    }

    /// The node of the items of what must be a list.
    fn items(&mut self, list: Node) -> Node {
        self.items_of(list).unwrap_or_else(|| {
            let (root, items) = (self.root(list), self.new_node(None));
            self.items[root] = Some(items);
            items
        })
    }

    fn merge(&mut self, one: Node, other: Node) -> Node {
        let mut pending = Some((one, other));
        while let Some((one, other)) = pending.take() {
            let (ours, theirs) = (self.items_of(one), self.items_of(other));
            if self.merged.union(one, other) {
                let root = self.root(one);
                self.items[root] = ours.or(theirs);
                pending = ours.zip(theirs);
            }
        }
        one
    }

    fn follow_block(&mut self, block: &'a [Statement]) {
        for (place, Statement { action, .. }) in block.iter().enumerate() {
            // To remove the first item compares none.
            if place > 0 && dealing(&block[place - 1..=place]).is_some() {
                continue;
            }
            self.follow(action);
            action.blocks().into_iter().for_each(|inner| self.follow_block(inner));
        }
    }

    fn follow(&mut self, action: &'a Action) {
        let (slot, node) = match action {
            Action::Assign(slot, expr) => (slot, self.node(expr)),
            Action::Throw(slot, chance) => (slot, self.thrown(chance)),
            _ => {
                action.exprs().into_iter().for_each(|expr| self.read(expr));
                let Action::Choose { slot, .. } = action else { return };
                (slot, APART)
            }
        };
        self.merge(Self::node_of(*slot), node);
    }

    fn thrown(&mut self, chance: &'a Chance) -> Node {
        match chance {
            Chance::Either(chance, sides) => {
                self.read(chance);
                if chance.as_constant() == Some(&fraction(1, 2).into()) {
                    let list = self.constant_list(sides.iter().cloned().collect());
                    return self.items(list);
                }
                let [one, other] =
                    sides.each_ref().map(|side| self.settle(Operand::Constant(side)));
                self.merge(one, other)
            }
            Chance::Pick(list) => {
                let list = self.node(list);
                self.items(list)
            }
            Chance::Roll { count, faces } => {
                self.read(count);
                let faces = self.node(faces);
                self.sorted(faces)
            }
            Chance::Total { count, faces, .. } => {
                self.read(count);
                let faces = self.node(faces);
                self.read_items(faces)
            }
            Chance::Draw { urn, count } => {
                let urn = Self::node_of(*urn);
                self.list_uses.push((urn, ListUse::DrawnFrom));
                let Some(count) = count else { return self.items(urn) };
                self.read(count);
                self.sorted(urn)
            }
        }
    }

    /// Notes that all of a value matters.
    fn read(&mut self, expr: &'a Expr) {
        let node = self.node(expr);
        self.merge(node, APART);
    }

    /// Notes that all of a list but its order matters.
    fn read_items(&mut self, list: Node) -> Node {
        let items = self.items(list);
        self.merge(APART, items)
    }

    /// Notes that the order of a list matters, and gives its items.
    fn read_order(&mut self, list: Node) -> Node {
        self.orders.push((APART, list));
        self.items(list)
    }

    /// A sorted list of some of the items of another.
    fn sorted(&mut self, list: Node) -> Node {
        let items = self.items(list);
        let sorted = self.new_node(Some(items));
        self.list_uses.push((sorted, ListUse::Sorted));
        sorted
    }

    fn constant_list(&mut self, list: List) -> Node {
        let node = self.new_node(None);
        self.items(node);
        self.list_uses.push((node, ListUse::Constant(list)));
        node
    }

    fn note(&mut self, node: Node, usage: Use<'a>) -> Node {
        self.uses.push((node, usage));
        node
    }

    fn node(&mut self, expr: &'a Expr) -> Node {
        let operand = self.operand(expr);
        self.settle(operand)
    }

    /// The node of an operand that is no part of a larger trait.
    fn settle(&mut self, operand: Operand<'a>) -> Node {
        match operand {
            Operand::Flowing(node, _) => node,
            Operand::Constant(Datum::List(list)) => self.constant_list(list.clone()),
            Operand::Constant(value) => {
                let node = self.new_node(None);
                self.note(node, Use::Constant(value))
            }
            Operand::Trait { node, subject, whole } => {
                let result = self.new_node(None);
                self.note(node, Use::Trait { subject, whole, result });
                self.note(result, Use::Derived)
            }
        }
    }

    fn operand(&mut self, expr: &'a Expr) -> Operand<'a> {
        let node = match &expr.form {
            Form::Constant(datum) => return Operand::Constant(datum),
            Form::Load(slot) => Self::node_of(*slot),
            Form::Each(slot, parts) => self.comprehension(*slot, parts),
            Form::If(parts) => {
                let operands = parts.each_ref().map(|part| self.operand(part));
                let passes_on =
                    operands[1..].iter().any(|case| matches!(case, Operand::Flowing(..)));
                if !passes_on && let Some(found) = self.as_trait(expr, &operands) {
                    return found;
                }
                let [condition, then, otherwise] = operands.map(|operand| self.settle(operand));
                self.merge(condition, APART);
                self.merge(then, otherwise)
            }
            Form::Apply(function, arguments) => {
                let operands: Vec<_> = arguments.iter().map(|part| self.operand(part)).collect();
                if let Some(list) = self.built(function, &operands) {
                    list
                } else if let Some(found) = self.as_trait(expr, &operands) {
                    return found;
                } else {
                    self.applied(function, &operands)
                }
            }
        };
        Operand::Flowing(node, expr)
    }

    fn comprehension(&mut self, slot: Slot, [source, filter, result]: &'a [Expr; 3]) -> Node {
        let source = self.node(source);
        let items = self.items(source);
        self.merge(Self::node_of(slot), items);
        self.read(filter);
        let results = self.node(result);
        let list = self.new_node(Some(results));
        self.orders.push((list, source));
        list
    }

    /// The expression as a trait, if its operands depend on one single value and nothing else.
    fn as_trait(&mut self, whole: &'a Expr, operands: &[Operand<'a>]) -> Option<Operand<'a>> {
        let subjects = operands.iter().filter_map(|operand| match *operand {
            Operand::Constant(_) => None,
            Operand::Flowing(node, subject) | Operand::Trait { node, subject, .. } => {
                Some((node, subject))
            }
        });
        let (node, subject) = subjects.clone().next()?;
        if self.holds_lists(node) || subjects.clone().skip(1).any(|(_, other)| other != subject) {
            return None;
        }
        subjects.for_each(|(other, _)| _ = self.merge(node, other));
        Some(Operand::Trait { node, subject, whole })
    }

    fn is_list(&self, operand: Operand) -> bool {
        match operand {
            Operand::Constant(datum) => datum.as_list().is_some(),
            Operand::Flowing(node, _) => self.holds_lists(node),
            Operand::Trait { .. } => false,
        }
    }

    /// The list that a function makes of its operands, if it is one that does.
    fn built(&mut self, function: &Function, operands: &[Operand<'a>]) -> Option<Node> {
        Some(match (function, operands) {
            (Function::ListOf, items) => {
                let list = self.new_node(None);
                self.items(list);
                items.iter().fold(list, |list, &item| self.put(list, item))
            }
            (Function::Copies, &[count, item]) if !self.is_list(item) => {
                self.told_apart(&[count]);
                let list = self.new_node(None);
                self.put(list, item)
            }
            (Function::Append, &[list, item]) => {
                let list = self.settle(list);
                self.put(list, item)
            }
            (Function::Replace, &[list, place, item]) => {
                let list = self.settle(list);
                self.read_order(list);
                self.told_apart(&[place]);
                self.put(list, item)
            }
            (Function::Remove, &[list, item]) => {
                let list = self.settle(list);
                self.search(list, Relation::Equal, item);
                list
            }
            (
                Function::Arithmetic(operator @ (Operator::Add | Operator::Subtract)),
                &[left, right],
            ) if self.is_list(left) || self.is_list(right) => {
                let list = self.joined(left, right);
                if *operator == Operator::Subtract {
                    let items = self.items(list);
                    self.note(items, Use::Equated);
                }
                list
            }
            _ => return None,
        })
    }

    /// What any other function gives. One that is not named here tells all that it reads apart.
    fn applied(&mut self, function: &Function, operands: &[Operand<'a>]) -> Node {
        match (function, operands) {
            (Function::Compare(relation), &[left, right]) if !relation.orders() => {
                let both = self.joined(left, right);
                self.note(both, Use::Equated);
                APART
            }
            (Function::Arithmetic(Operator::Max | Operator::Min), &[left, right]) => {
                let both = self.joined(left, right);
                self.note(both, Use::Ranked)
            }
            (Function::In, &[item, list]) => {
                self.applied(&Function::Count(Relation::Equal), &[list, item])
            }
            (_, [list, rest @ ..]) => {
                let list = self.settle(*list);
                self.measured(function, list, rest).unwrap_or_else(|| {
                    self.merge(list, APART);
                    self.told_apart(rest)
                })
            }
            (_, []) => APART,
        }
    }

    /// What a function of a list gives, if it is one that need not tell all its items apart.
    fn measured(&mut self, function: &Function, list: Node, rest: &[Operand<'a>]) -> Option<Node> {
        match (function, rest) {
            (Function::Sort, []) => return Some(self.sorted(list)),
            (Function::Capped, most) => {
                self.told_apart(most);
                let items = self.items(list);
                self.note(items, Use::Equated);
                return Some(self.sorted(list));
            }
            (Function::First | Function::Last | Function::Index, place) => {
                self.told_apart(place);
                return Some(self.read_order(list));
            }
            (Function::Max | Function::Min, []) => {
                let items = self.items(list);
                return Some(self.note(items, Use::Ranked));
            }
            (Function::Highest | Function::Lowest, count) => {
                self.told_apart(count);
                let items = self.items(list);
                self.note(items, Use::Ranked);
                return Some(self.new_node(Some(items)));
            }
            (Function::Size, []) => _ = self.items(list),
            (Function::Sum | Function::Product, []) => _ = self.read_items(list),
            (Function::Different | Function::Most, []) => {
                let items = self.items(list);
                self.note(items, Use::Equated);
            }
            (Function::Longest, []) => {
                let items = self.read_order(list);
                self.note(items, Use::Equated);
            }
            (Function::Longest, &[item]) => {
                self.read_order(list);
                self.search(list, Relation::Equal, item);
            }
            (&Function::Count(relation), &[item]) => self.search(list, relation, item),
            (Function::EndsWith | Function::Has, [Operand::Constant(pattern)]) => {
                let items = self.read_order(list);
                for wanted in template(pattern).ok()?.into_iter().flatten() {
                    self.note(items, Use::Compared(Relation::Equal, wanted));
                }
            }
            _ => return None,
        }
        Some(APART)
    }

    fn told_apart(&mut self, operands: &[Operand<'a>]) -> Node {
        for &operand in operands {
            let node = self.settle(operand);
            self.merge(node, APART);
        }
        APART
    }

    fn joined(&mut self, left: Operand<'a>, right: Operand<'a>) -> Node {
        let (left, right) = (self.settle(left), self.settle(right));
        self.merge(left, right)
    }

    /// Makes an operand one of the items of a list, and gives the list.
    fn put(&mut self, list: Node, item: Operand<'a>) -> Node {
        let (items, item) = (self.items(list), self.settle(item));
        self.merge(items, item);
        list
    }

    /// Notes that each item of a list is compared with one operand.
    fn search(&mut self, list: Node, relation: Relation, wanted: Operand<'a>) {
        let items = self.items(list);
        if let Operand::Constant(wanted) = wanted {
            self.note(items, Use::Compared(relation, wanted.clone()));
            return;
        }
        self.put(list, wanted);
        if relation.orders() {
            self.read_items(list);
        } else {
            self.note(items, Use::Equated);
        }
    }
}

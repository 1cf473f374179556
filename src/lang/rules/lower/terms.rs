//! Terms to pure expressions. Their chance is emitted first, as statements, in the order of the text.

use rustc_hash::FxHashSet;

use super::{Lowering, compare};
use crate::lang::amount::Relation;
use crate::lang::datum::{Datum, List};
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::rules::syntax::{Comprehension, Shape, Term, Variable};
use crate::lang::script::{Action, Expr, Form, Slot, Statement, statements_in};

/// The statements that a term needs, and its value after them.
type Lowered = (Vec<Statement>, Expr);

impl Lowering<'_> {
    pub(super) fn term(&mut self, term: &Term) -> Expr {
        self.term_into(term, None)
    }

    /// If the result needs a slot, it may use `target`, which the term must not read.
    pub(super) fn term_into(&mut self, term: &Term, target: Option<Slot>) -> Expr {
        let span = term.span;
        let truth = |truth: bool| (Vec::new(), Expr::constant(truth, span));
        match &term.shape {
            Shape::Constant(datum) => Expr::constant(datum.clone(), span),
            Shape::Variable(variable) => self.variable(*variable, span),
            Shape::Apply(function, arguments) => {
                Expr::apply(function.clone(), self.operands(arguments), span)
            }
            Shape::Chain(first, links) => {
                let first = self.term(first);
                self.chain(first, links, span)
            }
            Shape::And(parts) => {
                let left = self.term(&parts[0]);
                let right = self.apart(|this| this.condition(&parts[1]));
                self.branch(left, [right, truth(false)], span, target)
            }
            Shape::Or(parts) => {
                let left = self.term(&parts[0]);
                let right = self.apart(|this| this.condition(&parts[1]));
                self.branch(left, [truth(true), right], span, target)
            }
            Shape::If(parts) => {
                let condition = self.term(&parts[0]);
                let cases = [&parts[1], &parts[2]]
                    .map(|case| self.apart(|this| this.term_into(case, target)));
                self.branch(condition, cases, span, target)
            }
            Shape::Comprehension(each) => {
                let Comprehension { name, list, filter, item } = &**each;
                self.comprehension((*name).into(), list, filter.as_ref(), item, span, target)
            }
            Shape::Dice(handful) => self.dice(handful, span, target),
            Shape::Group(dice) => self.total(dice, span),
            Shape::Coins { count, bias } => {
                self.coins(count.as_deref(), bias.as_deref(), span, target)
            }
            Shape::Chance(chance) => self.chance(chance, span, target),
            Shape::Pick(list) => self.pick(list, span, target),
            Shape::Shuffle(list) => self.shuffle(list, span, target),
            Shape::Draw { count, urn } => self.draw(count.as_deref(), urn, span, target),
        }
    }

    /// The last part of `and` or `or`, which nothing else would find to be no condition.
    fn condition(&mut self, term: &Term) -> Expr {
        let value = self.term(term);
        if term.shape.is_condition() {
            return value;
        }
        let [yes, no] = [true, false].map(|truth| Expr::constant(truth, term.span));
        Expr::if_else(value, yes, no, term.span)
    }

    fn variable(&mut self, variable: Variable, span: Span) -> Expr {
        let is_local = self.locals.iter().any(|(local, _)| *local == variable);
        match self.rules.names[variable.name.0].built_in() {
            Some(side @ Datum::Text(_)) if !is_local && variable.owner.is_none() => {
                Expr::constant(side, span)
            }
            _ => Expr::load(self.slot(variable), span),
        }
    }

    /// Terms that are worked out from left to right, and whose values are all used afterwards.
    pub(super) fn operands<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) -> Vec<Expr> {
        let mut lowered: Vec<Lowered> =
            terms.into_iter().map(|term| self.apart(|this| this.term(term))).collect();
        let mut written_later = FxHashSet::default();
        for (throws, value) in lowered.iter_mut().rev() {
            // To work out a value early lets the throws that it is made of be forgotten.
            let merges =
                !throws.is_empty() && !value.parts().is_empty() && !written_later.is_empty();
            let is_disturbed = value.reads().iter().any(|slot| written_later.contains(slot));
            written_later.extend(writes(throws));
            if merges || is_disturbed {
                let (saving, saved) = self.apart(|this| this.save(value.clone()));
                throws.extend(saving);
                *value = saved;
            }
        }
        let emit = |(throws, value)| {
            self.block.extend::<Vec<_>>(throws);
            value
        };
        lowered.into_iter().map(emit).collect()
    }

    /// A value as it is now, whatever a `draw` among some later statements takes.
    pub(super) fn guard(&mut self, value: Expr, later: &[Statement]) -> Expr {
        let reads = value.reads();
        if writes(later).any(|slot| reads.contains(&slot)) { self.save(value) } else { value }
    }

    pub(super) fn save(&mut self, value: Expr) -> Expr {
        let span = value.span;
        let slot = self.temporary(span, "");
        self.assign(slot, value);
        Expr::load(slot, span)
    }

    /// The slot for the result of the term at a span.
    pub(super) fn result(&mut self, span: Span, target: Option<Slot>) -> Slot {
        target.unwrap_or_else(|| self.temporary(span, ""))
    }

    /// Puts a result in a slot, unless it is there already.
    pub(super) fn settle(&mut self, slot: Slot, value: Expr) {
        if value.form != Form::Load(slot) {
            self.assign(slot, value);
        }
    }

    /// One of two cases. Chance in either makes it a statement.
    fn branch(
        &mut self,
        test: Expr,
        cases: [Lowered; 2],
        span: Span,
        target: Option<Slot>,
    ) -> Expr {
        if cases.iter().all(|(throws, _)| throws.is_empty()) {
            let [then, otherwise] = cases.map(|(_, value)| value);
            return Expr::if_else(test, then, otherwise, span);
        }
        let result = self.result(span, target);
        let [then, otherwise] = cases.map(|(mut throws, value)| {
            throws.extend(self.apart(|this| this.settle(result, value)).0);
            throws
        });
        self.emit(Action::If(test, then, otherwise), span);
        Expr::load(result, span)
    }

    /// The rest of `a < b < c`.
    fn chain(&mut self, left: Expr, links: &[(Relation, Term)], span: Span) -> Expr {
        /// A middle term with more parts is not written twice, lest nested chains double each time.
        const SMALL: usize = 16;
        let [(relation, term), rest @ ..] = links else { return Expr::constant(true, span) };
        let (throws, right) = self.apart(|this| this.term(term));
        let left = self.guard(left, &throws);
        self.block.extend(throws);
        if rest.is_empty() {
            return compare(left, *relation, right);
        }
        let shared = right.walk().nth(SMALL).map(|_| self.temporary(term.span, ""));
        let middle = shared.map_or_else(|| right.clone(), |slot| Expr::load(slot, term.span));
        let test = compare(left, *relation, middle.clone());
        let (throws, both) = self.apart(|this| {
            let then = this.apart(|this| this.chain(middle, rest, span));
            this.branch(test, [then, (Vec::new(), Expr::constant(false, span))], span, None)
        });
        match shared {
            Some(slot) if throws.is_empty() => {
                let only = Expr::apply(Function::ListOf, [right], span);
                let each = Form::Each(slot, Box::new([only, Expr::constant(true, span), both]));
                return Expr::apply(Function::First, [each.at(span)], span);
            }
            Some(slot) => self.assign(slot, right),
            None => {}
        }
        self.block.extend(throws);
        both
    }

    /// Chance in the filter or the item makes it a loop.
    pub(super) fn comprehension(
        &mut self,
        variable: Variable,
        list: &Term,
        filter: Option<&Term>,
        item: &Term,
        span: Span,
        target: Option<Slot>,
    ) -> Expr {
        let list = self.term(list);
        let local = self.script.add_slot(&self.rules.names[variable.name.0].spelling);
        self.locals.push((variable, local));
        let (tests, filter) = self
            .apart(|this| filter.map_or(Expr::constant(true, span), |filter| this.term(filter)));
        let (throws, item) = self.apart(|this| this.term(item));
        self.locals.pop();
        if tests.is_empty() && throws.is_empty() {
            return Form::Each(local, Box::new([list, filter, item])).at(span);
        }
        let result = self.empty_list(span, target);
        let (kept, ()) = self.apart(|this| {
            this.block.extend(throws);
            this.append(result, item);
        });
        self.for_each(local, list, span, |this, _| {
            this.block.extend(tests);
            match filter.as_constant() {
                Some(Datum::Truth(true)) => this.block.extend(kept),
                _ => this.emit(Action::If(filter, kept, Vec::new()), span),
            }
        });
        Expr::load(result, span)
    }

    /// The slot for a result that is made one item at a time.
    pub(super) fn empty_list(&mut self, span: Span, target: Option<Slot>) -> Slot {
        let slot = self.result(span, target);
        self.assign(slot, Expr::constant(List::default(), span));
        slot
    }

    pub(super) fn append(&mut self, list: Slot, item: Expr) {
        let span = item.span;
        self.assign(list, Expr::apply(Function::Append, [Expr::load(list, span), item], span));
    }
}

fn writes(block: &[Statement]) -> impl Iterator<Item = Slot> {
    statements_in(block).flat_map(|statement| statement.action.writes())
}

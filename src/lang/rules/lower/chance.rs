//! Each kind of chance but dice, as a throw or as a loop of them.

use super::{Lowering, is_empty};
use crate::exact::fraction;
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::rules::syntax::{HEADS, Place, TAILS, Term};
use crate::lang::script::{Action, Chance, Expr, Slot};

impl Lowering<'_> {
    pub(super) fn throw(&mut self, chance: Chance, span: Span, target: Option<Slot>) -> Expr {
        let slot = self.result(span, target);
        self.emit(Action::Throw(slot, chance), span);
        Expr::load(slot, span)
    }

    /// One of the throws of the term at a span.
    pub(super) fn throw_one(&mut self, chance: Chance, span: Span) -> Expr {
        let slot = self.temporary(span, " (one)");
        self.throw(chance, span, Some(slot))
    }

    pub(super) fn chance(&mut self, chance: &Term, span: Span, target: Option<Slot>) -> Expr {
        let chance = self.term(chance);
        self.throw(Chance::Either(chance, [true.into(), false.into()]), span, target)
    }

    pub(super) fn pick(&mut self, list: &Term, span: Span, target: Option<Slot>) -> Expr {
        let list = self.term(list);
        self.throw(Chance::Pick(list), span, target)
    }

    pub(super) fn coins(
        &mut self,
        count: Option<&Term>,
        bias: Option<&Term>,
        span: Span,
        target: Option<Slot>,
    ) -> Expr {
        let mut operands = self.operands(count.into_iter().chain(bias));
        let bias = operands.pop_if(|_| bias.is_some());
        let bias = bias.unwrap_or_else(|| Expr::constant(fraction(1, 2), span));
        let coin = Chance::Either(bias, [HEADS, TAILS].map(Datum::text));
        let Some(count) = operands.pop() else { return self.throw(coin, span, target) };
        let flips = self.empty_list(span, target);
        self.repeat_times(count, span, |this, _| {
            let side = this.throw_one(coin, span);
            this.append(flips, side);
        });
        Expr::load(flips, span)
    }

    pub(super) fn shuffle(&mut self, list: &Term, span: Span, target: Option<Slot>) -> Expr {
        let (list, urn) = (self.term(list), self.temporary(span, " (to go)"));
        let is_done = is_empty(urn, list.span);
        self.assign(urn, list);
        let shuffled = self.empty_list(span, target);
        self.repeat(span, |this, label| {
            this.leave_if(is_done, label);
            let item = this.throw_one(Chance::Draw { urn, count: None }, span);
            this.append(shuffled, item);
        });
        Expr::load(shuffled, span)
    }

    pub(super) fn draw(
        &mut self,
        count: Option<&Term>,
        place: &Place,
        span: Span,
        target: Option<Slot>,
    ) -> Expr {
        let mut indices = self.operands(count.into_iter().chain(&place.indices));
        let count = count.map(|_| indices.remove(0));
        if indices.is_empty() {
            let urn = self.slot(place.variable);
            return self.throw(Chance::Draw { urn, count }, span, target);
        }
        let (urn, list) = (self.temporary(place.span, ""), self.fetch(place, &indices));
        self.assign(urn, list);
        let drawn = self.throw(Chance::Draw { urn, count }, span, target);
        self.store(place, &indices, Expr::load(urn, place.span));
        drawn
    }
}

//! Each kind of chance as a throw, or as a loop of them.

use super::{Lowering, arithmetic, checked_count, compare, is_empty, whole};
use crate::chance::{End, Keep};
use crate::exact::fraction;
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::rules::syntax::{Faces, HEADS, Handful, Place, TAILS, Term};
use crate::lang::script::{Action, Chance, Expr, Slot};

impl Lowering<'_> {
    fn throw(&mut self, chance: Chance, span: Span, target: Option<Slot>) -> Expr {
        let slot = self.result(span, target);
        self.emit(Action::Throw(slot, chance), span);
        Expr::load(slot, span)
    }

    /// One of the throws of the term at a span.
    fn throw_one(&mut self, chance: Chance, span: Span) -> Expr {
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

    pub(super) fn dice(&mut self, handful: &Handful, span: Span, target: Option<Slot>) -> Expr {
        let (count, faces) = self.count_and_faces(handful, span);
        let Handful { keep, explodes, is_listed, .. } = *handful;
        let apply = |function, only| Expr::apply(function, [only], span);
        let dice = match (explodes, is_listed) {
            (false, false) if count == whole(1, span) => {
                return self.throw(Chance::Pick(faces), span, target);
            }
            (false, false) => {
                return self.throw(Chance::Total { count, faces, keep }, span, target);
            }
            (false, true) if keep.is_none() => {
                return self.throw(Chance::Roll { count, faces }, span, target);
            }
            (false, true) => self.throw(Chance::Roll { count, faces }, span, None),
            (true, false) if keep.is_none() => {
                let total = self.result(span, target);
                self.assign(total, whole(0, span));
                self.explode(count, &faces, span, |this, die| {
                    this.assign(total, arithmetic(Expr::load(total, span), Operator::Add, die));
                });
                return Expr::load(total, span);
            }
            (true, _) => {
                let dice = self.empty_list(span, None);
                self.explode(count, &faces, span, |this, die| this.append(dice, die));
                Expr::load(dice, span)
            }
        };
        apply(if is_listed { Function::Sort } else { Function::Sum }, kept(dice, keep))
    }

    fn count_and_faces(&mut self, handful: &Handful, span: Span) -> (Expr, Expr) {
        let (mut operands, faces) = match &handful.faces {
            Faces::Numbered(sides) => {
                let mut operands = self.operands(handful.count.iter().chain([sides]));
                let sides = checked_count(operands.remove(operands.len() - 1));
                (operands, Expr::apply(Function::Range, [whole(1, span), sides], span))
            }
            Faces::Custom(faces) => {
                (self.operands(&handful.count), Expr::constant(faces.clone(), span))
            }
        };
        (operands.pop().unwrap_or_else(|| whole(1, span)), faces)
    }

    /// Throws so many dice, and another for each that shows its highest face.
    fn explode(
        &mut self,
        count: Expr,
        faces: &Expr,
        span: Span,
        take: impl FnOnce(&mut Self, Expr),
    ) {
        let highest = Expr::apply(Function::Max, [faces.clone()], span);
        self.repeat_times(count, span, |this, _| {
            this.repeat(span, |this, label| {
                let die = this.throw_one(Chance::Pick(faces.clone()), span);
                take(this, die.clone());
                this.leave_if(compare(die, Relation::Unequal, highest), label);
            });
        });
    }
}

fn kept(dice: Expr, keep: Option<Keep>) -> Expr {
    let Some(Keep { end, count }) = keep else { return dice };
    let span = dice.span;
    let function = if end == End::Highest { Function::Highest } else { Function::Lowest };
    Expr::apply(function, [dice, whole(count.into(), span)], span)
}

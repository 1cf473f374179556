//! Dice as one throw where that will do, and otherwise as the loops that a player would go through.

use super::{Lowering, arithmetic, checked_count, compare, whole};
use crate::chance::{
    Dice, End, Explosion, Keep, Modifier, Part, Pool, Repeat, Rounding, Sign, Test,
};
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::{Datum, List};
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::rules::syntax::{Faces, Handful};
use crate::lang::script::{Action, Chance, Expr, Form, Slot};

/// A [`Handful`] whose terms have been lowered.
struct Cup<'a> {
    count: Expr,
    faces: Expr,
    explodes: bool,
    modifiers: &'a [Modifier],
    is_listed: bool,
}

/// Writes what becomes of a die that is finished with.
type Take<'t, 'a> = &'t dyn Fn(&mut Lowering<'a>, Expr);

impl<'a> Lowering<'a> {
    pub(super) fn dice(&mut self, handful: &Handful, span: Span, target: Option<Slot>) -> Expr {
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
        let count = operands.pop().unwrap_or_else(|| whole(1, span));
        let Handful { explodes, ref modifiers, is_listed, .. } = *handful;
        self.cast(Cup { count, faces, explodes, modifiers, is_listed }, span, target)
    }

    /// What any roll comes to.
    pub(super) fn total(&mut self, dice: &Dice, span: Span) -> Expr {
        dice.terms.iter().fold(whole(dice.constant, span), |sum, term| {
            let operator = if term.sign == Sign::Plus { Operator::Add } else { Operator::Subtract };
            let part = self.part(&term.part, span);
            self.save(arithmetic(sum, operator, part))
        })
    }

    fn part(&mut self, part: &Part, span: Span) -> Expr {
        let totals = |this: &mut Self, rolls: &[Dice]| {
            let totals = rolls.iter().map(|roll| this.total(roll, span)).collect();
            Form::Apply(Function::ListOf, totals).at(span)
        };
        let count = |pool: &Pool| whole(pool.count.into(), span);
        match part {
            Part::Pool(pool) => self.cast(Cup::of(pool, count(pool)), span, None),
            Part::Rolled(count, pool) => {
                let count = self.total(count, span);
                self.cast(Cup::of(pool, count), span, None)
            }
            Part::Extreme(End::Highest, rolls) => apply(Function::Max, totals(self, rolls)),
            Part::Extreme(End::Lowest, rolls) => apply(Function::Min, totals(self, rolls)),
            Part::Product(rolls) => apply(Function::Product, totals(self, rolls)),
            Part::Quotient(roll, divisor, rounding) => {
                let round =
                    if *rounding == Rounding::Up { Function::Ceil } else { Function::Floor };
                let divisor = whole((*divisor).into(), span);
                apply(round, arithmetic(self.total(roll, span), Operator::Divide, divisor))
            }
            Part::Group(group) => {
                let members = if let [only] = &group.rolls[..] {
                    let all = self.empty_list(span, None);
                    for pool in only.pools() {
                        let cup = Cup { is_listed: true, ..Cup::of(pool, count(pool)) };
                        let dice = self.cast(cup, span, None);
                        self.assign(all, arithmetic(Expr::load(all, span), Operator::Add, dice));
                    }
                    Expr::load(all, span)
                } else {
                    totals(self, &group.rolls)
                };
                apply(Function::Sum, self.select(members, &group.modifiers, group.size().into()))
            }
        }
    }

    fn cast(&mut self, cup: Cup, span: Span, target: Option<Slot>) -> Expr {
        let Cup { count, faces, explodes, modifiers, is_listed } = cup;
        if let ([] | [Modifier::Keep(_)], false, false) = (modifiers, explodes, is_listed) {
            let keep = if let [Modifier::Keep(keep)] = *modifiers { Some(keep) } else { None };
            let chance = if count == whole(1, span) {
                Chance::Pick(faces)
            } else if keep.is_none() || count.as_constant().is_some() {
                Chance::Total { count, faces, keep }
            } else {
                let dice = self.throw(Chance::Roll { count, faces }, span, None);
                return apply(Function::Sum, self.select(dice, modifiers, 0));
            };
            return self.throw(chance, span, target);
        }
        if modifiers.is_empty() && !explodes {
            return self.throw(Chance::Roll { count, faces }, span, target);
        }
        let (before, rest) =
            modifiers.split_at(modifiers.iter().take_while(|it| !it.selects()).count());
        let (selection, after) = rest.split_at(rest.iter().take_while(|it| it.selects()).count());
        let fewest = count.as_constant().and_then(Datum::as_whole).unwrap_or(0);
        let throw_each = |this: &mut Self, take: Take<'_, 'a>| {
            this.repeat_times(count.clone(), span, |this, _| {
                this.new_die(&faces, explodes, before, take);
            });
        };
        let dice = if !explodes && !before.iter().any(throws_again) {
            let roll = Chance::Roll { count: count.clone(), faces: faces.clone() };
            let dice = self.throw(roll, span, None);
            self.modify_each(dice, &faces, before)
        } else if is_listed || !selection.is_empty() {
            let dice = self.empty_list(span, None);
            throw_each(self, &|this, die| this.append(dice, die));
            Expr::load(dice, span)
        } else {
            let total = self.result(span, target);
            self.assign(total, whole(0, span));
            throw_each(self, &|this, die| this.add(total, die));
            return Expr::load(total, span);
        };
        // In this form only the sum and the dropped dice are remembered, however many dice there are.
        if let (&[Modifier::Drop(end, count)], [], false) = (selection, after, is_listed) {
            let dropped = extremes(dice.clone(), Keep { end, count }, fewest);
            let [all, dropped] = [dice, dropped].map(|list| apply(Function::Sum, list));
            return arithmetic(all, Operator::Subtract, dropped);
        }
        let kept = self.select(dice, selection, fewest);
        let kept = self.modify_each(kept, &faces, after);
        apply(if is_listed { Function::Sort } else { Function::Sum }, kept)
    }

    /// Those that count, of a list of at least the `fewest` dice.
    fn select(&mut self, mut dice: Expr, selection: &[Modifier], mut fewest: i64) -> Expr {
        for modifier in selection {
            if let Modifier::Keep(keep) = *modifier {
                dice = extremes(dice, keep, fewest);
                fewest = fewest.min(keep.count.into());
            } else if let Modifier::Drop(end, count) = *modifier {
                let all = self.save(dice);
                let dropped = extremes(all.clone(), Keep { end, count }, fewest);
                dice = arithmetic(all, Operator::Subtract, dropped);
                fewest -= i64::from(count);
            }
        }
        dice
    }

    fn modify_each(&mut self, dice: Expr, faces: &Expr, modifiers: &[Modifier]) -> Expr {
        if modifiers.is_empty() {
            return dice;
        }
        let (span, slot) = (dice.span, self.temporary(dice.span, " (each)"));
        let each_one = Expr::load(slot, span);
        if !modifiers.iter().any(throws_again) {
            let each = [dice, Expr::constant(true, span), modifiers.iter().fold(each_one, worth)];
            return Form::Each(slot, Box::new(each)).at(span);
        }
        let modified = self.empty_list(span, None);
        self.for_each(slot, dice, span, |this, _| {
            this.modify(each_one, faces, modifiers, &|this, die| this.append(modified, die));
        });
        Expr::load(modified, span)
    }

    fn new_die(
        &mut self,
        faces: &Expr,
        explodes: bool,
        modifiers: &[Modifier],
        take: Take<'_, 'a>,
    ) {
        match *modifiers {
            _ if explodes => {
                let top = apply(Function::Max, faces.clone());
                self.throw_until(faces, |die| compare(die, Relation::Unequal, top), take);
            }
            // The first die is like the extra ones, so one loop throws them all.
            [Modifier::Explode(Explosion::Adding, Repeat::Always, test), ref later @ ..] => {
                let take: Take = &|this, die| this.modify(die, faces, later, take);
                self.throw_until(faces, |die| fails(test, die), take);
            }
            _ => {
                let die = self.throw_one(Chance::Pick(faces.clone()), faces.span);
                self.modify(die, faces, modifiers, take);
            }
        }
    }

    /// Puts one die through some modifiers, and takes it with any that it leads to.
    fn modify(&mut self, die: Expr, faces: &Expr, modifiers: &[Modifier], take: Take<'_, 'a>) {
        let Some((first, later)) = modifiers.split_first() else { return take(self, die) };
        let go_on = |this: &mut Self, die| this.modify(die, faces, later, take);
        let (Modifier::Reroll(repeat, test) | Modifier::Explode(_, repeat, test)) = *first else {
            return go_on(self, worth(die, first));
        };
        let span = die.span;
        let throw_more = |this: &mut Self, take: Take<'_, 'a>| {
            let is_last = |face| match repeat {
                Repeat::Once => Expr::constant(true, span),
                Repeat::Always => fails(test, face),
            };
            let (throws, ()) = this.apart(|this| this.throw_until(faces, is_last, take));
            this.emit(Action::If(fails(test, die.clone()), Vec::new(), throws), span);
        };
        if let Modifier::Explode(explosion @ (Explosion::Adding | Explosion::Penetrating), ..) =
            *first
        {
            let loss = whole((explosion == Explosion::Penetrating).into(), span);
            go_on(self, die.clone());
            return throw_more(self, &|this, extra| {
                go_on(this, arithmetic(extra, Operator::Subtract, loss.clone()));
            });
        }
        let held = self.temporary(span, " (held)");
        self.assign(held, die.clone());
        throw_more(self, &|this, face| match first {
            Modifier::Reroll(..) => this.assign(held, face),
            _ => this.add(held, face),
        });
        go_on(self, Expr::load(held, span));
    }

    fn throw_until(
        &mut self,
        faces: &Expr,
        is_last: impl FnOnce(Expr) -> Expr,
        take: Take<'_, 'a>,
    ) {
        self.repeat(faces.span, |this, label| {
            let die = this.throw_one(Chance::Pick(faces.clone()), faces.span);
            take(this, die.clone());
            this.leave_if(is_last(die), label);
        });
    }

    fn add(&mut self, total: Slot, die: Expr) {
        self.assign(total, arithmetic(Expr::load(total, die.span), Operator::Add, die));
    }
}

impl<'a> Cup<'a> {
    fn of(pool: &'a Pool, count: Expr) -> Self {
        let faces: List = pool.die.faces().map(Datum::whole).collect();
        let faces = Expr::constant(faces, count.span);
        Self { count, faces, explodes: false, modifiers: &pool.modifiers, is_listed: false }
    }
}

fn apply(function: Function, only: Expr) -> Expr {
    let span = only.span;
    Expr::apply(function, [only], span)
}

fn throws_again(modifier: &Modifier) -> bool {
    matches!(modifier, Modifier::Reroll(..) | Modifier::Explode(..))
}

fn fails(test: Test, die: Expr) -> Expr {
    let (relation, number) = match test {
        Test::Is(face) => (Relation::Unequal, face),
        Test::AtLeast(least) => (Relation::Less, least),
        Test::AtMost(most) => (Relation::Greater, most),
    };
    let number = whole(number.into(), die.span);
    compare(die, relation, number)
}

/// What a modifier that throws nothing makes of a die.
fn worth(die: Expr, modifier: &Modifier) -> Expr {
    let span = die.span;
    let count =
        |test| Expr::if_else(fails(test, die.clone()), whole(0, span), whole(1, span), span);
    match *modifier {
        Modifier::AtLeast(least) => arithmetic(die, Operator::Max, whole(least.into(), span)),
        Modifier::AtMost(most) => arithmetic(die, Operator::Min, whole(most.into(), span)),
        Modifier::Count(success, None) => count(success),
        Modifier::Count(success, Some(failure)) => {
            arithmetic(count(success), Operator::Subtract, count(failure))
        }
        _ => die,
    }
}

/// So many from one end of a list of at least the `fewest` dice, or all of a shorter one.
fn extremes(dice: Expr, Keep { end, count }: Keep, fewest: i64) -> Expr {
    let span = dice.span;
    let mut wanted = whole(count.into(), span);
    if fewest < count.into() {
        wanted = arithmetic(apply(Function::Size, dice.clone()), Operator::Min, wanted);
    }
    let function = if end == End::Highest { Function::Highest } else { Function::Lowest };
    Expr::apply(function, [dice, wanted], span)
}

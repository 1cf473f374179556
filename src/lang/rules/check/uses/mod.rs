//! That each value can be of the kind that its use needs.

mod comparisons;

use num_traits::{One, Signed};

use super::inference::Inference;
use super::kinds::{Kinds, Order, Scalar};
use crate::exact::Fraction;
use crate::lang::amount::{Operator, Relation};
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::rules::check::ambiguity::is_bare_list;
use crate::lang::rules::syntax::{
    Command, Decision, Line, Place, Repetition, Shape, Term, lines_in,
};
use crate::link::{Diagnostic, Parsed, diagnose};

pub fn check(inference: &mut Inference) -> Parsed<()> {
    let rules = inference.rules;
    if !inference.is_settled() {
        return Ok(());
    }
    for line in lines_in(&rules.body) {
        for term in line.command.terms() {
            inference.visit(term, &mut Inference::check_term)?;
        }
        inference.check_line(line)?;
    }
    for question in &rules.questions {
        inference.visit(&question.term, &mut Inference::check_term)?;
        inference.check_question(&question.term)?;
    }
    Ok(())
}

/// Something that is tested or combined: a term, a place, or the items of a list.
struct Operand {
    kinds: Kinds,
    span: Span,
    /// What a message calls it.
    subject: String,
}

impl Inference<'_> {
    fn check_line(&mut self, &Line { ref command, span }: &Line) -> Parsed<()> {
        if let Some(place) = command.place() {
            self.check_place(place)?;
        }
        match command {
            Command::Update(place, operator, change) => {
                self.check_update(place, *operator, change, span)
            }
            Command::Add(item, list) => self.check_add(item, list, span),
            Command::Remove(item, list) => self.check_remove(item, list, span),
            Command::If(condition, ..)
            | Command::Given(condition)
            | Command::Repeat(Repetition::While(condition) | Repetition::Until(condition), _) => {
                self.need_condition(condition)
            }
            Command::Repeat(Repetition::Times(count), _) => self.need_number(count),
            Command::Repeat(Repetition::For(_, list), _) => self.need_options(list),
            Command::Choose(Decision { options, filter, .. }) => {
                self.need_options(options)?;
                filter.iter().try_for_each(|filter| self.need_condition(filter))
            }
            _ => Ok(()),
        }
    }

    fn check_question(&mut self, term: &Term) -> Parsed<()> {
        let asked = self.operand(term);
        let wanted = [Scalar::Condition, Scalar::Number].map(Kinds::from).into_iter().collect();
        if asked.kinds.is_like(&wanted) {
            return Ok(());
        }
        let Operand { subject, kinds, .. } = &asked;
        let unfit = diagnose!(
            "A question is a condition, for its chance, or a number, for its mean, and {subject} \
             is {kinds}."
        );
        Err(self.rules.mend(unfit, term.span, self.as_number(&asked).1))
    }

    fn check_update(
        &mut self,
        place: &Place,
        operator: Operator,
        change: &Term,
        span: Span,
    ) -> Parsed<()> {
        let old = Operand { kinds: self.held(place), ..self.named(place.span) };
        let (rules, kinds) = (self.rules, self.kinds(change));
        let (list, item) = (rules.source(place.span), rules.source(change.span));
        let (word, line) = match operator {
            Operator::Add => ("add", format!("add {item} to {list}")),
            Operator::Subtract => ("remove", format!("remove {item} from {list}")),
            _ => return self.check_arithmetic(&old, operator, change, span),
        };
        if old.kinds.is_surely_list() && !kinds.is_like(&old.kinds) {
            let single = diagnose!(
                "{} is a list, so this needs another list. For one item, write “{word}”.",
                old.subject
            );
            return Err(rules.mend(single, span, [line]));
        }
        self.check_arithmetic(&old, operator, change, span)
    }

    fn check_place(&mut self, place: &Place) -> Parsed<()> {
        for (depth, index) in place.indices.iter().enumerate() {
            let outer = Place { indices: place.indices[..depth].to_vec(), ..place.clone() };
            let kinds = self.held(&outer);
            if !kinds.could_be_list() {
                let flat = diagnose!("Only a list has places, and this is a place in {kinds}.");
                return Err(flat.at(place.span.range()));
            }
            self.check_index(index)?;
        }
        Ok(())
    }

    fn check_index(&mut self, index: &Term) -> Parsed<()> {
        if index.plain_number().is_some_and(|place| !place.is_positive()) {
            let early = diagnose!(
                "Places in a list are counted from 1: the first item is xs[1], and the last is \
                 last(xs)."
            );
            let first = Some("1".to_owned()).filter(|_| self.rules.source(index.span) == "0");
            return Err(self.rules.mend(early, index.span, first));
        }
        self.need_number(index)
    }

    /// Refuses a place that is no list, and offers `+=` or `-=` for a number.
    fn need_list_at(&self, list: &Place, span: Span, instead: String) -> Parsed<()> {
        let kinds = self.held(list);
        if kinds.could_be_list() {
            return Ok(());
        }
        let rules = self.rules;
        let flat = diagnose!("This needs a list, and {} is {kinds}.", rules.quote(list.span));
        Err(rules.mend(flat, span, [instead]))
    }

    fn check_add(&mut self, item: &Term, list: &Place, span: Span) -> Parsed<()> {
        let (added, target) = (self.rules.source(item.span), self.rules.source(list.span));
        self.need_list_at(list, span, format!("{target} += {added}"))?;
        if self.is_adding_copies(item, list) {
            Err(self.added_as_one(item, list, span))
        } else {
            Ok(())
        }
    }

    pub(super) fn added_as_one(&self, item: &Term, list: &Place, span: Span) -> Diagnostic {
        let rules = self.rules;
        let (added, target) = (rules.source(item.span), rules.source(list.span));
        let nested = diagnose!(
            "“add” puts in one item, so the whole list {} goes in as one. To put in each of its \
             items, use “+=”.",
            rules.quote(item.span)
        );
        let as_one = if is_bare_list(item) { format!("[({added})]") } else { format!("[{added}]") };
        rules.mend(nested, span, [format!("{target} += {added}"), format!("{target} += {as_one}")])
    }

    fn check_remove(&mut self, item: &Term, list: &Place, span: Span) -> Parsed<()> {
        let rules = self.rules;
        let all = format!("{} -= {}", rules.source(list.span), rules.source(item.span));
        self.need_list_at(list, span, all.clone())?;
        let items = self.items_of(&self.held(list), list.span);
        if self.kinds(item).is_surely_list() && !items.kinds.is_like(&self.kinds(item)) {
            let several = diagnose!("“remove” takes out one item. To take out several, use “-=”.");
            return Err(rules.mend(several, span, [all]));
        }
        self.check_match(&items, item)
    }

    fn check_term(&mut self, term: &Term) -> Parsed<()> {
        match &term.shape {
            Shape::Constant(_) | Shape::Variable(_) => Ok(()),
            Shape::Apply(function, arguments) => self.check_call(function, arguments, term),
            Shape::Chain(first, links) => {
                let lefts = [&**first].into_iter().chain(links.iter().map(|(_, term)| term));
                (lefts.zip(links)).try_for_each(|(left, (relation, right))| {
                    self.check_comparison(left, *relation, right)
                })
            }
            Shape::And(parts) => parts.iter().try_for_each(|part| self.need_condition(part)),
            Shape::Or(parts) => self.check_either(parts, term.span),
            Shape::If(parts) => self.need_condition(&parts[0]),
            Shape::Comprehension(each) => {
                self.need_options(&each.list)?;
                self.within(each.name.into(), &each.list, |this| {
                    each.filter.iter().try_for_each(|filter| this.need_condition(filter))
                })
            }
            Shape::Dice(_) | Shape::Group(_) => {
                term.shape.parts().into_iter().try_for_each(|part| self.need_number(part))
            }
            Shape::Coins { count, bias } => {
                count.iter().try_for_each(|count| self.need_number(count))?;
                bias.iter().try_for_each(|bias| self.need_chance(bias))
            }
            Shape::Chance(chance) => self.need_chance(chance),
            Shape::Pick(list) | Shape::Shuffle(list) => self.need_list(list),
            Shape::Draw { count, urn } => {
                count.iter().try_for_each(|count| self.need_number(count))?;
                self.check_place(urn)?;
                self.need_list_at(urn, term.span, format!("d({})", self.rules.source(urn.span)))
            }
        }
    }

    fn check_call(&mut self, function: &Function, arguments: &[Term], call: &Term) -> Parsed<()> {
        use Function as F;
        match (function, arguments) {
            (F::ListOf, _) => Ok(()),
            (F::Not, [condition]) => self.need_condition(condition),
            (F::Arithmetic(operator), [left, right]) => {
                let left = self.operand(left);
                self.check_arithmetic(&left, *operator, right, call.span)
            }
            (F::Compare(relation), [left, right]) => self.check_comparison(left, *relation, right),
            (F::Range, [low, high]) if matches!(low.shape, Shape::Apply(F::Copies, _)) => {
                let (rules, copied) = (self.rules, low.shape.parts()[1].span.to(high.span));
                let loose =
                    diagnose!("“of” binds tighter than “..”, so put the range in brackets.");
                Err(rules.mend(loose, copied, [format!("({})", rules.source(copied))]))
            }
            (F::Copies, [count, copied]) => self.check_copies(count, copied, call.span),
            (F::Index, [list, index]) => {
                self.need_list(list).and_then(|()| self.check_index(index))
            }
            (F::Sum | F::Product | F::Max | F::Min, [list]) => self.need_numbers(list, call),
            (
                F::Size
                | F::First
                | F::Last
                | F::Sort
                | F::Different
                | F::Most
                | F::Longest
                | F::Subsets,
                [list],
            ) => self.need_list(list),
            (F::Count(relation), [list, bound]) if relation.orders() => {
                let items = self.items(list)?;
                self.check_order(&items, bound)
            }
            (F::Count(_) | F::Longest, [list, item]) => {
                let items = self.items(list)?;
                self.check_match(&items, item)
            }
            (F::Highest | F::Lowest, [list, count]) => {
                self.need_list(list).and_then(|()| self.need_number(count))
            }
            (F::In, [item, list]) => self.check_membership(item, list, call.span),
            (F::Has | F::EndsWith, [list, pattern]) => self.check_pattern(list, pattern, call),
            (F::Rank | F::Suit, [card]) => self.need_card(card),
            _ => arguments.iter().try_for_each(|argument| self.need_number(argument)),
        }
    }

    fn named(&self, span: Span) -> Operand {
        Operand { kinds: Kinds::default(), span, subject: self.rules.quote(span) }
    }

    fn operand(&mut self, term: &Term) -> Operand {
        Operand { kinds: self.kinds(term), ..self.named(term.span) }
    }

    fn items_of(&self, list: &Kinds, span: Span) -> Operand {
        Operand {
            kinds: list.items(),
            span,
            subject: format!("an item of {}", self.rules.quote(span)),
        }
    }

    /// The items of what must be a list.
    fn items(&mut self, list: &Term) -> Parsed<Operand> {
        self.need_list(list)?;
        let kinds = self.kinds(list);
        Ok(self.items_of(&kinds, list.span))
    }

    /// Refuses an operand that cannot be like `wanted`, and offers each of `fixes` in its place.
    fn need(
        &self,
        found: &Operand,
        wanted: &Kinds,
        advice: &str,
        fixes: Vec<String>,
    ) -> Parsed<()> {
        let Operand { kinds, span, subject } = found;
        if kinds.is_like(wanted) {
            return Ok(());
        }
        let unfit = diagnose!("This needs {wanted}, and {subject} is {kinds}.{advice}");
        Err(self.rules.mend(unfit, *span, fixes))
    }

    fn need_number(&mut self, term: &Term) -> Parsed<()> {
        let found = self.operand(term);
        self.need_number_in(&found)
    }

    fn need_number_in(&self, found: &Operand) -> Parsed<()> {
        let (advice, fixes) = self.as_number(found);
        self.need(found, &Scalar::Number.into(), advice, fixes)
    }

    /// How to make a number of something else.
    fn as_number(&self, found: &Operand) -> (&'static str, Vec<String>) {
        let (written, kinds) = (self.rules.source(found.span), &found.kinds);
        if kinds.can_be(&Scalar::Condition) {
            (" Count it with “if … then 1 else 0”.", vec![format!("(if {written} then 1 else 0)")])
        } else if kinds.can_be(&Scalar::Card) {
            ("", vec![format!("rank({written})")])
        } else if kinds.order() == Order::Handful && kinds.items().can_be(&Scalar::Number) {
            (
                " “roll 2d6” is the single dice, and “2d6” is their total.",
                vec![format!("sum({written})")],
            )
        } else {
            ("", ["sum", "size"].map(|function| format!("{function}({written})")).into())
        }
    }

    fn need_chance(&mut self, term: &Term) -> Parsed<()> {
        if term.plain_number().is_some_and(|chance| chance > Fraction::one()) {
            let large = diagnose!("A chance is from 0 to 1, such as 1/3 or 60%.");
            return Err(self.rules.mend(
                large,
                term.span,
                [format!("{}%", self.rules.source(term.span))],
            ));
        }
        self.need_number(term)
    }

    fn need_condition(&mut self, term: &Term) -> Parsed<()> {
        let (found, written) = (self.operand(term), self.rules.source(term.span));
        let mut fixes = vec![format!("{written} != 0"), format!("size({written}) > 0")];
        fixes.extend(found.kinds.texts().take(2).map(|text| format!("{written} = \"{text}\"")));
        self.need(&found, &Scalar::Condition.into(), " Compare it with something.", fixes)
    }

    fn need_card(&mut self, term: &Term) -> Parsed<()> {
        let found = self.operand(term);
        let advice = " Only an item of “cards” has a rank and a suit.";
        self.need(&found, &Scalar::Card.into(), advice, Vec::new())
    }

    fn need_list(&mut self, term: &Term) -> Parsed<()> {
        let (found, written) = (self.operand(term), self.rules.source(term.span));
        let (advice, fixes) = match term.shape {
            Shape::Dice(_) => {
                (" With “roll” before them, dice are a list.", vec![format!("roll {written}")])
            }
            _ => (" Write one such as [2, 3, 5], 1..6 or roll 3d6.", Vec::new()),
        };
        self.need(&found, &Kinds::list_of(Kinds::default(), Order::Any), advice, fixes)
    }

    /// A list to go through or to choose from, where a number may stand for a range.
    fn need_options(&mut self, term: &Term) -> Parsed<()> {
        let range = format!("1..{}", self.rules.source(term.span));
        let (found, list) = (self.operand(term), Kinds::list_of(Kinds::default(), Order::Any));
        self.need(&found, &list, " Write one such as [2, 3, 5] or 1..6.", vec![range])
    }

    fn need_numbers(&mut self, list: &Term, call: &Term) -> Parsed<()> {
        let (items, written) = (self.items(list)?, self.rules.source(list.span));
        let mut counted: Vec<String> =
            items.kinds.texts().take(2).map(|text| format!("\"{text}\"")).collect();
        counted.push("true".to_owned());
        let is_sum = matches!(call.shape, Shape::Apply(Function::Sum, _));
        let counts =
            counted.iter().filter(|_| is_sum).map(|item| format!("count({written}, {item})"));
        self.need(
            &Operand { span: call.span, ..items },
            &Scalar::Number.into(),
            "",
            counts.collect(),
        )
    }

    /// `span` is the whole sum, or the whole line of an update.
    fn check_arithmetic(
        &mut self,
        left: &Operand,
        operator: Operator,
        right: &Term,
        span: Span,
    ) -> Parsed<()> {
        let (rules, other) = (self.rules, self.operand(right));
        let joins = matches!(operator, Operator::Add | Operator::Subtract);
        let [first, second] = [left.span, right.span].map(|span| rules.source(span));
        if joins && left.kinds.could_be_list() && other.kinds.could_be_list() {
            let items = self.items_of(&left.kinds, left.span);
            let taken = written_items(right).iter().filter(|_| operator == Operator::Subtract);
            return taken.into_iter().try_for_each(|item| self.check_match(&items, item));
        }
        if joins && left.kinds.is_surely_list() {
            let unlike = diagnose!(
                "{} is a list, and {} is {}. Take the sum of the list, or make a list of the other.",
                left.subject,
                other.subject,
                other.kinds
            );
            let sign = if operator == Operator::Add { '+' } else { '-' };
            let fixes =
                [format!("sum({first}) {sign} {second}"), format!("{first} {sign} [{second}]")];
            return Err(rules.mend(unlike, span, fixes));
        }

        if operator == Operator::Multiply && left.kinds.is_surely_list() {
            let repeated = diagnose!("A list cannot be multiplied. To repeat one, use “of”.");
            return Err(rules.mend(repeated, span, [format!("{second} of {first}")]));
        }
        self.need_number_in(left)?;
        self.need_number_in(&other)
    }

    fn check_copies(&mut self, count: &Term, copied: &Term, span: Span) -> Parsed<()> {
        let rules = self.rules;
        let [times, thing] = [count.span, copied.span].map(|span| rules.source(span));
        if count.plain_number().is_some_and(|count| !count.is_integer()) {
            let part = diagnose!("“of” makes copies. For a part of a number, multiply.");
            return Err(rules.mend(part, span, [format!("{times} * {thing}")]));
        }
        let Some(throw) = fresh_throw(copied) else { return self.need_number(count) };
        let (word, thrown) = match throw.shape {
            Shape::Dice(_) | Shape::Group(_) => ("roll", format!("roll {times} {thing}")),
            _ => ("flip", format!("flip {times} {thing}")),
        };
        let once = diagnose!(
            "This would throw {} once and copy the result. For separate throws, use “{word}”. For \
             copies, give the throw a name first.",
            rules.quote(throw.span)
        );
        Err(rules.mend(once, span, [thrown, format!("[{thing} for _ in 1..{times}]")]))
    }

    /// Catches `x = 1 or 2`.
    fn check_either(&mut self, [left, right]: &[Term; 2], span: Span) -> Parsed<()> {
        self.need_condition(left)?;
        let mistake = self.need_condition(right);
        let Shape::Apply(Function::Compare(relation @ (Relation::Equal | Relation::Unequal)), pair) =
            &left.shape
        else {
            return mistake;
        };
        mistake.map_err(|_| {
            let [tested, one, other] =
                [&pair[0], &pair[1], right].map(|term| self.rules.source(term.span));
            let test = if *relation == Relation::Equal { "in" } else { "not in" };
            let lone = diagnose!(
                "Each side of “or” is a whole condition. To test for several values, use “{test}” \
                 and a list."
            );
            self.rules.mend(lone, span, [format!("{tested} {test} [{one}, {other}]")])
        })
    }
}

/// The items of a list that is written out.
fn written_items(term: &Term) -> &[Term] {
    match &term.shape {
        Shape::Apply(Function::ListOf, items) => items,
        _ => &[],
    }
}

/// Dice or coins that a term is little more than.
fn fresh_throw(term: &Term) -> Option<&Term> {
    match &term.shape {
        Shape::Dice(_) | Shape::Group(_) | Shape::Coins { .. } => Some(term),
        Shape::Apply(Function::ListOf | Function::Arithmetic(_), parts) => {
            parts.iter().find_map(fresh_throw)
        }
        _ => None,
    }
}

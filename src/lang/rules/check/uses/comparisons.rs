//! That the two sides of a test can be alike, and that text which is tested for can come up.

use super::{Operand, written_items};
use crate::lang::amount::Relation;
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::function::{Function, template};
use crate::lang::rules::check::inference::Inference;
use crate::lang::rules::check::kinds::{Kinds, Scalar};
use crate::lang::rules::check::nearest;
use crate::lang::rules::syntax::{HEADS, Shape, TAILS, Term};
use crate::link::values::either;
use crate::link::{Diagnostic, Parsed, diagnose, shortened};

impl Inference<'_> {
    pub(super) fn check_comparison(
        &mut self,
        left: &Term,
        relation: Relation,
        right: &Term,
    ) -> Parsed<()> {
        let (one, other) = (self.operand(left), self.operand(right));
        if relation.orders() {
            return self.check_order(&one, right);
        }
        self.check_match(&one, right)?;
        self.check_match(&other, left)
    }

    pub(super) fn check_order(&mut self, left: &Operand, right: &Term) -> Parsed<()> {
        let other = self.operand(right);
        if left.kinds.could_be_list() && other.kinds.could_be_list() {
            return Ok(());
        }
        self.need_number_in(left)?;
        self.need_number_in(&other)
    }

    /// Refuses to test something for a value of another kind, or for text that it can never be.
    pub(super) fn check_match(&mut self, tested: &Operand, value: &Term) -> Parsed<()> {
        let other = self.operand(value);
        if !tested.kinds.is_like(&other.kinds) {
            return Err(self.unlike(tested, &other, value));
        }
        if let Some(text) = self.written_text(value) {
            return self.check_text(tested, &text, value.span);
        }
        let items = self.items_of(&tested.kinds, tested.span);
        written_items(value).iter().try_for_each(|item| self.check_match(&items, item))
    }

    fn unlike(&self, tested: &Operand, other: &Operand, value: &Term) -> Diagnostic {
        let rules = self.rules;
        let hidden = match value.shape.variable().map(|variable| &rules.names[variable.name.0]) {
            Some(usage) if usage.hides_a_built_in() => format!(
                " The rules set “{}”, so everywhere it is their own name and not the built-in one.",
                usage.spelling
            ),
            _ => String::new(),
        };
        let unlike = diagnose!(
            "These can never be equal: {} is {}, and {} is {}.{hidden}",
            tested.subject,
            tested.kinds,
            other.subject,
            other.kinds
        );
        let written = rules.source(value.span);
        if let Some(side) = near_text(&tested.kinds, written) {
            return rules.mend(unlike, value.span, [format!("\"{side}\"")]);
        }
        if let Some(text) = self.written_text(value) {
            if tested.kinds.can_be(&Scalar::Card) {
                return rules.mend(
                    unlike,
                    tested.span,
                    [format!("suit({})", rules.source(tested.span))],
                );
            }
            let letters: Vec<String> = text.chars().map(|letter| format!("\"{letter}\"")).collect();
            return rules.mend(unlike, value.span, [format!("[{}]", letters.join(", ")), text]);
        }
        if other.kinds.can_be(&Scalar::Number) {
            return rules.mend(unlike, tested.span, self.as_number(tested).1);
        }
        unlike.at(value.span.range())
    }

    /// The text of `"red"` or `heads`.
    fn written_text(&self, term: &Term) -> Option<String> {
        let datum = match &term.shape {
            Shape::Constant(datum) => datum.clone(),
            Shape::Variable(variable) if !self.is_local(*variable) => {
                self.rules.names[variable.name.0].built_in()?
            }
            _ => return None,
        };
        match datum {
            Datum::Text(text) => Some(text.to_string()),
            _ => None,
        }
    }

    fn check_text(&self, tested: &Operand, text: &str, span: Span) -> Parsed<()> {
        let Operand { kinds, subject, .. } = tested;
        if kinds.is_nothing() || kinds.can_be(&Scalar::Text(text.to_owned().into())) {
            return Ok(());
        }
        let known: Vec<String> = kinds.texts().map(|text| format!("\"{text}\"")).collect();
        let known = shortened(&either(&known.iter().map(String::as_str).collect::<Vec<_>>()), 80);
        let text_shown = shortened(text, 32);
        let never = diagnose!(
            "These can never be equal: {subject} can be {known}, but not \"{text_shown}\"."
        );
        Err(self.rules.mend(never, span, near_text(kinds, text).map(|text| format!("\"{text}\""))))
    }

    pub(super) fn check_membership(&mut self, item: &Term, list: &Term, span: Span) -> Parsed<()> {
        let (rules, items) = (self.rules, self.items(list)?);
        let sought = self.operand(item);
        if !written_items(list).is_empty() && self.written_text(item).is_none() {
            return written_items(list)
                .iter()
                .try_for_each(|value| self.check_match(&sought, value));
        }
        self.check_match(&items, item).map_err(|mistake| {
            let is_several = sought.kinds.is_surely_list()
                || self.written_text(item).is_some_and(|text| text.chars().count() > 1);
            let is_misspelt = items.kinds.is_like(&sought.kinds) && !mistake.fixes.is_empty();
            if !is_several || is_misspelt {
                return mistake;
            }
            let several =
                diagnose!("{mistake} “in” looks for one item, and “has” for several side by side.");
            rules.mend(
                several,
                span,
                [format!("{} has {}", rules.source(list.span), rules.source(item.span))],
            )
        })
    }

    pub(super) fn check_pattern(&mut self, list: &Term, pattern: &Term, test: &Term) -> Parsed<()> {
        let (rules, items) = (self.rules, self.items(list)?);
        let [listed, sought] = [list.span, pattern.span].map(|span| rules.source(span));
        if self.kinds(list).is_surely_handful() {
            let sorted = diagnose!(
                "{} is sorted, so the order in which things fell is lost. Test it with “in” or \
                 count(…). To keep the order, add each throw to a list.",
                rules.quote(list.span)
            );
            let is_has = matches!(test.shape, Shape::Apply(Function::Has, _));
            let member = Some(format!("{sought} in {listed}")).filter(|_| is_has);
            return Err(rules.mend(sorted, test.span, member));
        }
        if let Some(text) = self.written_text(pattern) {
            return self.check_letters(&items, &text, pattern.span);
        }
        if self.kinds(pattern).list.is_none() && !self.kinds(pattern).can_be(&Scalar::AnyText) {
            return self.check_match(&items, pattern);
        }
        for item in written_items(pattern) {
            if !self.kinds(item).can_be(&Scalar::Text("?".to_owned().into())) {
                self.check_match(&items, item)?;
            }
        }
        Ok(())
    }

    fn check_letters(&self, items: &Operand, text: &str, span: Span) -> Parsed<()> {
        let letters = template(&Datum::text(text)).unwrap_or_default();
        let can_be = |letter: &&Datum| match letter {
            Datum::Text(letter) => items.kinds.can_be(&Scalar::Text(letter.clone())),
            _ => true,
        };
        let Some(letter) = letters.iter().flatten().find(|letter| !can_be(letter)) else {
            return Ok(());
        };
        if items.kinds.is_nothing() {
            return Ok(());
        }
        let never = diagnose!(
            "Here text stands for its letters, and {} is never {letter}. For anything but single \
             letters, write a list.",
            items.subject
        );
        let digits: Vec<String> = text.chars().map(String::from).collect();
        let whole = near_text(&items.kinds, text).map(|text| format!("[\"{text}\"]"));
        let fixes = [format!("\"{}\"", text.to_uppercase()), format!("[{}]", digits.join(", "))];
        Err(self.rules.mend(never, span, whole.into_iter().chain(fixes)))
    }
}

/// The text among these kinds that some other was most likely meant for.
fn near_text<'k>(kinds: &'k Kinds, typed: &str) -> Option<&'k str> {
    let typed = match typed.to_lowercase().as_str() {
        "heads" | "head" if kinds.texts().any(|text| text == HEADS) => HEADS,
        "tails" | "tail" if kinds.texts().any(|text| text == TAILS) => TAILS,
        _ => typed,
    };
    nearest(typed, kinds.texts())
}

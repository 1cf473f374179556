//! The kinds of each name and term, by abstract interpretation.
//!
//! A name's kinds are all that any line gives it, wherever that line stands.

use super::kinds::{Kinds, Order, Scalar};
use crate::lang::amount::Operator;
use crate::lang::datum::Card;
use crate::lang::fault::Limit;
use crate::lang::function::Function;
use crate::lang::rules::Rules;
use crate::lang::rules::syntax::{
    Command, HEADS, Name, Place, Repetition, Shape, TAILS, Term, Variable, lines_in,
};
use crate::link::Parsed;

/// If the kinds have not settled after so many passes over the lines, nothing is known of any name.
const MOST_PASSES: usize = 24;

pub struct Inference<'a> {
    pub rules: &'a Rules,
    /// Of each name, or empty if they are not known.
    names: Vec<Kinds>,
    /// Of the variables of the comprehensions around a term, the innermost last.
    locals: Vec<(Variable, Kinds)>,
}

/// What is shown each term, after its parts, with the kinds of its names at hand.
pub type Visitor<'v, 'a> = &'v mut dyn FnMut(&mut Inference<'a>, &'a Term) -> Parsed<()>;

impl<'a> Inference<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let built_in =
            rules.names.iter().map(|usage| usage.built_in().iter().map(Kinds::from).collect());
        let mut inference = Self { rules, names: built_in.collect(), locals: Vec::new() };
        for _ in 0..MOST_PASSES {
            let before = inference.names.clone();
            lines_in(&rules.body).for_each(|line| inference.learn(&line.command));
            if inference.names == before {
                return inference;
            }
        }
        inference.names.clear();
        inference
    }

    /// Whether the kinds that it gives are all that there can be.
    pub fn is_settled(&self) -> bool {
        self.names.len() == self.rules.names.len()
    }

    fn learn(&mut self, command: &Command) {
        let (Name(name), depth, kinds) = match command {
            Command::Let(name, _) => (*name, 0, Scalar::Number.into()),
            Command::EachHas(name, value) => (*name, 0, self.kinds(value)),
            Command::Repeat(Repetition::For(name, list), _) => (*name, 0, self.kinds(list).items()),
            Command::Choose(decision) => {
                (decision.variable.name, 0, self.kinds(&decision.options).items())
            }
            Command::Assign(place, value) => {
                (place.variable.name, place.indices.len(), self.kinds(value))
            }
            Command::Update(place, operator, change) => {
                let new = arithmetic(*operator, self.held(place), &self.kinds(change));
                (place.variable.name, place.indices.len(), new)
            }
            Command::Add(item, list) if !self.is_adding_copies(item, list) => {
                (list.variable.name, list.indices.len() + 1, self.kinds(item))
            }
            _ => return,
        };
        self.names[name].join_within(depth, kinds);
        self.names[name].truncate(Limit::DEPTH);
    }

    /// Whether this is `add 2 of ball to urn`, where the urn holds no lists. That is refused.
    pub fn is_adding_copies(&self, item: &Term, list: &Place) -> bool {
        matches!(item.shape, Shape::Apply(Function::Copies, _))
            && self.held(list).items().list.is_none()
    }

    fn variable(&self, variable: Variable) -> Kinds {
        let local = self.locals.iter().rfind(|(local, _)| *local == variable);
        local
            .map(|(_, kinds)| kinds)
            .or(self.names.get(variable.name.0))
            .cloned()
            .unwrap_or_default()
    }

    pub fn is_local(&self, variable: Variable) -> bool {
        self.locals.iter().any(|(local, _)| *local == variable)
    }

    pub fn held(&self, place: &Place) -> Kinds {
        place.indices.iter().fold(self.variable(place.variable), |list, _| list.items())
    }

    /// Does something while a variable is each item of a list.
    pub fn within<T>(
        &mut self,
        local: Variable,
        list: &Term,
        act: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let items = self.kinds(list).items();
        self.bind(local, items, act)
    }

    fn bind<T>(&mut self, local: Variable, kinds: Kinds, act: impl FnOnce(&mut Self) -> T) -> T {
        self.locals.push((local, kinds));
        let result = act(self);
        self.locals.pop();
        result
    }

    /// Shows a visitor a term and all its parts.
    pub fn visit(&mut self, term: &'a Term, visitor: Visitor<'_, 'a>) -> Parsed<()> {
        if let Shape::Comprehension(each) = &term.shape {
            self.visit(&each.list, visitor)?;
            return self
                .within(each.name.into(), &each.list, |this| {
                    each.filter
                        .iter()
                        .chain([&each.item])
                        .try_for_each(|part| this.visit(part, visitor))
                })
                .and_then(|()| visitor(self, term));
        }
        term.shape.parts().into_iter().try_for_each(|part| self.visit(part, visitor))?;
        visitor(self, term)
    }

    pub fn kinds(&mut self, term: &Term) -> Kinds {
        let sides = || Kinds::one_of_texts(&[HEADS, TAILS]);
        match &term.shape {
            Shape::Constant(datum) => datum.into(),
            Shape::Variable(variable) => self.variable(*variable),
            Shape::Chain(..) | Shape::And(_) | Shape::Or(_) | Shape::Chance(_) => {
                Scalar::Condition.into()
            }
            Shape::Apply(..) if term.shape.is_condition() => Scalar::Condition.into(),
            Shape::Apply(function, arguments) => {
                applied(function, arguments.iter().map(|argument| self.kinds(argument)).collect())
            }
            Shape::If(parts) => parts[1..].iter().map(|case| self.kinds(case)).collect(),
            Shape::Comprehension(each) => {
                let list = self.kinds(&each.list);
                let items =
                    self.bind(each.name.into(), list.items(), |this| this.kinds(&each.item));
                Kinds::list_of(
                    items,
                    if each.item.chance().is_some() { Order::Any } else { list.order() },
                )
            }
            Shape::Dice(dice) if dice.is_listed => {
                Kinds::list_of(Scalar::Number.into(), Order::Handful)
            }
            Shape::Dice(_) | Shape::Group(_) => Scalar::Number.into(),
            Shape::Coins { count: None, .. } => sides(),
            Shape::Coins { .. } => Kinds::list_of(sides(), Order::Any),
            Shape::Pick(list) => self.kinds(list).items(),
            Shape::Shuffle(list) => Kinds::list_of(self.kinds(list).items(), Order::Any),
            Shape::Draw { count: None, urn } => self.held(urn).items(),
            Shape::Draw { urn, .. } => Kinds::list_of(self.held(urn).items(), Order::Handful),
        }
    }
}

/// What a function that is no test gives.
fn applied(function: &Function, mut arguments: Vec<Kinds>) -> Kinds {
    let in_order = |items| Kinds::list_of(items, Order::Any);
    match function {
        Function::ListOf if arguments.is_empty() => Kinds::list_of(Kinds::default(), Order::Empty),
        Function::ListOf => in_order(arguments.into_iter().collect()),
        Function::Arithmetic(operator) => arithmetic(*operator, arguments.remove(0), &arguments[0]),
        Function::Range => in_order(Scalar::Number.into()),
        Function::Copies => {
            let mut copied = arguments.remove(1);
            let items = copied.list.take().map(|list| list.items);
            in_order(items.into_iter().chain([copied]).collect())
        }
        Function::Index | Function::First | Function::Last => arguments[0].items(),
        Function::Sort | Function::Highest | Function::Lowest => in_order(arguments[0].items()),
        Function::Subsets => in_order(Kinds::list_of(arguments[0].items(), Order::Handful)),
        Function::Suit => Kinds::one_of_texts(&Card::SUITS),
        _ => Scalar::Number.into(),
    }
}

fn arithmetic(operator: Operator, left: Kinds, right: &Kinds) -> Kinds {
    let mut result = Kinds::default();
    if left.can_be(&Scalar::Number) && right.can_be(&Scalar::Number) {
        result.join(Scalar::Number.into());
    }
    match operator {
        _ if left.list.is_none() || right.list.is_none() => {}
        Operator::Add => result
            .join(Kinds::list_of([left.items(), right.items()].into_iter().collect(), Order::Any)),
        Operator::Subtract => result.join(left.lists()),
        _ => {}
    }
    result
}

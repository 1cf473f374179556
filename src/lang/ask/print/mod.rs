//! Writes a question as rules, the way that a person would: a list of the draws, and a loop.
//!
//! ```text
//! rolls = []
//! repeat until different(rolls) = 6:
//!   add d6 to rolls
//! find size(rolls)
//! ```

mod code;
mod symbols;

use std::mem;

use num_traits::Zero;

use self::code::Code;
pub use self::symbols::{Symbols, faces};
use super::{
    Condition, Draw, Glossary, Measure, Memory, Number, Operator, Parity, Phrase, Question,
    Relation, Stop, Template,
};

/// The options of the choice that follows each draw, where the player may stop.
pub const STOP: &str = "stop";
pub const GO_ON: &str = "go on";
/// The condition that there was a draw before the last.
const HAS_PREVIOUS: &str = "has_previous";

impl Question {
    /// The same game in the rules language, with the same answers.
    pub fn as_rules(&self) -> String {
        Printer::new(self).rules()
    }

    /// The same with each draw written as `throw`, which may take several dice.
    pub fn as_rules_throwing(&self, throw: String) -> String {
        Printer { throw, ..Printer::new(self) }.rules()
    }

    pub fn glossary(&self) -> Glossary {
        let mut printer = Printer::new(self);
        printer.rules();
        printer.glossary()
    }
}

struct Printer<'a> {
    question: &'a Question,
    symbols: Symbols<'a>,
    /// How one draw is written.
    throw: String,
    /// The name of the list of draws.
    list: Code,
    /// The measures that no function reads off the list, each with the name that keeps it.
    counters: Vec<(Measure, String)>,
    /// What each name or call that has been written keeps of the draws.
    glossary: Vec<(String, Memory)>,
    /// The lines that bring the counters up to date after a draw.
    counting: Vec<String>,
    /// The lines that must come before the expression that is being written.
    prelude: Vec<String>,
    /// How many parts of expressions have been given a name.
    parts: usize,
    reads_previous: bool,
    is_in_test: bool,
}

/// A number, and the conditions under which it has a value, in the order in which to test them.
struct Guarded {
    value: Code,
    guards: Vec<Code>,
}

impl From<Code> for Guarded {
    fn from(value: Code) -> Self {
        Self { value, guards: Vec::new() }
    }
}

impl Guarded {
    fn map(self, change: impl FnOnce(&Code) -> Code) -> Self {
        Self { value: change(&self.value), ..self }
    }

    fn join(self, other: Self, join: impl FnOnce(&Code, &Code) -> Code) -> Self {
        let value = join(&self.value, &other.value);
        other.guards.into_iter().fold(Self { value, ..self }, Self::guarded_by)
    }

    fn guarded_by(mut self, guard: Code) -> Self {
        if !self.guards.contains(&guard) {
            self.guards.push(guard);
        }
        self
    }

    /// A test that is false where the number has no value.
    fn into_condition(mut self) -> Code {
        self.guards.push(self.value);
        Code::all(&self.guards)
    }
}

impl<'a> Printer<'a> {
    fn new(question: &'a Question) -> Self {
        let symbols = Symbols::of(&question.supply);
        Self {
            question,
            list: Code::atom(symbols.plural()),
            throw: symbols.throw(),
            symbols,
            counters: Vec::new(),
            glossary: Vec::new(),
            counting: Vec::new(),
            prelude: Vec::new(),
            parts: 0,
            reads_previous: false,
            is_in_test: false,
        }
    }

    fn rules(&mut self) -> String {
        let (heading, closing) = self.repetition();
        let questions = self.questions();
        let (list, mut lines, mut round) = (&self.list, Vec::new(), Vec::new());
        if self.question.supply.is_bag() {
            lines.push(format!("bag = {}", self.symbols.weighted()));
        }
        lines.push(format!("{list} = []"));
        if self.reads_previous {
            lines.push(format!("{HAS_PREVIOUS} = false"));
            round.push(format!("{HAS_PREVIOUS} = size({list}) > 0"));
        }
        lines.extend(self.counters.iter().map(|(_, name)| format!("{name} = 0")));
        round.push(format!("add {} to {list}", self.throw));
        lines.push(heading);
        lines
            .extend(round.iter().chain(&self.counting).chain(&closing).map(|it| format!("  {it}")));
        lines.extend(questions);
        lines.join("\n") + "\n"
    }

    /// What has been written, and the further names that the reductions give to their trackers.
    fn glossary(mut self) -> Glossary {
        let list = &self.list;
        let number = |measure: Measure| Memory::Number(measure.into());
        self.glossary.extend([
            ("bag".to_owned(), Memory::Bag),
            (HAS_PREVIOUS.to_owned(), Memory::Begun),
            (format!("size({list}) > 0"), Memory::Begun),
            (format!("size({list})"), number(Measure::Flips)),
            (format!("last({list})"), Memory::Draw(Draw::Last)),
            (format!("run({list})"), number(Measure::Run(None))),
            (format!("seen({list})"), Memory::Seen),
            (format!("sort({list})"), Memory::Counts),
        ]);
        self.glossary.extend(self.counters.into_iter().map(|(kept, name)| (name, number(kept))));
        Glossary(self.glossary)
    }

    /// The heading of the loop, and the last lines of each round.
    fn repetition(&mut self) -> (String, Vec<String>) {
        let question = self.question;
        let until = question.until.as_ref().map(|until| self.condition(until));
        let mut closing = mem::take(&mut self.prelude);
        let stop_if = |condition: Code| format!("if {condition}: stop");
        let heading = match (question.stop, question.longest_game(), until) {
            (Stop::Rule, None, Some(until)) => format!("repeat until {until}:"),
            (Stop::Rule, None, None) => "repeat:".to_owned(),
            (Stop::Rule, Some(most), until) => {
                closing.extend(until.map(stop_if));
                format!("repeat {most} times:")
            }
            (Stop::Best, most, until) => {
                let is_last = |most| self.call("size").is(Relation::Equal, &Code::atom(most));
                let ends: Vec<Code> = until.into_iter().chain(most.map(is_last)).collect();
                if !ends.is_empty() {
                    closing.push(stop_if(Code::any(&ends)));
                }
                closing.push(format!(r#"choose move from "{STOP}", "{GO_ON}""#));
                closing.push(format!(r#"if move = "{STOP}": stop"#));
                "repeat:".to_owned()
            }
        };
        (heading, closing)
    }

    /// The lines after the loop. What is asked has no guard, since it must have a value.
    fn questions(&mut self) -> Vec<String> {
        let question = self.question;
        let given = question.given.as_ref().map(|given| self.condition(given));
        let asked = match &question.find {
            Phrase::Number(number) => self.number(number).value,
            Phrase::Condition(condition) => self.condition(condition),
        };
        let mut lines = mem::take(&mut self.prelude);
        lines.extend(given.map(|given| format!("given {given}")));
        lines.push(match question.stop {
            Stop::Rule => format!("find {asked}"),
            Stop::Best => format!("maximise {asked}"),
        });
        lines
    }

    fn condition(&mut self, condition: &Condition) -> Code {
        let test = match condition {
            Condition::Compare(relation, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.number(side));
                left.join(right, |left, right| left.is(*relation, right))
            }
            Condition::Parity(number, parity) => {
                let word = Code::atom(if *parity == Parity::Odd { "odd" } else { "even" });
                self.number(number).map(|number| number.test("is", &word))
            }
            Condition::Between(number, ends) => {
                let [low, high] = ends.each_ref().map(Code::number);
                self.number(number).map(|number| number.is_between(&low, &high))
            }
            Condition::Among(number, members) => {
                let members = Code::list(members.iter().map(|member| self.number(member).value));
                self.number(number).map(|number| number.test("in", &members))
            }
            Condition::Pattern(template) => self.pattern(template).into(),
            Condition::Not(inner) => self.condition(inner).not().into(),
            Condition::All(parts) => Code::all(&self.conditions(parts)).into(),
            Condition::Any(parts) => Code::any(&self.conditions(parts)).into(),
        };
        let test = test.into_condition();
        if test.is_deep() { self.named("test", &test) } else { test }
    }

    fn pattern(&mut self, template: &Template) -> Code {
        let (list, pattern) = (&self.list, self.symbols.pattern(template));
        let test = match (&template[..], self.is_in_test) {
            ([Some(only)], true) => {
                return self.call("last").is(Relation::Equal, &self.symbols.one(*only));
            }
            ([Some(only)], false) => self.symbols.one(*only).test("in", list),
            (_, true) => list.test("ends with", &pattern),
            (_, false) => list.test("has", &pattern),
        };
        self.glossary.extend([
            (test.to_string(), Memory::Appeared(template.clone())),
            (format!("progress({list}, {pattern})"), Memory::Progress(template.clone())),
        ]);
        test
    }

    fn conditions(&mut self, conditions: &[Condition]) -> Vec<Code> {
        conditions.iter().map(|condition| self.condition(condition)).collect()
    }

    fn number(&mut self, number: &Number) -> Guarded {
        let number = match number {
            Number::Constant(value) => Code::number(value).into(),
            Number::Name(symbol) => self.symbols.one(*symbol).into(),
            Number::Measure(measure) => self.measure(measure),
            Number::Negative(inner) => self.number(inner).map(Code::negative),
            Number::Abs(inner) => self.number(inner).map(|inner| inner.call("abs")),
            Number::Binary(operator, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.number(side));
                let is_not_zero = right.value.is(Relation::Unequal, &Code::atom(0));
                let result = left.join(right, |left, right| left.apply(*operator, right));
                match (operator, &sides[1]) {
                    (_, Number::Constant(divisor)) if !divisor.is_zero() => result,
                    (Operator::Divide | Operator::Modulo, _) => result.guarded_by(is_not_zero),
                    _ => result,
                }
            }
            Number::If(condition, cases) => self.if_else(condition, cases),
        };
        let is_deep = number.guards.iter().chain([&number.value]).any(Code::is_deep);
        if is_deep { self.set_apart(number) } else { number }
    }

    /// Gives a number a line of its own. One that may have no value is kept as a list of one or none.
    fn set_apart(&mut self, Guarded { value, guards }: Guarded) -> Guarded {
        if guards.is_empty() {
            return self.named("part", &value).into();
        }
        let perhaps = Code::all(&guards).if_else(&Code::list([value]), &Code::list([]));
        let name = self.named("part", &perhaps);
        let has_value = name.call("size").is(Relation::Greater, &Code::atom(0));
        Guarded { value: name.call("first"), guards: vec![has_value] }
    }

    /// A new name for an expression.
    fn named(&mut self, kind: &str, code: &Code) -> Code {
        self.parts += 1;
        self.prelude.push(format!("{kind}_{} = {code}", self.parts));
        Code::atom(format!("{kind}_{}", self.parts))
    }

    fn if_else(&mut self, condition: &Condition, cases: &[Number; 2]) -> Guarded {
        let condition = self.condition(condition);
        let [then, otherwise] = cases.each_ref().map(|case| self.number(case));
        if then.guards.is_empty() && otherwise.guards.is_empty() {
            return condition.if_else(&then.value, &otherwise.value).into();
        }
        // The guard reads the condition too. With a name, nested ones do not double the text.
        let name = self.named("test", &condition);
        Guarded {
            value: name.if_else(&then.value, &otherwise.value),
            guards: vec![name.if_else(&Code::all(&then.guards), &Code::all(&otherwise.guards))],
        }
    }

    fn measure(&mut self, measure: &Measure) -> Guarded {
        let list = self.list.clone();
        let value = match measure {
            Measure::Flips if let Some(length) = self.question.fixed_length() => {
                return Code::atom(length).into();
            }
            Measure::Flips => self.call("size"),
            Measure::Draw(Draw::Previous) => {
                self.reads_previous = true;
                let value = Code::atom(format!("{list}[size({list}) - 1]"));
                return Guarded { value, guards: vec![Code::atom(HAS_PREVIOUS)] };
            }
            Measure::Draw(Draw::Last) => self.call("last"),
            Measure::Draw(Draw::First) => self.call("first"),
            Measure::Total => self.call("sum"),
            Measure::Highest => self.call("max"),
            Measure::Lowest => self.call("min"),
            Measure::Different => self.call("different"),
            Measure::Most => self.call("most"),
            Measure::Fewest => {
                let faces = self.symbols.each();
                Code::atom(format!("min([count({list}, face) for face in {faces}])"))
            }
            Measure::Count(test) if let Some(wanted) = self.wanted_items(test) => {
                Code::atom(format!("count({list}, {wanted})"))
            }
            Measure::Count(test) => self.counter(measure, "count", |printer, name| {
                format!("if {}: {name} += 1", printer.test(test))
            }),
            Measure::Run(test) => self.run(test.as_deref()),
            Measure::Longest(None) => self.call("longest"),
            Measure::Longest(Some(test)) if let Some(only) = test.sole_symbol() => {
                let (only, run) = (self.symbols.one(only), Measure::Run(Some(test.clone())));
                self.glossary.push((format!("run({list}, {only})"), Memory::Number(run.into())));
                Code::atom(format!("longest({list}, {only})"))
            }
            Measure::Longest(test) => {
                let run = self.run(test.as_deref());
                self.counter(measure, "longest", |_, name| format!("{name} = max({name}, {run})"))
            }
        };
        let memory = match measure {
            Measure::Draw(draw) => Memory::Draw(*draw),
            _ => Memory::Number(measure.clone().into()),
        };
        self.glossary.push((value.to_string(), memory));
        value.into()
    }

    /// The second argument of `count`, if the test looks at the last draw in so simple a way.
    fn wanted_items(&self, test: &Condition) -> Option<String> {
        if let Some(only) = test.sole_symbol() {
            return Some(self.symbols.one(only).to_string());
        }
        let Condition::Compare(relation, sides) = test else { return None };
        let [Number::Measure(Measure::Draw(Draw::Last)), Number::Constant(bound)] = &**sides else {
            return None;
        };
        Some(match relation {
            Relation::Equal => bound.to_string(),
            _ => format!("{} {bound}", relation.sign()),
        })
    }

    fn run(&mut self, test: Option<&Condition>) -> Code {
        self.counter(&Measure::Run(test.cloned().map(Box::new)), "run", |printer, name| {
            let [last, previous] =
                [Draw::Last, Draw::Previous].map(Measure::Draw).map(Number::from);
            let goes_on = printer.test(test.unwrap_or(&last.is(Relation::Equal, previous)));
            let longer = name.apply(Operator::Add, &Code::atom(1));
            let afresh = Code::atom(u8::from(test.is_none()));
            format!("{name} = {}", goes_on.if_else(&longer, &afresh))
        })
    }

    /// The name that keeps a measure. If it is new, `update` gives the line that follows each draw.
    fn counter(
        &mut self,
        measure: &Measure,
        kind: &str,
        update: impl FnOnce(&mut Self, &Code) -> String,
    ) -> Code {
        if let Some((_, name)) = self.counters.iter().find(|(known, _)| known == measure) {
            return Code::atom(name);
        }
        let alike = self.counters.iter().filter(|(_, name)| name.starts_with(kind)).count();
        let name = Code::atom(format!("{kind}_{}", alike + 1));
        self.counters.push((measure.clone(), name.to_string()));
        let outer = mem::take(&mut self.prelude);
        let line = update(self, &name);
        self.counting.extend(mem::replace(&mut self.prelude, outer));
        self.counting.push(line);
        name
    }

    fn test(&mut self, test: &Condition) -> Code {
        self.is_in_test = true;
        let code = self.condition(test);
        self.is_in_test = false;
        code
    }

    /// A function of the list of draws.
    fn call(&self, function: &str) -> Code {
        self.list.call(function)
    }
}

//! Expressions, by precedence climbing.

use super::{DEEPEST, Parser, is_free_word, too_involved, within_height};
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::rules::syntax::{Comprehension, Shape, Term};
use crate::lang::rules::tokens::Class;
use crate::link::values::{is_digits, is_slip_for, read_exact};
use crate::link::{Parsed, diagnose, quoted};

/// Each function, with a call that shows its use.
pub const FUNCTIONS: [(&str, &str); 24] = [
    ("size", "size(xs)"),
    ("len", "len(xs)"),
    ("sum", "sum(xs)"),
    ("product", "product(xs)"),
    ("max", "max(xs) or max(a, b)"),
    ("min", "min(xs) or min(a, b)"),
    ("first", "first(xs)"),
    ("last", "last(xs)"),
    ("sort", "sort(xs)"),
    ("different", "different(xs)"),
    ("most", "most(xs)"),
    ("count", "count(xs, 6) or count(xs, >= 5)"),
    ("longest", "longest(xs) or longest(xs, heads)"),
    ("highest", "highest(xs, 3) for three items, or max(xs) for the one"),
    ("lowest", "lowest(xs, 3) for three items, or min(xs) for the one"),
    ("subsets", "subsets(xs)"),
    ("rank", "rank(card)"),
    ("suit", "suit(card)"),
    ("abs", "abs(x)"),
    ("floor", "floor(x)"),
    ("ceil", "ceil(x)"),
    ("chance", "chance(1/3)"),
    ("pick", "pick(xs) or pick([a, b, c])"),
    ("shuffle", "shuffle(xs)"),
];

/// How tightly an operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Or,
    And,
    Test,
    Range,
    Sum,
    Product,
    Power,
}

impl Parser<'_> {
    pub(super) fn term(&mut self) -> Parsed<Term> {
        self.operand(Precedence::Or)
    }

    /// Reads a term within another, unless too many are open.
    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Parsed<Term>) -> Parsed<Term> {
        if self.open_terms == DEEPEST {
            return Err(too_involved(self.peek().span));
        }
        self.open_terms += 1;
        let term = read(self);
        self.open_terms -= 1;
        term
    }

    /// A term whose operators bind at least this tightly.
    fn operand(&mut self, loosest: Precedence) -> Parsed<Term> {
        self.nested(|this| this.climb(loosest))
    }

    fn climb(&mut self, loosest: Precedence) -> Parsed<Term> {
        let mut term = self.prefixed()?;
        // A test or a range cannot be the left side of another.
        let mut last = None;
        while let Some(precedence) = self.next_precedence().filter(|next| *next >= loosest) {
            if last == Some(precedence)
                && matches!(precedence, Precedence::Test | Precedence::Range)
            {
                return Err(self.expected("“and”, “or” or a bracket"));
            }
            last = Some(precedence);
            term = if precedence == Precedence::Test { self.test(term) } else { self.infix(term) }?;
        }
        Ok(term)
    }

    fn next_precedence(&self) -> Option<Precedence> {
        Some(match self.peek().spelling.as_str() {
            "or" => Precedence::Or,
            "and" => Precedence::And,
            "in" | "not" | "is" | "has" | "ends" => Precedence::Test,
            ".." => Precedence::Range,
            "+" | "-" => Precedence::Sum,
            "*" | "/" | "mod" | "of" => Precedence::Product,
            "^" => Precedence::Power,
            sign => relation(sign).map(|_| Precedence::Test)?,
        })
    }

    fn prefixed(&mut self) -> Parsed<Term> {
        let start = self.peek().span;
        let shape = if self.eat("if") {
            self.cases()?
        } else if self.eat("not") {
            Shape::Apply(Function::Not, vec![self.operand(Precedence::Test)?])
        } else if self.eat("-") {
            Shape::Apply(Function::Negate, vec![self.operand(Precedence::Power)?])
        } else {
            let term = self.chance_or_atom()?;
            return self.indexed(term);
        };
        self.finish(shape, start)
    }

    /// What follows the `if` of a term.
    fn cases(&mut self) -> Parsed<Shape> {
        let condition = self.term()?;
        self.expect("then")?;
        let (then, start) = (self.term()?, self.peek().span);
        let otherwise = if self.eat("elif") {
            self.nested(|this| this.cases().and_then(|cases| this.finish(cases, start)))?
        } else {
            self.expect("else")?;
            self.term()?
        };
        Ok(Shape::If(Box::new([condition, then, otherwise])))
    }

    pub(super) fn indexed(&mut self, mut term: Term) -> Parsed<Term> {
        while self.eat("[") {
            let (start, index) = (term.span, self.term()?);
            self.expect("]")?;
            term = self.finish(Shape::Apply(Function::Index, vec![term, index]), start)?;
        }
        Ok(term)
    }

    fn infix(&mut self, left: Term) -> Parsed<Term> {
        let sign = self.advance().spelling.as_str();
        let (function, tighter) = match sign {
            "or" => return self.series(left, sign, Precedence::And, &Shape::Or),
            "and" => return self.series(left, sign, Precedence::Test, &Shape::And),
            ".." => (Function::Range, Precedence::Sum),
            "+" => (Function::Arithmetic(Operator::Add), Precedence::Product),
            "-" => (Function::Arithmetic(Operator::Subtract), Precedence::Product),
            "*" => (Function::Arithmetic(Operator::Multiply), Precedence::Power),
            "/" => (Function::Arithmetic(Operator::Divide), Precedence::Power),
            "mod" => (Function::Arithmetic(Operator::Modulo), Precedence::Power),
            "of" => (Function::Copies, Precedence::Power),
            _ => (Function::Power, Precedence::Power),
        };
        let join = |pair: Box<[Term; 2]>| Shape::Apply(function.clone(), (*pair).into());
        if matches!(sign, "+" | "*") {
            return self.series(left, sign, tighter, &join);
        }
        let (start, right) = (left.span, self.operand(tighter)?);
        self.finish(join(Box::new([left, right])), start)
    }

    /// Operands with one associative operator between them, of which the first has been read.
    fn series(&mut self, first: Term, sign: &str, tighter: Precedence, join: Join) -> Parsed<Term> {
        let mut operands = vec![first, self.operand(tighter)?];
        while self.eat(sign) {
            operands.push(self.operand(tighter)?);
        }
        within_height(joined(operands, join))
    }

    fn test(&mut self, left: Term) -> Parsed<Term> {
        if relation(&self.peek().spelling).is_some() {
            return self.comparison(left);
        }
        let start = left.span;
        let word = self.advance().spelling.as_str();
        let is_negated = word == "not" || word == "is" && self.eat("not");
        let shape = match word {
            "is" => Shape::Apply(self.property()?, vec![left]),
            "has" => Shape::Apply(Function::Has, vec![left, self.operand(Precedence::Range)?]),
            "ends" => {
                self.expect("with")?;
                Shape::Apply(Function::EndsWith, vec![left, self.operand(Precedence::Range)?])
            }
            _ => {
                if is_negated {
                    self.expect("in")?;
                }
                Shape::Apply(Function::In, vec![left, self.operand(Precedence::Range)?])
            }
        };
        let test = self.finish(shape, start)?;
        if is_negated {
            self.finish(Shape::Apply(Function::Not, vec![test]), start)
        } else {
            Ok(test)
        }
    }

    fn property(&mut self) -> Parsed<Function> {
        let function = match self.peek().spelling.as_str() {
            "odd" => Function::IsOdd,
            "even" => Function::IsEven,
            "square" => Function::IsSquare,
            "prime" => Function::IsPrime,
            _ => return Err(self.expected("“odd”, “even”, “square” or “prime”")),
        };
        self.advance();
        Ok(function)
    }

    fn comparison(&mut self, first: Term) -> Parsed<Term> {
        let (start, mut links) = (first.span, Vec::new());
        while let Some(relation) = self.eat_relation() {
            links.push((relation, self.operand(Precedence::Range)?));
        }
        let shape = match <[_; 1]>::try_from(links) {
            Ok([(relation, second)]) => {
                Shape::Apply(Function::Compare(relation), vec![first, second])
            }
            Err(links) => Shape::Chain(Box::new(first), links),
        };
        self.finish(shape, start)
    }

    fn eat_relation(&mut self) -> Option<Relation> {
        let relation = relation(&self.peek().spelling)?;
        self.advance();
        Some(relation)
    }

    pub(super) fn atom(&mut self) -> Parsed<Term> {
        let token = self.peek();
        let shape = match token.spelling.as_str() {
            "(" => {
                let mut inner = self.bracketed()?;
                inner.span = self.since(token.span);
                return Ok(inner);
            }
            "[" => self.list()?,
            "my" | "their" => Shape::Variable(self.variable()?),
            _ if !is_free_word(token) => Shape::Constant(self.literal()?),
            _ if self.ahead(1).spelling == "(" => self.call()?,
            _ => Shape::Variable(self.variable()?),
        };
        self.finish(shape, token.span)
    }

    pub(super) fn bracketed(&mut self) -> Parsed<Term> {
        self.expect("(")?;
        let inner = self.term()?;
        self.expect(")")?;
        Ok(inner)
    }

    fn literal(&mut self) -> Parsed<Datum> {
        let token = self.peek();
        let datum = match (token.class, token.spelling.as_str()) {
            (Class::Number, digits) => self.number(digits, token.span)?,
            (Class::Text, _) => {
                let mut inside = self.source(token.span).chars();
                inside.next();
                inside.next_back();
                Datum::text(inside.as_str())
            }
            (_, truth @ ("true" | "false")) => Datum::Truth(truth == "true"),
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        Ok(datum)
    }

    pub(super) fn number(&self, digits: &str, span: Span) -> Parsed<Datum> {
        let mistake =
            if let Some(end) = digits.find(|mark: char| mark.is_alphabetic() || mark == '_') {
                diagnose!(
                    "{} is not a number, a die or a name. Write a number in plain digits, and \
                 multiply with “*”.",
                    quoted(digits)
                )
                .suggest(&format!("{} * {}", &digits[..end], &digits[end..]))
                .suggest(&digits.replace('_', ""))
            } else if digits.len() > 1 && digits.starts_with('0') && is_digits(digits) {
                // The end of `1,000` would otherwise be an item of its own.
                diagnose!("A number cannot begin with 0. Write a thousand as 1000.")
            } else {
                match read_exact(digits) {
                    Ok(number) => return Ok(number.into()),
                    Err(mistake) => mistake,
                }
            };
        Err(mistake.at_part_of(self.text, span.range()))
    }

    fn list(&mut self) -> Parsed<Shape> {
        self.advance();
        let mut items = Vec::new();
        while !self.eat("]") {
            let item = self.term()?;
            if items.is_empty() && self.eat("for") {
                return self.comprehension(item);
            }
            items.push(item);
            if !self.is_at("]") && !self.eat(",") {
                return Err(self.expected("a comma or “]”"));
            }
        }
        Ok(Shape::Apply(Function::ListOf, items))
    }

    fn comprehension(&mut self, item: Term) -> Parsed<Shape> {
        let name = self.name()?;
        self.expect("in")?;
        let list = self.term()?;
        let filter = if self.eat("if") { Some(self.term()?) } else { None };
        self.expect("]")?;
        Ok(Shape::Comprehension(Box::new(Comprehension { name, list, filter, item })))
    }

    fn call(&mut self) -> Parsed<Shape> {
        let word = self.advance();
        let name = word.spelling.as_str();
        let Some((_, usage)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            let known = FUNCTIONS.map(|(known, _)| known);
            let unknown = diagnose!(
                "There is no function {}. The functions are {}.",
                self.quote(word.span),
                known.join(", ")
            );
            let near = known.iter().filter(|known| is_slip_for(name, known, 1));
            let unknown = near.fold(unknown, |unknown, known| unknown.suggest(known));
            return Err(unknown.at_part_of(self.text, word.span.range()));
        };
        self.advance();
        let (mut arguments, mut relation) = (vec![self.term()?], None);
        while self.eat(",") {
            if name == "count" {
                relation = self.eat_relation();
            }
            arguments.push(self.term()?);
        }
        self.expect(")")?;
        let span = self.since(word.span);
        called(name, arguments, relation.unwrap_or(Relation::Equal), span)
            .ok_or_else(|| diagnose!("Write “{name}” as in {usage}.").at(span.range()).into_final())
    }
}

type Join<'a> = &'a dyn Fn(Box<[Term; 2]>) -> Shape;

/// A few operands are joined from the left. Many are joined by halves, to keep the tree shallow.
fn joined(mut operands: Vec<Term>, join: Join) -> Term {
    const FEW: usize = 12;
    let count = operands.len();
    if count == 1 {
        return operands.remove(0);
    }
    let right = operands.split_off(if count <= FEW { count - 1 } else { count / 2 });
    let (left, right) = (joined(operands, join), joined(right, join));
    let span = left.span.to(right.span);
    join(Box::new([left, right])).at(span)
}

fn relation(sign: &str) -> Option<Relation> {
    Some(match sign {
        "=" | "==" => Relation::Equal,
        "!=" => Relation::Unequal,
        "<" => Relation::Less,
        "<=" => Relation::AtMost,
        ">" => Relation::Greater,
        ">=" => Relation::AtLeast,
        _ => return None,
    })
}

/// `None` if the function does not take so many arguments.
fn called(name: &str, mut arguments: Vec<Term>, relation: Relation, span: Span) -> Option<Shape> {
    let function = match (name, arguments.len()) {
        ("chance", 1) => return Some(Shape::Chance(Box::new(arguments.remove(0)))),
        ("pick", 1) => return Some(Shape::Pick(Box::new(arguments.remove(0)))),
        ("shuffle", 1) => return Some(Shape::Shuffle(Box::new(arguments.remove(0)))),
        ("max" | "min", 3..) => {
            let list = Shape::Apply(Function::ListOf, arguments).at(span);
            return called(name, vec![list], relation, span);
        }
        ("size" | "len", 1) => Function::Size,
        ("sum", 1) => Function::Sum,
        ("product", 1) => Function::Product,
        ("max", 1) => Function::Max,
        ("min", 1) => Function::Min,
        ("max", 2) => Function::Arithmetic(Operator::Max),
        ("min", 2) => Function::Arithmetic(Operator::Min),
        ("first", 1) => Function::First,
        ("last", 1) => Function::Last,
        ("sort", 1) => Function::Sort,
        ("different", 1) => Function::Different,
        ("most", 1) => Function::Most,
        ("count", 2) => Function::Count(relation),
        ("longest", 1 | 2) => Function::Longest,
        ("highest", 2) => Function::Highest,
        ("lowest", 2) => Function::Lowest,
        ("subsets", 1) => Function::Subsets,
        ("rank", 1) => Function::Rank,
        ("suit", 1) => Function::Suit,
        ("abs", 1) => Function::Abs,
        ("floor", 1) => Function::Floor,
        ("ceil", 1) => Function::Ceil,
        _ => return None,
    };
    Some(Shape::Apply(function, arguments))
}

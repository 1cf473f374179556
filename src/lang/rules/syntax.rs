//! The syntax tree: rules as they were written, with one spelling for each idea.

use std::iter;

use crate::chance::{Dice, Modifier};
use crate::exact::Fraction;
use crate::lang::amount::{Amount, Operator, Relation};
use crate::lang::datum::{Card, Datum, List};
use crate::lang::fault::Span;
use crate::lang::function::{Function, Work, to_number};

/// The two sides of a coin.
pub const HEADS: &str = "H";
pub const TAILS: &str = "T";

/// The names that have a value unless the game sets them.
pub const BUILT_IN: [&str; 5] = ["heads", "tails", "cards", "ranks", "suits"];

/// A name, by its place among the names of its rules. Spellings that differ in case are one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub usize);

/// What is known of a name from the whole text.
#[derive(Clone, Debug, PartialEq)]
pub struct Usage {
    /// As it was first written.
    pub spelling: String,
    /// Whether `=`, `let`, `choose` or a `for` line gives it a value, with no owner.
    pub is_set: bool,
    /// Whether `each has` gives it a value.
    pub is_personal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    pub name: Name,
    pub owner: Option<Owner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    /// `my`
    Mover,
    /// `their`
    Opponent,
    /// `Ann's`, by her seat from 0.
    Player(usize),
}

/// Something that can be changed: `x`, `my hand`, `board[i][j]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub variable: Variable,
    pub indices: Vec<Term>,
    pub span: Span,
}

/// A statement. The span of one with a block is that of its heading.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub command: Command,
    pub span: Span,
}

/// The parts of each are worked out in the order of the text, and then the change is made to the
/// variable as it stands, after any `draw` among them.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Gives a setting, by its place among them, its value.
    Let(Name, usize),
    Assign(Place, Term),
    /// `+=`, `-=` and `*=`. The old value is read before the term is worked out.
    Update(Place, Operator, Term),
    Add(Term, Place),
    Remove(Term, Place),
    /// A `draw` alone.
    Discard(Term),
    EachHas(Name, Term),
    If(Term, Vec<Line>, Vec<Line>),
    Repeat(Repetition, Vec<Line>),
    TakeTurns(Vec<Line>),
    Stop,
    EndTurn,
    End(Verdict),
    Choose(Decision),
    Given(Term),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Repetition {
    Forever,
    Times(Term),
    Until(Term),
    While(Term),
    For(Name, Term),
}

/// How a line ends the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Lose,
    /// `tie`, and `end game`.
    Tie,
    /// `Ann wins`, by her seat from 0.
    Winner(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// A seat from 0, if it is not just whoever has the turn.
    pub chooser: Option<usize>,
    pub variable: Variable,
    /// A list. Options with commas between them have been made one.
    pub options: Term,
    /// The `where`, in which the variable is each option in turn.
    pub filter: Option<Term>,
}

/// An expression, which may hold chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub shape: Shape,
    pub span: Span,
    /// The most terms on any path down from this one.
    height: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Constant(Datum),
    Variable(Variable),
    Apply(Function, Vec<Term>),
    /// `a < b < c`: two comparisons or more, which stop at the first that fails.
    Chain(Box<Term>, Vec<(Relation, Term)>),
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
    If(Box<[Term; 3]>),
    Comprehension(Box<Comprehension>),
    Dice(Box<Handful>),
    /// Dice in braces that are more than one handful, such as `{4d6+3d8}kh1`.
    Group(Dice),
    /// `coin` and, with a count, `flip`. The bias is the chance of heads.
    Coins {
        count: Option<Box<Term>>,
        bias: Option<Box<Term>>,
    },
    Chance(Box<Term>),
    Pick(Box<Term>),
    Shuffle(Box<Term>),
    Draw {
        count: Option<Box<Term>>,
        urn: Place,
    },
}

/// `[item for name in list if filter]`. The name lasts only for the filter and the item.
#[derive(Clone, Debug, PartialEq)]
pub struct Comprehension {
    pub name: Name,
    pub list: Term,
    pub filter: Option<Term>,
    pub item: Term,
}

/// Like dice, thrown together.
#[derive(Clone, Debug, PartialEq)]
pub struct Handful {
    /// One die, if there is none.
    pub count: Option<Term>,
    pub faces: Faces,
    /// Whether its top face explodes where no modifier can say so, as in `d(n)!`.
    pub explodes: bool,
    pub modifiers: Vec<Modifier>,
    /// With `roll`, it gives the sorted dice and not their total.
    pub is_listed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Faces {
    /// From 1 to this count.
    Numbered(Term),
    Custom(List),
}

impl Usage {
    pub fn hides_a_built_in(&self) -> bool {
        let is_built_in = BUILT_IN.iter().any(|name| name.eq_ignore_ascii_case(&self.spelling));
        is_built_in && (self.is_set || self.is_personal)
    }

    /// The value that it starts with, if it is built in and the game does not hide it.
    pub fn built_in(&self) -> Option<Datum> {
        if self.is_set || self.is_personal {
            return None;
        }
        let pack = |face: fn(Card) -> Datum| Card::pack().map(face).collect::<List>().sorted();
        Some(match self.spelling.to_lowercase().as_str() {
            "heads" => Datum::text(HEADS),
            "tails" => Datum::text(TAILS),
            "cards" => pack(Datum::Card).into(),
            "ranks" => pack(|card| Datum::whole(card.rank())).into(),
            "suits" => pack(|card| Datum::text(Card::SUITS[card.suit()])).into(),
            _ => return None,
        })
    }
}

impl From<Name> for Variable {
    fn from(name: Name) -> Self {
        Self { name, owner: None }
    }
}

impl Command {
    pub fn blocks(&self) -> [&[Line]; 2] {
        match self {
            Self::If(_, then, otherwise) => [then, otherwise],
            Self::Repeat(_, body) | Self::TakeTurns(body) => [body, &[]],
            _ => [&[], &[]],
        }
    }

    /// What it changes, apart from its blocks and any `draw`.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Assign(place, _)
            | Self::Update(place, ..)
            | Self::Add(_, place)
            | Self::Remove(_, place) => Some(place),
            _ => None,
        }
    }

    /// The name to which it gives a whole new value.
    pub fn sets(&self) -> Option<Name> {
        match self {
            Self::Let(name, _)
            | Self::EachHas(name, _)
            | Self::Repeat(Repetition::For(name, _), _) => Some(*name),
            Self::Assign(place, _) if place.indices.is_empty() => Some(place.variable.name),
            Self::Choose(decision) => Some(decision.variable.name),
            _ => None,
        }
    }

    /// Its terms, apart from those in its blocks.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Assign(place, term)
            | Self::Update(place, _, term)
            | Self::Add(term, place)
            | Self::Remove(term, place) => place.indices.iter().chain([term]).collect(),
            Self::Discard(term)
            | Self::EachHas(_, term)
            | Self::If(term, ..)
            | Self::Given(term)
            | Self::Repeat(
                Repetition::Times(term)
                | Repetition::Until(term)
                | Repetition::While(term)
                | Repetition::For(_, term),
                _,
            ) => vec![term],
            Self::Choose(decision) => {
                iter::once(&decision.options).chain(&decision.filter).collect()
            }
            Self::Let(..)
            | Self::Repeat(Repetition::Forever, _)
            | Self::TakeTurns(_)
            | Self::Stop
            | Self::EndTurn
            | Self::End(_) => Vec::new(),
        }
    }

    /// Whether the line after it could ever be next, whatever the conditions come to.
    pub fn can_go_on(&self) -> bool {
        match self {
            Self::If(_, then, otherwise) => can_finish(then) || can_finish(otherwise),
            Self::Repeat(Repetition::Forever, body) => has_stop(body),
            Self::Repeat(Repetition::Until(_), body) => can_finish(body) || has_stop(body),
            Self::TakeTurns(_) | Self::Stop | Self::EndTurn | Self::End(_) => false,
            _ => true,
        }
    }
}

/// Whether play could run off the end of a block.
pub fn can_finish(block: &[Line]) -> bool {
    block.iter().all(|line| line.command.can_go_on())
}

/// Whether a loop's body has a `stop` for that loop.
fn has_stop(body: &[Line]) -> bool {
    body.iter().any(|line| match &line.command {
        Command::If(_, then, otherwise) => has_stop(then) || has_stop(otherwise),
        command => *command == Command::Stop,
    })
}

/// Every line of a block, at any depth, in the order of the text.
pub fn lines_in(block: &[Line]) -> impl Iterator<Item = &Line> {
    let mut pending: Vec<&Line> = block.iter().rev().collect();
    iter::from_fn(move || {
        let line = pending.pop()?;
        pending.extend(line.command.blocks().into_iter().flatten().rev());
        Some(line)
    })
}

impl Shape {
    pub fn at(self, span: Span) -> Term {
        let below = self.parts().into_iter().map(Term::height).max().unwrap_or(0);
        // Each of these is lowered to one level more.
        let links = match &self {
            Self::Chain(_, links) => links.len(),
            Self::Draw { urn, .. } => urn.indices.len(),
            _ => 0,
        };
        Term { shape: self, span, height: below + links + 1 }
    }

    /// The terms just within it, in the order in which they are first worked out.
    pub fn parts(&self) -> Vec<&Term> {
        match self {
            Self::Constant(_) | Self::Variable(_) | Self::Group(_) => Vec::new(),
            Self::Apply(_, arguments) => arguments.iter().collect(),
            Self::Chain(first, links) => {
                iter::once(&**first).chain(links.iter().map(|(_, term)| term)).collect()
            }
            Self::And(parts) | Self::Or(parts) => parts.iter().collect(),
            Self::If(parts) => parts.iter().collect(),
            Self::Comprehension(each) => {
                iter::once(&each.list).chain(&each.filter).chain([&each.item]).collect()
            }
            Self::Dice(handful) => match &handful.faces {
                Faces::Numbered(sides) => handful.count.iter().chain([sides]).collect(),
                Faces::Custom(_) => handful.count.iter().collect(),
            },
            Self::Coins { count, bias } => count.iter().chain(bias).map(Box::as_ref).collect(),
            Self::Chance(only) | Self::Pick(only) | Self::Shuffle(only) => vec![only],
            Self::Draw { count, urn } => count.as_deref().into_iter().chain(&urn.indices).collect(),
        }
    }

    pub fn is_chance(&self) -> bool {
        use Shape::{Chance, Coins, Dice, Draw, Group, Pick, Shuffle};
        matches!(
            self,
            Dice(_) | Group(_) | Coins { .. } | Chance(_) | Pick(_) | Shuffle(_) | Draw { .. }
        )
    }

    /// Whether its form alone shows that it is true or false.
    pub fn is_condition(&self) -> bool {
        use Function::{Compare, EndsWith, Has, In, IsEven, IsOdd, IsPrime, IsSquare, Not};
        match self {
            Self::Apply(function, _) => matches!(
                function,
                Compare(_) | Not | IsOdd | IsEven | IsSquare | IsPrime | In | EndsWith | Has
            ),
            Self::Constant(datum) => matches!(datum, Datum::Truth(_)),
            _ => matches!(self, Self::Chain(..) | Self::And(_) | Self::Or(_) | Self::Chance(_)),
        }
    }

    /// The variable that it reads or draws from, apart from those of its parts.
    pub fn variable(&self) -> Option<Variable> {
        match self {
            Self::Variable(variable) => Some(*variable),
            Self::Draw { urn, .. } => Some(urn.variable),
            _ => None,
        }
    }
}

impl Term {
    pub fn height(&self) -> usize {
        self.height
    }

    /// Itself and its parts at any depth, outer ones first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        iter::from_fn(move || {
            let term = pending.pop()?;
            pending.extend(term.shape.parts().into_iter().rev());
            Some(term)
        })
    }

    /// Its value, if it is arithmetic on numbers alone, such as `-1/3`.
    pub fn plain_number(&self) -> Option<Fraction> {
        /// Arithmetic on longer numbers is slow, and nothing here counts work.
        const MOST_BITS: u64 = 512;
        let value = match &self.shape {
            Shape::Constant(value) => value.clone(),
            Shape::Apply(
                function @ (Function::Arithmetic(_) | Function::Negate | Function::Power),
                arguments,
            ) => {
                let value = |argument: &Self| argument.plain_number().map(Datum::from);
                let arguments: Vec<Datum> = arguments.iter().map(value).collect::<Option<_>>()?;
                function.apply(&arguments, &mut Work::default()).ok()?
            }
            _ => return None,
        };
        let number = to_number(&value).ok().filter(|number| number.excess_bits() <= MOST_BITS);
        number.map(Amount::fraction)
    }

    /// The first throw in it.
    pub fn chance(&self) -> Option<&Self> {
        self.walk().find(|term| term.shape.is_chance())
    }

    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        self.walk().filter_map(|term| term.shape.variable())
    }
}

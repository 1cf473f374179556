//! Tokens to a syntax tree, by recursive descent.
//!
//! ```text
//! rules     = { line }, { question }
//! question  = ("find" | "maximise" | "minimise"), term
//! block     = ":", simple, { ";", simple } | [":"], INDENT, line, { line }, DEDENT
//! line      = simple
//!           | "if", term, block, { "else", "if", term, block }, ["else", block]
//!           | "repeat", [term, "times" | "until", term], block | "while", term, block
//!           | "for", NAME, "in", term, block | "take", "turns", block
//! simple    = place, ("=" | "+=" | "-=" | "*="), term
//!           | "let", NAME, "=", term, ["from", term, "to", term, ["by", term]]
//!           | "add", term, "to", place | "remove", term, "from", place | draw
//!           | "players", NAME, { ",", NAME } | "each", "has", NAME, "=", term
//!           | ("choose" | NAME, "chooses"), variable, "from", terms, ["where", term]
//!           | "stop" | "end", ("turn" | "game") | "win" | "lose" | "tie" | NAME, "wins"
//!           | "given", term
//! place     = variable, { "[", term, "]" }
//! variable  = ["my" | "their" | NAME, "'s"], NAME
//!
//! terms     = term, { ",", term }
//! term      = "if", term, "then", term, "else", term | either
//! either    = both, { "or", both }
//! both      = negation, { "and", negation }
//! negation  = "not", negation | test
//! test      = range, [ RELATION, range, { RELATION, range }
//!                    | (["not"], "in" | "has" | "ends", "with"), range
//!                    | "is", ["not"], ("odd" | "even" | "square" | "prime") ]
//! range     = sum, ["..", sum]
//! sum       = product, { ("+" | "-"), product }
//! product   = signed, { ("*" | "/" | "mod" | "of"), signed }
//! signed    = "-", signed | indexed, ["^", signed]
//! indexed   = (atom | chance), { "[", term, "]" }
//! atom      = NUMBER | TEXT | "true" | "false" | variable | NAME, "(", terms, ")"
//!           | "count", "(", term, ",", RELATION, term, ")" | "(", term, ")"
//!           | "[", [terms], "]" | "[", term, "for", NAME, "in", term, ["if", term], "]"
//! chance    = ["roll"], [atom], die | coin | "flip", atom, [coin] | draw
//! die       = DIE | "d", "(", term, ")", ["!"]
//! coin      = "coin", ["(", term, ")"]
//! draw      = "draw", [atom], "from", place
//! ```
//!
//! It also refuses a line that has no meaning where it stands, such as `stop` outside any loop.

mod chance;
mod declarations;
mod lines;
mod terms;

use rustc_hash::FxHashMap;

use super::Rules;
use super::syntax::{Command, Name, Shape, Term, Usage, Verdict, can_finish, lines_in};
use super::tokens::{Class, Token, Tokens, tokenise};
use crate::lang::fault::Span;
use crate::link::{Diagnostic, Parsed, diagnose, quoted};
pub use terms::FUNCTIONS;

/// How deep blocks may be nested, and also terms. Every later pass recurses on both.
const DEEPEST: usize = 64;
const LONGEST_NAME: usize = 64;

#[rustfmt::skip]
pub const RESERVED: [&str; 22] = [
    "if", "then", "else", "and", "or", "not", "in", "is", "of", "mod", "for", "from", "to",
    "where", "my", "their", "true", "false", "coin", "roll", "flip", "draw",
];

pub fn parse(text: &str) -> Parsed<Rules> {
    let Tokens { tokens, heading } = tokenise(text)?;
    let mut parser = Parser { text, tokens: &tokens, ..Parser::default() };
    let body = parser.lines()?;

    let verdicts = || {
        lines_in(&body).filter_map(|line| match line.command {
            Command::End(verdict) => Some(verdict),
            _ => None,
        })
    };
    let can_be_won = verdicts().any(|verdict| verdict != Verdict::Tie);
    let can_end_level = can_finish(&body) || verdicts().any(|verdict| verdict == Verdict::Tie);
    let has_choices = lines_in(&body).any(|line| matches!(line.command, Command::Choose(_)));
    let story: Vec<&str> =
        heading.iter().skip(1).flat_map(|line| line.split_whitespace()).collect();
    Ok(Rules {
        text: text.to_owned(),
        title: heading.first().filter(|title| !title.is_empty()).cloned(),
        story: story.join(" "),
        body,
        has_choices,
        can_be_won,
        can_tie: can_be_won && can_end_level,
        ..parser.rules
    })
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// How many tokens have been read.
    position: usize,
    /// All but the body, so far.
    rules: Rules,
    names: FxHashMap<&'a str, Name>,
    context: Context,
    /// How many terms are open.
    open_terms: usize,
    /// Whether a line has been read whose meaning depends on who plays.
    has_used_players: bool,
}

/// What stands around a line.
#[derive(Clone, Copy, Default)]
struct Context {
    depth: usize,
    /// Whether `stop` has a loop to leave, within any `take turns`.
    is_in_loop: bool,
    is_in_turns: bool,
    /// Whether its block is the rest of a line.
    is_inline: bool,
}

impl<'a> Parser<'a> {
    /// The token after so many others.
    fn ahead(&self, skipped: usize) -> &'a Token {
        &self.tokens[(self.position + skipped).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> &'a Token {
        self.ahead(0)
    }

    fn is_at(&self, spelling: &str) -> bool {
        self.peek().spelling == spelling
    }

    fn advance(&mut self) -> &'a Token {
        let token = self.peek();
        self.position += usize::from(token.class != Class::End);
        token
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let is_next = self.is_at(spelling);
        self.position += usize::from(is_next);
        is_next
    }

    fn eat_class(&mut self, class: Class) -> bool {
        let is_next = self.peek().class == class;
        self.position += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat(spelling) { Ok(()) } else { Err(self.expected(&quoted(spelling))) }
    }

    /// That the next token is not what the grammar wants.
    fn expected(&self, wanted: &str) -> Diagnostic {
        let token = self.peek();
        if token.class == Class::Newline {
            let last = self.since(self.tokens[self.position - 1].span);
            return diagnose!("The line ends too soon: {wanted} must come next.").at(last.range());
        }
        diagnose!("This needs {wanted} here, and not {}.", self.quote(token.span))
            .at(token.span.range())
    }

    /// Whether the next token follows the last with no space.
    fn is_touching(&self) -> bool {
        self.tokens[self.position - 1].span.end == self.peek().span.start
    }

    /// From the start of a span to the end of the last token that was read.
    fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.position - 1].span)
    }

    fn source(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    fn quote(&self, span: Span) -> String {
        quoted(self.source(span))
    }

    /// A word that is free to be a name.
    fn free_word(&mut self) -> Parsed<&'a Token> {
        if !is_free_word(self.peek()) {
            return Err(self.expected("a name"));
        }
        if self.peek().spelling.chars().count() > LONGEST_NAME {
            let long = diagnose!("A name may have up to {LONGEST_NAME} letters.");
            return Err(long.at(self.peek().span.range()));
        }
        Ok(self.advance())
    }

    fn name(&mut self) -> Parsed<Name> {
        let word = self.free_word()?;
        let unused = Name(self.names.len());
        let name = *self.names.entry(&word.spelling).or_insert(unused);
        if name == unused {
            let spelling = self.source(word.span).to_owned();
            self.rules.names.push(Usage { spelling, is_set: false, is_personal: false });
        }
        Ok(name)
    }

    /// A name that the game gives a value.
    fn set_name(&mut self) -> Parsed<Name> {
        let name = self.name()?;
        self.rules.names[name.0].is_set = true;
        Ok(name)
    }

    /// The term that has just been read, from `start` on.
    fn finish(&self, shape: Shape, start: Span) -> Parsed<Term> {
        within_height(shape.at(self.since(start)))
    }
}

pub fn is_free_word(token: &Token) -> bool {
    token.class == Class::Word && !RESERVED.contains(&token.spelling.as_str())
}

fn within_height(term: Term) -> Parsed<Term> {
    if term.height() > DEEPEST { Err(too_involved(term.span)) } else { Ok(term) }
}

fn too_involved(span: Span) -> Diagnostic {
    diagnose!(
        "This has more than {DEEPEST} brackets or operations one within another, which is the \
         limit. Give a part of it a name, on a line of its own."
    )
    .at(span.range())
}

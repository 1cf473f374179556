//! Statements and blocks.

use super::{Context, DEEPEST, Parser, is_free_word};
use crate::lang::amount::Operator;
use crate::lang::datum::Datum;
use crate::lang::fault::{Limit, Span};
use crate::lang::function::Function;
use crate::lang::rules::Aim;
use crate::lang::rules::syntax::{
    Command, Decision, Line, Owner, Place, Repetition, Shape, Variable, Verdict,
};
use crate::lang::rules::tokens::Class;
use crate::link::{Parsed, diagnose};

const ASSIGNMENTS: [(&str, Option<Operator>); 4] = [
    ("=", None),
    ("+=", Some(Operator::Add)),
    ("-=", Some(Operator::Subtract)),
    ("*=", Some(Operator::Multiply)),
];

impl Parser<'_> {
    /// The lines up to the end of their block.
    pub(super) fn lines(&mut self) -> Parsed<Vec<Line>> {
        let mut lines = Vec::new();
        while !matches!(self.peek().class, Class::Dedent | Class::End) {
            if self.peek().class == Class::Indent {
                let stray = diagnose!(
                    "This line is indented, but the one above it does not open a block. Only a \
                     line that ends with a colon does, such as “if x = 6:”."
                );
                return Err(stray.at(self.peek().span.range()));
            }
            self.rest_of_line(&mut lines)?;
        }
        Ok(lines)
    }

    fn rest_of_line(&mut self, lines: &mut Vec<Line>) -> Parsed<()> {
        loop {
            let line = self.line()?;
            let has_block = line.as_ref().is_some_and(|line| !line.command.blocks()[0].is_empty());
            lines.extend(line);
            if has_block {
                return Ok(());
            }
            let is_parted = self.eat(";");
            if self.eat_class(Class::Newline) {
                return Ok(());
            }
            if !is_parted {
                return Err(self.expected("the end of the line"));
            }
        }
    }

    /// A statement, or `None` for the players or a question, which are kept apart.
    fn line(&mut self) -> Parsed<Option<Line>> {
        let start = self.peek().span;
        let word = if self.is_at_assignment() { "" } else { &self.peek().spelling };
        let aim = match word {
            "find" => Some(Aim::Find),
            "maximise" | "maximize" => Some(Aim::Maximise),
            "minimise" | "minimize" => Some(Aim::Minimise),
            _ => None,
        };
        if let Some(aim) = aim {
            return self.question(aim).map(|()| None);
        }
        if let Some(question) = self.rules.questions.last() {
            let early = diagnose!(
                "Questions stand last, and are read when the game has ended. Move this one to \
                 the end. To ask about this moment, give the value a name here."
            );
            return Err(early.at(question.span.range()));
        }
        match word {
            "players" => self.players().map(|()| None),
            "if" | "repeat" | "while" | "for" | "take" if self.context.is_inline => {
                let second = diagnose!(
                    "A line can have only one colon. Put this on a line of its own, indented."
                );
                Err(second.at(start.range()))
            }
            "if" => self.conditional(start).map(Some),
            "repeat" | "while" | "for" => self.repetition().map(Some),
            "take" => self.turns().map(Some),
            _ => Ok(Some(Line { command: self.simple(word)?, span: self.since(start) })),
        }
    }

    /// Few words are reserved, so what follows the first says whether it is a name.
    fn is_at_assignment(&self) -> bool {
        let (first, second) = (self.peek(), self.ahead(1));
        let is_indexed = second.spelling == "[" && first.span.end == second.span.start;
        let is_assigned = ASSIGNMENTS.iter().any(|(sign, _)| second.spelling == *sign);
        is_free_word(first) && (is_indexed || is_assigned || second.spelling == "'s")
    }

    fn block(&mut self, context: Context) -> Parsed<Vec<Line>> {
        let outer = self.context;
        let colon = self.peek().span;
        let has_colon = self.eat(":");
        let is_inline = self.peek().class != Class::Newline;
        let is_indented = !is_inline && self.ahead(1).class == Class::Indent;
        if !has_colon && !is_indented {
            return Err(self.expected("a colon"));
        }
        self.context = Context { is_inline, ..context };
        self.descend(colon)?;
        let mut lines = Vec::new();
        if is_inline {
            self.rest_of_line(&mut lines)?;
        } else if is_indented {
            self.position += 2;
            lines = self.lines()?;
            self.advance();
        } else {
            let empty = diagnose!("Indent the lines that belong under this colon.");
            return Err(empty.at(colon.range()));
        }
        self.context = outer;
        Ok(lines)
    }

    fn descend(&mut self, span: Span) -> Parsed<()> {
        self.context.depth += 1;
        if self.context.depth > DEEPEST {
            let deep = diagnose!(
                "Blocks may be nested {DEEPEST} deep, and each “else if” counts as one more."
            );
            return Err(deep.at(span.range()));
        }
        Ok(())
    }

    /// From `if` or `elif` on.
    fn conditional(&mut self, start: Span) -> Parsed<Line> {
        self.advance();
        let condition = self.term()?;
        let span = self.since(start);
        let then = self.block(self.context)?;
        let next = self.peek().span;
        let has_else = self.eat("else");
        let goes_on = if has_else {
            self.is_at("if")
        } else {
            self.is_at("elif") && !self.is_at_assignment()
        };
        let mut otherwise = Vec::new();
        if goes_on {
            self.descend(next)?;
            otherwise.push(self.conditional(next)?);
            self.context.depth -= 1;
        } else if has_else {
            otherwise = self.block(self.context)?;
        }
        Ok(Line { command: Command::If(condition, then, otherwise), span })
    }

    fn repetition(&mut self) -> Parsed<Line> {
        let word = self.advance();
        let repetition = match word.spelling.as_str() {
            "while" => match self.term()? {
                always if always.shape == Shape::Constant(Datum::Truth(true)) => {
                    Repetition::Forever
                }
                condition => Repetition::While(condition),
            },
            "for" => {
                let name = self.set_name()?;
                self.expect("in")?;
                Repetition::For(name, self.term()?)
            }
            _ if self.is_at(":") || self.peek().class == Class::Newline => Repetition::Forever,
            _ if self.eat("until") => Repetition::Until(self.term()?),
            _ => {
                let count = self.term()?;
                if !self.eat("time") {
                    self.expect("times")?;
                }
                Repetition::Times(count)
            }
        };
        let span = self.since(word.span);
        let body = self.block(Context { is_in_loop: true, ..self.context })?;
        Ok(Line { command: Command::Repeat(repetition, body), span })
    }

    fn turns(&mut self) -> Parsed<Line> {
        let start = self.advance().span;
        self.expect("turns")?;
        let span = self.since(start);
        if self.context.is_in_turns {
            return Err(diagnose!("The players are already taking turns here.").at(span.range()));
        }
        self.has_used_players = true;
        let body = self.block(Context { is_in_loop: false, is_in_turns: true, ..self.context })?;
        Ok(Line { command: Command::TakeTurns(body), span })
    }

    /// A statement with no block. `word` is its first, unless that is a name.
    fn simple(&mut self, word: &str) -> Parsed<Command> {
        let start = self.peek().span;
        match (word, self.ahead(1).spelling.as_str()) {
            ("let", _) => self.setting(),
            ("add", _) => {
                self.advance();
                let item = self.term()?;
                self.expect("to")?;
                Ok(Command::Add(item, self.place()?))
            }
            ("remove", _) => {
                self.advance();
                let item = self.term()?;
                self.expect("from")?;
                Ok(Command::Remove(item, self.place()?))
            }
            ("draw", _) => self.draw().map(Command::Discard),
            ("given", _) => {
                self.advance();
                self.term().map(Command::Given)
            }
            ("each", _) => self.each_has(),
            ("choose", _) => {
                self.need_a_mover(start, "Name the player, as in “Ann chooses x from …”")?;
                self.decision(None)
            }
            (_, "chooses") => {
                let chooser = self.player()?;
                self.decision(Some(chooser))
            }
            (_, "wins") => {
                let winner = self.player()?;
                self.advance();
                Ok(Command::End(Verdict::Winner(winner)))
            }
            ("stop" | "break", _) => self.stop(),
            ("end", _) => self.end(),
            ("win" | "lose" | "tie", _) => self.verdict().map(Command::End),
            ("else" | "elif", _) => {
                let stray = diagnose!(
                    "{} must begin a line, and line up with an “if” just above it.",
                    self.quote(start)
                );
                Err(stray.at(start.range()))
            }
            _ => self.assignment(),
        }
    }

    fn assignment(&mut self) -> Parsed<Command> {
        if !is_free_word(self.peek()) && !self.is_at("my") && !self.is_at("their") {
            return Err(self.expected("something to do, such as “x = d6”,"));
        }
        let place = self.place()?;
        let Some(&(_, operator)) = ASSIGNMENTS.iter().find(|(sign, _)| self.eat(sign)) else {
            let idle = diagnose!(
                "A line cannot begin with {}, unless it gives that a value with “=”.",
                self.quote(place.span)
            );
            return Err(idle.at(place.span.range()));
        };
        let value = self.term()?;
        if let Some(operator) = operator {
            return Ok(Command::Update(place, operator, value));
        }
        if place.indices.is_empty() {
            self.note_set(place.variable);
        }
        Ok(Command::Assign(place, value))
    }

    fn note_set(&mut self, variable: Variable) {
        self.rules.names[variable.name.0].is_set |= variable.owner.is_none();
    }

    fn each_has(&mut self) -> Parsed<Command> {
        self.advance();
        self.expect("has")?;
        let name = self.name()?;
        self.rules.names[name.0].is_personal = true;
        self.has_used_players = true;
        self.expect("=")?;
        Ok(Command::EachHas(name, self.term()?))
    }

    /// From `choose` or `chooses` on.
    fn decision(&mut self, chooser: Option<usize>) -> Parsed<Command> {
        self.advance();
        let variable = self.variable()?;
        self.note_set(variable);
        self.expect("from")?;
        let mut options = self.term()?;
        if self.is_at(",") {
            let start = options.span;
            let mut each = vec![options];
            while self.eat(",") {
                each.push(self.term()?);
            }
            options = self.finish(Shape::Apply(Function::ListOf, each), start)?;
        }
        let filter = if self.eat("where") { Some(self.term()?) } else { None };
        Ok(Command::Choose(Decision { chooser, variable, options, filter }))
    }

    fn stop(&mut self) -> Parsed<Command> {
        let span = self.advance().span;
        let stray = match self.context {
            Context { is_in_loop: true, .. } => return Ok(Command::Stop),
            Context { is_in_turns: true, .. } => {
                diagnose!("Here {} could end the turn or the game. Say which.", self.quote(span))
                    .suggest("end turn")
            }
            _ => diagnose!("{} leaves a loop, and this is not in one.", self.quote(span)),
        };
        Err(stray.suggest("end game").at_part_of(self.text, span.range()))
    }

    fn end(&mut self) -> Parsed<Command> {
        let start = self.advance().span;
        if self.eat("game") {
            return Ok(Command::End(Verdict::Tie));
        }
        if !self.eat("turn") {
            return Err(self.expected("“turn” or “game”"));
        }
        if !self.context.is_in_turns {
            let stray = diagnose!(
                "There is no turn to end outside “take turns”. To leave a loop, write “stop”."
            );
            return Err(stray.suggest("stop").at_part_of(self.text, self.since(start).range()));
        }
        Ok(Command::EndTurn)
    }

    fn verdict(&mut self) -> Parsed<Verdict> {
        let word = self.advance();
        if word.spelling == "tie" {
            return Ok(Verdict::Tie);
        }
        let remedy = "Name the winner, as in “Ann wins”";
        self.need_a_mover(word.span, remedy)?;
        if word.spelling == "win" {
            return Ok(Verdict::Win);
        }
        if self.rules.seats() > 2 {
            let unclear =
                diagnose!("With more than two players, “lose” does not say who wins. {remedy}.");
            return Err(unclear.at(word.span.range()));
        }
        Ok(Verdict::Lose)
    }

    /// Refuses a word that is about whoever has the turn, where nobody has.
    fn need_a_mover(&mut self, word: Span, remedy: &str) -> Parsed<()> {
        self.has_used_players = true;
        if self.context.is_in_turns || self.rules.seats() == 1 {
            return Ok(());
        }
        let written = self.source(word);
        let mut nobody = diagnose!(
            "“{written}” is about whoever has the turn, and outside “take turns” nobody has. \
             {}.",
            remedy.replace("Ann", &self.rules.players[0])
        );
        for player in &self.rules.players {
            nobody = nobody.suggest(&match written.to_lowercase().as_str() {
                "choose" => format!("{player} chooses"),
                "my" | "their" => format!("{player}'s"),
                _ => format!("{player} wins"),
            });
        }
        Err(nobody.at_part_of(self.text, word.range()))
    }

    pub(super) fn place(&mut self) -> Parsed<Place> {
        let start = self.peek().span;
        let variable = self.variable()?;
        let mut indices = Vec::new();
        while self.eat("[") {
            indices.push(self.term()?);
            self.expect("]")?;
            if indices.len() > Limit::DEPTH {
                return Err(diagnose!("{}", Limit::ListDepth).at(self.since(start).range()));
            }
        }
        Ok(Place { variable, indices, span: self.since(start) })
    }

    pub(super) fn variable(&mut self) -> Parsed<Variable> {
        let word = self.peek();
        let owner = match word.spelling.as_str() {
            "their" if self.rules.seats() != 2 => {
                let unclear =
                    diagnose!("“their” needs two players. Name the one, as in “Ann's score”.");
                return Err(unclear.at(word.span.range()));
            }
            "my" | "their" => {
                self.need_a_mover(word.span, "Name the player, as in “Ann's score”")?;
                Some(if word.spelling == "my" { Owner::Mover } else { Owner::Opponent })
            }
            _ if self.ahead(1).spelling == "'s" => Some(Owner::Player(self.player()?)),
            _ => None,
        };
        self.position += usize::from(owner.is_some());
        Ok(Variable { name: self.name()?, owner })
    }
}

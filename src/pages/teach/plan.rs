//! What a lesson and its sheets are made of.

use serde::{Deserialize, Serialize};

use crate::games::race::Race;
use crate::present::document::{Block, Span, Table, Text, text};

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub preparation: Vec<Block>,
    pub steps: Vec<Step>,
    pub misconceptions: Vec<Block>,
}

pub fn preparation(aims: &[&str], needs: &[&str]) -> Vec<Block> {
    let list = |items: &[&str]| Block::List(items.iter().map(|&item| item.into()).collect());
    let heading = |words: &str| Block::Heading(words.to_owned());
    vec![heading("Pupils learn to"), list(aims), heading("You need"), list(needs)]
}

pub fn misconception(belief: &str, remedy: Text) -> Block {
    Block::Paragraph(text!("{belief} {remedy}", belief = Span::strong(belief), remedy))
}

/// Whom a step's link is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    Pupils,
    /// It may show the answer.
    Teacher,
}

#[derive(Serialize, Deserialize)]
pub struct Step {
    pub minutes: u32,
    /// It gives nothing away, so that the plan can be shown with its notes hidden.
    pub title: String,
    pub notes: Vec<Block>,
    pub screen: Option<(Audience, String)>,
}

impl Step {
    pub fn new(minutes: u32, title: &str, activity: &str) -> Self {
        let notes = vec![Block::Paragraph(activity.into())];
        Self { minutes, title: title.to_owned(), notes, screen: None }
    }

    /// Adds a question for the class, and what to hope for in reply.
    pub fn ask(mut self, question: &str, reply: impl Into<Text>) -> Self {
        let question = Span::strong(&format!("Ask: “{question}”"));
        self.notes.push(Block::Paragraph(Text::sentences([question.into(), reply.into()])));
        self
    }

    pub fn link(self, audience: Audience, link: &str) -> Self {
        Self { screen: Some((audience, link.to_owned())), ..self }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Sheet {
    pub front: Front,
    pub key: Vec<Block>,
}

/// What pupils are given.
#[derive(Serialize, Deserialize)]
pub enum Front {
    /// The worksheet that any race has.
    Race(Race),
    Page(Vec<Block>),
    /// Half a page, printed twice.
    Ticket(Vec<Block>),
}

/// A question, and its answer for the key.
pub type Exercise = (&'static str, Text);

impl Sheet {
    /// A table of which pupils get only the first column, and then some exercises.
    pub fn page(task: &str, table: Table, exercises: &[Exercise]) -> Self {
        let table = table.without_download();
        let mut blank = table.clone();
        for row in &mut blank.rows {
            row[1..].fill(Text::default());
        }
        let front = vec![Block::Paragraph(task.into()), Block::Table(blank), questions(exercises)];
        Self { front: Front::Page(front), key: vec![Block::Table(table), answers(exercises)] }
    }

    pub fn ticket(exercises: &[Exercise]) -> Self {
        Self { front: Front::Ticket(vec![questions(exercises)]), key: vec![answers(exercises)] }
    }
}

fn questions(exercises: &[Exercise]) -> Block {
    Block::List(exercises.iter().map(|&(question, _)| question.into()).collect())
}

fn answers(exercises: &[Exercise]) -> Block {
    let answered = |(question, answer): &Exercise| {
        Text::sentences([Span::strong(question).into(), answer.clone()])
    };
    Block::List(exercises.iter().map(answered).collect())
}

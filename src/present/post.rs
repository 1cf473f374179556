//! A question, its answer and short working, as a person would write them on a forum. It is plain
//! text that also reads well as Markdown.

use std::iter;

use serde::{Deserialize, Serialize};

use super::document::{Answer, Block, Math, Outcome, Span, Summary, Table, Text, text};
use super::plain::{columns, with_plain_spaces};
use crate::link::{Checked, EMBED, GAMES, QUESTION, SECTION, SEED, SPOILERS};

/// The question of a contest.
pub const WHO_WINS: &str = "What are their chances?";
/// More would not be read.
const MOST_EQUATIONS: usize = 8;
const MOST_ROWS: usize = 13;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    /// The game and what is asked of it, which gives nothing away.
    pub question: String,
    /// All of it but the link.
    pub text: String,
    /// Whether it is about a game under way, whose link must then keep the moves.
    pub has_moves: bool,
}

impl Post {
    pub fn new(question: &Text, summary: &Summary, working: &[Block]) -> Self {
        Self::with_listing(question, "", summary, working)
    }

    /// The `listing` follows the question, line for line.
    pub fn with_listing(
        question: &Text,
        listing: &str,
        summary: &Summary,
        working: &[Block],
    ) -> Self {
        let mut parts = vec![prose(question), indented(listing), prose(&answer(summary))];
        for run in working.chunk_by(|block, next| {
            matches!(
                (block, next),
                (Block::Formula(_), Block::Formula(_))
                    | (Block::Table(_) | Block::Chart(_), Block::Note(_))
            )
        }) {
            // The note on a table goes with it.
            let lines: Vec<String> = run.iter().map_while(block).collect();
            parts.push(lines.join(if matches!(run[0], Block::Formula(_)) { "\n" } else { "\n\n" }));
        }
        parts.retain(|part| !part.is_empty());
        Self { question: with_plain_spaces(question), text: parts.join("\n\n"), has_moves: false }
    }

    pub fn in_full(&self, postscript: &[Block], address: &str) -> String {
        let parts = iter::once(self.text.clone()).chain(postscript.iter().filter_map(block));
        parts.chain([address.to_owned()]).collect::<Vec<_>>().join("\n\n")
    }

    /// The link that ends it: the game alone, however the page was showing that.
    pub fn link(&self, Checked { canonical, fresh, .. }: Checked) -> String {
        let mut draft = if self.has_moves { canonical } else { fresh };
        draft.remove_all(&[GAMES, SEED, SPOILERS, EMBED, QUESTION, SECTION]);
        draft.link()
    }
}

/// Whether this working has equations, and few enough for a post.
pub fn has_few_equations(working: &[Block]) -> bool {
    let equations = working.iter().filter(|block| matches!(block, Block::Formula(_)));
    (1..=MOST_EQUATIONS).contains(&equations.count())
}

fn answer(summary: &Summary) -> Text {
    let sentence = summary.sentence.to_string();
    let figure =
        summary.figure.as_ref().map(Answer::shown).filter(|shown| !sentence.contains(shown));
    let share = |outcome: &Outcome| {
        Some(text!("{name} {chance}", name = &*outcome.name, chance = outcome.chance.clone()?))
    };
    let shown = summary.outcomes.iter().filter(|outcome| outcome.is_shown());
    let shares: Vec<Text> = shown.filter_map(share).collect();
    let lead = (!summary.remark.to_string().ends_with(':')).then_some("In all: ");
    let shares = (shares.len() > 2)
        .then(|| text!("{lead}{shares}.", lead, shares = Text::joined(shares, ", ")));
    let figure = figure.map(|figure| format!("{figure}. "));
    let headline =
        text!("Answer: {figure}{sentence}.", figure, sentence = sentence.trim_end_matches('.'));
    Text::sentences([headline, summary.remark.clone(), shares.into()])
}

/// `None` for what has no place in a post.
fn block(block: &Block) -> Option<String> {
    match block {
        Block::Paragraph(text) | Block::Note(text) => Some(prose(text)),
        Block::List(items) => Some(
            items.iter().map(|item| format!("- {}", prose(item))).collect::<Vec<_>>().join("\n"),
        ),
        Block::Formula(math) => Some(indented(&formula(math))),
        Block::Table(Table { columns: headings, rows, .. }) if rows.len() <= MOST_ROWS => {
            let rows = rows.iter().map(|row| row.iter().map(with_plain_spaces).collect());
            Some(indented(&columns(&iter::once(headings.clone()).chain(rows).collect::<Vec<_>>())))
        }
        Block::Table(_) | Block::Chart(_) | Block::Heading(_) | Block::Details { .. } => None,
    }
}

/// Markdown shows such lines just as they are.
fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

/// Has a word for any `≈` that is not between two sides, and escapes only what Markdown would obey.
fn prose(text: &Text) -> String {
    let span = |span: &Span| match span {
        Span::Math(math) => formula(math),
        _ => with_plain_spaces(&Text::from(span.clone())),
    };
    let (words, mut written) = (text.0.iter().map(span).collect::<String>(), String::new());
    for (letter, next) in words.chars().zip(words.chars().skip(1).chain([' '])) {
        match letter {
            '≈' if !written
                .trim_end()
                .ends_with(|last: char| last.is_ascii_digit() || last == ')') =>
            {
                written += "about";
            }
            '\\' | '*' | '_' | '[' | '<' | '`' if !matches!(next, ' ' | '=') => {
                written.extend(['\\', letter]);
            }
            '₀' => written += "(0)",
            _ => written.push(letter),
        }
    }
    written
}

/// `x(HT) = 1/2 + 1/4 x(H)`.
fn formula(math: &Math) -> String {
    match math {
        Math::Row(parts) if let [Math::Operator(sign), term] = &parts[..] => {
            format!("{sign}{}", formula(term))
        }
        Math::Row(parts) => parts.iter().map(formula).collect::<Vec<_>>().join(" "),
        Math::Subscript(pair) => format!("{}({})", pair[0], pair[1]),
        _ => math.to_string(),
    }
}

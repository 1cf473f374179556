//! How the answer to each question is spread over the games.

use crate::engine::{Distribution, Share};
use crate::pages::rules::asked::written;
use crate::pages::rules::solved::{Setup, solved};
use crate::present::document::{Answer, Block, Table, Text, text};

/// A longer table gives way to a few percentiles.
const MOST_ROWS: usize = 60;
/// Games so long that they are at most this share of the others are not followed.
pub const UNSEEN: f64 = 1e-9;
/// A table leaves out a tail that is less likely than this.
const TAIL: f64 = 1e-4;

pub fn spread(setup: &Setup) -> Vec<Block> {
    let Ok(solved) = solved(setup) else { return Vec::new() };
    let mut blocks = Vec::new();
    for (question, answer) in solved.game.answers.questions.iter().enumerate() {
        if answer.is_chance || !matches!(answer.mean, Some(Ok(_))) {
            continue;
        }
        let subject = written(&solved.rules, question);
        let Some((chain, payoffs)) = solved.game.chain_for(question) else { continue };
        match Distribution::new(chain, payoffs, UNSEEN) {
            Some(distribution) => blocks.extend(describe(&subject, &distribution)),
            None => blocks.push(Block::Note(text!("“{subject}” is spread too widely to list."))),
        }
    }
    blocks
}

fn describe(subject: &str, distribution: &Distribution) -> [Block; 2] {
    let shares = &distribution.shares[..];
    let value = |share: &Share| Text::from(Answer::quantity(&distribution.exact_value(share)));
    let listed = if shares.len() <= MOST_ROWS {
        shares
    } else {
        &shares[..=distribution.quantile(1.0 - TAIL)]
    };
    if listed.len() > MOST_ROWS {
        let row = |percent: u8| {
            let share = &shares[distribution.quantile(f64::from(percent) / 100.0)];
            vec![format!("{percent}%").into(), value(share)]
        };
        let rows = [1, 5, 10, 25, 50, 75, 90, 95, 99].map(row).into();
        return [
            Block::Paragraph(text!(
                "“{subject}” has too many values to list. These are its percentiles:"
            )),
            Block::Table(Table::new(
                &format!("Percentiles of {subject}"),
                &["Games", "At most"],
                rows,
            )),
        ];
    }
    let mut so_far = 0.0;
    let row = |share: &Share| {
        so_far += share.chance;
        vec![value(share), format!("{:.6}", share.chance).into(), format!("{so_far:.6}").into()]
    };
    let (rows, columns) = (listed.iter().map(row).collect(), ["Value", "Chance", "At most"]);
    let apart = (listed.len() < shares.len()).then_some(", apart from the rare high ones");
    [
        Block::Paragraph(text!(
            "The values of “{subject}”{apart}, with their chances rounded:",
            apart
        )),
        Block::Table(Table::new(&format!("The chances of {subject}"), &columns, rows)),
    ]
}

//! How to win, for the rules in play.

use crate::games::nim::{Game, Hint, Last, Rules, Take};
use crate::present::document::{Block, Span, Text, text};

pub fn lesson(rules: &Rules) -> Vec<Block> {
    let has_values = rules.take != Take::Any;
    let row = if has_values { "value" } else { "heap" };
    let mut steps: Vec<Text> = Vec::new();
    if has_values {
        steps.push(
            format!(
                "Give each heap its Grundy value: the least number that is not the value of a heap \
             it can become. Under this rule, heaps of 0, 1, 2, … have the values {}, …",
                first_values(rules)
            )
            .into(),
        );
    }
    steps.extend([
        format!(
            "Split each {row} into different powers of two, so that 5 is 4 + 1, and set them out \
             in columns."
        )
        .into(),
        text!(
            "Move so that {goal}. That can always be done if one is odd: find the largest odd \
             column, and take from a heap that has a share in it.",
            goal = Span::strong("every column is even")
        ),
        format!(
            "Any reply changes just one {row}, so it makes some column odd, and you can even \
             them again. A position with no move is even, so the last move falls to you."
        )
        .into(),
    ]);
    if rules.last == Last::Loses {
        steps.push(format!(
            "Here the last move loses (misère play), so there is one exception. When evening the \
             columns would leave no {row} above 1, leave an odd number of ones instead."
        ).into());
    }
    let credit = "If the position is already lost, take little and hope for a slip. Charles \
         Bouton solved Nim in 1901; Sprague and Grundy carried his idea to other rules in the \
         1930s.";
    vec![Block::List(steps), Block::Note(credit.into())]
}

fn first_values(rules: &Rules) -> String {
    let sizes: Vec<u32> = (0..16).collect();
    let values = Game::new(rules.clone(), &sizes).map(|game| Hint::of(&game).values);
    values.unwrap_or_default().iter().map(u32::to_string).collect::<Vec<_>>().join(", ")
}

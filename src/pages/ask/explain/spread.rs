//! How what is asked is spread: its variance, and a chart with its median and its tails.

use serde::{Deserialize, Serialize};

use super::subject;
use crate::engine::Value;
use crate::exact::approximate;
use crate::lang::ask::{Question, Stop};
use crate::pages::ask::language::Nouns;
use crate::pages::ask::solved::solved;
use crate::present::document::{Answer, Block, Span, text};
use crate::present::number::{rounded, square_root};
use crate::present::tails::{Tails, tails};
use crate::present::words::capitalised;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Variance {
    /// The standard deviation, if it is known and fits a float.
    pub deviation: Option<f64>,
    pub blocks: Vec<Block>,
}

/// A chance has no variance to speak of, and none is given under the best stop.
pub fn variance(question: &Question) -> Variance {
    if question.is_chance() || question.stop == Stop::Best {
        return Variance::default();
    }
    let (deviation, said) = match solved(question).and_then(|solved| solved.variance()) {
        Ok(None) => return Variance::default(),
        Ok(Some(Value::Exact(variance))) => (
            Some(approximate(&variance).sqrt()).filter(|deviation| deviation.is_finite()),
            text!(
                "The variance is {variance}, so the standard deviation is {deviation}.",
                deviation = Span::strong(&square_root(&variance)),
                variance = Answer::quantity(&variance).named("variance"),
            ),
        ),
        Ok(Some(proved)) => {
            let deviation = proved.approximate().sqrt();
            let said = text!(
                "The variance is {variance}, so the standard deviation is about {deviation}.",
                deviation = Span::strong(&rounded(deviation, 4)),
                variance = Answer::quantity(&proved).named("variance"),
            );
            (Some(deviation), said)
        }
        Err(_) => (None, text!("The variance would take too long to find exactly.")),
    };
    Variance { deviation, blocks: vec![Block::Paragraph(said)] }
}

/// The error says why there is no chart, and is empty if there is nothing to chart.
pub fn chart(question: &Question) -> Result<Tails, String> {
    let solved = solved(question).map_err(|_| String::new())?;
    let subject = subject(question);
    let axis =
        if question.asks_length() { Nouns::of(&question.supply).draw.many } else { &subject };
    let is_whole = question.longest_game().is_some();
    match solved.distribution(question) {
        Some(distribution) if distribution.shares.len() > 1 => {
            Ok(tails(&distribution, axis, &capitalised(&subject), is_whole))
        }
        Some(_) => Err(String::new()),
        None => Err("The values are spread too widely to chart.".to_owned()),
    }
}

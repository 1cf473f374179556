//! When to stop, in words.

use super::{plain, subject};
use crate::chance::Symbol;
use crate::games::ask::{Cue, Question, Stage};
use crate::link::values::either;
use crate::pages::ask::language::{English, Nouns};
use crate::present::document::{Block, Table, Text, text};
use crate::present::number::grouped;
use crate::present::words::capitalised;

/// More stages than this go in a table.
const MOST_SAID: usize = 3;

pub fn in_words(question: &Question, rule: Option<&[Stage]>) -> (Text, Vec<Block>) {
    let draw = Nouns::of(&question.supply).draw;
    let stages = match rule {
        None => {
            return (
                text!("Stop as soon as what you hold is as much as going on is worth."),
                Vec::new(),
            );
        }
        Some([]) => {
            return (text!("There is never a choice: the first {draw} ends the game."), Vec::new());
        }
        Some(stages) => stages,
    };
    let firsts =
        [0].into_iter().chain(stages.iter().map(|stage| stage.up_to)).map(|before| before + 1);
    let stretch = |first: usize, last: usize| match last {
        _ if last == first => format!("{draw} {}", grouped(first)),
        _ => format!("{} {} to {}", draw.many, grouped(first), grouped(last)),
    };
    let rows: Vec<[String; 2]> = firsts
        .zip(stages)
        .map(|(first, it)| [stretch(first, it.up_to), advice(question, &it.stop_on)])
        .collect();
    let say = |[when, what]: &[String; 2]| text!("After {when}, {what}.");
    match &rows[..] {
        [[_, always]] => (text!("{always}.", always = capitalised(always)), Vec::new()),
        _ if rows.len() <= MOST_SAID => (Text::sentences(rows.iter().map(say)), Vec::new()),
        _ => {
            let cells = rows.iter().map(|row| row.clone().map(Text::from).into()).collect();
            let table = Block::Table(Table::new("When to stop", &["After", "What to do"], cells));
            let [when, what] = &rows[rows.len() - 1];
            let ends = Text::sentences([say(&rows[0]), text!("By {when}, {what}.")]);
            (
                ends,
                vec![Block::Details { summary: "The whole rule".to_owned(), blocks: vec![table] }],
            )
        }
    }
}

fn advice(question: &Question, cue: &Cue) -> String {
    match cue {
        Cue::Nothing => "never stop early".to_owned(),
        Cue::Anything => "stop whatever has come".to_owned(),
        Cue::Last(symbols) => format!("stop on {}", symbols_in_words(question, symbols)),
        Cue::AtLeast(_) | Cue::AtMost(_) if question.is_chance() => {
            "stop as soon as it is so".to_owned()
        }
        Cue::AtLeast(least) => {
            format!("stop once {} is {} or more", subject(question), plain(least))
        }
        Cue::AtMost(most) => format!("stop once {} is {} or less", subject(question), plain(most)),
    }
}

/// `5 or 6`, or `4 or more`.
fn symbols_in_words(question: &Question, symbols: &[Symbol]) -> String {
    let english = English::new(&question.supply);
    if let Some(numbers) = question.supply.numbers().filter(|_| symbols.len() > 2) {
        let own = || symbols.iter().map(|symbol| numbers[symbol.index()]);
        let (low, high) = (own().min().unwrap_or(0), own().max().unwrap_or(0));
        if numbers.iter().filter(|&&it| it >= low).count() == symbols.len() {
            return format!("{} or more", grouped(low));
        }
        if numbers.iter().filter(|&&it| it <= high).count() == symbols.len() {
            return format!("{} or less", grouped(high));
        }
    }
    let names: Vec<String> = symbols.iter().map(|&symbol| english.name(symbol)).collect();
    either(&names.iter().map(String::as_str).collect::<Vec<_>>())
}

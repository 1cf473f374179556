//! One pattern's mean wait, as a sum over the ends with which it also begins.

use crate::engine::Value;
use crate::exact::{Fraction, fraction};
use crate::games::race::{Oddity, Race, mean_wait};
use crate::pages::race::explain::pattern;
use crate::present::document::{Answer, Block, Span, Table, Text, text};
use crate::present::number::{is_short, superscript};
use crate::present::words::Vocabulary;

/// One over the chance of a player's first `length` symbols.
fn worth(race: &Race, player: usize, length: usize) -> Fraction {
    race.source.chance_of_run(&race.patterns[player][..length]).recip()
}

/// `8 + 4 + 2 = 14`, `26¹¹ + 26⁴ + 26 = …`, or just `wait` where a sum would not help.
pub fn as_sum(race: &Race, player: usize, wait: Answer) -> Text {
    const MOST_TERMS: usize = 8;
    let Race { patterns, source, .. } = race;
    let lengths: Vec<usize> = patterns[player].overlaps().collect();
    if lengths.len() == 1 || !patterns[player].is_possible(source) {
        return wait.into();
    }
    let largest = worth(race, player, lengths[0]);
    let uses_powers = source.is_uniform() && largest > fraction(1_024, 1);
    if !uses_powers && !lengths.iter().all(|&length| is_short(&worth(race, player, length))) {
        return wait.into();
    }
    let term = |&length: &usize| match length {
        2.. if uses_powers => format!("{}{}", source.size(), superscript((length as u8).into())),
        _ => worth(race, player, length).to_string(),
    };
    let mut terms: Vec<String> = lengths.iter().map(term).collect();
    if terms.len() > MOST_TERMS {
        terms.splice(3..terms.len() - 1, ["⋯".to_owned()]);
    }
    let joint = if wait.is_marked() { " " } else { " = " };
    text!("{terms}{joint}{wait}", terms = terms.join(" + "), wait)
}

/// Why a lone pattern takes as long as it does.
pub fn in_words(race: &Race) -> Vec<Text> {
    let (own, flips) = (&race.patterns[0], Vocabulary::of(&race.source).flip.many);
    let Value::Exact(wait) = mean_wait(own, &race.source) else {
        let cause = super::oddities::oddity(race, Oddity::Impossible { player: 0 });
        return vec![cause, text!("No number of {flips} will bring it.")];
    };
    if race.source.total() == 1 {
        let only = Span::pattern(&own[..1], &race.source);
        let cause = text!("Nothing but {only} ever comes up.", only);
        return vec![cause, text!("So there is no miss, and the wait is the pattern’s length.")];
    }
    let frequency = text!(
        "In the long run, {own} appears once in every {gap} {flips}.",
        own = pattern(race, 0),
        gap = Answer::quantity(&worth(race, 0, own.len()))
    );
    let ends: Vec<Text> =
        own.overlaps().skip(1).map(|it| Span::pattern(&own[..it], &race.source).into()).collect();
    let ends = match ends.len() {
        0 => {
            let moral = text!(
                "None of its ends also begins it, so one appearance gives the next no head \
                 start, and the first takes just as long as the others."
            );
            return vec![frequency, moral];
        }
        1..=3 => Text::list(ends, " and "),
        count => text!("{count} shorter runs"),
    };
    let cause = text!(
        "But it both begins and ends with {ends}, so it comes in clumps, with longer gaps \
         between them.",
        ends
    );
    let sum = as_sum(race, 0, Answer::quantity(&wait));
    vec![frequency, cause, text!("Each overlap adds to the first wait, which is {sum}.", sum)]
}

/// The gamblers' argument, for a lone pattern that can appear.
pub fn by_gamblers(race: &Race) -> Vec<Block> {
    let (own, flip) = (&race.patterns[0], Vocabulary::of(&race.source).flip);
    let row = |length: usize| {
        vec![
            Span::pattern(&own[..length], &race.source).into(),
            Answer::chance(&worth(race, 0, length).recip()).into(),
            Answer::quantity(&worth(race, 0, length)).into(),
        ]
    };
    let (rows, columns) = (own.overlaps().map(row).collect(), ["Has seen", "Chance", "Holds"]);
    let wait = Answer::quantity(&mean_wait(own, &race.source));
    vec![
        Block::Paragraph(text!(
            "Before each {flip}, a new gambler stakes one chip that {own} starts now, and lets it \
             ride from symbol to symbol at fair odds. One miss loses everything.",
            own = pattern(race, 0)
        )),
        Block::Paragraph(text!(
            "When the pattern appears, the only gamblers left are those who have seen an end of \
             it that also begins it. Each holds one over the chance of that run."
        )),
        Block::Table(Table::new("The gamblers who are left", &columns, rows).without_download()),
        Block::Paragraph(text!(
            "The bets are fair, so on average they hold as many chips as were staked, which is \
             one for each {flip}. So the mean wait is {sum}.",
            sum = as_sum(race, 0, wait)
        )),
    ]
}

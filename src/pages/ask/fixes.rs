//! Warns about and fixes that reach over more than one key.

use super::bag::{PUT_BACK, deck, read_bag, write_bag};
use super::draws::{all_phrases, phrase_text};
use super::keys::{BAG, FIND, FLIPS, GIVEN, UNTIL};
use super::language::Nouns;
use crate::games::ask::{Condition, Draw, Measure, Question};
use crate::link::values::{SOURCE, is_digits, normalise, plainly};
use crate::link::{Draft, Fix, Key, Misreading, Refusal, misread};

/// Blames the first of two keys that cannot go together, and offers to leave out each.
pub fn one_or_other(both: Misreading, draft: &Draft, ways: [(Key, &str); 2]) -> Refusal {
    let without = |(key, label): (Key, &str)| {
        let mut draft = draft.clone();
        draft.remove(key);
        Fix { label: label.to_owned(), draft }
    };
    Refusal { error: both.mistake.in_field(ways[0].0), fixes: ways.map(without).into() }
}

/// One that sees what was meant, where the field's own reader could not.
pub fn better_refusal(refusal: &Refusal, draft: &Draft) -> Option<Refusal> {
    match refusal.error.key? {
        SOURCE if draft.given(BAG).is_none() => as_a_bag(draft),
        key @ (UNTIL | FIND) => as_a_race(key, draft).or_else(|| with_a_deck(refusal, draft)),
        GIVEN => with_a_deck(refusal, draft),
        _ => None,
    }
}

fn with_bag(draft: &Draft, label: &str, bag: &str) -> Fix {
    let mut draft = draft.with(BAG, bag);
    draft.remove(SOURCE);
    Fix { label: label.to_owned(), draft }
}

/// For a source that counts out the contents of a bag, or names a deck.
fn as_a_bag(draft: &Draft) -> Option<Refusal> {
    let text = normalise(draft.text(SOURCE));
    let supply = read_bag(&text).ok().filter(|it| it.source().size() > 1 && !text.contains(':'))?;
    let plain = plainly(&text);
    let words: Vec<&str> = plain.split([' ', ',']).collect();
    let is_count = |pair: &[&str]| is_digits(pair[0]) && pair[1].starts_with(char::is_alphabetic);
    let (refusal, fixes) = if plain.contains("replacement") {
        ("This describes a bag.", vec![with_bag(draft, "Draw from that bag", &text)])
    } else if deck::is_named(&text) || words.windows(2).any(is_count) {
        let bag = write_bag(&supply);
        let ways = vec![
            with_bag(draft, "No: they stay out", &bag),
            with_bag(draft, "Yes: put each back", &format!("{bag} {PUT_BACK}")),
        ];
        ("Is each one put back before the next is drawn?", ways)
    } else {
        return None;
    };
    Some(Refusal { error: misread!("{refusal}").mistake.in_field(SOURCE), fixes })
}

/// For words about cards, where something else is drawn.
fn with_a_deck(refusal: &Refusal, draft: &Draft) -> Option<Refusal> {
    let is_unknown = refusal.error.mistake.0.contains("neither a word");
    if !is_unknown || !deck::is_mentioned(&all_phrases(draft)) {
        return None;
    }
    let mut refusal = refusal.clone();
    refusal.fixes.push(with_bag(draft, "Draw from a deck of cards", deck::NAME));
    Some(refusal)
}

/// For `HHH before TT`, which says both when to stop and what to find.
fn as_a_race(key: Key, draft: &Draft) -> Option<Refusal> {
    let text = phrase_text(draft, key);
    let at = text.to_ascii_lowercase().find(" before ")?;
    let (first, second) = (&text[..at], &text[at + " before ".len()..]);
    let draft = draft.with(UNTIL, &format!("({first}) or ({second})")).with(FIND, first);
    let race = misread!(
        "To find whether one thing comes before another, play until either has come, and ask for the first."
    );
    Some(Refusal {
        error: race.mistake.in_field(key),
        fixes: vec![Fix { label: "Ask it that way".to_owned(), draft }],
    })
}

/// `draft` is the question's tidy one.
pub fn warning(question: &Question, draft: &Draft) -> Option<Refusal> {
    let draw = Nouns::of(&question.supply).draw;
    if question.is_endless() {
        let endless = misread!(
            "Nothing ends this game. Say what to wait for, or how many {} there are.",
            draw.many
        );
        let mut warning = endless.offer("Until a repeat", "a repeat").in_field(UNTIL, draft);
        warning.fixes.push(Fix { label: draw.counted(10), draft: draft.with(FLIPS, "10") });
        return Some(warning);
    }
    if let Some(Condition::Not(denied)) = &question.until
        && matches!(&**denied, Condition::Pattern(it) if it.len() == 1)
    {
        let symbol = draft.text(UNTIL).trim_start_matches("not ");
        let lasting = misread!(
            "This means that {symbol} has never come up, so after one the game cannot end."
        );
        return Some(
            lasting
                .offer(&format!("Until a {draw} is not {symbol}"), &format!("last!={symbol}"))
                .in_field(UNTIL, draft),
        );
    }
    let looks_at_first =
        question.until.is_some() && question.measures().contains(&&Measure::Draw(Draw::First));
    let rules = (looks_at_first && question.longest_game() != Some(1)).then(|| question.rules())?;
    question.supply.source().possible().all(|symbol| rules.replay(&[symbol]).is_over).then(|| {
        misread!("This always holds on the first {draw}, since that is also the last.")
            .offer(
                &format!("Begin from the second {draw}"),
                &format!("flips>1 and ({})", draft.text(UNTIL)),
            )
            .in_field(UNTIL, draft)
    })
}

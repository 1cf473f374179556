//! Warns about and fixes that reach over more than one key.

use super::bag::{PUT_BACK, deck, read_bag, write_bag};
use super::draws::{all_phrases, phrase_text};
use super::keys::{BAG, FIND, FLIPS, GIVEN, UNTIL};
use super::language::Nouns;
use crate::games::ask::{Condition, Draw, Measure, Question};
use crate::link::values::{SOURCE, is_digits, normalise, plainly};
use crate::link::{Draft, Key, Refusal, diagnose};

/// One that sees what was meant, where the field's own reader could not.
pub fn better_refusal(refusal: &Refusal, draft: &Draft) -> Option<Refusal> {
    match refusal.error.key? {
        SOURCE if draft.given(BAG).is_none() => as_a_bag(draft),
        key @ (UNTIL | FIND) => as_a_race(key, draft).or_else(|| with_a_deck(refusal, draft)),
        GIVEN => with_a_deck(refusal, draft),
        _ => None,
    }
}

fn with_bag(draft: &Draft, bag: &str) -> Draft {
    draft.with(BAG, bag).without(SOURCE)
}

/// For a source that counts out the contents of a bag, or names a deck.
fn as_a_bag(draft: &Draft) -> Option<Refusal> {
    let text = normalise(draft.text(SOURCE));
    let supply = read_bag(&text).ok().filter(|it| it.source().size() > 1 && !text.contains(':'))?;
    let plain = plainly(&text);
    let words: Vec<&str> = plain.split([' ', ',']).collect();
    let is_count = |pair: &[&str]| is_digits(pair[0]) && pair[1].starts_with(char::is_alphabetic);
    if plain.contains("replacement") {
        let bag = diagnose!("This describes a bag.").in_field(SOURCE, draft);
        return Some(bag.offer("Draw from that bag", with_bag(draft, &text)));
    }
    if !deck::is_named(&text) && !words.windows(2).any(is_count) {
        return None;
    }
    let bag = write_bag(&supply);
    let unclear = diagnose!("Is each one put back before the next is drawn?")
        .in_field(SOURCE, draft)
        .offer("No: they stay out", with_bag(draft, &bag))
        .offer("Yes: put each back", with_bag(draft, &format!("{bag} {PUT_BACK}")));
    Some(unclear)
}

/// For words about cards, where something else is drawn.
fn with_a_deck(refusal: &Refusal, draft: &Draft) -> Option<Refusal> {
    let is_unknown = refusal.error.mistake.0.contains("neither a word");
    if !is_unknown || !deck::is_mentioned(&all_phrases(draft)) {
        return None;
    }
    Some(refusal.clone().offer("Draw from a deck of cards", with_bag(draft, deck::NAME)))
}

/// For `HHH before TT`, which says both when to stop and what to find.
fn as_a_race(key: Key, draft: &Draft) -> Option<Refusal> {
    let text = phrase_text(draft, key);
    let at = text.to_ascii_lowercase().find(" before ")?;
    let (first, second) = (&text[..at], &text[at + " before ".len()..]);
    let asked = draft.with(UNTIL, &format!("({first}) or ({second})")).with(FIND, first);
    let race = diagnose!(
        "To find whether one thing comes before another, play until either has come, and ask for the first."
    );
    Some(race.in_field(key, draft).offer("Ask it that way", asked))
}

/// `draft` is the question's tidy one.
pub fn warning(question: &Question, draft: &Draft) -> Option<Refusal> {
    let draw = Nouns::of(&question.supply).draw;
    if question.is_endless() {
        let endless = diagnose!(
            "Nothing ends this game. Say what to wait for, or how many {} there are.",
            draw.many
        );
        let warning = endless.offer("Until a repeat", "a repeat").in_field(UNTIL, draft);
        return Some(warning.offer(&draw.counted(10), draft.with(FLIPS, "10")));
    }
    if let Some(Condition::Not(denied)) = &question.until
        && matches!(&**denied, Condition::Pattern(it) if it.len() == 1)
    {
        let symbol = draft.text(UNTIL).trim_start_matches("not ");
        let lasting = diagnose!(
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
        diagnose!("This always holds on the first {draw}, since that is also the last.")
            .offer(
                &format!("Begin from the second {draw}"),
                &format!("flips>1 and ({})", draft.text(UNTIL)),
            )
            .in_field(UNTIL, draft)
    })
}

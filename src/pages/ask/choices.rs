//! The parts of the sentence: what each shows, and the common things to put in it.

use super::bag::{deck, write_bag};
use super::language::{English, Nouns, Writer, read_phrase};
use super::link::draws::{Draws, phrase_text, read_supply};
use super::link::{BAG, FIND, FLIPS, GIVEN, PHRASE_KEYS, UNTIL};
use crate::chance::{SourceKind, Symbol};
use crate::lang::ask::{Condition, Phrase, Supply};
use crate::link::values::{SOURCE, write_source};
use crate::link::{Draft, Key, Suggestion, shortened};

/// “Every face”, in words that suit any supply.
const EVERY_FACE: &str = "every result";
const A_REPEAT: &str = "a repeat";

/// The common things to draw from: a label, a key, and the text for that key.
pub const SUPPLIES: [(&str, Key, &str); 11] = [
    ("a coin", SOURCE, "coin"),
    ("a biased coin", SOURCE, "coin:60%"),
    ("a die", SOURCE, "d6"),
    ("two dice", SOURCE, "2d6"),
    ("a d20", SOURCE, "d20"),
    ("birthdays", SOURCE, "d365"),
    ("letters", SOURCE, "letters"),
    ("any weights", SOURCE, "A:2,B:1,C:1"),
    ("a bag, not put back", BAG, "RED:3,BLUE:4"),
    ("a deck of cards", BAG, deck::NAME),
    ("a deck, by suit", BAG, deck::BY_SUIT),
];

pub fn name_supply(supply: &Supply) -> String {
    let (source, written) = (supply.source(), write_source(supply.source()));
    let name = match source.kind() {
        _ if deck::is_by_rank(supply) => "from a deck of cards".to_owned(),
        _ if supply.is_bag() => format!("from a bag of {}", write_bag(supply)),
        SourceKind::Coin if source.is_uniform() => "a coin".to_owned(),
        SourceKind::Coin if 100 % source.total() == 0 => {
            format!("a coin with {}% heads", 100 / source.total() * source.weight(Symbol::HEADS))
        }
        SourceKind::Coin => format!("a coin with {} heads", source.chance(Symbol::HEADS)),
        SourceKind::Dice(_) if written == "d6" => "a die".to_owned(),
        SourceKind::Dice(_) if written.starts_with('d') => format!("a {written}"),
        SourceKind::Custom => format!("from {written}"),
        _ => written,
    };
    shortened(&name.replace(',', ", "), 48)
}

/// A phrase in a few words, or else in its short form.
pub fn name_phrase(key: Key, phrase: &Phrase, supply: &Supply) -> String {
    const LONGEST: usize = 36;
    let english = English::new(supply);
    let short = Writer::new(supply).phrase(phrase);
    let words = match phrase {
        _ if key == UNTIL && short == format!("different={}", supply.source().size()) => {
            format!("every {}", english.nouns.face)
        }
        _ if key == UNTIL && short == "most>=2" => A_REPEAT.to_owned(),
        Phrase::Condition(Condition::Pattern(template)) if key == UNTIL => {
            english.pattern(template)
        }
        Phrase::Condition(condition) => english.condition(condition),
        Phrase::Number(number) => english.number(number),
    };
    if words.chars().count() <= LONGEST {
        return words;
    }
    short.replace(">=", "≥").replace("<=", "≤").replace("!=", "≠")
}

/// The common choices for a part. The same place holds the same idea for every supply.
pub fn choices(key: Key, supply: &Supply) -> Vec<Option<Suggestion>> {
    let (source, numbers, english) = (supply.source(), supply.numbers(), English::new(supply));
    let Nouns { draw, face } = english.nouns;
    let notable = Symbol::new(if numbers.is_some() { source.size() - 1 } else { 0 });
    let (one, many) = (Writer::new(supply).pattern(&vec![Some(notable)]), english.plural(notable));
    let own = |label: &str, text: &str| {
        Some(Suggestion { label: label.to_owned(), text: text.to_owned() })
    };
    let typed = |text: &str| own(text, text);
    // The words themselves, where they can only be read one way, show what may be typed.
    let or_short =
        |words: &str, short: &str| match (read_phrase(words, supply), read_phrase(short, supply)) {
            (Ok(said), Ok(meant)) if said == meant && supply.several_dice().is_none() => {
                typed(words)
            }
            _ => own(words, short),
        };
    let of_numbers =
        |words: &str, short: &str| numbers.as_ref().and_then(|_| or_short(words, short));
    let other = Writer::new(supply)
        .pattern(&vec![Some(Symbol::new((notable.index() + 1) % source.size()))]);
    let is_pair = source.size() == 2;
    match key {
        UNTIL => vec![
            or_short(&format!("every {face}"), EVERY_FACE),
            or_short(&english.pattern(&vec![Some(notable)]), &one),
            or_short(
                &format!("two {many} in a row"),
                &Writer::new(supply).pattern(&vec![Some(notable); 2]),
            ),
            or_short(&format!("three {many} in all"), &format!("count({one})=3")),
            typed(A_REPEAT),
            typed(if is_pair { "three alike in a row" } else { "two alike in a row" }),
            of_numbers("the total reaches 20", "total>=20"),
            or_short("one side leads by three", &format!("abs(count({one})-count({other}))=3"))
                .filter(|_| is_pair),
        ],
        FIND => vec![
            or_short(&format!("the number of {}", draw.many), "flips"),
            or_short(&format!("the number of {many}"), &format!("count({one})")),
            of_numbers("the total", "total"),
            of_numbers("the highest", "highest"),
            of_numbers("the last", "last"),
            typed("the longest run"),
            or_short(&format!("the number of different {}", face.many), "different"),
            own(&format!("the chance of two or more {many}"), &format!("count({one})>=2")),
            own("the chance of a repeat", A_REPEAT),
        ],
        GIVEN => vec![
            or_short(&format!("the first is {one}"), &format!("first={one}")),
            own(&format!("{one} has come up"), &one),
            own(&format!("{other} has not come up"), &format!("not {other}")),
            of_numbers("the total is even", "total even"),
        ],
        FLIPS => ["2", "3", "5", "10", "20", "100"].map(typed).into(),
        _ => Vec::new(),
    }
}

fn is_every_face(draft: &Draft, key: Key) -> bool {
    Draws::of(draft).is_ok_and(|draws| {
        let every_face = draws.read(key, &format!("different={}", draws.supply.source().size()));
        draws.phrase(draft, key) == every_face.map(Some)
    })
}

/// Whether nothing but every face ends the game, as in the question that the page opens with.
pub fn waits_for_every_face(draft: &Draft) -> bool {
    is_every_face(draft, UNTIL) && draft.text(FLIPS).trim().is_empty()
}

/// Changes what is drawn from, letter by letter. “Every face” stays every face.
pub fn retype_supply(draft: &mut Draft, key: Key, text: &str) {
    for part in PHRASE_KEYS {
        if is_every_face(draft, part) {
            draft.set(part, EVERY_FACE);
        }
    }
    draft.remove(if key == BAG { SOURCE } else { BAG });
    draft.set(key, text);
}

/// Picks another thing to draw from, with phrases that suit it. Says whether any had to go.
pub fn pick_supply(draft: &mut Draft, key: Key, text: &str) -> bool {
    let old = Draws::of(draft).ok();
    retype_supply(draft, key, text);
    let (Ok(supply), mut has_lost) = (read_supply(draft), false) else { return false };
    for part in PHRASE_KEYS {
        let (written, offered) = (phrase_text(draft, part), choices(part, &supply));
        let place_among = |old: &Draws| {
            let meant = old.read(part, &written).ok()?;
            let is_meant = |offer: &Suggestion| old.read(part, &offer.text).as_ref() == Ok(&meant);
            choices(part, &old.supply)
                .iter()
                .position(|choice| choice.as_ref().is_some_and(is_meant))
        };
        let is_unreadable = || Draws::of(draft).is_ok_and(|new| new.phrase(draft, part).is_err());
        if let Some(same) =
            old.as_ref().and_then(place_among).and_then(|place| offered[place].as_ref())
        {
            draft.set(part, &same.text);
        } else if is_unreadable() {
            draft.set(part, if part == UNTIL { EVERY_FACE } else { part.default });
            has_lost = true;
        }
    }
    has_lost
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::Settings;
    use crate::pages::ask::AskSettings;

    #[test]
    fn every_choice_can_be_asked_of_every_supply_and_survives_a_change_of_it() {
        for (_, key, text) in SUPPLIES {
            let draft = Draft::new("ask").with(key, text).with(FLIPS, "3");
            for part in [UNTIL, FLIPS, FIND, GIVEN] {
                for choice in choices(part, &read_supply(&draft).unwrap()).into_iter().flatten() {
                    let draft = draft.with(part, &choice.text);
                    assert!(AskSettings::read(&draft).is_ok(), "{}", draft.link());
                    for (_, key, text) in [SUPPLIES[0], SUPPLIES[3], SUPPLIES[8]] {
                        let mut changed = draft.clone();
                        pick_supply(&mut changed, key, text);
                        assert!(AskSettings::read(&changed).is_ok(), "{}", changed.link());
                    }
                }
            }
        }
    }

    #[test]
    fn a_new_supply_keeps_the_idea_of_the_question() {
        let canonical = |draft: &Draft| AskSettings::read(draft).unwrap().link();
        let mut draft = Draft::parse("#/ask?source=d6&until=66&find=sixes");
        assert!(!pick_supply(&mut draft, SOURCE, "coin"));
        assert_eq!(canonical(&draft), "#/ask?source=coin&until=HH&find=heads");
        let mut draft = Draft::parse("#/ask?source=d6&until=different=6");
        for typed in ["d", "d2", "d20"] {
            retype_supply(&mut draft, SOURCE, typed);
        }
        assert_eq!(canonical(&draft), "#/ask?source=d20&until=different=20");
    }
}

//! A deck of 52 playing cards. A draw shows one symbol, so a question sees one aspect of a card.

use super::Contents;
use crate::lang::ask::Supply;
use crate::link::values::{comma_list, is_among, plainly};
use crate::link::{Parsed, diagnose};

pub const NAME: &str = "deck";
pub const BY_SUIT: &str = "deck by suit";

/// One way to tell cards apart.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Aspect {
    noun: &'static str,
    names: &'static str,
    /// The ways to spell its noun.
    words: &'static str,
}

const RANK: Aspect =
    Aspect { noun: "rank", names: "ACE 2 3 4 5 6 7 8 9 10 JACK QUEEN KING", words: "rank" };
const SUIT: Aspect = Aspect { noun: "suit", names: "SPADE HEART DIAMOND CLUB", words: "suit" };
const COLOUR: Aspect = Aspect { noun: "colour", names: "RED BLACK", words: "colour color" };
const ASPECTS: [Aspect; 3] = [RANK, SUIT, COLOUR];

impl Aspect {
    fn of(supply: &Supply) -> Option<Self> {
        let size = supply.source().size();
        ASPECTS
            .into_iter()
            .find(|aspect| supply.is_deck() && aspect.names.split(' ').count() == size)
    }

    fn contents(self) -> Contents {
        let each = 52 / self.names.split(' ').count() as u64;
        self.names.split(' ').map(|name| (name.to_owned(), each)).collect()
    }

    fn deck(self) -> String {
        format!("{NAME} by {}", self.noun)
    }

    /// A bag that has only this aspect, so that even a pair is of it.
    fn bag(self) -> String {
        let write = |(name, count)| format!("{name}:{count}");
        comma_list(self.contents().into_iter().map(write))
    }
}

/// Whether a word, or its singular, is in a list that is parted by spaces.
fn is_in(word: &str, list: &str) -> bool {
    is_among(word, list.split(' '))
}

/// The words of a question, less those that only join the others.
struct Words<'a>(Vec<&'a str>);

impl<'a> Words<'a> {
    fn of(phrases: &'a str) -> Self {
        const JOINING: &str = "the is are not to as in card draw equal exactly";
        let words = phrases.split(|mark: char| !mark.is_alphabetic());
        Self(words.filter(|word| !word.is_empty() && !is_in(word, JOINING)).collect())
    }

    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(word, list))
    }

    fn mention(&self, aspect: Aspect) -> bool {
        self.has(aspect.names) || self.has(aspect.words)
    }

    /// `a pair` and `three of a kind` are about ranks wherever cards are played.
    fn have_a_hand(&self) -> bool {
        let is_of_a_kind = |three: &[&str]| three.join(" ").eq_ignore_ascii_case("of a kind");
        self.has("pair") || self.0.windows(3).any(is_of_a_kind)
    }

    /// Whether cards are compared with no word for what is compared, as in `all different`.
    fn compare_barely(&self) -> bool {
        const COMPARING: &str =
            "different distinct differ most fewest repeat alike same match every each";
        const RUNS: &str = "run streak longest row consecutive successive succession";
        const DRAWS: &str = "first last previous before";
        let is = |at: Option<usize>, list: &str| {
            at.and_then(|at| self.0.get(at)).is_some_and(|word| is_in(word, list))
        };
        let is_about_one = |at: Option<usize>| {
            ASPECTS.iter().any(|aspect| is(at, aspect.names) || is(at, aspect.words))
        };
        (0..self.0.len()).any(|at| {
            let (here, back) = (Some(at), |steps| at.checked_sub(steps));
            let is_joined = |at: usize| is(Some(at), "of run streak last");
            let next = (at + 1..self.0.len()).find(|&at| !is_joined(at));
            if is(here, "row succession") {
                !is_about_one(back(1)) && !is_about_one(back(2))
            } else if is(here, RUNS) {
                !is_about_one(next)
            } else if is(here, COMPARING) {
                !is(back(1), "at") && !ASPECTS.iter().any(|aspect| is(Some(at + 1), aspect.words))
            } else {
                let are_two = |at: usize| is(Some(at), DRAWS) || is(Some(at), "one");
                is(here, DRAWS) && are_two(at + 1) || is(here, "two") && is(back(1), "last")
            }
        })
    }
}

/// Whether the text names a whole deck: `deck`, `52 cards`, `a standard 52-card pack`.
fn is_plain(text: &str) -> bool {
    const FILLER: [&str; 8] =
        ["a", "the", "of", "standard", "ordinary", "full", "shuffled", "playing"];
    let text = plainly(text).replace("52-", "52 ");
    let words = text.trim_end_matches('.').split(' ').filter(|word| !FILLER.contains(word));
    let words = words.collect::<Vec<_>>().join(" ").replace("pack", NAME).replace("cards", "card");
    matches!(
        words.strip_prefix("1 deck").map_or(words.clone(), |rest| format!("deck{rest}")).as_str(),
        "deck"
            | "card"
            | "52 card"
            | "card deck"
            | "deck card"
            | "deck 52"
            | "deck 52 card"
            | "52 card deck"
    )
}

/// The text less an ending such as `by suit`, and the aspect that this asks for.
fn split_aspect(text: &str) -> (String, Option<Aspect>) {
    let text = plainly(text);
    let split = text.rsplit_once(" by ").and_then(|(deck, word)| {
        let aspect = ASPECTS.into_iter().find(|aspect| is_in(word, aspect.words))?;
        Some((deck.trim_end_matches(',').to_owned(), Some(aspect)))
    });
    split.unwrap_or((text, None))
}

pub fn is_named(text: &str) -> bool {
    is_plain(&split_aspect(text).0)
}

/// Whether the phrases speak of cards.
pub fn is_mentioned(phrases: &str) -> bool {
    let words = Words::of(phrases);
    words.mention(SUIT) || words.has(RANK.names)
}

/// The cards of the deck that `text` names, as these phrases tell them apart.
pub(super) fn contents_for(text: &str, phrases: &str) -> Parsed<Contents> {
    aspect_for(split_aspect(text).1, &Words::of(phrases)).map(Aspect::contents)
}

/// What cards are told apart by: their rank, unless the deck or the words say otherwise.
fn aspect_for(chosen: Option<Aspect>, words: &Words) -> Parsed<Aspect> {
    let is_needed = |&aspect: &Aspect| match chosen {
        // A name that this deck lacks is a mistake in its phrase, and is reported there.
        Some(chosen) => {
            aspect == chosen || words.has(aspect.words) || aspect == RANK && words.have_a_hand()
        }
        None => {
            words.mention(aspect)
                || aspect == RANK && (words.have_a_hand() || words.compare_barely())
        }
    };
    let needed: Vec<Aspect> = ASPECTS.into_iter().filter(is_needed).collect();
    let [one, other, ..] = needed[..] else { return Ok(needed.first().copied().unwrap_or(RANK)) };
    let mut mixed = diagnose!(
        "This tells cards apart both by {} and by {}, and a question can use only one way. \
         List the kinds that matter, as in REDACE:2,OTHER:50.",
        one.noun,
        other.noun
    );
    for aspect in needed {
        if ASPECTS.into_iter().any(|other| other != aspect && words.mention(other)) {
            continue;
        }
        let noun = aspect.noun;
        mixed = if words.have_a_hand() && aspect != RANK {
            mixed.offer(&format!("Ignore ranks: a pair is any two of one {noun}"), &aspect.bag())
        } else {
            mixed.offer(&format!("Compare only their {noun}s"), &aspect.deck())
        };
    }
    Err(mixed)
}

/// How a link with these phrases names the supply, if that is a deck.
pub(super) fn write(supply: &Supply, phrases: &str) -> Option<String> {
    let aspect = Aspect::of(supply)?;
    let is_implied = aspect_for(None, &Words::of(phrases)).is_ok_and(|implied| implied == aspect);
    Some(if is_implied { NAME.to_owned() } else { aspect.deck() })
}

/// `rank`, `suit` or `colour`, if the supply is a deck.
pub fn told_apart_by(supply: &Supply) -> Option<&'static str> {
    Aspect::of(supply).map(|aspect| aspect.noun)
}

pub fn is_by_rank(supply: &Supply) -> bool {
    supply.is_bag() && Aspect::of(supply) == Some(RANK)
}

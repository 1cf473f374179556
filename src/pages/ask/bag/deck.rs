//! A deck of 52 playing cards. A draw shows one symbol, so a question sees one aspect of a card.

use super::Contents;
use crate::games::ask::Supply;
use crate::link::values::{plainly, singulars};
use crate::link::{Misreading, misread};

/// How a link writes the deck whose cards are told apart by rank.
pub const NAME: &str = "deck";
pub const BY_SUIT: &str = "SPADE:13,HEART:13,DIAMOND:13,CLUB:13";
const BY_COLOUR: &str = "RED:26,BLACK:26";

struct Aspect {
    names: &'static str,
    /// The other words that are about it.
    words: &'static str,
}

const RANK: Aspect = Aspect { names: "ACE 2 3 4 5 6 7 8 9 10 JACK QUEEN KING", words: "pair" };
const SUIT: Aspect = Aspect { names: "SPADE HEART DIAMOND CLUB", words: "suit" };
const COLOUR: Aspect = Aspect { names: "RED BLACK", words: "colour color" };

impl Aspect {
    fn contents(&self) -> Contents {
        let each = 52 / self.names.split(' ').count() as u64;
        self.names.split(' ').map(|name| (name.to_owned(), each)).collect()
    }

    fn is_in(&self, phrases: &str) -> bool {
        let own = || self.names.split(' ').chain(self.words.split(' '));
        let mut stems = phrases.split(|it: char| !it.is_alphabetic()).flat_map(singulars);
        stems.any(|stem| own().any(|word| word.eq_ignore_ascii_case(stem)))
    }
}

/// `deck`, `52 cards`, `a standard 52-card pack`.
pub fn is_named(text: &str) -> bool {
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

/// Whether the phrases speak of cards.
pub fn is_mentioned(phrases: &str) -> bool {
    SUIT.is_in(phrases) || Aspect { words: "ace", ..RANK }.is_in(phrases)
}

/// The cards as these phrases tell them apart, which is by rank unless they say otherwise.
pub(super) fn contents_for(phrases: &str) -> Result<Contents, Misreading> {
    let is_ranked = RANK.is_in(phrases) || phrases.to_ascii_lowercase().contains("of a kind");
    match (is_ranked, SUIT.is_in(phrases), COLOUR.is_in(phrases)) {
        (_, false, false) => Ok(RANK.contents()),
        (false, true, false) => Ok(SUIT.contents()),
        (false, false, true) => Ok(COLOUR.contents()),
        _ => Err(misread!(
            "One question can tell cards apart by rank, by suit or by colour, but not in two ways. \
             List the kinds that matter, as in REDACE:2,OTHER:50."
        )
        .offer("Tell them apart by rank", "ACE:4,2..10:4,JACK:4,QUEEN:4,KING:4")
        .offer("Tell them apart by suit", BY_SUIT)
        .offer("Tell them apart by colour", BY_COLOUR)),
    }
}

pub fn is_by_rank(supply: &Supply) -> bool {
    Supply::bag(RANK.contents()).as_ref() == Ok(supply)
}

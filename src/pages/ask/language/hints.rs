//! Words that people reach for and the language lacks, with what to say in their place.

const HINTS: [(&str, &str); 8] = [
    ("product", "A product is even when count(even)>=1. Of two draws it is first*last."),
    (
        "double|doubles|dice",
        "Two dice give only their sum, or “double six”. Rolled once, they can also show “a pair”.",
    ),
    ("square|squares|prime|primes", "List the numbers, as in “total in {1,4,9,16}”."),
    ("after|further|additional", "Subtract what went before, as in flips-1."),
    ("remain|remaining|left", "Subtract the draws from what there was, as in 52-flips."),
    ("bag|empty|urn", "The game ends by itself when the bag is empty, so “until” can be removed."),
    (
        "player|wins|win|someone",
        "When two players take turns, the first made the last draw if “flips odd”.",
    ),
    (
        "average|mean",
        "The mean is found by itself. For the average of the draws, write total/flips.",
    ),
];

pub fn hint_for(word: &str) -> Option<&'static str> {
    let is_for = |words: &str| words.split('|').any(|known| known.eq_ignore_ascii_case(word));
    Some(HINTS.iter().find(|(words, _)| is_for(words))?.1)
}

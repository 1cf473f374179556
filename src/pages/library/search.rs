//! Finds exhibits by the words that people type.

use std::cmp::Reverse;

use crate::link::Exhibit;
use crate::link::values::words_in;
use crate::present::words::spelled;

/// An exhibit's words, each with how much it says of what that is.
fn keywords(exhibit: &Exhibit) -> Vec<(String, usize)> {
    let &Exhibit { title, story, credit, kind, terms, example, .. } = exhibit;
    let name = example.unwrap_or_default();
    let parts = [(title, 3), (name, 3), (kind, 2), (terms, 2), (story, 1), (credit, 1)];
    let weighted = |(text, weight)| stems(text).map(move |stem| (stem, weight));
    parts.into_iter().flat_map(weighted).collect()
}

/// Those that have the most words of the query, the best match first. A word need only be begun,
/// may be a plural, and may have a slip in it.
pub fn search(exhibits: &[Exhibit], query: &str) -> Vec<Exhibit> {
    const MOST_WORDS: usize = 12;
    let typed: Vec<String> = stems(query).take(MOST_WORDS).collect();
    if typed.is_empty() {
        return exhibits.to_vec();
    }
    let is_of_kind = |exhibit: &&Exhibit| stems(exhibit.kind).eq(typed.iter().cloned());
    let of_kind: Vec<Exhibit> = exhibits.iter().filter(is_of_kind).copied().collect();
    if !of_kind.is_empty() {
        return of_kind;
    }

    let keywords: Vec<_> = exhibits.iter().map(keywords).collect();
    // For each exhibit, how many of the words it has, and their weight.
    let mut scores = vec![(0, 0); exhibits.len()];
    for word in &typed {
        // Among other words, a letter or two would begin too many.
        let may_be_begun = word.len() > 2 || typed.len() == 1;
        let begins = |known: &str| known == word || may_be_begun && known.starts_with(word);
        let is_known = keywords.iter().flatten().any(|(known, _)| begins(known));
        let fits = |known: &str| if is_known { begins(known) } else { is_slip_for(word, known) };
        for (own, (found, weight)) in keywords.iter().zip(&mut scores) {
            let weights = own.iter().filter(|(known, _)| fits(known)).map(|&(_, weight)| weight);
            if let Some(heaviest) = weights.max() {
                *found += 1;
                *weight += heaviest;
            }
        }
    }
    let most = scores.iter().map(|&(found, _)| found).max().unwrap_or(0).max(1);
    let mut best: Vec<usize> = (0..exhibits.len()).filter(|&at| scores[at].0 == most).collect();
    best.sort_by_cached_key(|&at| Reverse(scores[at].1));
    best.into_iter().map(|at| exhibits[at]).collect()
}

/// The words that tell one game from another, in lower case, singular, and with small numbers spelt.
fn stems(text: &str) -> impl Iterator<Item = String> {
    const FILLERS: [&str; 20] = [
        "a", "an", "and", "at", "by", "for", "game", "how", "i", "in", "is", "it", "of", "on",
        "or", "s", "the", "to", "what", "with",
    ];
    let stem = |word: &str| {
        let word = word.parse().map_or_else(|_| word.to_lowercase(), spelled);
        word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(&word).to_owned()
    };
    words_in(text).map(stem).filter(|stem| !FILLERS.contains(&stem.as_str()))
}

fn is_slip_for(typed: &str, known: &str) -> bool {
    let slips = match typed.len() {
        ..4 => return false,
        4..7 => 1,
        _ => 2,
    };
    typed.len().abs_diff(known.len()) <= slips && strsim::osa_distance(typed, known) <= slips
}

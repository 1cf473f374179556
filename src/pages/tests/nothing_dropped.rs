//! Every word that is typed is used, or is filler that cannot change the meaning.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::link::Draft;
use crate::pages::PAGES;
use crate::testing::run_with_floor;

/// One reader, in one of the places that use it.
#[derive(Clone, Copy, Debug)]
struct Field {
    /// A link that ends where the text goes.
    link: &'static str,
    /// Text that it accepts, parted by `|`.
    texts: &'static str,
    /// The words that it may pass over, parted by spaces. An underscore is a space within one.
    filler: &'static [&'static str],
}

const FIELDS: [Field; 15] = [
    Field {
        link: "#/duel?players=",
        texts: "d6|2d6+1|4d6kh3|4d6 drop lowest|d20+5 with advantage vs 15|d{1,2,4},d8|max(d6,d8)|\
                two dice and a die|best 3 of 4d6|d20 2d10|4dF|d8+2d10kl1|sum of 2d6",
        filler: &[AROUND_DICE, "dc and vs"],
    },
    Field {
        link: "#/dice-nim?heaps=",
        texts: "3xd6|d6,2d6|3 heaps of 2d6|d6 and d8|3 4 5",
        filler: &[AROUND_DICE, THINGS, JOINTS, "heaps_of"],
    },
    Field {
        link: "#/nim?heaps=",
        texts: "3,5,7|3 5|3-5-7|1 to 5|3 heaps of 7|2, 4 and 7|9",
        filler: &["a the roll fair sum_of heaps_of . -", THINGS, JOINTS],
    },
    Field {
        link: "#/nim?heaps=9&take=",
        texts: "any|1-3|2, 4 or 8|up to 3|between 2 and 5|squares|powers of two|at most half|4",
        filler: &["a any only take from numbers or", THINGS, JOINTS],
    },
    Field { link: "#/nim?moves=", texts: "1-2,3-1", filler: &[] },
    Field {
        link: "#/table?length=1&source=",
        texts: "fair coin|coin:1/3|60%|0.6 heads|40% tails|1 in 3|d6|two dice|-2..2|1 to 6|letters|\
                A:2,B:1|H:60%,T:40%|rock, paper|A=2, B=1|60% heads, 40% tails",
        filler: &[AROUND_DICE, "coin biased with of H heads = : ."],
    },
    Field {
        link: "#/race?players=",
        texts: "HH,TH|HH vs TH|heads tails|3 heads in a row|H then T|(HT)^2|3 alike in a row",
        filler: &[AROUND_PATTERNS, JOINTS, ON_A_RUN],
    },
    Field {
        link: "#/streak?source=d6&patterns=",
        texts: "56|2 or 4|4 or more|2 to 4|under 3|even|two sixes in a row|5 twice in a row|\
                a five then a six|between 2 and 4",
        // Before a colon, “a” is a player's name.
        filler: &[AROUND_PATTERNS, JOINTS, ON_A_RUN, ": ="],
    },
    Field {
        link: "#/cards?players=",
        texts: "RRB,BRR|red black vs black red",
        filler: &[AROUND_PATTERNS, JOINTS],
    },
    Field { link: "#/race?tosses=", texts: "HTH|heads tails|pi", filler: &["-"] },
    Field {
        link: "#/cards?deck=",
        texts: "26,20|26 red and 20 black|26 20|20 each|standard",
        filler: &["red black + - : .", THINGS, JOINTS],
    },
    Field {
        link: "#/streak?flips=",
        texts: "100|1,000|2k|10^3|twenty|a hundred|50 flips|n = 20",
        filler: &["flips games roll times .", THINGS],
    },
    Field {
        link: "#/dice-nim?stake=",
        texts: "0.05|5¢|$2|2 euros|a nickel|1/3|0,50 €",
        filler: &["$ dollars ."],
    },
    Field { link: "#/race?coins=", texts: "own|in turns", filler: &[] },
    Field { link: "#/nim?day=", texts: "2027-01-31", filler: &[] },
];

const AROUND_DICE: &str = "a the roll fair sum_of die dice + plus #";
const AROUND_PATTERNS: &str = "a the either or then in_a_row $ - .";
/// A longer run holds the shorter.
const ON_A_RUN: &str = "at_least or_more + * x";
const THINGS: &str = "coin coins counters";
/// In the place of a space or beside a comma.
const JOINTS: &str = "and & / |";

/// Numbers, names, signs, and words that some reader knows.
const ADDITIONS: &str = "17 seventeen 0.7 ,000_ Bob not no \
    ! ? * / + - = < > % ^ : . … & | @ # _ ~ $ \
    a the and or vs then to of with from between over under x times twice each only any \
    at_least or_more at_most up_to in_a_row alike double half either \
    heads tails red black H T six d d4 die dice coin coins pair_of sum_of best_of sided \
    k1 kh dl drop keep take lowest highest advantage max min plus minus roll fair biased dc \
    flips games counters heaps_of hundred million cents dollars numbers own";

/// The canonical link, unless the text is refused.
fn reading(link: &str) -> Option<String> {
    let draft = Draft::parse(link);
    let (page, read, _) = PAGES.iter().find(|(page, ..)| page.path == draft.path())?;
    // Most text is refused, and this spares it the checking of its fixes.
    read(&draft).ok()?;
    Some(page.check(&draft).ok()?.canonical.link())
}

/// The canonical link for text in a field, where no punctuation is a sentence's.
fn reading_of_field(field: Field, text: &str) -> Option<String> {
    reading(&format!("{}{}&", field.link, text.replace('%', "%25").replace('&', "%26")))
}

/// The ends of a text, and each place between a word or a number and something else.
fn gaps(text: &str) -> Vec<usize> {
    let kind = |mark: char| (mark.is_alphabetic(), mark.is_numeric());
    let changes = text.char_indices().skip(1).zip(text.chars());
    let inner =
        changes.filter(|&((_, next), last)| kind(next) != kind(last) || !last.is_alphanumeric());
    [0, text.len()].into_iter().chain(inner.map(|((at, _), _)| at)).collect()
}

fn accepted_texts() -> Vec<(Field, &'static str)> {
    FIELDS.iter().flat_map(|&field| field.texts.split('|').map(move |text| (field, text))).collect()
}

#[test]
fn an_added_word_changes_the_link_or_is_refused() {
    let with_reading = |(field, text)| (field, text, reading_of_field(field, text).expect(text));
    let accepted: Vec<_> = accepted_texts().into_iter().map(with_reading).collect();
    let additions: Vec<&str> = ADDITIONS.split_whitespace().collect();
    let cases = (select(accepted), any::<Index>(), select(additions), any::<bool>());
    run_with_floor(6_000, 4_500, &cases, |((field, text, reading), gap, added, is_apart)| {
        if field.filler.iter().flat_map(|words| words.split(' ')).any(|filler| filler == added) {
            return Ok(false);
        }
        let (before, after) = text.split_at(*gap.get(&gaps(text)));
        let space = if is_apart { " " } else { "" };
        let word = if added.len() > 1 { added.replace('_', " ") } else { added.to_owned() };
        let longer = format!("{before}{space}{word}{space}{after}");
        prop_assert_ne!(reading_of_field(field, &longer), Some(reading), "{}", longer);
        Ok(true)
    });
}

/// A link may shed a sentence's mark, but never one that its field would have read.
#[test]
fn a_mark_at_the_end_of_a_link_never_gives_another_answer_than_in_a_field() {
    let of_ask = Field { link: "#/ask?until=", texts: "", filler: &[] };
    let in_turns = Field { link: "#/race?coins=turns&tosses=", ..of_ask };
    let mut opened = 0;
    for (field, text) in accepted_texts().into_iter().chain([(of_ask, "HT"), (in_turns, "HH")]) {
        for mark in
            [".", ",", ";", ":", "!", "?", ")", "]", "'", "*", "_", "\"", ">", "}", "…", "..."]
        {
            let marked = format!("{text}{mark}");
            let link = format!("{}{}", field.link, marked.replace('%', "%25"));
            if let Some(shed) = reading(&link) {
                let meant =
                    reading_of_field(field, &marked).or_else(|| reading_of_field(field, text));
                assert_eq!(Some(shed), meant, "{link}");
                opened += 1;
            }
        }
    }
    assert!(opened > 1_000, "only {opened} links opened");
}

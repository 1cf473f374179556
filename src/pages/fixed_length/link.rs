//! What the links of streaks, scores and cards share.

use crate::chance::Source;
use crate::games::fixed_length::{Limit, LimitError};
use crate::link::values::{Listing, SOURCE, grouped, read_whole, write_source};
use crate::link::{Draft, Key, PatternList, Refusal, diagnose};
use crate::pattern::Pattern;
use crate::present::words::Vocabulary;

pub const FLIPS: Key = Key::new("flips", "Flips", "100");

pub fn read_flip_count(draft: &Draft, most: usize) -> Result<u64, Refusal> {
    draft.read(FLIPS, |text| read_whole(text, 0..=most as u64))
}

pub fn read_pair(
    draft: &Draft,
    key: Key,
    source: &Source,
    longest: usize,
) -> Result<[Pattern; 2], Refusal> {
    let list = PatternList { key, listing: Listing::Rivals, how_many: 2..=2, longest };
    let patterns = list.read(draft, source)?;
    Ok([0, 1].map(|player| patterns[player].clone()))
}

pub fn write_flips(draft: &mut Draft, flips: usize, source: &Source) {
    draft.set(FLIPS, &flips.to_string());
    draft.set(SOURCE, &write_source(source));
}

/// `100 flips`, or `24 rolls of d6`.
pub fn extent(flips: usize, source: &Source) -> String {
    let flips = Vocabulary::of(source).flip.counted(flips as u64);
    if source.is_fair_coin() { flips } else { format!("{flips} of {}", write_source(source)) }
}

/// Blames a broken limit on the field of the patterns, or on that of the game's length.
pub fn past_limit(error: LimitError, draft: &Draft, patterns: Key, length: Key) -> Refusal {
    let (key, what, reason) = match error.of {
        Limit::Patterns => (patterns, "patterns", ""),
        Limit::PatternLength => (patterns, "symbols in one pattern", ""),
        Limit::Symbols => (patterns, "symbols in all", ""),
        Limit::Flips => (length, "flips", ""),
        Limit::FlipsOfSource => (length, "flips", " for a source with such fine chances"),
        Limit::Cards => (length, "cards", ""),
    };
    let (asked, limit) = (grouped(error.asked), grouped(error.limit));
    let past = diagnose!("That is {asked} {what}, and the limit is {limit}{reason}. Use fewer.");
    if key == FLIPS { past.suggest(&limit) } else { past }.in_field(key, draft)
}

#[cfg(test)]
mod tests {
    use crate::games::cards::Cards;
    use crate::games::score::Score;
    use crate::games::streak::Streak;
    use crate::link::{Draft, Settings};

    #[test]
    fn a_title_says_that_dice_are_rolled() {
        let draft = Draft::parse("#/streak?patterns=66&source=d6&flips=24");
        assert_eq!(Streak::read(&draft).unwrap().subject(), "66 in 24 rolls of d6");
    }

    /// The canonical link, once it is known to read back as the same settings, or else the error.
    fn canonical<S: Settings>(query: &str) -> String {
        match S::read(&Draft::parse(&format!("#/{}?{query}", S::PATH))) {
            Ok(settings) => {
                assert!(S::read(&Draft::parse(&settings.link())) == Ok(settings.clone()));
                settings.link()
            }
            Err(error) => error.to_string(),
        }
    }

    fn assert_limit<S: Settings>(inside: &str, outside: &str, words: [&str; 2]) {
        assert!(canonical::<S>(inside).starts_with("#/"), "{inside}");
        let message = canonical::<S>(outside);
        assert!(!message.starts_with("#/"), "{outside}");
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }

    #[test]
    fn links_are_made_canonical() {
        assert_eq!(canonical::<Streak>(""), "#/streak?patterns=HHHHH");
        assert_eq!(
            canonical::<Streak>("source=2D6&flips=1,000&patterns=7 7;12"),
            "#/streak?patterns=7-7,12&flips=1000&source=2d6"
        );
        assert_eq!(canonical::<Score>("players=h h,t&flips=100"), "#/score?players=HH,T");
        for deck in [
            "5,7",
            "5 7",
            "5-7",
            "5; 7,",
            "5, 007",
            "[5, 7]",
            "5/7",
            "5 red 7 black",
            "seven black and five red cards",
        ] {
            assert_eq!(
                canonical::<Cards>(&format!("players=red black,b&deck={deck}")),
                "#/cards?players=RB,B&deck=5,7"
            );
        }
    }

    #[test]
    fn a_streak_has_its_limits() {
        let long = "H".repeat(100);
        let patterns = |list: &str| format!("patterns={}", list.replace('L', &long));
        assert_limit::<Streak>("flips=10000", "flips=10001", ["10001", "10,000"]);
        assert_limit::<Streak>(&patterns("L"), &patterns("LH"), ["101", "100"]);
        assert_limit::<Streak>(&patterns("L,L"), &patterns("L,L,H"), ["201", "200"]);
        assert_limit::<Streak>(
            &patterns(&"H,".repeat(100)),
            &patterns(&"H,".repeat(101)),
            ["101", "100"],
        );
        let fine = |flips| format!("source=coin:1/1048576&flips={flips}");
        assert_limit::<Streak>(&fine(5_000), &fine(5_001), ["5,001", "5,000"]);
    }

    #[test]
    fn a_score_has_its_limits() {
        assert_limit::<Score>("flips=1000", "flips=1001", ["1001", "1,000"]);
        assert_limit::<Score>("players=H,HHHHHHHHHH", "players=H,HHHHHHHHHHH", ["11", "10"]);
        assert_limit::<Score>("players=H,T", "players=H", ["2 patterns", "not 1"]);
        let fine = |flips| format!("source=coin:1/1048576&flips={flips}");
        assert_limit::<Score>(&fine(500), &fine(501), ["501", "500"]);
    }

    #[test]
    fn cards_have_their_limits() {
        assert_limit::<Cards>("deck=52,52", "deck=52,53", ["105", "104"]);
        assert_limit::<Cards>("players=R,BBBBBBBBBB", "players=R,BBBBBBBBBBB", ["11", "10"]);
        assert_limit::<Cards>("deck=0,0", "deck=-1,5", ["Deck", "negative"]);
        for unclear in ["deck=52", "deck=1,000", "deck=1,2,3", "deck="] {
            assert_limit::<Cards>("deck=1,100", unclear, ["Deck", "26,26"]);
        }
    }
}

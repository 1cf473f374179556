use crate::games::race::{Coins, RaceTooLarge};
use crate::games::table::{Matchups, TableTooLarge};
use crate::link::values::{SOURCE, grouped, read_source, read_whole, write_source};
use crate::link::{Draft, InputError, Key, Mistake, Refusal, Settings, Shelf};
use crate::pages::library;
use crate::pages::race::link::{COINS, TIES, coins_in_a_title, read_ties, write_coins_and_ties};
use crate::pattern::Pattern;

pub const LENGTH: Key = Key::new("length", "Opener’s length", "3");
pub const AGAINST: Key = Key::new("against", "Replier’s length", "");

impl Settings for Matchups {
    const PATH: &'static str = "table";
    const NAME: &'static str = "Matchup table";
    const SHELF: Shelf = library::CLASSICS;
    const KEYS: &'static [Key] = &[LENGTH, AGAINST, SOURCE, COINS, TIES];
    const VARIED: &'static [Key] = &[SOURCE, LENGTH, AGAINST];

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let table = read_unchecked(draft)?;
        table.check_size().map_err(|too_large| explain(too_large, &table))?;
        Ok(table)
    }

    fn write(&self, draft: &mut Draft) {
        let Matchups { length, against, source, coins, ties } = self;
        draft.set(LENGTH, &length.to_string());
        if against != length {
            draft.set(AGAINST, &against.to_string());
        }
        draft.set(SOURCE, &write_source(source));
        write_coins_and_ties(draft, *coins, *ties);
    }

    fn subject(&self) -> String {
        let Matchups { length, against, source, coins, .. } = self;
        let mut subject = format!("Patterns of {length}");
        if against != length {
            subject = format!("{subject} against {against}");
        }
        if !source.is_fair_coin() {
            subject = format!("{subject} on {}", write_source(source));
        }
        subject + coins_in_a_title(*coins)
    }
}

/// Shortens the patterns to suit a source or coins that have just been picked.
pub fn shorten_to_fit(draft: &mut Draft) {
    while let Ok(table) = read_unchecked(draft) {
        let length = match table.check_size() {
            Err(TableTooLarge::Side { length: length @ 2.., .. }) => length,
            Err(TableTooLarge::Bits { .. }) => table.length.max(table.against),
            _ => return,
        };
        draft.set(key_with(length, &table), &(length - 1).to_string());
    }
}

fn read_unchecked(draft: &Draft) -> Result<Matchups, Refusal> {
    let read_length = |text: &str| Ok(read_whole(text, 1..=Pattern::LONGEST as u64)? as usize);
    let length = draft.read(LENGTH, read_length)?;
    Ok(Matchups {
        length,
        against: draft.read_optional(AGAINST, read_length)?.unwrap_or(length),
        source: draft.read(SOURCE, read_source)?,
        coins: draft.choice(COINS)?,
        ties: read_ties(draft)?,
    })
}

fn key_with(length: usize, table: &Matchups) -> Key {
    if length == table.length { LENGTH } else { AGAINST }
}

fn explain(too_large: TableTooLarge, table: &Matchups) -> InputError {
    match too_large {
        TableTooLarge::Side { symbols, length, limit } => {
            let count = (symbols as u64)
                .checked_pow(length as u32)
                .map_or_else(|| format!("{symbols}^{length}"), grouped);
            let place = if table.coins == Coins::Shared { "" } else { " on own coins" };
            let fix = format!("Use a length of at most {}.", limit.ilog(symbols as u32));
            let cause = format!("A length of {length} makes {count} patterns");
            Mistake(format!("{cause}, and the limit{place} is {limit} patterns a side. {fix}"))
                .in_field(key_with(length, table))
        }
        TableTooLarge::Bits { asked, limit } => {
            let (asked, limit) = (grouped(asked), grouped(limit));
            Mistake(format!(
                "The table has {asked} cells × states × bits, and the limit on own coins is \
                 {limit}. Use shorter patterns or rounder chances."
            ))
            .in_field(key_with(table.length.max(table.against), table))
        }
        TableTooLarge::Race(race) => {
            let (asked, limit, measure) = match race {
                RaceTooLarge::States { asked, limit } => (asked, limit, "joint states"),
                RaceTooLarge::Bits { asked, limit } => (asked, limit, "states × players × bits"),
                RaceTooLarge::Chain(cause) => return Mistake(cause.to_string()).in_field(LENGTH),
            };
            let (asked, limit) = (grouped(asked), grouped(limit));
            Mistake(format!(
                "Each race has {asked} {measure}, and the limit is {limit}. Use shorter patterns."
            ))
            .in_field(LENGTH)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draft(query: &str) -> Draft {
        Draft::parse(&format!("#/table?{query}"))
    }

    #[test]
    fn each_limit_holds_exactly() {
        for (key, inside, outside) in [
            (LENGTH, "length=1", "length=0"),
            (LENGTH, "length=8", "length=9"),
            (AGAINST, "against=8", "against=9"),
            (LENGTH, "coins=own&length=6", "coins=own&length=7"),
            (LENGTH, "coins=own&length=2&source=d10", "coins=own&length=2&source=d11"),
            (LENGTH, "coins=own&length=1&source=d100", "coins=own&length=2&source=d100"),
            (
                LENGTH,
                "coins=own&length=6&source=coin:1/1154",
                "coins=own&length=6&source=coin:1/1155",
            ),
            (LENGTH, "source=d1&length=100", "source=d1&length=101"),
            (LENGTH, "source=d1&coins=own&length=36", "source=d1&coins=own&length=37"),
        ] {
            assert!(Matchups::read(&draft(inside)).is_ok(), "{inside}");
            assert_eq!(Matchups::read(&draft(outside)).unwrap_err().error.key, Some(key));
        }
    }

    #[test]
    fn a_larger_source_gets_shorter_patterns() {
        let mut draft = draft("length=4&against=8&source=d6");
        shorten_to_fit(&mut draft);
        assert_eq!([draft.text(LENGTH), draft.text(AGAINST)], ["3", "3"]);
    }

    #[test]
    fn a_finer_coin_gets_shorter_patterns_on_own_coins() {
        let mut draft = draft("length=8&coins=own&source=coin:1/1000000000000");
        shorten_to_fit(&mut draft);
        assert_eq!(draft.text(LENGTH), "5");
    }
}

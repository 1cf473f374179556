//! Card tricks: Penney's game through a whole deck.

mod explain;
#[cfg(feature = "ui")]
pub mod view;

use crate::exact::Budget;
pub use crate::games::cards::Cards;
use crate::jobs::Request;
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs, sections};
use crate::link::values::{
    Listing, as_list, is_end_of_thousands, items, read_count, read_whole, write_patterns,
};
use crate::link::{Diagnostic, Draft, Key, Parsed, Refusal, Settings, Shelf, diagnose, quoted};
use crate::pages::fixed_length::link::{past_limit, read_pair};
use crate::pages::library;
use crate::present::document::{Block, Summary, Table};
use crate::present::point::Point;
use crate::present::post::Post;

jobs! {
    SUMMARY: Job<Cards, Summary> = explain::summary, tried by explain::try_summary;
    SIMULATION: Stream<Cards, Progress> =
        |game, portion, report| portion.play(&game.simulator(), report);
    POST: Job<Cards, Post> = explain::post;
    POINT: Job<(Cards, f64), Point> = |(game, work)| {
        Point::of(explain::try_summary(game, &mut Budget::new(*work)), &[])
    };
}

sections! {
    for Cards;
    WHY = unfolded("why", "Why") => explain::why;
    CHART = folded("chart", "The chart").open_if_wide()
        .subtitled("the chance of each margin, in tricks") => explain::chart;
    VARY = vary("vary");
    CHECK = simulation();
}

impl Answered for Cards {
    fn summary(&self) -> Summary {
        explain::summary(self)
    }

    fn point(&self, work: f64) -> Option<Request<Point>> {
        Some(POINT.of((self.clone(), work)))
    }

    fn picks(&self) -> Vec<String> {
        self.patterns().iter().map(|pattern| Self::source().spell(pattern)).collect()
    }

    fn count_keys(&self) -> Vec<String> {
        ["First", "Second"].map(str::to_owned).into()
    }

    fn data(&self) -> Vec<Table> {
        tables(self)
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        working(self)
    }

    fn play_out(&self, summary: &Summary, threads: &Threads) -> Result<Simulated, String> {
        threads.count_outcomes(&SIMULATION.of(self), summary)
    }
}

pub const PLAYERS: Key = Key::new("players", "Patterns", "BBR,RBB");
pub const DECK: Key = Key::new("deck", "Deck", "26,26");

impl Settings for Cards {
    const PATH: &'static str = "cards";
    const NAME: &'static str = "Card tricks";
    const SHELF: Shelf = library::CLASSICS;
    const KEYS: &'static [Key] = &[PLAYERS, DECK];
    const VARIED: &'static [Key] = &[DECK];

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let pair = read_pair(draft, PLAYERS, Self::source(), Self::LONGEST_PATTERN)?;
        let (red, black) = draft.read(DECK, read_deck)?;
        Self::new(pair, red, black).map_err(|error| past_limit(error, draft, PLAYERS, DECK))
    }

    fn write(&self, draft: &mut Draft) {
        draft.set(PLAYERS, &write_patterns(self.patterns(), Self::source()));
        draft.set(DECK, &format!("{},{}", self.red(), self.black()));
    }

    fn subject(&self) -> String {
        let players = Listing::Rivals.in_words(&write_patterns(self.patterns(), Self::source()));
        format!("{players} with {} red and {} black", self.red(), self.black())
    }
}

/// The numbers of red and of black cards: `26,26`, `26-26`, or `20 black and 26 red`.
fn read_deck(text: &str) -> Parsed<(u64, u64)> {
    let list = match as_list(text).as_str() {
        "standard" => DECK.default.to_owned(),
        list if let Some(count) = list.strip_suffix(" each") => format!("{count},{count}"),
        list if list.ends_with(['+', ':']) => list.to_owned(),
        list => list.replace(['+', ':'], ","),
    };
    // `1,000` is more likely a thousand than one red card and no black.
    let is_thousands = text.split_once([',', ' ']).is_some_and(|(_, end)| is_end_of_thousands(end));
    let pair = match items(&list)[..] {
        _ if is_thousands || text.to_ascii_lowercase().contains(" or ") => None,
        [both]
            if let Some(end) =
                both.find("red ").map(|at| at + 3).or(both.find("black ").map(|at| at + 5)) =>
        {
            Some(both.split_at(end))
        }
        [both] => both.split_once(" - ").or(both.split_once(' ')).or(both.split_once('-')),
        [red, black] => Some((red, black)),
        _ => None,
    };
    let Some((first, second)) = pair else {
        let unclear = diagnose!(
            "{} is not two counts. Give red cards, then black, as in 26,26.",
            quoted(text)
        );
        let Ok(cards) = read_whole(text, 0..=Cards::MOST_CARDS as u64) else { return Err(unclear) };
        let (red, black) = (cards / 2, cards.div_ceil(2));
        return Err(
            unclear.offer(&format!("{red} red and {black} black"), &format!("{red},{black}"))
        );
    };
    let is_reversed = first.contains("black") || second.contains("red");
    let (red, black) = if is_reversed { (second, first) } else { (first, second) };
    let count = |text: &str, colour: &str| {
        let number = text.replacen(&format!("{colour}s"), colour, 1).replacen(colour, " ", 1);
        read_count(number.trim(), 0..=Cards::MOST_CARDS as u64).map_err(Diagnostic::without_fixes)
    };
    Ok((count(red, "red")?, count(black, "black")?))
}

//! A race, and the flips on its table, as a link holds them.

use serde::{Deserialize, Serialize};

use crate::chance::Symbol;
use crate::games::race::{Coins, Race, Ties, Tosses};
use crate::link::sweep::NumberedKey;
use crate::link::values::spell_apart;
use crate::link::values::{
    Choice, Listing, SOURCE, check_limit, choices, comma_list, has_twins, items, read_each,
    read_flips, read_source, unwrapped, write_patterns, write_source,
};
use crate::link::{
    Draft, Key, LONGEST_LINK, Parsed, PatternList, Refusal, Settings, Shelf, diagnose, refuse,
};
use crate::pages::library;
use crate::pattern::{Matches, Pattern};

pub const PLAYERS: Key = Key::new("players", "Patterns", "HTH,HHT");
pub const COINS: Key = Key::new("coins", "Coins", "shared");
pub const TIES: Key = Key::new("ties", "Ties", "");
pub const TOSSES: Key = Key::new("tosses", "Flips", "");
pub const MODE: Key = Key::new("mode", "Mode", "explore");
pub const PICKS: Key = Key::new("picks", "Picks", "first");
pub const TALLY: Key = Key::new("tally", "Results", "");

pub const PI: &str = "pi";
pub const PI_SWAPPED: &str = "pi-swapped";

choices!(Coins {
    Shared => "shared" | "same" | "one",
    Own => "own" | "separate" | "each",
    Turns => "turns" | "turn" | "in turns" | "alternate" | "alternately",
});
choices!(Ties { Draw => "draw", Restart => "restart" | "replay", Continue => "continue" });
choices!(Mode { Explore => "explore", House => "house" });
choices!(Picks { First => "first", Second => "second" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Explore,
    House,
}

/// When the visitor picks, against the house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Picks {
    First,
    Second,
}

impl Picks {
    /// Which player the visitor is.
    pub fn visitor(self) -> usize {
        self as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RaceSettings {
    pub race: Race,
    pub tosses: Tosses,
    pub mode: Mode,
    pub picks: Picks,
    /// A class's results. Their section reads them, so a mistake in them spoils nothing else.
    pub tally: String,
}

impl RaceSettings {
    /// The race with an empty table.
    pub fn of(race: Race) -> Self {
        let (tosses, tally) = (Tosses::none(&race), String::new());
        Self { race, tosses, mode: Mode::Explore, picks: Picks::First, tally }
    }

    /// Whether the house is asked to bet against a pattern of another length than its own.
    pub fn is_uneven_bet(&self) -> bool {
        let is_uneven =
            matches!(&self.race.patterns[..], [first, second] if first.len() != second.len());
        is_uneven && self.mode == Mode::House && self.picks == Picks::Second
    }

    /// The most flips that a watched game can have and still fit in its link.
    pub fn most_flips(race: &Race) -> usize {
        /// Room for the keys that are not counted here.
        const SPARE: usize = 200;
        let escaped_length = |name: &str| if name.is_ascii() { name.len() } else { 3 * name.len() };
        let source = &race.source;
        let widest =
            source.symbols().map(|symbol| escaped_length(source.name(symbol))).max().unwrap_or(1);
        let per_flip = race.lanes() * (widest + usize::from(source.needs_separator()));
        let room = LONGEST_LINK.saturating_sub(Self::of(race.clone()).link().len() + SPARE);
        Tosses::MOST_FLIPS.min(room / per_flip)
    }
}

impl Settings for RaceSettings {
    const PATH: &'static str = "race";
    const NAME: &'static str = "Coin race";
    const SHELF: Shelf = library::CLASSICS;
    const KEYS: &'static [Key] = &[PLAYERS, SOURCE, COINS, TIES, MODE, PICKS, TOSSES, TALLY];
    const VARIED: &'static [Key] = &[SOURCE, PLAYERS];

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let source = draft.read(SOURCE, read_source)?;
        let mode = draft.choice(MODE)?;
        let most = if mode == Mode::House { 2 } else { Matches::CAPACITY };
        let list = PatternList {
            key: PLAYERS,
            listing: Listing::Rivals,
            how_many: 1..=most,
            longest: Pattern::LONGEST,
        };
        let patterns = list.read(draft, &source)?;
        let race = Race { patterns, source, coins: draft.choice(COINS)?, ties: read_ties(draft)? };
        let tosses = draft.read(TOSSES, |text| read_tosses(text, &race))?;
        let tally = draft.text(TALLY).to_owned();
        Ok(Self { race, tosses, mode, picks: draft.choice(PICKS)?, tally })
    }

    fn write(&self, draft: &mut Draft) {
        let Race { patterns, source, coins, ties } = &self.race;
        draft.set(PLAYERS, &write_patterns(patterns, source));
        draft.set(SOURCE, &write_source(source));
        write_coins_and_ties(draft, *coins, *ties);
        draft.set_choice(MODE, self.mode);
        draft.set_choice(PICKS, self.picks);
        draft.set(TOSSES, &write_tosses(&self.tosses, &self.race));
        draft.set(TALLY, &self.tally);
    }

    fn numbered_keys(&self) -> Vec<NumberedKey> {
        let Race { patterns, source, .. } = &self.race;
        // Symbols that run together, as in 566, are no number.
        let are_apart = source.needs_separator() || patterns.iter().all(|it| it.len() == 1);
        NumberedKey::all_in(self, if are_apart { Self::VARIED } else { &[SOURCE] })
    }

    fn spell_out(&self, draft: &mut Draft) {
        draft.set(PLAYERS, &spell_apart(&self.race.patterns, &self.race.source));
    }

    fn subject(&self) -> String {
        if self.mode == Mode::House {
            return "Against the house".to_owned();
        }
        let Race { patterns, source, coins, .. } = &self.race;
        let mut subject = Listing::Rivals.in_words(&write_patterns(patterns, source));
        if !source.is_fair_coin() {
            subject = format!("{subject} on {}", write_source(source));
        }
        subject + coins_in_a_title(*coins)
    }

    fn unplayed(&self) -> Self {
        let tosses = match self.tosses {
            // There is no luck in π: it is part of the question.
            Tosses::Pi { .. } => self.tosses.clone(),
            Tosses::Lanes(_) => Tosses::none(&self.race),
        };
        Self { tosses, tally: String::new(), ..self.clone() }
    }

    fn warning(&self, draft: &Draft) -> Option<Refusal> {
        let Race { patterns, source, .. } = &self.race;
        let symbols: Vec<Symbol> = patterns.iter().flat_map(|pattern| pattern.to_vec()).collect();
        if self.mode == Mode::Explore && symbols.len() == patterns.len() && has_twins(&symbols) {
            let warning = diagnose!("Each symbol was read as a player of its own.");
            let one = source.spell(&symbols);
            return Some(
                warning.offer(&format!("One pattern: {one}"), &one).in_field(PLAYERS, draft),
            );
        }
        if !self.is_uneven_bet() {
            return None;
        }
        let (opening, length) = (&patterns[0], patterns[0].len());
        let reply: Pattern = patterns[1].iter().chain(&opening[..]).copied().take(length).collect();
        let pair = write_patterns(&[opening.clone(), reply.clone()], source);
        let uneven =
            diagnose!("The house plays only against a pattern as long as its own: {length}.");
        Some(uneven.offer(&format!("Use {}", source.spell(&reply)), &pair).in_field(PLAYERS, draft))
    }
}

/// What ends a title, for coins that are not shared.
pub fn coins_in_a_title(coins: Coins) -> &'static str {
    match coins {
        Coins::Shared => "",
        Coins::Own => ", one each",
        Coins::Turns => ", in turns",
    }
}

/// The tie rule, whose default depends on the coins. In turns there is no tie for it to rule on.
pub fn read_ties(draft: &Draft) -> Result<Ties, Refusal> {
    let coins: Coins = draft.choice(COINS)?;
    let given = draft.read_optional(TIES, Ties::read)?;
    Ok(given.filter(|_| coins != Coins::Turns).unwrap_or(coins.usual_ties()))
}

pub fn write_coins_and_ties(draft: &mut Draft, coins: Coins, ties: Ties) {
    draft.set_choice(COINS, coins);
    if ties != coins.usual_ties() {
        draft.set_choice(TIES, ties);
    }
}

fn read_tosses(text: &str, race: &Race) -> Parsed<Tosses> {
    let (source, text) = (&race.source, unwrapped(text));
    let swapped = text.eq_ignore_ascii_case(PI_SWAPPED);
    let asks_for_pi = swapped || text.eq_ignore_ascii_case(PI) || text == "π";
    if asks_for_pi && race.can_use_pi() {
        return Ok(Tosses::Pi { odd: if swapped { Symbol::TAILS } else { Symbol::HEADS } });
    }
    // With letters, P and then I are two flips like any others.
    if asks_for_pi && read_flips(text, source).is_err() {
        refuse!(
            "The digits of π stand in for one fair shared coin only. Use that, or clear the flips."
        );
    }
    let mut lanes = match race.coins {
        Coins::Shared => vec![read_flips(&items(text).join(" "), source)?],
        Coins::Turns if !text.contains([',', ';']) => {
            dealt(&read_flips(text, source)?, race.lanes())
        }
        Coins::Own | Coins::Turns => read_each(&items(text), |lane| read_flips(lane, source))?,
    };
    if lanes.len() > race.lanes() {
        refuse!(
            "There are {} lanes of flips, but {} players. Give one lane each.",
            lanes.len(),
            race.lanes()
        );
    }
    for lane in &lanes {
        check_limit(lane.len(), Tosses::MOST_FLIPS, "flips")?;
    }
    lanes.resize(race.lanes(), Vec::new());
    Ok(Tosses::Lanes(lanes))
}

/// Flips in the order of play, as a lane for each player.
fn dealt(flips: &[Symbol], lanes: usize) -> Vec<Vec<Symbol>> {
    (0..lanes).map(|lane| flips.iter().copied().skip(lane).step_by(lanes).collect()).collect()
}

pub fn write_tosses(tosses: &Tosses, race: &Race) -> String {
    match tosses {
        Tosses::Pi { odd: Symbol::HEADS } => PI.to_owned(),
        Tosses::Pi { .. } => PI_SWAPPED.to_owned(),
        Tosses::Lanes(lanes) => {
            let text = comma_list(lanes.iter().map(|lane| race.source.spell(lane)))
                .trim_end_matches(',')
                .to_owned();
            // With no comma, the first player's flips would be dealt out to all.
            let is_lone = race.is_in_turns() && lanes[0].len() > 1 && !text.contains(',');
            if is_lone { text + "," } else { text }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::Page;
    use crate::link::values::grouped;

    fn refusal(query: &str) -> Option<String> {
        let checked = Page::of::<RaceSettings>().check(&Draft::parse(&format!("#/race?{query}")));
        checked.err().map(|error| error.to_string())
    }

    #[test]
    fn each_limit_holds_from_both_sides() {
        let symbols =
            |count| (0..count).map(|name| format!("S{name}:1")).collect::<Vec<_>>().join(",");
        let limits: [(usize, &dyn Fn(usize) -> String); 9] = [
            (8, &|count| format!("players={}", vec!["H"; count].join(","))),
            (100, &|length| format!("players={}", "H".repeat(length))),
            (100, &|count| format!("players=S0&source={}", symbols(count))),
            (1_000_000_000_000, &|total| format!("source=coin:1/{total}")),
            (1_000, &|dice| format!("players=1000&source={dice}d1")),
            (10_000, &|total| format!("players=10000&source=d2+{}", total - 2)),
            (10_000, &|flips| format!("tosses={}", "T".repeat(flips))),
            (1_000_000_000, &|games| format!("games={games}")),
            (16_000, &|length| format!("x={}", "y".repeat(length - "#/race?x=".len()))),
        ];
        for (limit, query) in limits {
            assert_eq!(refusal(&query(limit)), None);
            let message = refusal(&query(limit + 1)).unwrap();
            assert!(message.contains(&grouped(limit)), "{message}");
        }
    }

    #[test]
    fn in_turns_one_list_of_flips_is_in_the_order_of_play() {
        for (typed, canonical) in
            [("HHTTH", "HTH,HT"), ("HT,HT", "HT,HT"), ("HH,", "HH,"), ("H", "H")]
        {
            let draft = Draft::parse("#/race?coins=turns").with(TOSSES, typed);
            let RaceSettings { race, tosses, .. } = RaceSettings::read(&draft).unwrap();
            assert_eq!(write_tosses(&tosses, &race), canonical);
        }
    }

    #[test]
    fn the_longest_watched_game_fits_in_its_link() {
        let draft = Draft::parse(
            "#/race?players=12-12,10-10,11&source=2d6&coins=own&games=1000000000&spoilers=off",
        );
        let race = RaceSettings::read(&draft).unwrap().race;
        let lanes = vec![vec![Symbol::new(10); RaceSettings::most_flips(&race)]; race.lanes()];
        let mut full = draft;
        full.set(TOSSES, &write_tosses(&Tosses::Lanes(lanes), &race));
        assert!(Page::of::<RaceSettings>().check(&full).is_ok());
    }
}

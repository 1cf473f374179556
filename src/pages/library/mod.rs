//! The one list of every game and puzzle, and the search and the pictures that other pages share.

mod picture;
mod search;
#[cfg(test)]
mod tests;
#[cfg(feature = "ui")]
pub mod view;

use self::picture::things;
use crate::jobs::{Answered, jobs, sections};
use crate::link::values::{choices, words_in};
use crate::link::{Draft, Exhibit, Key, Refusal, Settings, Shelf};
use crate::present::document::{Summary, Text};
pub use search::search;

/// Whole pages, which keep their own headings.
const PAGES: Shelf = Shelf(include_str!("pages.tsv"));
/// Those of every page but Ask and the rules.
pub const CLASSICS: Shelf = Shelf(include_str!("classics.tsv"));
/// The games of `examples/`, the best to play first.
pub const GALLERY: Shelf = Shelf(include_str!("gallery.tsv"));
/// Ask's questions, the best known first.
pub const WORKED: Shelf = Shelf(include_str!("worked.tsv"));

const SEARCH: Key = Key::new("search", "Search", "");
const ONLY: Key = Key::new("only", "Show only", "all");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Filter {
    All,
    Play,
    Puzzles,
    Coins,
    Dice,
    Cards,
    Nim,
}

choices!(Filter {
    All => "all", Play => "play", Puzzles => "puzzles", Coins => "coins", Dice => "dice",
    Cards => "cards", Nim => "nim",
});

impl Filter {
    fn admits(self, exhibit: Exhibit) -> bool {
        let shows = |look| things(exhibit.picture).any(|thing| thing.look.contains(look));
        match self {
            Self::All => true,
            Self::Play => !exhibit.is_puzzle(),
            Self::Puzzles => exhibit.is_puzzle(),
            Self::Coins => shows("coin"),
            Self::Dice => shows("die") || shows("many-sided"),
            Self::Cards => shows("card"),
            Self::Nim => [exhibit.title, exhibit.credit, exhibit.terms]
                .into_iter()
                .flat_map(words_in)
                .any(|word| word.eq_ignore_ascii_case("nim")),
        }
    }

    /// Each game once. The gallery and Ask take turns, so that the best of both come early.
    fn exhibits(self) -> Vec<Exhibit> {
        let mut others: Vec<_> =
            [GALLERY, WORKED].iter().flat_map(|shelf| shelf.exhibits().enumerate()).collect();
        others.sort_by_key(|&(place, _)| place);
        let others = others.into_iter().map(|(_, exhibit)| exhibit);
        let all = PAGES.exhibits().chain(CLASSICS.exhibits()).chain(others);
        all.filter(|&exhibit| !exhibit.kind.is_empty() && self.admits(exhibit)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AllGames {
    search: String,
    only: Filter,
}

impl Settings for AllGames {
    const PATH: &'static str = "games";
    const NAME: &'static str = "All games";
    const KEYS: &'static [Key] = &[SEARCH, ONLY];
    const SIMULATES: bool = false;
    const IS_IN_COMMAND: bool = false;

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self { search: draft.text(SEARCH).trim().to_owned(), only: draft.choice(ONLY)? })
    }

    fn write(&self, draft: &mut Draft) {
        if !self.search.is_empty() {
            draft.set(SEARCH, &self.search);
        }
        draft.set_choice(ONLY, self.only);
    }

    fn subject(&self) -> String {
        "Something to play or puzzle over".to_owned()
    }
}

jobs! {}
sections! { for (); }

impl Answered for AllGames {
    fn summary(&self) -> Summary {
        Summary::unsolved(self.subject().into(), Text::default())
    }
}

pub fn example_link(name: &str) -> String {
    format!("#/rules?example={name}")
}

//! The one list of pages. It gives the routes, the worker's jobs, `answers`, the command,
//! and the pages that the tests cover.

mod fixed_length;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use crate::jobs::{Answered, Handler, Respond, study_here};
use crate::link::{Checked, Draft, InputError, Page, Refusal, Settings, find_page};
use crate::present::document::{Block, named_answers_in};

/// Each folder has its settings, its `jobs!` and `sections!`, a `view::page` and an `examples.tsv`.
/// The lists are kept apart so that the worker need not carry the pages' readers, nor the page
/// their jobs.
macro_rules! pages {
    ($($folder:ident::$settings:ident $(, $group:ident)?;)*) => {
        $(pub mod $folder;)*

        const PAGES: &[(Page, ReadSettings, StudyHere)] = &[$((
            Page::of::<$folder::$settings>(),
            |draft| Ok(Box::new(<$folder::$settings>::read(draft)?)),
            |draft| study_here::<$folder::$settings>(draft, serve),
        )),*];

        const HANDLERS: &[&[Handler]] = &[$($folder::HANDLERS, $folder::SECTION_HANDLERS),*];

        #[cfg(feature = "ui")]
        pub static ROUTES: &[crate::ui::Route] =
            &[$(crate::ui::route::route!($folder::$settings $(, $group)?)),*];

        #[cfg(test)]
        fn section_names() -> Vec<(&'static str, Vec<&'static str>)> {
            vec![$((
                <$folder::$settings>::PATH,
                $folder::SECTIONS.iter().map(|section| section.name).collect(),
            )),*]
        }

        #[cfg(test)]
        const TESTED: &[tests::Tested] = &[$(tests::Tested::of::<$folder::$settings>(
            include_str!(concat!(stringify!($folder), "/examples.tsv")),
        )),*];
    };
}

pages! {
    // The folder and its settings, and the group that it is fetched with.
    // Shared code takes a file for each combination of groups, so keep them few.
    home::Home;
    race::RaceSettings, race;
    table::Matchups, more;
    nim::NimSettings, nim;
    dice_nim::DiceNimSettings, nim;
    duel::DuelSettings, more;
    ask::AskSettings, ask;
    streak::Streak, more;
    score::Score, more;
    cards::Cards, more;
    rules::RulesSettings, rules;
    bets::SixBets, bets;
    daily::DailySettings, rules;
    library::AllGames, more;
    teach::Teach, more;
    manual::Manual, more;
}

#[cfg(feature = "ui")]
pub static MENU: &[crate::ui::MenuEntry] = &[
    ("Coin race", "#/race"),
    ("Nim", nim::FIRST_GAME),
    ("Ask", "#/ask"),
    ("Write a game", "#/rules?view=rules"),
    ("All games", "#/games"),
    ("Teach", "#/teach"),
];

/// Reads a draft as one page's settings.
type ReadSettings = fn(&Draft) -> Result<Box<dyn Answered>, Refusal>;

/// Solves whatever a valid draft varies, and says what is found.
type StudyHere = fn(&Draft) -> Vec<Block>;

/// A valid draft with its page, and what it means there.
pub struct OpenedLink {
    pub page: Page,
    pub checked: Checked,
    pub settings: Box<dyn Answered>,
    study: StudyHere,
}

impl OpenedLink {
    /// What the link's sweep finds, and the table of its points. It is empty if nothing is varied.
    pub fn varied(&self) -> Vec<Block> {
        (self.study)(&self.checked.canonical)
    }
}

pub fn open(draft: &Draft) -> Result<OpenedLink, Refusal> {
    let (page, read, study) =
        PAGES[find_page(PAGES.iter().map(|(page, ..)| page.path), draft.path())?];
    Ok(OpenedLink { page, checked: page.check(draft)?, settings: read(draft)?, study })
}

pub fn all() -> impl Iterator<Item = Page> {
    PAGES.iter().map(|&(page, ..)| page)
}

/// The answers that a link's page shows, by their `data-answer` names, or the error that takes
/// their place. The link may be a whole address, or the part from its `#` on.
///
/// ```
/// let answers = penney_arcade::answers("#/race?players=HHH,THH").unwrap();
/// assert_eq!(answers["win-2"], "7/8");
/// ```
pub fn answers(link: &str) -> Result<BTreeMap<String, String>, InputError> {
    let opened = open(&Draft::parse(link)).map_err(|refusal| refusal.error)?;
    if let Some(error) = opened.settings.fault() {
        return Err(error);
    }
    let named = opened.settings.summary().named_answers().chain(named_answers_in(&opened.varied()));
    Ok(named.map(|(name, value)| (name, value.to_string())).collect())
}

/// Serves one request, as a worker does. `None` means that it was not understood.
pub fn serve(request: &[u8], respond: Respond) -> Option<()> {
    Handler::dispatch(handlers(), request, respond)
}

fn handlers() -> impl Iterator<Item = Handler> {
    HANDLERS.iter().copied().flatten().copied()
}

/// Released links name these sections.
#[test]
fn each_page_has_the_sections_that_the_manual_lists() {
    fn quoted(cell: &str) -> std::collections::BTreeSet<&str> {
        cell.split('`').skip(1).step_by(2).collect()
    }
    let (_, chapter) = include_str!("../../docs/links.md").split_once("\n## Sections\n").unwrap();
    let rows = chapter.lines().take_while(|line| !line.starts_with('#'));
    let rows: Vec<(&str, &str)> = rows.filter_map(|row| row.split_once(" | ")).collect();
    for (path, names) in section_names() {
        let row = rows.iter().find(|(pages, _)| quoted(pages).contains(path));
        let listed = row.map(|(_, names)| quoted(names)).unwrap_or_default();
        assert_eq!(listed, names.into_iter().collect(), "{path}");
    }
}

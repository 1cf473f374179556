//! The words of a command line, as a page's settings or as a complaint.

use thiserror::Error;

use super::listing::Listing;
use crate::lang::solve::Headway;
use crate::link::{
    Diagnostic, Draft, InputError, Mistake, Page, Parsed, Refusal, Settings, diagnose, find_page,
    quoted,
};
use crate::pages::rules::place::lines;
use crate::pages::rules::{GAME, RulesSettings, read_rules, read_text, solved_watching};
use crate::pages::{self, OpenedLink};
use crate::present::plain::columns;

/// What the command is asked about.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    /// An address, a fragment or a page's name.
    Link(&'a str),
    /// Rules that were read from a file.
    File { name: &'a str, text: &'a str },
}

/// Why an input is refused, and under that each fix.
#[derive(Debug, Error)]
#[error("{0}")]
pub struct Complaint(pub(super) String);

impl<'a> Input<'a> {
    /// The settings, and what the page would say above its answers. Rules are solved here, since
    /// only that shows some of their mistakes.
    pub(super) fn open(
        self,
        settings: &[String],
        on_states: &dyn Fn(usize),
    ) -> Result<(OpenedLink, Vec<String>), Complaint> {
        let draft = self.draft(settings).map_err(|error| match self {
            Self::Link(_) => Complaint(error.to_string()),
            Self::File { .. } => Complaint(error.mistake.0),
        })?;
        if draft.path() == RulesSettings::PATH {
            return self.open_rules(&draft, on_states);
        }
        let opened = pages::open(&draft).map_err(|refusal| self.complaint(&refusal))?;
        let mut notices = opened.page.notices(&draft);
        if !notices.is_empty() {
            notices.push(list_of_keys(opened.page));
        }
        notices.extend(opened.checked.warning.as_ref().map(|warning| self.complaint(warning).0));
        Ok((opened, notices))
    }

    /// A mistake in the text is shown at its line, and not as a link.
    fn open_rules(
        self,
        draft: &Draft,
        on_states: &dyn Fn(usize),
    ) -> Result<(OpenedLink, Vec<String>), Complaint> {
        let complain = |refusal| self.complaint(&refusal);
        let (_, text) = read_text(draft).map_err(complain)?;
        let listing = Listing { file: self.file(), text: &text };
        let read = self.check_encoding().and_then(|()| read_rules(&text));
        read.map_err(|mistake| Complaint(listing.show(&mistake)))?;
        let opened = pages::open(draft).map_err(complain)?;
        let settings = RulesSettings::read(draft).map_err(complain)?;
        let on_headway = |headway| {
            if let Headway::Exploring(states) = headway {
                on_states(states);
            }
        };
        solved_watching(&settings.setup, &on_headway)
            .map_err(|refused| Complaint(listing.show_refusal(&refused)))?;
        let show = |warning: Diagnostic| {
            listing.show(&Diagnostic { message: format!("Warning: {warning}"), ..warning })
        };
        Ok((opened, settings.warnings(draft).into_iter().map(show).collect()))
    }

    /// Bytes that are not UTF-8 are all read as one mark, which does no harm only in a comment.
    fn check_encoding(self) -> Parsed<()> {
        let Self::File { text, .. } = self else { return Ok(()) };
        for (start, line) in lines(text) {
            if let Some((at, mark @ "\u{FFFD}")) = line.match_indices(['#', '\u{FFFD}']).next() {
                let unread = diagnose!("This letter could not be read. Save the file as UTF-8.");
                return Err(unread.at(start + at..start + at + mark.len()));
            }
        }
        Ok(())
    }

    pub(super) fn file(self) -> Option<&'a str> {
        match self {
            Self::Link(_) => None,
            Self::File { name, .. } => Some(name),
        }
    }

    /// A draft as it would be given again: its link, or the name of its file and its other keys.
    pub(super) fn respelled(self, draft: &Draft) -> String {
        let Some(file) = self.file() else { return draft.link() };
        let others = draft.without(GAME);
        others.pairs().fold(file.to_owned(), |words, (name, text)| format!("{words} {name}={text}"))
    }

    /// The page's error, and under it a line for each fix.
    fn complaint(self, Refusal { error, fixes }: &Refusal) -> Complaint {
        /// Longer rules would swamp what a fix changes.
        const LONGEST_GAME: usize = 40;
        let mut said = vec![error.to_string()];
        for fix in fixes {
            let is_long = self.file().is_none() && fix.draft.text(GAME).len() > LONGEST_GAME;
            let draft = if is_long { &fix.draft.with(GAME, "...") } else { &fix.draft };
            said.push(format!("  {}: {}", fix.label, self.respelled(draft)));
        }
        Complaint(said.join("\n"))
    }

    fn draft(self, settings: &[String]) -> Result<Draft, InputError> {
        match self {
            Self::Link(link) => draft_of(link, settings),
            Self::File { text, .. } => {
                let mut draft = draft_of(RulesSettings::PATH, settings)?;
                draft.add_typed(GAME.name, text);
                Ok(draft)
            }
        }
    }
}

/// Whether a word is the name of a page that answers something.
pub fn is_page(word: &str) -> bool {
    games().any(|page| page.path.eq_ignore_ascii_case(word))
}

/// The pages that answer something.
fn games() -> impl Iterator<Item = Page> {
    pages::all().filter(|page| page.is_in_command)
}

fn keys_of(page: Page) -> String {
    page.keys.iter().map(|key| key.name).collect::<Vec<_>>().join(", ")
}

fn list_of_keys(page: Page) -> String {
    format!("The keys of {} are {}.", page.path, keys_of(page))
}

/// A line for each page, with its keys.
pub fn pages_and_keys() -> String {
    columns(
        &games().map(|page| vec![format!("  {}", page.path), keys_of(page)]).collect::<Vec<_>>(),
    )
}

/// The words of a command line, as a draft.
fn draft_of(link: &str, settings: &[String]) -> Result<Draft, InputError> {
    let refuse = |message: String| Err(Mistake(message).in_link());
    let link = link.trim();
    let mut draft =
        if link.contains('#') { Draft::parse(link) } else { Draft::parse(&format!("#{link}")) };
    if link.contains(['\r', '\n']) || settings.iter().any(|word| word.contains("#/")) {
        return refuse(
            "Give one link at a time, or several to “penney -”, each ended by a line feed."
                .to_owned(),
        );
    }
    if draft.path().is_empty() || draft.path().contains([' ', '=']) {
        return refuse(format!(
            "{} names no game. A link looks like #/race?players=HHH,THH.",
            quoted(link)
        ));
    }
    let games: Vec<Page> = games().collect();
    let page = games[find_page(games.iter().map(|page| page.path), draft.path())?];
    for setting in settings {
        let Some((name, text)) = setting.split_once('=') else {
            let bare: Vec<&str> =
                settings.iter().map(String::as_str).filter(|word| !word.contains('=')).collect();
            let advice = if page.path == RulesSettings::PATH {
                "Write name=value, as in goal=20.".to_owned()
            } else if *setting == settings[0] {
                format!("Write key=value, as in {}={}.", page.keys[0].name, bare.join(","))
            } else {
                "Write key=value, and put quotes around one that has spaces.".to_owned()
            };
            return refuse(format!("{} is not a setting. {advice}", quoted(setting)));
        };
        // A link may pick up a stray key on its way, but a typed one was meant to change the game.
        let name = draft.add_typed(name, text);
        if !page.knows(name) {
            let complaint = format!("{} is no key of {}.", quoted(name), page.path);
            return refuse(format!("{} {}", page.with_guess(name, complaint), list_of_keys(page)));
        }
    }
    Ok(draft)
}

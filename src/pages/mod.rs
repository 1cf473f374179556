//! Every page, with the jobs that answer it.

pub mod cards;
pub mod dice_nim;
pub mod fixed_length;
pub mod home;
pub mod nim;
pub mod race;
#[cfg(feature = "ui")]
pub mod routes;
pub mod score;
pub mod streak;
pub mod table;

use std::collections::BTreeMap;

use self::dice_nim::link::DiceNimSettings;
use self::home::link::Home;
use self::nim::link::NimSettings;
use self::race::link::RaceSettings;
use self::table::link::TableSettings;
use crate::games::cards::Cards;
use crate::games::score::Score;
use crate::games::streak::Streak;
use crate::jobs::answered::Answered;
use crate::jobs::wire::{Handler, Reply};
use crate::jobs::{JudgeResult, MakeQr, Simulate};
use crate::link::values::either;
use crate::link::{Draft, InputError, Mistake, Page, quoted};
use crate::present::document::Answer;

const PAGES: &[Entry] = &[
    Entry::of::<Home>(),
    Entry::of::<RaceSettings>(),
    Entry::of::<TableSettings>(),
    Entry::of::<NimSettings>(),
    Entry::of::<DiceNimSettings>(),
    Entry::of::<Streak>(),
    Entry::of::<Score>(),
    Entry::of::<Cards>(),
];

const SHARED_HANDLERS: &[Handler] =
    &[Handler::stream::<Simulate>(), Handler::job::<JudgeResult>(), Handler::job::<MakeQr>()];

/// Picked out at compile time, so that the worker need not carry the pages' readers.
const PAGE_HANDLERS: [&[Handler]; PAGES.len()] = {
    let mut handlers = [SHARED_HANDLERS; PAGES.len()];
    let mut index = 0;
    while index < PAGES.len() {
        handlers[index] = PAGES[index].handlers;
        index += 1;
    }
    handlers
};

struct Entry {
    page: Page,
    handlers: &'static [Handler],
    answers: fn(&Draft) -> Result<Vec<Answer>, InputError>,
}

impl Entry {
    const fn of<S: Answered>() -> Self {
        Self {
            page: Page::of::<S>(),
            handlers: S::HANDLERS,
            answers: |draft| Ok(S::read(draft)?.answers()),
        }
    }
}

/// The answers that a link's page shows, by their `data-answer` names, or the error that takes
/// their place. The link may be a whole address, or the part from its `#` on.
///
/// ```
/// let answers = penney_arcade::answers("#/race?players=HHH,THH").unwrap();
/// assert_eq!(answers["win-2"], "7/8");
/// ```
pub fn answers(link: &str) -> Result<BTreeMap<String, String>, InputError> {
    let draft = Draft::parse(link);
    let entry = &PAGES[find_page(PAGES.iter().map(|entry| entry.page.path), draft.path())?];
    entry.page.check(&draft)?;
    let named = |answer: Answer| Some((answer.name?, answer.value.to_string()));
    Ok((entry.answers)(&draft)?.into_iter().filter_map(named).collect())
}

/// The place of the page with this path.
pub fn find_page(
    paths: impl Iterator<Item = &'static str>,
    path: &str,
) -> Result<usize, InputError> {
    let paths: Vec<&str> = paths.collect();
    paths.iter().position(|&known| known == path).ok_or_else(|| {
        let named: Vec<&str> = paths.iter().copied().filter(|path| !path.is_empty()).collect();
        Mistake(format!("There is no page {}. Try {}.", quoted(path), either(&named))).in_link()
    })
}

/// Serves one request, as a worker does. `None` means that it was not understood.
pub fn serve(request: &[u8], reply: Reply) -> Option<()> {
    Handler::dispatch(handlers(), request, reply)
}

fn handlers() -> impl Iterator<Item = Handler> {
    PAGE_HANDLERS.into_iter().flatten().chain(SHARED_HANDLERS).copied()
}

#[cfg(test)]
mod tests {
    use crate::exact::fraction;
    use crate::jobs::{Job, wire};
    use crate::pages::home::puzzles::{FEATURES, GALLERY};
    use crate::pages::*;

    #[test]
    fn every_link_of_the_home_page_is_sound_and_tidy() {
        let featured = FEATURES.iter().flat_map(|feature| [feature.puzzle.link, feature.game.1]);
        for link in featured.chain(GALLERY.iter().map(|puzzle| puzzle.link)) {
            assert_eq!(answers(link).err(), None, "{link}");
            let draft = Draft::parse(link);
            let entry = PAGES.iter().find(|entry| entry.page.path == draft.path()).unwrap();
            assert_eq!(entry.page.check(&draft).unwrap().tidy.link(), link);
        }
    }

    #[test]
    fn no_two_jobs_share_a_name() {
        for handler in handlers() {
            assert_eq!(
                handlers().filter(|other| other.name == handler.name).count(),
                1,
                "{}",
                handler.name
            );
        }
    }

    #[test]
    fn a_job_gives_the_same_output_over_the_wire() {
        let job = JudgeResult { wins: 60, games: 100, chance: fraction(1, 2) };
        let mut replies = Vec::new();
        serve(&wire::request(JudgeResult::NAME, &job), &mut |reply| {
            replies.push(wire::decode(&reply));
        })
        .unwrap();
        assert_eq!(replies, [Some(job.run())]);
        assert_eq!(serve(&wire::request("no such job", &job), &mut drop), None);
    }
}

//! Ties every page's settings to the address bar.

use leptos::prelude::*;

use super::Route;
use super::browser::address;
use super::browser::keys::after_key;
use super::browser::luck::fresh_seed;
use super::browser::time::pause_background;
use crate::chance::{Run, Source};
use crate::link::values::{Choice, SOURCE, Switch, read_source};
use crate::link::{
    Checked, Common, Draft, EMBED, History, InputError, Key, Mend, Page, Refusal, SPOILERS,
    Settings, find_page,
};

const ONE_FRAME: f64 = 17.0;

/// The one draft that the address, the fields and the answers all follow.
#[derive(Clone, Copy)]
pub struct Site {
    pub routes: &'static [Route],
    draft: RwSignal<Draft>,
    /// The page whose code was last put on show. Until it is the draft's, nothing can be checked.
    page: RwSignal<Option<Page>>,
    checked: Memo<Option<Result<Checked, Refusal>>>,
    /// The subject of the question whose hidden answer the visitor has asked to see.
    revealed: RwSignal<Option<String>>,
    hides_answers: Memo<bool>,
    /// The ways of viewing that follow the visitor from page to page.
    carried: Memo<Vec<(Key, Switch)>>,
    /// How many links have been opened. The page's edits of its own link do not count.
    openings: RwSignal<u32>,
    /// What stands in for a seed that the link lacks, until another link is opened.
    spare_seed: StoredValue<u64>,
}

pub fn use_site() -> Site {
    expect_context()
}

fn route_of(routes: &'static [Route], draft: &Draft) -> Result<&'static Route, InputError> {
    find_page(routes.iter().map(|route| route.path), draft.path()).map(|index| &routes[index])
}

impl Site {
    /// Opens the link in the address bar, and each one that follows it there.
    pub fn provide(routes: &'static [Route]) -> Self {
        let (draft, revealed) = (RwSignal::new(Draft::default()), RwSignal::new(None));
        let page = RwSignal::new(None::<Page>);
        let check = move |draft: &Draft| match route_of(routes, draft) {
            Ok(route) => Some(page.get().filter(|page| page.path == route.path)?.check(draft)),
            Err(no_such_page) => Some(Err(Refusal::new(no_such_page, draft))),
        };
        let checked = Memo::new(move |_| check(&draft.read()));
        let is_revealed = move || match (&*checked.read(), &*revealed.read()) {
            (Some(Ok(Checked { subject, .. })), Some(revealed)) => subject == revealed,
            _ => false,
        };
        let hides = move || draft.read().choice(SPOILERS) == Ok(Switch::Off) && !is_revealed();
        let site = Self {
            routes,
            draft,
            page,
            checked,
            revealed,
            hides_answers: Memo::new(move |_| hides()),
            carried: Memo::new(move |_| {
                let unusual = [(SPOILERS, Switch::Off), (EMBED, Switch::On)].into_iter();
                unusual.filter(|&(key, choice)| draft.read().choice(key) == Ok(choice)).collect()
            }),
            openings: RwSignal::new(0),
            spare_seed: StoredValue::new(0),
        };
        address::follow(move |link| site.open(Draft::parse(link)));
        provide_context(site);
        site
    }

    fn open(self, draft: Draft) {
        self.revealed.set(None);
        self.spare_seed.set_value(fresh_seed());
        self.openings.update(|openings| *openings += 1);
        self.draft.set(draft);
        self.tidy_up();
    }

    /// Shows a page whose code has arrived, and takes on its keys.
    pub fn show<S: Settings, V: IntoView + 'static>(self, view: fn() -> V) -> AnyView {
        self.page.set(Some(Page::of::<S>()));
        self.tidy_up();
        view().into_any()
    }

    fn tidy_up(self) {
        if let Some(page) = untrack(|| self.page()) {
            self.draft.set(page.opened(self.draft.get_untracked()));
        }
    }

    pub fn page(self) -> Option<Page> {
        self.page.get().filter(|page| page.path == self.draft.read().path())
    }

    /// Makes the running effect run again whenever a link is opened.
    pub fn track_openings(self) {
        self.openings.track();
    }

    /// The link's seed. With none in it, each opening has its own.
    pub fn seed(self) -> u64 {
        self.common().and_then(|common| common.seed).unwrap_or_else(|| {
            self.track_openings();
            self.spare_seed.get_value()
        })
    }

    pub fn route(self) -> Option<&'static Route> {
        route_of(self.routes, &self.draft.read()).ok()
    }

    pub fn draft(self) -> Draft {
        self.draft.get()
    }

    pub fn checked(self) -> Option<Checked> {
        self.checked.get()?.ok()
    }

    pub fn error(self) -> Option<InputError> {
        Some(self.checked.read().as_ref()?.as_ref().err()?.error.clone())
    }

    pub fn mends(self) -> Vec<Mend> {
        self.checked.get().and_then(Result::err).map(|refusal| refusal.mends).unwrap_or_default()
    }

    pub fn is_wrong(self, key: Key) -> bool {
        self.error().is_some_and(|error| error.key == Some(key))
    }

    /// The simulation that the link asks for.
    pub fn run(self) -> Option<Run> {
        Some(Run { games: self.common()?.games?, seed: self.seed() })
    }

    pub fn common(self) -> Option<Common> {
        self.checked.read().as_ref()?.as_ref().ok().map(|checked| checked.common)
    }

    /// The page's settings, or `None` while there is an error to show in place of its answers.
    pub fn settings<S: Settings>(self) -> Memo<Option<S>> {
        Memo::new(move |_| {
            let draft = self.draft.read();
            (draft.path() == S::PATH && self.common().is_some()).then(|| S::read(&draft).ok())?
        })
    }

    /// A field's raw text.
    pub fn text(self, key: Key) -> String {
        self.draft.read().text(key).to_owned()
    }

    /// A field's choice, even while some other field is wrong.
    pub fn choice<T: Choice>(self, key: Key) -> Option<T> {
        self.draft.read().choice(key).ok()
    }

    /// The page's source, even while some other field is wrong.
    pub fn source(self) -> Signal<Option<Source>> {
        Memo::new(move |_| self.draft.read().read(SOURCE, read_source).ok()).into()
    }

    pub fn set(self, key: Key, text: &str) {
        self.edit(|draft| draft.set(key, text));
    }

    /// Changes the draft, and with it the current history entry.
    pub fn edit(self, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.draft.get_untracked();
        change(&mut draft);
        self.commit(draft, History::SameGame);
    }

    /// Changes the draft in a new history entry, so that Back returns to the game before.
    pub fn edit_as_new_game(self, change: impl FnOnce(&mut Draft)) {
        let mut draft = self.draft.get_untracked();
        change(&mut draft);
        self.commit(draft, History::NewGame);
    }

    /// Lets a session act on the draft of the page with this path, and say what that does to the history.
    pub fn play(self, path: &str, act: impl FnOnce(&mut Draft) -> History) {
        let before = self.draft.get_untracked();
        // A page outlives its link by a moment when the visitor leaves.
        if before.path() == path {
            let mut draft = before.clone();
            let history = act(&mut draft);
            if draft != before {
                self.commit(draft, history);
            }
        }
    }

    fn commit(self, mut draft: Draft, entry: History) {
        if let Some(page) = untrack(|| self.page()) {
            page.forget_unknown_keys(&mut draft);
        }
        pause_background(ONE_FRAME);
        self.draft.set(draft);
        let link = untrack(|| self.link());
        after_key(move || address::write(link, entry));
    }

    /// The link to the page as it stands: tidy if it is sound, and as typed if not.
    pub fn link(self) -> String {
        self.checked().map_or_else(|| self.draft(), |checked| checked.tidy).link()
    }

    /// A field's text in the form that a link writes it, while the whole draft is sound.
    pub fn tidy_text(self, key: Key) -> Option<String> {
        Some(self.checked()?.tidy.text(key).to_owned())
    }

    /// A link to another page, with the visitor's way of viewing carried over.
    pub fn href(self, link: &str) -> String {
        let mut target = Draft::parse(link);
        for (key, choice) in self.carried.get() {
            target.set_choice(key, choice);
        }
        target.link()
    }

    pub fn hides_answers(self) -> bool {
        self.hides_answers.get()
    }

    /// Shows the answers until the question changes or a link is opened. The link itself stays a challenge.
    pub fn reveal(self) {
        self.revealed.set(untrack(|| self.checked()).map(|checked| checked.subject));
    }

    pub fn set_spoilers(self, spoilers: Switch) {
        self.revealed.set(None);
        self.set(SPOILERS, spoilers.word());
    }
}

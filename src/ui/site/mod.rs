//! Ties every page's settings to the address bar.

mod editing;

mod subscribers;

use std::ops::Deref;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::reactive::graph::ToAnySource;

use self::editing::Checkpoint;
use super::Route;
use super::browser::address;
use super::browser::rng::fresh_seed;
use super::browser::storage::Storage;
use crate::chance::{Run, Source};
use crate::link::values::{Choice, SOURCE, read_source};
use crate::link::{
    Checked, Common, Draft, EMBED, Embed, Exhibit, InputError, Key, Page, Refusal, Settings,
    find_page,
};
use crate::session::{Entry, GameId, Hiding, Navigation, Stored};
pub use editing::{Discarded, Owner};

/// The one draft that the address, the fields and the answers all follow.
/// It lasts as long as the page, and is a mere pointer because so many closures hold it.
#[derive(Clone, Copy)]
pub struct Site(&'static Signals);

impl Deref for Site {
    type Target = Signals;

    fn deref(&self) -> &Signals {
        subscribers::note_current();
        self.0
    }
}

pub struct Signals {
    pub routes: &'static [Route],
    draft: RwSignal<Draft>,
    /// The page whose code was last put on show. Until it is the draft's, nothing can be checked.
    page: RwSignal<Option<Page>>,
    checked: Memo<Option<Result<Checked, Refusal>>>,
    game: StoredValue<GameId>,
    /// The session that edits go through, on a page that has one.
    owner: StoredValue<Option<Arc<dyn Owner>>>,
    is_typing: StoredValue<bool>,
    before_typing: StoredValue<Option<Checkpoint>>,
    /// A question that has been edited away, and how many games were asked of it.
    waiting_run: StoredValue<Option<(String, String)>>,
    /// The text of `vary` while the game is edited, and the roles of its numbers.
    followed_range: StoredValue<Option<(String, Vec<String>)>>,
    discarded: RwSignal<Option<Discarded>>,
    /// The keys whose fields are on show.
    fields: RwSignal<Vec<Key>>,
    /// The sections on show, each as its name and its title.
    sections: StoredValue<Vec<(&'static str, &'static str)>>,
    hiding: RwSignal<Hiding>,
    hides_answers: Memo<bool>,
    /// The ways of viewing that follow the visitor from page to page.
    viewing: Memo<Draft>,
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
        let (draft, hiding) =
            (RwSignal::new(Draft::default()), RwSignal::new(Hiding::load(&Storage)));
        let page = RwSignal::new(None::<Page>);
        let check = move |draft: &Draft| match route_of(routes, draft) {
            Ok(route) => Some(page.get().filter(|page| page.path == route.path)?.check(draft)),
            Err(no_such_page) => Some(Err(no_such_page.into())),
        };
        let checked = Memo::new(move |_| check(&draft.read()));
        let hides = move || {
            let checked = checked.read();
            let valid = checked.as_ref().and_then(|checked| checked.as_ref().ok());
            hiding.read().covers(&draft.read(), valid.map(|checked| checked.question.as_str()))
        };
        let site = Self(Box::leak(Box::new(Signals {
            routes,
            draft,
            page,
            checked,
            game: StoredValue::new(GameId::default()),
            owner: StoredValue::new(None),
            is_typing: StoredValue::new(false),
            before_typing: StoredValue::new(None),
            waiting_run: StoredValue::new(None),
            followed_range: StoredValue::new(None),
            discarded: RwSignal::new(None),
            fields: RwSignal::new(Vec::new()),
            sections: StoredValue::new(Vec::new()),
            hiding,
            hides_answers: Memo::new(move |_| hides()),
            viewing: Memo::new(move |_| draft.read().blank()),
            openings: RwSignal::new(0),
            spare_seed: StoredValue::new(0),
        })));
        address::follow(move |link, game| site.open(Entry { draft: Draft::parse(link), game }));
        site.keep_subscribers_pruned();
        provide_context(site);
        site
    }

    fn keep_subscribers_pruned(self) {
        let sources = [
            self.draft.to_any_source(),
            self.page.to_any_source(),
            ArcMemo::from(self.checked).to_any_source(),
            self.discarded.to_any_source(),
            self.fields.to_any_source(),
            self.hiding.to_any_source(),
            ArcMemo::from(self.hides_answers).to_any_source(),
            ArcMemo::from(self.viewing).to_any_source(),
            self.openings.to_any_source(),
        ];
        Effect::new(move || {
            self.draft.track();
            subscribers::remove_dropped_from(&sources);
        });
    }

    fn open(self, Entry { mut draft, game }: Entry) {
        let as_given = draft.clone();
        self.hiding.write().open(&mut draft);
        let is_changed = draft != as_given;
        self.dismiss_discarded();
        self.before_typing.set_value(None);
        self.waiting_run.set_value(None);
        self.followed_range.set_value(None);
        self.game.set_value(game);
        self.spare_seed.set_value(fresh_seed());
        self.openings.update(|openings| *openings += 1);
        self.draft.set(draft);
        self.make_canonical();
        if is_changed {
            self.write_address(Navigation::Replace);
        }
    }

    /// Shows a page whose code has arrived, and takes on its keys.
    pub fn show<S: Settings, V: IntoView + 'static>(self, view: fn() -> V) -> AnyView {
        self.page.set(Some(Page::of::<S>()));
        self.make_canonical();
        view().into_any()
    }

    fn make_canonical(self) {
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

    pub fn game(self) -> GameId {
        self.game.get_value()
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

    /// The draft's error, or failing that its warning.
    pub fn trouble(self) -> Option<Refusal> {
        self.checked.get()?.map_or_else(Some, |checked| checked.warning)
    }

    pub fn question(self) -> Option<String> {
        Some(self.checked.read().as_ref()?.as_ref().ok()?.question.clone())
    }

    /// The listed game or puzzle that the link asks, if it is one.
    pub fn exhibit(self) -> Option<Exhibit> {
        self.page()?.exhibit(self.checked.read().as_ref()?.as_ref().ok()?)
    }

    /// Says that a key's errors are shown at its field, for as long as the caller is in the page.
    pub fn claim_errors(self, key: Key) {
        self.fields.write().push(key);
        on_cleanup(move || {
            self.fields
                .try_update(|keys| Some(keys.remove(keys.iter().position(|shown| *shown == key)?)));
        });
    }

    /// Says that a link can open at this section, for as long as the caller is in the page.
    pub fn list_section(self, name: &'static str, title: &'static str) {
        self.sections.write_value().push((name, title));
        on_cleanup(move || {
            self.sections.try_update_value(|sections| sections.retain(|&it| it != (name, title)));
        });
    }

    pub fn sections(self) -> Vec<(&'static str, &'static str)> {
        self.sections.get_value()
    }

    pub fn has_field(self, key: Key) -> bool {
        self.fields.read().contains(&key)
    }

    pub fn is_wrong(self, key: Key) -> bool {
        self.error().is_some_and(|error| error.key == Some(key))
    }

    /// The simulation that the link asks for.
    pub fn run(self) -> Option<Run> {
        Some(Run { games: self.common()?.games?, seed: self.seed() })
    }

    pub fn common(self) -> Option<Common> {
        self.checked.read().as_ref()?.as_ref().ok().map(|checked| checked.common.clone())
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
        let read = move |_: Option<&_>| self.draft.read().read(SOURCE, read_source).ok();
        Memo::new(read).into()
    }

    /// The link to the page as it stands: canonical if it is valid, and as typed if not.
    pub fn link(self) -> String {
        self.checked().map_or_else(|| self.draft(), |checked| checked.canonical).link()
    }

    /// A field's text in the form that a link writes it, while the whole draft is valid.
    pub fn canonical_text(self, key: Key) -> Option<String> {
        Some(self.checked()?.canonical.text(key).to_owned())
    }

    pub fn hides_answers(self) -> bool {
        self.hides_answers.get()
    }

    /// Shows the answers until the question changes or a link is opened.
    pub fn reveal(self) {
        let question = untrack(|| self.question());
        self.hiding.write().reveal(question);
    }

    /// Hides the answers again, for a new question that is not in the link.
    pub fn cover(self) {
        self.hiding.write().cover();
    }

    pub fn toggle_hiding(self) {
        let question = untrack(|| self.question());
        self.edit(|draft| {
            let mut hiding = self.hiding.get_untracked();
            hiding.update(&Storage, |hiding| hiding.toggle(draft, question.as_deref()));
            self.hiding.set(hiding);
        });
    }

    /// A link to another page, with the visitor's way of viewing carried over.
    pub fn href(self, link: &str) -> String {
        let mut target = Draft::parse(link);
        target.view_like(&self.viewing.read());
        target.link()
    }

    pub fn embed(self) -> Embed {
        self.viewing.read().choice(EMBED).unwrap_or(Embed::Off)
    }

    pub fn is_puzzle(self) -> bool {
        self.embed() == Embed::Puzzle
    }
}

//! Shows a page's table of sections. Most are folded into a line, and each has a link of its own.

use std::sync::Arc;

use leptos::html::Section as SectionElement;
use leptos::prelude::*;
use serde::Serialize;
use web_sys::Element;

use super::answer::shows_spoilers;
use super::document::render_blocks;
use crate::jobs::{Opening, Placement, Section};
use crate::link::{Key, SECTION};
use crate::present::document::SectionContent;
use crate::session::Unfolded;
use crate::ui::browser::storage::Storage;
use crate::ui::job::{Task, use_job};
use crate::ui::site::{Site, use_site};

/// What sections can be about.
pub trait Subject: Clone + PartialEq + Serialize + Send + Sync + 'static {}

impl<G: Clone + PartialEq + Serialize + Send + Sync + 'static> Subject for G {}

type OwnView = Arc<dyn Fn(SectionFrame) -> AnyView + Send + Sync>;

/// A page's table of sections, with the game that they are about.
#[derive(Clone)]
pub struct Sections<G: Subject> {
    table: &'static [Section<G>],
    /// `None` while the link has an error.
    pub(super) game: Memo<Option<G>>,
    /// By the names of their sections.
    own_views: Vec<(&'static str, OwnView)>,
}

impl<G: Subject> Sections<G> {
    pub fn new(table: &'static [Section<G>], game: Memo<Option<G>>) -> Self {
        Self { table, game, own_views: Vec::new() }
    }

    /// Gives the section of this name a view of its own, as one with controls needs.
    pub fn with_view(
        mut self,
        name: &'static str,
        view: impl Fn(SectionFrame) -> AnyView + Send + Sync + 'static,
    ) -> Self {
        self.own_views.push((name, Arc::new(view)));
        self
    }

    /// The name of the section that this key opens.
    pub(super) fn name_opened_by(&self, key: Key) -> &'static str {
        let opened = self.table.iter().find(|section| section.opening == Opening::ByKey(key));
        opened.map_or("", |section| section.name)
    }

    /// The sections that the table puts in this place, each for as long as it applies.
    pub fn view(&self, placement: Placement) -> AnyView {
        let placed = self.table.iter().filter(|section| section.placement == placement);
        placed.map(|section| self.while_it_applies(section)).collect_view().into_any()
    }

    /// The sections with these names, in this order, each for as long as it applies.
    pub fn named(&self, names: &[&str]) -> AnyView {
        let found = names.iter().filter_map(|name| self.table.iter().find(|it| it.name == *name));
        found.map(|section| self.while_it_applies(section)).collect_view().into_any()
    }

    fn while_it_applies(&self, section: &'static Section<G>) -> AnyView {
        let (site, game) = (use_site(), self.game);
        // A typo changes nothing here, so a section that outlasts it keeps what was typed in it.
        let applies = Memo::new(move |before: Option<&bool>| {
            game.read().as_ref().map_or(before != Some(&false), section.applies)
        });
        let is_present =
            Memo::new(move |_| (!section.is_spoiler || shows_spoilers(site)) && applies.get());
        let own_view = self.own_views.iter().find(|(name, _)| *name == section.name).cloned();
        let view = move || {
            let frame = SectionFrame::new(section);
            match &own_view {
                Some((_, own_view)) => own_view(frame),
                None => frame.written(section, game, None),
            }
        };
        (move || is_present.get().then(|| untrack(&view))).into_any()
    }
}

/// One section on the page: its title, and whether it is open.
///
/// Its body is in the page even while it is folded, so a job that gives no named answer should wait
/// for [`Self::is_open`].
#[derive(Clone, Copy)]
pub struct SectionFrame {
    site: Site,
    name: &'static str,
    title: &'static str,
    subtitle: &'static str,
    folds: bool,
    is_open: RwSignal<bool>,
    node: NodeRef<SectionElement>,
}

impl SectionFrame {
    fn new<G>(section: &Section<G>) -> Self {
        let &Section { name, title, subtitle, .. } = section;
        let folds = section.placement != Placement::InSummary;
        let is_open = RwSignal::new(section.opening == Opening::IfWide && is_wide());
        let frame =
            Self { site: use_site(), name, title, subtitle, folds, is_open, node: NodeRef::new() };
        frame.follow_links(section.opening);
        frame
    }

    /// Opens it as the visitor left it, and for any link that names it or has its key.
    fn follow_links(self, opening: Opening) {
        if let Some(was_open) = Unfolded::was_open(&Storage, &self.storage_name()) {
            self.is_open.set(was_open);
        }
        Effect::new(move || {
            self.site.track_openings();
            if let Opening::ByKey(key) = opening
                && !untrack(|| self.site.text(key)).is_empty()
            {
                self.is_open.set(true);
            }
            if untrack(|| self.is_linked()) {
                self.is_open.set(true);
            }
        });
    }

    /// Scrolls to it for a link that names it. It may be hidden until a worker has written it.
    fn scroll_when_linked(self, is_hidden: Memo<bool>) {
        Effect::new(move || {
            self.site.track_openings();
            // After Back, the page is already where it was left.
            if let Some(node) = self.node.get()
                && !is_hidden.get()
                && untrack(|| self.is_linked())
                && window().scroll_y().is_ok_and(|top| top == 0.0)
            {
                request_animation_frame(move || node.scroll_into_view());
            }
        });
    }

    /// The visitor is at work in it, so a reload finds it open, whatever the link says by then.
    pub fn keep_open(self) {
        Unfolded::remember(&Storage, &self.storage_name(), true);
    }

    /// Opens it each time that this comes true.
    pub fn open_when(self, is_wanted: Memo<bool>) {
        Effect::new(move || {
            if is_wanted.get() {
                self.is_open.set(true);
            }
        });
    }

    pub fn is_open(self) -> bool {
        !self.folds || self.is_open.get()
    }

    /// Passes on a job's input if the section is open, or if the job is to be `written_early`.
    pub fn wanted<T>(self, input: Option<T>, written_early: fn(&T) -> bool) -> Option<T> {
        input.filter(|input| written_early(input) || self.is_open())
    }

    /// The usual view of a section: what its row's function writes about the game.
    pub fn written<G: Subject>(
        self,
        section: &'static Section<G>,
        game: Memo<Option<G>>,
        footer: Option<AnyView>,
    ) -> AnyView {
        let content = use_job(move || {
            let game = self.wanted(game.get().filter(section.applies), section.is_written_early)?;
            Some(section.job.of(game))
        });
        let subtitle = move || {
            let content = content.output().filter(|content| !content.blocks.is_empty());
            match content {
                None if section.is_hidden_if_empty => None,
                Some(content) if !content.subtitle.is_empty() => Some(content.subtitle.clone()),
                _ => Some(self.subtitle.to_owned()),
            }
        };
        self.view_with_subtitle(Signal::derive(subtitle), (content.body(), footer))
    }

    /// Puts a body in the frame, under the subtitle that the table gives.
    pub fn view(self, body: impl IntoView + 'static) -> AnyView {
        self.view_with_subtitle(Signal::stored(Some(self.subtitle.to_owned())), body)
    }

    /// Puts a body in the frame. A folded section is hidden while `subtitle` is `None`.
    pub fn view_with_subtitle(
        self,
        subtitle: Signal<Option<String>>,
        body: impl IntoView + 'static,
    ) -> AnyView {
        let body = body.into_any();
        let is_hidden =
            Memo::new(move |_| self.folds && (subtitle.read().is_none() || self.site.is_puzzle()));
        self.scroll_when_linked(is_hidden);
        Effect::new(move || {
            if !is_hidden.get() {
                self.site.list_section(self.name, self.title);
            }
        });
        if self.folds { self.folded(subtitle, is_hidden, body) } else { self.unfolded(body) }
    }

    fn folded(
        self,
        subtitle: Signal<Option<String>>,
        is_hidden: Memo<bool>,
        body: AnyView,
    ) -> AnyView {
        let toggle =
            move |event| self.follow_toggle(event_target::<Element>(&event).has_attribute("open"));
        view! {
            <section class="fold" class:linked=move || self.is_linked() node_ref=self.node aria-label=self.title hidden=is_hidden>
                <details open=self.is_open on:toggle=toggle>
                    <summary><h2>{self.title}</h2> " " <span class="note">{subtitle}</span></summary>
                    <div class="flow">{body}</div>
                </details>
            </section>
        }
        .into_any()
    }

    fn unfolded(self, body: AnyView) -> AnyView {
        view! {
            <section class="unfolded flow" class:linked=move || self.is_linked() node_ref=self.node aria-label=self.title>
                <h2>{self.title}</h2>
                {body}
            </section>
        }
        .into_any()
    }

    fn storage_name(self) -> String {
        format!("{}/{}", untrack(|| self.site.draft()).path(), self.name)
    }

    fn is_linked(self) -> bool {
        self.site.text(SECTION).eq_ignore_ascii_case(self.name)
    }

    /// The browser reports the page's own toggling too, which is no choice of the visitor's.
    fn follow_toggle(self, is_open: bool) {
        if self.is_open.try_get_untracked() == Some(!is_open) {
            self.is_open.set(is_open);
            Unfolded::remember(&Storage, &self.storage_name(), is_open);
        }
    }
}

fn is_wide() -> bool {
    /// Where `style/stage.css` makes two columns.
    const WIDE: f64 = 896.0;
    window().inner_width().ok().and_then(|width| width.as_f64()).is_some_and(|width| width >= WIDE)
}

impl Task<SectionContent> {
    /// The content's subtitle, which is blank until that is written.
    pub fn subtitle(self) -> Signal<Option<String>> {
        Signal::derive(move || {
            Some(self.output().map(|content| content.subtitle.clone()).unwrap_or_default())
        })
    }

    pub fn body(self) -> AnyView {
        self.view(|content| render_blocks(&content.blocks))
    }
}

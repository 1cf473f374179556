//! The further sections of a page. Each is folded into a line, and has a link of its own.

use leptos::html::Section as SectionElement;
use leptos::prelude::*;
use web_sys::Element;

use super::render_blocks;
use crate::link::{Key, SECTION};
use crate::present::document::Section;
use crate::session::Unfolded;
use crate::ui::browser::storage::Storage;
use crate::ui::browser::{address, export};
use crate::ui::job::Task;
use crate::ui::site::{Site, use_site};

/// A section. Its body is in the page even while it is folded, so a job that gives no named answer
/// should wait for [`Self::is_open`].
#[derive(Clone, Copy)]
pub struct Fold {
    site: Site,
    name: &'static str,
    is_open: RwSignal<bool>,
    node: NodeRef<SectionElement>,
}

impl Fold {
    pub fn new(name: &'static str) -> Self {
        Self::starting(name, false)
    }

    /// One that starts open where there is room for it beside the play area.
    pub fn beside(name: &'static str) -> Self {
        /// Where `style/stage.css` makes two columns.
        const WIDE: f64 = 896.0;
        let width = window().inner_width().ok().and_then(|width| width.as_f64());
        Self::starting(name, width.is_some_and(|width| width >= WIDE))
    }

    fn starting(name: &'static str, is_open: bool) -> Self {
        let (site, is_open) = (use_site(), RwSignal::new(is_open));
        let fold = Self { site, name, is_open, node: NodeRef::new() };
        Unfolded::was_open(&Storage, &fold.place()).inspect(|&was_open| is_open.set(was_open));
        Effect::new(move || {
            site.track_openings();
            if let (Some(node), true) = (fold.node.get(), untrack(|| fold.is_linked())) {
                is_open.set(true);
                // After Back, the page is already where it was left.
                if window().scroll_y().is_ok_and(|top| top == 0.0) {
                    request_animation_frame(move || node.scroll_into_view());
                }
            }
        });
        fold
    }

    /// Opens it for any link that has this key.
    pub fn opened_by(self, key: Key) -> Self {
        Effect::new(move || {
            self.site.track_openings();
            if !untrack(|| self.site.text(key)).is_empty() {
                self.is_open.set(true);
            }
        });
        self
    }

    /// The visitor is at work in it, so a reload finds it open, whatever the link says by then.
    pub fn keep_open(self) {
        Unfolded::remember(&Storage, &self.place(), true);
    }

    pub fn is_open(self) -> bool {
        self.is_open.get()
    }

    /// The input for a job whose result the folded line would give. While the section is folded,
    /// that is worked out only if it `is_slight`.
    pub fn wanting<T>(self, input: Option<T>, is_slight: fn(&T) -> bool) -> Option<T> {
        input.filter(|input| is_slight(input) || self.is_open())
    }

    fn place(self) -> String {
        format!("{}/{}", untrack(|| self.site.draft()).path(), self.name)
    }

    fn is_linked(self) -> bool {
        self.site.text(SECTION).eq_ignore_ascii_case(self.name)
    }

    /// The browser reports the page's own toggling too, which is no choice of the visitor's.
    fn follow(self, is_open: bool) {
        if self.is_open.try_get_untracked() == Some(!is_open) {
            self.is_open.set(is_open);
            Unfolded::remember(&Storage, &self.place(), is_open);
        }
    }

    /// `gist` gives the result in a few words. Without one, the section does not apply.
    pub fn view(self, title: &'static str, gist: Signal<Option<String>>, body: AnyView) -> AnyView {
        let toggle =
            move |event| self.follow(event_target::<Element>(&event).has_attribute("open"));
        view! {
            <section class=move || self.class("fold") node_ref=self.node aria-label=title hidden=move || gist.read().is_none() || self.site.is_puzzle()>
                <details open=self.is_open on:toggle=toggle>
                    <summary><h2>{title}</h2> " " <span class="note">{gist}</span></summary>
                    {move || self.is_open().then(|| self.link(title))}
                    <div class="flow">{body}</div>
                </details>
            </section>
        }
        .into_any()
    }

    /// With a gist that never changes.
    pub fn described(self, title: &'static str, gist: &str, body: AnyView) -> AnyView {
        self.view(title, Signal::stored(Some(gist.to_owned())), body)
    }

    /// A section that is never folded.
    pub fn unfolded(self, title: &'static str, body: AnyView) -> AnyView {
        view! {
            <section class=move || self.class("unfolded flow") node_ref=self.node aria-label=title>
                <h2>{title}</h2>
                {self.link(title)}
                {body}
            </section>
        }
        .into_any()
    }

    fn class(self, class: &str) -> String {
        if self.is_linked() { format!("{class} linked") } else { class.to_owned() }
    }

    /// Puts the section's link in the address bar and on the clipboard.
    fn link(self, title: &'static str) -> AnyView {
        let copied = RwSignal::new(None);
        let copy = move |_| {
            self.site.set(SECTION, self.name);
            let link = address::absolute(&self.site.link());
            export::copy(&link, move |worked| _ = copied.try_set(Some(worked)));
        };
        let status = move || {
            let worked = copied.get().filter(|_| self.is_linked())?;
            Some(if worked { "Copied ✓" } else { "See the address bar" })
        };
        view! {
            <p class="section-link">
                <span role="status">{status}</span>
                <button type="button" class="tool" aria-label=format!("Copy link: {title}") on:click=copy>"Copy link"</button>
            </p>
        }
        .into_any()
    }
}

impl Task<Section> {
    pub fn gist(self) -> Signal<Option<String>> {
        Signal::derive(move || Some(self.output().map(|it| it.gist.clone()).unwrap_or_default()))
    }

    pub fn body(self) -> AnyView {
        self.view(|section| render_blocks(&section.blocks))
    }
}

//! The Rules view: a `<textarea>` that lies over a coloured copy of its text.

mod my_games;

use std::ops::Range;

use leptos::ev::{InputEvent, KeyboardEvent, MouseEvent};
use leptos::html::{Div, Textarea};
use leptos::prelude::*;
use web_sys::HtmlTextAreaElement;

use super::RulesPage;
use crate::lang::rules::highlight::Role;
use crate::pages::rules::place::line_number;
use crate::pages::rules::writing::buffer::{Buffer, SNIPPETS, Snippet, difference};
use crate::pages::rules::writing::remarks::{Piece, Remark, coloured, remarks};
use crate::pages::rules::writing::{with_line_feeds, write};
use crate::pages::rules::{FAULT, GAME};
use crate::present::document::Text;
use crate::ui::browser::focus::hold_in_place;
use crate::ui::browser::time::{Timer, pause_background};
use crate::ui::browser::{textarea, viewport};
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{BETWEEN_KEYS, CopyButton, SectionFrame, Spoiler, message_id};
pub use my_games::{Desk, my_games};

#[derive(Clone, Copy)]
struct Editor {
    text: Memo<String>,
    area: NodeRef<Textarea>,
    copy: NodeRef<Div>,
    /// The messages and the keys, which stay in sight above a phone's keyboard.
    bar: NodeRef<Div>,
}

pub fn editor(page: RulesPage) -> AnyView {
    let (site, desk, text) = (use_site(), page.desk, page.desk.text);
    let editor = Editor { text, area: NodeRef::new(), copy: NodeRef::new(), bar: NodeRef::new() };
    let remarks = use_remarks(page);
    Effect::new(move || {
        let text = with_line_feeds(&text.read());
        // Setting even the same text would break off an input method's word.
        if let Some(area) = editor.area.get().filter(|area| area.value() != text) {
            area.set_value(&text);
        }
    });
    let type_in = move |event| {
        let typed = event_target_value(&event);
        pause_background(BETWEEN_KEYS);
        desk.follow_edit(&typed);
        site.typing(|| site.edit(|draft| write(draft, &typed)));
        editor.show_caret();
    };
    // A phone's keyboard sends no key for Enter while a word is being composed.
    let before_input = move |event: InputEvent| {
        hold_in_place(event_target(&event));
        if event.input_type() == "insertLineBreak" && event.cancelable() {
            event.prevent_default();
            editor.apply(&Buffer::with_line_break);
        }
    };
    let lines = move || {
        coloured(&text.read(), &remarks.read()).iter().map(|pieces| line(pieces)).collect_view()
    };
    let is_wrong = move || remarks.read().iter().any(|remark| remark.is_error);
    view! {
        <section class="rules-editor" aria-label="Editor">
            {desk.offer_back()}
            <div class="rules-text" class:wrong=is_wrong>
                <div aria-hidden="true" node_ref=editor.copy>{lines}</div>
                <textarea
                    node_ref=editor.area
                    aria-label=GAME.label
                    aria-invalid=move || is_wrong().then_some("true")
                    aria-describedby=message_id(GAME)
                    placeholder="Write a game, or tap “dice” below."
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    on:beforeinput=before_input
                    on:input=type_in
                    on:keydown=move |event| editor.press(&event)
                    on:blur=move |_| site.settle()
                    {..leptos::attr::custom::custom_attribute("autocorrect", "off")}
                ></textarea>
            </div>
            <div class="rules-bar" node_ref=editor.bar style:--visible-bottom=editor.follow_keyboard()>
                <Spoiler>{glimpse(page)}</Spoiler>
                <div class="rules-remarks" id=message_id(GAME)>
                    {move || remarks.get().into_iter().map(|remark| editor.remark(remark)).collect_view()}
                </div>
                {editor.keys()}
            </div>
            <p class="visually-hidden" role="status">{announcement(text, remarks)}</p>
        </section>
    }
    .into_any()
}

/// What reading the text finds, after any fault that solving it finds.
fn use_remarks(page: RulesPage) -> Memo<Vec<Remark>> {
    let site = use_site();
    let read = Memo::new(move |_| remarks(&page.desk.text.read()));
    Effect::new(move || {
        if !read.read().is_empty() {
            site.claim_errors(GAME);
        }
    });
    let fault = use_job(move || Some(FAULT.of(page.solved()?)));
    Memo::new(move |_| {
        let fault = fault.output().and_then(|fault| Option::clone(&fault));
        fault.into_iter().chain(read.get()).collect()
    })
}

/// The first remark, once the typing has paused.
fn announcement(text: Memo<String>, remarks: Memo<Vec<Remark>>) -> Memo<Option<String>> {
    const PAUSE: u32 = 800;
    let said = RwSignal::new(None);
    Effect::new(move |_: Option<Timer>| {
        let text = text.read();
        let words = remarks.read().first().map(|Remark { span, message, .. }| match span {
            Some(span) => format!("Line {}: {message}", line_number(&text, span.start)),
            None => message.clone(),
        });
        Timer::after(PAUSE, move || said.set(words))
    });
    Memo::new(move |_| said.get())
}

/// The leading figure, for a screen whose keyboard hides the answer.
fn glimpse(page: RulesPage) -> AnyView {
    let figure = move || Some(Text::from(page.summary.output()?.figure.clone()?).to_string());
    view! { <p class="rules-glimpse" aria-hidden="true">{figure}</p> }.into_any()
}

fn line(pieces: &[Piece]) -> impl IntoView + use<> {
    let piece = |&Piece { text, role, is_marked }: &Piece| {
        let class = match role {
            Some(Role::Keyword) => "keyword",
            Some(Role::Chance) => "thrown",
            Some(Role::Number) => "ink-purple",
            Some(Role::Text) => "ink-green",
            Some(Role::Comment) => "ink-muted",
            Some(Role::Name | Role::Sign) | None => "",
        };
        view! { <span class=class data-marked=is_marked>{text.to_owned()}</span> }
    };
    let is_marked = pieces.iter().any(|piece| piece.is_marked);
    view! { <div data-marked=is_marked>{pieces.iter().map(piece).collect_view()}</div> }
}

impl Editor {
    fn area(self) -> Option<HtmlTextAreaElement> {
        self.area.try_get_untracked().flatten()
    }

    /// Makes a change as if it were typed, so that the browser can undo it.
    fn apply(self, change: &dyn Fn(&Buffer) -> Buffer) {
        let Some(area) = self.area() else { return };
        let old = Buffer { text: area.value(), selection: textarea::selection(&area) };
        let new = change(&old);
        if new.text != old.text {
            let (gone, typed) = difference(&old.text, &new.text);
            textarea::type_over(&area, gone, typed);
        }
        textarea::select(&area, new.selection);
        self.show_caret();
    }

    /// Tab is left to move the focus.
    fn press(self, event: &KeyboardEvent) {
        // Windows reports AltGr, which types brackets, as Ctrl and Alt.
        let is_shortcut = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
        let change = match event.key().as_str() {
            "]" if is_shortcut => Buffer::indented,
            "[" if is_shortcut => Buffer::outdented,
            "ArrowDown" if !event.shift_key() => return self.show_caret(),
            _ => return,
        };
        event.prevent_default();
        self.apply(&change);
    }

    /// Brings the caret's line into sight. The browser would leave it behind the bar.
    fn show_caret(self) {
        let show = move || {
            let area = self.area().filter(|area| area.matches(":focus") == Ok(true))?;
            let above = line_number(&area.value(), textarea::selection(&area).end) - 1;
            let line = self.copy.get_untracked()?.children().item(above as u32)?;
            viewport::show_above(&line, &self.bar.get_untracked()?.into());
            Some(())
        };
        request_animation_frame(move || _ = show());
    }

    /// How far down the window can be seen, which a phone's keyboard changes.
    fn follow_keyboard(self) -> impl Fn() -> String + Send + Sync + 'static {
        /// A browser's own bars are lower than this, and come and go as the page is scrolled.
        const LOWEST_KEYBOARD: f64 = 120.0;
        let visible = RwSignal::new(viewport::visible());
        viewport::on_change(move || {
            let height = |range: &Range<f64>| range.end - range.start;
            let now = viewport::visible();
            if height(&visible.read_untracked()) - height(&now) > LOWEST_KEYBOARD {
                self.show_caret();
            }
            visible.set(now);
        });
        move || format!("{}px", visible.read().end.ceil() as u32)
    }

    fn remark(self, Remark { is_error, span, message, fixes }: Remark) -> AnyView {
        let place = span.map(|span| {
            let text = self.text.get();
            let label = format!("Line {}:", line_number(&text, span.start));
            let show = move |_| {
                let at = |byte| with_line_feeds(text.get(..byte).unwrap_or_default()).len();
                self.apply(&|old| Buffer { selection: at(span.start)..at(span.end), ..old.clone() });
            };
            view! { <button type="button" class="link" on:mousedown=keep_focus on:click=show>{label}</button> " " }
        });
        let fix = move |(label, text): (String, String)| {
            let fix = move |_| self.apply(&|old| old.replaced_by(with_line_feeds(&text)));
            view! { <button type="button" class="button" on:mousedown=keep_focus on:click=fix>{label}</button> }
        };
        view! {
            <div class="rules-remark" class:wrong=is_error>
                <p>{place} {message}</p>
                {fixes.into_iter().map(fix).collect_view()}
            </div>
        }
        .into_any()
    }

    fn keys(self) -> AnyView {
        let key = |face: &'static str, label: String, act: Box<dyn Fn()>| {
            view! { <button type="button" data-repeats aria-label=label.clone() title=label on:mousedown=keep_focus on:click=move |_| act()>{face}</button> }
        };
        let undo = move || self.area().iter().for_each(textarea::undo);
        let snippet = |snippet: &'static Snippet| {
            let add = move || self.apply(&|old| old.with_snippet(snippet));
            key(snippet.label, format!("Add a line: {}", snippet.label), Box::new(add))
        };
        view! {
            <div class="rules-keys" role="group" aria-label="Keys">
                {key("⇥", "Indent (Ctrl+])".to_owned(), Box::new(move || self.apply(&Buffer::indented)))}
                {key("⇤", "Outdent (Ctrl+[)".to_owned(), Box::new(move || self.apply(&Buffer::outdented)))}
                {key("↶", "Undo typing".to_owned(), Box::new(undo))}
                {SNIPPETS.iter().map(snippet).collect_view()}
            </div>
        }
        .into_any()
    }
}

/// A button that took the focus would put a phone's keyboard away.
#[expect(clippy::needless_pass_by_value, reason = "it is a handler")]
fn keep_focus(event: MouseEvent) {
    event.prevent_default();
}

/// The reference, which `build.rs` takes from `docs/rules.md`.
pub fn words(frame: SectionFrame) -> AnyView {
    let html = include_str!(concat!(env!("OUT_DIR"), "/words.html"));
    let markdown = Signal::stored(include_str!(concat!(env!("OUT_DIR"), "/words.md")).to_owned());
    let site = use_site();
    frame.view(view! {
        <p class="controls">
            <CopyButton label="Copy it all" text=markdown />
            <a class="link" href=move || site.href("#/manual?section=rules")>"A tutorial, and the limits"</a>
        </p>
        <div class="rules-words manual flow" role="group" aria-label="The language" tabindex="0" inner_html=html></div>
    })
}

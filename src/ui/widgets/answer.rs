//! The one place that puts a `data-answer` in the page, withholds it, and offers it for copying.

use leptos::prelude::*;

use super::{CopyButton, Dialog};
use crate::present::document::Answer;
use crate::ui::site::{Site, use_site};

/// The answer that is open in full.
#[derive(Clone, Copy)]
struct Inspected(RwSignal<Option<Answer>>);

/// Context that says whether the output on the page has been outdated by new input.
#[derive(Clone, Copy)]
pub(super) struct Outdated(pub Memo<bool>);

/// False in a puzzle, and while answers are hidden or the input has an error.
pub(super) fn shows_spoilers(site: Site) -> bool {
    !site.hides_answers() && !site.is_puzzle() && site.error().is_none()
}

/// Leaves its children out of a puzzle, and while answers are hidden or the input has an error.
#[component]
pub fn Spoiler(children: ChildrenFn) -> impl IntoView {
    let site = use_site();
    let is_shown = Memo::new(move |_| shows_spoilers(site));
    move || is_shown.get().then(|| children())
}

/// Shows `face`. Pressing a number opens all of it.
pub fn render_answer(answer: &Answer, face: AnyView) -> AnyView {
    if answer.spoils && use_site().hides_answers() {
        return view! { <span class="withheld">"hidden"</span> }.into_any();
    }
    let (name, outdated) = (answer.name.clone(), use_context());
    let name = move || {
        name.clone().filter(|_| !outdated.is_some_and(|Outdated(is_outdated)| is_outdated.get()))
    };
    let data = view! { <data data-answer=name value=answer.value.to_string()>{face}</data> };
    if answer.figure().is_none() {
        return data.into_any();
    }
    let (Inspected(inspected), answer) = (expect_context(), answer.clone());
    let inspect = move |_| inspected.set(Some(answer.clone()));
    view! { <button type="button" class="answer" title="See it in full, or copy it" on:click=inspect>{data}</button> }
        .into_any()
}

/// Lets the answers among its children open in a dialog.
#[component]
pub fn AnswerInspector(children: Children) -> impl IntoView {
    let inspected = RwSignal::new(None::<Answer>);
    provide_context(Inspected(inspected));
    let dialog = move |answer: Answer| {
        view! {
            <Dialog title="The exact value" on_close=Callback::new(move |()| inspected.set(None))>
                {forms(&answer)}
            </Dialog>
        }
    };
    view! {
        {children()}
        {move || inspected.get().map(dialog)}
    }
}

fn forms(answer: &Answer) -> Vec<AnyView> {
    let form = |label: &'static str, action: &'static str, text: String| {
        let copied = text.clone();
        view! {
            <div class="copy-row">
                <h3>{label}</h3>
                <code tabindex="0">{text}</code>
                <CopyButton label=action text=Signal::stored(copied) />
            </div>
        }
        .into_any()
    };
    let mut forms = vec![form("Exact", "Copy fraction", answer.value.to_string())];
    if let Some(decimal) = answer.decimal() {
        let label = if decimal.is_exact { "Decimal" } else { "Decimal, rounded" };
        forms.push(form(label, "Copy decimal", decimal.plain()));
    }
    forms.push(form("LaTeX", "Copy LaTeX", answer.latex()));
    forms
}

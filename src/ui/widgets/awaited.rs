//! Shows a job's output, or that it is on its way, or that it failed.

use leptos::prelude::*;

use super::answer::Outdated;
use super::render_blocks;
use crate::present::document::Block;
use crate::ui::browser::retry::{on_retry, retry_all};
use crate::ui::job::{Status, Task};
use crate::ui::site::use_site;

impl<T: Send + Sync> Task<T> {
    /// An outdated output is hidden at once, but stays in place until the next one arrives. Taking
    /// it out would make the page jump, and would cost a keystroke more than its frame.
    pub fn view(self, render: impl Fn(&T) -> AnyView + Send + Sync + 'static) -> AnyView {
        let is_pending =
            Memo::new(move |_| matches!(self.status(), Status::Pending | Status::Estimated(_)));
        let latest = Memo::new_owning(move |before| match (self.status(), before) {
            (Status::Pending | Status::Estimated(_), Some(done @ Status::Done(_))) => (done, false),
            (status, _) => (status, true),
        });
        let content = move || {
            provide_context(Outdated(is_pending));
            match latest.get() {
                Status::Idle | Status::Pending | Status::Estimated(_) => None,
                Status::Done(output) => Some(render(&output)),
                Status::Failed => Some(worker_failure(move || self.retry())),
            }
        };
        let note = move || match is_pending.get().then(|| self.status())? {
            Status::Estimated(sentence) if !use_site().hides_answers() => Some(estimate(sentence)),
            _ => Some(working_it_out()),
        };
        awaited(is_pending, content.into_any(), note.into_any())
    }

    /// Shows only a wait or a failure, for a job whose output is used elsewhere.
    pub fn progress(self) -> AnyView {
        self.view(|_| ().into_any())
    }
}

impl Task<Vec<Block>> {
    pub fn document(self) -> AnyView {
        self.view(|blocks| render_blocks(blocks))
    }
}

fn awaited(is_pending: Memo<bool>, content: AnyView, note: AnyView) -> AnyView {
    view! {
        <div class="awaited">
            <div class="flow" class:outdated=is_pending>{content}</div>
            {note}
        </div>
    }
    .into_any()
}

fn estimate(sentence: String) -> AnyView {
    let note = "An estimate. Working out the exact answer…";
    view! { <div class="estimate"><h2>{sentence}</h2><p class="pending">{note}</p></div> }
        .into_any()
}

fn working_it_out() -> AnyView {
    view! { <p class="pending">"Working it out…"</p> }.into_any()
}

/// `retry` runs when the button of this failure, or of any other, is pressed.
///
/// A reload helps where a retry cannot: when a new release has replaced the files.
#[component]
pub fn Failure(what: &'static str, retry: Callback<()>) -> impl IntoView {
    on_retry(retry);
    view! {
        <div class="alert" role="alert">
            <p>{what} " Try again; if it keeps failing, reload the page."</p>
            <button type="button" class="button" on:click=|_| retry_all()>"Try again"</button>
        </div>
    }
}

pub(super) fn worker_failure(retry: impl Fn() + Send + Sync + 'static) -> AnyView {
    let retry = Callback::new(move |()| retry());
    view! { <Failure what="The background worker failed." retry /> }.into_any()
}

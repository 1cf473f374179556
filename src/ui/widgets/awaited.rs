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
        let is_outdated = Memo::new(move |_| {
            matches!(self.status(), Status::Pending | Status::Estimated(_) | Status::Cancelled)
        });
        let content = self.latest(is_outdated, render);
        view! {
            <div class="awaited">
                <div class="flow" class:outdated=is_outdated>{content}</div>
                {self.wait()}
            </div>
        }
        .into_any()
    }

    /// Like [`Self::view`], but an output stays on show, marked as old, until there is another.
    pub fn view_keeping_old(
        self,
        render: impl Fn(&T) -> AnyView + Send + Sync + 'static,
    ) -> AnyView {
        let is_old = Memo::new(move |_| !matches!(self.status(), Status::Done(_) | Status::Failed));
        let site = use_site();
        // A guess at an old question would be judged against the wrong answer.
        let is_inert = move || is_old.get() && site.hides_answers();
        view! {
            <div class="flow latest" class:old=is_old inert=is_inert>{self.latest(is_old, render)}</div>
            {self.wait()}
        }
        .into_any()
    }

    /// The last output, which has no named answers while it is outdated.
    fn latest(
        self,
        is_outdated: Memo<bool>,
        render: impl Fn(&T) -> AnyView + Send + Sync + 'static,
    ) -> AnyView {
        let latest = Memo::new_owning(move |before| match (self.status(), before) {
            (_, Some(done @ Status::Done(_))) if is_outdated.get() => (done, false),
            (status, _) => (status, true),
        });
        let content = move || {
            provide_context(Outdated(is_outdated));
            match latest.get() {
                Status::Done(output) => Some(render(&output)),
                Status::Failed => Some(worker_failure(move || self.retry())),
                Status::Idle | Status::Pending | Status::Estimated(_) | Status::Cancelled => None,
            }
        };
        content.into_any()
    }

    /// What is said while there is no output.
    fn wait(self) -> AnyView {
        let site = use_site();
        let note = move || match self.status() {
            Status::Estimated(sentence) if !site.hides_answers() => Some(estimate(sentence)),
            Status::Pending | Status::Estimated(_) => Some(self.working_it_out()),
            Status::Cancelled => Some(self.cancelled()),
            Status::Idle | Status::Done(_) | Status::Failed => None,
        };
        note.into_any()
    }

    fn working_it_out(self) -> AnyView {
        let progress = move || Some(self.doing()).filter(|words| !words.is_empty());
        view! {
            <p class="pending wait">
                <span>{move || progress().unwrap_or_else(|| "Working it out…".to_owned())}</span>
                <button type="button" class="button" hidden=move || progress().is_none() on:click=move |_| self.cancel()>"Cancel"</button>
            </p>
        }
        .into_any()
    }

    fn cancelled(self) -> AnyView {
        view! {
            <p class="note wait">
                <span role="status">"Cancelled."</span>
                <button type="button" class="button" on:click=move |_| self.restart()>"Start again"</button>
            </p>
        }
        .into_any()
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

fn estimate(sentence: String) -> AnyView {
    let note = "An estimate. Working out the exact answer…";
    view! { <div class="estimate"><h2>{sentence}</h2><p class="pending">{note}</p></div> }
        .into_any()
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

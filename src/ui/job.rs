//! Runs a page's jobs: each is tried on the page, and goes to a worker if that gives up.

use std::mem;
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use serde::de::DeserializeOwned;

use super::browser::pool;
pub use super::browser::pool::Priority;
use super::browser::pool::{Event, Ticket};
use super::browser::retry::on_retry;
use crate::jobs::{Reply, Request, decode};

/// How far a job has got.
#[derive(Clone)]
pub enum Status<T> {
    /// There is nothing to ask, usually because the input has an error.
    Idle,
    Pending,
    /// Still pending, with a sentence that gives the answer roughly.
    Estimated(String),
    Done(T),
    Failed,
    /// By the visitor. Nothing runs until they ask, or the input changes.
    Cancelled,
}

impl<T: DeserializeOwned> Status<Arc<T>> {
    /// What a worker's event says of its job, if that is news. Its progress is set apart.
    fn after(event: Event, progress: RwSignal<String>) -> Option<Self> {
        let reply = match event {
            Event::Reply(bytes) => decode(bytes),
            Event::Failed => None,
            Event::Done => return None,
        };
        Some(match reply {
            Some(Reply::Estimate(sentence)) => Self::Estimated(sentence.to_owned()),
            Some(Reply::Output(bytes)) => {
                decode(bytes).map(Arc::new).map_or(Self::Failed, Self::Done)
            }
            Some(Reply::Progress(words)) => {
                progress.try_set(words.to_owned());
                return None;
            }
            None => Self::Failed,
        })
    }
}

/// Follows one job as its input changes.
pub struct Task<T: Send + Sync + 'static> {
    request: Memo<Option<Request<T>>>,
    status: Memo<Status<Arc<T>>>,
    /// No part of the status, whose every change redraws all that waits for the output.
    progress: RwSignal<String>,
    /// The request that a worker last replied to, and what it said.
    last_reply: RwSignal<(Vec<u8>, Status<Arc<T>>)>,
    retry: Trigger,
}

impl<T: Send + Sync> Clone for Task<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Send + Sync> Copy for Task<T> {}

impl<T: Send + Sync> Task<T> {
    /// The output for the input as it is now, never for an earlier one.
    pub fn output(self) -> Option<Arc<T>> {
        match self.status() {
            Status::Done(output) => Some(output),
            _ => None,
        }
    }

    /// Whether an estimate is standing in for the output.
    pub fn is_estimated(self) -> bool {
        matches!(self.status(), Status::Estimated(_))
    }

    pub(super) fn status(self) -> Status<Arc<T>> {
        self.status.get()
    }

    /// What a long job last said that it was doing. Any other says nothing.
    pub(super) fn doing(self) -> String {
        self.progress.get()
    }

    /// Sends the job again, if it has failed.
    pub(super) fn retry(self) {
        if matches!(self.status.get_untracked(), Status::Failed) {
            self.restart();
        }
    }

    pub(super) fn restart(self) {
        self.last_reply.set((Vec::new(), Status::Idle));
        self.retry.notify();
    }

    pub(super) fn cancel(self) {
        if let Some(request) = &*self.request.read_untracked() {
            self.last_reply.set((request.bytes.clone(), Status::Cancelled));
            self.retry.notify();
        }
    }
}

/// Runs the job that `request` returns, and again whenever that changes. New input cancels the old.
pub fn use_job<O: DeserializeOwned + Send + Sync>(
    request: impl Fn() -> Option<Request<O>> + Send + Sync + 'static,
) -> Task<O> {
    use_job_as(Priority::Working, request)
}

/// Like [`use_job`], for a job that must not wait for the headline as the working does.
pub fn use_job_as<O: DeserializeOwned + Send + Sync>(
    priority: Priority,
    request: impl Fn() -> Option<Request<O>> + Send + Sync + 'static,
) -> Task<O> {
    follow(priority, Memo::new(move |_| request()))
}

fn follow<O: DeserializeOwned + Send + Sync>(
    priority: Priority,
    request: Memo<Option<Request<O>>>,
) -> Task<O> {
    let (retry, last_reply) = (Trigger::new(), RwSignal::new((Vec::new(), Status::Idle)));
    let progress = RwSignal::new(String::new());
    // Outputs are not compared, so each new one counts as a change.
    let tried = Memo::new_owning(move |_| {
        (request.read().as_ref().and_then(Request::try_on_the_page).map(Arc::new), true)
    });
    let status = move || match (tried.get(), &*request.read()) {
        (Some(output), _) => Status::Done(output),
        (None, None) => Status::Idle,
        (None, Some(request)) => match &*last_reply.read() {
            (answered, status) if *answered == request.bytes => status.clone(),
            _ => Status::Pending,
        },
    };

    // The effect keeps the ticket, so new input, or leaving the page, cancels the work.
    Effect::new(move |previous: Option<Option<Ticket>>| {
        drop(previous);
        retry.track();
        if tried.read().is_some() {
            return None;
        }
        let request = request.read();
        let Request { bytes, topic, .. } = request.as_ref()?;
        if matches!(&*last_reply.read_untracked(), (asked, Status::Cancelled) if asked == bytes) {
            return None;
        }
        progress.maybe_update(|words| !mem::take(words).is_empty());
        let answered = bytes.clone();
        let listener = move |event: Event| {
            if let Some(status) = Status::after(event, progress) {
                last_reply.try_set((answered.clone(), status));
            }
        };
        Some(pool::submit(bytes.clone(), topic.clone(), priority, Rc::new(listener)))
    });

    let status = Memo::new_owning(move |_| (status(), true));
    let task = Task { request, status, progress, last_reply, retry };
    // A job can fail with no alert of its own on show.
    on_retry(Callback::new(move |()| task.retry()));
    task
}

//! Runs a page's jobs: a cheap one at once, and a costly one in a worker.

use std::any::Any;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use serde::de::DeserializeOwned;

use super::browser::pool;
pub use super::browser::pool::Priority;
use super::browser::pool::{Event, Ticket};
use super::browser::retry::on_retry;
use crate::jobs::{Request, Word, decode};

/// Outputs lose their types in here, so that one copy of this machinery serves every job.
type Output = Arc<dyn Any + Send + Sync>;

#[derive(Clone)]
pub enum Status<T> {
    /// There is nothing to ask, usually because the input has an error.
    Idle,
    Pending,
    /// Still pending, with a sentence that gives the answer roughly.
    Estimated(String),
    Done(T),
    Failed,
}

/// Follows one job as its input changes.
pub struct Task<T> {
    pub(super) untyped: UntypedTask,
    output: PhantomData<fn() -> T>,
}

impl<T> Clone for Task<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Task<T> {}

impl<T: Send + Sync + 'static> Task<T> {
    /// The output for the input as it is now, never for an earlier one.
    pub fn output(self) -> Option<Arc<T>> {
        match self.untyped.status() {
            Status::Done(output) => output.downcast().ok(),
            _ => None,
        }
    }

    /// Whether an estimate is standing in for the output.
    pub fn is_estimated(self) -> bool {
        matches!(self.untyped.status(), Status::Estimated(_))
    }
}

/// Runs the job that `request` returns, and again whenever that changes. New input cancels the old.
pub fn use_job<O: DeserializeOwned + Send + Sync + 'static>(
    request: impl Fn() -> Option<Request<O>> + Send + Sync + 'static,
) -> Task<O> {
    use_job_as(Priority::Working, request)
}

/// The same, for a job that is no part of the working.
pub fn use_job_as<O: DeserializeOwned + Send + Sync + 'static>(
    rank: Priority,
    request: impl Fn() -> Option<Request<O>> + Send + Sync + 'static,
) -> Task<O> {
    let order = move || request().map(Order::new);
    Task { untyped: UntypedTask::new(rank, Box::new(order)), output: PhantomData }
}

/// Sends a job to a worker once, for an action and not for a view. Dropping the ticket stops it.
pub fn start_job<O: DeserializeOwned>(
    request: Request<O>,
    on_output: impl Fn(O) + 'static,
    on_failure: impl Fn() + 'static,
) -> Ticket {
    let listener = move |event: Event| match event {
        Event::Reply(bytes) if let Some(Word::Output(output)) = decode(bytes) => {
            decode(output).map_or_else(&on_failure, &on_output);
        }
        Event::Reply(_) | Event::Done => {}
        Event::Failed => on_failure(),
    };
    pool::submit(request.bytes, Priority::Action, Rc::new(listener))
}

struct Order {
    request: Vec<u8>,
    venue: Venue,
}

/// Where a job runs.
enum Venue {
    Inline(Box<dyn Fn() -> Output + Send + Sync>),
    /// With the way to read the worker's reply.
    Worker(fn(&[u8]) -> Option<Output>),
}

impl Order {
    fn new<O: DeserializeOwned + Send + Sync + 'static>(request: Request<O>) -> Self {
        let venue = match request.inline {
            Some(run) => Venue::Inline(Box::new(move || Arc::new(run()))),
            None => Venue::Worker(|reply| Some(Arc::new(decode::<O>(reply)?))),
        };
        Self { request: request.bytes, venue }
    }
}

impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        self.request == other.request
    }
}

#[derive(Clone, Copy)]
pub(super) struct UntypedTask {
    status: Memo<Status<Output>>,
    retry: Trigger,
    /// A worker's last word, with the request that it answers.
    reply: RwSignal<(Vec<u8>, Status<Output>)>,
}

impl UntypedTask {
    fn new(rank: Priority, order: Box<dyn Fn() -> Option<Order> + Send + Sync>) -> Self {
        let order = Memo::new(move |_| order());
        let (retry, reply) = (Trigger::new(), RwSignal::new((Vec::new(), Status::Idle)));

        let status = move |_: Option<&Status<Output>>| match &*order.read() {
            None => Status::Idle,
            Some(Order { venue: Venue::Inline(run), .. }) => Status::Done(run()),
            Some(Order { request, .. }) => match &*reply.read() {
                (answered, status) if answered == request => status.clone(),
                _ => Status::Pending,
            },
        };

        // The effect keeps the ticket, so new input, or leaving the page, cancels the work.
        Effect::new(move |previous: Option<Option<Ticket>>| {
            drop(previous);
            retry.track();
            let Some(Order { request, venue: Venue::Worker(read) }) = &*order.read() else {
                return None;
            };
            let (answered, read) = (request.clone(), *read);
            let listener = move |event: Event| {
                let word = match event {
                    Event::Reply(bytes) => decode(bytes),
                    Event::Done => return,
                    Event::Failed => None,
                };
                let status = match word {
                    Some(Word::Estimate(sentence)) => Status::Estimated(sentence.to_owned()),
                    Some(Word::Output(bytes)) => read(bytes).map_or(Status::Failed, Status::Done),
                    None => Status::Failed,
                };
                reply.try_set((answered.clone(), status));
            };
            Some(pool::submit(request.clone(), rank, Rc::new(listener)))
        });

        let task = Self { status: Memo::new_with_compare(status, |_, _| true), retry, reply };
        // A job can fail with no alert of its own on show.
        on_retry(Callback::new(move |()| task.retry()));
        task
    }

    pub(super) fn status(self) -> Status<Output> {
        self.status.get()
    }

    /// Does nothing unless the job has failed.
    pub(super) fn retry(self) {
        if matches!(self.status.get_untracked(), Status::Failed) {
            self.reply.set((Vec::new(), Status::Idle));
            self.retry.notify();
        }
    }
}

//! A job, and the bytes that carry it. The page and its worker come from one build, so those need
//! no version: a request is a job's name followed by its input, and is answered by [`Reply`]s.

use std::cell::RefCell;
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::kept::Topic;
use crate::exact::Budget;

/// The milliseconds of work that the page's own thread can spare within a frame.
const PAGE_BUDGET_MS: f64 = 12.0;
/// An output that takes fewer milliseconds than this is not worth an estimate.
const ESTIMATE_AFTER_MS: f64 = 200.0;

/// Declares jobs and streams, and lists them as the module's `HANDLERS`. Nothing else should make
/// one, and then the worker cannot lack any.
///
/// ```text
/// jobs! {
///     SUMMARY: Job<Score, Summary> = summary, tried by try_summary, estimated by estimate;
/// }
/// ```
///
/// The page first makes the [`JobAttempt`] that a job is `tried by`, and turns to a worker only if
/// that gives up. Without that clause, none of the job's code is in the page's wasm. A worker that
/// finds the job slow too sends the sentence that it is `estimated by` ahead of its output.
macro_rules! jobs {
    ($(
        $(#[$doc:meta])*
        $name:ident: $kind:ident<$input:ty, $output:ty> = $run:expr
            $(, tried by $attempt:expr $(, estimated by $estimate:expr)?)?;
    )*) => {
        $($(#[$doc])* pub const $name: $crate::jobs::$kind<$input, $output> =
            $crate::jobs::$kind::declare(concat!(module_path!(), stringify!($name)))
                $(.tried_by($attempt))?;)*

        pub const HANDLERS: &[$crate::jobs::Handler] = &[$($crate::jobs::Handler {
            name: $name.name,
            serve: |input, respond| {
                let input = $crate::jobs::decode(input)?;
                $($(if $name.serve_briefly(&input, $estimate, respond) {
                    return Some(());
                })?)?
                $crate::jobs::$kind::<$input, $output>::serve($run, &input, respond);
                Some(())
            },
        }),*];
    };
}
pub(crate) use jobs;

/// Does a job within a budget, or gives up. Its output is the same as that of the job in full.
pub type JobAttempt<I, O> = fn(&I, &mut Budget) -> Option<O>;

/// Work that turns an input into one output.
pub struct Job<I, O> {
    pub name: &'static str,
    attempt: Option<JobAttempt<I, O>>,
}

impl<I: Serialize + Send + Sync + 'static, O: Serialize + 'static> Job<I, O> {
    pub const fn declare(name: &'static str) -> Self {
        Self { name, attempt: None }
    }

    pub const fn tried_by(self, attempt: JobAttempt<I, O>) -> Self {
        Self { attempt: Some(attempt), ..self }
    }

    pub fn of(&self, input: I) -> Request<O> {
        let (bytes, attempt) = (encode(&(self.name, &input)), self.attempt);
        let topic = Topic::of(&input);
        Request { bytes, topic, attempt: Box::new(move |budget| attempt?(&input, budget)) }
    }

    /// Sends the output if it is soon found, and otherwise an estimate. Returns whether the job is
    /// done.
    pub fn serve_briefly(
        &self,
        input: &I,
        estimate: fn(&I) -> Option<String>,
        respond: Respond,
    ) -> bool {
        let budget = &mut Budget::new(ESTIMATE_AFTER_MS);
        if let Some(output) = self.attempt.and_then(|attempt| attempt(input, budget)) {
            respond(encode(&Reply::Output(&encode(&output))));
            return true;
        }
        if let Some(sentence) = estimate(input) {
            respond(encode(&Reply::Estimate(&sentence)));
        }
        false
    }

    pub fn serve(run: fn(&I) -> O, input: &I, respond: Respond) {
        respond(encode(&Reply::Output(&encode(&run(input)))));
    }
}

/// A job that tells how far it has got, and that the visitor may therefore cancel.
pub struct LongJob<I, O> {
    pub name: &'static str,
    types: PhantomData<fn(I) -> O>,
}

/// Hears what a [`LongJob`] is doing, in words for the visitor.
pub type OnProgress<'a> = &'a dyn Fn(&str);

impl<I: Serialize + Send + Sync + 'static, O: Serialize + 'static> LongJob<I, O> {
    pub const fn declare(name: &'static str) -> Self {
        Self { name, types: PhantomData }
    }

    pub fn of(&self, input: I) -> Request<O> {
        Job::declare(self.name).of(input)
    }

    pub fn serve(run: fn(&I, OnProgress) -> O, input: &I, respond: Respond) {
        let respond = RefCell::new(respond);
        let report = |words: &str| {
            let mut respond = respond.borrow_mut();
            respond(encode(&Reply::Progress(words)));
            respond(Vec::new());
        };
        report("Working it out…");
        let output = encode(&run(input, &report));
        respond.into_inner()(encode(&Reply::Output(&output)));
    }
}

/// A job with its input. Two are equal if they ask the same.
pub struct Request<O> {
    /// What a worker is sent.
    pub bytes: Vec<u8>,
    /// The game that it is about, which is its whole input unless [`Self::about`] says otherwise.
    pub topic: Topic,
    attempt: Box<BoundAttempt<O>>,
}

/// A [`JobAttempt`] that has its input.
type BoundAttempt<O> = dyn Fn(&mut Budget) -> Option<O> + Send + Sync;

impl<O> Request<O> {
    /// Names the game within the input, so that the request goes to the worker that keeps it.
    pub fn about(self, game: &impl Serialize) -> Self {
        Self { topic: Topic::of(game), ..self }
    }

    /// The output, if it takes so little work that the page need not wait for a worker.
    pub fn try_on_the_page(&self) -> Option<O> {
        (self.attempt)(&mut Budget::new(PAGE_BUDGET_MS))
    }
}

impl<O> PartialEq for Request<O> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

/// What a worker sends back for a job.
#[derive(Serialize, Deserialize)]
pub enum Reply<'a> {
    /// A sentence that stands in until the output comes.
    Estimate(&'a str),
    Output(&'a [u8]),
    Progress(&'a str),
}

/// Sends the bytes of one reply to whoever made the request. No bytes at all ask that the replies
/// so far be held back no longer, since the next may be long in coming.
pub type Respond<'a> = &'a mut dyn FnMut(Vec<u8>);

/// How a worker serves one kind of request.
#[derive(Clone, Copy)]
pub struct Handler {
    pub name: &'static str,
    /// Returns `None` if the input cannot be decoded.
    pub serve: fn(&[u8], Respond) -> Option<()>,
}

impl Handler {
    /// Serves the request with whichever of the handlers it names.
    pub fn dispatch(
        mut handlers: impl Iterator<Item = Self>,
        request: &[u8],
        respond: Respond,
    ) -> Option<()> {
        let (name, input) = postcard::take_from_bytes::<&str>(request).ok()?;
        (handlers.find(|handler| handler.name == name)?.serve)(input, respond)
    }
}

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    // Only sequences of unknown length fail to encode. No bytes would then fail to decode.
    postcard::to_allocvec(value).unwrap_or_default()
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
